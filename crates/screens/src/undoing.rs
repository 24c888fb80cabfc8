//! Undo, redo and restart, a decision at a time.

use super::env::Env;
use super::input::keymap::Action;
use super::session::Session;
use super::style::tint;
use engine::content::defs::look::Hue;
use solver::telling::decision::Decision;

pub fn undo(session: &mut Session, env: &Env) {
    let Some(last) = session.run.last_decision() else { return restart(session, env) };
    let commands = session.run.commands_from(last.start);
    session.go_back_to(last.start, env);
    let undone =
        Decision::first(session.run.content(), session.state(), &commands[..last.len()]).map(|it| it.words);
    session.presenter.messages.say(tint(format!("Undone: {}.", undone.unwrap_or_default()), Hue::Cyan));
}

pub fn redo(session: &mut Session, env: &mut Env) {
    let undone = session.run.next_redo();
    if undone.is_empty() {
        return session.presenter.messages.say_once("There is nothing to redo.");
    }
    let redone = Decision::first(session.run.content(), session.state(), &undone);
    session.repeat(&undone, env);
    if let Some(redone) = redone {
        session.presenter.messages.say(tint(format!("Redone: {}.", redone.words), Hue::Cyan));
    }
}

pub fn restart(session: &mut Session, env: &Env) {
    if session.run.command_count() == 0 {
        return session.presenter.messages.say_once("You are at the start.");
    }
    session.go_back_to(0, env);
    let text = format!("Back at the start. {} redoes a decision at a time.", env.keys().label(Action::Redo));
    session.presenter.messages.say(tint(text, Hue::Cyan));
}
