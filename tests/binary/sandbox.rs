//! A working directory and a `BRITTLE_HOME` of a test's own.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_brittle");
pub const LOG: &str = "GameSessionHistory.txt";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folders of the built-in puzzles, in order.
pub fn puzzle_folders() -> Vec<PathBuf> {
    let entries = project("levels/puzzles").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

/// One of the files that are not ours to ship. A test that needs one is `#[ignore]`d, and `.ci/run` asks for it.
pub fn sample(name: &str) -> PathBuf {
    project("../shared/samples").join(name)
}

/// A log with `TIME` in place of each time.
pub fn untimed(log: &str) -> String {
    let line = |line: &str| {
        let (text, time) = line.split_at(line.len().saturating_sub(24));
        chrono::NaiveDateTime::parse_from_str(time, "%a %b %e %H:%M:%S %Y")
            .map_or(format!("{line}\n"), |_| format!("{text}TIME\n"))
    };
    log.lines().map(line).collect()
}

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `level` as `level.txt`.
    pub fn with(level: &str) -> Self {
        Self::of(&[("level.txt", level)])
    }

    /// With files of these names and texts.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    /// With a folder of the project copied to `into`.
    pub fn copy_of(folder: impl AsRef<Path>, into: &str) -> Self {
        let (sandbox, folder) = (Self::new(), project(".").join(folder));
        for entry in walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap) {
            if entry.path().is_file() {
                let name = entry.path().strip_prefix(&folder).unwrap().display();
                sandbox.write(&format!("{into}/{name}"), fs::read(entry.path()).unwrap());
            }
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap())
            .and_then(|()| fs::write(self.path(name), text))
            .unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The log that a key script has left, as it would be had the keys been typed.
    pub fn typed_log(&self) -> String {
        let log = self.read(LOG);
        let mut lines: Vec<_> = log.split_inclusive('\n').collect();
        let mark =
            lines.iter().position(|&line| line == "\t- Marked Run -> scripted\n").expect("a script's log");
        lines.drain(mark - 1..=mark);
        lines.concat()
    }

    pub fn runs(&self) -> Vec<PathBuf> {
        let mut runs: Vec<_> =
            self.path("home/runs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        runs.sort();
        runs
    }

    /// `args` is split at spaces.
    pub fn brittle(&self, args: &str, stdin: &str) -> Ran {
        self.call(&args.split_whitespace().collect::<Vec<_>>(), stdin)
    }

    pub fn call(&self, args: &[&str], stdin: &str) -> Ran {
        let mut command = assert_cmd::Command::new(BINARY);
        command.current_dir(self.0.path()).env("BRITTLE_HOME", self.path("home"));
        let output = command.args(args).write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn json(&self, args: &str, stdin: &str) -> Value {
        let ran = self.brittle(&format!("{args} --json"), stdin);
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
    }

    #[track_caller]
    pub fn run(&self, args: &str, keys: &str) -> Value {
        self.json(&format!("run {args} --keys -"), keys)
    }

    #[track_caller]
    pub fn assert_verifies(&self) {
        let ran = self.brittle("replay --verify", "");
        assert_eq!(ran.code, 0, "{ran:?}");
    }

    /// A line for `sh` on a pseudo-terminal, in which `$BRITTLE` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> crate::pty::Terminal {
        let mut command = portable_pty::CommandBuilder::new("/bin/sh");
        command.args(["-c", line]);
        command.cwd(self.0.path());
        command.env_clear();
        command.env("PATH", std::env::var("PATH").unwrap());
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        command.env("BRITTLE", BINARY);
        command.env("BRITTLE_HOME", self.path("home"));
        crate::pty::Terminal::spawn(command)
    }

    /// The game on a pseudo-terminal, once it shows the hero's stats.
    #[cfg(unix)]
    #[track_caller]
    pub fn play(&self, args: &str) -> crate::pty::Terminal {
        let mut terminal = self.shell(&format!("exec \"$BRITTLE\" {args}"));
        terminal.sees("Esc menu");
        terminal
    }
}
