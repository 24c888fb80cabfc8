//! A corpse, a chest or a pile beside the hero's own things.
//!
//! A drag is only a picture until it ends on the other side, so whatever interrupts it has nothing to undo.

use super::{Mode, Next};
use crate::base::position::Dir;
use crate::content::defs::look::Hue;
use crate::game::command::{Command, Place};
use crate::game::item::Item;
use crate::game::refusal::Refusal;
use crate::game::rules::{equipment, transfer};
use crate::game::state::State;
use crate::ui::app::Env;
use crate::ui::canvas::{
    Canvas, first_rows, hint, inside, last_rows, middle, skip_columns, skip_rows, split_columns,
    without_last_rows,
};
use crate::ui::input::{Input, Key, Pointer};
use crate::ui::keymap::Action;
use crate::ui::session::Session;
use crate::ui::show::View;
use crate::ui::theme::{faint, ink, strong};
use crate::ui::widgets::list::Cursor;
use crate::ui::widgets::{details, field};
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

pub const TAKE_ALL: Key = Key::Char('t');
const THEIRS: usize = 0;
const MINE: usize = 1;
/// Under the panes: the chosen item's description, and a message.
const FOOTER_ROWS: u16 = 4;

pub struct Loot {
    /// `None` once a corpse has been emptied and is gone.
    place: Option<Place>,
    title: String,
    side: usize,
    cursors: [Cursor; 2],
    /// Where the pointer is, while it holds the item under the cursor.
    drag: Option<Position>,
}

/// One item underfoot and nothing else in reach: that needs no screen.
pub fn is_lone_item(state: &State) -> bool {
    transfer::places_in_reach(state) == [Place::Floor] && state.loose.at(state.hero.pos).len() == 1
}

pub fn interact(session: &mut Session, env: &mut Env) -> Next {
    match transfer::places_in_reach(session.state()).first() {
        None => session.say("There is nothing here to take or open."),
        Some(_) if is_lone_item(session.state()) => session.attempt(Command::Take(Place::Floor, 0), env),
        Some(&place) => return Next::open(Loot::of(place, session.view(env))),
    }
    Next::Stay
}

fn frame(env: &Env) -> Rect {
    middle(env.area, 110, 28)
}

fn panes(env: &Env) -> [Rect; 2] {
    let boxes = without_last_rows(frame(env), FOOTER_ROWS + 1);
    split_columns(boxes, boxes.width * 9 / 20).into()
}

impl Loot {
    fn of(place: Place, view: View) -> Self {
        let title = match place {
            Place::Floor => "Floor".into(),
            Place::Stash(at) => details::container_name(view.state.stashes[at].container, &view.content.data),
        };
        Self { place: Some(place), title, side: THEIRS, cursors: Default::default(), drag: None }
    }

    fn items(&self, side: usize, state: &State) -> Vec<Item> {
        match side {
            THEIRS => self.place.and_then(|place| transfer::items_in(state, place).ok()).unwrap_or_default(),
            _ => state.hero.holdings().map(|(_, item)| item).collect(),
        }
    }

    /// The command that moves the chosen item across, and how much of it would go.
    fn transfer(&self, view: View) -> Result<(Command, Item), Refusal> {
        let (state, data, at) = (view.state, &view.content.data, self.cursors[self.side].at);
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
        let pushed_out = equipment::pushed_out_by(hero, whole, data)
            .filter(|_| self.side == THEIRS && data[whole.def].weapon.is_some());
        match (self.transfer(view), pushed_out) {
            (Ok(_), Some(oldest)) => (
                format!("It fits, but your {} {} drops", oldest.item.name(data), oldest.item.damage),
                Hue::Yellow,
            ),
            (Ok((_, part)), _) if part.count < whole.count => {
                (format!("Only {} of them fit", part.count), Hue::Yellow)
            }
            (Ok(_), _) => ("It fits".into(), Hue::Lime),
            (Err(Refusal::CorpseOnlyGives), _) => ("No: only a chest takes things".into(), Hue::Red),
            (Err(Refusal::StillWorn), _) => ("No: take it off first".into(), Hue::Red),
            (Err(_), _) => ("No room".into(), Hue::Red),
        }
    }

    fn carry_out(&mut self, command: Result<Command, Refusal>, session: &mut Session, env: &mut Env) {
        let stashes = session.state().stashes.len();
        match command {
            Ok(command) => session.attempt(command, env),
            Err(refusal) => session.explain(refusal, env),
        }
        self.place = self.place.filter(|_| session.state().stashes.len() == stashes);
        for side in [THEIRS, MINE] {
            self.cursors[side].keep_within(self.items(side, session.state()).len());
        }
    }

    fn move_across(&mut self, session: &mut Session, env: &mut Env) {
        self.carry_out(self.transfer(session.view(env)).map(|(command, _)| command), session, env);
    }

    fn point(&mut self, pointer: Pointer, at: Position, session: &mut Session, env: &mut Env) {
        let over = panes(env).iter().position(|pane| pane.contains(at));
        match (pointer, self.drag.take(), over) {
            (Pointer::Drag, Some(_), _) => self.drag = Some(at),
            (Pointer::Release, Some(_), Some(side)) if side != self.side => self.move_across(session, env),
            (Pointer::Press | Pointer::Hover | Pointer::Wheel(_), _, Some(side)) => {
                let (list, length) = (inside(panes(env)[side]), self.items(side, session.state()).len());
                let is_grabbed = self.cursors[side].handle(Input::Mouse(pointer, at), list, length, env);
                if self.cursors[side].row_at(list, length, at).is_some() {
                    self.side = side;
                }
                self.drag = is_grabbed.then_some(at);
            }
            _ => {}
        }
    }
}

impl Mode for Loot {
    fn draw(&self, view: View, canvas: &mut Canvas) {
        let (state, data, frame) = (view.state, &view.content.data, frame(view.env));
        let chosen = self.items(self.side, state).get(self.cursors[self.side].at).copied();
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
            let verdict = verdict.clone().filter(|_| side != self.side);
            let hue = verdict
                .as_ref()
                .map_or(if side == self.side { Hue::White } else { Hue::Grey }, |&(_, hue)| hue);
            let list = canvas.boxed(pane, title, hue);
            if rows.is_empty() {
                canvas.line(list, 0, faint(if side == self.side { "► (empty)" } else { "  (empty)" }));
            }
            self.cursors[side].draw(canvas, list, rows, side == self.side);
            if let Some((text, hue)) = verdict {
                canvas.centred(last_rows(pane, 1), 0, strong(format!(" {text} "), hue));
            }
        }
        let footer = first_rows(last_rows(frame, FOOTER_ROWS + 1), FOOTER_ROWS);
        let about = chosen.map(|item| details::item(item, data, footer.width)).unwrap_or_default();
        let about_rows = (about.len() as u16).min(FOOTER_ROWS - view.show.news().len().clamp(1, 3) as u16);
        canvas.lines(first_rows(footer, about_rows), about);
        field::messages(canvas, skip_rows(footer, about_rows), view.show.news(), 0);
        let mut hints = vec![
            hint(TAKE_ALL, "take all"),
            hint("Enter or drag", "move"),
            hint("↑↓", "choose"),
            hint(Key::Tab, "other side"),
        ];
        if transfer::places_in_reach(state).iter().any(|&place| Some(place) != self.place) {
            hints.insert(1, hint(view.env.keys().label(Action::Interact), "next pile"));
        }
        canvas.hints(frame, hints, vec![hint(Key::Esc, "back")]);
        if let (Some(at), Some(item)) = (self.drag, chosen) {
            let def = &data[item.def];
            let held = Span::styled(
                format!("{} {}", def.icon, item.counted_name(data)),
                ink(def.hue).bold().reversed(),
            );
            let column = at.x.min(view.env.area.width.saturating_sub(held.width() as u16));
            canvas.line(skip_columns(view.env.area, column), at.y, held);
        }
    }

    fn handle(&mut self, session: &mut Session, env: &mut Env, input: Input) -> Next {
        let key = match input {
            Input::Key(key) => key,
            Input::Mouse(pointer, at) => {
                self.point(pointer, at, session, env);
                return Next::Stay;
            }
            Input::Resize(..) => {
                self.drag = None;
                return Next::Stay;
            }
        };
        match (key, self.drag.take(), env.keys().action(key)) {
            (Key::Esc, Some(_), _) => {}
            (Key::Esc, None, _) => return Next::Close,
            (Key::Tab | Key::Arrow(Dir::Left | Dir::Right), ..) => self.side = 1 - self.side,
            (Key::Enter, ..) => self.move_across(session, env),
            (TAKE_ALL, ..) => {
                self.carry_out(self.place.map(Command::TakeAll).ok_or(Refusal::NoSuchItem), session, env)
            }
            (Key::Arrow(_), ..) | (_, _, None) => {
                let length = self.items(self.side, session.state()).len();
                self.cursors[self.side].handle(input, inside(panes(env)[self.side]), length, env);
            }
            (.., Some(Action::Interact)) => {
                let places = transfer::places_in_reach(session.state());
                let next = places
                    .iter()
                    .position(|&place| Some(place) == self.place)
                    .map_or(0, |at| (at + 1) % places.len());
                match places.get(next).filter(|&&place| Some(place) != self.place) {
                    Some(&place) => *self = Self::of(place, session.view(env)),
                    None => return Next::Close,
                }
            }
            // Walking away, or any other key of the map, closes the screen and acts.
            (.., Some(_)) => return Next::Pass(input),
        }
        Next::Stay
    }
}
