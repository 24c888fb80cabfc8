//! Two naive players. If either wins a dungeon, it asks little of a thoughtful one.

use super::budget::Budget;
use super::play::Restrictions;
use super::play::{Play, Search};
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::game::command::Command;
use crate::game::state::{Phase, State};

/// Both pick up what is about, buy the strongest weapon on offer if it beats theirs, wield their strongest,
/// and heal when the next fight would kill them. Neither shoots, brews, or drinks anything else.
/// They open a door only when nothing else is left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Fights only to open the stairs or to get by.
    Avoider,
    /// Fights the nearest monster that it can survive, and takes the stairs when there is none.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotRun {
    pub won: bool,
    pub levels_cleared: usize,
    /// The dungeon level on which it ended.
    pub depth: u32,
    /// It was still going when its time or memory ran out.
    pub unfinished: bool,
}

const DODGES: usize = 40;
/// Monsters that a bot sizes up before it gives up.
const TARGETS: usize = 12;

impl Bot {
    pub const ALL: [Bot; 2] = [Bot::Avoider, Bot::Nearest];

    /// What JSON calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Avoider => "avoider",
            Self::Nearest => "nearest",
        }
    }

    pub fn run(self, content: &Content, from: &State, budget: Budget) -> BotRun {
        let search = Search::new(content, budget, Restrictions { brewing: false, fighting: true });
        let end = self.play(search.start(from));
        let passed = from.stage..end.state.stage + usize::from(end.has_won());
        BotRun {
            won: end.has_won(),
            levels_cleared: passed.filter_map(|stage| content.level(stage)).count(),
            depth: end.state.depth,
            unfinished: !end.has_won() && (search.meter.is_spent() || end.is_too_bulky()),
        }
    }

    /// Plays until it has won or can do no more.
    pub(super) fn play(self, mut play: Play) -> Play {
        while !play.state.is_over() && self.advance(&mut play) {}
        play
    }

    fn advance(self, play: &mut Play) -> bool {
        if play.state.phase != Phase::Dungeon {
            return play.act(Command::Leave);
        }
        if play.is_too_bulky() {
            return self == Self::Avoider && press_on(play);
        }
        if self == Self::Avoider && play.is_on_last_stage() && descend(play) {
            return true;
        }
        play.gather();
        match self {
            Self::Avoider => {
                descend(play) || attempt(play, press_on) || fight_nearest(play) || open_nearest(play)
            }
            Self::Nearest => fight_nearest(play) || descend(play) || open_nearest(play),
        }
    }
}

fn descend(play: &mut Play) -> bool {
    play.descended(DODGES).map(|below| *play = below).is_some()
}

/// Uses the nearest fixture that it can pay for and that will get out of the way.
fn open_nearest(play: &mut Play) -> bool {
    let uses = play.after_a_use(TARGETS, DODGES, |fixture| fixture.uses_left.is_some());
    uses.into_iter().next().map(|after| *play = after).is_some()
}

/// Leaves the line as it was unless `change` succeeds.
fn attempt(play: &mut Play, change: impl FnOnce(&mut Play) -> bool) -> bool {
    play.tried(change).map(|after| *play = after).is_some()
}

/// Heads for the open stairs and fights whatever bars the way.
fn press_on(play: &mut Play) -> bool {
    let way = play.state.level.are_stairs_open().then(|| play.way_down(&play.state.level.tiles)).flatten();
    let Some((dir, path)) = way else { return false };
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

fn fight_nearest(play: &mut Play) -> bool {
    // Nearly always the nearest will do, and finding the others floods much more of the map.
    [(0, 1), (1, TARGETS)].into_iter().any(|(tried, count)| {
        play.nearest_monsters(count).into_iter().skip(tried).any(|(target, path)| {
            attempt(play, |play| play.approach(target, path, 0).is_some_and(|foe| fight(play, foe)))
        })
    })
}

fn fight(play: &mut Play, foe: Pos) -> bool {
    if !play.search.restrictions.fighting {
        return false;
    }
    let (data, hero) = (play.data(), &play.state.hero);
    let weapons = hero.belt(data).map(|worn| (worn.item.damage, Some(worn.tag)));
    let (damage, strongest) =
        weapons.chain([(hero.strength(data), None)]).max_by_key(|&(damage, _)| damage).unwrap_or_default();
    let offer = play.affordable().into_iter().max_by_key(|(_, offer)| offer.weapon.damage);
    match offer.filter(|(_, offer)| offer.weapon.damage > damage) {
        Some(offer) => play.buy(offer),
        None => play.wield(strongest),
    };
    while play.hp_after(foe) == 0 {
        if !play.act(Command::Drink) && !play.potions(true).into_iter().any(|cure| play.use_item(cure)) {
            return false;
        }
    }
    play.strike(foe)
}
