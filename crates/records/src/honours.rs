//! Medals and conducts, as `data/descent/honours.toml` sets them.

use crate::ladder::Rung;
use engine::content::campaign::Content;
use engine::content::level::Spawn;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::step::step;
use serde::Deserialize;
use std::sync::LazyLock;

/// A Descent that was written out can be edited into any size, and the wait must stay short.
const MOST_MONSTERS_PAID_FOR: usize = 100;

#[derive(Default, Deserialize)]
pub struct Honours {
    steps_for_each_monster: u64,
    /// For each version of Descent's rules, from the first.
    medals: Vec<Medals>,
    conducts: Vec<Conduct>,
}

/// The best first.
#[derive(Deserialize)]
pub struct Medals(Vec<Medal>);

#[derive(Deserialize)]
pub struct Medal {
    pub name: String,
    percent: u64,
}

#[derive(Deserialize)]
struct Conduct {
    name: String,
    broken_by: Deed,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    Potion,
    Purchase,
    Breakage,
}

pub static HONOURS: LazyLock<Honours> =
    LazyLock::new(|| toml::from_str(include_str!("../../../data/descent/honours.toml")).unwrap_or_default());

impl Medal {
    /// The least score that earns it.
    pub fn needs(&self, best: u64) -> u64 {
        best.saturating_mul(self.percent).div_ceil(100)
    }
}

impl Medals {
    pub fn earned(&self, score: u64, best: u64) -> Option<&Medal> {
        self.0.iter().find(|medal| score >= medal.needs(best))
    }

    /// The least medal that `score` falls short of.
    pub fn next(&self, score: u64, best: u64) -> Option<&Medal> {
        self.0.iter().rfind(|medal| score < medal.needs(best))
    }
}

impl Honours {
    /// The solver's budget for the score that medals are measured against.
    pub fn steps(&self, content: &Content) -> u64 {
        let things = content.levels().flat_map(|level| level.things());
        let monsters = things.filter(|(_, spawn)| matches!(spawn, Spawn::Monster(_))).count();
        self.steps_for_each_monster * monsters.clamp(1, MOST_MONSTERS_PAID_FOR) as u64
    }

    /// Those of the rules that a run was played under.
    pub fn medals(&self, rung: &Rung) -> &Medals {
        &self.medals[(rung.rules as usize).clamp(1, self.medals.len()) - 1]
    }

    pub fn conducts(&self) -> impl Iterator<Item = &str> {
        self.conducts.iter().map(|conduct| conduct.name.as_str())
    }

    /// The names of the conducts that a run with these commands has kept.
    pub fn conducts_kept(&self, content: &Content, seed: u64, commands: &[Command]) -> Vec<&str> {
        let mut state = State::new(content, seed, &mut Vec::new());
        let mut done = Vec::new();
        for &command in commands {
            let mut events = Vec::new();
            // A refused command has no events.
            let _ = step(&mut state, content, command, &mut events);
            // An ability may cost gold too, but nothing is bought with it.
            let is_trade = events.iter().any(|event| matches!(event, Event::UsedFixture { .. }));
            done.extend(events.iter().filter_map(|event| match *event {
                Event::Used(_) => Some(Deed::Potion),
                Event::Bought { .. } => Some(Deed::Purchase),
                Event::Paid(item) if is_trade && item.def == content.data.rules.gold => Some(Deed::Purchase),
                Event::WeaponBroke(_) => Some(Deed::Breakage),
                _ => None,
            }));
        }
        self.conducts.iter().filter(|it| !done.contains(&it.broken_by)).map(|it| it.name.as_str()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_medal_begins_at_its_very_threshold() {
        let medals = &HONOURS.medals[0];
        let names = |score| [medals.earned(score, 201), medals.next(score, 201)].map(|it| Some(&*it?.name));
        assert_eq!(names(0), [Some("Bronze"), Some("Silver")]);
        assert_eq!(names(170), [Some("Silver"), Some("Gold")]);
        assert_eq!(names(171), [Some("Gold"), Some("Platinum")]);
        assert_eq!(names(u64::MAX), [Some("Platinum"), None]);
    }

    /// A Descent's medal is worked out from its stored scores, so another threshold would change it.
    #[test]
    fn the_first_rules_keep_their_thresholds_and_todays_have_their_own() {
        let first: Vec<_> = HONOURS.medals[0].0.iter().map(|it| (it.name.as_str(), it.percent)).collect();
        assert_eq!(first, [("Platinum", 100), ("Gold", 85), ("Silver", 60), ("Bronze", 0)]);
        assert_eq!(HONOURS.medals.len() as u32, Rung::new("knight", 0).rules);
    }
}
