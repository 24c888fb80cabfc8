//! Deals a theme's monsters and a level's prizes onto the glyphs of a floorplan, and carries its vaults' rules over.

use super::catalogue::Catalogue;
use super::dealer::Dealer;
use super::draft::LevelNeeds;
use super::floorplan::{Floorplan, Piece, RELIQUARY};
use super::level_text::{Legend, LevelText, Owner};
use super::vault::{BOSS, FLOOR, GLYPH_KEYS, Meaning, WALL};
use engine::base::grid::Grid;
use engine::base::rng::Rng;
use engine::content::defs::terrain::DIRECTIONS;
use std::collections::BTreeMap;
use toml::{Table, Value};

/// A vault's own glyphs, each with the one that it has on the level.
type Renaming = BTreeMap<char, char>;

struct Furnisher<'f> {
    needs: &'f LevelNeeds<'f>,
    catalogue: &'f Catalogue,
    /// A prize should not come twice in a run, and a monster or a trade not twice on a level.
    of_the_run: &'f mut Dealer,
    of_the_level: Dealer,
    legend: Legend,
    rng: &'f mut Rng,
}

fn entry(kind: &str, id: &str) -> Value {
    Table::from_iter([(kind.into(), id.into())]).into()
}

/// `None` if the level needs more glyphs than there are.
pub fn furnish<'n>(
    plan: &Floorplan,
    needs: &'n LevelNeeds,
    catalogue: &Catalogue,
    dealer: &mut Dealer,
    rng: &mut Rng,
) -> Option<LevelText<'n>> {
    let mut decks = BTreeMap::new();
    for (glyph, dealt_from) in [('*', &needs.depth.prizes), ('$', &needs.depth.great_prizes)] {
        let mut spots = plan.spots(glyph);
        rng.shuffle(&mut spots);
        decks.extend(spots.into_iter().zip(dealt_from.iter().cycle()));
    }
    let mut it = Furnisher {
        needs,
        catalogue,
        of_the_run: dealer,
        of_the_level: Dealer::default(),
        legend: Legend::default(),
        rng,
    };
    let (mut renamings, mut rules) = (Vec::new(), Vec::new());
    for (index, &piece) in plan.pieces.iter().enumerate() {
        let renaming = it.adopt_legend(piece, index, plan)?;
        rules.extend(piece.vault.rules.iter().map(|rule| translated(rule, piece, &renaming)));
        renamings.push(renaming);
    }
    let mut map = Grid::new(plan.cells.width(), plan.cells.height(), WALL);
    let has_bars = Vec::from_iter((0..plan.pieces.len()).map(|piece| !plan.spots_of('=', piece).is_empty()));
    for pos in plan.cells.positions() {
        let (glyph, piece) = plan.cells.get(pos)?;
        let placed = match (glyph, renamings[piece].get(&glyph)) {
            (_, Some(&own)) => own,
            (WALL | FLOOR | '@' | '>' | '=', None) => glyph,
            _ => {
                let value = match decks.get(&pos) {
                    Some(deck) => it.deal_card(deck)?,
                    None => it.deal_role(glyph)?,
                };
                let is_posted = has_bars[piece] && "ge".contains(glyph);
                it.legend.glyph(value, if is_posted { Owner::Bars(piece) } else { Owner::Anyone })?
            }
        };
        map.set(pos, placed);
    }
    for pos in plan.spots('=') {
        let guards = it.legend.glyphs_of(Owner::Bars(plan.cells.get(pos)?.1));
        let bars = Table::from_iter([("fixture".into(), "bars".into()), ("guards".into(), guards.into())]);
        map.set(pos, it.legend.glyph(bars.into(), Owner::Anyone)?);
    }
    Some(LevelText {
        needs,
        map,
        legend: it.legend,
        rules,
        boss: renamings.iter().find_map(|renaming| renaming.get(&BOSS).copied()),
        vaults: plan.pieces.iter().map(|piece| piece.vault.name.clone()).collect(),
    })
}

impl Furnisher<'_> {
    fn deal_card(&mut self, deck: &str) -> Option<Value> {
        let dealer = if deck == "trade" { &mut self.of_the_level } else { &mut *self.of_the_run };
        let card = dealer.deal(
            self.catalogue.decks.get(deck)?,
            |card| (card.value.to_string(), card.weight),
            self.rng,
        )?;
        Some(if card.value == entry("fixture", "pedlar") {
            self.of_this_level("pedlar")
        } else {
            card.value.clone()
        })
    }

    fn of_this_level(&self, fixture: &str) -> Value {
        entry("fixture", &format!("{fixture}_{}", self.needs.number))
    }

    /// What a glyph stands for that has a meaning in every vault.
    fn deal_role(&mut self, glyph: char) -> Option<Value> {
        let theme = self.needs.theme;
        Some(match glyph {
            'T' => self.deal_card("trade")?,
            'S' => self.of_this_level("spring"),
            'U' => self.of_this_level("shrine"),
            RELIQUARY => self.of_this_level("reliquary"),
            'D' => entry("fixture", "iron_door"),
            'X' => entry("fixture", "cracked_wall"),
            ':' => entry("terrain", &theme.hazard),
            '~' => entry("terrain", &theme.gap),
            BOSS => entry("monster", self.needs.boss?),
            _ => entry("monster", self.of_the_level.deal_word(theme.monsters_for(glyph), self.rng)?),
        })
    }

    /// Gives each of a vault's own glyphs that this variant needs a glyph that nothing else on the level has.
    fn adopt_legend(&mut self, piece: Piece, index: usize, plan: &Floorplan) -> Option<Renaming> {
        let mut named = String::new();
        for rule in &piece.vault.rules {
            for_each_text(&mut rule.clone(), &mut |key, text| {
                if GLYPH_KEYS.contains(&key) {
                    named += text;
                }
            });
        }
        let boss = (&BOSS, &Meaning::Like(BOSS));
        let mut renaming = Renaming::new();
        for (&glyph, meaning) in piece.vault.legend.iter().chain([boss]) {
            if named.contains(glyph) || !plan.spots_of(glyph, index).is_empty() {
                let value = match meaning {
                    Meaning::Like(role) => self.deal_role(*role)?,
                    Meaning::Deck(deck) => self.deal_card(deck)?,
                    Meaning::Value(value) => value.clone(),
                };
                renaming.insert(glyph, self.legend.glyph(value, Owner::Vault(index, glyph))?);
            }
        }
        for &glyph in renaming.values() {
            let value = self.legend.value_mut(glyph)?;
            *value = translated(value, piece, &renaming);
        }
        Some(renaming)
    }
}

/// Calls `visit` with each text in a table, and its key.
fn for_each_text(value: &mut Value, visit: &mut dyn FnMut(&str, &mut String)) {
    for (key, inner) in value.as_table_mut().into_iter().flatten() {
        match inner {
            Value::String(text) => visit(key, text),
            Value::Array(rows) => {
                for row in rows {
                    for_each_text(row, visit);
                }
            }
            _ => {}
        }
    }
}

/// A vault's rule or legend value with the level's glyphs, and with its direction mirrored.
fn translated(value: &Value, piece: Piece, renaming: &Renaming) -> Value {
    let mut value = value.clone();
    for_each_text(&mut value, &mut |key, text| {
        if GLYPH_KEYS.contains(&key) {
            *text = text.chars().map(|glyph| renaming.get(&glyph).copied().unwrap_or(glyph)).collect();
        } else if key == "one_way"
            && let Some(&(_, dir)) = DIRECTIONS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text))
            && let Some(&(word, _)) = DIRECTIONS.iter().find(|(_, other)| *other == piece.mirroring.of(dir))
        {
            *text = word.into();
        }
    });
    value
}
