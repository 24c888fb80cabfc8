//! The game behind a stand-in for the page. `web/tests` plays the real page in a browser.

mod files;
mod links;
mod playing;

use crate::protocol::{Download, Message, Update};
use crate::{Game, answer};
use records::journal::Stamp;
use std::collections::BTreeMap;

/// Noon on 31 December 2026.
const NOON: i64 = 1_798_718_400;
const FIRST_PUZZLE: &str = include_str!("../../../../levels/puzzles/01-small-print/win.keys");

/// By the path and the first byte of each piece, as the page keeps them.
type Pieces = BTreeMap<(String, usize), String>;

struct Page {
    game: Game,
    stored: Pieces,
    is_storage_full: bool,
    seconds: u32,
    terminal: vt100::Parser,
    last: Option<Update>,
    /// The latest dialog's title and text.
    notice: String,
}

impl Page {
    fn new() -> Self {
        Self::with(Pieces::new(), 0)
    }

    fn with(stored: Pieces, seconds: u32) -> Self {
        let mut files = BTreeMap::<String, String>::new();
        for ((path, _), text) in &stored {
            *files.entry(path.clone()).or_default() += text;
        }
        let mut page = Self {
            game: Game::new(files, 1),
            stored,
            is_storage_full: false,
            seconds,
            terminal: vt100::Parser::new(36.try_into().unwrap(), 110.try_into().unwrap(), 0),
            last: None,
            notice: String::new(),
        };
        page.send(Message::Resize { columns: 110, rows: 36 });
        page
    }

    /// As after the tab was closed without a word.
    fn reopened(&self) -> Self {
        Self::with(self.stored.clone(), self.seconds)
    }

    /// A turn, ten seconds after the last, and more until every question is answered.
    fn turn<T>(&mut self, act: impl FnOnce(&mut Game, f64) -> T) -> T {
        self.seconds += 10;
        let at = f64::from(self.seconds) * 1000.0;
        let stamp = Stamp { unix: NOON + i64::from(self.seconds), offset: 0 };
        self.game.handle(Message::Time { at, stamp });
        self.game.handle(Message::CaughtUp);
        let result = act(&mut self.game, at);
        let mut update = self.game.update();
        self.game.handle(Message::Stored { has_worked: !self.is_storage_full });
        if !self.is_storage_full {
            for change in update.changes.drain(..) {
                self.stored.retain(|(path, at), _| *path != change.path || *at < change.at);
                self.stored.insert((change.path, change.at), change.text);
            }
        }
        self.terminal.process(update.frame.as_bytes());
        if let Some(notice) = update.notice.take() {
            self.notice = format!("{}\n{}", notice.title, notice.text);
        }
        let questions = std::mem::take(&mut update.questions);
        self.last = Some(update);
        for (id, question) in questions {
            self.send(Message::Answer { id, text: answer(&question) });
        }
        result
    }

    fn send(&mut self, message: Message) -> &mut Self {
        self.turn(|game, _| game.handle(message));
        self
    }

    /// One key, as a terminal sends it. A second turn lets a key count that may have been held.
    fn press(&mut self, data: &str) -> &mut Self {
        self.turn(|game, at| game.handle(Message::Input { at, data: data.into() }));
        self.turn(|_, _| ());
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        for key in keys.trim().chars() {
            self.press(&key.to_string());
        }
        self
    }

    fn link(&mut self, link: &str) -> &mut Self {
        let field = |field: &str| {
            let (name, value) = field.split_once('=').unwrap_or((field, ""));
            (name.to_string(), value.to_string())
        };
        self.send(Message::Link { fields: link.split('&').map(field).collect() })
    }

    fn open(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.turn(|game, _| game.open(name, bytes.into(), false));
        self
    }

    fn download(&mut self, what: Download) -> Vec<u8> {
        self.turn(|game, _| game.download(what)).expect("there is something to download")
    }

    fn screen(&self) -> String {
        self.terminal.screen().contents()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in:\n{}\n{}", self.screen(), self.notice);
        self
    }

    #[track_caller]
    fn is_told(&mut self, text: &str) -> &mut Self {
        assert!(self.notice.contains(text), "no {text:?} in: {}", self.notice);
        self
    }

    fn last(&self) -> &Update {
        self.last.as_ref().expect("it has had a turn")
    }

    fn run_count(&self) -> usize {
        self.stored.keys().filter(|(path, at)| path.ends_with("run.brittle") && *at == 0).count()
    }
}
