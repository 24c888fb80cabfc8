//! `--watch`: reloading the level when its author saves it.

use super::app::App;
use super::navigation::Go;
use super::session::Session;
use dungeons::check;
use engine::base::report::Report;
use engine::content::bundle::{Bundle, Playtest};
use engine::content::loaded::Loaded;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::command::Command;

/// Starts the current stage afresh from the files, with the hero where they stood.
pub fn reload(app: &mut App) {
    let Loaded { bundle, content } = match app.env.host.given().campaign(&mut Vec::new()) {
        Ok(loaded) => loaded,
        Err(errors) => {
            app.broken = errors;
            return;
        }
    };
    app.broken.clear();
    let Some(session) = app.session() else { return };
    if bundle.clone().with_relative_names() == (Bundle { playtest: None, ..session.run.bundle().clone() }) {
        return;
    }
    let state = session.run.state();
    let seed = state.seed;
    let stage = state.stage.min(content.stages.len() - 1);
    let has_travelled = stage > 0 || !state.elsewhere.is_empty();
    let loadout = has_travelled.then(|| loadout_of(&session.entered_as, &session.run.content().data));
    let playtest = Some(Playtest { stage, position: [state.hero.pos.x, state.hero.pos.y], loadout });
    // Ends the run before, so that `--continue` does not offer every draft. It may be over already.
    let _ = session.run.command(Command::GiveUp, &mut Vec::new());
    match Loaded::from_bundle(Bundle { playtest, ..bundle }) {
        Ok(loaded) => {
            app.env.notices.push("Reloaded.".into());
            app.env.notices.extend(first_finding(&loaded));
            let session = Session::begin(loaded, seed, &mut app.env);
            app.go(Go::play(session));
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
    let row = |item: engine::game::item::Item| match (&data[item.def], item.tier) {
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
    let gains: String = hero.gains.iter().map(|(stat, by)| format!("add.{} = {by}\n", stat.key())).collect();
    format!("{stats}\ngold = {gold}\nitems = [{}]\n{gains}", items.join(", "))
}
