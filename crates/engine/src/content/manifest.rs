//! A `campaign.toml`.

use super::bundle::MOST_STAGES;
use super::edition::Edition;
use super::medals::Medals;
use super::toml::{LARGEST, Node};
use crate::base::diagnostic::Source;
use crate::base::report::Report;

/// Counts up when a release changes Descent so much that scores cannot be compared.
pub const DESCENT_RULES: u32 = 2;

/// What a campaign says about itself.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub author: String,
    pub description: String,
    pub ending: String,
    /// For a run that is given none.
    pub seed: Option<u64>,
    /// The name of a key script that wins, with the line and column that give it.
    pub solution: Option<(String, (usize, usize))>,
    pub descent: Option<Descent>,
    pub terms: Terms,
    /// Whether decisions can be taken back.
    pub undo: bool,
    pub medals: Option<Medals>,
}

impl About {
    /// Another seed has other weapons and loot, so the campaign's medals do not measure it.
    pub fn medals_for(&self, seed: u64) -> Option<Medals> {
        if self.seed.is_none_or(|own| own == seed) { self.medals } else { None }
    }
}

/// What a Descent was generated for, and what the generator settled on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Descent {
    pub class: String,
    pub rank: u32,
    pub draft: u32,
    /// The sips in each level's spring.
    pub tuning: Vec<u32>,
}

/// What a Descent says of itself, since a later release may have other classes and ranks.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The [`DESCENT_RULES`] that it was made under.
    pub rules: u32,
    pub class_name: String,
    /// The ranks that are in force, each with its number and its rule.
    pub ranks: Vec<(u32, String)>,
}

fn read_descent(node: &Node) -> (Descent, Terms) {
    let mut fields = node.fields();
    let descent = Descent {
        class: fields.need("class").map(Node::name).unwrap_or_default(),
        rank: fields.number("rank", 0..=LARGEST),
        draft: fields.optional("draft", 0..=LARGEST).unwrap_or(0),
        tuning: fields.list("tuning").iter().map(|node| node.number(0..=LARGEST)).collect(),
    };
    // Rank 0's rule holds at no other.
    let numbers = descent.rank.min(1)..;
    let terms = Terms {
        rules: fields.optional("rules", 1..=LARGEST).unwrap_or(1),
        class_name: fields.get("class_name").map(Node::name).unwrap_or_default(),
        ranks: numbers.zip(fields.list("ranks").iter().map(Node::prose)).collect(),
    };
    (descent, terms)
}

/// The edition that a manifest asks for. Its errors are reported when it is read in earnest.
pub fn edition_in(manifest: &Source) -> u32 {
    Manifest::read(&Node::parse(manifest, &Report::default())).edition.number()
}

pub fn name_in(manifest: &Source) -> Option<String> {
    Manifest::read(&Node::parse(manifest, &Report::default())).name
}

pub fn descent_in(manifest: &Source) -> Option<Descent> {
    Manifest::read(&Node::parse(manifest, &Report::default())).about.descent
}

/// Whether a manifest is that of a generated Descent.
pub fn is_descent(manifest: &Source) -> bool {
    Node::parse(manifest, &Report::default()).peek("descent").is_some()
}

#[derive(Default)]
pub struct Manifest<'n, 'a> {
    pub name: Option<String>,
    edition: Edition,
    pub about: About,
    /// `None` leaves the stages to the folder's level files.
    pub stages: Option<Vec<ListedStage<'n, 'a>>>,
}

pub struct ListedStage<'n, 'a> {
    pub level: Option<&'n Node<'a>>,
    pub patch: Option<&'n Node<'a>>,
}

impl<'n, 'a> Manifest<'n, 'a> {
    pub fn read(root: &'n Node<'a>) -> Self {
        let mut fields = root.fields();
        let name = fields.get("name").map(Node::name);
        fields.get("edition");
        let edition = Edition::of(root);
        let mut get = |key| edition.get(&mut fields, key);
        let (descent, terms) = get("descent").map(read_descent).unzip();
        let about = About {
            author: get("author").map(Node::name).unwrap_or_default(),
            description: get("description").map(Node::prose).unwrap_or_default(),
            ending: get("ending").map(Node::passage).unwrap_or_default(),
            seed: get("seed").map(Node::seed),
            solution: get("solution").and_then(|node| Some((node.text()?.into(), node.site.place()))),
            descent,
            terms: terms.unwrap_or_default(),
            undo: get("undo").is_some_and(Node::flag),
            medals: get("medals").map(Medals::read),
        };
        let stages = fields.get("stages").map(|list| {
            if let Some(excess) = list.list().get(MOST_STAGES) {
                excess.site.error("too many stages; a campaign has at most 1,000 stages");
                return Vec::new();
            }
            let stages: Vec<_> = list.list().iter().filter_map(ListedStage::read).collect();
            if stages.len() == list.list().len() && stages.iter().all(|stage| stage.level.is_none()) {
                list.site.error("no stage is a level; add one such as { level = \"level1.txt\" }");
            }
            stages
        });
        Self { name, edition, about, stages }
    }
}

impl<'n, 'a> ListedStage<'n, 'a> {
    fn read(node: &'n Node<'a>) -> Option<Self> {
        let level = node.peek("level");
        let patch = node.peek("forage");
        if level.is_some() == patch.is_some() {
            node.site.error("this is no stage; write { level = \"file.txt\" } or { forage = \"patch\" }");
            return None;
        }
        // This reports any other key.
        node.fields().get(if level.is_some() { "level" } else { "forage" });
        Some(Self { level, patch })
    }
}
