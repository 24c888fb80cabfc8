//! The scout in the wilderness: one greedy walk for each bonus.

use super::terms::Line;
use crate::play::Play;
use engine::content::defs::brewing::PatchDef;
use engine::content::defs::lexicon::RecipeId;
use engine::game::command::Command;
use engine::game::item::count_of;
use engine::game::rules::brewing::{can_brew, mix_for};
use engine::game::state::Phase;

/// Each line after each walk. The patch is the same for all, so the first finds the walks.
pub fn cross_wild<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let first = &lines[0].play;
    let Some(patch) = first.search.content.patch(first.state.stage).map(|id| &first.data()[id]) else {
        return Vec::new();
    };
    let aims = patch
        .bonuses
        .iter()
        .map(|bonus| &bonus.recipes[..])
        .chain(patch.bonuses.is_empty().then_some(&[][..]));
    let walks: Vec<Vec<Command>> = aims.map(|aim| best_walk(first, patch, aim)).collect();
    let follow = |line: &Line<'a>, walk: &Vec<Command>| {
        let mut line = line.clone();
        walk.iter().all(|&command| line.play.act(command));
        (line.play.state.stage > first.state.stage).then_some(line)
    };
    let few = &lines[..lines.len().div_ceil(2)];
    few.iter().flat_map(|line| walks.iter().filter_map(|walk| follow(line, walk))).collect()
}

/// Gathers for the recipes of `aim` and for one other, whichever brews the most.
fn best_walk(start: &Play, patch: &PatchDef, aim: &[RecipeId]) -> Vec<Command> {
    let others = || patch.recipes.iter().copied().filter(|recipe| !aim.contains(recipe));
    let walk = |third: Option<RecipeId>| {
        let shelf: Vec<RecipeId> =
            aim.iter().copied().chain(third).chain(others().filter(|&it| Some(it) != third)).collect();
        let mut play = start.search.start(&start.state);
        for count in aim.len() + usize::from(third.is_some())..=shelf.len() {
            while fetch_one(&mut play, &shelf[..count]).is_some() {}
        }
        _ = play.state.phase != Phase::Mixing && play.act(Command::Leave);
        for recipe in shelf {
            _ = can_brew(&play.state.hero, recipe, patch, play.data())
                && play.act(Command::Brew(mix_for(recipe, patch, play.data())));
        }
        play.act(Command::Leave);
        let has_aim = aim.iter().all(|recipe| play.state.brewed.contains(recipe));
        ((has_aim, play.state.brewed.len()), play.commands())
    };
    others()
        .map(Some)
        .chain([None])
        .map(walk)
        .max_by_key(|walk| walk.0)
        .map(|walk| walk.1)
        .unwrap_or_default()
}

/// Walks to the nearest ingredient that these recipes still lack.
fn fetch_one(play: &mut Play, recipes: &[RecipeId]) -> Option<()> {
    let (data, state) = (play.data(), &play.state);
    let Phase::Forage { turns_left } = state.phase else { return None };
    let needs = recipes.iter().flat_map(|&recipe| &data[recipe].ingredients);
    let lacks = |kind| {
        needs.clone().filter(|need| need.0 == kind).map(|need| need.1).sum::<u32>()
            > count_of(&state.hero.basket, kind)
    };
    let flood = play.search.flood(&state.level.tiles, state.hero.pos, turns_left);
    let wanted = state.level.loose.all().iter().filter(|lying| lacks(lying.item.def));
    let (_, goal) = wanted
        .filter_map(|lying| Some((flood.distance(lying.pos).filter(|&steps| steps > 0)?, lying.pos)))
        .min()?;
    for pos in flood.path_to(goal)? {
        play.act(Command::Move(play.state.hero.pos.towards(pos)?)).then_some(())?;
    }
    Some(())
}
