//! How many keys a Descent takes, when the solver's route is played by targets.

use super::Player;
use crate::input::{Input, Key, SPACE};
use crate::modes::{inventory, targeting};
use crate::presenter::{Presenter, View};
use crate::widgets::proposal;

use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::defs::lexicon::{ItemId, MonsterId};
use engine::game::actor::{Actor, Tag, Worn};
use engine::game::belt::{self, Swap};
use engine::game::command::{Command, Mix, Place};
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::state::{Outcome, Phase, State};
use engine::game::step::step;
use engine::game::travel::Avoid;
use engine::game::travel::targets::{is_target, targets};
use engine::game::travel::trip::{Preparation, Trip, TripPlan};
use engine::game::travel::{self, Goal};

use std::sync::Arc;

/// What the route decides, without its steps.
#[derive(Debug)]
enum Decision {
    /// A potion or an ability, or else an arrow.
    Prepare(Option<Item>),
    Kill(MonsterId, Pos),
    Use(Pos, Option<usize>),
    /// With the weapon that it dropped for it.
    Take(Pos, Option<Item>),
    Buy(usize, Option<Item>),
    Descend(Pos),
    Fetch(ItemId),
    Brew(Mix),
    Leave,
}

/// Each with the weapon that was in hand.
fn decisions(content: &Content, seed: u64, route: &[Command]) -> Vec<(Decision, Option<Item>)> {
    let mut state = State::new(content, seed, &mut Vec::new());
    let data = &content.data;
    let mut decisions = Vec::new();
    let mut dropped = None;
    for &command in route {
        let before = state.clone();
        let mut events = Vec::new();
        step(&mut state, content, command, &mut events).unwrap();
        if let Some(&Event::Dropped(item)) = events.iter().find(|it| matches!(it, Event::Dropped(_))) {
            dropped = Some(item);
        }
        let decision = |event: &Event| match (event, command) {
            (&Event::Killed { monster, pos, .. }, _) => Some(Decision::Kill(monster, pos)),
            (Event::Shot { .. }, _) => Some(Decision::Prepare(None)),
            (&Event::Used(item), _) => Some(Decision::Prepare(Some(item))),
            (&Event::Invoked(def), _) => Some(Decision::Prepare(Some(Item::stack(def, 1)))),
            (&Event::UsedFixture { pos, offer, .. }, _) => Some(Decision::Use(pos, offer)),
            (&Event::PickedUp { item, .. }, _) if before.phase != Phase::Dungeon => {
                Some(Decision::Fetch(item.def))
            }
            (&Event::PickedUp { who, pos, .. }, _) if who == state.hero.who => {
                Some(Decision::Take(pos, dropped.take()))
            }
            (&Event::Looted { pos, .. }, _) => Some(Decision::Take(pos, dropped.take())),
            (Event::Bought { .. }, Command::Buy(offer)) => Some(Decision::Buy(offer, dropped.take())),
            (Event::Brewed { .. }, Command::Brew(mix)) => Some(Decision::Brew(mix)),
            (Event::MixingBegan { .. } | Event::MixingEnded { .. }, _) => Some(Decision::Leave),
            (Event::EnteredLevel { .. } | Event::EnteredPatch(_) | Event::Won, Command::Move(dir)) => {
                Some(Decision::Descend(before.hero.pos.step(dir)))
            }
            _ => None,
        };
        let weapon = before.hero.weapon().filter(|it| data[it.def].is_melee());
        decisions.extend(events.iter().filter_map(decision).map(|decision| (decision, weapon)));
    }
    decisions
}

/// Someone who knows the route, and plays it without a mouse.
struct Typist {
    player: Player,
    content: Arc<Content>,
    keys: Vec<Key>,
    preparations: Vec<Preparation>,
}

impl Typist {
    fn press(&mut self, key: Key) {
        self.keys.push(key);
        self.player.after(super::PAUSE, Input::Key(key)).wait(super::PAUSE);
    }

    fn digit(&mut self, index: usize) {
        self.press(Key::Char(char::from(b'1' + index as u8)));
    }

    fn read<T>(&mut self, reading: impl FnOnce(View) -> T) -> T {
        let state = self.player.state();
        let env = &self.player.app.env;
        reading(Presenter::default().view(env, &self.content, &state))
    }

    fn shows(&mut self, text: &str) -> bool {
        self.player.screen().contains(text)
    }

    /// The weapon on the belt that is most like the route's.
    fn own(&mut self, weapon: Option<Item>) -> Option<Tag> {
        let hero = self.player.state().hero;
        let weapon = weapon?;
        let difference = |item: Item| (item.def != weapon.def, item.attacks.abs_diff(weapon.attacks));
        hero.belt(&self.content.data).min_by_key(|worn| difference(worn.item)).map(|worn| worn.tag)
    }

    fn wield(&mut self, tag: Option<Tag>) {
        let hero = self.player.state().hero;
        let content = self.content.clone();
        for change in belt::turn_to(&hero, tag, &content.data) {
            self.press(Key::named(if change == Command::NextWeapon { "Right" } else { "Left" }).unwrap());
        }
    }

    fn choose(&mut self, target: Pos) {
        let order = targets(&self.player.state(), &self.content.data);
        if !self.shows("Letter choose") {
            self.press(Key::Tab);
            if order.first() == Some(&target) {
                return;
            }
        }
        let labels = self.read(targeting::labels);
        let label = labels.iter().find(|&&(_, pos)| pos == target).or(labels.last()).unwrap();
        self.press(label.0);
        let place = |pos| order.iter().position(|&it| it == pos).unwrap();
        for _ in place(label.1)..place(target) {
            self.press(Key::Tab);
        }
    }

    /// Those that no fight followed.
    fn use_preparations(&mut self) {
        for preparation in std::mem::take(&mut self.preparations) {
            let Preparation::Use(item, _) = preparation else { continue };
            let hero = self.player.state().hero;
            let Some(row) = hero.holdings().position(|(_, held)| held.stacks_with(item)) else { continue };
            match item.def {
                def if self.content.data[def].is_ability => self.press(Key::Char('c')),
                def if def == self.content.data.rules.quick_potion => self.press(Key::Char('r')),
                _ => {
                    let key = self.read(inventory::item_keys)[row].unwrap();
                    self.press(Key::Char('i'));
                    self.press(key);
                }
            }
        }
    }

    /// The route's weapon and preparations, as far as the screen shows that they will do.
    fn kill(&mut self, kind: MonsterId, near: Pos, weapon: Option<Item>) {
        let state = self.player.state();
        let content = self.content.clone();
        let meant = std::mem::take(&mut self.preparations);
        let is_it = |it: &&Actor| it.kind() == kind && (it.pos == near || content.data[kind].follow > 0);
        let Some(monster) = state.level.monsters.iter().filter(is_it).min_by_key(|it| it.pos.distance(near))
        else {
            return;
        };
        let obstacle = |wielded, preparations: &[Preparation]| {
            let state = State { hero: Actor { wielded, ..state.hero.clone() }, ..state.clone() };
            let plan = TripPlan { preparations: preparations.to_vec(), ..TripPlan::to(monster.pos) };
            Trip::of(&plan, &state, &content).obstacle
        };
        let mut hands = vec![self.own(weapon)];
        hands.extend(state.hero.belt(&content.data).map(|it| Some(it.tag)));
        // All the preparations, and then fewer and fewer from either end.
        let mut choices = vec![&meant[..]];
        for dropped in 1..=meant.len() {
            choices.extend([&meant[dropped..], &meant[..meant.len() - dropped]]);
        }
        let works = |preparations| {
            Some((hands.iter().copied().find(|&it| obstacle(it, preparations).is_none())?, preparations))
        };
        let Some((wielded, preparations)) = choices.into_iter().find_map(works) else { return };
        self.choose(monster.pos);
        for &preparation in preparations {
            if let Preparation::Use(item, weapon) = preparation {
                let costs_attacks = content.data.ability(item.def).is_some_and(|it| it.price.attacks > 0);
                self.wield(if costs_attacks { weapon } else { wielded });
            }
            let is_it = |&(_, offered): &(Key, Preparation)| match (offered, preparation) {
                (Preparation::Use(one, _), Preparation::Use(other, _)) => one.stacks_with(other),
                _ => offered == preparation,
            };
            if let Some((key, _)) = self.read(proposal::preparations).into_iter().find(is_it) {
                self.press(key);
            }
        }
        self.wield(wielded);
        self.press(Key::Enter);
    }

    /// Answers whatever a weapon for a full belt has asked.
    fn make_room(&mut self, command: Command, dropped: Option<Item>) {
        if self.shows("Your belt is full") {
            let swap = Swap::of(command, &self.player.state(), &self.content.data);
            let is_it = |worn: &Worn| dropped.is_some_and(|it| it.def == worn.item.def);
            match swap.and_then(|swap| swap.candidates.iter().position(is_it)) {
                Some(at) => self.digit(at),
                None => self.press(Key::Enter),
            }
        }
    }

    fn take(&mut self, pos: Pos, dropped: Option<Item>) {
        let state = self.player.state();
        if !is_target(pos, &state, &self.content.data) || state.monster_at(pos).is_some() {
            return;
        }
        let data = &self.content.data;
        if Goal::Spoils.cells(&state, data, 200).contains(&pos)
            && travel::route(&state, data, Goal::Cell(pos), Avoid::Notice).is_some()
        {
            self.press(Key::Char('o'));
            if !is_target(pos, &self.player.state(), &self.content.data) {
                return;
            }
        }
        self.choose(pos);
        self.press(Key::Enter);
        let is_looting = self.shows("take all");
        if is_looting {
            self.press(Key::Enter);
        }
        self.make_room(Command::Take(Place::Floor, 0), dropped);
        if self.shows("take all") {
            self.press(Key::Esc);
        }
    }

    fn decide(&mut self, decision: Decision, weapon: Option<Item>) {
        let state = self.player.state();
        let own = self.own(weapon);
        if !matches!(decision, Decision::Prepare(_) | Decision::Kill(..)) {
            self.use_preparations();
        }
        match decision {
            Decision::Prepare(Some(item))
                if self.content.data[item.def].is_ability && self.is_lasting(item) =>
            {
                self.wield(own);
                self.preparations.push(Preparation::Use(item, own));
                self.use_preparations();
            }
            Decision::Prepare(Some(item)) => self.preparations.push(Preparation::Use(item, own)),
            Decision::Prepare(None) => self.preparations.push(Preparation::Shoot),
            Decision::Kill(kind, pos) => self.kill(kind, pos, weapon),
            Decision::Use(pos, offer) => {
                let Some(def) = state.level.fixtures.get(&pos).map(|it| self.content.data[it.def].clone())
                else {
                    return;
                };
                if def
                    .offers
                    .iter()
                    .any(|it| it.price.attacks > 0 || it.hooks.effects().any(|it| it.weapons_needed() > 0))
                {
                    self.wield(own);
                }
                if !(self.shows("Enter do it")
                    && self.shows(&format!("── {} ", def.name))
                    && pos.distance(state.hero.pos) == 1)
                {
                    self.choose(pos);
                }
                self.press(Key::Enter);
                if let Some(offer) = offer {
                    self.digit(offer);
                }
                if self.shows("walk away") {
                    self.press(Key::Esc);
                }
            }
            Decision::Take(pos, dropped) => self.take(pos, dropped),
            Decision::Buy(offer, dropped) => {
                self.press(Key::Char('b'));
                self.digit(offer);
                self.make_room(Command::Buy(offer), dropped);
                if self.shows("spending nothing") {
                    self.press(Key::Esc);
                }
            }
            Decision::Descend(pos) => {
                self.choose(pos);
                self.press(Key::Enter);
            }
            Decision::Fetch(def) => {
                let patch = &self.content.data[self.content.patch(state.stage).unwrap()];
                let index = patch.grows.iter().position(|&(kind, _)| kind == def).unwrap();
                if matches!(state.phase, Phase::Forage { .. }) {
                    self.digit(index);
                }
            }
            Decision::Brew(mix) => {
                for (index, &count) in mix.iter().enumerate() {
                    for _ in 0..count {
                        self.digit(index);
                    }
                }
                self.press(SPACE);
            }
            Decision::Leave if state.phase == Phase::Dungeon => {}
            Decision::Leave => {
                self.press(Key::Enter);
                if state.phase == Phase::Mixing && self.player.state().phase == Phase::Mixing {
                    self.press(Key::Enter);
                }
            }
        }
    }

    /// Whether an ability's effect does not wear off, so that it need not wait for the fight.
    fn is_lasting(&self, ability: Item) -> bool {
        let data = &self.content.data;
        data.ability(ability.def).is_some_and(|it| it.hooks.effects().any(|it| it.weapons_needed() > 0))
    }
}

#[test]
fn a_descent_takes_under_400_keys() {
    let runs = [("smith", 18), ("knight", 17)];
    let count = if super::is_thorough() { runs.len() } else { 1 };
    for &(class, seed) in &runs[..count] {
        let proven = super::generated(class, seed);
        let mut player = Player::of(proven.bundle, seed);
        let content = player.resize(80, 24).app.run().unwrap().content().clone();
        let mut typist =
            Typist { player, content: content.clone(), keys: Vec::new(), preparations: Vec::new() };
        for (decision, weapon) in decisions(&content, seed, &proven.win) {
            typist.decide(decision, weapon);
        }
        let names: Vec<_> = typist.keys.iter().map(|key| key.name()).collect();
        println!("{class}, seed {seed}, {} keys: {}", names.len(), names.join(" "));
        assert_eq!(typist.player.state().outcome, Outcome::Won, "{class}");
        assert!(names.len() < 400, "{class}");
    }
}
