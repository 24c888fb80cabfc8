//! Puzzles of order: forty monsters must die, and each yields a gem that makes the others cheaper.

use super::case::{Dungeon, Puzzle, map_text};
use super::fights::{Foe, GARNET, OPAL, RULES, gems_text, glyph, roll};
use engine::base::rng::Rng;

const FIGHTS: usize = 40;
const STRENGTH: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Four dead ends, with ten monsters of any kind in each.
    Corridors,
    /// Five kinds, each monster in front of its gem.
    Alcoves,
    /// Eight kinds that stand in the open and drop their gems.
    OpenHall,
}

/// Fights that come in a fixed order, as kinds of monster with their gems. Fights that are alike may as well.
type Queue = Vec<(usize, char)>;

pub fn order(rng: &mut Rng, edition: u32, layout: Layout) -> Puzzle {
    let kinds = if layout == Layout::Alcoves { 5 } else { 8 };
    let foes: Vec<_> = (0..kinds)
        .map(|_| Foe {
            hp: roll(rng, 40, 160),
            strength: roll(rng, 12, 45),
            armour: roll(rng, 0, 8),
            gold: 0,
        })
        .collect();
    let gem = |nth: usize| [GARNET, OPAL][nth % 2];
    let queues: Vec<Queue> = match layout {
        Layout::Corridors => {
            (0..4).map(|_| (0..FIGHTS / 4).map(|_| (rng.below(kinds), gem(rng.below(2)))).collect()).collect()
        }
        _ => (0..kinds).map(|kind| vec![(kind, gem(kind)); FIGHTS / kinds]).collect(),
    };
    let mut data = format!("strength = {STRENGTH}\n{RULES}{}", gems_text(edition, 1));
    for (kind, foe) in foes.iter().enumerate() {
        let item = if gem(kind) == GARNET { "garnet" } else { "opal" };
        data += &foe.text(kind);
        data += &match (layout, edition) {
            (Layout::OpenHall, 1) => format!("loot = 'gem{kind}'\n[loot.gem{kind}]\ndrops = ['{item}']\n"),
            (Layout::OpenHall, _) => format!("on_death = [{{ leave = {{ item = '{item}' }} }}]\n"),
            _ => String::new(),
        };
    }
    let level = format!("{}\n[level]\nkills = {FIGHTS}\n", map_text(&draw(rng, layout, &queues)));
    let dungeon = Dungeon { edition, levels: vec![level], data, is_capped: false };
    Puzzle { dungeon, least: (least_loss(&foes, &queues) + 1, 1) }
}

fn draw(rng: &mut Rng, layout: Layout, queues: &[Queue]) -> Vec<Vec<char>> {
    let (width, height) = match layout {
        Layout::Corridors => (23, 9),
        Layout::Alcoves => (43, 7),
        Layout::OpenHall => (19, 13),
    };
    let (mut rows, mut fights) = (vec![vec!['-'; width]; height], queues.concat());
    if layout != Layout::Corridors {
        rng.shuffle(&mut fights);
    }
    match layout {
        Layout::Corridors => {
            for row in &mut rows[1..height - 1] {
                row[1] = '.';
            }
        }
        Layout::Alcoves => rows[3][1..width - 1].fill('.'),
        Layout::OpenHall => {
            for row in &mut rows[1..height - 1] {
                row[1..width - 1].fill('.');
            }
        }
    }
    for (nth, (kind, gem)) in fights.into_iter().enumerate() {
        let ((x, y), behind) = match layout {
            Layout::Corridors => ((2 + nth % 10 * 2, 1 + nth / 10 * 2), Some((1, 0))),
            Layout::Alcoves => ((2 + nth / 2 * 2, 2 + nth % 2 * 2), Some((0, [-1, 1][nth % 2]))),
            Layout::OpenHall => ((2 + nth % 8 * 2, 2 + nth / 8 * 2), None),
        };
        rows[y][x] = glyph(kind);
        if let Some((right, down)) = behind {
            rows[y.wrapping_add_signed(down)][x + right] = gem;
        }
    }
    rows[3][1] = '@';
    rows[3][0] = '>';
    for row in &mut rows {
        row.insert(0, '-');
    }
    rows
}

/// Tries every order. A number stands for how far each queue has come, one digit a queue.
fn least_loss(foes: &[Foe], queues: &[Queue]) -> u32 {
    let base = queues[0].len() + 1;
    let mut losses = vec![u32::MAX; base.pow(queues.len() as u32)];
    losses[0] = 0;
    for number in 0..losses.len() {
        let units = std::iter::successors(Some(1), |unit| Some(unit * base));
        let parts =
            queues.iter().zip(units).map(|(queue, unit)| (queue.split_at(number / unit % base), unit));
        let (mut damage, mut armour) = (STRENGTH, 0);
        for &(_, gem) in parts.clone().flat_map(|((done, _), _)| done) {
            *(if gem == GARNET { &mut damage } else { &mut armour }) += 1;
        }
        for (&(kind, _), unit) in parts.filter_map(|((_, rest), unit)| Some((rest.first()?, unit))) {
            losses[number + unit] =
                losses[number + unit].min(losses[number] + foes[kind].cost(damage, armour));
        }
    }
    losses[losses.len() - 1]
}
