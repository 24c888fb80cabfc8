//! Tries every command that matters, a share of steps at a time. If it comes to an end, it has proven that there
//! is no win, or none better than its best.

use super::caveats::Caveats;
use super::packing::Packed;
use crate::findings::{Finding, Line};
use crate::lanes::Lane;
use crate::play::MEMORY;
use crate::proof::Proof;
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::State;
use engine::game::step::step;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const MOST_BYTES: usize = 4 * MEMORY;
const BYTES_PER_NODE: usize = 112;
/// No search of a larger level would end, and one state of it would take too long.
const MOST_CELLS: i32 = 10_000;

/// One way to reach a state.
#[derive(Clone, Copy)]
struct Node {
    state: u32,
    hp: u32,
    /// The node before, the cell to which the hero walked from there, and the command.
    origin: Option<(u32, Pos, Command)>,
}

#[derive(Default)]
struct Tree {
    packed: Packed,
    nodes: Vec<Node>,
    /// The most HP with which each state was reached. Where less may help, each HP has an entry of its own.
    most_hp: HashMap<(u32, u32), u32, foldhash::fast::FixedState>,
    /// The fewest kills and potions first and then the most HP, so that few states are improved on later.
    open: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
}

pub struct Exhauster<'a> {
    lane: &'a Lane<'a>,
    caveats: Caveats,
    /// `None` once it has ended or given up.
    tree: Option<Tree>,
    best: Option<u64>,
}

impl<'a> Exhauster<'a> {
    pub fn new(lane: &'a Lane<'a>) -> Self {
        let mut exhauster = Self { lane, caveats: Caveats::default(), tree: None, best: None };
        let mut levels = lane.task.content.levels();
        if !lane.task.from.is_over() && levels.all(|it| it.tiles.width() * it.tiles.height() <= MOST_CELLS) {
            exhauster.caveats = Caveats::of(lane.task.content, lane.task.shortcuts);
            exhauster.begin();
        }
        exhauster
    }

    /// Whether more work would be in vain, which is also so after a proof.
    pub fn has_given_up(&self) -> bool {
        self.tree.is_none()
    }

    /// Goes on where it left off, until the lane is done or its share of steps is spent.
    pub fn work(&mut self) {
        while !self.lane.is_done() && !self.has_given_up() {
            let Some(mut tree) = self.tree.take() else { return };
            let Some((Reverse(spent), _, Reverse(node))) = tree.open.pop() else {
                let no_win = Finding::NoWin(Proof::Exhausted { states: tree.packed.count() });
                return self.lane.post(self.best.map_or(no_win, Finding::Bound));
            };
            let Some(caveats) = self.expand(&mut tree, node, spent) else { return };
            if caveats != self.caveats {
                self.caveats = caveats;
                self.begin();
            } else if tree.packed.bytes + tree.nodes.len() * BYTES_PER_NODE <= MOST_BYTES {
                self.tree = Some(tree);
            }
        }
    }

    fn begin(&mut self) {
        let (mut tree, start) = (Tree::default(), self.lane.search.start(self.lane.task.from));
        self.add(&mut tree, start.bulk(), start.state, None, 0);
        self.tree = Some(tree);
    }

    fn entry_of(&self, node: Node) -> (u32, u32) {
        (node.state, if self.caveats.allows(Shortcuts::MOST_HP) { 0 } else { node.hp })
    }

    fn add(
        &self,
        tree: &mut Tree,
        bulk: usize,
        mut state: State,
        origin: Option<(u32, Pos, Command)>,
        spent: u32,
    ) {
        let (search, hp) = (&self.lane.search, state.hero.hp);
        if let Some(&first) =
            self.caveats.quiet_ground(search, &state).as_ref().and_then(|it| it.reached().iter().min())
        {
            state.hero.pos = first;
        }
        search.meter.charge(2 + bulk / 1024);
        let node = Node { state: tree.packed.put(state, bulk) as u32, hp, origin };
        let most = tree.most_hp.entry(self.entry_of(node)).or_default();
        if hp > *most {
            *most = hp;
            tree.open.push((Reverse(spent), hp, Reverse(tree.nodes.len() as u32)));
            tree.nodes.push(node);
        }
    }

    /// Adds all that follows from a node. Returns the caveats known afterwards, or `None` if it is too much.
    fn expand(&mut self, tree: &mut Tree, number: u32, spent: u32) -> Option<Caveats> {
        let (search, node, mut caveats) =
            (&self.lane.search, tree.nodes[number as usize], self.caveats.clone());
        if tree.most_hp.get(&self.entry_of(node)) != Some(&node.hp) {
            return Some(caveats);
        }
        let mut play = search.start(&tree.packed.get(node.state as usize, node.hp));
        let (bulk, mut events) = (play.bulk(), Vec::new());
        search.meter.charge(2 + bulk / 512);
        caveats.note_state(&play);
        let quiet = self.caveats.quiet_ground(search, &play.state);
        let moves = self.caveats.moves(&mut play, quiet.as_ref());
        if bulk * moves.len() > MEMORY {
            return None;
        }
        for (cell, command) in moves {
            let mut next = play.state.clone();
            next.hero.pos = cell;
            events.clear();
            let is_done = step(&mut next, search.content, command, &mut events).is_ok();
            search.meter.charge(2 + bulk / 1024 + events.len() / 4);
            if !is_done || !search.restrictions.fighting && next.tally.damage_dealt > 0 {
                continue;
            }
            caveats.note_events(&events, play.data());
            let (origin, score) = (Some((number, cell, command)), next.score(play.data()));
            if score > self.best {
                self.best = score;
                self.lane.post(Finding::Win(self.line(tree, origin)?));
            } else if !next.is_over() {
                let spent = spent + next.tally.kills + next.tally.potions_drunk;
                self.add(tree, bulk, next, origin, spent);
            }
        }
        Some(caveats)
    }

    /// Plays the way to a win from the start, with the walks filled in.
    fn line(&self, tree: &Tree, last: Option<(u32, Pos, Command)>) -> Option<Line> {
        let moves: Vec<_> =
            std::iter::successors(last, |&(node, ..)| tree.nodes[node as usize].origin).collect();
        let (search, mut state, mut commands) = (&self.lane.search, self.lane.task.from.clone(), Vec::new());
        let mut act = |state: &mut State, command| {
            commands.push(command);
            search.meter.charge(1);
            step(state, search.content, command, &mut Vec::new()).ok()
        };
        for &(_, cell, command) in moves.iter().rev() {
            if state.hero.pos != cell {
                for pos in self.caveats.quiet_ground(search, &state)?.path_to(cell)? {
                    let dir = state.free_step_to(pos)?;
                    act(&mut state, Command::Move(dir))?;
                }
            }
            act(&mut state, command)?;
        }
        Some(Line { score: state.score(&search.content.data)?, commands: commands.into() })
    }
}
