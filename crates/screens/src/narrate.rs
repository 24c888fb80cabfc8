//! Events and refusals in words for the player.

use super::style::{faint, plain, strong, tint};
use crate::input::keymap::{Action, Keymap};
use engine::base::position::Pos;
use engine::base::text::counted;
use engine::base::text::noun;
use engine::content::campaign::Content;
use engine::content::defs::effect::{Effect, Origin, Trigger};
use engine::content::defs::fixture::{FixtureKind, Price};
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::BuffId;
use engine::content::defs::look::Hue;
use engine::content::describe;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::belt;
use engine::game::event::{Event, Feature};
use engine::game::item::Item;
use engine::game::loose::Container;
use engine::game::refusal::Refusal;
use engine::game::rules::fixtures;
use engine::game::state::State;
use ratatui::text::Span;

/// "3x Gold Coin", or "Pike (17 damage, 3 attacks)".
pub fn item(item: Item, data: &Registry) -> String {
    let def = &data[item.def];
    let name = item.counted_name(data);
    match def.kind {
        ItemKind::Weapon => {
            let attacks = counted(item.attacks, if def.is_bow() { "arrow" } else { "attack" });
            format!("{name} ({} damage, {attacks}{})", damage(item, data), traits(item, data))
        }
        _ => name,
    }
}

/// "the Meadow", also for a name that has an article of its own.
pub fn the(name: &str) -> String {
    format!("the {}", noun(name))
}

/// "17", or "+17" where a weapon's damage is added to the hero's strength.
pub fn damage(weapon: Item, data: &Registry) -> String {
    let is_added = data.rules.armed_strength > 0 && data[weapon.def].is_melee();
    format!("{}{}", if is_added { "+" } else { "" }, weapon.damage)
}

/// ", Reach, Parry", or nothing.
pub fn traits(weapon: Item, data: &Registry) -> String {
    data[weapon.def].traits.iter().flat_map(|&id| [", ", &data[id].name]).collect()
}

pub fn container(container: Container, data: &Registry) -> String {
    match container {
        Container::Chest => "Chest".into(),
        Container::Corpse(kind) => format!("{} corpse", data[kind].name),
    }
}

/// The name of what matters most on a cell.
pub fn thing_at(pos: Pos, state: &State, data: &Registry) -> String {
    let level = &state.level;
    if let Some(at) = state.monster_at(pos) {
        data[level.monsters[at].kind()].name.clone()
    } else if let Some(fixture) = level.fixtures.get(&pos) {
        data[fixture.def].name.clone()
    } else if let Some(stash) = level.stashes.iter().find(|it| it.pos == pos) {
        container(stash.container, data)
    } else if let Some(lying) = level.loose.at(pos).first() {
        lying.item.counted_name(data)
    } else if let Some(&terrain) = level.terrain.get(&pos) {
        data[terrain].name.clone()
    } else if let Some((monster, _)) = level.covering(pos, data).next() {
        format!("{}'s reach", data[monster.kind()].name)
    } else if state.tile(pos).is_stairs() {
        "Stairs".into()
    } else if level.is_wired(pos, data) {
        "Trigger".into()
    } else {
        "Floor".into()
    }
}

/// Who is said to speak. The ground and a bare rule only narrate.
pub fn speaker(by: Origin, data: &Registry) -> &str {
    match by {
        Origin::Hero | Origin::Rule | Origin::Terrain(_) | Origin::Trait(_) => "",
        Origin::Item(_) | Origin::Monster(_) | Origin::Fixture(_) => data.origin_name(by),
    }
}

/// For when the hero has changed weapon unasked.
pub fn rearming(hero: &Actor, data: &Registry, keys: &Keymap) -> String {
    let change = keys.label(Action::NextWeapon);
    match hero.weapon() {
        Some(weapon) => {
            format!("You take up the {}, your strongest; {change} changes.", noun(&weapon.name(data)))
        }
        None => format!("Your fists are stronger than what is left; {change} changes."),
    }
}

/// Why a weapon is left lying that would only take the place of its like.
pub fn has_its_like(weapon: Item, data: &Registry) -> String {
    format!("Left lying: {}. Yours is just the same.", item(weapon, data))
}

/// What the hero lacks for a price: "You have no Iron Key."
fn shortfall(price: Price, hero: &Actor, data: &Registry) -> String {
    if let Some((item, count)) = price.item {
        let owned = fixtures::owned(hero, item, data);
        if owned == 0 && count == 1 {
            return format!("You have no {}.", noun(&data[item].name));
        }
        if owned < count {
            return format!("That takes {}, and you have {owned}.", describe::amount(item, count, data));
        }
    }
    if price.attacks > 0 && hero.wielded.is_none() {
        return "That takes a weapon in hand.".into();
    }
    format!("You cannot spare {}.", describe::price(price, data))
}

/// `state` is the one after the event's command.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn event(event: &Event, state: &State, content: &Content, keys: &Keymap) -> Option<Span<'static>> {
    let data = &content.data;
    let thing = |it: Item| item(it, data);
    let about = |it: Item, text: String| tint(text, data[it.def].hue);
    let subject = |who| match who {
        Who::Hero => "You".into(),
        Who::Monster(kind) => format!("The {}", noun(&data[kind].name)),
    };
    let buff_name = |buff: BuffId, tier| describe::buff_name(&data[buff], tier, data);
    Some(match *event {
        Event::PickedUp { who: Who::Hero, item, .. } => about(item, format!("Picked up: {}.", thing(item))),
        Event::PickedUp { who, item, .. } => {
            tint(format!("{} picks up: {}!", subject(who), thing(item)), Hue::Orange)
        }
        Event::LeftLying(item) if belt::is_swap_for_its_like(&state.hero, item, data) => {
            plain(has_its_like(item, data))
        }
        Event::LeftLying(item) if data[item.def].kind == ItemKind::Weapon => {
            plain(format!("No room for {}. {} swaps it in.", thing(item), keys.label(Action::Interact)))
        }
        Event::LeftLying(item) => plain(format!("No room for {}: your pack is full.", thing(item))),
        Event::Looted { item, .. } => about(item, format!("Taken: {}.", thing(item))),
        Event::Stored { item, .. } => plain(format!("Put in the chest: {}.", thing(item))),
        Event::Dropped(item) => plain(format!("Dropped: {}.", thing(item))),
        Event::Bought { item, price } => about(item, format!("Bought for {price} gold: {}.", thing(item))),
        Event::Invoked(ability) => about(Item::stack(ability, 1), format!("You use {}.", data[ability].name)),
        Event::Used(item) => about(item, format!("You use the {}.", noun(&thing(item)))),
        Event::Healed { who, by, amount, hp, .. } => {
            let healing = match (who, by) {
                (Who::Hero, _) => format!("{} restores", data.origin_name(by)),
                (_, Origin::Monster(_)) => format!("{} regains", subject(who)),
                _ => format!("{}'s {} restores", subject(who), noun(data.origin_name(by))),
            };
            tint(format!("{healing} {amount} HP ({hp} now)."), Hue::Lime)
        }
        Event::GainedGold { by, amount } => {
            tint(format!("{} brings {amount} gold.", data.origin_name(by)), Hue::Gold)
        }
        Event::Improved { weapon, .. } => about(weapon, format!("Your weapon is now: {}.", thing(weapon))),
        Event::BuffStarted { who: Who::Hero, buff, tier } => {
            let time = describe::duration(&data[buff]);
            tint(
                format!(
                    "{} takes effect: {}{time}.",
                    buff_name(buff, tier),
                    describe::buff(&data[buff], tier, data)
                ),
                Hue::Cyan,
            )
        }
        Event::BuffEnded { who: Who::Hero, buff, tier } if !data[buff].lasts_one_fight => {
            plain(format!("{} wears off.", buff_name(buff, tier)))
        }
        Event::Equipped { who: Who::Hero, item, .. } => {
            let powers = describe::hooks(&data[item.def].hooks, item.tier, data).join("; ");
            about(
                item,
                format!(
                    "You put on the {}{}{powers}.",
                    noun(&thing(item)),
                    if powers.is_empty() { "" } else { ": " }
                ),
            )
        }
        Event::Unequipped { who: Who::Hero, item, granted } => plain(format!(
            "The {} {}.",
            noun(&thing(item)),
            if granted { "fades away" } else { "falls to the floor" }
        )),
        Event::Destroyed { item, .. } => {
            strong(format!("The {} is destroyed!", noun(&item.name(data))), Hue::Orange)
        }

        Event::FightStarted { monster, hp, .. } => {
            plain(format!("You attack the {} ({hp} HP).", noun(&data[monster].name)))
        }
        Event::Blow { by: Who::Hero, to: Who::Monster(kind), damage, hp } => {
            plain(format!("  You deal {damage} damage to the {} ({hp} HP left).", noun(&data[kind].name)))
        }
        Event::Blow { by, damage, hp, .. } => {
            tint(format!("  {} deals {damage} damage to you ({hp} HP left).", subject(by)), Hue::Red)
        }
        Event::Struck { by, to, damage, hp } => {
            let (whom, hue) = if to == Who::Hero { (" to you", Hue::Red) } else { ("", Hue::Cyan) };
            tint(format!("  {} adds {damage} damage{whom} ({hp} HP left).", data.origin_name(by)), hue)
        }
        Event::Shot { bow, .. } => faint(format!("Your arrow flies; {} left.", bow.attacks)),
        Event::Hit { by, monster, damage, hp, .. } => plain(format!(
            "Your {} hits the {} for {damage} ({hp} HP left).",
            noun(&by.name(data)),
            noun(&data[monster].name)
        )),
        Event::LeveledUp { xp_level, max_hp, strength } => strong(
            format!("XP level {xp_level}! Maximum HP is now {max_hp}, and strength {strength}."),
            Hue::Yellow,
        ),
        Event::Killed { monster, xp, gold, .. } => {
            strong(format!("You kill the {}: +{xp} XP, +{gold} gold.", noun(&data[monster].name)), Hue::Lime)
        }
        Event::WeaponBroke(item) if data[item.def].is_bow() => {
            strong(format!("That was the last arrow of your {}.", noun(&item.name(data))), Hue::Orange)
        }
        Event::WeaponBroke(item) => strong(format!("Your {} breaks!", noun(&item.name(data))), Hue::Orange),
        Event::StairsOpened => strong("The stairs are open.", Hue::Lime),

        Event::EnteredPatch(patch) => tint(
            format!("You come out into {}. Gather what you can!", the(&data[patch].name)),
            data[patch].hue,
        ),
        Event::MixingBegan { .. } => {
            plain("Read the riddles, fill the cauldron with the digit keys, and brew with Space.")
        }
        Event::Brewed { recipe, .. } => {
            let potion = Item::stack(data[recipe].potion, 1);
            about(potion, format!("Brewed: {}. It is in your satchel.", thing(potion)))
        }
        Event::Fizzled { nearest, right, missing, extra, .. } => {
            let patch = content.patch(state.stage);
            let place =
                patch.and_then(|patch| data[patch].recipes.iter().position(|&it| Some(it) == nearest));
            let closeness = match place {
                Some(place) if right > 0 => format!(
                    "Closest is potion {}: {right} right, {missing} missing, {extra} too many.",
                    place + 1
                ),
                _ => "Not close to any recipe.".into(),
            };
            tint(format!("It fizzles. {closeness}"), Hue::Orange)
        }
        Event::BonusEarned(bonus) => {
            let has_exclusive_bonuses =
                content.patch(state.stage).is_some_and(|patch| data[patch].bonuses.len() > 1);
            let cheer = if has_exclusive_bonuses { "Your one bonus!" } else { "The whole shelf!" };
            strong(format!("{cheer} You earn {} for the rest of the run.", data[bonus].name), Hue::Yellow)
        }
        Event::TitleEarned => {
            strong(format!("Every potion in one run: you are a {}!", data.rules.title), Hue::Yellow)
        }
        Event::Hurt { who: Who::Hero, by: Origin::Item(item), damage, hp } if data[item].is_ability => {
            tint(format!("{} costs you {damage} HP ({hp} left).", data[item].name), Hue::Red)
        }
        Event::Hurt { who: who @ Who::Monster(kind), by, damage, hp } if by == Origin::Monster(kind) => {
            tint(format!("{} loses {damage} HP ({hp} left).", subject(who)), Hue::Cyan)
        }
        Event::Hurt { who, by, damage, hp } => {
            let (verb, hue) = if who == Who::Hero { ("lose", Hue::Red) } else { ("loses", Hue::Cyan) };
            tint(
                format!(
                    "{} {verb} {damage} HP to the {} ({hp} left).",
                    subject(who),
                    noun(data.origin_name(by))
                ),
                hue,
            )
        }
        Event::Parried { by } => tint(format!("  {} parried a blow.", subject(by)), Hue::Cyan),
        Event::Splashed { by, monster, damage, hp, .. } => plain(format!(
            "  {} hits the {} for {damage} ({hp} HP left).",
            data.origin_name(by),
            noun(&data[monster].name)
        )),
        Event::PhaseBegan { monster, .. } => {
            strong(format!("The {} changes!", noun(&data[monster].name)), Hue::Orange)
        }
        Event::Spawned { monster, .. } if data[monster].is_boss => {
            strong(format!("The {} rises!", noun(&data[monster].name)), Hue::Orange)
        }
        Event::Spawned { monster, .. } => {
            tint(format!("A new {} appears!", noun(&data[monster].name)), Hue::Orange)
        }
        Event::LeftTerrain { terrain, .. } => {
            tint(format!("Left behind: {}.", data[terrain].name), data[terrain].hue)
        }
        Event::LeftItem { item, .. } => about(item, format!("Left behind: {}.", thing(item))),
        Event::Gained { who: Who::Hero, by, stat, amount } => tint(
            format!("{}: {} for good.", data.origin_name(by), describe::addition(stat, amount)),
            Hue::Cyan,
        ),
        Event::LostGold { by, amount } => {
            tint(format!("The {} takes {amount} gold!", noun(data.origin_name(by))), Hue::Orange)
        }
        Event::Worn { weapon, .. } if weapon.attacks > 0 => {
            about(weapon, format!("Your weapon is now: {}.", thing(weapon)))
        }
        Event::Merged { weapon, absorbed } => about(
            weapon,
            format!("The {} goes into your weapon: {}.", noun(&absorbed.name(data)), thing(weapon)),
        ),
        Event::Melted(item) => about(item, format!("Your {} melts away.", noun(&item.name(data)))),
        Event::UsedFixture { fixture, .. } => match &data[fixture] {
            def if def.text.is_empty() || def.has_choice => {
                tint(format!("You use the {}.", noun(&def.name)), def.hue)
            }
            def => tint(format!("{}: {}", def.name, def.text), def.hue),
        },
        Event::Paid(item) => plain(format!("Paid: {}.", describe::amount(item.def, item.count, data))),
        Event::Received(item) => about(item, format!("Received: {}.", thing(item))),
        Event::FixtureOpened { fixture, .. } => {
            strong(format!("Open now: {}.", data[fixture].name), Hue::Lime)
        }
        Event::Changed { from, to, .. } => {
            let is_gate = |it| matches!(it, Feature::Fixture(def) if data[def].kind == FixtureKind::Gate);
            match to {
                Feature::Floor if is_gate(from) => {
                    strong(format!("The {} opens.", noun(from.name(data))), Hue::Lime)
                }
                Feature::Floor => tint(format!("The {} is gone.", noun(from.name(data))), Hue::Yellow),
                _ if is_gate(to) => strong(format!("The {} shuts.", noun(to.name(data))), Hue::Orange),
                Feature::Wall
                | Feature::Chest
                | Feature::Item(_)
                | Feature::Monster(_)
                | Feature::Fixture(_)
                | Feature::Terrain(_) => tint(format!("A new {} appears!", noun(to.name(data))), Hue::Orange),
            }
        }
        Event::Teleported(_) => tint("All at once you are elsewhere.", Hue::Violet),
        Event::Said { by, text } => match speaker(by, data) {
            "" => tint(data.story[text].to_owned(), Hue::Gold),
            name => tint(format!("{name}: {}", &data.story[text]), Hue::Gold),
        },
        Event::Died { by, .. } => {
            strong(format!("You were killed by the {}.", noun(data.origin_name(by))), Hue::Red)
        }
        Event::Won => strong("You have beaten the game!", Hue::Yellow),
        // The status lines show these, or another screen or message does.
        Event::Started
        | Event::Loadout { .. }
        | Event::StartedWith(_)
        | Event::EnteredLevel { .. }
        | Event::Wielded(_)
        | Event::Worn { .. }
        | Event::MixingEnded { .. }
        | Event::RuleRan(_)
        | Event::Pushed { .. }
        | Event::Flagged { .. }
        | Event::GaveUp => return None,
        // Of a monster. Its description tells what it has.
        Event::BuffStarted { .. }
        | Event::BuffEnded { .. }
        | Event::Equipped { .. }
        | Event::Unequipped { .. }
        | Event::Gained { .. } => return None,
    })
}

/// Advice for the first time that the hero gets a kind of thing.
pub fn tip(it: Item, data: &Registry, keys: &Keymap) -> Option<String> {
    let def = &data[it.def];
    let key = |action| keys.label(action);
    Some(match def.kind {
        _ if it.def == data.rules.quick_potion => {
            let effect = if def.hooks.on(Trigger::Use).any(|effect| effect == Effect::HealFully) {
                "restores all your HP".into()
            } else {
                describe::hooks(&def.hooks, it.tier, data).join("; ")
            };
            format!("{} drinks a {}, which {effect}.", key(Action::Drink), noun(&def.name))
        }
        _ if it.def == data.rules.shop_token => {
            format!("{} opens the buy menu, here or later: one weapon for each $.", key(Action::Buy))
        }
        ItemKind::Weapon if def.is_bow() => {
            format!("{} and a direction shoots. An arrow draws no blow in return.", key(Action::Shoot))
        }
        ItemKind::Weapon => format!(
            "Each fight uses up one attack. {} changes weapon, or spares them all.",
            key(Action::NextWeapon)
        ),
        ItemKind::Consumable | ItemKind::Equipment => {
            format!("{} shows what an item does, and its letter there uses it.", key(Action::Inventory))
        }
        ItemKind::Key => "Walk into a door to spend a key. There may be more doors than keys.".into(),
        ItemKind::Currency | ItemKind::Ingredient | ItemKind::Boon => return None,
    })
}

/// `None` where the screen already says it all.
pub fn refusal(refusal: Refusal, state: &State, data: &Registry, keys: &Keymap) -> Option<String> {
    Some(match refusal {
        Refusal::Wall | Refusal::GameOver | Refusal::MustChoose | Refusal::NoMonster => return None,
        Refusal::Fatal => "That would kill you.".into(),
        Refusal::Guarded { guards_left } => {
            format!("That stays shut: {} to go.", counted(guards_left, "guard"))
        }
        Refusal::NoWayBack => "These stairs lead nowhere.".into(),
        Refusal::OneWay => "Nobody goes against the arrow.".into(),
        Refusal::Gate => "It is shut, and no hand opens it.".into(),
        Refusal::BoulderStuck => "It will not budge: there is no free ground behind it.".into(),
        Refusal::PortalBlocked => "Something stands where the portal leads.".into(),
        Refusal::NoHarm => "Your blows cannot harm it.".into(),
        Refusal::CannotPay(price) => shortfall(price, &state.hero, data),
        Refusal::NoSecondWeapon => "That takes two weapons.".into(),
        Refusal::RunTooLong => "This run is as long as a run can be, and can go no further.".into(),
        Refusal::NotHere => "That has to wait until you are back in the dungeon.".into(),
        Refusal::StairsSealed { kills_left } => {
            format!("The stairs are sealed: {} to go.", counted(kills_left, "more kill"))
        }
        Refusal::NoPotion => match state.hero.healing_potion(data) {
            Some((_, potion)) => {
                format!(
                    "Drink your {} from the inventory, on {}.",
                    noun(&potion.name(data)),
                    keys.label(Action::Inventory)
                )
            }
            None => format!("You have no {}.", noun(&data[data.rules.quick_potion].name)),
        },
        Refusal::NoEffect(item)
            if item == data.rules.quick_potion && state.hero.hp == state.hero.max_hp(data) =>
        {
            "You are at full health, so you keep the potion.".into()
        }
        Refusal::NoEffect(item) if data[item].is_ability => {
            format!("{} would do nothing now, so you pay nothing.", data[item].name)
        }
        Refusal::NoEffect(item) if data[item].is_bow() => {
            format!("{} and a direction shoots it.", keys.label(Action::Shoot))
        }
        Refusal::NoEffect(item) => {
            format!("The {} would do nothing now, so you keep it.", noun(&data[item].name))
        }
        Refusal::NoWeapon => "You have no weapon in hand.".into(),
        Refusal::NoBow => "You have no bow.".into(),
        Refusal::TooClose => "Too close: an arrow cannot hit a neighbour.".into(),
        Refusal::NoShopToken => {
            format!("The buy menu needs a {}. Find one on the map.", data[data.rules.shop_token].icon)
        }
        Refusal::TooDear { price } => {
            format!("Not enough gold: that costs {price}, and you have {}.", state.hero.gold)
        }
        Refusal::NoSuchItem => "There is nothing there.".into(),
        Refusal::NoRoom => "There is no room for that.".into(),
        Refusal::OutOfReach => "That is out of reach.".into(),
        Refusal::CorpseOnlyGives => "Only a chest takes things.".into(),
        Refusal::Followed => "You cannot change equipment while a monster is following you.".into(),
        Refusal::StillWorn => "Take it off first, in the inventory.".into(),
        Refusal::Bound(giver) => format!("That comes off only with the {}.", noun(&data[giver].name)),
        Refusal::Innate => "An ability is part of you.".into(),
        Refusal::EmptyCauldron => "The cauldron is empty. Add ingredients with the digit keys.".into(),
        Refusal::CauldronFull => format!("The cauldron holds only {}.", data.rules.cauldron),
        Refusal::NotInBasket => "Your basket does not hold enough for that.".into(),
    })
}
