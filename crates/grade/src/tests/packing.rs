//! Packing files as students and their programs do, and what comes of what cannot be unpacked.

use super::{assignment_in, graded};
use crate::hand_ins::names::Owner;
use crate::hand_ins::place::Place;
use crate::hand_ins::unpack::{Contents, Unpacked};
use crate::judge::ration::Rations;
use crate::student::{Status, Student};
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub const SHORT_LOG: &str =
    "Game Session Started @ Mon Dec 28 09:00:00 2026\n\nGame Over @ Mon Dec 28 09:00:09 2026\n";

pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    packed(files, CompressionMethod::Deflated)
}

/// A zip without compression, which is much quicker to make of large files.
pub fn stored(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    packed(files, CompressionMethod::Stored)
}

fn packed(files: &[(impl AsRef<str>, impl AsRef<[u8]>)], method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A small zip that unpacks to so many MiB. Only the first is compressed, and the others are copies of that.
fn zip_of_zeros(mebibytes: usize) -> Vec<u8> {
    let mut one = ZipArchive::new(Cursor::new(zipped(&[("zeros", vec![0; 1 << 20])]))).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for nth in 0..mebibytes {
        zip.raw_copy_file_rename(one.by_index_raw(0).unwrap(), format!("{nth}.txt")).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn attached(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mail = mail_builder::MessageBuilder::new().from(("Zoë Müller", "zoe@example.org")).subject("CS 101");
    mail.text_body("It is attached.")
        .attachment("application/octet-stream", name, bytes)
        .write_to_vec()
        .unwrap()
}

pub fn quoted_printable(log: &str) -> String {
    let escaped = log.replace('=', "=3D").replace('\t', "=09");
    let line = |line: &str| match line.split_once(" @ ") {
        Some((start, rest)) => format!("{start} @=\r\n {rest}\r\n"),
        None => format!("{line}\r\n"),
    };
    let body: String = escaped.lines().map(line).collect();
    format!(
        "From: a@example.org\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nGr=C3=BC=C3=9Fe\r\n\r\n{body}"
    )
}

/// As the text of a reply.
pub fn wrapped(log: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let body = textwrap::fill(
        &log.replace('\t', "    "),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    format!(
        "From: b@example.org\nSubject: Re: Homework\n\nHere it is:\n\n{}\nThanks\n",
        textwrap::indent(&body, "> ")
    )
}

pub fn pasted(log: &str) -> String {
    let line = |line: &str| {
        format!(
            "<p dir=\"ltr\">{}<br></p>",
            line.replace('&', "&amp;")
                .replace('>', "&gt;")
                .replace('\t', "&nbsp; &nbsp;")
                .replacen(" Up ", "\nUp ", 1)
        )
    };
    format!(
        "<!DOCTYPE html><html><head><title>x</title></head><body>{}</body></html>",
        log.lines().map(line).collect::<String>()
    )
}

#[test]
fn a_file_that_cannot_be_used_says_why_and_spoils_no_other() {
    let nested = |depth| (0..depth).fold(SHORT_LOG.as_bytes().to_vec(), |inner, _| zipped(&[("run", inner)]));
    let cases = [
        ("a.txt", b" \n".to_vec(), "the file is empty"),
        ("b.txt", b"I won, honestly".to_vec(), "no \"Game Session Started\" line"),
        ("c.pdf", b"%PDF-1.7".to_vec(), "this is a .pdf file"),
        ("d.docx", zipped(&[("[Content_Types].xml", "")]), "word processor"),
        ("e.zip", nested(1)[..60].to_vec(), "a damaged one"),
        ("f.zip", nested(5), "deeper than the limit of 5"),
        ("g.zip", zip_of_zeros(64), "more than the limit of 200 times"),
        ("h.txt", SHORT_LOG.repeat(100_000).into(), "limit of 8 MiB"),
        ("i.txt", SHORT_LOG.repeat(1001).into(), "limit of 1,000 games"),
        ("j.brittle", b"brittle-run 1\n0 {}\n".to_vec(), "damaged on line 2"),
        ("k.zip", zipped(&[(".DS_Store", "")]), "the zip is empty"),
    ];
    let mut files: Vec<_> = cases.iter().map(|(name, bytes, _)| (*name, bytes.clone())).collect();
    files.push(("z.zip", nested(4)));
    let students = graded("", &[("class.zip", stored(&files))], &["class.zip"]);
    assert_eq!(students.len(), files.len());
    assert_eq!(students[cases.len()].status(), Status::Consistent);
    for (student, (name, _, reason)) in students.iter().zip(cases) {
        assert_eq!((&student.name[..], student.status()), (&name[..1], Status::Unreadable));
        assert!(student.unusable[0].reason.contains(reason), "{student:?}");
    }
}

#[test]
fn a_hand_in_without_end_uses_up_only_its_own_ration() {
    let assignment = assignment_in(Path::new("."), "[[criteria]]\nname = 'Win'\npoints = 1\noutcome = 'won'");
    // The offender's files lie in one folder or in many, and the class in none or in two.
    for (wrapper, files_in_a_folder) in [("", 1000), ("all/of/", 1000), ("all/of/", 1), ("all/of/", 40)] {
        let rations = Rations::of(400_000);
        let judge = |path: String| {
            let path = format!("{wrapper}{path}/log.txt");
            let place = Place::given(Path::new("class")).with_path(path.split('/'), false).unwrap();
            rations.judge(Unpacked { place, contents: Contents::Text(SHORT_LOG.into()) }, &assignment)
        };
        assert!(judge("al".into()).unwrap().holds_a_game());
        let flood: Vec<_> =
            (0..1000).filter_map(|nth| judge(format!("eve/{}", nth / files_in_a_folder))).collect();
        assert!(flood.len() < 700, "{}", flood.len());
        let eve = Student::of(Owner::called("eve"), flood);
        assert_eq!((eve.status(), eve.unusable.len()), (Status::Unreadable, 1));
        for student in ["fay", "gus", "hal"] {
            assert!(judge(student.into()).unwrap().holds_a_game(), "{wrapper} {files_in_a_folder}");
        }
    }
}
