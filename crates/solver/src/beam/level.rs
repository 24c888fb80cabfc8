//! The beam on one level. Each layer holds the most promising lines with one more deed than the last, and the best of
//! all layers take the stairs.

use super::Settings;
use super::exits::Exits;
use super::transpositions::{Quota, TranspositionTable};
use crate::evaluation::{Breadth, Candidate, Evaluator, WayDown, hp, percent};
use crate::play::{MEMORY, Play, Search, Snapshot, bulk};
use smallvec::SmallVec;

/// Monsters that spawn for ever must not make layers for ever.
const MOST_LAYERS: usize = 200;
/// For each place in a layer, so many deeds are tried at most, once it has any line.
const TRIES: usize = 3;
/// One line in so many hurries, or all might put the way down off until it cannot be paid for.
const HURRIED: usize = 3;
/// To a line that hurries, the way down weighs so many times its HP more.
const HASTE: i64 = 2;

struct Node {
    line: Snapshot,
    value: i64,
    way_down: WayDown,
    candidates: Vec<Candidate>,
}

/// A node of the layer, and one of its candidates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    node: usize,
    candidate: usize,
}

pub struct LevelBeam {
    evaluator: Evaluator,
    width: usize,
    layer: Vec<Node>,
    /// What is left to try from the layer, the most promising last.
    edges: Vec<Edge>,
    tries: usize,
    next: Vec<Node>,
    table: TranspositionTable,
    quota: Quota,
    /// Those that the quota kept out, each with its parent. They fill what room is left.
    spare: Vec<(Snapshot, usize)>,
    exits: Exits,
    layers: usize,
    /// The layer that had the best exit.
    best_layer: usize,
    /// The best line of the last layer that had any.
    pub furthest: Snapshot,
}

impl LevelBeam {
    /// The arrivals are all on one level, the best first. There is at least one.
    pub fn new(arrivals: &[Snapshot], settings: &Settings, search: &Search) -> Self {
        let first = search.resume(&arrivals[0], settings.stealth);
        let tiles = &first.state.level.tiles;
        let node_bytes = bulk(&first.state) + 12 * (tiles.width() * tiles.height()) as usize;
        let width = settings.width.min(MEMORY / node_bytes).max(1);
        let mut beam = Self {
            evaluator: Evaluator::new(&first, settings.weights),
            width,
            layer: Vec::new(),
            edges: Vec::new(),
            tries: 0,
            next: Vec::new(),
            table: TranspositionTable::default(),
            quota: Quota::for_width(width),
            spare: Vec::new(),
            exits: Exits::new(width),
            layers: 0,
            best_layer: 0,
            furthest: first.into_snapshot(),
        };
        for arrival in arrivals.iter().take(2 * width) {
            if let Some(play) = beam.attempt(arrival, None, settings, search) {
                beam.add(play, WayDown::default(), settings);
            }
        }
        beam
    }

    /// Tries one deed, or moves on to the next layer. At the end it returns the lines that have left the level.
    pub fn advance(&mut self, settings: &Settings, search: &Search) -> Option<Vec<Snapshot>> {
        let has_room =
            self.next.len() < self.width && (self.next.is_empty() || self.tries < TRIES * self.width);
        if has_room && let Some(edge) = self.edges.pop() {
            self.tries += 1;
            self.expand(edge, settings, search);
            return None;
        }
        for (snapshot, parent) in
            std::mem::take(&mut self.spare).into_iter().take(self.width.saturating_sub(self.next.len()))
        {
            let parent = &self.layer[parent];
            self.add(search.resume(&snapshot, settings.stealth), parent.way_down, settings);
        }
        self.layer = std::mem::take(&mut self.next);
        self.layers += 1;
        if let Some(best) = self.layer.iter().max_by_key(|node| node.value) {
            self.furthest = best.line.clone();
        }
        let is_last_level = self.evaluator.stage + 1 == search.content.stages.len();
        let patience = if is_last_level && settings.takes_first_win { 0 } else { settings.patience };
        let is_over = self.layer.is_empty() || self.layers == MOST_LAYERS;
        if is_over || !self.exits.is_empty() && self.layers > self.best_layer + patience {
            let arrivals = self.exits.take(&self.evaluator, settings.stealth, search);
            if is_over || !arrivals.is_empty() {
                return Some(arrivals);
            }
        }
        self.edges = self.ranked_edges();
        self.tries = 0;
        self.quota = Quota::for_width(self.width);
        None
    }

    /// Does a deed and gathers what it frees. If that cuts the hero off from the spring, it drinks first.
    fn attempt<'a>(
        &self,
        from: &Snapshot,
        candidate: Option<&Candidate>,
        settings: &Settings,
        search: &'a Search,
    ) -> Option<Play<'a>> {
        let spring = self.evaluator.spring;
        let after = |mut play: Play<'a>| {
            if candidate.is_some_and(|it| !play.perform(it.deed, it.hp_needed, spring)) {
                return None;
            }
            play.gather(&self.evaluator.prices);
            (!play.state.is_over() && play.is_allowed_since(&from.state)).then_some(play)
        };
        let mut play = after(search.resume(from, settings.stealth))?;
        if let Some(spring) = spring
            && play.is_cut_off_from(spring)
        {
            let mut refreshed = search.resume(from, settings.stealth);
            refreshed.drink_deep(spring);
            if refreshed.state.turn > from.state.turn {
                return after(refreshed).or(Some(play));
            }
        }
        Some(play)
    }

    fn expand(&mut self, edge: Edge, settings: &Settings, search: &Search) {
        let parent = &self.layer[edge.node];
        let candidate = &parent.candidates[edge.candidate];
        let Some(play) = self.attempt(&parent.line, Some(candidate), settings, search) else {
            return;
        };
        if !self.table.admits(&play.state, play.data()) {
            return;
        }
        if self.quota.admits(&play.state) {
            self.add(play, parent.way_down, settings);
        } else if self.spare.len() < self.width {
            self.spare.push((play.into_snapshot(), edge.node));
        }
    }

    /// A line that has gone back to another floor keeps the way down that it had `before`.
    fn add(&mut self, mut play: Play, before: WayDown, settings: &Settings) {
        let evaluator = &self.evaluator;
        let paths = play.paths();
        let is_here = play.state.stage == evaluator.stage;
        let way_here = evaluator.way_down(&play, &paths);
        let way_down = if is_here { way_here } else { before };
        let value = evaluator.evaluate(&play, &paths, way_down);
        let breadth = Breadth { tactics: settings.tactics, uses_aids: true };
        let candidates = evaluator.candidates(&play, &paths, way_here, breadth);
        let search = play.search;
        let line = play.into_snapshot();
        if is_here && self.exits.offer(&line, &paths, evaluator, search) {
            self.best_layer = self.layers + 1;
        }
        self.next.push(Node { line, value, way_down, candidates });
    }

    /// The candidates of the whole layer: mostly by what they promise, and in between by haste.
    fn ranked_edges(&self) -> Vec<Edge> {
        let mut by_promise = Vec::new();
        let mut by_haste = Vec::new();
        for (node, it) in self.layer.iter().enumerate() {
            for (index, candidate) in it.candidates.iter().enumerate() {
                let edge = Edge { node, candidate: index };
                let promise = it.value + candidate.gain + self.lookahead(it, candidate);
                let way_down = it.way_down.total().saturating_sub(candidate.progress);
                by_promise.push((promise, edge));
                by_haste.push((promise - HASTE * hp(way_down), edge));
            }
        }
        by_promise.sort_by_key(|&(rank, _)| rank);
        by_haste.sort_by_key(|&(rank, _)| rank);
        let mut taken = foldhash::HashSet::default();
        let mut edges = Vec::new();
        loop {
            let ranking = if (edges.len() + 1) % HURRIED == 0 { &mut by_haste } else { &mut by_promise };
            let Some((_, edge)) = ranking.pop() else { break };
            if taken.insert(edge) {
                edges.push(edge);
            }
        }
        edges.reverse();
        edges
    }

    /// Some of what the best other deeds would gain, so that a line is no worse for doing them later.
    fn lookahead(&self, node: &Node, chosen: &Candidate) -> i64 {
        let mut shares = self.evaluator.prices.weights.lookahead.into_iter();
        let mut targets = SmallVec::<[_; 4]>::from_slice(&[chosen.target]);
        let mut sum = 0;
        for other in node.candidates.iter().take_while(|other| other.gain > 0) {
            if !targets.contains(&other.target) {
                let Some(share) = shares.next() else { break };
                targets.push(other.target);
                sum += percent(other.gain, share);
            }
        }
        sum
    }
}
