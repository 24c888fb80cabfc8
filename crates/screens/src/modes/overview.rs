//! The whole map, shrunk until it fits.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::Input;
use crate::presenter::View;
use crate::scenery::ground::Look;
use crate::scenery::light::Glow;
use crate::scenery::picture::{hero_look, item_look, stash_look};
use crate::session::Session;
use crate::style::{faint, ink, strong};
use crate::widgets::frames::{Rule, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::map::{self, Map, Viewport};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::level::Tile;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use std::collections::BTreeMap;

pub struct Overview;

/// For each place on the screen, the one of its cells that matters most.
fn shrunk(view: View, place: impl Fn(Pos) -> Position) -> BTreeMap<Position, Look> {
    let state = view.state;
    let data = &view.content.data;
    let scenery = view.scenery();
    let ground = scenery.ground(view.env.theme(), state, view.content);
    let weight = |pos: Pos| match state.tile(pos) {
        Tile::Floor if !state.level.terrain.contains_key(&pos) => 0,
        Tile::Wall | Tile::WallAcross | Tile::WallUpright => 1,
        Tile::Stairs | Tile::StairsBack => 3,
        _ => 2,
    };
    let mut chosen: BTreeMap<Position, Pos> = BTreeMap::new();
    for pos in state.level.tiles.positions().filter(|&pos| !ground.is_void(pos)) {
        let best = chosen.entry(place(pos)).or_insert(pos);
        if weight(pos) > weight(*best) {
            *best = pos;
        }
    }
    let mut looks: BTreeMap<_, _> =
        chosen.iter().map(|(&at, &pos)| (at, ground.look(pos, Glow::default()))).collect();
    let floor = ground.paints.floor(Default::default());
    let mut put = |pos: Pos, (glyph, style): Look| {
        let hides_stairs = chosen.get(&place(pos)).is_some_and(|&it| state.tile(it).is_stairs());
        if !hides_stairs {
            looks.insert(place(pos), (glyph, floor.patch(style)));
        }
    };
    for lying in state.level.loose.all() {
        put(lying.pos, item_look(lying, data));
    }
    for stash in state.level.stashes.iter() {
        put(stash.pos, stash_look(stash));
    }
    for monster in state.level.monsters.iter() {
        let def = &data[monster.kind()];
        put(monster.pos, (def.glyph, ink(def.hue).bold()));
    }
    let (glyph, style) = hero_look();
    looks.insert(place(state.hero.pos), (glyph, floor.patch(style)));
    looks
}

impl Mode for Overview {
    fn draw(&self, view: View, frame: &mut Frame) {
        let (state, screen) = (view.state, view.env.area);
        let [rule, room, last_row] = screen.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let width = state.level.tiles.width() as u16;
        let height = state.level.tiles.height() as u16;
        let across = width.div_ceil(room.width).max(1);
        let down = height.div_ceil(room.height).max(1);
        let area = middle(room, width.div_ceil(across), height.div_ceil(down));
        let scale = if (across, down) == (1, 1) {
            "full size".into()
        } else {
            format!("one character is {across}×{down} cells")
        };
        let title = strong(format!("Level {} overview", state.depth), Hue::White);
        frame.render_widget(Rule { left: vec![title], right: vec![faint(scale)] }, rule);

        let place = |pos: Pos| Position::new(area.x + pos.x as u16 / across, area.y + pos.y as u16 / down);
        if (across, down) == (1, 1) {
            frame.render_widget(Map { port: Viewport::whole(area), view }, area);
        } else {
            for (at, look) in shrunk(view, place) {
                map::put(frame.buffer_mut(), at, look);
            }
        }
        let hero = Rect { width: 1, height: 1, ..Rect::from((place(state.hero.pos), area.as_size())) };
        frame.buffer_mut().set_style(hero, Style::new().reversed());
        Hints::new([], [hint("Any key", "back")]).draw(frame, last_row, view.env);
        frame.set_cursor_position(place(state.hero.pos));
    }

    fn handle(&mut self, _: &mut Session, _: &mut Env, input: Input) -> Next {
        if input.is_press() { Next::Close } else { Next::Stay }
    }
}
