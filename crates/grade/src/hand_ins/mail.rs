//! A mail's sender, its text and its attachments.

use super::names::{Owner, shown};
use super::page;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{MessageParser, MimeHeaders};
use records::log::audit::holds_a_game;

pub struct Mail {
    pub sender: Option<Owner>,
    pub subject: String,
    /// Each with its name. A text that only says what is attached is left out.
    pub parts: Vec<(String, Vec<u8>)>,
}

/// Whether a text begins with a mail's headers. A log under a "From:" of its own has no blank line after such lines.
pub fn is_mail(text: &str) -> bool {
    let head = || text.lines().take_while(|line| !line.is_empty());
    let name = |line: &'_ str| {
        line.split_once(':').map(|(name, _)| name.to_lowercase()).filter(|it| !it.contains(' '))
    };
    head().all(|line| line.starts_with([' ', '\t']) || line.starts_with("From ") || name(line).is_some())
        && head().filter_map(name).any(|name| {
            ["from", "mime-version", "content-type", "content-transfer-encoding"].contains(&&*name)
        })
}

/// The mails of a mailbox, if it is one.
pub fn of_mailbox(bytes: &[u8]) -> Option<impl Iterator<Item = Vec<u8>>> {
    bytes
        .starts_with(b"From ")
        .then(|| MessageIterator::new(bytes).flatten().map(|mail| mail.unwrap_contents()))
}

pub fn open(bytes: &[u8]) -> Option<Mail> {
    let message = MessageParser::default().parse(bytes)?;
    let sender = message.from().and_then(|from| from.first()).and_then(|from| {
        let (name, address) = (from.name().or(from.address())?, from.address().or(from.name())?);
        Some(Owner { name: shown(name), ..Owner::called(&shown(address)) })
    });
    let attachment = |(part, nth): (&mail_parser::MessagePart, u32)| {
        (part.attachment_name().map_or(format!("attachment {nth}"), String::from), part.contents().to_vec())
    };
    let mut parts: Vec<_> = message.attachments().zip(1..).map(attachment).collect();
    let text = |part: &mail_parser::MessagePart| {
        part.text_contents().map(|text| if part.is_text_html() { page::text_of(text) } else { text.into() })
    };
    let text = message.text_bodies().filter_map(text).collect::<Vec<_>>().join("\n");
    if parts.is_empty() || holds_a_game(text.as_bytes()).unwrap_or(false) {
        parts.push(("message".into(), text.into_bytes()));
    }
    Some(Mail { sender, subject: message.subject().unwrap_or_default().into(), parts })
}

/// A mail's quoted-printable text that was saved without its headers, decoded.
pub fn of_bare_body(head: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    ["=09- ", "=3D=3D"].iter().any(|sign| head.contains(sign)).then(|| quoted_printable_decode(bytes))?
}
