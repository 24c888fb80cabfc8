//! Turning crossterm's events into input.

use super::News;
use crate::base::position::Dir;
use crate::ui::input::{Input, Key, Pointer};
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;
use std::io;
use std::time::{Duration, Instant};

/// How long an Esc waits to see whether it is the start of a sequence that was split on its way.
const ESC_WAIT: Duration = Duration::from_millis(50);
/// The rest of such a sequence is still not taken for keys when it comes this late.
const STRAGGLER_WAIT: Duration = Duration::from_millis(500);

/// Long enough for crossterm to look once, as a rule. Overlooking input costs only a frame too many.
const GLANCE: Duration = Duration::from_micros(20);

/// How far a sequence has come that crossterm saw in pieces. Its `A`, `B` and `D` must not reach the game.
#[derive(Clone, Copy)]
enum Split {
    Esc { at: Instant, sent: bool },
    Bracket { at: Instant },
}

#[derive(Default)]
pub struct Reader {
    news: Vec<News>,
    split: Option<Split>,
}

impl Reader {
    /// Whatever the next event brings; nothing if `patience` runs out first.
    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Vec<News>> {
        if patience.map_or(Ok(true), event::poll)? {
            self.translate(event::read()?);
        }
        while let Some(Split::Esc { at, sent: false }) = self.split {
            if event::poll(ESC_WAIT)? {
                self.translate(event::read()?);
            } else {
                self.input(Input::Key(Key::Esc));
                self.split = Some(Split::Esc { at, sent: true });
            }
        }
        Ok(std::mem::take(&mut self.news))
    }

    pub fn has_more(&self) -> io::Result<bool> {
        event::poll(GLANCE)
    }

    fn send(&mut self, news: News) {
        self.news.push(news);
    }

    fn input(&mut self, input: Input) {
        self.send(News::Input(input));
    }

    fn translate(&mut self, event: Event) {
        let typed = event.as_key_press_event().and_then(|key| key.code.as_char());
        match (self.split.take(), typed) {
            (Some(Split::Esc { at, .. }), Some('[')) if at.elapsed() < STRAGGLER_WAIT => {
                self.split = Some(Split::Bracket { at: Instant::now() });
                return;
            }
            (Some(Split::Bracket { at }), Some(typed)) if at.elapsed() < STRAGGLER_WAIT => {
                match "ABDC".find(typed) {
                    Some(index) => self.input(Input::Key(Key::Arrow(Dir::ALL[index]))),
                    None => self.split = (!('@'..='~').contains(&typed)).then_some(Split::Bracket { at }),
                }
                return;
            }
            (Some(Split::Esc { sent: false, .. }), _) => self.input(Input::Key(Key::Esc)),
            _ => {}
        }
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                pointer(mouse.kind).into_iter().for_each(|pointer| self.input(Input::Mouse(pointer, at)));
            }
            Event::Resize(width, height) => self.input(Input::Resize(width, height)),
            Event::Paste(_) => self.send(News::Paste),
            _ => {}
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        // Esc followed at once by a key arrives as that key with Alt.
        if modifiers.contains(KeyModifiers::ALT) {
            self.input(Input::Key(Key::Esc));
        }
        let key = match code {
            KeyCode::Char(typed) if modifiers.contains(KeyModifiers::CONTROL) => match typed {
                'c' => return self.send(News::Quit),
                'z' => return self.send(News::Stop),
                'l' => return self.send(News::Repaint),
                'h' => Key::Backspace,
                'j' => Key::Enter,
                _ => return,
            },
            KeyCode::Esc => return self.split = Some(Split::Esc { at: Instant::now(), sent: false }),
            KeyCode::Char(typed) => Key::of(typed),
            KeyCode::Up => Key::Arrow(Dir::Up),
            KeyCode::Down => Key::Arrow(Dir::Down),
            KeyCode::Left => Key::Arrow(Dir::Left),
            KeyCode::Right => Key::Arrow(Dir::Right),
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab | KeyCode::BackTab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            _ => return,
        };
        self.input(Input::Key(key));
    }
}

fn pointer(kind: MouseEventKind) -> Option<Pointer> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Pointer::Press,
        MouseEventKind::Drag(MouseButton::Left) => Pointer::Drag,
        MouseEventKind::Up(MouseButton::Left) => Pointer::Release,
        MouseEventKind::Moved => Pointer::Hover,
        MouseEventKind::ScrollUp => Pointer::Wheel(-1),
        MouseEventKind::ScrollDown => Pointer::Wheel(1),
        _ => return None,
    })
}
