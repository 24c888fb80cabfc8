//! `brittle run`: a key script without a terminal.

use super::failure::{Answer, Failure, tell};
use super::play::Which;
use clap::ValueHint;
use engine::content::defs::effect::Origin;
use engine::content::defs::item::ItemKind;
use engine::content::describe::buff_name;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::state::Phase;
use records::journal::Mark;
use records::run::Run;
use screens::app::App;
use screens::env::Env;
use screens::input::script::Script;
use screens::settings::Settings;
use serde_json::{Value, json};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use store::files::read::source_from;

#[derive(clap::Args)]
#[command(
    after_help = "A key script is text: each character is a key, white space is ignored, and <Up> <Down>\n\
    <Left> <Right> <Enter> <Esc> <Tab> <Space> <Backspace> name the others.\n\n\
    Example:\n  echo 'dddd r <Right>' | brittle run --seed 1 --keys - --json"
)]
pub struct Args {
    #[command(flatten)]
    which: Which,
    /// The key script; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    keys: PathBuf,
    /// Print the state as JSON instead of the last screen
    #[arg(long)]
    json: bool,
}

pub fn main(Args { which, keys, json }: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    which.require_free_log(Some(&keys))?;
    let source = if keys == Path::new("-") {
        source_from("<stdin>", std::io::stdin())
    } else {
        let file = File::open(&keys).map_err(|error| Failure::file("read the key script", &keys, &error))?;
        source_from(&keys.display().to_string(), file)
    };
    let script = Script::parse(&source.map_err(|error| vec![error])?)?;
    let mut env = Env::new(Settings::default(), which.host(), Some(Mark::Scripted));
    let first = which.open(&mut env)?;
    let mut app = App::new(env, first);
    script.play(&mut app);
    for news in app.file_news() {
        tell(news);
    }
    if let Some(run) = app.run() {
        run.checkpoint();
        if json {
            writeln!(out, "{:#}", state_json(run))?;
            return Ok(Answer::Yes);
        }
    }
    write!(out, "{}", app.screen_text())?;
    Ok(Answer::Yes)
}

fn state_json(run: &Run) -> Value {
    let state = run.state();
    let content = run.content();
    let hero = &state.hero;
    let data = &content.data;
    let descent = content.about.descent.as_ref();
    let weapon =
        |item: Item| json!({ "name": item.name(data), "damage": item.damage, "attacks": item.attacks });
    let counted = |item: &Item| json!({ "name": item.name(data), "count": item.count });
    let monster =
        |it: &Actor| json!({ "name": data[it.kind()].name, "position": [it.pos.x, it.pos.y], "hp": it.hp });
    let worn =
        hero.worn.iter().map(|worn| &data[worn.item.def]).filter(|def| def.kind == ItemKind::Equipment);
    let buffs = hero.buffs.iter().filter(|buff| buff.turns_left.is_some() || buff.source.is_none());
    let buffs = buffs.filter(|buff| data[buff.def].origin != Origin::Hero);
    let mut json = json!({
        "edition": data.edition.number(),
        "class": descent.map(|it| &it.class),
        "rank": descent.map(|it| it.rank),
        "score": state.score(data),
        "outcome": state.outcome.word(),
        "phase": match state.phase {
            Phase::Dungeon => "dungeon",
            Phase::Forage { .. } => "forage",
            Phase::Mixing => "mixing",
        },
        "seed": state.seed.to_string(),
        "level": state.depth,
        "turn": state.turn,
        "position": [hero.pos.x, hero.pos.y],
        "hp": hero.hp,
        "max_hp": hero.max_hp(data),
        "strength": hero.strength(data),
        "damage": hero.damage(true, data),
        "xp": hero.xp,
        "xp_level": hero.xp_level,
        "gold": hero.gold,
        "potions": hero.potions(data),
        "shop_tokens": hero.shop_tokens,
        "weapons": Value::from_iter(hero.belt(data).map(|worn| weapon(worn.item))),
        "wielded": hero.belt(data).position(|worn| Some(worn.tag) == hero.wielded),
        "bow": hero.bow(data).map(|worn| weapon(worn.item)),
        "equipment": Value::from_iter(worn.map(|def| json!({ "name": def.name, "slot": def.slot.map(|slot| &data[slot].name) }))),
        "items": Value::from_iter(hero.pack.iter().chain(&hero.satchel).chain(&hero.basket).chain(&hero.keys).map(counted)),
        "buffs": Value::from_iter(buffs.map(|buff| {
            json!({ "name": buff_name(&data[buff.def], buff.tier, data), "turns_left": buff.turns_left })
        })),
        "monsters": Value::from_iter(state.level.monsters.iter().map(monster)),
        "kills_left": state.level.kills_left,
    });
    if run.allows_undo() || content.about.medals.is_some() {
        let summary = run.summary();
        json["puzzle"] = json!(summary.puzzle);
        json["medal"] = json!(summary.medal);
        json["hints"] = json!(summary.hints);
        json["undos"] = json!(summary.undos);
    }
    if let Some(seconds) = state.seconds_left(content) {
        json["seconds_left"] = seconds.into();
    }
    json
}
