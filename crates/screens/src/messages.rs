//! What the player has been told.

use super::style::{plain, tint};
use engine::content::defs::look::Hue;
use ratatui::text::Span;

const KEPT: usize = 2000;

#[derive(Clone, Debug)]
pub struct Message {
    pub text: Span<'static>,
    pub repeats: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Messages {
    pub all: Vec<Message>,
    /// The messages from here on belong to the last command that had any.
    pub fresh_from: usize,
    said_nothing_yet: bool,
    /// The tips given so far; `None` if none are wanted.
    taught: Option<Vec<String>>,
}

impl Messages {
    pub fn with_tips() -> Self {
        Self { taught: Some(Vec::new()), ..Self::default() }
    }

    /// What is said next makes all that came before old.
    pub fn start_group(&mut self) {
        self.said_nothing_yet = true;
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.fresh_from = 0;
    }

    pub fn forget_the_oldest(&mut self) {
        if self.all.len() > 2 * KEPT {
            self.fresh_from = self.fresh_from.saturating_sub(self.all.len() - KEPT);
            self.all.drain(..self.all.len() - KEPT);
        }
    }

    pub fn say(&mut self, text: Span<'static>) {
        match self.all.last_mut() {
            Some(last) if last.text == text => last.repeats += 1,
            _ => self.all.push(Message { text, repeats: 1 }),
        }
        if std::mem::take(&mut self.said_nothing_yet) {
            self.fresh_from = self.all.len() - 1;
        }
    }

    pub fn ends_with(&self, text: &str) -> bool {
        self.all.last().is_some_and(|last| last.text.content == text)
    }

    /// Without counting repeats, for what a held key says over and over.
    pub fn say_once(&mut self, text: &'static str) {
        if !self.ends_with(text) {
            self.say(plain(text));
        }
    }

    /// Says it only the first time.
    pub fn teach(&mut self, tip: String) {
        if let Some(taught) = &mut self.taught
            && !taught.contains(&tip)
        {
            taught.push(tip.clone());
            self.tip(&tip);
        }
    }

    pub fn tip(&mut self, tip: &str) {
        self.say(tint(format!("Tip: {tip}"), Hue::Yellow));
    }

    /// What the last key said that said anything.
    pub fn latest(&self) -> &[Message] {
        &self.all[self.fresh_from.min(self.all.len())..]
    }

    /// What the very last key said.
    pub fn news(&self) -> &[Message] {
        if self.said_nothing_yet { &[] } else { self.latest() }
    }
}
