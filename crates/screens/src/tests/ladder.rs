//! Before and after a Descent: the picker, the wait, the honours, the ranks and the Daily.

use super::screens::title;
use super::{Player, WIN_DESCENT, begin, descent};
use crate::VERSION;
use crate::host::MemoryHost;
use crate::input::Pointer;
use crate::navigation::Go;
use crate::session::Session;

use dungeons::descent::{Mods, classes, data_of, ranks};
use dungeons::launch::Dungeon;
use dungeons::launch::{DescentMods, Given, NothingGiven};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::bundle::Bundle;
use engine::content::describe;
use engine::content::loaded::Loaded;
use engine::game::testing::{Game, second_edition};
use records::archive;
use records::honours::HONOURS;
use records::journal::Mark;
use records::standings::{self, Standing};
use std::time::Duration;

const GIVE_UP: &str = "<Esc> g y";

impl Player {
    /// Another run in the same home.
    fn begins(&mut self, bundle: Bundle, seed: u64) -> &mut Self {
        self.app.go(Go::Title);
        let session = begin(bundle, seed, &mut self.app.env);
        self.app.go(Go::play(session));
        self
    }

    fn runs(&self) -> Vec<archive::Kept> {
        archive::scores(&*self.app.env.host.runs()).0
    }

    /// The screen's words, however they are wrapped.
    fn prose(&mut self) -> String {
        self.screen().replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn the_picker_tells_all_of_each_class_and_rank_on_the_smallest_screen() {
    let mut player = title();
    player.resize(80, 24).keys("a");
    for rank in ranks() {
        player.sees(&rank.name).sees(&rank.rule);
    }
    for class in classes(&Mods::default()).unwrap() {
        let data = data_of(&class, &Mods::default()).unwrap();
        let prose = player.prose();
        let ability = data.lexicon.items.find("ability").unwrap();
        let offer = data.ability(ability).unwrap();
        let rule = &data[data.hero.traits[0]].name;
        let price = format!("{} (key C) costs", offer.name);
        for text in
            [&class.description, rule, &price, &describe::ability(offer, &data), &data[ability].description]
        {
            assert!(prose.contains(text), "no `{text}` on\n{}", player.screen());
        }
        player.sees_no("…").keys("<Right>");
    }
    player.sees("[ Knight ]").keys("3").sees("[ Archer ]").point(Pointer::Press, "Smith").sees("[ Smith ]");
}

#[test]
fn a_win_unlocks_the_next_rank_for_that_class_alone() {
    let mut player = title();
    player.keys("a <Down>").sees("►  0").sees("Rank 1 is locked").keys("<Esc>");
    player.begins(descent("smith", 0), 1).keys(WIN_DESCENT).sees("Unlocked  Rank 1");
    player
        .keys("n")
        .sees("[ Smith ]")
        .sees("►  1")
        .sees("Rank 2 is locked")
        .keys("<Up>")
        .sees("1 of 1 run won");
    player.keys("<Left>").sees("[ Knight ]").sees("Rank 1 is locked");
    player.begins(descent("smith", 0), 2).keys(WIN_DESCENT).sees("Victory").sees_no("Unlocked");
    player.begins(descent("smith", 1), 2).keys(GIVE_UP).sees_no("Unlocked");
    player.begins(descent("smith", 10), 2).keys(WIN_DESCENT);
    assert_eq!(standings::open_rank("smith", &player.runs()), 10);
}

#[test]
fn a_scripted_win_unlocks_nothing() {
    let mut player = title();
    player.app.env.mark = Some(Mark::Scripted);
    let session = begin(descent("knight", 0), 1, &mut player.app.env);
    player.app.go(Go::play(session));
    player.keys(WIN_DESCENT).sees("the solver's best").sees_no("Unlocked");
    assert_eq!(standings::open_rank("knight", &player.runs()), 0);
}

#[test]
fn a_modified_descent_is_not_ranked_unlocks_nothing_and_says_so_when_tried_again() {
    let mut player = title();
    let loaded = Loaded::from_bundle(descent("knight", 0)).unwrap();
    // A repeated Daily would unlock a rank.
    let session = Session::begin(loaded, super::TODAYS_SEED, &mut player.app.env);
    player.resize(80, 24).app.go(Go::play(session));
    for _ in 0..2 {
        player.keys(WIN_DESCENT).await_job().sees("Not ranked: it is not").sees("Knight, modified: ");
        player.sees_no("Unlocked").sees_no("Record").keys("r");
    }
    let runs = player.runs();
    assert_eq!((standings::all(&runs), standings::open_rank("knight", &runs)), (Vec::new(), 0));
}

#[test]
fn a_script_that_finishes_a_repeated_daily_unlocks_nothing() {
    let mut player = title();
    for _ in 0..2 {
        player.begins(descent("knight", 0), super::TODAYS_SEED);
    }
    player.app.run().unwrap().mark(Mark::Scripted);
    player.keys(WIN_DESCENT).sees("it is a scripted run").sees_no("Unlocked");
}

#[test]
fn the_scores_find_a_medal_that_the_end_screen_never_did() {
    let (host, jobs) = super::slow_host();
    let mut player = Player::at_home(host, descent("knight", 0), 1);
    player.resize(80, 24).keys(WIN_DESCENT).sees("The solver is looking");
    drop(jobs.try_recv().unwrap());
    player.keys("<Enter> h <Tab>").sees("working out a medal").sees_no("won 106,");
    jobs.try_recv().unwrap()();
    player.await_job().sees("won 106, ").sees_no("working out").keys("<Esc> h").sees_no("working out");
}

#[test]
fn the_wait_shows_life_and_cancelling_it_leaves_no_run() {
    let mut player = title();
    let (host, jobs) = super::slow_host();
    player.app.env.host = host;
    player.app.go(Go::Prepare(Dungeon::Given, Some(1)));
    let first = player.sees("Esc cancel").find("@");
    assert_ne!(player.wait(Duration::from_millis(500)).sees("0.5 s").find("@"), first);
    player.keys("<Esc>");
    jobs.try_recv().unwrap()();
    assert!(player.sees("The Brittle Deep").runs().is_empty());
}

#[test]
fn the_share_line_is_whole_on_the_smallest_screen_before_and_after_the_solver_answers() {
    let (host, jobs) = super::slow_host();
    let mut player = Player::at_home(host, descent("potioneer", 10), 999_999);
    let run = format!("Brittle {VERSION} seed 999999, Potioneer rank 10");
    player
        .resize(80, 24)
        .keys(WIN_DESCENT)
        .sees("The solver is looking")
        .sees(&format!("{run}: won with 106"));
    jobs.try_recv().unwrap()();
    let share = player.await_job().app.line_to_share().unwrap().to_owned();
    assert!(share.starts_with(&format!("{run}: 106 of ")), "{share}");
    player.sees(&share);
}

struct MissingMod;

impl Given for MissingMod {
    fn has_campaign(&self) -> bool {
        false
    }

    fn campaign(&self, warnings: &mut Vec<Diagnostic>) -> Result<Loaded, Vec<Diagnostic>> {
        NothingGiven.campaign(warnings)
    }

    fn modded_data(&self, report: &Report) -> Vec<Source> {
        NothingGiven.modded_data(report)
    }

    fn descent_mods(&self, report: &Report) -> DescentMods {
        report.push(Diagnostic::about_file("mod", "there is no such folder"));
        DescentMods::default()
    }
}

#[test]
fn the_wait_ends_in_the_run_or_in_the_reason_why_not() {
    let mut player = title();
    player.keys("d 2 <Enter>").await_job().sees("Smith rank 0");
    assert_eq!(
        player.runs()[0].summary.daily().map(|day| day.format("%Y%m%d").to_string()),
        Some(player.state().seed.to_string())
    );
    let mut host = MemoryHost::at(super::NOW);
    host.given = std::sync::Arc::new(MissingMod);
    player.app.env.host = std::sync::Arc::new(host);
    player.app.go(Go::Title);
    player.keys("a <Enter>").await_job().sees("1 error").keys("<Esc>").sees("[ Knight ]");
}

#[test]
fn only_the_first_attempt_at_a_daily_is_ranked_whatever_its_class() {
    let mut player = title();
    let today = super::TODAYS_SEED;
    player.keys("d").sees("Only your first attempt is ranked");
    player.begins(descent("knight", 0), today).sees_no("not ranked").keys("d").app.go(Go::Title);
    player.keys("d").sees("You have had today's attempt");
    player.begins(descent("archer", 0), today).sees("not ranked").keys(WIN_DESCENT);
    player
        .sees("only the first attempt at a Daily")
        .sees(&format!("Brittle {VERSION} Daily 2026-12-31, Archer: "))
        .sees("Unlocked  Rank 1");
    player
        .begins(descent("archer", 0), 20_200_101)
        .keys(GIVE_UP)
        .sees_no("Not ranked")
        .keys("r")
        .sees("not ranked");
    let mut marks: Vec<_> = player.runs().iter().map(|run| run.summary.mark.map(Mark::word)).collect();
    marks.sort();
    assert_eq!(marks, [None, None, Some("repeat"), Some("repeat")]);
}

#[test]
fn a_win_under_the_old_rules_keeps_its_medal_and_its_open_rank_in_a_table_of_its_own() {
    let mut old = descent("knight", 0);
    let manifest = &mut old.manifest.as_mut().unwrap().text;
    *manifest = manifest.replace("rules = 2", "");
    let mut player = Player::of(old, 1);
    player.resize(80, 24).keys(WIN_DESCENT).await_job().sees("Knight rank 0, old rules: 106 of 201, Bronze");
    player.app.go(Go::Title);
    player.keys("a<Up>").sees("Rank 0, old rules: 1 of 1 run won").sees("Rank 2 is locked");
    player
        .begins(descent("knight", 0), 1)
        .keys(WIN_DESCENT)
        .await_job()
        .sees("Knight rank 0: 106 of 201, Silver");
    let runs = player.runs();
    let places: Vec<_> = runs.iter().map(|run| (run.rank, run.medal())).collect();
    assert_eq!(places, [(Some(1), Some("Silver")), (Some(1), Some("Bronze"))]);
    let rows: Vec<_> =
        standings::all(&runs).iter().map(|it| (it.runs, it.row().ends_with("old rules"))).collect();
    assert_eq!(rows, [(1, false), (1, true)]);
}

#[test]
fn the_end_sets_the_score_beside_the_solver_s_and_the_scores_keep_the_medal() {
    let mut player = Player::in_descent(0);
    player.keys(WIN_DESCENT).await_job().sees("into daylight").sees("106 = 76 HP + 0 gold + 3 attacks×10");
    let best = player.runs()[0].best.unwrap();
    let medal =
        &HONOURS.medals(player.runs()[0].summary.descent.as_ref().unwrap()).earned(106, best).unwrap().name;
    // Killing a Rat first would have made the Hydra a level-up.
    assert!(best > 106);
    player.sees(&format!("{medal}: {}% of the solver's best, {best}.", 10_600 / best));
    player.sees("no potion, no purchase, no weapon broken");
    let share = format!("Brittle {VERSION} seed 1, Knight rank 0: 106 of {best}, {medal}");
    assert_eq!(player.sees(&share).app.line_to_share(), Some(&*share));
    player
        .keys("<Enter> h")
        .sees("Knight rank 0")
        .sees(medal)
        .keys("<Enter>")
        .sees(&format!("Knight 0: won 106, {medal}"));
}

#[test]
fn retrying_starts_the_same_dungeon_afresh() {
    let mut player = Player::in_descent(3);
    let start = player.state();
    assert_eq!(player.keys("dd").keys(GIVE_UP).sees("quit on level 1").keys("r").state(), start);
}

#[test]
fn a_streak_counts_the_first_attempts_at_one_class_and_rank() {
    let mut player = title();
    let win = WIN_DESCENT;
    let loss = GIVE_UP;
    for (rank, seed, keys) in [
        (1, 1, win),
        (1, 2, win),
        (1, 2, win),
        (1, 3, loss),
        (1, 3, win),
        (1, 4, win),
        (1, 4, loss),
        (2, 5, loss),
    ] {
        player.begins(descent("knight", rank), seed).keys(keys);
    }
    let figures =
        |it: &Standing| (it.rung.rank, it.runs, it.wins, it.streak, it.longest_streak, it.high_score);
    let runs = player.runs();
    let found: Vec<_> = standings::all(&runs).iter().map(figures).collect();
    assert_eq!(found, [(2, 1, 0, 0, 0, None), (1, 7, 5, 1, 2, Some(106))]);
    assert_eq!(runs.iter().filter_map(|run| run.rank).collect::<Vec<_>>(), [1, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn each_conduct_is_broken_by_its_own_deed() {
    use engine::base::position::Dir::{Left, Right};
    use engine::game::actor::Holding;
    use engine::game::command::Command::{Buy, Drink, Move, Use};
    let data = "[hero]\ngold = 99\nitems = ['mend', 'health_potion', 'shop_token', { weapon = 'Pike', attacks = 1 }]\n\
        [items.mend]\nname = 'Mend'\nkind = 'ability'\ncosts = { item = 'gold' }\non_use = [{ repair = 1 }]\n\
        [fixtures.toll]\nname = 'Toll'\ncosts = { item = 'gold' }\n[fixtures.crack]\nname = 'Crack'\ncosts = { attacks = 1 }";
    let level = "|1@2>|\n[legend]\n1 = { fixture = 'toll' }\n2 = { fixture = 'crack' }";
    let content = Game::of(&second_edition(level, data), 1).content;
    let kept = |command| HONOURS.conducts_kept(&content, 1, &[command]).join(", ");
    assert_eq!(kept(Use(Holding::Satchel(0))), "no potion, no purchase, no weapon broken");
    assert_eq!(kept(Drink), "no purchase, no weapon broken");
    assert_eq!([kept(Buy(0)), kept(Move(Left))], ["no potion, no weapon broken"; 2]);
    assert_eq!(kept(Move(Right)), "no potion, no purchase");
}
