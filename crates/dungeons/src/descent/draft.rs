//! One attempt at a Descent: all of its text but what is tuned.

use super::catalogue::{BUILT_IN, Catalogue, Theme};
use super::census::Census;
use super::class::Class;
use super::dealer::Dealer;
use super::floorplan::Floorplan;
use super::furnish::furnish;
use super::offers::table_text;
use super::order::{Mods, Order};
use super::tables::{DepthTable, Rank, TABLES, Wild};
use super::vault::Vault;
use super::{embedded, offers, relics, shelves};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::content::bundle::{Bundle, MANIFEST};
use engine::content::level::{Depth, Level};
use engine::content::manifest::DESCENT_RULES;
use engine::content::registry::Registry;
use std::sync::Arc;
use toml::{Table, Value};

/// A level is drawn so often before the draft is given up.
const TRIES: usize = 200;
/// So many of those tries prefer the vaults that the run has not had.
const TRIES_WITH_NEW_VAULTS: usize = 40;

/// What the tuner settles on, for each level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub sips: Vec<u32>,
    /// Its monsters' HP and strength, in percent.
    pub might: Vec<u32>,
}

impl Tuning {
    pub fn usual() -> Self {
        Self {
            sips: TABLES.depths.iter().map(|depth| depth.sips).collect(),
            might: vec![100; TABLES.depths.len()],
        }
    }

    fn text(&self) -> String {
        format!(
            "# What this seed drew.\n\n[rules]\nmight = {:?}\n{}",
            self.might,
            offers::springs(&self.sips)
        )
    }
}

/// What a seed draws besides its levels.
struct Stalls {
    /// As data.
    text: String,
    /// For each level, whether it has relics on offer.
    has_relics: Vec<bool>,
}

impl Stalls {
    fn draw(catalogue: &Catalogue, rng: &mut Rng) -> Option<Self> {
        let builds = relics::draw_builds(catalogue, rng);
        let relics = relics::draw_offers(catalogue, &builds, rng);
        let mut text = offers::shrines_and_pedlars(rng) + &offers::reliquaries(&relics);
        // A mod may change either wild, so the one that the run lacks is defined too.
        for wild in &TABLES.wilds {
            text += &shelves::shelf(wild, &builds, rng)?;
        }
        Some(Self { text, has_relics: relics.iter().map(|offer| !offer.is_empty()).collect() })
    }
}

/// The data of some Descent, with all that mods and vaults may name.
pub fn sample_data(class: &Class) -> Vec<Source> {
    let stalls =
        Stalls::draw(&BUILT_IN, &mut Rng::stream(0, "sample", &[])).map(|it| it.text).unwrap_or_default();
    let mut data = embedded::world();
    data.push(class.layer.clone());
    data.push(Source::new("data/9-drawn.toml", Tuning::usual().text() + &stalls));
    data
}

/// What all the drafts of one order are made from.
pub struct Materials<'a> {
    order: &'a Order,
    class: Class,
    /// The order's rank, after those before it.
    ranks: &'static [Rank],
    catalogue: Arc<Catalogue>,
    mods: &'a Mods,
}

impl<'a> Materials<'a> {
    pub fn open(order: &'a Order, mods: &'a Mods) -> Result<Self, Vec<Diagnostic>> {
        let refusal = |what: String| vec![Diagnostic::about_file("Descent", &format!("there is no {what}"))];
        let catalogue = Catalogue::open(mods)?;
        let class = catalogue.classes.iter().find(|class| class.id == order.class).cloned();
        let class = class.ok_or_else(|| refusal(format!("class `{}`", order.class)))?;
        let ranks = TABLES
            .ranks
            .get(..=order.rank as usize)
            .ok_or_else(|| refusal(format!("rank {}", order.rank)))?;
        Ok(Self { order, class, ranks, catalogue, mods })
    }
}

/// What one level is to be like.
pub struct LevelNeeds<'a> {
    /// From 1.
    pub number: u32,
    pub depth: &'a DepthTable,
    pub theme: &'a Theme,
    pub boss: Option<&'a str>,
    /// The run's rank, after those before it.
    pub ranks: &'a [Rank],
    has_relics: bool,
}

impl LevelNeeds<'_> {
    /// The theme's rule, and then those of the ranks.
    pub fn traits(&self) -> Vec<&str> {
        let is_plain = self.ranks.last().is_some_and(|rank| self.number <= rank.plain_levels);
        let of_ranks = self.ranks.iter().flat_map(|rank| &rank.traits);
        self.theme.rule.iter().filter(|_| !is_plain).chain(of_ranks).map(String::as_str).collect()
    }
}

pub struct Draft<'a> {
    materials: &'a Materials<'a>,
    number: u32,
    stalls: Stalls,
    wild: &'static Wild,
    levels: Vec<Source>,
}

impl<'a> Draft<'a> {
    /// The class plays no part in it. `None` if some level never came out sound.
    pub fn draw(materials: &'a Materials, number: u32) -> Option<Self> {
        let catalogue = &*materials.catalogue;
        let rng =
            |purpose, thing: u32| Rng::stream(materials.order.seed, purpose, &[number.into(), thing.into()]);
        let stalls = Stalls::draw(catalogue, &mut rng("stalls", 0))?;
        let wild = rng("wild", 0).pick(&TABLES.wilds)?;
        let mut draft = Self { materials, number, stalls, wild, levels: Vec::new() };
        let mut data = Registry::load(&draft.data(&Tuning::usual()), &Report::default())?;
        let mut dealer = Dealer::default();
        for ((number, depth), &has_relics) in (1..).zip(&TABLES.depths).zip(&draft.stalls.has_relics) {
            let rng = &mut rng("level", number);
            let themes = catalogue.themes.iter().filter(|theme| theme.levels.contains(number));
            let theme = dealer.deal(themes, |theme| (theme.name.clone(), theme.weight), rng)?;
            let mut boss = None;
            if depth.boss {
                let bosses = catalogue.bosses.iter().filter(|boss| boss.levels.contains(number));
                boss = Some(dealer.deal(bosses, |boss| (boss.id.clone(), boss.weight), rng)?.id.as_str());
            }
            let needs = LevelNeeds { number, depth, theme, boss, ranks: materials.ranks, has_relics };
            draft.levels.push(draw_level(catalogue, &needs, &mut dealer, &mut data, rng)?);
        }
        Some(draft)
    }

    fn data(&self, tuning: &Tuning) -> Vec<Source> {
        let Materials { class, ranks, mods, .. } = self.materials;
        let mut data = embedded::world();
        data.push(class.layer.clone());
        data.push(Source::new("data/9-drawn.toml", tuning.text() + &self.stalls.text));
        for (number, rank) in ranks.iter().enumerate() {
            data.extend(rank.data.as_ref().map(|text| Source::new(format!("data/rank-{number}.toml"), text)));
        }
        data.extend_from_slice(&mods.data);
        data
    }

    pub fn bundle(&self, tuning: &Tuning) -> Bundle {
        let Materials { order, class, ranks, .. } = self.materials;
        let mut stages = String::new();
        for (number, level) in (1..).zip(&self.levels) {
            stages += &format!("  {{ level = \"{}\" }},\n", level.name);
            if self.wild.after == number {
                stages += &format!("  {{ forage = \"{}\" }},\n", self.wild.id);
            }
        }
        // Rank 0's rule holds at no other.
        let in_force =
            ranks[order.rank.min(1) as usize..].iter().map(|rank| format!("{}: {}", rank.name, rank.rule));
        let descent = Table::from_iter([
            ("class".into(), class.id.as_str().into()),
            ("class_name".into(), class.name.as_str().into()),
            ("rank".into(), order.rank.into()),
            ("ranks".into(), Vec::from_iter(in_force).into()),
            ("rules".into(), DESCENT_RULES.into()),
            ("draft".into(), self.number.into()),
            ("tuning".into(), tuning.sips.clone().into()),
        ]);
        let manifest = format!(
            "name = \"Descent\"\nedition = 2\nseed = \"{}\"\nending = {}\nsolution = \"win.keys\"\nstages = [\n{stages}]\n{}",
            order.seed,
            Value::from(class.ending.as_str()),
            table_text("descent", &descent)
        );
        Bundle {
            name: "Descent".into(),
            data: self.data(tuning),
            manifest: Some(Source::new(MANIFEST, manifest)),
            levels: self.levels.clone(),
            ..Bundle::default()
        }
    }
}

/// The dealer remembers only the try that succeeds.
fn draw_level(
    catalogue: &Catalogue,
    needs: &LevelNeeds,
    dealer: &mut Dealer,
    data: &mut Registry,
    rng: &mut Rng,
) -> Option<Source> {
    let vaults: Vec<&Vault> =
        catalogue.vaults.iter().filter(|vault| vault.suits(needs.number, needs.theme)).collect();
    for tried in 0..TRIES {
        let mut dealer_after = dealer.clone();
        // The vaults that the run has not had may be too few for a sound level.
        let vault_dealer =
            if tried < TRIES_WITH_NEW_VAULTS { &mut dealer_after } else { &mut Dealer::default() };
        let Some(mut plan) = Floorplan::draw(needs, &vaults, vault_dealer, rng) else { continue };
        if needs.has_relics && plan.add_reliquary().is_none() || plan.stock(needs, rng).is_none() {
            continue;
        }
        let Some(text) = furnish(&plan, needs, catalogue, &mut dealer_after, rng) else { continue };
        let source = Source::new(format!("level{}.txt", needs.number), text.to_string());
        let report = Report::default();
        let level = Level::parse(&source, 0, Depth::Alone, data, &report);
        let Census { monsters, doors, keys } = Census::of(&level, data);
        let [fewest, most] = TABLES.monsters;
        if !report.has_errors()
            && (fewest..=most).contains(&monsters)
            && doors > keys
            && doors >= TABLES.least_doors
        {
            *dealer = dealer_after;
            return Some(source);
        }
    }
    None
}
