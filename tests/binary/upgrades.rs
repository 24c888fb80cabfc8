//! Runs and logs from a release with other content: they still open, keep their medals and accuse nobody.

use crate::packed_logs::{HEADING, WIN};
use crate::sandbox::{LOG, Sandbox};
use engine::base::diagnostic::Source;
use engine::content::builtin;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::content::puzzles;
use engine::game::command_words;
use records::journal::{Act, Chain, Header, Journal, Stamp, format_for};
use records::playback::Playback;
use serde_json::{Value, json};

const CRITERION: &str = "\n[[criteria]]\nname = 'Win'\npoints = 1\noutcome = 'won'";
const OLD_DESCENT: &str = "home/runs/2026-12-30_03-58-09";

/// A game as a student hands it in.
struct Played {
    journal: String,
    log: String,
}

#[derive(Clone, Copy)]
enum Release {
    /// Its logs have a short digest and carry nothing.
    BeforePacking,
    Later,
}

/// `own` as a release plays it in which one text of it is another. `keys` are steps.
fn played(release: Release, own: &Bundle, old: &str, new: &str, keys: &str) -> Played {
    let mut stamp = Stamp { unix: 1_798_444_800, offset: 0 };
    let mut header = Header::new(&Loaded::from_bundle(own.clone()).unwrap(), 1, stamp);
    if let Release::BeforePacking = release {
        header.origin = None;
    }
    let Bundle { data, manifest, levels, .. } = &mut header.content;
    let file = data.iter_mut().chain(manifest).chain(levels).find(|file| file.text.contains(old)).unwrap();
    file.text = file.text.replacen(old, new, 1);

    let content = Loaded::from_bundle(header.content.clone()).unwrap().content;
    let mut playback = Playback::start(content.into(), &header, &mut Vec::new());
    let mut chain = Chain::default();
    let mut journal = chain.header(&header, format_for(&header, &[]));
    for key in keys.trim().chars() {
        let direction = ["up", "left", "down", "right"]["wasd".find(key).unwrap()];
        let command = command_words::read(&format!("move {direction}")).unwrap();
        stamp.unix += 2;
        journal += &chain.entry(&playback.record(Act::Command(command), stamp, &mut Vec::new()).unwrap());
    }
    Played { journal, log: playback.log + &header.packed_content() }
}

fn puzzle() -> Bundle {
    puzzles::all()[0].bundle()
}

/// The built-in data differs, and the game with it.
fn stronger(release: Release, own: &Bundle, keys: &str) -> Played {
    played(release, own, "\nstrength = 10\n", "\nstrength = 12\n", keys)
}

/// The built-in data differs in a comment.
fn reworded(release: Release, own: &Bundle, keys: &str) -> Played {
    played(release, own, "# ", "# Mended: ", keys)
}

/// The puzzle's own data differs, and the game with it.
fn edited_puzzle(release: Release) -> Played {
    played(release, &puzzle(), "hp = 30\nmax_hp = 30", "hp = 31\nmax_hp = 31", WIN)
}

fn as_it_is(own: &Bundle, keys: &str) -> Played {
    played(Release::Later, own, "", "", keys)
}

const KEEP_MANIFEST: &str = "name = 'Keep'\nedition = 2";
const KEEP_LEVEL: &str = "|@r>|";
const KEEP_DATA: &str = "[monsters.rat]\nname = 'Rat'\nglyph = 'r'\nhp = 15\nstrength = 4\nfollow = 0";
const KEEP_WIN: &str = "ddd";

/// An author's campaign, which `sandbox` gets as the folder `keep`.
fn keep(sandbox: &Sandbox) -> Bundle {
    sandbox.write("keep/campaign.toml", KEEP_MANIFEST);
    sandbox.write("keep/level1.txt", KEEP_LEVEL);
    sandbox.write("keep/data/rat.toml", KEEP_DATA);
    store::files::gather::load(Some(&sandbox.path("keep")), &[]).unwrap().bundle
}

fn write_run(sandbox: &Sandbox, folder: &str, played: &Played) {
    sandbox.write(&format!("{folder}/run.brittle"), &played.journal);
    sandbox.write(&format!("{folder}/{LOG}"), &played.log);
}

fn audit(sandbox: &Sandbox, args: &str) -> Value {
    sandbox.json(&format!("audit {args}"), "")[0].take()
}

fn verdict(game: &Value) -> Value {
    json!([game["verdict"], game["replayed"], game["own_content"]])
}

#[track_caller]
fn assert_unverified_with_cure(game: &Value, reason: &str) {
    assert_eq!(verdict(game), json!(["unverified", false, null]), "{game}");
    let expected = game["problems"][0]["expected"].as_str().unwrap();
    assert!(expected.contains(reason) && expected.ends_with("pass that run with --mod"), "{expected}");
}

/// The status and the flags of a student who hands in only the run, only the log, or both. The three must agree.
#[track_caller]
fn grade(sandbox: &Sandbox, assignment: &str, played: &Played) -> String {
    sandbox.write("hw.toml", [assignment, CRITERION].concat());
    sandbox.write("class/ann/run.brittle", &played.journal);
    sandbox.write("class/bo/log.txt", &played.log);
    write_run(sandbox, "class/cy", played);
    // In one class they would be copies.
    let students =
        ["ann", "bo", "cy"].map(|it| sandbox.json(&format!("grade hw.toml class/{it}"), "")[0].take());
    let mut results = Vec::new();
    for student in &students {
        let mut words = vec![student["status"].as_str().unwrap()];
        words.extend(student["flags"].as_array().unwrap().iter().map(|flag| flag["kind"].as_str().unwrap()));
        results.push(words.join(" "));
    }
    assert_eq!(results, [results[0].as_str(); 3], "{students:#?}");
    results.remove(0)
}

#[test]
fn the_digest_covers_the_built_in_data() {
    let began = |played: Played| played.log.lines().find(|line| line.contains("Began")).unwrap().to_string();
    assert_ne!(began(reworded(Release::Later, &puzzle(), "")), began(as_it_is(&puzzle(), "")));
}

#[test]
fn a_log_of_another_release_replays_alone_with_a_warning() {
    let sandbox = Sandbox::of(&[("log.txt", &stronger(Release::Later, &puzzle(), WIN).log)]);
    let game = audit(&sandbox, "log.txt");
    assert_eq!(verdict(&game), json!(["consistent", true, false]));
    assert!(game["warnings"][0]["message"].as_str().unwrap().contains("another release"));
}

#[test]
fn a_log_with_a_short_digest_needs_its_run_once_the_data_has_changed() {
    let sandbox = Sandbox::new();
    let old = stronger(Release::BeforePacking, &puzzle(), WIN);
    assert!(old.journal.starts_with("brittle-run 2\n") && !old.log.contains(HEADING));
    write_run(&sandbox, "run", &old);
    sandbox.write("alone/log.txt", &old.log);
    sandbox.write("pair/ana.txt", &old.log);
    sandbox.write("pair/ana.brittle", &old.journal);

    let alone = audit(&sandbox, "alone");
    assert_unverified_with_cure(&alone, "another release's");
    assert_eq!(json!([alone["outcome"], alone["kills"], alone["hp"]]), json!(["won", 1, 10]));
    for args in ["run", "pair/ana.txt", "alone --mod run", "alone --mod pair/ana.brittle"] {
        assert_eq!(verdict(&audit(&sandbox, args)), json!(["consistent", true, false]), "{args}");
    }
    assert_eq!(sandbox.brittle("replay run --verify", "").code, 0);

    sandbox.write("pair/ana.txt", old.log.replace("Dealt 12", "Dealt 13"));
    assert_eq!(audit(&sandbox, "pair")["verdict"], "inconsistent", "its run vouches for the data");
}

#[test]
fn a_log_with_a_short_digest_is_replayed_on_todays_data_if_that_gives_its_lines() {
    let sandbox = Sandbox::of(&[("log.txt", &reworded(Release::BeforePacking, &puzzle(), WIN).log)]);
    assert_eq!(verdict(&audit(&sandbox, "log.txt")), json!(["consistent", true, true]));
}

#[test]
fn a_released_descents_log_keeps_its_summary_when_no_content_fits() {
    let sandbox = Sandbox::copy_of("tests/fixtures/format-2", ".");
    // No generator gives this digest.
    let log = sandbox.read(format!("{OLD_DESCENT}/{LOG}")).replace("content 4b0b1d13", "content 00000000");
    sandbox.write("log.txt", log);
    let game = audit(&sandbox, "log.txt");
    assert_unverified_with_cure(&game, "does not carry");
    let released: Value = serde_json::from_str(&sandbox.read("audit.json")).unwrap();
    for field in ["outcome", "level", "hp", "gold", "xp_level", "seconds", "levels", "event_counts", "hints"]
    {
        assert_eq!(game[field], released[0][field], "{field}");
    }
}

#[test]
fn an_authors_log_needs_its_run_once_the_data_has_changed() {
    let sandbox = Sandbox::new();
    let keep = keep(&sandbox);
    for (release, reason) in
        [(Release::Later, "built-in data"), (Release::BeforePacking, "another release's")]
    {
        let played = stronger(release, &keep, KEEP_WIN);
        write_run(&sandbox, "run", &played);
        sandbox.write("log.txt", &played.log);
        assert_unverified_with_cure(&audit(&sandbox, "log.txt --mod keep"), reason);
        for args in ["run", "log.txt --mod keep --mod run"] {
            assert_eq!(verdict(&audit(&sandbox, args)), json!(["consistent", true, null]), "{args}");
        }
    }
}

#[test]
fn an_unfinished_run_of_another_release_goes_on_in_place_as_its_puzzle() {
    for release in [Release::BeforePacking, Release::Later] {
        let sandbox = Sandbox::new();
        let begun = stronger(release, &puzzle(), &WIN[..3]);
        write_run(&sandbox, "home/runs/old", &begun);
        sandbox.write(LOG, &begun.log);
        let ran = sandbox.brittle("run --continue --keys - --json", &WIN[3..]);
        let end: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(json!([end["puzzle"], end["medal"], ran.err]), json!([1, "Gold", ""]));
        assert_eq!((sandbox.runs().len(), sandbox.path("").read_dir().unwrap().count()), (1, 2));
        assert!(sandbox.read(LOG).starts_with(begun.log.split(HEADING).next().unwrap()));
        sandbox.assert_verifies();
    }
}

#[test]
fn a_medal_stays_when_the_puzzle_changes_and_none_is_earned_with_a_mod() {
    let progress = |sandbox: &Sandbox| {
        sandbox.brittle("scores", "").out.lines().find(|line| line.contains("solved")).map(String::from)
    };
    let sandbox = Sandbox::new();
    let mut modded = puzzle();
    modded.data.push(Source::new("rich.toml", "[hero]\ngold = 5"));
    write_run(&sandbox, "home/runs/modded", &as_it_is(&modded, WIN));
    write_run(&sandbox, "home/runs/edited", &edited_puzzle(Release::BeforePacking));
    assert_eq!(progress(&sandbox), None);

    let earlier = edited_puzzle(Release::Later);
    write_run(&sandbox, "home/runs/earlier", &earlier);
    assert!(progress(&sandbox).unwrap().contains("1 of 32 solved, 1 with gold"));

    // In a later version a higher score earns only bronze.
    let mut raised = puzzle();
    let manifest = &mut raised.manifest.as_mut().unwrap().text;
    *manifest = manifest.replace("medals = {", "medals = { gold = 99 } # {");
    let mut later = played(Release::Later, &raised, "hp = 30\nmax_hp = 30", "hp = 50\nmax_hp = 50", WIN);
    let mut journal = Journal::parse(later.journal.as_bytes()).unwrap();
    journal.header.origin.as_mut().unwrap().puzzle = Some(1);
    let mut chain = Chain::default();
    later.journal = chain.header(&journal.header, journal.format);
    later.journal.extend(journal.entries.iter().map(|entry| chain.entry(entry)));
    write_run(&sandbox, "home/runs/later", &later);
    assert!(sandbox.brittle("scores", "").out.contains("Bronze with 30, puzzle 1"));
    assert!(progress(&sandbox).unwrap().contains("1 of 32 solved, 1 with gold"));
}

#[test]
fn without_a_pin_a_game_of_another_release_is_held_but_not_flagged() {
    let sandbox = Sandbox::new();
    let keep = keep(&sandbox);
    for release in [Release::BeforePacking, Release::Later] {
        for (assignment, own, keys) in
            [("puzzle = 1", &puzzle(), WIN), ("campaign = 'keep'", &keep, KEEP_WIN)]
        {
            assert_eq!(grade(&sandbox, assignment, &reworded(release, own, keys)), "verified");
            assert_eq!(grade(&sandbox, assignment, &stronger(release, own, keys)), "unreadable");
        }
        let edited = edited_puzzle(release);
        let status = grade(&sandbox, "puzzle = 2", &edited);
        assert!(status.starts_with("flagged wrong-content"), "{status}");
    }
    let edited = edited_puzzle(Release::Later);
    assert_eq!(grade(&sandbox, "puzzle = 1", &edited), "unreadable");
    assert!(sandbox.brittle("grade hw.toml class/ann", "").out.contains("pin the"));
}

#[test]
fn what_no_release_explains_is_still_flagged() {
    let sandbox = Sandbox::new();
    let easier = played(Release::Later, &keep(&sandbox), "strength = 4", "strength = 1", KEEP_WIN);
    assert_eq!(grade(&sandbox, "campaign = 'keep'", &easier), "flagged wrong-content");
    let mut modded = puzzle();
    modded.data.push(Source::new("strong.toml", "[hero]\nstrength = 60"));
    assert_eq!(grade(&sandbox, "puzzle = 1", &as_it_is(&modded, WIN)), "flagged wrong-content");
}

#[test]
fn a_pin_keeps_the_content_of_its_release() {
    let sandbox = Sandbox::new();
    let keep = keep(&sandbox);
    for (own, keys) in [(&puzzle(), WIN), (&keep, KEEP_WIN)] {
        for release in [Release::BeforePacking, Release::Later] {
            write_run(&sandbox, "pinned", &stronger(release, own, ""));
            assert_eq!(grade(&sandbox, "pin = 'pinned'", &stronger(release, own, keys)), "verified");
            assert_eq!(grade(&sandbox, "pin = 'pinned'", &as_it_is(own, keys)), "flagged wrong-content");
        }
        let old = reworded(Release::BeforePacking, own, keys);
        assert_eq!(grade(&sandbox, "pin = 'pinned/run.brittle'", &old), "unreadable");
    }
    sandbox.write("pinned.txt", stronger(Release::Later, &puzzle(), "").log);
    assert_eq!(grade(&sandbox, "pin = 'pinned.txt'", &stronger(Release::Later, &puzzle(), WIN)), "verified");
}

#[test]
fn a_pin_keeps_the_classic_campaigns_data() {
    let sandbox = Sandbox::new();
    let hurt = |keys| played(Release::Later, &builtin::campaign(), "\nhp = 50\n", "\nhp = 49\n", keys);
    sandbox.write("hw.brittle", hurt("").journal);
    sandbox.write("ann.brittle", hurt("d").journal);
    for (assignment, status) in [("", "unreadable"), ("pin = 'hw.brittle'", "verified")] {
        sandbox.write("hw.toml", [assignment, CRITERION].concat());
        assert_eq!(sandbox.json("grade hw.toml ann.brittle", "")[0]["status"], status);
    }
}

#[test]
fn a_released_descent_can_be_pinned_and_brings_its_seed() {
    let sandbox = Sandbox::copy_of("tests/fixtures/format-2", ".");
    let pin = format!("pin = '{OLD_DESCENT}'");
    sandbox.write("hw.toml", [&pin, CRITERION].concat());
    for file in ["run.brittle", LOG] {
        let student = &sandbox.json(&format!("grade hw.toml {OLD_DESCENT}/{file}"), "")[0];
        assert_eq!(json!([student["status"], student["grade"]]), json!(["verified", 1]), "{student}");
    }
    for (assignment, error) in [
        (format!("seed = 7\n{pin}"), "hw.toml:1:8: error: the pinned Descent has seed 12"),
        ("pin = 'keep'".into(), "hw.toml:1:7: error: this is no run, so it lacks the built-in data"),
        (format!("pin = '{OLD_DESCENT}/{LOG}'"), "does not carry its content"),
    ] {
        sandbox.write("hw.toml", [&assignment, CRITERION].concat());
        let ran = sandbox.brittle(&format!("grade hw.toml {OLD_DESCENT}"), "");
        assert!(ran.code == 2 && ran.err.contains(error), "{ran:?}");
    }
}
