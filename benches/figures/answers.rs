//! What `solve --json` answers, held against what is known and what is asked for.

use crate::makers::Truth;
use crate::measure::{Sample, attempt, binary, report_with};
use crate::sandbox::Sandbox;
use serde::Deserialize;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Goal {
    Verdict,
    Score(u32),
    ProvenBest,
}

#[derive(Deserialize)]
pub struct Answer {
    verdict: String,
    pub score: Option<u32>,
    bound: Option<u64>,
    pub optimal: bool,
    pub slack: Option<u32>,
}

impl Answer {
    /// Runs `solve --json` with these further arguments. There is no answer if the program fails.
    pub fn of(program: Command, sandbox: &Sandbox, args: &[&str]) -> (Option<Self>, Sample) {
        let out = File::create(sandbox.path("answer.json")).unwrap();
        let (sample, _) = attempt(program, sandbox, &[&["solve", "--json"], args].concat(), out.into());
        (serde_json::from_str::<[Self; 1]>(&sandbox.read("answer.json")).ok().map(|[answer]| answer), sample)
    }

    fn contradicts(&self, truth: Truth) -> bool {
        let denies =
            |score: u32| self.verdict == "unwinnable" || self.bound.is_some_and(|it| it < score.into());
        match truth {
            Truth::Unwinnable => self.verdict == "winnable",
            Truth::Best(best) => denies(best) || self.score > Some(best),
            Truth::AtLeast(score) => denies(score),
        }
    }

    fn meets(&self, goal: Goal) -> bool {
        match goal {
            Goal::Verdict => self.verdict != "unknown",
            Goal::Score(least) => self.score >= Some(least),
            Goal::ProvenBest => self.optimal,
        }
    }

    fn words(&self) -> String {
        let parts = [
            Some(self.verdict.clone()),
            self.score.map(|score| format!("score {score}")),
            self.bound.map(|bound| if self.optimal { "optimal".into() } else { format!("bound {bound}") }),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// One row of the table: runs with one goal and one time limit.
pub struct Row {
    program: PathBuf,
    goal: Goal,
    seconds: f64,
    samples: Vec<Sample>,
    answers: Vec<String>,
    faults: Vec<String>,
}

impl Row {
    pub fn new(goal: Goal, seconds: f64) -> Self {
        let program = binary().into();
        Self { program, goal, seconds, samples: Vec::new(), answers: Vec::new(), faults: Vec::new() }
    }

    pub fn by(self, program: &Path) -> Self {
        Self { program: program.into(), ..self }
    }

    pub fn solve(&mut self, name: &str, sandbox: &Sandbox, args: &[&str], truth: Option<Truth>) {
        let flag = match self.goal {
            Goal::Verdict => None,
            Goal::Score(_) | Goal::ProvenBest => Some("--best"),
        };
        let seconds = self.seconds.to_string();
        let args = [&["--time", &seconds], flag.as_slice(), args].concat();
        let (answer, sample) = Answer::of(Command::new(&self.program), sandbox, &args);
        self.samples.push(sample);
        let Some(answer) = answer else {
            return self.faults.push(format!("WRONG  {name}: no answer"));
        };
        let words = answer.words();
        if let Some(truth) = truth.filter(|&truth| answer.contradicts(truth)) {
            self.faults.push(format!("WRONG  {name}: {words}; the truth is {truth:?}"));
        } else if !answer.meets(self.goal) {
            self.faults.push(format!("MISSED {name}: {words}"));
        }
        self.answers.push(words);
    }

    pub fn print(mut self, what: &str) {
        let count = self.samples.len();
        let mut remark = format!("{} of {count} in {} s", count - self.faults.len(), self.seconds);
        self.answers.dedup();
        if let [always] = &self.answers[..] {
            remark += &format!(": {always}");
        }
        report_with(what, self.samples.into_iter(), &remark);
        for fault in &self.faults {
            println!("    {fault}");
        }
    }
}
