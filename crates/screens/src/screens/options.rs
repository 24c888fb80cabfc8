//! The settings screen. Every change takes effect, and is written to the file, at once.

use super::Screen;
use crate::env::Env;
use crate::input::keymap::{BINDINGS, Keymap};
use crate::input::presses::Repeat;
use crate::input::{Input, Key, SPACE};
use crate::navigation::Go;
use crate::settings::CHOICES;
use crate::style::{faint, plain, strong, tint};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::Selection;
use crate::widgets::text::{Lines, wrapped};
use engine::base::position::Dir;
use engine::base::text::cause;
use engine::base::text::printable;
use engine::content::defs::look::Hue;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

const GENERAL: usize = 0;
const KEYS: usize = 1;

const ADD: Key = Key::Char('+');

/// What the next key becomes for the chosen action.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    First,
    Another,
}

pub struct Options {
    side: usize,
    selections: [Selection; 2],
    awaited: Option<Awaited>,
    /// Where the file is, or why it was not written.
    file_note: Span<'static>,
}

/// The two panes, and the row for the hints.
fn rows(env: &Env) -> [Rect; 2] {
    middle(env.area, 90, BINDINGS.len() as u16 + 3).layout(&Layout::vertical([Fill(1), Length(1)]))
}

fn panes(env: &Env) -> [Rect; 2] {
    let [boxes, _] = rows(env);
    boxes.layout(&Layout::horizontal([Length(boxes.width / 2 + 2), Fill(1)]))
}

impl Options {
    pub fn new(env: &Env) -> Self {
        let mut screen = Self {
            side: GENERAL,
            selections: Default::default(),
            awaited: None,
            file_note: Self::file_place(env),
        };
        if env.is_scripted() {
            screen.file_note = tint("A key script always plays with the defaults.", Hue::Orange);
        } else if env.host.read_settings().is_none() {
            screen.save(env);
        }
        screen
    }

    fn file_place(env: &Env) -> Span<'static> {
        faint(printable(&format!("Kept in {}", env.host.settings_place())))
    }

    fn save(&mut self, env: &Env) {
        let place = env.host.settings_place();
        self.file_note = match env.settings.save(&*env.host) {
            Ok(()) => Self::file_place(env),
            Err(error) => tint(printable(&format!("Cannot write {place}: {}.", cause(&error))), Hue::Orange),
        };
    }

    fn change(&mut self, by: isize, env: &mut Env) {
        if env.is_scripted() {
            return;
        }
        if self.side == KEYS {
            self.awaited = Some(Awaited::First);
        } else {
            env.settings.cycle(CHOICES[self.selections[GENERAL].at].setting, by);
            self.save(env);
        }
    }
}

impl Screen for Options {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let hue = |side| if side == self.side { Hue::White } else { Hue::Grey };
        let [general, keys] = panes(env);
        frame.render_widget(Panel::new("Settings", hue(GENERAL)), general);
        frame.render_widget(Panel::new("Keys", hue(KEYS)), keys);
        let general = inside(general);
        let keys = inside(keys);
        let [_, last_row] = rows(env);
        let rows = CHOICES.iter().map(|choices| {
            let word = match env.settings.word(choices.setting) {
                "true" => "on",
                "false" => "off",
                word => word,
            };
            Line::from(vec![plain(format!("{:<21}", choices.label)), strong(word, Hue::Cyan)])
        });
        self.selections[GENERAL].draw(frame, general, rows.collect(), self.side == GENERAL);
        let keymap = env.all_keys();
        let rows = BINDINGS.iter().map(|binding| {
            let keys: Vec<_> =
                keymap.keys(binding.action).into_iter().map(|key| keymap.spelled(key)).collect();
            let key = keys.join(" ");
            Line::from(vec![plain(format!("{:<24}", binding.meaning)), strong(key, Hue::Yellow)])
        });
        self.selections[KEYS].draw(frame, keys, rows.collect(), self.side == KEYS);
        let meaning = BINDINGS[self.selections[KEYS].at].meaning;
        let about = match (self.side, self.awaited) {
            (GENERAL, _) => plain(CHOICES[self.selections[GENERAL].at].meaning),
            (_, None) => plain(
                "Enter, and then the new key. An action that had it gets the old one. + adds a further key, and \
                Backspace takes the last of those away.",
            ),
            (_, Some(Awaited::First)) => {
                strong(format!("Press the new key for: {meaning}. Esc keeps it."), Hue::Yellow)
            }
            (_, Some(Awaited::Another)) => strong(
                format!("Press a further key for: {meaning}. It cannot be another action's first."),
                Hue::Yellow,
            ),
        };
        let note = wrapped(&self.file_note, general.width);
        let parts = [Length(CHOICES.len() as u16 + 1), Fill(1), Length((note.len() as u16).min(7))];
        let [_, centre, bottom] = general.layout(&Layout::vertical(parts));
        frame.render_widget(Lines::new(wrapped(&about, general.width)), centre);
        frame.render_widget(Lines::new(note), bottom);
        let hints =
            vec![hint("↑↓", "choose"), hint("Enter ←→", "change"), hint(env.keys().tab(), "other side")];
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, env);
    }

    fn takes_repeat(&self, repeat: Repeat, _: &Env) -> bool {
        self.awaited.is_none() && (repeat.input == Input::Key(Key::Esc) || !repeat.is_carried_over)
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        let action = BINDINGS[self.selections[KEYS].at].action;
        let keymap = env.all_keys();
        let mut keys = keymap.keys(action);
        let may_bind = self.side == KEYS && !env.is_scripted();
        let direction = input.key().and_then(|key| keymap.direction(key));
        match input {
            Input::Key(key) if self.awaited.is_some() => {
                match self.awaited.take() {
                    _ if !Keymap::is_bindable(key) => return Go::Stay,
                    Some(Awaited::First) => env.settings.keymap.rebind(action, key),
                    _ if keymap.is_first(key) => self.awaited = Some(Awaited::Another),
                    _ => env.settings.keymap.assign(action, &[keys, vec![key]].concat()),
                }
                self.save(env);
            }
            _ if self.awaited.is_some() => {}
            Input::Key(ADD) if may_bind => self.awaited = Some(Awaited::Another),
            Input::Key(Key::Backspace) if may_bind && keys.len() > 1 => {
                keys.pop();
                env.settings.keymap.assign(action, &keys);
                self.save(env);
            }
            Input::Key(Key::Esc) => return Go::Back,
            _ if direction == Some(Dir::Left) && self.side == GENERAL => self.change(-1, env),
            _ if direction == Some(Dir::Right) && self.side == GENERAL => self.change(1, env),
            Input::Key(key) if keymap.tab_step(key).is_some() => self.side = 1 - self.side,
            Input::Key(SPACE) if self.side == GENERAL => self.change(1, env),
            _ => {
                if let Input::Mouse(_, at) = input {
                    self.side = panes(env).iter().position(|pane| pane.contains(at)).unwrap_or(self.side);
                }
                let list = inside(panes(env)[self.side]);
                let length = [CHOICES.len(), BINDINGS.len()][self.side];
                if self.selections[self.side].handle(input, list, length, env) {
                    self.change(1, env);
                }
            }
        }
        Go::Stay
    }
}
