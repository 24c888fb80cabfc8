//! A level's rules. Each has a trigger, conditions and a list of actions, and names cells by their glyphs.

use super::spawn::Spawn;
use crate::base::position::Pos;
use crate::content::defs::effect::{Effect, Hooks, Origin};
use crate::content::defs::lexicon::{FlagId, ItemId};
use std::collections::{BTreeMap, BTreeSet};

/// A rule's place in the order in which they are written, from 0.
pub type RuleIndex = usize;

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Use,
    Enter,
    Kill,
    Held,
    Released,
    Arrive,
}

#[derive(Clone, Debug)]
pub enum Action {
    Toggle { glyphs: String },
    Place { glyphs: String, like: char },
    Teleport(Pos),
    Effects(Hooks),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub cue: Cue,
    /// Of the cells, or the monsters, that its cue is about.
    pub glyphs: String,
    /// The only offer whose use counts.
    pub choice: Option<usize>,
    pub has: Option<ItemId>,
    pub flag: Option<FlagId>,
    pub unless: Option<FlagId>,
    pub once: bool,
    pub actions: Vec<Action>,
    /// Who is said to cause its effects, and to speak.
    pub origin: Origin,
    /// The line and column of its trigger.
    pub place: (usize, usize),
}

impl Rule {
    pub fn hooks(&self) -> impl Iterator<Item = &Hooks> {
        self.actions
            .iter()
            .filter_map(|action| if let Action::Effects(hooks) = action { Some(hooks) } else { None })
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.hooks().flat_map(Hooks::effects)
    }

    /// The glyphs of the cells that it changes.
    pub fn changed_glyphs(&self) -> impl Iterator<Item = char> {
        self.actions.iter().flat_map(|action| match action {
            Action::Toggle { glyphs } | Action::Place { glyphs, .. } => glyphs.chars(),
            Action::Teleport(_) | Action::Effects(_) => "".chars(),
        })
    }

    /// Where it leaves the hero, if it moves them.
    pub fn destination(&self) -> Option<Pos> {
        self.actions
            .iter()
            .rev()
            .find_map(|action| if let Action::Teleport(pos) = *action { Some(pos) } else { None })
    }

    pub fn is_only_story(&self) -> bool {
        self.hooks().count() == self.actions.len() && self.effects().all(Effect::is_story)
    }

    /// A teleport may end on anything.
    pub fn may_harm(&self) -> bool {
        self.destination().is_some() || !self.effects().all(Effect::is_story)
    }
}

/// Indexed, so that a step costs only the rules that name its cell.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    pub rules: Vec<Rule>,
    pub is_only_story: bool,
    pub may_harm: bool,
    /// Whether any rule is about plates, which monsters press too.
    pub has_plates: bool,
    /// The glyphs of the monsters that something waits for.
    pub posts: BTreeSet<char>,
    /// The glyphs of the cells that some rule changes.
    pub changed: BTreeSet<char>,
    /// These three hold only the glyphs that rules name.
    cells: BTreeMap<char, Vec<Pos>>,
    glyphs: BTreeMap<Pos, char>,
    spawns: BTreeMap<char, Spawn>,
    listeners: BTreeMap<(Cue, char), Vec<RuleIndex>>,
}

impl Wiring {
    /// Stands for the glyph of a cue that has none.
    pub const NOWHERE: char = '\0';

    pub(super) fn new(
        rules: Vec<Rule>,
        cells: BTreeMap<char, Vec<Pos>>,
        spawns: BTreeMap<char, Spawn>,
        mut posts: BTreeSet<char>,
    ) -> Self {
        let mut listeners: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, rule) in rules.iter().enumerate() {
            for glyph in rule.glyphs.chars() {
                listeners.entry((rule.cue, glyph)).or_default().push(index);
            }
            if rule.cue == Cue::Arrive {
                listeners.entry((rule.cue, Self::NOWHERE)).or_default().push(index);
            } else if rule.cue == Cue::Kill {
                posts.extend(rule.glyphs.chars());
            }
        }
        let changed: BTreeSet<char> = rules.iter().flat_map(Rule::changed_glyphs).collect();
        // A toggle has to know its monster again.
        posts.extend(&changed);
        Self {
            is_only_story: rules.iter().all(Rule::is_only_story),
            may_harm: rules.iter().any(Rule::may_harm),
            has_plates: rules.iter().any(|rule| matches!(rule.cue, Cue::Held | Cue::Released)),
            glyphs: cells.iter().flat_map(|(&glyph, all)| all.iter().map(move |&pos| (pos, glyph))).collect(),
            rules,
            posts,
            changed,
            cells,
            spawns,
            listeners,
        }
    }

    /// What the map has there, if a rule names it.
    pub fn glyph_at(&self, pos: Pos) -> Option<char> {
        self.glyphs.get(&pos).copied()
    }

    pub fn cells_of(&self, glyph: char) -> &[Pos] {
        self.cells.get(&glyph).map_or(&[], Vec::as_slice)
    }

    pub fn cells<'a>(&'a self, glyphs: &'a str) -> impl Iterator<Item = Pos> {
        glyphs.chars().flat_map(|glyph| self.cells_of(glyph)).copied()
    }

    /// What a glyph that a rule names places.
    pub fn spawn(&self, glyph: char) -> &Spawn {
        &self.spawns[&glyph]
    }

    pub fn listeners(&self, cue: Cue, glyph: char) -> &[RuleIndex] {
        self.listeners.get(&(cue, glyph)).map_or(&[], Vec::as_slice)
    }

    pub fn listeners_at(&self, cue: Cue, pos: Pos) -> &[RuleIndex] {
        self.glyph_at(pos).map_or(&[], |glyph| self.listeners(cue, glyph))
    }

    /// The rules for which it matters what a cell bears.
    pub fn plate_rules(&self, pos: Pos) -> impl Iterator<Item = RuleIndex> {
        self.listeners_at(Cue::Held, pos).iter().chain(self.listeners_at(Cue::Released, pos)).copied()
    }

    pub fn may_change(&self, pos: Pos) -> bool {
        self.glyph_at(pos).is_some_and(|glyph| self.changed.contains(&glyph))
    }

    pub fn hooks(&self) -> impl Iterator<Item = &Hooks> {
        self.rules.iter().flat_map(Rule::hooks)
    }

    /// All that rules may put on the map, each with its cell.
    pub fn newcomers(&self) -> impl Iterator<Item = (Pos, &Spawn)> {
        let mut pairs = BTreeSet::new();
        for action in self.rules.iter().flat_map(|rule| &rule.actions) {
            match action {
                Action::Toggle { glyphs } => pairs.extend(glyphs.chars().map(|glyph| (glyph, glyph))),
                Action::Place { glyphs, like } => pairs.extend(glyphs.chars().map(|glyph| (glyph, *like))),
                Action::Teleport(_) | Action::Effects(_) => {}
            }
        }
        pairs.into_iter().flat_map(move |(glyph, like)| {
            self.cells_of(glyph).iter().map(move |&pos| (pos, self.spawn(like)))
        })
    }
}
