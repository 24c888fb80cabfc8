//! Damaged levels and data are read, examined and, if they load, played. Nothing may panic or hang.

use super::tests::examined;
use engine::base::diagnostic::Source;
use engine::base::rng::Rng;
use engine::base::testing::{count_cases, seeded};
use engine::base::text::{decode, is_unsafe};
use engine::content::bundle::Bundle;
use engine::content::level::looks_like_level;
use engine::game::testing::{Game, bundle, playground, seeded_moves};
use proptest::prelude::*;

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "9", "12", "99", "100", "200", "999", "100000", "-100000", "4294967296"];
const SCRAPS: [&str; 24] = [
    "\n",
    "\r",
    "\t",
    "\0",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'''",
    "=",
    ",",
    ".",
    ";",
    "#",
    "@",
    ">",
    "|",
    "nan",
    "竜",
    "\u{202e}",
    "\u{1b}[2J",
    "\n[start]\n",
    "\n[legend]\n",
];

/// Replaces one run of like characters, so that the text often stays valid.
fn swap_token(text: &str, rng: &mut Rng, belongs: fn(char) -> bool, pool: &[&str]) -> String {
    let tokens: Vec<&str> = text.split(|c| !belongs(c)).filter(|token| !token.is_empty()).collect();
    let Some(&old) = rng.pick(&tokens) else { return text.into() };
    let new = rng.pick(pool).or(rng.pick(&tokens)).unwrap_or(&old);
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], new, &text[start + old.len()..]].concat()
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let start = rng.below(bytes.len());
    let part = start..(start + rng.below(30)).min(bytes.len());
    match rng.below(12) {
        0..=5 => return swap_token(text, rng, |c| c.is_ascii_digit(), &NUMBERS),
        6 | 7 => return swap_token(text, rng, |c| c.is_ascii_lowercase() || c == '_', &[]),
        8 => drop(bytes.drain(part)),
        9 => drop(bytes.splice(start..start, text.as_bytes()[part].to_vec())),
        10 => bytes.insert(start, rng.below(256) as u8),
        _ => drop(bytes.splice(start..start, SCRAPS[rng.below(SCRAPS.len())].bytes())),
    }
    decode(&bytes)
}

/// True if it loaded.
fn exercise(bundle: &Bundle, seed: u64) -> bool {
    let (content, found) = examined(bundle);
    for diagnostic in &found {
        assert!(diagnostic.line > 0 && diagnostic.column > 0);
        assert!(!diagnostic.to_string().contains(|c| is_unsafe(c) && c != '\n'), "{diagnostic:?}");
    }
    if content.is_none() || found.iter().any(|diagnostic| diagnostic.is_error()) {
        return false;
    }
    let mut game = Game::of(bundle, seed);
    for random_move in seeded_moves(seed, 400) {
        game.follow(&[random_move]);
        game.history.clear();
    }
    true
}

/// Each mutation builds on the last mutant that loaded, so that odd values add up.
#[test]
fn mutants_never_panic() {
    let loaded = count_cases(1, prop::collection::vec(any::<u64>(), 70), |mutations| {
        let mut sound = playground();
        let mut loaded = 0;
        for mutation in mutations {
            let rng = &mut Rng::stream(mutation, "mutation", &[]);
            let mut mutant = sound.clone();
            let mut files: Vec<&mut Source> =
                mutant.data.iter_mut().chain(&mut mutant.levels).chain(&mut mutant.manifest).collect();
            let file = files.swap_remove(rng.below(files.len()));
            file.text = mutate(&file.text, rng);
            if exercise(&mutant, mutation) {
                sound = mutant;
                loaded += 1;
            }
        }
        loaded
    });
    assert!(loaded >= 7, "only {loaded} mutants loaded");
}

#[test]
fn no_text_makes_the_level_parser_panic() {
    let pieces =
        [&SCRAPS[..], &NUMBERS, &["@>", "---", "Title here", "G", " ", "a = ", "[level]", "é"]].concat();
    proptest!(seeded(80), |(pieces in prop::collection::vec(prop::sample::select(pieces), 0..40))| {
        let text = pieces.concat();
        let has_stairs = text.contains('>');
        prop_assert!(!exercise(&bundle(&text, ""), 1) || has_stairs);
        prop_assert!(!looks_like_level(&text) || has_stairs || text.contains(['|', '@']));
    });
}
