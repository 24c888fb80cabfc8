//! The list of a pack's puzzles with their medals, and a look at the chosen one.

use super::Screen;
use crate::env::Env;
use crate::input::{Input, Key};
use crate::modes::confirm::YES;
use crate::navigation::Go;
use crate::presenter::Presenter;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::map::{Map, Viewport};
use crate::widgets::text::{Lines, fitted, padded, wrapped};
use crate::widgets::{briefing, medal};
use dungeons::launch::usual_seed;
use engine::base::text::{cause, printable};
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::pack::{Cover, IN_A_SET, Pack, Puzzle};
use engine::game::state::State;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use records::archive::{self, Kept};
use records::{library, progress};
use std::sync::Arc;

/// Of a column, and of what a row has besides its name.
const NARROWEST_SET: u16 = 25;
const AROUND_A_NAME: u16 = 9;
const LONGEST_NAME: u16 = 41;
const MAP_WIDTH: u16 = 37;
const REMOVE: Key = Key::Backspace;

pub struct Puzzles {
    pack: Arc<Pack>,
    set: usize,
    row: Selection,
    /// The leftmost set in view, as far as that leaves the chosen one in view.
    first_set: usize,
    runs: Vec<Kept>,
    is_in_library: bool,
    is_asked_to_remove: bool,
}

struct Panes {
    list: Rect,
    /// Each set in view, with its heading and its rows.
    sets: Vec<(usize, [Rect; 2])>,
    map: Rect,
    about: Rect,
    hints: Rect,
}

impl Puzzles {
    pub fn new(pack: Arc<Pack>, at: Option<usize>, env: &Env) -> Self {
        let store = env.host.runs();
        let (runs, _) = archive::scores(&*store);
        let index = at.unwrap_or_else(|| progress::next(&pack, &runs)) - 1;
        Self {
            set: index / IN_A_SET,
            row: Selection { at: index % IN_A_SET },
            first_set: 0,
            runs,
            is_in_library: !pack.is_built_in && library::has(&*store, &pack),
            is_asked_to_remove: false,
            pack,
        }
    }

    fn sets(&self) -> Vec<&[Puzzle]> {
        self.pack.puzzles.chunks(IN_A_SET).collect()
    }

    fn chosen(&self) -> Option<&Puzzle> {
        self.pack.puzzles.get(self.set * IN_A_SET + self.row.at)
    }

    fn panes(&self, env: &Env) -> Panes {
        let count = self.sets().len();
        let width = (NARROWEST_SET * count.min(4) as u16 + 8).max(90);
        let rows = Layout::vertical([Length(IN_A_SET as u16 + 3), Fill(1), Length(1)]);
        let [list, below, hints] = middle(env.area, width, 26).layout(&rows);
        let shown = usize::from(inside(list).width / NARROWEST_SET).clamp(1, count);
        let first = self.first_set.clamp((self.set + 1).saturating_sub(shown), self.set).min(count - shown);
        let columns = Layout::horizontal(vec![Fill(1); shown]).split(inside(list));
        let parts = columns.iter().map(|set| set.layout(&Layout::vertical([Length(1), Fill(1)])));
        let sets = (first..).zip(parts).collect();
        let columns = Layout::horizontal([Length(MAP_WIDTH), Fill(1)]).spacing(2);
        let [map, about] = below.inner(Margin::new(1, 0)).layout(&columns);
        Panes { list, sets, map, about, hints }
    }

    fn row(&self, puzzle: &Puzzle, width: u16) -> Line<'static> {
        let longest = self.pack.puzzles.iter().map(|it| plain(it.name.clone()).width() as u16 + 1).max();
        let room = width.saturating_sub(AROUND_A_NAME).min(longest.unwrap_or(0).min(LONGEST_NAME));
        let name = fitted(plain(puzzle.name.clone()), room).to_string();
        let medal = progress::medal(&self.pack, puzzle.number, &self.runs);
        faint(format!("{:>2} ", puzzle.number)) + plain(padded(&name, room.into())) + medal::stars(medal)
    }

    fn draw_list(&self, frame: &mut Frame, panes: &Panes) {
        let Cover { name, author, description, sets: headings } = &self.pack.cover;
        let title = if author.is_empty() { name.clone() } else { format!("{name}, by {author}") };
        let progress = progress::in_words(&self.pack, &self.runs);
        let footer = progress.or((!self.pack.is_built_in).then(|| description.clone())).unwrap_or_default();
        frame.render_widget(Panel::new(title, Hue::Gold).footer(plain(footer)), panes.list);
        let sets = self.sets();
        for &(set, [heading, rows]) in &panes.sets {
            let is_in_view = |set| panes.sets.iter().any(|&(shown, _)| shown == set);
            let before = if set > 0 && !is_in_view(set - 1) { "← " } else { "  " };
            let text = format!("{before}{}", headings.get(set).map_or("", String::as_str));
            frame.render_widget(fitted(strong(text, Hue::Yellow), heading.width), heading);
            if set + 1 < sets.len() && !is_in_view(set + 1) {
                frame.render_widget(strong(" more →", Hue::Cyan).into_right_aligned_line(), heading);
            }
            self.row.draw(
                frame,
                rows,
                sets[set].iter().map(|it| self.row(it, rows.width)).collect(),
                set == self.set,
            );
        }
    }

    fn about(&self, puzzle: &Puzzle, content: &Content, env: &Env, width: u16) -> Vec<Line<'static>> {
        let floors = content.levels().count();
        let tower = if floors > 1 { format!("  a tower of {floors} floors") } else { String::new() };
        let mut lines = vec![strong(puzzle.name.clone(), Hue::Cyan) + faint(tower)];
        // With medals it is the goal.
        if content.about.medals.is_none() && !content.about.description.is_empty() {
            lines.extend(wrapped(&plain(content.about.description.clone()), width));
        }
        lines.extend(briefing::goal(content, usual_seed(content), env, width));
        if let Some(best) = progress::best(&self.pack, puzzle.number, &self.runs) {
            let result = best.result().unwrap_or_else(|| format!("a win with {}", best.score.unwrap_or(0)));
            lines.extend(wrapped(
                &tint(format!("Your best: {result}."), best.medal.map_or(Hue::White, medal::hue)),
                width,
            ));
        }
        lines
    }

    fn draw_chosen(&self, frame: &mut Frame, puzzle: &Puzzle, panes: &Panes, env: &Env) {
        let width = panes.about.width;
        let about = match puzzle.load() {
            Ok(content) => {
                let state = State::new(content, usual_seed(content), &mut Vec::new());
                let presenter = Presenter::default();
                let view = presenter.view(env, content, &state);
                let port = Viewport::around(state.hero.pos, panes.map, 1, view);
                frame.render_widget(Map { port, view }, port.area);
                self.about(puzzle, content, env, width)
            }
            Err(errors) => {
                let first = errors.first().map(|error| error.headline()).unwrap_or_default();
                wrapped(&tint(printable(&format!("This cannot be played. {first}")), Hue::Red), width)
            }
        };
        let area = middle(panes.about, width, about.len() as u16);
        frame.render_widget(Lines::new(about), area);
    }

    fn remove(&self, env: &mut Env) -> Go {
        let name = &self.pack.cover.name;
        env.notices.push(match library::remove(&*env.host.runs(), &self.pack) {
            Ok(()) => format!("{name} is removed. Its runs and medals are kept, should you add it again."),
            Err(error) => format!("{name} cannot be removed: {}.", cause(&error)),
        });
        Go::Title
    }
}

impl Screen for Puzzles {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let panes = self.panes(env);
        self.draw_list(frame, &panes);
        let Some(puzzle) = self.chosen() else { return };
        self.draw_chosen(frame, puzzle, &panes, env);
        if self.is_asked_to_remove {
            let hints = [hint(YES, "remove this pack from the library"), hint("Any other key", "keep it")];
            return Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, env);
        }
        let is_begun = progress::unfinished(&self.pack, puzzle.number, &self.runs).is_some();
        let mut hints =
            vec![hint("↑↓←→", "choose"), hint(Key::Enter, if is_begun { "go on with it" } else { "play" })];
        if self.is_in_library {
            hints.push(hint(REMOVE, "remove the pack"));
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        if self.is_asked_to_remove && input.is_press() {
            self.is_asked_to_remove = false;
            return if input == Input::Key(YES) { self.remove(env) } else { Go::Stay };
        }
        let in_view = self.panes(env).sets;
        self.first_set = in_view[0].0;
        match input {
            Input::Key(Key::Esc) => return Go::Back,
            Input::Key(REMOVE) => self.is_asked_to_remove = self.is_in_library,
            Input::Key(key) => {
                self.set = list::round(self.set, env.keys().side_step(key).unwrap_or(0), self.sets().len())
            }
            Input::Mouse(_, at) => {
                self.set =
                    in_view.iter().find(|(_, [_, rows])| rows.contains(at)).map_or(self.set, |&(set, _)| set);
            }
            Input::Resize(..) => {}
        }
        let length = self.sets()[self.set].len();
        let rows =
            self.panes(env).sets.into_iter().find(|&(set, _)| set == self.set).map(|(_, [_, rows])| rows);
        self.row.keep_within(length);
        let is_chosen = self.row.handle(input, rows.unwrap_or_default(), length, env);
        // One that does not load says so beside the list.
        match self.chosen().filter(|_| is_chosen).map(|puzzle| Session::at_puzzle(&self.pack, puzzle, env)) {
            Some(Ok(session)) => Go::play(session),
            _ => Go::Stay,
        }
    }
}
