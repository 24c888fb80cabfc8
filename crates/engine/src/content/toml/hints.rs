//! What an author probably meant, where the nearest spelling would mislead.

use crate::base::text::nearest;

/// Words of other games, and ours for them. The first of ours that the table takes is meant.
const SYNONYMS: [(&[&str], &[&str]); 13] = [
    (&["attack", "atk", "attack_power", "power", "str", "damage", "dmg"], &["strength"]),
    (&["atk", "attack_power", "power", "strength", "dmg"], &["damage"]),
    (&["health", "life", "hit_points", "hitpoints", "max_health", "max_hp", "hp"], &["hp", "max_hp"]),
    (&["defence", "defense", "def"], &["armour"]),
    (&["experience", "exp"], &["xp"]),
    (&["coins", "money"], &["gold"]),
    (&["durability", "uses", "charges"], &["attacks"]),
    (&["symbol", "char", "character", "letter", "icon"], &["glyph"]),
    (&["drop", "drops", "loot_table"], &["loot"]),
    (&["type", "category"], &["kind"]),
    (&["effect", "effects", "on_drink", "on_eat"], &["on_use", "on_equip"]),
    (&["quantity", "qty", "number"], &["count"]),
    (&["sight", "aggro", "chase"], &["follow"]),
];

/// Stats that are no keys of an entry, by the words that authors try for them.
const STATS: [(&[&str], &str); 5] = [
    (&["armour", "armor", "defence", "defense", "def"], "armour"),
    (&["pierce"], "pierce"),
    (&["initiative"], "initiative"),
    (&["opener"], "opener"),
    (&["damage", "dmg", "attack", "strength"], "damage"),
];

const KEYS_WITH_RANGES: [&str; 3] = ["damage", "attacks", "clump"];

fn synonym<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<&'k str> {
    let mut ours = SYNONYMS.iter().filter(|(theirs, _)| theirs.contains(&word)).flat_map(|(_, ours)| *ours);
    ours.find_map(|ours| known.clone().find(|key| key == ours))
}

/// The known key that an unknown one stands for.
pub fn meant_key<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<&'k str> {
    synonym(&word.to_lowercase(), known.clone()).or_else(|| nearest(word, known))
}

/// The cure for an unknown key that is a synonym, or that belongs one table deeper.
pub fn for_key<'k>(word: &str, known: impl Iterator<Item = &'k str> + Clone) -> Option<String> {
    let word = word.to_lowercase();
    let takes = |key| known.clone().any(|known| known == key);
    if takes(&*word) {
        return None;
    }
    if let Some(key) = synonym(&word, known.clone()) {
        return Some(format!("did you mean `{key}`?"));
    }
    let stat = STATS.iter().find(|(words, _)| words.contains(&&*word)).map(|(_, stat)| stat);
    match stat {
        // A weapon's `attack` is a typo for `attacks`.
        Some(stat) if takes(stat) => None,
        Some(stat) if takes("add") => Some(format!("write it as `add = {{ {stat} = 2 }}`")),
        Some(stat) if takes("on_equip") => {
            Some(format!("write it as `on_equip = [{{ add = {{ {stat} = 2 }} }}]`"))
        }
        _ if takes("on_use") && matches!(&*word, "heal" | "heals" | "hp" | "health") => {
            Some("write it as `on_use = [{ heal = 20 }]`".into())
        }
        _ => None,
    }
}

/// `[18, 22]` for `18-22`, `18..22` or `18 to 22`, and the least and most of dice such as `2d6`.
pub fn range(text: &str) -> Option<String> {
    let ends = |mark: &str| {
        let (low, high) = text.trim_matches([' ', '[', ']', '(', ')']).split_once(mark)?;
        Some((low.trim().parse::<u32>().ok()?, high.trim().parse::<u32>().ok()?))
    };
    let dice = || ends("d").and_then(|(dice, sides)| Some((dice, dice.checked_mul(sides)?)));
    let (a, b) =
        ["-", "–", "—", "..=", "...", "..", "to", "~", ","].into_iter().find_map(ends).or_else(dice)?;
    Some(format!("[{}, {}]", a.min(b), a.max(b)))
}

/// The cure for a number that is not TOML, at or just before this byte of its line.
pub fn for_value_at(line: &str, at: usize) -> Option<String> {
    let (before, after) = line.split_at(line.get(..at)?.rfind('=')?);
    let key = before.trim_end().rsplit([' ', '{', ',', '.']).next()?;
    let rest = after[1..].split(['}', '#', ';']).next()?;
    // A comma ends the value, unless the number goes on.
    let is_end =
        |&(at, _): &(usize, &str)| !rest[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    let value = rest[..rest.match_indices(',').find(is_end).map_or(rest.len(), |(at, _)| at)].trim();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_row = ["weapon =", "item =", "pool ="].iter().any(|key| line.contains(key));
    let takes_range = KEYS_WITH_RANGES.contains(&key) && !is_row;
    if value.starts_with('[') && value.contains(',') {
        return None;
    }
    if let Some((whole, part)) = value.split_once(',')
        && is_number(whole)
        && is_number(part)
        && (part.len() == 3 || !takes_range)
    {
        return Some(if part.len() == 3 && whole != "0" {
            format!("write the number without a comma, as {whole}{part}")
        } else {
            format!("write a decimal with a point, as {whole}.{part}")
        });
    }
    if let Some(percent) = value.strip_suffix('%').and_then(|number| number.trim().parse::<u32>().ok()) {
        return Some(if key == "obstacles" || key.ends_with("percent") {
            format!("write the percentage without its sign, as {percent}")
        } else {
            format!("write a share as a decimal, as {}", f64::from(percent) / 100.0)
        });
    }
    let range = range(value)?;
    Some(if takes_range {
        format!("write the range as `{key} = {range}`")
    } else if KEYS_WITH_RANGES.contains(&key) {
        format!("write one number here, as only a weapon in [items] takes a range such as {range}")
    } else {
        "write one number, as this key takes no range".into()
    })
}
