//! Asks the linker to keep the code that a game in progress never runs apart from the rest.
//!
//! Linux maps a program 64 KiB at a time, so cold code that lies between hot functions is counted as the game's
//! memory. This changes nothing but the order of functions, and is skipped for any linker but the default one.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=cold-code.ld");
    let is = |name, value| var(name).is_ok_and(|found| found == value);
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let has_own_linker = var("RUSTC_LINKER").is_ok() || flags.contains("link");
    if is("PROFILE", "release")
        && is("CARGO_CFG_TARGET_OS", "linux")
        && is("CARGO_CFG_TARGET_ENV", "gnu")
        && !has_own_linker
    {
        println!("cargo::rustc-link-arg-bins=-T{}/cold-code.ld", env!("CARGO_MANIFEST_DIR"));
    }
}
