//! A greedy walk to the stairs, for levels so large that no search of them would end.

use crate::play::Play;
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::Phase;

const DODGES: usize = 40;
/// When it can beat none of so many nearest monsters, it gives up.
const TARGETS: usize = 12;

/// Plays until it has won or can do no more. It fights only to open the stairs or to get by.
pub fn walk(mut play: Play) -> Play {
    while !play.state.is_over() && advance(&mut play) {}
    play
}

fn advance(play: &mut Play) -> bool {
    if play.state.phase != Phase::Dungeon {
        return play.act(Command::Leave);
    }
    if play.is_too_bulky() {
        return fight_to_the_stairs(play);
    }
    // On the last level nothing is worth gathering once the way out is clear.
    let mut next = if play.is_on_last_stage() { play.descended(DODGES) } else { None };
    if next.is_none() {
        play.gather();
        next =
            play.descended(DODGES).or_else(|| play.tried(fight_to_the_stairs)).or_else(|| after_a_kill(play));
    }
    let Some(next) = next else { return false };
    *play = next;
    true
}

/// Heads for the open stairs and fights whatever bars the way.
fn fight_to_the_stairs(play: &mut Play) -> bool {
    if !play.state.level.are_stairs_open() {
        return false;
    }
    let Some((dir, path)) = play.way_down(&play.state.level.tiles) else { return false };
    for next in path {
        while play.state.monster_at(next).is_some() {
            if !fight(play, next) {
                return false;
            }
        }
        if !play.step_to(next) {
            return false;
        }
    }
    play.act(Command::Move(dir))
}

/// The line after the nearest fight that the hero survives.
fn after_a_kill<'a>(play: &Play<'a>) -> Option<Play<'a>> {
    let hunt = |(target, path)| {
        play.tried(|play| play.approach(target, path, 0).is_some_and(|foe| fight(play, foe)))
    };
    // Nearly always the nearest will do, and finding the others floods much more of the map.
    let after_the_nearest = play.nearest_monsters(1).pop().and_then(hunt);
    after_the_nearest.or_else(|| play.nearest_monsters(TARGETS).into_iter().skip(1).find_map(hunt))
}

/// With the strongest weapon that the hero has or can buy.
fn fight(play: &mut Play, foe: Pos) -> bool {
    if !play.search.restrictions.fighting {
        return false;
    }
    let data = play.data();
    let hero = &play.state.hero;
    let weapons = hero.belt(data).map(|worn| (worn.item.damage, Some(worn.tag)));
    let fists = (hero.strength(data), None);
    let (damage, strongest) = weapons.chain([fists]).max_by_key(|&(damage, _)| damage).unwrap_or(fists);
    match play.affordable().into_iter().max_by_key(|(_, offer)| offer.weapon.damage) {
        Some((index, offer)) if offer.weapon.damage > damage => play.buy((index, offer)),
        _ => play.wield(strongest),
    };
    play.strike_or_heal(foe)
}
