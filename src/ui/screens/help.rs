//! The keys in force, the glyphs, and the rules in brief, on one screen.

use super::Screen;
use crate::content::defs::lexicon::{ItemId, PatchId};
use crate::content::defs::look::Hue;
use crate::content::registry::Registry;
use crate::ui::env::Env;
use crate::ui::input::keymap::{Action, BINDINGS};
use crate::ui::input::{Input, Pointer};
use crate::ui::navigation::Go;
use crate::ui::style::{faint, plain, strong};
use crate::ui::widgets::frames::{Panel, inside, middle};
use crate::ui::widgets::text::{Lines, wrapped};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Line;

const LIST_ROWS: u16 = 18;
const RULES: &str = "A fight has no dice and runs to the death, so its forecast is exact. Each fight costs the weapon \
    one attack. Monsters follow you (underlined) but never start a fight. Hover to look; click to walk.";
const BREWING: &str = "Walk over ingredients; Enter stops early. Then digits or clicks fill the cauldron, Backspace \
    takes one back, Space brews, and Z X C V repeat a known recipe. A wrong mix costs nothing, and says how close it was.";

pub struct Help {
    things: Vec<Line<'static>>,
    monsters: Vec<Line<'static>>,
    rules: &'static str,
}

fn entry(glyphs: impl ToString, hue: Hue, meaning: impl ToString) -> Line<'static> {
    Line::from(vec![strong(format!("{:>3} ", glyphs.to_string()), hue), plain(meaning.to_string())])
}

impl Help {
    pub fn new(data: &Registry, patch: Option<PatchId>) -> Self {
        let item = |id: ItemId, meaning: &str| entry(data[id].icon, data[id].hue, meaning);
        let mut things = vec![
            entry('@', Hue::White, "you"),
            entry("- |", Hue::Blue, "wall"),
            entry('+', Hue::White, "door"),
            entry('#', Hue::Grey, "path"),
            entry('>', Hue::Lime, "stairs"),
            item(data.rules.gold, "gold coin"),
            item(data.rules.quick_potion, "Health Potion"),
            item(data.rules.shop_token, "use of the buy menu"),
            entry("? /", Hue::Cyan, "weapon"),
            entry('}', Hue::Brown, "bow"),
            entry('!', Hue::Magenta, "other potion"),
            entry('[', Hue::Blue, "armour"),
            entry("o \"", Hue::Pink, "ring, charm"),
            entry('&', Hue::Gold, "chest"),
            entry('%', Hue::Brown, "corpse with loot"),
        ];
        if let Some(patch) = patch.map(|patch| &data[patch]) {
            things.splice(1.., patch.grows.iter().map(|&(kind, _)| item(kind, &data[kind].name)));
            things.push(entry(patch.obstacle, patch.hue, "in the way"));
        }
        let mut monsters: Vec<_> = data.monsters.iter().collect();
        monsters.sort_by_key(|def| (def.xp, def.strength));
        Self {
            things,
            rules: if patch.is_some() { BREWING } else { RULES },
            monsters: monsters.into_iter().map(|def| entry(def.glyph, def.hue, &def.name)).collect(),
        }
    }
}

impl Screen for Help {
    fn draw(&self, env: &Env, frame: &mut Frame) {
        let area = middle(env.area, 90, 25);
        frame.render_widget(Panel::new("Help", Hue::Grey).footer(faint("Any key goes back")), area);
        let key = |key: String, meaning: &'static str| {
            Line::from(vec![strong(format!("{key:>6}  "), Hue::Yellow), plain(meaning)])
        };
        let bound = BINDINGS.iter().filter(|binding| !matches!(binding.action, Action::Move(_)));
        let mut keys = vec![key(env.keys().moves(), "move, attack")];
        keys.extend(bound.map(|binding| key(env.keys().label(binding.action), binding.meaning)));
        keys.extend([key("Esc".into(), "back, or the menu"), key("Ctrl-C".into(), "save and quit")]);
        let [lists, _, rules] =
            inside(area).layout(&Layout::vertical([Length(LIST_ROWS), Fill(1), Length(3)]));
        let [left, centre, right] = lists.layout(&Layout::horizontal([Fill(35), Fill(27), Fill(18)]));
        frame.render_widget(Lines::new(keys), left);
        frame.render_widget(Lines::new(self.things.clone()), centre);
        frame.render_widget(Lines::new(self.monsters.clone()), right);
        frame.render_widget(Lines::new(wrapped(&faint(self.rules), rules.width)), rules);
    }

    fn handle(&mut self, _: &mut Env, input: Input) -> Go {
        if matches!(input, Input::Key(_) | Input::Mouse(Pointer::Press, _)) { Go::Back } else { Go::Stay }
    }
}
