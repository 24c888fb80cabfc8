//! `brittle grade`

use super::failure::{Answer, Failure, tell};
use super::overwrite::{AN_INPUT, refusal, require_replaceable};
use super::warnings::Warnings;
use clap::{ArgGroup, ValueHint};
use engine::base::text::{cause, counted, nearest, printable};
use grade::assignment::{Assignment, STARTER};
use grade::report::sheet::{Platform, Sheet};
use grade::report::{export, html, table};
use grade::student::Student;
use grade::{self, Class};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use store::files::given::GivenPaths;
use store::files::names::{has_extension, is_same_file, lies_within};
use store::files::write::{create_file, replace_file};

const MOST_NAMED: usize = 5;
const TICK: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  brittle grade --new hw.toml                                 write an assignment to edit
  brittle grade hw.toml download.zip                          a table of the class
  brittle grade hw.toml download.zip --html --out class.html  a page with the evidence
  brittle grade hw.toml download.zip --accept 'Ana Ruiz' --moodle worksheet.csv --out upload.csv

Exit status: 0 every student has a grade; 1 some are held for you to look at; 2 input that cannot be used";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("format"))]
pub struct Args {
    /// What was to be played, and what earns points
    #[arg(value_name = "ASSIGNMENT.toml", value_hint = ValueHint::FilePath)]
    assignment: PathBuf,
    /// The download: folders, zips, logs, runs or mails
    #[arg(value_name = "HAND_IN", required_unless_present = "new")]
    hand_ins: Vec<PathBuf>,
    /// Write a commented assignment to start from, and grade nothing
    #[arg(long, conflicts_with_all = ["hand_ins", "format", "accept", "out"])]
    new: bool,
    /// Let this student's points stand despite their flags; a name or a platform's number; may be repeated
    #[arg(long, value_name = "NAME")]
    accept: Vec<String>,
    /// Print JSON, an object for each student
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV for a spreadsheet, a row for each student
    #[arg(long, group = "format")]
    csv: bool,
    /// Print one web page with the class and the evidence
    #[arg(long, group = "format")]
    html: bool,
    /// Print Moodle's grading worksheet, filled in
    #[arg(long, group = "format", value_name = "WORKSHEET.csv", value_hint = ValueHint::FilePath)]
    moodle: Option<PathBuf>,
    /// Print Canvas's gradebook, filled in
    #[arg(long, group = "format", value_name = "GRADEBOOK.csv", value_hint = ValueHint::FilePath)]
    canvas: Option<PathBuf>,
    /// Print Gradescope's results.json, for one student
    #[arg(long, group = "format")]
    gradescope: bool,
    /// Write that to a file, and print the table
    #[arg(long, value_name = "FILE", requires = "format", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    if args.new {
        return write_starter(&args.assignment, out);
    }
    let mut warnings = Warnings::default();
    let assignment = Assignment::load(&args.assignment, &mut warnings.found);
    warnings.tell();
    let assignment = assignment?;
    let sheet = args.sheet()?;
    args.require_usable_paths()?;
    let Class { mut students, strays } = read_class(&assignment, &args)?;
    if let Some(out) = &args.out {
        args.require_replaceable(out, &assignment, &strays)?;
    }
    if let Some(sheet) = &sheet {
        sheet.flag_the_late(&mut students);
    }
    for word in &args.accept {
        accept(word, &mut students)?;
    }

    let mut report = Vec::new();
    let mut is_complete = !students.iter().any(Student::is_held);
    if let Some(mut sheet) = sheet {
        let (remarks, has_all) = sheet.fill(&assignment, &students);
        for remark in &remarks {
            tell(printable(remark));
        }
        is_complete &= has_all;
        sheet.write(&mut report)?;
    } else if args.gradescope {
        let [student] = &students[..] else {
            let count = students.len();
            return Err(Failure::Message(format!("--gradescope is for one hand-in, and this holds {count}")));
        };
        export::gradescope(&assignment, student, &mut report)?;
    } else if args.json {
        export::json(&assignment, &students, &mut report)?;
    } else if args.csv {
        export::csv(&assignment, &students, &mut report)?;
    } else if args.html {
        html::write(&assignment, &students, &mut report)?;
    } else {
        table::write(&assignment, &students, &mut report)?;
    }
    match &args.out {
        // The platform's own cells keep every character.
        None if args.moodle.is_some() || args.canvas.is_some() => std::io::stdout().write_all(&report)?,
        None => out.write_all(&report)?,
        Some(path) => {
            replace_file(path, &report).map_err(|error| Failure::file("write", path, &error))?;
            table::write(&assignment, &students, out)?;
            writeln!(out, "Wrote {}", printable(&path.display().to_string()))?;
        }
    }
    Ok(is_complete.into())
}

impl Args {
    fn sheet(&self) -> Result<Option<Sheet>, Failure> {
        let (platform, path) = match (&self.moodle, &self.canvas) {
            (Some(path), _) => (Platform::Moodle, path),
            (None, Some(path)) => (Platform::Canvas, path),
            (None, None) => return Ok(None),
        };
        let bytes = fs::read(path).map_err(|error| Failure::file("read", path, &error))?;
        Sheet::read(platform, &path.display().to_string(), &bytes).map(Some).map_err(Failure::Message)
    }

    fn require_usable_paths(&self) -> Result<(), Failure> {
        for path in &self.hand_ins {
            if let Err(error) = path.metadata() {
                let is_output = is_named_like_a_report(path);
                let cure = if is_output { "; to write a file, put --out before its name" } else { "" };
                return Err(Failure::Message(format!(
                    "cannot read {}: {}{cure}",
                    path.display(),
                    cause(&error)
                )));
            }
        }
        Ok(())
    }

    /// In a folder of hand-ins only an earlier report may be replaced, which is among the `strays`.
    fn require_replaceable(
        &self,
        out: &Path,
        assignment: &Assignment,
        strays: &[String],
    ) -> Result<(), Failure> {
        let mut inputs = GivenPaths { campaign: assignment.dungeon_path.clone(), mods: Vec::new() }.files();
        inputs.push(self.assignment.clone());
        inputs.extend(self.hand_ins.iter().chain(&self.moodle).chain(&self.canvas).cloned());
        require_replaceable(out, &inputs)?;
        let is_earlier_report =
            is_named_like_a_report(out) && strays.iter().any(|stray| is_same_file(Path::new(stray), out));
        if !is_earlier_report && self.hand_ins.iter().any(|folder| lies_within(out, folder)) {
            return Err(refusal(out, AN_INPUT));
        }
        Ok(())
    }
}

fn is_named_like_a_report(path: &Path) -> bool {
    ["html", "csv", "json"].iter().any(|extension| has_extension(path, extension))
}

fn write_starter(path: &Path, out: &mut dyn Write) -> Result<Answer, Failure> {
    create_file(path, STARTER.as_bytes()).map_err(|error| Failure::file("write", path, &error))?;
    writeln!(
        out,
        "Wrote {}. Edit it, and then grade a download with it.",
        printable(&path.display().to_string())
    )?;
    Ok(Answer::Yes)
}

/// Its progress is on stderr, and only if that is a terminal.
fn read_class(assignment: &Assignment, args: &Args) -> Result<Class, Failure> {
    let style =
        ProgressStyle::with_template("{spinner} Grading: {human_pos} files and folders read, {elapsed}");
    let line = ProgressBar::new_spinner()
        .with_style(style.expect("a sound template"))
        .with_finish(ProgressFinish::AndClear);
    if !line.is_hidden() {
        line.enable_steady_tick(TICK);
    }
    let Class { students, strays } =
        grade::grade(assignment, &args.hand_ins, args.gradescope, &|| line.inc(1));
    drop(line);
    if !strays.is_empty() {
        let more = if strays.len() > MOST_NAMED { ", ..." } else { "" };
        let named = strays[..strays.len().min(MOST_NAMED)].join(", ");
        tell(format_args!(
            "note: passed over {} of no student: {named}{more}",
            counted(strays.len(), "file")
        ));
    }
    if students.is_empty() {
        let message = "no hand-in was found; name the download, or a folder for each student";
        return Err(Failure::Message(message.into()));
    }
    Ok(Class { students, strays })
}

fn accept(word: &str, students: &mut [Student]) -> Result<(), Failure> {
    let mut called: Vec<_> = students.iter_mut().filter(|it| it.is_called(word)).collect();
    let cure = match &mut called[..] {
        [student] => {
            student.is_accepted |= student.is_held();
            return Ok(());
        }
        [] => match nearest(word, students.iter().map(|it| it.name.as_str())) {
            Some(name) => format!("no student is called that; did you mean `{name}`?"),
            None => "no student is called that; write a name as the table has it".into(),
        },
        _ => "several students are called that; give the platform's number, which --json has as `id`".into(),
    };
    Err(Failure::Message(format!("--accept {word}: {cure}")))
}
