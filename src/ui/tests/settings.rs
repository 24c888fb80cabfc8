//! The settings file, the settings screen and the themes.

use super::Player;
use crate::base::diagnostic::Source;
use crate::base::position::Pos;
use crate::ui::settings::Settings;

const ROOM: &str = "-----\n|...|\n|.@.|\n|..>|\n-----";

fn with(settings: &str) -> Player {
    let mut player = Player::on(ROOM);
    player.app.env.settings = Settings::parse(&Source::new("settings.toml", settings)).unwrap();
    player
}

#[test]
fn each_preset_moves_and_shows_its_own_keys() {
    for (preset, keys, hint) in [
        ("classic", "wa", "WASD"),
        ("arrows", "<Up><Left>", "↑←↓→"),
        ("vi", "kh", "KHJL"),
        ("azerty", "zq", "ZQSD"),
    ] {
        let mut player = with(&format!("preset = '{preset}'"));
        assert_eq!(player.sees(&format!("{hint} move")).keys(keys).state().hero.pos, Pos::new(1, 1));
        player.keys("?").sees(&format!("{hint}  or the number pad: move"));
    }
}

#[test]
fn a_bad_file_names_each_line() {
    let text = "theme = 'drak'\nmouse = 'no'\n[keys]\ndrink = 'w'\nwait = 'Esc'\njump = 'j'";
    let errors = Settings::parse(&Source::new("settings.toml", text)).unwrap_err();
    assert_eq!(errors.iter().map(|error| error.line).collect::<Vec<_>>(), [1, 2, 4, 5, 6]);
    assert_eq!(errors[0].message, "unknown theme `drak`; did you mean `dark`?");
}

#[test]
fn the_screen_writes_the_file_and_keeps_the_players_comments() {
    let mut player = Player::on(ROOM);
    let path = player.home.path().join("settings.toml");
    player.keys("<Esc>o<Esc>");
    assert_eq!(Settings::load(&path), Ok(Settings::default()));
    let mine =
        std::fs::read_to_string(&path).unwrap().replace("theme = \"auto\"", "theme = \"auto\" # my note");
    std::fs::write(&path, mine).unwrap();
    player.keys("o <Down><Right><Right> <Tab><Enter>d <Esc><Esc>").sees("DASW move");
    assert_eq!(Settings::load(&path).as_ref(), Ok(&player.app.env.settings));
    assert!(std::fs::read_to_string(&path).unwrap().contains("theme = \"light\" # my note"));
}

#[test]
fn an_action_has_as_many_keys_as_its_list() {
    let moved = |settings, keys| with(settings).keys(keys).state().hero.pos;
    assert_eq!(moved("[keys]\nup = ['k', 'u']\nleft = 'h'", "u4w8"), Pos::new(1, 1));
    assert_eq!(moved("[keys]\nup = ['k', 'u']", "w8"), Pos::new(2, 2));
    let errors =
        Settings::parse(&Source::new("settings.toml", "[keys]\nup = ['k', 'u']\nwait = 'u'")).unwrap_err();
    assert!(errors[0].message.starts_with("this key is also `up`"));
}

#[test]
fn a_file_of_the_first_edition_keeps_the_keys_that_later_actions_would_have() {
    let mut player = with("[keys]\nup = 't'\nleft = '6'\nwait = 'Tab'\ndrink = 'p'");
    let state = player.keys("t6<Tab>").state();
    assert_eq!((state.hero.pos, state.turn), (Pos::new(1, 1), 3));
    player.keys("<Esc>o<Right>");
    assert_eq!(
        Settings::load(&player.home.path().join("settings.toml")).as_ref(),
        Ok(&player.app.env.settings)
    );
}

#[test]
fn the_screen_adds_a_key_and_takes_it_away() {
    let mut player = Player::on(ROOM);
    player.keys("<Esc>o<Tab>+rk").sees("W 8 K");
    assert_eq!(
        Settings::load(&player.home.path().join("settings.toml")).as_ref(),
        Ok(&player.app.env.settings)
    );
    assert_eq!(player.keys("<Backspace><Esc><Esc>k8").state().hero.pos, Pos::new(2, 1));
}

#[test]
fn a_broken_file_is_kept_beside_the_new_one() {
    let mut player = Player::on(ROOM);
    std::fs::write(player.home.path().join("settings.toml"), "theme = oops").unwrap();
    player.keys("<Esc>o<Right>");
    assert_eq!(std::fs::read_to_string(player.home.path().join("settings.1.toml")).unwrap(), "theme = oops");
}

#[test]
fn pure_ascii_has_a_stand_in_for_everything_that_is_drawn() {
    let mut player = Player::of(super::tour(), 1);
    player.app.env.settings = with("ascii = true").app.env.settings;
    for keys in ["dd", "i", "<Esc><Esc>", "o"] {
        let screen = player.keys(keys).screen();
        assert!(screen.is_ascii() && !screen.contains("??"), "{screen}");
    }
}

#[test]
fn pure_ascii_does_not_draw_the_weapon_key_as_the_stairs_key() {
    with("ascii = true").keys("?").sees("Right  next weapon").sees(">  go to the stairs");
}

#[test]
fn a_move_key_never_confirms_a_fatal_fight() {
    let mut player = Player::on("|@O>|");
    player.app.env.settings = with("keys.right = 'y'").app.env.settings;
    assert!(!player.keys("yyy").sees("Press Enter to fight").state().is_over());
    assert!(player.keys("<Enter>").state().is_over());
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_linked_files_mode_and_the_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for text in [Some("mouse = true"), Some("mouse = oops"), None] {
        let mut player = Player::on(ROOM);
        let [link, real] = ["settings.toml", "dotfile"].map(|name| player.home.path().join(name));
        symlink(&real, &link).unwrap();
        if let Some(text) = text {
            std::fs::write(&real, text).unwrap();
            std::fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
        }
        player.keys("<Esc>o<Right>");
        assert!(link.is_symlink() && std::fs::read_to_string(&real).unwrap().contains("preset = \"arrows\""));
        assert!(text.is_none() || real.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
    }
}
