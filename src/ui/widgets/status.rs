//! The lines under the map: where the hero is, their stats, what they carry, and their buffs.

use crate::base::text::counted;
use crate::content::defs::effect::Origin;
use crate::content::defs::item::Kind;
use crate::content::defs::look::Hue;
use crate::content::describe;
use crate::game::actor::{Buff, Worn};
use crate::ui::canvas::{Canvas, bar, width_of};
use crate::ui::show::View;
use crate::ui::theme::{faint, ink, plain, strong, tint};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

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

/// `hp` is given apart from the state, because it runs down while a fight plays out.
pub fn draw(canvas: &mut Canvas, area: Rect, hp: u32, view: View) {
    let (state, content) = (view.state, view.content);
    let name = content.level(state.stage).map(|level| level.name.as_str()).filter(|name| !name.is_empty());
    let mut title = vec![strong(format!("Level {}", state.depth), Hue::White)];
    title.extend(name.map(|name| plain(format!(": {name}"))));
    let mut notes: Vec<_> =
        view.failing.into_iter().flat_map(|what| [strong(what, Hue::Red), plain("  ")]).collect();
    notes.push(match state.kills_left {
        0 => tint("Stairs open", Hue::Lime),
        kills => tint(format!("Stairs sealed: {} to go", counted(kills, "kill")), Hue::Red),
    });
    canvas.rule(area, title, notes);
    canvas.line(area, 1, stats(hp, if area.width < 100 { 12 } else { 24 }, view));
    let fits = |line: &Line| width_of(line) <= area.width;
    let mut purse = purse(view);
    if !fits(&purse) {
        purse.spans.iter_mut().filter(|span| span.content == GAP).for_each(|gap| *gap = plain(" "));
    }
    canvas.line(area, 2, purse);
    let belt = [Detail::Full, Detail::Short].into_iter().map(|detail| belt(detail, view)).find(fits);
    canvas.line(area, 3, belt.unwrap_or_else(|| self::belt(Detail::Least, view)));
}

fn figure(label: &'static str, value: impl ToString, hue: Hue) -> [Span<'static>; 3] {
    [faint(label), strong(value.to_string(), hue), plain(GAP)]
}

pub fn stats(hp: u32, bar_width: u32, view: View) -> Line<'static> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let (max_hp, hue) = (hero.max_hp(data), health_hue(hp, hero.max_hp(data)));
    let mut spans = figure("Strength ", hero.strength(data), Hue::White).to_vec();
    spans.extend([faint("HP "), strong(format!("{hp}/{max_hp} "), hue)]);
    spans.extend(bar(hp, max_hp, bar_width, hue));
    spans.extend(figure("   XP Level ", hero.xp_level, Hue::White));
    spans.extend(figure("XP ", format!("{}/{}", hero.xp, data.hero.xp_per_level), Hue::White));
    spans.extend(figure("Damage ", hero.damage(true, data), Hue::White).into_iter().take(2));
    spans.into()
}

fn purse(view: View) -> Line<'static> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let mut spans =
        [figure("Gold ", hero.gold, Hue::Gold), figure("Potions ", hero.potions(data), Hue::Pink)].concat();
    if hero.shop_tokens > 0 {
        spans.extend(figure("Buy menus ", hero.shop_tokens, Hue::Lime));
    }
    if let Some(Worn { item: bow, .. }) = hero.bow(data) {
        let text = format!("{} {} dmg, {}", bow.name(data), bow.damage, counted(bow.attacks, "arrow"));
        spans.extend([tint(text, data[bow.def].hue), plain(GAP)]);
    }
    let others = hero.pack.iter().chain(&hero.satchel).filter(|item| item.def != data.rules.quick_potion);
    if let count @ 1.. = others.map(|item| u64::from(item.count)).sum() {
        spans.extend(figure("Items ", count, Hue::Magenta));
    }
    let equipment =
        hero.worn.iter().map(|worn| &data[worn.item.def]).filter(|def| def.kind == Kind::Equipment);
    let icons: Vec<_> = equipment.map(|def| strong(def.icon.to_string(), def.hue)).collect();
    if !icons.is_empty() {
        spans.extend([faint("Worn ")].into_iter().chain(icons));
    }
    spans.into()
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    Short,
    /// Even this may not fit, so what matters most comes first.
    Least,
}

fn belt(detail: Detail, view: View) -> Line<'static> {
    let (hero, data) = (&view.state.hero, &view.content.data);
    let entry = |worn: &Worn| {
        let (name, damage, attacks) = (worn.item.name(data), worn.item.damage, worn.item.attacks);
        let text = match detail {
            Detail::Full => format!("{name} {damage} dmg, {attacks} left"),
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
pub fn buffs(view: View, width: u16) -> Vec<Span<'static>> {
    let data = &view.content.data;
    let mut timed: Vec<_> =
        view.state.hero.buffs.iter().filter_map(|buff| Some((buff.turns_left?, buff))).collect();
    timed.sort_by_key(|&(turns, _)| turns);
    let entries = |detail: Detail| -> Vec<Span<'static>> {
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
        timed.iter().take(width.into()).enumerate().map(entry).collect()
    };
    let fits = |spans: &Vec<Span>| spans.iter().map(Span::width).sum::<usize>() <= width.into();
    [Detail::Full, Detail::Short, Detail::Least].into_iter().map(entries).find(fits).unwrap_or_else(|| {
        let (mut spans, mut room) =
            (entries(Detail::Least), usize::from(width).saturating_sub(" +99 more".len()));
        let shown = spans
            .iter()
            .take_while(|span| room.checked_sub(span.width()).map(|left| room = left).is_some())
            .count();
        spans.truncate(shown);
        spans.push(faint(format!(" +{} more", timed.len() - shown)));
        spans
    })
}
