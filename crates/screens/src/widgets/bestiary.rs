//! The monsters of a level in a table: what each would cost, and what it pays.

use super::table::{Column, table};
use super::{forecasts, prices};
use crate::presenter::View;
use crate::style::{faint, plain, strong, tint};
use engine::base::position::Pos;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag};
use engine::game::event::Event;
use engine::game::forecast::Encounter;
use engine::game::level::index_after;
use engine::game::state::State;
use ratatui::text::{Line, Span};

pub const LEGEND: &str = "↑ with a level-up   ! fatal until you heal   † fatal even at full HP";
/// A weapon's name over a column is cut to so many letters.
const HEADING: usize = 9;
/// In less room than this, the weapon in hand is not named again.
const LEAST_FOR_HEADINGS: u16 = 26;

pub struct Bestiary<'a> {
    state: &'a State,
    data: &'a Registry,
    /// The nearest of all that fight alike: bosses first, and then by name.
    pub monsters: Vec<usize>,
    fights: Vec<Encounter<'a>>,
}

/// "Pick" for the War Pick.
pub fn heading(name: &str) -> String {
    let word = name.rsplit(' ').next().unwrap_or(name);
    if word.chars().count() <= HEADING {
        return word.into();
    }
    word.chars().take(HEADING - 2).collect::<String>() + "."
}

/// What the hero could wield, each with its heading: the weapons on the belt, and then fists.
pub fn weapon_headings(hero: &Actor, data: &Registry) -> Vec<(Option<Tag>, String)> {
    let mut all: Vec<_> =
        hero.belt(data).map(|worn| (Some(worn.tag), heading(&data[worn.item.def].name))).collect();
    all.push((None, "Fists".into()));
    all
}

impl<'a> Bestiary<'a> {
    pub fn of(state: &'a State, data: &'a Registry) -> Self {
        let mut monsters = forecasts::worth_weighing(state, data);
        let order = |&at: &usize| {
            let monster = &state.level.monsters[at];
            (
                !data[monster.kind()].is_boss,
                &data[monster.kind()].name,
                monster.hp,
                monster.wielded.is_some(),
                at,
            )
        };
        monsters.sort_by_key(order);
        let fights = monsters.iter().map(|&at| Encounter::new(state, at, data)).collect();
        Self { state, data, monsters, fights }
    }

    fn column(&self, heading: Span<'static>, rank: u8, cell: impl Fn(&Encounter) -> Span<'static>) -> Column {
        Column::new(heading, rank, self.fights.iter().map(cell))
    }

    /// What each fight would cost this hero.
    pub fn costs(&self, heading: Span<'static>, rank: u8, hero: &Actor) -> Column {
        self.column(heading, rank, |fight| forecasts::price(hero, fight, self.data))
    }

    /// The same after a command with these `events`, which may have killed some of them.
    pub fn costs_after(&self, heading: Span<'static>, rank: u8, then: &State, events: &[Event]) -> Column {
        let cell = |&at: &usize| {
            let there = index_after(at, self.state.level.monsters.iter().map(|it| it.pos), events);
            match there {
                Some(at) => forecasts::price(&then.hero, &Encounter::new(then, at, self.data), self.data),
                None => strong("dead", Hue::Lime),
            }
        };
        Column::new(heading, rank, self.monsters.iter().map(cell))
    }

    /// The headings, and a row for each monster.
    pub fn with(&self, title: &'static str, columns: Vec<Column>, width: u16) -> Vec<Line<'static>> {
        let mut names = vec![faint(title).into()];
        for &at in &self.monsters {
            let monster = &self.state.level.monsters[at];
            names.push(
                forecasts::glyph(monster, self.data) + plain(forecasts::monster_name(monster, self.data)),
            );
        }
        table(names, columns, width)
    }

    /// With as many columns as fit.
    pub fn rows(&self, width: u16) -> Vec<Line<'static>> {
        let hero = &self.state.hero;
        let data = self.data;
        if width < LEAST_FOR_HEADINGS {
            return self.with("HP lost", vec![self.costs(plain(""), 0, hero)], width);
        }
        let xp = |fight: &Encounter| tint(fight.won(hero).xp.to_string(), Hue::White);
        let gold = |fight: &Encounter| tint(fight.won(hero).gold.to_string().replace('-', "−"), Hue::Gold);
        let saving = |fight: &Encounter| {
            let now = fight.forecast(hero);
            faint(match fight.saving(hero, &now) {
                None => String::new(),
                Some(saving) if now.is_fatal() || now.is_futile => format!("+{} wins", saving.extra_damage),
                Some(saving) => format!("+{}: {}", saving.extra_damage, saving.hp),
            })
        };
        let mut columns = vec![
            self.column(faint("HP"), 4, |fight| faint(fight.monster().hp.to_string())),
            self.column(faint("hits"), 5, |fight| faint(forecasts::hits(hero, fight, data).to_string())),
        ];
        for (wielded, name) in weapon_headings(hero, data) {
            if wielded == hero.wielded {
                columns.push(self.costs(strong(name, Hue::Cyan), 0, hero));
            } else {
                columns.push(self.costs(faint(name), 1, &Actor { wielded, ..hero.clone() }));
            }
        }
        columns.push(self.column(faint("XP"), 2, xp));
        columns.push(self.column(faint("gold"), 2, gold));
        columns.push(self.column(faint("+dmg saves"), 3, saving));
        self.with("HP lost", columns, width)
    }
}

/// For beside the map: the table, and `with_springs` what those hold.
pub fn side_panel(view: View, width: u16, height: u16, with_springs: bool) -> Vec<Line<'static>> {
    let state = view.state;
    let data = &view.content.data;
    // A door that opens lets a burst through.
    let tiles = state.level.tiles.clone();
    // A rule that a kill sets off may depend on anything.
    let whole = state.level.circuit.is_some().then(|| state.clone());
    let key = (fighters(state, data), tiles, whole, width);
    let mut lines = view.bestiary.get(key, || Bestiary::of(state, data).rows(width));
    if lines.len() == 1 {
        lines = vec![faint("No monsters here").into()];
    }
    let mut springs = Vec::new();
    for fixture in state.level.fixtures.values() {
        let def = &data[fixture.def];
        if with_springs
            && springs.len() < usize::from(height) / 4
            && prices::is_healing(def)
            && let Some(uses) = fixture.uses_left
        {
            let name = strong(format!("{} ", def.icon), def.hue) + plain(def.name.clone());
            springs.push(name + tint(format!(" ×{uses}"), Hue::Cyan));
        }
    }
    let room = usize::from(height) - springs.len();
    if lines.len() > room {
        let more = faint(format!("+{} more", lines.len() + 1 - room));
        lines.truncate(room - 1);
        lines.push(more.into());
    } else if lines.len() < room {
        lines.push(Line::default());
    }
    lines.extend(springs);
    lines
}

/// All that the forecasts depend on. Where places matter, that includes the side from which the hero would come.
fn fighters(state: &State, data: &Registry) -> Vec<(Actor, Option<Pos>)> {
    let hero = state.hero.pos;
    let placeless = |actor: &Actor| (Actor { pos: Pos::new(0, 0), ..actor.clone() }, None);
    // From stairs, a neighbour is fought on a side that no walk would choose.
    let mut all = vec![(placeless(&state.hero).0, state.tile(hero).is_stairs().then_some(hero))];
    for monster in state.level.monsters.iter() {
        if data.edition.fights_depend_on_place {
            let side = Pos::new((hero.x - monster.pos.x).signum(), (hero.y - monster.pos.y).signum());
            all.push((monster.clone(), Some(side)));
        } else {
            all.push(placeless(monster));
        }
    }
    all
}
