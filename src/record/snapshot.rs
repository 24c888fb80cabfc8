//! The state after some entry of a journal, in wire structs of its own.
//!
//! It only saves time: one that is missing, damaged or of another version is passed over, and the journal replayed.

use super::folder::Folder;
use super::journal::Chain;
use crate::base::position::Pos;
use crate::content::campaign::Content;
use crate::content::defs::lexicon::{BuffId, ItemId, MonsterId, PatchId, RecipeId};
use crate::files::home::replace_file;
use crate::game::actor::{Actor, Buff, Tag, Who, Worn};
use crate::game::floor::{Container, Floor, Lying, Stash};
use crate::game::item::Item;
use crate::game::rules::stages;
use crate::game::state::{Phase, State, Tally};
use serde::{Deserialize, Serialize};
use std::io;

/// Raised when these structs change, or the way in which content is numbered.
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    version: u32,
    pub entries: usize,
    pub chain: Chain,
    pub log_bytes: usize,
    pub log_checksum: u32,
    state: WireState,
}

#[derive(Debug, Serialize, Deserialize)]
struct WireState {
    stage: usize,
    depth: u32,
    forage_turns: Option<u32>,
    mixing: bool,
    turn: u32,
    pace: u32,
    hero: WireActor,
    monsters: Vec<WireActor>,
    floor: Vec<(WirePos, WireItem, bool)>,
    /// A corpse has its monster's kind; a chest has none.
    stashes: Vec<(WirePos, Option<u32>, Vec<WireItem>)>,
    kills_left: u32,
    purchases: u32,
    brewed: Vec<u32>,
    bonuses: Vec<u32>,
    titled: bool,
    tally: (u32, u32, u64, u64, u32, u32),
}

#[derive(Debug, Serialize, Deserialize)]
struct WireActor {
    monster: Option<u32>,
    pos: WirePos,
    /// HP, base maximum HP, base strength, XP, XP level, gold, shop tokens.
    numbers: [u32; 7],
    /// Tag, item, and the tag of its giver.
    worn: Vec<(u32, WireItem, Option<u32>)>,
    wielded: Option<u32>,
    buffs: Vec<WireBuff>,
    /// Pack, satchel, basket.
    bags: [Vec<WireItem>; 3],
    provoked: bool,
    last_tag: u32,
}

type WirePos = (i32, i32);
/// Definition, count, tier, damage, attacks, unusual.
type WireItem = (u32, u32, u8, u32, u32, bool);
/// Tag, definition, tier, turns left, and the tag of its source.
type WireBuff = (u32, u32, u8, Option<u32>, Option<u32>);

impl Snapshot {
    /// Only of a run that is still being played.
    pub fn of(state: &State, entries: usize, chain: Chain, log: &str) -> Self {
        let corpse_of =
            |stash: &Stash| if let Container::Corpse(kind) = stash.container { Some(kind.0) } else { None };
        let tally = state.tally;
        let state = WireState {
            stage: state.stage,
            depth: state.depth,
            forage_turns: if let Phase::Forage { turns_left } = state.phase {
                Some(turns_left)
            } else {
                None
            },
            mixing: state.phase == Phase::Mixing,
            turn: state.turn,
            pace: state.pace,
            hero: wire_actor(&state.hero),
            monsters: state.monsters.iter().map(wire_actor).collect(),
            floor: state
                .floor
                .all()
                .iter()
                .map(|it| ((it.pos.x, it.pos.y), wire_item(&it.item), it.dropped))
                .collect(),
            stashes: state
                .stashes
                .iter()
                .map(|it| ((it.pos.x, it.pos.y), corpse_of(it), wire_items(&it.items)))
                .collect(),
            kills_left: state.kills_left,
            purchases: state.purchases,
            brewed: state.brewed.iter().map(|recipe| recipe.0).collect(),
            bonuses: state.bonuses.iter().map(|patch| patch.0).collect(),
            titled: state.titled,
            tally: (
                tally.fights,
                tally.kills,
                tally.damage_dealt,
                tally.damage_taken,
                tally.potions_drunk,
                tally.weapons_broken,
            ),
        };
        Self {
            version: VERSION,
            entries,
            chain,
            log_bytes: log.len(),
            log_checksum: crc32fast::hash(log.as_bytes()),
            state,
        }
    }

    pub fn write(&self, folder: &Folder) -> io::Result<()> {
        replace_file(&folder.snapshot(), Chain::default().seal(&serde_json::to_string(self)?).as_bytes())
    }

    pub fn read(folder: &Folder) -> Option<Self> {
        let bytes = std::fs::read(folder.snapshot()).ok()?;
        serde_json::from_str(Chain::default().open(&bytes)?)
            .ok()
            .filter(|snapshot: &Self| snapshot.version == VERSION)
    }

    /// `None` if it names something that the content does not have.
    pub fn restore(&self, content: &Content, seed: u64) -> Option<State> {
        let (wire, data, reader) = (&self.state, &content.data, Reader(content));
        // The terrain is not stored: the seed lays it out again.
        let mut state = State::new(content, seed, &mut Vec::new());
        if wire.stage != state.stage {
            stages::enter(
                &mut state,
                content,
                known(wire.stage as u32, &content.stages)? as usize,
                &mut Vec::new(),
            );
        }
        let lying = |&((x, y), item, dropped): &(WirePos, WireItem, bool)| {
            Some(Lying { pos: Pos::new(x, y), item: reader.item(item)?, dropped })
        };
        let stash = |((x, y), corpse, items): &(WirePos, Option<u32>, Vec<WireItem>)| {
            let container = reader.monster(*corpse)?.map_or(Container::Chest, Container::Corpse);
            Some(Stash { pos: Pos::new(*x, *y), container, items: reader.items(items)? })
        };
        let (fights, kills, damage_dealt, damage_taken, potions_drunk, weapons_broken) = wire.tally;
        Some(State {
            depth: wire.depth,
            phase: match wire.forage_turns {
                Some(turns_left) => Phase::Forage { turns_left },
                None if wire.mixing => Phase::Mixing,
                None => Phase::Dungeon,
            },
            turn: wire.turn,
            pace: wire.pace,
            hero: reader.actor(&wire.hero)?,
            monsters: wire
                .monsters
                .iter()
                .map(|it| it.monster.and(reader.actor(it)))
                .collect::<Option<_>>()?,
            floor: Floor::new(wire.floor.iter().map(lying).collect::<Option<_>>()?),
            stashes: wire.stashes.iter().map(stash).collect::<Option<_>>()?,
            kills_left: wire.kills_left,
            purchases: wire.purchases,
            brewed: wire
                .brewed
                .iter()
                .map(|&id| known(id, &data.recipes).map(RecipeId))
                .collect::<Option<_>>()?,
            bonuses: wire
                .bonuses
                .iter()
                .map(|&id| known(id, &data.patches).map(PatchId))
                .collect::<Option<_>>()?,
            titled: wire.titled,
            tally: Tally { fights, kills, damage_dealt, damage_taken, potions_drunk, weapons_broken },
            ..state
        })
    }
}

fn known<T>(index: u32, table: &[T]) -> Option<u32> {
    ((index as usize) < table.len()).then_some(index)
}

fn wire_item(item: &Item) -> WireItem {
    (item.def.0, item.count, item.tier, item.damage, item.attacks, item.unusual)
}

fn wire_items(items: &[Item]) -> Vec<WireItem> {
    items.iter().map(wire_item).collect()
}

fn wire_actor(it: &Actor) -> WireActor {
    let number = |tag: Option<Tag>| tag.map(|tag| tag.0);
    WireActor {
        monster: if let Who::Monster(kind) = it.who { Some(kind.0) } else { None },
        pos: (it.pos.x, it.pos.y),
        numbers: [it.hp, it.base_max_hp, it.base_strength, it.xp, it.xp_level, it.gold, it.shop_tokens],
        worn: it
            .worn
            .iter()
            .map(|worn| (worn.tag.0, wire_item(&worn.item), number(worn.granted_by)))
            .collect(),
        wielded: number(it.wielded),
        buffs: it
            .buffs
            .iter()
            .map(|buff| (buff.tag.0, buff.def.0, buff.tier, buff.turns_left, number(buff.source)))
            .collect(),
        bags: [&it.pack, &it.satchel, &it.basket].map(|bag| wire_items(bag)),
        provoked: it.provoked,
        last_tag: it.last_tag.0,
    }
}

struct Reader<'a>(&'a Content);

impl Reader<'_> {
    fn item(&self, (def, count, tier, damage, attacks, unusual): WireItem) -> Option<Item> {
        Some(Item { def: ItemId(known(def, &self.0.data.items)?), count, tier, damage, attacks, unusual })
    }

    fn items(&self, items: &[WireItem]) -> Option<Vec<Item>> {
        items.iter().map(|&item| self.item(item)).collect()
    }

    fn monster(&self, kind: Option<u32>) -> Option<Option<MonsterId>> {
        kind.map_or(Some(None), |kind| Some(Some(MonsterId(known(kind, &self.0.data.monsters)?))))
    }

    fn actor(&self, wire: &WireActor) -> Option<Actor> {
        let [hp, base_max_hp, base_strength, xp, xp_level, gold, shop_tokens] = wire.numbers;
        let worn = |&(tag, item, giver): &(u32, WireItem, Option<u32>)| {
            Some(Worn { tag: Tag(tag), item: self.item(item)?, granted_by: giver.map(Tag) })
        };
        let buff = |&(tag, def, tier, turns_left, source): &WireBuff| {
            let def = BuffId(known(def, &self.0.data.buffs)?);
            Some(Buff { tag: Tag(tag), def, tier, turns_left, source: source.map(Tag) })
        };
        Some(Actor {
            who: self.monster(wire.monster)?.map_or(Who::Hero, Who::Monster),
            pos: Pos::new(wire.pos.0, wire.pos.1),
            hp,
            base_max_hp,
            base_strength,
            xp,
            xp_level,
            gold,
            shop_tokens,
            worn: wire.worn.iter().map(worn).collect::<Option<_>>()?,
            wielded: wire.wielded.map(Tag),
            buffs: wire.buffs.iter().map(buff).collect::<Option<_>>()?,
            pack: self.items(&wire.bags[0])?,
            satchel: self.items(&wire.bags[1])?,
            basket: self.items(&wire.bags[2])?,
            provoked: wire.provoked,
            last_tag: Tag(wire.last_tag),
        })
    }
}
