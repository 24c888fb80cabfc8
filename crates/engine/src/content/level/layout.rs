//! Tells the parts of a level file apart: comments, a title, the map, a ruler and the TOML.

pub const LARGEST_SIDE: usize = 1000;

/// One row of the map, without trailing blanks.
#[derive(Clone, Copy, Debug)]
pub struct MapRow<'a> {
    pub line: usize,
    pub text: &'a str,
}

#[derive(Debug)]
pub struct Layout<'a> {
    lines: Vec<MapRow<'a>>,
    /// The file with all but its TOML blanked out, so that positions stay true. Empty without TOML.
    pub toml: String,
    /// Each `key = value` that stands under no table.
    pub stray_settings: Vec<MapRow<'a>>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut lines = Vec::new();
        let mut offset = 0;
        let mut blanks = 0;
        let mut stray_settings = Vec::new();
        for (line, raw) in (1..).zip(text.split_inclusive('\n')) {
            if is_table_header(raw) {
                break;
            }
            offset += raw.len();
            // A file could hold millions of blank lines, and more than a map can have change nothing.
            blanks = if raw.trim().is_empty() { blanks + 1 } else { 0 };
            if is_setting(raw) {
                stray_settings.push(MapRow { line, text: raw.trim_end() });
            } else if !is_comment(raw) && blanks <= LARGEST_SIDE {
                lines.push(MapRow { line, text: raw.trim_end() });
            }
        }
        let mut toml = String::new();
        if offset < text.len() {
            if offset > 0 {
                toml = " ".repeat(offset - 1) + "\n";
            }
            for raw in text[offset..].split_inclusive('\n') {
                if is_comment(raw) {
                    toml += &raw.replacen(';', "#", 1);
                } else {
                    toml += raw;
                }
            }
        }
        Self { lines, toml, stray_settings }
    }

    /// The rows of the map. `is_glyph` tells a title's letters from monsters and items.
    pub fn rows(&self, is_glyph: impl Fn(char) -> bool) -> &[MapRow<'a>] {
        let is_above = |row: &MapRow| row.text.is_empty() || is_words(row.text, &is_glyph);
        let below_words = |rows: &[MapRow]| rows.iter().take_while(|row| is_above(row)).count();
        let mut first = below_words(&self.lines);
        if first > 0 && is_underlined(&self.lines[first - 1..]) {
            first += 1 + below_words(&self.lines[first + 1..]);
        }
        let rows = &self.lines[first..];
        // A title may be spelt wholly in glyphs, as BOSS is; nothing stands above the top wall.
        let rows = match rows {
            [title, rest @ ..] if title.text.chars().all(|c| c.is_alphanumeric() || c == ' ') => {
                let rest = &rest[rest.iter().take_while(|row| row.text.is_empty()).count()..];
                let is_wall = |row: &MapRow| row.text.trim_start().starts_with("--");
                if is_words(title.text, |_| false) && rest.first().is_some_and(is_wall) { rest } else { rows }
            }
            _ => rows,
        };
        // A "# note" just above the TOML belongs to it.
        let is_below = |row: &MapRow| {
            row.text.is_empty() || (row.text.starts_with("# ") && is_words(row.text, &is_glyph))
        };
        let trimmed =
            |rows: &[MapRow]| rows.len() - rows.iter().rev().take_while(|row| is_below(row)).count();
        match &rows[..trimmed(rows)] {
            [map @ .., ruler] if ruler.text.trim_start().bytes().all(|byte| byte.is_ascii_digit()) => {
                &map[..trimmed(map)]
            }
            map => map,
        }
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(';')
}

fn is_table_header(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']));
    name.is_some_and(|name| {
        let after = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        // "[Level 1]" is a title.
        let goes_on = after.starts_with(' ') && after.trim_start().starts_with(char::is_alphanumeric);
        name.len() - after.len() > 1 && !goes_on
    })
}

/// `kills = 2` or `k = { monster = "kobold" }`.
fn is_setting(line: &str) -> bool {
    let Some((key, value)) = line.split_once('=') else { return false };
    let key = key.trim();
    let value = value.trim_start();
    let is_word = key.len() > 1 && key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let number = value.split([';', '#']).next().unwrap_or("").trim_end();
    let is_quoted = value.starts_with(['"', '\'']) && line.contains(" = ");
    let is_entry = key.chars().count() == 1 && (value.starts_with("{ ") || is_quoted) && !line.contains('|');
    is_entry || (is_word && (is_quoted || number.parse::<u32>().is_ok()))
}

/// Whether these lines begin with a title, its underline and a blank line.
fn is_underlined(lines: &[MapRow]) -> bool {
    let is_rule = |text: &str| ['-', '='].iter().any(|&mark| text.trim_start().chars().all(|c| c == mark));
    matches!(lines, [title, rule, blank, ..] if !title.text.is_empty() && is_rule(rule.text) && blank.text.is_empty())
}

/// Whether a line is words, as a title is. A wall with a typo in it is not: its letters touch the wall.
fn is_words(line: &str, is_glyph: impl Fn(char) -> bool) -> bool {
    let touches_map = |word: &str| {
        word.chars().any(char::is_alphanumeric) && ["--", "==", "##"].iter().any(|run| word.contains(run))
    };
    let has_word = |word: &str| {
        let mut letters = word.chars().filter(|c| c.is_alphanumeric());
        letters.next().is_some_and(|first| letters.any(|c| c != first))
    };
    !line.contains('|')
        && line.chars().any(|c| c.is_alphabetic() && !is_glyph(c))
        && line.split_whitespace().any(has_word)
        && !line.split_whitespace().any(touches_map)
}

/// Whether a line among the map's rows is a sentence, rather than a row with a typo in it.
pub fn is_prose(line: &str, is_glyph: impl Fn(char) -> bool) -> bool {
    !line.contains(['@', '>', '=']) && line.trim_start().contains(' ') && is_words(line, is_glyph)
}

/// Whether a text file found in a folder is meant as a level, and not as notes, a log or a key script.
pub fn looks_like_level(text: &str) -> bool {
    let layout = Layout::of(text);
    let rows = layout.rows(|c| c.is_ascii_uppercase() && !"AEIU".contains(c));
    let drawn =
        |row: &&MapRow| row.text.chars().filter(|c| c.is_alphanumeric()).count() * 2 <= row.text.len();
    let has_map_glyph = |row: &MapRow| row.text.contains(['|', '@']) || row.text.contains("=>");
    let is_wordy = |row: &&MapRow| {
        row.text
            .split(|c: char| !c.is_lowercase())
            .any(|word| word.len() > 2 && word.contains(['a', 'e', 'i', 'o', 'u']))
    };
    !text.trim_start().starts_with("Game Session Started")
        && rows.iter().filter(drawn).any(has_map_glyph)
        && rows.iter().filter(is_wordy).count() * 3 <= rows.len()
}
