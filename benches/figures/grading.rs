//! The rows of `grade`: one zip from Moodle, in which every hand-in is a won campaign.

use crate::measure::{attempt, binary, report_with};
use crate::sandbox::{LOG, Sandbox};
use engine::base::rng::Rng;
use records::journal::Chain;
use records::playback::Recording;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// So many different games go round, each time shifted, so that every hand-in has copies to be found by its pauses.
const GAMES: usize = 100;

pub fn measure() {
    let sandbox = Sandbox::new();
    sandbox.brittle("grade --new hw.toml", "");
    sandbox.write("hw.toml", sandbox.read("hw.toml").replace("seed = 7\n", ""));
    let game = |seed| {
        let own = Sandbox::new();
        own.run(&format!("--seed {seed}"), &own.brittle(&format!("solve --seed {seed} --keys -"), "").out);
        Recording::parse(own.read(own.runs()[0].join("run.brittle")).as_bytes()).unwrap()
    };
    let games: Vec<_> = (1..=GAMES).map(game).collect();
    for (students, runs) in [(1000, 7), (3000, 3), (10_000, 3)] {
        let mut zip = ZipWriter::new(BufWriter::new(File::create(sandbox.path("class.zip")).unwrap()));
        for nth in 0..students {
            // A log, a journal, or both.
            let files = [LOG, "run.brittle"].into_iter().zip(copy_of(&games[nth % GAMES], nth)).enumerate();
            for (_, (name, text)) in files.filter(|&(at, _)| nth % 3 != at) {
                zip.start_file(
                    format!("Student {nth}_{nth}_assignsubmission_file_/{name}"),
                    SimpleFileOptions::default(),
                )
                .unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
        }
        zip.finish().unwrap().flush().unwrap();
        let run = |_| {
            attempt(
                Command::new(binary()),
                &sandbox,
                &["grade", "hw.toml", "class.zip", "--json", "--out", "class.json"],
                Stdio::null(),
            )
            .0
        };
        let samples: Vec<_> = (0..runs).map(run).collect();
        let copies =
            sandbox.read("class.json").lines().filter(|row| row.contains(r#""kind":"copy""#)).count();
        report_with(&format!("grade: {students} hand-ins"), samples.into_iter(), &format!("{copies} copies"));
    }
}

/// The log and the journal of a game at a person's pace, begun so many minutes later.
fn copy_of(game: &Recording, minutes: usize) -> [String; 2] {
    let mut copy = game.clone();
    let journal = &mut copy.journal;
    let mut pace = Rng::stream(journal.header.seed, "pace", &[]);
    journal.header.started.unix += 60 * minutes as i64;
    let mut stamp = journal.header.started;
    let mut chain = Chain::default();
    let mut text = chain.header(&journal.header, journal.format);
    for entry in &mut journal.entries {
        if pace.below(4) == 0 {
            stamp.unix += 1 + pace.below(5) as i64;
        }
        entry.stamp = stamp;
        text += &chain.entry(entry);
    }
    [copy.play_whole().log, text]
}
