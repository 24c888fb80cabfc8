//! The medals that a campaign gives for a win, by its score.

use super::toml::Node;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// The least scores that earn the two better medals. Any win earns bronze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals {
    pub gold: u64,
    pub silver: u64,
    /// The line and column that give them.
    pub place: (usize, usize),
}

impl Medals {
    pub(super) fn read(node: &Node) -> Self {
        let mut fields = node.fields();
        let gold = fields.need("gold").map_or(u32::MAX, |node| node.number(0..=u32::MAX));
        let silver = fields.optional("silver", 0..=gold).unwrap_or(gold);
        Self { gold: gold.into(), silver: silver.into(), place: node.site.place() }
    }

    /// The least score for each medal that a win can end with, the best medal first.
    pub fn thresholds(self) -> Vec<(Medal, u64)> {
        let all = [(Medal::Gold, self.gold), (Medal::Silver, self.silver), (Medal::Bronze, 0)];
        all.into_iter().filter(|&(medal, score)| self.earned_by(score) == medal).collect()
    }

    pub fn earned_by(self, score: u64) -> Medal {
        if score >= self.gold {
            Medal::Gold
        } else if score >= self.silver {
            Medal::Silver
        } else {
            Medal::Bronze
        }
    }
}
