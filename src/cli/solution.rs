//! Plays a campaign's `solution` as `brittle run` would, but writes no file.

use dungeons::launch::usual_seed;
use engine::base::diagnostic::Diagnostic;
use engine::base::report::Report;
use engine::content::loaded::Loaded;
use engine::content::medals::Medals;
use engine::game::command::Command;
use engine::game::state::Outcome;
use records::journal::Mark;
use records::run::Run;
use screens::app::App;
use screens::env::Env;
use screens::host::MemoryHost;
use screens::input::script::Script;
use screens::navigation::Go;
use screens::session::Session;
use screens::settings::Settings;
use std::path::Path;
use std::sync::Arc;
use store::files::folder::Folder;
use store::files::locate;

/// The name of the script, and the folder that should hold it.
fn locate(path: &Path, loaded: &Loaded) -> Option<(String, Folder)> {
    let (name, _) = loaded.content.about.solution.as_ref()?;
    // Authors on Windows write backslashes.
    Some((name.replace('\\', "/"), locate::folder(path).ok()??))
}

/// The run as the script leaves it goes to `read`, unless the script leaves the game.
fn play<T>(
    (name, folder): &(String, Folder),
    loaded: Loaded,
    read: impl FnOnce(&Run) -> T,
) -> Result<Option<T>, Vec<Diagnostic>> {
    let script = Script::parse(&folder.source(name).map_err(|error| vec![error])?)?;
    let seed = usual_seed(&loaded.content);
    let host = Arc::new(MemoryHost::at(store::system::now()));
    let mut env = Env::new(Settings::default(), host, Some(Mark::Scripted));
    let first = Go::play(Session::begin(loaded, seed, &mut env));
    let mut app = App::new(env, first);
    script.play(&mut app);
    Ok(app.run().map(|run| read(run)))
}

/// The commands that it gives with the campaign's usual seed, whether or not they win. `loaded` came from `path`.
pub fn commands(path: &Path, loaded: &Loaded) -> Option<Vec<Command>> {
    play(&locate(path, loaded)?, loaded.clone(), Run::commands).ok()?
}

/// Reports a solution that does not win, or does not score just what gold takes.
pub fn check(path: &Path, loaded: Loaded, report: &Report) {
    let (Some(script), Some((_, place)), Some(manifest)) =
        (locate(path, &loaded), loaded.content.about.solution.clone(), loaded.bundle.manifest.clone())
    else {
        return;
    };
    let ((name, folder), seed) = (&script, usual_seed(&loaded.content));
    let cure = format!("`brittle solve {} --keys {}`", path.display(), folder.path().join(name).display());
    let complain = |problem: String| {
        report.error(
            &manifest,
            place,
            &format!("{problem}; write it anew with {cure}, or remove `solution`"),
        );
    };
    if !folder.has(name) {
        return complain(format!("there is no solution file `{name}`"));
    }
    let (medals, score) = (loaded.content.about.medals, |run: &Run| run.state().score(&run.content().data));
    let end = match play(&script, loaded, |run| (run.state().clone(), score(run))) {
        Err(errors) => return errors.into_iter().for_each(|error| report.push(error)),
        Ok(Some((_, Some(score)))) => {
            let Some(Medals { gold, place, .. }) = medals.filter(|it| it.gold != score) else { return };
            let cure = cure.replacen(" --keys", " --best --keys", 1);
            let problem = format!("gold takes {gold}, but the solution `{name}` scores {score}");
            return report.error(
                &manifest,
                place,
                &format!("{problem}; change `gold`, or write it anew with {cure}"),
            );
        }
        Ok(Some((state, None))) => {
            let how = if matches!(state.outcome, Outcome::Died(_)) { "the hero dies" } else { "it ends" };
            format!("{how} on level {} at {}", state.depth, state.hero.pos)
        }
        Ok(None) => "it leaves the game".into(),
    };
    complain(format!("the solution `{name}` no longer wins with seed {seed}, as {end}"));
}
