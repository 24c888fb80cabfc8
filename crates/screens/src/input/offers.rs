//! The keys that a screen's bottom line names, from which a tablet makes its row of buttons.

use super::Key;
use engine::base::position::Dir;

/// Keys that do one thing, such as the four that move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub keys: Vec<Key>,
    pub meaning: String,
}

impl Offer {
    /// `label` is read as a player would: "Enter ←→", "WASD" or "1-3". `None` if it names no key, as "Any key" does.
    pub fn of(label: &str, meaning: &str) -> Option<Self> {
        let keys: Vec<Key> = label.split(' ').flat_map(keys_in).collect();
        (!keys.is_empty()).then(|| Self { keys, meaning: meaning.into() })
    }
}

fn keys_in(word: &str) -> Vec<Key> {
    let arrows = Dir::ALL.map(Key::Arrow);
    if let Some(key) = Key::named(word) {
        vec![key]
    } else if word == "Arrows" {
        arrows.into()
    } else if let Some(last) = word.strip_prefix("1-").and_then(|last| last.parse().ok()) {
        ('1'..='9').take(last).map(Key::Char).collect()
    } else if word.chars().any(char::is_lowercase) {
        Vec::new()
    } else {
        let arrow = |shown: char| arrows.into_iter().find(|arrow| arrow.to_string().starts_with(shown));
        word.chars().map(|shown| arrow(shown).unwrap_or(Key::of(shown))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_gives_the_keys_that_it_names() {
        let names = |label| {
            Offer::of(label, "").map(|it| it.keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(names("Enter ←→").as_deref(), Some("Enter Left Right"));
        assert_eq!(names("Enter or 1-3").as_deref(), Some("Enter 1 2 3"));
        assert_eq!(names("WASD").as_deref(), Some("w a s d"));
        assert_eq!(names("+ -").as_deref(), Some("+ -"));
        assert_eq!(names("Any other key"), None);
    }
}
