//! The whole map, shrunk until it fits.

use super::{Mode, Next};
use crate::base::position::Pos;
use crate::content::defs::look::Hue;
use crate::content::level::Tile;
use crate::ui::env::Env;
use crate::ui::input::{Input, Pointer};
use crate::ui::presenter::View;
use crate::ui::session::Session;
use crate::ui::style::{faint, ink, strong};
use crate::ui::widgets::frames::{Rule, middle};
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::map;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Position;

pub struct Overview;

impl Mode for Overview {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (state, data, screen) = (view.state, &view.content.data, view.env.area);
        let [rule, room, last_row] = screen.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let (width, height) = (state.level.tiles.width() as u16, state.level.tiles.height() as u16);
        let (across, down) = (width.div_ceil(room.width).max(1), height.div_ceil(room.height).max(1));
        let area = middle(room, width.div_ceil(across), height.div_ceil(down));
        let scale = if (across, down) == (1, 1) {
            "full size".into()
        } else {
            format!("one character is {across}×{down} cells")
        };
        let title = strong(format!("Level {} overview", state.depth), Hue::White);
        frame.render_widget(Rule { left: vec![title], right: vec![faint(scale)] }, rule);

        let place = |pos: Pos| Position::new(area.x + pos.x as u16 / across, area.y + pos.y as u16 / down);
        // Later layers cover earlier ones, so what matters most is drawn last.
        let mut put = |pos: Pos, look| map::put(frame.buffer_mut(), place(pos), look);
        let tiles = |kinds: &'static [Tile]| {
            let of_kind = state.level.tiles.positions().filter(move |&pos| kinds.contains(&state.tile(pos)));
            of_kind.filter_map(move |pos| Some((pos, map::tile_look(pos, view)?)))
        };
        let ground = tiles(&[Tile::WallAcross, Tile::WallUpright, Tile::Wall]).chain(tiles(&[
            Tile::Floor,
            Tile::Gap,
            Tile::Path,
            Tile::Door,
            Tile::Fixture,
        ]));
        ground.for_each(|(pos, look)| put(pos, look));
        state.level.loose.all().iter().for_each(|lying| put(lying.pos, map::item_look(lying, view)));
        state.level.stashes.iter().for_each(|stash| put(stash.pos, map::stash_look(stash)));
        state
            .level
            .monsters
            .iter()
            .for_each(|it| put(it.pos, (data[it.kind()].glyph, ink(data[it.kind()].hue).bold())));
        tiles(&[Tile::Stairs, Tile::StairsBack]).for_each(|(pos, look)| put(pos, look));
        put(state.hero.pos, (map::hero_look().0, map::hero_look().1.reversed()));
        frame.render_widget(Hints::new([], [hint("Any key", "back")]), last_row);
        frame.set_cursor_position(place(state.hero.pos));
    }

    fn handle(&mut self, _: &mut Session, _: &mut Env, input: Input) -> Next {
        if matches!(input, Input::Key(_) | Input::Mouse(Pointer::Press, _)) {
            Next::Close
        } else {
            Next::Stay
        }
    }
}
