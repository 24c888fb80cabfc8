//! Random keys, clicks and resizes. `BRITTLE_NOISE=1000000` gives the long version.

use super::Player;
use crate::base::rng::Rng;
use crate::game::testing;
use crate::ui::app::{App, Go};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, Key, NAMED_KEYS, Pointer};
use crate::ui::painter::{self, Painter};
use crate::ui::screens::title::Title;
use crate::ui::theme::{Surroundings, Theme};
use ratatui::layout::Position;
use std::time::Duration;

const INPUTS_PER_GAME: usize = 1500;
/// Names as long and as wide as a mod may make them.
const AWKWARD_NAMES: &str = "[monsters.goblin]\nname = '漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字'\n\
    [items.pike]\nname = 'A pike with a name of forty characters..'\n[items.egg]\nname = '卵 漢字漢字漢字漢字漢字漢字漢字'";

fn random_input(rng: &mut Rng, app: &App) -> Input {
    let (area, letters) =
        (app.env.area, "wasdwasdwasdwasdrbqeeifxmv?.o>tyzcnphg1234 ц漢".chars().collect::<Vec<_>>());
    let at = Position::new(
        rng.below(usize::from(area.width) + 2) as u16,
        rng.below(usize::from(area.height) + 2) as u16,
    );
    let pointers = [
        Pointer::Press,
        Pointer::Press,
        Pointer::Drag,
        Pointer::Release,
        Pointer::Hover,
        Pointer::Wheel(1),
        Pointer::Wheel(-1),
    ];
    match rng.below(100) {
        0 => Input::Resize(rng.below(130) as u16, rng.below(50) as u16),
        1..5 => Input::Resize(80 + rng.below(3) as u16 * 21, 24 + rng.below(3) as u16 * 7),
        5..25 => Input::Mouse(pointers[rng.below(pointers.len())], at),
        25..45 => Input::Key(NAMED_KEYS[rng.below(NAMED_KEYS.len())].1),
        _ => Input::Key(Key::of(letters[rng.below(letters.len())])),
    }
}

/// Each frame also goes through a terminal emulator, which must end up showing exactly the canvas.
#[test]
fn noise_causes_no_panic_and_the_painter_stays_true() {
    let inputs = std::env::var("BRITTLE_NOISE").map_or(12_000, |count| count.parse().unwrap());
    for seed in 0..(inputs / INPUTS_PER_GAME) as u64 {
        let mut bundle = if seed % 2 == 0 { testing::playground() } else { super::tour() };
        bundle.data.extend(
            (seed % 3 == 0).then(|| crate::base::diagnostic::Source::new("names.toml", AWKWARD_NAMES)),
        );
        let stage = [0, 0, 1][seed as usize / 2 % 3];
        bundle.playtest = Some(crate::content::bundle::Playtest { stage, position: [0, 0], loadout: None });
        let (mut player, rng) = (Player::of(bundle.clone(), seed), &mut Rng::stream(seed, "noise", &[]));
        let (mut canvas, mut painter, mut terminal) = (
            Canvas::default(),
            Painter::default(),
            vt100::Parser::new(60.try_into().unwrap(), 140.try_into().unwrap(), 0),
        );
        for _ in 0..INPUTS_PER_GAME {
            let input = random_input(rng, &player.app);
            player.after(Duration::from_millis([0, 30, 200, 900][rng.below(4)]), input);
            if std::mem::take(&mut player.app.done) || rng.below(300) == 0 {
                let env = &mut player.app.env;
                let loaded = crate::files::gather::Loaded::from_bundle(bundle.clone()).unwrap();
                let screen = if rng.below(4) == 0 { Title::screen(env) } else { env.begin(loaded, seed) };
                player.app.go(Go::Only(screen));
            }
            let theme = Theme::new(&player.app.env.settings, Surroundings::RICH);
            player.app.draw(&mut canvas);
            let expected = painter::text(&canvas, theme);
            terminal.process(painter.paint(&canvas, theme).as_bytes());
            let shown: Vec<String> = terminal.screen().rows(0, 140).collect();
            let trimmed = |row: &String| row.trim_end().to_owned();
            assert_eq!(
                shown.iter().map(trimmed).collect::<Vec<_>>().join("\n").trim_end(),
                expected.trim_end(),
                "seed {seed}"
            );
        }
    }
}
