//! Running a rule for every hero that the log could mean.

use super::entry::Objection;
use super::world::{LevelMemory, World};
use engine::content::defs::lexicon::ItemId;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Tag};
use engine::game::event::{Event, Means};
use engine::game::rules::Scene;

/// One way in which an action may have gone.
#[derive(Clone, Debug)]
pub struct Branch {
    pub world: World,
    /// What the log must show for it.
    pub events: Vec<Event>,
    pub objection: Option<Objection>,
    /// Only the classic game would do this.
    pub is_quirk: bool,
}

impl Branch {
    /// No line is due for it.
    pub fn quiet(world: World) -> Self {
        Self { world, events: Vec::new(), objection: None, is_quirk: false }
    }

    pub fn quirk(self) -> Self {
        Self { is_quirk: true, ..self }
    }
}

/// The ways in which an action may have gone. None at all means that it changed the world in place and no line is due.
pub type Branches = Result<Vec<Branch>, Objection>;

pub const DONE: Branches = Ok(Vec::new());

pub fn require(holds: bool, expected: impl FnOnce() -> String) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Objection::Wrong(expected())) }
}

/// Objects to an action but lets it happen, so that the lines after it are not blamed as well.
pub fn despite(check: Result<(), Objection>, mut branches: Vec<Branch>) -> Vec<Branch> {
    if let Err(objection) = check {
        for branch in &mut branches {
            branch.objection = Some(objection.clone());
        }
    }
    branches
}

pub struct Simulation<'a> {
    pub data: &'a Registry,
    pub memory: &'a mut LevelMemory,
}

impl Simulation<'_> {
    /// Runs a rule with each weapon in hand that makes a difference, and bare-handed.
    pub fn run(&mut self, world: &World, rule: impl Fn(&mut Scene, &mut Actor)) -> Vec<Branch> {
        let mut branches = Vec::new();
        let mut bare_handed = Vec::new();
        self.run_as(world, None, &rule, &mut bare_handed);
        // Once one weapon without hooks has made no difference, no other such will.
        let mut plain_ones_matter = true;
        for worn in world.hero.belt(self.data) {
            let is_plain = self.data[worn.item.def].hooks.all().is_empty();
            if is_plain && !plain_ones_matter {
                continue;
            }
            let earlier = branches.len();
            self.run_as(world, Some(worn.tag), &rule, &mut branches);
            let events = branches[earlier..].iter().map(|branch| &branch.events);
            if events.eq(bare_handed.iter().map(|branch| &branch.events)) {
                branches.truncate(earlier);
                // A fatal fight does not name the weapon, which may merely equal the fists.
                let is_fatal = bare_handed.iter().any(|branch| branch.world.hero.hp == 0);
                if is_plain && !is_fatal {
                    plain_ones_matter = false;
                }
            }
        }
        branches.append(&mut bare_handed);
        branches
    }

    /// Where the events show a weapon's attacks and those are in doubt, there is a branch for each count.
    fn run_as(
        &mut self,
        world: &World,
        wielded: Option<Tag>,
        rule: &dyn Fn(&mut Scene, &mut Actor),
        branches: &mut Vec<Branch>,
    ) {
        let mut events = Vec::with_capacity(16);
        let mut after = world.clone();
        let hero = &mut after.hero;
        hero.wielded = wielded;
        let mut scene = Scene::new(self.data, &mut events);
        rule(&mut scene, hero);
        let fallen = scene.fallen;
        let is_shown = |def| events.iter().any(|event| shows_attacks_of(event) == Some(def));
        if let Some(doubt) = world.doubts.iter().find(|doubt| is_shown(doubt.weapon.def)) {
            for &attacks in &doubt.attacks {
                let mut settled = world.clone();
                settled.set_attacks(doubt.tag, attacks);
                self.run_as(&settled, wielded, rule, branches);
            }
            return;
        }
        let weapons = fallen.iter().filter(|item| self.data[item.def].weapon.is_some());
        self.memory.dropped.extend(weapons.map(|item| (item.def, item.damage, item.attacks)));
        for doubt in world.doubts.iter().filter(|doubt| hero.worn_by_tag(doubt.tag).is_none()) {
            self.memory
                .dropped
                .extend(doubt.attacks.iter().map(|&n| (doubt.weapon.def, doubt.weapon.damage, n)));
        }
        after.renumber();
        branches.push(Branch { events, ..Branch::quiet(after) });
    }
}

pub fn shows_attacks_of(event: &Event) -> Option<ItemId> {
    match event {
        Event::Killed { means: Means::Weapon(weapon), .. }
        | Event::Improved { weapon, .. }
        | Event::Shot { bow: weapon, .. } => Some(weapon.def),
        _ => None,
    }
}
