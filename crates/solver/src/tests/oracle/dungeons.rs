//! Campaigns, drawn from a seed. Most are small and mix only a few mechanisms, so that a plain search can finish.

use super::mechanisms::{EFFECTS, MECHANISMS, Mechanism, OPEN_MARK, OPEN_MECHANISMS};
use super::towers;
use engine::base::diagnostic::Source;
use engine::base::rng::Rng;
use engine::content::builtin;
use engine::content::bundle::{Bundle, PREFIX};
use engine::content::campaign::Content;
use engine::content::defs::stat::Stat;
use engine::game::state::State;
use engine::game::strain::Strain;
use engine::game::testing::{Game, seeded_moves};

/// Rows are parted by slashes.
const SHAPES: [&str; 11] = [
    "@.....>",
    "...@...>",
    "..@..>..",
    "@....>/-.-.--/-.-.--",
    "--.---/--.---/@....>/--.---/--.---",
    "-.-.-/@...>/-.-.-",
    "@.../.--./...>",
    "@...--/.-...>/...---",
    "@..--/....>/...--",
    "@.../...>",
    ">...@...>",
];

const BASE: &str = "rules.strength_per_depth = <0|0|2|5>
monsters.a = { name = 'Ant', glyph = 'a', hp = <15..45>, strength = <3..14>, follow = 0 }
monsters.b = { name = 'Bat', glyph = 'b', hp = <8..50>, strength = <3..16>, follow = 0 }
monsters.c = { name = 'Cat', glyph = 'c', hp = <8..30>, strength = <2..10>, follow = 0 }";

const SCORE: &str = "score.weights = { hp = <0|1|1|2>, <gold|keys|attacks|potions> = <1..20>, \
                     <max_hp|strength|armour|xp_level> = <0..5> }";

pub struct Dungeon {
    pub game: Game,
    /// Whether there is hope of trying every command.
    pub is_small: bool,
    /// All that it takes to set it up by hand.
    pub text: String,
}

/// Draws each `EFFECT`, `CHANGE`, `<3..9>` and `<a|b>`, the innermost first. A `<` or `>` without its fellow stands for itself.
pub fn fill(text: &str, rng: &mut Rng) -> String {
    if text.contains("EFFECT") {
        return fill(&text.replacen("EFFECT", rng.pick(EFFECTS).unwrap(), 1), rng);
    }
    if text.contains("CHANGE") {
        let stat = *rng.pick(Stat::ALL).unwrap();
        let is_percent =
            matches!(stat, Stat::Speed | Stat::Counter | Stat::Mimic | Stat::Cleave | Stat::LastAttack);
        let amount = if is_percent { "<-50|50|100>" } else { "<-4|-1|1|2|6>" };
        let change = match rng.below(4) {
            0 => format!("multiply = {{ {} = <0.5|2> }}", stat.key()),
            _ => format!("add = {{ {} = {amount} }}", stat.key()),
        };
        return fill(&text.replacen("CHANGE", &change, 1), rng);
    }
    let Some((rest, after)) = text.split_once('>') else { return text.into() };
    let Some((before, blank)) = rest.rsplit_once('<') else { return format!("{rest}>{}", fill(after, rng)) };
    let drawn = if let Some((low, high)) = blank.split_once("..") {
        let [low, high] = [low, high].map(|end| end.parse::<usize>().unwrap());
        (low + rng.below(high - low + 1)).to_string()
    } else {
        rng.pick(&blank.split('|').collect::<Vec<_>>()).unwrap().to_string()
    };
    fill(&format!("{before}{drawn}{after}"), rng)
}

fn level(rng: &mut Rng, things: &[String], edition: u32, leads_back: bool) -> String {
    let mut cells: Vec<char> = rng.pick(&SHAPES).unwrap().chars().collect();
    let mut free: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] == '.').collect();
    rng.shuffle(&mut free);
    let mut start = cells.iter().position(|&cell| cell == '@').unwrap();
    if rng.below(4) == 0 {
        std::mem::swap(&mut start, &mut free[0]);
        cells[free[0]] = '.';
    }
    cells[start] = if leads_back { '<' } else { '@' };
    let mut legend = String::new();
    let (rules, things): (Vec<&str>, Vec<&str>) =
        things.iter().map(String::as_str).partition(|it| is_rule(it));
    for ((thing, at), letter) in things.iter().zip(free).zip('d'..) {
        if let Ok(glyph) = thing.parse() {
            cells[at] = glyph;
        } else if let Some(digit) = thing.chars().next().filter(char::is_ascii_digit) {
            cells[at] = digit;
            legend += &format!("{thing}\n");
        } else {
            cells[at] = letter;
            legend += &format!("{letter} = {thing}\n");
        }
    }
    let monsters = cells.iter().filter(|cell| "abc".contains(**cell)).count();
    let seal = match rng.below(6) {
        0 | 1 => format!("kills = {}", 1 + rng.below(monsters.max(1))),
        2 if edition == 2 => "guards = 'a'".into(),
        _ => String::new(),
    };
    let map: String = String::from_iter(cells).split('/').map(|row| format!("|{row}|\n")).collect();
    format!("{map}[level]\n{seal}\n[legend]\n{legend}{}", rules.join("\n"))
}

fn is_rule(thing: &str) -> bool {
    thing.starts_with("[[when]]")
}

/// A few that an edition has.
fn some_mechanisms(rng: &mut Rng) -> Vec<&'static Mechanism> {
    let edition = *rng.pick(&[1, 2, 2, 2]).unwrap();
    let mut mechanisms: Vec<_> = MECHANISMS.iter().filter(|it| it.edition <= edition).collect();
    rng.shuffle(&mut mechanisms);
    mechanisms.truncate(1 + rng.below(3));
    if edition == 2 && rng.below(2) == 0 {
        mechanisms[0] = rng.pick(OPEN_MECHANISMS).unwrap();
    }
    mechanisms
}

/// The hero's HP, the mods and the levels.
fn mix(rng: &mut Rng, edition: u32, mechanisms: &[&Mechanism]) -> (usize, Vec<String>, Vec<String>) {
    let is_split = mechanisms.iter().any(|it| it.is_split);
    let count = if is_split { 2 } else { *rng.pick(&[1, 1, 2, 2, 3]).unwrap() };
    let mut mods = vec![fill(BASE, rng)];
    let mut things = vec![vec!["a".to_owned()]; count];
    for mechanism in mechanisms {
        mods.push(fill(mechanism.data, rng));
        let is_wired = mechanism.things.iter().any(|thing| is_rule(thing) || thing.contains("portal"));
        let only_floor = is_wired.then(|| rng.below(count));
        for (nth, thing) in mechanism.things.iter().enumerate() {
            let floor =
                if mechanism.is_split { nth.min(1) } else { only_floor.unwrap_or_else(|| rng.below(count)) };
            things[floor].push(fill(thing, rng));
        }
    }
    for _ in 0..rng.below(3) {
        things[rng.below(count)].push(fill("<a|b|c>", rng));
    }
    let mut levels = Vec::new();
    for (nth, things) in things.iter().enumerate() {
        let leads_back = edition == 2 && nth > 0 && !is_split && rng.below(2) == 0;
        levels.push(level(rng, things, edition, leads_back));
    }
    (10 + rng.below(25 + 30 * count), mods, levels)
}

/// Without any mechanism it is a tower.
fn bundle(rng: &mut Rng, mechanisms: &[&Mechanism]) -> Bundle {
    let least_edition = mechanisms.iter().map(|it| it.edition).max().unwrap_or(2);
    let edition = least_edition.max(1 + rng.below(2) as u32);
    let (hp, mut mods, levels) =
        if mechanisms.is_empty() { towers::draw(rng) } else { mix(rng, edition, mechanisms) };
    mods.insert(0, format!("hero = {{ hp = {hp}, max_hp = {} }}", hp + rng.pick(&[0, 10, 40, 500]).unwrap()));
    if edition == 2 && rng.below(4) == 0 {
        mods.insert(0, fill(SCORE, rng));
    }
    let mut stages: Vec<_> =
        (1..=levels.len()).map(|nth| format!("{{ level = 'level{nth}.txt' }}")).collect();
    if mods.iter().any(|text| text.contains("patches.plot")) {
        stages.insert(rng.below(stages.len()), "{ forage = 'plot' }".into());
    }
    let mut data = builtin::data();
    builtin::raise(&mut data, edition);
    for (nth, text) in mods.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        data.push(Source::new(format!("data/{nth}.toml"), text.as_str()));
    }
    let manifest = format!("edition = {edition}\nstages = [{}]", stages.join(", "));
    Bundle {
        name: "Small".into(),
        data,
        manifest: Some(Source::new("campaign.toml", manifest)),
        levels: (1..).zip(levels).map(|(nth, text)| Source::new(format!("level{nth}.txt"), text)).collect(),
        ..Bundle::default()
    }
}

/// The first seeds have one mechanism each. Some campaigns are strained, and some are met in the middle of a run.
pub fn draw(seed: u64) -> Dungeon {
    let rng = &mut Rng::stream(seed, "small dungeon", &[]);
    let only = MECHANISMS.get(seed as usize);
    let is_small = only.is_some() || rng.below(3) > 0;
    // Not every effect may be written under every trigger.
    let (bundle, content) = loop {
        let mechanisms = match only {
            Some(mechanism) => vec![mechanism],
            None if is_small => some_mechanisms(rng),
            None => Vec::new(),
        };
        let bundle = bundle(rng, &mechanisms);
        match Content::load(&bundle) {
            Ok(content) => break (bundle, content),
            Err(errors) => {
                let is_open = bundle.data.iter().any(|file| file.text.contains(OPEN_MARK));
                assert!(is_open, "seed {seed}: {}", errors[0]);
            }
        }
    };
    let files = bundle.manifest.iter().chain(&bundle.data).chain(&bundle.levels);
    let files = files.filter(|file| !file.name.starts_with(PREFIX));
    let mut text: String =
        files.map(|file| format!("==> {}\n{}\n", file.name, file.text.trim_end())).collect();
    let mut game = Game { state: State::new(&content, seed, &mut Vec::new()), content, history: Vec::new() };
    if rng.below(10) == 0 {
        let stage = (rng.below(2) == 0).then(|| rng.below(bundle.levels.len()));
        game.state = game.state.strained(Strain { percent: 1 + rng.below(90) as u32, stage });
        text += &format!("==> with {:?}\n", game.state.strain);
    }
    if rng.below(5) == 0 {
        let mut later = game.clone();
        let commands = later.follow(&seeded_moves(seed, 10 + rng.below(70)));
        if !later.state.is_over() {
            text += &format!("==> after {commands:?}\n");
            game = later;
        }
    }
    Dungeon { game, is_small, text }
}
