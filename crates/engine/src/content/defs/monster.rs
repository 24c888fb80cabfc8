//! Kinds of monster.

use super::effect::{Brings, Effect, Hooks, Trigger};
use super::hook_reader::HookReader;
use super::lexicon::{BuffId, LootId, MonsterId, TerrainId, TraitId};
use super::look::{Hue, read_glyph, read_hue, read_icon};
use super::stat::Stat;
use super::traits;
use crate::content::toml::{LARGEST, Node};

/// Following floods this far on every turn, so it is kept short.
pub const FARTHEST_FOLLOW: u32 = 100;
const WIDEST_COVER: u32 = 5;

#[derive(Clone, Debug)]
pub struct MonsterDef {
    pub name: String,
    pub description: String,
    pub glyph: char,
    pub hue: Hue,
    pub hp: u32,
    pub strength: u32,
    pub xp: u32,
    pub gold: u32,
    pub follow: u32,
    pub loot: Option<LootId>,
    pub picks_up: bool,
    /// It is shown from the start of a run.
    pub is_boss: bool,
    /// Its own `add`, `multiply` and fight hooks.
    pub nature: Option<BuffId>,
    pub traits: Vec<TraitId>,
    /// Its phases, and what its death does.
    pub hooks: Hooks,
    pub cover: Option<Cover>,
    pub aura: Option<Aura>,
}

/// Cells that cost the hero HP to enter.
#[derive(Clone, Copy, Debug)]
pub struct Cover {
    pub hurt: u32,
    pub reach: u32,
    /// Straight up, down, left and right, instead of all that are so many steps away.
    pub is_line: bool,
}

/// A buff for every other monster that is near.
#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub buff: BuffId,
    /// In steps, through walls. `None` is the whole level.
    pub reach: Option<u32>,
}

impl MonsterDef {
    pub fn read(node: &Node, reader: &mut HookReader) -> Self {
        let mut fields = node.fields();
        let edition = reader.lexicon.edition;
        let glyph = match edition.get(&mut fields, "icon") {
            Some(_) => read_icon(&mut fields, edition),
            None => fields.need("glyph").and_then(read_glyph),
        };
        Self {
            name: fields.name(),
            description: fields.prose("description"),
            glyph: glyph.unwrap_or('M'),
            hue: read_hue(&mut fields).unwrap_or(Hue::Red),
            hp: fields.number("hp", 1..=LARGEST),
            strength: fields.number("strength", 0..=LARGEST),
            xp: fields.optional("xp", 0..=LARGEST).unwrap_or(0),
            gold: fields.optional("gold", 0..=LARGEST).unwrap_or(0),
            follow: fields.optional("follow", 0..=FARTHEST_FOLLOW).unwrap_or(0),
            loot: fields.get("loot").and_then(|node| reader.lexicon.loot.resolve(node)),
            picks_up: fields.get("picks_up").is_some_and(Node::flag),
            is_boss: edition.get(&mut fields, "boss").is_some_and(Node::flag),
            nature: reader.buff(&mut fields, None),
            traits: traits::read_list(&mut fields, reader.lexicon),
            hooks: reader.hooks(&mut fields, &[Trigger::Phase(0), Trigger::Death]),
            cover: edition.get(&mut fields, "covers").map(Cover::read),
            aura: edition.get(&mut fields, "aura").and_then(|node| Aura::read(node, reader)),
        }
    }

    /// What it becomes when it dies, and on which terrain.
    pub fn next_form(&self) -> Option<(MonsterId, Option<TerrainId>)> {
        self.hooks
            .effects()
            .find_map(|it| if let Effect::Become(kind, on) = it { Some((kind, on)) } else { None })
    }

    pub fn spawns(&self) -> impl Iterator<Item = MonsterId> {
        self.hooks.effects().filter_map(|effect| match effect.brings() {
            Brings::Monsters(kind) => Some(kind),
            _ => None,
        })
    }
}

impl Cover {
    fn read(node: &Node) -> Self {
        let mut fields = node.fields();
        let line = fields.optional("line", 1..=FARTHEST_FOLLOW);
        let reach = fields.optional("reach", 1..=WIDEST_COVER);
        if line.is_some() && reach.is_some() {
            node.site.error("it covers lines or the cells around it; keep one of `line` and `reach`");
        }
        Self {
            hurt: fields.number("hurt", 1..=LARGEST),
            reach: line.or(reach).unwrap_or(1),
            is_line: line.is_some(),
        }
    }
}

impl Aura {
    fn read(node: &Node, reader: &mut HookReader) -> Option<Self> {
        let mut fields = node.fields();
        let reach = fields.optional("reach", 1..=FARTHEST_FOLLOW);
        let (buff, is_valid) = node.site.checked(|| reader.buff(&mut fields, None));
        match buff.map(|buff| &reader.buffs[buff.0 as usize]) {
            None if is_valid && !fields.has_typo_for(&["add", "multiply"]) => {
                node.site.error("this aura does nothing; give it `add`, `multiply` or a hook");
            }
            Some(buff) if buff.stats().any(|stat| stat == Stat::MaxHp) => {
                node.site
                    .error("an aura cannot change `max_hp`; shield with `armour`, `harm` or `cap` instead");
            }
            _ => {}
        }
        Some(Self { buff: buff?, reach })
    }
}

/// Reports monsters that spawn their own kind, or each other: their XP and gold would have no end.
pub fn check_spawn_chains(monsters: &[MonsterDef], nodes: &[(&str, &Node)]) {
    // Every spawner is suspect, until all that it spawns has been cleared.
    let mut endless: Vec<bool> = monsters.iter().map(|def| def.spawns().next().is_some()).collect();
    while let Some(at) = (0..monsters.len())
        .find(|&at| endless[at] && monsters[at].spawns().all(|kind| !endless[kind.0 as usize]))
    {
        endless[at] = false;
    }
    for ((id, node), _) in nodes.iter().zip(endless).filter(|&(_, is_endless)| is_endless) {
        let site = node.peek("on_death").or(node.peek("phases")).map_or(node.key_site, |hook| hook.site);
        site.error(&format!(
            "what `{id}` spawns would go on spawning for ever; end the chain with a monster that does not"
        ));
    }
}
