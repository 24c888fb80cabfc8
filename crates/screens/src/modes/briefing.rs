//! The whole briefing: the goal, the bosses, the class, the rank's rules and what the score counts.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::{Input, Key, Pointer};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::briefing::{self, Boss, LABEL};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, labelled, padded};
use crate::widgets::{details, list, summary};
use dungeons::descent;
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::toml::LARGEST;
use engine::game::actor::Actor;
use engine::game::forecast::Forecast;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use records::ladder::Rung;

const WIDTH: u16 = 100;

#[derive(Default)]
pub struct Briefing {
    /// Lines scrolled down.
    first: usize,
}

struct Page {
    area: Rect,
    hints: Rect,
    lines: Vec<Line<'static>>,
    /// How many lines there is no room for.
    hidden: usize,
}

impl Page {
    fn of(view: View) -> Self {
        let (data, width) = (&view.content.data, inside(middle(view.env.area, WIDTH, 3)).width);
        let mut class = briefing::standing_rule(data, width);
        let ability = view.state.hero.ability(data);
        class.extend(ability.iter().flat_map(|(_, item)| briefing::ability(item.def, data, view.env, width)));
        let score = summary::score_sum(&view.state.hero, data);
        let bosses = Boss::all(view.content).into_iter().map(|it| boss(it, view, width));
        let parts = [briefing::goal(view.content, view.state.seed, width)].into_iter().chain(bosses).chain([
            class,
            ranks(view, width),
            labelled("Score", LABEL, plain(score), width),
        ]);
        let lines = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&Line::default());
        let page = middle(view.env.area, WIDTH, u16::try_from(lines.len() + 3).unwrap_or(u16::MAX));
        let [area, hints] = page.layout(&Layout::vertical([Fill(1), Length(1)]));
        Self { area, hints, hidden: lines.len().saturating_sub(inside(area).height.into()), lines }
    }
}

fn boss(boss: Boss, view: View, width: u16) -> Vec<Line<'static>> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let mut heading = boss.heading(data);
    heading.spans.insert(0, faint(padded("Boss", LABEL.into())));
    if !boss.is_ahead(view.state) {
        return vec![heading + faint(": behind you")];
    }
    let monster = Actor::monster(boss.kind, Pos::default(), boss.depth, data);
    let figures = format!("{} HP, hits for {}", monster.hp, monster.damage(false, data));
    let facts = [figures].into_iter().chain(details::traits(&monster, data)).collect::<Vec<_>>().join(", ");
    // With HP enough for any fight, so that a fatal one tells by how much.
    let fight = Forecast::of(&Actor { hp: LARGEST, base_max_hp: LARGEST, ..hero.clone() }, &monster, data);
    let cost = match fight.hp_before - fight.lowest_hp {
        _ if fight.killed.is_empty() => strong("you cannot beat it", Hue::Red),
        lost => {
            strong(format!("it takes {lost} HP"), if lost < hero.max_hp(data) { Hue::Lime } else { Hue::Red })
        }
    };
    let mut lines = vec![heading + faint(". Fought now, ") + cost];
    lines.extend(labelled("", LABEL, plain(data[boss.kind].description.clone()), width));
    lines.extend(labelled("", LABEL, faint(facts), width));
    lines
}

/// The rules in force. That of the first rank holds at no other.
fn ranks(view: View, width: u16) -> Vec<Line<'static>> {
    let Some(Rung { rank, .. }) = Rung::of(view.content) else { return Vec::new() };
    let in_force = (0..=rank).zip(descent::ranks()).skip(usize::from(rank > 0));
    let line = |(number, it): (u32, &descent::Rank)| {
        let hue = if number > 0 { Hue::Orange } else { Hue::White };
        labelled(&format!("Rank {number}"), LABEL, tint(format!("{}: {}", it.name, it.rule), hue), width)
    };
    in_force.flat_map(line).collect()
}

impl Mode for Briefing {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Page { area, hints, lines, hidden } = Page::of(view);
        let first = self.first.min(hidden);
        let title = Rung::of(view.content).map_or(view.content.name.clone(), |rung| rung.to_string());
        let more = faint(if first < hidden { "more below" } else { "" });
        frame.render_widget(
            Panel::new(format!("{title}, seed {}", view.state.seed), Hue::Gold).footer(more),
            area,
        );
        frame.render_widget(Lines::new(lines.into_iter().skip(first)), inside(area));
        frame.render_widget(
            Hints::new((hidden > 0).then(|| hint("↑↓", "scroll")), [hint(Key::Esc, "back")]),
            hints,
        );
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Page { area, hidden, .. } = Page::of(session.view(env));
        match (list::scroll(input, inside(area).height, env), input) {
            (Some(rows), _) => self.first = self.first.min(hidden).saturating_add_signed(rows),
            (None, Input::Key(_) | Input::Mouse(Pointer::Press, _)) => return Next::Close,
            (None, _) => {}
        }
        Next::Stay
    }
}
