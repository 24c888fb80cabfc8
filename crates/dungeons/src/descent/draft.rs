//! One attempt at a Descent: all of its text but the sips in its springs.

use super::census::Census;
use super::dealer::Dealer;
use super::floorplan::Floorplan;
use super::furnish::{Brief, furnish};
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

/// Lots are drawn so often for one level before the draft is given up.
const TRIES: usize = 1000;
const PICKY: usize = 60;

/// What all the drafts of one order are made from.
pub struct Kit<'a> {
    order: &'a Order,
    /// The order's rank, after those before it.
    pub ranks: &'static [Rank],
    data: Vec<Source>,
    mods: &'a Mods,
    vaults: Vec<Vault>,
}

impl<'a> Kit<'a> {
    pub fn open(order: &'a Order, mods: &'a Mods) -> Result<Self, Vec<Diagnostic>> {
        let refusal = |what: String| vec![Diagnostic::about_file("Descent", &format!("there is no {what}"))];
        let is_known = classes().iter().any(|class| class.id == order.class);
        let data = embedded::data(&order.class).filter(|_| is_known);
        let data = data.ok_or_else(|| refusal(format!("class `{}`", order.class)))?;
        let ranks = engine::content::ladder::ranks()
            .get(..=order.rank as usize)
            .ok_or_else(|| refusal(format!("rank {}", order.rank)))?;
        let (mut kit, report) = (Self { order, ranks, data, mods, vaults: Vec::new() }, Report::default());
        if let Some(mut data) = Registry::load(&kit.data_with(String::new()), &report) {
            let sources = embedded::vaults();
            kit.vaults = sources
                .iter()
                .chain(&mods.vaults)
                .map(|source| Vault::read(source, &mut data, &report))
                .collect();
        }
        match report.has_errors() {
            true => Err(report.finish().into_iter().filter(Diagnostic::is_error).collect()),
            false => Ok(kit),
        }
    }

    fn data_with(&self, drawn: String) -> Vec<Source> {
        let rule = |(number, rank): (usize, &Rank)| {
            let text = format!("# {}: {}\n{}", rank.name, rank.rule, rank.data.as_ref()?);
            Some(Source::new(format!("data/rank-{number}.toml"), text))
        };
        let own = self.data.iter().cloned().chain([Source::new("data/9-drawn.toml", drawn)]);
        own.chain(self.ranks.iter().enumerate().filter_map(rule))
            .chain(self.mods.data.iter().cloned())
            .collect()
    }
}

pub struct Draft<'a> {
    kit: &'a Kit<'a>,
    number: u32,
    /// Its shrines, pedlars and recipes.
    drawn: String,
    levels: Vec<Source>,
}

impl<'a> Draft<'a> {
    /// The class plays no part in it. `None` if no lots made a sound level.
    pub fn draw(kit: &'a Kit, number: u32) -> Option<Self> {
        let rng =
            |purpose, thing: usize| Rng::stream(kit.order.seed, purpose, &[number.into(), thing as u64]);
        let mut drawn =
            offers::stalls(kit.ranks.iter().map(|rank| rank.blessing_hp).sum(), &mut rng("stalls", 0));
        for wild in &TABLES.wilds {
            drawn += &shelves::shelf(wild, &mut rng("shelf", wild.after))?;
        }
        let mut draft = Self { kit, number, drawn, levels: Vec::new() };
        let mut data = Registry::load(&draft.data(&vec![1; TABLES.depths.len()]), &Report::default())?;
        let mut dealer = Dealer::default();
        for (number, depth) in (1..).zip(&TABLES.depths) {
            let rng = &mut rng("level", number);
            let themes = TABLES.themes.iter().filter(|theme| theme.depths.contain(number));
            let theme = dealer.deal(themes, |theme| theme.name.clone(), rng)?;
            let followers = depth.followers + kit.ranks.iter().map(|rank| rank.followers).sum::<usize>();
            let brief = Brief { number, depth, theme, followers };
            let level;
            (level, dealer) = draw_level(&kit.vaults, &brief, &dealer, &mut data, rng)?;
            draft.levels.push(level);
        }
        Some(draft)
    }

    fn data(&self, sips: &[u32]) -> Vec<Source> {
        self.kit.data_with(format!("# What this seed drew.\n{}{}", offers::springs(sips), self.drawn))
    }

    pub fn bundle(&self, sips: &[u32]) -> Bundle {
        let (Order { seed, class, rank }, draft) = (self.kit.order, self.number);
        let mut stages = String::new();
        for (number, level) in (1..).zip(&self.levels) {
            stages += &format!("  {{ level = \"{}\" }},\n", level.name);
            let wild = TABLES.wilds.iter().find(|wild| wild.after == number);
            stages.extend(wild.map(|wild| format!("  {{ forage = \"{}\" }},\n", wild.id)));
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

/// Returns the dealer as it is afterwards, too.
fn draw_level(
    vaults: &[Vault],
    brief: &Brief,
    dealer: &Dealer,
    data: &mut Registry,
    rng: &mut Rng,
) -> Option<(Source, Dealer)> {
    let has_cast =
        |vault: &Vault| "ca".chars().all(|role| !vault.has(role) || brief.theme.cast(role) != Some(&[]));
    let vaults: Vec<&Vault> =
        vaults.iter().filter(|vault| vault.depths.contain(brief.number) && has_cast(vault)).collect();
    (0..TRIES).find_map(|tried| {
        // The vaults that the run has not had may be too few for a sound level.
        let (mut dealer, mut fresh) = (dealer.clone(), Dealer::default());
        let plan =
            Floorplan::draw(brief.depth, &vaults, if tried < PICKY { &mut dealer } else { &mut fresh }, rng)?;
        let source = Source::new(
            format!("level{}.txt", brief.number),
            furnish(plan, brief, &mut dealer, rng)?.to_string(),
        );
        let level = Level::parse(&source, 0, Depth::Alone, data, &Report::default());
        let Census { monsters, doors, keys } = Census::of(&level, data);
        (TABLES.monsters.contain(monsters) && doors > keys && doors >= TABLES.least_doors)
            .then_some((source, dealer))
    })
}
