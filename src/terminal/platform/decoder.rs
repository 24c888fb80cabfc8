//! Cutting a terminal's bytes into whole keys and reports, whose meaning terminput then tells.
//!
//! Input parsers have no clock, so they wait for ever on a sequence that never ends, or take half of one for keys.
//! Here every wait has its end, and Ctrl-C counts wherever it stands.

use crate::terminal::news::News;
use screens::input::{Input, Key};
use std::time::Duration;
use terminput::Event;

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long an Esc waits to see whether it is the start of a sequence.
const ESC_WAIT: Duration = Duration::from_millis(100);
/// How late the rest of a sequence, or of a paste, may come.
const REST_WAIT: Duration = Duration::from_millis(1000);
/// More characters than this in one read were not typed.
const MOST_TYPED_AT_ONCE: usize = 4;

enum Cut {
    /// A key or a report of this length.
    Whole(usize),
    /// So many bytes that mean nothing.
    Junk(usize),
    Unfinished,
}

/// What `bytes` begin with, by the grammar of ECMA-48.
fn cut(bytes: &[u8]) -> Cut {
    let body = |from: usize, goes_on: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|it| goes_on(it)).count()
    };
    match bytes {
        [] | [ESC] | [ESC, b'O' | b']'] => Cut::Unfinished,
        // The oldest mouse encoding, and the function keys of the Linux console.
        [ESC, b'[', b'M', rest @ ..] if rest.len() < 3 && rest.iter().all(|&byte| byte >= b' ') => {
            Cut::Unfinished
        }
        [ESC, b'[', b'M', b' '..=255, b' '..=255, b' '..=255, ..] => Cut::Whole(6),
        [ESC, b'[', b'['] => Cut::Unfinished,
        [ESC, b'[', b'[', b'A'..=b'E', ..] => Cut::Whole(4),
        [ESC, b'[', ..] => {
            let end = body(2, |byte| (b' '..=b'?').contains(byte));
            match bytes.get(end) {
                None => Cut::Unfinished,
                Some(b'@'..=b'~') => Cut::Whole(end + 1),
                Some(_) => Cut::Junk(end),
            }
        }
        [ESC, b'O', b'A'..=b'Z' | b'a'..=b'y', ..] => Cut::Whole(3),
        // The late answer to a question about colours.
        [ESC, b']', b'0'..=b'9', ..] => {
            let end = body(2, |&byte| byte >= b' ');
            match bytes[end..] {
                [] | [ESC] => Cut::Unfinished,
                [BEL, ..] => Cut::Junk(end + 1),
                [ESC, b'\\', ..] => Cut::Junk(end + 2),
                _ => Cut::Junk(end),
            }
        }
        _ => match str::from_utf8(&bytes[..bytes.len().min(4)]) {
            Err(error) if error.valid_up_to() == 0 => error.error_len().map_or(Cut::Unfinished, Cut::Junk),
            _ => Cut::Whole(bytes[0].leading_ones().max(1) as usize),
        },
    }
}

#[derive(Default)]
pub struct Decoder {
    unfinished: Vec<u8>,
    /// When the first of those bytes came.
    since: Duration,
    /// The Esc that they begin with has already been taken for a key.
    sent_esc: bool,
    /// While a paste is open, when its end marker is given up for lost.
    paste_until: Option<Duration>,
}

impl Decoder {
    /// When [`Self::feed`] has to be called again, even with nothing.
    pub fn deadline(&self) -> Option<Duration> {
        let wait = if self.unfinished == [ESC] && !self.sent_esc { ESC_WAIT } else { REST_WAIT };
        (!self.unfinished.is_empty()).then(|| self.since + wait)
    }

    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<News> {
        let mut news = Vec::new();
        self.paste_until.take_if(|until| now >= *until);
        // Bytes that are already waiting were not late, however long the game was busy.
        if bytes.is_empty() && self.deadline().is_some_and(|deadline| now >= deadline) {
            self.give_up_waiting(&mut news);
        }
        let waiting = self.unfinished.len();
        let all = [&std::mem::take(&mut self.unfinished), bytes].concat();
        let mut rest = &all[..];
        let mut characters = 0;
        loop {
            let length = match cut(rest) {
                Cut::Unfinished => break,
                Cut::Junk(length) => length,
                Cut::Whole(length) => {
                    characters += usize::from(rest[0] != ESC);
                    self.take(&rest[..length], now, &mut news);
                    length
                }
            };
            rest = &rest[length..];
            self.sent_esc = false;
        }
        if waiting == 0 || rest.len() < all.len() {
            self.since = now;
        }
        if self.paste_until.is_some() && characters > MOST_TYPED_AT_ONCE {
            self.paste_until = Some(now + REST_WAIT);
        }
        // A sequence that goes on without a pause must not go on for ever.
        self.unfinished = if now < self.since + 2 * REST_WAIT { rest.into() } else { Vec::new() };
        news
    }

    fn give_up_waiting(&mut self, news: &mut Vec<News>) {
        let unfinished = std::mem::take(&mut self.unfinished);
        if let [ESC] | [ESC, b'O' | b']'] = unfinished[..] {
            for &byte in &unfinished {
                self.take(&[byte], self.since, news);
            }
        }
        // The rest of its sequence may yet come, and is no more a row of keys for being late.
        self.sent_esc = unfinished == [ESC] && !self.sent_esc;
        if self.sent_esc {
            self.unfinished.push(ESC);
        }
    }

    fn take(&mut self, whole: &[u8], now: Duration, news: &mut Vec<News>) {
        let heard = match whole {
            PASTE_START => {
                self.paste_until = Some(now + REST_WAIT);
                news.push(News::Paste);
                return;
            }
            PASTE_END => {
                self.paste_until = None;
                return;
            }
            [ESC] if self.sent_esc => None,
            [ESC] => Some(News::Input(Input::Key(Key::Esc))),
            _ => Event::parse_from(whole).ok().flatten().and_then(News::of),
        };
        if let Some(heard) = heard
            && (self.paste_until.is_none() || heard == News::Quit)
        {
            news.push(heard);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::base::position::Dir;
    use engine::base::testing::seeded;
    use proptest::prelude::*;
    use ratatui::layout::Position;
    use screens::input::Pointer;

    /// Each read comes after a pause of so many milliseconds.
    fn heard(reads: &[(u64, &[u8])]) -> Vec<News> {
        let (mut decoder, mut now, mut news) = (Decoder::default(), Duration::ZERO, Vec::new());
        for &(pause, bytes) in reads.iter().chain([&(5000, &b""[..])]) {
            now += Duration::from_millis(pause);
            while let Some(deadline) = decoder.deadline().filter(|&deadline| deadline <= now) {
                news.extend(decoder.feed(&[], deadline));
            }
            news.extend(decoder.feed(bytes, now));
        }
        news
    }

    fn keys<const N: usize>(keys: [Key; N]) -> [News; N] {
        keys.map(|key| News::Input(Input::Key(key)))
    }

    #[test]
    fn a_sequence_cut_anywhere_means_what_it_means_whole() {
        let click = News::Input(Input::Mouse(Pointer::Press, Position::new(64, 2)));
        let cases: [(&[u8], &[News]); 9] = [
            (b"\x1b[D", &keys([Key::Arrow(Dir::Left)])),
            (b"\x1bOA", &keys([Key::Arrow(Dir::Up)])),
            (b"\x1b[<0;65;3M", &[click]),
            (b"\x1b[M a#", &[click]),
            ("в".as_bytes(), &keys([Key::Char('d')])),
            (b"\x1b[E", &[]),
            (b"\x1b[[A", &[]),
            (b"\x1b]11;rgb:dddd/aaaa/dddd\x1b\\", &[]),
            (b"\x1b[200~ddy\x1b[201~", &[News::Paste]),
        ];
        for (bytes, expected) in cases {
            for at in 0..bytes.len() {
                let pause = if at == 1 { 90 } else { 900 };
                assert_eq!(heard(&[(0, &bytes[..at]), (pause, &bytes[at..])]), expected, "{bytes:?} at {at}");
            }
        }
    }

    #[test]
    fn keys_in_one_read_all_count() {
        let [esc, up] = [Key::Esc, Key::Arrow(Dir::Up)];
        assert_eq!(
            heard(&[(0, b"\x1b\x1b\x1b[A\x1bP\xe9d\x1b")]),
            keys([esc, esc, up, esc, Key::Char('p'), Key::Char('d'), esc])
        );
        assert_eq!(heard(&[(0, b"\x1bO")]), keys([esc, Key::Char('o')]));
        assert_eq!(heard(&[(0, b"\x1b"), (300, b"d")]), keys([esc, Key::Char('d')]));
        assert_eq!(heard(&[(0, b"\x1b"), (300, b"[A")]), keys([esc, up]));
    }

    #[test]
    fn typing_does_not_keep_an_endless_paste_open() {
        let mut reads: Vec<(u64, &[u8])> = vec![(0, b"\x1b[200~some text")];
        reads.extend([(300, &b"d"[..]); 5]);
        assert_eq!(heard(&reads)[1..], keys([Key::Char('d'); 2]));
    }

    proptest! {
        #![proptest_config(seeded(3000))]
        #[test]
        fn after_any_bytes_ctrl_c_counts_at_once_and_a_key_soon(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[]OM<;?0012~u"[..])], 0..24),
        ) {
            prop_assert_eq!(heard(&[(0, &bytes), (0, b"\x03")]).pop(), Some(News::Quit));
            prop_assert_eq!(heard(&[(0, &bytes), (1000, b"d")]).pop(), Some(keys([Key::Char('d')])[0]));
        }
    }
}
