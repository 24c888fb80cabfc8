//! What an assignment gives points for.

use engine::content::toml::{Node, choose};
use records::log::audit::summary::Outcome;
use records::log::read::line::CLASSIC_KINDS;
use records::log::report::{Row, figures};
use serde::{Serialize, Serializer};
use std::fmt;
use std::ops::RangeInclusive;

/// In hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub u64);

impl Points {
    pub fn sum(all: impl Iterator<Item = Self>) -> Self {
        Self(all.map(|points| points.0).sum())
    }

    pub fn as_decimal(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_decimal().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            to.serialize_u64(self.0 / 100)
        } else {
            to.serialize_f64(self.as_decimal())
        }
    }
}

#[derive(Debug)]
enum Test {
    /// An index into [`CLASSIC_KINDS`].
    Event(usize, RangeInclusive<u64>),
    Field(String, RangeInclusive<u64>),
    Outcome(Outcome),
}

#[derive(Debug)]
pub struct Criterion {
    pub name: String,
    pub points: Points,
    test: Test,
}

impl Criterion {
    pub fn read(node: &Node) -> Option<Self> {
        let mut fields = node.fields();
        let name = fields.name();
        let points = Points(fields.need("points").map_or(0, Node::hundredths).into());
        let [event, field, outcome] = ["event", "field", "outcome"].map(|key| fields.get(key));
        let at_least = fields.get("at_least");
        let at_most = fields.get("at_most");
        let test = match (event, field, outcome) {
            (Some(event), None, None) => {
                let kinds: Vec<_> = CLASSIC_KINDS.into_iter().zip(0..).collect();
                Test::Event(event.choice("event", &kinds)?, read_range(at_least, at_most, 1))
            }
            (None, Some(field), None) => {
                if at_least.is_none() && at_most.is_none() && !fields.has_typo_for(&["at_least", "at_most"]) {
                    field.key_site.error("a field needs a bound; add `at_least = ...` or `at_most = ...`");
                }
                let known = figures(&Row::default());
                let names: Vec<_> = known.keys().map(|name| (name.as_str(), name)).collect();
                let name = choose(field.site, "field", field.text()?, &names)?;
                Test::Field(name.clone(), read_range(at_least, at_most, 0))
            }
            (None, None, Some(outcome)) => {
                for bound in [at_least, at_most].into_iter().flatten() {
                    bound.key_site.error("an outcome is not counted; remove this line");
                }
                Test::Outcome(outcome.choice("outcome", &Outcome::ALL.map(|it| (it.word(), it)))?)
            }
            (None, None, None) if !node.is_table() || fields.has_typo_for(&["event", "field", "outcome"]) => {
                return None;
            }
            _ => {
                node.site
                    .error("this tests no one thing; give exactly one of `event`, `field` and `outcome`");
                return None;
            }
        };
        Some(Self { name, points, test })
    }
}

/// `default_least` applies only if neither bound is given.
fn read_range(at_least: Option<&Node>, at_most: Option<&Node>, default_least: u64) -> RangeInclusive<u64> {
    let number = |node: &Node| u64::from(node.number(0..=u32::MAX));
    let Some(at_most) = at_most else {
        return at_least.map_or(default_least, number)..=u64::MAX;
    };
    let range = at_least.map_or(0, number)..=number(at_most);
    if range.is_empty() {
        at_most.site.reject(|| "no game can meet this; make `at_most` no less than `at_least`".into());
    }
    range
}

/// For each criterion, whether the game meets it.
pub fn met_by(criteria: &[Criterion], game: &Row) -> Vec<bool> {
    let summary = &game.audit.summary;
    let figures = figures(game);
    let is_met = |criterion: &Criterion| match &criterion.test {
        Test::Event(kind, range) => range.contains(&summary.kinds[*kind]),
        Test::Field(name, range) => figures[name].is_some_and(|figure| range.contains(&figure)),
        Test::Outcome(outcome) => summary.outcome == *outcome,
    };
    criteria.iter().map(is_met).collect()
}
