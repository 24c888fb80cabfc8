//! The mixing screen: the basket, the cauldron, the next level's monsters and the shelf.

use super::frames::{Panel, inside, middle};
use super::messages::Latest;
use super::next_level::NextLevel;
use super::shelf::{self, is_known};
use super::text::{Lines, first_that_fits, prefixed, width_of, wrapped};
use crate::animation::Brew;
use crate::env::Env;
use crate::input::Key;
use crate::input::keymap::Action;
use crate::narrate;
use crate::presenter::View;
use crate::style::{faint, ink, plain, strong, tint};
use engine::base::rng::Rng;
use engine::content::defs::brewing::{Bonus, MOST_RECIPES, PatchDef};
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::look::Hue;
use engine::game::item::count_of;
use engine::game::rules::brewing;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

const SHELF_KEYS: [char; MOST_RECIPES] = ['z', 'x', 'c', 'v', 'b', 'n'];
const BREW: &str = "[ Brew ]";
const DONE: &str = "[ Done ]";
const POT_WIDTH: u16 = 24;
const POT_ROWS: u16 = 7;
/// The cells before a clue.
const KEY_AND_PLACE: u16 = 5;
const MESSAGE_ROWS: u16 = 2;

/// Where each part of the screen is.
#[derive(Clone, Copy, Debug)]
pub struct MixingLayout {
    title: Rect,
    basket: Rect,
    pot: Rect,
    monsters: Rect,
    shelf: Rect,
    messages: Rect,
    pub hints: Rect,
    rows_per_recipe: u16,
    bonus_rows: u16,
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

impl MixingLayout {
    pub fn of(patch: &PatchDef, view: View) -> Self {
        let top_rows = (patch.grows.len() as u16).max(POT_ROWS) + 2;
        let recipes = patch.recipes.len() as u16;
        let bonus_rows = patch.bonuses.len().max(1) as u16;
        let fixed = 1 + top_rows + 2 + bonus_rows + MESSAGE_ROWS + 1;
        let rows_per_recipe = (view.env.area.height.saturating_sub(fixed) / recipes.max(1)).clamp(1, 3);
        let area = middle(view.env.area, 110, fixed + recipes * rows_per_recipe);
        let rows = Layout::vertical([Length(1), Length(top_rows), Fill(1), Length(MESSAGE_ROWS), Length(1)]);
        let [title, top, shelf, messages, hints] = area.layout(&rows);
        // With room for two digits, so that the boxes keep still as the basket empties.
        let widest =
            shelf::basket(patch, |_, _| 10, &view.content.data).iter().map(width_of).max().unwrap_or(0);
        let basket_width = (widest + 4).clamp(area.width / 4 + 2, area.width / 2);
        let columns = Layout::horizontal([Length(basket_width), Length(POT_WIDTH), Fill(1)]);
        let [basket, pot, monsters] = top.layout(&columns);
        Self { title, basket, pot, monsters, shelf, messages, hints, rows_per_recipe, bonus_rows }
    }

    /// Whether the shelf has room for riddles or for effects, but not for both.
    pub fn is_cramped(self) -> bool {
        self.rows_per_recipe == 1
    }

    fn buttons(self) -> [Rect; 2] {
        let [_, row] = inside(self.pot).layout(&Layout::vertical([Fill(1), Length(1)]));
        row.layout(&Layout::horizontal([Fill(1); 2]))
    }

    /// Two columns for each ingredient in the pot.
    fn contents(self) -> Rect {
        let inner = inside(self.pot);
        Rect::new(inner.x + 1, inner.y + 2, inner.width - 2, 1)
    }

    pub fn spot(self, at: Position) -> Option<Spot> {
        let basket = inside(self.basket);
        let shelf = inside(self.shelf);
        let contents = self.contents();
        let [brew, done] = self.buttons();
        if basket.contains(at) {
            Some(Spot::Ingredient((at.y - basket.y).into()))
        } else if shelf.contains(at) {
            Some(Spot::Recipe(((at.y - shelf.y) / self.rows_per_recipe).into()))
        } else if contents.contains(at) {
            Some(Spot::InPot(((at.x - contents.x) / 2).into()))
        } else if brew.contains(at) {
            Some(Spot::Brew)
        } else if done.contains(at) {
            Some(Spot::Done)
        } else {
            None
        }
    }

    /// `pot` holds indexes into the patch's ingredients, in the order in which they were added.
    pub fn draw(self, frame: &mut Frame, patch: &PatchDef, pot: &[usize], shows_effects: bool, view: View) {
        // On the place that the next ingredient takes.
        frame.set_cursor_position((self.contents().x + 2 * pot.len() as u16 + 1, self.contents().y));
        let data = &view.content.data;
        let buf = frame.buffer_mut();
        let mut title = vec![strong(format!("Mixing after {}", narrate::the(&patch.name)), patch.hue)];
        if let Some(what) = view.failing {
            title.push(strong(format!("  {what}"), Hue::Red));
        }
        Lines::one(title).centred().render(self.title, buf);
        Panel::new("Basket", Hue::Grey).render(self.basket, buf);
        let left = |index: usize, kind| {
            let in_pot = pot.iter().filter(|&&added| added == index).count() as u32;
            count_of(&view.state.hero.basket, kind).saturating_sub(in_pot)
        };
        Lines::new(shelf::basket(patch, left, data)).render(inside(self.basket), buf);
        self.draw_pot(buf, patch, pot, view);
        NextLevel(view).render(self.monsters, buf);
        self.draw_shelf(buf, patch, shows_effects && self.is_cramped(), view);
        Latest::fresh(view.messages.latest()).render(self.messages, buf);
        if let Some(brew) = view.animations.brew.filter(|brew| brew.is_new || brew.bonus.is_some()) {
            banner(buf, brew, view);
        }
    }

    fn draw_pot(self, buf: &mut Buffer, patch: &PatchDef, pot: &[usize], view: View) {
        let data = &view.content.data;
        let potion = view.animations.brew.map(|brew| data[data[brew.recipe].potion].hue);
        Panel::new("Cauldron", potion.unwrap_or(Hue::Grey)).render(self.pot, buf);
        let frame = view.animations.sparkle(view.env).unwrap_or(0) as usize;
        let steam = if potion.is_some() {
            ["o  .  O  *  o", " *  O  .  o  O", "O  o  *  O  ."][frame % 3]
        } else {
            ""
        };
        let picture = [
            strong(steam, potion.unwrap_or_default()),
            tint("(~~~~~~~~~~~~~~~~~~)", potion.unwrap_or(Hue::Teal)),
            plain("|                  |"),
            plain("\\________________/"),
            tint(")\\ /( )\\ /(", Hue::Orange),
        ];
        Lines::new(picture).centred().render(inside(self.pot), buf);
        let added = pot
            .iter()
            .map(|&index| &data[patch.grows[index].0])
            .map(|def| strong(format!(" {}", def.icon), def.hue));
        let free = (pot.len()..data.rules.cauldron as usize).map(|_| faint(" ·"));
        Lines::one(added.chain(free).collect::<Line>()).render(self.contents(), buf);
        let [brew, done] = self.buttons();
        Lines::one(if pot.is_empty() { faint(BREW) } else { strong(BREW, Hue::Lime) })
            .centred()
            .render(brew, buf);
        Lines::one(plain(DONE)).centred().render(done, buf);
    }

    fn draw_shelf(self, buf: &mut Buffer, patch: &PatchDef, shows_effects: bool, view: View) {
        let rule = faint(if shelf::has_exclusive_bonuses(patch) {
            "Only the first bonus whose potions are brewed is earned"
        } else {
            ""
        });
        Panel::new("Shelf", Hue::Grey).footer(rule).render(self.shelf, buf);
        let [recipes, footer] =
            inside(self.shelf).layout(&Layout::vertical([Fill(1), Length(self.bonus_rows)]));
        let places = Layout::vertical(vec![Length(self.rows_per_recipe); patch.recipes.len()]).split(recipes);
        let clues = if self.is_cramped() {
            shelf::rows(patch, shows_effects, recipes.width.saturating_sub(KEY_AND_PLACE), view)
        } else {
            patch.recipes.iter().map(|&recipe| shelf::clue(recipe, view)).collect()
        };
        for (index, clue) in clues.into_iter().enumerate() {
            let heading = recipe_heading(patch, index, clue, recipes.width, view);
            let powers = recipe_powers(patch, index, recipes.width, view);
            Lines::new([heading, powers]).render(places[index], buf);
        }
        Lines::new(bonus_rows(patch, footer.width, view)).render(footer, buf);
    }
}

/// The clue of the recipe at `index` on the shelf, after its key and before how many have been brewed.
fn recipe_heading(
    patch: &PatchDef,
    index: usize,
    clue: Line<'static>,
    width: u16,
    view: View,
) -> Line<'static> {
    let state = view.state;
    let data = &view.content.data;
    let recipe = patch.recipes[index];
    let key = format!("{} ", shelf_keys(view.env)[index]);
    let key = if !is_known(recipe, view) {
        plain("  ")
    } else if brewing::can_brew(&state.hero, recipe, patch, data) {
        strong(key, Hue::Yellow)
    } else {
        faint(key)
    };
    let mut line = key + faint(format!("{}. ", index + 1));
    line.extend(clue);
    if !state.brewed.contains(&recipe) {
        return line;
    }
    let held = count_of(&state.hero.satchel, data[recipe].potion);
    let notes = [format!("  brewed, {held} in hand"), format!(" ×{held}"), String::new()];
    first_that_fits(notes.map(|note| line.clone() + tint(note, Hue::Lime)), width)
}

/// What the potion of the recipe at `index` on the shelf does.
fn recipe_powers(patch: &PatchDef, index: usize, width: u16, view: View) -> Line<'static> {
    let data = &view.content.data;
    let recipe = patch.recipes[index];
    let potion = data[recipe].potion;
    let name = if shelf::has_exclusive_bonuses(patch) && !is_known(recipe, view) {
        format!("{}: ", data[potion].name)
    } else {
        String::new()
    };
    let powers = shelf::powers(potion, data);
    let wordings = [format!("       {name}{powers}"), format!("       {powers}"), powers];
    first_that_fits(wordings.map(|it| faint(it).into()), width)
}

fn bonus_rows(patch: &PatchDef, width: u16, view: View) -> Vec<Line<'static>> {
    let data = &view.content.data;
    if shelf::has_exclusive_bonuses(patch) {
        let row = |bonus| {
            let (heading, powers) = shelf::exclusive_bonus(bonus, patch, view);
            prefixed(faint("Bonus for "), heading) + faint(": ") + powers
        };
        return patch.bonuses.iter().map(row).collect();
    }
    let Some(Bonus { potion, recipes }) = patch.bonuses.first() else { return Vec::new() };
    let brewed = recipes.iter().filter(|recipe| view.state.brewed.contains(recipe)).count();
    let all = recipes.len();
    let def = &data[*potion];
    let wordings = [
        format!("Brew all ({brewed} of {all}) for {}: ", def.name),
        format!("All ({brewed}/{all}): {}: ", def.name),
        format!("All ({brewed}/{all}): "),
    ];
    let wordings = wordings.map(|it| tint(it, def.hue) + faint(shelf::powers(*potion, data)));
    vec![first_that_fits(wordings, width)]
}

fn banner(buf: &mut Buffer, brew: Brew, view: View) {
    const WIDTH: u16 = 54;
    const MARGIN: u16 = 4;
    /// Three cells in so many sparkle.
    const SPARSENESS: usize = 28;
    let data = &view.content.data;
    let potion = data[brew.recipe].potion;
    let mut lines = Vec::new();
    let mut announce = |heading: &str, item: ItemId| {
        lines.push(Line::default());
        lines.push(strong(format!("{heading}: {}!", data[item].name), data[item].hue).into());
        lines.extend(wrapped(&plain(shelf::powers(item, data)), WIDTH - 4));
    };
    if brew.is_new {
        announce("New potion", potion);
    }
    if let Some(bonus) = brew.bonus {
        announce("Bonus", bonus);
    }
    let area = middle(view.env.area, WIDTH + 2 * MARGIN, lines.len() as u16 + 5);
    let room = area.inner(Margin::new(1, 1));
    Panel::new("", data[potion].hue).render(area, buf);
    let words = Rect { y: room.y + 1, height: lines.len() as u16, ..room }.intersection(room);
    // Sparkles keep to the banner's own margins, where there is nothing to read.
    let taken: Vec<Rect> =
        lines.iter().zip(words.rows()).map(|(line, row)| middle(row, width_of(line) + 4, 1)).collect();
    Lines::new(lines).centred().render(words, buf);
    let Some(frame) = view.animations.sparkle(view.env) else { return };
    // Drawing has a stream of its own, so it cannot disturb the game's.
    let rng = &mut Rng::stream(frame.into(), "sparkle", &[]);
    for at in room.positions().filter(|&at| !taken.iter().any(|text| text.contains(at))) {
        if let Some(&spark) = ['*', '+', '·'].get(rng.below(SPARSENESS))
            && let Some(cell) = buf.cell_mut(at)
        {
            cell.set_char(spark).set_style(ink(data[potion].hue).bold());
        }
    }
}

/// Each repeats the recipe at its place on the shelf.
pub fn shelf_keys(env: &Env) -> Vec<Key> {
    let works_here =
        |it: Action| it.needs_undo() || matches!(it, Action::Help | Action::Messages | Action::Target);
    env.keys().own_keys(&SHELF_KEYS, works_here)
}
