//! What a definition does, in words. They are built from its data, so they cannot go stale.

use super::defs::count::Count;
use super::defs::effect::{BuffDef, Effect, Hook, Hooks, Moment, Trigger};
use super::defs::fixture::{Offer, Price};
use super::defs::lexicon::{BuffId, ItemId, TraitId};
use super::defs::loot::{Pick, Roll};
use super::defs::monster::{Cover, MonsterDef};
use super::defs::stat::Stat;
use super::registry::Registry;
use crate::base::text::counted;

const FOR_THE_WEAPON: &str = " for the wielded weapon";

/// Whom a buff or a hook is on. What would do nothing there is not told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearer {
    Hero,
    Monster,
    /// All is told as it was written.
    Anyone,
}

impl Bearer {
    fn foe(self) -> Self {
        match self {
            Self::Hero => Self::Monster,
            Self::Monster => Self::Hero,
            Self::Anyone => Self::Anyone,
        }
    }
}

pub fn with_tier(name: &str, tier: u8) -> String {
    if tier > 1 { format!("{name} (Tier {tier})") } else { name.into() }
}

/// The name of what gave it. A buff for one fight has its count for a tier, which its numbers show.
pub fn buff_name(def: &BuffDef, tier: u8, data: &Registry) -> String {
    with_tier(data.origin_name(def.origin), if def.lasts_one_fight { 1 } else { tier })
}

/// " for 20 turns", or nothing for a buff that lasts.
pub fn duration(def: &BuffDef) -> String {
    match def.turns {
        Some(turns) => format!(" for {}", counted(turns, "turn")),
        None if def.lasts_one_fight => " for one fight".into(),
        None => String::new(),
    }
}

/// "armour +3", or what that much of a stat means.
pub fn addition(stat: Stat, by: i64) -> String {
    match stat {
        Stat::Cap if by > 0 => format!("takes at most {by} a blow"),
        Stat::Counter if by > 0 => format!("returns {by}% of each blow"),
        Stat::Mimic if by > 0 => format!("hits with {by}% of its foe's damage"),
        Stat::Parry if by > 0 => format!("parries {}", counted(by, "blow")),
        Stat::Cleave if by > 0 => format!("hits the foe's neighbours for {by}%"),
        Stat::Echo if by > 0 => {
            format!("bare hands keep the traits and {by}% of the damage of the last weapon that broke")
        }
        _ => format!("{} {by:+}", stat.word()),
    }
}

/// Whether [`addition`] makes a sentence of it.
fn is_told_by_a_verb(stat: Stat) -> bool {
    matches!(stat, Stat::Cap | Stat::Counter | Stat::Mimic | Stat::Parry)
}

const UNFOLLOWED: &str = "no monster follows";

/// A buff as the log has always put it.
pub fn logged_buff(def: &BuffDef, tier: u8, data: &Registry) -> String {
    buff_on(Bearer::Anyone, def, tier, data).replace(UNFOLLOWED, "follow distance x0")
}

/// "armour +3, damage x1.5". The log holds this text too: see [`logged_buff`].
pub fn buff(def: &BuffDef, tier: u8, data: &Registry) -> String {
    buff_on(Bearer::Hero, def, tier, data)
}

/// The same on a monster. It is empty if none of it counts there.
pub fn monster_buff(def: &BuffDef, tier: u8, data: &Registry) -> String {
    buff_on(Bearer::Monster, def, tier, data)
}

fn buff_on(bearer: Bearer, def: &BuffDef, tier: u8, data: &Registry) -> String {
    let counts = |stat: Stat| bearer != Bearer::Monster || !stat.scope().is_heros_alone();
    let mut parts = Vec::new();
    for &(stat, by) in def.add.iter().filter(|(stat, _)| counts(*stat)) {
        parts.push(addition(stat, by * i64::from(tier)));
    }
    for &(stat, by) in def.multiply.iter().filter(|(stat, _)| counts(*stat)) {
        parts.push(match (stat, by.at_tier(tier).to_string()) {
            (Stat::Follow, factor) if factor == "0" => UNFOLLOWED.into(),
            (_, factor) => format!("{} x{factor}", stat.word()),
        });
    }
    parts.extend(hooks_on(bearer, &def.hooks, tier, data));
    parts.join(", ")
}

/// One phrase for each trigger: "on a kill: heals 12 HP".
pub fn hooks(hooks: &Hooks, tier: u8, data: &Registry) -> Vec<String> {
    hooks_on(Bearer::Hero, hooks, tier, data)
}

fn does_anything(bearer: Bearer, hook: Hook, data: &Registry) -> bool {
    if bearer == Bearer::Monster && !hook.trigger.fires_for_monsters() {
        return false;
    }
    let befalls = if hook.on_foe { bearer.foe() } else { bearer };
    match hook.effect {
        Effect::Buff(buff) if bearer != Bearer::Anyone => !buff_on(befalls, &data[buff], 1, data).is_empty(),
        effect => befalls != Bearer::Monster || !effect.scope().is_heros_alone(),
    }
}

fn hooks_on(bearer: Bearer, hooks: &Hooks, tier: u8, data: &Registry) -> Vec<String> {
    let phrase = |rows: &[Hook]| {
        let is_for_this_fight = |row: &Hook| is_for_this_fight(*row, data);
        let when = match rows[0].trigger {
            Trigger::Use | Trigger::Equip | Trigger::Pickup | Trigger::Enter => "",
            Trigger::Unequip => "when taken off",
            Trigger::Destroy => "when destroyed",
            Trigger::Fight if rows.iter().all(is_for_this_fight) => "in a fight",
            Trigger::Fight => "as a fight begins",
            Trigger::Attack => "with each blow",
            Trigger::Hurt => "when hit",
            Trigger::Fatal => "in place of death",
            Trigger::Kill => "on a kill",
            Trigger::LevelUp => "on a level-up",
            Trigger::Break => "when a weapon breaks",
            Trigger::Drink => "with each potion",
            Trigger::Sip => "with each sip",
            Trigger::Pay => "on paying a door, a wall or a trader",
            Trigger::Stairs => "at the stairs",
            Trigger::Phase(hp) => &format!("at {hp} HP"),
            Trigger::Death => "on its death",
        };
        let when = match rows[0].condition {
            Some(condition) if condition.count == Count::BrokenTraits => {
                format!("when a weapon {} breaks: ", condition.words())
            }
            Some(condition) => format!("{when} {}: ", condition.words()),
            None if when.is_empty() => String::new(),
            None => format!("{when}: "),
        };
        let mut parts: Vec<_> = rows.iter().map(|&row| hook(bearer, row, tier, data)).collect();
        // "+1 attack and +4 damage for the wielded weapon" names it once.
        for at in 1..parts.len() {
            if parts[at - 1].ends_with(FOR_THE_WEAPON) && parts[at].ends_with(FOR_THE_WEAPON) {
                parts[at - 1] = parts[at - 1].replace(FOR_THE_WEAPON, "");
            }
        }
        format!("{when}{}", parts.join(" and "))
    };
    let told: Vec<Hook> = hooks.all().iter().copied().filter(|&it| does_anything(bearer, it, data)).collect();
    told.chunk_by(|a, b| (a.trigger, a.condition) == (b.trigger, b.condition)).map(phrase).collect()
}

fn is_for_this_fight(hook: Hook, data: &Registry) -> bool {
    hook.trigger == Trigger::Fight && matches!(hook.effect, Effect::Buff(buff) if data[buff].lasts_one_fight)
}

/// The effect with its scale, and that it acts on the foe if it does.
fn hook(bearer: Bearer, hook: Hook, tier: u8, data: &Registry) -> String {
    let mut words = effect(if hook.on_foe { bearer.foe() } else { bearer }, hook.effect, tier, data);
    if hook.trigger == Trigger::Kill && matches!(hook.effect, Effect::Blast(_)) {
        words += " of it";
    }
    if let Some(scale) = hook.scale {
        words = format!("{words} {}", scale.words());
    }
    if matches!(hook.effect, Effect::Buff(buff) if data[buff].lasts_one_fight)
        && hook.trigger.moment() != Moment::Fighting
    {
        words = format!("in the next fight, {words}");
    }
    if !hook.on_foe {
        return words;
    }
    match hook.effect {
        Effect::Buff(buff) if duration(&data[buff]).is_empty() => format!("its foe gets {words} for good"),
        Effect::Buff(buff) if data[buff].lasts_one_fight && data[buff].stats().all(is_told_by_a_verb) => {
            format!("the foe {words}")
        }
        // Their words begin with no verb.
        Effect::Buff(_)
        | Effect::Gold(_)
        | Effect::Repair(_)
        | Effect::Sharpen(_)
        | Effect::Strike(_)
        | Effect::Blast(_)
        | Effect::Burst { .. }
        | Effect::Spawn(..) => format!("its foe gets {words}"),
        Effect::Heal(_)
        | Effect::HealFully
        | Effect::Hurt(_)
        | Effect::TakeGold(_)
        | Effect::Wear(_)
        | Effect::Merge
        | Effect::Melt(..)
        | Effect::Equip(_)
        | Effect::Destroy
        | Effect::Become(..)
        | Effect::Give(..)
        | Effect::LeaveItem(..)
        | Effect::LeaveTerrain(_) => format!("its foe {words}"),
        Effect::Say(_) | Effect::Set(_) | Effect::Clear(_) => words,
    }
}

/// "Reach (first strike +1)" for each.
pub fn traits(traits: &[TraitId], data: &Registry) -> Vec<String> {
    let meaning = |id: TraitId| data[id].buff.map(|it| format!(" ({})", buff(&data[it], 1, data)));
    traits.iter().map(|&id| format!("{}{}", data[id].name, meaning(id).unwrap_or_default())).collect()
}

/// All that a monster with so many max HP does besides trading blows.
pub fn threats(def: &MonsterDef, max_hp: u32, data: &Registry) -> Vec<String> {
    let mut threats = Vec::new();
    if let Some(Cover { hurt, reach, is_line }) = def.cover {
        let cells = if is_line {
            format!("its lines of {}", counted(reach, "cell"))
        } else if reach == 1 {
            "the cells beside it".into()
        } else {
            format!("the cells within {reach} steps")
        };
        threats.push(format!("{cells} cost {hurt} HP a step"));
    }
    if let Some(aura) = def.aura {
        let near = match aura.reach {
            Some(reach) => format!("within {}", counted(reach, "step")),
            None => "on the level".into(),
        };
        let gift = monster_buff(&data[aura.buff], 1, data);
        if !gift.is_empty() {
            threats.push(format!("other monsters {near} get {gift}"));
        }
    }
    threats.extend(hooks_on(Bearer::Monster, &def.hooks.with_max_hp(max_hp), 1, data));
    threats
}

/// "1 Iron Key and 10 HP", or nothing.
pub fn price(Price { item, hp, attacks }: Price, data: &Registry) -> String {
    let mut parts = Vec::new();
    if let Some((item, count)) = item {
        parts.push(amount(item, count, data));
    }
    if hp > 0 {
        parts.push(format!("{hp} HP"));
    }
    if attacks > 0 {
        parts.push(format!("{} of the wielded weapon", counted(attacks, "attack")));
    }
    parts.join(" and ")
}

/// What an ability does, without its price.
pub fn ability(offer: &Offer, data: &Registry) -> String {
    let gift = |roll: &Roll| match roll.pick {
        Pick::Item(item) => format!("gives {}", amount(item, roll.amount, data)),
        Pick::Pool(_) => "gives an item".into(),
    };
    offer.gives.iter().map(gift).chain(hooks(&offer.hooks, 1, data)).collect::<Vec<_>>().join(" and ")
}

/// "50 gold", or "2x Iron Key".
pub fn amount(item: ItemId, count: u32, data: &Registry) -> String {
    let name = &data[item].name;
    if item == data.rules.gold {
        format!("{count} gold")
    } else if count == 1 {
        format!("1 {name}")
    } else {
        format!("{count}x {name}")
    }
}

fn effect(bearer: Bearer, effect: Effect, tier: u8, data: &Registry) -> String {
    let buff = |id: BuffId| buff_on(bearer, &data[id], tier, data);
    match effect.at_tier(tier) {
        Effect::Heal(amount) => format!("heals {amount} HP"),
        Effect::HealFully => "heals fully".into(),
        Effect::Buff(id) => match data[id].turns {
            Some(turns) if !data[id].hooks.all().is_empty() => {
                format!("for {}, {}", counted(turns, "turn"), buff(id))
            }
            Some(turns) => format!("{} for {}", buff(id), counted(turns, "turn")),
            None => buff(id),
        },
        Effect::Strike(amount) => format!("{amount} damage to the foe"),
        Effect::Blast(amount) => {
            format!("{amount} damage to monsters within {}", counted(data.rules.blast_reach, "step"))
        }
        Effect::Gold(amount) => format!("+{amount} gold"),
        Effect::Repair(amount) => format!("+{}{FOR_THE_WEAPON}", counted(amount, "attack")),
        Effect::Sharpen(amount) => format!("+{amount} damage{FOR_THE_WEAPON}"),
        Effect::Equip(item) => format!("equips {}", data[item].name),
        Effect::Destroy => "is spent".into(),
        Effect::Hurt(amount) => format!("loses {amount} HP"),
        Effect::TakeGold(amount) => format!("loses {amount} gold"),
        Effect::Wear(amount) => format!("loses {} of the wielded weapon", counted(amount, "attack")),
        Effect::Merge => "merges the next weapon into the wielded one".into(),
        Effect::Melt(stat, each) => {
            format!("melts the wielded weapon into {} +{each} for each attack", stat.word())
        }
        Effect::Burst { damage, reach } => {
            format!("{damage} damage to all within {}", counted(reach, "step"))
        }
        Effect::Spawn(kind, count) => format!("{count}x {} appear", data[kind].name),
        Effect::Become(kind, Some(on)) => {
            format!("rises as the {} on the {}", data[kind].name, data[on].name)
        }
        Effect::Become(kind, None) => format!("rises as the {}", data[kind].name),
        Effect::Give(item, count) => format!("gives {}", amount(item, count, data)),
        Effect::LeaveItem(item, count) => format!("leaves {}", amount(item, count, data)),
        Effect::LeaveTerrain(terrain) => format!("leaves {}", data[terrain].name),
        Effect::Say(_) => "has something to say".into(),
        Effect::Set(flag) => format!("sets \"{}\"", &data.story[flag]),
        Effect::Clear(flag) => format!("clears \"{}\"", &data.story[flag]),
    }
}
