//! What all screens share: the settings, the host, the size of the screen and the time.

use super::input::keymap::Keymap;
use super::settings::{Setting, Settings};
use super::theme::Theme;
use super::widgets::frames::middle;
use crate::host::Host;
use crate::input::offers::Offer;
use crate::recipe_book::RecipeBook;
use engine::base::diagnostic::Diagnostic;
use engine::content::campaign::Content;
use engine::content::pack::Pack;
use engine::content::puzzles;
use ratatui::layout::Rect;
use records::journal::Mark;
use records::summary::Summary;
use records::{library, progress};
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

/// The screen of `brittle run` and of casts.
pub const SCRIPT_AREA: Rect = Rect::new(0, 0, 100, 36);

pub struct Env {
    pub settings: Settings,
    pub host: Arc<dyn Host>,
    /// How the runs of this process are marked: as scripted, or as playtests.
    pub mark: Option<Mark>,
    /// A pack that was opened without being added to the library.
    pub given_pack: Option<Arc<Pack>>,
    /// News for the next screen that shows any.
    pub notices: Vec<String>,
    /// The line to share of the last Descent that ended.
    pub(crate) share: Option<String>,
    pub(crate) book: RecipeBook,
    pub area: Rect,
    /// What suits the terminal, before the settings have their say.
    pub detected: Theme,
    /// Since the app began. It stands still in a key script.
    pub now: Duration,
    /// The input being handled was on its way before the last press had been shown.
    pub(crate) is_typed_ahead: bool,
    /// Whether the run being played offers undo, redo, restart and hints.
    pub(crate) has_undo: bool,
    /// Each monster on the map has its price beside it.
    pub(crate) shows_prices: bool,
    /// Where there is room for only one, the ledger stands beside the map and not the table of monsters.
    pub(crate) shows_ledger: bool,
    /// The keys that the last frame's bottom line named, or would have with more room.
    pub(crate) offers: RefCell<Vec<Offer>>,
}

impl Env {
    pub fn new(settings: Settings, host: Arc<dyn Host>, mark: Option<Mark>) -> Self {
        Self {
            book: RecipeBook::open(&*host),
            settings,
            host,
            mark,
            given_pack: None,
            notices: Vec::new(),
            share: None,
            area: SCRIPT_AREA,
            detected: Theme::PORTABLE,
            now: Duration::ZERO,
            is_typed_ahead: false,
            has_undo: false,
            shows_prices: false,
            shows_ledger: true,
            offers: RefCell::default(),
        }
    }

    /// With the host's settings. If those have errors, it has the defaults and a notice, and `errors` receives them.
    pub fn open(host: Arc<dyn Host>, mark: Option<Mark>, errors: &mut Vec<Diagnostic>) -> Self {
        let mut env = Self::new(Settings::default(), host, mark);
        match Settings::load(&*env.host) {
            Ok(settings) => env.settings = settings,
            Err(found) => *errors = found,
        }
        if let Some(error) = errors.first() {
            env.notices.push(format!("Using the default settings. {}", error.headline()));
        }
        env
    }

    pub(crate) fn theme(&self) -> Theme {
        Theme {
            palette: self.settings.palette().unwrap_or(self.detected.palette),
            ascii: self.detected.ascii || self.settings.is_on(Setting::Ascii),
            ..self.detected
        }
    }

    pub(crate) fn keys(&self) -> Keymap {
        if self.has_undo { self.all_keys() } else { self.all_keys().without_undo() }
    }

    /// With those that the run being played has no use for.
    pub(crate) fn all_keys(&self) -> Keymap {
        self.settings.keymap.clone().shown_in(self.theme().ascii)
    }

    /// A campaign's own words. Those of a built-in puzzle teach keys, so they name the player's.
    pub(crate) fn with_own_keys(&self, text: &str, content: &Content, seed: u64) -> String {
        match puzzles::played(content, seed) {
            Some(_) => self.all_keys().in_place_of_classic(text),
            None => text.into(),
        }
    }

    /// The one that was opened and those of the library, and what is wrong with the library's files.
    pub(crate) fn packs(&self) -> (Vec<Arc<Pack>>, Vec<String>) {
        let (mut shelved, problems) = library::packs(&*self.host.runs());
        shelved.retain(|pack| self.given_pack.as_ref().is_none_or(|given| !given.is_version_of(pack)));
        (self.given_pack.iter().cloned().chain(shelved.into_iter().map(Arc::new)).collect(), problems)
    }

    /// The pack that a run belongs to, and its number there.
    pub(crate) fn place_of(&self, run: &Summary) -> Option<(Arc<Pack>, usize)> {
        let own = if run.pack.is_some() { self.packs().0 } else { Vec::new() };
        let mut packs = own.into_iter().chain(run.puzzle.map(|_| puzzles::pack().clone()));
        packs.find_map(|pack| Some((pack.clone(), progress::number_in(&pack, run)?)))
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.mark == Some(Mark::Scripted)
    }

    /// How long one blow is shown; zero when nothing is animated.
    pub(crate) fn beat(&self) -> Duration {
        if self.is_scripted() { Duration::ZERO } else { self.settings.beat() }
    }

    /// The middle of the screen, for pages that gain nothing from being wider or taller.
    pub(crate) fn page(&self) -> Rect {
        middle(self.area, 120, 40)
    }
}
