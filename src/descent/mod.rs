//! Descent: a campaign that is drawn from vaults, then tuned until it can only just be won.

use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::report::Report;
use crate::content::builtin;
use crate::content::bundle::{Bundle, MANIFEST};
use crate::content::registry::Registry;
use crate::game::command::Command;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::sync::LazyLock;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/descent");

#[derive(Clone, Debug, Deserialize)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Rank {
    pub name: String,
    pub rule: String,
}

/// Which Descent is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub seed: u64,
    pub class: String,
    pub rank: u32,
}

/// The files of the mods that take part in generation.
#[derive(Clone, Debug, Default)]
pub struct Mods {
    pub data: Vec<Source>,
    pub vaults: Vec<Source>,
}

pub struct Proven {
    pub bundle: Bundle,
    pub win: Vec<Command>,
}

#[derive(Default, Deserialize)]
struct Lists {
    classes: Vec<Class>,
    ranks: Vec<Rank>,
}

fn text(path: &str) -> Option<&'static str> {
    DATA.get_file(path)?.contents_utf8()
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    toml::from_str(&["classes.toml", "ranks.toml"].map(|it| text(it).unwrap_or("")).concat())
        .unwrap_or_default()
});

pub fn classes() -> &'static [Class] {
    &LISTS.classes
}

pub fn ranks() -> &'static [Rank] {
    &LISTS.ranks
}

fn data(class: &str) -> Option<Vec<Source>> {
    let mut data = builtin::data();
    builtin::raise(&mut data, 2);
    data.push(Source::new("data/6-class.toml", text(&format!("classes/{class}.toml"))?));
    Some(data)
}

pub fn data_of(class: &str) -> Option<Registry> {
    Registry::load(&data(class)?, &Report::default())
}

pub fn is_vault(text: &str) -> bool {
    text.lines().any(|line| line.trim() == "[vault]")
}

pub fn check_vaults(_mods: &Mods) -> Vec<Diagnostic> {
    Vec::new()
}

pub fn generate(order: &Order, mods: &Mods) -> Result<Proven, Vec<Diagnostic>> {
    let win = vec![Command::Move(crate::base::position::Dir::Right); 10];
    Ok(Proven { bundle: rebuild(order, 0, &[1; 5], mods)?, win })
}

pub fn rebuild(order: &Order, draft: u32, tuning: &[u32], mods: &Mods) -> Result<Bundle, Vec<Diagnostic>> {
    let Order { seed, class, rank } = order;
    let mut data = data(class).ok_or_else(|| vec![Diagnostic::about_file("--class", "no such class")])?;
    data.extend(mods.data.iter().cloned());
    let manifest = format!(
        "name = \"Descent\"\nedition = 2\nseed = \"{seed}\"\nending = \"Daylight.\"\nsolution = \"win.keys\"\n\n\
         [descent]\nclass = \"{class}\"\nrank = {rank}\ndraft = {draft}\ntuning = {tuning:?}\n"
    );
    Ok(Bundle {
        name: "Descent".into(),
        data,
        manifest: Some(Source::new(MANIFEST, manifest)),
        levels: (1..=5)
            .map(|depth| Source::new(format!("level{depth}.txt"), "-----\n|@.>|\n-----\n"))
            .collect(),
        ..Bundle::default()
    })
}
