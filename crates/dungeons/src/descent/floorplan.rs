//! Which vault stands where on a level, and what is in the doorways between them.

use super::dealer::Dealer;
use super::tables::{DepthTable, TABLES};
use super::vault::{self, FLOOR, HEIGHT, PORT, Vault, VaultKind, WALL, WIDTH};
use engine::base::grid::Grid;
use engine::base::position::{Dir, Pos};
use engine::base::rng::Rng;

/// Vaults share their walls, so these make 61 by 13 cells, which the map pane shows whole at 80 by 24.
const COLUMNS: i32 = 5;
const ROWS: i32 = 2;
/// The kinds of the rooms besides the start and the stairs. The rest are hoards.
const FURNISHED: [VaultKind; 3] = [VaultKind::Shrine, VaultKind::Trade, VaultKind::Trade];

pub struct Floorplan<'v> {
    /// Each cell's glyph, and which of the vaults drew it.
    pub cells: Grid<(char, Option<usize>)>,
    pub vaults: Vec<&'v Vault>,
}

struct RoomNode {
    place: Pos,
    /// The room through which it is reached from the start.
    parent: Option<usize>,
    kind: VaultKind,
}

/// Two rooms, and the glyph between them.
type Doorway = (usize, usize, char);

impl<'v> Floorplan<'v> {
    /// `None` if the rooms as drawn cannot be joined, or no vault fits one.
    pub fn draw(
        depth: &DepthTable,
        vaults: &[&'v Vault],
        dealer: &mut Dealer,
        rng: &mut Rng,
    ) -> Option<Self> {
        let mut rooms = grow(depth.rooms, rng);
        let links = connect(&mut rooms, depth, rng)?;
        let cells = Grid::new(COLUMNS * (WIDTH - 1) + 1, ROWS * (HEIGHT - 1) + 1, (WALL, None));
        let mut plan = Self { cells, vaults: Vec::new() };
        for (at, room) in rooms.iter().enumerate() {
            let mut sides = Vec::new();
            for &(a, b, _) in &links {
                if a == at || b == at {
                    let other = if a == at { b } else { a };
                    sides.push(room.place.towards(rooms[other].place)?);
                }
            }
            plan.build(room, &sides, vaults, dealer, rng)?;
        }
        for (a, b, glyph) in links {
            let port = vault::port(rooms[a].place.towards(rooms[b].place)?);
            plan.cells.set(rooms[a].cell(port), (if glyph == PORT { FLOOR } else { glyph }, None));
        }
        plan.fill_stubs();
        Some(plan)
    }

    fn build(
        &mut self,
        room: &RoomNode,
        sides: &[Dir],
        vaults: &[&'v Vault],
        dealer: &mut Dealer,
        rng: &mut Rng,
    ) -> Option<()> {
        let mirrorings = |vault: &Vault| -> Vec<(bool, bool)> {
            let fits = |&(across, over): &(bool, bool)| {
                sides.iter().all(|&side| vault.mirrored(across, over, vault::port(side)) == PORT)
            };
            [(false, false), (true, false), (false, true), (true, true)].into_iter().filter(fits).collect()
        };
        let fitting =
            vaults.iter().copied().filter(|vault| vault.kind == room.kind && !mirrorings(vault).is_empty());
        let vault = dealer.deal(fitting, |vault| vault.name.clone(), rng)?;
        let (across, over) = *rng.pick(&mirrorings(vault))?;
        for pos in vault.glyphs.positions() {
            let glyph = vault.mirrored(across, over, pos);
            self.cells
                .set(room.cell(pos), (if glyph == PORT { WALL } else { glyph }, Some(self.vaults.len())));
        }
        self.vaults.push(vault);
        Some(())
    }

    /// Walls up the passages that led to a port which is not used.
    fn fill_stubs(&mut self) {
        let glyph = |cells: &Grid<(char, _)>, pos| cells.get(pos).map_or(WALL, |cell| cell.0);
        let is_stub = |cells: &Grid<_>, pos: Pos| {
            glyph(cells, pos) == FLOOR
                && pos.neighbours().iter().filter(|&&next| glyph(cells, next) == WALL).count() == 3
        };
        for mut pos in self.cells.positions() {
            while is_stub(&self.cells, pos) {
                self.cells.set(pos, (WALL, None));
                pos = pos
                    .neighbours()
                    .into_iter()
                    .find(|&next| glyph(&self.cells, next) != WALL)
                    .unwrap_or(pos);
            }
        }
    }

    pub fn spots(&self, glyph: char) -> Vec<Pos> {
        self.cells
            .positions()
            .filter(|&pos| self.cells.get(pos).is_some_and(|cell| cell.0 == glyph))
            .collect()
    }
}

impl RoomNode {
    fn cell(&self, within: Pos) -> Pos {
        Pos::new(self.place.x * (WIDTH - 1) + within.x, self.place.y * (HEIGHT - 1) + within.y)
    }
}

/// A tree of rooms. The first is the start.
fn grow(count: usize, rng: &mut Rng) -> Vec<RoomNode> {
    let place = Pos::new(rng.below(COLUMNS as usize) as i32, rng.below(ROWS as usize) as i32);
    let mut rooms = vec![RoomNode { place, parent: None, kind: VaultKind::Start }];
    while rooms.len() < count {
        let is_free = |place: &Pos| {
            (0..COLUMNS).contains(&place.x)
                && (0..ROWS).contains(&place.y)
                && rooms.iter().all(|room| room.place != *place)
        };
        let around = |at: usize| {
            rooms[at].place.neighbours().into_iter().filter(is_free).map(move |place| (at, place))
        };
        let sites: Vec<(usize, Pos)> = (0..rooms.len()).flat_map(around).collect();
        let Some(&(parent, place)) = rng.pick(&sites) else { break };
        rooms.push(RoomNode { place, parent: Some(parent), kind: VaultKind::Hoard });
    }
    rooms
}

/// Puts the stairs in the farthest room, gives the others their kinds, and fills the doorways.
fn connect(rooms: &mut [RoomNode], depth: &DepthTable, rng: &mut Rng) -> Option<Vec<Doorway>> {
    let way_back =
        |from: usize| std::iter::successors(Some(from), |&at| rooms[at].parent).collect::<Vec<_>>();
    let way = (0..rooms.len()).map(way_back).max_by_key(Vec::len)?;
    let last = way[0];
    let mut others = Vec::from_iter((1..rooms.len()).filter(|&at| at != way[0]));
    rooms[last].kind = if depth.boss { VaultKind::Boss } else { VaultKind::Stairs };
    rng.shuffle(&mut others);
    for (&at, kind) in others.iter().zip(FURNISHED) {
        rooms[at].kind = kind;
    }

    // No toll stands in the start's own doorway, so that a level opens with a choice.
    let mut tolled = way[..way.len().saturating_sub(2)].to_vec();
    if tolled.len() < depth.tolls.len() {
        return None;
    }
    rng.shuffle(&mut tolled);
    let one_of = |glyphs: &str, rng: &mut Rng| glyphs.chars().nth(rng.below(glyphs.len()));
    let mut links = Vec::new();
    for (at, room) in rooms.iter().enumerate().skip(1) {
        let is_dead_end = at != last
            && room.kind != VaultKind::Shrine
            && rooms.iter().all(|other| other.parent != Some(at));
        let toll = tolled.iter().position(|&other| other == at).and_then(|nth| depth.tolls.chars().nth(nth));
        let doorway = if is_dead_end { one_of(&TABLES.dead_ends, rng)? } else { toll.unwrap_or(PORT) };
        links.push((room.parent?, at, doorway));
    }
    let is_apart =
        |&(a, b): &(usize, usize)| rooms[a].place.distance(rooms[b].place) == 1 && rooms[b].parent != Some(a);
    let pairs: Vec<(usize, usize)> =
        (0..rooms.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(is_apart).collect();
    let &(a, b) = rng.pick(&pairs)?;
    links.push((a, b, one_of(&depth.shortcut, rng)?));
    Some(links)
}
