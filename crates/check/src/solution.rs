//! Plays a campaign's `solution` as `brittle run` would, but writes no file.

use dungeons::launch::usual_seed;
use engine::base::diagnostic::{Diagnostic, Severity};
use engine::base::report::Report;
use engine::content::loaded::Loaded;
use engine::content::medals::Medals;
use engine::game::command::Command;
use engine::game::state::{Outcome, State};
use records::journal::{Mark, Stamp};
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

/// A campaign's key script.
struct Solution<'a> {
    name: String,
    folder: &'a Folder,
}

/// Where a script leaves the run.
struct End {
    state: State,
    score: Option<u64>,
    commands: Vec<Command>,
}

impl<'a> Solution<'a> {
    /// `loaded` came from `folder`.
    fn of(folder: &'a Folder, loaded: &Loaded) -> Option<Self> {
        let (name, _) = loaded.content.about.solution.as_ref()?;
        let name = folder.find(name).map_or(name.clone(), |found| found.display().to_string());
        Some(Self { name, folder })
    }

    /// With the campaign's usual seed. `None` if the script leaves the game.
    fn play(&self, loaded: Loaded) -> Result<Option<End>, Vec<Diagnostic>> {
        let script = Script::parse(&self.folder.source(&self.name).map_err(|error| vec![error])?)?;
        let seed = usual_seed(&loaded.content);
        let host = Arc::new(MemoryHost::at(Stamp::default()));
        let mut env = Env::new(Settings::default(), host, Some(Mark::Scripted));
        let first = Go::play(Session::begin(loaded, seed, &mut env));
        let mut app = App::new(env, first);
        script.play(&mut app);
        let Some(run) = app.run() else { return Ok(None) };
        let state = run.state().clone();
        Ok(Some(End { score: state.score(&run.content().data), state, commands: run.commands() }))
    }
}

/// The commands that it gives, whether or not they win. `loaded` came from `folder`.
pub fn commands(folder: &Folder, loaded: &Loaded) -> Option<Vec<Command>> {
    let end = Solution::of(folder, loaded)?.play(loaded.clone()).ok()??;
    Some(end.commands)
}

/// Reports a solution that does not win, or does not score just what gold takes, and medals without a solution.
pub(crate) fn check(path: &Path, folder: &Folder, loaded: Loaded, report: &Report) {
    let Some(manifest) = loaded.bundle.manifest.clone() else { return };
    let Some((_, place)) = loaded.content.about.solution else {
        if let Some(Medals { gold, place, .. }) = loaded.content.about.medals {
            let message = format!(
                "no solution shows that gold, at {gold}, can be reached; write one with `brittle solve {} --best \
                 --keys {}`, and add `solution = \"win.keys\"`",
                path.display(),
                path.join("win.keys").display()
            );
            report.add(Severity::Warning, &manifest, || place, &message);
        }
        return;
    };
    let Some(solution) = Solution::of(folder, &loaded) else { return };
    let Solution { name, folder } = &solution;
    let seed = usual_seed(&loaded.content);
    let medals = loaded.content.about.medals;
    let cure = |flags: &str| {
        format!("`brittle solve {} {flags} {}`", path.display(), folder.path().join(name).display())
    };
    let complain = |problem: String| {
        let message = format!("{problem}; write it anew with {}, or remove `solution`", cure("--keys"));
        report.error(&manifest, place, &message);
    };
    let complain_of_end = |end: &str| {
        complain(format!("the solution `{name}` no longer wins with seed {seed}, as {end}"));
    };
    if !folder.has(name) {
        return complain(format!("there is no solution file `{name}`"));
    }
    match solution.play(loaded) {
        Err(errors) => {
            for error in errors {
                report.push(error);
            }
        }
        Ok(None) => complain_of_end("it leaves the game"),
        Ok(Some(End { state, score: None, .. })) => {
            let how = if matches!(state.outcome, Outcome::Died(_)) { "the hero dies" } else { "it ends" };
            complain_of_end(&format!("{how} on level {} at {}", state.depth, state.hero.pos));
        }
        Ok(Some(End { score: Some(score), .. })) => {
            if let Some(Medals { gold, place, .. }) = medals
                && gold != score
            {
                let problem = format!("gold takes {gold}, but the solution `{name}` scores {score}");
                let cure = cure("--best --keys");
                report.error(
                    &manifest,
                    place,
                    &format!("{problem}; change `gold`, or write it anew with {cure}"),
                );
            }
        }
    }
}
