//! One value, and reading it as a number, a text, a list or a table.
//!
//! Every reader reports what is wrong and carries on with a harmless value, so that one pass finds all errors.

use super::hints;
use super::site::Site;
use crate::base::ratio::Ratio;
use crate::base::rng::Span;
use crate::base::text::is_unsafe;
use std::ops::RangeInclusive;

/// The largest HP, damage, price or amount that a file may give. Sums of these cannot overflow.
pub const LARGEST: u32 = 100_000;
const LONGEST_NAME: usize = 40;
const LONGEST_PROSE: usize = 400;
const LONGEST_SPEECH: usize = 10_000;

#[derive(Debug)]
pub struct Node<'a> {
    pub site: Site<'a>,
    /// Where the value's key stands, if it has one.
    pub key_site: Site<'a>,
    pub(super) value: Value<'a>,
}

#[derive(Debug)]
pub(super) enum Value<'a> {
    Text(String),
    Whole(i128),
    Decimal(f64),
    Flag(bool),
    Date(String),
    List(Vec<Node<'a>>),
    /// Sorted by key. Most tables have a few keys, for which a map would take several times the memory.
    Table(Vec<(String, Node<'a>)>),
}

impl<'a> Node<'a> {
    /// Lays `other` over this table. Keys `depth(key)` tables deep replace whole values; where such a key
    /// changes a built-in table, `admit` decides whether it counts.
    pub fn overlay(
        &mut self,
        other: Node<'a>,
        depth: &dyn Fn(&str) -> usize,
        admit: &mut dyn FnMut(Site<'a>) -> bool,
    ) {
        let (Value::Table(mine), Value::Table(theirs)) = (&mut self.value, other.value) else { return };
        let mut added = Vec::new();
        for (key, node) in theirs {
            let below = depth(&key);
            let changes_built_in = below == 0 && self.site.is_built_in() && !node.site.is_built_in();
            match mine.binary_search_by(|(known, _)| known.cmp(&key)).ok().map(|at| &mut mine[at].1) {
                Some(old) if below > 0 && old.is_table() => {
                    if node.require_table() {
                        old.overlay(node, &|_| below - 1, admit);
                    }
                }
                _ if changes_built_in && !admit(node.site) => {}
                Some(old) => *old = node,
                None => added.push((key, node)),
            }
        }
        mine.append(&mut added);
        mine.sort_by(|(a, _), (b, _)| a.cmp(b));
    }

    /// Takes a value out of this table.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let at = self.index_of(key)?;
        let Value::Table(table) = &mut self.value else { return None };
        Some(table.remove(at).1)
    }

    pub fn peek_mut(&mut self, key: &str) -> Option<&mut Self> {
        let at = self.index_of(key)?;
        let Value::Table(table) = &mut self.value else { return None };
        Some(&mut table[at].1)
    }

    /// None, and no complaint, if it is no table.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = (&str, &mut Self)> {
        let table = if let Value::Table(table) = &mut self.value { &mut table[..] } else { &mut [] };
        table.iter_mut().map(|(key, node)| (key.as_str(), node))
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        let Value::Table(table) = &self.value else { return None };
        table.binary_search_by(|(known, _)| known.as_str().cmp(key)).ok()
    }

    /// Notes every word in a value that is not understood.
    pub fn note_unread(&self) {
        match &self.value {
            Value::Text(text) => self.site.note_unread(text),
            Value::Whole(number) => self.site.note_unread(&number.to_string()),
            Value::Decimal(_) | Value::Flag(_) | Value::Date(_) => {}
            Value::List(items) => items.iter().for_each(Self::note_unread),
            Value::Table(table) => {
                for (key, node) in table {
                    self.site.note_unread(key);
                    node.note_unread();
                }
            }
        }
    }

    pub(super) fn require_table(&self) -> bool {
        if !self.is_table() {
            self.expected("a table, such as { key = value }");
            self.note_unread();
        }
        self.is_table()
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// The text, without complaint if it is none.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// A value of this table, without complaint if there is none.
    pub fn peek(&self, key: &str) -> Option<&Node<'a>> {
        let Value::Table(table) = &self.value else { return None };
        Some(&table[self.index_of(key)?].1)
    }

    /// Whether the two say the same, however they are spelt.
    pub fn has_value_of(&self, other: &Node) -> bool {
        match (&self.value, &other.value) {
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Flag(a), Value::Flag(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.has_value_of(b))
            }
            (Value::Table(a), Value::Table(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && a.1.has_value_of(&b.1))
            }
            _ => self.decimal() == other.decimal(),
        }
    }

    /// The same as a plain value, which can be changed and written out. What is out of range is cut to it.
    pub fn to_value(&self) -> toml::Value {
        match &self.value {
            Value::Text(text) | Value::Date(text) => text.as_str().into(),
            Value::Whole(number) => ((*number).clamp(i64::MIN.into(), i64::MAX.into()) as i64).into(),
            Value::Decimal(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => toml::Value::Array(items.iter().map(Self::to_value).collect()),
            Value::Table(table) => {
                toml::Value::Table(table.iter().map(|(key, node)| (key.clone(), node.to_value())).collect())
            }
        }
    }

    fn expected(&self, wanted: &str) {
        let found = match &self.value {
            Value::Text(_) => "text".into(),
            Value::Whole(number) if *number < 0 => format!("the negative number {number}"),
            Value::Whole(i128::MAX) => "a far larger number".into(),
            Value::Whole(number) => number.to_string(),
            Value::Decimal(number) => format!("{number:?}").to_lowercase(),
            Value::Flag(flag) => flag.to_string(),
            Value::Date(_) => "a date".into(),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        };
        let is_quoted = |text: &str| text.parse::<u32>().is_ok() && wanted.starts_with("a whole number");
        let quotes = if self.as_text().is_some_and(is_quoted) { ", without quotes" } else { "" };
        self.site.reject(|| format!("found {found}; write {wanted}{quotes}"));
    }

    pub fn text(&self) -> Option<&str> {
        let text = self.as_text();
        if text.is_none() {
            self.expected("text in \"quotes\"");
        }
        text
    }

    /// One short line that is safe on the screen and in the log.
    pub fn name(&self) -> String {
        if self.as_text().is_some_and(|text| text.trim().is_empty()) {
            self.site.error("the name is blank; write one that a player can read");
        }
        self.words(LONGEST_NAME, is_unsafe)
    }

    /// Sentences, which the screen wraps for itself.
    pub fn prose(&self) -> String {
        self.words(LONGEST_PROSE, is_unsafe_in_prose)
    }

    /// Prose that has a place of its own on the screen, and so keeps its line breaks.
    pub fn passage(&self) -> String {
        self.lines(LONGEST_PROSE)
    }

    /// A passage that may fill several pages.
    pub fn speech(&self) -> String {
        if self.as_text().is_some_and(|text| text.trim().is_empty()) {
            self.site.error("the text is blank; write some, or remove this");
        }
        self.lines(LONGEST_SPEECH)
    }

    fn lines(&self, longest: usize) -> String {
        if self.words(longest, is_unsafe_in_prose).is_empty() {
            return String::new();
        }
        let lines: Vec<_> = self.as_text().unwrap_or("").trim().lines().map(single_spaced).collect();
        lines.join("\n")
    }

    fn words(&self, longest: usize, refused: fn(char) -> bool) -> String {
        let text = self.text().unwrap_or("");
        if let Some(bad) = text.chars().find(|&c| refused(c)) {
            self.site
                .error(&format!("the text holds the control character U+{:04X}; remove it", u32::from(bad)));
        }
        let words = single_spaced(text);
        if words.chars().count() > longest {
            self.site.error(&format!("the text is too long; shorten it to {longest} characters"));
        }
        words
    }

    pub fn signed(&self, range: RangeInclusive<i64>) -> i64 {
        if let Value::Whole(number) = self.value
            && let Ok(number) = i64::try_from(number)
            && range.contains(&number)
        {
            return number;
        }
        self.expected(&format!("a whole number from {} to {}", range.start(), range.end()));
        *range.start()
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> u32 {
        self.signed(i64::from(*range.start())..=i64::from(*range.end())) as u32
    }

    /// A seed. TOML's numbers end at 2^63, so it may also be text.
    pub fn seed(&self) -> u64 {
        let number = if let Value::Whole(number) = self.value { u64::try_from(number).ok() } else { None };
        let seed = number.or_else(|| self.as_text()?.parse().ok());
        if seed.is_none() {
            self.expected("a whole number from 0 to 2^64-1");
        }
        seed.unwrap_or(0)
    }

    /// A number, or `[low, high]`.
    pub fn span(&self, range: RangeInclusive<u32>) -> Span {
        let least = *range.start();
        let ([low, high], is_valid) = self.site.checked(|| match &self.value {
            Value::List(ends) if ends.len() == 2 => [ends[0].number(range.clone()), ends[1].number(range)],
            Value::List(_) => {
                self.expected("one number, or two as [low, high]");
                [least; 2]
            }
            Value::Text(text) if hints::range(text).is_some() => {
                self.expected(&format!("the range as {}", hints::range(text).unwrap_or_default()));
                [least; 2]
            }
            _ => [self.number(range); 2],
        });
        if is_valid && low > high {
            self.site.error("the range runs backwards; write [low, high]");
        }
        Span { low, high: high.max(low) }
    }

    fn decimal(&self) -> f64 {
        match self.value {
            Value::Decimal(number) => number,
            Value::Whole(number) => number as f64,
            _ => f64::NAN,
        }
    }

    /// A chance, in millionths.
    pub fn chance(&self) -> u32 {
        if !(0.0..=1.0).contains(&self.decimal()) {
            self.expected("a chance from 0 to 1, such as 0.25");
            return 0;
        }
        (self.decimal() * f64::from(CERTAIN)).round() as u32
    }

    /// A number with at most two decimals, in hundredths.
    pub fn hundredths(&self) -> u32 {
        let hundredths = self.decimal() * 100.0;
        if !(0.0..=f64::from(LARGEST)).contains(&self.decimal())
            || (hundredths - hundredths.round()).abs() > 1e-6
        {
            self.expected(&format!("a number from 0 to {LARGEST} with at most two decimals, such as 2.5"));
            return 0;
        }
        hundredths.round() as u32
    }

    /// A date, a time or both, as TOML spells them.
    pub fn date(&self) -> Option<&str> {
        if let Value::Date(date) = &self.value {
            return Some(date);
        }
        self.expected("a date and a time without quotes, such as 2026-12-31T23:59:00+01:00");
        None
    }

    pub fn multiplier(&self) -> Ratio {
        if self.decimal() <= 100.0
            && let Some(ratio) = Ratio::from_decimal(self.decimal())
        {
            return ratio;
        }
        self.expected("a multiplier from 0 to 100 with at most three decimals, such as 1.5");
        Ratio::ONE
    }

    pub fn flag(&self) -> bool {
        if !matches!(self.value, Value::Flag(_)) {
            self.expected("true or false");
        }
        matches!(self.value, Value::Flag(true))
    }

    /// One of a fixed set of words.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        choose(self.site, what, self.text()?, choices)
    }

    pub fn list(&self) -> &[Node<'a>] {
        if let Value::List(items) = &self.value {
            return items;
        }
        self.expected("a list in [brackets]");
        &[]
    }

    /// The keys and values of a table whose keys the author chooses, in key order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Node<'a>)> {
        self.require_table();
        let table = if let Value::Table(table) = &self.value { &table[..] } else { &[] };
        table.iter().map(|(key, node)| (key.as_str(), node))
    }
}

fn is_unsafe_in_prose(c: char) -> bool {
    is_unsafe(c) && !matches!(c, '\n' | '\t')
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A chance of 1, in millionths.
pub const CERTAIN: u32 = 1_000_000;

pub fn choose<T: Copy>(site: Site, what: &str, word: &str, choices: &[(&str, T)]) -> Option<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    if found.is_none() {
        site.unknown(what, word, choices.iter().map(|(name, _)| *name));
    }
    found.map(|&(_, value)| value)
}
