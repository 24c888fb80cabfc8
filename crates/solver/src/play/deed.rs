//! A deed: one decision of the hero's, carried out with the healing, the walk and the commands that it takes.

use super::{Goal, Play, Spring};
use engine::base::position::{Dir, Pos};
use engine::content::level::Tile;
use engine::game::actor::Tag;
use engine::game::command::Command;
use engine::game::item::Item;
use engine::game::rules::archery;
use engine::game::state::State;

/// The most potions that are drunk for one fight.
const MOST_BOOSTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Fight {
        monster: usize,
        tactic: Tactic,
    },
    Fixture {
        pos: Pos,
        choice: Option<usize>,
        weapon: Option<Tag>,
    },
    Use(Aid),
    /// Takes off a piece of equipment.
    Drop(Item),
    /// Buys an offer of the menu, in place of a weapon if the belt is full.
    Buy {
        offer: usize,
        replaced: Option<Tag>,
    },
    /// A walk to something that cannot be had for nothing.
    Fetch(Pos),
    Stairs(Pos),
    /// A step that sets off a rule.
    Tread(Pos),
    Push {
        boulder: Pos,
        dir: Dir,
    },
    /// As many pushes as take a boulder to a plate.
    Send {
        boulder: Pos,
        plate: Pos,
    },
}

/// A potion, an ability or a piece of equipment, with the weapon that is in hand as it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aid {
    pub item: Item,
    pub weapon: Option<Tag>,
}

/// What is used just before a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Boost {
    #[default]
    None,
    One(Aid),
    /// All of [`Play::boosts`].
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tactic {
    /// How many arrows are shot first, and from which cell.
    pub volley: Option<(u32, Pos)>,
    pub boost: Boost,
    pub weapon: Option<Tag>,
}

impl Play<'_> {
    /// Heals to `hp_needed` first, as far as it can. A deed that fails leaves the line wherever it got to.
    pub fn perform(&mut self, deed: Deed, hp_needed: u32, spring: Option<Spring>) -> bool {
        if let (Deed::Stairs(pos), Some(spring)) = (deed, spring)
            && self.state.tile(pos) == Tile::Stairs
        {
            self.top_up(spring);
        }
        self.heal_to(hp_needed, spring);
        match deed {
            Deed::Fight { monster, tactic } => self.fight(monster, tactic),
            Deed::Fixture { pos, choice, weapon } => {
                self.go(Goal::Beside(pos)) && self.wield(weapon) && self.use_fixture(pos, choice)
            }
            Deed::Use(aid) => self.apply(aid),
            Deed::Drop(item) => {
                let worn = self.state.hero.worn.iter().find(|worn| worn.item == item).map(|worn| worn.tag);
                worn.is_some_and(|tag| self.drop_worn(tag))
            }
            Deed::Buy { offer, replaced } => {
                replaced.is_none_or(|tag| self.drop_worn(tag)) && self.act(Command::Buy(offer))
            }
            Deed::Fetch(pos) => self.go(Goal::On(pos)),
            Deed::Stairs(pos) => self.take_stairs(pos),
            Deed::Tread(pos) => self.tread(pos),
            Deed::Push { boulder, dir } => self.push(boulder, dir),
            Deed::Send { boulder, plate } => self.send(boulder, plate),
        }
    }

    /// Whether the line has kept to the restrictions since it was in an earlier state.
    pub fn is_allowed_since(&self, earlier: &State) -> bool {
        self.search.restrictions.fighting || self.state.tally.damage_dealt == earlier.tally.damage_dealt
    }

    /// The potions that do more than heal, each as often as the hero has it.
    pub fn boosts(&self) -> Vec<Item> {
        let data = self.data();
        let mut boosts = Vec::new();
        for &item in self.state.hero.pack.iter().chain(&self.state.hero.satchel) {
            let def = &data[item.def];
            if def.is_potion() && def.hooks.healing(1, 1).is_none() {
                boosts.extend(std::iter::repeat_n(item.times(1), MOST_BOOSTS.min(item.count as usize)));
            }
        }
        boosts.truncate(MOST_BOOSTS);
        boosts
    }

    /// Of the fixture beside the hero.
    pub fn use_fixture(&mut self, pos: Pos, choice: Option<usize>) -> bool {
        let Some(dir) = self.state.hero.pos.towards(pos) else { return false };
        self.act(choice.map_or(Command::Move(dir), |choice| Command::Choose(dir, choice)))
    }

    /// Fights the monster beside the hero, unless that is fatal. True once it is dead, by whatever means.
    pub fn strike(&mut self, foe: Pos) -> bool {
        if self.state.monster_at(foe).is_none() {
            return true;
        }
        self.state.hero.pos.towards(foe).is_some_and(|dir| self.act(Command::Move(dir)))
    }

    /// A line for each weapon of the belt, and for bare hands.
    pub fn with_each_weapon(&self) -> Vec<Self> {
        let weapons = self.state.hero.weapon_cycle(self.data());
        weapons.into_iter().filter_map(|weapon| self.tried(|play| play.wield(weapon))).collect()
    }

    /// The line after the fight with the monster beside the hero, by the weapon that costs the least HP.
    pub fn cheapest_kill(&self, foe: Pos) -> Option<Self> {
        let mut wins = self.with_each_weapon();
        wins.retain_mut(|armed| armed.healing_if_fatal(|play| play.strike(foe)));
        wins.into_iter().min_by_key(|win| win.state.tally.damage_taken)
    }

    /// A line for each offer of the fixture beside the hero that can be paid.
    pub fn with_each_offer(&self, pos: Pos) -> Vec<Self> {
        let Some(fixture) = self.state.level.fixtures.get(&pos) else { return Vec::new() };
        let def = &self.data()[fixture.def];
        let choices = (0..def.offers.len()).map(|offer| def.has_choice.then_some(offer));
        choices.filter_map(|choice| self.tried(|play| play.use_fixture(pos, choice))).collect()
    }

    fn apply(&mut self, aid: Aid) -> bool {
        (aid.weapon.is_none() || self.wield(aid.weapon)) && self.use_item(aid.item)
    }

    fn fight(&mut self, monster: usize, tactic: Tactic) -> bool {
        // A kill changes the monsters' indices, and ends the deed.
        let kills = self.state.tally.kills;
        let is_dead = |play: &Self| play.state.tally.kills > kills;
        if let Some((arrows, post)) = tactic.volley {
            if !self.go(Goal::On(post)) {
                return false;
            }
            for _ in 0..arrows {
                if is_dead(self) || !self.shoot(monster) {
                    break;
                }
            }
        }
        let aids = match tactic.boost {
            Boost::None => Vec::new(),
            Boost::One(aid) => vec![aid],
            Boost::All => self.boosts().into_iter().map(|item| Aid { item, weapon: None }).collect(),
        };
        let goal = Goal::Monster(monster);
        for aid in aids {
            if is_dead(self) {
                return true;
            }
            if !self.go(goal) || !self.apply(aid) && tactic.boost != Boost::All {
                return false;
            }
        }
        if is_dead(self) {
            return true;
        }
        if !self.go(goal) || !self.wield(tactic.weapon) {
            return false;
        }
        let Some(foe) = goal.pos(&self.state) else { return false };
        self.healing_if_fatal(|play| play.strike(foe))
    }

    fn shoot(&mut self, monster: usize) -> bool {
        let hits =
            |&dir: &Dir| archery::aim(&self.state, self.data(), dir).is_ok_and(|hit| hit.1 == Some(monster));
        Dir::ALL.into_iter().find(hits).is_some_and(|dir| self.act(Command::Shoot(dir)))
    }

    fn take_stairs(&mut self, pos: Pos) -> bool {
        if !self.go(Goal::Beside(pos)) {
            return false;
        }
        if self.is_on_last_stage() && self.state.tile(pos) == Tile::Stairs {
            self.cash_in();
        }
        self.step_to(pos)
    }
}
