//! A Descent's place among the classes and ranks.

use chrono::NaiveDate;
use engine::base::text::capitalised;
use engine::content::campaign::Content;
use engine::content::manifest::DESCENT_RULES;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::LazyLock;

/// As much of `data/descent/ranks.toml` as a ranking needs.
#[derive(Default, Deserialize)]
pub struct Ladder {
    /// The ids of the built-in ones, in the order of the menu.
    pub classes: Vec<String>,
    pub ranks: Vec<IgnoredAny>,
}

pub static LADDER: LazyLock<Ladder> =
    LazyLock::new(|| toml::from_str(include_str!("../../../data/descent/ranks.toml")).unwrap_or_default());

/// Scores and streaks are kept for each of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rung {
    pub class: String,
    pub rank: u32,
    /// The [`DESCENT_RULES`] that it was made under. A stored summary's checksum covers none of the first.
    #[serde(default = "first_rules", skip_serializing_if = "are_first_rules")]
    pub rules: u32,
    /// The class's, where that is more than its id with a capital.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

fn first_rules() -> u32 {
    1
}

fn are_first_rules(rules: &u32) -> bool {
    *rules == first_rules()
}

impl Rung {
    /// Under today's rules.
    pub fn new(class: &str, rank: u32) -> Self {
        Self { class: class.into(), rank, rules: DESCENT_RULES, name: None }
    }

    /// `None` unless the content is a Descent.
    pub fn of(content: &Content) -> Option<Self> {
        let (descent, terms) = (content.about.descent.as_ref()?, &content.about.terms);
        let rung = Self { rules: terms.rules, ..Self::new(&descent.class, descent.rank) };
        let is_named = !terms.class_name.is_empty() && terms.class_name != rung.class_name();
        Some(Self { name: is_named.then(|| terms.class_name.clone()), ..rung })
    }

    pub fn has_old_rules(&self) -> bool {
        self.rules < DESCENT_RULES
    }

    /// Its place in the menu; a mod's class has none.
    pub fn class_index(&self) -> Option<usize> {
        LADDER.classes.iter().position(|id| *id == self.class)
    }

    pub fn class_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| capitalised(&self.class))
    }

    /// The day whose Daily this is with that seed. The seed spells the date, however the run was started.
    pub fn daily(&self, seed: u64) -> Option<NaiveDate> {
        let digits = u32::try_from(seed).ok()?;
        if self.rank != 0 || !(2000..3000).contains(&(digits / 10_000)) {
            return None;
        }
        NaiveDate::from_ymd_opt((digits / 10_000) as i32, digits / 100 % 100, digits % 100)
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{} rank {}", self.class_name(), self.rank))
    }
}
