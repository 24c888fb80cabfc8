//! Playing with real key and mouse sequences.

use crate::pty::Terminal;
use crate::sandbox::{LOG, Sandbox};
use crate::scripts::DIE;

/// Wins the Knight's Descent of seed 7001 by choosing targets. `cargo test --lib a_typist -- --nocapture` lists them.
const BY_TARGETS: &str = include_str!("../fixtures/targets.keys");
const CHEST: &str = "|@c.G>|\n[legend]\nc = { chest = ['damage_potion'] }";

/// Types a key script at full speed. An idle key between two equal ones keeps the second from counting as held.
fn type_script(terminal: &mut Terminal, script: &str) {
    let named = [
        ("<Up>", "\x1b[A"),
        ("<Down>", "\x1b[B"),
        ("<Right>", "\x1b[C"),
        ("<Left>", "\x1b[D"),
        ("<Enter>", "\r"),
        ("<Tab>", "\t"),
        ("<Space>", " "),
    ];
    let script = named
        .iter()
        .fold(script.split_whitespace().collect(), |keys: String, (name, bytes)| keys.replace(name, bytes));
    for (index, part) in script.split("<Esc>").enumerate() {
        let spaced = ["w", "a", "s", "d", "c", "f", "\r"].iter().fold(part.to_owned(), |keys, key| {
            let (pair, apart) = (key.repeat(2), format!("{key}0{key}"));
            keys.replace(&pair, &apart).replace(&pair, &apart)
        });
        // Esc followed by any key but an arrow arrives as both.
        terminal.send(format!("{}{spaced}", if index > 0 { "\x1b0" } else { "" })).pause(1);
    }
}

#[test]
fn a_descent_is_won_and_the_classic_campaign_lost_on_a_terminal() {
    for (game, script, ending, outcome) in [
        ("--descent --class knight --seed 7001", BY_TARGETS, "Victory", "won"),
        ("--seed 1", DIE, "Game Over", "died"),
    ] {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.play(game);
        type_script(terminal.sees("Level 1"), script);
        assert!(terminal.sees(ending).sees(&format!("The log is in {LOG}")).send("q").exit().success());
        assert!(terminal.is_restored());
        let run = &sandbox.json("scores", "")[0];
        assert!(run["outcome"] == outcome && run["rank"] == 1);
    }
}

#[test]
fn a_drag_moves_an_item_and_a_cancelled_one_does_not() {
    let sandbox = Sandbox::with(CHEST);
    let mut terminal = sandbox.play("level.txt");
    let gone = |terminal: &Terminal| !terminal.text().contains("It fits");
    terminal.send("e").mouse(0, "Damage Potion", 'M').mouse(32, "(empty)", 'M').sees("It fits");
    terminal.until("the item follows the pointer", |it| it.text().matches("! Damage Potion").count() == 2);
    terminal.send("\x1b").until("the drag ends", gone).mouse(0, "(empty)", 'm');
    terminal
        .mouse(0, "Damage Potion", 'M')
        .mouse(32, "(empty)", 'M')
        .sees("It fits")
        .resize(90, 26)
        .until("the drag ends", gone);
    terminal.sees("Esc back").mouse(0, "(empty)", 'm').sees("pack 0/12");
    assert!(!sandbox.read(LOG).contains("Looted"));
    terminal
        .mouse(0, "Damage Potion", 'M')
        .mouse(32, "(empty)", 'M')
        .sees("It fits")
        .mouse(0, "You: pack", 'm')
        .sees("pack 1/12");
    terminal.send("\x03").exit();
    assert_eq!(sandbox.run("--continue", "")["items"][0]["name"], "Damage Potion");
}

#[test]
fn a_potion_is_brewed_by_mouse() {
    let sandbox = Sandbox::new();
    sandbox.write("trip/campaign.toml", "stages = [{ level = 'a.txt' }, { forage = 'meadow' }]");
    sandbox.write("trip/a.txt", "|@ec>|\n[legend]\ne = { item = 'egg', count = 2 }\nc = { item = 'clover' }");
    let mut terminal = sandbox.play("trip");
    terminal.send("ddd").sees("120 turns left").send("\r").sees("Cauldron");
    for target in ["2x Eggs", "1x Eggs", "1x Clover", "[ Brew ]"] {
        terminal.mouse(0, target, 'M');
    }
    terminal.sees("New potion: Shell Tonic!").send("0").mouse(0, "[ Done ]", 'M').sees("Victory");
    assert!(sandbox.read(LOG).contains("Discovered Recipe -> Shell Tonic"));
}

#[test]
fn real_time_foraging_replays_exactly() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "real_time_foraging = true");
    sandbox.write("trip/campaign.toml", "stages = [{ forage = 'meadow' }, { level = 'a.txt' }]");
    sandbox.write("trip/data/short.toml", "[patches.meadow]\nseconds = 3");
    sandbox.write("trip/a.txt", "|@>|");
    sandbox.play("trip").send("dw").sees("Cauldron").send("\x03").exit();
    sandbox.assert_verifies();
    assert_eq!(sandbox.run("--continue", "")["turn"], 12);
}

#[test]
fn any_size_is_survived_on_any_screen_and_in_a_fight() {
    let sandbox = Sandbox::with("|@G>|\n[start]\nhp = 100\nitems = ['bow']\nshop_tokens = 1");
    let mut terminal = sandbox.play("level.txt");
    let screens = [
        ("i", "Inventory"),
        ("\x1bb", "Buy menu:"),
        ("\x1bx", "look around"),
        ("\x1b?", "Help"),
        ("0m", "Messages"),
        ("0d", "You kill"),
    ];
    for (keys, shown) in screens {
        terminal.send(keys).sees(if keys == "0d" { "Attack" } else { shown });
        for (columns, rows) in [(0, 0), (1, 1), (500, 200)] {
            terminal.resize(columns, rows).pause(15);
        }
        terminal.resize(79, 23).sees("Needs 80x24").resize(80, 24).sees(shown);
    }
    terminal.sees("HP 10/100");
}

#[test]
fn floods_of_mouse_motion_and_pasted_text_do_nothing() {
    let sandbox = Sandbox::with("|@*>|");
    let mut terminal = sandbox.play("level.txt");
    let motions: String = (0..5000).map(|n| format!("\x1b[<35;{};{}M", n % 81, n % 25)).collect();
    terminal
        .send(format!("\x1b[200~{}\x1b[201~", "d.".repeat(2500)))
        .sees("Pasted text is ignored")
        .send(motions)
        .send("d")
        .sees("Gold 1");
    terminal.send("\x03").exit();
    assert_eq!(sandbox.run("--continue", "")["turn"], 1);
}

#[test]
fn a_held_key_stops_beside_a_monster_and_a_fresh_press_attacks() {
    let sandbox = Sandbox::with("|@.........G>|\n[start]\nhp = 100");
    let mut terminal = sandbox.play("level.txt");
    terminal.send("d".repeat(30)).sees("@G").sees("You stop short").pause(300);
    assert!(!sandbox.read(LOG).contains("Attack Started"));
    terminal.send("d").sees("You kill the Goblin");
}

#[test]
fn caps_lock_cyrillic_and_a_split_arrow_are_read_as_meant() {
    let sandbox = Sandbox::with("|*@**>|\n[start]\nweapons = ['pike']");
    let mut terminal = sandbox.play("level.txt");
    terminal.send("D").sees("Gold 1").send("в").sees("Gold 2");
    terminal.send("\x1b").pause(5).send("[D").sees("[Fists").send("\x03").exit();
    assert_eq!(sandbox.run("--continue", "")["turn"], 2);
}

#[test]
fn every_palette_keeps_its_limits_and_its_emphasis() {
    let sandbox = Sandbox::with("|@*.G>|");
    let shades = |variables: &str| {
        let mut terminal = sandbox.shell(&format!("{variables} exec \"$BRITTLE\" level.txt"));
        let screen = terminal.sees("Esc menu").sees("FATAL").sees("[Fists").emulator.screen().clone();
        let cells =
            (0..24).flat_map(|y| (0..80).map(move |x| (y, x))).map(|(y, x)| screen.cell(y, x).unwrap());
        assert!(
            cells.clone().any(|cell| cell.contents() == "@" && cell.bold())
                && cells.clone().any(|cell| cell.inverse())
        );
        // Above 255 stands for a 24-bit colour.
        let shade = |colour| match colour {
            vt100::Color::Default => None,
            vt100::Color::Idx(shade) => Some(u16::from(shade)),
            vt100::Color::Rgb(..) => Some(256),
        };
        cells
            .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()])
            .filter_map(shade)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert!(shades("NO_COLOR=1").is_empty());
    assert!(shades("TERM=xterm").last().is_some_and(|&highest| highest < 16));
    assert!(shades("").last().is_some_and(|highest| (16..256).contains(highest)));
    assert_eq!(shades("COLORTERM=truecolor").last(), Some(&256));
    assert!(shades("COLORFGBG='0;15'").intersection(&shades("")).count() <= 1);
}

#[test]
fn cancelled_prompts_leave_no_trace() {
    let sandbox = Sandbox::with("|@O>|\n[start]\nitems = ['bow', 'damage_potion']\nshop_tokens = 1");
    let mut terminal = sandbox.play("level.txt --seed 1");
    for (keys, prompt) in
        [("d", "Press Y"), ("b", "Buy menu:"), ("f", "which way"), ("i", "Inventory"), ("\x1bg", "for good?")]
    {
        terminal
            .send(keys)
            .sees(prompt)
            .send("\x1b")
            .until("it closes", |terminal| !terminal.text().contains(prompt));
    }
    terminal.send("\x03").exit();
    sandbox.assert_verifies();
    assert_eq!(sandbox.run("--continue", ""), sandbox.run("level.txt --seed 1", ""));
}

#[test]
fn a_bad_settings_file_names_its_line_and_the_defaults_are_used() {
    let sandbox = Sandbox::with("|@*>|");
    sandbox.write("home/settings.toml", "preset = 'vi'\nmouse = maybe");
    sandbox.play("level.txt").sees("settings.toml:2:9").send("d").sees("Gold 1");
    sandbox.write("home/settings.toml", "mouse = false");
    assert_eq!(
        sandbox.play("level.txt").emulator.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::None
    );
}

#[test]
fn watching_reloads_on_save_and_keeps_the_heros_place() {
    let sandbox = Sandbox::with("|@....>|\n[start]\ngold = 7");
    let mut terminal = sandbox.play("level.txt --watch");
    terminal.send("dd").sees("|..@..>|");
    sandbox.write("draft", "|@...^>|\n[start]\ngold = 8");
    std::fs::rename(sandbox.path("draft"), sandbox.path("level.txt")).unwrap();
    terminal.sees("|..@.^>|").sees("Gold 8");
    sandbox.write("level.txt", "|@..z^>|");
    terminal.sees("level.txt:1:5").sees("|..@.^>|");
    sandbox.write("level.txt", "|@.|.>|");
    terminal.sees("|@.| >|").sees("unreachable").send("\x03").exit();
    assert!(sandbox.json("scores", "").as_array().unwrap().iter().all(|run| run["mark"] == "playtest"));
}

#[test]
fn watching_a_campaign_keeps_the_stage_and_the_hero() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cave/level1.txt",
        "|@*w>|\n[legend]\nw = { weapon = 'Old \"Nail\"', damage = 9, attacks = 2 }",
    );
    sandbox.write("cave/level2.txt", "|@.G>|");
    sandbox.write("cave/data/a.toml", "");
    let mut terminal = sandbox.play("cave --watch");
    terminal.send("ddd").sees("Level 2");
    sandbox.write("cave/data/a.toml", "[monsters.goblin]\nname = 'Gremlin'");
    terminal.sees("Gremlin:").sees("Level 2").sees("Gold 1").sees("[Old \"Nail\" 9 dmg, 2 left]");
}
