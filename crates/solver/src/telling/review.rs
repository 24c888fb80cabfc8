//! Replays a line from its start and tells it in words. Only a line that wins here becomes a [`Win`].

use super::remains::Remains;
use super::wording::{Act, listed, stage_title};
use engine::content::campaign::Content;
use engine::content::defs::item::Kind;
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
    (end.outcome == Outcome::Won).then(|| Win {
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
    let (data, mut state, mut events) = (&content.data, from.clone(), Vec::new());
    let (mut stays, mut teller, mut lowest_hp) = (Vec::new(), Teller::new(content, from), from.hero.hp);
    let (mut remains, mut tightest, mut used) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
    for (moment, &command) in commands.iter().enumerate() {
        let (stage, hp) = (state.stage, state.hero.hp);
        if matches!(command, Command::Move(dir) if state.tile(state.hero.pos.step(dir)).is_stairs()) {
            remains.insert(stage, Remains::of(&state, content, &used));
        }
        events.clear();
        step(&mut state, content, command, &mut events).ok()?;
        let now = state.hero.hp;
        lowest_hp = lowest_hp.min(now);
        teller.hear(moment, &events, hp, &state);
        for event in &events {
            match *event {
                Event::UsedFixture { pos, .. } => _ = used.insert((stage, pos)),
                Event::FightStarted { monster, pos, .. }
                    if tightest.get(&stage).is_none_or(|&(least, _)| now < least) =>
                {
                    tightest.insert(stage, (now, format!("{} at {pos}", data[monster].name)));
                }
                _ => {}
            }
        }
        if state.stage != stage || state.is_over() {
            stays.push((std::mem::replace(&mut teller, Teller::new(content, &state)).finish(&state), moment));
        }
    }
    if !state.is_over() && content.level(state.stage).is_some() {
        remains.insert(state.stage, Remains::of(&state, content, &used));
    }
    let mut legs = joined(content, stays, teller.finish(&state), state.is_over());
    for leg in legs.iter_mut().rev() {
        (leg.tightest, leg.remains) = (tightest.remove(&leg.stage), remains.remove(&leg.stage));
    }
    Some(Walkthrough { legs, lowest_hp, end: state })
}

/// Ends each stay with its stairs, and folds those in which nothing happens into the one before.
fn joined(content: &Content, stays: Vec<(Leg, usize)>, last: Leg, is_over: bool) -> Vec<Leg> {
    let busy = stays.iter().map(|(leg, _)| leg).chain([&last]).filter(|leg| !leg.route.is_empty());
    let (busy, mut told): (BTreeSet<usize>, _) = (busy.map(|leg| leg.stage).collect(), BTreeSet::new());
    // Each with the moment of its stairs, and whether floors are crossed after them.
    let mut kept: Vec<(Leg, usize, bool)> = Vec::new();
    for (leg, moment) in stays {
        let is_passage = leg.route.is_empty() && (busy.contains(&leg.stage) || told.contains(&leg.stage));
        match kept.last_mut().filter(|(before, ..)| is_passage && before.is_level) {
            Some((before, _, crosses)) => (before.turns, *crosses) = (before.turns + leg.turns, true),
            None => kept.push((Leg { is_return: !told.insert(leg.stage), ..leg }, moment, false)),
        }
    }
    let last = (!is_over).then(|| Leg { is_return: told.contains(&last.stage), ..last });
    let mut next = last.as_ref().map(|leg| leg.stage);
    for (leg, moment, crosses) in kept.iter_mut().rev() {
        let goal = next.replace(leg.stage).and_then(|stage| Some((stage, content.level(stage)?.depth)));
        let stairs = match goal {
            _ if !leg.is_level => continue,
            Some((stage, depth)) if stage < leg.stage => format!("Take the stairs back to level {depth}"),
            _ if !*crosses => "Take the stairs".into(),
            Some((stage, _)) if stage == leg.stage => "Take the stairs, and come back".into(),
            Some((_, depth)) => format!("Take the stairs on to level {depth}"),
            None => "Take the stairs as far as they go".into(),
        };
        leg.route.push(stairs);
        leg.moments.push(*moment);
    }
    kept.into_iter().map(|(leg, ..)| leg).chain(last).collect()
}

/// Collects the lines of one stay.
struct Teller<'a> {
    data: &'a Registry,
    leg: Leg,
    first_turn: u32,
    acts: Vec<(usize, Act)>,
    /// A run of pick-ups, or of brews, that becomes one line, and the moment at which it began.
    haul: (&'static str, Vec<Item>, usize),
    bonus: Option<(usize, &'a str)>,
}

impl<'a> Teller<'a> {
    fn new(content: &'a Content, state: &State) -> Self {
        let (stage, hp_in) = (state.stage, state.hero.hp);
        let (title, is_level) = (stage_title(content, stage), content.level(stage).is_some());
        let leg = Leg { stage, title, is_level, hp_in, ..Leg::default() };
        let (acts, haul, bonus) = Default::default();
        Self { data: &content.data, leg, first_turn: state.turn, acts, haul, bonus }
    }

    fn close_haul(&mut self) {
        let (verb, items, moment) = std::mem::take(&mut self.haul);
        if !items.is_empty() {
            self.acts.push((moment, Act::plain(format!("{verb} {}", listed(items, self.data).join(", ")))));
        }
    }

    fn add(&mut self, moment: usize, verb: &'static str, item: Item) {
        if self.haul.0 != verb {
            self.close_haul();
            self.haul = (verb, Vec::new(), moment);
        }
        self.haul.1.push(item);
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
    fn hear(&mut self, moment: usize, events: &[Event], hp: u32, state: &State) {
        let data = self.data;
        let is_put_on = |item| events.contains(&Event::Equipped { who: Who::Hero, item, granted: false });
        if events.iter().any(|event| matches!(event, Event::Equipped { .. })) {
            self.haul.1.retain(|&gathered| !is_put_on(gathered));
        }
        if let Some(act) = Act::of(events, (hp, state.hero.hp), state.hero.pos, data) {
            self.say(moment, act);
        }
        for event in events {
            match *event {
                Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. }
                    if data[item.def].kind != Kind::Boon && !is_put_on(item) =>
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
        let bonus = self.bonus.map(|(moment, bonus)| (moment, format!("That earns the bonus, {bonus}")));
        let (moments, route) =
            self.acts.iter().map(|(moment, act)| (*moment, act.line())).chain(bonus).unzip();
        Leg { turns: state.turn - self.first_turn, hp_out: state.hero.hp, route, moments, ..self.leg }
    }
}
