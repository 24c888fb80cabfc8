//! Games for tests: one set up from text, and commands drawn at random.

pub mod random_content;

use super::actor::Holding;
use super::command::{Command, Mix, Place};
use super::event::Event;
use super::refusal::Refusal;
use super::rules::{brewing, transfer};
use super::state::{Phase, State};
use super::step::step;
use crate::base::diagnostic::Source;
use crate::base::position::Dir;
use crate::base::rng::Rng;
use crate::content::builtin;
use crate::content::bundle::Bundle;
use crate::content::campaign::Content;
use proptest::prelude::{Strategy, any};

/// Monsters and items whose numbers do not change with the balance of the game.
pub const KIT: &str = include_str!("kit.toml");

/// One level played alone, under the built-in data and a mod.
pub fn bundle(level: &str, mod_text: &str) -> Bundle {
    let mut data = builtin::data();
    data.push(Source::new("mod.toml", mod_text));
    Bundle {
        name: "Test".into(),
        data,
        levels: vec![Source::new("test.txt", level)],
        alone: true,
        ..Bundle::default()
    }
}

/// The same in the second edition.
pub fn second_edition(level: &str, mod_text: &str) -> Bundle {
    let mut bundle = bundle(level, mod_text);
    builtin::raise(&mut bundle.data, 2);
    bundle
}

/// A crowded campaign with every monster, every piece of equipment and a patch, for random play.
pub fn playground() -> Bundle {
    let level = Source::new("playground.txt", include_str!("../../../../../tests/fixtures/playground.txt"));
    let manifest = "stages = [{ level = 'a' }, { forage = 'meadow' }, { level = 'b' }]";
    Bundle {
        manifest: Some(Source::new("campaign.toml", manifest)),
        levels: vec![level.clone(), level],
        alone: false,
        ..bundle("", "[hero]\nhp = 400\nmax_hp = 500\ngold = 30")
    }
}

/// The seed of one random command. Which command depends on the state that it meets, so that it is seldom refused.
pub type RandomMove = u16;

/// Random play of up to `most` commands. A failing case shrinks to the few that matter.
pub fn random_moves(most: usize) -> impl Strategy<Value = Vec<RandomMove>> {
    proptest::collection::vec(any::<RandomMove>(), 0..=most)
}

/// Play that is the same on every run, for a test that needs just some game.
pub fn seeded_moves(seed: u64, count: usize) -> Vec<RandomMove> {
    // The streams' names are arbitrary, but other names give other games, on which some tests' counts depend.
    let mut rng = Rng::stream(seed, "whims", &[]);
    (0..count).map(|_| rng.below(1 << 16) as RandomMove).collect()
}

#[derive(Clone, Debug)]
pub struct Game {
    pub content: Content,
    pub state: State,
    /// Everything that has happened, one list for the start and one for each command.
    pub history: Vec<Vec<Event>>,
}

impl Game {
    pub fn new(level: &str) -> Self {
        Self::of(&bundle(level, ""), 1)
    }

    pub fn of(bundle: &Bundle, seed: u64) -> Self {
        let content = Content::load(bundle).unwrap_or_else(|errors| panic!("{}", errors[0]));
        let mut events = Vec::new();
        Self { state: State::new(&content, seed, &mut events), content, history: vec![events] }
    }

    pub fn act(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        step(&mut self.state, &self.content, command, &mut events)?;
        self.history.push(events.clone());
        Ok(events)
    }

    /// Moves by `wasd`, and returns what the last move did.
    pub fn walk(&mut self, keys: &str) -> Vec<Event> {
        let dir = |key| Dir::ALL["wsad".find(key).expect("one of wasd")];
        let mut events = Vec::new();
        for key in keys.chars() {
            events = self.act(Command::Move(dir(key))).expect("the move is allowed");
        }
        events
    }

    /// Gives the command of each move, and returns those that were not refused.
    pub fn follow(&mut self, moves: &[RandomMove]) -> Vec<Command> {
        let mut accepted = Vec::new();
        for &random_move in moves {
            let command = self.command_for(random_move);
            if self.act(command).is_ok() {
                accepted.push(command);
            }
        }
        accepted
    }

    /// Any command, refused ones included, with the likely ones favoured. It never gives up.
    pub fn command_for(&self, random_move: RandomMove) -> Command {
        let rng = &mut Rng::stream(random_move.into(), "whim", &[]);
        let state = &self.state;
        let data = &self.content.data;
        let wants_to_brew = rng.below(8) > 0;
        if wants_to_brew
            && state.phase == Phase::Mixing
            && let Some(patch) = self.content.patch(state.stage)
        {
            let recipe = rng.pick(&data[patch].recipes);
            let is_known = recipe.is_some() && rng.below(3) > 0;
            let guess: Mix = std::array::from_fn(|at| if at < 4 { rng.below(2) as u8 } else { 0 });
            return Command::Brew(match recipe {
                Some(&recipe) if is_known => brewing::mix_for(recipe, &data[patch], data),
                _ => guess,
            });
        }
        let dir = Dir::ALL[rng.below(4)];
        let holdings: Vec<_> =
            state.hero.holdings().map(|(holding, _)| holding).chain([Holding::Pack(40)]).collect();
        let holding = holdings[rng.below(holdings.len())];
        let places = transfer::places_in_reach(state);
        let place = rng.pick(&places).copied().unwrap_or(Place::Stash(rng.below(3)));
        let fixture = state.level.fixtures.get(&state.hero.pos.step(dir));
        match (rng.below(48), place) {
            (0, _) => Command::Wait,
            (1, _) => Command::Drink,
            (2..=5, _) => Command::Use(holding),
            (6, _) => Command::Drop(holding),
            (7, _) => [Command::DropWeapon, Command::PreviousWeapon, Command::Attack(dir), Command::Leave]
                [rng.below(4)],
            (8, _) => Command::NextWeapon,
            (9, _) => Command::Buy(rng.below(4)),
            (10 | 11, _) => Command::Shoot(dir),
            (12 | 13, _) => Command::Take(place, rng.below(3)),
            (14 | 15, _) => Command::TakeAll(place),
            (16 | 17, Place::Stash(chest)) => Command::Store(chest, holding),
            (20.., _) if fixture.is_some_and(|it| data[it.def].has_choice) => {
                Command::Choose(dir, rng.below(4))
            }
            _ => Command::Move(dir),
        }
    }
}
