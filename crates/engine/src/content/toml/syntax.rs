//! Parsing TOML text into nodes.

use super::hints;
use super::node::{Node, Value};
use super::site::Site;
use crate::base::diagnostic::{Severity, Source};
use crate::base::report::Report;
use crate::base::text::canonical;
use crate::content::limits::MOST_TABLES;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const DEEPEST: usize = 32;

impl<'a> Node<'a> {
    pub fn parse(source: &'a Source, report: &'a Report) -> Self {
        Self::parse_part(source, &source.text, report)
    }

    /// Parses `text`, a copy of the source in which whatever is not TOML was blanked out.
    pub fn parse_part(source: &'a Source, text: &str, report: &'a Report) -> Self {
        let site = Site { source, report, offset: 0, muted: false };
        if let Some((offset, _)) = text.match_indices(['.', '{', '[']).nth(MOST_TABLES) {
            Site { offset, ..site }
                .error("too many tables; a file has at most 250,000 of `[`, `{` and `.`, so split it");
            return Self { site: Site { muted: true, ..site }, ..Self::parse_part(source, "", report) };
        }
        let (table, mut errors) = DeTable::parse_recoverable(text);
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        if !errors.is_empty() {
            for line in text.lines().filter(|line| !line.starts_with('#')) {
                report.note_unparsed(line);
            }
        }
        let mut reported = 0..0;
        for error in &errors {
            if !report.has_room(Severity::Error, source) {
                break;
            }
            let offset = error.span().map_or(0, |span| span.start);
            // One typo often upsets the parser several times on its line.
            if reported.contains(&offset) {
                continue;
            }
            let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
            let line = text[start..].split('\n').next().unwrap_or("");
            // A bad [header] sends the keys below it astray as well.
            let next_header = || text[start..].find("\n[").unwrap_or(text.len());
            let length = if line.starts_with('[') { next_header() } else { line.len() };
            reported = start..start + 1 + length;
            let cure = hints::for_value_at(line, offset.saturating_sub(start));
            let cure = cure.as_deref().unwrap_or_else(|| syntax_cure(error.message(), line));
            Site { offset, ..site }.error(&format!("not valid TOML: {}; {cure}", error.message()));
        }
        let site = Site { muted: !errors.is_empty(), ..site };
        Self::convert(site, site, Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
    }

    fn convert(file: Site<'a>, key_site: Site<'a>, value: Spanned<DeValue>, depth: usize) -> Self {
        let at = |offset| Site { offset, ..file };
        let site = at(value.span().start);
        let value = match value.into_inner() {
            deep if depth > DEEPEST => {
                site.reject(|| "this is nested too deeply; use fewer tables and lists".into());
                dismantle(deep);
                Value::List(Vec::new())
            }
            DeValue::String(text) => Value::Text(canonical(&text).into_owned()),
            DeValue::Integer(n) => {
                Value::Whole(i128::from_str_radix(n.as_str(), n.radix()).unwrap_or(i128::MAX))
            }
            DeValue::Float(n) => Value::Decimal(n.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Datetime(date) => Value::Date(date.to_string()),
            DeValue::Array(items) => {
                let node =
                    |item: Spanned<DeValue>| Self::convert(file, at(item.span().start), item, depth + 1);
                Value::List(items.into_iter().map(node).collect())
            }
            DeValue::Table(table) => {
                let mut entries = Vec::with_capacity(table.len());
                for (key, value) in table {
                    let node = Self::convert(file, at(key.span().start), value, depth + 1);
                    entries.push((canonical(key.get_ref()).into_owned(), node));
                }
                entries.sort_by(|(one, _), (other, _)| one.cmp(other));
                Value::Table(entries)
            }
        };
        Self { site, key_site, value }
    }
}

/// Drops a value piece by piece: at thousands of levels, recursion would overflow the stack.
fn dismantle(value: DeValue) {
    let mut pieces = vec![value];
    while let Some(piece) = pieces.pop() {
        match piece {
            DeValue::Array(items) => pieces.extend(items.into_iter().map(Spanned::into_inner)),
            DeValue::Table(table) => pieces.extend(table.into_iter().map(|(_, value)| value.into_inner())),
            _ => {}
        }
    }
}

/// What to do about a line that the TOML parser complained of.
fn syntax_cure(complaint: &str, line: &str) -> &'static str {
    if complaint.contains("duplicate") {
        "remove or rename one of them"
    } else if complaint.contains("recurs") {
        "nest fewer tables and lists"
    } else if line.starts_with("```") {
        "remove this line, which belongs to the page that the text was copied from"
    } else if line.contains(char::is_control) && !line.contains('\t') {
        "remove the control character"
    } else if line.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with plain \" quotes"
    } else if line.trim_start().starts_with([';', '/']) {
        "start a comment with `#`"
    } else if line.trim_start().starts_with(['|', '-']) {
        "a map belongs above the first [table]"
    } else {
        "write each line as key = value, with text in \"quotes\""
    }
}
