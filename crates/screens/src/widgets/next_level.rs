//! The monsters of the level that comes next, for choosing what to brew.

use super::frames::{Panel, inside};
use super::text::{Lines, first_that_fits, fitted, padded, width_of, wrapped};
use super::{details, forecasts};
use crate::presenter::View;
use crate::style::{faint, plain, tint};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::lexicon::MonsterId;
use engine::content::defs::look::Hue;
use engine::content::level::Spawn;
use engine::game::actor::Actor;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use std::collections::BTreeMap;

/// Narrower than this, there is room for neither the table nor the traits.
const TABLE_WIDTH: u16 = 28;
const INDENT: &str = "     ";

/// As many of the `named` rows as leave room for the other monsters as `briefs`, several to a row.
fn squeezed(mut named: Vec<Line<'static>>, briefs: Vec<Line<'static>>, room: Rect) -> Vec<Line<'static>> {
    let (height, widest) = (usize::from(room.height), briefs.iter().map(width_of).max().unwrap_or(0));
    let abreast = usize::from((room.width + 1) / (widest + 1)).max(1);
    let fits = |&kept: &usize| kept + (briefs.len() - kept).div_ceil(abreast) <= height;
    named.truncate((0..=named.len()).rfind(fits).unwrap_or(0));
    let cell =
        |brief: &Line<'static>| brief.clone() + plain(" ".repeat((widest + 1 - width_of(brief)).into()));
    let packed = briefs[named.len()..].chunks(abreast).map(|row| {
        let mut cells: Vec<_> = row.iter().flat_map(cell).collect();
        cells.pop();
        Line::from(cells)
    });
    named.extend(packed);
    if named.len() > height {
        named.truncate(height.saturating_sub(1));
        named.push(
            faint(format!("and {} more", counted(briefs.len() - named.len() * abreast, "kind"))).into(),
        );
    }
    named
}

pub struct NextLevel<'a>(pub View<'a>);

impl Widget for NextLevel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let view = self.0;
        let (content, data) = (view.content, &view.content.data);
        let Some(level) = (view.state.stage..content.stages.len()).find_map(|stage| content.level(stage))
        else {
            return Panel::new("Next: the way home", Hue::Grey).render(area, buf);
        };
        let mut counts: BTreeMap<MonsterId, u32> = BTreeMap::new();
        for (_, spawn) in level.things() {
            if let Spawn::Monster(kind) = spawn {
                *counts.entry(*kind).or_default() += 1;
            }
        }
        let room = inside(area);
        let (mut table, mut list) =
            (vec![Line::from(faint(format!("{:>22}{:>6}", "HP", "hits")))], Vec::new());
        let (mut counts, mut briefs) = (Vec::from_iter(counts), Vec::new());
        counts.sort_by_key(|&(kind, _)| !data[kind].is_boss);
        for (kind, count) in counts {
            let monster = Actor::monster(kind, Pos::default(), level.depth, data);
            let (name, damage) = (format!("{count}x {}", data[kind].name), monster.damage(false, data));
            let row = |text: String| forecasts::glyph(&monster, data) + plain(text);
            let traits = faint(details::traits(&monster, data).join(", "));
            let fits = |line: &Line| width_of(&(line.clone() + traits.clone())) <= room.width;
            let figures = tint(format!(" {}/{damage}", monster.hp), Hue::Cyan);
            briefs.push(row(String::new()) + tint(figures.content[1..].to_owned(), Hue::Cyan));
            let bare = &data[kind].name;
            // Everything else gives way to the HP: the count, the traits, and then the name.
            let names = [&name, bare, bare.rsplit(' ').next().unwrap_or(bare)].map(|it| row(it.into()));
            let hp_alone = names[1].clone() + tint(format!(" {}", monster.hp), Hue::Cyan);
            let with_traits = names[..2].iter().map(|name| name.clone() + figures.clone()).chain([hp_alone]);
            let with_traits = with_traits.map(|line| line + plain(" ")).find(fits);
            list.push(with_traits.map(|line| line + traits.clone()).unwrap_or_else(|| {
                let room = room.width.saturating_sub(figures.width() as u16);
                fitted(first_that_fits(names.clone(), room), room) + figures.clone()
            }));
            let line = row(format!("{}{:>4}{damage:>6}  ", padded(&name, 16), monster.hp));
            match fits(&line) {
                true => table.push(line + traits),
                false => {
                    let rows = wrapped(&traits, room.width.saturating_sub(INDENT.len() as u16));
                    let rows = rows.into_iter().map(|row| [plain(INDENT)].into_iter().chain(row).collect());
                    table.extend([line].into_iter().chain(rows));
                }
            }
        }
        let list = squeezed(list, briefs, room);
        let (lines, key) = match room.width >= TABLE_WIDTH {
            true if table.len() <= room.height.into() => (table, ""),
            _ => (list, "HP/hits"),
        };
        Panel::new(format!("Next: level {}", level.depth), Hue::Grey).footer(faint(key)).render(area, buf);
        Lines::new(lines).render(room, buf);
    }
}
