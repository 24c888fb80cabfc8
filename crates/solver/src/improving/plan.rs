//! A line of play as a list of deeds, which can be played in another order.

use crate::play::Play;
use engine::base::grid::Flood;
use engine::base::position::{Dir, Pos};
use engine::content::defs::lexicon::MonsterId;
use engine::content::toml::LARGEST;
use engine::game::actor::Actor;
use engine::game::command::{Command, Mix, Place};
use engine::game::item::Item;
use engine::game::rules::movement::{Entry, entry};
use engine::game::rules::transfer;
use engine::game::state::Phase;
use std::ops::RangeInclusive;
use std::rc::Rc;

const DODGES: usize = 12;
/// The HP that a hero borrows for a deed that would be fatal.
const LOAN: u32 = LARGEST / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Fight(MonsterId),
    /// With the offer, if it has a choice.
    Fixture(Option<usize>),
    Stairs,
    /// A step onto something.
    Enter,
    Take(Item),
    Shoot(Dir),
    Use(Item),
    Drop(Item),
    Buy(usize),
    Brew(Mix),
    /// Nothing but its walk.
    Forage,
}

#[derive(Clone, Debug)]
pub struct Deed {
    pub act: Act,
    pub stage: usize,
    pub at: Pos,
    pub weapon: Option<Item>,
    /// The cells that once led up to it, a wait as the same cell twice. A hero who stands on the first walks
    /// them again, which keeps a lure intact.
    pub walk: Rc<[Pos]>,
}

/// The deeds of those `commands` that the rules accept.
pub fn read(mut play: Play, commands: &[Command]) -> Vec<Deed> {
    let (mut deeds, mut walk) = (Vec::new(), vec![play.state.hero.pos]);
    for &command in commands {
        let (stage, phase, weapon) = (play.state.stage, play.state.phase, play.state.hero.weapon());
        let mut acts = play.acts_of(command);
        if !play.act(command) {
            continue;
        }
        let here = play.state.hero.pos;
        if acts.is_empty() && matches!(command, Command::Move(_) | Command::Wait) {
            walk.push(here);
        }
        if matches!(phase, Phase::Forage { .. }) && play.state.phase == Phase::Mixing {
            acts.push((Act::Forage, here));
        }
        if !acts.is_empty() || play.state.stage != stage {
            let walk: Rc<[Pos]> = std::mem::replace(&mut walk, vec![here]).into();
            deeds.extend(acts.into_iter().map(|(act, at)| Deed {
                act,
                stage,
                at,
                weapon,
                walk: walk.clone(),
            }));
        }
    }
    deeds
}

impl Play<'_> {
    fn acts_of(&self, command: Command) -> Vec<(Act, Pos)> {
        let (state, hero, level) = (&self.state, &self.state.hero, &self.state.level);
        let taken = |place| {
            let stash = if let Place::Stash(at) = place { level.stashes.get(at) } else { None };
            let items = transfer::items_in(state, place).unwrap_or_default();
            items.into_iter().map(move |item| (Act::Take(item), stash.map_or(hero.pos, |stash| stash.pos)))
        };
        let here = |act: Option<Act>| Vec::from_iter(act.map(|act| (act, hero.pos)));
        match command {
            Command::Move(dir) | Command::Attack(dir) if state.phase == Phase::Dungeon => {
                let pos = hero.pos.step(dir);
                let act = match entry(level, pos, self.data()) {
                    Entry::Fight(monster) => Act::Fight(level.monsters[monster].kind()),
                    Entry::Fixture => Act::Fixture(None),
                    Entry::Stairs | Entry::StairsBack => Act::Stairs,
                    _ if self.has_something_at(pos) => Act::Enter,
                    _ => return Vec::new(),
                };
                vec![(act, pos)]
            }
            Command::Choose(dir, offer) => vec![(Act::Fixture(Some(offer)), hero.pos.step(dir))],
            Command::Take(place, index) => Vec::from_iter(taken(place).nth(index)),
            Command::TakeAll(place) => taken(place).collect(),
            Command::Shoot(dir) => here(Some(Act::Shoot(dir))),
            Command::Drink => here(Some(Act::Use(Item::stack(self.data().rules.quick_potion, 1)))),
            Command::Use(at) => {
                here(hero.held(at).filter(|it| !self.data()[it.def].is_melee()).map(Act::Use))
            }
            Command::Drop(at) | Command::Store(_, at) => here(hero.held(at).map(Act::Drop)),
            Command::DropWeapon => here(hero.weapon().map(Act::Drop)),
            Command::Buy(offer) => here(Some(Act::Buy(offer))),
            Command::Brew(mix) => here(Some(Act::Brew(mix))),
            _ => Vec::new(),
        }
    }

    fn has_something_at(&self, pos: Pos) -> bool {
        let level = &self.state.level;
        !level.loose.at(pos).is_empty() || level.terrain.get(&pos).is_some_and(|&it| !self.only_hurts(it))
    }

    /// Carries out a deed as well as can be. HP that the hero lacks for it are added to `debt`, and from then on
    /// the line is no real one.
    pub fn perform(&mut self, deed: &Deed, debt: &mut u32) -> bool {
        while self.state.stage < deed.stage && self.state.phase != Phase::Dungeon && self.act(Command::Leave)
        {
        }
        if self.state.stage != deed.stage || deed.act == Act::Enter && !self.has_something_at(deed.at) {
            return false;
        }
        if deed.walk.first() == Some(&self.state.hero.pos) {
            for pair in deed.walk.windows(2) {
                let is_done = if pair[0] == pair[1] {
                    self.act(Command::Wait)
                } else {
                    self.state.tile(pair[1]).is_ground() && self.step_to(pair[1])
                };
                if !is_done {
                    break;
                }
            }
        }
        let towards = |play: &Self, pos| play.state.hero.pos.towards(pos);
        match deed.act {
            Act::Fight(kind) => self.face(kind, deed.at).is_some_and(|foe| {
                self.arm(deed.weapon);
                self.state.monster_at(foe).is_some() && self.at_any_price(debt, |play| play.strike(foe))
            }),
            Act::Fixture(offer) => {
                let command = |dir| offer.map_or(Command::Move(dir), |offer| Command::Choose(dir, offer));
                self.state.level.fixtures.contains_key(&deed.at) && self.go(deed.at, 1..=1) && {
                    self.arm(deed.weapon);
                    towards(self, deed.at)
                        .is_some_and(|dir| self.at_any_price(debt, |it| it.act(command(dir))))
                }
            }
            Act::Stairs => self.go(deed.at, 1..=1) && self.take_stairs(deed.at),
            Act::Enter => {
                self.go(deed.at, 1..=1) && {
                    self.arm(deed.weapon);
                    self.at_any_price(debt, |play| play.step_to(deed.at))
                }
            }
            Act::Take(item) => self.fetch(item, deed.at),
            Act::Shoot(dir) => self.go(deed.at, 0..=0) && self.act(Command::Shoot(dir)),
            Act::Use(item) => self.use_item(item),
            Act::Drop(item) => self.holding_of(item).is_some_and(|at| self.act(Command::Drop(at))),
            Act::Buy(offer) => self.act(Command::Buy(offer)),
            Act::Brew(mix) => {
                self.patch().is_some()
                    && (self.state.phase == Phase::Mixing || self.act(Command::Leave))
                    && self.act(Command::Brew(mix))
            }
            Act::Forage => true,
        }
    }

    /// A way to a cell at one of these distances from `goal`; one that costs nothing, if there is any.
    fn way_to(&self, goal: Pos, apart: &RangeInclusive<u32>) -> Option<Vec<Pos>> {
        if apart.contains(&self.state.hero.pos.distance(goal)) {
            return Some(Vec::new());
        }
        let arrives = |pos: Pos| apart.contains(&pos.distance(goal)).then_some(());
        let way = |map| self.nearest(map, 1, Flood::NO_LIMIT, arrives).pop().map(|((), path)| path);
        let (careful, open) = (self.careful_map(true), self.open_map());
        way(&careful).or_else(|| (open != careful).then(|| way(&open))?)
    }

    fn go(&mut self, goal: Pos, apart: RangeInclusive<u32>) -> bool {
        self.way_to(goal, &apart).is_some_and(|path| {
            path.is_empty() || self.got_through(&path, DODGES).map(|there| *self = there).is_some()
        })
    }

    /// Walks up to the monster of this kind that is nearest to `at`, and returns where the foe then stands.
    fn face(&mut self, kind: MonsterId, at: Pos) -> Option<Pos> {
        let may_be_it =
            |it: &Actor| it.kind() == kind && (it.pos == at || self.data()[kind].follow > 0 || it.provoked);
        let monsters = self.state.level.monsters.iter().enumerate().filter(|(_, it)| may_be_it(it));
        let (target, monster) = monsters.min_by_key(|(_, monster)| monster.pos.distance(at))?;
        let path = self.way_to(monster.pos, &(1..=1))?;
        self.approach(target, path, 0)
    }

    /// Wields the weapon that is most like this one.
    fn arm(&mut self, weapon: Option<Item>) {
        let likest = weapon.and_then(|wanted| {
            self.state.hero.belt(self.data()).min_by_key(|worn| {
                let it = worn.item;
                (it.def != wanted.def, it.damage.abs_diff(wanted.damage), it.attacks.abs_diff(wanted.attacks))
            })
        });
        self.wield(likest.map(|worn| worn.tag));
    }

    fn fetch(&mut self, item: Item, at: Pos) -> bool {
        let is_it = |other: &Item| other.stacks_with(item);
        let stashes = self.state.level.stashes.iter().filter(|stash| stash.items.iter().any(is_it));
        let way = match stashes.map(|stash| stash.pos).min_by_key(|pos| pos.distance(at)) {
            _ if self.state.level.loose.at(at).iter().any(|lying| is_it(&lying.item)) => (at, 0..=0),
            Some(pos) => (pos, 0..=1),
            None => return false,
        };
        self.go(way.0, way.1)
            && transfer::places_in_reach(&self.state).into_iter().any(|place| {
                let index = transfer::items_in(&self.state, place).unwrap_or_default().iter().position(is_it);
                index.is_some_and(|index| self.act(Command::Take(place, index)))
            })
    }

    /// Does something, if need be after healing, and failing that on borrowed HP.
    fn at_any_price(&mut self, debt: &mut u32, deed: impl Fn(&mut Self) -> bool) -> bool {
        if deed(self) {
            return true;
        }
        let Some(mut lent) = self.tried(|play| play.lend() && deed(play)) else { return false };
        for cure in self.potions(true) {
            while self.use_item(cure) {
                if deed(self) {
                    return true;
                }
                lent = self.tried(|play| play.lend() && deed(play)).unwrap_or(lent);
            }
        }
        let hero = &mut lent.state.hero;
        *debt = debt.saturating_add((LOAN + 1).saturating_sub(hero.hp).max(1));
        (hero.hp, hero.base_max_hp) =
            (hero.hp.saturating_sub(LOAN).max(1), hero.base_max_hp.saturating_sub(LOAN));
        *self = lent;
        true
    }

    /// Gives the hero HP that the rules did not. False if there is no room for them.
    pub fn lend(&mut self) -> bool {
        let hero = &mut self.state.hero;
        (hero.hp, hero.base_max_hp) = (hero.hp.saturating_add(LOAN), hero.base_max_hp.saturating_add(LOAN));
        hero.hp <= LARGEST
    }
}
