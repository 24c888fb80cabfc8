//! Maps that are walled with `#`, as other games draw theirs. Here it is a path.

use engine::base::diagnostic::Severity;
use engine::base::grid::Flood;
use engine::base::position::Pos;
use engine::base::report::Report;
use engine::content::bundle::{Bundle, PREFIX};
use engine::content::campaign::Content;
use engine::content::level::{Level, Tile};

/// Fewer cells of path than these are a corridor's mouths, not a wall.
const SHORTEST_WALL: usize = 3;

pub fn warn(content: &Content, bundle: &Bundle, report: &Report) {
    let edition = if content.data.edition.own_meanings_win { "" } else { "`edition = 2` and " };
    let message = format!(
        "`#` is a path here, not a wall, so the hero walks straight through it; \
        draw walls with `-` and `|`, or add {edition}the legend entry `\"#\" = {{ tile = \"wall\" }}`"
    );
    for level in content.levels() {
        let source = &bundle.levels[level.file];
        if !source.name.starts_with(PREFIX)
            && !level.is_legend_broken
            && let Some(pos) = path_as_wall(level)
        {
            report.add(Severity::Warning, source, || level.place(pos), &message);
        }
    }
}

/// Judges by what would hold the hero in if path were wall. A true path begins at a door or an opening in a wall.
fn path_as_wall(level: &Level) -> Option<Pos> {
    let tiles = &*level.tiles;
    let is_path = |pos: &Pos| tiles.get(*pos) == Some(Tile::Path);
    let first = tiles.positions().find(is_path)?;
    let is_outside = |pos: &Pos| tiles.get(*pos).is_none_or(|tile| tile == Tile::Beyond);
    let is_on_rim = |pos: &Pos| pos.neighbours().iter().any(is_outside);
    let is_room = |tile: Tile| tile.is_ground() && tile != Tile::Path;
    let room = Flood::new(tiles, level.start, Flood::NO_LIMIT, |_, tile| is_room(tile));
    let floor = || room.reached().iter().filter(|&&pos| tiles.get(pos) != Some(Tile::Door));
    let is_bound = |pos: &Pos| tiles.get(*pos).is_none_or(|tile| !is_room(tile) && !tile.is_stairs());
    let (paths, others): (Vec<_>, Vec<_>) =
        floor().flat_map(|pos| pos.neighbours()).filter(is_bound).partition(is_path);
    // A hero who stands at a crossing of paths is in no room.
    let is_mostly_path = paths.len() > others.len() && room.reached().len() > 1;
    let outermost = paths.iter().filter(|pos| is_on_rim(pos)).count();
    let is_outer_wall = outermost >= SHORTEST_WALL && !others.iter().any(is_outside);
    let is_framed = || {
        let (paths, others): (Vec<_>, Vec<_>) =
            tiles.positions().filter(|it| !is_outside(it) && is_on_rim(it)).partition(is_path);
        tiles.width().min(tiles.height()) >= 3 && paths.len() >= 3 * others.len()
    };
    let is_wall = is_mostly_path && paths.len() >= SHORTEST_WALL || is_outer_wall || is_framed();
    if is_wall { Some(paths.iter().copied().min().unwrap_or(first)) } else { None }
}
