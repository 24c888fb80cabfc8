//! Campaigns of the second edition that are drawn over every mechanism.

use super::{KIT, bundle};
use crate::base::diagnostic::Source;
use crate::base::rng::Rng;
use crate::content::builtin;
use crate::content::bundle::Bundle;

/// In these lists each `#` stands for a small number, drawn anew.
const ON_ACTOR: [&str; 15] = [
    "hurt = #",
    "hurt = #0",
    "heal = #",
    "take_gold = #",
    "gold = #",
    "wear = 1",
    "repair = 1",
    "sharpen = #",
    "add = { max_hp = #0 }, turns = #",
    "add = { xp = #, gold = # }",
    "merge = true",
    "melt = { damage = 1 }",
    "add = { max_hp = -# }",
    "add = { armour = # }",
    "multiply = { harm = 1.# }, turns = 2#",
];
const ON_LEVEL: [&str; 5] = [
    "burst = #0, reach = 2",
    "spawn = 'blob', count = 2",
    "spawn = 'cutpurse'",
    "leave = { terrain = 'spikes' }",
    "leave = { item = 'boon' }",
];
const STATS: [&str; 11] = [
    "blows = 1",
    "cap = 1#",
    "counter = #0",
    "mimic = #0",
    "parry = 1",
    "armour = #0",
    "pierce = #",
    "initiative = #",
    "cleave = #0",
    "gold = #",
    "last_attack = #0",
];
const RELICS: [&str; 10] = [
    "on_break = [{ blast = 1, per = 'broken_damage' }]",
    "on_break = [{ if = 'broken_traits', give = 'longbow' }]",
    "on_kill = [{ blast = #, per = 'overkill' }]",
    "on_kill = [{ add = { opener = 1 }, per = 'harm', one_fight = true }]",
    "on_kill = [{ unless = 'afar', hurt = 1, per = 'overkill', every = # }]",
    "on_fight = [{ if = 'foe_wounds', add = { max_hp = #0 }, one_fight = true }]",
    "on_drink = [{ blast = #0 }]",
    "on_pay = [{ give = 'phial' }]",
    "on_stairs = [{ add = { max_hp = -1 }, per = 'spared' }]",
    "add = { echo = #0 }",
];
const HABITS: [&str; 6] = [
    "covers = { hurt = # }",
    "covers = { hurt = #, reach = 3 }",
    "covers = { hurt = #, line = 2# }",
    "follow = 1#\npicks_up = true",
    "traits = ['odd']",
    "loot = 'spoils'",
];
const PRICES: [&str; 4] = ["hp = #", "attacks = 1", "item = 'gold', count = #", "item = 'iron_key'"];

/// Each of these is on a wired level at least once, and `t` just once.
const WIRED_GLYPHS: &str = "lgpoqvs";
const WIRED_LEGEND: &str = "
l = { fixture = 'lever' }
g = { fixture = 'gate' }
p = { terrain = 'plate' }
o = { fixture = 'boulder' }
q = { portal = 't' }
t = { tile = 'floor' }
s = { fixture = 'stall' }
";
const CUES: [&str; 10] = [
    "use = 'l'",
    "use = 'l'",
    "use = 's'",
    "enter = 'p'",
    "enter = 't'",
    "kill = 'x'",
    "held = 'p'",
    "held = 't'",
    "released = 't'",
    "arrive = true",
];
const CONDITIONS: [&str; 7] =
    ["", "", "", "once = true", "flag = 'lit'", "unless = 'lit'", "has = 'iron_key'"];
const ACTIONS: [&str; 13] = [
    "toggle = 'g'",
    "toggle = 'go'",
    "toggle = 'px'",
    "toggle = '1'",
    "place = 'p', as = 'o'",
    "place = 'g', as = 'y'",
    "place = 't', as = '|'",
    "place = 'tv', as = '.'",
    "place = 'p', as = '2'",
    "teleport = 't'",
    "set = 'lit'",
    "clear = 'lit'",
    "say = 'Click.'",
];

fn pick(list: &[&str], rng: &mut Rng) -> String {
    let row = list[rng.below(list.len())];
    row.chars().map(|c| if c == '#' { char::from(b'1' + rng.below(9) as u8) } else { c }).collect()
}

/// An effect where one on the level is allowed too. `whom` goes before one on an actor.
fn any_effect(whom: &str, rng: &mut Rng) -> String {
    if rng.below(3) == 0 { pick(&ON_LEVEL, rng) } else { format!("{whom}{}", pick(&ON_ACTOR, rng)) }
}

fn fight_hook(rng: &mut Rng) -> String {
    let trigger = pick(&["on_fight", "on_attack", "on_hurt"], rng);
    let foe = rng.below(2) == 0;
    format!("{trigger} = [{{ foe = {foe}, {} }}]", pick(&ON_ACTOR, rng))
}

fn monster(glyph: char, rng: &mut Rng) -> String {
    let lines = [
        format!("add = {{ {} }}", pick(&STATS, rng)),
        fight_hook(rng),
        pick(&HABITS, rng),
        format!(
            "aura = {{ {}add = {{ {} }} }}",
            pick(&["", "reach = #, ", "reach = 1#, "], rng),
            pick(&STATS, rng)
        ),
        format!("on_death = [{{ {} }}]", any_effect("foe = true, ", rng)),
        format!("phases = [{{ at_hp = 15, {} }}]", any_effect("", rng)),
    ];
    let mut kept = Vec::new();
    for line in lines {
        if rng.below(2) == 0 {
            kept.push(line);
        }
    }
    let numbers = pick(&["hp = #0\nstrength = #\ngold = #\nxp = #0"], rng);
    format!("[monsters.{glyph}]\nname = 'Beast {glyph}'\nglyph = '{glyph}'\n{numbers}\n{}\n", kept.join("\n"))
}

fn random_data(rng: &mut Rng) -> String {
    let monsters: String = "wxyz".chars().map(|glyph| monster(glyph, rng)).collect();
    let [boon, trap, flask, idol, first, second] = [(); 6].map(|()| any_effect("", rng));
    let [odd, price, other_price, curse] =
        [&STATS[..], &PRICES, &PRICES, &ON_ACTOR].map(|list| pick(list, rng));
    let hook = fight_hook(rng);
    let least = rng.below(2);
    let hp = 40 + rng.below(300);
    format!(
        "{monsters}
        [rules]\nleast_damage = {least}
        [hero]\nhp = {hp}\nmax_hp = 400\nstrength = 20\ngold = 30
        [loot.spoils]\ndrops = ['boon', 'flask', 'iron_key']
        [traits.odd]\nname = 'Odd'\nadd = {{ {odd} }}\n{hook}\non_kill = [{{ heal = 8 }}]
        [items]
        boon = {{ name = 'Boon', kind = 'boon', glyph = '1', on_pickup = [{{ {boon} }}] }}
        phial = {{ name = 'Phial', kind = 'consumable', glyph = '2', on_use = [{{ {flask} }}] }}
        blade = {{ name = 'Blade', kind = 'weapon', glyph = '3', damage = 25, attacks = 3, traits = ['odd'] }}
        curse = {{ name = 'Curse', kind = 'equipment', glyph = '4', slot = 'body', on_unequip = [{{ {curse} }}] }}
        bulk = {{ name = 'Bulk', kind = 'boon', glyph = '8', on_pickup = [{{ add = {{ max_hp = 30 }}, turns = 3 }}, {{ heal = 'full' }}] }}
        longbow.glyph = '5'
        saviour.glyph = '6'
        bomb.glyph = '7'
        [terrain]
        trap = {{ name = 'Trap', glyph = 'u', on_enter = [{{ {trap} }}] }}
        [fixtures]
        idol = {{ name = 'Idol', glyph = 'i', uses = 2, costs = {{ {price} }}, gives = ['boon'], on_use = [{{ {idol} }}] }}
        stall = {{ name = 'Stall', uses = 0, costs = {{ hp = 2, rises = 3 }}, on_use = [{{ gold = 1, say = 'Again?' }}] }}
        fork = {{ name = 'Fork', glyph = 'f', choices = [
            {{ costs = {{ {other_price} }}, on_use = [{{ {first} }}] }}, {{ gives = ['blade'], on_use = [{{ {second} }}] }}] }}"
    )
}

/// Wider than an excerpt, with the way in and the way on near each other.
fn random_level(way_in: char, rng: &mut Rng) -> String {
    let glyphs: Vec<char> = "wxyzwxyzwxyz122334556778uuiifbDN(:~|H..............".chars().collect();
    let mut cell = |x, y| match (x, y) {
        (4, 2) => way_in,
        (1, 2) => '>',
        (26, _) => '\n',
        _ => glyphs[rng.below(glyphs.len())],
    };
    let map: String = (0..5 * 27).map(|nth| cell(nth % 27, nth / 27)).collect();
    map + "[legend]\nb = { fixture = 'bars', guards = 'w' }"
}

/// The same level with rules, and with the cells that they name near the way in.
fn wired(level: &str, rng: &mut Rng) -> String {
    let mut cells: Vec<char> = level.chars().collect();
    let mut near: Vec<usize> = (0..5 * 27).filter(|&at| at % 27 < 10 && !"@<>".contains(cells[at])).collect();
    rng.shuffle(&mut near);
    let glyphs = ["tx1", WIRED_GLYPHS, "lppoo.........."].concat();
    for (at, glyph) in near.into_iter().zip(glyphs.chars()) {
        cells[at] = glyph;
    }
    let one_way = pick(&["up", "down", "left", "right"], rng);
    let mut text = format!("{}{WIRED_LEGEND}v = {{ one_way = '{one_way}' }}\n", String::from_iter(cells));
    for _ in 0..8 {
        let [cue, condition, action] = [&CUES[..], &CONDITIONS, &ACTIONS].map(|list| pick(list, rng));
        let second = if rng.below(2) == 0 { any_effect("", rng) } else { pick(&ACTIONS, rng) };
        text += &format!("[[when]]\n{cue}\n{condition}\ndo = [{{ {action} }}, {{ {second} }}]\n");
    }
    text
}

/// Three crowded levels, with stairs back. Those of an odd seed have rules.
pub fn random_campaign(seed: u64) -> Bundle {
    let rng = &mut Rng::stream(seed, "content", &[]);
    let wiring = &mut Rng::stream(seed, "wiring", &[]);
    let levels = ['@', '<', '<'].map(|way_in| {
        let level = random_level(way_in, rng);
        Source::new("level.txt", if seed % 2 == 1 { wired(&level, wiring) } else { level })
    });
    let manifest =
        Source::new("campaign.toml", "stages = [{ level = 'a' }, { level = 'a' }, { level = 'a' }]");
    let mut bundle =
        Bundle { manifest: Some(manifest), levels: levels.into(), alone: false, ..bundle("", KIT) };
    bundle.data.push(Source::new("random.toml", random_data(rng)));
    if seed % 3 == 2 {
        let [first, second] = [(); 2].map(|()| pick(&RELICS, rng));
        let relics = format!(
            "hero.items = ['one', 'two']\nmonsters.z.on_death = [{{ become = 'blob', on = 'trap' }}]\n\
             relics.one = {{ name = 'One', {first} }}\nrelics.two = {{ name = 'Two', {second} }}"
        );
        bundle.data.push(Source::new("relics.toml", relics));
    }
    builtin::raise(&mut bundle.data, 2);
    bundle
}
