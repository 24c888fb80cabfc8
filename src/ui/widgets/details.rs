//! Descriptions of items and of whatever is on a cell.

use super::forecasts;
use super::text::wrapped;
use crate::base::position::Pos;
use crate::base::text::counted;
use crate::content::defs::effect::{Effect, Trigger};
use crate::content::defs::item::Kind;
use crate::content::defs::look::Hue;
use crate::content::describe;
use crate::content::level::Tile;
use crate::content::registry::Registry;
use crate::game::actor::{Actor, Holding};
use crate::game::item::Item;
use crate::game::loose::Container;
use crate::game::rules::following;
use crate::ui::narrate;
use crate::ui::presenter::View;
use crate::ui::style::{faint, plain, strong, tint};
use ratatui::text::Line;

pub fn item_row(item: Item, data: &Registry) -> Line<'static> {
    let def = &data[item.def];
    let numbers = if def.kind == Kind::Weapon {
        format!(" {} dmg, {} left", item.damage, item.attacks)
    } else {
        String::new()
    };
    Line::from(vec![strong(format!("{} ", def.icon), def.hue), plain(item.counted_name(data) + &numbers)])
}

/// The hero's things in the order of `Actor::holdings`, each with where it is kept.
pub fn holding_rows(hero: &Actor, data: &Registry) -> Vec<Line<'static>> {
    let row = |(holding, item): (Holding, Item)| {
        let place = match (holding, data[item.def].slot) {
            (Holding::Worn(at), _) if hero.wielded == Some(hero.worn[at].tag) => " (in hand)".into(),
            (Holding::Worn(_), Some(slot)) => format!(" ({})", data[slot].name.to_lowercase()),
            (Holding::Satchel(_), _) => " (satchel)".into(),
            _ => String::new(),
        };
        item_row(item, data) + faint(place)
    };
    hero.holdings().map(row).collect()
}

/// What an item does, in one sentence.
pub fn powers(item: Item, data: &Registry) -> String {
    let def = &data[item.def];
    let mut parts = describe::hooks(&def.hooks, item.tier, data);
    let is_lasting = |effect| matches!(effect, Effect::Buff(buff) if data[buff].turns.is_none());
    if let (true, Some(last)) = (def.hooks.on(Trigger::Use).any(is_lasting), parts.last_mut()) {
        *last += ", for good";
    }
    parts.extend(def.weapon.and_then(|weapon| weapon.range).map(|range| format!("range {range}")));
    let sentence = parts.join("; ");
    let mut letters = sentence.chars();
    letters.next().map(|first| format!("{}{}.", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}

pub fn item(item: Item, data: &Registry, width: u16) -> Vec<Line<'static>> {
    let def = &data[item.def];
    let slot =
        def.slot.filter(|_| def.kind == Kind::Equipment).map(|slot| format!("  {} slot", data[slot].name));
    let mut lines =
        vec![Line::from(vec![strong(narrate::item(item, data), def.hue), faint(slot.unwrap_or_default())])];
    for text in [plain(powers(item, data)), faint(def.description.clone())] {
        lines.extend(wrapped(&text, width).into_iter().filter(|line| line.width() > 0));
    }
    lines
}

/// A title and the lines under it, at most `rows` where that is possible.
pub fn cell(pos: Pos, view: View, width: u16, rows: u16) -> (String, Vec<Line<'static>>) {
    let (state, data) = (view.state, &view.content.data);
    if let Some(index) = state.monster_at(pos) {
        return monster(index, view, width, rows);
    }
    let mut lines = Vec::new();
    for stash in state.stashes.iter().filter(|stash| stash.pos == pos) {
        let names: Vec<_> = stash.items.iter().map(|&item| narrate::item(item, data)).collect();
        let contents = if names.is_empty() { "empty".into() } else { names.join(", ") };
        lines.extend(wrapped(
            &plain(format!("{}: {contents}.", container_name(stash.container, data))),
            width,
        ));
    }
    lines.extend(state.loose.at(pos).iter().flat_map(|lying| item(lying.item, data, width)));
    let (name, meaning) = match state.tile(pos) {
        Tile::Stairs if state.kills_left > 0 => {
            ("Stairs", format!("Sealed: {} to go.", counted(state.kills_left, "kill")))
        }
        Tile::Stairs => ("Stairs", "They lead on, and there is no way back.".into()),
        Tile::Door => ("Door", "You and the monsters walk through it.".into()),
        Tile::Path => ("Path", String::new()),
        Tile::Floor => ("Floor", String::new()),
        Tile::WallAcross | Tile::WallUpright | Tile::Beyond | Tile::Obstacle => {
            ("Wall", "Nothing passes.".into())
        }
    };
    lines.push(plain(meaning).into());
    ((if pos == state.hero.pos { "You" } else { name }).into(), lines)
}

pub fn container_name(container: Container, data: &Registry) -> String {
    match container {
        Container::Chest => "Chest".into(),
        Container::Corpse(kind) => format!("{} corpse", data[kind].name),
    }
}

/// "armour +10", or nothing.
pub fn traits(monster: &Actor, data: &Registry) -> Vec<String> {
    let habit = data[monster.kind()].picks_up.then(|| "picks things up".into());
    monster.buffs.iter().map(|buff| describe::buff(&data[buff.def], buff.tier, data)).chain(habit).collect()
}

fn monster(index: usize, view: View, width: u16, rows: u16) -> (String, Vec<Line<'static>>) {
    let (state, data) = (view.state, &view.content.data);
    let (monster, def) = (&state.monsters[index], &data[state.monsters[index].kind()]);
    let mood = match following::followers(state, data).contains(&index) {
        true => "following you".into(),
        false => format!("follows from {}", counted(following::reach(&state.hero, monster, data), "step")),
    };
    let title = format!(
        "{}, {} HP, hits for {}, {mood}",
        forecasts::monster_name(monster, data),
        monster.hp,
        monster.damage(false, data)
    );
    let forecasts = forecasts::by_weapon(&state.hero, monster, data);
    let facts = [format!("{} XP, {} gold", def.xp, def.gold)]
        .into_iter()
        .chain(traits(monster, data))
        .collect::<Vec<_>>();
    let mut lines = wrapped(&tint(format!("{}. {}", facts.join(", "), def.description), Hue::White), width);
    lines.truncate(usize::from(rows).saturating_sub(forecasts.len()).max(1));
    (title, [lines, forecasts].concat())
}
