//! Comparing names that a platform, a file system or a person has respelt.

use std::collections::{BTreeSet, HashMap};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Of a longer name only the words in their own order are looked for.
const MOST_WORDS: usize = 8;

fn words(name: &str) -> Vec<String> {
    let lower = name.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// In lower case, and without accents, gaps and punctuation.
pub fn letters(name: &str) -> String {
    name.to_lowercase().nfkd().filter(|&c| c.is_alphanumeric() && !is_combining_mark(c)).collect()
}

/// The name begun at each of its words, since the family name may come first or last.
fn orders(name: &str) -> Vec<String> {
    let mut words = words(name);
    let mut orders = Vec::new();
    for _ in 0..if words.len() > MOST_WORDS { 1 } else { words.len() } {
        orders.push(words.join(" "));
        words.rotate_left(1);
    }
    orders
}

/// For two names that come with one number. So one may lack a middle name, or the letters that ASCII does not have.
pub fn same_person(one: &str, other: &str) -> bool {
    let own = letters(one);
    let ascii = |name: &str| name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let own_ascii = ascii(one);
    let is_same = |order: &String| letters(order) == own || own_ascii.len() > 3 && ascii(order) == own_ascii;
    let set = |name: &str| {
        words(&name.replace(['\'', '’'], "")).iter().map(|word| letters(word)).collect::<BTreeSet<_>>()
    };
    let is_within = |short: &BTreeSet<_>, long: &BTreeSet<_>| short.len() > 1 && short.is_subset(long);
    orders(other).iter().any(is_same)
        || is_within(&set(one), &set(other))
        || is_within(&set(other), &set(one))
}

/// Finds things by name: by its words, or else by its bare letters.
#[derive(Default)]
pub struct Index<T> {
    by_words: HashMap<String, Vec<T>>,
    by_letters: HashMap<String, Vec<T>>,
}

impl<T: Clone + PartialEq> Index<T> {
    pub fn add(&mut self, name: &str, thing: T) {
        for (map, key) in [(&mut self.by_words, words(name).join(" ")), (&mut self.by_letters, letters(name))]
        {
            if !key.is_empty() {
                let things = map.entry(key).or_default();
                if things.last() != Some(&thing) {
                    things.push(thing.clone());
                }
            }
        }
    }

    pub fn add_person(&mut self, name: &str, thing: T) {
        for order in orders(name) {
            self.add(&order, thing.clone());
        }
    }

    pub fn get(&self, name: &str) -> &[T] {
        let found = self.by_words.get(&words(name).join(" ")).or_else(|| self.by_letters.get(&letters(name)));
        found.map_or(&[], Vec::as_slice)
    }
}
