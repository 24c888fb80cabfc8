//! A chosen target on the screen: the way to it, its price, and what would change that price.

use super::bestiary::heading;
use super::danger::Danger;
use super::field::Field;
use super::messages::Latest;
use super::text::{Lines, folded, width_of, wrapped};
use super::{details, quote};
use crate::input::Key;
use crate::input::keymap::Action;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, ink, plain, strong};
use engine::content::defs::look::Hue;
use engine::game::actor::Actor;
use engine::game::event::Event;
use engine::game::state::State;
use engine::game::travel::trip::{Preparation, Trip, TripPlan};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span};

/// What the hero could do before a fight, each with its key.
pub fn preparations(view: View) -> Vec<(Key, Preparation)> {
    let (hero, data, keys) = (&view.state.hero, &view.content.data, view.env.keys());
    let shot = hero.bow(data).and(keys.key(Action::Shoot)).map(|key| (key, Preparation::Shoot));
    let ability = keys
        .key(Action::Ability)
        .zip(hero.ability(data).map(|(_, item)| Preparation::Use(item, hero.wielded)));
    let potions = hero.holdings().filter(|(_, item)| data[item.def].is_potion());
    let potions =
        ('1'..='9').map(Key::Char).zip(potions.map(|(_, item)| Preparation::Use(item, hero.wielded)));
    shot.into_iter().chain(ability).chain(potions).collect()
}

/// The HP that a plan would take in this state, if it can be carried out at all.
fn figure(plan: &TripPlan, state: &State, view: View) -> Option<Span<'static>> {
    let trip = Trip::of(plan, state, view.content);
    let forecast = quote::forecast(&trip, View { state, ..view });
    match trip.obstacle {
        None => Some(strong(quote::loss(&trip, &forecast).to_string(), Danger::of(&forecast).hue())),
        Some(_) => forecast.is_fatal().then(|| strong("fatal", Hue::Red)),
    }
}

/// "HP lost with  [Spear 23]  Axe 12  Fists 40"
fn by_weapon(plan: &TripPlan, view: View) -> Line<'static> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let weapons = hero.belt(data).map(|worn| (Some(worn.tag), heading(&data[worn.item.def].name)));
    let entry = |(wielded, name): (_, String)| {
        let state = State { hero: Actor { wielded, ..hero.clone() }, ..view.state.clone() };
        let name = if wielded == hero.wielded {
            strong(format!("  ►{name} "), Hue::Cyan)
        } else {
            plain(format!("   {name} "))
        };
        [name, figure(plan, &state, view).unwrap_or(faint("no"))]
    };
    [faint("HP lost with")]
        .into_iter()
        .chain(weapons.chain([(None, "Fists".into())]).flat_map(entry))
        .collect()
}

/// "or after  F arrow: 15  C Brace: 9  1 Fire Flask: 4", on as many rows as it needs.
fn by_preparation(plan: &TripPlan, width: u16, view: View) -> Vec<Line<'static>> {
    let entry = |(key, more): (Key, Preparation)| {
        let preparations = [&plan.preparations[..], &[more]].concat();
        let figure = figure(&TripPlan { preparations, ..plan.clone() }, view.state, view)?;
        Some(strong(format!("  {key} "), Hue::Yellow) + plain(format!("{}: ", name(more, view))) + figure)
    };
    let mut rows: Vec<Line> = Vec::new();
    for entry in preparations(view).into_iter().filter_map(entry) {
        match rows.last_mut() {
            Some(row) if width_of(row) + width_of(&entry) <= width => row.extend(entry),
            Some(_) => rows.push(entry),
            None => rows.push([faint("or after")].into_iter().chain(entry).collect()),
        }
    }
    rows
}

fn name(preparation: Preparation, view: View<'_>) -> &str {
    match preparation {
        Preparation::Shoot => "arrow",
        Preparation::Use(item, _) => &view.content.data[item.def].name,
    }
}

/// "arrow, arrow, Brace, "
fn planned(plan: &TripPlan, view: View) -> Span<'static> {
    strong(
        plan.preparations.iter().map(|&it| format!("{}, ", name(it, view))).collect::<String>(),
        Hue::Yellow,
    )
}

pub fn draw(frame: &mut Frame, field: Field, plan: &TripPlan, trip: &Trip, view: View) {
    let (state, data, width) = (view.state, &view.content.data, field.panel.width);
    let (name, monster) = (narrate::thing_at(plan.target, state, data), state.monster_at(plan.target));
    let (title, mut about) = details::cell(plan.target, view, width, field.panel.height);
    field.draw(frame, strong(if monster.is_some() { title } else { name.clone() }, Hue::White), view);
    let forecast = quote::forecast(trip, view);
    let mut lines = match quote::obstacle(trip, view).filter(|_| !forecast.is_fatal()) {
        Some(obstacle) => folded(planned(plan, view) + strong(obstacle, Hue::Orange), width),
        None => {
            let way = [planned(plan, view), quote::way(trip, &name, view), faint(": ")];
            folded(way.into_iter().chain(quote::price(trip, view)).collect(), width)
        }
    };
    let has_fight =
        monster.is_some() || trip.events.iter().any(|it| matches!(it, Event::FightStarted { .. }));
    lines.extend((has_fight && state.hero.belt(data).next().is_some()).then(|| by_weapon(plan, view)));
    if let Some(monster) = &monster.map(|at| state.level.under_auras(at, data)) {
        lines.extend(by_preparation(plan, width, view));
        let (traits, description) =
            (details::traits(monster, data).join(", "), &data[monster.kind()].description);
        about = match traits.is_empty() {
            true => wrapped(&faint(description.clone()), width),
            false => folded(plain(format!("Traits: {traits}.")) + faint(format!(" {description}")), width),
        };
    }
    // Why it cannot be done is there already.
    let news = if trip.obstacle.is_some() && !forecast.is_fatal() { &[] } else { view.messages.news() };
    let [above, below] = field.panel.layout(&Layout::vertical([Fill(1), Length(news.len().min(1) as u16)]));
    // A description is told whole or not at all, but no offer goes missing unremarked.
    let fits = lines.len() + about.len() <= above.height.into();
    about.retain(|row| {
        fits || monster.is_none() && row.spans.iter().any(|span| span.style != faint("").style)
    });
    lines.extend(about);
    if lines.len() > above.height.into() {
        lines.truncate(usize::from(above.height) - 1);
        lines.push(faint("(There is more than fits here.)").into());
    }
    frame.render_widget(Lines::new(lines), above);
    frame.render_widget(Latest::fresh(news), below);
    let hue = if trip.obstacle.is_some() { Hue::Red } else { Hue::Cyan };
    for &pos in trip.path.iter().filter(|&&pos| pos != state.hero.pos) {
        field.port.highlight(frame.buffer_mut(), pos, ink(hue).reversed());
    }
    field.port.highlight(frame.buffer_mut(), plan.target, ink(Hue::White).bold().reversed());
}
