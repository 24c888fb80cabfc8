//! Files of one mod that give the same field, so that only the last of them counts.

use super::names::file_name;
use engine::base::diagnostic::{Severity, Source};
use engine::base::report::Report;
use engine::base::text::counted;
use engine::content::layers::is_single;
use engine::content::toml::{Node, Site};
use std::collections::BTreeMap;

/// `files` are one mod's, in the order in which they apply. Each pair of files gets one warning.
pub fn warn(files: &[Source], report: &Report) {
    if files.len() < 2 {
        return;
    }
    // Loading the data reports its errors.
    let ignored = Report::default();
    let roots: Vec<_> = files.iter().map(|file| Node::parse(file, &ignored)).collect();
    let mut given = BTreeMap::new();
    for (file, root) in roots.iter().enumerate().filter(|(_, root)| !root.site.muted) {
        let mut clashes: BTreeMap<usize, Vec<Clash>> = BTreeMap::new();
        for (path, node) in fields(root) {
            if let Some((earlier, old)) = given.insert(path.clone(), (file, node)) {
                let clash = Clash { path, site: node.key_site, is_same: node.has_value_of(old) };
                clashes.entry(earlier).or_default().push(clash);
            }
        }
        for (earlier, clashes) in clashes {
            warn_of_pair(&clashes, &files[earlier], report);
        }
    }
}

struct Clash<'n, 'a> {
    path: Vec<&'n str>,
    site: Site<'a>,
    is_same: bool,
}

fn warn_of_pair(clashes: &[Clash], earlier: &Source, report: &Report) {
    let Some(first) = clashes.iter().min_by_key(|clash| (clash.is_same, clash.site.offset)) else { return };
    let more = match clashes.len() - 1 {
        0 => String::new(),
        more => format!(" and {}", counted(more, "more field")),
    };
    let message = format!(
        "this overrides `{}`{more} of `{}`, as a mod's files apply in name order; \
         move an old copy out of the folder, or keep each field in one file",
        first.path.join("."),
        file_name(&earlier.name)
    );
    report.add(Severity::Warning, first.site.source, || first.site.place(), &message);
}

/// The values that a later file replaces whole, such as `hero.hp` and `monsters.rat.hp`.
fn fields<'n, 'a>(root: &'n Node<'a>) -> Vec<(Vec<&'n str>, &'n Node<'a>)> {
    let mut fields = Vec::new();
    for (table, entries) in root.entries() {
        for (id, entry) in entries.entries() {
            if is_single(table) {
                fields.push((vec![table, id], entry));
            } else {
                fields.extend(entry.entries().map(|(key, node)| (vec![table, id, key], node)));
            }
        }
    }
    fields
}
