//! The app, driven by the page's messages.

use crate::backup;
use crate::host::BrowserHost;
use crate::link::Link;
use crate::opening::{self, Opened};
use crate::painter::Painter;
use crate::protocol::{Download, KeyGroup, Message, Notice, RunInView, Update};
use dungeons::launch::Given;
use engine::base::diagnostic::Diagnostic;
use engine::base::text::{counted, printable};
use engine::content::loaded::Loaded;
use engine::content::pack::Pack;
use ratatui::Terminal;
use records::journal::JOURNAL_NAME;
use records::memory::path_in;
use records::playback::Recording;
use records::store::{RunName, RunStore};
use records::{cache, library, moving, resume};
use screens::app::App;
use screens::env::Env;
use screens::input::{Input, Key};
use screens::navigation::Go;
use screens::session::Session;
use screens::settings::Setting;
use screens::theme::{Colours, Palette, Theme};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use terminput::Event;

/// A dialog has no use for more.
const MOST_FINDINGS: usize = 100;
const PAINTING: &str = "writing to a string cannot fail";

pub struct Game {
    app: App,
    host: Arc<BrowserHost>,
    terminal: Terminal<Painter>,
    now: Duration,
    /// The name and the bytes of the file that the player's dungeon came from.
    campaign_file: Option<(String, Vec<u8>)>,
    /// The run on the screen is played back from a file, and so is none of those that are kept.
    is_watching_file: bool,
    notice: Option<Notice>,
}

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

/// As `check` prints them.
fn listed(found: &[Diagnostic]) -> String {
    let mut texts: Vec<String> = found.iter().take(MOST_FINDINGS).map(ToString::to_string).collect();
    if found.len() > MOST_FINDINGS {
        texts.push(format!("And {} more.", found.len() - MOST_FINDINGS));
    }
    texts.join("\n\n")
}

impl Game {
    /// At the title. `files` is all that the browser has stored.
    pub fn new(files: BTreeMap<String, String>, chance: u64) -> Self {
        let host = Arc::new(BrowserHost::new(files, chance));
        let mut env = Env::open(host.clone(), None, &mut Vec::new());
        env.detected = Theme { colours: Colours::TwentyFourBit, ..Theme::PORTABLE };
        Self {
            app: App::new(env, Go::Title),
            host,
            terminal: Terminal::new(Painter::default()).expect(PAINTING),
            now: Duration::ZERO,
            campaign_file: None,
            is_watching_file: false,
            notice: None,
        }
    }

    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Time { at, stamp } => {
                self.now = time(at);
                self.host.store.set_now(stamp);
            }
            Message::Stored { has_worked } => self.host.store.note_copy(has_worked),
            Message::CaughtUp => self.app.has_caught_up(),
            Message::Input { at, data } => {
                let event = Event::parse_from(data.as_bytes()).ok().flatten();
                self.input(event.as_ref().and_then(Input::of), at);
            }
            Message::Key { at, name } => {
                self.input(Key::named(&name).or(name.chars().next().map(Key::of)).map(Input::Key), at);
            }
            Message::Resize { columns, rows } => {
                self.app.handle(Input::Resize(columns, rows), self.app.env.now);
                self.terminal.backend_mut().size = self.app.env.area.as_size();
                // Shrinking and growing again ends at the same size, but has cut the picture.
                self.terminal.resize(self.app.env.area).expect(PAINTING);
            }
            Message::Background { is_light } => {
                self.app.env.detected.palette = if is_light { Palette::Light } else { Palette::Dark };
            }
            Message::Answer { id, text } => self.host.deliver(id, text.as_deref()),
            Message::Link { fields } if fields.is_empty() && !self.host.has_campaign() => {}
            Message::Link { fields } => self.follow(&fields),
            Message::Resume { run } => {
                // If it is over or gone, the title is the place to be.
                if let Ok(Some(run)) = resume::resume(&RunName(run.into()), self.app.env.host.runs()) {
                    self.play(|env| Ok(Go::play(Session::resume(run, env))));
                }
            }
        }
    }

    fn input(&mut self, input: Option<Input>, at: f64) {
        let Some(input) = input else { return };
        self.app.tick(time(at));
        self.app.handle(input, time(at));
    }

    fn tell(&mut self, title: impl AsRef<str>, text: impl Into<String>) {
        self.notice = Some(Notice { title: printable(title.as_ref()), text: text.into() });
    }

    /// Saves and leaves what is being played, and goes where `start` says.
    fn play(&mut self, start: impl FnOnce(&mut Env) -> Result<Go, Vec<Diagnostic>>) {
        self.app.go(Go::Title);
        self.app.tick(self.now);
        match start(&mut self.app.env) {
            Ok(go) => {
                self.is_watching_file = matches!(go, Go::Replay(..));
                self.app.go(go);
            }
            Err(errors) => self.tell("That cannot be played", listed(&errors)),
        }
    }

    fn follow(&mut self, fields: &[(String, String)]) {
        match Link::read(fields) {
            Ok(link) => self.play(|env| link.follow(env)),
            Err(problem) => self.tell("This link names no dungeon", printable(&problem)),
        }
    }

    /// Dungeons go into the library, unless they came with the page. What `check` finds in those is their author's
    /// business.
    pub fn open(&mut self, name: &str, bytes: Vec<u8>, is_in_page: bool) {
        let refusal = format!("{name} cannot be opened");
        match opening::open(name, &bytes) {
            Err(error) => self.tell(refusal, error.to_string()),
            Ok(Opened::Dungeons(check::pack::Opened { pack: None, found })) => {
                self.tell(refusal, listed(&found))
            }
            Ok(Opened::Dungeons(check::pack::Opened { pack: Some(pack), found })) => {
                self.campaign_file = Some((name.into(), bytes));
                if is_in_page {
                    return self.offer(pack);
                }
                if !found.is_empty() {
                    let title = format!("{name} can be played, but has {}", counted(found.len(), "problem"));
                    self.tell(title, listed(&found));
                }
                library::add(&self.host.store, &pack).expect("memory can be written");
                self.play(|env| match &pack.puzzles[..] {
                    [only] => Session::at_puzzle(&pack, only, env).map(Go::play),
                    _ => Ok(Go::Puzzles(pack.into(), None)),
                });
            }
            Ok(Opened::Journal(recording)) => self.play(|env| take_up(name, *recording, env)),
            Ok(Opened::Log(recording)) => self.play(|_| Ok(Go::Replay(recording, None))),
            Ok(Opened::Backup(archive)) => {
                self.app.go(Go::Title);
                match backup::import(&archive, &self.host) {
                    Ok(told) => self.tell(format!("{name} is imported"), told),
                    Err(problem) => self.tell(refusal, printable(&problem)),
                }
                // It reads the settings and the recipe book afresh.
                let mut env = Env::open(self.host.clone(), None, &mut Vec::new());
                (env.area, env.detected) = (self.app.env.area, self.app.env.detected);
                env.given_pack = self.app.env.given_pack.take();
                self.app = App::new(env, Go::Title);
            }
        }
    }

    /// What a page was saved with. A lone campaign takes the place of the built-in one, so that a link can name its seed.
    fn offer(&mut self, pack: Pack) {
        match &pack.puzzles[..] {
            [only] => {
                if let Ok(loaded) = Loaded::from_bundle(only.bundle()) {
                    self.host.set_campaign(loaded);
                }
            }
            _ => self.app.env.given_pack = Some(pack.into()),
        }
        self.app.go(Go::Title);
    }

    /// Without one on the screen, it is the run that was played last.
    fn run_in_view(&self) -> Option<RunName> {
        let latest = || self.host.store.runs().into_iter().next().filter(|_| !self.is_watching_file);
        self.app.run_in_view().or_else(latest)
    }

    /// `None` if there is nothing to give. If that is a surprise, a notice says why.
    pub fn download(&mut self, what: Download) -> Option<Vec<u8>> {
        let store = &self.host.store;
        let bytes = match what {
            Download::Campaign => Ok(self.campaign_file.as_ref()?.1.clone()),
            Download::Everything => backup::export(store).map_err(|error| error.to_string()),
            Download::Journal => Ok(store.read(&path_in(&self.run_in_view()?, JOURNAL_NAME))?.into_bytes()),
            Download::Log => store
                .recording(&self.run_in_view()?)
                .map(|mut run| (run.play_whole().log + &run.journal.header.packed_content()).into_bytes()),
        };
        bytes.map_err(|problem| self.tell("That cannot be downloaded", problem)).ok()
    }

    fn describe_run(&mut self) -> Option<RunInView> {
        let name = self.run_in_view()?;
        let (summary, is_played) = match self.app.run() {
            Some(run) if run.name().as_ref() == Some(&name) => (Some(run.summary()), true),
            _ => (cache::summarise(&self.host.store, &name).ok().map(|(summary, _)| summary), false),
        };
        let Some(summary) = summary else {
            return Some(RunInView { title: name.to_string(), has_just_ended: false });
        };
        let started = summary.started.local().format("%-d %b %H:%M");
        let title = printable(&format!("{}, {started}", summary.dungeon()));
        Some(RunInView { title, has_just_ended: is_played && summary.is_finished() })
    }

    /// Ends a turn.
    pub fn update(&mut self) -> Update {
        self.app.tick(self.now);
        self.is_watching_file &= self.app.can_go_back();
        self.terminal.backend_mut().report_mouse(self.app.env.settings.is_on(Setting::Mouse));
        self.terminal.draw(|frame| self.app.draw(frame)).expect(PAINTING);
        let mut keys = Vec::new();
        for offer in self.app.offers() {
            let named = offer.keys.iter().map(|key| (key.name(), key.to_string()));
            keys.push(KeyGroup { keys: named.collect(), meaning: printable(&offer.meaning) });
        }
        let playing = self.app.run().and_then(|run| run.name());
        Update {
            // First, since it may write a summary.
            run: self.describe_run(),
            changes: self.host.store.changes(),
            frame: std::mem::take(&mut self.terminal.backend_mut().out),
            wake: self.app.wake().map(|wake| wake.as_secs_f64() * 1000.0),
            questions: self.host.take_questions(),
            keys,
            playing: playing.map(|name| name.to_string()),
            campaign: self.campaign_file.as_ref().map(|(name, _)| name.clone()),
            notice: self.notice.take(),
        }
    }
}

/// An unfinished run goes on, and any other is played back.
fn take_up(name: &str, recording: Recording, env: &mut Env) -> Result<Go, Vec<Diagnostic>> {
    match moving::take_up(recording.clone(), env.host.runs()) {
        Ok(Some(run)) => Ok(Go::play(Session::resume(run, env))),
        Ok(None) => Ok(Go::replay(recording)),
        Err(problem) => Err(vec![Diagnostic::about_file(name, &format!("this run {problem}"))]),
    }
}
