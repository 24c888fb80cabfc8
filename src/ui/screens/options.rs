//! The settings screen. Every change takes effect, and is written to the file, at once.

use crate::base::position::Dir;
use crate::base::text::printable;
use crate::content::defs::look::Hue;
use crate::files::read::cause;
use crate::ui::app::{Env, Go, Screen};
use crate::ui::canvas::{
    Canvas, first_rows, hint, inside, last_rows, middle, skip_rows, split_columns, without_last_rows, wrapped,
};
use crate::ui::input::{Input, Key, SPACE};
use crate::ui::keymap::{BINDINGS, Keymap};
use crate::ui::settings::CHOICES;
use crate::ui::theme::{faint, plain, strong, tint};
use crate::ui::widgets::list::Cursor;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

const GENERAL: usize = 0;
const KEYS: usize = 1;

pub struct Options {
    side: usize,
    cursors: [Cursor; 2],
    awaits_key: bool,
    /// Where the file is, or why it was not written.
    file_note: Span<'static>,
}

fn frame(env: &Env) -> Rect {
    middle(env.area, 90, BINDINGS.len() as u16 + 3)
}

fn panes(env: &Env) -> [Rect; 2] {
    let boxes = without_last_rows(frame(env), 1);
    split_columns(boxes, boxes.width / 2 + 2).into()
}

impl Options {
    pub fn screen(env: &Env) -> Box<dyn Screen> {
        let mut screen = Self {
            side: GENERAL,
            cursors: Default::default(),
            awaits_key: false,
            file_note: Self::whereabouts(env),
        };
        if env.is_scripted() {
            screen.file_note = tint("A key script always plays with the defaults.", Hue::Orange);
        } else if !env.paths.home.settings().exists() {
            screen.save(env);
        }
        Box::new(screen)
    }

    fn whereabouts(env: &Env) -> Span<'static> {
        faint(printable(&format!("Kept in {}", env.paths.home.settings().display())))
    }

    fn save(&mut self, env: &Env) {
        let path = env.paths.home.settings();
        self.file_note = match env.settings.save(&path) {
            Ok(()) => Self::whereabouts(env),
            Err(error) => {
                tint(printable(&format!("Cannot write {}: {}.", path.display(), cause(&error))), Hue::Orange)
            }
        };
    }

    fn change(&mut self, by: isize, env: &mut Env) {
        if env.is_scripted() {
            return;
        }
        self.awaits_key = self.side == KEYS;
        if self.side == GENERAL {
            env.settings.cycle(CHOICES[self.cursors[GENERAL].at].setting, by);
            self.save(env);
        }
    }
}

impl Screen for Options {
    fn draw(&self, env: &Env, canvas: &mut Canvas) {
        let hue = |side| if side == self.side { Hue::White } else { Hue::Grey };
        let [general, keys] = panes(env);
        let (general, keys) =
            (canvas.boxed(general, "Settings", hue(GENERAL)), canvas.boxed(keys, "Keys", hue(KEYS)));
        let rows = CHOICES.iter().map(|choices| {
            let word = match env.settings.word(choices.setting) {
                "true" => "on",
                "false" => "off",
                word => word,
            };
            Line::from(vec![plain(format!("{:<21}", choices.label)), strong(word, Hue::Cyan)])
        });
        self.cursors[GENERAL].draw(canvas, general, rows.collect(), self.side == GENERAL);
        let rows = BINDINGS.iter().map(|binding| {
            let key = env.keys().label(binding.action);
            Line::from(vec![plain(format!("{:<24}", binding.meaning)), strong(key, Hue::Yellow)])
        });
        self.cursors[KEYS].draw(canvas, keys, rows.collect(), self.side == KEYS);
        let about = match (self.side, self.awaits_key) {
            (GENERAL, _) => plain(CHOICES[self.cursors[GENERAL].at].meaning),
            (_, false) => plain("Enter, and then the new key. An action that had it gets the old one."),
            (_, true) => strong(
                format!("Press the new key for: {}. Esc keeps it.", BINDINGS[self.cursors[KEYS].at].meaning),
                Hue::Yellow,
            ),
        };
        canvas.lines(
            first_rows(skip_rows(general, CHOICES.len() as u16 + 1), 3),
            wrapped(&about, general.width),
        );
        let note = wrapped(&self.file_note, general.width);
        canvas.lines(last_rows(general, (note.len() as u16).min(7)), note);
        let hints = vec![hint("↑↓", "choose"), hint("Enter ←→", "change"), hint(Key::Tab, "other side")];
        canvas.hints(frame(env), hints, vec![hint(Key::Esc, "back")]);
    }

    fn handle(&mut self, env: &mut Env, input: Input) -> Go {
        match input {
            Input::Key(key) if std::mem::take(&mut self.awaits_key) => {
                if Keymap::is_bindable(key) {
                    env.settings.keymap.rebind(self.cursors[KEYS].at, key);
                    self.save(env);
                }
            }
            _ if self.awaits_key => {}
            Input::Key(Key::Esc) => return Go::Back,
            Input::Key(Key::Tab) => self.side = 1 - self.side,
            Input::Key(Key::Arrow(Dir::Left)) if self.side == GENERAL => self.change(-1, env),
            Input::Key(Key::Arrow(Dir::Right) | SPACE) if self.side == GENERAL => self.change(1, env),
            _ => {
                if let Input::Mouse(_, at) = input {
                    self.side = panes(env).iter().position(|pane| pane.contains(at)).unwrap_or(self.side);
                }
                let (list, length) =
                    (inside(panes(env)[self.side]), [CHOICES.len(), BINDINGS.len()][self.side]);
                if self.cursors[self.side].handle(input, list, length, env) {
                    self.change(1, env);
                }
            }
        }
        Go::Stay
    }
}
