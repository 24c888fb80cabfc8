//! What must hold for any log that play writes.

use super::*;
use crate::log::audit::summary::Outcome as Told;
use crate::log::report::{Format, Printer, Row};
use engine::base::diagnostic::Source;
use engine::base::report::Report;
use engine::base::testing::{count_cases, seeded};
use engine::content::builtin;
use engine::content::bundle::{Bundle, Playtest};
use engine::game::command::Command;
use engine::game::state::Outcome;
use engine::game::testing::{Game, RandomMove, playground, random_moves, seeded_moves};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A campaign, with the data that a grader has: it lacks the weapons that the levels name themselves.
struct Setting {
    bundle: Bundle,
    data: Registry,
}

impl Setting {
    fn new(bundle: Bundle) -> Self {
        Self { data: Registry::load(&bundle.data, &Report::default()).unwrap(), bundle }
    }

    fn full_of_hooks() -> Self {
        let mut bundle = playground();
        bundle.data.push(Source::new(
            "hooks.toml",
            include_str!("../../../../../tests/fixtures/logs/hooks/hooks.toml"),
        ));
        Self::new(bundle)
    }

    fn play(&self, seed: u64, commands: usize) -> (Game, String) {
        self.follow(seed, &seeded_moves(seed, commands))
    }

    /// Until the game ends, or else the hero gives up.
    fn follow(&self, seed: u64, moves: &[RandomMove]) -> (Game, String) {
        let mut game = Game::of(&self.bundle, seed);
        game.follow(moves);
        let _ = game.act(Command::GiveUp);
        let log = log_of(&game.history, &game.content.data);
        (game, log)
    }

    fn assert_random_play_is_consistent(&self, commands: usize) {
        proptest!(seeded(40), |(seed: u64, moves in random_moves(2 * commands))| {
            let (Game { state, .. }, log) = self.follow(seed, &moves);
            let Audit { summary, findings, .. } = assert_consistent(&log, &self.data);
            assert!(
                findings.warnings.iter().all(|warning| warning.message.contains("starts")),
                "{findings:?}"
            );
            assert_eq!(summary.outcome.word(), state.outcome.word());
            assert_eq!((summary.hp, summary.gold), (state.hero.hp, state.hero.gold));
            let told = summary.totals;
            let tally = state.tally;
            assert_eq!(
                [told.kills, told.damage_dealt, told.damage_taken, told.potions_used],
                [tally.kills.into(), tally.damage_dealt, tally.damage_taken, tally.potions_drunk.into()]
            );
        });
    }
}

#[test]
fn random_play_in_the_playground_is_consistent() {
    Setting::new(playground()).assert_random_play_is_consistent(2500);
}

#[test]
fn random_play_of_the_built_in_campaign_is_consistent() {
    Setting::new(builtin::campaign()).assert_random_play_is_consistent(4000);
}

#[test]
fn random_play_with_a_mod_full_of_hooks_is_consistent() {
    Setting::full_of_hooks().assert_random_play_is_consistent(2500);
}

#[test]
fn random_playtests_that_start_on_a_later_stage_are_consistent() {
    let loadout = "xp_level = 3\nhp = 300\ngold = 90\npotions = 2\nweapons = [{ weapon = 'A -> 3x B(4 damage)', damage = 40 }]";
    for (stage, bundle) in [(1, playground()), (2, playground()), (3, builtin::campaign())] {
        let playtest = Some(Playtest { stage, position: [5, 2], loadout: Some(loadout.into()) });
        Setting::new(Bundle { playtest, ..bundle }).assert_random_play_is_consistent(800);
    }
}

#[test]
fn any_one_changed_figure_of_a_fight_is_one_problem_on_its_own_line() {
    let mut tried = 0;
    for setting in [Setting::new(playground()), Setting::full_of_hooks()] {
        tried += count_cases(4, (any::<u64>(), random_moves(800)), |(seed, moves)| {
            let mut tried = 0;
            for (line, forged) in forgeries(&setting.follow(seed, &moves).1) {
                let findings = audit(&forged, &setting.data).findings;
                let lines: Vec<u64> = findings.problems.iter().map(|problem| problem.line).collect();
                assert_eq!(
                    (findings.verdict(), lines),
                    (Verdict::Inconsistent, vec![line]),
                    "seed {seed}: {findings:?}"
                );
                tried += 1;
            }
            tried
        });
    }
    assert!(tried > 500, "only {tried} figures");
}

#[test]
fn a_log_cut_at_any_byte_is_unfinished_and_not_wrong() {
    let setting = Setting::new(playground());
    proptest!(seeded(1), |(seed: u64, moves in random_moves(200))| {
        let log = setting.follow(seed, &moves).1;
        assert!(log.len() > 1000, "{log}");
        for end in 2..log.trim_end().len() {
            let Audit { summary, findings, .. } = audit(&log[..end], &setting.data);
            assert_eq!((summary.outcome, findings.problems), (Told::Unfinished, vec![]), "{}", &log[..end]);
        }
    });
}

#[test]
fn every_way_of_saving_gives_the_same_audit() {
    let setting = Setting::new(playground());
    let log = (0..200)
        .map(|seed| setting.play(seed, 2500).1)
        .find(|log| log.contains("w/ Old Faithful") && log.len() > 20_000);
    let log = log.unwrap().replace("Old Faithful", "Épée");
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 14] = [
        log.replace('\n', "\r\n").into(),
        log.replace('\n', "\r").into(),
        log.replace('\n', "\r\r\n").into(),
        log.replace('\n', "  \n").into(),
        format!("\u{feff}{log}\u{1a}").into(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{log}").replace('\n', "\r\n")),
        utf16(u16::to_be_bytes, &log),
        log.chars().map(|c| c as u8).collect(),
        log.replace('\t', "    ").into(),
        log.replace('\t', "").replace("  ", " ").into(),
        log.replace(['\t', ' '], "\u{a0}").into(),
        log.replace("\n\n", "\n").replace("\n\n", "\n").trim_end().into(),
        format!("Ada Lovelace\nGroup 7 - assignment 2\n\n{log}\nSent from my phone").into(),
        log.replace('\n', "\n> ").into(),
    ];
    let clean = assert_consistent(&log, &setting.data);
    for (way, bytes) in saved.iter().enumerate() {
        let Audit { summary, findings, .. } = audit(bytes, &setting.data);
        assert_eq!((&summary, &findings), (&clean.summary, &clean.findings), "way {way}");
    }
}

#[test]
fn suspending_and_resuming_changes_nothing_but_the_clock() {
    let setting = Setting::new(playground());
    let (game, plain) = setting.play(2, 600);
    let data = &game.content.data;
    let mut log = String::new();
    for (at, events) in game.history.iter().enumerate() {
        log += &Writer::new(data, time(at * 1000)).events(events);
        if at + 1 < game.history.len() {
            log += &Writer::new(data, time(at * 1000 + 1)).suspended(1);
            log += &Writer::new(data, time(at * 1000 + 1000)).resumed(1);
        }
    }
    assert_ne!(game.state.outcome, Outcome::Playing);
    let mut expected = audit(plain, &setting.data).summary;
    expected.ended = Some(time((game.history.len() - 1) * 1000));
    assert_eq!(assert_consistent(&log, &setting.data).summary, expected);
}

#[test]
fn mangled_logs_cause_no_panic_and_print_no_control_character() {
    let setting = Setting::full_of_hooks();
    let scraps =
        ["0", "999999999", "4294967296", "-1", "\x1b[2J", "\u{202e}", "(", "\r", "Bow", " (Tier 255)", "é"];
    let change = (0..5, any::<[Index; 2]>(), select(scraps.to_vec()));
    proptest!(seeded(150), |(seed in 0..50u64, changes in prop::collection::vec(change, 1..60))| {
        let mut lines: Vec<String> = setting.play(seed, 500).1.lines().map(String::from).collect();
        for (kind, places, scrap) in changes {
            let [at, other] = places.map(|place| place.index(lines.len()));
            match kind {
                0 => lines.swap(at, other),
                1 => lines.insert(at, lines[other].clone()),
                2 => lines[at].clear(),
                3 => lines[at] += scrap,
                _ => {
                    let figure = lines[at]
                        .split(|c: char| !c.is_ascii_digit())
                        .filter(|it| !it.is_empty())
                        .nth(other % 3);
                    lines[at] = lines[at].replacen(figure.unwrap_or("e"), scrap, 1);
                }
            }
        }
        for format in [Format::Screen, Format::Json, Format::Csv] {
            let mut out = Vec::new();
            let mut printer = Printer::begin(format, &mut out).unwrap();
            for audit in audit_all(lines.join("\n"), &setting.data) {
                printer.print(&Row { file: "log".into(), game: 1, audit, is_unusable: false }).unwrap();
            }
            printer.finish().unwrap();
            assert!(
                !String::from_utf8(out).unwrap().contains(|c| c != '\n' && engine::base::text::is_unsafe(c))
            );
        }
    });
}

#[test]
fn brewing_needs_its_ingredients_and_a_bonus_needs_every_recipe() {
    let basket =
        ["egg", "clover", "honey", "berries"].map(|item| format!("{{ item = '{item}', count = 30 }}"));
    let loadout = Some(format!("items = [{}]", basket.join(", ")));
    let setting = Setting::new(Bundle {
        playtest: Some(Playtest { stage: 1, position: [0, 0], loadout }),
        ..playground()
    });
    let log =
        (0..100).map(|seed| setting.play(seed, 400).1).find(|log| log.contains("Earned Title")).unwrap();
    assert_consistent(&log, &setting.data);
    let problems_without = |gone: &[&str]| {
        let lines = log.lines().filter(|line| !gone.iter().any(|gone| line.contains(gone)));
        let problems = audit(lines.collect::<Vec<_>>().join("\n"), &setting.data).findings.problems;
        problems.into_iter().map(|problem| problem.expected).collect::<String>()
    };
    assert!(problems_without(&["Eggs @", "With -> 30x Eggs"]).contains("ingredients to be in the basket"));
    assert!(problems_without(&["-> Honey Mead"]).contains("every recipe of the patch"));
}

#[test]
fn names_may_hold_the_words_of_the_log() {
    for words in
        ["from", "took", "uses", "did 1 damage to", "dealt 1 damage to", "->", "w/", "in Chest", "x 2x"]
    {
        let named = |table: &str| format!("[{table}]\nname = '{} {words} b'\n", &table[table.len() - 3..]);
        let mut bundle = playground();
        let tables =
            ["monsters.kobold", "monsters.goblin", "items.speed_potion", "items.thorn_mail", "items.sword"];
        bundle.data.push(Source::new("names.toml", tables.map(named).concat()));
        let setting = Setting::new(bundle);
        for seed in 0..6 {
            assert_consistent(&setting.play(seed, 1500).1, &setting.data);
        }
    }
}

#[test]
fn a_hook_may_show_a_found_weapons_attacks_at_once() {
    let data = "[items.axe]\nname = 'Axe'\nkind = 'weapon'\nglyph = 'w'\ndamage = 31\nattacks = [1, 3]\n\
        on_equip = [{ equip = 'leather_armour' }]\n\
        [items.cloak]\nname = 'Cloak'\nkind = 'equipment'\nslot = 'body'\nglyph = 'c'\non_unequip = [{ repair = 1 }]";
    for seed in 1..=6 {
        let mut game = Game::of(&bundle("@cw.>", data), seed);
        game.walk("ddd");
        let log = log_of(&game.history, &game.content.data);
        assert!(log.contains("Improved Weapon"));
        assert_consistent(&log, &game.content.data);
    }
}
