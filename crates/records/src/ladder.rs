//! A Descent's place among the classes and ranks.

use chrono::NaiveDate;
use engine::content::campaign::Content;
use engine::content::ladder::classes;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Scores and streaks are kept for each of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rung {
    pub class: String,
    pub rank: u32,
}

impl Rung {
    /// `None` unless the content is a Descent.
    pub fn of(content: &Content) -> Option<Self> {
        content.about.descent.as_ref().map(|it| Self { class: it.class.clone(), rank: it.rank })
    }

    /// Its place in the menu; a class that this version does not know has none.
    pub fn class_index(&self) -> Option<usize> {
        classes().iter().position(|class| class.id == self.class)
    }

    pub fn class_name(&self) -> &str {
        match self.class_index() {
            Some(index) => &classes()[index].name,
            None => &self.class,
        }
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
