//! Which vault stands where on a level: a theme's plan, the rooms in its slots, and the way down at its end.

use super::dealer::Dealer;
use super::draft::LevelNeeds;
use super::vault::{
    self, FLOOR, Mirroring, PLAN, PORT, ROOM, ROOM_SLOT, SET_PIECE_SLOT, Vault, VaultKind, WALL,
};
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;

/// The plan's index among the pieces. It also owns the rock around the others.
pub const THE_PLAN: usize = 0;
/// No vault may draw it.
pub const RELIQUARY: char = '\u{1}';

#[derive(Clone, Copy)]
pub struct Piece<'v> {
    pub vault: &'v Vault,
    pub mirroring: Mirroring,
}

pub struct Floorplan<'v> {
    /// Each cell's glyph, and which of the pieces drew it.
    pub cells: Grid<(char, usize)>,
    pub pieces: Vec<Piece<'v>>,
}

/// One that `is_wanted`, mirrored so that it has a way in on each of the `sides`.
fn deal<'v>(
    vaults: &[&'v Vault],
    is_wanted: impl Fn(&Vault) -> bool,
    sides: &[Dir],
    dealer: &mut Dealer,
    rng: &mut Rng,
) -> Option<Piece<'v>> {
    let fitting =
        vaults.iter().copied().filter(|vault| is_wanted(vault) && !vault.mirrorings(sides).is_empty());
    let vault = dealer.deal(fitting, |vault| (vault.name.clone(), vault.weight), rng)?;
    Some(Piece { vault, mirroring: *rng.pick(&vault.mirrorings(sides))? })
}

impl<'v> Floorplan<'v> {
    /// `None` if none of the `vaults` fits somewhere.
    pub fn draw(
        needs: &LevelNeeds,
        vaults: &[&'v Vault],
        dealer: &mut Dealer,
        rng: &mut Rng,
    ) -> Option<Self> {
        let own = VaultKind::Plan(needs.theme.id.clone());
        let plan = deal(vaults, |it| it.kind == own, &[], dealer, rng)
            .or_else(|| deal(vaults, |it| matches!(it.kind, VaultKind::Plan(_)), &[], dealer, rng))?;
        let onward = plan.mirroring.of(Dir::Right);
        let is_end = |vault: &Vault| match needs.boss {
            Some(boss) => vault.is_arena_for(boss),
            None => vault.kind == VaultKind::Stairs,
        };
        let end = deal(vaults, is_end, &[onward.opposite()], dealer, rng)?;
        let (width, height) = end.vault.size();
        let (plan_x, end_x) = if onward == Dir::Right { (0, PLAN.0 - 1) } else { (width - 1, 0) };
        let mut floorplan =
            Self { cells: Grid::new(PLAN.0 + width - 1, PLAN.1, (WALL, THE_PLAN)), pieces: Vec::new() };
        floorplan.stamp(plan, Pos::new(plan_x, 0), rng);
        for (slot, kind) in [(SET_PIECE_SLOT, VaultKind::SetPiece), (ROOM_SLOT, VaultKind::Room)] {
            let inside = floorplan.spots_of(slot, THE_PLAN).first().copied()?;
            let corner = Pos::new(inside.x - 1, inside.y - 1);
            let is_open = |side: &Dir| floorplan.glyph(offset(corner, vault::port(*side, ROOM))) == PORT;
            let sides: Vec<Dir> = Dir::ALL.into_iter().filter(is_open).collect();
            floorplan.stamp(deal(vaults, |it| it.kind == kind, &sides, dealer, rng)?, corner, rng);
        }
        floorplan.stamp(end, Pos::new(end_x, (PLAN.1 - height) / 2), rng);
        for port in floorplan.spots(PORT) {
            floorplan.cells.set(port, (FLOOR, THE_PLAN));
        }
        floorplan.fill_stubs();
        floorplan.keep_one_start();
        Some(floorplan)
    }

    /// Only the plan's ports are ways through. Those of a room that meet none are walled up.
    fn stamp(&mut self, piece: Piece<'v>, corner: Pos, rng: &mut Rng) {
        let index = self.pieces.len();
        for (within, glyph) in piece.vault.draw(piece.mirroring, rng) {
            let pos = offset(corner, within);
            if self.glyph(pos) != PORT {
                self.cells.set(pos, (if glyph == PORT && index != THE_PLAN { WALL } else { glyph }, index));
            }
        }
        self.pieces.push(piece);
    }

    /// Walls up the passages that led to a room's unused ports. In other vaults a dead end may have a purpose.
    fn fill_stubs(&mut self) {
        let is_stub = |plan: &Self, pos: Pos| {
            let is_in_a_room = |(_, piece): (char, usize)| {
                matches!(plan.pieces[piece].vault.kind, VaultKind::Room | VaultKind::Stairs)
            };
            plan.glyph(pos) == FLOOR
                && plan.cells.get(pos).is_some_and(is_in_a_room)
                && pos.neighbours().iter().filter(|&&next| plan.glyph(next) == WALL).count() == 3
        };
        for mut pos in self.cells.positions() {
            while is_stub(self, pos) {
                self.set_glyph(pos, WALL);
                pos = pos.neighbours().into_iter().find(|&next| self.glyph(next) != WALL).unwrap_or(pos);
            }
        }
    }

    /// A room's start and spring take the place of the plan's.
    fn keep_one_start(&mut self) {
        if self.spots('@').len() > 1 {
            for pos in [self.spots_of('@', THE_PLAN), self.spots_of('S', THE_PLAN)].concat() {
                self.set_glyph(pos, FLOOR);
            }
        }
    }

    /// Beside the start, and if possible dug into the rock, where it is in nobody's way.
    pub fn add_reliquary(&mut self) -> Option<()> {
        let beside = self.spots('@').first()?.neighbours();
        let is_shut = |pos: &Pos| [WALL, '~'].contains(&self.glyph(*pos));
        let is_niche = |pos: &Pos| {
            self.cells.get(*pos).is_some_and(|(glyph, _)| glyph == WALL)
                && pos.neighbours().into_iter().filter(is_shut).count() == 3
        };
        let niche = beside.into_iter().find(is_niche);
        self.set_glyph(niche.or(beside.into_iter().find(|&pos| self.glyph(pos) == FLOOR))?, RELIQUARY);
        Some(())
    }

    pub fn glyph(&self, pos: Pos) -> char {
        self.cells.get(pos).map_or(WALL, |(glyph, _)| glyph)
    }

    pub fn set_glyph(&mut self, pos: Pos, glyph: char) {
        if let Some((_, piece)) = self.cells.get(pos) {
            self.cells.set(pos, (glyph, piece));
        }
    }

    pub fn spots(&self, glyph: char) -> Vec<Pos> {
        self.cells.positions().filter(|&pos| self.glyph(pos) == glyph).collect()
    }

    pub fn spots_of(&self, glyph: char, piece: usize) -> Vec<Pos> {
        self.cells.positions().filter(|&pos| self.cells.get(pos) == Some((glyph, piece))).collect()
    }
}

fn offset(corner: Pos, within: Pos) -> Pos {
    Pos::new(corner.x + within.x, corner.y + within.y)
}
