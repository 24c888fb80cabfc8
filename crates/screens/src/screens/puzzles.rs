//! The list of puzzles with their medals, and a look at the chosen one.

use super::Screen;
use crate::env::Env;
use crate::input::{Input, Key};
use crate::navigation::Go;
use crate::presenter::Presenter;
use crate::session::Session;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::{self, Selection};
use crate::widgets::map::{Map, Viewport};
use crate::widgets::text::{Lines, padded, wrapped};
use crate::widgets::{briefing, medal};
use engine::content::defs::look::Hue;
use engine::content::puzzles::{self, IN_A_SET, Puzzle, SETS};
use engine::game::state::State;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use records::archive::{self, Kept};
use records::progress;

const NAME_WIDTH: usize = 16;
const MAP_WIDTH: u16 = 37;

pub struct Puzzles {
    set: usize,
    row: Selection,
    runs: Vec<Kept>,
}

struct Panes {
    list: Rect,
    /// The heading and the rows of each set.
    sets: [[Rect; 2]; SETS.len()],
    map: Rect,
    about: Rect,
    hints: Rect,
}

impl Panes {
    fn of(env: &Env) -> Self {
        let rows = Layout::vertical([Length(IN_A_SET as u16 + 3), Fill(1), Length(1)]);
        let [list, below, hints] = middle(env.area, 90, 26).layout(&rows);
        let sets: [Rect; SETS.len()] = inside(list).layout(&Layout::horizontal([Fill(1); SETS.len()]));
        let sets = sets.map(|set| set.layout(&Layout::vertical([Length(1), Fill(1)])));
        let columns = Layout::horizontal([Length(MAP_WIDTH), Fill(1)]).spacing(2);
        let [map, about] = below.inner(Margin::new(1, 0)).layout(&columns);
        Self { list, sets, map, about, hints }
    }
}

impl Puzzles {
    pub fn new(at: Option<usize>, env: &Env) -> Self {
        let (runs, _) = archive::scores(&*env.host.runs());
        let index = at.unwrap_or_else(|| progress::next(&runs)) - 1;
        Self { set: index / IN_A_SET, row: Selection { at: index % IN_A_SET }, runs }
    }

    fn chosen(&self) -> Option<&'static Puzzle> {
        puzzles::all().get(self.set * IN_A_SET + self.row.at)
    }

    fn row(&self, puzzle: &Puzzle) -> Line<'static> {
        let medal = progress::best(puzzle.number, &self.runs).and_then(|best| best.medal);
        faint(format!("{:>2} ", puzzle.number))
            + plain(padded(&puzzle.name, NAME_WIDTH))
            + medal::stars(medal)
    }

    fn about(&self, puzzle: &Puzzle, env: &Env, width: u16) -> Vec<Line<'static>> {
        let floors = puzzle.content().levels().count();
        let tower = if floors > 1 { format!("  a tower of {floors} floors") } else { String::new() };

        let mut lines = vec![strong(puzzle.name.clone(), Hue::Cyan) + faint(tower)];
        lines.extend(briefing::goal(puzzle.content(), puzzle.seed(), env, width));
        if let Some(best) = progress::best(puzzle.number, &self.runs)
            && let (Some(result), Some(medal)) = (best.result(), best.medal)
        {
            lines.extend(wrapped(&tint(format!("Your best: {result}."), medal::hue(medal)), width));
        }
        lines
    }
}

impl Screen for Puzzles {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let panes = Panes::of(env);
        let progress = plain(progress::in_words(&self.runs).unwrap_or_default());
        frame.render_widget(Panel::new("Puzzles", Hue::Gold).footer(progress), panes.list);
        for (set, (puzzles, [heading, rows])) in puzzles::all().chunks(IN_A_SET).zip(panes.sets).enumerate() {
            frame.render_widget(strong(format!("  {}", SETS[set]), Hue::Yellow), heading);
            self.row.draw(frame, rows, puzzles.iter().map(|it| self.row(it)).collect(), set == self.set);
        }
        let Some(puzzle) = self.chosen() else { return };
        let state = State::new(puzzle.content(), puzzle.seed(), &mut Vec::new());
        let presenter = Presenter::default();
        let view = presenter.view(env, puzzle.content(), &state);
        let port = Viewport::around(state.hero.pos, panes.map, view);
        frame.render_widget(Map { port, view }, port.area);
        let about = self.about(puzzle, env, panes.about.width);
        let area = middle(panes.about, panes.about.width, about.len() as u16);
        frame.render_widget(Lines::new(about), area);
        let is_begun = progress::unfinished(puzzle.number, &self.runs).is_some();
        let verb = if is_begun { "go on with it" } else { "play" };
        let hints = [hint("↑↓←→", "choose"), hint(Key::Enter, verb)];
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, panes.hints, env);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let sets = Panes::of(env).sets.map(|[_, rows]| rows);
        self.set = match input {
            Input::Key(Key::Esc) => return Go::Back,
            Input::Key(key) => list::round(self.set, env.keys().side_step(key).unwrap_or(0), SETS.len()),
            Input::Mouse(_, at) => sets.iter().position(|rows| rows.contains(at)).unwrap_or(self.set),
            Input::Resize(..) => self.set,
        };
        let is_chosen = self.row.handle(input, sets[self.set], IN_A_SET, env);
        match self.chosen() {
            Some(puzzle) if is_chosen => Go::play(Session::at_puzzle(puzzle, env)),
            _ => Go::Stay,
        }
    }
}
