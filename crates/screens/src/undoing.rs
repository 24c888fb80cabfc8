//! Undo, redo and restart, a decision at a time.

use super::env::Env;
use super::input::keymap::Action;
use super::session::Session;
use super::style::tint;
use engine::content::defs::look::Hue;
use engine::game::decisions::decisions;
use solver::telling::decision::Decision;

pub fn undo(session: &mut Session, env: &Env) {
    let content = session.run.content().clone();
    let commands = session.run.commands();
    let Some(last) = decisions(&content, &session.run.opening(), &commands).pop() else {
        return restart(session, env);
    };
    session.go_back_to(last.start, env);
    let undone = Decision::first(&content, session.state(), &commands[last]).map(|it| it.words);
    session.presenter.messages.say(tint(format!("Undone: {}.", undone.unwrap_or_default()), Hue::Cyan));
}

pub fn redo(session: &mut Session, env: &mut Env) {
    let undone = session.run.undone();
    if undone.is_empty() {
        return session.presenter.messages.say_once("There is nothing to redo.");
    }
    // As far as the undo came from: up to the next decision.
    let end = match decisions(session.run.content(), session.state(), &undone).get(1) {
        Some(next) => next.start,
        None => undone.len(),
    };
    let redone = Decision::first(session.run.content(), session.state(), &undone[..end]);
    session.repeat(&undone[..end], env);
    if let Some(redone) = redone {
        session.presenter.messages.say(tint(format!("Redone: {}.", redone.words), Hue::Cyan));
    }
}

pub fn restart(session: &mut Session, env: &Env) {
    if session.run.commands().is_empty() {
        return session.presenter.messages.say_once("You are at the start.");
    }
    session.go_back_to(0, env);
    let text = format!("Back at the start. {} redoes a decision at a time.", env.keys().label(Action::Redo));
    session.presenter.messages.say(tint(text, Hue::Cyan));
}
