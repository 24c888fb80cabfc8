//! What each boss costs head on, and what a route pays for it.

use super::made::Made;
use super::{columns, landmarks, share};
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::forecast::Encounter;
use engine::game::state::State;
use std::collections::BTreeMap;

/// In HP.
pub struct Boss {
    pub name: String,
    /// All its forms with its room untouched, for the hero who arrives on its level, with the best weapon for each.
    pub head_on: u64,
    /// The level's dearest other fight, likewise.
    pub dearest_other: u64,
    /// Its room untouched again, for the hero who first strikes at it along the route.
    pub head_on_when_met: u64,
    /// The harm that its blows do to the hero along the route.
    pub paid: u64,
}

/// With whichever weapon on the belt makes it cheapest, and HP enough.
fn harm(encounter: &Encounter, hero: &Actor, data: &Registry) -> u64 {
    let hands = hero.belt(data).map(|worn| Some(worn.tag)).chain([None]);
    let fights = hands.map(|wielded| encounter.forecast(&Actor { wielded, ..hero.with_hp_to_spare(data) }));
    fights.filter(|fight| !fight.is_futile).map(|fight| fight.harm.into()).min().unwrap_or(u32::MAX.into())
}

pub fn along(made: &Made, route: &[Command]) -> Vec<Boss> {
    let data = &made.content.data;
    let boss_in = |state: &State| state.level.monsters.iter().position(|it| data[it.kind()].is_boss);
    let head_on = |level: &State, hero: &Actor| {
        let forms = boss_in(level).into_iter().flat_map(|boss| Encounter::with_each_form(level, boss, data));
        forms.map(|form| harm(&form, hero, data)).sum()
    };
    let mut bosses: Vec<(State, Boss)> = Vec::new();
    made.replay(&made.start, route, |_, state, events| {
        let Some(index) = boss_in(state) else { return };
        if bosses.last().is_none_or(|(arrival, _)| arrival.stage != state.stage) {
            // A keg is no fight: it is there to be set off from afar.
            let others = (0..state.level.monsters.len())
                .filter(|&it| it != index && data[state.level.monsters[it].kind()].xp > 0);
            let boss = Boss {
                name: data[state.level.monsters[index].kind()].name.clone(),
                head_on: head_on(state, &state.hero),
                dearest_other: others
                    .map(|it| harm(&Encounter::new(state, it, data), &state.hero, data))
                    .max()
                    .unwrap_or(0),
                head_on_when_met: 0,
                paid: 0,
            };
            bosses.push((state.clone(), boss));
        }
        let Some((arrival, boss)) = bosses.last_mut() else { return };
        for event in events {
            match *event {
                Event::FightStarted { monster, .. }
                    if data[monster].is_boss && boss.head_on_when_met == 0 =>
                {
                    boss.head_on_when_met = head_on(arrival, &state.hero);
                }
                Event::Blow { by: Who::Monster(kind), damage, .. } if data[kind].is_boss => {
                    boss.paid += u64::from(damage)
                }
                _ => {}
            }
        }
    });
    bosses.into_iter().map(|(_, boss)| boss).collect()
}

/// They are by name.
pub fn print(bosses: &BTreeMap<String, Vec<Boss>>) {
    println!(
        "\nBosses, in median HP\n{:<16}{}",
        "",
        columns(["head on", "next", "twice next", "when met", "paid", "under half"])
    );
    for (name, met) in bosses {
        let median = |of: fn(&Boss) -> u64| landmarks(met.iter().map(of))[0].clone();
        let twice = share(met, |boss| boss.head_on >= 2 * boss.dearest_other);
        let half = share(met, |boss| 2 * boss.paid < boss.head_on_when_met.max(1));
        let cells = [
            median(|it| it.head_on),
            median(|it| it.dearest_other),
            twice,
            median(|it| it.head_on_when_met),
            median(|it| it.paid),
            half,
        ];
        println!("{name:<16}{}", columns(cells));
    }
}
