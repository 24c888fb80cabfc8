//! Stats, hooks and effects that do nothing for whoever gets them.
//!
//! All of it follows from what each stat, trigger and effect says of itself.

use super::merged::{entries, rows, say_at, warn_at};
use engine::base::diagnostic::Severity;
use engine::base::report::Report;
use engine::base::text::noun;
use engine::content::defs::effect::{Effect, Moment, Origin, Trigger};
use engine::content::defs::hook_reader::HookReader;
use engine::content::defs::loot::Roll;
use engine::content::defs::stat::{Base, LastRead, Stat};
use engine::content::defs::story::Story;
use engine::content::registry::Registry;
use engine::content::toml::{Node, Site};

/// Those that a definition may have beside a buff's.
const OWN_TRIGGERS: [Trigger; 8] = [
    Trigger::Use,
    Trigger::Pickup,
    Trigger::Enter,
    Trigger::Equip,
    Trigger::Unequip,
    Trigger::Destroy,
    Trigger::Phase(0),
    Trigger::Death,
];

pub fn examine(root: &Node, data: &Registry, mistake: Severity, report: &Report) {
    let check = Check { root, data, mistake, report };
    let hero = Bearer { is_monster: false, may_be_armed: true, comes_after: None, listed: None };
    let monster = Bearer { is_monster: true, may_be_armed: false, ..hero };
    if let Some(node) = root.peek("hero") {
        check.owner(node, hero);
    }
    for (_, node) in ["items", "fixtures", "terrain"].into_iter().flat_map(|table| entries(root, table)) {
        check.owner(node, hero);
        for choice in rows(node, "choices") {
            check.owner(choice, hero);
        }
    }
    for ((_, node), def) in entries(root, "monsters").zip(&data.monsters) {
        check.owner(node, Bearer { may_be_armed: def.picks_up, ..monster });
        check.zeros(node);
        if let Some(aura) = node.peek("aura") {
            check.buff(aura, monster);
        }
    }
}

/// Who gets a stat or a hook, and how.
#[derive(Clone, Copy)]
struct Bearer<'n> {
    is_monster: bool,
    may_be_armed: bool,
    /// In the bearer's fight, the stats that are read no later than this have been read already.
    comes_after: Option<LastRead>,
    /// The place that names the trait which brings it. A trait is judged there, as others may make use of it.
    listed: Option<(&'n str, Site<'n>)>,
}

struct Check<'n> {
    root: &'n Node<'n>,
    data: &'n Registry,
    mistake: Severity,
    report: &'n Report,
}

impl<'n> Check<'n> {
    fn say(&self, severity: Severity, site: Site, bearer: Bearer, message: &str) {
        match bearer.listed {
            Some((id, listed)) if !listed.is_built_in() => {
                say_at(severity, listed, &format!("in the trait `{id}`, {message}"), self.report);
            }
            _ => say_at(severity, site, message, self.report),
        }
    }

    fn owner(&self, node: &'n Node<'n>, bearer: Bearer<'n>) {
        self.buff(node, bearer);
        for trigger in OWN_TRIGGERS {
            self.hook(node, trigger, bearer);
        }
        for (id, listed, def) in self.traits_of(node) {
            self.buff(def, Bearer { listed: Some((id, listed)), ..bearer });
        }
    }

    fn traits_of(&self, owner: &'n Node<'n>) -> Vec<(&'n str, Site<'n>, &'n Node<'n>)> {
        let find = |listed: &'n Node<'n>| {
            let index = self.data.lexicon.traits.find(listed.as_text()?)?;
            let (id, def) = entries(self.root, "traits").nth(index.0 as usize)?;
            Some((id, listed.site, def))
        };
        rows(owner, "traits").iter().filter_map(find).collect()
    }

    fn buff(&self, node: &'n Node<'n>, bearer: Bearer<'n>) {
        for (stat, value) in stats(node, "add").chain(stats(node, "multiply")) {
            if let Some(reason) = why_unread(stat, bearer) {
                let message = format!("the stat `{}` does nothing {reason}", stat.key());
                self.say(Severity::Warning, value.key_site, bearer, &message);
            }
        }
        for trigger in Trigger::OF_BUFFS {
            self.hook(node, trigger, bearer);
        }
    }

    fn hook(&self, owner: &'n Node<'n>, trigger: Trigger, bearer: Bearer<'n>) {
        let key = trigger.key();
        let rows = rows(owner, key);
        let Some(hook) = owner.peek(key).filter(|_| !rows.is_empty()) else { return };
        if bearer.is_monster && !trigger.fires_for_monsters() {
            let message = format!(
                "`{key}` does nothing on a monster, as it runs only for the hero; \
                 give the monster `loot` or `on_death`, or put the hook on an item"
            );
            return self.say(Severity::Warning, hook.key_site, bearer, &message);
        }
        let mut fatal = rows.iter().filter(|row| is_set(row, "fatal"));
        if let Some(first) = fatal.clone().next()
            && !fatal.any(|row| row.peek("heal").is_some() || is_set(row, "destroy"))
        {
            let message = "this runs at 0 HP, and does nothing to save its bearer; add `heal = 1`";
            self.say(Severity::Warning, first.site, bearer, message);
        }
        for row in rows {
            self.row(row, trigger, bearer);
        }
    }

    fn row(&self, row: &'n Node<'n>, trigger: Trigger, bearer: Bearer<'n>) {
        let on_foe = is_set(row, "foe");
        let target = Bearer {
            is_monster: bearer.is_monster != on_foe,
            may_be_armed: bearer.may_be_armed && !on_foe,
            comes_after: if is_set(row, "fatal") { None } else { read_before(trigger, on_foe) },
            ..bearer
        };
        for effect in self.effects(row) {
            if target.is_monster && effect.scope().is_heros_alone() {
                let cure =
                    if on_foe { "remove `foe`" } else { "add `foe = true` to make it befall the hero" };
                let message = format!("this does nothing to a monster's gold or weapon; {cure}");
                self.say(self.mistake, row.site, bearer, &message);
            } else if let Effect::LeaveTerrain(terrain) = effect
                && self.data[terrain].blocks
            {
                let name = noun(&self.data[terrain].name);
                let message = format!("the {name} is never left, as it blocks the way; leave other terrain");
                self.say(Severity::Warning, row.site, bearer, &message);
            } else if let Effect::LeaveItem(item, count) = effect
                && let most = Roll::of_at_most(item, count, &self.data.items).amount
                && most < count
            {
                let message =
                    format!("no more than {most} are ever left; lower `count`, or raise the item's `stack`");
                self.say(Severity::Warning, row.site, bearer, &message);
            }
        }
        // Without overlap, it at least keeps the buff from piling up.
        if target.is_monster
            && self.data.rules.buffs_overlap
            && let Some(turns) = row.peek("turns")
        {
            let message = "`turns` does nothing on a monster, whose buffs never run out; remove it";
            self.say(Severity::Warning, turns.key_site, bearer, message);
        }
        self.buff(row, target);
    }

    fn effects(&self, row: &Node) -> Vec<Effect> {
        let mut fields = row.fields();
        fields.allow_unknown_keys();
        HookReader {
            lexicon: &self.data.lexicon,
            buffs: &mut Vec::new(),
            story: &mut Story::default(),
            origin: Origin::Hero,
        }
        .plain_effects(&mut fields)
    }

    /// A monster's stats that are multiplied or lowered, though nothing raises them from 0.
    fn zeros(&self, monster: &'n Node<'n>) {
        if is_set(monster, "picks_up") {
            return;
        }
        let lowered = stats(monster, "add").filter(|(_, by)| amount(by) < 0);
        for (stat, value) in stats(monster, "multiply").chain(lowered) {
            if stat.base() == Base::Zero && !stat.scope().is_heros_alone() && !self.may_gain(monster, stat) {
                let key = stat.key();
                let message = format!(
                    "this does nothing, as the monster's `{key}` is 0; give it some with `add = {{ {key} = 2 }}`"
                );
                warn_at(value.key_site, &message, self.report);
            }
        }
    }

    /// Of the auras only an author's own count, as the built-in ones are there whether or not they are met.
    fn may_gain(&self, monster: &'n Node<'n>, stat: Stat) -> bool {
        let traits = self.traits_of(monster).into_iter().map(|(.., def)| def);
        let auras = entries(self.root, "monsters").filter_map(|(_, other)| other.peek("aura"));
        let own_auras = auras.filter(|aura| !aura.site.is_built_in());
        [monster].into_iter().chain(traits).chain(own_auras).any(|source| raises(source, stat))
    }
}

/// The end of a sentence that says why a stat does nothing, and what to do.
fn why_unread(stat: Stat, bearer: Bearer) -> Option<String> {
    let key = stat.key();
    if !bearer.is_monster {
        None
    } else if stat.scope().is_heros_alone() {
        let cure = match stat {
            Stat::Xp | Stat::Gold | Stat::Follow => format!("set the monster's own `{key}` instead"),
            Stat::Speed => "remove it, or give the monster `initiative` to strike first".into(),
            _ => "remove it, or put it on an item".into(),
        };
        Some(format!("on a monster, as only the hero's counts; {cure}"))
    } else if stat.base() == Base::OfWeapon && !bearer.may_be_armed {
        Some("on a monster without a weapon; remove it, or put it on a weapon".into())
    } else if Some(stat.last_read()) <= bearer.comes_after {
        Some("by then, as a monster fights only once; give it before the fight".into())
    } else {
        None
    }
}

/// What the target of a hook's row has had read by the time that it runs.
fn read_before(trigger: Trigger, on_foe: bool) -> Option<LastRead> {
    if trigger.moment() != Moment::Fighting {
        return None;
    }
    let has_struck = (trigger == Trigger::Attack) != on_foe;
    Some(match trigger {
        Trigger::Fight => LastRead::BeforeHooks,
        _ if has_struck => LastRead::OwnFirstBlow,
        _ => LastRead::BeforeBlows,
    })
}

/// Whether a buff, or any hook within it, adds to a stat.
fn raises(buff: &Node, stat: Stat) -> bool {
    let mut hooks =
        Trigger::OF_BUFFS.iter().chain(&OWN_TRIGGERS).flat_map(|trigger| rows(buff, trigger.key()));
    stats(buff, "add").any(|(added, by)| added == stat && amount(by) > 0)
        || hooks.any(|row| raises(row, stat))
}

fn stats<'n, 'a>(buff: &'n Node<'a>, key: &'static str) -> impl Iterator<Item = (Stat, &'n Node<'a>)> {
    entries(buff, key).filter_map(|(word, value)| {
        Some((*Stat::ALL.iter().find(|stat| stat.key().eq_ignore_ascii_case(word))?, value))
    })
}

/// 0 if it cannot be read.
fn amount(node: &Node) -> i64 {
    let (amount, is_valid) = node.site.checked(|| node.signed(i64::MIN..=i64::MAX));
    if is_valid { amount } else { 0 }
}

fn is_set(node: &Node, key: &str) -> bool {
    node.peek(key).is_some_and(Node::flag)
}
