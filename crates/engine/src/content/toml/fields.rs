//! Reading a TOML table whose keys are fixed.

use super::hints::meant_key;
use super::node::Node;
use crate::base::diagnostic::Severity;
use crate::base::text::is_typo_for;
use std::ops::RangeInclusive;

/// Comparing words is slow, so no more unknown keys of one table are taken for typos.
const MOST_TYPOS: usize = 8;

/// A table with fixed keys. When it is dropped, the keys that nobody asked for are reported.
pub struct Fields<'n, 'a> {
    table: &'n Node<'a>,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
    allows_unknown: bool,
}

impl<'a> Node<'a> {
    pub fn fields(&self) -> Fields<'_, 'a> {
        Fields { table: self, known: Vec::new(), missing: Vec::new(), allows_unknown: !self.require_table() }
    }

    /// Whether this table has `key`, but for a typing error.
    pub fn misspells(&self, key: &str) -> bool {
        self.is_table() && self.entries().any(|(written, _)| written != key && is_typo_for(written, key))
    }
}

impl<'n, 'a> Fields<'n, 'a> {
    /// Lets the keys that nobody asked for pass, for when an error hides which ones belong here.
    pub fn allow_unknown_keys(&mut self) {
        self.allows_unknown = true;
    }

    /// A value that has two spellings. One from a mod overrides the other from earlier data.
    pub fn either(&mut self, key: &'static str, other: &'static str) -> Option<&'n Node<'a>> {
        match (self.get(key), self.get(other)) {
            (Some(first), Some(second)) if std::ptr::eq(first.site.source, second.site.source) => {
                second.key_site.error(&format!("`{key}` is given too; keep one of `{key}` and `{other}`"));
                Some(first)
            }
            (Some(first), Some(second)) => Some(if first.site.is_built_in() { second } else { first }),
            (first, second) => first.or(second),
        }
    }

    /// Whether a key that nobody asked for is probably a typo for one of `keys`.
    pub fn has_typo_for(&self, keys: &[&'static str]) -> bool {
        let mut strays = self.table.entries().filter(|(key, _)| !self.known.contains(key)).take(MOST_TYPOS);
        strays.any(|(key, _)| {
            meant_key(key, self.known.iter().copied()).is_some_and(|near| keys.contains(&near))
        })
    }

    pub fn get(&mut self, key: &'static str) -> Option<&'n Node<'a>> {
        self.known.push(key);
        self.table.peek(key)
    }

    /// Lets `key` pass if the key that it goes with is misspelt.
    pub fn excuse(&mut self, key: &'static str, partner: &str) {
        if self.table.misspells(partner) {
            self.known.push(key);
        }
    }

    pub fn need(&mut self, key: &'static str) -> Option<&'n Node<'a>> {
        let found = self.get(key);
        if found.is_none() && self.table.is_table() {
            self.missing.push(key);
            self.table.site.report.count_fault();
        }
        found
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<u32>) -> u32 {
        let least = *range.start();
        self.need(key).map_or(least, |node| node.number(range))
    }

    pub fn optional(&mut self, key: &'static str, range: RangeInclusive<u32>) -> Option<u32> {
        self.get(key).map(|node| node.number(range))
    }

    pub fn name(&mut self) -> String {
        self.need("name").map(Node::name).unwrap_or_default()
    }

    pub fn prose(&mut self, key: &'static str) -> String {
        self.get(key).map(Node::prose).unwrap_or_default()
    }

    pub fn list(&mut self, key: &'static str) -> &'n [Node<'a>] {
        self.get(key).map_or(&[], Node::list)
    }

    pub fn entries(
        &mut self,
        key: &'static str,
    ) -> impl Iterator<Item = (&'n str, &'n Node<'a>)> + use<'n, 'a> {
        self.get(key).into_iter().flat_map(Node::entries)
    }
}

impl Drop for Fields<'_, '_> {
    fn drop(&mut self) {
        if !self.missing.is_empty() && self.table.key_site.can_report(Severity::Error) {
            // A misspelt key is one error, not two.
            for key in self.missing.iter().filter(|key| !self.has_typo_for(&[key])) {
                self.table.key_site.error(&format!("`{key}` is missing; add `{key} = ...`"));
            }
        }
        for (key, node) in self.table.entries() {
            if !self.allows_unknown && !self.known.contains(&key) {
                let may_be_glyph = node.key_site.can_report(Severity::Error)
                    && meant_key(key, ["glyph"].into_iter()).is_some();
                node.key_site.unknown("key", key, self.known.iter().copied());
                node.key_site.note_unread(key);
                if node.is_table() || node.is_list() || may_be_glyph {
                    node.note_unread();
                }
            }
        }
    }
}
