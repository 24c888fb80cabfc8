//! Deals a theme's monsters and a level's prizes onto the glyphs of a floorplan.

use super::dealer::Dealer;
use super::floorplan::Floorplan;
use super::level_text::{Legend, LevelText};
use super::tables::{DepthTable, TABLES, Theme};
use super::vault::{FLOOR, WALL};
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::base::rng::Rng;
use std::collections::BTreeMap;

/// No follower begins nearer to the hero, in steps as the crow flies.
const HEAD_START: u32 = 12;

/// What one level is to be like.
pub struct LevelNeeds<'a> {
    /// From 1.
    pub number: usize,
    pub depth: &'a DepthTable,
    pub theme: &'a Theme,
    pub followers: usize,
}

/// `None` if the plan has too few or too many spots for prizes.
pub fn furnish<'a>(
    mut plan: Floorplan,
    needs: &LevelNeeds<'a>,
    dealer: &mut Dealer,
    rng: &mut Rng,
) -> Option<LevelText<'a>> {
    let LevelNeeds { number, depth, theme, .. } = *needs;
    let mut prizes = BTreeMap::new();
    for (glyph, limits, kinds) in
        [('*', TABLES.prize_spots, &depth.prizes), ('$', TABLES.great_spots, &depth.great_prizes)]
    {
        let mut spots = plan.spots(glyph);
        if !limits.contain(spots.len()) {
            return None;
        }
        rng.shuffle(&mut spots);
        prizes.extend(spots.into_iter().zip(kinds));
    }
    add_followers(&mut plan, needs.followers, rng)?;
    let mut legend = Legend::default();
    let mut monster_dealer = Dealer::default();
    let mut trades = Dealer::default();
    let mut map = Grid::new(plan.cells.width(), plan.cells.height(), WALL);
    let mut boss = None;
    let entry = |kind: &str, id: &str| format!("{{ {kind} = \"{id}\" }}");
    let initial = |id: &str| id.chars().find(char::is_ascii_alphabetic).unwrap_or('?');
    for pos in plan.cells.positions() {
        let (glyph, room) = plan.cells.get(pos)?;
        let vault = room.map(|room| plan.vaults[room]);
        let mut post = None;
        let (wish, value) = match (glyph, theme.monsters_for(glyph)) {
            (_, Some(monsters)) => {
                // A boss should not come twice in a run, and the others not twice on a level.
                let dealer = if glyph == 'b' { &mut *dealer } else { &mut monster_dealer };
                let id = dealer.deal_word(monsters, rng)?;
                if "ge".contains(glyph) && vault.is_some_and(|vault| vault.has('=')) {
                    post = room;
                }
                (initial(id).to_ascii_uppercase(), entry("monster", id))
            }
            ('*' | '$', _) => {
                let value =
                    dealer.deal(TABLES.prizes.get(*prizes.get(&pos)?)?, |value| value.to_string(), rng)?;
                (initial(value.as_str().unwrap_or("gold")), value.to_string())
            }
            ('T', _) => match trades.deal_word(&TABLES.trades, rng)?.as_str() {
                "pedlar" => ('$', entry("fixture", &format!("pedlar_{number}"))),
                other => ('_', entry("fixture", other)),
            },
            ('S', _) => ('{', entry("fixture", &format!("spring_{number}"))),
            ('U', _) => ('*', entry("fixture", &format!("shrine_{number}"))),
            ('D', _) => ('+', entry("fixture", "iron_door")),
            ('X', _) => ('%', entry("fixture", "cracked_wall")),
            (':', _) => (':', entry("terrain", &theme.hazard)),
            ('~', _) => ('~', entry("terrain", &theme.gap)),
            (WALL | FLOOR | '@' | '>' | '=', _) => {
                map.set(pos, glyph);
                continue;
            }
            _ => ('1', vault?.legend.get(&glyph)?.clone()),
        };
        let placed = legend.glyph(wish, value, post)?;
        if glyph == 'b' && boss.is_none() {
            boss = Some(placed);
        }
        map.set(pos, placed);
    }
    for pos in plan.spots('=') {
        let guards = legend.posted_in(plan.cells.get(pos)?.1?);
        map.set(pos, legend.glyph('=', format!("{{ fixture = \"bars\", guards = \"{guards}\" }}"), None)?);
    }
    Some(LevelText {
        theme,
        map,
        legend,
        boss,
        vaults: plan.vaults.iter().map(|vault| vault.name.clone()).collect(),
    })
}

/// Tops them up to `count`, on open floor.
fn add_followers(plan: &mut Floorplan, count: usize, rng: &mut Rng) -> Option<()> {
    let start = *plan.spots('@').first()?;
    for _ in plan.spots('f').len()..count {
        let is_floor = |pos: &Pos| plan.cells.get(*pos).is_some_and(|cell| cell.0 == FLOOR);
        let is_open = |pos: &Pos| pos.distance(start) >= HEAD_START && pos.neighbours().iter().all(is_floor);
        let pos = *rng.pick(&Vec::from_iter(plan.spots(FLOOR).into_iter().filter(is_open)))?;
        plan.cells.set(pos, ('f', None));
    }
    Some(())
}
