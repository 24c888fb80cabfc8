//! Reading hooks and buffs.

use super::count::{Condition, Count, Scale};
use super::effect::{BuffDef, Effect, Hook, Hooks, Origin, Trigger};
use super::hook_check;
use super::lexicon::{BuffId, Lexicon};
use super::stat::Stat;
use super::story::Story;
use crate::content::toml::{Fields, LARGEST, Node};

pub const MOST_EFFECTS: usize = 16;
pub const WIDEST_BURST: u32 = 5;
const MOST_SPAWNED: u32 = 8;

/// The keys of a row that are no effect.
const QUALIFIERS: [&str; 7] = ["fatal", "foe", "at_hp", "if", "unless", "per", "every"];

/// An effect that is written as `key = number`.
type Amount = (&'static str, fn(u32) -> Effect);

const FIRST_EDITION_AMOUNTS: &[Amount] = &[
    ("strike", Effect::Strike),
    ("blast", Effect::Blast),
    ("gold", Effect::Gold),
    ("repair", Effect::Repair),
    ("sharpen", Effect::Sharpen),
];
const SECOND_EDITION_AMOUNTS: &[Amount] =
    &[("hurt", Effect::Hurt), ("take_gold", Effect::TakeGold), ("wear", Effect::Wear)];

/// Reads the hooks of one definition.
pub struct HookReader<'r> {
    pub lexicon: &'r Lexicon,
    pub buffs: &'r mut Vec<BuffDef>,
    pub story: &'r mut Story,
    pub origin: Origin,
}

impl HookReader<'_> {
    pub fn hooks(&mut self, fields: &mut Fields, triggers: &[Trigger]) -> Hooks {
        self.hooks_within(fields, triggers, false)
    }

    fn hooks_within(&mut self, fields: &mut Fields, triggers: &[Trigger], in_buff: bool) -> Hooks {
        let mut hooks = Hooks::default();
        for &trigger in triggers {
            let list = if trigger.needs_second_edition() {
                self.lexicon.edition.get(fields, trigger.key())
            } else {
                fields.get(trigger.key())
            };
            let rows = list.map_or(&[][..], Node::list);
            for row in rows {
                self.read_row(row, &mut row.fields(), trigger, in_buff, &mut hooks);
            }
            if let Some(excess) = rows.get(MOST_EFFECTS) {
                excess.site.error(&format!("too many effects; a hook holds at most {MOST_EFFECTS}"));
            }
        }
        hooks
    }

    /// Reads `add`, `multiply` and fight hooks as one buff.
    pub fn buff(&mut self, fields: &mut Fields, turns: Option<u32>) -> Option<BuffId> {
        let stat = |key, node: &Node| Stat::read(key, node, self.lexicon.edition);
        let limit = i64::from(LARGEST);
        let addition = |(key, node)| Some((stat(key, node)?, node.signed(-limit..=limit)));
        let multiplier = |(key, node)| Some((stat(key, node)?, node.multiplier()));
        let add = fields.entries("add").filter_map(addition).collect();
        let multiply = fields.entries("multiply").filter_map(multiplier).collect();
        let hooks = self.hooks_within(fields, &Trigger::OF_BUFFS, true);
        let buff = BuffDef { origin: self.origin, add, multiply, hooks, turns, lasts_one_fight: false };
        if buff.is_empty() {
            return None;
        }
        self.buffs.push(buff);
        Some(BuffId(self.buffs.len() as u32 - 1))
    }

    /// The effects of one row of a rule's `do`, which are those of a fixture's `on_use`.
    pub fn rule_row(&mut self, row: &Node, fields: &mut Fields) -> Hooks {
        let mut hooks = Hooks::default();
        self.read_row(row, fields, Trigger::Use, false, &mut hooks);
        hooks
    }

    fn read_row(
        &mut self,
        row: &Node,
        fields: &mut Fields,
        trigger: Trigger,
        in_buff: bool,
        hooks: &mut Hooks,
    ) {
        let trigger = match trigger {
            Trigger::Hurt if fields.get("fatal").is_some_and(Node::flag) => Trigger::Fatal,
            Trigger::Phase(_) => Trigger::Phase(fields.number("at_hp", 1..=LARGEST)),
            trigger => trigger,
        };
        let on_foe = self.lexicon.edition.get(fields, "foe").is_some_and(Node::flag);
        let turns = fields.optional("turns", 1..=LARGEST);
        let one_fight = self.lexicon.edition.get(fields, "one_fight").filter(|node| node.flag());
        let (condition, scale) =
            if trigger.may_count() { self.counts(fields, trigger) } else { (None, None) };
        // A row's effects happen in the order in which they are read here. Stored runs depend on it.
        let mut effects = self.plain_effects(fields);
        effects.extend(self.story_effects(fields));
        let (buff, is_valid) = row.site.checked(|| self.buff(fields, turns));
        if let Some(buff) = buff {
            self.buffs[buff.0 as usize].lasts_one_fight = one_fight.is_some();
            effects.push(Effect::Buff(buff));
        }
        if fields.get("destroy").is_some_and(Node::flag) {
            effects.push(Effect::Destroy);
        }

        if turns.is_some() && buff.is_none() && is_valid && !fields.has_typo_for(&["add", "multiply"]) {
            row.site.error("`turns` has nothing to time; put `add`, `multiply` or a hook beside it");
        }
        if let Some(node) = one_fight.filter(|_| is_valid && (buff.is_none() || turns.is_some())) {
            node.key_site.error(
                "`one_fight` ends a buff that has no `turns`; put `add`, `multiply` or a hook beside it",
            );
        }
        if row.is_table() && row.entries().all(|(key, _)| QUALIFIERS.contains(&key)) {
            row.site.error("this effect does nothing; write one such as { heal = 10 }");
        }
        for effect in effects {
            let hook = Hook { trigger, effect, on_foe, condition, scale };
            match hook_check::check(hook, in_buff, self.buffs) {
                Ok(()) => hooks.0.push(hook),
                Err(reason) => row.site.error(reason),
            }
        }
    }

    fn counts(&self, fields: &mut Fields, trigger: Trigger) -> (Option<Condition>, Option<Scale>) {
        let [when, unless, per] = ["if", "unless", "per"].map(|key| self.lexicon.edition.get(fields, key));
        if let (Some(_), Some(unless)) = (when, unless) {
            unless.key_site.error("an effect has one condition; keep one of `if` and `unless`");
        }
        let count = |node| Count::read(node, trigger);
        let condition =
            when.or(unless).and_then(count).map(|count| Condition { count, wants_some: when.is_some() });
        fields.excuse("every", "per");
        let every = per.and_then(|_| fields.optional("every", 1..=LARGEST)).unwrap_or(1);
        (condition, per.and_then(count).map(|count| Scale { count, every }))
    }

    /// A row's effects, but for its story, its buff and `destroy`.
    pub fn plain_effects(&self, fields: &mut Fields) -> Vec<Effect> {
        let mut effects = self.second_edition_effects(fields);
        effects.extend(self.first_edition_effects(fields));
        effects
    }

    fn story_effects(&mut self, fields: &mut Fields) -> Vec<Effect> {
        let edition = self.lexicon.edition;
        let mut effects = Vec::new();
        if let Some(text) = edition.get(fields, "say") {
            effects.push(Effect::Say(self.story.add_text(text)));
        }
        if let Some(flag) = edition.get(fields, "set") {
            effects.push(Effect::Set(self.story.flag(flag)));
        }
        if let Some(flag) = edition.get(fields, "clear") {
            effects.push(Effect::Clear(self.story.flag(flag)));
        }
        effects
    }

    fn first_edition_effects(&self, fields: &mut Fields) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (key, effect) in FIRST_EDITION_AMOUNTS {
            if let Some(amount) = fields.optional(key, 1..=LARGEST) {
                effects.push(effect(amount));
            }
        }
        if let Some(node) = fields.get("heal") {
            effects.push(match node.as_text() {
                Some("full") => Effect::HealFully,
                _ => Effect::Heal(node.number(1..=LARGEST)),
            });
        }
        if let Some(item) = fields.get("equip").and_then(|node| self.lexicon.items.resolve(node)) {
            effects.push(Effect::Equip(item));
        }
        effects
    }

    fn second_edition_effects(&self, fields: &mut Fields) -> Vec<Effect> {
        let edition = self.lexicon.edition;
        let mut effects = Vec::new();
        for (key, effect) in SECOND_EDITION_AMOUNTS {
            if let Some(node) = edition.get(fields, key) {
                effects.push(effect(node.number(1..=LARGEST)));
            }
        }
        let burst = edition.get(fields, "burst").map(|node| node.number(1..=LARGEST));
        if edition.get(fields, "merge").is_some_and(Node::flag) {
            effects.push(Effect::Merge);
        }
        if let Some(melt) = edition.get(fields, "melt").and_then(|node| self.melt(node)) {
            effects.push(melt);
        }
        fields.excuse("reach", "burst");
        fields.excuse("count", "spawn");
        if let Some(damage) = burst {
            let reach = fields.optional("reach", 1..=WIDEST_BURST).unwrap_or(1);
            effects.push(Effect::Burst { damage, reach });
        }
        if let Some(node) = edition.get(fields, "spawn") {
            let monster = self.lexicon.monsters.resolve(node);
            let count = fields.optional("count", 1..=MOST_SPAWNED).unwrap_or(1);
            if let Some(monster) = monster {
                effects.push(Effect::Spawn(monster, count));
            }
        }
        fields.excuse("on", "become");
        if let Some(node) = edition.get(fields, "become") {
            let terrain = fields.get("on").and_then(|node| self.lexicon.terrain.resolve(node));
            effects.extend(self.lexicon.monsters.resolve(node).map(|kind| Effect::Become(kind, terrain)));
        }
        if let Some(item) = edition.get(fields, "give").and_then(|node| self.lexicon.items.resolve(node)) {
            effects.push(Effect::Give(item, 1));
        }
        if let Some(leave) = edition.get(fields, "leave").and_then(|node| self.leave(node)) {
            effects.push(leave);
        }
        effects
    }

    fn melt(&self, node: &Node) -> Option<Effect> {
        let mut stats = node.entries();
        let (Some((key, each)), None) = (stats.next(), stats.next()) else {
            node.site.error("a weapon melts into one stat; write one such as { strength = 2 }");
            return None;
        };
        Some(Effect::Melt(Stat::read(key, each, self.lexicon.edition)?, each.number(1..=1000)))
    }

    fn leave(&self, node: &Node) -> Option<Effect> {
        let mut fields = node.fields();
        if node.peek("terrain").is_some() {
            return self.lexicon.terrain.resolve(fields.need("terrain")?).map(Effect::LeaveTerrain);
        }
        let item = fields.need("item");
        let count = fields.optional("count", 1..=999).unwrap_or(1);
        Some(Effect::LeaveItem(self.lexicon.items.resolve(item?)?, count))
    }
}
