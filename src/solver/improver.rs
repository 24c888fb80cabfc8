//! Searches real play for as long as it is let.

use super::lanes::Lane;

pub struct Improver<'a> {
    lane: &'a Lane<'a>,
}

impl<'a> Improver<'a> {
    pub fn new(lane: &'a Lane<'a>) -> Self {
        Self { lane }
    }

    /// Goes on where it left off, until the lane is done or its share of steps is spent.
    pub fn work(&mut self) {
        let (lane, mut found) = (self.lane, self.lane.known().clone());
        found.wins.clear();
        super::first_try::search(&lane.search, lane.task.from, u64::MAX, &mut found);
        found.wins.into_iter().for_each(|line| lane.post(super::findings::Finding::Win(line)));
        found.proof.into_iter().for_each(|proof| lane.post(super::findings::Finding::NoWin(proof)));
        lane.search.meter.charge(1000);
    }
}
