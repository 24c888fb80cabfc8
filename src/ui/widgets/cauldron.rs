//! The mixing screen: the basket, the cauldron, the next level's monsters and the shelf.

use super::{details, field, forecasts};
use crate::base::position::Pos;
use crate::base::rng::Rng;
use crate::content::defs::brewing::{MOST_RECIPES, PatchDef};
use crate::content::defs::lexicon::{ItemId, MonsterId, RecipeId};
use crate::content::defs::look::Hue;
use crate::content::level::Spawn;
use crate::content::registry::Registry;
use crate::game::actor::Actor;
use crate::game::item::{Item, count_of};
use crate::game::rules::brewing;
use crate::ui::canvas::{Canvas, first_rows, inside, last_rows, middle, skip_rows, split_columns, wrapped};
use crate::ui::input::Key;
use crate::ui::show::{Brew, View};
use crate::ui::theme::{faint, ink, plain, strong, tint};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use std::collections::BTreeMap;

/// Each repeats the recipe at its place on the shelf.
pub const SHELF_KEYS: [char; MOST_RECIPES] = ['z', 'x', 'c', 'v', 'b', 'n'];
const BREW: &str = "[ Brew ]";
const DONE: &str = "[ Done ]";
const POT_WIDTH: u16 = 24;
const POT_ROWS: u16 = 7;
const MESSAGE_ROWS: u16 = 2;

/// Where each part of the screen is.
#[derive(Clone, Copy, Debug)]
pub struct Bench {
    /// Its last row is for the hints.
    pub frame: Rect,
    basket: Rect,
    pot: Rect,
    monsters: Rect,
    shelf: Rect,
    pub messages: Rect,
    rows_per_recipe: u16,
}

/// What a click lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Ingredient(usize),
    InPot(usize),
    Recipe(usize),
    Brew,
    Done,
}

impl Bench {
    pub fn of(patch: &PatchDef, view: View) -> Self {
        let (top_rows, recipes) = ((patch.grows.len() as u16).max(POT_ROWS) + 2, patch.recipes.len() as u16);
        let fixed = 1 + top_rows + 3 + MESSAGE_ROWS + 1;
        let rows_per_recipe = (view.env.area.height.saturating_sub(fixed) / recipes.max(1)).clamp(1, 3);
        let frame = middle(view.env.area, 110, fixed + recipes * rows_per_recipe);
        let (basket, rest) = split_columns(first_rows(skip_rows(frame, 1), top_rows), frame.width / 4 + 2);
        let (pot, monsters) = split_columns(rest, POT_WIDTH);
        let shelf = first_rows(skip_rows(frame, 1 + top_rows), recipes * rows_per_recipe + 3);
        let messages = first_rows(last_rows(frame, MESSAGE_ROWS + 1), MESSAGE_ROWS);
        Self { frame, basket, pot, monsters, shelf, messages, rows_per_recipe }
    }

    fn buttons(self) -> (Rect, Rect) {
        let row = last_rows(inside(self.pot), 1);
        split_columns(row, row.width / 2)
    }

    /// Two columns for each ingredient in the pot.
    fn contents(self) -> Rect {
        let inner = inside(self.pot);
        Rect::new(inner.x + 1, inner.y + 2, inner.width - 2, 1)
    }

    pub fn spot(self, at: Position) -> Option<Spot> {
        let (basket, shelf, (brew, done)) = (inside(self.basket), inside(self.shelf), self.buttons());
        Some(match at {
            _ if basket.contains(at) => Spot::Ingredient((at.y - basket.y).into()),
            _ if shelf.contains(at) => Spot::Recipe(((at.y - shelf.y) / self.rows_per_recipe).into()),
            _ if self.contents().contains(at) => Spot::InPot(((at.x - self.contents().x) / 2).into()),
            _ if brew.contains(at) => Spot::Brew,
            _ if done.contains(at) => Spot::Done,
            _ => return None,
        })
    }

    /// `pot` holds indexes into the patch's ingredients, in the order in which they were added.
    pub fn draw(self, canvas: &mut Canvas, patch: &PatchDef, pot: &[usize], view: View) {
        let data = &view.content.data;
        let mut title = vec![strong(format!("Mixing after the {}", patch.name), patch.hue)];
        title.extend(view.failing.map(|what| strong(format!("  {what}"), Hue::Red)));
        canvas.centred(self.frame, 0, title);
        let basket = canvas.boxed(self.basket, "Basket", Hue::Grey);
        let row = |(index, &(kind, _)): (usize, &(ItemId, u32))| {
            let in_pot = pot.iter().filter(|&&added| added == index).count() as u32;
            let left = count_of(&view.state.hero.basket, kind).saturating_sub(in_pot);
            [strong(format!("{}  ", index + 1), Hue::Yellow)]
                .into_iter()
                .chain(portion(kind, left, data))
                .collect()
        };
        canvas.lines(basket, patch.grows.iter().enumerate().map(row));
        self.draw_pot(canvas, patch, pot, view);
        self.draw_monsters(canvas, view);
        self.draw_shelf(canvas, patch, view);
        field::messages(canvas, self.messages, view.show.latest(), 0);
        if let Some(brew) = view.show.brew.filter(|brew| brew.is_new || brew.bonus.is_some()) {
            banner(canvas, brew, view);
        }
    }

    fn draw_pot(self, canvas: &mut Canvas, patch: &PatchDef, pot: &[usize], view: View) {
        let data = &view.content.data;
        let potion = view.show.brew.map(|brew| data[data[brew.recipe].potion].hue);
        let inner = canvas.boxed(self.pot, "Cauldron", potion.unwrap_or(Hue::Grey));
        let frame = view.show.sparkle(view.env).unwrap_or(0) as usize;
        let steam = if potion.is_some() {
            ["o  .  O  *  o", " *  O  .  o  O", "O  o  *  O  ."][frame % 3]
        } else {
            ""
        };
        canvas.centred(inner, 0, strong(steam, potion.unwrap_or_default()));
        canvas.centred(inner, 1, tint("(~~~~~~~~~~~~~~~~~~)", potion.unwrap_or(Hue::Teal)));
        canvas.centred(inner, 2, plain("|                  |"));
        canvas.centred(inner, 3, plain("\\________________/"));
        canvas.centred(inner, 4, tint(")\\ /( )\\ /(", Hue::Orange));
        let added = pot
            .iter()
            .map(|&index| &data[patch.grows[index].0])
            .map(|def| strong(format!(" {}", def.icon), def.hue));
        let free = (pot.len()..data.rules.cauldron as usize).map(|_| faint(" ·"));
        canvas.line(self.contents(), 0, added.chain(free).collect::<Line>());
        let (brew, done) = self.buttons();
        canvas.centred(brew, 0, if pot.is_empty() { faint(BREW) } else { strong(BREW, Hue::Lime) });
        canvas.centred(done, 0, plain(DONE));
    }

    fn draw_monsters(self, canvas: &mut Canvas, view: View) {
        let (content, data) = (view.content, &view.content.data);
        let Some(level) = (view.state.stage..content.stages.len()).find_map(|stage| content.level(stage))
        else {
            canvas.boxed(self.monsters, "Next: the way home", Hue::Grey);
            return;
        };
        let mut counts: BTreeMap<MonsterId, u32> = BTreeMap::new();
        for (_, spawn) in level.things() {
            if let Spawn::Monster(kind) = spawn {
                *counts.entry(*kind).or_default() += 1;
            }
        }
        let room = inside(self.monsters);
        let (mut table, mut list) =
            (vec![Line::from(faint(format!("{:>22}{:>6}", "HP", "hits")))], Vec::new());
        for (kind, count) in counts {
            let monster = Actor::monster(kind, Pos::default(), level.depth, data);
            let (name, damage) = (format!("{count}x {}", data[kind].name), monster.damage(false, data));
            let row = |figures: String| Line::from(vec![forecasts::glyph(&monster, data), plain(figures)]);
            let traits = faint(details::traits(&monster, data).join(", "));
            let fits = |line: &Line| line.width() + traits.width() <= room.width.into();
            // A trait says more about what to brew than the figures do.
            let brief = Some(row(format!("{name} {}/{damage} ", monster.hp))).filter(fits);
            list.push(brief.unwrap_or_else(|| row(format!("{name} "))) + traits.clone());
            let line = row(format!("{name:<16}{:>4}{damage:>6}  ", monster.hp));
            match fits(&line) {
                true => table.push(line + traits),
                false => table.extend([line, Line::from(plain("     ")) + traits]),
            }
        }
        let (lines, key) = if table.len() <= room.height.into() { (table, "") } else { (list, ", HP/hits") };
        canvas.boxed(self.monsters, &format!("Next: level {}{key}", level.depth), Hue::Grey);
        canvas.lines(room, lines);
    }

    fn draw_shelf(self, canvas: &mut Canvas, patch: &PatchDef, view: View) {
        let (state, data) = (view.state, &view.content.data);
        let inner = canvas.boxed(self.shelf, "Shelf", Hue::Grey);
        for (index, &recipe) in patch.recipes.iter().enumerate() {
            let (row, potion) = (index as u16 * self.rows_per_recipe, data[recipe].potion);
            let key = match is_known(recipe, view) {
                true if brewing::can_brew(&state.hero, recipe, patch, data) => {
                    strong(format!("{} ", Key::Char(SHELF_KEYS[index])), Hue::Yellow)
                }
                true => faint(format!("{} ", Key::Char(SHELF_KEYS[index]))),
                false => plain("  "),
            };
            let mut line = clue(recipe, view);
            line.spans.splice(..0, [key, faint(format!("{}. ", index + 1))]);
            if state.brewed.contains(&recipe) {
                line.push_span(tint(
                    format!("  brewed, {} in hand", count_of(&state.hero.satchel, potion)),
                    Hue::Lime,
                ));
            }
            canvas.line(inner, row, line);
            if self.rows_per_recipe > 1 {
                canvas.line(
                    inner,
                    row + 1,
                    faint(format!("       {}", details::powers(Item::stack(potion, 1), data))),
                );
            }
        }
        if let Some(bonus) = patch.bonus {
            let brewed = patch.recipes.iter().filter(|recipe| state.brewed.contains(recipe)).count();
            let progress =
                format!("Brew all ({brewed} of {}) for {}: ", patch.recipes.len(), data[bonus].name);
            canvas.line(
                last_rows(inner, 1),
                0,
                vec![tint(progress, data[bonus].hue), faint(details::powers(Item::stack(bonus, 1), data))],
            );
        }
    }
}

/// From this run, or from the recipe book.
pub fn is_known(recipe: RecipeId, view: View) -> bool {
    view.state.brewed.contains(&recipe) || view.env.book.knows(recipe, &view.content.data)
}

/// "0 7x Eggs"
pub fn portion(kind: ItemId, count: u32, data: &Registry) -> [Span<'static>; 2] {
    let (def, text) = (&data[kind], format!("{count}x {}", data[kind].name));
    [strong(format!("{} ", def.icon), def.hue), if count > 0 { plain(text) } else { faint(text) }]
}

/// A known potion with its recipe, or else its riddle.
pub fn clue(recipe: RecipeId, view: View) -> Line<'static> {
    let (data, def) = (&view.content.data, &view.content.data[recipe]);
    let potion = &data[def.potion];
    if !is_known(recipe, view) {
        let count: u32 = def.ingredients.iter().map(|(_, count)| count).sum();
        let riddle =
            if def.riddle.is_empty() { format!("An unknown mix of {count}.") } else { def.riddle.clone() };
        return Line::from(vec![strong("? ", potion.hue), plain(riddle)]);
    }
    let parts: Vec<_> =
        def.ingredients.iter().map(|&(kind, count)| format!("{count}x {}", data[kind].name)).collect();
    Line::from(vec![
        strong(format!("{} {}", potion.icon, potion.name), potion.hue),
        plain(format!(" = {}", parts.join(" + "))),
    ])
}

fn banner(canvas: &mut Canvas, brew: Brew, view: View) {
    const WIDTH: u16 = 54;
    let data = &view.content.data;
    let potion = data[brew.recipe].potion;
    let mut lines = Vec::new();
    for (heading, item) in
        brew.is_new.then_some(("New potion", potion)).into_iter().chain(brew.bonus.map(|it| ("Bonus", it)))
    {
        lines.extend([
            Line::default(),
            strong(format!("{heading}: {}!", data[item].name), data[item].hue).into(),
        ]);
        lines.extend(wrapped(&plain(details::powers(Item::stack(item, 1), data)), WIDTH - 4));
    }
    let area = middle(view.env.area, WIDTH, lines.len() as u16 + 3);
    if let Some(frame) = view.show.sparkle(view.env) {
        // Drawing has a stream of its own, so it cannot disturb the game's.
        let (rng, burst) = (
            &mut Rng::stream(frame.into(), "sparkle", &[]),
            middle(view.env.area, WIDTH + 4 + 2 * frame as u16, area.height + 4),
        );
        for _ in 0..70 {
            let at = Position::new(
                burst.x + rng.below(burst.width.into()) as u16,
                burst.y + rng.below(burst.height.into()) as u16,
            );
            if canvas.is_blank(at) {
                canvas.glyph(at, ['*', '+', '·'][rng.below(3)], ink(data[potion].hue).bold());
            }
        }
    }
    let inner = canvas.boxed(area, "", data[potion].hue);
    (0..).zip(lines).for_each(|(row, line)| canvas.centred(inner, row, line));
}
