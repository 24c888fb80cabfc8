//! What is shown of a game besides its state: messages and animations. Nothing here affects the rules.

use super::app::Env;
use super::keymap::Action;
use super::narrate;
use super::settings::Setting;
use super::theme::{faint, plain, tint};
use crate::base::position::{Dir, Pos};
use crate::content::campaign::Content;
use crate::content::defs::lexicon::{ItemId, RecipeId};
use crate::content::defs::look::Hue;
use crate::game::actor::{Actor, Who};
use crate::game::command::Command;
use crate::game::event::Event;
use crate::game::state::{Phase, State};
use ratatui::text::Span;
use std::cell::Cell;
use std::time::Duration;

const MESSAGES_KEPT: usize = 2000;
/// Of a longer fight, only the beginning and the end are told.
const EVENTS_TOLD: usize = 200;
/// A longer fight plays faster, so that none drags.
const BEATS_AT_LEISURE: u32 = 14;
const LIFE_FRAME: Duration = Duration::from_millis(250);
const LIFE_SPAN: Duration = Duration::from_secs(5);
const SPARKLE: Duration = Duration::from_millis(1500);
const SPARKLE_FRAME: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct Message {
    pub text: Span<'static>,
    pub repeats: u32,
}

/// One frame of a fight or of an arrow's flight.
#[derive(Clone, Copy, Debug)]
pub struct Beat {
    /// How many messages have been told by then.
    pub told: usize,
    pub hero_hp: u32,
    pub foe_hp: u32,
    pub struck: Option<Who>,
    pub arrow: Option<(Pos, Dir)>,
}

/// A command being played out over the state that it began in.
#[derive(Clone, Debug)]
pub struct Reel {
    pub before: State,
    pub foe: Option<Actor>,
    beats: Vec<Beat>,
    started: Duration,
    beat: Duration,
}

/// The last brew, which is celebrated until the next key.
#[derive(Clone, Copy, Debug)]
pub struct Brew {
    pub recipe: RecipeId,
    pub is_new: bool,
    pub bonus: Option<ItemId>,
    at: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Show {
    pub messages: Vec<Message>,
    /// The messages from here on belong to the last command that had any.
    pub fresh_from: usize,
    said_nothing_yet: bool,
    /// The tips given so far; `None` for a show that gives none.
    taught: Option<Vec<String>>,
    reel: Option<Reel>,
    glow: Option<Hue>,
    /// The cells that the last key walked through.
    pub trail: Vec<Pos>,
    pub brew: Option<Brew>,
    /// The top left cell in view. Drawing moves it only when the hero nears an edge.
    pub camera: Cell<Option<Pos>>,
    stirred: Duration,
}

impl Show {
    pub fn with_tips() -> Self {
        Self { taught: Some(Vec::new()), ..Self::default() }
    }

    /// A key or a click ends whatever was still playing.
    pub fn stir(&mut self, now: Duration) {
        (self.reel, self.glow, self.brew) = (None, None, None);
        (self.said_nothing_yet, self.stirred) = (true, now);
        self.trail.clear();
        if self.messages.len() > 2 * MESSAGES_KEPT {
            self.fresh_from = self.fresh_from.saturating_sub(self.messages.len() - MESSAGES_KEPT);
            self.messages.drain(..self.messages.len() - MESSAGES_KEPT);
        }
    }

    pub fn say(&mut self, text: Span<'static>) {
        match self.messages.last_mut().filter(|last| last.text == text) {
            Some(last) => last.repeats += 1,
            None => self.messages.push(Message { text, repeats: 1 }),
        }
        if std::mem::take(&mut self.said_nothing_yet) {
            self.fresh_from = self.messages.len() - 1;
        }
    }

    /// What the last key said that said anything.
    pub fn latest(&self) -> &[Message] {
        &self.messages[self.fresh_from.min(self.messages.len())..]
    }

    /// What the very last key said.
    pub fn news(&self) -> &[Message] {
        if self.said_nothing_yet { &[] } else { self.latest() }
    }

    /// Without counting repeats, for what a held key says over and over.
    pub fn say_once(&mut self, text: &'static str) {
        if self.messages.last().is_none_or(|last| last.text.content != text) {
            self.say(plain(text));
        }
    }

    /// Says it only the first time.
    pub fn teach(&mut self, tip: String) {
        if let Some(taught) = self.taught.as_mut().filter(|taught| !taught.contains(&tip)) {
            taught.push(tip.clone());
            self.say(tint(format!("Tip: {tip}"), Hue::Yellow));
        }
    }

    /// A copy of the state, if the command is one that is played out.
    pub fn before(command: Command, state: &State, env: &Env) -> Option<State> {
        let is_played = match command {
            Command::Move(dir) | Command::Attack(dir) => state.monster_at(state.hero.pos.step(dir)).is_some(),
            _ => matches!(command, Command::Shoot(_)),
        };
        (is_played && !env.beat().is_zero()).then(|| state.clone())
    }

    /// Tells what a command did. `state` is the one after it.
    pub fn absorb(
        &mut self,
        events: &[Event],
        before: Option<State>,
        state: &State,
        content: &Content,
        env: &Env,
    ) {
        let hero_hp = before.as_ref().map_or(0, |before| before.hero.hp);
        let mut beat = Beat { told: self.messages.len(), hero_hp, foe_hp: 0, struck: None, arrow: None };
        let (mut beats, mut foe) = (Vec::new(), None);
        for (index, event) in events.iter().enumerate() {
            if (EVENTS_TOLD / 2..events.len().saturating_sub(EVENTS_TOLD / 2)).contains(&index) {
                if index == EVENTS_TOLD / 2 {
                    self.say(faint("  (It goes on and on. The log has every blow.)"));
                }
                continue;
            }
            self.tell(event, state, content, env);
            match *event {
                Event::FightStarted { pos, hp, .. } => {
                    foe = before.as_ref().and_then(|it| it.monster_at(pos).map(|at| it.monsters[at].clone()));
                    beat.foe_hp = hp;
                }
                Event::Blow { to: who, hp, .. }
                | Event::Struck { to: who, hp, .. }
                | Event::Healed { who, hp, .. } => {
                    *(if who == Who::Hero { &mut beat.hero_hp } else { &mut beat.foe_hp }) = hp;
                    beats.push(Beat { told: self.messages.len(), struck: Some(who), ..beat });
                }
                Event::Shot { from, to, .. } => {
                    let dir = Dir::ALL
                        .into_iter()
                        .min_by_key(|&dir| from.step(dir).distance(to))
                        .unwrap_or(Dir::Up);
                    let flight = std::iter::successors(Some(from), |pos| Some(pos.step(dir))).skip(1);
                    beats.extend(
                        flight
                            .take(from.distance(to) as usize)
                            .map(|pos| Beat { arrow: Some((pos, dir)), ..beat }),
                    );
                }
                _ => {}
            }
        }
        if let (Some(before), count @ 1..) = (before, beats.len() as u32) {
            let pace = if foe.is_some() { env.beat() } else { env.beat() / 2 };
            let beat = pace * count.min(BEATS_AT_LEISURE) / count;
            self.reel = Some(Reel { before, foe, beats, started: env.now, beat });
        }
    }

    fn tell(&mut self, event: &Event, state: &State, content: &Content, env: &Env) {
        let (data, keys) = (&content.data, env.keys());
        if let Some(text) = narrate::event(event, state, content, keys) {
            self.say(text);
        }
        match *event {
            Event::Started | Event::EnteredLevel { .. } | Event::EnteredPatch(_) => {
                self.arrive(state, content)
            }
            Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. } => {
                self.glow = Some(data[item.def].hue);
                narrate::tip(item, data, keys).into_iter().for_each(|tip| self.teach(tip));
            }
            Event::Bought { item, .. } if state.hero.weapon() != Some(item) => {
                self.say(plain(format!(
                    "It is on your belt; {} changes to it.",
                    keys.label(Action::NextWeapon)
                )));
            }
            Event::Brewed { recipe, discovered } => {
                self.brew = Some(Brew { recipe, is_new: discovered, bonus: None, at: env.now });
            }
            Event::BonusEarned(bonus) => self.brew.iter_mut().for_each(|brew| brew.bonus = Some(bonus)),
            _ => {}
        }
    }

    pub fn arrive(&mut self, state: &State, content: &Content) {
        self.camera.set(None);
        self.trail.clear();
        if let Some(level) = content.level(state.stage) {
            let intro = plain(if level.intro.is_empty() {
                format!("You are on level {}.", level.depth)
            } else {
                level.intro.clone()
            });
            if self.messages.last().is_none_or(|last| last.text != intro) {
                self.said_nothing_yet = true;
                self.say(intro);
            }
        }
    }

    pub fn playing(&self, now: Duration) -> Option<(&Reel, Beat)> {
        let reel = self.reel.as_ref()?;
        Some((reel, *reel.beats.get(frames_since(reel.started, now, reel.beat) as usize)?))
    }

    /// The frame of the life on the map, counted from the last key; `None` while it rests or is turned off.
    pub fn life(&self, env: &Env) -> Option<u32> {
        let is_alive = env.settings.is_on(Setting::MapLife)
            && !env.beat().is_zero()
            && env.now < self.stirred + LIFE_SPAN;
        is_alive.then(|| frames_since(self.stirred, env.now, LIFE_FRAME))
    }

    pub fn glow(&self, env: &Env) -> Option<Hue> {
        self.glow.filter(|_| self.life(env) == Some(0))
    }

    /// The frame of the cauldron's sparkle.
    pub fn sparkle(&self, env: &Env) -> Option<u32> {
        let brew = self.brew.filter(|brew| env.now < brew.at + SPARKLE && !env.beat().is_zero())?;
        Some(frames_since(brew.at, env.now, SPARKLE_FRAME))
    }

    /// When the picture next changes by itself.
    pub fn wake(&self, state: &State, env: &Env) -> Option<Duration> {
        let next =
            |since: Duration, frame: Duration| since + frame * (frames_since(since, env.now, frame) + 1);
        let reel = self.playing(env.now).map(|(reel, _)| next(reel.started, reel.beat));
        let sparkle = self.sparkle(env).and(self.brew).map(|brew| next(brew.at, SPARKLE_FRAME));
        let on_map = state.phase != Phase::Mixing && !state.is_over();
        reel.or(sparkle).or(self.life(env).filter(|_| on_map).map(|_| next(self.stirred, LIFE_FRAME)))
    }
}

fn frames_since(since: Duration, now: Duration, frame: Duration) -> u32 {
    u32::try_from(now.saturating_sub(since).as_nanos() / frame.as_nanos().max(1)).unwrap_or(u32::MAX - 1)
}

/// Everything that drawing a game reads.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub env: &'a Env,
    pub content: &'a Content,
    pub state: &'a State,
    pub show: &'a Show,
    /// What cannot be written to disk at the moment.
    pub failing: Option<&'static str>,
}
