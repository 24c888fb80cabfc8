//! The rules, sentence by sentence. Numbers that only balance the game come from `kit.toml`, not from `data/`.

mod archery;
mod belt;
mod brewing;
mod buffs;
mod classes;
mod equipment;
mod extremes;
mod fights;
mod fixtures;
mod following;
mod ground;
mod loot;
mod promise;
mod properties;
mod relics;
mod shop;
mod stairs;
mod strain;
mod threats;
mod traits;
mod turns;
mod wiring;

use super::actor::{Holding, Who};
use super::command::{Command, Place};
use super::event::{Event, Means};
use super::forecast::{Encounter, Forecast};
use super::item::Item;
use super::refusal::Refusal;
use super::state::{Outcome, Phase};
use super::testing::{Game, KIT, bundle};
use crate::base::diagnostic::Source;
use crate::base::position::{Dir, Pos};
use crate::content::builtin;
use crate::content::bundle::Bundle;
use crate::content::defs::effect::Origin;
use crate::content::defs::lexicon::MonsterId;
use crate::content::defs::stat::Stat;

/// A level with the kit, and another mod on top of it.
fn modded(level: &str, mod_text: &str) -> Bundle {
    let mut bundle = bundle(level, KIT);
    bundle.data.push(Source::new("extra.toml", mod_text));
    bundle
}

/// A map, and the body of its `[start]` table.
fn game(map: &str, start: &str) -> Game {
    Game::of(&modded(&format!("{map}\n[start]\n{start}"), ""), 1)
}

/// A game of the second edition.
fn raised(mut bundle: Bundle) -> Game {
    builtin::raise(&mut bundle.data, 2);
    Game::of(&bundle, 1)
}

/// A map with any tables of its own, the body of its `[start]` table and a mod, in the second edition.
fn second(map: &str, start: &str, mod_text: &str) -> Game {
    raised(modded(&format!("{map}\n[start]\n{start}"), mod_text))
}

/// A mod with a monster `m` of 20 HP and strength 5, and these further lines.
fn beast(lines: &str) -> String {
    format!("[monsters.beast]\nname = 'Beast'\nglyph = 'm'\nhp = 20\nstrength = 5\n{lines}")
}

const RIGHT: Command = Command::Move(Dir::Right);

fn hurt(by: Origin, damage: u32, hp: u32) -> Event {
    Event::Hurt { who: Who::Hero, by, damage, hp }
}

fn gained(by: Origin, stat: Stat, amount: i64) -> Event {
    Event::Gained { who: Who::Hero, by, stat, amount }
}

/// What followed the first kill.
fn after_the_kill(events: &[Event]) -> &[Event] {
    &events[events.iter().position(|event| matches!(event, Event::Killed { .. })).expect("a kill") + 1..]
}

fn forecast(game: &Game, command: Command) -> Forecast {
    Forecast::of_command(&game.state, &game.content, command).expect("the command is allowed")
}

/// Stages in order: a patch's id, or else the text of a level.
fn campaign(stages: &[&str], mod_text: &str) -> Bundle {
    let mut listed = Vec::new();
    let mut levels = Vec::new();
    for &stage in stages {
        if stage.contains('>') {
            listed.push("{ level = 'a' }".into());
            levels.push(Source::new("level.txt", stage));
        } else {
            listed.push(format!("{{ forage = '{stage}' }}"));
        }
    }
    let manifest = format!("stages = [{}]", listed.join(", "));
    Bundle {
        manifest: Some(Source::new("campaign.toml", manifest)),
        levels,
        alone: false,
        ..modded("", mod_text)
    }
}

fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

fn item(game: &Game, id: &str) -> Item {
    Item::stack(game.content.data.lexicon.items.find(id).expect("a known item"), 1)
}

fn origin(game: &Game, id: &str) -> Origin {
    Origin::Item(item(game, id).def)
}

fn kind(game: &Game, id: &str) -> MonsterId {
    game.content.data.lexicon.monsters.find(id).expect("a known monster")
}

fn holding(game: &Game, id: &str) -> Holding {
    let wanted = item(game, id).def;
    game.state.hero.holdings().find(|(_, held)| held.def == wanted).expect("the hero holds it").0
}

fn use_item(game: &mut Game, id: &str) -> Result<Vec<Event>, Refusal> {
    game.act(Command::Use(holding(game, id)))
}

fn wait(game: &mut Game, turns: u32) -> Vec<Event> {
    (0..turns).flat_map(|_| game.act(Command::Wait).unwrap()).collect()
}

fn ids(game: &Game, items: impl IntoIterator<Item = Item>) -> Vec<&str> {
    items.into_iter().map(|item| game.content.data[item.def].id.as_str()).collect()
}

fn worn(game: &Game) -> Vec<&str> {
    ids(game, game.state.hero.worn.iter().map(|worn| worn.item))
}

fn underfoot(game: &Game) -> Vec<&str> {
    ids(game, game.state.level.loose.at(game.state.hero.pos).iter().map(|lying| lying.item))
}

fn damage(game: &Game) -> u32 {
    game.state.hero.damage(false, &game.content.data)
}

/// The damage of each blow, negative if the hero took it.
fn blows(events: &[Event]) -> Vec<i64> {
    let signed = |event: &Event| match *event {
        Event::Blow { to: Who::Hero, damage, .. } => Some(-i64::from(damage)),
        Event::Blow { damage, .. } => Some(damage.into()),
        _ => None,
    };
    events.iter().filter_map(signed).collect()
}
