//! Cutting a terminal's bytes into whole keys and reports as they come.
//!
//! Input parsers have no clock, so they wait for ever on a sequence that never ends, or take half of one for keys.
//! Here every wait has its end, and Ctrl-C counts wherever it stands.

use super::sequences::{BACKGROUND, Cut, ESC, cut, meaning};
use crate::terminal::news::News;
use screens::input::{Input, Key};
use std::time::Duration;

/// What colour is the background, and what terminal is this? Every terminal answers the second, and does so last.
const QUESTIONS: &[u8] = b"\x1b]11;?\x07\x1b[c";
const LAST_ANSWER: &[u8] = b"\x1b[?";
const CONSOLE_SHIFT_TAB: &[u8] = b"\x1b\t";
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long an Esc waits to see whether it is the start of a sequence.
const ESC_WAIT: Duration = Duration::from_millis(100);
/// How late the rest of a sequence, or of a paste, may come.
const REST_WAIT: Duration = Duration::from_millis(1000);
/// For so long after a question, half of its answer may wait for the other half.
const ANSWER_WAIT: Duration = Duration::from_secs(5);
/// More characters than this in one read were not typed.
const MOST_TYPED_AT_ONCE: usize = 4;

#[derive(Default)]
pub struct Decoder {
    unfinished: Vec<u8>,
    /// When the first of those bytes came.
    since: Duration,
    /// The Esc that they begin with has already been taken for a key.
    sent_esc: bool,
    /// While a paste is open, when its end marker is given up for lost.
    paste_until: Option<Duration>,
    /// While answers are due, when they are given up for lost.
    answer_until: Option<Duration>,
    /// Where in an unfinished answer there are bytes that came alone, as keys do.
    strays: Vec<usize>,
    /// There Esc and Tab stand for Shift-Tab.
    is_linux_console: bool,
}

impl Decoder {
    pub fn new(is_linux_console: bool) -> Self {
        Self { is_linux_console, ..Self::default() }
    }

    /// What to send to the terminal to learn its background.
    pub fn ask(&mut self, now: Duration) -> &'static [u8] {
        self.answer_until = Some(now + ANSWER_WAIT);
        QUESTIONS
    }

    pub fn awaits_answer(&self) -> bool {
        self.answer_until.is_some()
    }

    /// When [`Self::feed`] has to be called again, even with nothing.
    pub fn deadline(&self) -> Option<Duration> {
        let usual = self.since + REST_WAIT;
        match (&self.unfinished[..], self.answer_until) {
            ([], _) => None,
            ([ESC], None) if !self.sent_esc => Some(self.since + ESC_WAIT),
            ([ESC, b']', ..] | [ESC, b'['] | [ESC, b'[', b'?', ..], Some(until)) => Some(usual.max(until)),
            _ => Some(usual),
        }
    }

    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<News> {
        let mut news = Vec::new();
        self.paste_until.take_if(|until| now >= *until);
        self.answer_until.take_if(|until| now >= *until);
        // Bytes that are already waiting were not late, however long the game was busy.
        if bytes.is_empty() && self.deadline().is_some_and(|deadline| now >= deadline) {
            self.give_up_waiting(&mut news);
        }
        let waiting = self.unfinished.len();
        if !self.unfinished.starts_with(BACKGROUND) {
            self.strays.clear();
        } else if let [b' '..=b'~'] = bytes {
            self.strays.push(waiting);
        }
        let all = [&std::mem::take(&mut self.unfinished), bytes].concat();
        let mut rest = &all[..];
        let mut characters = 0;
        loop {
            let length = match cut(rest) {
                _ if self.is_linux_console && rest.starts_with(CONSOLE_SHIFT_TAB) => {
                    self.take(b"\x1b[Z", now, &mut news);
                    CONSOLE_SHIFT_TAB.len()
                }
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
        self.unfinished =
            if now < self.since + 2 * REST_WAIT || self.awaits_answer() { rest.into() } else { Vec::new() };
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

    /// The answer about the background, and any keys that were typed into the midst of it.
    fn untangle(&mut self, whole: &[u8]) -> Vec<News> {
        let strays = std::mem::take(&mut self.strays);
        if let Some(answer) = meaning(whole) {
            return vec![answer];
        }
        let mut answer = Vec::new();
        let mut news = Vec::new();
        for (at, &byte) in whole.iter().enumerate() {
            if strays.contains(&at) {
                news.extend(meaning(&[byte]));
            } else {
                answer.push(byte);
            }
        }
        // Unless the rest makes sense without them, they were no keys.
        let Some(answer) = meaning(&answer) else { return Vec::new() };
        news.push(answer);
        news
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
            _ if whole.starts_with(LAST_ANSWER) => {
                self.answer_until = None;
                return;
            }
            _ if whole.starts_with(BACKGROUND) => return news.extend(self.untangle(whole)),
            _ => meaning(whole),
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

    const LIGHT: News = News::Background { is_light: true };

    /// Each read comes after a pause of so many milliseconds.
    fn heard(reads: &[(u64, &[u8])]) -> Vec<News> {
        heard_by(Decoder::default(), reads)
    }

    fn heard_after_asking(reads: &[(u64, &[u8])]) -> Vec<News> {
        let mut decoder = Decoder::default();
        decoder.ask(Duration::ZERO);
        heard_by(decoder, reads)
    }

    fn heard_by(mut decoder: Decoder, reads: &[(u64, &[u8])]) -> Vec<News> {
        let (mut now, mut news) = (Duration::ZERO, Vec::new());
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
        let cases: [(&[u8], &[News]); 17] = [
            (b"\x1b[D", &keys([Key::Arrow(Dir::Left)])),
            (b"\x1bOA", &keys([Key::Arrow(Dir::Up)])),
            (b"\x1b[<0;65;3M", &[click]),
            (b"\x1b[M a#", &[click]),
            ("в".as_bytes(), &keys([Key::Char('d')])),
            (b"\x1b[E", &[]),
            (b"\x1b[[A", &[]),
            (b"\x1b]11;rgb:dddd/aaaa/dddd\x1b\\", &[LIGHT]),
            (b"\x1b[Z", &keys([Key::ShiftTab])),
            (b"\x1bOv", &keys([Key::Char('6')])),
            (b"\x1bOM", &keys([Key::Enter])),
            (b"\x1bO5C", &keys([Key::Arrow(Dir::Right)])),
            (b"\x1b[27;2;9~", &keys([Key::ShiftTab])),
            (b"\x1b[27;5;99~", &[News::Quit]),
            (b"\x1b[100;1u", &keys([Key::Char('d')])),
            (b"\x1b[100;1:3u", &[]),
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
    fn a_function_key_or_a_report_does_nothing_and_the_next_key_counts() {
        for bytes in
            "O2Q O1;2Q O5P [1;2Q [15;5~ [3$ [23$ [11^ [23@ \x1b[11~ \x1bOP \x1b[3$ [I [O [?1;2$y".split(' ')
        {
            let typed = format!("\x1b{bytes}d");
            assert_eq!(heard(&[(0, typed.as_bytes())]), keys([Key::Char('d')]), "{bytes:?}");
        }
    }

    #[test]
    fn esc_and_tab_are_one_key_only_on_the_linux_console() {
        assert_eq!(heard_by(Decoder::new(true), &[(0, CONSOLE_SHIFT_TAB)]), keys([Key::ShiftTab]));
        assert_eq!(heard(&[(0, CONSOLE_SHIFT_TAB)]), keys([Key::Esc, Key::Tab]));
    }

    #[test]
    fn a_slow_answer_is_heard_and_so_are_the_keys_around_it() {
        let answers = b"\x1b]11;rgb:dddd/dddd/dddd\x1b\\\x1b[?62;c";
        let [before, after] = keys([Key::Char('w'), Key::Char('d')]);
        for at in 0..answers.len() {
            let (first, second) = answers.split_at(at);
            let pause = if first.ends_with(&[ESC]) { 900 } else { 3000 };
            let reads = [(0, &b"w"[..]), (800, first), (pause, second), (0, b"d")];
            assert_eq!(heard_after_asking(&reads), [before, LIGHT, after], "at {at}");
        }
        let dripping: Vec<_> = answers.chunks(1).map(|byte| (100, byte)).collect();
        assert_eq!(heard_after_asking(&dripping), [LIGHT]);
        let (first, second) = answers.split_at(12);
        assert_eq!(
            heard_after_asking(&[(0, first), (90, b"w"), (90, b"d"), (90, second)]),
            [before, after, LIGHT]
        );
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
