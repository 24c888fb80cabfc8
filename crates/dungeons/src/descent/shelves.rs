//! The recipes, riddles and bonuses that a seed draws for a wild, as data.

use super::dealer::Dealer;
use super::offers::table_text;
use super::tables::{TABLES, Wild};
use engine::base::rng::Rng;
use std::collections::BTreeMap;

/// The two qualities of each ingredient.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
const POTIONS_FOR_A_BONUS: usize = 2;
const LETTERS: [char; 4] = ['a', 'b', 'c', 'd'];

/// How many of each ingredient, by its id.
type Mix<'w> = BTreeMap<&'w str, u32>;

fn inline(mix: &Mix) -> String {
    format!("{{ {} }}", Vec::from_iter(mix.iter().map(|(id, count)| format!("{id} = {count}"))).join(", "))
}

/// A riddle with the qualities dealt to its letters, and its answer.
fn pose<'w>(wild: &'w Wild, dealer: &mut Dealer, rng: &mut Rng) -> Option<(String, Mix<'w>)> {
    let riddle = dealer.deal(&TABLES.riddles, |riddle| (riddle.text.clone(), 1), rng)?;
    let mut qualities = [0, 1, 2, 3];
    rng.shuffle(&mut qualities);
    let mut text = riddle.text.clone();
    let mut mix = Mix::new();
    for (letter, quality) in LETTERS.into_iter().zip(qualities) {
        text = text.replace(&format!("{{{letter}}}"), &wild.qualities[quality]);
    }
    for letters in &riddle.mix {
        let is_asked_for = |quality: &usize| {
            LETTERS
                .into_iter()
                .zip(qualities)
                .any(|(letter, dealt)| dealt == *quality && letters.contains(letter))
        };
        let ingredient = PAIRS.iter().position(|pair| pair.iter().all(is_asked_for))?;
        *mix.entry(&wild.ingredients[ingredient]).or_default() += 1;
    }
    Some((text, mix))
}

/// Its bonuses serve some of the `builds`.
pub fn shelf(wild: &Wild, builds: &[&str], rng: &mut Rng) -> Option<String> {
    let mut text = String::new();
    let mut dealer = Dealer::default();
    let mut mixes = Vec::<Mix>::new();
    for (id, [one, other]) in wild.ingredients.iter().zip(PAIRS) {
        text += &format!(
            "\n[items.{id}]\ndescription = \"{}, {}\"\n",
            wild.qualities[one], wild.qualities[other]
        );
    }
    let mut potions = wild.potions.clone();
    rng.shuffle(&mut potions);
    for potion in &potions {
        let (riddle, mix) = loop {
            let (riddle, mix) = pose(wild, &mut dealer, rng)?;
            if !mixes.contains(&mix) {
                break (riddle, mix);
            }
        };
        text += &format!(
            "\n[recipes.{potion}]\npotion = \"{potion}\"\ningredients = {}\nriddle = \"{riddle}\"\n",
            inline(&mix)
        );
        mixes.push(mix);
    }
    let needed = |id: &str| mixes.iter().filter_map(|mix| mix.get(id)).sum::<u32>();
    let grows: Mix = wild.ingredients.iter().map(|id| (&id[..], needed(id).max(wild.plants))).collect();
    let bonus = |(bonus, recipes)| format!("  {{ potion = \"{bonus}\", recipes = {recipes:?} }},\n");
    let mut bonuses = Vec::from_iter(&TABLES.bonuses);
    rng.shuffle(&mut bonuses);
    bonuses.sort_by_key(|(build, _)| !builds.contains(&build.as_str()));
    let bonuses: String =
        bonuses.into_iter().map(|(_, id)| id).zip(potions.chunks(POTIONS_FOR_A_BONUS)).map(bonus).collect();
    text += &table_text(&format!("patches.{}", wild.id), &wild.patch);
    Some(text + &format!("grows = {}\nrecipes = {potions:?}\nbonuses = [\n{bonuses}]\n", inline(&grows)))
}
