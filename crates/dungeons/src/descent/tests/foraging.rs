//! A wild has time for some of its bonuses, and not always for the one that is wanted.

use super::drafts::content;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::content::defs::lexicon::ItemId;
use engine::game::rules::stages;
use engine::game::state::{Phase, State};

/// Each with the walks from it.
type Plants = [(Pos, ItemId, Flood)];

/// Whether any walk of so many turns gathers all that is `wanted`.
fn can_gather(wanted: &[ItemId], plants: &Plants, picked: &[Pos], turns: u32) -> bool {
    let is_worth_trying = |(pos, kind, walks): &(Pos, ItemId, Flood)| {
        let nth = wanted.iter().position(|it| it == kind).filter(|_| !picked.contains(pos))?;
        let left = turns.checked_sub(walks.distance(*picked.last()?)?)?;
        let rest = [&wanted[..nth], &wanted[nth + 1..]].concat();
        Some(can_gather(&rest, plants, &[picked, &[*pos]].concat(), left))
    };
    wanted.is_empty() || plants.iter().any(|plant| is_worth_trying(plant) == Some(true))
}

#[test]
fn nearly_every_wild_has_time_for_a_bonus_and_a_third_have_none_for_some() {
    let mut wilds_by_bonuses = [0; 4];
    for seed in 0..100 {
        let content = content(seed);
        let data = &content.data;
        let (stage, patch) = (0..).find_map(|stage| Some((stage, content.patch(stage)?))).unwrap();
        let mut state = State::new(&content, seed, &mut Vec::new());
        stages::enter(&mut state, &content, stage, &mut Vec::new());
        let Phase::Forage { turns_left } = state.phase else { panic!("it is a wild") };
        let walks = |pos| Flood::new(&state.level.tiles, pos, turns_left, |_, tile| tile.is_ground());
        let plants: Vec<_> =
            state.level.loose.all().iter().map(|it| (it.pos, it.item.def, walks(it.pos))).collect();
        let within_reach = data[patch].bonuses.iter().filter(|bonus| {
            let mixes = bonus.recipes.iter().flat_map(|&recipe| &data[recipe].ingredients);
            let wanted: Vec<_> = mixes.flat_map(|&(kind, count)| vec![kind; count as usize]).collect();
            can_gather(&wanted, &plants, &[state.hero.pos], turns_left)
        });
        wilds_by_bonuses[within_reach.count()] += 1;
    }
    println!("wilds with 0, 1, 2 and 3 bonuses within reach: {wilds_by_bonuses:?}");
    assert!(wilds_by_bonuses[0] <= 10 && wilds_by_bonuses[3] <= 66, "{wilds_by_bonuses:?}");
}
