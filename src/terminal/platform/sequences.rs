//! Where a terminal's keys and reports end, and what they mean. terminput knows most of them.

use crate::terminal::news::News;
use terminput::{Event, KeyCode};

pub const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
/// How the answer about the background begins.
pub const BACKGROUND: &[u8] = b"\x1b]11;";
/// What the application keypad's `ESC O j` to `ESC O y` stand for.
const KEYPAD: &[u8; 16] = b"*+,-./0123456789";

pub enum Cut {
    /// A key or a report of this length.
    Whole(usize),
    /// So many bytes that mean nothing.
    Junk(usize),
    Unfinished,
}

/// What `bytes` begin with, by the grammar of ECMA-48.
pub fn cut(bytes: &[u8]) -> Cut {
    let body = |from: usize, goes_on: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|it| goes_on(it)).count()
    };
    match bytes {
        [] | [ESC] | [ESC, b']'] => Cut::Unfinished,
        // rxvt's Alt with a function key.
        [ESC, ESC, b'[' | b'O', ..] => match cut(&bytes[1..]) {
            Cut::Whole(length) if is_function_key(&bytes[1..=length]) => Cut::Junk(length + 1),
            _ => Cut::Whole(1),
        },
        // The oldest mouse encoding, and the function keys of the Linux console.
        [ESC, b'[', b'M', rest @ ..] if rest.len() < 3 && rest.iter().all(|&byte| byte >= b' ') => {
            Cut::Unfinished
        }
        [ESC, b'[', b'M', b' '..=255, b' '..=255, b' '..=255, ..] => Cut::Whole(6),
        [ESC, b'[', b'['] => Cut::Unfinished,
        [ESC, b'[', b'[', b'A'..=b'E', ..] => Cut::Whole(4),
        // rxvt's Shift with a function key, which ends where the standard would go on.
        [ESC, b'[', b'0'..=b'9', b'$', ..] => Cut::Whole(4),
        [ESC, b'[', b'0'..=b'9', b'0'..=b'9', b'$', ..] => Cut::Whole(5),
        [ESC, b'[', ..] => {
            let end = body(2, |byte| (b' '..=b'?').contains(byte));
            match bytes.get(end) {
                None => Cut::Unfinished,
                Some(b'@'..=b'~') => Cut::Whole(end + 1),
                Some(_) => Cut::Junk(end),
            }
        }
        [ESC, b'O', ..] => {
            let end = body(2, |byte| byte.is_ascii_digit() || *byte == b';');
            match bytes.get(end) {
                None => Cut::Unfinished,
                Some(b'A'..=b'Z' | b'a'..=b'y') => Cut::Whole(end + 1),
                Some(_) if end > 2 => Cut::Junk(end),
                Some(_) => Cut::Whole(1),
            }
        }
        // An answer, such as that about the background.
        [ESC, b']', b'0'..=b'9', ..] => {
            let end = body(2, |&byte| byte >= b' ');
            match bytes[end..] {
                [] | [ESC] => Cut::Unfinished,
                [BEL, ..] => Cut::Whole(end + 1),
                [ESC, b'\\', ..] => Cut::Whole(end + 2),
                _ => Cut::Junk(end),
            }
        }
        _ => match str::from_utf8(&bytes[..bytes.len().min(4)]) {
            Err(error) if error.valid_up_to() == 0 => error.error_len().map_or(Cut::Unfinished, Cut::Junk),
            _ => Cut::Whole(bytes[0].leading_ones().max(1) as usize),
        },
    }
}

pub fn meaning(whole: &[u8]) -> Option<News> {
    if whole.starts_with(b"\x1b]") { background(whole) } else { News::of(event(whole)?) }
}

/// It respells what terminput does not know as what it does.
fn event(whole: &[u8]) -> Option<Event> {
    let usual = match whole {
        [ESC, b'O', .., b'M'] => vec![b'\r'],
        [ESC, b'O', .., b'X'] => vec![b'='],
        [ESC, b'O', .., key @ b'j'..=b'y'] => vec![KEYPAD[usize::from(key - b'j')]],
        // No key of the game that comes in this form depends on a modifier.
        [ESC, b'O', .., key] => vec![ESC, b'O', *key],
        // xterm's modifyOtherKeys.
        [ESC, b'[', b'2', b'7', b';', parameters @ .., b'~'] => {
            let (modifiers, key) = str::from_utf8(parameters).ok()?.split_once(';')?;
            format!("\x1b[{key};{modifiers}u").into_bytes()
        }
        _ => whole.to_vec(),
    };
    Event::parse_from(&usual).ok()?
}

fn is_function_key(whole: &[u8]) -> bool {
    matches!(event(whole), Some(Event::Key(key)) if matches!(key.code, KeyCode::F(_) | KeyCode::Insert | KeyCode::Delete))
        || matches!(whole.last(), Some(b'$' | b'^' | b'@'))
}

/// `None` unless the answer is as a terminal writes it, with as many digits for each of red, green and blue.
fn background(answer: &[u8]) -> Option<News> {
    let text = answer.strip_prefix(BACKGROUND)?;
    let text = text.strip_suffix(&[BEL]).or(text.strip_suffix(b"\x1b\\"))?;
    let mut digits = text.split(|byte| b":/".contains(byte)).skip(1).map(<[u8]>::len);
    let red = digits.next();
    if digits.any(|other| Some(other) != red) {
        return None;
    }
    let colour = xterm_color::Color::parse(text).ok()?;
    Some(News::Background { is_light: colour.perceived_lightness() > 0.5 })
}
