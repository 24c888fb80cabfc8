//! An assignment's file.

use super::criteria::{Criterion, Points};
use super::task::{Dungeon, Task};
use chrono::{DateTime, FixedOffset, NaiveDateTime};
use dungeons::descent::{classes, ranks};
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::content::campaign::Content;
use engine::content::loaded::Loaded;
use engine::content::loaded::errors_of;
use engine::content::puzzles;
use engine::content::toml::{Fields, Node};
use std::path::Path;
use store::files::gather::{self, folder_of};
use store::files::read;

pub const STARTER: &str = include_str!("starter.toml");
const MOST_CRITERIA: usize = 200;

/// Without an offset, each student's own clock counts.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    pub time: NaiveDateTime,
    pub offset: Option<FixedOffset>,
}

pub struct Assignment {
    pub name: String,
    pub task: Task,
    pub deadline: Option<Deadline>,
    pub criteria: Vec<Criterion>,
}

impl Assignment {
    pub fn load(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self, Vec<Diagnostic>> {
        let source = read::source(path).map_err(|error| vec![error])?;
        if source.text.trim().is_empty() {
            let message = "the file is empty; `brittle grade --new FILE` writes an assignment to start from";
            return Err(vec![Diagnostic::about_file(&source.name, message)]);
        }
        let assignment = Self::read(&source, folder_of(path), warnings)?;
        let message = "there are no criteria, so everyone gets 0 points; add a [[criteria]] table";
        warnings.extend(
            assignment
                .criteria
                .is_empty()
                .then(|| Diagnostic::new(Severity::Warning, &source, (1, 1), message)),
        );
        Ok(assignment)
    }

    /// A campaign is looked for in `folder`.
    pub fn read(
        source: &Source,
        folder: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let parts = {
            let root = Node::parse(source, &report);
            let mut fields = root.fields();
            let name = fields.get("name").map_or("Assignment".into(), Node::name);
            let (seed, deadline) =
                (fields.get("seed").map(Node::seed), fields.get("deadline").and_then(deadline));
            let criteria = fields.list("criteria");
            if let Some(excess) = criteria.get(MOST_CRITERIA) {
                excess.site.error(&format!("too many criteria; an assignment has at most {MOST_CRITERIA}"));
            }
            let criteria: Vec<_> = criteria.iter().take(MOST_CRITERIA).filter_map(Criterion::read).collect();
            dungeon(&mut fields, folder, &report).map(|dungeon| (name, dungeon, seed, deadline, criteria))
        };
        let errors = errors_of(report.finish(), warnings);
        let (name, dungeon, seed, deadline, criteria) = parts.filter(|_| errors.is_empty()).ok_or(errors)?;
        Ok(Self { name, task: Task::new(dungeon, seed)?, deadline, criteria })
    }

    pub fn max_points(&self) -> Points {
        Points::sum(self.criteria.iter().map(|criterion| criterion.points))
    }
}

/// Whether a TOML file is meant as an assignment, and not as a mod.
pub fn is_assignment(path: &Path) -> bool {
    read::source(path)
        .is_ok_and(|source| source.text.lines().any(|line| line.trim_start().starts_with("[[criteria]]")))
}

fn deadline(node: &Node) -> Option<Deadline> {
    let text = node.date()?;
    let read = |format: &str| match DateTime::parse_from_str(text, &format!("{format}%#z")) {
        Ok(moment) => Some(Deadline { time: moment.naive_local(), offset: Some(*moment.offset()) }),
        Err(_) => Some(Deadline { time: NaiveDateTime::parse_from_str(text, format).ok()?, offset: None }),
    };
    let deadline = ["%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%dT%H:%M"].into_iter().find_map(read);
    if deadline.is_none() {
        node.site.error("a deadline needs a date and a time; write one such as 2026-12-31T23:59:00+01:00");
    }
    deadline
}

fn dungeon(fields: &mut Fields, folder: &Path, report: &Report) -> Option<Dungeon> {
    let given = ["campaign", "puzzle", "descent"].map(|key| fields.get(key));
    for second in given.into_iter().flatten().skip(1) {
        second.key_site.error("the dungeon is named twice; keep one of `campaign`, `puzzle` and `descent`");
    }
    let path = match given {
        [Some(campaign), ..] => {
            let path = folder.join(campaign.text()?);
            if !path.exists() {
                campaign.site.error(&format!("there is no {}; give the path from this file", path.display()));
                return None;
            }
            Some(path)
        }
        [_, Some(puzzle), _] => {
            let puzzle = puzzles::numbered(puzzle.number(1..=puzzles::all().len() as u32) as usize)?;
            let loaded = Loaded { bundle: puzzle.bundle(), content: Content::clone(puzzle.content()) };
            return Some(Dungeon::Fixed(loaded.into()));
        }
        [.., Some(descent)] => {
            let (mut fields, ids) = (descent.fields(), classes().iter().map(|class| class.id.as_str()));
            let (class, rank) = (fields.need("class"), fields.optional("rank", 0..=ranks().len() as u32 - 1));
            let class = class?.choice("class", &ids.map(|id| (id, id)).collect::<Vec<_>>())?;
            return Some(Dungeon::Descent { class: class.into(), rank: rank.unwrap_or(0) });
        }
        _ => None,
    };
    let mut found = Vec::new();
    let loaded =
        gather::load_with_warnings(path.as_deref(), &[], &mut found).map_err(|errors| found.extend(errors));
    found.into_iter().for_each(|found| report.push(found));
    Some(Dungeon::Fixed(loaded.ok()?.into()))
}
