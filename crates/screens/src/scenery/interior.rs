//! Which cells belong to a level. Its file does not say: the blanks between classic rooms are floor too.

use super::window::Window;
use engine::base::grid::Grid;
use engine::base::position::Pos;
use engine::content::campaign::Content;
use engine::content::level::Tile;
use engine::content::level::wiring::Rule;
use engine::game::state::State;

pub fn is_wall(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::WallAcross | Tile::WallUpright)
}

/// For each cell, whether a way without walls joins it to something that the level places.
#[derive(Clone, Debug)]
pub struct Interior(Grid<bool>);

impl Interior {
    pub fn of(state: &State, content: &Content) -> Self {
        let tiles = &state.level.tiles;
        let mut inside = Grid::new(tiles.width(), tiles.height(), false);
        let mut ahead = vec![state.hero.pos];
        if let Some(level) = content.level(state.stage) {
            ahead.extend(level.things().map(|(pos, _)| pos));
            ahead.push(level.start);
        }
        let data = &content.data;
        let wiring = state.level.wiring(data);
        ahead.extend(state.level.terrain.values().filter_map(|&terrain| data[terrain].leads_to));
        ahead.extend(wiring.iter().flat_map(|wiring| &wiring.rules).filter_map(Rule::destination));
        while let Some(pos) = ahead.pop() {
            let tile = state.tile(pos);
            let may_open = wiring.is_some_and(|wiring| wiring.may_change(pos));
            if inside.get(pos) == Some(false) && (may_open || !is_wall(tile)) && tile != Tile::Beyond {
                inside.set(pos, true);
                // Stairs may be set in an outer wall.
                if !tile.is_stairs() || pos == state.hero.pos {
                    ahead
                        .extend(pos.neighbours().into_iter().filter(|&next| inside.get(next) == Some(false)));
                }
            }
        }
        Self(inside)
    }

    pub fn is_inside(&self, pos: Pos) -> bool {
        self.0.get(pos) == Some(true)
    }

    /// Floor outside the rooms, and rock that no room sees.
    pub fn is_void(&self, pos: Pos, tile: Tile) -> bool {
        match tile {
            Tile::Beyond => true,
            Tile::Floor => !self.is_inside(pos),
            Tile::Wall => !Window::around(pos, 1, 1).positions().any(|near| self.is_inside(near)),
            _ => false,
        }
    }
}
