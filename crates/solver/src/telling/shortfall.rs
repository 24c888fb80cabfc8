//! What the hero lacks where a route that does not win comes to its end.

use crate::budget::Budget;
use crate::play::{Play, Restrictions, Search};
use crate::skills::prospects::{Prospects, Sight};
use engine::base::text::counted;
use engine::base::text::noun;
use engine::content::campaign::Content;
use engine::content::describe;
use engine::game::actor::Actor;
use engine::game::forecast::Encounter;
use engine::game::rules::fixtures;
use engine::game::state::{Phase, State};

const BUDGET: Budget = Budget::steps(40_000);
/// A fight is tried with this many more HP, to see what it would cost.
const LENT_HP: u32 = 10_000;

/// A sentence for each thing.
pub fn lacks(content: &Content, state: &State) -> Vec<String> {
    if state.phase != Phase::Dungeon {
        return Vec::new();
    }
    let search = Search::new(content, BUDGET, Restrictions::NONE);
    let play = search.start(state);
    let level = &state.level;
    let seen = Prospects::of(&play);
    let mut sentences = Vec::new();
    if level.kills_left > 0 {
        sentences.push(format!("The stairs wait for {}.", counted(level.kills_left, "more kill")));
    }
    if let Some(glyphs) = &level.stairs_guards {
        let guards = counted(level.guards(glyphs).count(), "guard");
        sentences.push(format!("The stairs wait for the death of {guards}."));
    }
    sentences.extend(cheapest_fight(&play, &seen));
    sentences.extend(unpaid_price(&play, &seen));
    sentences
}

fn cheapest_fight(play: &Play, seen: &Prospects) -> Option<String> {
    let state = &play.state;
    let data = play.data();
    let hero = &play.state.hero;
    let cost = |monster: usize| {
        let encounter = Encounter::new(state, monster, data);
        let forecasts = hero.belt(data).map(|worn| Some(worn.tag)).chain([None]).map(|wielded| {
            let hp = hero.hp + LENT_HP;
            let base_max_hp = hero.base_max_hp.saturating_add(LENT_HP);
            encounter.forecast(&Actor { hp, base_max_hp, wielded, ..hero.clone() })
        });
        forecasts.filter(|it| !it.is_futile && !it.is_fatal()).map(|it| it.hp_before - it.lowest_hp).min()
    };
    let monsters = seen.of_sight(Sight::Monster).filter_map(|prospect| state.monster_at(prospect.pos));
    let (cost, at) = monsters.map(|at| (cost(at), at)).min_by_key(|&(cost, _)| cost.unwrap_or(u32::MAX))?;
    let foe = format!(
        "the {} at {}",
        noun(&data[state.level.monsters[at].kind()].name),
        state.level.monsters[at].pos
    );
    Some(match cost {
        None => format!("No weapon of the hero's is a match for {foe}."),
        Some(cost) if cost < hero.hp => format!("The cheapest fight in reach, {foe}, would cost {cost} HP."),
        Some(cost) => {
            format!("The cheapest fight in reach, {foe}, needs {} more HP.", cost + 1 - hero.hp)
        }
    })
}

fn unpaid_price(play: &Play, seen: &Prospects) -> Option<String> {
    let state = &play.state;
    let data = play.data();
    seen.of_sight(Sight::Fixture).find_map(|prospect| {
        let def = &data[state.level.fixtures.get(&prospect.pos)?.def];
        let price = describe::price(def.offers.first()?.price, data);
        let is_too_dear = def.offers.iter().all(|offer| fixtures::check(&state.hero, offer, data).is_err());
        if !is_too_dear || price.is_empty() || !seen.hides_something(play, prospect.pos) {
            return None;
        }
        Some(format!("The hero lacks {price} for the {} at {}.", noun(&def.name), prospect.pos))
    })
}
