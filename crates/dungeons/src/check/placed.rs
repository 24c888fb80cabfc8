//! Fixtures and stairs that do nothing where they are placed.

use engine::base::diagnostic::Severity;
use engine::base::report::Report;
use engine::base::text::noun;
use engine::content::bundle::Bundle;
use engine::content::campaign::Content;
use engine::content::defs::fixture::{FixtureDef, Offer};
use engine::content::defs::lexicon::FixtureId;
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use std::collections::BTreeSet;

pub fn warn(content: &Content, bundle: &Bundle, report: &Report) {
    let data = &content.data;
    // Any fixture serves as bars once a legend gives it guards.
    let mut bars: BTreeSet<_> = built_in_bars(data).into_iter().collect();
    for (_, spawn) in content.levels().flat_map(Level::things) {
        if let &Spawn::Fixture { def, guards: Some(_) } = spawn {
            bars.insert(def);
        }
    }
    for level in content.levels() {
        let mut seen = BTreeSet::new();
        for (pos, glyph, spawn) in level.placings() {
            let Spawn::Fixture { def, guards } = spawn else { continue };
            if !seen.insert(glyph) {
                continue;
            }
            let fixture = &data[*def];
            let name = noun(&fixture.name);
            let message = match guards {
                Some(_) if has_offer(fixture) => format!(
                    "this {name} cannot be used while its guards live, and is gone once they are dead, \
                     so what it costs and gives does nothing; remove `guards`, or put `bars` in front of it"
                ),
                None if bars.contains(def) && gives_way_freely(fixture) => format!(
                    "this {name} waits for nobody, so a touch opens it; \
                     name its monsters' glyphs in the legend, as in `guards = \"G\"`"
                ),
                _ => continue,
            };
            report.add(Severity::Warning, &bundle.levels[level.file], || level.place(pos), &message);
        }
    }
    if !bundle.alone
        && let Some(first) = content.levels().next().filter(|level| level.has_stairs_back)
    {
        let message = "these stairs back lead nowhere, as this is the first level; draw an `@` instead";
        report.add(Severity::Warning, &bundle.levels[first.file], || first.place(first.start), message);
    }
}

pub fn built_in_bars(data: &Registry) -> Option<FixtureId> {
    data.lexicon.fixtures.find("bars")
}

fn has_offer(fixture: &FixtureDef) -> bool {
    !fixture.offers.iter().all(Offer::is_empty)
}

pub fn gives_way_freely(fixture: &FixtureDef) -> bool {
    !has_offer(fixture) && fixture.uses.is_some()
}
