//! What keeps the hero from the stairs, in a dungeon in which no win was found.
//!
//! Each blocker is a step that the real rules refused, at the end of a line that was really played.

use crate::bots::Bot;
use crate::budget::Budget;
use crate::play::{Play, Restrictions, Search, Sight, Sighting};
use crate::proof::Proof;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::base::text::{counted, noun};
use engine::content::campaign::Content;
use engine::content::defs::effect::Origin;
use engine::content::defs::fixture::FixtureKind;
use engine::content::defs::lexicon::ItemId;
use engine::content::describe;
use engine::content::level::Tile;
use engine::content::toml::LARGEST;
use engine::game::actor::Actor;
use engine::game::command::Command;
use engine::game::forecast::Encounter;
use engine::game::refusal::Refusal;
use engine::game::rules::{fixtures, transfer};
use engine::game::state::{Phase, State};
use engine::game::step::step;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// For each attempt, and once more for looking round at its end.
const STEPS: u64 = 100_000;
const MOST_BLOCKERS: usize = 8;
/// Of more places only the number is told.
const MOST_PLACES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Obstacle {
    /// No path leads to the stairs.
    Walls,
    /// The stairs wait for kills.
    Stairs,
    /// A fixture waits for its guards.
    Guards,
    Price,
    /// A fixture that is never used up.
    Fixture,
    Monster,
    /// A step that would kill.
    Hazard,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Blocker {
    pub kind: Obstacle,
    pub name: String,
    pub level: u32,
    pub x: i32,
    pub y: i32,
    /// A sentence that has the name and the place.
    pub reason: String,
}

impl Blocker {
    fn new(kind: Obstacle, name: &str, level: u32, pos: Pos, reason: String) -> Self {
        Self { kind, name: name.into(), level, x: pos.x, y: pos.y, reason }
    }

    fn walls(level: u32, stairs: Pos) -> Self {
        Self::new(
            Obstacle::Walls,
            "Stairs",
            level,
            stairs,
            format!("No path leads to the stairs at {stairs}."),
        )
    }
}

/// What stops the attempt that comes furthest: one of the bots', or a walk straight for the stairs.
pub fn of_unwinnable(
    content: &Content,
    from: &State,
    proof: Proof,
    restrictions: Restrictions,
) -> Vec<Blocker> {
    if let Proof::NoWayDown { depth } = proof {
        let levels = content.levels().filter(|level| level.depth == depth);
        let stairs = levels.flat_map(|level| {
            level.tiles.positions().filter(|&pos| level.tiles.get(pos) == Some(Tile::Stairs))
        });
        return stairs.take(MOST_BLOCKERS).map(|pos| Blocker::walls(depth, pos)).collect();
    }
    let mut furthest = None;
    for bot in [None].into_iter().chain(Bot::ALL.map(Some)) {
        let search = Search::new(content, Budget::steps(STEPS), restrictions);
        let line = bot.map(|bot| bot.play(search.start(from)).commands()).unwrap_or_default();
        let search = Search::new(content, Budget::steps(STEPS + 2 * line.len() as u64), restrictions);
        let (end, blockers) = pressed_on(deepest(search.start(from), &line));
        let nearness = nearness(&end);
        if furthest.as_ref().is_none_or(|(best, _)| nearness > *best) {
            furthest = Some((nearness, blockers));
        }
    }
    furthest.map(|(_, blockers)| blockers).unwrap_or_default()
}

/// What the hero cannot get past, as they stand.
pub fn at(content: &Content, state: &State, restrictions: Restrictions) -> Vec<Blocker> {
    let search = Search::new(content, Budget::steps(STEPS), restrictions);
    Survey::of(&search.start(state)).blockers
}

/// The line as far as the hero's last moment alive on its deepest stage, within the restrictions.
fn deepest<'a>(start: Play<'a>, line: &[Command]) -> Play<'a> {
    let search = start.search;
    let mut state = start.state.clone();
    let (mut stage, mut length) = (state.stage, 0);
    for (index, &command) in line.iter().enumerate() {
        _ = step(&mut state, search.content, command, &mut Vec::new());
        let has_fought = state.tally.damage_dealt > start.state.tally.damage_dealt;
        if state.is_over() || has_fought && !search.restrictions.fighting {
            break;
        }
        if state.stage >= stage {
            (stage, length) = (state.stage, index + 1);
        }
    }
    let mut play = start;
    for &command in &line[..length] {
        play.act(command);
    }
    play
}

/// Gets past whatever is in the way, for as long as that can be done.
fn pressed_on(mut play: Play) -> (Play, Vec<Blocker>) {
    loop {
        while play.state.phase != Phase::Dungeon && play.act(Command::Leave) {}
        let survey = Survey::of(&play);
        match survey.onward {
            Some(onward) if !play.search.meter.is_spent() => play = onward,
            _ => return (play, survey.blockers),
        }
    }
}

/// Greater is nearer to a win.
fn nearness(play: &Play) -> impl Ord + use<> {
    let level = &play.state.level;
    let guards = level.stairs_guards.as_ref().map_or(0, |glyphs| level.guards(glyphs).count());
    (
        play.state.stage,
        play.find_paths(|_| false).reached.len(),
        Reverse(guards + level.kills_left as usize),
        play.state.hero.hp,
    )
}

/// Tries everything that stands between the hero and the stairs, or what it takes to get there.
struct Survey<'a> {
    blockers: Vec<Blocker>,
    /// The line beyond the first that gave way.
    onward: Option<Play<'a>>,
    /// The cells that the hero needs to get to.
    goals: BTreeSet<Pos>,
}

impl<'a> Survey<'a> {
    fn of(play: &Play<'a>) -> Self {
        let state = &play.state;
        let level = &state.level;
        let stairs = level.tiles.positions().filter(|&pos| level.tile(pos) == Tile::Stairs);
        let mut survey = Self { blockers: Vec::new(), onward: None, goals: stairs.collect() };
        if state.phase != Phase::Dungeon || state.is_over() || play.is_too_bulky() {
            return survey;
        }
        survey.sealed_stairs(play);
        let in_reach = play.find_paths(|_| false);
        let is_beyond = |pos: Pos, tile: Tile| {
            let is_at_hand = pos.neighbours().into_iter().any(|side| in_reach.cost(side).is_some());
            (tile.may_open() || tile == Tile::Stairs) && !is_at_hand
        };
        let seen = play.sightings();
        let mut untried = Vec::new();
        for sighting in &seen {
            let beyond = Flood::new(&level.tiles, sighting.pos, Flood::NO_LIMIT, is_beyond);
            play.search.meter.charge(1 + beyond.reached().len() / 24);
            untried.push((sighting, beyond));
        }
        // A blocker may add goals, such as the key to a door.
        while let Some(index) = untried
            .iter()
            .position(|(_, beyond)| survey.goals.iter().any(|&goal| beyond.distance(goal).is_some()))
            && survey.blockers.len() < MOST_BLOCKERS
        {
            survey.try_to_pass(play, untried.remove(index).0);
        }
        survey
    }

    fn add(&mut self, play: &Play, kind: Obstacle, name: &str, pos: Pos, why: &str) {
        self.note(Blocker::new(
            kind,
            name,
            play.state.depth,
            pos,
            format!("The {} at {pos} {why}.", noun(name)),
        ));
    }

    fn note(&mut self, blocker: Blocker) {
        if !self.blockers.contains(&blocker) {
            self.blockers.push(blocker);
        }
    }

    fn sealed_stairs(&mut self, play: &Play) {
        let level = &play.state.level;
        let Some(&stairs) = self.goals.first() else { return };
        let mut waits = Vec::new();
        if level.kills_left > 0 {
            let alive = counted(level.monsters.len(), "monster");
            waits.push(format!("{}, with {alive} left", counted(level.kills_left, "more kill")));
            self.goals.extend(level.monsters.iter().map(|monster| monster.pos));
        }
        if let Some(glyphs) = &level.stairs_guards {
            waits.push(self.deaths(play, glyphs));
        }
        if !waits.is_empty() {
            let reason = format!("The stairs at {stairs} wait for {}.", waits.join(", and for "));
            self.blockers.push(Blocker::new(Obstacle::Stairs, "Stairs", play.state.depth, stairs, reason));
        }
    }

    /// "the death of the Goblin at (3, 1)". The guards become goals.
    fn deaths(&mut self, play: &Play, glyphs: &str) -> String {
        let guards: Vec<&Actor> = play.state.level.guards(glyphs).collect();
        self.goals.extend(guards.iter().map(|guard| guard.pos));
        if guards.len() > MOST_PLACES {
            return format!("the death of {} guards", guards.len());
        }
        let named =
            |guard: &&Actor| format!("the {} at {}", noun(&play.data()[guard.kind()].name), guard.pos);
        format!("the death of {}", guards.iter().map(named).collect::<Vec<_>>().join(" and "))
    }

    fn try_to_pass(&mut self, play: &Play<'a>, sighting: &Sighting) {
        let Some(mut near) = play.tried(|_| true) else { return };
        for &pos in &sighting.path {
            if !near.healing_if_fatal(|play| play.state.monster_at(pos).is_some() || play.step_to(pos))
                || near.state.hero.pos != pos
            {
                return match near.state.monster_at(pos) {
                    Some(_) => self.try_to_beat(near, pos),
                    None => self.hazard(&near, pos),
                };
            }
        }
        let pos = sighting.pos;
        match sighting.sight {
            Sight::Fixture => self.try_to_open(near, pos),
            Sight::Monster => {
                // A follower comes to meet the hero.
                let monster =
                    play.state.monster_at(pos).and_then(|index| near.state.level.monsters.get(index));
                if let Some(pos) = monster.map(|monster| monster.pos) {
                    self.try_to_beat(near, pos);
                }
            }
            Sight::Spoils => {
                for place in transfer::places_in_reach(&near.state) {
                    near.act(Command::TakeAll(place));
                }
                if near.state.hero.belongings(play.data()) != play.state.hero.belongings(play.data()) {
                    self.pass(near);
                }
            }
            Sight::Stairs => {
                if near.step_to(pos) {
                    self.pass(near);
                }
            }
        }
    }

    fn pass(&mut self, beyond: Play<'a>) {
        self.onward.get_or_insert(beyond);
    }

    fn hazard(&mut self, play: &Play, pos: Pos) {
        let (state, data) = (&play.state, play.data());
        if play.search.meter.is_spent() {
            return;
        }
        let by = match (state.level.covering(pos, data).next(), state.level.terrain.get(&pos)) {
            (Some((monster, _)), _) => monster.origin(),
            (None, Some(&terrain)) => Origin::Terrain(terrain),
            (None, None) => match state.level.loose.at(pos).first() {
                Some(lying) => Origin::Item(lying.item.def),
                None => return,
            },
        };
        let name = data.origin_name(by);
        let reason = format!(
            "The {} would kill the hero, who has {} HP, on the step to {pos}.",
            noun(name),
            state.hero.hp
        );
        self.note(Blocker::new(Obstacle::Hazard, name, state.depth, pos, reason));
    }

    fn try_to_beat(&mut self, near: Play<'a>, pos: Pos) {
        let (state, data) = (&near.state, near.data());
        let Some(index) = state.monster_at(pos) else { return };
        let why = if near.search.restrictions.fighting {
            if let Some(win) = near.cheapest_kill(pos) {
                return self.pass(win);
            }
            let hp = state.hero.hp;
            match cost_of_fight(&near, index) {
                None => "cannot be beaten with anything that the hero has".into(),
                Some(cost) if cost >= hp => format!("would cost {cost} HP, and the hero has {hp}"),
                Some(_) => return,
            }
        } else {
            "is in the way, and fighting is forbidden".to_owned()
        };
        self.add(&near, Obstacle::Monster, &data[state.level.monsters[index].kind()].name, pos, &why);
    }

    fn try_to_open(&mut self, near: Play<'a>, pos: Pos) {
        let (state, data) = (&near.state, near.data());
        let Some(fixture) = state.level.fixtures.get(&pos) else { return };
        let def = &data[fixture.def];
        let (kind, why) = if let Some(glyphs) = &fixture.guards {
            (Obstacle::Guards, format!("can be passed only after {}", self.deaths(&near, glyphs)))
        } else if def.kind == FixtureKind::Gate {
            (Obstacle::Fixture, "is shut".into())
        } else if def.kind == FixtureKind::Boulder {
            (Obstacle::Fixture, "is in the way".into())
        } else if fixture.uses_left.is_none() {
            (Obstacle::Fixture, "is in the way, and stays however often it is used".into())
        } else if let Some(used) =
            near.with_each_weapon().iter().find_map(|armed| armed.with_each_offer(pos).pop())
        {
            return self.pass(used);
        } else {
            let Some(offer) = def.offers.first() else { return };
            let asked = fixtures::price(state, fixture.def, offer);
            let price = describe::price(asked, data);
            let why = match (fixtures::check(&state.hero, offer, asked, data), asked.item) {
                (Err(Refusal::CannotPay(_)), Some((item, count)))
                    if fixtures::owned(&state.hero, item, data) < count =>
                {
                    let owned = fixtures::owned(&state.hero, item, data);
                    format!("would take {price}, and the hero has {owned}{}", self.elsewhere(&near, item))
                }
                (Err(Refusal::CannotPay(_)), _) => format!("would take {price}, which the hero cannot pay"),
                (Err(_), _) => "would take a weapon that the hero lacks".into(),
                (Ok(()), _) => return,
            };
            (Obstacle::Price, why)
        };
        self.add(&near, kind, &def.name, pos, &why);
    }

    /// Where on the level there is more of an item out of reach. All its cells become goals.
    fn elsewhere(&mut self, play: &Play, item: ItemId) -> String {
        let level = &play.state.level;
        let mut cells = BTreeSet::new();
        cells.extend(level.loose.all().iter().filter(|it| it.item.def == item).map(|it| it.pos));
        cells.extend(
            level.stashes.iter().filter(|it| it.items.iter().any(|it| it.def == item)).map(|it| it.pos),
        );
        cells.extend(
            level.monsters.iter().filter(|it| it.pack.iter().any(|it| it.def == item)).map(|it| it.pos),
        );
        let in_reach = play.find_paths(|_| false);
        self.goals.extend(&cells);
        cells.retain(|&pos| in_reach.cost(pos).is_none());
        if cells.is_empty() || cells.len() > MOST_PLACES {
            return String::new();
        }
        let places: Vec<String> = cells.iter().map(Pos::to_string).collect();
        format!("; the {} at {} is out of reach", noun(&play.data()[item].name), places.join(" and at "))
    }
}

/// The HP that it takes with the best weapon at hand, however many the hero has. `None` if no number would do.
fn cost_of_fight(play: &Play, monster: usize) -> Option<u32> {
    let (hero, data) = (&play.state.hero, play.data());
    let encounter = Encounter::new(&play.state, monster, data);
    // No hero can have more, and any beyond the maximum would be lost at a level-up, as if the fight had taken them.
    let mut hardiest = Actor { base_max_hp: LARGEST, ..hero.clone() };
    hardiest.hp = hardiest.max_hp(data);
    let weapons = hero.weapon_cycle(data).into_iter();
    let forecasts = weapons.map(|wielded| encounter.forecast(&Actor { wielded, ..hardiest.clone() }));
    forecasts.filter(|it| !it.is_futile && !it.is_fatal()).map(|it| it.hp_lost()).min()
}
