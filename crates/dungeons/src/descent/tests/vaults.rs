//! Vaults that authors draw.

use super::*;
use crate::descent::check_mods;
use engine::base::diagnostic::{Severity, Source};
use engine::base::testing::seeded;

const NOOK: &str = "; A nook.
#############
###$#####*###
###g#####1###
+...........+
##.........##
####.....####
######+######

[vault]
name = 'Nook'

[legend]
1 = { monster = 'troll' }
";

fn modded(text: &str) -> Mods {
    Mods { vaults: vec![Source::new("nook.txt", text)], ..Mods::default() }
}

fn faults(text: &str) -> Vec<String> {
    check_mods(&modded(text), Severity::Error).iter().map(|fault| fault.headline()).collect()
}

#[test]
fn a_sound_vault_is_used_with_its_own_legend() {
    assert_eq!(faults(NOOK), [""; 0]);
    let common = modded(&NOOK.replace("'Nook'", "'Nook'\nweight = 50"));
    let levels =
        (0..u64::from(seeded(2).cases)).flat_map(|seed| drafted(&order(seed, "knight", 0), &common).levels);
    let with_it: Vec<Source> = levels.filter(|level| level.text.contains("Nook")).collect();
    assert!(
        !with_it.is_empty() && with_it.iter().all(|level| level.text.contains("{ monster = \"troll\" }"))
    );
}

#[test]
fn a_vault_keeps_to_its_depths() {
    let deep = modded(&NOOK.replace("'Nook'", "'Nook'\ndepths = [4, 5]"));
    let levels =
        (0..u64::from(seeded(4).cases)).flat_map(|seed| drafted(&order(seed, "knight", 0), &deep).levels);
    let names: Vec<String> =
        levels.filter(|level| level.text.contains("Nook")).map(|level| level.name).collect();
    assert!(!names.is_empty() && names.iter().all(|name| name.as_str() >= "level4.txt"), "{names:?}");
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (from, to, told) in [
        ("##.........##\n", "", "7:1: error: a vault is 13 columns by 7 rows"),
        ("##.........##", "##..........##", "6:1: error: a vault is 13 columns by 7 rows"),
        ("###g#", "###q#", "4:4: error: `q` means nothing in a vault"),
        ("##.........##", "...........##", "6:1: error: a vault is walled with `#`"),
        ("##.........##", "##...+.....##", "6:6: error: a vault is walled with `#`"),
        ("##.........##", "##.@.......##", "2:1: error: a vault has one `@` and one `S`"),
        ("##.........##", "##.U....U..##", "6:9: error: a vault has one `@` and one `S`"),
        ("###g#", "###=#", "4:4: error: bars open when the vault's guards are dead"),
        ("+...........+", "+D..........+", "5:1: error: this cannot be reached"),
        ("'troll'", "'trol'", "14:17: error: "),
        ("1 = ", "g = 'ruby'\n1 = ", "14:1: error: `g` has a meaning in every vault"),
        ("{ monster = 'troll' }", "{ stairs = 'up' }", "14:7: error: a vault's legend cannot have this"),
        ("name = 'Nook'", "", "10:2: error: `name` is missing"),
    ] {
        let faults = faults(&NOOK.replacen(from, to, 1));
        assert!(
            faults.len() == 1 && faults[0].starts_with(&format!("nook.txt:{told}")),
            "{told}: {faults:?}"
        );
    }
}

#[test]
fn a_plan_cannot_draw_floor_where_a_rooms_walls_will_stand() {
    let plan =
        include_str!("../../../../../levels/vaults/plans/molten-deep.txt").replace("Caldera", "Crater");
    assert_eq!(faults(&plan), [""; 0]);
    let found = faults(&plan.replace("~.#VVV", "~..VVV"));
    assert!(
        found.len() == 1 && found[0].contains(":31: error: the walls of the room `V` stand here"),
        "{found:?}"
    );
}

#[test]
fn a_vault_or_a_legend_entry_that_no_descent_has_is_named() {
    let lair = NOOK.replace("+...........+", "+....b>.....+");
    assert_eq!(faults(&lair), [""; 0]);
    for (text, words) in [
        (
            lair.replace("[vault]", "[vault]\ndepths = [1, 2]"),
            "nook.txt:11:1: warning: no Descent has this vault",
        ),
        (format!("{NOOK}2 = 'gold'"), "`2` is unused"),
        (NOOK.replace("monster = 'troll'", "fixture = 'bars'"), "wait for nobody"),
    ] {
        let found = faults(&text);
        assert!(found.len() == 1 && found[0].contains(words), "{found:#?}");
    }
}
