//! The whole briefing: the goal, the relics, the levels' rules, the bosses, the class, the rank's rules and what the score counts.

use super::{Mode, Next};
use crate::env::Env;
use crate::input::presses::Repeat;
use crate::input::{Input, Key};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::briefing::{self, Boss, LABEL};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::text::{Lines, labelled, padded};
use crate::widgets::{details, forecasts, list, relics, summary};
use engine::content::defs::look::Hue;
use engine::content::toml::LARGEST;
use engine::game::actor::Actor;
use engine::game::forecast::Encounter;
use engine::game::rules::stages;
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
        let data = &view.content.data;
        let width = inside(middle(view.env.area, WIDTH, 3)).width;
        let mut class = briefing::standing_rule(data, width);
        if let Some((_, ability)) = view.state.hero.ability(data) {
            class.extend(briefing::ability(ability.def, data, view.env, width));
        }
        let score = summary::score_sum(view.state, data);
        let mut parts = vec![briefing::goal(view.content, view.state.seed, view.env, width)];
        parts.extend(relics::briefing(view, width));
        parts.extend(Boss::all(view.content).into_iter().map(|it| boss(it, view, width)));
        parts.extend([class, ranks(view, width), labelled("Score", LABEL, plain(score), width)]);
        parts.retain(|part| !part.is_empty());
        let lines = parts.join(&Line::default());
        let page = middle(view.env.area, WIDTH, u16::try_from(lines.len() + 3).unwrap_or(u16::MAX));
        let [area, hints] = page.layout(&Layout::vertical([Fill(1), Length(1)]));
        Self { area, hints, hidden: lines.len().saturating_sub(inside(area).height.into()), lines }
    }
}

/// Each of its forms as it would be fought where it stands, with nothing done about its room.
fn boss(boss: Boss, view: View, width: u16) -> Vec<Line<'static>> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let mut heading = boss.heading(data);
    heading.spans.insert(0, faint(padded("Boss", LABEL.into())));
    let mut there = view.state.clone();
    if boss.stage > there.stage {
        stages::enter(&mut there, view.content, boss.stage, &mut Vec::new());
    }
    let Some(monster) = boss.among_monsters(&there, data) else {
        return vec![heading + faint(": behind you")];
    };
    let mut lines = vec![heading];
    lines.extend(labelled("", LABEL, plain(data[boss.kind].description.clone()), width));
    for encounter in Encounter::with_each_form(&there, monster, data) {
        let form = encounter.monster();
        let mut facts =
            vec![format!("{} HP, hits for {}", form.hp, forecasts::hits(&there.hero, &encounter, data))];
        facts.extend(details::traits(&form, data));
        // With HP enough for any fight, so that a fatal one tells by how much.
        let fight = encounter.forecast(&Actor { hp: LARGEST, base_max_hp: LARGEST, ..there.hero.clone() });
        let lost = fight.hp_lost().min(fight.harm);
        let cost = if fight.killed.is_empty() {
            strong("you cannot beat it", Hue::Red)
        } else {
            strong(format!("it takes {lost} HP"), if lost < hero.max_hp(data) { Hue::Lime } else { Hue::Red })
        };
        let name = &data[form.kind()].name;
        lines.push(
            plain(padded("", LABEL.into()))
                + strong(name.clone(), Hue::White)
                + faint(": fought now, ")
                + cost,
        );
        lines.extend(labelled("", LABEL, faint(facts.join(", ")), width));
    }
    lines
}

/// The rules in force.
fn ranks(view: View, width: u16) -> Vec<Line<'static>> {
    let line = |(number, rule): &(u32, String)| {
        let hue = if *number > 0 { Hue::Orange } else { Hue::White };
        labelled(&format!("Rank {number}"), LABEL, tint(rule.clone(), hue), width)
    };
    view.content.about.terms.ranks.iter().flat_map(line).collect()
}

impl Mode for Briefing {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Page { area, hints, lines, hidden } = Page::of(view);
        let first = self.first.min(hidden);
        let title = match Rung::of(view.content) {
            Some(rung) => rung.to_string(),
            None => view.content.name.clone(),
        };
        let more = faint(if first < hidden { "more below" } else { "" });
        frame.render_widget(
            Panel::new(format!("{title}, seed {}", view.state.seed), Hue::Gold).footer(more),
            area,
        );
        frame.render_widget(Lines::new(lines.into_iter().skip(first)), inside(area));
        let scroll = if hidden > 0 { vec![hint("↑↓", "scroll")] } else { Vec::new() };
        Hints::new(scroll, [hint(Key::Esc, "back")]).draw(frame, hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        list::only_browses(repeat.input, view.env)
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let Page { area, hidden, .. } = Page::of(session.view(env));
        if let Some(rows) = list::scroll(input, inside(area).height, env) {
            self.first = self.first.min(hidden).saturating_add_signed(rows);
        } else if input.is_press() {
            return Next::Close;
        }
        Next::Stay
    }
}
