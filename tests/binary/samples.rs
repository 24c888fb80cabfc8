//! The files in `../shared/samples`, which are not ours to ship.

use std::io::Write;
use std::path::{Path, PathBuf};

/// One of them. Without the folder the test says that it is skipped.
pub fn sample(name: &str) -> Option<PathBuf> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples");
    if !samples.is_dir() {
        // Past `eprintln!`, which the test runner would hide.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "SKIPPED {test}: there is no ../shared/samples");
    }
    samples.is_dir().then(|| samples.join(name))
}
