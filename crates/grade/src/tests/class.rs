//! A whole class in one download, with every kind of packing and of cheating.

use super::packing::{attached, pasted, quoted_printable, stored, wrapped, zipped};
use super::players::{
    DAY, MORNING, Played, commands_of, pace_of, played_by, record, shifted, with_event, without,
};
use super::{graded, kinds, write_all};
use crate::assignment::STARTER;
use engine::base::diagnostic::Source;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use records::journal::{Act, Mark};
use records::log::LOG_NAME;

const SEED: u64 = 7;
const RUN: &str = "run.brittle";
const WRONG: &str = "flagged wrong-content";

#[derive(Default)]
struct Download {
    files: Vec<(String, Vec<u8>)>,
    /// Each student's name, their status, and kinds of flag that they must have.
    expected: Vec<(String, &'static str)>,
    games: u64,
}

impl Download {
    fn play_on(&mut self, bundle: &Bundle, seed: u64) -> Played {
        self.games += 1;
        played_by(self.games, bundle, seed, self.games.is_multiple_of(12))
    }

    fn play(&mut self) -> Played {
        self.play_on(&builtin::campaign(), SEED)
    }

    fn win(&mut self) -> Played {
        self.games += 1;
        played_by(self.games, &builtin::campaign(), SEED, true)
    }

    /// `first` comes before the commands, and `pause` before each act.
    fn play_with(&mut self, first: Option<Act>, start: i64, pause: impl FnMut() -> i64) -> Played {
        self.games += 1;
        let mut acts = Vec::from_iter(first);
        acts.extend(commands_of(self.games, &builtin::campaign(), SEED, false).into_iter().map(Act::Command));
        record(&builtin::campaign(), SEED, acts, start, pause)
    }

    /// As Moodle delivers it.
    fn add(&mut self, name: &str, expected: &'static str, files: &[(&str, &dyn AsRef<[u8]>)]) {
        let folder = format!("{name}_{}_assignsubmission_file_", 1001 + self.expected.len());
        self.files
            .extend(files.iter().map(|(file, bytes)| (format!("{folder}/{file}"), bytes.as_ref().to_vec())));
        self.expected.push((name.into(), expected));
    }

    fn add_from_canvas(&mut self, name: &str, expected: &'static str, file: &str, log: String) {
        self.files.push((file.into(), log.into()));
        self.expected.push((name.into(), expected));
    }

    fn add_log(&mut self, name: &str, expected: &'static str, log: &str) {
        self.add(name, expected, &[(LOG_NAME, &log)]);
    }
}

fn modded(text: &str) -> Bundle {
    let mut bundle = builtin::campaign();
    bundle.data.push(Source::new("mine.toml", text));
    bundle
}

fn add_the_honest(class: &mut Download) {
    let log = class.play().log;
    class.add_log("Plain Log", "consistent", &log);

    let Played { log, journal } = class.play();
    class.add("Pair", "verified", &[(LOG_NAME, &log), (RUN, &journal), ("summary.json", &"{}")]);

    let Played { log, journal } = class.play();
    class.add(
        "Renamed Pair",
        "verified",
        &[("mine.log", &log), ("save.dat", &journal.replace('\n', "\r\n"))],
    );

    let journal = class.play().journal;
    class.add("Journal Alone", "verified", &[(RUN, &journal.trim_end())]);

    let inner = zipped(&[("run/run.brittle", class.play().journal), ("__MACOSX/._run.brittle", "x".into())]);
    class.add("Zip In Zip", "verified", &[("hw.zip", &zipped(&[("inner.zip", inner)]))]);

    let mail = attached("log.txt", class.play().log.as_bytes());
    class.add("Zoë Müller", "consistent", &[("mail.eml", &mail)]);

    let mail = attached("hw.zip", &zipped(&[(RUN, class.play().journal)]));
    class.add("Mailed Zip", "verified", &[("mail.eml", &mail)]);

    let mail = quoted_printable(&class.play().log);
    class.add("Quoted Printable", "consistent", &[("mail.txt", &mail)]);

    let mail = wrapped(class.play().log.split("Game Over").next().unwrap(), 62);
    class.add("Wrapped Lines", "consistent", &[("mail.eml", &mail)]);

    let page = pasted(&class.play().log);
    class.add("=Pasted <b>Page", "consistent", &[("onlinetext.html", &page)]);

    let log = class.play().log;
    let utf16: Vec<u8> = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    class.add("Notepad", "consistent", &[("log.txt", &utf16)]);

    let log = class.play().log;
    class.add_log("Cut Short", "consistent", &log[..log.len() / 2]);

    let log = class.play().log;
    let warm_up = record(&builtin::campaign(), 8, [], MORNING - DAY, || 0);
    class.add("Warm Up", "consistent", &[(LOG_NAME, &log), (RUN, &warm_up.journal)]);

    for nth in 0..6 {
        let log = class.play().log;
        class.add_log(&format!("Honest {nth}"), "consistent", &log);
    }
    let cut = |line: &str| {
        line.as_bytes().chunks(64).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n") + "\n"
    };
    let from_a_terminal: String = class.play().log.lines().map(cut).collect();
    class.add_log("Cut At A Column", "consistent", &from_a_terminal);
    class.add_log("Empty File", "unreadable", "");
    class.add("Scan", "unreadable", &[("log.pdf", &"%PDF-1.4")]);
    let log = class.play().log;
    class.add_from_canvas("ondine", "consistent", "ondine_77_501_log.txt", log);
}

fn add_other_content(class: &mut Download) {
    let mut easier = builtin::campaign();
    for level in &mut easier.levels {
        level.text = level.text.replace("kills = ", "kills = 0 # ");
    }
    let rich = modded(
        "[loot.goblin]\ndrops = [{ item = 'health_potion', amount = 3 }]\n[loot.kobold]\ndrops = [{ item = 'health_potion', amount = 3 }]",
    );
    for (name, bundle, seed) in
        [("Easier Levels", &easier, SEED), ("Loot Mod", &rich, SEED), ("Other Seed", &builtin::campaign(), 8)]
    {
        // A log shows a change to the levels or the loot only if the game gets far enough. A run always does.
        class.games += 1;
        let log = played_by(class.games, bundle, seed, seed == SEED).log;
        class.add_log(&format!("{name} Log"), WRONG, &log);
        let journal = class.play_on(bundle, seed).journal;
        class.add(&format!("{name} Run"), WRONG, &[(RUN, &journal)]);
    }
    let strong = class.play_on(&modded("[hero]\nstrength = 60"), SEED);
    class.add("Strong Hero", WRONG, &[(RUN, &strong.journal), (LOG_NAME, &strong.log)]);
    let practice = class.play_with(Some(Act::Mark(Mark::Practice)), MORNING, pace_of(1));
    class.add("Practice", WRONG, &[(RUN, &practice.journal)]);
}

fn add_forgeries(class: &mut Download) {
    let invent = |log: &str, event| with_event(log, "Attack Started", event);
    let log = invent(&class.play().log, "Picked Up Item -> 9999x Gold Coin @ position (900, 999)");
    class.add_log("Invented Coins", WRONG, &log);

    let log = invent(&class.play().log, "Inspected Weapon -> Club(999 damage, 3 attacks)");
    let log = invent(&log, "Picked Up Weapon -> Club(999 damage) @ position (3, 3)");
    class.add_log("Great Club", WRONG, &log);

    let log = class.play().log.replacen(" damage to You (", " damage to You (1", 1);
    class.add_log("Edited Figure", "flagged inconsistent", &log);

    let Played { log, journal } = class.play();
    let thinned = without(&log, "Picked Up Item -> Gold", |nth| nth == 2);
    class.add("Edited Pair", "flagged inconsistent", &[(RUN, &journal), (LOG_NAME, &thinned)]);

    let journal = class.play().journal.replacen(" move up", " move left", 1);
    class.add("Edited Run", "flagged inconsistent", &[(RUN, &journal)]);

    let won = class.win().log;
    let ending = "\nCongratulations! You have beaten the game!\n\nGame Over @ Mon Dec 28 22:00:00 2026\n";
    let last_level = won.find("Moved to Level 5").unwrap();
    let fatal_fight = last_level + won[last_level..].find("\t- Attack Started").unwrap();
    class.add_log("Deleted Fight", WRONG, &(won[..fatal_fight].to_owned() + ending));
    let stairs: String =
        (2..=5).map(|level| format!("Mon Dec 28 21:0{level}:00 2026\n\t Moved to Level {level}\n")).collect();
    class.add_log(
        "Written <script>Win",
        WRONG,
        &format!("Game Session Started @ Mon Dec 28 21:00:00 2026\n\n{stairs}{ending}"),
    );
}

/// Still a game that could have been played: three pairs of coins are taken in the other order.
fn with_coins_swapped(log: &str) -> String {
    let mut lines: Vec<_> = log.split_inclusive('\n').collect();
    let is_coin = |at: usize| lines[at].contains("Picked Up Item -> Gold Coin");
    let pairs: Vec<_> =
        (2..lines.len()).filter(|&at| is_coin(at - 2) && is_coin(at)).step_by(3).take(3).collect();
    assert_eq!(pairs.len(), 3);
    for at in pairs {
        lines.swap(at - 2, at);
    }
    lines.concat()
}

fn add_copies_and_times(class: &mut Download) {
    let Played { log, journal } = class.win();
    class.add("Source", "flagged copy", &[(RUN, &journal)]);
    class.add_log("Shifted Copy", "flagged copy", &shifted(&log, DAY + 77));

    let log = class.play().log;
    class.add_log("Other Source", "flagged copy", &log);
    class.add_log("Changed Copy", "flagged copy", &with_coins_swapped(&shifted(&log, 500)));

    let late = class.play_with(None, MORNING + 4 * DAY, pace_of(2));
    class.add_log("Late Log", "flagged late", &late.log);
    let mut acts = 0;
    let mut pace = pace_of(3);
    let resumed = class.play_with(None, MORNING, || {
        acts += 1;
        if acts == 300 { 5 * DAY } else { pace() }
    });
    class.add("Resumed Late", "flagged late", &[(RUN, &resumed.journal)]);
    let log = class.play().log;
    class.add_from_canvas("tardy", "flagged late", "tardy_LATE_78_502_log.txt", log);
    let scripted = class.play_with(Some(Act::Mark(Mark::Scripted)), MORNING, pace_of(4));
    class.add("Scripted", "flagged scripted", &[(RUN, &scripted.journal)]);
    let instant = class.play_with(None, MORNING, || 0);
    class.add_log("Instant", "flagged too-fast", &instant.log);
}

#[test]
fn no_honest_student_is_accused_and_every_cheat_is_flagged() {
    let mut class = Download::default();
    add_the_honest(&mut class);
    add_other_content(&mut class);
    add_forgeries(&mut class);
    add_copies_and_times(&mut class);
    let assignment = STARTER.replace("# deadline", "deadline");
    let download = stored(&class.files);
    if let Some(folder) = std::env::var_os("BRITTLE_KEEP_CLASS") {
        write_all(folder.as_ref(), &[("hw.toml", assignment.as_bytes()), ("class.zip", &download)]);
    }
    let students = graded(&assignment, &[("class.zip", download)], &["class.zip"]);
    assert_eq!(students.len(), class.expected.len());
    let mut surprises = Vec::new();
    for (name, expected) in &class.expected {
        let student = students.iter().find(|it| it.name == *name).unwrap();
        // A forgery may fail to add up as well.
        let found =
            format!("{} {}", student.status().word(), kinds(student)).replace("inconsistent wrong", "wrong");
        if found.trim() != *expected {
            surprises.push(format!("{name}: {:?} {:?}", student.flags, student.unusable));
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
    let message = |name: &str| &students.iter().find(|it| it.name == name).unwrap().flags[0].message;
    assert!(message("Shifted Copy").contains("pauses in a row with that of Source"));
    assert!(message("Source").contains("with that of Shifted Copy"));
    assert!(message("Strong Hero").ends_with("it has the extra data file mine.toml"));
}
