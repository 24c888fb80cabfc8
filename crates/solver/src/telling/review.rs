//! Replays a line from its start and tells it in words. Only a line that wins here becomes a [`Win`].

use super::remains::Remains;
use super::wording::{Act, listed, stage_title};
use engine::content::campaign::Content;
use engine::content::defs::item::ItemKind;
use engine::content::registry::Registry;
use engine::game::actor::Who;
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::item::Item;
use engine::game::state::{Outcome, State};
use engine::game::step::step;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub commands: Vec<Command>,
    /// These count from the state that was solved.
    pub turns: u32,
    pub fights: u32,
    pub damage_taken: u64,
    pub lowest_hp: u32,
    /// What the hero still has at the end.
    pub carried: Vec<String>,
    pub legs: Vec<Leg>,
}

/// One stay on a stage, with the floors that are merely crossed afterwards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    pub stage: usize,
    pub title: String,
    pub is_level: bool,
    pub is_return: bool,
    pub turns: u32,
    pub fights: u32,
    pub hp_in: u32,
    pub hp_out: u32,
    /// What to do, in order.
    pub route: Vec<String>,
    /// For each of those, how many commands came before it.
    pub moments: Vec<usize>,
    /// The least HP that a fight left, and the monster that it was against. Only a level's last leg has it.
    pub tightest: Option<(u32, String)>,
    /// The level as it is at the end. Only its last leg has it.
    pub remains: Option<Remains>,
}

pub struct Walkthrough {
    pub legs: Vec<Leg>,
    pub lowest_hp: u32,
    pub end: State,
}

pub fn replay(content: &Content, from: &State, commands: Vec<Command>) -> Option<Win> {
    let Walkthrough { legs, lowest_hp, end } = walkthrough(content, from, &commands)?;
    if end.outcome != Outcome::Won {
        return None;
    }
    Some(Win {
        turns: end.turn - from.turn,
        fights: end.tally.fights - from.tally.fights,
        damage_taken: end.tally.damage_taken - from.tally.damage_taken,
        lowest_hp,
        carried: listed(end.hero.belongings(&content.data), &content.data),
        commands,
        legs,
    })
}

/// `None` if the rules refuse a command.
pub fn walkthrough(content: &Content, from: &State, commands: &[Command]) -> Option<Walkthrough> {
    let data = &content.data;
    let mut state = from.clone();
    let mut events = Vec::new();
    let mut stays = Vec::new();
    let mut writer = LegWriter::new(content, from);
    let mut lowest_hp = from.hero.hp;
    let mut remains = BTreeMap::new();
    let mut tightest = BTreeMap::new();
    let mut used = BTreeSet::new();
    for (moment, &command) in commands.iter().enumerate() {
        let stage = state.stage;
        let hp = state.hero.hp;
        if matches!(command, Command::Move(dir) if state.tile(state.hero.pos.step(dir)).is_stairs()) {
            remains.insert(stage, Remains::of(&state, content, &used));
        }
        events.clear();
        step(&mut state, content, command, &mut events).ok()?;
        let now = state.hero.hp;
        lowest_hp = lowest_hp.min(now);
        writer.note_command(moment, &events, hp, &state);
        for event in &events {
            // A level-up may heal before the command is over.
            if let Some((Who::Hero, _, hp)) = event.harm() {
                lowest_hp = lowest_hp.min(hp);
            }
            match *event {
                Event::UsedFixture { pos, .. } => {
                    used.insert((stage, pos));
                }
                Event::FightStarted { monster, pos, .. }
                    if tightest.get(&stage).is_none_or(|&(least, _)| now < least) =>
                {
                    tightest.insert(stage, (now, format!("{} at {pos}", data[monster].name)));
                }
                _ => {}
            }
        }
        if state.stage != stage || state.is_over() {
            stays.push(Stay { leg: writer.finish(&state), stairs_moment: moment, crosses_floors: false });
            writer = LegWriter::new(content, &state);
        }
    }
    if !state.is_over() && content.level(state.stage).is_some() {
        remains.insert(state.stage, Remains::of(&state, content, &used));
    }
    let mut legs = joined(content, stays, writer.finish(&state), state.is_over());
    for leg in legs.iter_mut().rev() {
        leg.tightest = tightest.remove(&leg.stage);
        leg.remains = remains.remove(&leg.stage);
    }
    Some(Walkthrough { legs, lowest_hp, end: state })
}

/// A leg that the hero has left.
struct Stay {
    leg: Leg,
    stairs_moment: usize,
    /// Whether floors on which nothing happens are crossed after its stairs.
    crosses_floors: bool,
}

/// Ends each stay with its stairs, and folds those in which nothing happens into the one before.
fn joined(content: &Content, stays: Vec<Stay>, mut last: Leg, is_over: bool) -> Vec<Leg> {
    let all = stays.iter().map(|stay| &stay.leg).chain([&last]);
    let busy: BTreeSet<usize> = all.filter(|leg| !leg.route.is_empty()).map(|leg| leg.stage).collect();
    let mut told = BTreeSet::new();
    let mut kept: Vec<Stay> = Vec::new();
    for mut stay in stays {
        let stage = stay.leg.stage;
        let is_passage = stay.leg.route.is_empty() && (busy.contains(&stage) || told.contains(&stage));
        match kept.last_mut() {
            Some(before) if is_passage && before.leg.is_level => {
                before.leg.turns += stay.leg.turns;
                before.crosses_floors = true;
            }
            _ => {
                stay.leg.is_return = !told.insert(stage);
                kept.push(stay);
            }
        }
    }
    let mut next = if is_over { None } else { Some(last.stage) };
    for stay in kept.iter_mut().rev() {
        if stay.leg.is_level {
            let line = stairs_line(content, stay, next);
            stay.leg.route.push(line);
            stay.leg.moments.push(stay.stairs_moment);
        }
        next = Some(stay.leg.stage);
    }
    let mut legs: Vec<Leg> = kept.into_iter().map(|stay| stay.leg).collect();
    if !is_over {
        last.is_return = told.contains(&last.stage);
        legs.push(last);
    }
    legs
}

/// `next` is the stage of the next leg that is told.
fn stairs_line(content: &Content, stay: &Stay, next: Option<usize>) -> String {
    let goal = next.and_then(|stage| Some((stage, content.level(stage)?.depth)));
    match goal {
        Some((stage, depth)) if stage < stay.leg.stage => format!("Take the stairs back to level {depth}"),
        _ if !stay.crosses_floors => "Take the stairs".into(),
        Some((stage, _)) if stage == stay.leg.stage => "Take the stairs, and come back".into(),
        Some((_, depth)) => format!("Take the stairs on to level {depth}"),
        None => "Take the stairs as far as they go".into(),
    }
}

/// A run of pick-ups, or of brews, that becomes one line.
#[derive(Default)]
struct Haul {
    verb: &'static str,
    items: Vec<Item>,
    /// When it began.
    moment: usize,
}

/// Collects the lines of one stay.
struct LegWriter<'a> {
    data: &'a Registry,
    leg: Leg,
    first_turn: u32,
    acts: Vec<(usize, Act)>,
    haul: Haul,
    bonus: Option<(usize, &'a str)>,
}

impl<'a> LegWriter<'a> {
    fn new(content: &'a Content, state: &State) -> Self {
        let stage = state.stage;
        let hp_in = state.hero.hp;
        let title = stage_title(content, stage);
        let is_level = content.level(stage).is_some();
        let leg = Leg { stage, title, is_level, hp_in, ..Leg::default() };
        Self {
            data: &content.data,
            leg,
            first_turn: state.turn,
            acts: Vec::new(),
            haul: Haul::default(),
            bonus: None,
        }
    }

    fn close_haul(&mut self) {
        let Haul { verb, items, moment } = std::mem::take(&mut self.haul);
        if !items.is_empty() {
            self.acts.push((moment, Act::plain(format!("{verb} {}", listed(items, self.data).join(", ")))));
        }
    }

    fn add(&mut self, moment: usize, verb: &'static str, item: Item) {
        if self.haul.verb != verb {
            self.close_haul();
            self.haul = Haul { verb, items: Vec::new(), moment };
        }
        self.haul.items.push(item);
    }

    fn say(&mut self, moment: usize, mut act: Act) {
        self.close_haul();
        let goes_on = |(_, last): &mut (usize, Act)| {
            act.series.is_some() && last.series == act.series && !last.is_final
        };
        if let Some((before, after)) = self.acts.pop_if(goes_on).and_then(|(_, last)| last.hp) {
            act.hp = Some((before, act.hp.map_or(after, |(_, now)| now)));
        }
        self.acts.push((moment, act));
    }

    /// `hp` is from before the command, and `state` from after it.
    fn note_command(&mut self, moment: usize, events: &[Event], hp: u32, state: &State) {
        let data = self.data;
        let is_put_on = |item| events.contains(&Event::Equipped { who: Who::Hero, item, granted: false });
        if events.iter().any(|event| matches!(event, Event::Equipped { .. })) {
            self.haul.items.retain(|&gathered| !is_put_on(gathered));
        }
        if let Some(act) = Act::of(events, hp, &state.hero, data) {
            self.say(moment, act);
        }
        for event in events {
            match *event {
                Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. }
                    if data[item.def].kind != ItemKind::Boon && !is_put_on(item) =>
                {
                    self.add(moment, "Gather", item)
                }
                Event::Brewed { recipe, .. } => self.add(moment, "Brew", Item::stack(data[recipe].potion, 1)),
                Event::BonusEarned(bonus) => self.bonus = Some((moment, &data[bonus].name)),
                Event::FightStarted { .. } => self.leg.fights += 1,
                _ => {}
            }
        }
    }

    fn finish(mut self, state: &State) -> Leg {
        self.close_haul();
        if let Some((moment, bonus)) = self.bonus {
            self.acts.push((moment, Act::plain(format!("That earns the bonus, {bonus}"))));
        }
        let (moments, route) = self.acts.iter().map(|(moment, act)| (*moment, act.line())).unzip();
        Leg { turns: state.turn - self.first_turn, hp_out: state.hero.hp, route, moments, ..self.leg }
    }
}
