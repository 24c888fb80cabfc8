//! Key scripts: text that stands for keys.

use super::keymap::Action;
use super::{Input, Key, NAMED_KEYS};
use crate::app::App;
use engine::base::diagnostic::{Diagnostic, Severity, Source};
use engine::base::report::Report;
use engine::base::text::nearest;
use std::time::Duration;

pub struct Script(pub Vec<Key>);

impl Script {
    pub fn parse(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let mut keys = Vec::new();
        let mut skip_to = 0;
        for (offset, typed) in source.text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if offset < skip_to {
                continue;
            }
            if typed != '<' {
                keys.push(Key::of(typed));
                continue;
            }
            let rest = &source.text[offset + 1..];
            let name = &rest[..rest.bytes().take(16).take_while(u8::is_ascii_alphabetic).count()];
            let is_closed = rest[name.len()..].starts_with('>');
            skip_to = offset + 1 + name.len() + usize::from(is_closed);
            if is_closed && let Some(key) = Key::named(name) {
                keys.push(key);
            } else {
                report.add(Severity::Error, source, || source.locate(offset), &complaint(name, is_closed));
            }
        }
        if report.has_errors() { Err(report.finish()) } else { Ok(Self(keys)) }
    }

    /// Feeds the keys through the same screens as a terminal's, until they or the game end. Only an undo or a restart
    /// goes on from an end.
    pub fn play(&self, app: &mut App) {
        for &key in &self.0 {
            let goes_back = matches!(app.env.keys().action(key), Some(Action::Undo | Action::Restart));
            if app.done || !goes_back && app.run().is_some_and(|run| run.state().is_over()) {
                break;
            }
            app.handle(Input::Key(key), Duration::ZERO);
        }
    }
}

fn complaint(name: &str, is_closed: bool) -> String {
    let names = NAMED_KEYS.map(|(name, _)| name);
    let problem =
        if is_closed { format!("unknown key `<{name}>`") } else { format!("`<{name}` has no closing `>`") };
    match nearest(name, names) {
        Some(near) => format!("{problem}; did you mean `<{near}>`?"),
        None => format!("{problem}; the named keys are <{}>", names.join("> <")),
    }
}
