//! The settings file, as the settings screen treats it.

use crate::sandbox::Sandbox;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

fn choose_the_arrow_keys(sandbox: &Sandbox) {
    let mut terminal = sandbox.play("--seed 1");
    terminal.send("\x1b").sees("Save and quit").send("o").sees("Kept in").send("\x1b[C").sees("arrows");
}

#[test]
fn a_broken_file_is_kept_beside_the_new_one() {
    let sandbox = Sandbox::of(&[("home/settings.toml", "theme = oops")]);
    choose_the_arrow_keys(&sandbox);
    assert_eq!(sandbox.read("home/settings.1.toml"), "theme = oops");
}

#[test]
fn saving_keeps_a_linked_files_mode_and_the_link() {
    for text in [Some("mouse = true"), Some("mouse = oops"), None] {
        let sandbox = Sandbox::new();
        let [link, real] = ["home/settings.toml", "dotfile"].map(|name| sandbox.path(name));
        fs::create_dir(sandbox.path("home")).unwrap();
        symlink(&real, &link).unwrap();
        if let Some(text) = text {
            fs::write(&real, text).unwrap();
            fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        }
        choose_the_arrow_keys(&sandbox);
        assert!(link.is_symlink() && sandbox.read("dotfile").contains("preset = \"arrows\""));
        assert!(text.is_none() || real.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
    }
}
