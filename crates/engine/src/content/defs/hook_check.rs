//! Refusing hooks that make no sense or would never end.

// A new effect must not compile until it says where it may be written.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::effect::{BuffDef, Effect, Hook, Moment, Trigger};

/// The error is the message for the author. `in_buff` says that a buff holds the hook.
pub fn check(hook: Hook, in_buff: bool, buffs: &[BuffDef]) -> Result<(), &'static str> {
    if hook.on_foe {
        check_on_foe(hook)?;
    }
    if hook.effect.is_story() {
        return Ok(());
    }
    if hook.trigger == Trigger::Equip {
        return check_on_equip(hook.effect, buffs);
    }
    let Hook { trigger, effect, on_foe, condition: _, scale } = hook;
    if scale.is_some() {
        check_scaled(effect, buffs)?;
    }
    let moment = trigger.moment();
    match effect {
        Effect::Heal(_)
        | Effect::HealFully
        | Effect::Gold(_)
        | Effect::TakeGold(_)
        | Effect::Repair(_)
        | Effect::Sharpen(_)
        | Effect::Merge
        | Effect::Melt(..)
        | Effect::Say(_)
        | Effect::Set(_)
        | Effect::Clear(_) => {}
        Effect::Buff(buff) => {
            let has_hooks = !buffs[buff.0 as usize].hooks.all().is_empty();
            if has_hooks && matches!(moment, Moment::Fighting | Moment::Downfall | Moment::Milestone) {
                return Err(
                    "these hooks would trigger each other for ever; move the inner hook to on_use or on_equip",
                );
            }
        }
        Effect::Hurt(_) => {
            if moment == Moment::Milestone {
                return Err("nothing may hurt here; use on_fight or on_kill");
            }
        }
        Effect::Wear(_) => {
            if trigger == Trigger::Break {
                return Err("this hook would trigger itself; remove `wear`");
            }
        }
        Effect::Strike(_) => {
            if trigger == Trigger::Fatal {
                return Err("two such hooks would trigger each other for ever; remove `fatal` or `strike`");
            }
            if !trigger.has_foe() || trigger == Trigger::Death {
                return Err("there is no foe to strike here; use on_attack or on_hurt");
            }
        }
        Effect::Destroy => {
            if trigger == Trigger::Destroy {
                return Err("this hook would trigger itself for ever; remove `destroy`");
            }
            if trigger == Trigger::Use {
                return Err("a consumable is used up anyway; remove `destroy`");
            }
            if matches!(moment, Moment::Action | Moment::MonsterChange) {
                return Err("there is no item here to destroy; remove `destroy`");
            }
        }
        Effect::Equip(_) => {
            let is_once = moment == Moment::Action || (trigger == Trigger::Destroy && !in_buff);
            // A death has its own message below.
            if !is_once && trigger != Trigger::Death {
                return Err(
                    "equipping here would make items without end; use on_equip, on_destroy or on_use",
                );
            }
        }
        Effect::Blast(_) => {
            let is_between_fights = moment == Moment::Milestone && trigger != Trigger::Stairs;
            if moment != Moment::Action && trigger != Trigger::Kill && !is_between_fights {
                return Err("nothing can blast here; use on_use, on_kill or on_break");
            }
        }
        Effect::Give(..) => {
            if trigger != Trigger::Kill && moment != Moment::Milestone {
                return Err("nothing can be given here; use on_kill or on_break, or a fixture's `gives`");
            }
        }
        Effect::Become(..) => {
            if trigger != Trigger::Death {
                return Err("only a monster that has died becomes another; use on_death");
            }
        }
        Effect::Burst { .. } | Effect::Spawn(..) | Effect::LeaveItem(..) | Effect::LeaveTerrain(_) => {
            if !matches!(moment, Moment::Action | Moment::MonsterChange) {
                return Err("this cannot happen between blows; use on_death, phases or on_use");
            }
        }
    }
    if trigger == Trigger::Death && !on_foe && !effect.reaches_level() {
        return Err("the monster is dead by then; add `foe = true` to make this befall the hero");
    }
    Ok(())
}

fn check_scaled(effect: Effect, buffs: &[BuffDef]) -> Result<(), &'static str> {
    let has_amounts = if let Effect::Buff(buff) = effect {
        buffs[buff.0 as usize].only_adds() && buffs[buff.0 as usize].turns.is_none()
    } else {
        effect.times(1).is_some()
    };
    if has_amounts {
        Ok(())
    } else {
        Err("`per` multiplies only an amount, or an `add` without `turns`; write `if` instead")
    }
}

fn check_on_foe(hook: Hook) -> Result<(), &'static str> {
    if !hook.trigger.has_foe() {
        Err("there is no foe here; use on_fight, on_attack, on_hurt, phases or on_death")
    } else if matches!(hook.effect, Effect::Strike(_) | Effect::Equip(_) | Effect::Destroy) {
        Err("this cannot befall the foe; remove `foe`")
    } else if hook.effect.reaches_level() {
        Err("this acts on the level, not on the foe; remove `foe`")
    } else {
        Ok(())
    }
}

fn check_on_equip(effect: Effect, buffs: &[BuffDef]) -> Result<(), &'static str> {
    if let Effect::Buff(buff) = effect
        && (buffs[buff.0 as usize].turns.is_some() || buffs[buff.0 as usize].lasts_one_fight)
    {
        return Err("what on_equip grants lasts while the item is worn; remove `turns`");
    }
    if !matches!(effect, Effect::Buff(_) | Effect::Equip(_)) {
        return Err("on_equip may grant only what can be taken back; use `add`, `multiply` or `equip`");
    }
    Ok(())
}
