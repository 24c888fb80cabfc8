//! How unlikely it is that two honest games share what these two share, in bits: `n` bits are a chance of 1 in 2^n.
//!
//! Every estimate errs towards chance. A pause is taken to be as likely as the likeliest of three things make it: a
//! person's unsteady pace, the player's own habit, and what the class does at that place.

use super::timeline::Timeline;
use std::collections::BTreeMap;

/// At most one in so many honest classes may have a false flag, whatever its size.
const CLASSES_FOR_A_FALSE_FLAG: f64 = 1000.0;
/// A small class is one of many that a grader marks, and tells little about what is common.
const LEAST_PAIRS: usize = 200;
/// Two people who need about `s` seconds for something take the same whole number once in `1 + SPREAD * s` times.
const SPREAD: f64 = 1.2;
/// A whole lab may take the same break.
const LEAST_CHANCE_OF_A_PAUSE: f64 = 1.0 / 64.0;
/// What a pause that differs takes from the evidence around it.
const BITS_OF_A_DIFFERENCE: f64 = 5.0;
/// Games that begin this close together were started on one word.
const TOGETHER_SECONDS: i64 = 2;
/// The chance of that where nothing is known of the class.
const CHANCE_OF_A_LAB: f64 = 0.1;
const LEAST_SLIPS: usize = 3;
/// Of the slips of either game. Among many slips, a few are shared by chance.
const SHARED_SLIPS_PERCENT: usize = 75;

/// What one pair must reach, when every two of so many games have their chance to.
pub fn bits_needed(games: usize) -> f64 {
    let pairs = games * games.saturating_sub(1) / 2;
    (pairs.max(LEAST_PAIRS) as f64 * CLASSES_FOR_A_FALSE_FLAG).log2()
}

/// For each of a game's pauses, the chance that another game has it too, as far as this game alone tells.
pub fn own_chances(timeline: &Timeline) -> Vec<f32> {
    let mut counts = BTreeMap::<u32, u32>::new();
    for pause in timeline.pauses.iter().filter(|pause| pause.seconds > 0) {
        *counts.entry(pause.seconds).or_default() += 1;
    }
    let total: u32 = counts.values().sum();
    let chance = |seconds: u32| {
        let by_pace = 1.0 / (1.0 + SPREAD * f64::from(seconds));
        let by_habit = counts.get(&seconds).map_or(1.0, |&count| f64::from(count - 1) / f64::from(total));
        by_pace.max(by_habit).max(LEAST_CHANCE_OF_A_PAUSE) as f32
    };
    timeline.pauses.iter().map(|pause| chance(pause.seconds)).collect()
}

/// The part of two games that tells most for their being one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub bits: f64,
    /// The deed that it starts from, in each game.
    pub from: [usize; 2],
    /// Its pauses of a second or more that are the same in both games, and all of them.
    pub same: usize,
    pub compared: usize,
    /// It starts at the same time in both.
    pub has_same_times: bool,
    /// No pause outside it differs.
    pub is_whole: bool,
}

/// `chance` is given the index of a pause in each game, where the two are the same.
pub fn best_stretch(one: &Timeline, other: &Timeline, chance: impl Fn(usize, usize) -> f64) -> Stretch {
    let mut shared = Vec::new();
    for (at, pause) in one.pauses.iter().enumerate() {
        if let Ok(other_at) = other.pauses.binary_search_by_key(&pause.place, |it| it.place)
            && pause.seconds.max(other.pauses[other_at].seconds) > 0
        {
            shared.push((at, other_at));
        }
    }
    shared.sort_unstable_by_key(|&(at, _)| one.pauses[at].deed);

    // Kadane's algorithm. To start late or to stop early is a choice among all the places, and costs that many bits.
    let cut = (shared.len() as f64).log2();
    let mut best = Stretch::default();
    let mut stretch = Stretch::default();
    for (nth, &(at, other_at)) in shared.iter().enumerate() {
        let (pause, other_pause) = (one.pauses[at], other.pauses[other_at]);
        if nth == 0 || stretch.bits < -cut {
            let from = [pause.deed as usize - 1, other_pause.deed as usize - 1];
            stretch = Stretch {
                bits: if nth == 0 { 0.0 } else { -cut },
                from,
                has_same_times: one.deeds[from[0]].time == other.deeds[from[1]].time,
                is_whole: nth == 0,
                ..Stretch::default()
            };
        }
        stretch.compared += 1;
        if pause.seconds == other_pause.seconds {
            stretch.same += 1;
            stretch.bits -= chance(at, other_at).log2();
        } else {
            stretch.bits -= BITS_OF_A_DIFFERENCE;
        }
        let mut ended = stretch;
        if nth + 1 < shared.len() {
            ended.bits -= cut;
            ended.is_whole = false;
        }
        if ended.bits > best.bits {
            best = ended;
        }
    }
    best
}

/// The most that the same times can add to the same pauses, among so many games.
pub fn most_bits_of_same_times(games: usize) -> f64 {
    (games as f64 / CHANCE_OF_A_LAB).log2()
}

/// None, unless they are enough to weigh.
pub fn shared_slips(one: &Timeline, other: &Timeline) -> Vec<u32> {
    let is_shared = |slip: &u32| other.slips.binary_search(slip).is_ok();
    let shared: Vec<_> = one.slips.iter().copied().filter(is_shared).collect();
    let either = one.slips.len() + other.slips.len() - shared.len();
    let is_enough = shared.len() >= LEAST_SLIPS && 100 * shared.len() >= SHARED_SLIPS_PERCENT * either;
    if is_enough { shared } else { Vec::new() }
}

/// How many families have something, of how many that could have it.
#[derive(Clone, Copy)]
pub struct Share {
    have: u32,
    of: u32,
}

impl Share {
    /// Without the `own` families of the pair that is being weighed.
    pub fn among_others(self, own: u32) -> f64 {
        f64::from(self.have.saturating_sub(own)) / f64::from(self.of.saturating_sub(own) + 1)
    }

    /// For what has no other estimate: as if `unseen` more families had it.
    pub fn among_others_and(self, unseen: f64, own: u32) -> f64 {
        self.among_others(own) + unseen / f64::from(self.of.saturating_sub(own) + 1)
    }
}

/// What the class does. Each family of games counts once, so that ten copies do not make their pauses common.
pub struct Census {
    families: u32,
    /// These are sorted, and each entry ends with its family.
    places: Vec<(u32, u32)>,
    pauses: Vec<((u32, u32), u32)>,
    slips: Vec<(u32, u32)>,
    starts: Vec<(i64, u32)>,
}

impl Census {
    /// Each game comes with its family.
    pub fn of<'a>(games: impl Iterator<Item = (&'a Timeline, u32)>) -> Self {
        let (mut families, mut places, mut pauses) = (Vec::new(), Vec::new(), Vec::new());
        let (mut slips, mut starts) = (Vec::new(), Vec::new());
        for (timeline, family) in games {
            families.push(family);
            for pause in &timeline.pauses {
                places.push((pause.place, family));
                pauses.push(((pause.place, pause.seconds), family));
            }
            slips.extend(timeline.slips.iter().map(|&slip| (slip, family)));
            starts.extend(timeline.began().map(|time| (time.and_utc().timestamp(), family)));
        }
        Self {
            families: distinct(families).len() as u32,
            places: distinct(places),
            pauses: distinct(pauses),
            slips: distinct(slips),
            starts: distinct(starts),
        }
    }

    /// For each of a game's pauses.
    pub fn pauses_of(&self, timeline: &Timeline) -> Vec<Share> {
        let mut shares = Vec::with_capacity(timeline.pauses.len());
        for pause in &timeline.pauses {
            let same = (pause.place, pause.seconds);
            let have = count(&self.pauses, same, same);
            shares.push(Share { have, of: count(&self.places, pause.place, pause.place) });
        }
        shares
    }

    pub fn bits_of_same_times(&self, timeline: &Timeline, own: u32) -> f64 {
        let Some(began) = timeline.began().map(|time| time.and_utc().timestamp()) else { return 0.0 };
        let have = count(&self.starts, began - TOGETHER_SECONDS, began + TOGETHER_SECONDS);
        -Share { have, of: self.families }.among_others_and(CHANCE_OF_A_LAB, own).min(1.0).log2()
    }

    pub fn bits_of_slips(&self, slips: &[u32], own: u32) -> f64 {
        let share = |slip| Share { have: count(&self.slips, slip, slip), of: self.families };
        slips.iter().map(|&slip| -share(slip).among_others_and(1.0, own).log2()).sum()
    }
}

fn distinct<T: Ord>(mut all: Vec<T>) -> Vec<T> {
    all.sort_unstable();
    all.dedup();
    all
}

/// The entries whose keys are from `low` to `high`.
fn count<K: Ord>(sorted: &[(K, u32)], low: K, high: K) -> u32 {
    (sorted.partition_point(|(key, _)| *key <= high) - sorted.partition_point(|(key, _)| *key < low)) as u32
}
