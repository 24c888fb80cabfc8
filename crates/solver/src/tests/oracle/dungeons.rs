//! Small dungeons, drawn from a seed. Each mixes only a few mechanisms, so that a plain search can finish.

use super::mechanisms::MECHANISMS;
use engine::base::diagnostic::Source;
use engine::base::rng::Rng;
use engine::content::builtin;
use engine::content::bundle::{Bundle, PREFIX};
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
    /// All that it takes to set it up by hand.
    pub text: String,
}

/// Draws each `<3..9>` and `<a|b>`. A `<` that no `>` follows stands for itself.
fn fill(text: &str, rng: &mut Rng) -> String {
    let Some((before, rest)) = text.split_once('<') else { return text.into() };
    let Some((blank, after)) = rest.split_once('>') else { return text.into() };
    let drawn = if let Some((low, high)) = blank.split_once("..") {
        let [low, high] = [low, high].map(|end| end.parse::<usize>().unwrap());
        (low + rng.below(high - low + 1)).to_string()
    } else {
        rng.pick(&blank.split('|').collect::<Vec<_>>()).unwrap().to_string()
    };
    format!("{before}{drawn}{}", fill(after, rng))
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
    for ((thing, at), letter) in things.iter().zip(free).zip('d'..) {
        if let Ok(glyph) = thing.parse() {
            cells[at] = glyph;
        } else {
            cells[at] = letter;
            legend += &format!("{letter} = {thing}\n");
        }
    }
    let monsters = cells.iter().filter(|cell| "abc".contains(**cell)).count();
    let seal = match rng.below(6) {
        0 | 1 => format!("kills = {}", 1 + rng.below(monsters)),
        2 if edition == 2 => "guards = 'a'".into(),
        _ => String::new(),
    };
    let map: String = String::from_iter(cells).split('/').map(|row| format!("|{row}|\n")).collect();
    format!("{map}[level]\n{seal}\n[legend]\n{legend}")
}

fn bundle(rng: &mut Rng) -> Bundle {
    let edition = *rng.pick(&[1, 2, 2]).unwrap();
    let count = *rng.pick(&[1, 1, 2, 2, 3]).unwrap();
    let hp = 10 + rng.below(25 + 30 * count);
    let hero = format!("hero = {{ hp = {hp}, max_hp = {} }}", hp + rng.pick(&[0, 10, 40, 500]).unwrap());
    let mut mods = vec![format!("{hero}\n{}", fill(BASE, rng))];
    let mut things = vec![vec!["a".to_owned()]; count];
    let mut mechanisms: Vec<_> = MECHANISMS.iter().filter(|it| it.edition <= edition).collect();
    rng.shuffle(&mut mechanisms);
    for mechanism in &mechanisms[..1 + rng.below(3)] {
        mods.push(fill(mechanism.data, rng));
        for thing in mechanism.things {
            things[rng.below(count)].push(fill(thing, rng));
        }
    }
    for _ in 0..rng.below(3) {
        things[rng.below(count)].push(fill("<a|b|c>", rng));
    }
    if edition == 2 && rng.below(3) == 0 {
        mods.push(fill(SCORE, rng));
    }
    let mut data = builtin::data();
    builtin::raise(&mut data, edition);
    mods.retain(|text| !text.is_empty());
    data.extend(
        mods.iter().enumerate().map(|(nth, text)| Source::new(format!("data/{nth}.toml"), text.as_str())),
    );
    let level = |(nth, things): (usize, &Vec<String>)| {
        let leads_back = edition == 2 && nth > 0 && rng.below(3) > 0;
        Source::new(format!("level{}.txt", nth + 1), level(rng, things, edition, leads_back))
    };
    let levels = things.iter().enumerate().map(level).collect();
    let stages: Vec<_> = (1..=count).map(|nth| format!("{{ level = 'level{nth}.txt' }}")).collect();
    let manifest = format!("edition = {edition}\nstages = [{}]", stages.join(", "));
    Bundle {
        name: "Small".into(),
        data,
        manifest: Some(Source::new("campaign.toml", manifest)),
        levels,
        ..Bundle::default()
    }
}

/// Some are strained, and some are met in the middle of a run.
pub fn draw(seed: u64) -> Dungeon {
    let rng = &mut Rng::stream(seed, "small dungeon", &[]);
    let bundle = bundle(rng);
    let files = bundle.manifest.iter().chain(&bundle.data).chain(&bundle.levels);
    let files = files.filter(|file| !file.name.starts_with(PREFIX));
    let mut text: String =
        files.map(|file| format!("==> {}\n{}\n", file.name, file.text.trim_end())).collect();
    let mut game = Game::of(&bundle, seed);
    if rng.below(6) == 0 {
        let stage = (rng.below(2) == 0).then(|| rng.below(bundle.levels.len()));
        game.state = game.state.strained(Strain { percent: 1 + rng.below(90) as u32, stage });
        text += &format!("==> with {:?}\n", game.state.strain);
    }
    if rng.below(5) == 0 {
        text += &format!("==> after {:?}\n", game.follow(&seeded_moves(seed, 10 + rng.below(70))));
    }
    Dungeon { game, text }
}
