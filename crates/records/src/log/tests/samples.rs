//! The classic game's own logs. They are not ours to ship, so these tests run only when asked for.

use super::*;
use crate::log::audit::summary::Outcome;
use crate::log::read::line::Line;
use crate::log::read::parse::{Reading, read};
use crate::log::read::stream::bare;
use engine::game::actor::Actor;
use engine::game::item::Item;
use engine::game::rules::{Scene, combat, equipment};

fn sample(name: &str) -> String {
    let logs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/classic-logs");
    std::fs::read_to_string(logs.join(name)).unwrap()
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_reference_win_is_consistent() {
    let log = sample("full-win.txt");
    let Audit { summary, findings, .. } = assert_consistent(&log, &DATA);
    assert_eq!((summary.outcome, summary.level, summary.totals.kills), (Outcome::Won, 4, 10));
    assert_eq!((summary.hp, summary.gold, findings.warning_count), (15, 46, 0));
    for (line, forged) in forgeries(&log) {
        let lines: Vec<_> =
            audit(forged, &DATA).findings.problems.iter().map(|problem| problem.line).collect();
        assert_eq!(lines, [line]);
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn honest_logs_with_quirks_are_consistent_and_the_quirk_is_named() {
    for (name, quirk) in [("shared-coin", "same cell"), ("leftover-monster", "leftover"), ("x-key", "X key")]
    {
        let log = sample(&format!("honest-{name}.txt"));
        assert!(assert_consistent(&log, &DATA).findings.warnings.iter().any(|it| it.message.contains(quirk)));
    }
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_older_dialect_is_unverified_but_summed_up() {
    let log = sample("older-dialect-death.txt");
    let Audit { summary, findings, .. } = audit(log, &DATA);
    assert_eq!((findings.verdict(), summary.outcome), (Verdict::Unverified, Outcome::Died));
    assert_eq!((summary.level, summary.totals.kills, summary.hp), (2, 5, 0));
    assert_eq!(summary.killer.as_deref(), Some("Skeleton"));
}

#[test]
#[ignore = "needs ../shared/samples"]
fn the_engine_writes_the_reference_fights_line_for_line() {
    let log = sample("full-win.txt");
    let data = &*DATA;
    let is_time = |text: &str| matches!(read(&bare(text), &|_| true), Reading::Sure(Line::Time(_)));
    let untimed = |log: &str| {
        log.lines().map(|line| if is_time(line) { "TIME\n".into() } else { format!("{line}\n") }).collect()
    };
    let reference: String = untimed(&log);
    let mut hero = Actor::hero(data);
    let bare_lines: Vec<_> = log.lines().map(bare).filter(|text| !text.is_empty()).collect();
    let lines = bare_lines
        .iter()
        .filter_map(|text| if let Reading::Sure(line) = read(text, &|_| true) { Some(line) } else { None });
    let lines: Vec<Line> = lines.collect();
    let mut depth = 1;
    let mut fights = 0;
    for (at, &line) in lines.iter().enumerate() {
        match line {
            Line::Moved { depth: next } => depth = next,
            Line::Used("Health Potion") => hero.hp = hero.max_hp(data),
            Line::Fight { monster, pos, .. } => {
                let Line::Damage { damage, .. } = lines[at + 1] else { panic!("no blow") };
                let Some(&Line::Killed { weapon: Some((name, left)), .. }) =
                    lines[at..].iter().find(|line| matches!(line, Line::Killed { .. }))
                else {
                    panic!("no kill with a weapon")
                };
                let mut events = Vec::new();
                let scene = &mut Scene::new(data, &mut events);
                hero.worn.clear();
                equipment::put_on(
                    scene,
                    &mut hero,
                    Item::weapon(data.lexicon.items.named(name).unwrap(), damage, left + 1),
                    None,
                );
                let kind = data.lexicon.monsters.named(monster).unwrap();
                combat::fight(scene, &mut hero, &mut Actor::monster(kind, pos, depth, data));
                let written: String = untimed(&log_of(&[events], data));
                assert!(reference.contains(&written), "{written}");
                fights += 1;
            }
            _ => {}
        }
    }
    assert_eq!((fights, hero.hp), (10, 15));
}
