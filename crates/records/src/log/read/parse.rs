//! The grammar of a line. Figures are found from the right, so that a name may hold any text.

use super::line::{Hit, Line, Stats};
use crate::journal::Mark;
use crate::log::TIME_FORMAT;
use crate::log::commands::{HINTED, PLAYED};
use crate::log::write::RULE;
use chrono::format::{self, Item, Parsed, StrftimeItems};
use chrono::{NaiveDate, NaiveDateTime};
use engine::base::position::Pos;
use engine::game::actor::HIGHEST_STAT;
use memchr::memmem::Finder;
use std::sync::LazyLock;

pub const START: &str = "Game Session Started @";
pub const WEEKDAYS: [&str; 7] = ["Mon ", "Tue ", "Wed ", "Thu ", "Fri ", "Sat ", "Sun "];
pub const MARKED: &str = "Marked Run";
/// The verbs whose details have no grammar here, since a replay compares them whole.
const ONLY_REPLAYED: [&str; 19] = [
    "Used Ability",
    "Used Fixture",
    "Fixture Opened",
    "Changed Stat",
    "Parried Blow",
    "Phase Began",
    "Monster Appeared",
    "Terrain Appeared",
    "Item Appeared",
    "Wore Weapon",
    "Merged Weapon",
    "Melted Weapon",
    "Rule Ran",
    "Changed Cell",
    "Pushed Boulder",
    "Teleported",
    "Said",
    "Set Flag",
    "Cleared Flag",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading<'a> {
    Sure(Line<'a>),
    /// Not in the format, but near enough to be counted: an older build's wording, say.
    Guess(Line<'a>),
    Unknown,
}

/// Whether a name is a monster's.
pub type IsMonster<'m> = &'m dyn Fn(&str) -> bool;

/// `text` is a line as [`super::stream::bare`] leaves it.
pub fn read<'a>(text: &'a str, is_monster: IsMonster) -> Reading<'a> {
    static ARROW: LazyLock<Finder> = LazyLock::new(|| Finder::new(" -> "));
    let cut = |at: usize| entry(&text[..at], &text[at + ARROW.needle().len()..], is_monster);
    let entry = ARROW.find(text.as_bytes()).and_then(cut);
    match entry.or_else(|| sentence(text)) {
        Some(line) => Reading::Sure(line),
        None => guess(text).map_or(Reading::Unknown, Reading::Guess),
    }
}

/// As [`read`], with the lines that only a log with commands has. The text audit has no rules for those.
pub fn read_with_commands<'a>(text: &'a str, is_monster: IsMonster) -> Reading<'a> {
    let added = text.split_once(" -> ").and_then(|(verb, details)| match verb {
        PLAYED => Some(Line::Played),
        HINTED => Some(Line::Hinted),
        "Lost Health" => entry("Extra Damage", details, is_monster),
        "Lost Gold" => Some(Line::LostGold(figure(details, "(-", " gold coins)")?.1)),
        "Paid Item" => Some(Line::Paid(details)),
        "Received Item" => Some(Line::Looted(details)),
        _ => None,
    });
    match added {
        Some(line) => Reading::Sure(line),
        None => read(text, is_monster),
    }
}

pub fn is_only_replayed(text: &str) -> bool {
    text.split_once(" -> ").is_some_and(|(verb, _)| ONLY_REPLAYED.contains(&verb))
}

/// Whether it holds what a prompt, an escape, a lost character or the start of a second line leaves. Few names do.
pub fn has_foreign_mark(text: &str) -> bool {
    let details = text.split_once(" -> ").map_or(text, |(_, details)| details);
    let holds_a_time = WEEKDAYS.iter().any(|day| details.contains(day)) && details.matches(':').count() >= 2;
    details.contains(['\u{fffd}', '?', '$', '#', '~', '^', '|', '\\', ';', '*', '_'])
        || details.ends_with('>') && !details.ends_with("->")
        || details.contains('=') && text != RULE
        || details.contains(" - ")
        || holds_a_time && text.contains(['>', ')'])
}

/// What follows the arrow, in a line with this verb.
pub fn details_of<'a>(text: &'a str, verb: &str) -> Option<&'a str> {
    text.strip_prefix(verb)?.strip_prefix(" -> ")
}

/// If a game starts on this line: what stands before it, and its time.
pub fn start(text: &str) -> Option<(&str, Option<NaiveDateTime>)> {
    let is_candidate = text.starts_with(START) || text.ends_with(|c: char| c.is_ascii_digit());
    if !is_candidate || !text.contains('@') {
        return None;
    }
    let (before, after) = text.rsplit_once(START)?;
    let time = time(after.trim_start());
    (before.is_empty() || time.is_some()).then_some((before.trim_end(), time))
}

/// "Pike(17 damage, 3 attacks)".
pub fn weapon_in_full(text: &str) -> Option<(&str, u32, u32)> {
    let (rest, attacks) = figure(text, " damage, ", " attacks)")?;
    let (name, damage) = figure(rest, "(", "")?;
    Some((name, damage, attacks))
}

/// "3x Gold Coin", or a name alone.
pub fn counted(text: &str) -> (u32, &str) {
    text.split_once("x ").and_then(|(count, name)| Some((number(count)?, name))).unwrap_or((1, text))
}

/// Takes `before`, a number and `after` off the end of `text`.
pub fn figure<'a>(text: &'a str, before: &str, after: &str) -> Option<(&'a str, u32)> {
    let text = text.strip_suffix(after)?;
    let rest = &text[..text.len() - text.bytes().rev().take_while(u8::is_ascii_digit).count()];
    Some((rest.strip_suffix(before)?, number(&text[rest.len()..])?))
}

/// No rule gives a larger one, and the rules' sums are safe only below it.
fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|&number| number <= HIGHEST_STAT)
}

/// "Wed Nov 30 19:57:59 2022".
fn time(text: &str) -> Option<NaiveDateTime> {
    static FORMAT: LazyLock<Vec<Item>> = LazyLock::new(|| StrftimeItems::new(TIME_FORMAT).collect());
    let mut parsed = Parsed::new();
    format::parse(&mut parsed, text, FORMAT.iter()).ok()?;
    // The weekday is left out, since it says nothing that the date does not. A short year was cut.
    let date =
        NaiveDate::from_ymd_opt(parsed.year().filter(|&year| year >= 1000)?, parsed.month()?, parsed.day()?)?;
    Some(date.and_time(parsed.to_naive_time().ok()?))
}

/// A line, or its details, without the position at its end; and that position.
pub fn placed(text: &str) -> Option<(&str, Pos)> {
    let (rest, y) = figure(text, ", ", ")")?;
    let (rest, x) = figure(rest, " @ position (", "")?;
    Some((rest, Pos::new(x as i32, y as i32)))
}

fn remaining(text: &str) -> Option<(&str, u32)> {
    figure(text, " (", "hp remaining)")
}

fn stats(text: &str) -> Option<Stats> {
    let (rest, strength) = figure(text, ", Strength: ", "")?;
    let (rest, max_hp) = figure(rest, ", Max Health: ", "")?;
    Some(Stats { xp_level: number(rest.strip_prefix("XP Level: ")?)?, max_hp, strength })
}

/// Two names with `words` between them. A name may hold those words too, so `fits` chooses among the cuts.
fn two_names<'a>(
    text: &'a str,
    words: &str,
    fits: impl Fn(&str, &str) -> bool,
) -> Option<(&'a str, &'a str)> {
    let mut cuts = text.match_indices(words).map(|(at, _)| (&text[..at], &text[at + words.len()..]));
    cuts.find(|(first, second)| fits(first, second)).or_else(|| text.split_once(words))
}

/// "Thorn Mail did 8 damage to Goblin (92hp remaining)": the victim, the damage and the HP.
fn harm<'a>(text: &'a str, is_monster: IsMonster) -> Option<(&'a str, u32, u32)> {
    let (rest, hp) = remaining(text)?;
    let (rest, victim) = two_names(rest, " damage to ", |_, victim| victim == "You" || is_monster(victim))?;
    Some((victim, figure(rest, " did ", "")?.1, hp))
}

/// A line of the form "Verb Phrase -> details".
fn entry<'a>(verb: &str, details: &'a str, is_monster: IsMonster) -> Option<Line<'a>> {
    let monster_first = |text, words| two_names(text, words, |monster, _| is_monster(monster));
    let is_container = |name: &str| name == "Chest" || name.strip_suffix(" corpse").is_some_and(is_monster);
    Some(match verb {
        "Picked Up Item" => placed(details).map(|(item, pos)| Line::PickedUp { item, pos })?,
        "Picked Up Ingredient" => Line::Looted(placed(details)?.0),
        "Picked Up Weapon" => {
            let (name, damage) = figure(placed(details)?.0, "(", " damage)")?;
            Line::PickedUpWeapon { name, damage }
        }
        "Inspected Weapon" => weapon_in_full(details).map(|_| Line::Inspected(details))?,
        "Monster Picked Up" => monster_first(placed(details)?.0, " took ")
            .map(|(monster, item)| Line::MonsterTook { monster, item })?,
        "Looted Item" => {
            Line::Looted(two_names(placed(details)?.0, " from ", |_, from| is_container(from))?.0)
        }
        "Stored Item" => Line::Stored(placed(details)?.0.strip_suffix(" in Chest")?),
        "Dropped Weapon" => Line::DroppedWeapon(details),
        "Dropped Item" => Line::DroppedItem(details),
        "Used Item" => Line::Used(details),
        "Equipped Item" => Line::Equipped(details),
        "Unequipped Item" => Line::Unequipped(details),

        "Sized Up Monster" => {
            monster_first(details, " uses ").map(|(monster, item)| Line::SizedUp { monster, item })?
        }
        "Attack Started" => {
            let (rest, pos) = placed(details.strip_prefix("Attacking ")?)?;
            figure(rest, " (", "hp)").map(|(monster, hp)| Line::Fight { monster, hp, pos })?
        }
        "Extra Damage" => harm(details, is_monster).map(|(victim, damage, hp)| Line::Damage {
            to_hero: victim == "You",
            damage,
            hp,
        })?,
        "Shot Arrow" => Line::Shot { pos: placed(details)?.1 },
        "Hit Monster" => {
            let (rest, pos) = placed(details)?;
            harm(rest, is_monster).map(|(monster, damage, hp)| Line::Hit(Hit { monster, damage, hp, pos }))?
        }
        "Leveled Up! New Stats" => Line::LeveledUp(stats(details)?),
        "Killed Monster" => {
            let (reward, means) = placed(details)?.0.split_once(" gold coins) w/ ")?;
            let (reward, gold) = figure(reward, "xp, +", "")?;
            Line::Killed {
                xp: figure(reward, "(+", "")?.1,
                gold,
                weapon: figure(means, "(", " attacks remaining)"),
            }
        }
        "Weapon broken & Removed from inventory" => Line::Broke(details),

        "Restored Health" => {
            remaining(details).map(|(rest, hp)| Line::Healed { hero: rest.ends_with("hp to You"), hp })?
        }
        "Gained Gold" => Line::GainedGold(figure(details, "(+", " gold coins)")?.1),
        "Buff Started" => Line::BuffStarted,
        "Buff Ended" => Line::BuffEnded,
        "Improved Weapon" | "Granted Item" | "Returned Item" | "Destroyed Item" | "Discovered Recipe" => {
            Line::Consequence
        }

        "Started Foraging" => Line::Foraging { patch: figure(details, " (", " seconds)")?.0 },
        "Started Mixing" => Line::Mixing,
        "Brewed Potion" => Line::Brewed(details),
        "Mix Fizzled" => Line::Fizzled,
        "Earned Bonus" => Line::Bonus,
        "Earned Title" => Line::Title,
        "Finished Mixing" => Line::MixingEnded,

        "Set Loadout" => {
            let (rest, gold) = figure(details, ", Gold: ", "")?;
            let (rest, xp) = figure(rest, ", XP: ", "")?;
            let (rest, hp) = figure(rest, ", Health: ", "")?;
            Line::Loadout { stats: stats(rest)?, hp, xp, gold }
        }
        "Started With" => Line::StartedWith(details),
        "Suspended Run" => Line::Suspended,
        "Resumed Run" => Line::Resumed,
        MARKED => Line::Marked(Mark::LOGGED.into_iter().find(|mark| mark.word() == details)?),
        _ => {
            let price = number(verb.strip_prefix("Bought Weapon for ")?.strip_suffix(" gold coins")?)?;
            figure(details, "(", " damage)").map(|(name, damage)| Line::Bought { name, damage, price })?
        }
    })
}

/// A line without an arrow.
fn sentence(text: &str) -> Option<Line<'_>> {
    if let Some((rest, hp)) = remaining(text) {
        blow(rest, hp).or_else(|| Some(Line::Died { killer: rest.strip_prefix("You were killed by ")? }))
    } else if let Some(time) = time(text) {
        Some(Line::Time(time))
    } else if let Some(depth) = text.strip_prefix("Moved to Level ") {
        Some(Line::Moved { depth: number(depth)? })
    } else if let Some(end) = text.strip_prefix("Game Over @ ") {
        Some(Line::GameOver(Some(time(end)?)))
    } else if text == "Congratulations! You have beaten the game!" {
        Some(Line::Won)
    } else if text.bytes().all(|byte| byte == b'=') {
        Some(Line::Rule)
    } else {
        None
    }
}

fn blow(text: &str, hp: u32) -> Option<Line<'static>> {
    if let Some((_, damage)) = figure(text, " dealt ", " damage to You") {
        return Some(Line::Damage { to_hero: true, damage, hp });
    }
    let damage = number(text.strip_prefix("Dealt ")?.split_once(" damage to ")?.0)?;
    Some(Line::Damage { to_hero: false, damage, hp })
}

/// Older builds let HP fall below 0, and gave no gold for a kill.
fn guess(text: &str) -> Option<Line<'_>> {
    if let Some((rest, _)) = figure(text, " (-", "hp remaining)") {
        return blow(rest, 0);
    }
    if let Some(details) = text.strip_prefix("Killed Monster -> ") {
        let xp = details.split_once("xp").and_then(|(reward, _)| figure(reward, "(+", ""));
        return Some(Line::Killed { xp: xp.map_or(0, |(_, xp)| xp), gold: 0, weapon: None });
    }
    text.starts_with("Game Over @").then_some(Line::GameOver(None))
}
