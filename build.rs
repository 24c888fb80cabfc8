//! Links a release for Linux with `cold-code.ld`, if its linker understands that.

use std::env::var;
use std::path::Path;
use std::process::Command;

const SCRIPT: &str = "cold-code.ld";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    if setting("PROFILE") == "release" && setting("CARGO_CFG_TARGET_OS") == "linux" {
        let argument = format!("-T{}/{SCRIPT}", setting("CARGO_MANIFEST_DIR"));
        if links_with(&argument) {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

fn setting(name: &str) -> String {
    var(name).unwrap_or_default()
}

/// Tries it on an empty program, since not every linker reads such scripts.
fn links_with(argument: &str) -> bool {
    let source = Path::new(&setting("OUT_DIR")).join("probe.rs");
    let mut rustc = Command::new(setting("RUSTC"));
    rustc
        .arg(&source)
        .args(["--target", &setting("TARGET"), "--out-dir", &setting("OUT_DIR")])
        .args(setting("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()))
        .args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg(format!("-Clink-arg={argument}"));
    std::fs::write(&source, "fn main() {}").is_ok() && rustc.output().is_ok_and(|it| it.status.success())
}
