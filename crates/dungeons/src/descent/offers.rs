//! The springs, shrines, reliquaries and pedlars of one run, as data.

use super::dealer::Dealer;
use super::tables::{FixtureTemplate, TABLES};
use engine::base::rng::Rng;
use toml::{Table, Value};

/// A table under its heading, one key to a line.
pub fn table_text(heading: &str, table: &Table) -> String {
    format!("\n[{heading}]\n")
        + &table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
}

/// The beginning of each level's fixture.
fn fixtures(id: &str, template: &FixtureTemplate) -> impl Iterator<Item = String> {
    let fixture = move |(level, name)| {
        table_text(&format!("fixtures.{id}_{level}"), &template.shared) + &format!("name = \"{name}\"\n")
    };
    (1..).zip(&template.names).map(fixture)
}

pub fn springs(sips: &[u32]) -> String {
    let mut text = String::new();
    for ((spring, depth), sips) in fixtures("spring", &TABLES.spring).zip(&TABLES.depths).zip(sips) {
        text += &format!("{spring}on_use = [{{ heal = {} }}]\nuses = {sips}\n", depth.sip);
    }
    text
}

/// Every level's shrine and pedlar.
pub fn shrines_and_pedlars(rng: &mut Rng) -> String {
    let mut text = String::new();
    for (id, template) in [("shrine", &TABLES.shrine), ("pedlar", &TABLES.pedlar)] {
        let mut dealer = Dealer::default();
        for fixture in fixtures(id, template) {
            text += &format!("{fixture}choices = [\n{}]\n", choices(template, &mut dealer, rng));
        }
    }
    text
}

/// `relics` are each level's choices, by their ids.
pub fn reliquaries(relics: &[Vec<&str>]) -> String {
    let mut text = String::new();
    for (fixture, ids) in
        fixtures("reliquary", &TABLES.reliquary).zip(relics).filter(|(_, ids)| !ids.is_empty())
    {
        let choices: String =
            ids.iter().map(|&id| format!("  {{ gives = [{}] }},\n", Value::from(id))).collect();
        text += &format!("{fixture}choices = [\n{choices}]\n");
    }
    text
}

fn choices(template: &FixtureTemplate, dealer: &mut Dealer, rng: &mut Rng) -> String {
    let mut left = Vec::from_iter(0..template.choices.len());
    let mut text = String::new();
    for _ in 0..TABLES.choices {
        let Some(dealt) = dealer.deal(left.clone(), |index| (index.to_string(), 1), rng) else { break };
        left.retain(|&other| other != dealt);
        text += &format!("  {},\n", Value::from(template.choices[dealt].clone()));
    }
    text
}
