//! Descriptions of items and of whatever is on a cell.

use super::text::{folded, shortened, wrapped};
use super::{forecasts, prices, relics, wiring};
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, plain, strong, tint};
use engine::base::position::Pos;
use engine::base::text::{capitalised, counted, noun};
use engine::content::defs::effect::{Effect, Trigger};
use engine::content::defs::fixture::{FixtureKind, Price};
use engine::content::defs::item::ItemKind;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::level::Tile;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Holding};
use engine::game::forecast::Encounter;
use engine::game::item::Item;
use engine::game::level::Fixture;
use engine::game::rules::{effects, following};
use ratatui::text::{Line, Span};

pub fn item_row(item: Item, data: &Registry) -> Line<'static> {
    let def = &data[item.def];
    let numbers = if def.kind == ItemKind::Weapon {
        format!(" {} dmg, {} left", narrate::damage(item, data), item.attacks)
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
            _ if data[item.def].is_ability => " (ability)".into(),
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
    let mut parts = match data.ability(item.def) {
        Some(offer) => {
            vec![format!("costs {}", describe::price(offer.price, data)), describe::ability(offer, data)]
        }
        None => describe::hooks(&def.hooks, item.tier, data),
    };
    parts.extend(describe::traits(&def.traits, data));
    let is_lasting = |effect| matches!(effect, Effect::Buff(buff) if data[buff].turns.is_none());
    let lasts = def.hooks.on(Trigger::Use).chain(def.hooks.on(Trigger::Pickup)).any(is_lasting);
    if lasts
        && def.relic.is_none()
        && let Some(last) = parts.last_mut()
    {
        *last += ", for good";
    }
    if let Some(range) = def.weapon.and_then(|weapon| weapon.range) {
        parts.push(format!("range {range}"));
    }
    if parts.is_empty() { String::new() } else { format!("{}.", capitalised(&parts.join("; "))) }
}

pub fn item(item: Item, data: &Registry, width: u16) -> Vec<Line<'static>> {
    let def = &data[item.def];
    let mut heading = Line::from(strong(narrate::item(item, data), def.hue));
    if def.kind == ItemKind::Equipment
        && let Some(slot) = def.slot
    {
        heading.push_span(faint(format!("  {} slot", data[slot].name)));
    }
    let mut lines = vec![heading];
    lines.extend(paragraphs([plain(powers(item, data)), faint(def.description.clone())], width));
    lines
}

/// A title and the lines under it, at most `rows` where that is possible.
pub fn cell(pos: Pos, view: View, width: u16, rows: u16) -> (String, Vec<Line<'static>>) {
    let mut wired: Vec<_> = wiring::about(pos, view).iter().flat_map(|rule| wrapped(rule, width)).collect();
    let (title, lines) = thing(pos, view, width, rows.saturating_sub(wired.len() as u16).max(2));
    // A fight's price and a trader's offers come first.
    let has_choice =
        view.state.level.fixtures.get(&pos).is_some_and(|it| view.content.data[it.def].has_choice);
    if has_choice || view.state.monster_at(pos).is_some() {
        return (title, [lines, wired].concat());
    }
    wired.extend(lines);
    (title, wired)
}

fn thing(pos: Pos, view: View, width: u16, rows: u16) -> (String, Vec<Line<'static>>) {
    let state = view.state;
    let data = &view.content.data;
    if let Some(index) = state.monster_at(pos) {
        return monster(index, view, width, rows);
    }
    if let Some(fixture) = state.level.fixtures.get(&pos) {
        return (data[fixture.def].name.clone(), self::fixture(pos, fixture, view, width));
    }
    let mut lines = Vec::new();
    for stash in state.level.stashes.iter().filter(|stash| stash.pos == pos) {
        let names: Vec<_> = stash.items.iter().map(|&item| narrate::item(item, data)).collect();
        let contents = if names.is_empty() { "empty".into() } else { names.join(", ") };
        lines.extend(wrapped(
            &plain(format!("{}: {contents}.", narrate::container(stash.container, data))),
            width,
        ));
    }
    for lying in state.level.loose.at(pos) {
        lines.extend(item(lying.item, data, width));
        if data.rules.armed_strength > 0 && data[lying.item.def].is_melee() {
            let damage = forecasts::wielding(&state.hero, lying.item, data).damage(false, data);
            lines.push(faint(format!("With your strength it deals {damage} a blow.")).into());
        }
    }
    for (monster, hurt) in state.level.covering(pos, data) {
        let name = &data[monster.kind()].name;
        let hurt = effects::past_armour(&state.hero, hurt, data);
        lines.push(tint(format!("The {} covers it: entering costs {hurt} HP.", noun(name)), Hue::Red).into());
    }
    if let Some(terrain) = state.level.terrain.get(&pos).map(|&terrain| &data[terrain]) {
        let effects = prices::effects(&terrain.hooks, view);
        let meaning = if terrain.blocks {
            "Nobody walks on it, but arrows and lines of fire cross it.".into()
        } else if let Some(destination) = terrain.leads_to {
            format!("A step on it takes you to {destination}. Monsters and boulders stay behind.")
        } else if let Some(dir) = terrain.one_way.filter(|_| effects.is_empty()) {
            format!("Nobody steps {} onto it or off it.", format!("{:?}", dir.opposite()).to_lowercase())
        } else if effects.is_empty() {
            String::new()
        } else {
            format!("Whoever steps on it: {effects}{}.", if terrain.once { ", once" } else { "" })
        };
        lines.extend(paragraphs([plain(meaning), faint(terrain.description.clone())], width));
        return (terrain.name.clone(), lines);
    }
    let (name, meaning) = tile(pos, view);
    lines.push(plain(meaning).into());
    let title = if pos == state.hero.pos { "You" } else { name };
    (title.into(), lines)
}

/// Its name, and what it means.
fn tile(pos: Pos, view: View) -> (&'static str, String) {
    let state = view.state;
    let guards = prices::guards(state.level.stairs_guards.as_deref().unwrap_or_default(), view);
    match state.tile(pos) {
        Tile::Stairs if !guards.is_empty() => ("Stairs", format!("Guarded by {guards}.")),
        Tile::Stairs if state.level.kills_left > 0 => {
            ("Stairs", format!("Sealed: {} to go.", counted(state.level.kills_left, "kill")))
        }
        Tile::Stairs if view.content.level(state.stage + 1).is_some_and(|next| next.has_stairs_back) => {
            ("Stairs", "They lead on, and you can come back.".into())
        }
        Tile::StairsBack => ("Stairs back", "The level before is as you left it.".into()),
        Tile::Stairs => ("Stairs", "They lead on, and there is no way back.".into()),
        _ if view.scenery().ground(view.env.theme(), state, view.content).has_torch(pos) => {
            ("Torch", "It gives light, and nothing passes it.".into())
        }
        Tile::Door if view.content.data.edition.has_map_features => {
            ("Archway", "You and the monsters walk through it.".into())
        }
        Tile::Door => ("Door", "You and the monsters walk through it.".into()),
        Tile::Path => ("Path", String::new()),
        Tile::Floor if state.level.open_gate(pos, &view.content.data).is_some() => {
            ("Open gate", String::new())
        }
        Tile::Floor => ("Floor", String::new()),
        Tile::WallAcross
        | Tile::WallUpright
        | Tile::Wall
        | Tile::Beyond
        | Tile::Obstacle
        | Tile::Fixture
        | Tile::Gap => ("Wall", "Nothing passes.".into()),
    }
}

fn paragraphs<const N: usize>(texts: [Span<'static>; N], width: u16) -> Vec<Line<'static>> {
    texts.iter().flat_map(|text| wrapped(text, width)).filter(|line| line.width() > 0).collect()
}

fn fixture(pos: Pos, fixture: &Fixture, view: View, width: u16) -> Vec<Line<'static>> {
    let def = &view.content.data[fixture.def];
    let is_open = fixture.guards.is_none();
    let mut lines = Vec::new();
    if def.kind == FixtureKind::Boulder {
        let meaning =
            plain("Walking into it pushes it onto free ground. Choose it as a target to send it further.");
        return paragraphs([meaning, faint(def.description.clone())], width);
    } else if def.kind == FixtureKind::Gate && is_open {
        return paragraphs(
            [plain("It blocks the way, and no hand opens it."), faint(def.description.clone())],
            width,
        );
    } else if def.is_sign() && is_open {
        return paragraphs([plain(def.text.clone()), faint(def.description.clone())], width);
    } else if def.has_choice && is_open {
        for (index, offer) in def.offers.iter().enumerate() {
            lines.extend(choice(pos, index, &offer.name, view, width));
        }
    } else {
        lines = folded(prices::terms(pos, view).into(), width);
    }
    let uses = match fixture.uses_left {
        _ if !is_open => "It opens when they are dead.".into(),
        None => "It stays.".into(),
        Some(2..) if !def.has_choice => String::new(),
        Some(uses) => format!("It is gone after {}.", counted(uses, "use")),
    };
    lines.extend(paragraphs(
        [plain(def.text.clone()), faint(format!("{uses} {}", def.description).trim().to_owned())],
        width,
    ));
    lines
}

/// One of a fixture's offers, with the key that takes it.
pub fn choice(pos: Pos, index: usize, name: &str, view: View, width: u16) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let key = strong(format!("{} ", index + 1), Hue::Yellow);
    let offer = view.state.level.fixtures.get(&pos).map(|fixture| &data[fixture.def].offers[index]);
    if let Some(relic) =
        offer.filter(|offer| offer.price == Price::default()).and_then(|offer| offer.relic(data))
    {
        return relics::told(key, relic, data, width);
    }
    let name = plain(if name.is_empty() { String::new() } else { format!("{name}: ") });
    let mut line = key + name;
    line.extend(prices::offer(pos, index, view));
    folded(line, width)
}

/// "armour +10", or nothing.
pub fn traits(monster: &Actor, data: &Registry) -> Vec<String> {
    let def = &data[monster.kind()];
    let mut traits = forecasts::powers(monster, data);
    traits.extend(describe::threats(def, monster.max_hp(data), data));
    if def.picks_up {
        traits.push("picks things up".into());
    }
    traits
}

/// "9 XP (then 21 to level up), 3 gold"
fn reward(hero: &Actor, fight: &Encounter, data: &Registry) -> String {
    let won = fight.won(hero);
    let xp = won.xp;
    let gold = won.gold.to_string().replace('-', "−");
    if !data.edition.forecasts_are_detailed {
        return format!("{xp} XP, {gold} gold");
    }
    let mut on_level = hero.buffs.iter().flat_map(|buff| data[buff.def].hooks.on(Trigger::LevelUp));
    let progress = if !won.levels_up {
        format!("then {} to level up", data.hero.xp_per_level.saturating_sub(won.xp_after))
    } else if on_level.any(|it| matches!(it, Effect::Heal(_) | Effect::HealFully)) {
        "this kill levels you up and heals".into()
    } else {
        "this kill levels you up".into()
    };
    format!("{xp} XP ({progress}), {gold} gold")
}

/// What it pays, what it can do, and its description.
pub fn about_monster(fight: &Encounter, view: View) -> String {
    let data = &view.content.data;
    let monster = &fight.monster();
    let mut facts = vec![reward(&view.state.hero, fight, data)];
    facts.extend(traits(monster, data));
    format!("{}. {}", facts.join(", "), data[monster.kind()].description)
}

fn monster(index: usize, view: View, width: u16, rows: u16) -> (String, Vec<Line<'static>>) {
    let state = view.state;
    let data = &view.content.data;
    let fight = Encounter::new(state, index, data);
    let monster = &fight.monster();
    let def = &data[monster.kind()];
    let reach = following::reach(&state.hero, monster, data);
    let mood = if following::followers(state, data).contains(&index) {
        "following you".into()
    } else if data.edition.guards_stand_still && reach == 0 {
        "stands still".into()
    } else {
        format!("follows from {}", counted(reach, "step"))
    };
    let title = format!(
        "{}, {} HP, hits for {}, {mood}",
        forecasts::monster_name(monster, data),
        monster.hp,
        forecasts::hits(&state.hero, &fight, data)
    );
    let mut forecasts = forecasts::by_weapon(&state.hero, &fight, data);
    let whole: Vec<_> = forecasts.iter().flat_map(|line| folded(line.clone(), width)).collect();
    forecasts = if whole.len() + 1 < rows.into() {
        whole
    } else {
        forecasts.into_iter().map(|line| shortened(line, width)).collect()
    };
    let mut lines = wrapped(&plain(about_monster(&fight, view)), width);
    // What a monster does besides fighting is told nowhere else, so it goes before the spare weapons.
    let least = if describe::threats(def, monster.max_hp(data), data).is_empty() {
        1
    } else {
        usize::from(rows).saturating_sub(1)
    };
    lines.truncate(usize::from(rows).saturating_sub(forecasts.len()).max(least));
    (title, [lines, forecasts].concat())
}
