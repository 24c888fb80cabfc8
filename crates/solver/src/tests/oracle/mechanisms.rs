//! What a small dungeon can be made of. In these texts `<3..9>` is drawn as a number, and `<a|b>` as one of the two.
//! `EFFECT` is any effect, and `CHANGE` a change to any stat.

pub struct Mechanism {
    /// The first that has it.
    pub edition: u32,
    /// Each is placed once: a glyph, a legend's value, or a digit with `=` and its value. Or it is a rule.
    pub things: &'static [&'static str],
    /// The first thing is on the first floor, and the others lie beyond stairs with no way back.
    pub is_split: bool,
    /// A mod. The monsters `a`, `b` and `c` are there already, and every level has an `a`.
    pub data: &'static str,
}

const fn first(things: &'static [&'static str], data: &'static str) -> Mechanism {
    Mechanism { edition: 1, things, is_split: false, data }
}

const fn second(things: &'static [&'static str], data: &'static str) -> Mechanism {
    Mechanism { edition: 2, things, is_split: false, data }
}

const fn split(things: &'static [&'static str], data: &'static str) -> Mechanism {
    Mechanism { edition: 2, things, is_split: true, data }
}

/// All its things are on one floor, where its rules can name them. One that finds no room there is an error.
const fn wired(things: &'static [&'static str]) -> Mechanism {
    Mechanism { edition: 2, things, is_split: false, data: OPEN_MARK }
}

const LEVER: &str = "1={ fixture = 'lever' }";
const GATE: &str = "2={ fixture = 'gate' }";
const PLATE: &str = "3={ terrain = 'plate' }";
const BOULDER: &str = "4={ fixture = 'boulder' }";
const MARK: &str = "5={ tile = 'floor' }";
const WEAPON: &str = "{ weapon = 'Pike', damage = <8..30>, attacks = <1..2> }";
const BOW: &str = "{ item = 'bow', damage = <8..30>, attacks = <1..2> }";
const COINS: &str = "{ item = 'gold', count = <3..12> }";
const RING: &str = "'<brawlers_ring|glass_ring|vampire_ring|duelists_ring|misers_ring>'";

#[rustfmt::skip]
pub const MECHANISMS: &[Mechanism] = &[
    // What moves.
    first(&[], "monsters.a.follow = <1..5>"),
    first(&["b"], "monsters.a.follow = <0..3>\nmonsters.b.follow = <1..5>"),
    first(&[WEAPON, "b"], "monsters.b = { follow = <1..4>, picks_up = true }"),
    first(&["'haste'"], "monsters.a.follow = <1..4>\n\
        items.haste = { name = 'Haste', kind = 'consumable', on_use = [{ multiply = { speed = <0.5|1.5|2> }, turns = <3..7> }] }"),
    first(&["'plate_armour'"], ""),
    // Healing and buffs.
    first(&["^"], ""),
    first(&["'<healing_draught|health_potion>'", "'healing_draught'"], ""),
    first(&["'fury'"], "items.fury = { name = 'Fury', kind = 'consumable', on_use = [{ multiply = { damage = <1.5|2|3> }, turns = <2..14> }] }"),
    first(&["{ item = 'zeal', count = 2 }"], "rules.fight_turns = <1..4>\n\
        items.zeal = { name = 'Zeal', kind = 'consumable', stack = 2, on_use = [{ add = { <damage|armour> = <3..9> }, turns = <3..7> }] }"),
    first(&["'gem'", "'gem'"], "items.gem = { name = 'Gem', kind = 'consumable', on_use = [{ add = { <strength|armour|damage|max_hp> = <2..6> } }] }"),
    first(&["'pact'"], "items.pact = { name = 'Pact', kind = 'consumable', on_use = [{ multiply = { damage = 2, harm = <1.5|2> } }] }"),
    first(&["'bulk'", "^"], "items.bulk = { name = 'Bulk', kind = 'consumable', on_use = [{ add = { max_hp = <10..30> }, turns = <3..12> }] }"),
    first(&["'bomb'"], "items.bomb = { name = 'Bomb', kind = 'consumable', on_use = [{ blast = <8..30> }] }"),
    first(&["b"], "hero.xp_per_level = 10\nmonsters.a.xp = <3..10>\nmonsters.b.xp = <3..10>"),
    // Weapons, equipment and where they are kept.
    first(&[WEAPON], ""),
    first(&[WEAPON, WEAPON], "slots.belt.size = <1|1|3>"),
    first(&[WEAPON, "'stone'"], "items.stone = { name = 'Stone', kind = 'consumable', on_use = [{ <repair = 1|sharpen = 6> }] }"),
    first(&[WEAPON], "monsters.a.add = { <wear = 1|initiative = 1|armour = 6> }"),
    first(&["^", "'healing_draught'"], "rules.pack_places = 1"),
    first(&[BOW], ""),
    first(&[RING], ""),
    first(&[RING, RING], "slots.ring.size = 1"),
    first(&["'<leather_armour|thorn_mail|knights_harness|ember_charm|rage_totem|sealed_locket>'"], ""),
    first(&["'life_charm'"], ""),
    first(&["$", COINS], "hero.gold = <0..10>\nmonsters.a.gold = <0..6>\nshop.attacks = [1, 2]"),
    first(&["{ chest = ['<health_potion|brawlers_ring|life_charm|leather_armour>'] }"], ""),
    first(&["b"], "monsters.b.loot = 'spoils'\nloot.spoils.drops = [<'healing_draught'|'life_charm'|{ item = 'club', damage = 25, attacks = 1 }>]"),
    // Doors, boons and fixtures.
    second(&["(", "D"], ""),
    second(&["(", "D", "D", "<!|'>"], ""),
    second(&["(", ")", "D", "E"], ""),
    second(&["{ fixture = 'bars', guards = 'a' }", "!"], ""),
    second(&["!", "<!|'|\">"], ""),
    second(&["'", "\""], ""),
    second(&["'curse'"], "items.curse = { name = 'Curse', kind = 'boon', on_pickup = [<{ hurt = 9 }|{ add = { strength = -3 } }|{ add = { max_hp = -15 } }|{ add = { damage = 6, armour = -2 } }>] }"),
    second(&["'spark'"], "items.spark = { name = 'Spark', kind = 'boon', on_pickup = [<{ heal = 'full' }|{ add = { damage = 9 }, turns = 4 }|{ burst = 12 }|{ multiply = { damage = 1.5 } }>] }"),
    second(&["<_|U>"], ""),
    second(&[WEAPON, "<X|N>"], ""),
    second(&[WEAPON, WEAPON, "N"], ""),
    second(&["P", COINS, "D"], "hero.gold = <0..12>\nmonsters.a.gold = <0..8>"),
    second(&["{ fixture = 'well' }"], "hero.gold = <0..6>\nmonsters.a.gold = <0..4>\n\
        fixtures.well = { name = 'Well', icon = 'w', uses = <0..3>, costs = { item = 'gold', count = <2..4> }, on_use = [<{ heal = 15 }|{ add = { strength = 3 } }>] }"),
    second(&["{ fixture = 'leech' }"], "fixtures.leech = { name = 'Leech', icon = 'l', uses = <1..3>, choices = [\
        { costs = { hp = <3..12> }, on_use = [{ add = { armour = <1..4> } }] }, { costs = { hp = <3..12> }, gives = ['<healing_draught|iron_key|gold>'] }] }"),
    split(&["b", "{ fixture = 'spa' }"], "hero = { hp = 40, max_hp = 200 }\nmonsters.b = { hp = 15, gold = 3 }\n\
        fixtures.spa = { name = 'Spa', costs = { item = 'gold', count = 3 }, on_use = [{ heal = 90 }] }"),
    // Ground that hurts, and monsters that do more than fight.
    second(&["<:|,>", "<:|,|~>"], ""),
    second(&[BOW, "~"], ""),
    second(&["{ terrain = 'mire' }", WEAPON], "terrain.mire = { name = 'Mire', icon = 'm', once = <true|false>, on_enter = [{ <wear = 1|heal = 4|take_gold = 2> }] }"),
    second(&["b"], "monsters.b.covers = { hurt = <2..9><|, reach = 2|, line = 3> }"),
    second(&["b", "X", WEAPON, "D", "("], "monsters.b.covers = { hurt = <2..9>, line = 4 }"),
    second(&["b"], "monsters.b.aura = { <|reach = 2, >add = { <armour = 4|damage = 5|damage = -3|blows = 1> } }"),
    second(&["b"], "monsters.b.on_death = [{ burst = <5..25>, reach = <1..2> }]"),
    second(&["b"], "monsters.b.on_death = [{ spawn = 'c', count = <1..2> }]"),
    second(&["b"], "monsters.b.on_death = [{ leave = { <item = 'ruby'|item = 'tonic'|item = 'iron_key'|terrain = 'spikes'> } }]"),
    second(&["'"], "monsters.a.add = { <mimic = 100|counter = 50|cap = 6|blows = 1|parry = 1> }"),
    second(&["b"], "monsters.b.on_fight = [{ foe = true, <add = { strength = -2 }|add = { max_hp = -10 }|take_gold = 3|add = { armour = 2 }> }]"),
    second(&[], "monsters.a.phases = [{ at_hp = <5..14>, <add = { damage = 6 }|heal = 10|spawn = 'c'> }]"),
    second(&["{ weapon = '<spear|greataxe|war_pick|rapier|glass_sword>', attacks = <1..2> }", "b"], ""),
    second(&[], "rules.least_damage = <0|0|3>\nmonsters.a.add = { armour = <4..11> }"),
    second(&[], "hero.<on_kill = [{ heal = 8 }]|add = { armour = 3 }|multiply = { harm = 1.3 }>"),
    // What classes are made of.
    second(&["b"], "hero.xp_per_level = 10\nmonsters.a.xp = <3..10>\nmonsters.b.xp = <3..10>\n\
        hero.on_level = [<{ heal = 'full' }|{ heal = 12 }|{ add = { armour = 3 } }>]"),
    second(&[WEAPON, "<X|b>"], "hero.on_break = [<{ add = { strength = 5 } }|{ heal = 10 }>]\nrules.armed_strength = <0|100>"),
    second(&["'healing_draught'", "^"], "hero.on_drink = [{ add = { <strength = 4|max_hp = 9> } }]"),
    second(&[WEAPON], "hero.gold = <0..9>\nhero.items = ['knack']\nitems.knack = { name = 'Knack', kind = 'ability', \
        costs = { <item = 'gold', count = 4|attacks = 1> }, on_use = [<{ heal = 12 }|{ sharpen = 5 }|{ add = { armour = 4 }, turns = 3 }>] }"),
    second(&["{ item = 'zeal', count = 2 }"], "rules.buffs_overlap = false\n\
        items.zeal = { name = 'Zeal', kind = 'consumable', stack = 2, on_use = [{ add = { damage = <3..9> }, turns = <3..14> }] }"),
    split(&[":", "{ item = 'club', damage = 3, attacks = 1 }"], "score.weights = { hp = 1, strength = 1 }\n\
        rules = { wear = 0, least_damage = 0, strength_per_depth = 0 }\nmonsters = { a.strength = 0, b.strength = 0, c.strength = 0 }\n\
        hero = { hp = 90, max_hp = 90, items = ['knack'], on_break = [{ add = { strength = 40 } }] }\n\
        items.knack = { name = 'Knack', kind = 'ability', costs = { attacks = 1 }, on_use = [{ heal = 20 }] }"),
    // What is held, and which of it comes to hand.
    second(&[], "hero.items = [{ item = 'club', damage = <20..50>, attacks = 1 }, { item = 'club', damage = <5..12>, attacks = <1..2> }]\n\
        monsters.a.on_death = [{ foe = true, <sharpen = 40, |>repair = 3 }]\nscore.weights = { hp = 1, attacks = 20 }"),
    second(&[], "hero.items = [{ item = 'club', damage = 50, attacks = 1 }, { item = 'club', damage = 50, attacks = 1 }]\n\
        monsters.a = { gold = 9, on_death = [{ foe = true, <wear = 1|melt = { pierce = 1 }> }], strength = 90 }\n\
        score.weights = { gold = 1, attacks = 1 }"),
    second(&["'pact'", "b"], "hero.items = ['ward']\nrules.fight_turns = 1\n\
        items.ward = { name = 'Ward', kind = 'consumable', on_use = [{ multiply = { harm = 0.25 }, turns = <4..7> }] }\n\
        items.pact = { name = 'Pact', kind = 'consumable', on_use = [{ hurt = 16 }, { add = { strength = 40 } }] }"),
    second(&["^"], "rules.pack_places = 1\nhero.items = ['chit']\nitems.chit = { name = 'Chit', kind = 'currency' }"),
    first(&[BOW, BOW], ""),
    second(&[], "slots.bow.size = 2\nhero.items = [{ item = 'bow', damage = 1, attacks = 2 }, { item = 'bow', damage = 50, attacks = 1 }]\n\
        monsters.a = { gold = 9, strength = 90 }\nscore.weights = { gold = 1, attacks = 1 }"),
    second(&[WEAPON], "hero.picks_up = false"),
    second(&["b"], "rules.<hp_growth|strength_growth|hook_rounds|wear> = <1|2|30>"),
    second(&["$", "$", "'syrup'", "'tongue'"], "hero.gold = <3..9>\nshop.attacks = [1, 2]\nshop.repeats = <true|false>\n\
        items.syrup = { name = 'Syrup', kind = 'consumable', on_use = [{ multiply = { price = 0.5 }, turns = <2..14> }] }\n\
        items.tongue = { name = 'Tongue', kind = 'consumable', on_use = [{ add = { price = -2 }, turns = 3 }] }"),
    // Rules, and cells that move or lead somewhere.
    wired(&[LEVER, GATE, "[[when]]\nuse = '1'\ndo = [{ toggle = '2' }<|, { hurt = 3 }>]"]),
    wired(&[PLATE, GATE, BOULDER, "[[when]]\nheld = '3'\ndo = [{ toggle = '2' }]\n[[when]]\nreleased = '3'\ndo = [{ toggle = '2' }]"]),
    wired(&[PLATE, "6={ tile = 'wall' }", "[[when]]\nenter = '3'\ndo = [{ toggle = '6' }]"]),
    wired(&[GATE, "[[when]]\nkill = 'a'\ndo = [{ <toggle = '2'|place = '2', as = '!'|place = '2', as = 'b'> }]"]),
    wired(&[BOULDER, "<!|:|b|^>"]),
    wired(&["{ one_way = '<left|right|up|down>' }", "!"]),
    wired(&[MARK, "{ portal = '5' }", "{ tile = 'wall' }"]),
    wired(&[MARK, LEVER, "{ tile = 'wall' }", "[[when]]\nuse = '1'\ndo = [{ teleport = '5' }]"]),
    wired(&[PLATE, "^", "[[when]]\nenter = '3'\nhas = 'health_potion'\nonce = true\ndo = [{ <hurt = 30|add = { strength = 9 }> }]"]),
    wired(&[PLATE, "(", "[[when]]\nenter = '3'\nhas = 'iron_key'\ndo = [{ hurt = 9 }]"]),
    wired(&[LEVER, "7='iron_key'", "D", "[[when]]\nuse = '1'\nonce = true\ndo = [{ toggle = '7' }]"]),
    wired(&["{ sign = 'Read me.' }", "[[when]]\narrive = true\ndo = [{ say = 'Welcome.' }, { set = 'greeted' }]"]),
    Mechanism { data: "# open\nmonsters.a.follow = 5", ..wired(&[PLATE, GATE, "[[when]]\nheld = '3'\ndo = [{ <toggle = '2'|hurt = 8> }]"]) },
    Mechanism { data: "# open\nmonsters.a.on_death = [{ say = 'Ugh.', set = 'slain' }]",
        ..wired(&[LEVER, GATE, "[[when]]\nuse = '1'\n<flag|unless> = 'slain'\ndo = [{ toggle = '2' }]"]) },
    second(&["{ fixture = 'stall' }", "{ fixture = 'stall' }"], "hero.gold = <4..20>\nmonsters.a.gold = <0..6>\n\
        fixtures.stall = { name = 'Stall', uses = <0|1|2>, costs = { <item = 'gold', count = 3|hp = 4>, rises = <1..5> }, on_use = [{ add = { strength = 4 } }] }"),
    first(&[], "items.herb = { name = 'Herb', kind = 'ingredient', stack = 9 }\n\
        items.tea = { name = 'Tea', kind = 'consumable', on_use = [<{ heal = 20 }|{ add = { damage = 6 } }>] }\n\
        recipes.tea = { potion = 'tea', ingredients = { herb = 1 }, riddle = 'One herb.' }\n\
        patches.plot = { name = 'Plot', seconds = 1, width = 10, height = 5, obstacles = 20, obstacle = 'Y', grows = { herb = 2 }, recipes = ['tea'] }"),
];

#[rustfmt::skip]
pub const EFFECTS: &[&str] = &[
    "heal = <4..20>", "heal = 'full'", "hurt = <2..12>", "strike = <2..12>", "gold = <2..6>", "take_gold = <1..6>",
    "CHANGE", "CHANGE", "CHANGE, turns = <2..14>", "add = { damage = <3..12> }",
    "repair = <1..2>", "sharpen = <5..30>", "wear = 1", "merge = true", "melt = { <strength|armour> = <2..6> }",
    "equip = '<brawlers_ring|life_charm|sealed_locket>'", "destroy = true",
    "blast = <8..30>", "burst = <5..25>", "spawn = 'c'", "leave = { <item = 'ruby'|item = 'gold'|item = 'club'|terrain = 'embers'> }",
    "say = 'Hm.'", "set = 'lit'", "clear = 'lit'",
    "on_kill = [{ heal = 9 }]", "on_hurt = [{ fatal = true, heal = 20, destroy = true }]",
];

/// The data of a mechanism that may be refused begins with this.
pub const OPEN_MARK: &str = "# open";

/// Any effect or stat in every place that takes one. The rules refuse some of what is drawn.
#[rustfmt::skip]
pub const OPEN_MECHANISMS: &[Mechanism] = &[
    second(&["'it'", WEAPON], "# open\nitems.it = { name = 'It', kind = 'consumable', on_use = [{ EFFECT }<|, { heal = 9 }>] }"),
    second(&["<'it'|{ chest = ['it', 'it'] }>", WEAPON], "# open\nitems.it = { name = 'It', kind = 'boon', on_pickup = [{ EFFECT }] }"),
    second(&["'it'", WEAPON], "# open\nitems.it = { name = 'It', kind = 'equipment', slot = 'ring', \
        <on_equip|on_unequip|on_fight|on_attack|on_hurt|on_kill> = [{ <|||foe = true, >EFFECT }] }"),
    second(&["'it'", WEAPON], "# open\nitems.it = { name = 'It', kind = 'equipment', slot = 'charm', \
        <on_unequip = [{|on_kill = [{|on_hurt = [{ fatal = true, heal = 9,> destroy = true }], on_destroy = [{ EFFECT }] }"),
    second(&["'it'", "'it'"], "# open\nitems.it = { name = 'It', kind = 'equipment', slot = 'ring', on_equip = [{ CHANGE }] }"),
    second(&["'it'", WEAPON], "# open\nitems.it = { name = 'It', kind = 'weapon', damage = <8..30>, attacks = <1..2>, \
        <on_equip|on_unequip|on_destroy|on_fight|on_attack|on_hurt|on_kill> = [{ EFFECT }] }"),
    second(&["'it'", WEAPON], "# open\ntraits.odd = { name = 'Odd', CHANGE }\nmonsters.a.follow = <0|0|2>\n\
        items.it = { name = 'It', kind = 'weapon', damage = <8..30>, attacks = <1..2>, traits = ['odd'] }"),
    second(&[WEAPON], "# open\nhero.gold = 4\nhero.items = ['it']\n\
        items.it = { name = 'It', kind = 'ability', costs = { <item = 'gold', count = 3|attacks = 1|hp = 9> }, on_use = [{ EFFECT }] }"),
    second(&[WEAPON, "^"], "# open\nhero.xp_per_level = 10\nmonsters.a.xp = <5|10>\n\
        hero.<on_fight|on_attack|on_hurt|on_kill|on_level|on_break|on_drink> = [{ EFFECT }]"),
    second(&[WEAPON, WEAPON, "b"], "# open\nmonsters.a.<on_fight = [{|on_attack = [{|on_hurt = [{|on_death = [{|phases = [{ at_hp = 12,> <|foe = true, |foe = true, >EFFECT }]"),
    second(&[WEAPON, "b"], "# open\n<hero|monsters.a|monsters.b.aura> = { CHANGE }"),
    second(&["{ fixture = 'it' }", WEAPON, WEAPON], "# open\nhero.gold = 4\nfixtures.it = { name = 'It', uses = <0|1|1|2>, \
        costs = { <item = 'gold', count = 2|attacks = 1|hp = 6> }, on_use = [{ EFFECT }, { EFFECT }] }"),
    second(&["{ fixture = 'it' }", WEAPON, WEAPON], "# open\nitems.gift = { name = 'Gift', kind = '<boon', on_pickup|consumable', on_use> = [{ EFFECT }] }\n\
        fixtures.it = { name = 'It', costs = { <attacks = 1|hp = 3> }, gives = [<|'club', >'gift'] }"),
    second(&["{ terrain = 'it' }", WEAPON], "# open\nterrain.it = { name = 'It', once = <true|true|false>, on_enter = [{ EFFECT }] }"),
    second(&["'it'", WEAPON, "^", "b"], "# open\nrelics.it = { name = 'It', \
        <on_fight|on_kill|on_kill|on_break|on_break|on_drink|on_stairs> = [{ <EFFECT|CHANGE, one_fight = true|give = 'club'>\
        <||, if = 'bare_hands'|, unless = 'potions'|, per = 'empty_belt'|, per = 'overkill', every = 4|, per = 'spared'> }] }"),
    second(&["{ fixture = 'it' }", WEAPON], "# open\nhero.<on_sip|on_pay> = [{ EFFECT }]\n\
        fixtures.it = { name = 'It', uses = 2, <|costs = { attacks = 1 }, >on_use = [{ heal = 9 }] }"),
    second(&[PLATE, WEAPON], "monsters.a.on_death = [{ become = 'c'<|, on = 'plate'> }]"),
    wired(&[LEVER, PLATE, WEAPON, "[[when]]\n<use = '1'|enter = '3'|held = '3'|released = '3'|kill = 'a'|arrive = true>\n\
        <once = true|once = true|unless = 'lit'|>\ndo = [{ EFFECT }, { EFFECT }]"]),
    wired(&[LEVER, PLATE, BOULDER, "[[when]]\n<use = '1'|enter = '3'|held = '3'|released = '3'|kill = 'a'>\n<once = true|>\n\
        do = [{ <toggle = '4'|toggle = 'a'|teleport = '3'|place = '3', as = '4'|place = '4', as = '-'|place = '1', as = '.'|place = '3', as = '^'> }]"]),
];
