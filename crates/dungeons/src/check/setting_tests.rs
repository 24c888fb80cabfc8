//! Each stat and effect is given to each kind of owner, and played. It changes the game, or it is reported.

use super::slips;
use engine::base::diagnostic::Severity;
use engine::base::position::Dir;
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::base::testing::seeded;
use engine::content::campaign::Content;
use engine::content::defs::effect::Trigger;
use engine::content::defs::stat::Stat;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::rules::shop;
use engine::game::state::State;
use engine::game::step::step;
use engine::game::testing::second_edition;

/// Each foe has a bystander, one monster trails the hero, and one waits at the far end.
const LEVEL: &str = "\
-------------------------------------------
|t..@e.pfwls..q..s..q..s..q..s..q..s..q.t>|
|----------a--a--a--a--a--a--a--a--a--a---|
-------------------------------------------";

/// A setting takes the place of one `<mark>`, and the other marks are left out.
const WORLD: &str = "
[rules]
armed_strength = 100
hook_rounds = 3
[slots]
belt.size = 4
[hero]
hp = 50000
max_hp = 90000
gold = 100
xp_per_level = 3
traits = ['tough']
items = ['stub', 'blade', 'spare', 'spare', 'bow', 'charm', 'tea', 'potion', 'power']
<hero>
[traits]
tough = { name = 'Tough', add = { armour = 2 }, on_attack = [{ heal = 1 }] }
regrow = { name = 'Regrow', add = { armour = 2 }, on_attack = [{ heal = 500 }] }
[traits.edge]
name = 'Edge'
<edge>
[traits.fang]
name = 'Fang'
<fang>
[items]
stub = { name = 'Stub', kind = 'weapon', damage = 20, attacks = 1 }
spare = { name = 'Spare', kind = 'weapon', damage = 20, attacks = 3 }
bow = { name = 'Bow', kind = 'weapon', slot = 'bow', range = 3, damage = 10, attacks = 99 }
ring = { name = 'Ring', kind = 'equipment', slot = 'ring', on_equip = [{ add = { damage = 9 } }] }
tea = { name = 'Tea', kind = 'consumable', on_use = [{ heal = 1 }] }
potion = { name = 'Potion', kind = 'consumable', on_use = [{ heal = 1 }, <potion>] }
power = { name = 'Power', kind = 'ability', costs = { hp = 1 }, on_use = [{ heal = 1 }, <power>] }
pearl = { name = 'Pearl', kind = 'boon', glyph = 'p', on_pickup = [{ heal = 1 }, <pearl>] }
[items.blade]
name = 'Blade'
kind = 'weapon'
damage = 20
attacks = 3
traits = ['edge']
<blade>
[items.charm]
name = 'Charm'
kind = 'equipment'
slot = 'charm'
on_destroy = []
<charm>
[terrain]
earth = { name = 'Earth', glyph = 'e', on_enter = [<earth>] }
[fixtures]
font = { name = 'Font', glyph = 'f', on_use = [<font>] }
well = { name = 'Well', glyph = 'w', on_use = [{ heal = 1 }] }
lock = { name = 'Lock', glyph = 'l', costs = { item = 'gold' } }
[monsters]
t = { name = 'Trailer', glyph = 't', hp = 9000, strength = 1, follow = 1 }
q = { name = 'Quick', glyph = 'q', hp = 200, strength = 19, xp = 1, gold = 1, add = { initiative = 1 } }
[monsters.a]
name = 'Bystander'
glyph = 'a'
hp = 90000
strength = 1
<bystander>
[monsters.s]
name = 'Slow'
glyph = 's'
hp = 200
strength = 19
xp = 1
gold = 1
traits = ['fang', 'regrow']
<slow>
";

const EFFECTS: [&str; 19] = [
    "heal = 7",
    "heal = 'full'",
    "hurt = 7",
    "strike = 7",
    "gold = 7",
    "take_gold = 7",
    "repair = 1",
    "sharpen = 7",
    "wear = 1",
    "merge = true",
    "melt = { damage = 2 }",
    "equip = 'ring'",
    "destroy = true, heal = 7",
    "blast = 7",
    "burst = 7, reach = 3",
    "spawn = 'q'",
    "leave = { item = 'gold' }",
    "leave = { terrain = 'spikes' }",
    "leave = { terrain = 'lava' }",
];

/// Each is a mark, and the text that takes its place.
fn settings() -> Vec<(&'static str, String)> {
    let amount = |stat| if stat == Stat::Cap { 1 } else { 300 };
    let stats = Stat::ALL.iter().map(|&stat| format!("add = {{ {} = {} }}", stat.key(), amount(stat)));
    let stats: Vec<_> = stats.collect();
    let mut holders =
        Vec::from(["potion", "power", "pearl", "earth", "font"].map(|mark| (mark, "{ ROW }".into())));
    let mut settings = Vec::new();
    for (mark, buff) in
        [("hero", "X"), ("edge", "X"), ("fang", "X"), ("slow", "X"), ("bystander", "aura = { X }")]
    {
        settings.extend(stats.iter().map(|stat| (mark, buff.replace('X', stat))));
        for trigger in Trigger::OF_BUFFS {
            // The Blade is not in the hand before the first fight, nor once it has broken. The stairs end the game.
            let is_blade_away =
                matches!(trigger, Trigger::Drink | Trigger::Sip | Trigger::Pay | Trigger::Break);
            if trigger != Trigger::Stairs && (mark != "edge" || !is_blade_away) {
                holders.push((mark, buff.replace('X', &format!("{} = [{{ ROW }}]", trigger.key()))));
            }
        }
    }
    for trigger in Trigger::OF_EQUIPMENT.into_iter().filter(|&trigger| trigger != Trigger::Unequip) {
        holders.push(("blade", format!("{} = [{{ ROW }}]", trigger.key())));
    }
    holders.push(("charm", "on_unequip = [{ ROW }]".into()));
    holders.push(("slow", "on_death = [{ ROW }]".into()));
    holders.push(("slow", "phases = [{ at_hp = 199, ROW }]".into()));
    for (mark, holder) in holders {
        for effect in stats.iter().map(String::as_str).chain(EFFECTS) {
            for foe in ["", "foe = true, "] {
                settings.push((mark, holder.replace("ROW", &format!("{foe}{effect}"))));
            }
        }
    }
    settings
}

/// The messages about the world with a setting, and its content unless it is refused.
fn load(mark: &str, setting: &str) -> (Vec<String>, Option<Content>) {
    let mut text = String::new();
    for (index, part) in WORLD.split(['<', '>']).enumerate() {
        if index % 2 == 0 {
            text += part;
        } else if part == mark {
            text += setting;
        }
    }
    let bundle = second_edition(LEVEL, &text);
    let report = Report::default();
    let content = Content::read(&bundle, &report).filter(|_| !report.has_errors());
    if let Some(content) = &content {
        slips(content, &bundle, Severity::Warning, &report);
    }
    (report.finish().into_iter().map(|found| found.message).collect(), content)
}

/// All that a player could see happen, but for the news that a buff or a phase has begun.
fn play(content: &Content) -> Vec<String> {
    let data = &content.data;
    let mut state = State::new(content, 1, &mut Vec::new());
    let mut seen = Vec::new();
    let mut act = |state: &mut State, command| {
        let mut events = Vec::new();
        let result = step(state, content, command, &mut events);
        events.retain(|event| {
            !matches!(event, Event::BuffStarted { .. } | Event::Gained { .. } | Event::PhaseBegan { .. })
        });
        let monsters: Vec<_> = state.level.monsters.iter().map(|monster| monster.pos).collect();
        let hero = (state.hero.hp, state.hero.max_hp(data), state.hero.gold, state.hero.worn.len());
        let stock = shop::stock(state, data);
        seen.push(format!("{result:?} {events:?} {monsters:?} {hero:?} {stock:?}"));
    };
    for id in ["charm", "tea", "potion", "power"] {
        let held = state.hero.holdings().find(|(_, item)| data[item.def].id == id);
        if let Some((holding, _)) = held {
            act(&mut state, Command::Use(holding));
        }
    }
    // Nothing can be taken off once the Trailer follows.
    act(&mut state, Command::Move(Dir::Left));
    for _ in 0..57 {
        if state.monster_at(state.hero.pos.step(Dir::Right).step(Dir::Right)).is_some() {
            act(&mut state, Command::Shoot(Dir::Right));
        }
        act(&mut state, Command::Move(Dir::Right));
    }
    seen
}

#[test]
fn a_setting_is_reported_if_and_only_if_it_changes_nothing() {
    let (usual_messages, plain) = load("", "");
    let usual_game = play(&plain.unwrap_or_else(|| panic!("{usual_messages:#?}")));
    let mut settings = settings();
    Rng::stream(1, "settings", &[]).shuffle(&mut settings);
    let mut wrong = Vec::new();
    for (mark, setting) in settings.iter().take(seeded(200).cases as usize) {
        let (messages, Some(content)) = load(mark, setting) else { continue };
        let finding = messages.iter().find(|message| !usual_messages.contains(message));
        if finding.is_some() != (play(&content) == usual_game) {
            wrong.push(format!("{mark}: {setting}: {finding:?}"));
        }
    }
    wrong.sort();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
