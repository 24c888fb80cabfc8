//! What many routes used between them, and how they chose.

use super::trial::Trial;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const KINDS: [&str; 5] = ["monsters", "items", "traits", "abilities", "fixtures"];

/// A number of runs.
#[derive(Clone, Copy, Default)]
struct Runs {
    offered: u32,
    used: u32,
}

#[derive(Default)]
pub struct Coverage {
    /// By kind and name.
    things: BTreeMap<(&'static str, String), Runs>,
    /// By kind of fixture and choice.
    choices: BTreeMap<(String, String), Runs>,
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

/// Each level's shrine and pedlar has a name of its own, such as "Clay Shrine".
fn kind_of(fixture: &Value) -> String {
    text(fixture).rsplit(' ').next().unwrap_or_default().into()
}

impl Runs {
    fn add(&mut self, is_used: bool) {
        (self.offered, self.used) = (self.offered + 1, self.used + u32::from(is_used));
    }

    fn percent(self) -> u32 {
        100 * self.used / self.offered.max(1)
    }
}

impl Coverage {
    pub fn add(&mut self, trial: &Trial) {
        let usage = &trial.answer["usage"];
        for thing in &trial.defined {
            self.things.entry(thing.clone()).or_default();
        }
        for (kind, part) in KINDS.into_iter().flat_map(|kind| [(kind, "used"), (kind, "unused")]) {
            for name in each(&usage[kind][part]) {
                self.things.entry((kind, text(name))).or_default().add(part == "used");
            }
        }
        // A run counts once, however many of its fixtures have a choice.
        let choices = |part: &str| -> BTreeSet<(String, String)> {
            let of = |at: &Value| {
                each(&at[part]).map(|it| (kind_of(&at["fixture"]), text(it))).collect::<Vec<_>>()
            };
            each(&usage["choices"]).flat_map(of).collect()
        };
        let taken = choices("taken");
        for choice in choices("offered") {
            let is_taken = taken.contains(&choice);
            self.choices.entry(choice).or_default().add(is_taken);
        }
    }

    /// Each with its share of the runs that offer it, the most taken first.
    pub fn choices_at(&self, fixture: &str) -> Vec<String> {
        let mut choices: Vec<_> = self.choices.iter().filter(|((at, _), _)| at == fixture).collect();
        choices.sort_by_key(|(_, runs)| std::cmp::Reverse((runs.percent(), runs.offered)));
        let line = |((_, name), runs): (&(String, String), &Runs)| {
            format!("{name} {}% ({}/{})", runs.percent(), runs.used, runs.offered)
        };
        choices.into_iter().map(line).collect()
    }

    pub fn print(&self) {
        if self.things.is_empty() {
            return;
        }
        println!("\nUsed in none of those routes, with the number of runs that offered it");
        for kind in KINDS {
            let of_kind = || self.things.iter().filter(|((its, _), _)| *its == kind);
            let unused = of_kind().filter(|(_, runs)| runs.used == 0);
            let unused: Vec<_> =
                unused.map(|((_, name), runs)| format!("{name} ({})", runs.offered)).collect();
            paragraph(&format!("{kind}, {} of {}", unused.len(), of_kind().count()), &unused);
        }
        println!("\nChoices, by their share of the runs that offer them");
        for fixture in self.choices.keys().map(|(fixture, _)| fixture).collect::<BTreeSet<_>>() {
            paragraph(fixture, &self.choices_at(fixture));
        }
    }
}

pub fn paragraph(lead: &str, list: &[String]) {
    let options = textwrap::Options::new(110).initial_indent("  ").subsequent_indent("    ");
    let colon = if list.is_empty() { "" } else { ": " };
    println!("{}", textwrap::fill(&format!("{lead}{colon}{}", list.join(", ")), options));
}
