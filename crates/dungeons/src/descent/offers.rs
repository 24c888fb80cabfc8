//! The springs, shrines and pedlars of one run, as data.

use super::dealer::Dealer;
use super::tables::{Depth, Stall, TABLES};
use engine::base::rng::Rng;
use toml::{Table, Value};

/// A table under its heading, one key to a line.
pub fn table_text(heading: &str, table: &Table) -> String {
    format!("\n[{heading}]\n")
        + &table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
}

/// The beginning of each level's fixture.
fn fixtures(id: &str, stall: &Stall) -> impl Iterator<Item = String> {
    let fixture = move |(level, name)| {
        table_text(&format!("fixtures.{id}_{level}"), &stall.shared) + &format!("name = \"{name}\"\n")
    };
    (1..).zip(&stall.names).map(fixture)
}

pub fn springs(sips: &[u32]) -> String {
    let spring = |((spring, depth), sips): ((_, &Depth), _)| {
        format!("{spring}on_use = [{{ heal = {} }}]\nuses = {sips}\n", depth.sip)
    };
    fixtures("spring", &TABLES.spring).zip(&TABLES.depths).zip(sips).map(spring).collect()
}

/// Every level's shrine and pedlar.
pub fn stalls(blessing_hp: u32, rng: &mut Rng) -> String {
    let mut text = String::new();
    for (id, stall, hp) in [("shrine", &TABLES.shrine, blessing_hp), ("pedlar", &TABLES.pedlar, 0)] {
        let mut dealer = Dealer::default();
        for fixture in fixtures(id, stall) {
            text += &format!("{fixture}choices = [\n{}]\n", choices(stall, hp, &mut dealer, rng));
        }
    }
    text
}

fn choices(stall: &Stall, hp: u32, dealer: &mut Dealer, rng: &mut Rng) -> String {
    let (mut left, mut text) = (Vec::from_iter(0..stall.choices.len()), String::new());
    for _ in 0..TABLES.choices {
        let Some(dealt) = dealer.deal(left.clone(), usize::to_string, rng) else { break };
        left.retain(|&other| other != dealt);
        let mut choice = stall.choices[dealt].clone();
        choice
            .extend((hp > 0).then(|| ("costs".into(), Table::from_iter([("hp".into(), hp.into())]).into())));
        text += &format!("  {},\n", Value::from(choice));
    }
    text
}
