//! What the screen says before a deed is what happens. In random positions the table, the panel and a target's price
//! are read off the screen, the deed is done by keys, and the two are compared.

use super::{GENERATED, GENERATED_SEED, PAUSE, Player, descent, env_in, new_host};
use crate::app::App;
use crate::navigation::Go;
use crate::session::Session;
use crate::widgets::bestiary::{Bestiary, weapon_headings};
use dungeons::launch::Prepared;
use engine::base::position::Dir;
use engine::base::rng::Rng;
use engine::base::testing::count_cases;
use engine::content::bundle::Bundle;
use engine::content::loaded::Loaded;
use engine::content::puzzles;
use engine::content::registry::Registry;
use engine::game::actor::{Actor, Who, Worn};
use engine::game::command::Command;
use engine::game::event::Event;
use engine::game::state::{Phase, State};
use engine::game::step::step;
use engine::game::testing::random_content::random_campaign;
use engine::game::testing::{Game, playground, seeded_moves};
use engine::game::travel::targets::targets;
use engine::game::travel::trip::{Trip, TripPlan};
use proptest::prelude::{Strategy, any};

/// Of each game.
const POSITIONS: usize = 6;

/// A game, and the commands that have brought it where it is.
struct Position {
    loaded: Loaded,
    game: Game,
    commands: Vec<Command>,
}

impl Position {
    /// Goes to a random target, often stopping just before it, and then does a few things at random.
    fn play_on(&mut self, rng: &mut Rng) {
        let Game { state, content, .. } = &self.game;
        let mut commands = Vec::new();
        if let Some(&target) = rng.pick(&targets(state, &content.data)) {
            commands = Trip::of(&TripPlan::to(target), state, content).commands;
        }
        if let Some(last) = commands.iter().rposition(|it| matches!(it, Command::Move(_))) {
            commands.truncate(last + rng.below(2));
        }
        for command in commands {
            if self.game.act(command).is_ok() {
                self.commands.push(command);
            }
        }
        let moves = seeded_moves(rng.below(1 << 16) as u64, rng.below(4));
        self.commands.extend(self.game.follow(&moves));
    }

    /// On a screen with room for all that there is to say.
    fn player(&self) -> Player {
        let mut env = env_in(&new_host());
        let prepared = Prepared {
            loaded: self.loaded.clone(),
            seed: self.game.state.seed,
            proof: Some(Vec::new()),
            is_own_descent: false,
        };
        let mut session = Session::prepared(prepared, &mut env);
        session.repeat(&self.commands, &mut env);
        let mut player = Player { app: App::new(env, Go::play(session)) };
        // A key that does nothing ends the briefing.
        player.resize(116, 44).keys("<Backspace>").wait(PAUSE);
        player
    }

    /// What the keys do, found by giving their commands to the rules again.
    fn deed(&self, player: &mut Player, keys: &str) -> Deed<'_> {
        let before = player.state();
        let earlier = player.app.run().unwrap().commands().len();
        let words: Vec<String> = player.screen().split_whitespace().map(String::from).collect();
        let told = words.windows(3).find(|it| it[1].starts_with("sip") && it[2] == "at");
        let mut since = 0;
        let mut sips: u32 = told.map_or(0, |it| it[0].parse().unwrap());
        player.keys(keys);
        let mut deed = Deed {
            data: &self.game.content.data,
            lowest: before.hero.hp,
            weapons: before.hero.worn.clone(),
            after: before.clone(),
            before,
            events: Vec::new(),
        };
        for &command in &player.app.run().unwrap().commands()[earlier..] {
            let seen = deed.events.len();
            step(&mut deed.after, &self.game.content, command, &mut deed.events).unwrap();
            deed.lowest = deed.lowest.min(deed.after.hero.hp);
            // A price is told from the HP that its sips leave.
            let is_sip = |it: &Event| matches!(*it, Event::UsedFixture { fixture, .. } if deed.data[fixture].sip().is_some());
            if sips > 0 && deed.events[seen..].iter().any(is_sip) {
                sips -= 1;
                since = deed.events.len();
                (deed.before.hero.hp, deed.lowest) = (deed.after.hero.hp, deed.after.hero.hp);
            }
            for worn in &deed.after.hero.worn {
                if deed.weapons.iter().all(|known| known.tag != worn.tag) {
                    deed.weapons.push(*worn);
                }
            }
        }
        deed.weapons.retain(|worn| deed.data[worn.item.def].weapon.is_some());
        for event in &deed.events[since..] {
            match (event.harm(), event) {
                (Some((Who::Hero, _, hp)), _) => deed.lowest = deed.lowest.min(hp),
                (_, Event::Healed { who: Who::Hero, amount, hp, .. }) => {
                    deed.lowest = deed.lowest.min(hp - amount)
                }
                _ => {}
            }
        }
        deed
    }
}

struct Deed<'a> {
    data: &'a Registry,
    before: State,
    after: State,
    events: Vec<Event>,
    lowest: u32,
    /// Each that the hero held at any time, as it was at first.
    weapons: Vec<Worn>,
}

impl Deed<'_> {
    fn hp_lost(&self) -> u32 {
        self.before.hero.hp - self.lowest
    }

    fn gold(&self) -> i64 {
        i64::from(self.after.hero.gold) - i64::from(self.before.hero.gold)
    }

    fn xp(&self) -> i64 {
        self.events.iter().map(|it| if let Event::Killed { xp, .. } = *it { i64::from(xp) } else { 0 }).sum()
    }

    fn levels_up(&self) -> bool {
        self.after.hero.xp_level > self.before.hero.xp_level
    }

    /// The HP, the weapons and the level-up are all as `said`, and no weapon changes unsaid.
    #[track_caller]
    fn bears_out(&self, said: &str) {
        let (before, lowest, after) = (self.before.hero.hp, self.lowest, self.after.hero.hp);
        let hp = match (before - lowest, after - lowest) {
            _ if after == 0 => format!("HP ({before}→0) FATAL"),
            (0, 0) => "no HP lost".into(),
            (0, healed) => format!("+{healed} HP ({before}→{after})"),
            (lost, 0) => format!("−{lost} HP ({before}→{after})"),
            (lost, _) => format!("−{lost} HP ({before}→{lowest}→{after})"),
        };
        assert!(said.contains(&hp) && said.contains("FATAL") == (after == 0), "{hp}, but: {said}");
        if after == 0 {
            return;
        }
        assert_eq!(said.contains("level up"), self.levels_up(), "{said}");
        for &Worn { tag, item, .. } in &self.weapons {
            let name = item.name(self.data);
            let now = self.after.hero.worn_by_tag(tag).map(|it| it.item);
            let wear = format!("{name} {}→{}", item.attacks, now.map_or(0, |it| it.attacks));
            let is_told = match now {
                None => said.contains(&wear) || said.contains(&format!("gives up {name}")),
                Some(now) => {
                    (now.attacks == item.attacks || said.contains(&wear))
                        && (now.damage == item.damage
                            || said.contains(&format!("{}→{}", item.damage, now.damage)))
                }
            };
            assert!(is_told, "{item:?} became {now:?}, but: {said}");
        }
    }
}

/// The line of the panel that holds `start`, with the rows that it is folded onto.
fn line_with(start: &str, screen: &str) -> Option<String> {
    let indent = |row: &str| row.len() - row.trim_start().len();
    let rows = screen.lines().skip_while(|row| !row.trim_start().starts_with("──"));
    let mut rows = rows.filter(|row| !row.contains("──"));
    let first = rows.find(|row| row.contains(start))?;
    let rest = rows.take_while(|row| indent(row) == indent(first) + 2 && !row.trim().is_empty());
    Some([first].into_iter().chain(rest).map(str::trim).collect::<Vec<_>>().join(", "))
}

/// The sum of all such clauses as "+3 gold" and "−5 gold".
fn sum_of(unit: &str, said: &str) -> i64 {
    let amount = |clause: &str| clause.strip_suffix(unit)?.trim().replace('−', "-").parse::<i64>().ok();
    said.split(", ").filter_map(amount).sum()
}

/// The figure after a heading of the row "HP lost with".
fn figure_after(heading: &str, row: &str) -> Option<u32> {
    row.split_once(heading)?.1.split([' ', ',', '!']).find(|word| !word.is_empty())?.parse().ok()
}

/// Chooses a target, a weapon and perhaps a preparation. True if the trip could be made.
fn check_a_target(position: &Position, rng: &mut Rng) -> bool {
    let mut player = position.player();
    let data = &position.game.content.data;
    player.keys(&"<Tab>".repeat(1 + rng.below(8)));
    player.keys(["", "", "", "f", "1", "c"][rng.below(6)]);
    // The figure for the next weapon is read before that is taken up.
    let row = line_with("HP lost with", &player.screen());
    let screen = player.keys("<Right>").screen();
    let hero = player.state().hero;
    let Some(said) = line_with(" step", &screen).filter(|_| screen.contains("Enter do it")) else {
        return false;
    };
    let deed = position.deed(&mut player, "<Enter>");
    if player.screen().contains("Do it again") {
        return false;
    }
    deed.bears_out(&said);
    assert_eq!((sum_of("gold", &said), sum_of("XP", &said)), (deed.gold(), deed.xp()), "{said}");
    let keys = |hero: &Actor| hero.keys.iter().map(|it| it.count).sum::<u32>();
    assert!(keys(&deed.after.hero) >= keys(&deed.before.hero) || said.contains(" Key"), "{said}");
    assert_eq!(said.contains("for good"), has_gained(&deed), "{said}");
    let headings = weapon_headings(&hero, data);
    let (_, heading) = headings.iter().find(|(tag, _)| *tag == hero.wielded).unwrap();
    if let Some(row) = row
        && headings.iter().filter(|(_, name)| name == heading).count() == 1
    {
        assert_eq!(figure_after(&format!("{heading} "), &row), Some(deed.hp_lost()), "{row}\n{screen}");
    }
    true
}

fn has_gained(Deed { before, after, .. }: &Deed) -> bool {
    after.hero.gains.iter().any(|&(stat, total)| total != before.hero.gained(stat))
}

/// The figures of a monster's row in the table: the HP lost with the weapon in hand, the XP and the gold.
fn table_row(monster: usize, player: &mut Player, data: &Registry) -> Option<[String; 3]> {
    let state = player.state();
    let row = Bestiary::of(&state, data).monsters.iter().position(|&it| it == monster)?;
    let screen = player.keys("t").screen();
    player.keys("<Esc>");
    let mut rows = screen.lines().skip_while(|row| !row.contains("HP lost"));
    let headings = rows.next()?;
    let row: Vec<char> = rows.nth(row)?.chars().collect();
    // Each figure ends where its heading does.
    let mut cells = Vec::new();
    let mut from = headings.find(" hits").unwrap();
    let mut names: Vec<String> =
        weapon_headings(&state.hero, data).into_iter().map(|(_, name)| name).collect();
    names.extend(["XP".into(), "gold".into()]);
    for name in names {
        from += headings[from..].find(&name)? + name.len();
        let cell: String = row[..headings[..from].chars().count()].iter().collect();
        cells.push(cell.rsplit(' ').next().unwrap().replace('−', "-"));
    }
    let in_hand = state.hero.weapon_cycle(data).iter().position(|&it| it == state.hero.wielded).unwrap();
    Some([in_hand, cells.len() - 2, cells.len() - 1].map(|at| cells[at].clone()))
}

/// Steps, fights or uses a fixture in one direction. True if the screen had named a price, or should have.
fn check_a_side(position: &Position, dir: Dir, rng: &mut Rng) -> bool {
    let Game { state, content, .. } = &position.game;
    let data = &content.data;
    let pos = state.hero.pos.step(dir);
    let fixture = state.level.fixtures.get(&pos);
    if fixture.is_none() && !state.tile(pos).is_ground() {
        return false;
    }
    let mut player = position.player();
    let screen = player.screen();
    let key = ["w", "s", "a", "d"][Dir::ALL.iter().position(|&it| it == dir).unwrap()];
    let mut said = line_with(&format!("{dir:?}, "), &screen);
    let mut keys = key.to_owned();
    if let Some(fixture) = fixture.filter(|it| it.guards.is_none() && data[it.def].has_choice) {
        let offer = rng.below(data[fixture.def].offers.len()) + 1;
        said = offer_line(offer, &player.keys(key).screen());
        keys = offer.to_string();
    }
    let monster = state.monster_at(pos);
    let row = monster.and_then(|monster| table_row(monster, &mut player, data));
    let mut deed = position.deed(&mut player, &keys);
    if player.screen().contains("Are you sure?") {
        deed = position.deed(&mut player, "y");
    }
    if deed.after.turn == deed.before.turn {
        return false;
    }
    if let Some([lost, xp, gold]) = row {
        if deed.after.hero.hp == 0 {
            assert!(lost == "fatal" || lost.ends_with(['!', '†']), "{lost}\n{screen}");
        } else {
            let mark = if deed.levels_up() { "↑" } else { "" };
            let happened =
                [format!("{mark}{}", deed.hp_lost()), deed.xp().to_string(), deed.gold().to_string()];
            assert_eq!([lost, xp, gold], happened, "{screen}");
        }
    }
    // The first edition lists one monster for all that fight alike, with no side.
    if monster.is_some() && !data.edition.fights_depend_on_place {
        return true;
    }
    match said.or_else(|| line_with("Next turn", &screen)) {
        // The monster's powers follow, and are no forecast.
        Some(said) if monster.is_some() => deed.bears_out(said.split("you deal").next().unwrap()),
        // An offer names HP only where they change.
        Some(said) if deed.hp_lost() == 0 && deed.after.hero.hp == deed.before.hero.hp => {
            deed.bears_out(&format!("no HP lost, {said}"))
        }
        Some(said) => deed.bears_out(&said),
        None => {
            assert_eq!(deed.hp_lost(), 0, "{dir:?}\n{screen}");
            return false;
        }
    }
    true
}

/// One offer in the box of a choice.
fn offer_line(number: usize, screen: &str) -> Option<String> {
    let rows = screen.lines().filter_map(|row| row.split('│').nth(1)?.strip_prefix(' '));
    let mut rows = rows.skip_while(|row| !row.starts_with(&format!("{number} ")));
    let first = rows.next()?;
    let rest = rows.take_while(|row| row.starts_with("  ") && !row.trim().is_empty());
    Some([first].into_iter().chain(rest).map(str::trim).collect::<Vec<_>>().join(", "))
}

/// Gathering says that it pays nothing, so it lays nothing down either.
fn check_gathering(position: &Position) {
    let mut player = position.player();
    let deed = position.deed(&mut player, "oo");
    assert!(
        !deed.events.iter().any(|it| matches!(it, Event::Dropped(_) | Event::Paid(_) | Event::Hurt { .. }))
    );
}

/// How many deeds were compared with what had been said.
fn check_a_game(bundle: Bundle, game_seed: u64, seed: u64) -> usize {
    let game = Game::of(&bundle, game_seed);
    let loaded = Loaded { bundle, content: game.content.clone() };
    let mut position = Position { loaded, game, commands: Vec::new() };
    let rng = &mut Rng::stream(seed, "truth", &[]);
    let mut checked = 0;
    for _ in 0..POSITIONS {
        position.play_on(rng);
        if position.game.state.is_over() || position.game.state.phase != Phase::Dungeon {
            break;
        }
        checked += usize::from(check_a_target(&position, rng));
        for dir in Dir::ALL {
            checked += usize::from(check_a_side(&position, dir, rng));
        }
    }
    if !position.game.state.is_over() && position.game.state.phase == Phase::Dungeon {
        check_gathering(&position);
    }
    checked
}

#[test]
fn what_the_screen_says_is_what_happens_on_random_content() {
    let checked =
        count_cases(8, any::<u64>().no_shrink(), |seed| check_a_game(random_campaign(seed), 1, seed));
    assert!(checked > 50, "only {checked} deeds were compared");
}

#[test]
fn what_the_screen_says_is_what_happens_in_puzzles_descents_and_the_first_edition() {
    let checked = count_cases(16, any::<u64>().no_shrink(), |seed| {
        let rng = &mut Rng::stream(seed, "game", &[]);
        let puzzle = rng.pick(puzzles::all()).unwrap();
        let class = ["knight", "smith", "archer", "potioneer"][rng.below(4)];
        let (bundle, game_seed) = match rng.below(5) {
            0 => (GENERATED.bundle.clone(), GENERATED_SEED),
            1 => (descent(class, rng.below(11) as u32), 1),
            2 => (playground(), seed),
            _ => (puzzle.bundle(), puzzle.seed()),
        };
        check_a_game(bundle, game_seed, seed)
    });
    assert!(checked > 40, "only {checked} deeds were compared");
}
