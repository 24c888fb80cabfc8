use super::Page;

#[test]
fn a_link_names_a_dungeon_and_following_it_again_goes_on() {
    for (link, title) in [
        ("descent&class=Smith&rank=2&seed=7", "Smith rank 2"),
        ("class=archer", "Archer rank 0"),
        ("descent&daily", "the Knight's Daily"),
        ("puzzle=3", "puzzle 3"),
        ("seed=7", "The Brittle Deep"),
    ] {
        let mut page = Page::new();
        let run = page.link(link).types(".").last().run.clone().unwrap();
        assert!(run.title.starts_with(title), "{link}: {}", run.title);
        let mut page = page.reopened();
        page.link(link);
        assert_eq!(page.run_count(), 1, "{link}");
        assert!(page.last().playing.is_some(), "{link}");
    }
}

#[test]
fn another_seed_is_another_run() {
    assert_eq!(Page::new().link("seed=7").link("seed=8").run_count(), 2);
}

#[test]
fn a_wrong_link_says_what_is_wrong_and_starts_nothing() {
    for (link, problem) in [
        ("puzzle=99", "`puzzle=99` is wrong; write a number from 1 to 32"),
        ("class=bard", "write one of knight, smith, archer, potioneer"),
        ("descent&rank=11", "write a rank from 0 to 10"),
        ("seed=-1", "`seed=-1` is wrong"),
        ("descent=smith", "write `descent` alone"),
        ("sede=7", "`sede` is unknown"),
        ("puzzle=1&seed=2", "`puzzle` does not go with `seed`"),
    ] {
        assert_eq!(Page::new().link(link).is_told(problem).sees("High scores").run_count(), 0);
    }
}
