mod assignments;
mod class;
mod copies;
mod honest;
mod journeys;
mod levels;
mod names;
mod own_game;
mod packing;
mod players;
mod replays;
mod sheets;
mod students;

use super::assignment::Assignment;
use super::roster::Roster;
use super::student::Student;
use super::{Class, Layout};
use engine::base::diagnostic::Source;
use std::fs;
use std::path::{Path, PathBuf};

fn assignment_in(folder: &Path, text: &str) -> Assignment {
    Assignment::read(&Source::new("hw.toml", text), folder, &mut Vec::new())
        .unwrap_or_else(|errors| panic!("{}", errors[0]))
}

fn write_all(folder: &Path, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// `given` are paths among `files`, which lie beside the assignment.
fn graded(assignment: &str, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)], given: &[&str]) -> Vec<Student> {
    class_of(assignment, files, given, Layout::Unknown, None).unwrap().students
}

fn class_of(
    assignment: &str,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
    given: &[&str],
    layout: Layout,
    roster: Option<&Roster>,
) -> Result<Class, String> {
    let folder = tempfile::tempdir().unwrap();
    write_all(folder.path(), files);
    let given: Vec<PathBuf> = given.iter().map(|path| folder.path().join(path)).collect();
    let assignment = assignment_in(folder.path(), assignment);
    super::grade(&assignment, &given, layout, roster, &|| {})
}

fn kinds(student: &Student) -> String {
    let mut kinds: Vec<_> = student.flags.iter().map(|flag| flag.kind.word()).collect();
    kinds.dedup();
    kinds.join(" ")
}
