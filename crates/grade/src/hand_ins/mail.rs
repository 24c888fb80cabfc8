//! A mail's sender, its text and its attachments.

use super::names::{Owner, shown};
use super::page;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders};
use records::log::audit::holds_a_game;

pub struct Mail {
    pub sender: Option<Owner>,
    pub subject: String,
    /// Each with its name. A text that only says what is attached is left out.
    pub parts: Vec<(String, Vec<u8>)>,
}

/// A mail has at least one of these.
const TELLING_HEADERS: [&str; 4] = ["from", "mime-version", "content-type", "content-transfer-encoding"];

/// Whether a text begins with a mail's headers. A log under a "From:" of its own has no blank line after such lines.
pub fn is_mail(text: &str) -> bool {
    let mut has_telling_header = false;
    for line in text.lines().take_while(|line| !line.is_empty()) {
        let is_continuation = line.starts_with([' ', '\t']);
        let starts_mailbox = line.starts_with("From ");
        match header_name(line) {
            Some(name) => has_telling_header |= TELLING_HEADERS.contains(&name.as_str()),
            None if is_continuation || starts_mailbox => {}
            None => return false,
        }
    }
    has_telling_header
}

/// In lower case.
fn header_name(line: &str) -> Option<String> {
    let (name, _) = line.split_once(':')?;
    if name.contains(' ') { None } else { Some(name.to_lowercase()) }
}

/// The mails of a mailbox, if it is one.
pub fn of_mailbox(bytes: &[u8]) -> Option<impl Iterator<Item = Vec<u8>>> {
    if !bytes.starts_with(b"From ") {
        return None;
    }
    Some(MessageIterator::new(bytes).flatten().map(|mail| mail.unwrap_contents()))
}

pub fn open(bytes: &[u8]) -> Option<Mail> {
    let message = MessageParser::default().parse(bytes)?;
    let mut parts = Vec::new();
    for (attachment, nth) in message.attachments().zip(1..) {
        let name = match attachment.attachment_name() {
            Some(name) => name.into(),
            None => format!("attachment {nth}"),
        };
        parts.push((name, attachment.contents().to_vec()));
    }
    let text = message.text_bodies().filter_map(plain_text).collect::<Vec<_>>().join("\n");
    if parts.is_empty() || holds_a_game(text.as_bytes()).unwrap_or(false) {
        parts.push(("message".into(), text.into_bytes()));
    }
    Some(Mail { sender: sender(&message), subject: message.subject().unwrap_or_default().into(), parts })
}

/// Shown by their name, and told from others by their address.
fn sender(message: &Message) -> Option<Owner> {
    let from = message.from()?.first()?;
    let name = from.name().or(from.address())?;
    let address = from.address().unwrap_or(name);
    Some(Owner { name: shown(name), ..Owner::called(&shown(address)) })
}

fn plain_text(part: &MessagePart) -> Option<String> {
    let text = part.text_contents()?;
    Some(if part.is_text_html() { page::text_of(text) } else { text.into() })
}

/// A mail's quoted-printable text that was saved without its headers, decoded.
pub fn of_bare_body(head: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    // A log's "\t- " and "==".
    let is_encoded = head.contains("=09- ") || head.contains("=3D=3D");
    if is_encoded { quoted_printable_decode(bytes) } else { None }
}
