//! What the name of a file says about it.

use engine::base::text::nearest;
use std::path::{Component, Path};

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn file_name(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().into()
}

/// The name without its last extension, in lower case.
pub fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name without any of its extensions, in lower case.
pub fn bare_name(path: impl AsRef<Path>) -> String {
    file_name(path).split('.').next().unwrap_or("").trim().to_lowercase()
}

pub fn is_hidden(path: &Path) -> bool {
    file_name(path).starts_with(['.', '~']) || path.ends_with("__MACOSX")
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Whether a file is `folder` or lies at any depth of it, wherever links lead.
pub fn lies_within(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder)))
}

pub fn stays_inside(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// `level`, `level3` or `level_3`, for a name in lower case and without its extension.
pub fn is_named_like_a_level(stem: &str) -> bool {
    stem.strip_prefix("level").is_some_and(|rest| rest.chars().all(|c| !c.is_alphabetic()))
}

/// Formats in which a word processor saves.
pub fn is_document(path: &Path) -> bool {
    ["rtf", "rtfd", "doc", "docx", "odt", "pages", "pdf", "htm", "html"]
        .iter()
        .any(|it| has_extension(path, it))
}

/// What to do about a file that is missing, if one of those `present` in its folder was probably meant.
pub fn cure_for_missing(wanted: &Path, present: &[String]) -> Option<String> {
    let name = file_name(wanted);
    let find = |fits: &dyn Fn(&str) -> bool| present.iter().find(|it| fits(&it.to_lowercase()));
    let lower = name.to_lowercase();
    let is_extended = |it: &str| wanted.extension().is_some() && it.strip_suffix(".txt") == Some(&lower);
    if let Some(found) = find(&is_extended) {
        return Some(format!(
            "`{found}` has a doubled extension, which Windows may hide, so rename it to `{name}`"
        ));
    }
    if let Some(found) = find(&|it| bare_name(it) == bare_name(wanted) && is_document(Path::new(it))) {
        return Some(format!("`{found}` is a word processor's document, so save it as plain text"));
    }
    // `level1.txt` is close to `level2.txt`, but it is another level.
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_like = |it: &&String| {
        digits(it).trim_start_matches('0') == digits(&name).trim_start_matches('0')
            && (stem(it) == stem(wanted) || nearest(&stem(wanted), [&*stem(it)]).is_some())
    };
    let like = present.iter().filter(|it| **it != name).filter(is_like);
    nearest(&name, like.map(String::as_str)).map(|near| format!("did you mean `{near}`?"))
}
