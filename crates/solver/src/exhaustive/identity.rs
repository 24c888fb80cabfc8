//! Makes heroes equal whom the rules treat alike.

use engine::base::position::Pos;
use engine::game::actor::{Actor, Tag};

/// The hero without a place. Tags count up for ever as things are put on, but only which are equal matters.
pub fn renumbered(hero: &Actor) -> Actor {
    let tags = || hero.worn.iter().map(|worn| worn.tag).chain(hero.buffs.iter().map(|buff| buff.tag));
    let renumber = |tag: Tag| Tag(tags().position(|known| known == tag).map_or(0, |at| at as u32 + 1));
    let mut copy = Actor { last_tag: Tag(0), pos: Pos::default(), ..hero.clone() };
    for worn in &mut copy.worn {
        worn.tag = renumber(worn.tag);
        worn.granted_by = worn.granted_by.map(renumber);
    }
    for buff in &mut copy.buffs {
        buff.tag = renumber(buff.tag);
        buff.source = buff.source.map(|tag| if tag == Tag::LEVEL { tag } else { renumber(tag) });
    }
    copy.wielded = copy.wielded.map(renumber);
    copy
}
