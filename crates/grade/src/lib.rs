//! Marking a class: from an assignment and a download to one row for each student.
//!
//! Each file is judged by itself as it is unpacked, and only its results are kept. Whose it is, and who copied, is
//! worked out from those afterwards.

pub mod assignment;
mod class;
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
pub mod roster;
pub mod student;
mod task;
#[cfg(test)]
mod tests;

use assignment::Assignment;
pub use class::Class;
use hand_ins::owners;
pub use hand_ins::owners::Layout;
use hand_ins::unpack::{self, Unpacked};
use judge::Judged;
use judge::ration::{MOST_BYTES_KEPT, Rations};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use roster::Roster;
use std::path::PathBuf;
use std::sync::mpsc::sync_channel;

/// How far unpacking may run ahead of judging. This keeps memory flat.
const FILES_AHEAD: usize = 8;
/// The worst file takes 300 MB to judge, and all threads together must stay within 2 GB.
const MOST_THREADS: usize = 4;

/// `on_file` is called after each file. The error asks who is who.
pub fn grade(
    assignment: &Assignment,
    hand_ins: &[PathBuf],
    layout: Layout,
    roster: Option<&Roster>,
    on_file: &(dyn Fn() + Sync),
) -> Result<Class, String> {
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
    Ok(Class::of(owners::sort(files, layout, roster)?, roster))
}
