//! Everything that `data/` and the mods laid over it define.

use super::defs::brewing::{BrewingReader, PatchDef, RecipeDef};
use super::defs::effect::{BuffDef, HookReader, Origin};
use super::defs::item::{ItemDef, Kind, SlotDef, check_equip_chains};
use super::defs::lexicon::{
    BuffId, ItemId, Lexicon, LootId, MonsterId, Names, PatchId, PoolId, RecipeId, SlotId,
};
use super::defs::look::read_glyph;
use super::defs::loot::{LootDef, Pick, PoolDef, Roll};
use super::defs::monster::MonsterDef;
use super::defs::rules::{HeroDef, Rules, ShopDef};
use super::level::spawn::Spawn;
use super::level::tile::{CHEST, fixed_meaning};
use crate::base::diagnostic::Source;
use crate::base::report::Report;
use crate::content::toml::{Node, Site};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

#[derive(Clone, Debug, Default)]
pub struct Registry {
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
    /// What a character places in any level.
    pub glyphs: BTreeMap<char, Spawn>,
    /// The glyphs that mods brought. A level's legend may give them another meaning.
    modded_glyphs: BTreeSet<char>,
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
    RecipeId => recipes: RecipeDef, PatchId => patches: PatchDef
);

type Entries<'n, 'a> = Vec<(&'n str, &'n Node<'a>)>;

impl Registry {
    /// `admit` is asked about each field with which a mod changes a built-in entry.
    pub(super) fn read(
        files: &[Source],
        report: &Report,
        admit: &mut dyn FnMut(Site) -> bool,
    ) -> Option<Self> {
        let mut layers = files.iter().map(|file| Node::parse(file, report));
        let mut root = layers.next()?;
        for layer in layers {
            let depth = |table: &str| if matches!(table, "hero" | "rules" | "shop") { 1 } else { 2 };
            root.overlay(layer, &depth, &mut |site| admit(site));
        }
        let mut tables = root.fields();
        let (hero, rules, shop) = (tables.need("hero"), tables.need("rules"), tables.need("shop"));
        let [items, monsters, slots, pools, loot, recipes, patches]: [Entries; 7] =
            ["items", "monsters", "slots", "pools", "loot", "recipes", "patches"]
                .map(|key| tables.entries(key).collect());
        let (hero, rules, shop) = (hero?, rules?, shop?);
        if [&items, &slots, &pools, &loot].iter().any(|table| table.is_empty()) {
            root.site.error("the data lacks items, slots, pools or loot; start from the built-in data");
            return None;
        }
        let lexicon = Lexicon {
            items: Names::of_table("item", &items),
            monsters: Names::of_table("monster", &monsters),
            slots: Names::of_table("slot", &slots),
            pools: Names::of_table("pool", &pools),
            loot: Names::of_table("loot table", &loot),
            recipes: Names::of_table("recipe", &recipes),
            patches: Names::of_table("patch", &patches),
        };
        let mut data = Self {
            hero: HeroDef::read(hero),
            rules: Rules::read(rules, &lexicon),
            shop: ShopDef::read(shop, &lexicon),
            slots: slots.iter().map(|(id, node)| SlotDef::read(id, node)).collect(),
            pools: pools.iter().map(|(_, node)| PoolDef::read(node, &lexicon)).collect(),
            lexicon,
            ..Self::default()
        };
        data.read_items_and_monsters(&items, &monsters);
        data.loot = loot.iter().map(|(_, node)| LootDef::read(node, &data.lexicon, &data.items)).collect();
        data.read_brewing(&recipes, &patches);
        data.claim_glyphs(&items, &pools, &monsters);
        data.check_roles(&items);
        Some(data)
    }

    fn read_items_and_monsters(&mut self, items: &Entries, monsters: &Entries) {
        let mut reader =
            HookReader { lexicon: &self.lexicon, buffs: &mut self.buffs, origin: Origin::Item(ItemId(0)) };
        for (index, (id, node)) in (0..).zip(items) {
            reader.origin = Origin::Item(ItemId(index));
            self.items.push(ItemDef::read(id, node, &mut reader, self.rules.belt));
        }
        for (index, (_, node)) in (0..).zip(monsters) {
            reader.origin = Origin::Monster(MonsterId(index));
            self.monsters.push(MonsterDef::read(node, &mut reader));
        }
        check_equip_chains(&self.items, items);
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
        for potion in potions.chain(self.patches.iter().filter_map(|patch| patch.bonus)) {
            self.items[potion.0 as usize].brewed = true;
        }
    }

    fn claim_glyphs(&mut self, items: &Entries, pools: &Entries, monsters: &Entries) {
        type Placing = fn(u32) -> Spawn;
        let tables: [(&Entries, Placing); 3] = [
            (items, |index| Spawn::Item(Roll::one(Pick::Item(ItemId(index))))),
            (pools, |index| Spawn::Item(Roll::one(Pick::Pool(PoolId(index))))),
            (monsters, |index| Spawn::Monster(MonsterId(index))),
        ];
        let mut claims = Vec::new();
        for (entries, spawn) in tables {
            claims.extend(
                (0..).zip(entries).filter_map(|(at, (_, node))| Some((node.peek("glyph")?, spawn(at)))),
            );
        }
        // Built-in glyphs first, so that a clash is reported in the mod that brought it.
        claims.sort_by_key(|(node, _)| !node.site.is_built_in());
        for (node, spawn) in claims {
            if let Some(glyph) = read_glyph(node).filter(|&glyph| self.glyph_is_free(glyph, node.site)) {
                self.glyphs.insert(glyph, spawn);
                self.modded_glyphs.extend((!node.site.is_built_in()).then_some(glyph));
            }
        }
        self.glyphs.insert(CHEST, Spawn::Chest(self[self.rules.chest_loot].drops.clone()));
    }

    /// A mod cannot know every level's legend, so there the legend wins.
    pub fn legend_may_use(&self, glyph: char, site: Site) -> bool {
        self.modded_glyphs.contains(&glyph) || self.glyph_is_free(glyph, site)
    }

    /// Reports a glyph that already means something.
    pub fn glyph_is_free(&self, glyph: char, site: Site) -> bool {
        let owner = fixed_meaning(glyph).or_else(|| self.glyphs.get(&glyph).map(|spawn| self.name_of(spawn)));
        if let Some(owner) = owner {
            site.error(&format!(
                "the glyph `{glyph}` is taken ({owner}); choose another, such as a digit or a small letter"
            ));
        }
        owner.is_none()
    }

    pub fn name_of(&self, spawn: &Spawn) -> &str {
        match *spawn {
            Spawn::Monster(monster) => &self[monster].name,
            Spawn::Item(Roll { pick: Pick::Item(item), .. }) => &self[item].name,
            Spawn::Item(_) => "random item",
            Spawn::Chest(_) => "chest",
        }
    }

    pub fn origin_name(&self, origin: Origin) -> &str {
        match origin {
            Origin::Item(item) => &self[item].name,
            Origin::Monster(monster) => &self[monster].name,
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
        require(gold, self[gold].kind == Kind::Currency, "a currency in [rules]");
        let is_token = self[shop_token].kind == Kind::Currency && shop_token != gold;
        require(shop_token, is_token, "a currency of its own in [rules]");
        require(quick_potion, self[quick_potion].kind == Kind::Consumable, "a consumable in [rules]");
        require(plain_weapon, self[plain_weapon].is_melee(), "a hand weapon in [rules]");
        for &(item, _) in &self[self.shop.pool].items {
            require(item, self[item].is_melee(), "a hand weapon in the buy menu's pool");
        }
    }

    /// Makes sure that a weapon of this name exists: a level may call one whatever it likes.
    pub fn add_named_weapon(&mut self, name: &str) -> ItemId {
        self.lexicon.items.find(name).unwrap_or_else(|| {
            let id = format!("weapon:{name}");
            self.lexicon.items.add(&id, Some(name));
            let plain = self[self.rules.plain_weapon].clone();
            self.items.push(ItemDef {
                id,
                name: name.into(),
                description: String::new(),
                named_by_level: true,
                hooks: Default::default(),
                ..plain
            });
            ItemId(self.items.len() as u32 - 1)
        })
    }
}
