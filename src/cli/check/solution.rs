//! Plays a campaign's `solution` as `brittle run` would, but writes no file.

use crate::base::report::Report;
use crate::files::gather::Loaded;
use crate::files::home::Home;
use crate::files::locate;
use crate::game::state::Outcome;
use crate::save::journal::Mark;
use crate::save::launch::{Launch, usual_seed};
use crate::save::run::SavePaths;
use crate::ui::app::App;
use crate::ui::env::Env;
use crate::ui::input::script::Script;
use crate::ui::navigation::Go;
use crate::ui::session::Session;
use crate::ui::settings::Settings;
use std::path::{Path, PathBuf};

/// `loaded` came from `path` and `mods`.
pub fn replay(path: &Path, mods: &[PathBuf], loaded: Loaded, report: &Report) {
    let (Some((name, place)), Some(manifest), Ok(Some(folder))) =
        (loaded.content.about.solution.clone(), loaded.bundle.manifest.clone(), locate::folder(path))
    else {
        return;
    };
    // Authors on Windows write backslashes.
    let name = name.replace('\\', "/");
    let cure = format!("`brittle solve {} --keys {}`", path.display(), folder.path().join(&name).display());
    let complain = |problem: String| {
        report.error(
            &manifest,
            place,
            &format!("{problem}; write it anew with {cure}, or remove `solution`"),
        );
    };
    if !folder.has(&name) {
        return complain(format!("there is no solution file `{name}`"));
    }
    let script = match folder.source(&name).map_err(|error| vec![error]).and_then(|it| Script::parse(&it)) {
        Ok(script) => script,
        Err(errors) => return errors.into_iter().for_each(|error| report.push(error)),
    };
    let (seed, launch) = (usual_seed(&loaded.content), Launch { path: Some(path.into()), mods: mods.into() });
    let paths = SavePaths { home: Home::nowhere(), log: None };
    let mut env = Env::new(Settings::default(), paths, launch, Some(Mark::Scripted));
    let first = Go::play(Session::begin(loaded, seed, &mut env));
    let mut app = App::new(env, first);
    script.play(&mut app);
    let end = match app.run().map(|run| run.state()) {
        Some(state) if state.outcome == Outcome::Won => return,
        Some(state) => {
            let how = if matches!(state.outcome, Outcome::Died(_)) { "the hero dies" } else { "it ends" };
            format!("{how} on level {} at {}", state.depth, state.hero.pos)
        }
        None => "it leaves the game".into(),
    };
    complain(format!("the solution `{name}` no longer wins with seed {seed}, as {end}"));
}
