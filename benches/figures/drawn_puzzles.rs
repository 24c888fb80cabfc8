//! The rows of the built-in puzzles.

use crate::measure::{report, report_with, sample};
use crate::sandbox::{Sandbox, puzzle_folders};

pub fn measure() {
    let sandbox = Sandbox::new();
    let folders = puzzle_folders();
    let best = (1..=folders.len()).map(|number| sample(&sandbox, &format!("solve --puzzle {number} --best")));
    report("built-in puzzles: the proven best", best);

    // Each is a whole process that knows no line yet, so a hint in a running game is no slower.
    let (mut on_the_way, mut astray) = (Vec::new(), Vec::new());
    for (folder, number) in folders.iter().zip(1..) {
        let win = std::fs::read_to_string(folder.join("win.keys")).unwrap();
        let hint = |keys: String| {
            sandbox.write("hint.keys", keys + " h");
            sample(&sandbox, &format!("run --puzzle {number} --keys hint.keys --json"))
        };
        for fifths in 0..5 {
            let end = (0..=win.len() * fifths / 5).rfind(|&at| is_between_keys(&win[..at])).unwrap();
            on_the_way.push(hint(win[..end].into()));
            astray.push(hint(format!("{} <Tab><Enter> <Tab><Tab><Enter>", &win[..end])));
        }
    }
    let remark = format!("{} positions", astray.len());
    report_with("hint: along each puzzle's solution", on_the_way.into_iter(), &remark);
    report_with("hint: after two thoughtless moves from there", astray.into_iter(), &remark);
}

/// Neither inside a key's name, nor in a menu that would take the hint's key.
fn is_between_keys(keys: &str) -> bool {
    keys.matches('<').count() == keys.matches('>').count()
        && keys.chars().next_back().is_none_or(|key| "wasd".contains(key))
}
