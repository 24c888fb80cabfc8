//! All that a proof leaves untried, and the conditions under which that loses no win and no point.
//!
//! A shortcut is taken only if the request allows it, every mechanism in play has declared itself safe for it in
//! `declared.rs`, and its own conditions hold. `relaxed/model/analysis.rs` checks those of the relaxed game before
//! the search, and `exhaustive/caveats.rs` those of real play during it. `tests/oracle` switches each off in turn.

bitflags::bitflags! {
    /// "Stats help" below means that a better stat, or one more attack, never makes a fight dearer.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Shortcuts: u32 {
        /// There is no win if no path leads to the stairs, or to enough monsters. Sound if only a fixture can turn
        /// into ground, and the hero only walks. Monsters are counted only in edition 1, where none spawns or dies out of reach.
        const LAYOUT = 1;
        /// There is no win if the cheapest fights cost more than all healing. Sound in edition 1 where damage and
        /// HP are all that can help: no hook, buff, bow or thief.
        const OUTMATCHED = 1 << 1;

        /// The best score of the relaxed game is a bound. Sound if that game can do all that the real one can:
        /// nothing acts at a distance or changes the map, no timer harms, nothing is stolen that matters, and a
        /// follower's place can only help it.
        const RELAXATION = 1 << 2;
        /// An action is simulated with only the chosen weapon on the belt. Sound if no effect can reach the weapon that
        /// comes to hand when that one is gone, or a weapon during an action for which none is chosen. There is no
        /// other simulation, so without this a dungeon with a weapon gets no bound from the relaxed game.
        const ONE_WEAPON = 1 << 3;
        /// What an action does at one amount of HP tells what it does at any. Sound if HP are only added, taken and
        /// capped, and nothing happens at 0.
        const LINEAR_HP = 1 << 4;
        /// What only helps is taken, drunk or put on at once. Sound for gold, for healing that cannot be wasted,
        /// and for lasting improvements where stats help, if the thing is no price, scores nothing, and takes no
        /// room that another could need.
        const TAKE_AT_ONCE = 1 << 5;
        /// While a timer runs, the hero drinks and dresses only after a walk. Sound if no timed stat counts for
        /// drinking, dressing or buying.
        const DRINK_ON_ARRIVAL = 1 << 6;
        /// Of two heroes who have done the same, the one with fewer HP is dropped. Sound as for `LINEAR_HP`.
        const MORE_HP = 1 << 7;
        /// Likewise the one who carries less. Always sound: nothing in the bag acts by itself.
        const FULLER_BAG = 1 << 8;
        /// Likewise the one whose weapons are more worn. Sound where stats help.
        const LESS_WEAR = 1 << 9;
        /// Likewise the one whose timers end sooner. Sound where stats help, as a timer that harms rules out a bound.
        const LONGER_TIMERS = 1 << 10;
        /// Of two branches that are alike, only the first is begun. Sound if neither place nor time counts: no step
        /// costs anything, and no timer runs.
        const SYMMETRY = 1 << 11;
        /// A kill that costs nothing is made at once. Sound where stats help, no timer runs, the kill gives no XP,
        /// and it brings the same whenever it is made.
        const FREE_KILLS = 1 << 12;
        /// A move that brings only a way on or money is put off until something needs it, or stairs would leave it
        /// behind. Sound if nothing costs more later: the hero only grows stronger, never changes equipment, and is
        /// neither robbed nor offered other wares. No step may cost anything.
        const POSTPONING = 1 << 13;
        /// A move that brings nothing is left out. Sound as for `POSTPONING`, if no healing can be wasted.
        const USELESS_MOVES = 1 << 14;
        /// A hero is dropped who could not win, or beat the best score, with the most that each node can bring. Sound
        /// without a shop or equipment that an effect grants. What may come any number of times counts as endless,
        /// and a fight as free unless stats help in it and no hero can be stronger than one who has everything.
        const UPPER_BOUND = 1 << 15;
        /// That bound knows that a gem helps only after the fight for it. Sound as for `UPPER_BOUND`, under which gems
        /// have the same effect in any order.
        const GEM_ORDER = 1 << 16;
        /// That bound prices keys, gold, guards and the ways round cycles by Lagrange multipliers. Sound as for
        /// `UPPER_BOUND`.
        const MULTIPLIERS = 1 << 21;
        /// Of two heroes who have done the same, the one with less XP is dropped. Sound where stats help.
        const MORE_XP = 1 << 22;

        /// A state of real play is kept only with the most HP that reach it. Sound if fewer HP never help: nothing
        /// happens at 0, no strain leaves fractions, and nothing is gained by using up what is refused at full HP.
        const MOST_HP = 1 << 17;
        /// Ground on which nothing happens counts as one cell. Sound while walking changes nothing: no timer runs,
        /// the speed is normal, and no monster would follow.
        const QUIET_GROUND = 1 << 18;
        /// A thing that only helps is picked up at once, and never put down. Sound if it does nothing by being held,
        /// no rule asks for it or toggles it, no thief is about, and it takes no room, and no turn as a price or a bow, from another.
        const GIFTS = 1 << 19;
        /// A hand weapon can be such a thing. Sound if nothing depends on which weapon comes to hand when another
        /// is gone.
        const SPARE_WEAPONS = 1 << 20;
    }
}

impl Shortcuts {
    /// Takes these away unless their condition `holds`.
    pub(crate) fn require(&mut self, shortcuts: Self, holds: bool) {
        if !holds {
            self.remove(shortcuts);
        }
    }
}
