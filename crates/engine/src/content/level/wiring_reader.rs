//! Reading a level's `[[when]]` tables, and where its portals lead.

use super::layout::MapRow;
use super::spawn::Spawn;
use super::tile::{HERO, Tile};
use super::wiring::{Action, Cue, Rule, Wiring};
use crate::base::position::Pos;
use crate::base::text::composed;
use crate::content::defs::effect::Origin;
use crate::content::defs::hook_reader::{HookReader, MOST_EFFECTS};
use crate::content::defs::lexicon::WiringId;
use crate::content::defs::look::glyph_of;
use crate::content::registry::Registry;
use crate::content::toml::{Fields, Node, Site};
use std::collections::{BTreeMap, BTreeSet};

const MOST_RULES: usize = 10_000;
/// That all of a level's rules change, or weigh as plates, together. It bounds the work of one command.
const MOST_CELLS: usize = 100_000;

const CUES: [(&str, Cue); 6] = [
    ("use", Cue::Use),
    ("enter", Cue::Enter),
    ("kill", Cue::Kill),
    ("held", Cue::Held),
    ("released", Cue::Released),
    ("arrive", Cue::Arrive),
];

pub struct WiringReader<'n, 'a> {
    rules: &'n [Node<'a>],
    /// The key of each portal's legend entry, with its destination.
    portals: Vec<(&'n str, &'n Node<'a>)>,
    /// Every glyph that is named, with its cells.
    cells: BTreeMap<char, Vec<Pos>>,
    spawns: BTreeMap<char, Spawn>,
    /// Then a glyph that is missing may only be unread.
    is_legend_broken: bool,
    cells_worked_on: usize,
}

fn glyphs_in(node: &Node) -> impl Iterator<Item = char> {
    composed(node.as_text().unwrap_or("")).filter(|glyph| !glyph.is_whitespace())
}

impl<'n, 'a> WiringReader<'n, 'a> {
    pub fn new(root: &'n Node<'a>) -> Self {
        let mut rules = &[][..];
        match root.peek("when") {
            Some(table) if table.is_table() => {
                table.key_site.error("a rule begins with `[[when]]`, in double brackets")
            }
            Some(list) => rules = list.list(),
            None => {}
        }
        if let Some(excess) = rules.get(MOST_RULES) {
            excess.site.error("too many rules; a level has at most 10,000");
            rules = &[];
        }
        let legend = root.peek("legend").into_iter().filter(|it| it.is_table()).flat_map(Node::entries);
        let portals = legend.filter_map(|(key, entry)| Some((key, entry.peek("portal")?))).collect();
        let mut reader = Self {
            rules,
            portals,
            cells: BTreeMap::new(),
            spawns: BTreeMap::new(),
            is_legend_broken: false,
            cells_worked_on: 0,
        };
        let mut named = reader.values_in_rows(&["toggle", "place", "as", "teleport"]);
        named.extend(rules.iter().flat_map(|rule| CUES.iter().filter_map(|(key, _)| rule.peek(key))));
        named.extend(reader.portals.iter().map(|&(_, destination)| destination));
        reader.cells = named.into_iter().flat_map(glyphs_in).map(|glyph| (glyph, Vec::new())).collect();
        reader
    }

    fn values_in_rows(&self, keys: &[&str]) -> Vec<&'n Node<'a>> {
        let lists = self.rules.iter().filter_map(|rule| rule.peek("do")).filter(|list| list.is_list());
        lists.flat_map(Node::list).flat_map(|row| keys.iter().filter_map(|key| row.peek(key))).collect()
    }

    /// The glyphs that name where the hero or a thing is put.
    pub fn markers(&self) -> Vec<(char, Site<'a>)> {
        let mut named = self.values_in_rows(&["place", "teleport"]);
        named.extend(self.portals.iter().map(|&(_, destination)| destination));
        named.into_iter().flat_map(|node| glyphs_in(node).map(|glyph| (glyph, node.site))).collect()
    }

    pub fn names(&self, glyph: char) -> bool {
        self.cells.contains_key(&glyph)
    }

    /// Finds the cells of the glyphs that are named, and what those place.
    pub fn survey(&mut self, rows: &[MapRow], legend: &BTreeMap<char, Spawn>, is_legend_broken: bool) {
        self.is_legend_broken = is_legend_broken;
        if self.cells.is_empty() {
            return;
        }
        for (y, row) in (0..).zip(rows) {
            for (x, glyph) in (0..).zip(composed(row.text)) {
                if let Some(cells) = self.cells.get_mut(&glyph) {
                    cells.push(Pos::new(x, y));
                }
            }
        }
        let portals = self.portals.iter().flat_map(|(key, _)| key.chars());
        for glyph in self.cells.keys().copied().chain(portals) {
            let plain = if glyph == HERO { Some(Tile::Floor) } else { Tile::of(glyph) };
            if let Some(spawn) = legend.get(&glyph).cloned().or(plain.map(Spawn::Tile)) {
                self.spawns.insert(glyph, spawn);
            }
        }
    }

    /// Adds the rules to `data`, and gives the portals their destinations there.
    pub fn finish(
        mut self,
        guard_lists: &[(String, (usize, usize))],
        data: &mut Registry,
    ) -> Option<WiringId> {
        if !data.edition.new_keys {
            return None;
        }
        for &(key, destination) in &self.portals {
            let leads_to = self.destination(destination);
            if let Some(&Spawn::Terrain(portal)) = key.chars().next().and_then(|it| self.spawns.get(&it)) {
                data.terrain[portal.0 as usize].leads_to = leads_to;
            }
        }
        let rules: Vec<Rule> = self.rules.iter().filter_map(|node| self.rule(node, data)).collect();
        if rules.is_empty() {
            return None;
        }
        let guards = guard_lists.iter().flat_map(|(glyphs, _)| glyphs.chars()).collect();
        self.cells.retain(|glyph, _| self.spawns.contains_key(glyph));
        let wiring = Wiring::new(rules, self.cells, self.spawns, guards);
        data.has_harmful_rules |= wiring.may_harm;
        data.wirings.push(wiring);
        Some(WiringId(data.wirings.len() as u32 - 1))
    }

    fn rule(&mut self, node: &Node, data: &mut Registry) -> Option<Rule> {
        let mut fields = node.fields();
        let written: Vec<_> = CUES.iter().filter_map(|&(key, cue)| Some((cue, fields.get(key)?))).collect();
        let choice = fields.get("choice");
        let has = fields.get("has").and_then(|node| data.lexicon.items.resolve(node));
        let flag = fields.get("flag").map(|node| data.story.flag(node));
        let unless = fields.get("unless").map(|node| data.story.flag(node));
        let once = fields.get("once").is_some_and(Node::flag);
        let list = fields.need("do");
        let keys = CUES.map(|(key, _)| key);
        let (cue, trigger) = match written[..] {
            [only] => only,
            [_, (_, second), ..] => {
                second.key_site.error("a rule has one trigger; write another `[[when]]` for this one");
                return None;
            }
            [] if fields.has_typo_for(&keys) || !node.is_table() => return None,
            [] => {
                node.site.error(&format!("this rule has no trigger; add one of: {}", keys.join(", ")));
                return None;
            }
        };
        if let Some(choice) = choice.filter(|_| cue != Cue::Use) {
            choice.key_site.error("only a `use` has a choice; remove this");
        }
        let glyphs = self.cue_glyphs(cue, trigger);
        let origin = match glyphs.chars().next().and_then(|glyph| self.spawns.get(&glyph)) {
            Some(&Spawn::Fixture { def, .. }) if cue == Cue::Use => Origin::Fixture(def),
            Some(&Spawn::Monster(kind)) if cue == Cue::Kill => Origin::Monster(kind),
            Some(&Spawn::Terrain(terrain)) => Origin::Terrain(terrain),
            _ => Origin::Rule,
        };
        Some(Rule {
            cue,
            glyphs,
            choice: choice.map(|node| node.number(1..=9) as usize - 1),
            has,
            flag,
            unless,
            once,
            actions: self.actions(list?, origin, data),
            origin,
            place: trigger.site.place(),
        })
    }

    fn cue_glyphs(&mut self, cue: Cue, trigger: &Node) -> String {
        match cue {
            Cue::Arrive => {
                if trigger.site.checked(|| trigger.flag()) == (false, true) {
                    trigger.site.error("this would never run; write `arrive = true`");
                }
                String::new()
            }
            // Its monsters may be placed by another rule.
            Cue::Kill => self.glyphs(trigger, false),
            Cue::Use | Cue::Enter => self.glyphs(trigger, true),
            Cue::Held | Cue::Released => self.glyphs_to_work_on(trigger),
        }
    }

    fn actions(&mut self, list: &Node, origin: Origin, data: &mut Registry) -> Vec<Action> {
        let rows = list.list();
        if let Some(excess) = rows.get(MOST_EFFECTS) {
            excess.site.error(&format!("too many effects; a rule holds at most {MOST_EFFECTS}"));
        } else if rows.is_empty() && list.is_list() {
            list.site.error("this rule does nothing; write an effect such as { toggle = \"g\" }");
        }
        let mut actions = Vec::new();
        for row in rows {
            let mut fields = row.fields();
            actions.extend(self.map_actions(&mut fields));
            let Registry { lexicon, buffs, story, .. } = data;
            let hooks = HookReader { lexicon, buffs, story, origin }.rule_row(row, &mut fields);
            if !hooks.all().is_empty() {
                actions.push(Action::Effects(hooks));
            }
        }
        actions
    }

    fn map_actions(&mut self, fields: &mut Fields) -> Vec<Action> {
        let mut actions = Vec::new();
        if let Some(node) = fields.get("toggle") {
            actions.push(Action::Toggle { glyphs: self.glyphs_to_change(node) });
        }
        if let Some(node) = fields.get("place") {
            let glyphs = self.glyphs_to_change(node);
            if let Some(like) = fields.need("as").and_then(|node| self.likeness(node)) {
                actions.push(Action::Place { glyphs, like });
            }
        } else if let Some(stray) = fields.get("as").filter(|_| !fields.has_typo_for(&["place"])) {
            stray.key_site.error("this places nothing; name the cells, as in `place = \"g\"`");
        }
        if let Some(pos) = fields.get("teleport").and_then(|node| self.destination(node)) {
            actions.push(Action::Teleport(pos));
        }
        actions
    }

    /// Each once, and without those that have an error.
    fn glyphs(&self, node: &Node, must_be_drawn: bool) -> String {
        let mut glyphs: BTreeSet<char> = glyphs_in(node).collect();
        if node.text().is_some() && glyphs.is_empty() {
            node.site.error("this names no cell; list glyphs of the map, such as \"g\"");
        }
        glyphs.retain(|glyph| {
            let is_known = self.spawns.contains_key(glyph);
            let is_drawn = self.cells.get(glyph).is_some_and(|cells| !cells.is_empty());
            if !is_drawn && (must_be_drawn || !is_known && !self.is_legend_broken) {
                node.site.error(&format!("the map has no `{glyph}`; draw one, or name another glyph"));
                return false;
            }
            is_known
        });
        glyphs.into_iter().collect()
    }

    fn glyphs_to_work_on(&mut self, node: &Node) -> String {
        let glyphs = self.glyphs(node, true);
        let before = self.cells_worked_on;
        self.cells_worked_on += glyphs.chars().map(|glyph| self.cells[&glyph].len()).sum::<usize>();
        if self.cells_worked_on <= MOST_CELLS {
            return glyphs;
        }
        if before <= MOST_CELLS {
            node.site.error("too many cells; a level's rules change or weigh at most 100,000 in all");
        }
        String::new()
    }

    fn is_stairs(&self, glyph: char) -> bool {
        matches!(self.spawns.get(&glyph), Some(Spawn::Tile(tile)) if tile.is_stairs())
    }

    fn glyphs_to_change(&mut self, node: &Node) -> String {
        let glyphs = self.glyphs_to_work_on(node);
        if glyphs.chars().any(|glyph| self.is_stairs(glyph)) {
            node.site
                .error("stairs cannot be changed; put a gate or a wall in front of them, and change that");
        }
        glyphs
    }

    /// The glyph of an `as`.
    fn likeness(&self, node: &Node) -> Option<char> {
        let text = node.text()?;
        let glyph = glyph_of(text, node.site)?;
        if glyph == HERO || self.is_stairs(glyph) {
            node.site
                .error("neither stairs nor the hero can be placed; hide stairs behind a wall, or `teleport`");
            return None;
        }
        if !self.spawns.contains_key(&glyph) && !self.is_legend_broken {
            node.site.error(&format!("`{glyph}` places nothing; add it to [legend]"));
        }
        self.spawns.contains_key(&glyph).then_some(glyph)
    }

    /// The one cell that a portal or a teleport names.
    fn destination(&self, node: &Node) -> Option<Pos> {
        let glyphs = self.glyphs(node, true);
        let cells: Vec<Pos> = glyphs.chars().flat_map(|glyph| &self.cells[&glyph]).copied().take(2).collect();
        if cells.len() > 1 {
            node.site.error("this names several cells; mark the one to arrive on with a glyph of its own");
        } else if glyphs.chars().any(|glyph| self.is_stairs(glyph)) {
            node.site.error("nobody can be put on stairs; name a cell beside them");
        }
        cells.first().copied()
    }
}
