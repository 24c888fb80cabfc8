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
use solver::machine::Machine;
use solver::{Budget, Request, Restrictions, study};
use tuning::Tuning;

/// A campaign that can be won with this same seed, even without brewing. `data` is the built-in data and any
/// mods. `None` if they have errors, or make every draft too hard.
pub fn generate(seed: u64, data: Vec<Source>, machine: &'static dyn Machine) -> Option<Bundle> {
    first_winnable_draft(seed, data, &Tuning::built_in()?, machine)
}

fn first_winnable_draft(
    seed: u64,
    data: Vec<Source>,
    tuning: &Tuning,
    machine: &'static dyn Machine,
) -> Option<Bundle> {
    let registry = Registry::load(&data, &Report::default())?;
    let budget = Budget::steps(tuning.steps).on(machine);
    let restrictions = Restrictions { brewing: false, fighting: true };
    let request = Request { restrictions, ..Request::within(budget) };
    let mut bundle = Bundle { data, ..Bundle::default() };
    for attempt in 0..tuning.drafts {
        let easing = attempt.saturating_sub(tuning.strict_drafts);
        draft(&mut bundle, seed, attempt, easing, tuning, &registry)?;
        let content = Content::load(&bundle).ok()?;
        let start = State::new(&content, seed, &mut Vec::new());
        let is_too_easy = attempt < tuning.strict_drafts && Bot::Nearest.run(&content, &start, budget).won;
        if !is_too_easy && study(&content, &start, request, &|_| {}).score().is_some() {
            return Some(bundle);
        }
    }
    None
}

/// Writes a new name, levels and manifest into `bundle`. The more `easing`, the easier the levels.
fn draft(
    bundle: &mut Bundle,
    seed: u64,
    attempt: u32,
    easing: u32,
    tuning: &Tuning,
    data: &Registry,
) -> Option<()> {
    let rng = &mut Rng::stream(seed, "campaign", &[attempt.into()]);
    let mut styles = tuning.styles.iter().collect::<Vec<_>>();
    let mut moods = tuning.moods.iter().collect::<Vec<_>>();
    rng.shuffle(&mut styles);
    rng.shuffle(&mut moods);
    bundle.name = format!("The {} {}", moods.pop()?.word, rng.pick(&tuning.realms)?);
    bundle.levels.clear();
    for (depth, spec) in (1..).zip(&tuning.levels) {
        let style = styles.remove(styles.iter().position(|style| style.least_height <= spec.height)?);
        let layout = layout::lay_out(style, spec, rng);
        let stock = stock::stock(&layout, spec, easing, rng)?;
        let mood = moods.pop()?;
        let name = format!("The {} {}", mood.word, rng.pick(&style.names)?);
        let heading = text::Heading { name: &name, intro: &style.intro, colour: &mood.colour };
        bundle
            .levels
            .push(Source::new(format!("level{depth}.txt"), text::level(&layout, &stock, heading, data)?));
    }
    bundle.manifest = Some(Source::new(MANIFEST, text::manifest(bundle, &tuning.levels, seed)));
    Some(())
}
