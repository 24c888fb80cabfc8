//! What a terminal or the system has to tell the game.

use engine::base::position::Dir;
use ratatui::layout::Position;
use screens::input::{Input, Key, Pointer};
use terminput::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind, ScrollDirection,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Input(Input),
    Paste,
    /// The answer to the question about the background.
    Background {
        is_light: bool,
    },
    /// Ctrl-C, or a terminal that is gone.
    Quit,
    /// A signal that ends the process.
    #[cfg(unix)]
    Ended(i32),
    /// Ctrl-Z, or a signal that stops the process.
    Stop,
    /// The process had been stopped, or is in the background, so the shell has had the terminal.
    #[cfg(unix)]
    Continued,
    /// The size has changed, or something else has drawn on the terminal.
    Repaint,
}

impl News {
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::of_key(key),
            Event::Mouse(mouse) => {
                Some(Self::Input(Input::Mouse(pointer(mouse.kind)?, Position::new(mouse.column, mouse.row))))
            }
            Event::Resize { .. } => Some(Self::Repaint),
            Event::Paste(_) => Some(Self::Paste),
            _ => None,
        }
    }

    fn of_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Self> {
        // Windows reports AltGr as Ctrl and Alt, along with the character that it gives.
        let is_control = modifiers.contains(KeyModifiers::CTRL) && !modifiers.contains(KeyModifiers::ALT);
        let key = match code {
            KeyCode::Char(typed) if is_control => match Key::of(typed) {
                Key::Char('c') => return Some(Self::Quit),
                Key::Char('z') => return Some(Self::Stop),
                Key::Char('l') => return Some(Self::Repaint),
                Key::Char('h') => Key::Backspace,
                Key::Char('j') => Key::Enter,
                _ => return None,
            },
            KeyCode::Char(typed) => Key::of(typed),
            KeyCode::Esc => Key::Esc,
            KeyCode::Up => Key::Arrow(Dir::Up),
            KeyCode::Down => Key::Arrow(Dir::Down),
            KeyCode::Left => Key::Arrow(Dir::Left),
            KeyCode::Right => Key::Arrow(Dir::Right),
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab if modifiers.contains(KeyModifiers::SHIFT) => Key::ShiftTab,
            KeyCode::Tab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            _ => return None,
        };
        Some(Self::Input(Input::Key(key)))
    }
}

fn pointer(kind: MouseEventKind) -> Option<Pointer> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Pointer::Press,
        MouseEventKind::Drag(MouseButton::Left) => Pointer::Drag,
        // The older mouse encodings do not say which button was let go.
        MouseEventKind::Up(MouseButton::Left | MouseButton::Unknown) => Pointer::Release,
        MouseEventKind::Moved => Pointer::Hover,
        MouseEventKind::Scroll(ScrollDirection::Up) => Pointer::Wheel(-1),
        MouseEventKind::Scroll(ScrollDirection::Down) => Pointer::Wheel(1),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn altgr_gives_its_character_and_a_release_gives_nothing() {
        let altgr = KeyEvent::new(KeyCode::Char('>')).modifiers(KeyModifiers::CTRL | KeyModifiers::ALT);
        assert_eq!(News::of(Event::Key(altgr)), Some(News::Input(Input::Key(Key::Char('>')))));
        assert_eq!(News::of(Event::Key(altgr.kind(KeyEventKind::Release))), None);
    }
}
