//! Turning a game's events into messages and animations, for play and replay alike.

use super::animation::attack::AttackAnimation;
use super::animation::effect::Effect;
use super::animation::{Animations, Brew};
use super::env::Env;
use super::input::Key;
use super::labels::Labels;
use super::memo::Memo;
use super::messages::Messages;
use super::narrate;
use super::planning::Plan;
use super::scenery::picture::Scenery;
use super::speech::Speech;
use super::style::{faint, plain};
use super::widgets::prizes::Prize;
use crate::widgets::relics;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::brewing::PatchDef;
use engine::content::manifest::About;
use engine::game::actor::{Actor, Who};
use engine::game::event::Event;
use engine::game::level::Tiles;
use engine::game::state::State;
use engine::game::travel::trip::{Preparation, TripPlan};
use ratatui::text::Line;
use std::cell::{Cell, RefCell, RefMut};
use std::time::Duration;

/// Of a longer fight, only the beginning and the end are told.
const EVENTS_TOLD: usize = 200;

/// The side panel's rows, by the fighters, the map and the width. Its many forecasts are not made again for a mere step.
type BestiaryCache = Memo<(Vec<(Actor, Option<Pos>)>, Tiles, Option<State>, u16), Vec<Line<'static>>>;

/// The rows that compare weapons and preparations for a target. Each of their figures takes a search for a way.
type AlternativesCache = Memo<(State, TripPlan, Vec<(Key, Preparation)>, u16), Vec<Line<'static>>>;

/// The ledger's rows. Each takes a search for a way.
type PrizesCache = Memo<State, Vec<Prize>>;

/// Everything that drawing a game reads.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub env: &'a Env,
    pub content: &'a Content,
    pub state: &'a State,
    pub messages: &'a Messages,
    pub animations: &'a Animations,
    /// The top left cell in view. Drawing moves it only when the hero nears an edge.
    pub camera: &'a Cell<Option<Pos>>,
    pub scenery: &'a RefCell<Option<Scenery>>,
    pub bestiary: &'a BestiaryCache,
    pub alternatives: &'a AlternativesCache,
    pub prizes: &'a PrizesCache,
    /// `None` where no target can be chosen.
    pub labels: Option<&'a Labels>,
    /// With one, `state` is where it leads.
    pub plan: Option<&'a Plan>,
    /// It is proven that the level cannot be got past.
    pub is_doomed: bool,
    /// What cannot be written to disk at the moment.
    pub failing: Option<&'static str>,
}

impl<'a> View<'a> {
    /// The wilderness that the hero is in.
    pub fn patch(self) -> Option<&'a PatchDef> {
        let patch = self.content.patch(self.state.stage)?;
        Some(&self.content.data[patch])
    }

    /// Each target that has a label, with that.
    pub fn labels(self) -> Vec<(String, Pos)> {
        self.labels.map(|labels| labels.all(self)).unwrap_or_default()
    }

    pub fn scenery(self) -> RefMut<'a, Scenery> {
        RefMut::map(self.scenery.borrow_mut(), |kept| {
            kept.take_if(|it| it.stage != self.state.stage);
            kept.get_or_insert_with(|| Scenery::new(self.state, self.content))
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Presenter {
    pub messages: Messages,
    pub animations: Animations,
    pub speech: Speech,
    camera: Cell<Option<Pos>>,
    scenery: RefCell<Option<Scenery>>,
    bestiary: BestiaryCache,
    alternatives: AlternativesCache,
    prizes: PrizesCache,
}

impl Presenter {
    pub fn view<'a>(&'a self, env: &'a Env, content: &'a Content, state: &'a State) -> View<'a> {
        let Self { messages, animations, speech: _, camera, scenery, bestiary, alternatives, prizes } = self;
        View {
            env,
            content,
            state,
            messages,
            animations,
            camera,
            scenery,
            bestiary,
            alternatives,
            prizes,
            labels: None,
            plan: None,
            is_doomed: false,
            failing: None,
        }
    }

    /// A key or a click ends whatever was still playing.
    pub fn interrupt(&mut self, now: Duration) {
        self.animations.interrupt(now);
        self.messages.forget_the_oldest();
        self.messages.start_group();
    }

    /// After a jump to another state, which neither the kept map nor the messages may fit.
    pub fn forget(&mut self, now: Duration) {
        self.messages.clear();
        *self = Self { messages: std::mem::take(&mut self.messages), ..Self::default() };
        self.animations.interrupt(now);
    }

    /// Tells what a command did. `state` is the one after it.
    pub fn present(
        &mut self,
        events: &[Event],
        mut attack: Option<AttackAnimation>,
        state: &State,
        content: &Content,
        env: &Env,
    ) {
        let untold = EVENTS_TOLD / 2..events.len().saturating_sub(EVENTS_TOLD / 2);
        for (index, event) in events.iter().enumerate() {
            if !untold.contains(&index) || matches!(event, Event::Said { .. }) {
                self.tell(event, state, content, env);
                if let Some(attack) = &mut attack {
                    attack.add(event, self.messages.all.len());
                }
            } else if index == untold.start {
                self.messages.say(faint("  (It goes on and on. The log has every blow.)"));
            }
        }
        if let Some(attack) = attack {
            self.animations.play(attack, env);
        }
        let effects = events.iter().flat_map(|event| Effect::of(event, state, &content.data));
        self.animations.add_effects(effects, env);
    }

    fn tell(&mut self, event: &Event, state: &State, content: &Content, env: &Env) {
        let data = &content.data;
        let keys = &env.keys();
        if let Some(text) = narrate::event(event, state, content, keys) {
            self.messages.say(text);
        }
        match *event {
            Event::Started => {
                self.arrive(state, content, env);
                let About { author, description, .. } = &content.about;
                if !author.is_empty() {
                    self.messages.say(faint(format!("{}, by {author}", content.name)));
                }
                // With medals it is in the briefing, which a wilderness has no room for.
                if !description.is_empty() && (content.about.medals.is_none() || content.patch(0).is_some()) {
                    self.messages.say(plain(env.with_own_keys(description, content, state.seed)));
                }
            }
            // The first level was announced with the start.
            Event::EnteredLevel { .. } if state.turn == 0 && state.stage == content.opening.stage => {}
            Event::EnteredLevel { .. } | Event::EnteredPatch(_) => self.arrive(state, content, env),
            Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. } => {
                self.animations.picked_up = Some(data[item.def].hue);
                if let Some(tip) = narrate::tip(item, data, keys) {
                    self.messages.teach(tip);
                }
            }
            Event::Said { by, text } => self.speech.add(narrate::speaker(by, data), &data.story[text]),
            Event::UsedFixture { fixture, .. } if data[fixture].is_sign() => {
                self.speech.add(&data[fixture].name, &data[fixture].text);
            }
            Event::Brewed { recipe, discovered } => {
                self.animations.brew = Some(Brew { recipe, is_new: discovered, bonus: None, at: env.now });
            }
            Event::BonusEarned(bonus) => {
                if let Some(brew) = &mut self.animations.brew {
                    brew.bonus = Some(bonus);
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, state: &State, content: &Content, env: &Env) {
        self.camera.set(None);
        self.animations.leave_the_map();
        let Some(level) = content.level(state.stage) else { return };
        let intro = match level.intro.as_str() {
            "" => format!("You are on level {}.", level.depth),
            intro => env.with_own_keys(intro, content, state.seed),
        };
        if !self.messages.ends_with(&intro) {
            self.messages.start_group();
            self.messages.say(plain(intro));
            // A Descent lists its theme's rule before those of the rank, and that one must not scroll away.
            for rule in relics::new_rules(content, level).into_iter().rev() {
                self.messages.say(rule);
            }
        }
    }
}
