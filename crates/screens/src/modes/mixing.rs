//! Filling the cauldron. Nothing leaves the basket until a brew succeeds.

use super::anywhere::{anywhere, help_and_menu};
use super::confirm::YES;
use super::{Mode, Next};
use crate::env::Env;
use crate::input::{Input, Key, Pointer, SPACE};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain};
use crate::widgets::cauldron::{MixingLayout, SHELF_KEYS, Spot};
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::shelf;
use crate::widgets::text::Lines;
use engine::content::defs::brewing::PatchDef;
use engine::content::defs::look::Hue;
use engine::content::registry::Registry;
use engine::game::actor::Actor;
use engine::game::command::{Command, Mix};
use engine::game::rules::brewing;
use ratatui::Frame;

#[derive(Default)]
pub struct Mixing {
    /// Indexes into the patch's ingredients, in the order in which they were added.
    pot: Vec<usize>,
    is_asking: bool,
    /// A cramped shelf shows what its potions do, in place of their riddles.
    shows_effects: bool,
}

fn mix_of(pot: &[usize]) -> Mix {
    std::array::from_fn(|index| pot.iter().filter(|&&added| added == index).count() as u8)
}

pub fn can_brew_any(hero: &Actor, patch: &PatchDef, data: &Registry) -> bool {
    patch.recipes.iter().any(|&recipe| brewing::can_brew(hero, recipe, patch, data))
}

impl Mixing {
    fn choose(&mut self, spot: Spot, patch: &PatchDef, session: &mut Session, env: &mut Env) {
        let view = session.view(env);
        let state = session.state();
        let data = &view.content.data;
        match spot {
            Spot::Ingredient(index) if index < patch.grows.len() => {
                self.pot.push(index);
                if let Err(refusal) = brewing::measure(&state.hero, mix_of(&self.pot), patch, data) {
                    self.pot.pop();
                    session.explain(refusal, env);
                }
            }
            Spot::InPot(index) if index < self.pot.len() => {
                self.pot.remove(index);
            }
            Spot::Recipe(index) if index < patch.recipes.len() => {
                let recipe = patch.recipes[index];
                // A key script must give the same run whatever the recipe book holds.
                let is_known = if env.is_scripted() {
                    state.brewed.contains(&recipe)
                } else {
                    shelf::is_known(recipe, view)
                };
                if is_known {
                    self.pot.clear();
                    session.attempt(Command::Brew(brewing::mix_for(recipe, patch, data)), env);
                } else {
                    session.say("Brew that one by hand first.");
                }
            }
            Spot::Brew => session.attempt(Command::Brew(mix_of(&std::mem::take(&mut self.pot))), env),
            Spot::Done if can_brew_any(&state.hero, patch, data) => {
                self.is_asking = true;
            }
            Spot::Done => session.attempt(Command::Leave, env),
            Spot::Ingredient(_) | Spot::InPot(_) | Spot::Recipe(_) => {}
        }
    }
}

impl Mode for Mixing {
    fn draw(&self, view: View, frame: &mut Frame) {
        let Some(patch) = view.patch() else {
            return;
        };
        let layout = MixingLayout::of(patch, view);
        layout.draw(frame, patch, &self.pot, self.shows_effects, view);
        if self.is_asking {
            let area = middle(view.env.area, 62, 4);
            frame.render_widget(Panel::new("Leave already?", Hue::Yellow), area);
            let lines = [
                plain("The basket could still make a potion, and stays behind."),
                faint("Y, Enter or Done leaves. Any other key stays."),
            ];
            frame.render_widget(Lines::new(lines), inside(area));
        }
        let add = hint(format!("1-{}", patch.grows.len()), "add");

        let again: String =
            SHELF_KEYS.iter().take(patch.recipes.len()).map(char::to_ascii_uppercase).collect();
        let mut hints =
            vec![add, hint(Key::Backspace, "undo"), hint(SPACE, "brew"), hint(Key::Enter, "done")];
        if layout.is_cramped() {
            hints.push(hint(Key::Tab, if self.shows_effects { "riddles" } else { "effects" }));
        }
        hints.push(hint(again, "again"));
        frame.render_widget(Hints::new(hints, help_and_menu(view.env)), layout.hints);
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let content = session.run.content().clone();
        let Some(patch) = content.patch(session.state().stage).map(|patch| &content.data[patch]) else {
            return Next::Stay;
        };
        let spot = match input {
            Input::Key(Key::Enter) => Some(Spot::Done),
            Input::Key(YES) if self.is_asking => Some(Spot::Done),
            Input::Key(SPACE) => Some(Spot::Brew),
            Input::Key(Key::Backspace) => Some(Spot::InPot(self.pot.len().saturating_sub(1))),
            // A movement key that is still held when time runs out must not brew anything.
            Input::Key(key)
                if env.held && env.keys().direction(key).is_some() && env.keys().numbered(key).is_none() =>
            {
                None
            }
            Input::Key(key) => {
                let recipe = SHELF_KEYS.iter().position(|&letter| key == Key::Char(letter));
                recipe.map(Spot::Recipe).or(env.keys().numbered(key).map(Spot::Ingredient))
            }
            Input::Mouse(Pointer::Press, at) => MixingLayout::of(patch, session.view(env)).spot(at),
            Input::Mouse(..) | Input::Resize(..) => return Next::Stay,
        };
        if self.is_asking {
            self.is_asking = false;
            if matches!(spot, Some(Spot::Done)) {
                session.attempt(Command::Leave, env);
            }
        } else if let Some(spot) = spot {
            self.choose(spot, patch, session, env);
        } else if input == Input::Key(Key::Tab) && !env.keys().is_reserved(Key::Tab) {
            self.shows_effects = !self.shows_effects;
        } else if let Input::Key(key) = input {
            return anywhere(key, session, env);
        }
        Next::Stay
    }
}
