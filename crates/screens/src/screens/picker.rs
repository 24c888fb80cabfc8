//! Choosing the class and the rank of a Descent.

use super::Screen;
use crate::env::Env;
use crate::input::{Input, Key, Pointer};
use crate::narrate;
use crate::navigation::Go;
use crate::style::{faint, ink, plain, strong, tint};
use crate::widgets::briefing::{self, LABEL};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::text::{Lines, labelled, padded, wrapped};
use dungeons::descent::{self, Class};
use dungeons::launch::{self, Dungeon};
use engine::base::rng::Rng;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::item::roll_all;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use records::archive::{self, Kept};
use records::ladder::Rung;
use records::standings::{self, Standing};

const CLASS_ROWS: u16 = 9;
const DAILY_ROWS: u16 = 5;

pub struct Picker {
    daily: bool,
    class: usize,
    rank: Selection,
    /// Each with the data that it plays by.
    classes: Vec<(Class, Option<Registry>)>,
    runs: Vec<Kept>,
}

struct Panes {
    /// One for each class.
    tabs: Vec<Rect>,
    class: Rect,
    ranks: Rect,
    hints: Rect,
}

impl Picker {
    pub fn new(daily: bool, env: &Env) -> Self {
        let (runs, _) = archive::scores(&*env.host.runs());
        let (class, rank) = standings::next_descent(&runs);
        let (classes, mods) = launch::classes(env.host.given());
        let classes = classes.iter().map(|class| (class.clone(), descent::data_of(class, &mods))).collect();
        Self { daily, class, rank: Selection { at: if daily { 0 } else { rank as usize } }, classes, runs }
    }

    fn class(&self) -> &Class {
        &self.classes[self.class].0
    }

    fn rung(&self) -> Rung {
        Rung::new(&self.class().id, self.rank.at as u32)
    }

    fn open_ranks(&self) -> usize {
        if self.daily { 1 } else { standings::open_rank(&self.class().id, &self.runs) as usize + 1 }
    }

    fn choose_class(&mut self, class: usize) {
        if self.class != class {
            self.class = class;
            self.rank.at = self.open_ranks() - 1;
        }
    }

    fn panes(&self, env: &Env) -> Panes {
        let ranks = if self.daily { DAILY_ROWS } else { descent::ranks().len() as u16 + 2 };
        let rows = [Length(1), Length(CLASS_ROWS), Length(ranks), Length(1)];
        let [tabs, class, ranks, hints] =
            middle(env.area, 100, CLASS_ROWS + ranks + 2).layout(&Layout::vertical(rows));
        let tabs = Layout::horizontal(vec![Fill(1); self.classes.len()]).split(tabs).to_vec();
        Panes { tabs, class, ranks, hints }
    }

    fn record(&self) -> Span<'static> {
        let is_here = |it: &Standing| it.rung.class == self.class().id && it.rung.rank == self.rank.at as u32;
        let Some(standing) = standings::all(&self.runs).into_iter().find(is_here) else {
            return Span::default();
        };
        let medal = standing.medal.map(|medal| format!(", {medal}")).unwrap_or_default();
        let rules = if standing.rung.has_old_rules() { ", old rules" } else { "" };
        plain(format!("Rank {}{rules}: {}{medal}", self.rank.at, standing.in_words()))
    }

    fn draw_ranks(&self, frame: &mut Frame, area: Rect) {
        let ranks = descent::ranks();
        let open = self.open_ranks();
        let lock = match ranks.get(open) {
            Some(_) => {
                format!("Rank {open} is locked until the {} wins rank {}", self.class().name, open - 1)
            }
            None => "Every rank is open".into(),
        };
        frame.render_widget(
            Panel::new("Rank: each adds its rule to those before", Hue::Grey).footer(faint(lock)),
            area,
        );
        let widest = ranks.iter().map(|rank| rank.name.len()).max().unwrap_or(0);
        let row = |(number, rank): (usize, &descent::Rank)| {
            let name = format!("{number:>2} {} ", padded(&rank.name, widest));
            let rule = rank.rule.clone();
            if number >= open {
                faint(name) + faint(rule)
            } else if (1..=self.rank.at).contains(&number) {
                // Rank 0's rule helps the player, and holds at no other rank.
                strong(name, Hue::Orange) + tint(rule, Hue::Orange)
            } else {
                strong(name, Hue::White) + plain(rule)
            }
        };
        self.rank.draw(frame, inside(area), ranks.iter().enumerate().map(row).collect(), true);
    }

    fn draw_daily(&self, env: &Env, frame: &mut Frame, area: Rect) {
        let day = self.rung().daily(env.host.runs().now().daily_seed()).unwrap_or_default();
        frame.render_widget(Panel::new(format!("The Daily of {day}"), Hue::Grey), area);
        let standing = if standings::has_tried_daily(day, &self.runs) {
            tint("You have had today's attempt, so this one is not ranked.", Hue::Orange)
        } else {
            tint("Only your first attempt is ranked, whatever its class.", Hue::Lime)
        };
        let lines =
            [plain("Rank 0, with the same seed for everyone until midnight UTC."), plain(""), standing];
        frame.render_widget(Lines::new(lines), inside(area));
    }
}

/// "Smith: 100 HP, strength 10, 10 gold"
fn heading(class: &Class, data: Option<&Registry>) -> String {
    let Some(data) = data else { return class.name.clone() };
    let hero = Actor::hero(data);
    let gold = if hero.gold > 0 { format!(", {} gold", hero.gold) } else { String::new() };
    format!("{}: {} HP, strength {}{gold}", class.name, hero.hp, hero.strength(data))
}

/// What a class starts with, its standing rule and its ability.
fn portrait(class: &Class, data: &Registry, env: &Env, width: u16) -> Vec<Line<'static>> {
    let kit = roll_all(&data.hero.kit, data, 1, &mut Rng::stream(0, "kit", &[]));
    let (abilities, things): (Vec<_>, Vec<_>) = kit.into_iter().partition(|item| data[item.def].is_ability);
    let kit = things.into_iter().map(|item| narrate::item(item, data));
    let mut lines = wrapped(&strong(class.description.clone(), Hue::White), width);
    lines.extend(labelled("Kit", LABEL, plain(kit.collect::<Vec<_>>().join(", ")), width));
    lines.extend(briefing::standing_rule(data, width));
    lines.extend(abilities.iter().flat_map(|item| briefing::ability(item.def, data, env, width)));
    lines
}

impl Screen for Picker {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let panes = self.panes(env);
        for (index, ((class, _), &tab)) in self.classes.iter().zip(&panes.tabs).enumerate() {
            let name = if index == self.class {
                Span::styled(format!("[ {} ]", class.name), ink(Hue::Gold).bold().reversed()).into()
            } else {
                strong(format!("{} ", index + 1), Hue::Yellow) + plain(class.name.clone())
            };
            frame.render_widget(Lines::one(name).centred(), tab);
        }
        frame.render_widget(
            Panel::new(heading(self.class(), self.classes[self.class].1.as_ref()), Hue::Gold)
                .footer(self.record()),
            panes.class,
        );
        let room = inside(panes.class);
        if let Some(data) = &self.classes[self.class].1 {
            frame.render_widget(Lines::new(portrait(self.class(), data, env, room.width)), room);
        }
        if self.daily {
            self.draw_daily(env, frame, panes.ranks)
        } else {
            self.draw_ranks(frame, panes.ranks)
        }
        let mut hints = vec![hint("←→", "class")];
        if self.open_ranks() > 1 {
            hints.push(hint("↑↓", "rank"));
        }
        hints.push(hint(Key::Enter, "descend"));
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let panes = self.panes(env);
        let classes = self.classes.len();
        let class = match input {
            Input::Key(Key::Esc) => return Go::Back,
            Input::Key(key) => match (env.keys().numbered(key), env.keys().side_step(key)) {
                (Some(class), _) if class < classes => Some(class),
                (Some(_), _) => None,
                (None, step) => step.map(|step| list::round(self.class, step, classes)),
            },
            Input::Mouse(Pointer::Press, at) => panes.tabs.iter().position(|tab| tab.contains(at)),
            Input::Mouse(..) | Input::Resize(..) => None,
        };
        if let Some(class) = class {
            self.choose_class(class);
        }
        let is_chosen = match input {
            Input::Mouse(Pointer::Press, at) if self.daily => panes.ranks.contains(at),
            _ => self.rank.handle(input, inside(panes.ranks), self.open_ranks(), env),
        };
        if !is_chosen {
            return Go::Stay;
        }
        Go::Prepare(
            Dungeon::Descent { class: self.class, rank: self.rank.at as u32, daily: self.daily },
            None,
        )
    }
}
