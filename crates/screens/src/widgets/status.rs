//! The lines under the map: where the hero is, their stats, what they carry, and their buffs.

use super::briefing::Boss;
use super::frames::{Rule, middle};
use super::meter::Meter;
use super::text::{Lines, first_that_fits};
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
use engine::game::actor::{Buff, Worn};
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
        let (state, content) = (view.state, view.content);
        let name =
            content.level(state.stage).map(|level| level.name.as_str()).filter(|name| !name.is_empty());
        let mut title = vec![strong(format!("Level {}", state.depth), Hue::White)];
        title.extend(name.map(|name| plain(format!(": {name}"))));
        let mut notes: Vec<_> =
            view.failing.into_iter().flat_map(|what| [strong(what, Hue::Red), plain("  ")]).collect();
        let guards =
            state.level.stairs_guards.as_ref().map_or(0, |glyphs| state.level.guards(glyphs).count());
        notes.extend(Rung::of(content).map(|rung| tint(format!("{rung}  "), Hue::Gold)));
        let boss = Boss::all(content).into_iter().find(|boss| boss.is_ahead(state));
        let boss = boss.map(|boss| (&content.data[boss.kind].name, boss.stage == state.stage));
        notes.push(match (state.level.kills_left, boss) {
            (0, Some((name, true))) if guards <= 1 => tint(format!("Boss here: {name}"), Hue::Red),
            (0, Some((name, false))) if guards == 0 => plain(format!("Next boss: {name}")),
            (0, _) if guards > 0 => {
                tint(format!("Stairs guarded: {} to go", counted(guards, "guard")), Hue::Red)
            }
            (0, _) => tint("Stairs open", Hue::Lime),
            (kills, _) => tint(format!("Stairs sealed: {} to go", counted(kills, "kill")), Hue::Red),
        });
        let [rule, first, rest] = area.layout(&Layout::vertical([Length(1), Length(1), Fill(1)]));
        Rule { left: title, right: notes }.render(rule, buf);
        stats(hp, if area.width < 100 { 12 } else { 24 }, view).render(first, buf);
        let wordings =
            [(GAP, Detail::Full), ("  ", Detail::Full), ("  ", Detail::Short), (" ", Detail::Short)];
        let purse = first_that_fits(
            wordings.into_iter().map(|(gap, detail)| spaced(purse(detail, view), gap)),
            area.width,
        );
        let wordings =
            [(Detail::Full, true), (Detail::Short, true), (Detail::Short, false), (Detail::Least, false)];
        let belt =
            first_that_fits(wordings.map(|(detail, all_traits)| belt(detail, all_traits, view)), area.width);
        Lines::new([purse, belt]).render(rest, buf);
    }
}

fn figure(label: impl Into<Cow<'static, str>>, value: impl ToString, hue: Hue) -> Line<'static> {
    faint(label) + strong(value.to_string(), hue)
}

fn spaced(entries: impl IntoIterator<Item = Line<'static>>, gap: &'static str) -> Line<'static> {
    entries.into_iter().flat_map(|entry| [plain(gap)].into_iter().chain(entry)).skip(1).collect()
}

/// The first line alone, for a page that hides the map.
pub fn draw_stats(frame: &mut Frame, row: Rect, view: View) {
    let stats = stats(view.state.hero.hp, 12, view);
    let centre = middle(row, stats.width(), 1);
    frame.render_widget(stats, centre);
}

fn stats(hp: u32, cells: u16, view: View) -> Meter {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let (most, hue) = (hero.max_hp(data), health_hue(hp, hero.max_hp(data)));
    // Where HP has no cap to speak of, a bar would always look empty.
    let (health, hue, cells) =
        if most < LARGEST { (format!("{hp}/{most}"), hue, cells) } else { (hp.to_string(), Hue::Lime, 0) };
    let before = [figure("Strength ", hero.strength(data), Hue::White), figure("HP ", health, hue)];
    let after = [
        Line::default(),
        figure("XP Level ", hero.xp_level, Hue::White),
        figure("XP ", format!("{}/{}", hero.xp, data.hero.xp_per_level), Hue::White),
        // Beside weapons that read "+18", it has to be that plus strength, without a first blow's extra.
        figure("Damage ", hero.damage(data.rules.armed_strength == 0, data), Hue::White),
    ];
    Meter { before: spaced(before, GAP), after: spaced(after, GAP), value: hp, most, cells, hue }
}

fn purse(detail: Detail, view: View) -> Vec<Line<'static>> {
    let (hero, data) = (&view.state.hero, &view.content.data);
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
    if let (armour @ 1.., true) = (hero.stat(Stat::Armour, 0, data), data.edition.gains_add_up) {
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
    if let count @ 1.. = others.map(|item| u64::from(item.count)).sum() {
        entries.push(figure("Items ", count, Hue::Magenta));
    }
    let equipment =
        hero.worn.iter().map(|worn| &data[worn.item.def]).filter(|def| def.kind == ItemKind::Equipment);
    let names: Vec<_> = equipment.map(|def| tint(def.name.clone(), def.hue).into()).collect();
    entries.extend(match detail {
        _ if names.is_empty() => None,
        Detail::Full => Some([faint("Wearing ")].into_iter().chain(spaced(names, ", ")).collect()),
        _ => Some(figure("Wearing ", counted(names.len() as u32, "item"), Hue::White)),
    });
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
    let (hero, data) = (&view.state.hero, &view.content.data);
    let entry = |worn: &Worn| {
        let (name, damage, attacks) =
            (worn.item.name(data), narrate::damage(worn.item, data), worn.item.attacks);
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
    entries.push((
        None,
        format!("Fists {}{}", hero.strength(data), if detail == Detail::Full { " dmg" } else { "" }),
        Hue::White,
    ));
    if detail == Detail::Least {
        entries.sort_by_key(|(tag, ..)| *tag != hero.wielded);
    }
    let mark = |(tag, text, hue)| match tag == hero.wielded {
        true => Span::styled(format!("[{text}]"), ink(hue).bold().reversed()),
        false => tint(format!(" {text} "), hue),
    };
    [faint("Weapons")]
        .into_iter()
        .chain(entries.into_iter().flat_map(|entry| [plain(" "), mark(entry)]))
        .collect()
}

/// The timed buffs with their turns left, as many as fit in `width`, those that end soonest first.
pub fn buffs(view: View, width: u16) -> Line<'static> {
    let data = &view.content.data;
    let mut timed: Vec<_> =
        view.state.hero.buffs.iter().filter_map(|buff| Some((buff.turns_left?, buff))).collect();
    timed.sort_by_key(|&(turns, _)| turns);
    let entries = |detail: Detail, count: usize| -> Line<'static> {
        let entry = |(shown, &(turns, buff)): (usize, &(u32, &Buff))| {
            let origin = data[buff.def].origin;
            let hue = if let Origin::Item(item) = origin { data[item].hue } else { Hue::White };
            let (name, gap) = (data.origin_name(origin), if shown > 0 { ", " } else { "" });
            let text = match detail {
                Detail::Full => {
                    format!("{} {}", describe::with_tier(name, buff.tier), counted(turns, "turn"))
                }
                Detail::Short => format!("{} {turns}", describe::with_tier(name, buff.tier)),
                Detail::Least => format!("{} {turns}", name.split(' ').next().unwrap_or(name)),
            };
            tint(format!("{gap}{text}"), hue)
        };
        let more = (count < timed.len()).then(|| faint(format!(" +{} more", timed.len() - count)));
        timed.iter().take(count).enumerate().map(entry).chain(more).collect()
    };
    let all = Detail::ALL.into_iter().map(|detail| entries(detail, timed.len()));
    let fewer = (0..timed.len().min(width.into())).rev().map(|count| entries(Detail::Least, count));
    first_that_fits(all.chain(fewer), width)
}
