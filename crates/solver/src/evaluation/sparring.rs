//! Fights that are tried with the real rules on copies, by a hero with HP enough that even a fatal one has a price.

use crate::fingerprint::fingerprint;
use crate::play::Search;
use engine::content::defs::count::Count;
use engine::content::defs::effect::Moment;
use engine::content::defs::stat::Stat;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag, Who};
use engine::game::event::{Event, Means};
use engine::game::rules::counting::Occasion;
use engine::game::rules::{Scene, aftermath, archery, combat};

/// The least HP of a sparring hero.
const STAMINA: u32 = 5000;
/// A sparring hero has this much gold, so that a theft shows.
const POCKET_MONEY: u32 = 10;

/// What an actor's hooks count of its belongings in a fight.
fn counted<'a>(actor: &'a Actor, data: &'a Registry) -> impl Iterator<Item = Count> {
    let hooks = actor.buffs.iter().flat_map(|buff| data[buff.def].hooks.all());
    let counts =
        hooks.filter(|hook| hook.trigger.moment() == Moment::Fighting).flat_map(|hook| hook.counts());
    counts.filter(|count| matches!(count, Count::Gold | Count::Keys | Count::Potions | Count::EmptyBelt))
}

/// All of an actor that decides a fight, but for its weapons and its HP.
pub fn build_key(actor: &Actor, data: &Registry) -> u64 {
    // A sum, because the order of things makes no difference.
    let mut key = fingerprint((actor.who, actor.base_strength, actor.strain, actor.echo));
    for count in counted(actor, data) {
        key = fingerprint((key, Occasion::default().count(count, actor, None, data)));
    }
    for gain in actor.gains.iter().filter(|(stat, _)| *stat != Stat::MaxHp) {
        key = key.wrapping_add(fingerprint(gain));
    }
    for buff in &actor.buffs {
        key = key.wrapping_add(fingerprint((buff.def, buff.tier)));
    }
    for worn in actor.worn.iter().filter(|worn| data[worn.item.def].weapon.is_none()) {
        key = key.wrapping_add(fingerprint(worn.item));
    }
    key
}

/// How the hero goes at a monster: first the blast, then the arrows, and then with the weapon.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    pub blast: u32,
    pub arrows: u32,
    pub weapon: Option<Tag>,
}

/// What came of a fight.
#[derive(Clone, Copy)]
pub struct Bout {
    /// The HP that the hero must have to survive it. `None` if no number would do.
    pub hp_needed: Option<u32>,
    /// Less what is healed in the fight.
    pub hp_lost: i64,
    pub attacks_lost: u32,
    pub gold: i32,
    pub xp: u32,
    /// The first stat that it has changed for good.
    pub gained: Option<(Stat, i32)>,
    /// Whether it came to blows.
    pub is_melee: bool,
}

pub fn spar(before: &Actor, mut monster: Actor, opening: Opening, search: &Search) -> Bout {
    let data = &search.content.data;
    let stamina = STAMINA.max(before.hp.saturating_mul(2));
    // With no XP and little gold, the result holds for any hero of this build.
    let gold =
        if counted(before, data).any(|count| count == Count::Gold) { before.gold } else { POCKET_MONEY };
    let mut hero = Actor {
        wielded: opening.weapon,
        hp: stamina,
        base_max_hp: stamina.saturating_mul(2),
        owed: 0,
        xp: 0,
        gold,
        ..before.clone()
    };
    let mut events = Vec::with_capacity(32);
    let scene = &mut Scene::new(data, &mut events);
    if opening.blast > 0 {
        let means = Means::Splash(hero.origin());
        combat::hit(scene, &mut hero, &mut monster, opening.blast, means);
    }
    for _ in 0..opening.arrows {
        if monster.hp > 0 {
            archery::shoot_arrow(scene, &mut hero, monster.pos, Some(&mut monster));
        }
    }
    let is_melee = monster.hp > 0;
    let mut burst: u32 = 0;
    if is_melee {
        combat::fight(scene, &mut hero, &mut monster);
        for (damage, _) in aftermath::last_bursts(&monster, data) {
            burst = burst.saturating_add(hero.loss(damage).0);
        }
    }
    search.meter.charge(4 + events.len() / 2);

    let mut lowest = hero.hp;
    for (who, _, hp) in events.iter().filter_map(Event::harm) {
        if who == Who::Hero {
            lowest = lowest.min(hp);
        }
    }
    let deepest = stamina.saturating_sub(lowest).saturating_add(burst);
    let attacks =
        |hero: &Actor| opening.weapon.and_then(|tag| hero.worn_by_tag(tag)).map_or(0, |it| it.item.attacks);
    let mut gains = hero.gains.iter().map(|&(stat, now)| (stat, (now - before.gained(stat)) as i32));
    Bout {
        hp_needed: (monster.hp == 0 && hero.hp > 0).then_some(deepest.saturating_add(1)),
        hp_lost: i64::from(stamina) + i64::from(burst) - i64::from(hero.hp),
        attacks_lost: attacks(before).saturating_sub(attacks(&hero)),
        gold: hero.gold.min(i32::MAX as u32) as i32 - gold.min(i32::MAX as u32) as i32,
        xp: if hero.xp_level > before.xp_level { data.hero.xp_per_level } else { hero.xp },
        gained: gains.find(|&(_, amount)| amount != 0),
        is_melee,
    }
}
