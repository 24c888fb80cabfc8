//! `brittle grade`

use super::failure::{Answer, Failure, tell};
use super::overwrite::{AN_INPUT, refusal, require_replaceable};
use super::warnings::Warnings;
use clap::{ArgGroup, ValueHint};
use engine::base::text::{cause, counted, printable};
use grade::assignment::{Assignment, STARTER};
use grade::report::sheet::Sheet;
use grade::report::{export, html, table};
use grade::roster::Roster;
use grade::{self, Class, Layout};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use store::files::given::GivenPaths;
use store::files::names::{folder_of, has_extension, is_same_file, lies_within};
use store::files::write::{create_file, replace_file};

const MOST_NAMED: usize = 5;
const TICK: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  brittle grade --new hw.toml                                 write an assignment to edit
  brittle grade hw.toml download.zip                          a table of the class
  brittle grade hw.toml download.zip --html --out class.html  a page with the evidence
  brittle grade hw.toml download.zip --moodle worksheet.csv --out upload.csv --page class.html
  brittle grade hw.toml download.zip --accept 'Ana Ruiz' --accept late

Exit status: 0 every student has a grade; 1 some are held for you to look at; 2 input that cannot be used";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("format"), group = ArgGroup::new("sheet"))]
pub struct Args {
    /// What was to be played, and what earns points
    #[arg(value_name = "ASSIGNMENT.toml", value_hint = ValueHint::FilePath)]
    assignment: PathBuf,
    /// The download: folders, zips, logs, runs or mails
    #[arg(value_name = "HAND_IN", required_unless_present = "new")]
    hand_ins: Vec<PathBuf>,
    /// Write a commented assignment to start from, and grade nothing
    #[arg(long, conflicts_with_all = ["hand_ins", "format", "accept", "out", "page", "depth"])]
    new: bool,
    /// Where the students are: 0 each HAND_IN is one, 1 each folder or file in it, 2 each in those
    #[arg(long, value_name = "N", conflicts_with = "gradescope")]
    depth: Option<u8>,
    /// Let points stand: a student's by name or number, a group's, or all with a kind of flag such as late; may be repeated
    #[arg(long, value_name = "NAME|FLAG")]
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
    #[arg(long, groups = ["format", "sheet"], value_name = "WORKSHEET.csv", value_hint = ValueHint::FilePath)]
    moodle: Option<PathBuf>,
    /// Print Canvas's gradebook, filled in
    #[arg(long, groups = ["format", "sheet"], value_name = "GRADEBOOK.csv", value_hint = ValueHint::FilePath)]
    canvas: Option<PathBuf>,
    /// Replace the grades that are in the sheet already; none is ever blanked
    #[arg(long, requires = "sheet")]
    replace: bool,
    /// For a worksheet with a scale: the least points for each of its words but the first
    #[arg(long, value_name = "POINTS", value_delimiter = ',', requires = "moodle")]
    scale: Vec<f64>,
    /// Print Gradescope's results.json, for one student
    #[arg(long, group = "format")]
    gradescope: bool,
    /// Write that to a file, and print the table
    #[arg(long, value_name = "FILE", requires = "format", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Write the web page to this file as well
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    page: Option<PathBuf>,
}

pub fn main(args: Args, out: &mut dyn Write) -> Result<Answer, Failure> {
    if args.new {
        return write_starter(&args.assignment, out);
    }
    let graded = grade_class(&args);
    if args.gradescope
        && let Err(failure) = &graded
    {
        write_failure_for_gradescope(failure, &args, out)?;
    }
    let Graded { assignment, class, sheet } = graded?;
    for remark in &class.remarks {
        tell(printable(remark));
    }
    let students = &class.students;
    let mut report = Vec::new();
    if let Some(sheet) = &sheet {
        report = sheet.bytes()?;
    } else if args.gradescope {
        export::gradescope(&assignment, &students[0], &mut report)?;
    } else if args.json {
        export::json(&assignment, students, &mut report)?;
    } else if args.csv {
        export::csv(&assignment, students, &mut report)?;
    } else if args.html {
        html::write(&assignment, students, &class.remarks, &mut report)?;
    } else {
        table::write(&assignment, students, &mut report)?;
    }
    if let Some(path) = &args.out {
        write_file(path, &report)?;
    }
    if let Some(path) = &args.page {
        let mut page = Vec::new();
        html::write(&assignment, students, &class.remarks, &mut page)?;
        write_file(path, &page)?;
    }
    if args.out.is_some() {
        table::write(&assignment, students, out)?;
        for path in args.outputs() {
            writeln!(out, "Wrote {}", printable(&path.display().to_string()))?;
        }
    } else if sheet.is_some() {
        // The platform's own cells keep every character.
        std::io::stdout().write_all(&report)?;
    } else {
        out.write_all(&report)?;
    }
    Ok(class.is_complete().into())
}

/// All that the reports are made from.
struct Graded {
    assignment: Assignment,
    /// It has a student.
    class: Class,
    /// Filled in.
    sheet: Option<Sheet>,
}

fn grade_class(args: &Args) -> Result<Graded, Failure> {
    let mut warnings = Warnings::default();
    let assignment = Assignment::load(&args.assignment, &mut warnings.found);
    warnings.tell();
    let assignment = assignment?;
    let mut sheet = args.sheet(&assignment)?;
    args.require_usable_paths()?;
    let mut class = read_class(&assignment, sheet.as_ref().map(Sheet::roster), args)?;
    for output in args.outputs() {
        args.require_replaceable(output, assignment.dungeon_path.clone(), &class.strays)?;
    }
    class.accept(&args.accept).map_err(|error| Failure::Message(format!("--accept {error}")))?;
    if let Some(sheet) = &mut sheet {
        sheet.fill(&assignment, &mut class, args.replace);
    }
    Ok(Graded { assignment, class, sheet })
}

/// Without results, Gradescope tells the student only that the autograder has failed.
fn write_failure_for_gradescope(failure: &Failure, args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let mut results = Vec::new();
    export::gradescope_failure(&failure.to_string(), &mut results)?;
    let Some(path) = &args.out else { return Ok(out.write_all(&results)?) };
    // The assignment's campaign is not known here, but no part of one is JSON.
    let could_be_input = path.is_file() && !has_extension(path, "json");
    if could_be_input || args.require_replaceable(path, None, &[]).is_err() {
        return Ok(());
    }
    write_file(path, &results)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace_file(path, bytes).map_err(|error| Failure::file("write", path, &error))
}

impl Args {
    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.out.iter().chain(&self.page)
    }

    fn sheet(&self, assignment: &Assignment) -> Result<Option<Sheet>, Failure> {
        let Some(path) = self.moodle.as_ref().or(self.canvas.as_ref()) else { return Ok(None) };
        let bytes = fs::read(path).map_err(|error| Failure::file("read", path, &error))?;
        let name = path.display().to_string();
        let sheet = if self.moodle.is_some() {
            Sheet::moodle(&name, &bytes, &self.scale)
        } else {
            Sheet::canvas(&name, &bytes, assignment)
        };
        sheet.map(Some).map_err(Failure::Message)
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
        if let (Some(out), Some(page)) = (&self.out, &self.page)
            && (is_same_file(out, page)
                || out.file_name() == page.file_name() && is_same_file(folder_of(out), folder_of(page)))
        {
            return Err(refusal(page, "the file of --out"));
        }
        Ok(())
    }

    /// In a folder of hand-ins only an earlier report may be replaced, which is among the `strays`.
    fn require_replaceable(
        &self,
        out: &Path,
        campaign: Option<PathBuf>,
        strays: &[String],
    ) -> Result<(), Failure> {
        let mut inputs = GivenPaths { campaign, mods: Vec::new() }.files();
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
fn read_class(assignment: &Assignment, roster: Option<&Roster>, args: &Args) -> Result<Class, Failure> {
    let style =
        ProgressStyle::with_template("{spinner} Grading: {human_pos} files and folders read, {elapsed}");
    let line = ProgressBar::new_spinner()
        .with_style(style.expect("a sound template"))
        .with_finish(ProgressFinish::AndClear);
    if !line.is_hidden() {
        line.enable_steady_tick(TICK);
    }
    let layout = match args.depth {
        Some(depth) => Layout::Depth(depth.into()),
        None if args.gradescope => Layout::OneStudent,
        None => Layout::Unknown,
    };
    let class = grade::grade(assignment, &args.hand_ins, layout, roster, &|| line.inc(1));
    drop(line);
    let class = class.map_err(Failure::Message)?;
    let Class { students, strays, .. } = &class;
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
    Ok(class)
}
