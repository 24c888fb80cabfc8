//! The monsters that a log meets and kills, against those that the levels have.

use super::stock::Stage;
use engine::base::position::Pos;
use engine::content::defs::lexicon::MonsterId;
use engine::content::registry::Registry;

/// Why the levels cannot have given a line.
pub type Fit = Result<(), String>;

pub fn require(holds: bool, reason: impl FnOnce() -> String) -> Fit {
    if holds { Ok(()) } else { Err(reason()) }
}

#[derive(Clone, Copy)]
pub struct Foe {
    pub kind: MonsterId,
    pub pos: Pos,
    pub hp: u32,
}

pub struct Hunt<'a> {
    data: &'a Registry,
    stage: &'a Stage,
    is_classic: bool,
    /// The one that was attacked last.
    pub foe: Option<Foe>,
    /// On this level.
    pub kills: Vec<(MonsterId, Pos)>,
    /// The kinds that were left alive on earlier levels, and those of them that the classic game has shown on this one.
    left_behind: Vec<MonsterId>,
    leftovers: Vec<(MonsterId, Pos)>,
}

impl<'a> Hunt<'a> {
    pub fn new(data: &'a Registry, stage: &'a Stage, is_classic: bool) -> Self {
        let (kills, left_behind, leftovers) = Default::default();
        Self { data, stage, is_classic, foe: None, kills, left_behind, leftovers }
    }

    pub fn go_on_to(&mut self, stage: &'a Stage) {
        let alive: Vec<_> =
            self.stage.monsters.keys().filter(|&&kind| self.require_alive(kind).is_ok()).collect();
        self.left_behind.extend(alive);
        (self.stage, self.foe, self.kills, self.leftovers) = (stage, None, Vec::new(), Vec::new());
    }

    fn killed(&self, kind: MonsterId) -> usize {
        self.kills.iter().filter(|&&(killed, _)| killed == kind).count()
    }

    pub fn require_alive(&self, kind: MonsterId) -> Fit {
        let (name, count) = (&self.data[kind].name, self.stage.monsters.get(&kind).copied().unwrap_or(0));
        require(self.killed(kind) < count, || match count {
            0 => format!("{} has no {name}", self.stage.name),
            _ => format!("{} has no further {name}: it had {count}", self.stage.name),
        })
    }

    pub fn attack(&mut self, foe: Foe) -> Fit {
        self.foe = Some(foe);
        if self.is_classic && self.left_behind.contains(&foe.kind) {
            Ok(())
        } else {
            self.require_alive(foe.kind)
        }
    }

    pub fn kill(&mut self) -> Fit {
        let Some(Foe { kind, pos, hp }) = self.foe.take() else { return Ok(()) };
        if self.is_classic && (hp > 0 || self.leftovers.contains(&(kind, pos))) {
            self.leftovers.retain(|&other| other != (kind, pos));
            self.leftovers.extend((hp > 0).then_some((kind, pos)));
            let name = &self.data[kind].name;
            return require(self.left_behind.contains(&kind), || {
                format!("no {name} was left on an earlier level")
            });
        }
        self.require_alive(kind)?;
        self.kills.push((kind, pos));
        Ok(())
    }

    /// That the hero can have come to one of these cells. A log does not tell which monster of a kind has died.
    pub fn require_open(&self, cells: &[Pos]) -> Fit {
        let in_the_way = |&pos: &Pos| {
            let hiding = || self.stage.blockers.iter().filter(move |blocker| blocker.hides(pos));
            hiding().find(|it| hiding().filter(|other| other.kind == it.kind).count() > self.killed(it.kind))
        };
        let blockers: Option<Vec<_>> = cells.iter().map(in_the_way).collect();
        blockers.unwrap_or_default().first().map_or(Ok(()), |it| {
            Err(format!(
                "the {} at {} bars the only way there, and was not killed",
                self.data[it.kind].name, it.pos
            ))
        })
    }
}
