//! The monsters of the level that comes next, for choosing what to brew.

use super::frames::{Panel, inside};
use super::text::{Lines, padded, trimmed, width_of};
use super::{details, forecasts};
use crate::base::position::Pos;
use crate::base::text::counted;
use crate::content::defs::lexicon::MonsterId;
use crate::content::defs::look::Hue;
use crate::content::level::Spawn;
use crate::game::actor::Actor;
use crate::ui::presenter::View;
use crate::ui::style::{faint, plain};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use std::collections::BTreeMap;

/// Narrower than this, there is room for neither the table nor the traits.
const TABLE_WIDTH: u16 = 28;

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
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(kind, _)| !data[kind].is_boss);
        for (kind, count) in counts {
            let monster = Actor::monster(kind, Pos::default(), level.depth, data);
            let (name, damage) = (format!("{count}x {}", data[kind].name), monster.damage(false, data));
            let row = |figures: String| Line::from(vec![forecasts::glyph(&monster, data), plain(figures)]);
            let traits = faint(details::traits(&monster, data).join(", "));
            let fits = |line: &Line| width_of(&(line.clone() + traits.clone())) <= room.width;
            // A trait says more about what to brew than the figures do.
            let brief = Some(row(format!("{name} {}/{damage} ", monster.hp))).filter(fits);
            list.push(match room.width < TABLE_WIDTH {
                true => {
                    trimmed(row(format!("{name} ")) + faint(format!("{}/{damage}", monster.hp)), room.width)
                }
                false => brief.unwrap_or_else(|| row(format!("{name} "))) + traits.clone(),
            });
            let line = row(format!("{}{:>4}{damage:>6}  ", padded(&name, 16), monster.hp));
            match fits(&line) {
                true => table.push(line + traits),
                false => table.extend([line, Line::from(plain("     ")) + traits]),
            }
        }
        if list.len() > room.height.into() {
            let rest = list.split_off(usize::from(room.height).saturating_sub(1));
            list.push(faint(format!("and {} more", counted(rest.len(), "kind"))).into());
        }
        let (lines, key) = match room.width >= TABLE_WIDTH {
            true if table.len() <= room.height.into() => (table, ""),
            _ => (list, "HP/hits"),
        };
        Panel::new(format!("Next: level {}", level.depth), Hue::Grey).footer(faint(key)).render(area, buf);
        Lines::new(lines).render(room, buf);
    }
}
