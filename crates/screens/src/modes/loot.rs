//! A corpse, a chest or a pile beside the hero's own things.
//!
//! A drag is only a picture until it ends on the other side, so whatever interrupts it has nothing to undo.

use super::{Mode, Next, swap};
use crate::env::Env;
use crate::input::keymap::Action;
use crate::input::presses::Repeat;
use crate::input::{Input, Key, Pointer};
use crate::narrate;
use crate::presenter::View;
use crate::session::Session;
use crate::style::{faint, ink, strong};
use crate::widgets::details;
use crate::widgets::frames::{Panel, inside, middle};
use crate::widgets::hints::{Hints, hint};
use crate::widgets::list::Selection;
use crate::widgets::messages::Latest;
use crate::widgets::text::{Lines, width_of};
use engine::base::position::Dir;
use engine::content::defs::look::Hue;
use engine::game::belt;
use engine::game::command::{Command, Place};
use engine::game::item::Item;
use engine::game::refusal::Refusal;
use engine::game::rules::{equipment, transfer};
use engine::game::state::State;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Clear;

pub const TAKE_ALL: char = 't';
const THEIRS: usize = 0;
const MINE: usize = 1;
/// Under the panes: the chosen item's description, and a message.
const FOOTER_ROWS: u16 = 4;

pub struct Loot {
    /// `None` once a corpse has been emptied and is gone.
    place: Option<Place>,
    title: String,
    side: usize,
    selections: [Selection; 2],
    /// Where the pointer is, while it holds the item under the cursor.
    drag: Option<Position>,
}

fn take_all_key(env: &Env) -> Key {
    env.keys().own_keys(&[TAKE_ALL], |it| matches!(it, Action::Move(_) | Action::Interact | Action::Target))
        [0]
}

pub fn interact(session: &mut Session, env: &mut Env) -> Next {
    let state = session.state();
    let data = &session.run.content().data;
    // One item underfoot needs no screen.
    match (transfer::lone_item(state), transfer::places_in_reach(state).first()) {
        (Some(item), _) if belt::is_swap_for_its_like(&state.hero, item, data) => {
            session.say(narrate::has_its_like(item, data))
        }
        (Some(_), _) => return swap::acquire(Command::Take(Place::Floor, 0), Next::Stay, session, env),
        (None, Some(&place)) => return Next::open(Loot::of(place, session.view(env))),
        (None, None) => session.say("There is nothing here to take or open."),
    }
    Next::Stay
}

/// The two panes, the footer and the row for the hints.
fn rows(env: &Env) -> [Rect; 3] {
    middle(env.area, 110, 28).layout(&Layout::vertical([Fill(1), Length(FOOTER_ROWS), Length(1)]))
}

fn panes(env: &Env) -> [Rect; 2] {
    rows(env)[0].layout(&Layout::horizontal([Fill(9), Fill(11)]))
}

impl Loot {
    fn of(place: Place, view: View) -> Self {
        let title = match place {
            Place::Floor => "Floor".into(),
            Place::Stash(at) => {
                narrate::container(view.state.level.stashes[at].container, &view.content.data)
            }
        };
        Self { place: Some(place), title, side: THEIRS, selections: Default::default(), drag: None }
    }

    fn items(&self, side: usize, state: &State) -> Vec<Item> {
        match side {
            THEIRS => self.place.and_then(|place| transfer::items_in(state, place).ok()).unwrap_or_default(),
            _ => state.hero.holdings().map(|(_, item)| item).collect(),
        }
    }

    /// The command that moves the chosen item across, and how much of it would go.
    fn transfer(&self, view: View) -> Result<(Command, Item), Refusal> {
        let state = view.state;
        let data = &view.content.data;
        let at = self.selections[self.side].at;
        let item = *self.items(self.side, state).get(at).ok_or(Refusal::NoSuchItem)?;
        match (self.side, self.place, state.hero.holdings().nth(at)) {
            (THEIRS, Some(place), _) => {
                Ok((Command::Take(place, at), transfer::takeable(state, data, item)?))
            }
            (_, Some(Place::Stash(chest)), Some((holding, _))) => {
                Ok((Command::Store(chest, holding), transfer::storable(state, data, chest, holding)?))
            }
            _ => Err(Refusal::CorpseOnlyGives),
        }
    }

    /// What the other side says about the item that is being dragged.
    fn verdict(&self, whole: Item, view: View) -> (String, Hue) {
        let (hero, data) = (&view.state.hero, &view.content.data);
        let pushes_out = self.side == THEIRS
            && data[whole.def].weapon.is_some()
            && equipment::pushed_out_by(hero, whole, data).is_some();
        match self.transfer(view) {
            Ok(_) if pushes_out => ("It fits if you drop a weapon".into(), Hue::Yellow),
            Ok((_, part)) if part.count < whole.count => {
                (format!("Only {} of them fit", part.count), Hue::Yellow)
            }
            Ok(_) => ("It fits".into(), Hue::Lime),
            Err(Refusal::CorpseOnlyGives) => ("No: only a chest takes things".into(), Hue::Red),
            Err(Refusal::StillWorn) => ("No: take it off first".into(), Hue::Red),
            Err(_) => ("No room".into(), Hue::Red),
        }
    }

    fn carry_out(&mut self, command: Result<Command, Refusal>, session: &mut Session, env: &mut Env) -> Next {
        let stashes = session.state().level.stashes.len();
        let next = match command {
            Ok(command) => swap::acquire(command, Next::Stay, session, env),
            Err(refusal) => {
                session.explain(refusal, env);
                Next::Stay
            }
        };
        if session.state().level.stashes.len() != stashes {
            self.place = None;
        }
        for side in [THEIRS, MINE] {
            self.selections[side].keep_within(self.items(side, session.state()).len());
        }
        next
    }

    /// `None` if no other is in reach.
    fn next_pile(&self, state: &State) -> Option<Place> {
        let places = transfer::places_in_reach(state);
        let next = match places.iter().position(|&place| Some(place) == self.place) {
            Some(at) => (at + 1) % places.len(),
            None => 0,
        };
        places.get(next).copied().filter(|&place| Some(place) != self.place)
    }

    fn move_across(&mut self, session: &mut Session, env: &mut Env) -> Next {
        self.carry_out(self.transfer(session.view(env)).map(|(command, _)| command), session, env)
    }

    fn point(&mut self, pointer: Pointer, at: Position, session: &mut Session, env: &mut Env) -> Next {
        let over = panes(env).iter().position(|pane| pane.contains(at));
        match (pointer, self.drag.take(), over) {
            (Pointer::Drag, Some(_), _) => self.drag = Some(at),
            (Pointer::Release, Some(_), Some(side)) if side != self.side => {
                return self.move_across(session, env);
            }
            (Pointer::Press | Pointer::Hover | Pointer::Wheel(_), _, Some(side)) => {
                let list = inside(panes(env)[side]);
                let length = self.items(side, session.state()).len();
                let is_grabbed = self.selections[side].handle(Input::Mouse(pointer, at), list, length, env);
                if self.selections[side].row_at(list, length, at).is_some() {
                    self.side = side;
                }
                self.drag = is_grabbed.then_some(at);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Mode for Loot {
    fn draw(&self, view: View, frame: &mut Frame) {
        let state = view.state;
        let data = &view.content.data;
        let [_, footer, last_row] = rows(view.env);
        let chosen = self.items(self.side, state).get(self.selections[self.side].at).copied();
        let verdict = self.drag.and(chosen).map(|item| self.verdict(item, view));
        let mine = format!(
            "You: pack {}/{}, {} gold",
            state.hero.pack.len(),
            data.rules.pack_places,
            state.hero.gold
        );
        let theirs =
            self.items(THEIRS, state).into_iter().map(|item| details::item_row(item, data)).collect();
        let sides =
            [(self.title.as_str(), theirs), (mine.as_str(), details::holding_rows(&state.hero, data))];
        for (side, ((title, rows), pane)) in sides.into_iter().zip(panes(view.env)).enumerate() {
            let (hue, footer) = match &verdict {
                _ if side == self.side => (Hue::White, Span::default()),
                Some((text, hue)) => (*hue, strong(text.clone(), *hue)),
                None => (Hue::Grey, Span::default()),
            };
            frame.render_widget(Panel::new(title, hue).footer(footer), pane);
            let rows = if rows.is_empty() { vec![faint("(empty)").into()] } else { rows };
            self.selections[side].draw(frame, inside(pane), rows, side == self.side);
        }
        let about = chosen.map(|item| details::item(item, data, footer.width)).unwrap_or_default();
        let about_rows =
            (about.len() as u16).min(FOOTER_ROWS - view.messages.news().len().clamp(1, 3) as u16);
        let [above, below] = footer.layout(&Layout::vertical([Length(about_rows), Fill(1)]));
        frame.render_widget(Lines::new(about), above);
        frame.render_widget(Latest::fresh(view.messages.news()), below);
        let mut hints = vec![
            hint(take_all_key(view.env), "take all"),
            hint("Enter or drag", "move"),
            hint("↑↓", "choose"),
            hint(view.env.keys().tab(), "other side"),
        ];
        if transfer::places_in_reach(state).iter().any(|&place| Some(place) != self.place) {
            hints.insert(1, hint(view.env.keys().label(Action::Interact), "next pile"));
        }
        Hints::new(hints, [hint(Key::Esc, "back")]).draw(frame, last_row, view.env);
        if let (Some(at), Some(item)) = (self.drag, chosen) {
            let def = &data[item.def];
            let held = Span::styled(
                format!("{} {}", def.icon, item.counted_name(data)),
                ink(def.hue).bold().reversed(),
            );
            let width = width_of(&held.clone().into());
            let column = at.x.min(view.env.area.width.saturating_sub(width));
            let area = Rect::new(column, at.y, width, 1).intersection(view.env.area);
            frame.render_widget(Clear, area);
            frame.render_widget(Lines::one(held), area);
        }
    }

    fn takes_repeat(&self, repeat: Repeat, view: View) -> bool {
        let keys = view.env.keys();
        match repeat.input {
            Input::Key(Key::Enter) => !repeat.is_carried_over,
            Input::Key(Key::Arrow(_)) => true,
            Input::Key(key) => {
                keys.tab_step(key).is_some() || matches!(keys.action(key), None | Some(Action::Interact))
            }
            // A click only picks up what a drag may then move.
            Input::Mouse(..) | Input::Resize(..) => true,
        }
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let key = match input {
            Input::Key(key) => key,
            Input::Mouse(pointer, at) => return self.point(pointer, at, session, env),
            Input::Resize(..) => {
                self.drag = None;
                return Next::Stay;
            }
        };
        let was_dragging = self.drag.take().is_some();
        match (key, env.keys().action(key)) {
            (Key::Esc, _) if was_dragging => {}
            (Key::Esc, _) => return Next::Close,
            (Key::Arrow(Dir::Left | Dir::Right), _) => self.side = 1 - self.side,
            _ if env.keys().tab_step(key).is_some() => self.side = 1 - self.side,
            (Key::Enter, _) => return self.move_across(session, env),
            _ if key == take_all_key(env) => {
                self.carry_out(self.place.map(Command::TakeAll).ok_or(Refusal::NoSuchItem), session, env);
            }
            (Key::Arrow(_), _) | (_, None) => {
                let length = self.items(self.side, session.state()).len();
                self.selections[self.side].handle(input, inside(panes(env)[self.side]), length, env);
            }
            (_, Some(Action::Interact)) => match self.next_pile(session.state()) {
                Some(place) => *self = Self::of(place, session.view(env)),
                None => return Next::Close,
            },
            // Walking away, or any other key of the map, closes the screen and acts.
            (_, Some(_)) => return Next::Pass(input),
        }
        Next::Stay
    }
}
