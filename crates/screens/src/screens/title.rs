//! The title menu.

use super::Screen;
use crate::VERSION;
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::{Input, Key};
use crate::navigation::Go;
use crate::session::Session;
use crate::style::{plain, strong, tint};
use crate::widgets::frames::middle;
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::Menu;
use crate::widgets::problems::Problems;
use crate::widgets::text::{Lines, wrapped};
use dungeons::descent;
use dungeons::launch::Dungeon;
use engine::base::diagnostic::Diagnostic;
use engine::base::text::printable;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use records::{archive, cache, progress, standings};

const LOGO: [(&str, Hue); 5] = [
    ("█████   █████   ████  ██████  ██████  ██      ██████", Hue::Yellow),
    ("██  ██  ██  ██   ██     ██      ██    ██      ██    ", Hue::Gold),
    ("█████   █████    ██     ██      ██    ██      ████░ ", Hue::Orange),
    ("██  ██  ██ ██    ██     ██      ██    ██      ██    ", Hue::Red),
    ("█████   ██  ██  ████    ██      █░    █████░  ███░ ░", Hue::Magenta),
];
const MENU_ROWS: u16 = 11;
const MENU_WIDTH: u16 = 74;

#[derive(Clone, Copy)]
enum TitleChoice {
    Continue,
    Descent {
        class: usize,
        rank: u32,
    },
    Pick,
    Puzzles,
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
    menu: Menu<TitleChoice>,
    /// What there is to continue.
    unfinished: String,
    progress: Option<String>,
    notices: Vec<String>,
    errors: Vec<Diagnostic>,
}

impl Title {
    pub fn new(env: &mut Env) -> Self {
        let (runs, _) = archive::scores(&*env.host.runs());
        let (class, rank) = standings::next_descent(&runs);
        let mut entries = vec![
            ('n', "Descent", TitleChoice::Descent { class, rank }),
            ('a', "Another class", TitleChoice::Pick),
            ('p', "Puzzles", TitleChoice::Puzzles),
            ('d', "Daily", TitleChoice::Daily),
            ('r', "Random dungeon", TitleChoice::Random),
            ('h', "High scores", TitleChoice::Scores),
            ('o', "Settings", TitleChoice::Settings),
            ('?', "Help", TitleChoice::Help),
        ];
        if env.host.can_quit() {
            entries.push(('q', "Quit", TitleChoice::Quit));
        }
        if env.host.given().has_campaign() {
            entries.insert(0, ('b', "Your dungeon", TitleChoice::Given));
        } else {
            entries.insert(3, ('b', "The Brittle Deep", TitleChoice::Given));
        }
        let unfinished = unfinished(env);
        if unfinished.is_some() {
            entries.insert(0, ('c', "Continue", TitleChoice::Continue));
        }
        Self {
            menu: Menu::new(entries, |choice| matches!(choice, TitleChoice::Help).then_some(Action::Help)),
            unfinished: unfinished.unwrap_or_default(),
            progress: progress::in_words(&runs),
            notices: std::mem::take(&mut env.notices),
            errors: Vec::new(),
        }
    }

    fn about(&self, choice: TitleChoice, env: &Env) -> String {
        match choice {
            TitleChoice::Continue => &self.unfinished,
            TitleChoice::Descent { class, rank } => {
                let class = &descent::classes()[class].name;
                return format!("Five new levels, as the {class} at rank {rank}");
            }
            TitleChoice::Pick => "Choose among four classes and eleven ranks",
            TitleChoice::Puzzles => {
                self.progress.as_deref().unwrap_or("Short lessons with undo and hints: start here")
            }
            TitleChoice::Daily => "Today's Descent, the same for everyone",
            TitleChoice::Given if env.host.given().has_campaign() => {
                "The dungeon that was opened, from the start"
            }
            TitleChoice::Given => "The classic campaign of five fixed levels",
            TitleChoice::Random => "Five new levels under the classic rules",
            TitleChoice::Scores => "Medals, streaks and every run's replay",
            TitleChoice::Settings => "Keys, colours, animation and the mouse",
            TitleChoice::Help => "The keys and the glyphs on one screen",
            TitleChoice::Quit => "",
        }
        .into()
    }

    fn choose(&mut self, choice: TitleChoice, env: &mut Env) -> Result<Go, Vec<Diagnostic>> {
        Ok(match choice {
            TitleChoice::Continue => Go::Unfinished,
            TitleChoice::Descent { class, rank } => {
                Go::Prepare(Dungeon::Descent { class, rank, daily: false }, None)
            }
            TitleChoice::Pick => Go::Pick { daily: false },
            TitleChoice::Puzzles => Go::Puzzles(None),
            TitleChoice::Daily => Go::Pick { daily: true },
            TitleChoice::Given => Go::play(Session::launch(Dungeon::Given, None, env)?),
            TitleChoice::Random => Go::play(Session::launch(Dungeon::Random, None, env)?),
            TitleChoice::Scores => Go::Scores,
            TitleChoice::Settings => Go::Settings,
            TitleChoice::Help => Go::Help(env.host.given().campaign(&mut Vec::new())?.content.into(), 0),
            TitleChoice::Quit => Go::Exit,
        })
    }
}

/// `None` if no run can be continued.
fn unfinished(env: &Env) -> Option<String> {
    let store = env.host.runs();
    let text = match &archive::maybe_unfinished(&*store)[..] {
        [] => return None,
        [only] => match cache::summarise(&*store, only) {
            Ok((run, _)) if run.awaits_undo() => printable(&format!("A death to undo in {}", run.dungeon())),
            Ok((run, _)) => printable(&format!("Level {} with {} HP, {}", run.level, run.hp, run.dungeon())),
            Err(_) => "A saved run that cannot be read".into(),
        },
        several => format!("One of your {} unfinished runs", several.len()),
    };
    Some(text)
}

/// The logo, the motto, the menu, the notices and the hints.
fn parts(env: &Env) -> [Rect; 5] {
    let rows = Layout::vertical([Length(0), Length(5), Length(2), Fill(1)]).spacing(1);
    let [_, logo, motto, rest] = middle(env.area, 80, 24).layout(&rows);
    let [menu, notices, hints] = rest.layout(&Layout::vertical([Length(MENU_ROWS), Fill(1), Length(1)]));
    [logo, motto, middle(menu, MENU_WIDTH, MENU_ROWS), notices, hints]
}

impl Screen for Title {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let [logo, motto, menu, below, last_row] = parts(env);
        frame.render_widget(Lines::new(LOGO.map(|(letters, hue)| tint(letters, hue))).centred(), logo);
        let sword = tint("o==[]", Hue::Brown) + strong("=============/  /==========>", Hue::Cyan);
        let words = plain("Brittle: one life, no dice, and every weapon breaks.");
        frame.render_widget(Lines::new([sword, words.into()]).centred(), motto);
        self.menu.draw_explained(frame, menu, env, |choice| self.about(choice, env));
        let notices =
            self.notices.iter().flat_map(|it| wrapped(&tint(printable(it), Hue::Orange), below.width));
        frame.render_widget(Lines::new(notices), below);
        Hints::new([hint("↑↓", "choose"), hint(Key::Enter, "go")], [hint("", format!("v{VERSION}"))])
            .draw(frame, last_row, env);
        frame.render_widget(Problems { errors: &self.errors, advice: "Mend it and try again." }, env.area);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if matches!(input, Input::Key(_)) {
            self.errors.clear();
        }
        let Some(choice) = self.menu.handle(input, parts(env)[2], env) else { return Go::Stay };
        match self.choose(choice, env) {
            Ok(go) => go,
            Err(errors) => {
                self.errors = errors;
                Go::Stay
            }
        }
    }
}
