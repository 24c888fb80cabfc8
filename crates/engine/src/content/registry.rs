//! Everything that `data/` and the mods laid over it define.

use super::bundle::edition_of;
use super::defs::brewing::{BrewingReader, PatchDef, RecipeDef};
use super::defs::effect::{BuffDef, Effect, EffectScope, Hook, Hooks, Origin, Trigger};
use super::defs::fixture::{FixtureDef, Offer};
use super::defs::hook_reader::HookReader;
use super::defs::item::{ItemDef, ItemKind, SlotDef, check_equip_chains};
use super::defs::lexicon::{
    BuffId, FixtureId, ItemId, Lexicon, LootId, MonsterId, Names, PatchId, PoolId, RecipeId, SlotId,
    TerrainId, TraitId, WiringId,
};
use super::defs::loot::{LootDef, Pick, PoolDef, Roll};
use super::defs::monster::{MonsterDef, check_spawn_chains};
use super::defs::relic;
use super::defs::rules::{HeroDef, Rules, ShopDef};
use super::defs::score::{Measure, read_weights};
use super::defs::stat::StatSet;
use super::defs::story::Story;
use super::defs::terrain::TerrainDef;
use super::defs::traits::TraitDef;
use super::edition::Edition;
use super::glyphs::Glyphs;
use super::layers::{DESCENT_TABLES, merged};
use super::level::spawn::Spawn;
use super::level::tile::CHEST;
use super::level::wiring::Wiring;
use super::toml::{Node, Site};
use crate::base::diagnostic::Source;
use crate::base::report::Report;
use std::collections::BTreeMap;
use std::ops::Index;

#[derive(Clone, Debug, Default)]
pub struct Registry {
    pub edition: Edition,
    pub lexicon: Lexicon,
    pub hero: HeroDef,
    pub rules: Rules,
    pub shop: ShopDef,
    pub items: Vec<ItemDef>,
    pub monsters: Vec<MonsterDef>,
    pub slots: Vec<SlotDef>,
    pub pools: Vec<PoolDef>,
    pub loot: Vec<LootDef>,
    pub buffs: Vec<BuffDef>,
    pub recipes: Vec<RecipeDef>,
    pub patches: Vec<PatchDef>,
    pub traits: Vec<TraitDef>,
    pub fixtures: Vec<FixtureDef>,
    pub terrain: Vec<TerrainDef>,
    /// The rules of each level that has any.
    pub wirings: Vec<Wiring>,
    pub story: Story,
    abilities: BTreeMap<ItemId, Offer>,
    pub score: Vec<(Measure, u32)>,
    pub glyphs: Glyphs,
    /// Those that any definition changes. The others need no working out.
    pub changing_stats: StatSet,
    /// Whether any monster has one. Without, nobody need look for them.
    pub has_covers: bool,
    pub has_auras: bool,
    /// Whether anything that the hero may bear can blast, or counts what a level holds.
    pub has_far_hooks: bool,
    /// Whether any level's rules can take HP.
    pub has_harmful_rules: bool,
}

macro_rules! index_by {
    ($($id:ty => $table:ident: $def:ty),*) => {$(
        impl Index<$id> for Registry {
            type Output = $def;

            fn index(&self, id: $id) -> &$def {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}

index_by!(
    ItemId => items: ItemDef, MonsterId => monsters: MonsterDef, SlotId => slots: SlotDef,
    PoolId => pools: PoolDef, LootId => loot: LootDef, BuffId => buffs: BuffDef,
    RecipeId => recipes: RecipeDef, PatchId => patches: PatchDef, TraitId => traits: TraitDef,
    FixtureId => fixtures: FixtureDef, TerrainId => terrain: TerrainDef, WiringId => wirings: Wiring
);

type Entries<'n, 'a> = Vec<(&'n str, &'n Node<'a>)>;

/// Reads each entry of a table with its own origin for its hooks.
fn read_each<I: From<u32>, T>(
    entries: &Entries,
    origin: fn(I) -> Origin,
    reader: &mut HookReader,
    read: impl Fn(&str, &Node, &mut HookReader) -> T,
) -> Vec<T> {
    let mut defs = Vec::with_capacity(entries.len());
    for (index, (id, node)) in (0..).zip(entries) {
        reader.origin = origin(index.into());
        defs.push(read(id, node, reader));
    }
    defs
}

impl Registry {
    /// `admit` is asked about each field with which a mod changes a built-in entry.
    pub(super) fn read(
        files: &[Source],
        report: &Report,
        admit: &mut dyn FnMut(Site) -> bool,
    ) -> Option<Self> {
        let edition = Edition::numbered(edition_of(files));
        let root = merged(files, report, admit, &mut |_| {})?;
        let mut tables = root.fields();
        let [hero, rules, shop] = ["hero", "rules", "shop"].map(|key| tables.need(key));
        let [mut items, monsters, slots, pools, loot, recipes, patches]: [Entries; 7] =
            ["items", "monsters", "slots", "pools", "loot", "recipes", "patches"]
                .map(|key| tables.entries(key).collect());
        let [traits, fixtures, terrain, mut relics]: [Entries; 4] =
            ["traits", "fixtures", "terrain", "relics"].map(|key| {
                edition.get(&mut tables, key).map(|table| table.entries().collect()).unwrap_or_default()
            });
        for key in DESCENT_TABLES {
            edition.get(&mut tables, key);
        }
        // Relics are the last of the items. A mod's item may be older than a relic of its id, and so displaces it.
        relics.retain(|(id, _)| items.binary_search_by_key(id, |&(item, _)| item).is_err());
        let first_relic = items.len();
        items.extend(&relics);
        let score = read_weights(edition.get(&mut tables, "score"));
        // A misspelt table must be known before the names in it are missed.
        drop(tables);
        let (Some(hero), Some(rules), Some(shop)) = (hero, rules, shop) else { return None };
        if [&items, &slots, &pools, &loot].iter().any(|table| table.is_empty()) {
            root.site.error("the data lacks items, slots, pools or loot; start from the built-in data");
            return None;
        }
        let mut lexicon = Lexicon {
            edition,
            items: Names::of_table("item", &items, edition),
            monsters: Names::of_table("monster", &monsters, edition),
            slots: Names::of_table("slot", &slots, edition),
            pools: Names::of_table("pool", &pools, edition),
            loot: Names::of_table("loot table", &loot, edition),
            recipes: Names::of_table("recipe", &recipes, edition),
            patches: Names::of_table("patch", &patches, edition),
            traits: Names::of_table("trait", &traits, edition),
            fixtures: Names::of_table("fixture", &fixtures, edition),
            terrain: Names::of_table("terrain", &terrain, edition),
        };
        for (index, (_, node)) in (0..).zip(&items[..first_relic]) {
            if !ItemKind::is_given_in(node) {
                lexicon.items.mark_broken(ItemId(index));
            }
        }
        let mut data = Self {
            edition,
            score,
            rules: Rules::read(rules, &lexicon),
            shop: ShopDef::read(shop, &lexicon),
            slots: slots.iter().map(|(id, node)| SlotDef::read(id, node)).collect(),
            pools: pools.iter().map(|(_, node)| PoolDef::read(node, &lexicon)).collect(),
            lexicon,
            ..Self::default()
        };
        let belt = data.rules.belt;
        let reader = &mut HookReader {
            lexicon: &data.lexicon,
            buffs: &mut data.buffs,
            story: &mut data.story,
            origin: Origin::Hero,
        };
        data.items = read_each(&items, Origin::Item, reader, |id, node, reader| {
            if relics.binary_search_by_key(&id, |&(relic, _)| relic).is_ok() {
                relic::read(id, node, reader)
            } else {
                ItemDef::read(id, node, reader, belt)
            }
        });
        reader.origin = Origin::Hero;
        data.hero = HeroDef::read(hero, reader, &data.items);
        for (index, (def, (_, node))) in (0..).zip(data.items.iter().zip(&items)) {
            if def.is_ability {
                data.abilities
                    .insert(ItemId(index), Offer::of_ability(def, node, &data.lexicon, &data.items));
            }
        }
        data.monsters =
            read_each(&monsters, Origin::Monster, reader, |_, node, reader| MonsterDef::read(node, reader));
        data.traits =
            read_each(&traits, Origin::Trait, reader, |_, node, reader| TraitDef::read(node, reader));
        data.terrain =
            read_each(&terrain, Origin::Terrain, reader, |_, node, reader| TerrainDef::read(node, reader));
        data.fixtures = read_each(&fixtures, Origin::Fixture, reader, |_, node, reader| {
            FixtureDef::read(node, reader, &data.items)
        });
        data.loot = loot.iter().map(|(_, node)| LootDef::read(node, &data.lexicon, &data.items)).collect();
        data.read_brewing(&recipes, &patches);
        data.claim_glyphs([&items, &pools, &monsters, &fixtures, &terrain]);
        data.changing_stats = data.find_changing_stats();
        data.has_covers = data.monsters.iter().any(|def| def.cover.is_some());
        data.has_auras = data.monsters.iter().any(|def| def.aura.is_some());
        data.has_far_hooks = data.find_far_hooks();
        check_equip_chains(&data.items, &items);
        check_spawn_chains(&data.monsters, &monsters);
        data.check_roles(&items);
        Some(data)
    }

    fn claim_glyphs(&mut self, tables: [&Entries; 5]) {
        let placings: [fn(u32) -> Spawn; 5] = [
            |index| Spawn::Item(Roll::one(Pick::Item(ItemId(index)))),
            |index| Spawn::Item(Roll::one(Pick::Pool(PoolId(index)))),
            |index| Spawn::Monster(MonsterId(index)),
            |index| Spawn::Fixture { def: FixtureId(index), guards: None },
            |index| Spawn::Terrain(TerrainId(index)),
        ];
        let mut claims = Vec::new();
        for (entries, placing) in tables.into_iter().zip(placings) {
            for (spawn, (_, node)) in (0..).map(placing).zip(entries) {
                if let Some(glyph) = node.peek("glyph") {
                    let name = self.name_of(&spawn).to_owned();
                    claims.push((glyph, spawn, name));
                }
            }
        }
        self.glyphs = Glyphs::new(claims, self.edition);
        self.glyphs.spawns.insert(CHEST, Spawn::Chest(self[self.rules.chest_loot].drops.clone()));
    }

    pub(super) fn find_changing_stats(&self) -> StatSet {
        let mut stats = StatSet::default();
        stats.extend(self.buffs.iter().flat_map(BuffDef::stats));
        stats.extend(self.all_hooks().flat_map(Hooks::effects).filter_map(Effect::gained_stat));
        stats
    }

    pub(super) fn find_far_hooks(&self) -> bool {
        let is_far = |hook: &Hook| {
            let is_borne = hook.trigger == Trigger::Kill || hook.trigger.is_milestone();
            hook.trigger == Trigger::Stairs || is_borne && hook.effect.scope() == EffectScope::Area
        };
        self.all_hooks().flat_map(Hooks::all).any(is_far)
    }

    /// The hooks of every definition, and of every rule.
    pub fn all_hooks(&self) -> impl Iterator<Item = &Hooks> {
        let items = self.items.iter().map(|def| &def.hooks);
        let offers = self.fixtures.iter().flat_map(|def| &def.offers).map(|offer| &offer.hooks);
        let monsters = self.monsters.iter().map(|def| &def.hooks);
        let terrain = self.terrain.iter().map(|def| &def.hooks);
        let buffs = self.buffs.iter().map(|def| &def.hooks);
        let rules = self.wirings.iter().flat_map(Wiring::hooks);
        items.chain(offers).chain(monsters).chain(terrain).chain(buffs).chain(rules)
    }

    fn read_brewing(&mut self, recipes: &Entries, patches: &Entries) {
        let reader = BrewingReader { lexicon: &self.lexicon, items: &self.items, rules: &self.rules };
        // In the order that they were written, so that a clash is reported in the mod that brought it.
        let mut written: Vec<usize> = (0..recipes.len()).collect();
        written.sort_by_key(|&at| recipes[at].1.peek("ingredients").map(|node| !node.site.is_built_in()));
        let mut mixes = BTreeMap::new();
        let recipe = |at: usize| (at, reader.recipe(recipes[at].0, recipes[at].1, &mut mixes));
        let mut read: Vec<_> = written.into_iter().map(recipe).collect();
        read.sort_by_key(|&(at, _)| at);
        self.recipes = read.into_iter().map(|(_, recipe)| recipe).collect();
        self.patches = patches.iter().map(|(_, node)| reader.patch(node, &self.recipes)).collect();
        let potions = self.recipes.iter().map(|recipe| recipe.potion);
        let bonuses = self.patches.iter().flat_map(|patch| &patch.bonuses).map(|bonus| bonus.potion);
        for potion in potions.chain(bonuses) {
            self.items[potion.0 as usize].brewed = true;
        }
    }

    pub fn name_of(&self, spawn: &Spawn) -> &str {
        match *spawn {
            Spawn::Monster(monster) => &self[monster].name,
            Spawn::Item(Roll { pick: Pick::Item(item), .. }) => &self[item].name,
            Spawn::Item(_) => "random item",
            Spawn::Chest(_) => "chest",
            Spawn::Fixture { def, .. } => &self[def].name,
            Spawn::Terrain(terrain) => &self[terrain].name,
            Spawn::Tile(_) => "part of the map",
        }
    }

    /// `None` unless the item is an ability.
    pub fn ability(&self, item: ItemId) -> Option<&Offer> {
        self.abilities.get(&item)
    }

    /// The relic that a buff is the whole of, if it is.
    pub fn relic_of(&self, buff: BuffId) -> Option<ItemId> {
        let Origin::Item(item) = self[buff].origin else { return None };
        (self[item].relic.as_ref()?.buff == Some(buff)).then_some(item)
    }

    /// The buffs that a list of traits stands for.
    pub fn buffs_of<'a>(&'a self, traits: &'a [TraitId]) -> impl Iterator<Item = BuffId> {
        traits.iter().filter_map(|&id| self[id].buff)
    }

    pub fn origin_name(&self, origin: Origin) -> &str {
        match origin {
            Origin::Item(item) => &self[item].name,
            Origin::Monster(monster) => &self[monster].name,
            Origin::Hero => "Hero",
            Origin::Rule => "Mechanism",
            Origin::Trait(id) => &self[id].name,
            Origin::Fixture(fixture) => &self[fixture].name,
            Origin::Terrain(terrain) => &self[terrain].name,
        }
    }

    /// The rules rely on the kinds of the items that they name.
    fn check_roles(&self, items: &Entries) {
        let require = |item: ItemId, fits: bool, role: &str| {
            let (id, node) = items[item.0 as usize];
            if !fits {
                let site = node.peek("kind").map_or(node.key_site, |kind| kind.site);
                site.error(&format!(
                    "`{id}` is used as {role}; give it that kind, or name another item there"
                ));
            }
        };
        let Rules { gold, shop_token, quick_potion, plain_weapon, .. } = self.rules;
        require(gold, self[gold].kind == ItemKind::Currency, "a currency in [rules]");
        let is_token = self[shop_token].kind == ItemKind::Currency && shop_token != gold;
        require(shop_token, is_token, "a currency of its own in [rules]");
        require(quick_potion, self[quick_potion].is_potion(), "a consumable in [rules]");
        require(plain_weapon, self[plain_weapon].is_melee(), "a hand weapon in [rules]");
        for &(item, _) in &self[self.shop.pool].items {
            require(item, self[item].is_melee(), "a hand weapon in the buy menu's pool");
        }
    }

    /// Makes sure that a weapon of this name exists: a level may call one whatever it likes.
    pub fn add_named_weapon(&mut self, name: &str) -> ItemId {
        if let Some(known) = self.lexicon.items.find(name) {
            return known;
        }
        let id = format!("weapon:{name}");
        self.lexicon.items.add(&id, Some(name));
        let plain = self[self.rules.plain_weapon].clone();
        self.items.push(ItemDef {
            id,
            name: name.into(),
            description: String::new(),
            named_by_level: true,
            hooks: Hooks::default(),
            traits: Vec::new(),
            ..plain
        });
        ItemId(self.items.len() as u32 - 1)
    }
}
