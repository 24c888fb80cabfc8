//! What a terminal reports, as input. A real one and the page's report the same.

use super::{Input, Key, Pointer};
use engine::base::position::Dir;
use ratatui::layout::Position;
use terminput::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind, ScrollDirection,
};

impl Input {
    /// `None` for what is no concern of the screens.
    pub fn of(event: &Event) -> Option<Self> {
        match (Key::with_control(event), event) {
            (Some(Key::Char('h')), _) => Some(Self::Key(Key::Backspace)),
            (Some(Key::Char('j')), _) => Some(Self::Key(Key::Enter)),
            (None, Event::Key(pressed)) if pressed.kind != KeyEventKind::Release => {
                key(pressed).map(Self::Key)
            }
            (_, Event::Mouse(mouse)) => {
                Some(Self::Mouse(pointer(mouse.kind)?, Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }
}

impl Key {
    /// The character that was pressed with Ctrl, if the event is that.
    pub fn with_control(event: &Event) -> Option<Self> {
        let &Event::Key(KeyEvent { code: KeyCode::Char(typed), modifiers, kind, .. }) = event else {
            return None;
        };
        // Windows reports AltGr as Ctrl and Alt, along with the character that it gives.
        let is_control = modifiers.contains(KeyModifiers::CTRL) && !modifiers.contains(KeyModifiers::ALT);
        (is_control && kind != KeyEventKind::Release).then(|| Self::of(typed))
    }
}

fn key(pressed: &KeyEvent) -> Option<Key> {
    Some(match pressed.code {
        KeyCode::Char(typed) => Key::of(typed),
        KeyCode::Esc => Key::Esc,
        KeyCode::Up => Key::Arrow(Dir::Up),
        KeyCode::Down => Key::Arrow(Dir::Down),
        KeyCode::Left => Key::Arrow(Dir::Left),
        KeyCode::Right => Key::Arrow(Dir::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab if pressed.modifiers.contains(KeyModifiers::SHIFT) => Key::ShiftTab,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    })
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
        assert_eq!(Input::of(&Event::Key(altgr)), Some(Input::Key(Key::Char('>'))));
        assert_eq!(Input::of(&Event::Key(altgr.kind(KeyEventKind::Release))), None);
    }
}
