//! One attempt at a Descent: all of its text but the sips in its springs.

use super::census::Census;
use super::dealer::Dealer;
use super::floorplan::Floorplan;
use super::furnish::{LevelNeeds, furnish};
use super::order::{Mods, Order};
use super::tables::{Rank, TABLES};
use super::vault::Vault;
use super::{embedded, offers, shelves};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::base::rng::Rng;
use engine::content::bundle::{Bundle, MANIFEST};
use engine::content::ladder::classes;
use engine::content::level::{Depth, Level};
use engine::content::registry::Registry;

/// A level is drawn so often before the draft is given up.
const TRIES: usize = 1000;
/// So many of those tries prefer the vaults that the run has not had.
const TRIES_WITH_NEW_VAULTS: usize = 60;

/// What all the drafts of one order are made from.
pub struct Materials<'a> {
    order: &'a Order,
    /// The order's rank, after those before it.
    pub ranks: &'static [Rank],
    data: Vec<Source>,
    mods: &'a Mods,
    vaults: Vec<Vault>,
}

impl<'a> Materials<'a> {
    pub fn open(order: &'a Order, mods: &'a Mods) -> Result<Self, Vec<Diagnostic>> {
        let refusal = |what: String| vec![Diagnostic::about_file("Descent", &format!("there is no {what}"))];
        let is_known = classes().iter().any(|class| class.id == order.class);
        let data = match embedded::data(&order.class) {
            Some(data) if is_known => data,
            _ => return Err(refusal(format!("class `{}`", order.class))),
        };
        let ranks = engine::content::ladder::ranks()
            .get(..=order.rank as usize)
            .ok_or_else(|| refusal(format!("rank {}", order.rank)))?;
        let mut materials = Self { order, ranks, data, mods, vaults: Vec::new() };
        let report = Report::default();
        if let Some(mut data) = Registry::load(&materials.sample_data(), &report) {
            let sources = embedded::vaults();
            materials.vaults = sources
                .iter()
                .chain(&mods.vaults)
                .map(|source| Vault::read(source, &mut data, &report))
                .collect();
        }
        if report.has_errors() {
            return Err(report.finish().into_iter().filter(Diagnostic::is_error).collect());
        }
        Ok(materials)
    }

    /// With some springs, shrines and pedlars, which mods and vaults may name.
    pub fn sample_data(&self) -> Vec<Source> {
        let stalls = offers::shrines_and_pedlars(0, &mut Rng::stream(0, "stalls", &[]));
        self.data_with(offers::springs(&vec![1; TABLES.depths.len()]) + &stalls)
    }

    fn data_with(&self, drawn: String) -> Vec<Source> {
        let mut data = self.data.clone();
        data.push(Source::new("data/9-drawn.toml", drawn));
        for (number, rank) in self.ranks.iter().enumerate() {
            if let Some(rules) = &rank.data {
                let text = format!("# {}: {}\n{rules}", rank.name, rank.rule);
                data.push(Source::new(format!("data/rank-{number}.toml"), text));
            }
        }
        data.extend_from_slice(&self.mods.data);
        data
    }
}

pub struct Draft<'a> {
    materials: &'a Materials<'a>,
    number: u32,
    /// Its shrines, pedlars and recipes.
    drawn: String,
    levels: Vec<Source>,
}

impl<'a> Draft<'a> {
    /// The class plays no part in it. `None` if some level never came out sound.
    pub fn draw(materials: &'a Materials, number: u32) -> Option<Self> {
        let rng = |purpose, thing: usize| {
            Rng::stream(materials.order.seed, purpose, &[number.into(), thing as u64])
        };
        let mut drawn = offers::shrines_and_pedlars(
            materials.ranks.iter().map(|rank| rank.blessing_hp).sum(),
            &mut rng("stalls", 0),
        );
        for wild in &TABLES.wilds {
            drawn += &shelves::shelf(wild, &mut rng("shelf", wild.after))?;
        }
        let mut draft = Self { materials, number, drawn, levels: Vec::new() };
        let mut data = Registry::load(&draft.data(&vec![1; TABLES.depths.len()]), &Report::default())?;
        let mut dealer = Dealer::default();
        for (number, depth) in (1..).zip(&TABLES.depths) {
            let rng = &mut rng("level", number);
            let themes = TABLES.themes.iter().filter(|theme| theme.depths.contain(number));
            let theme = dealer.deal(themes, |theme| theme.name.clone(), rng)?;
            let followers =
                depth.followers + materials.ranks.iter().map(|rank| rank.followers).sum::<usize>();
            let needs = LevelNeeds { number, depth, theme, followers };
            draft.levels.push(draw_level(&materials.vaults, &needs, &mut dealer, &mut data, rng)?);
        }
        Some(draft)
    }

    fn data(&self, sips: &[u32]) -> Vec<Source> {
        self.materials.data_with(format!("# What this seed drew.\n{}{}", offers::springs(sips), self.drawn))
    }

    pub fn bundle(&self, sips: &[u32]) -> Bundle {
        let Order { seed, class, rank } = self.materials.order;
        let draft = self.number;
        let mut stages = String::new();
        for (number, level) in (1..).zip(&self.levels) {
            stages += &format!("  {{ level = \"{}\" }},\n", level.name);
            if let Some(wild) = TABLES.wilds.iter().find(|wild| wild.after == number) {
                stages += &format!("  {{ forage = \"{}\" }},\n", wild.id);
            }
        }
        let ending = classes().iter().find(|it| it.id == *class).map_or("", |class| &class.ending);
        let manifest = format!(
            "name = \"Descent\"\nedition = 2\nseed = \"{seed}\"\nending = \"{ending}\"\nsolution = \"win.keys\"\n\
             stages = [\n{stages}]\n\n[descent]\nclass = \"{class}\"\nrank = {rank}\ndraft = {draft}\ntuning = {sips:?}\n"
        );
        Bundle {
            name: "Descent".into(),
            data: self.data(sips),
            manifest: Some(Source::new(MANIFEST, manifest)),
            levels: self.levels.clone(),
            ..Bundle::default()
        }
    }
}

/// The dealer remembers only the try that succeeds.
fn draw_level(
    vaults: &[Vault],
    needs: &LevelNeeds,
    dealer: &mut Dealer,
    data: &mut Registry,
    rng: &mut Rng,
) -> Option<Source> {
    let vaults: Vec<&Vault> = vaults.iter().filter(|vault| vault.suits(needs.number, needs.theme)).collect();
    for tried in 0..TRIES {
        let mut dealer_after = dealer.clone();
        // The vaults that the run has not had may be too few for a sound level.
        let vault_dealer =
            if tried < TRIES_WITH_NEW_VAULTS { &mut dealer_after } else { &mut Dealer::default() };
        let Some(plan) = Floorplan::draw(needs.depth, &vaults, vault_dealer, rng) else { continue };
        let Some(text) = furnish(plan, needs, &mut dealer_after, rng) else { continue };
        let source = Source::new(format!("level{}.txt", needs.number), text.to_string());
        let level = Level::parse(&source, 0, Depth::Alone, data, &Report::default());
        let Census { monsters, doors, keys } = Census::of(&level, data);
        if TABLES.monsters.contain(monsters) && doors > keys && doors >= TABLES.least_doors {
            *dealer = dealer_after;
            return Some(source);
        }
    }
    None
}
