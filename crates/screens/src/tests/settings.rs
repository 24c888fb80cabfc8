//! The settings file, the settings screen and the themes.

use super::Player;
use crate::settings::Settings;
use engine::base::diagnostic::Source;
use engine::base::position::Pos;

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
    let host = player.app.env.host.clone();
    let text = || host.read_settings().unwrap().unwrap().text;
    player.keys("<Esc>o<Esc>");
    assert_eq!(Settings::load(&*host), Ok(Settings::default()));
    let mine = text().replace("theme = \"auto\"", "theme = \"auto\" # my note");
    host.write_settings(&mine, false).unwrap();
    player.keys("o <Down><Right><Right> <Tab><Enter>d <Esc><Esc>").sees("DASW move");
    assert_eq!(Settings::load(&*host).as_ref(), Ok(&player.app.env.settings));
    assert!(text().contains("theme = \"light\" # my note"));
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
    assert_eq!(Settings::load(&*player.app.env.host).as_ref(), Ok(&player.app.env.settings));
}

#[test]
fn the_screen_adds_a_key_and_takes_it_away() {
    let mut player = Player::on(ROOM);
    player.keys("<Esc>o<Tab>+rk").sees("W 8 K");
    assert_eq!(Settings::load(&*player.app.env.host).as_ref(), Ok(&player.app.env.settings));
    assert_eq!(player.keys("<Backspace><Esc><Esc>k8").state().hero.pos, Pos::new(2, 1));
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
