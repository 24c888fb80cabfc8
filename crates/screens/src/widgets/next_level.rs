//! The monsters of the level that comes next, for choosing what to brew.

use super::frames::{Panel, inside};
use super::text::{Lines, first_that_fits, fitted, padded, prefixed, width_of, wrapped};
use super::{details, forecasts};
use crate::presenter::View;
use crate::style::{faint, plain, tint};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::content::defs::lexicon::MonsterId;
use engine::content::defs::look::Hue;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use std::collections::BTreeMap;

/// Narrower than this, there is room for neither the table nor the traits.
const TABLE_WIDTH: u16 = 28;
const INDENT: &str = "     ";

/// As many of the `named` rows as leave room for the other monsters as `briefs`, several to a row.
fn squeezed(mut named: Vec<Line<'static>>, briefs: Vec<Line<'static>>, room: Rect) -> Vec<Line<'static>> {
    let height = usize::from(room.height);
    let widest = briefs.iter().map(width_of).max().unwrap_or(0);
    let per_row = usize::from((room.width + 1) / (widest + 1)).max(1);
    let fits = |&kept: &usize| kept + (briefs.len() - kept).div_ceil(per_row) <= height;
    named.truncate((0..=named.len()).rfind(fits).unwrap_or(0));
    let cell =
        |brief: &Line<'static>| brief.clone() + plain(" ".repeat((widest + 1 - width_of(brief)).into()));
    let packed = briefs[named.len()..].chunks(per_row).map(|row| {
        let mut cells: Vec<_> = row.iter().flat_map(cell).collect();
        cells.pop();
        Line::from(cells)
    });
    named.extend(packed);
    if named.len() > height {
        named.truncate(height.saturating_sub(1));
        named.push(
            faint(format!("and {} more", counted(briefs.len() - named.len() * per_row, "kind"))).into(),
        );
    }
    named
}

/// One kind of monster on the level, which can be told at three lengths.
struct Group<'a> {
    monster: Actor,
    count: u32,
    data: &'a Registry,
}

impl<'a> Group<'a> {
    /// Bosses first.
    fn all(level: &Level, data: &'a Registry) -> Vec<Self> {
        let mut counts: BTreeMap<MonsterId, u32> = BTreeMap::new();
        for (_, spawn) in level.things() {
            if let Spawn::Monster(kind) = spawn {
                *counts.entry(*kind).or_default() += 1;
            }
        }
        let mut groups = Vec::new();
        for (kind, count) in counts {
            groups.push(Self {
                monster: Actor::monster(kind, Pos::default(), level.depth, data),
                count,
                data,
            });
        }
        groups.sort_by_key(|group| !data[group.monster.kind()].is_boss);
        groups
    }

    fn name(&self) -> &str {
        &self.data[self.monster.kind()].name
    }

    fn counted_name(&self) -> String {
        format!("{}x {}", self.count, self.name())
    }

    fn damage(&self) -> u32 {
        self.monster.damage(false, self.data)
    }

    fn traits(&self) -> Span<'static> {
        faint(details::traits(&self.monster, self.data).join(", "))
    }

    fn after_glyph(&self, text: &str) -> Line<'static> {
        forecasts::glyph(&self.monster, self.data) + plain(text.to_owned())
    }

    /// Its row of the table. Traits that do not fit in that go below.
    fn table_rows(&self, width: u16) -> Vec<Line<'static>> {
        let name = padded(&self.counted_name(), 16);
        let row = self.after_glyph(&format!("{name}{:>4}{:>6}  ", self.monster.hp, self.damage()));
        let traits = self.traits();
        let whole = row.clone() + traits.clone();
        if width_of(&whole) <= width {
            return vec![whole];
        }
        let mut rows = vec![row];
        for part in wrapped(&traits, width.saturating_sub(INDENT.len() as u16)) {
            rows.push(prefixed(plain(INDENT), part));
        }
        rows
    }

    /// Everything else gives way to the HP: the count, the traits, and then the name.
    fn one_row(&self, width: u16) -> Line<'static> {
        let counted = self.after_glyph(&self.counted_name());
        let named = self.after_glyph(self.name());
        let figures = tint(format!(" {}/{}", self.monster.hp, self.damage()), Hue::Cyan);
        let hp_alone = tint(format!(" {}", self.monster.hp), Hue::Cyan);
        let traits = self.traits();
        for start in
            [counted.clone() + figures.clone(), named.clone() + figures.clone(), named.clone() + hp_alone]
        {
            let line = start + plain(" ") + traits.clone();
            if width_of(&line) <= width {
                return line;
            }
        }
        let last_word = self.after_glyph(self.name().rsplit(' ').next().unwrap_or_default());
        let room = width.saturating_sub(figures.width() as u16);
        fitted(first_that_fits([counted, named, last_word], room), room) + figures
    }

    /// "G 100/5"
    fn brief(&self) -> Line<'static> {
        self.after_glyph("") + tint(format!("{}/{}", self.monster.hp, self.damage()), Hue::Cyan)
    }
}

pub struct NextLevel<'a>(pub View<'a>);

impl Widget for NextLevel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let View { state, content, .. } = self.0;
        let Some(level) = (state.stage..content.stages.len()).find_map(|stage| content.level(stage)) else {
            Panel::new("Next: the way home", Hue::Grey).render(area, buf);
            return;
        };
        let groups = Group::all(level, &content.data);
        let room = inside(area);
        let panel = Panel::new(format!("Next: level {}", level.depth), Hue::Grey);
        let mut table = vec![Line::from(faint(format!("{:>22}{:>6}", "HP", "hits")))];
        table.extend(groups.iter().flat_map(|group| group.table_rows(room.width)));
        if room.width >= TABLE_WIDTH && table.len() <= room.height.into() {
            panel.render(area, buf);
            Lines::new(table).render(room, buf);
        } else {
            let named = groups.iter().map(|group| group.one_row(room.width)).collect();
            let briefs = groups.iter().map(Group::brief).collect();
            panel.footer(faint("HP/hits")).render(area, buf);
            Lines::new(squeezed(named, briefs, room)).render(room, buf);
        }
    }
}
