//! Characters that do not belong in a map: what each was probably meant to be.

pub fn looks_like_wall(glyph: char) -> Option<char> {
    match glyph {
        '\u{2010}'..='\u{2015}' | '−' | '─' | '━' | '═' | '_' => Some('-'),
        '│' | '┃' | '║' | '¦' | '｜' => Some('|'),
        _ => None,
    }
}

pub fn unknown_glyph(glyph: char, is_glyph: impl Fn(char) -> bool) -> String {
    let code = u32::from(glyph);
    let capital = glyph.to_ascii_uppercase();
    match (glyph, looks_like_wall(glyph)) {
        ('\t', _) => "a tab inside the map has no one width; replace it with spaces or `=`".into(),
        ('\u{2010}'..='\u{2015}' | '−', _) => format!(
            "`{glyph}` (U+{code:04X}) is a dash that a word processor put in; type plain `-` hyphens in a text editor"
        ),
        (';', _) => "a comment cannot share a line with the map; give it a line of its own".into(),
        ('…', _) => "`…` is what a word processor makes of three dots; type `...` in a text editor".into(),
        (_, Some(wall)) => format!("`{glyph}` (U+{code:04X}) only looks like a wall; use `{wall}`"),
        _ if is_glyph(capital) => {
            format!(
                "unknown glyph `{glyph}`; did you mean the capital `{capital}`? If not, add it to [legend]"
            )
        }
        _ if unicode_width::UnicodeWidthChar::width(glyph).unwrap_or(0) == 0 => {
            format!("an invisible character (U+{code:04X}) is in the map; delete it")
        }
        _ => format!(
            "unknown glyph `{glyph}`; replace it, add it to [legend], or give the mod that has it with --mod"
        ),
    }
}
