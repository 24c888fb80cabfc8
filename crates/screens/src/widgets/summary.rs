//! A finished run, summed up.

use super::frames::{Panel, inside};
use super::text::Lines;
use crate::presenter::View;
use crate::style::{faint, plain, strong};
use engine::base::text::counted;
use engine::base::text::noun;
use engine::content::defs::look::Hue;
use engine::content::defs::score::Measure;
use engine::content::puzzles;
use engine::content::registry::Registry;
use engine::game::state::Outcome;
use engine::game::state::State;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ratatui::widgets::{Row, Table};
use records::ladder::Rung;

pub const WIDTH: u16 = 80;

/// Its frame, its heading, its figures and the gaps after them.
pub const ROWS: u16 = 10;

/// "179 = 87 HP + 12 gold + 4 attacks×20"
pub fn score_sum(state: &State, data: &Registry) -> String {
    let term = |&(measure, weight): &(Measure, u32)| {
        let amount = state.measure(measure, data);
        let words = match measure {
            Measure::Hp => format!("{amount} HP"),
            Measure::MaxHp => format!("{amount} max HP"),
            Measure::Strength => format!("{amount} strength"),
            Measure::Armour => format!("{amount} armour"),
            Measure::XpLevel => counted(amount, "XP level"),
            Measure::Gold => format!("{amount} gold"),
            Measure::Keys => counted(amount, "key"),
            Measure::Attacks => counted(amount, "attack"),
            Measure::Potions => counted(amount, "potion"),
            Measure::Healing => format!("{amount} healing"),
        };
        if weight == 1 { words } else { format!("{words}×{weight}") }
    };
    format!("{} = {}", state.worth(data), sum(data, term))
}

/// "the HP + coins×5 that you leave with"
pub fn score_terms(data: &Registry) -> String {
    let term = |&(measure, weight): &(Measure, u32)| {
        let words = match measure {
            Measure::Hp => "HP",
            Measure::MaxHp => "max HP",
            Measure::Strength => "strength",
            Measure::Armour => "armour",
            Measure::XpLevel => "XP level",
            Measure::Gold => "coins",
            Measure::Keys => "keys",
            Measure::Attacks => "attacks",
            Measure::Potions => "potions",
            Measure::Healing => "unspent healing",
        };
        if weight == 1 { words.into() } else { format!("{words}×{weight}") }
    };
    format!("the {} that you leave with", sum(data, term))
}

fn sum(data: &Registry, term: impl Fn(&(Measure, u32)) -> String) -> String {
    let mut weights: Vec<_> = data.score.iter().filter(|&&(_, weight)| weight > 0).collect();
    weights.sort_by_key(|&&(measure, _)| measure as u8);
    weights.into_iter().map(term).collect::<Vec<_>>().join(" + ")
}

pub struct Summary<'a> {
    pub view: View<'a>,
    /// What follows the figures.
    pub below: Vec<Line<'static>>,
}

impl Widget for Summary<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let View { state, content, .. } = self.view;
        let hero = &state.hero;
        let tally = state.tally;
        let data = &content.data;
        let place = match content.level(state.stage) {
            Some(level) if !level.name.is_empty() => format!("level {}, {}", state.depth, level.name),
            _ => format!("level {}", state.depth),
        };
        let (title, hue, art, verdict) = match state.outcome {
            Outcome::Won => (
                "Victory",
                Hue::Gold,
                "*  o==[]==============>  *",
                match puzzles::played(content, state.seed) {
                    Some(puzzle) => format!("You have solved puzzle {}!", puzzle.number),
                    None => "Congratulations! You have beaten the game!".into(),
                },
            ),
            Outcome::Died(killer) => (
                "Game Over",
                Hue::Red,
                "o==[]======/  /======>",
                format!("You were killed by the {} on {place}.", noun(data.origin_name(killer))),
            ),
            Outcome::Quit | Outcome::Playing => {
                ("Game Over", Hue::Grey, "o==[]==============>", format!("You gave up on {place}."))
            }
        };
        Panel::new(title, hue).render(area, buf);
        let rows = Layout::vertical([Length(3), Length(3), Fill(1)]).spacing(1);
        let [heading, table, below] = inside(area).layout(&rows);
        let honour = if state.titled { format!("{}, ", data.rules.title) } else { String::new() };
        let rung = Rung::of(content).map(|rung| format!(", {rung}")).unwrap_or_default();
        let mut run =
            strong(honour, Hue::Yellow) + faint(format!("{}{rung}, seed {}", content.name, state.seed));
        if data.edition.shows_score
            && let Some(score) = state.score(data)
        {
            run.push_span(strong(format!("   Score {score}"), Hue::Gold));
        }
        Lines::new([strong(art, hue).into(), strong(verdict, Hue::White).into(), run])
            .centred()
            .render(heading, buf);
        let figures = [
            [
                ("Turns", state.turn.to_string()),
                ("Kills", tally.kills.to_string()),
                ("Damage dealt", tally.damage_dealt.to_string()),
            ],
            [
                ("HP", format!("{}/{}", hero.hp, hero.max_hp(data))),
                ("Potions used", tally.potions_drunk.to_string()),
                ("Damage taken", tally.damage_taken.to_string()),
            ],
            [
                ("XP level", hero.xp_level.to_string()),
                ("Gold", hero.gold.to_string()),
                ("Weapons broken", tally.weapons_broken.to_string()),
            ],
        ];
        let cells = |(label, value)| [faint(label).into_right_aligned_line(), plain(value).into()];
        let rows = figures.map(|figures| Row::new(figures.into_iter().flat_map(cells)));
        Table::new(rows, [12, 13, 12, 10, 14, 10]).render(table, buf);
        Lines::new(self.below).render(below, buf);
    }
}
