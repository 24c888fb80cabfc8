//! One Descent, generated and then solved by the real binary.

use crate::sandbox::Sandbox;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Trial {
    pub seed: u64,
    /// The whole process of `generate`.
    pub generation: Duration,
    /// The seed's object of `solve --json`; null if nothing was generated.
    pub answer: Value,
    /// Why there is no win, if there is none.
    pub complaint: String,
    /// What its data names, by the fields of `usage`.
    pub defined: BTreeSet<(&'static str, String)>,
}

impl Trial {
    pub fn of(binary: &Path, (class, rank, seed): (&str, u32, u64), flags: &[&str]) -> Self {
        let sandbox = Sandbox::new();
        let call = |args: &str, more: &[&str]| {
            let mut command = Command::new(binary);
            command.current_dir(sandbox.path(".")).env("BRITTLE_HOME", sandbox.path("home"));
            command.args(args.split(' ')).args(more).output().unwrap()
        };
        let start = Instant::now();
        let made =
            call(&format!("generate --descent --class {class} --rank {rank} --seed {seed} --out it"), &[]);
        let generation = start.elapsed();
        let last = if made.status.success() { call("solve it --json", flags) } else { made };
        let answer =
            serde_json::from_slice(&last.stdout).map_or(Value::Null, |mut list: Value| list[0].take());
        let said = String::from_utf8_lossy(&last.stderr);
        let complaint = answer["verdict"].as_str().or(said.lines().next()).unwrap_or("a crash").into();
        Self { seed, generation, answer, complaint, defined: defined_in(&sandbox.path("it/data")) }
    }

    pub fn is_won(&self) -> bool {
        self.answer["verdict"] == "winnable"
    }
}

fn defined_in(folder: &Path) -> BTreeSet<(&'static str, String)> {
    let files: BTreeSet<_> = folder.read_dir().into_iter().flatten().map(|it| it.unwrap().path()).collect();
    // A later file may rename an entry.
    let mut entries = BTreeMap::new();
    for file in files {
        let data: toml::Table = std::fs::read_to_string(file).unwrap().parse().unwrap();
        for table in ["monsters", "items", "traits"] {
            for (id, entry) in data.get(table).and_then(toml::Value::as_table).into_iter().flatten() {
                let text = |key| entry.get(key).and_then(toml::Value::as_str);
                let field = if text("kind") == Some("ability") { "abilities" } else { table };
                entries.extend(text("name").map(|name| ((table, id.clone()), (field, name.to_owned()))));
            }
        }
    }
    entries.into_values().collect()
}
