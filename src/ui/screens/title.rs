//! The title menu.

use super::help::Help;
use super::options::Options;
use super::runs::Runs;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::printable;
use crate::content::defs::look::Hue;
use crate::files::gather::Loaded;
use crate::save::archive;
use crate::save::launch::Dungeon;
use crate::ui::app::{Env, Go, Screen};
use crate::ui::canvas::{Canvas, first_rows, hint, middle, skip_rows, without_last_rows, wrapped};
use crate::ui::input::{Input, Key};
use crate::ui::theme::{faint, plain, strong, tint};
use crate::ui::widgets::list::Menu;
use crate::ui::widgets::problems;
use ratatui::layout::Rect;

const LOGO: [(&str, Hue); 5] = [
    ("█████   █████   ████  ██████  ██████  ██      ██████", Hue::Yellow),
    ("██  ██  ██  ██   ██     ██      ██    ██      ██    ", Hue::Gold),
    ("█████   █████    ██     ██      ██    ██      ████░ ", Hue::Orange),
    ("██  ██  ██ ██    ██     ██      ██    ██      ██    ", Hue::Red),
    ("█████   ██  ██  ████    ██      █░    █████░  ███░ ░", Hue::Magenta),
];
const MENU_ROW: u16 = 10;
const MENU_ROWS: u16 = 8;

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    New(Dungeon),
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
    pub fn screen(env: &mut Env) -> Box<dyn Screen> {
        let mut entries = vec![
            ('n', "New run", Choice::New(Dungeon::Given)),
            ('d', "Daily run", Choice::New(Dungeon::Daily)),
            ('r', "Random dungeon", Choice::New(Dungeon::Random)),
            ('h', "High scores", Choice::Scores),
            ('o', "Settings", Choice::Settings),
            ('?', "Help", Choice::Help),
            ('q', "Quit", Choice::Quit),
        ];
        if archive::maybe_unfinished(&env.paths.home).next().is_some() {
            entries.insert(0, ('c', "Continue", Choice::Continue));
        }
        Box::new(Self {
            menu: Menu::new(entries),
            notices: std::mem::take(&mut env.notices),
            errors: Vec::new(),
        })
    }

    fn choose(&mut self, choice: Choice, env: &mut Env) -> Result<Go, Vec<Diagnostic>> {
        Ok(match choice {
            Choice::Continue => Runs::unfinished(env),
            Choice::New(dungeon) => Go::Only(env.new_run(dungeon, None)?),
            Choice::Scores => Go::Open(Runs::scores(env)),
            Choice::Settings => Go::Open(Options::screen(env)),
            Choice::Help => {
                Go::Open(Help::screen(&Loaded::from_disk(None, &env.launch.mods)?.content.data, None))
            }
            Choice::Quit => Go::Exit,
        })
    }
}

fn frame(env: &Env) -> Rect {
    middle(env.area, 80, 24)
}

fn menu_area(env: &Env) -> Rect {
    middle(first_rows(skip_rows(frame(env), MENU_ROW), MENU_ROWS), 24, MENU_ROWS)
}

impl Screen for Title {
    fn draw(&self, env: &Env, canvas: &mut Canvas) {
        let frame = frame(env);
        (1..).zip(LOGO).for_each(|(row, (letters, hue))| canvas.centred(frame, row, tint(letters, hue)));
        canvas.centred(
            frame,
            7,
            vec![tint("o==[]", Hue::Brown), strong("=============/  /==========>", Hue::Cyan)],
        );
        canvas.centred(frame, 8, plain("Brittle: one life, no dice, and every weapon breaks."));
        self.menu.draw(canvas, menu_area(env));
        let below = without_last_rows(skip_rows(frame, MENU_ROW + MENU_ROWS + 1), 1);
        let about = match self.menu.current() {
            Choice::Continue => "Every command was saved as you gave it.",
            Choice::New(Dungeon::Given) if env.launch.path.is_some() => {
                "The dungeon that you named, from the start."
            }
            Choice::New(Dungeon::Given) => "Five levels, with foraging and brewing between them.",
            Choice::New(Dungeon::Daily) => "Today's dungeon, the same for everyone and proven winnable.",
            Choice::New(Dungeon::Random) => "A dungeon that nobody has seen, proven winnable.",
            Choice::Scores => "Past runs, each with its replay.",
            Choice::Settings => "Keys, colours, animation and the mouse.",
            Choice::Help => "The keys and the glyphs on one screen.",
            Choice::Quit => "",
        };
        match self.notices.is_empty() {
            true => canvas.centred(below, 0, faint(about)),
            false => canvas.lines(
                below,
                self.notices.iter().flat_map(|it| wrapped(&tint(printable(it), Hue::Orange), below.width)),
            ),
        }
        canvas.hints(
            frame,
            vec![hint("↑↓", "choose"), hint(Key::Enter, "go")],
            vec![hint("", concat!("v", env!("CARGO_PKG_VERSION")))],
        );
        problems::draw(canvas, env.area, &self.errors, "Mend it and try again.");
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if matches!(input, Input::Key(_)) {
            self.errors.clear();
        }
        let chosen = self.menu.handle(input, menu_area(env), env).map(|choice| self.choose(choice, env));
        chosen.unwrap_or(Ok(Go::Stay)).unwrap_or_else(|errors| {
            self.errors = errors;
            Go::Stay
        })
    }
}
