//! Entries that may be meant as a change to an earlier one, or as a new thing with the same id.

use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::content::layers::{self, Namesake};
use engine::content::toml::Node;

/// The keys of an entry that say what it is and how it looks, and not what it does.
pub const LOOKS: [&str; 12] = [
    "name",
    "kind",
    "glyph",
    "icon",
    "colour",
    "color",
    "description",
    "text",
    "light",
    "slot",
    "stack",
    "obstacle",
];
/// No new entry of a table that takes one of these does without it.
const REQUIRED: [&str; 5] = ["strength", "damage", "attacks", "seconds", "recipes"];

/// Judges the entries of `own`, which are among `files`.
pub fn examine(files: &[Source], own: &[Source], mistake: Severity, report: &Report) {
    layers::merged(files, &Report::default(), &mut |_| true, &mut |namesake| {
        let site = namesake.new.key_site;
        if !site.muted
            && !site.is_built_in()
            && own.iter().any(|file| file.name == site.source.name)
            && let Some((severity, message)) = judge(&namesake, mistake)
        {
            report.add(severity, site.source, || site.place(), &message);
        }
    });
}

/// `None` where the two readings play alike, or only one makes sense.
fn judge(&Namesake { id, new, old, inherits }: &Namesake, mistake: Severity) -> Option<(Severity, String)> {
    let unnamed: Vec<_> = workings(old).filter(|key| new.peek(key).is_none()).collect();
    let has_workings = workings(new).next().is_some();
    let is_plainly_a_change = !has_workings || unnamed.iter().any(|key| REQUIRED.contains(key));
    if unnamed.is_empty() || inherits && is_plainly_a_change {
        return None;
    }
    let keys = unnamed.join("`, `");
    let message = if inherits {
        format!(
            "this keeps the `{keys}` of the earlier `{id}`; \
             add `inherit = false` if it is a new thing, or `inherit = true` if that is meant"
        )
    } else {
        format!(
            "this drops the `{keys}` of the built-in `{id}`; \
             add `inherit = true` to change only what you name, or `inherit = false` if that is meant"
        )
    };
    Some((if is_plainly_a_change { mistake } else { Severity::Warning }, message))
}

fn workings<'n>(entry: &'n Node) -> impl Iterator<Item = &'n str> {
    entry.entries().map(|(key, _)| key).filter(|key| !LOOKS.contains(key))
}
