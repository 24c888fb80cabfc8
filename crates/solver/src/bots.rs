//! Three players who look no further than their next deed. If one wins a dungeon, it asks little planning.
//!
//! The generator runs the two naive ones, so their play on content of the first edition, which is in this file,
//! must never change, nor the steps that it counts.

mod chores;
mod habits;

use super::budget::Budget;
use super::play::Restrictions;
use super::play::{Play, Search};
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::game::command::Command;
use engine::game::state::{Phase, State};
use habits::Player;

/// All pick up what is about, and heal when the next fight would kill them. Only the careful one shoots and brews,
/// and only on a Descent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Fights only to open the stairs or to get by.
    Avoider,
    /// Fights the nearest monster that it can survive, and takes the stairs when there is none.
    Nearest,
    /// Takes the cheapest fight that is worth it, with the weapon that suits it, and then the nearest door.
    Careful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotRun {
    pub won: bool,
    pub levels_cleared: usize,
    /// The deepest dungeon level that it reached.
    pub depth: u32,
    /// It was still going when its time or memory ran out.
    pub unfinished: bool,
}

const DODGES: usize = 40;
/// Monsters that a bot sizes up before it gives up.
const TARGETS: usize = 12;

impl Bot {
    pub const ALL: [Bot; 3] = [Bot::Avoider, Bot::Nearest, Bot::Careful];

    /// What JSON calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Avoider => "avoider",
            Self::Nearest => "nearest",
            Self::Careful => "careful",
        }
    }

    pub fn run(self, content: &Content, from: &State, budget: Budget) -> BotRun {
        let search = Search::new(content, budget, Restrictions { brewing: false, fighting: true });
        let end = self.play(search.start(from));
        let furthest = end.state.elsewhere.keys().fold(end.state.stage, |most, &stage| most.max(stage));
        let passed = from.stage..furthest + usize::from(end.has_won());
        BotRun {
            won: end.has_won(),
            levels_cleared: passed.filter_map(|stage| content.level(stage)).count(),
            depth: content.level(furthest).map_or(end.state.depth, |level| level.depth),
            unfinished: !end.has_won() && (search.meter.is_spent() || end.is_too_bulky()),
        }
    }

    /// How it plays from this state on.
    pub fn commands(self, content: &Content, from: &State) -> Vec<Command> {
        let search = Search::new(content, Budget::steps(3_000_000), Restrictions::NONE);
        self.play(search.start(from)).commands()
    }

    /// Plays until it has won or can do no more.
    pub(crate) fn play(self, mut play: Play) -> Play {
        if self == Self::Careful && play.search.content.about.descent.is_some() {
            return super::scout::play_carefully(play);
        }
        let mut player = match self {
            Self::Avoider => Player::new(habits::avoid_fights, false),
            Self::Nearest => Player::new(habits::take_the_nearest, false),
            Self::Careful => Player::new(habits::take_care, true),
        };
        let is_frozen = self != Self::Careful && !play.data().edition.new_keys;
        let mut advance = |play: &mut Play| match is_frozen || play.is_too_bulky() {
            true => self.advance(play),
            false => player.advance(play),
        };
        while !play.state.is_over() && advance(&mut play) {}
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
            Self::Avoider => descend(play) || attempt(play, press_on) || fight_nearest(play),
            _ => fight_nearest(play) || descend(play),
        }
    }
}

fn descend(play: &mut Play) -> bool {
    play.descended(DODGES).map(|below| *play = below).is_some()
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
