//! Random campaigns, written as ordinary level text and offered only once the solver has won them.

mod layout;
mod stock;
#[cfg(test)]
mod tests;
mod text;
mod tuning;

use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::content::bundle::{Bundle, MANIFEST};
use engine::content::campaign::Content;
use engine::content::registry::Registry;
use engine::game::state::State;
use solver::bots::Bot;
use solver::{Budget, Restrictions, wins_at_first_try};
use tuning::Tuning;

/// A campaign that can be won with this same seed, even without brewing. `data` is the built-in data and any
/// mods. `None` if they have errors, or make every draft too hard.
pub fn generate(seed: u64, data: Vec<Source>) -> Option<Bundle> {
    let (tuning, registry) = (Tuning::built_in()?, Registry::load(&data, &Report::default())?);
    let (budget, rules) = (Budget::steps(tuning.steps), Restrictions { brewing: false, fighting: true });
    let mut bundle = Bundle { data, ..Bundle::default() };
    for attempt in 0..tuning.drafts {
        let mercy = attempt.saturating_sub(tuning.strict_drafts);
        draft(&mut bundle, seed, (attempt, mercy), &tuning, &registry)?;
        let content = Content::load(&bundle).ok()?;
        let start = State::new(&content, seed, &mut Vec::new());
        let is_dull = || attempt < tuning.strict_drafts && Bot::Nearest.run(&content, &start, budget).won;
        if !is_dull() && wins_at_first_try(&content, &start, tuning.steps, rules) {
            return Some(bundle);
        }
    }
    None
}

/// Writes a new name, levels and manifest into `bundle`. `mercy` eases the levels.
fn draft(
    bundle: &mut Bundle,
    seed: u64,
    (attempt, mercy): (u32, u32),
    tuning: &Tuning,
    data: &Registry,
) -> Option<()> {
    let rng = &mut Rng::stream(seed, "campaign", &[attempt.into()]);
    let (mut styles, mut moods) =
        (tuning.styles.iter().collect::<Vec<_>>(), tuning.moods.iter().collect::<Vec<_>>());
    rng.shuffle(&mut styles);
    rng.shuffle(&mut moods);
    bundle.name = format!("The {} {}", moods.pop()?.word, rng.pick(&tuning.realms)?);
    bundle.levels.clear();
    for (depth, spec) in (1..).zip(&tuning.levels) {
        let style = styles.remove(styles.iter().position(|style| style.least_height <= spec.height)?);
        let plan = layout::lay_out(style, spec, rng);
        let stock = stock::stock(&plan, spec, mercy, rng)?;
        let mood = moods.pop()?;
        let name = format!("The {} {}", mood.word, rng.pick(&style.names)?);
        let heading = text::Heading { name: &name, intro: &style.intro, colour: &mood.colour };
        bundle
            .levels
            .push(Source::new(format!("level{depth}.txt"), text::level(&plan, &stock, heading, data)?));
    }
    bundle.manifest = Some(Source::new(MANIFEST, text::manifest(bundle, &tuning.levels, seed)));
    Some(())
}
