//! A run on the screen: commands go to the run, and what they did goes to the presenter.

use super::animation::attack::AttackAnimation;
use super::env::Env;
use super::labels::Labels;
use super::lookout::Lookout;
use super::messages::Messages;
use super::narrate;
use super::planning::{Plan, Unplanned};
use super::presenter::{Presenter, View};
use super::style::{plain, strong};
use super::tutor::Tutor;
use crate::input::keymap::Action;
use crate::recipe_book::RecipeBook;
use dungeons::launch::{Dungeon, Prepared};
use engine::base::diagnostic::Diagnostic;
use engine::base::text::cause;
use engine::base::text::printable;
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use engine::content::loaded::Loaded;
use engine::content::pack::{Pack, Puzzle};
use engine::game::actor::Actor;
use engine::game::belt;
use engine::game::command::{Command, Place};
use engine::game::event::Event;
use engine::game::refusal::Refusal;
use engine::game::rules::{following, transfer};
use engine::game::state::State;
use records::archive::Kept;
use records::journal::Mark;
use records::ladder::Rung;
use records::playback::Recording;
use records::run::Run;
use records::{archive, progress, resume, standings};

pub struct Session {
    pub run: Run,
    pub(crate) presenter: Presenter,
    /// The hero as they entered this stage, for a playtest that reloads it.
    pub entered_as: Actor,
    pub file_news: Vec<String>,
    /// The commands that won a Descent when it was made, unless it was resumed or read from files.
    pub(crate) proof: Option<Vec<Command>>,
    /// A win from the start that the solver has shown part of. Hints keep to it for as long as the player does.
    pub(crate) advice: Vec<Command>,
    /// While there is one, commands go to it and not to the run.
    pub(crate) plan: Option<Plan>,
    pub(crate) lookout: Lookout,
    labels: Labels,
    tutor: Option<Tutor>,
    events: Vec<Event>,
}

impl Session {
    pub fn launch(dungeon: Dungeon, seed: Option<u64>, env: &mut Env) -> Result<Self, Vec<Diagnostic>> {
        let prepared = env.host.prepare(dungeon, seed, &mut Vec::new())?;
        Ok(Self::prepared(prepared, env))
    }

    pub fn begin(loaded: Loaded, seed: u64, env: &mut Env) -> Self {
        Self::prepared(Prepared::new(loaded, seed), env)
    }

    pub fn prepared(Prepared { loaded, seed, proof, is_own_descent }: Prepared, env: &mut Env) -> Self {
        let day = Rung::of(&loaded.content).and_then(|rung| rung.daily(seed));
        let is_repeat = env.mark.is_none()
            && day.is_some_and(|day| standings::has_tried_daily(day, &archive::scores(&*env.host.runs()).0));
        let mut events = Vec::new();
        let mut run = Run::start(loaded, seed, is_own_descent, env.host.runs(), &mut events);
        if is_repeat {
            run.mark(Mark::Repeat);
            run.notices().push("You have tried this Daily before, so this attempt is not ranked.".into());
        } else if env.mark.is_none() && run.is_modified() == Some(true) {
            run.notices()
                .push("This Descent is modded, edited or another release's, so it is not ranked.".into());
        }
        Self { proof, ..Self::new(run, &events, env) }
    }

    /// Takes up the player's unfinished attempt, if there is one that can be had. Whoever opens a new version of
    /// their own pack wants to play that.
    pub fn at_puzzle(pack: &Pack, puzzle: &Puzzle, env: &mut Env) -> Result<Self, Vec<Diagnostic>> {
        let content = puzzle.load()?;
        let store = env.host.runs();
        let (runs, _) = archive::unfinished(&*store);
        let is_current = |run: &Kept| {
            pack.is_built_in
                || store
                    .recording(&run.name)
                    .is_ok_and(|it| it.journal.header.content.has_own_files_of(&puzzle.bundle()))
        };
        if env.mark.is_none()
            && let Some(begun) =
                progress::unfinished(pack, puzzle.number, &runs).filter(|run| is_current(run))
            && let Ok(Some(run)) = resume::resume(&begun.name, store.clone())
        {
            return Ok(Self::resume(run, env));
        }
        let seed = env.host.seed(content.about.seed).number(Dungeon::Given);
        Ok(Self::begin(Loaded { bundle: puzzle.bundle(), content: Content::clone(content) }, seed, env))
    }

    pub fn resume(run: Run, env: &mut Env) -> Self {
        Self::new(run, &[], env)
    }

    /// An unranked copy of a run, after its first `kept` commands. `line` may win from there.
    pub(crate) fn practice(recording: Recording, kept: usize, line: &[Command], env: &mut Env) -> Self {
        let mut session = Self::resume(Run::practice(recording, kept, env.host.runs()), env);
        session.advice = [&session.run.commands(), line].concat();
        let [undo, hint] = [Action::Undo, Action::Hint].map(|action| env.keys().label(action));
        session.say(format!("This is practice: {undo} undoes, and {hint} gives hints."));
        session
    }

    /// `events` is what the start did; a resumed run has none.
    fn new(mut run: Run, events: &[Event], env: &mut Env) -> Self {
        env.has_undo = run.allows_undo();
        if let Some(mark) = env.mark {
            run.mark(mark);
        }
        // Whoever resumes past the first level has seen the tips.
        let is_new = !events.is_empty() || run.state().stage == 0;
        let mut presenter = Presenter::default();
        // A Descent has lessons of its own, or none.
        if is_new && run.content().about.descent.is_none() {
            presenter.messages = Messages::with_tips();
        }
        presenter.interrupt(env.now);
        presenter.present(events, None, run.state(), run.content(), env);
        if events.is_empty() {
            presenter.messages.say(plain(format!("The run goes on from turn {}.", run.state().turn)));
        }
        run.notices().append(&mut env.notices);
        let mut session = Self {
            entered_as: run.state().hero.clone(),
            tutor: Tutor::after(run.content(), run.state().seed, &run.commands()),
            proof: None,
            advice: Vec::new(),
            plan: None,
            lookout: Lookout::default(),
            labels: Labels::of(run.state(), run.content()),
            run,
            presenter,
            file_news: Vec::new(),
            events: Vec::new(),
        };
        session.give_lesson(env);
        session.tell_file_news();
        session
    }

    /// Where the plan leads, or else where the run stands.
    pub fn state(&self) -> &State {
        self.plan.as_ref().and_then(Plan::state).unwrap_or(self.run.state())
    }

    pub(crate) fn view<'a>(&'a self, env: &'a Env) -> View<'a> {
        let failing = if !self.run.is_saving() {
            Some("NOT SAVED")
        } else if !self.run.is_logging() {
            Some("LOG NOT WRITTEN")
        } else {
            None
        };
        View {
            failing,
            labels: Some(&self.labels),
            plan: self.plan.as_ref(),
            is_doomed: self.lookout.is_doomed,
            ..self.presenter.view(env, self.run.content(), self.state())
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.presenter.messages.say(plain(text.into()));
    }

    pub fn explain(&mut self, refusal: Refusal, env: &Env) {
        if let Some(text) = narrate::refusal(refusal, self.state(), &self.run.content().data, &env.keys()) {
            self.say(text);
        }
    }

    /// Carries out a command, or tells the player why not. Then the hero takes up the weapon that it calls for.
    pub fn act(&mut self, command: Command, env: &mut Env) -> Result<(), Refusal> {
        let before = self.state().hero.clone();
        let content = self.run.content().clone();
        self.carry_out(command, env)?;
        if self.state().is_over() {
            return Ok(());
        }
        let changes = belt::rearm(&before, &self.state().hero, &self.events, &content.data);
        for &change in &changes {
            self.carry_out(change, env)?;
        }
        if !changes.is_empty() && self.plan.is_none() && !matches!(command, Command::Buy(_)) {
            self.say(narrate::rearming(&self.state().hero, &content.data, &env.keys()));
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, env: &mut Env) -> Result<(), Refusal> {
        let result = if self.plan.is_some() { self.add_to_plan(command) } else { self.play(command, env) };
        // A fatal move gets a question instead.
        if let Err(refusal) = result
            && !matches!((command, refusal), (Command::Move(_), Refusal::Fatal) | (_, Refusal::GameOver))
        {
            self.explain(refusal, env);
        }
        result
    }

    fn add_to_plan(&mut self, command: Command) -> Result<(), Refusal> {
        let Some(plan) = &mut self.plan else { return Ok(()) };
        match plan.add(command, self.run.state(), self.labels.clone(), self.run.content()) {
            Ok(events) => self.events = events,
            Err(Unplanned::Refused(refusal)) => return Err(refusal),
            Err(Unplanned::Final) => {
                self.say("A plan ends before the stairs, and before your death.");
                return Err(Refusal::GameOver);
            }
        }
        self.labels.follow(&self.events, plan.state().unwrap_or(self.run.state()), self.run.content());
        Ok(())
    }

    /// On a vast level, this brings the labels to where the hero has walked.
    pub(crate) fn give_out_labels(&mut self) {
        let state = self.plan.as_ref().and_then(Plan::state).unwrap_or(self.run.state());
        self.labels.give_out(state, &self.run.content().data);
    }

    /// Drops all but the first `kept` steps of the plan. With the last of them, the plan is gone.
    pub(crate) fn shorten_plan(&mut self, kept: usize) {
        if let Some(labels) = self.plan.as_mut().and_then(|plan| plan.truncate(kept)) {
            self.labels = labels;
        }
        self.plan.take_if(|plan| plan.steps.is_empty());
    }

    pub(crate) fn carry_out_plan(&mut self, env: &mut Env) {
        let commands = self.plan.as_ref().map(Plan::commands).unwrap_or_default();
        self.shorten_plan(0);
        self.repeat(&commands, env);
    }

    fn play(&mut self, command: Command, env: &mut Env) -> Result<(), Refusal> {
        let attack = AttackAnimation::of(command, self.state(), env);
        let stage = self.state().stage;
        self.run.command(command, &mut self.events)?;
        let state = self.run.state();
        let content = self.run.content();
        self.presenter.present(&self.events, attack, state, content, env);
        self.labels.follow(&self.events, state, content);
        if let Some(tutor) = &mut self.tutor {
            tutor.observe(&self.events);
        }
        if state.stage != stage {
            self.entered_as = state.hero.clone();
        }
        if !state.is_over() && matches!(command, Command::Move(_) | Command::Attack(_)) {
            self.teach(env);
        }
        if let Command::Brew(_) = command
            && let Some(brew) = &mut self.presenter.animations.brew
            && RecipeBook::covers(self.run.content())
        {
            let data = &self.run.content().data;
            if env.book.knows(brew.recipe, data) {
                brew.is_new = false;
            }
            if let Err(error) = env.book.learn(brew.recipe, data, &*env.host) {
                self.run.notices().push(format!("Cannot write the recipe book: {}.", cause(&error)));
            }
        }
        self.tell_file_news();
        Ok(())
    }

    /// Gives commands that already hold every change of weapon.
    pub(crate) fn repeat(&mut self, commands: &[Command], env: &mut Env) {
        for &command in commands {
            if self.carry_out(command, env).is_err() {
                break;
            }
        }
    }

    /// Takes back all but the first `kept` commands.
    pub(crate) fn go_back_to(&mut self, kept: usize, env: &Env) {
        if self.run.undo(self.run.command_count().saturating_sub(kept)).is_ok() {
            self.presenter.forget(env.now);
            self.labels = Labels::of(self.state(), self.run.content());
            self.tell_file_news();
        }
    }

    /// What the key for drinking does. Without the potion that it is for, it takes any other that heals.
    pub(crate) fn drink(&self, env: &Env) -> Command {
        let (hero, content) = (&self.state().hero, self.run.content());
        // A campaign's stored solution may press the key in vain, and still needs its other potions.
        let may_stand_in = !env.is_scripted() || content.about.descent.is_some();
        match hero.healing_potion(&content.data) {
            Some((other, _)) if may_stand_in && hero.potions(&content.data) == 0 => Command::Use(other),
            _ => Command::Drink,
        }
    }

    /// For a command whose refusal needs nothing but its message.
    pub fn attempt(&mut self, command: Command, env: &mut Env) {
        let _ = self.act(command, env);
    }

    /// Stops at the first that is refused.
    pub(crate) fn act_all(&mut self, commands: &[Command], env: &mut Env) -> Result<(), Refusal> {
        for &command in commands {
            self.act(command, env)?;
        }
        Ok(())
    }

    fn teach(&mut self, env: &Env) {
        let state = self.run.state();
        if transfer::places_in_reach(state).iter().any(|place| matches!(place, Place::Stash(_))) {
            let key = env.keys().label(Action::Interact);
            self.presenter.messages.teach(format!("{key} opens a chest or a corpse beside you."));
        }
        if state.tally.fights == 0 && !following::followers(state, &self.run.content().data).is_empty() {
            self.presenter
                .messages
                .teach("Walk into a monster to fight it to the death. The forecast is exact.".into());
        }
    }

    /// Once a key has done all that it does, so that a long walk teaches one thing and not five.
    pub(crate) fn give_lesson(&mut self, env: &Env) {
        let Some(tutor) = &mut self.tutor else { return };
        for lesson in tutor.due(self.run.state(), self.run.content()) {
            self.presenter.messages.tip(&lesson.text(&env.keys()));
        }
    }

    fn tell_file_news(&mut self) {
        for news in std::mem::take(self.run.notices()) {
            self.presenter.messages.say(strong(printable(&news), Hue::Orange));
            self.file_news.push(printable(&news));
        }
    }
}
