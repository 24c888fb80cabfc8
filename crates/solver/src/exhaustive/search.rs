//! Best-first search over all states of real play, with a transposition table. If it comes to an end, it has proven
//! that there is no win, or none better than its best.

use super::caveats::Caveats;
use super::packing::Packed;
use crate::findings::{Finding, Findings, Line};
use crate::play::{MEMORY, Search, bulk};
use crate::portfolio::Task;
use crate::proof::Proof;
use crate::shortcuts::Shortcuts;
use engine::base::position::Pos;
use engine::game::command::Command;
use engine::game::state::State;
use engine::game::step::step;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MOST_BYTES: usize = 4 * MEMORY;
const BYTES_PER_NODE: usize = 112;
/// No search of a larger level would end, and one state of it would take too long.
const MOST_CELLS: i32 = 10_000;

/// The hero walks over quiet ground to `cell`, and gives a command there.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    cell: Pos,
    command: Command,
}

/// One way to reach a state.
#[derive(Clone, Copy)]
struct Node {
    state: u32,
    hp: u32,
    edge: Option<Edge>,
}

#[derive(Default)]
struct Tree {
    packed: Packed,
    nodes: Vec<Node>,
    /// The most HP with which each state was reached. Where less may help, each HP has an entry of its own.
    most_hp: foldhash::HashMap<(u32, u32), u32>,
    /// The fewest kills and potions first and then the most HP, so that few states are improved on later.
    open: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
}

#[derive(Default)]
pub struct ExhaustiveSearch {
    caveats: Caveats,
    /// `None` once it has ended or given up.
    tree: Option<Tree>,
    best: Option<u64>,
}

impl ExhaustiveSearch {
    pub fn new(task: &Task, search: &Search) -> Self {
        let mut exhaustive = Self::default();
        let mut levels = task.content.levels();
        if !task.from.is_over() && levels.all(|it| it.tiles.width() * it.tiles.height() <= MOST_CELLS) {
            exhaustive.caveats = Caveats::of(task.content, task.shortcuts);
            exhaustive.begin(task, search);
        }
        exhaustive
    }

    /// With a proof, or for lack of memory.
    pub fn has_ended(&self) -> bool {
        self.tree.is_none()
    }

    /// Expands one node.
    pub fn advance(&mut self, task: &Task, search: &Search, known: &mut Findings) {
        let Some(mut tree) = self.tree.take() else { return };
        let Some((Reverse(spent), _, Reverse(node))) = tree.open.pop() else {
            let no_win = Finding::NoWin(Proof::Exhausted { states: tree.packed.count() });
            known.add(self.best.map_or(no_win, Finding::Bound));
            return;
        };
        let Some(caveats) = self.expand(&mut tree, node, spent, &task.from, search, known) else { return };
        if caveats != self.caveats {
            self.caveats = caveats;
            self.begin(task, search);
        } else if tree.packed.bytes + tree.nodes.len() * BYTES_PER_NODE <= MOST_BYTES {
            self.tree = Some(tree);
        }
    }

    fn begin(&mut self, task: &Task, search: &Search) {
        let mut tree = Tree::default();
        self.add(&mut tree, task.from.clone(), None, 0, search);
        self.tree = Some(tree);
    }

    fn entry_of(&self, node: Node) -> (u32, u32) {
        (node.state, if self.caveats.allows(Shortcuts::MOST_HP) { 0 } else { node.hp })
    }

    fn add(&self, tree: &mut Tree, mut state: State, edge: Option<Edge>, spent: u32, search: &Search) {
        let hp = state.hero.hp;
        let bulk = bulk(&state);
        if let Some(quiet) = self.caveats.quiet_ground(search, &state)
            && let Some(&first) = quiet.reached().iter().min()
        {
            state.hero.pos = first;
        }
        search.meter.charge(2 + bulk / 1024);
        let node = Node { state: tree.packed.put(state, bulk) as u32, hp, edge };
        let most = tree.most_hp.entry(self.entry_of(node)).or_default();
        if hp > *most {
            *most = hp;
            tree.open.push((Reverse(spent), hp, Reverse(tree.nodes.len() as u32)));
            tree.nodes.push(node);
        }
    }

    /// Adds all that follows from a node. Returns the caveats known afterwards, or `None` if it is too much.
    fn expand(
        &mut self,
        tree: &mut Tree,
        parent: u32,
        spent: u32,
        from: &State,
        search: &Search,
        known: &mut Findings,
    ) -> Option<Caveats> {
        let node = tree.nodes[parent as usize];
        let mut caveats = self.caveats.clone();
        if tree.most_hp.get(&self.entry_of(node)) != Some(&node.hp) {
            return Some(caveats);
        }
        let mut play = search.start(&tree.packed.get(node.state as usize, node.hp));
        let bulk = play.bulk();
        search.meter.charge(2 + bulk / 512);
        caveats.note_state(&play);
        let quiet = self.caveats.quiet_ground(search, &play.state);
        let moves = self.caveats.moves(&mut play, quiet.as_ref());
        if bulk * moves.len() > MEMORY {
            return None;
        }
        let mut events = Vec::new();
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
            let edge = Edge { parent, cell, command };
            let score = next.score(play.data());
            if score > self.best {
                self.best = score;
                known.add(Finding::Win(self.line(tree, edge, from, search)?));
            } else if !next.is_over() {
                let spent = spent + next.tally.kills + next.tally.potions_drunk;
                self.add(tree, next, Some(edge), spent, search);
            }
        }
        Some(caveats)
    }

    /// Plays the way to a win from the start, with the walks filled in.
    fn line(&self, tree: &Tree, last: Edge, from: &State, search: &Search) -> Option<Line> {
        let edges: Vec<Edge> =
            std::iter::successors(Some(last), |it| tree.nodes[it.parent as usize].edge).collect();
        let mut state = from.clone();
        let mut commands = Vec::new();
        let mut act = |state: &mut State, command| {
            commands.push(command);
            search.meter.charge(1);
            step(state, search.content, command, &mut Vec::new()).ok()
        };
        for &Edge { cell, command, .. } in edges.iter().rev() {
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
