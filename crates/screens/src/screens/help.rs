//! The keys in force, the glyphs, and the rules in brief, on one screen.

use super::Screen;
use crate::env::Env;
use crate::input::Input;
use crate::input::keymap::{Action, BINDINGS, ORIGINAL_BINDINGS};
use crate::navigation::Go;
use crate::scenery::picture::COVERED;
use crate::style::{faint, plain, strong};
use crate::widgets::danger::Danger;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::text::{Lines, wrapped};
use engine::content::campaign::Content;
use engine::content::defs::item::ItemKind;
use engine::content::defs::lexicon::ItemId;
use engine::content::defs::look::Hue;
use engine::content::defs::loot::{Pick, Roll};
use engine::content::level::{Level, Spawn};
use engine::content::registry::Registry;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Line;

const LIST_ROWS: u16 = 19;
const RULES: &str = "A fight has no dice and runs to the death, so its forecast is exact. It costs the weapon one attack. \
    Monsters follow you, but never start a fight.";
const PRICES: &str = "Nothing has dice: every fight, door and dangerous step shows its price first. A fight costs the weapon \
    one attack. Walk into a thing to use it.";
const DESCENT: &str = "Nothing has dice, and you cannot afford every fight. Each costs the weapon one attack, and a \
    level-up heals. There is no way back up.";
const BREWING: &str = "A digit or a click fetches an ingredient; Enter stops early. Then digits fill the cauldron, Backspace \
    takes one back, Space brews, and a letter repeats its recipe. A wrong mix costs nothing, and says how close it was.";

pub struct Help {
    things: Vec<Line<'static>>,
    monsters: Vec<Line<'static>>,
    rules: &'static str,
    is_descent: bool,
    has_ledger: bool,
    may_have_stairs_back: bool,
}

fn entry(glyphs: impl ToString, hue: Hue, meaning: impl ToString) -> Line<'static> {
    Line::from(vec![strong(format!("{:>3} ", glyphs.to_string()), hue), plain(meaning.to_string())])
}

impl Help {
    /// A Descent has more things than fit, so only those of one level are listed.
    fn of_level(level: &Level, data: &Registry) -> Self {
        let mut things = Vec::new();
        let mut monsters = Vec::new();
        for (_, spawn) in level.things() {
            match *spawn {
                Spawn::Monster(kind) => {
                    monsters.push((0, data[kind].glyph, data[kind].hue, &*data[kind].name))
                }
                Spawn::Fixture { def, .. } => {
                    things.push((0, data[def].icon, data[def].hue, &*data[def].name))
                }
                Spawn::Terrain(def) => things.push((1, data[def].icon, data[def].hue, &data[def].name)),
                Spawn::Item(Roll { pick: Pick::Item(item), .. }) => {
                    let def = &data[item];
                    let meaning = match def.kind {
                        _ if def.is_melee() => "weapon",
                        ItemKind::Consumable => "potion",
                        ItemKind::Equipment => "equipment",
                        ItemKind::Boon => "gem",
                        _ => &def.name,
                    };
                    things.push((2, def.icon, def.hue, meaning));
                }
                _ => {}
            }
        }
        let listed = |mut entries: Vec<(u8, char, Hue, &str)>| -> Vec<_> {
            entries.sort_by_key(|&(group, icon, _, meaning)| (group, meaning, icon));
            entries.dedup_by_key(|&mut (_, icon, _, meaning)| (icon, meaning));
            entries.into_iter().map(|(_, icon, hue, meaning)| entry(icon, hue, meaning)).collect()
        };
        let common = vec![entry('>', Hue::Lime, "stairs"), entry(COVERED, Hue::Red, "covered by a monster")];
        let mut things = [common, listed(things)].concat();
        let mut monsters = listed(monsters);
        monsters.extend(things.split_off(things.len().min(LIST_ROWS.into())));
        Self {
            things,
            monsters,
            rules: DESCENT,
            is_descent: true,
            has_ledger: true,
            may_have_stairs_back: false,
        }
    }

    pub fn new(content: &Content, stage: usize) -> Self {
        let data = &content.data;
        let patch = content.patch(stage);
        let is_descent = content.about.descent.is_some();
        if let Some(level) = content.level(stage)
            && is_descent
        {
            return Self::of_level(level, data);
        }
        let item = |id: ItemId, meaning: &str| entry(data[id].icon, data[id].hue, meaning);
        let mut things = vec![
            entry('@', Hue::White, "you"),
            entry("-|#", Hue::Blue, "wall"),
            entry('+', Hue::Yellow, "door"),
            entry('.', Hue::Grey, "floor"),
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
        let mut monsters: Vec<_> = data.monsters.iter().collect();
        let mut rules = RULES;
        // The second edition has more things than fit, so only those of this dungeon are listed.
        if data.edition.has_map_features {
            let mut placed = Vec::new();
            let mut kinds = Vec::new();
            for (_, spawn) in content.levels().flat_map(|level| level.possible_things(data)) {
                match *spawn {
                    Spawn::Monster(kind) => kinds.push(kind),
                    Spawn::Fixture { def, .. } => {
                        placed.push((data[def].icon, data[def].hue, &data[def].name))
                    }
                    Spawn::Terrain(def) => placed.push((data[def].icon, data[def].hue, &data[def].name)),
                    _ => {}
                }
            }
            kinds.sort_unstable();
            kinds.dedup();
            monsters = kinds.into_iter().map(|kind| &data[kind]).collect();
            placed.sort_unstable_by_key(|&(.., name)| name);
            placed.dedup();
            let mut features = vec![
                entry("> <", Hue::Lime, "stairs on, and back"),
                entry(COVERED, Hue::Red, "covered by a monster"),
                entry('(', Hue::Cyan, "key"),
            ];
            features.extend(placed.into_iter().map(|(icon, hue, name)| entry(icon, hue, name)));
            // In place of the wall, the door, the floor and the stairs.
            things.splice(1..5, features);
            rules = PRICES;
        }
        if let Some(patch) = patch.map(|patch| &data[patch]) {
            things.splice(1.., patch.grows.iter().map(|&(kind, _)| item(kind, &data[kind].name)));
            things.push(entry(patch.obstacle, patch.hue, "in the way"));
        }
        monsters.sort_by_key(|def| (def.xp, def.strength));
        if is_descent {
            monsters.clear();
        }
        Self {
            is_descent,
            has_ledger: data.edition.has_map_features,
            may_have_stairs_back: data.edition.has_map_features && !is_descent,
            things,
            rules: if patch.is_some() { BREWING } else { rules },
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
        let keymap = env.keys();
        let mut keys = vec![key(env.keys().moves(), "or the number pad: move")];
        let pair = |one, other| format!("{} {}", keymap.label(one), keymap.label(other));
        for binding in BINDINGS[ORIGINAL_BINDINGS..].iter().chain(&BINDINGS[..ORIGINAL_BINDINGS]) {
            keys.push(match binding.action {
                Action::Move(_) | Action::StairsBack | Action::Help => continue,
                // These share a row with another.
                Action::Prices | Action::PreviousWeapon | Action::Messages => continue,
                Action::Bestiary => key(pair(Action::Bestiary, Action::Prices), "monsters; their prices"),
                Action::Wait => key(pair(Action::Wait, Action::Messages), "wait; earlier messages"),
                Action::Ledger if !self.has_ledger => continue,
                Action::Undo if env.has_undo => key(pair(Action::Undo, Action::Redo), "undo, redo"),
                Action::Hint if env.has_undo => key(pair(Action::Hint, Action::Restart), "hint, restart"),
                action if action.needs_undo() => continue,
                // Those two rows need the room.
                Action::Overview | Action::Drop if env.has_undo && self.is_descent => continue,
                Action::Ability | Action::Briefing if !self.is_descent => continue,
                Action::Overview if self.is_descent => {
                    key(keymap.label(Action::Overview), "see the levels below")
                }
                Action::Target => key(keymap.label(Action::Target), "or click: pick a target"),
                Action::Stairs if self.may_have_stairs_back => {
                    key(pair(Action::Stairs, Action::StairsBack), "to the stairs, or back")
                }
                action => key(keymap.label(action), binding.meaning),
            });
        }
        keys.push(key("Esc".into(), if env.host.can_quit() { "menu; Ctrl-C saves, quits" } else { "menu" }));
        let [lists, _, rules] =
            inside(area).layout(&Layout::vertical([Length(LIST_ROWS), Fill(1), Length(3)]));
        let [left, centre, right] = lists.layout(&Layout::horizontal([Fill(35), Fill(27), Fill(18)]));
        frame.render_widget(Lines::new(keys), left);
        frame.render_widget(Lines::new(self.things.clone()), centre);
        frame.render_widget(Lines::new(self.monsters.clone()), right);
        let mut lines = wrapped(&faint(self.rules), rules.width);
        lines.push(Danger::legend());
        frame.render_widget(Lines::new(lines), rules);
    }

    fn handle(&mut self, _: &mut Env, input: Input) -> Go {
        if input.is_press() { Go::Back } else { Go::Stay }
    }
}
