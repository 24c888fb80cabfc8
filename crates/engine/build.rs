//! Folders that are compiled in whole give the compiler no sign when a file in them changes.

fn main() {
    println!("cargo::rerun-if-changed=../../levels/puzzles");
}
