//! The data as the game sees it, with each value still at the place where it was written.

use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::content::bundle::is_built_in;
use engine::content::layers;
use engine::content::toml::{Node, Site};

/// Calls `visit` with the files laid over each other, unless all are built in or they do not fit together.
/// What `visit` reads amiss is not reported: loading has done that.
pub fn with_merged(files: &[Source], visit: impl FnOnce(&Node)) {
    if files.iter().all(is_built_in) {
        return;
    }
    let ignored = Report::default();
    let root = layers::merged(files, &ignored, &mut |_| true, &mut |_| {});
    if let Some(root) = root.filter(|_| !ignored.has_errors()) {
        visit(&root);
    }
}

/// The entries of a table such as `monsters`.
pub fn entries<'n, 'a>(node: &'n Node<'a>, key: &str) -> impl Iterator<Item = (&'n str, &'n Node<'a>)> {
    node.peek(key).filter(|table| table.is_table()).into_iter().flat_map(Node::entries)
}

/// The values of a list such as `on_use`.
pub fn rows<'n, 'a>(node: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
    match node.peek(key) {
        Some(list) if list.is_list() => list.list(),
        _ => &[],
    }
}

/// Calls `visit` with each text below `node`, and the keys that lead to it.
pub fn each_text<'n>(node: &'n Node, keys: &mut Vec<&'n str>, visit: &mut dyn FnMut(&[&'n str], &'n str)) {
    if let Some(text) = node.as_text() {
        visit(keys, text);
    } else if node.is_list() {
        for item in node.list() {
            each_text(item, keys, visit);
        }
    } else if node.is_table() {
        for (key, value) in node.entries() {
            keys.push(key);
            each_text(value, keys, visit);
            keys.pop();
        }
    }
}

/// An author cannot mend the built-in files, so nothing is said about them.
pub fn say_at(severity: Severity, site: Site, message: &str, report: &Report) {
    if !site.is_built_in() {
        report.add(severity, site.source, || site.place(), message);
    }
}

pub fn warn_at(site: Site, message: &str, report: &Report) {
    say_at(Severity::Warning, site, message, report);
}
