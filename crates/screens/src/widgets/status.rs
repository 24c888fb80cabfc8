//! The lines under the map: where the hero is, their stats, what they carry, and their buffs.

use super::briefing::Boss;
use super::frames::{Rule, middle};
use super::meter::Meter;
use super::text::{Lines, first_that_fits, joined, prefixed};
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, ink, plain, strong, tint};
use engine::base::text::counted;
use engine::content::defs::effect::Origin;
use engine::content::defs::item::ItemKind;
use engine::content::defs::look::Hue;
use engine::content::defs::stat::Stat;
use engine::content::describe;
use engine::content::toml::LARGEST;
use engine::game::actor::{Buff, Tag, Worn};
use engine::game::item::Item;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use records::ladder::Rung;
use std::borrow::Cow;

/// A rule, the stats, the purse and the belt.
pub const ROWS: u16 = 4;
const GAP: &str = "   ";

pub fn health_hue(hp: u32, max_hp: u32) -> Hue {
    match u64::from(hp) * 4 / u64::from(max_hp.max(1)) {
        0 => Hue::Red,
        1 => Hue::Yellow,
        _ => Hue::Lime,
    }
}

pub struct Status<'a> {
    /// Apart from the state, because it runs down while a fight plays out.
    pub hp: u32,
    pub view: View<'a>,
}

impl Widget for Status<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { hp, view } = self;
        let [rule, first, rest] = area.layout(&Layout::vertical([Length(1), Length(1), Fill(1)]));
        Rule { left: title(view), right: notes(view) }.render(rule, buf);
        stats(hp, if area.width < 100 { 12 } else { 24 }, view).render(first, buf);

        let forms = [(GAP, Detail::Full), ("  ", Detail::Full), ("  ", Detail::Short), (" ", Detail::Short)];
        let purses = forms.into_iter().map(|(gap, detail)| joined(purse(detail, view), gap));
        let forms =
            [(Detail::Full, true), (Detail::Short, true), (Detail::Short, false), (Detail::Least, false)];
        let belts = forms.into_iter().map(|(detail, all_traits)| belt(detail, all_traits, view));
        Lines::new([first_that_fits(purses, area.width), first_that_fits(belts, area.width)])
            .render(rest, buf);
    }
}

fn title(view: View) -> Vec<Span<'static>> {
    let mut title = vec![strong(format!("Level {}", view.state.depth), Hue::White)];
    if let Some(level) = view.content.level(view.state.stage)
        && !level.name.is_empty()
    {
        title.push(plain(format!(": {}", level.name)));
    }
    title
}

fn notes(view: View) -> Vec<Span<'static>> {
    let mut notes = Vec::new();
    if let Some(what) = view.failing {
        notes.extend([strong(what, Hue::Red), plain("  ")]);
    }
    if let Some(rung) = Rung::of(view.content) {
        notes.push(tint(format!("{rung}  "), Hue::Gold));
    }
    notes.push(way_on(view));
    notes
}

/// What stands between the hero and the next level.
fn way_on(view: View) -> Span<'static> {
    let View { state, content, .. } = view;
    let kills = state.level.kills_left;
    if kills > 0 {
        return tint(format!("Stairs sealed: {} to go", counted(kills, "kill")), Hue::Red);
    }
    let guards = state.level.stairs_guards.as_ref().map_or(0, |glyphs| state.level.guards(glyphs).count());
    if let Some(boss) = Boss::all(content).into_iter().find(|boss| boss.is_ahead(state, &content.data)) {
        let name = &content.data[boss.kind].name;
        let is_here = boss.stage == state.stage;
        if is_here && guards <= 1 {
            return tint(format!("Boss here: {name}"), Hue::Red);
        }
        if !is_here && guards == 0 {
            return plain(format!("Next boss: {name}"));
        }
    }
    if guards > 0 {
        tint(format!("Stairs guarded: {} to go", counted(guards, "guard")), Hue::Red)
    } else {
        tint("Stairs open", Hue::Lime)
    }
}

fn figure(label: impl Into<Cow<'static, str>>, value: impl ToString, hue: Hue) -> Line<'static> {
    faint(label) + strong(value.to_string(), hue)
}

/// The first line alone, for a page that hides the map.
pub fn draw_stats(frame: &mut Frame, row: Rect, view: View) {
    let stats = stats(view.state.hero.hp, 12, view);
    let centre = middle(row, stats.width(), 1);
    frame.render_widget(stats, centre);
}

fn stats(hp: u32, cells: u16, view: View) -> Meter {
    let hero = &view.state.hero;
    let data = &view.content.data;
    let most = hero.max_hp(data);
    // Where HP has no cap to speak of, a bar would always look empty.
    let has_cap = most < LARGEST;
    let health = if has_cap { format!("{hp}/{most}") } else { hp.to_string() };
    let hue = if has_cap { health_hue(hp, most) } else { Hue::Lime };
    let cells = if has_cap { cells } else { 0 };
    let before = [figure("Strength ", hero.strength(data), Hue::White), figure("HP ", health, hue)];
    let after = [
        Line::default(),
        figure("XP Level ", hero.xp_level, Hue::White),
        figure("XP ", format!("{}/{}", hero.xp, data.hero.xp_per_level), Hue::White),
        // Beside weapons that read "+18", it has to be that plus strength, without a first blow's extra.
        figure("Damage ", hero.damage(data.rules.armed_strength == 0, data), Hue::White),
    ];
    Meter { before: joined(before, GAP), after: joined(after, GAP), value: hp, most, cells, hue }
}

fn purse(detail: Detail, view: View) -> Vec<Line<'static>> {
    let hero = &view.state.hero;
    let data = &view.content.data;
    // Where there are several kinds of healing potion, it names the one that has a key.
    let potion = data[data.rules.quick_potion].name.rsplit(' ').next().unwrap_or_default();
    let mut entries = vec![
        figure("Gold ", hero.gold, Hue::Gold),
        figure(format!("{potion}s "), hero.potions(data), Hue::Pink),
    ];
    entries.extend(hero.keys.iter().map(|key| {
        let def = &data[key.def];
        tint(format!("{} ", def.name), def.hue) + strong(key.count.to_string(), def.hue)
    }));
    let armour = hero.stat(Stat::Armour, 0, data);
    if armour > 0 && data.edition.gains_add_up {
        entries.push(figure("Armour ", armour, Hue::White));
    }
    if hero.shop_tokens > 0 {
        let what = if detail == Detail::Full {
            counted(hero.shop_tokens, "weapon")
        } else {
            hero.shop_tokens.to_string()
        };
        entries.push(figure("May buy ", what, Hue::Lime));
    }
    if let Some(Worn { item: bow, .. }) = hero.bow(data) {
        let damage = hero.stat(Stat::Arrow, bow.damage, data);
        let text = match detail {
            Detail::Full => format!("{} {damage} dmg, {}", bow.name(data), counted(bow.attacks, "arrow")),
            _ => format!("Bow {damage}×{}", bow.attacks),
        };
        entries.push(tint(text, data[bow.def].hue).into());
    }
    let others = hero
        .pack
        .iter()
        .chain(&hero.satchel)
        .filter(|item| item.def != data.rules.quick_potion && !data[item.def].is_ability);
    let count: u64 = others.map(|item| u64::from(item.count)).sum();
    if count > 0 {
        entries.push(figure("Items ", count, Hue::Magenta));
    }
    let equipment =
        hero.worn.iter().map(|worn| &data[worn.item.def]).filter(|def| def.kind == ItemKind::Equipment);
    let names: Vec<_> = equipment.map(|def| tint(def.name.clone(), def.hue).into()).collect();
    if !names.is_empty() {
        entries.push(match detail {
            Detail::Full => prefixed(faint("Wearing "), joined(names, ", ")),
            _ => figure("Wearing ", counted(names.len() as u32, "item"), Hue::White),
        });
    }
    entries
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    Short,
    /// Even this may not fit, so what matters most comes first.
    Least,
}

impl Detail {
    const ALL: [Self; 3] = [Self::Full, Self::Short, Self::Least];
}

/// Without `all_traits`, only the wielded weapon has its traits named.
fn belt(detail: Detail, all_traits: bool, view: View) -> Line<'static> {
    let hero = &view.state.hero;
    let data = &view.content.data;
    let entry = |worn: &Worn| {
        let name = worn.item.name(data);
        let damage = narrate::damage(worn.item, data);
        let attacks = worn.item.attacks;
        let traits = narrate::traits(worn.item, data);
        let text = match detail {
            Detail::Full => format!("{name} {damage} dmg, {attacks} left{traits}"),
            Detail::Short if all_traits || hero.wielded == Some(worn.tag) => {
                format!("{name} {damage}×{attacks}{traits}")
            }
            _ => format!("{name} {damage}×{attacks}"),
        };
        (Some(worn.tag), text, if attacks == 1 { Hue::Orange } else { Hue::Cyan })
    };
    let mut entries: Vec<_> = hero.belt(data).map(entry).collect();
    let unit = if detail == Detail::Full { " dmg" } else { "" };
    let fists = match hero.echo {
        Some((weapon, damage)) => {
            let traits = narrate::traits(Item::stack(weapon, 1), data);
            format!("Fists {}{unit}{traits}", hero.strength(data) + damage)
        }
        None => format!("Fists {}{unit}", hero.strength(data)),
    };
    entries.push((None, fists, Hue::White));
    if detail == Detail::Least {
        entries.sort_by_key(|(tag, ..)| *tag != hero.wielded);
    }
    let mut line = Line::from(faint("Weapons"));
    for (tag, text, hue) in entries {
        line.push_span(plain(" "));
        if tag == hero.wielded {
            line.push_span(Span::styled(format!("[{text}]"), ink(hue).bold().reversed()));
        } else {
            line.push_span(tint(format!(" {text} "), hue));
        }
    }
    line
}

/// What is in effect, as much as fits in `width`: what ends soonest, then the level's rules, and then the relics.
pub fn buffs(view: View, width: u16) -> Line<'static> {
    let data = &view.content.data;
    let place = |buff: &Buff| match buff.turns_left {
        Some(turns) => Some((1, turns)),
        None if data[buff.def].lasts_one_fight => Some((0, 0)),
        None if buff.source == Some(Tag::LEVEL) => Some((2, 0)),
        None => data.relic_of(buff.def).map(|_| (3, 0)),
    };
    let mut shown: Vec<_> = view.state.hero.buffs.iter().filter(|buff| place(buff).is_some()).collect();
    shown.sort_by_key(|buff| place(buff));
    // A relic that is ready for the next fight is named once.
    let mut named = Vec::new();
    shown.retain(|buff| {
        let is_new = buff.turns_left.is_some() || !named.contains(&data[buff.def].origin);
        named.push(data[buff.def].origin);
        is_new
    });
    let entries = |detail: Detail, count: usize| -> Line<'static> {
        let mut line = Line::default();
        for (nth, buff) in shown.iter().take(count).enumerate() {
            let def = &data[buff.def];
            let hue = if let Origin::Item(item) = def.origin { data[item].hue } else { Hue::White };
            let name = match detail {
                Detail::Least => data.origin_name(def.origin).split(' ').next().unwrap_or_default().into(),
                _ => describe::buff_name(def, buff.tier, data),
            };
            let gap = if nth > 0 { ", " } else { "" };
            let time = match (buff.turns_left, detail) {
                (Some(turns), Detail::Full) => format!(" {}", counted(turns, "turn")),
                (Some(turns), _) => format!(" {turns}"),
                (None, Detail::Full) if def.lasts_one_fight => " next fight".into(),
                (None, _) if def.lasts_one_fight => "!".into(),
                (None, _) => String::new(),
            };
            line.push_span(tint(format!("{gap}{name}{time}"), hue));
        }
        if count < shown.len() {
            line.push_span(faint(format!(" +{} more", shown.len() - count)));
        }
        line
    };
    let all = Detail::ALL.into_iter().map(|detail| entries(detail, shown.len()));
    let fewer = (0..shown.len().min(width.into())).rev().map(|count| entries(Detail::Least, count));
    first_that_fits(all.chain(fewer), width)
}
