//! `--watch`: reloading the level when its author saves it.

use super::app::{App, Go};
use crate::base::report::Report;
use crate::check;
use crate::content::bundle::{Bundle, Playtest};
use crate::content::registry::Registry;
use crate::files::gather::{Loaded, folder_of};
use crate::game::actor::Actor;
use crate::game::command::Command;
use crate::log::LOG_NAME;
use crate::save::launch::Launch;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::Path;

/// Calls `changed` whenever a level or data file may have changed, for as long as the watcher lives.
/// It watches folders, because many editors save by renaming a new file over the old one.
pub fn start(launch: &Launch, changed: impl Fn() + Send + 'static) -> notify::Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let matters = |path: &std::path::PathBuf| {
            !path.ends_with(LOG_NAME) && path.extension().is_none_or(|it| it != "brittle")
        };
        if event
            .is_ok_and(|event| !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(matters))
        {
            changed();
        }
    })?;
    for path in launch.path.iter().chain(&launch.mods) {
        if path.is_dir() {
            watcher.watch(path, RecursiveMode::Recursive)?;
            continue;
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let folders = [folder_of(path), folder_of(&real), &folder_of(path).join("data")];
        for folder in folders.into_iter().filter(|folder| Path::is_dir(folder)) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
    }
    Ok(watcher)
}

/// Starts the current stage afresh from the files, with the hero where they stood.
pub fn reload(app: &mut App) {
    let launch = app.env.launch.clone();
    let loaded = Loaded::from_disk(launch.path.as_deref(), &launch.mods);
    app.broken = loaded.as_ref().err().cloned().unwrap_or_default();
    let (Ok(Loaded { bundle, content }), Some(session)) = (loaded, app.session()) else { return };
    if bundle == (Bundle { playtest: None, ..session.run.bundle().clone() }) {
        return;
    }
    let state = session.run.state();
    let (seed, stage) = (state.seed, state.stage.min(content.stages.len() - 1));
    let loadout = (stage > 0).then(|| loadout_of(&session.entered_as, &session.run.content().data));
    let playtest = Some(Playtest { stage, position: [state.hero.pos.x, state.hero.pos.y], loadout });
    // Ends the run before, so that `--continue` does not offer every draft. It may be over already.
    let _ = session.run.command(Command::GiveUp, &mut Vec::new());
    match Loaded::from_bundle(Bundle { playtest, ..bundle }) {
        Ok(loaded) => {
            app.env.notices.push("Reloaded.".into());
            app.env.notices.extend(first_finding(&loaded));
            let screen = app.env.begin(loaded, seed);
            app.go(Go::Only(screen));
        }
        Err(errors) => app.broken = errors,
    }
}

/// What `brittle check` would say first about content that does load.
fn first_finding(loaded: &Loaded) -> Option<String> {
    let report = Report::default();
    check::examine(&loaded.content, &loaded.bundle, &report);
    report.finish().into_iter().min_by_key(|finding| !finding.is_error()).map(|finding| finding.headline())
}

/// The hero as the body of a `[start]` table.
fn loadout_of(hero: &Actor, data: &Registry) -> String {
    let quoted = |text: &str| toml_edit::Value::from(text).to_string();
    let row = |item: crate::game::item::Item| match (&data[item.def], item.tier) {
        (def, _) if def.weapon.is_some() => {
            format!(
                "{{ weapon = {}, damage = {}, attacks = {} }}",
                quoted(&def.name),
                item.damage,
                item.attacks
            )
        }
        (def, 1) => format!("{{ item = {}, count = {} }}", quoted(&def.id), item.count),
        (def, tier) => format!("{{ item = {}, count = {}, tier = {tier} }}", quoted(&def.id), item.count),
    };
    let items: Vec<_> =
        hero.belongings(data).into_iter().filter(|item| item.def != data.rules.gold).map(row).collect();
    let Actor { hp, base_max_hp, base_strength, xp, xp_level, gold, .. } = hero;
    let stats = format!(
        "hp = {hp}\nmax_hp = {base_max_hp}\nstrength = {base_strength}\nxp = {xp}\nxp_level = {xp_level}"
    );
    format!("{stats}\ngold = {gold}\nitems = [{}]\n", items.join(", "))
}
