//! Filling the cauldron. Nothing leaves the basket until a brew succeeds.

use super::anywhere::{anywhere, help_and_menu};
use super::confirm::YES;
use super::{Mode, Next};
use crate::env::Env;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer, SPACE};
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, plain};
use crate::widgets::cauldron::{MixingLayout, Spot, shelf_keys};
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
    /// What a key or a click stands for.
    fn spot(&self, input: Input, view: View) -> Option<Spot> {
        match input {
            Input::Key(Key::Enter) => Some(Spot::Done),
            Input::Key(YES) if self.is_asking => Some(Spot::Done),
            Input::Key(SPACE) => Some(Spot::Brew),
            Input::Key(Key::Backspace) => Some(Spot::InPot(self.pot.len().saturating_sub(1))),
            Input::Key(key) => {
                let recipe = shelf_keys(view.env).iter().position(|&own| own == key);
                recipe.map(Spot::Recipe).or(view.env.keys().numbered(key).map(Spot::Ingredient))
            }
            Input::Mouse(Pointer::Press, at) => MixingLayout::of(view.patch()?, view).spot(at),
            Input::Mouse(..) | Input::Resize(..) => None,
        }
    }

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
            shelf_keys(view.env).iter().take(patch.recipes.len()).map(Key::to_string).collect();
        let mut hints =
            vec![add, hint(Key::Backspace, "undo"), hint(SPACE, "brew"), hint(Key::Enter, "done")];
        if layout.is_cramped() {
            hints.push(hint(view.env.keys().tab(), if self.shows_effects { "riddles" } else { "effects" }));
        }
        hints.push(hint(again, "again"));
        Hints::new(hints, help_and_menu(view.env)).draw(frame, layout.hints, view.env);
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        match self.spot(repeat.input, view) {
            _ if self.is_asking => false,
            Some(Spot::Brew | Spot::Recipe(_)) => false,
            // It asks first, if there is anything to lose.
            Some(Spot::Done) => true,
            Some(Spot::Ingredient(_) | Spot::InPot(_)) | None => !repeat.is_carried_over,
        }
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let content = session.run.content().clone();
        let Some(patch) = content.patch(session.state().stage).map(|patch| &content.data[patch]) else {
            return Next::Stay;
        };
        if !input.is_press() {
            return Next::Stay;
        }
        let spot = self.spot(input, session.view(env));
        if self.is_asking {
            self.is_asking = false;
            if matches!(spot, Some(Spot::Done)) {
                session.attempt(Command::Leave, env);
            }
        } else if let Some(spot) = spot {
            self.choose(spot, patch, session, env);
        } else if input
            .key()
            .is_some_and(|key| env.keys().tab_step(key).is_some() && !env.keys().is_reserved(key))
        {
            self.shows_effects = !self.shows_effects;
        } else if let Input::Key(key) = input {
            return anywhere(key, session, env);
        }
        Next::Stay
    }
}
