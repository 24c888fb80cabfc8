//! A command as the words that the journal and the log store. These words never change their meaning.

use crate::base::position::Dir;
use crate::game::actor::Holding;
use crate::game::command::{Command, Mix, Place};

const DIRS: [(&str, Dir); 4] =
    [("up", Dir::Up), ("down", Dir::Down), ("left", Dir::Left), ("right", Dir::Right)];

pub fn write(command: Command) -> String {
    let dir = |dir| DIRS.iter().find(|&&(_, known)| known == dir).map_or("", |(word, _)| word);
    let held = |holding| match holding {
        Holding::Pack(at) => format!("pack:{at}"),
        Holding::Satchel(at) => format!("satchel:{at}"),
        Holding::Worn(at) => format!("worn:{at}"),
    };
    let place = |place| match place {
        Place::Floor => "floor".into(),
        Place::Stash(at) => format!("stash:{at}"),
    };
    match command {
        Command::Move(to) => format!("move {}", dir(to)),
        Command::Attack(to) => format!("attack {}", dir(to)),
        Command::Shoot(to) => format!("shoot {}", dir(to)),
        Command::Choose(to, offer) => format!("choose {} {offer}", dir(to)),
        Command::Wait => "wait".into(),
        Command::Drink => "drink".into(),
        Command::Use(holding) => format!("use {}", held(holding)),
        Command::Drop(holding) => format!("drop {}", held(holding)),
        Command::DropWeapon => "drop-weapon".into(),
        Command::NextWeapon => "next-weapon".into(),
        Command::PreviousWeapon => "previous-weapon".into(),
        Command::Buy(offer) => format!("buy {offer}"),
        Command::Take(from, index) => format!("take {} {index}", place(from)),
        Command::TakeAll(from) => format!("take-all {}", place(from)),
        Command::Store(chest, holding) => format!("store {chest} {}", held(holding)),
        Command::Brew(mix) => format!("brew {}", mix.map(|count| count.to_string()).join(",")),
        Command::Leave => "leave".into(),
        Command::GiveUp => "give-up".into(),
    }
}

pub fn read(text: &str) -> Option<Command> {
    let dir = |word| DIRS.iter().find(|&&(known, _)| known == word).map(|&(_, dir)| dir);
    let held = |word: &str| match word.split_once(':')? {
        ("pack", at) => at.parse().ok().map(Holding::Pack),
        ("satchel", at) => at.parse().ok().map(Holding::Satchel),
        ("worn", at) => at.parse().ok().map(Holding::Worn),
        _ => None,
    };
    let place = |word: &str| match word {
        "floor" => Some(Place::Floor),
        _ => word.strip_prefix("stash:")?.parse().ok().map(Place::Stash),
    };
    let mix = |word: &str| {
        let counts: Option<Vec<u8>> = word.split(',').map(|count| count.parse::<u8>().ok()).collect();
        Mix::try_from(counts?).ok()
    };
    let mut words = text.splitn(3, ' ');
    Some(match (words.next()?, words.next(), words.next()) {
        ("move", Some(to), None) => Command::Move(dir(to)?),
        ("attack", Some(to), None) => Command::Attack(dir(to)?),
        ("shoot", Some(to), None) => Command::Shoot(dir(to)?),
        ("choose", Some(to), Some(offer)) => Command::Choose(dir(to)?, offer.parse().ok()?),
        ("wait", None, None) => Command::Wait,
        ("drink", None, None) => Command::Drink,
        ("use", Some(holding), None) => Command::Use(held(holding)?),
        ("drop", Some(holding), None) => Command::Drop(held(holding)?),
        ("drop-weapon", None, None) => Command::DropWeapon,
        ("next-weapon", None, None) => Command::NextWeapon,
        ("previous-weapon", None, None) => Command::PreviousWeapon,
        ("buy", Some(offer), None) => Command::Buy(offer.parse().ok()?),
        ("take", Some(from), Some(index)) => Command::Take(place(from)?, index.parse().ok()?),
        ("take-all", Some(from), None) => Command::TakeAll(place(from)?),
        ("store", Some(chest), Some(holding)) => Command::Store(chest.parse().ok()?, held(holding)?),
        ("brew", Some(counts), None) => Command::Brew(mix(counts)?),
        ("leave", None, None) => Command::Leave,
        ("give-up", None, None) => Command::GiveUp,
        _ => return None,
    })
}
