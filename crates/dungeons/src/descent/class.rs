//! A class, as an entry of `[classes]` gives it and as the data that a run is played with.

use super::offers::table_text;
use engine::base::diagnostic::Source;
use engine::content::defs::effect::Origin;
use engine::content::defs::fixture::Offer;
use engine::content::defs::hook_reader::HookReader;
use engine::content::defs::item::ItemDef;
use engine::content::defs::loot::Roll;
use engine::content::defs::traits::TraitDef;
use engine::content::registry::Registry;
use engine::content::toml::{LARGEST, Node};
use toml::{Table, Value};

/// The ids that its rule and its ability get.
pub const RULE: &str = "calling";
pub const ABILITY: &str = "ability";

#[derive(Clone, Debug)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub description: String,
    pub ending: String,
    /// It is laid over Descent's data.
    pub(super) layer: Source,
}

impl Class {
    pub(super) fn read(id: &str, node: &Node, data: &mut Registry) -> Self {
        let mut fields = node.fields();
        let mut hero = Table::new();
        for (key, least) in
            [("hp", 1), ("strength", 0), ("gold", 0), ("strength_per_level", 0), ("max_hp_per_level", 0)]
        {
            if let Some(number) = fields.optional(key, least..=LARGEST) {
                hero.insert(key.into(), number.into());
            }
        }
        if let Some(hp) = hero.get("hp").cloned() {
            hero.insert("max_hp".into(), hp);
        }
        let kit = fields.list("kit");
        let mut items: Vec<Value> = kit.iter().map(Node::to_value).collect();
        let mut entries = String::new();
        let table_of = |node: &Node| node.to_value().as_table().cloned().unwrap_or_default();

        // The engine's own readers find what is wrong, at its place in the class.
        Roll::read_all(kit, &data.lexicon, &data.items);
        let reader = &mut HookReader {
            lexicon: &data.lexicon,
            buffs: &mut data.buffs,
            story: &mut data.story,
            origin: Origin::Hero,
        };
        if let Some(rule) = fields.get("rule") {
            TraitDef::read(rule, reader);
            hero.insert("traits".into(), vec![RULE].into());
            entries += &table_text(&format!("traits.{RULE}"), &table_of(rule));
        }
        if let Some(ability) = fields.get("ability") {
            let (def, is_valid) =
                ability.site.checked(|| ItemDef::read(ABILITY, ability, reader, data.rules.belt));
            if def.is_ability {
                Offer::of_ability(&def, ability, &data.lexicon, &data.items);
            } else if is_valid {
                ability.key_site.error("this is no ability; write `kind = \"ability\"`");
            }
            items.insert(0, ABILITY.into());
            entries += &table_text(&format!("items.{ABILITY}"), &table_of(ability));
        }
        hero.insert("items".into(), items.into());
        Self {
            id: id.into(),
            name: fields.name(),
            description: fields.prose("description"),
            ending: fields.prose("ending"),
            layer: Source::new(
                "data/8-class.toml",
                table_text("hero", &hero).trim_start().to_owned() + &entries,
            ),
        }
    }
}
