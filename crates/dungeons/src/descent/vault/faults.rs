//! What can be wrong with a vault's drawing.

use super::{GLYPHS, PLAN, PORT, ROOM, ROOM_SLOT, SET_PIECE_SLOT, Vault, VaultKind, WALL, port};
use engine::base::grid::{Flood, Grid};
use engine::base::position::{Dir, Pos};

/// What a hero without keys and weapons gets past.
const PASSABLE: &str = ".+@gefcab*$=:V";

type Fault = (Pos, String);

fn cells(glyphs: &Grid<char>, glyph: char) -> impl Iterator<Item = Pos> {
    glyphs.positions().filter(move |&pos| glyphs.get(pos) == Some(glyph))
}

impl Vault {
    /// The first thing that is wrong with one variant, and where.
    pub(super) fn fault(&self, glyphs: &Grid<char>) -> Option<Fault> {
        let is_plan = matches!(self.kind, VaultKind::Plan(_));
        let ports = if is_plan {
            vec![port(Dir::Right, PLAN)]
        } else {
            Dir::ALL.map(|side| port(side, self.size())).into()
        };
        for pos in glyphs.positions() {
            let glyph = glyphs.get(pos)?;
            if !self.reserves(glyph) && !self.legend.contains_key(&glyph) {
                return Some((
                    pos,
                    format!("`{glyph}` means nothing in a vault; use one of {GLYPHS}, or add it to [legend]"),
                ));
            }
            let is_edge = pos.x % (glyphs.width() - 1) == 0 || pos.y % (glyphs.height() - 1) == 0;
            let is_misplaced = match glyph {
                WALL => false,
                PORT => !ports.contains(&pos) && (is_edge || !is_plan),
                _ => is_edge,
            };
            if is_misplaced {
                let side = if is_plan { "its right side" } else { "a side" };
                return Some((
                    pos,
                    format!(
                        "a vault is walled with `#`, and has `+` only in the middle of {side}; move this"
                    ),
                ));
            }
        }
        if let Some(fault) = self.miscount(glyphs) {
            return Some(fault);
        }
        if is_plan
            && let Some(fault) =
                [SET_PIECE_SLOT, ROOM_SLOT].into_iter().find_map(|slot| misdrawn_slot(glyphs, slot))
        {
            return Some(fault);
        }
        if let Some(bars) = cells(glyphs, '=').next()
            && "ge".chars().all(|guard| cells(glyphs, guard).next().is_none())
        {
            return Some((
                bars,
                "bars open when the vault's guards are dead, and it has none; add a `g` or an `e`".into(),
            ));
        }
        let Some(first) = ports.iter().copied().find(|&pos| glyphs.get(pos) == Some(PORT)) else {
            return Some((ports[0], "the vault has no way in; put a `+` in the middle of a side".into()));
        };
        let is_open = |_, glyph| PASSABLE.contains(glyph) || self.legend.contains_key(&glyph);
        let flood = Flood::new(glyphs, first, Flood::NO_LIMIT, is_open);
        let is_cut_off = |pos: &Pos| pos.neighbours().iter().all(|&next| flood.distance(next).is_none());
        let cut_off = "+@S>".chars().flat_map(|glyph| cells(glyphs, glyph)).find(is_cut_off)?;
        Some((cut_off, "this cannot be reached from every `+` without a key or a weapon; open a way".into()))
    }

    /// Of the glyphs that a level has once.
    fn miscount(&self, glyphs: &Grid<char>) -> Option<Fault> {
        let has = |glyph| cells(glyphs, glyph).next().is_some();
        let in_a_room =
            "a vault has one `@` and one `S`, or one `b` and one `>`, or one of `>`, `U` and `T`, or none";
        let (needed, rule) = match self.kind {
            VaultKind::Plan(_) => ("@S", "a plan has one `@` and one `S`, and no `b`, `>`, `U` or `T`"),
            VaultKind::SetPiece => ("", "a set piece has no `@`, `S`, `b`, `>`, `U` or `T`"),
            VaultKind::Arena(_) => ("b>", in_a_room),
            VaultKind::Stairs => (">", in_a_room),
            VaultKind::Room if has('@') => ("@S", in_a_room),
            VaultKind::Room if has('U') => ("U", in_a_room),
            VaultKind::Room if has('T') => ("T", in_a_room),
            VaultKind::Room => ("", in_a_room),
        };
        for glyph in "@Sb>UT".chars() {
            let wanted = usize::from(needed.contains(glyph));
            if cells(glyphs, glyph).count() != wanted {
                let pos = cells(glyphs, glyph).nth(wanted).unwrap_or_default();
                return Some((
                    pos,
                    format!("{rule}; {} a `{glyph}`", if has(glyph) { "remove" } else { "add" }),
                ));
            }
        }
        None
    }
}

/// A slot is the inside of one room, with a `+` in the middle of at least one of the walls around it.
fn misdrawn_slot(glyphs: &Grid<char>, slot: char) -> Option<Fault> {
    let drawn: Vec<Pos> = cells(glyphs, slot).collect();
    let first = drawn.first().copied().unwrap_or_default();
    let (width, height) = (ROOM.0 - 2, ROOM.1 - 2);
    let block = (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(first.x + x, first.y + y)));
    let is_port = |side| {
        glyphs.get(Pos::new(first.x - 1 + port(side, ROOM).x, first.y - 1 + port(side, ROOM).y)) == Some(PORT)
    };
    if block.eq(drawn) && Dir::ALL.into_iter().any(is_port) {
        // The room's walls would shut whatever is drawn there.
        let is_in_room = |pos: &Pos| {
            (-1..=width).contains(&(pos.x - first.x)) && (-1..=height).contains(&(pos.y - first.y))
        };
        let is_open = |pos: &Pos| glyphs.get(*pos).is_some_and(|glyph| ![slot, WALL, PORT].contains(&glyph));
        let open = glyphs.positions().filter(is_in_room).find(is_open)?;
        return Some((open, format!("the walls of the room `{slot}` stand here; draw a `#`")));
    }
    Some((
        first,
        format!(
            "a plan has one block of `{slot}`, {width} by {height}, with a `+` beside the middle of a side; redraw it"
        ),
    ))
}
