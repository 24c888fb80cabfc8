//! The text of a web page, such as a log that was pasted into a form.

use html5gum::{DefaultEmitter, Token, Tokenizer};

const BLOCKS: [&str; 12] = ["br", "p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "hr"];
const UNSEEN: [&str; 3] = ["script", "style", "title"];

/// Each block has lines of its own. Line ends in the source are kept, since a form may not have turned them into tags.
pub fn text_of(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut text, mut is_seen) = (String::new(), true);
    let is_among = |name: &[u8], names: &[&str]| names.iter().any(|it| it.as_bytes() == name);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let (name, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_seen => {
                text += &String::from_utf8_lossy(&words);
                continue;
            }
            _ => continue,
        };
        is_seen = !(opens && is_among(&name, &UNSEEN));
        if is_among(&name, &BLOCKS) && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
    }
    text
}
