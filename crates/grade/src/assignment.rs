//! An assignment's file.

use super::criteria::{Criterion, Points};
use super::task::{Dungeon, Task};
use chrono::{DateTime, FixedOffset, NaiveDateTime};
use dungeons::descent::ranks;
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::content::campaign::Content;
use engine::content::loaded::{Loaded, errors_of};
use engine::content::puzzles;
use engine::content::toml::{Fields, Node};
use records::ladder::LADDER;
use std::path::{Path, PathBuf};
use store::files::folder::Folder;
use store::files::gather::{self, folder_of};
use store::files::read;
use store::runs::recorded::{self, is_run_or_log};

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
    /// The campaign or the pinned run that it names.
    pub dungeon_path: Option<PathBuf>,
}

impl Assignment {
    pub fn load(path: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Self, Vec<Diagnostic>> {
        let source = read::source(path).map_err(|error| vec![error])?;
        if source.text.trim().is_empty() {
            let message = "the file is empty; `brittle grade --new FILE` writes an assignment to start from";
            return Err(vec![Diagnostic::about_file(&source.name, message)]);
        }
        let assignment = Self::read(&source, folder_of(path), warnings)?;
        if assignment.criteria.is_empty() {
            let message = "there are no criteria, so everyone gets 0 points; add a [[criteria]] table";
            warnings.push(Diagnostic::new(Severity::Warning, &source, (1, 1), message));
        }
        Ok(assignment)
    }

    /// A campaign or a pinned run is looked for in `folder`.
    pub fn read(
        source: &Source,
        folder: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let written = Written::read(&Node::parse(source, &report), folder, &report);
        let errors = errors_of(report.finish(), warnings);
        match written {
            Some(Written { name, dungeon, dungeon_path, seed, deadline, criteria }) if errors.is_empty() => {
                Ok(Self { name, task: Task::new(dungeon, seed)?, deadline, criteria, dungeon_path })
            }
            _ => Err(errors),
        }
    }

    pub fn max_points(&self) -> Points {
        Points::sum(self.criteria.iter().map(|criterion| criterion.points))
    }
}

/// What the file says, before any dungeon is generated.
struct Written {
    name: String,
    dungeon: Dungeon,
    dungeon_path: Option<PathBuf>,
    seed: Option<u64>,
    deadline: Option<Deadline>,
    criteria: Vec<Criterion>,
}

impl Written {
    fn read(root: &Node, folder: &Path, report: &Report) -> Option<Self> {
        let mut fields = root.fields();
        let name = fields.get("name").map_or("Assignment".into(), Node::name);
        let seed_node = fields.get("seed");
        let mut seed = seed_node.map(Node::seed);
        let deadline = fields.get("deadline").and_then(deadline);
        let criteria = fields.list("criteria");
        if let Some(excess) = criteria.get(MOST_CRITERIA) {
            excess.site.error(&format!("too many criteria; an assignment has at most {MOST_CRITERIA}"));
        }
        let criteria = criteria.iter().take(MOST_CRITERIA).filter_map(Criterion::read).collect();
        let dungeon = dungeon(&mut fields, folder, report)?;
        if let Dungeon::Pinned(run) = &dungeon
            && run.content.about.descent.is_some()
        {
            let own = run.journal.header.seed;
            if let Some(node) = seed_node
                && seed != Some(own)
            {
                node.site
                    .error(&format!("the pinned Descent has seed {own}; write that, or pin another run"));
            }
            seed = Some(own);
        }
        let named = fields.get("campaign").or(fields.get("pin"));
        let dungeon_path = named.and_then(|node| existing_path(node, folder));
        Some(Self { name, dungeon, dungeon_path, seed, deadline, criteria })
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
    let given = ["campaign", "puzzle", "descent", "pin"].map(|key| fields.get(key));
    for second in given.into_iter().flatten().skip(1) {
        second
            .key_site
            .error("the dungeon is named twice; keep one of `campaign`, `puzzle`, `descent` and `pin`");
    }
    match given {
        [Some(node), ..] => campaign(Some(&existing_path(node, folder)?), report),
        [_, Some(node), ..] => puzzle(node),
        [.., Some(node), _] => descent(node),
        [.., Some(node)] => pin(node, folder, report),
        [None, None, None, None] => campaign(None, report),
    }
}

fn existing_path(node: &Node, folder: &Path) -> Option<PathBuf> {
    let name = node.text()?;
    let found = Folder::on_disk(folder).find(name);
    if found.is_none() {
        let path = folder.join(name);
        node.site.error(&format!("there is no {}; give the path from this file", path.display()));
    }
    Some(folder.join(found?))
}

/// Without a path it is the built-in one.
fn campaign(path: Option<&Path>, report: &Report) -> Option<Dungeon> {
    let mut found = Vec::new();
    let mut dungeon = None;
    match gather::load_with_warnings(path, &[], &mut found) {
        Ok(loaded) => dungeon = Some(Dungeon::Campaign(loaded.into())),
        Err(errors) => found.extend(errors),
    }
    for diagnostic in found {
        report.push(diagnostic);
    }
    dungeon
}

fn puzzle(node: &Node) -> Option<Dungeon> {
    let puzzle = puzzles::numbered(node.number(1..=puzzles::all().len() as u32) as usize)?;
    let loaded = Loaded { bundle: puzzle.bundle(), content: Content::clone(puzzle.content()) };
    Some(Dungeon::Puzzle(loaded.into()))
}

fn descent(node: &Node) -> Option<Dungeon> {
    let mut fields = node.fields();
    let class = fields.need("class");
    let rank = fields.optional("rank", 0..=ranks().len() as u32 - 1).unwrap_or(0);
    let ids: Vec<_> = LADDER.classes.iter().map(|id| (id.as_str(), id.as_str())).collect();
    Some(Dungeon::Descent { class: class?.choice("class", &ids)?.into(), rank })
}

fn pin(node: &Node, folder: &Path, report: &Report) -> Option<Dungeon> {
    let path = existing_path(node, folder)?;
    if !is_run_or_log(&path) {
        node.site.error(
            "this is no run, so it lacks the built-in data; start the game once, and name its run.brittle",
        );
        return None;
    }
    match recorded::read(&path) {
        Ok(run) => Some(Dungeon::Pinned(run.into())),
        Err(error) => {
            report.push(error);
            None
        }
    }
}
