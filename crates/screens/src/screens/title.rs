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
use crate::widgets::text::{Lines, fitted, wrapped};
use dungeons::launch::Dungeon;
use engine::base::diagnostic::Diagnostic;
use engine::base::text::{counted, printable};
use engine::content::defs::look::Hue;
use engine::content::pack::{Cover, Pack};
use engine::content::puzzles;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use records::archive::Kept;
use records::ladder::{LADDER, Rung};
use records::{archive, cache, progress, standings};
use std::sync::Arc;

const LOGO: [(&str, Hue); 5] = [
    ("█████   █████   ████  ██████  ██████  ██      ██████", Hue::Yellow),
    ("██  ██  ██  ██   ██     ██      ██    ██      ██    ", Hue::Gold),
    ("█████   █████    ██     ██      ██    ██      ████░ ", Hue::Orange),
    ("██  ██  ██ ██    ██     ██      ██    ██      ██    ", Hue::Red),
    ("█████   ██  ██  ████    ██      █░    █████░  ███░ ░", Hue::Magenta),
];
const MENU_ROWS: u16 = 11;
const MENU_WIDTH: u16 = 74;
/// Of a pack's name. It leaves room for what is said of each entry.
const LONGEST_LABEL: u16 = 20;

#[derive(Clone, Copy)]
enum TitleChoice {
    Continue,
    Descent {
        class: usize,
        rank: u32,
    },
    Pick,
    Puzzles,
    /// An index into the title's packs.
    Pack(usize),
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
    /// What is said of the built-in puzzles.
    progress: String,
    /// Those that were opened or added, each with what is said of it.
    packs: Vec<(Arc<Pack>, String)>,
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
        let puzzles_at =
            entries.iter().position(|(.., choice)| matches!(choice, TitleChoice::Puzzles)).unwrap_or(0);
        let mut menu =
            Menu::new(entries, |choice| matches!(choice, TitleChoice::Help).then_some(Action::Help));
        let (packs, problems) = env.packs();
        let label = |pack: &Pack| fitted(plain(pack.cover.name.clone()), LONGEST_LABEL).to_string();
        menu.insert_numbered(
            puzzles_at,
            packs.iter().enumerate().map(|(at, pack)| (label(pack), TitleChoice::Pack(at))),
        );
        env.notices.extend(problems);
        Self {
            menu,
            unfinished: unfinished.unwrap_or_default(),
            progress: about_pack(puzzles::pack(), &runs),
            packs: packs.into_iter().map(|pack| (pack.clone(), about_pack(&pack, &runs))).collect(),
            notices: std::mem::take(&mut env.notices),
            errors: Vec::new(),
        }
    }

    fn about(&self, choice: TitleChoice, env: &Env) -> String {
        match choice {
            TitleChoice::Continue => &self.unfinished,
            TitleChoice::Descent { class, rank } => {
                let class = Rung::new(&LADDER.classes[class], rank).class_name();
                return format!("Five new levels, as the {class} at rank {rank}");
            }
            TitleChoice::Pick => "Choose a class, and one of eleven ranks",
            TitleChoice::Puzzles => &self.progress,
            TitleChoice::Pack(at) => &self.packs[at].1,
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
            TitleChoice::Puzzles => Go::Puzzles(puzzles::pack().clone(), None),
            TitleChoice::Pack(at) => Go::Puzzles(self.packs[at].0.clone(), None),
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

/// The player's progress, or until there is any, the pack's own words.
fn about_pack(pack: &Pack, runs: &[Kept]) -> String {
    let Cover { author, description, .. } = &pack.cover;
    let size = counted(pack.puzzles.len(), "dungeon");
    match progress::in_words(pack, runs) {
        Some(progress) => progress,
        None if !description.is_empty() => description.clone(),
        None if !author.is_empty() => format!("{size} by {author}"),
        None => size,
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

impl Title {
    /// The logo, the motto, the menu, the notices and the hints. A long menu gets what room there is.
    fn parts(&self, env: &Env) -> [Rect; 5] {
        let wanted = u16::try_from(self.menu.rows()).unwrap_or(u16::MAX).clamp(MENU_ROWS, 4 * MENU_ROWS);
        let rows = Layout::vertical([Length(0), Length(5), Length(2), Fill(1)]).spacing(1);
        let [_, logo, motto, rest] = middle(env.area, 80, 24 + wanted - MENU_ROWS).layout(&rows);
        let menu_rows = wanted.min(rest.height.saturating_sub(if self.notices.is_empty() { 1 } else { 3 }));
        let [menu, notices, hints] = rest.layout(&Layout::vertical([Length(menu_rows), Fill(1), Length(1)]));
        [logo, motto, middle(menu, MENU_WIDTH, menu_rows), notices, hints]
    }
}

impl Screen for Title {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let [logo, motto, menu, below, last_row] = self.parts(env);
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
        let [_, _, menu, ..] = self.parts(env);
        let Some(choice) = self.menu.handle(input, menu, env) else { return Go::Stay };
        match self.choose(choice, env) {
            Ok(go) => go,
            Err(errors) => {
                self.errors = errors;
                Go::Stay
            }
        }
    }
}
