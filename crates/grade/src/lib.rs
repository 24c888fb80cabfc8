//! Marking a class: from an assignment and a download to one row for each student.
//!
//! Each file is judged by itself as it is unpacked, and only its results are kept. Whose it is, and who copied, is
//! worked out from those afterwards.

pub mod assignment;
mod copies;
mod criteria;
mod evidence;
mod flag;
mod game;
mod hand_ins;
mod judge;
mod levels;
mod pairing;
pub mod report;
pub mod student;
mod task;
#[cfg(test)]
mod tests;

use assignment::Assignment;
use engine::base::text::natural_order;
use hand_ins::owners::{self, Sorted};
use hand_ins::unpack::{self, Unpacked};
use judge::Judged;
use judge::ration::{MOST_BYTES_KEPT, Rations};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::path::PathBuf;
use std::sync::mpsc::sync_channel;
use student::Student;

/// How far unpacking may run ahead of judging. This keeps memory flat.
const FILES_AHEAD: usize = 8;
/// The worst file takes 300 MB to judge, and all threads together must stay within 2 GB.
const MOST_THREADS: usize = 4;

pub struct Class {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// Files beside the hand-ins that are nobody's.
    pub strays: Vec<String>,
}

/// With `as_one` all loose files are one student's. `on_file` is called after each file.
pub fn grade(
    assignment: &Assignment,
    hand_ins: &[PathBuf],
    as_one: bool,
    on_file: &(dyn Fn() + Sync),
) -> Class {
    let (sender, receiver) = sync_channel(FILES_AHEAD);
    let files: Vec<Judged> = std::thread::scope(|scope| {
        scope.spawn(move || {
            for path in hand_ins {
                // Sending fails only if judging has stopped.
                unpack::each_file(path, &|file| _ = sender.send(file));
            }
        });
        let rations = Rations::of(MOST_BYTES_KEPT);
        let judge = |file: Unpacked| rations.judge(file, assignment);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(cores.min(MOST_THREADS)).build();
        let judge_all =
            || receiver.into_iter().par_bridge().filter_map(judge).inspect(|_| on_file()).collect();
        pool.expect("threads can be started").install(judge_all)
    });
    let Sorted { owned, strays } = owners::sort(files, as_one);
    let mut students: Vec<_> = owned.into_iter().map(|(owner, files)| Student::of(owner, files)).collect();
    students.sort_by(|one, other| natural_order(&one.name, &other.name));
    copies::flag(&mut students);
    for student in &mut students {
        student.conclude();
    }
    Class { students, strays }
}
