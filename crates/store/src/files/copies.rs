//! Backups of a level that lie beside it, and so are played as levels of their own.

use super::names::{file_name, stem};
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;

/// What people and file managers add to the name of a copy.
const MARKS: [&str; 26] = [
    "copy",
    "kopie",
    "copie",
    "copia",
    "cópia",
    "kopia",
    "kopi",
    "копия",
    "副本",
    "のコピー",
    "old",
    "new",
    "bak",
    "backup",
    "orig",
    "original",
    "draft",
    "final",
    "fixed",
    "test",
    "tmp",
    "temp",
    "wip",
    "conflict",
    "txt",
    "v",
];

/// `levels` are those of a folder that lists no stages.
pub fn warn(levels: &[Source], report: &Report) {
    let stems: Vec<_> = levels.iter().map(|level| stem(&level.name)).collect();
    for (at, level) in levels.iter().enumerate() {
        let is_original = |&other: &usize| {
            if stems[at] == stems[other] { other < at } else { is_copy(&stems[at], &stems[other]) }
        };
        if let Some(original) = (0..levels.len()).find(is_original) {
            let message = format!(
                "this is named like a copy of `{}`, but is played as dungeon level {}; \
                 move it out of the folder, or list the `stages` in a campaign.toml",
                file_name(&levels[original].name),
                at + 1
            );
            report.add(Severity::Warning, &Source::new(&*level.name, ""), || (1, 1), &message);
        }
    }
}

fn is_copy(name: &str, original: &str) -> bool {
    let is_marked = |added: &str| added.split(|c: char| !c.is_alphabetic()).any(|word| MARKS.contains(&word));
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    // `level1 (2)` and `level1 2`, but not `cave 2`, which follows `cave`.
    let is_counted = |added: &str| {
        let in_brackets = added.trim_start().strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let is_numbered_again = original.ends_with(|c: char| c.is_ascii_digit())
            && added.strip_prefix(' ').is_some_and(is_number);
        in_brackets.is_some_and(is_number) || is_numbered_again
    };
    // `level10 copy` is no copy of `level1`. Windows joins with " - " in every language.
    let after = name.strip_prefix(original).filter(|added| !added.starts_with(|c: char| c.is_ascii_digit()));
    let before = name.strip_suffix(original).filter(|added| !added.ends_with(char::is_alphanumeric));
    after.is_some_and(|added| added.starts_with(" - ") || is_counted(added) || is_marked(added))
        || before.is_some_and(is_marked)
}
