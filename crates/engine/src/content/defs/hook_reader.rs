//! Reading hooks and buffs, and refusing those that make no sense or would never end.

use super::effect::{BuffDef, Effect, Hook, Hooks, Origin, Trigger};
use super::lexicon::{BuffId, Lexicon};
use super::stat::Stat;
use crate::content::toml::{Fields, LARGEST, Node};

const MOST_EFFECTS: usize = 16;
pub const WIDEST_BURST: u32 = 5;
const MOST_SPAWNED: u32 = 8;

/// Reads the hooks of one definition.
pub struct HookReader<'r> {
    pub lexicon: &'r Lexicon,
    pub buffs: &'r mut Vec<BuffDef>,
    pub origin: Origin,
}

impl HookReader<'_> {
    pub fn hooks(&mut self, fields: &mut Fields, triggers: &[Trigger]) -> Hooks {
        self.hooks_within(fields, triggers, false)
    }

    fn hooks_within(&mut self, fields: &mut Fields, triggers: &[Trigger], in_buff: bool) -> Hooks {
        let mut hooks = Hooks::default();
        for &trigger in triggers {
            let list = match trigger {
                Trigger::Fight | Trigger::Phase(_) | Trigger::Death => {
                    self.lexicon.edition.get(fields, trigger.key())
                }
                _ if trigger.is_milestone() => self.lexicon.edition.get(fields, trigger.key()),
                _ => fields.get(trigger.key()),
            };
            let rows = list.map_or(&[][..], Node::list);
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
        let stat = |key, node: &Node| Stat::read(key, node, self.lexicon.edition);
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
        let trigger = match trigger {
            Trigger::Hurt if fields.get("fatal").is_some_and(Node::flag) => Trigger::Fatal,
            Trigger::Phase(_) => Trigger::Phase(fields.number("at_hp", 1..=LARGEST)),
            trigger => trigger,
        };
        let on_foe = self.lexicon.edition.get(&mut fields, "foe").is_some_and(Node::flag);
        let turns = fields.optional("turns", 1..=LARGEST);
        let mut effects = self.second_edition_effects(&mut fields);
        let mut amount = |key, effect: fn(u32) -> Effect| fields.optional(key, 1..=LARGEST).map(effect);
        effects.extend([
            amount("strike", Effect::Strike),
            amount("blast", Effect::Blast),
            amount("gold", Effect::Gold),
            amount("repair", Effect::Repair),
            amount("sharpen", Effect::Sharpen),
        ]);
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
        if row.is_table() && row.entries().all(|(key, _)| ["fatal", "foe", "at_hp"].contains(&key)) {
            row.site.error("this effect does nothing; write one such as { heal = 10 }");
        }
        for hook in effects.into_iter().flatten().map(|effect| Hook { trigger, effect, on_foe }) {
            match self.objection(hook, in_buff) {
                Some(reason) => row.site.error(reason),
                None => hooks.0.push(hook),
            }
        }
    }

    fn second_edition_effects(&self, fields: &mut Fields) -> Vec<Option<Effect>> {
        let (lexicon, edition) = (self.lexicon, self.lexicon.edition);
        let mut amount = |key| edition.get(fields, key).map(|node| node.number(1..=LARGEST));
        let (hurt, gold, wear, burst) =
            (amount("hurt"), amount("take_gold"), amount("wear"), amount("burst"));
        let melt = |node: &Node| {
            let mut stats = node.entries();
            match (stats.next(), stats.next()) {
                (Some((key, each)), None) => {
                    Some(Effect::Melt(Stat::read(key, each, edition)?, each.number(1..=1000)))
                }
                _ => {
                    node.site.error("a weapon melts into one stat; write one such as { strength = 2 }");
                    None
                }
            }
        };
        let mut effects = vec![hurt.map(Effect::Hurt), gold.map(Effect::TakeGold), wear.map(Effect::Wear)];
        effects.push(edition.get(fields, "merge").is_some_and(Node::flag).then_some(Effect::Merge));
        effects.push(edition.get(fields, "melt").and_then(melt));
        effects.push(burst.map(|damage| Effect::Burst {
            damage,
            reach: fields.optional("reach", 1..=WIDEST_BURST).unwrap_or(1),
        }));
        let monster = edition.get(fields, "spawn").map(|node| lexicon.monsters.resolve(node));
        let count = monster.and_then(|_| fields.optional("count", 1..=MOST_SPAWNED)).unwrap_or(1);
        effects.push(monster.flatten().map(|monster| Effect::Spawn(monster, count)));
        effects.push(edition.get(fields, "leave").and_then(|node| {
            let mut fields = node.fields();
            match node.peek("terrain") {
                Some(_) => lexicon.terrain.resolve(fields.need("terrain")?).map(Effect::LeaveTerrain),
                None => {
                    let (item, count) = (fields.need("item"), fields.optional("count", 1..=999).unwrap_or(1));
                    Some(Effect::LeaveItem(lexicon.items.resolve(item?)?, count))
                }
            }
        }));
        effects
    }

    fn objection(&self, Hook { trigger, effect, on_foe }: Hook, in_buff: bool) -> Option<&'static str> {
        use Trigger::{Attack, Death, Enter, Fatal, Fight, Hurt, Kill, Phase, Pickup, Use};
        let has_foe = matches!(trigger, Fight | Attack | Hurt | Phase(_) | Death);
        let has_hooks = |buff: BuffId| !self.buffs[buff.0 as usize].hooks.0.is_empty();
        Some(match (trigger, effect) {
            _ if on_foe && !has_foe => {
                "there is no foe here; use on_fight, on_attack, on_hurt, phases or on_death"
            }
            (_, Effect::Strike(_) | Effect::Equip(_) | Effect::Destroy) if on_foe => {
                "this cannot befall the foe; remove `foe`"
            }
            _ if on_foe && effect.reaches_level() => "this acts on the level, not on the foe; remove `foe`",
            (Trigger::Equip, Effect::Buff(buff)) if self.buffs[buff.0 as usize].turns.is_some() => {
                "what on_equip grants lasts while the item is worn; remove `turns`"
            }
            (Trigger::Equip, Effect::Buff(_) | Effect::Equip(_)) => return None,
            (Trigger::Equip, _) => {
                "on_equip may grant only what can be taken back; use `add`, `multiply` or `equip`"
            }
            (Fight | Attack | Hurt | Fatal | Kill, Effect::Buff(buff)) if has_hooks(buff) => {
                "these hooks would trigger each other for ever; move the inner hook to on_use or on_equip"
            }
            (_, Effect::Buff(buff)) if trigger.is_milestone() && has_hooks(buff) => {
                "these hooks would trigger each other for ever; move the inner hook to on_use or on_equip"
            }
            (_, Effect::Hurt(_)) if trigger.is_milestone() => {
                "nothing may hurt here; use on_fight or on_kill"
            }
            (Trigger::Break, Effect::Wear(_)) => "this hook would trigger itself; remove `wear`",
            (Fatal, Effect::Strike(_)) => {
                "two such hooks would trigger each other for ever; remove `fatal` or `strike`"
            }
            (Trigger::Destroy, Effect::Destroy) => {
                "this hook would trigger itself for ever; remove `destroy`"
            }
            (Fight | Attack | Hurt | Phase(_), Effect::Strike(_)) => return None,
            (_, Effect::Strike(_)) => "there is no foe to strike here; use on_attack or on_hurt",
            (Use, Effect::Destroy) => "a consumable is used up anyway; remove `destroy`",
            (Pickup | Enter | Phase(_) | Death, Effect::Destroy) => {
                "there is no item here to destroy; remove `destroy`"
            }
            (Use | Pickup | Enter, _) => return None,
            (_, Effect::Blast(_)) => "only a consumable can blast; use on_use",
            (Phase(_) | Death, _) if effect.reaches_level() => return None,
            _ if effect.reaches_level() => "this cannot happen between blows; use on_death, phases or on_use",
            (Death, _) if !on_foe => {
                "the monster is dead by then; add `foe = true` to make this befall the hero"
            }
            (_, Effect::Equip(_)) if trigger != Trigger::Destroy || in_buff => {
                "equipping here would make items without end; use on_equip, on_destroy or on_use"
            }
            _ => return None,
        })
    }
}
