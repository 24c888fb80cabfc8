//! Making each level of a draft as hard as its place in the run asks for, one after the other.
//!
//! The beam search first finds the most might under which the heroes who have come so far can leave the level at all.
//! The level gets a share of that. Then the beam plays it in earnest, once with each relic on offer.

use super::draft::Tuning;
use super::tables::{DepthTable, Rank, TABLES};
use engine::base::rng::Rng;
use engine::content::campaign::Content;
use engine::game::actor::percent;
use engine::game::command::Command;
use engine::game::state::State;
use solver::beam::{self, Settings, Weights};
use solver::machine::{Machine, parallel_map};

/// In percent: how far the weights of the probes stray from the usual ones.
const SPREAD: usize = 30;

type Line = Vec<Command>;

pub struct Squeeze<'s> {
    /// With the tuning so far.
    pub content: Content,
    pub start: &'s (dyn Fn(&Content) -> State + Sync),
    pub rank: &'s Rank,
    pub machine: &'s dyn Machine,
}

/// The most might under which a level was left, and the lines that left it.
struct Limit {
    might: u32,
    lines: Vec<Line>,
}

impl Squeeze<'_> {
    /// A win, and the tuning that it is a win under. Searches are made in batches, so the cores make no difference.
    pub fn run(mut self) -> Option<(Line, Tuning)> {
        let mut tuning = Tuning::usual();
        let mut lines = vec![Line::new()];
        for (level, depth) in TABLES.depths.iter().enumerate() {
            let limit = self.limit(level, depth, &lines)?;
            let might = percent(limit.might, self.rank.shares[level])
                .clamp(depth.might[0].min(limit.might), depth.might[1]);
            tuning.might[level] = might;
            self.content.data.rules.might[level] = might;
            let is_last = level + 1 == TABLES.depths.len();
            let played = if is_last && might == limit.might { Vec::new() } else { self.play(level, &lines) };
            // So narrow a beam may fail where it has won under more.
            lines = if played.is_empty() {
                tuning.might[level] = limit.might;
                self.content.data.rules.might[level] = limit.might;
                limit.lines
            } else {
                played
            };
        }
        Some((lines.into_iter().next()?, tuning))
    }

    /// Each round probes one and two strides on from the most that was won, or back from the least that was lost.
    fn limit(&self, level: usize, depth: &DepthTable, lines: &[Line]) -> Option<Limit> {
        let rounds = self.rank.rounds[level];
        let highest = depth.might[1] * 100 / self.rank.shares[level];
        let mut best: Option<Limit> = None;
        let mut stride = TABLES.stride;
        // Harm grows with the square of might, so slack counts about half.
        let mut lowest = depth.likely_limit * 100 / (100 + self.rank.slack / 2);
        for round in 0.. {
            let mights = match &best {
                Some(best) if round >= rounds || best.might >= highest => break,
                Some(best) => [1, 2].map(|strides| percent(best.might, 100 + strides * stride).min(highest)),
                None if lowest < TABLES.least_might => return None,
                None => [percent(lowest, 100 - 2 * stride), lowest],
            };
            let probe = |nth: usize| self.probe(level, mights[nth], 2 * round + nth, lines);
            let [near, far] = parallel_map(self.machine, vec![0, 1], probe).try_into().ok()?;
            if best.is_none() {
                lowest = percent(mights[0], 100 - stride);
            }
            if far.is_none() && (best.is_some() || near.is_some()) {
                stride = (stride / 2).max(2);
            }
            best = far.or(near).or(best);
        }
        best
    }

    fn probe(&self, level: usize, might: u32, nth: usize, lines: &[Line]) -> Option<Limit> {
        let mut content = self.content.clone();
        content.data.rules.might[level] = might;
        let start = (self.start)(&content);
        let rng = &mut Rng::stream(start.seed, "weights", &[level as u64, nth as u64]);
        let width = self.rank.probe_widths[level];
        let settings =
            Settings::plain(width, Weights::for_survival().varied(SPREAD, rng)).picking(vec![nth; level + 1]);
        let lines = beam::cross_level(&content, &start, &lines[..width.min(lines.len())], settings.hasty());
        (!lines.is_empty()).then_some(Limit { might, lines })
    }

    /// The best lines with each relic, in turn.
    fn play(&self, level: usize, lines: &[Line]) -> Vec<Line> {
        let start = (self.start)(&self.content);
        let width = self.rank.width;
        let with = |pick: usize| {
            let rng = &mut Rng::stream(start.seed, "weights", &[level as u64, pick as u64]);
            let weights = if level == 0 && pick > 0 {
                Weights::for_survival().varied(SPREAD, rng)
            } else {
                Weights::for_survival()
            };
            beam::cross_level(
                &self.content,
                &start,
                lines,
                Settings::plain(width, weights).picking(vec![pick; level + 1]),
            )
        };
        let found = parallel_map(self.machine, (0..TABLES.choices).collect(), with);
        (0..width)
            .flat_map(|nth| found.iter().filter_map(move |lines| lines.get(nth).cloned()))
            .take(width)
            .collect()
    }
}
