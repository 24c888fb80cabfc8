//! Finds ways past monsters that follow. It keeps a line for each place and each way that monsters can stand round
//! the hero there, and plays on by chance from those that have been tried least. So it comes upon lures, however
//! far back they lead.

use super::deeds::{Notes, Style};
use super::sweeper::report;
use crate::fingerprint::Fingerprint;
use crate::lanes::Lane;
use crate::play::{MEMORY, Play};
use engine::base::grid::Flood;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;
use engine::content::level::Tile;
use engine::game::command::Command;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// The side of the squares that count as one place.
const SQUARE: i32 = 3;
const LINES_PER_PLACE: usize = 12;
/// Monsters farther from the hero than this do not tell two lines apart.
const NEAR: u32 = 5;
/// Each try makes a line this much less promising, in the appraisal's units.
const WEARINESS: i64 = 64;
const WHIMS_PER_TRY: usize = 6;
/// A try ends when it has come upon nothing new for so long.
const MOST_DULL_STEPS: usize = 12;
const LONGEST_WALK: usize = 150;

struct Kept<'a> {
    bearings: u64,
    worth: i64,
    tries: i64,
    play: Play<'a>,
}

impl Kept<'_> {
    fn promise(&self) -> i64 {
        self.worth - self.tries * WEARINESS
    }
}

#[derive(Default)]
struct Place<'a> {
    tries: u32,
    lines: Vec<Kept<'a>>,
}

impl Place<'_> {
    /// Where monsters can stand in many ways there is more to try.
    fn staleness(&self) -> usize {
        (4 * self.tries as usize + 1) * LINES_PER_PLACE / self.lines.len().max(1)
    }
}

struct Stage<'a> {
    places: Vec<Place<'a>>,
    /// By square, and by the numbers of monsters and of potions that do not heal.
    numbers: BTreeMap<(i32, i32, usize, u32), usize>,
    /// The way to the stairs, whatever stands in it.
    down: Option<Rc<Flood>>,
}

pub struct Explorer<'a> {
    style: Style,
    stages: BTreeMap<usize, Stage<'a>>,
    bytes: usize,
    rng: Rng,
}

impl<'a> Explorer<'a> {
    pub fn new(mut style: Style, rng: Rng) -> Self {
        style.targets = 3;
        Self { style, stages: BTreeMap::new(), bytes: 0, rng }
    }

    pub fn begin_with(&mut self, mut play: Play<'a>, lane: &Lane, notes: &Notes) {
        if play.settle(&self.style, notes) {
            self.keep(&play, self.style.worth(&play), lane);
        }
    }

    /// True if the line is the first or the best of its sort.
    fn keep(&mut self, play: &Play<'a>, worth: i64, lane: &Lane) -> bool {
        report(play, lane);
        if play.state.is_over() || play.is_too_bulky() {
            return false;
        }
        let (level, here) = (&play.state.level, play.state.hero.pos);
        let stage = self.stages.entry(play.state.stage).or_insert_with(|| {
            let stairs = level.tiles.positions().find(|&pos| level.tile(pos) == Tile::Stairs);
            let is_open = |tile: Tile| tile.is_ground() || matches!(tile, Tile::Fixture | Tile::StairsBack);
            let down =
                stairs.map(|pos| play.search.flood_over(&level.tiles, pos, Flood::NO_LIMIT, is_open).into());
            Stage { places: Vec::new(), numbers: BTreeMap::new(), down }
        });
        let boosts = play.potions(false).iter().map(|it| it.count.min(3)).sum::<u32>().min(3);
        let square = (here.x / SQUARE, here.y / SQUARE, level.monsters.len(), boosts);
        let number = *stage.numbers.entry(square).or_insert(stage.places.len());
        stage.places.resize_with(stage.numbers.len(), Place::default);
        let (place, bearings) = (&mut stage.places[number], bearings(play));
        play.search.meter.charge(1);
        let twin = place.lines.iter().position(|kept| kept.bearings == bearings);
        let weakest = || (0..place.lines.len()).min_by_key(|&at| place.lines[at].promise());
        let kept = || Kept { bearings, worth, tries: 0, play: play.clone() };
        let is_best = place.lines.iter().all(|kept| worth > kept.worth);
        let is_new = twin.is_none() && place.lines.len() < LINES_PER_PLACE;
        if is_best {
            // The best line so far must be carried onward, however well the place is known.
            place.tries /= 4;
        }
        match (twin, weakest().filter(|_| place.lines.len() == LINES_PER_PLACE)) {
            (Some(at), _) if worth > place.lines[at].worth => place.lines[at] = kept(),
            (None, Some(at)) if worth > place.lines[at].promise() => place.lines[at] = kept(),
            (None, None) => {
                self.bytes += play.bulk();
                place.lines.push(kept());
            }
            _ => {}
        }
        is_best || is_new
    }

    /// Plays on from one line. False if there is none, or no memory for more.
    pub fn advance(&mut self, lane: &Lane, notes: &Notes) -> bool {
        let (rng, count) = (&mut self.rng, self.stages.len());
        let nth = rng.below(count + 1).min(count.saturating_sub(1));
        let Some(Stage { places, down, .. }) = self.stages.values_mut().nth(nth) else { return false };
        let drawn = (0..1 + rng.below(12)).map(|_| rng.below(places.len()));
        let number = drawn.min_by_key(|&at| places[at].staleness()).unwrap_or(0);
        let (place, down) = (&mut places[number], down.clone());
        let Some(kept) = place.lines.iter_mut().max_by_key(|kept| kept.promise()) else { return false };
        (place.tries, kept.tries) = (place.tries + 1, kept.tries + 1);
        let (mut play, mut worth) = (kept.play.clone(), kept.worth);
        let (stage, mut dull) = (play.state.stage, 0);
        for _ in 0..WHIMS_PER_TRY {
            let (before, hp) = (play.state.tally.damage_dealt, play.state.hero.hp);
            for command in self.walk(&play, down.as_deref()) {
                let is_free = |dir| play.state.monster_at(play.state.hero.pos.step(dir)).is_none();
                let is_done = !matches!(command, Command::Move(dir) if !is_free(dir)) && play.act(command);
                let state = &play.state;
                if !is_done || (state.stage, state.hero.hp, state.tally.damage_dealt) != (stage, hp, before) {
                    break;
                }
                dull = if self.keep(&play, worth, lane) { 0 } else { dull + 1 };
                if dull >= MOST_DULL_STEPS {
                    break;
                }
            }
            if play.state.stage == stage {
                self.indulge(&mut play, notes);
            }
            let has_fought = play.state.tally.damage_dealt > before;
            if has_fought && !lane.search.restrictions.fighting
                || play.state.stage != stage && !play.settle(&self.style, notes)
            {
                break;
            }
            worth = self.style.worth(&play);
            dull = if self.keep(&play, worth, lane) { 0 } else { dull };
            if play.state.stage > stage {
                notes.arrived(&play, worth);
            }
            if play.state.stage != stage || play.state.is_over() || dull >= MOST_DULL_STEPS {
                break;
            }
        }
        self.bytes < 3 * MEMORY
    }

    /// A few steps at random, or a walk to the stairs or to anywhere near.
    fn walk(&mut self, play: &Play, down: Option<&Flood>) -> Vec<Command> {
        let (rng, here) = (&mut self.rng, play.state.hero.pos);
        let whim = rng.below(3);
        let cells: Vec<Pos> = match down {
            Some(down) if whim == 0 => {
                let nearer = |&pos: &Pos| down.nearer(pos).min_by_key(|_| rng.below(16));
                std::iter::successors(Some(here), nearer).take(LONGEST_WALK).collect()
            }
            _ if whim == 1 => {
                let around = play.search.flood(&play.state.level.tiles, here, 4 << rng.below(3));
                let goal = rng.pick(around.reached()).and_then(|&goal| around.path_to(goal));
                [here].into_iter().chain(goal.into_iter().flatten()).collect()
            }
            _ => {
                let step =
                    |rng: &mut Rng| Dir::ALL.get(rng.below(5)).map_or(Command::Wait, |&it| Command::Move(it));
                return (0..1 + rng.below(3)).flat_map(|_| vec![step(rng); 1 + rng.below(2)]).collect();
            }
        };
        play.search.meter.charge(cells.len() / 16);
        cells.windows(2).filter_map(|pair| pair[0].towards(pair[1])).map(Command::Move).collect()
    }

    /// Now and then, something other than a walk.
    fn indulge(&mut self, play: &mut Play<'a>, notes: &Notes) {
        let rng = &mut self.rng;
        let mut lines = match rng.below(60) {
            0 => play.deeds(&self.style),
            1 => play.raid(rng.below(2) == 0, 1 + rng.below(3), 4),
            2 | 3 => Vec::from_iter(play.tried(|play| play.settle(&self.style, notes))),
            4..=7 => {
                let potions = play.potions(rng.below(4) == 0);
                Vec::from_iter(rng.pick(&potions).and_then(|&it| play.tried(|play| play.use_item(it))))
            }
            8..=17 if play.search.restrictions.fighting => {
                let mut foes = play.state.hero.pos.neighbours().to_vec();
                foes.retain(|&pos| play.state.monster_at(pos).is_some());
                rng.pick(&foes).map_or(Vec::new(), |&foe| play.kills(foe, 1))
            }
            _ => Vec::new(),
        };
        if !lines.is_empty() {
            *play = lines.swap_remove(rng.below(lines.len()));
        }
        play.take_within_reach();
    }
}

/// Where the hero is, whether a potion lasts, and how the monsters nearby stand.
fn bearings(play: &Play) -> u64 {
    let (mut hasher, hero) = (Fingerprint::default(), &play.state.hero);
    let near = play.state.level.monsters.iter().map(|it| it.pos).filter(|pos| pos.distance(hero.pos) <= NEAR);
    let mut offsets: Vec<_> = near.map(|pos| (pos.x - hero.pos.x, pos.y - hero.pos.y)).collect();
    offsets.sort_unstable();
    if !offsets.is_empty() {
        (hero.pos, offsets).hash(&mut hasher);
    }
    (hero.buffs.len(), play.state.level.fixtures.len(), hero.hp).hash(&mut hasher);
    hasher.finish()
}
