use super::{FIRST_PUZZLE, Page};
use crate::protocol::{Download, Message};

#[test]
fn the_title_offers_no_way_out() {
    let mut page = Page::new();
    page.sees("Descent").types("q").sees("High scores");
    assert!(!page.screen().contains("Quit"));
}

#[test]
fn a_closed_tab_loses_no_command() {
    let mut page = Page::new();
    page.link("puzzle=1").types("www");
    page.reopened().types("c").sees("The run goes on from turn 3.");
}

#[test]
fn a_reload_goes_on_with_the_same_run() {
    let mut page = Page::new();
    let run = page.link("puzzle=1").types("ww").last().playing.clone().unwrap();
    let mut page = page.reopened();
    page.send(Message::Resume { run }).sees("from turn 2.");
    assert_eq!(page.run_count(), 1);
}

#[test]
fn what_a_full_storage_refused_is_stored_once_there_is_room() {
    let mut page = Page::new();
    page.link("puzzle=1").types("w").is_storage_full = true;
    page.types("w").sees("NOT SAVED");
    page.reopened().types("c").sees("from turn 1.");
    page.is_storage_full = false;
    assert!(!page.types("w").screen().contains("NOT SAVED"));
    page.reopened().types("c").sees("from turn 3.");
}

#[test]
fn hints_and_the_review_come_back_from_a_worker() {
    let mut page = Page::new();
    page.link("puzzle=1").types("h").sees("can still be won").press("\x1b");
    page.types(FIRST_PUZZLE).sees("Gold with").types("h").sees("No decision cost anything.");
}

#[test]
fn a_worker_that_fails_is_owned_up_to() {
    let mut page = Page::new();
    page.game.handle(Message::Input { at: 0.0, data: "n".into() });
    let (id, _) = page.game.update().questions.remove(0);
    page.send(Message::Answer { id, text: None }).sees("it could not be made");
}

#[test]
fn the_downloads_are_of_the_run_that_is_pointed_at() {
    let mut page = Page::new();
    page.link("puzzle=1").types(FIRST_PUZZLE);
    assert!(page.last().run.as_ref().unwrap().has_just_ended);
    let won = page.download(Download::Journal);
    page.link("puzzle=2").types("d");
    let mut page = page.reopened();
    assert!(page.last().run.as_ref().unwrap().title.starts_with("puzzle 2"));
    page.types("h").press("\x1b[B");
    assert_eq!(page.download(Download::Journal), won);
}

#[test]
fn the_row_of_keys_follows_the_screen() {
    let mut page = Page::new();
    let keys_for = |page: &Page, meaning: &str| -> Vec<String> {
        let groups = page.last().keys.iter().filter(|group| group.meaning == meaning);
        groups.flat_map(|group| &group.keys).map(|(name, _)| name.clone()).collect()
    };
    assert_eq!(keys_for(&page, "choose"), ["Up", "Down"]);
    assert_eq!(keys_for(page.link("puzzle=1"), "move"), ["w", "a", "s", "d"]);
    page.turn(|game, at| game.handle(Message::Key { at, name: "Esc".into() }));
    assert_eq!(keys_for(page.sees("Paused").types("g"), "give up"), ["y"]);
}
