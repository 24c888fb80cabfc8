//! Ground that does something to the hero who steps on it, or that nobody can cross.

use super::effect::{Hooks, Trigger};
use super::hook_reader::HookReader;
use super::look::{Hue, read_hue, read_icon, read_light};
use crate::base::position::{Dir, Pos};
use crate::content::toml::Node;

pub const DIRECTIONS: [(&str, Dir); 4] =
    [("up", Dir::Up), ("down", Dir::Down), ("left", Dir::Left), ("right", Dir::Right)];

#[derive(Clone, Debug)]
pub struct TerrainDef {
    pub name: String,
    pub description: String,
    pub icon: char,
    pub hue: Hue,
    pub light: u32,
    pub hooks: Hooks,
    /// It is floor after the hero's first step on it.
    pub once: bool,
    /// Nobody walks on it, but arrows and lines of fire cross it.
    pub blocks: bool,
    /// Nobody steps onto or off it against this direction.
    pub one_way: Option<Dir>,
    /// Where a portal puts the hero. Only a legend makes one, since only a level has cells.
    pub leads_to: Option<Pos>,
}

impl TerrainDef {
    pub fn read(node: &Node, reader: &mut HookReader) -> Self {
        let mut fields = node.fields();
        let terrain = Self {
            name: fields.name(),
            description: fields.prose("description"),
            icon: read_icon(&mut fields, reader.lexicon.edition).unwrap_or(':'),
            hue: read_hue(&mut fields).unwrap_or(Hue::Orange),
            light: read_light(&mut fields).unwrap_or(0),
            hooks: reader.hooks(&mut fields, &[Trigger::Enter]),
            once: fields.get("once").is_some_and(Node::flag),
            blocks: fields.get("blocks").is_some_and(Node::flag),
            one_way: fields.get("one_way").and_then(|node| node.choice("direction", &DIRECTIONS)),
            leads_to: None,
        };
        if terrain.blocks
            && let Some(hook) = node.peek("on_enter")
        {
            hook.key_site.error("nobody enters terrain that blocks; remove `on_enter` or `blocks`");
        }
        terrain
    }

    /// Whether a step onto it may be one that cannot be taken back.
    pub fn is_passage(&self) -> bool {
        self.one_way.is_some() || self.leads_to.is_some()
    }
}
