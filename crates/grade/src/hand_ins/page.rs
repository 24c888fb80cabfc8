//! The text of a web page, such as a log that was pasted into a form.

use html5gum::{DefaultEmitter, Token, Tokenizer};

const BLOCKS: [&str; 12] = ["br", "p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "hr"];
const MOST_FOLDS: usize = 3;
const INVISIBLE: [&str; 3] = ["script", "style", "title"];

/// Each block has lines of its own. A few line ends in a text only fold the source. Many are a log's own,
/// which a form has not turned into tags.
pub fn text_of(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut text = String::new();
    let mut is_visible = true;
    let mut is_verbatim = false;
    let is_among = |name: &[u8], names: &[&str]| names.iter().any(|it| it.as_bytes() == name);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_visible => {
                let words = String::from_utf8_lossy(&words);
                let is_folded = !is_verbatim && words.matches('\n').count() <= MOST_FOLDS;
                text.extend(words.chars().map(|c| if is_folded && c == '\n' { ' ' } else { c }));
                continue;
            }
            _ => continue,
        };
        if is_among(&name, &["pre"]) {
            is_verbatim = opens;
        }
        is_visible = !(opens && is_among(&name, &INVISIBLE));
        if is_among(&name, &BLOCKS) && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    }
    text
}
