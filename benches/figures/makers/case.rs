//! A campaign's text, and what is known about it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Unwinnable,
    /// The highest score.
    Best(u32),
    /// The score of a known win.
    AtLeast(u32),
}

pub struct Case {
    /// Names and texts.
    pub files: Vec<(String, String)>,
    pub truth: Truth,
}

/// A campaign but for the hero's HP.
pub struct Dungeon {
    pub edition: u32,
    pub levels: Vec<String>,
    /// It goes on from inside `[hero]`.
    pub data: String,
    /// Whether the hero starts at full health, so that healing can be wasted.
    pub is_capped: bool,
}

pub const NO_CAP: u32 = 100_000;

impl Dungeon {
    pub fn case(&self, hp: u32, truth: Truth) -> Case {
        let max_hp = if self.is_capped { hp } else { NO_CAP };
        let data = format!("[hero]\nhp = {hp}\nmax_hp = {max_hp}\n{}", self.data);
        let mut files = vec![
            ("campaign.toml".into(), format!("edition = {}\n", self.edition)),
            ("data/all.toml".into(), data),
        ];
        files.extend((1..).zip(&self.levels).map(|(nth, level)| (format!("level{nth}.txt"), level.clone())));
        Case { files, truth }
    }
}

pub struct Puzzle {
    pub dungeon: Dungeon,
    /// The least HP that wins, and the best score with that.
    pub least: (u32, u32),
}

impl Puzzle {
    pub fn both_forms(&self) -> [Case; 2] {
        let (hp, score) = self.least;
        [self.dungeon.case(hp, Truth::Best(score)), self.dungeon.case(hp - 1, Truth::Unwinnable)]
    }
}

/// The least HP up to `most` with which `score` finds a win, and that win's score.
pub fn least_hp(most: u32, score: impl Fn(u32) -> Option<u32>) -> Option<(u32, u32)> {
    let (mut too_few, mut enough) = (0, (most, score(most)?));
    while too_few + 1 < enough.0 {
        let hp = (too_few + enough.0) / 2;
        match score(hp) {
            Some(score) => enough = (hp, score),
            None => too_few = hp,
        }
    }
    Some(enough)
}

pub fn map_text(rows: &[Vec<char>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
