//! The title menu.

use super::Screen;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::printable;
use crate::content::defs::look::Hue;
use crate::files::gather::Loaded;
use crate::save::archive;
use crate::save::launch::Dungeon;
use crate::ui::env::Env;
use crate::ui::input::{Input, Key};
use crate::ui::navigation::Go;
use crate::ui::session::Session;
use crate::ui::style::{faint, plain, strong, tint};
use crate::ui::widgets::frames::middle;
use crate::ui::widgets::hints::{Hints, hint};
use crate::ui::widgets::list::Menu;
use crate::ui::widgets::problems::Problems;
use crate::ui::widgets::text::{Lines, wrapped};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;

const LOGO: [(&str, Hue); 5] = [
    ("█████   █████   ████  ██████  ██████  ██      ██████", Hue::Yellow),
    ("██  ██  ██  ██   ██     ██      ██    ██      ██    ", Hue::Gold),
    ("█████   █████    ██     ██      ██    ██      ████░ ", Hue::Orange),
    ("██  ██  ██ ██    ██     ██      ██    ██      ██    ", Hue::Red),
    ("█████   ██  ██  ████    ██      █░    █████░  ███░ ░", Hue::Magenta),
];
const MENU_ROWS: u16 = 9;

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    Descent,
    Daily,
    /// The built-in campaign, or the one named on the command line.
    Given,
    Random,
    Scores,
    Settings,
    Help,
    Quit,
}

pub struct Title {
    menu: Menu<Choice>,
    notices: Vec<String>,
    errors: Vec<Diagnostic>,
}

impl Title {
    pub fn new(env: &mut Env) -> Self {
        let mut entries = vec![
            ('n', "Descent", Choice::Descent),
            ('d', "Daily", Choice::Daily),
            ('b', if env.launch.path.is_some() { "Your dungeon" } else { "The Brittle Deep" }, Choice::Given),
            ('r', "Random dungeon", Choice::Random),
            ('h', "High scores", Choice::Scores),
            ('o', "Settings", Choice::Settings),
            ('?', "Help", Choice::Help),
            ('q', "Quit", Choice::Quit),
        ];
        if archive::maybe_unfinished(&env.paths.home).next().is_some() {
            entries.insert(0, ('c', "Continue", Choice::Continue));
        }
        Self { menu: Menu::new(entries), notices: std::mem::take(&mut env.notices), errors: Vec::new() }
    }

    fn choose(&mut self, choice: Choice, env: &mut Env) -> Result<Go, Vec<Diagnostic>> {
        Ok(match choice {
            Choice::Continue => Go::Unfinished,
            Choice::Descent => Go::Pick { daily: false },
            Choice::Daily => Go::Pick { daily: true },
            Choice::Given => Go::play(Session::launch(Dungeon::Given, None, env)?),
            Choice::Random => Go::play(Session::launch(Dungeon::Random, None, env)?),
            Choice::Scores => Go::Scores,
            Choice::Settings => Go::Settings,
            Choice::Help => Go::Help(Loaded::from_disk(None, &env.launch.mods)?.content.into(), 0),
            Choice::Quit => Go::Exit,
        })
    }
}

/// The logo, the motto, the menu, a note and the hints.
fn parts(env: &Env) -> [Rect; 5] {
    let rows = Layout::vertical([Length(0), Length(5), Length(2), Length(MENU_ROWS), Fill(1)]).spacing(1);
    let [_, logo, motto, menu, rest] = middle(env.area, 80, 24).layout(&rows);
    let [note, hints] = rest.layout(&Layout::vertical([Fill(1), Length(1)]));
    [logo, motto, middle(menu, 24, MENU_ROWS), note, hints]
}

impl Screen for Title {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let [logo, motto, menu, below, last_row] = parts(env);
        frame.render_widget(Lines::new(LOGO.map(|(letters, hue)| tint(letters, hue))).centred(), logo);
        let sword = tint("o==[]", Hue::Brown) + strong("=============/  /==========>", Hue::Cyan);
        let words = plain("Brittle: one life, no dice, and every weapon breaks.");
        frame.render_widget(Lines::new([sword, words.into()]).centred(), motto);
        self.menu.draw(frame, menu);
        let about = match self.menu.current() {
            Choice::Continue => "Every command was saved as you gave it.",
            Choice::Descent => "Five new levels, four classes, eleven ranks. Every fight is a decision.",
            Choice::Daily => "Today's Descent, the same for everyone. Only your first attempt is ranked.",
            Choice::Given if env.launch.path.is_some() => "The dungeon that you named, from the start.",
            Choice::Given => "The classic campaign: five fixed levels, with foraging between them.",
            Choice::Random => "A generated dungeon under the classic rules, proven winnable.",
            Choice::Scores => "Scores and streaks by class and rank, and every run's replay.",
            Choice::Settings => "Keys, colours, animation and the mouse.",
            Choice::Help => "The keys and the glyphs on one screen.",
            Choice::Quit => "",
        };
        match self.notices.is_empty() {
            true => frame.render_widget(Lines::one(faint(about)).centred(), below),
            false => frame.render_widget(
                Lines::new(
                    self.notices
                        .iter()
                        .flat_map(|it| wrapped(&tint(printable(it), Hue::Orange), below.width)),
                ),
                below,
            ),
        }
        frame.render_widget(
            Hints::new(
                [hint("↑↓", "choose"), hint(Key::Enter, "go")],
                [hint("", concat!("v", env!("CARGO_PKG_VERSION")))],
            ),
            last_row,
        );
        frame.render_widget(Problems { errors: &self.errors, advice: "Mend it and try again." }, env.area);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if matches!(input, Input::Key(_)) {
            self.errors.clear();
        }
        let chosen = self.menu.handle(input, parts(env)[2], env).map(|choice| self.choose(choice, env));
        chosen.unwrap_or(Ok(Go::Stay)).unwrap_or_else(|errors| {
            self.errors = errors;
            Go::Stay
        })
    }
}
