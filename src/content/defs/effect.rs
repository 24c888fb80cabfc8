//! The one mechanism behind potions, equipment and monster traits: triggers map to effects.

use super::lexicon::{BuffId, ItemId, Lexicon, MonsterId};
use crate::base::ratio::Ratio;
use crate::content::toml::{Fields, LARGEST, Node, choose};

/// A number that buffs can change. Each is (base + additions) x multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    MaxHp,
    Strength,
    /// Of a blow; the base is the weapon's damage, or else strength.
    Damage,
    /// Added to the first blow of a fight.
    Opener,
    Armour,
    /// Armour that the bearer's blows ignore.
    Pierce,
    /// Damage taken; the base is what got through the armour.
    Harm,
    /// A monster with more than the hero strikes first.
    Initiative,
    /// Attacks that a fight costs the hero's weapon.
    Wear,
    /// In percent.
    Speed,
    /// The distance from which monsters follow the bearer.
    Follow,
    Arrow,
    Xp,
    Gold,
    Price,
}

pub const STATS: [(&str, Stat); 15] = [
    ("max_hp", Stat::MaxHp),
    ("strength", Stat::Strength),
    ("damage", Stat::Damage),
    ("opener", Stat::Opener),
    ("armour", Stat::Armour),
    ("pierce", Stat::Pierce),
    ("harm", Stat::Harm),
    ("initiative", Stat::Initiative),
    ("wear", Stat::Wear),
    ("speed", Stat::Speed),
    ("follow", Stat::Follow),
    ("arrow", Stat::Arrow),
    ("xp", Stat::Xp),
    ("gold", Stat::Gold),
    ("price", Stat::Price),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Use,
    Equip,
    Unequip,
    Destroy,
    Attack,
    Hurt,
    /// A hurt that leaves the bearer at 0 HP; written as `on_hurt` with `fatal = true`.
    Fatal,
    Kill,
}

impl Trigger {
    pub const OF_EQUIPMENT: [Trigger; 6] =
        [Self::Equip, Self::Unequip, Self::Destroy, Self::Attack, Self::Hurt, Self::Kill];
    pub const OF_BUFFS: [Trigger; 3] = [Self::Attack, Self::Hurt, Self::Kill];

    fn key(self) -> &'static str {
        match self {
            Self::Use => "on_use",
            Self::Equip => "on_equip",
            Self::Unequip => "on_unequip",
            Self::Destroy => "on_destroy",
            Self::Attack => "on_attack",
            Self::Hurt | Self::Fatal => "on_hurt",
            Self::Kill => "on_kill",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Heal(u32),
    HealFully,
    Buff(BuffId),
    /// Damage to the foe, past any armour.
    Strike(u32),
    /// Damage to every monster near the hero.
    Blast(u32),
    Gold(u32),
    /// More attacks for the wielded weapon.
    Repair(u32),
    /// More damage for the wielded weapon.
    Sharpen(u32),
    Equip(ItemId),
    /// Destroys the item, or ends the buff, that holds the hook.
    Destroy,
}

impl Effect {
    /// A tier multiplies every amount.
    pub fn at_tier(self, tier: u8) -> Self {
        let tier = u32::from(tier);
        match self {
            Self::Heal(amount) => Self::Heal(amount * tier),
            Self::Strike(amount) => Self::Strike(amount * tier),
            Self::Blast(amount) => Self::Blast(amount * tier),
            Self::Gold(amount) => Self::Gold(amount * tier),
            Self::Repair(amount) => Self::Repair(amount * tier),
            Self::Sharpen(amount) => Self::Sharpen(amount * tier),
            Self::HealFully | Self::Buff(_) | Self::Equip(_) | Self::Destroy => self,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hooks(Vec<(Trigger, Effect)>);

impl Hooks {
    pub fn on(&self, trigger: Trigger) -> impl Iterator<Item = Effect> {
        self.0.iter().filter(move |(when, _)| *when == trigger).map(|&(_, effect)| effect)
    }

    pub fn all(&self) -> &[(Trigger, Effect)] {
        &self.0
    }
}

/// The definition that an effect was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Item(ItemId),
    Monster(MonsterId),
}

/// Changes to stats, and hooks, that an actor has for a while.
#[derive(Clone, Debug)]
pub struct BuffDef {
    pub origin: Origin,
    pub add: Vec<(Stat, i64)>,
    pub multiply: Vec<(Stat, Ratio)>,
    pub hooks: Hooks,
    /// Without a count it lasts as long as its source: the worn item, or else the run.
    pub turns: Option<u32>,
}

impl BuffDef {
    pub fn is_empty(&self) -> bool {
        self.add.is_empty() && self.multiply.is_empty() && self.hooks.0.is_empty()
    }
}

/// Reads the hooks of one item or monster.
pub struct HookReader<'r> {
    pub lexicon: &'r Lexicon,
    pub buffs: &'r mut Vec<BuffDef>,
    pub origin: Origin,
}

const MOST_EFFECTS: usize = 16;

impl HookReader<'_> {
    pub fn hooks(&mut self, fields: &mut Fields, triggers: &[Trigger]) -> Hooks {
        self.hooks_within(fields, triggers, false)
    }

    fn hooks_within(&mut self, fields: &mut Fields, triggers: &[Trigger], in_buff: bool) -> Hooks {
        let mut hooks = Hooks::default();
        for &trigger in triggers {
            let rows = fields.list(trigger.key());
            for row in rows {
                self.read_row(row, trigger, in_buff, &mut hooks);
            }
            if let Some(excess) = rows.get(MOST_EFFECTS) {
                excess.site.error(&format!("too many effects; a hook holds at most {MOST_EFFECTS}"));
            }
        }
        hooks
    }

    /// Reads `add`, `multiply` and fight hooks as one buff.
    pub fn buff(&mut self, fields: &mut Fields, turns: Option<u32>) -> Option<BuffId> {
        let stat = |key, node: &Node| choose(node.key_site, "stat", key, &STATS);
        let limit = i64::from(LARGEST);
        let add =
            fields.entries("add").filter_map(|(key, n)| Some((stat(key, n)?, n.signed(-limit..=limit))));
        let multiply =
            fields.entries("multiply").filter_map(|(key, n)| Some((stat(key, n)?, n.multiplier())));
        let (add, multiply) = (add.collect(), multiply.collect());
        let hooks = self.hooks_within(fields, &Trigger::OF_BUFFS, true);
        let buff = BuffDef { origin: self.origin, add, multiply, hooks, turns };
        (!buff.is_empty()).then(|| {
            self.buffs.push(buff);
            BuffId(self.buffs.len() as u32 - 1)
        })
    }

    fn read_row(&mut self, row: &Node, trigger: Trigger, in_buff: bool, hooks: &mut Hooks) {
        let mut fields = row.fields();
        let fatal = trigger == Trigger::Hurt && fields.get("fatal").is_some_and(Node::flag);
        let trigger = if fatal { Trigger::Fatal } else { trigger };
        let turns = fields.optional("turns", 1..=LARGEST);
        let mut amount = |key, effect: fn(u32) -> Effect| fields.optional(key, 1..=LARGEST).map(effect);
        let mut effects = vec![
            amount("strike", Effect::Strike),
            amount("blast", Effect::Blast),
            amount("gold", Effect::Gold),
            amount("repair", Effect::Repair),
            amount("sharpen", Effect::Sharpen),
        ];
        effects.push(fields.get("heal").map(|node| match node.as_text() {
            Some("full") => Effect::HealFully,
            _ => Effect::Heal(node.number(1..=LARGEST)),
        }));
        effects
            .push(fields.get("equip").and_then(|node| self.lexicon.items.resolve(node)).map(Effect::Equip));
        let (buff, sound) = row.site.watch(|| self.buff(&mut fields, turns));
        effects.push(buff.map(Effect::Buff));
        effects.push(fields.get("destroy").is_some_and(Node::flag).then_some(Effect::Destroy));

        if turns.is_some() && buff.is_none() && sound && !fields.has_slip_for(&["add", "multiply"]) {
            row.site.error("`turns` has nothing to time; put `add`, `multiply` or a hook beside it");
        }
        if row.is_table() && row.entries().all(|(key, _)| key == "fatal") {
            row.site.error("this effect does nothing; write one such as { heal = 10 }");
        }
        for effect in effects.into_iter().flatten() {
            match self.objection(trigger, effect, in_buff) {
                Some(reason) => row.site.error(reason),
                None => hooks.0.push((trigger, effect)),
            }
        }
    }

    fn objection(&self, trigger: Trigger, effect: Effect, in_buff: bool) -> Option<&'static str> {
        let in_fight = matches!(trigger, Trigger::Attack | Trigger::Hurt | Trigger::Fatal | Trigger::Kill);
        Some(match (trigger, effect) {
            (Trigger::Equip, Effect::Buff(buff)) if self.buffs[buff.0 as usize].turns.is_some() => {
                "what on_equip grants lasts while the item is worn; remove `turns`"
            }
            (Trigger::Equip, Effect::Buff(_) | Effect::Equip(_)) => return None,
            (Trigger::Equip, _) => {
                "on_equip may grant only what can be taken back; use `add`, `multiply` or `equip`"
            }
            (_, Effect::Buff(buff)) if in_fight && !self.buffs[buff.0 as usize].hooks.0.is_empty() => {
                "these hooks would trigger each other for ever; move the inner hook to on_use or on_equip"
            }
            (Trigger::Fatal, Effect::Strike(_)) => {
                "two such hooks would trigger each other for ever; remove `fatal` or `strike`"
            }
            (Trigger::Destroy, Effect::Destroy) => {
                "this hook would trigger itself for ever; remove `destroy`"
            }
            (Trigger::Attack | Trigger::Hurt, Effect::Strike(_)) => return None,
            (_, Effect::Strike(_)) => "there is no foe to strike here; use on_attack or on_hurt",
            (Trigger::Use, Effect::Destroy) => "a consumable is used up anyway; remove `destroy`",
            (Trigger::Use, _) => return None,
            (_, Effect::Blast(_)) => "only a consumable can blast; use on_use",
            (_, Effect::Equip(_)) if trigger != Trigger::Destroy || in_buff => {
                "equipping here would make items without end; use on_equip, on_destroy or on_use"
            }
            _ => return None,
        })
    }
}
