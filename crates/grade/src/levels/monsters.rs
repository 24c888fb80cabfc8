//! The monsters that a log meets and kills, against those that the levels have.

use super::blockers::Blocker;
use super::stock::Stage;
use super::{Checked, require};
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::content::registry::Registry;

#[derive(Clone, Copy)]
pub struct Foe {
    pub kind: MonsterId,
    pub pos: Pos,
    pub hp: u32,
}

pub struct Monsters<'a> {
    data: &'a Registry,
    stage: &'a Stage,
    is_classic: bool,
    /// The one that was attacked last.
    pub foe: Option<Foe>,
    /// On this level.
    pub kills: Vec<(MonsterId, Pos)>,
    /// The kinds that were left alive on earlier levels.
    left_behind: Vec<MonsterId>,
    /// Those of them that the classic game has shown on this level.
    leftovers: Vec<(MonsterId, Pos)>,
}

impl<'a> Monsters<'a> {
    pub fn new(data: &'a Registry, stage: &'a Stage, is_classic: bool) -> Self {
        Self {
            data,
            stage,
            is_classic,
            foe: None,
            kills: Vec::new(),
            left_behind: Vec::new(),
            leftovers: Vec::new(),
        }
    }

    pub fn go_on_to(&mut self, stage: &'a Stage) {
        let alive: Vec<_> =
            self.stage.monsters.keys().filter(|&&kind| self.require_alive(kind).is_ok()).collect();
        self.left_behind.extend(alive);
        self.stage = stage;
        self.foe = None;
        self.kills.clear();
        self.leftovers.clear();
    }

    fn killed(&self, kind: MonsterId) -> usize {
        self.kills.iter().filter(|&&(killed, _)| killed == kind).count()
    }

    pub fn require_alive(&self, kind: MonsterId) -> Checked {
        let name = &self.data[kind].name;
        let count = self.stage.monsters.get(&kind).copied().unwrap_or(0);
        require(self.killed(kind) < count, || match count {
            0 => format!("{} has no {name}", self.stage.name),
            _ => format!("{} has no further {name}: it had {count}", self.stage.name),
        })
    }

    pub fn attack(&mut self, foe: Foe) -> Checked {
        self.foe = Some(foe);
        if self.is_classic && self.left_behind.contains(&foe.kind) {
            Ok(())
        } else {
            self.require_alive(foe.kind)
        }
    }

    pub fn kill(&mut self) -> Checked {
        let Some(Foe { kind, pos, hp }) = self.foe.take() else { return Ok(()) };
        if self.is_classic && (hp > 0 || self.leftovers.contains(&(kind, pos))) {
            self.leftovers.retain(|&other| other != (kind, pos));
            if hp > 0 {
                self.leftovers.push((kind, pos));
            }
            let name = &self.data[kind].name;
            return require(self.left_behind.contains(&kind), || {
                format!("no {name} was left on an earlier level")
            });
        }
        self.require_alive(kind)?;
        self.kills.push((kind, pos));
        Ok(())
    }

    /// Checks that the hero can have come to at least one of these cells.
    pub fn require_reachable(&self, cells: &[Pos]) -> Checked {
        if cells.iter().any(|&pos| self.blocker_of(pos).is_none()) {
            return Ok(());
        }
        let Some(blocker) = cells.first().and_then(|&pos| self.blocker_of(pos)) else { return Ok(()) };
        let name = &self.data[blocker.kind].name;
        Err(format!("the {name} at {} bars the only way there, and was not killed", blocker.pos))
    }

    /// A log does not tell which monster of a kind has died, so any kill of that kind may have cleared the way.
    fn blocker_of(&self, pos: Pos) -> Option<&Blocker> {
        let in_the_way = || self.stage.blockers.iter().filter(|blocker| blocker.hides(pos));
        let count_in_the_way = |kind| in_the_way().filter(|blocker| blocker.kind == kind).count();
        in_the_way().find(|blocker| count_in_the_way(blocker.kind) > self.killed(blocker.kind))
    }
}
