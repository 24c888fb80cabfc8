//! A plan in a table: each step, and what the hero has after it.

use super::bestiary::heading;
use super::status::health_hue;
use super::table::{Column, table};
use crate::planning::{Plan, Step};
use crate::presenter::View;
use crate::style::{faint, plain, strong, tint};
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who};
use engine::game::event::{Event, Means};
use ratatui::text::{Line, Span};

/// "Spring ×2, Brace, Ogre (Pick)", or else what it picks up.
fn name(step: &Step, data: &Registry) -> String {
    let deed = |event: &Event| match *event {
        Event::Killed { monster, means: Means::Weapon(item), .. } => {
            Some(format!("{} ({})", data[monster].name, heading(&data[item.def].name)))
        }
        Event::Killed { monster, .. } => Some(data[monster].name.clone()),
        Event::UsedFixture { fixture, .. } => Some(data[fixture].name.clone()),
        Event::Used(item) | Event::Bought { item, .. } => Some(data[item.def].name.clone()),
        Event::Invoked(ability) => Some(data[ability].name.clone()),
        Event::Shot { .. } => Some("arrow".into()),
        Event::PickedUp { who: Who::Hero, item, .. } | Event::Looted { item, .. }
            if item.def != data.rules.gold =>
        {
            Some(data[item.def].name.clone())
        }
        _ => None,
    };
    let deeds: Vec<String> = step.events.iter().filter_map(deed).collect();
    let told = |alike: &[String]| {
        if alike.len() > 1 { format!("{} ×{}", alike[0], alike.len()) } else { alike[0].clone() }
    };
    let names: Vec<String> = deeds.chunk_by(|a, b| a == b).map(told).collect();
    if names.is_empty() { format!("To {}", step.after.hero.pos) } else { names.join(", ") }
}

/// "Rapier 2, Pick 3"
fn weapons(hero: &Actor, data: &Registry) -> String {
    let held = hero.belt(data).map(|worn| worn.item).chain(hero.bow(data).map(|worn| worn.item));
    let names: Vec<String> =
        held.map(|item| format!("{} {}", heading(&data[item.def].name), item.attacks)).collect();
    if names.is_empty() { "fists".into() } else { names.join(", ") }
}

/// The headings, and as many of the last steps as fit in `height` rows.
pub fn rows(plan: &Plan, width: u16, height: u16, view: View) -> Vec<Line<'static>> {
    let data = &view.content.data;
    let first = plan.steps.len().saturating_sub(usize::from(height) - 1);
    let steps = &plan.steps[first..];
    let mut names = vec![faint("After").into()];
    for (step, number) in steps.iter().zip(first + 1..) {
        names.push(strong(format!("{number} "), Hue::Cyan) + plain(name(step, data)));
    }
    let column = |heading, rank, cell: &dyn Fn(&Actor) -> Span<'static>| {
        Column::new(faint(heading), rank, steps.iter().map(|step| cell(&step.after.hero)))
    };
    let hp = |hero: &Actor| {
        strong(format!("{}/{}", hero.hp, hero.max_hp(data)), health_hue(hero.hp, hero.max_hp(data)))
    };
    let columns = vec![
        column("HP", 0, &hp),
        column("attacks left", 1, &|hero| plain(weapons(hero, data))),
        column("gold", 2, &|hero| tint(hero.gold.to_string(), Hue::Gold)),
        column("XP", 2, &|hero| plain(format!("L{} {}", hero.xp_level, hero.xp))),
    ];
    table(names, columns, width)
}
