mod bad_data;
mod editions;
mod levels;
mod mods;
mod saving;

use super::builtin;
use super::bundle::Bundle;
use super::campaign::Content;
use super::level::{Level, Spawn, Tile};
use crate::base::diagnostic::Source;
use crate::base::position::Pos;

/// A level played alone, under the built-in data and these files.
fn bundle(level: &str, mods: &[&str]) -> Bundle {
    let mut data = builtin::data();
    data.extend(mods.iter().map(|text| Source::new("mod.toml", *text)));
    Bundle { data, levels: vec![Source::new("map.txt", level)], alone: true, ..Bundle::default() }
}

/// The same in the second edition.
fn second(level: &str, mods: &[&str]) -> Bundle {
    let mut bundle = bundle(level, mods);
    builtin::raise(&mut bundle.data, 2);
    bundle
}

fn load(bundle: &Bundle) -> Content {
    Content::load(bundle).unwrap_or_else(|errors| panic!("{}", errors[0]))
}

fn level(text: &str) -> Level {
    load(&bundle(text, &[])).level(0).unwrap().clone()
}

/// Each error as `file:line:column`, with some words of its message. There must be no others.
#[track_caller]
fn assert_errors(bundle: &Bundle, expected: &[(&str, &str)]) {
    let found: Vec<_> =
        Content::load(bundle).err().unwrap_or_default().iter().map(|error| error.headline()).collect();
    let fits = |(found, (place, words)): (&String, &(&str, &str))| {
        found.starts_with(&format!("{place}: ")) && found.contains(words) && found.contains("; ")
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{found:#?}\nis not {expected:?}"
    );
}

#[test]
fn the_built_in_content_loads_and_leaves_the_promised_glyphs_free() {
    for bundle in [builtin::campaign(), second("@>", &[])] {
        let glyphs = load(&bundle).data.glyphs;
        assert!(('0'..='9').chain('a'..='z').chain(['T']).all(|glyph| !glyphs.spawns.contains_key(&glyph)));
    }
}
