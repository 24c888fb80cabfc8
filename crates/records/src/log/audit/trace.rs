//! The hero's HP over a run of any length, in a fixed number of points.

const MOST_POINTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub hp: u32,
    pub level: u32,
}

/// A point for each change of HP or level. When there are too many, neighbours merge and the lower one stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    points: Vec<Point>,
    /// Each point stands for 2 to this power changes.
    merges: u32,
    changes: u64,
    latest: Option<Point>,
    pub highest: u32,
}

impl Trace {
    pub fn record(&mut self, point: Point) {
        if self.latest.replace(point) == Some(point) {
            return;
        }
        self.highest = self.highest.max(point.hp);
        if self.changes >> self.merges == MOST_POINTS as u64 {
            self.points = self.points.chunks(2).filter_map(lowest).collect();
            self.merges += 1;
        }
        match self.points.get_mut((self.changes >> self.merges) as usize) {
            Some(last) => last.hp = last.hp.min(point.hp),
            None => self.points.push(point),
        }
        self.changes += 1;
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Stretched or squeezed to `width` points. No low is ever lost.
    pub fn resampled(&self, width: usize) -> Vec<Point> {
        let first = |column: usize| column * self.points.len() / width;
        let column = |at| lowest(self.points.get(first(at)..first(at + 1).max(first(at) + 1))?);
        (0..width).filter_map(column).collect()
    }
}

fn lowest(points: &[Point]) -> Option<Point> {
    Some(Point { hp: points.iter().map(|point| point.hp).min()?, level: points.first()?.level })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_stays_small_and_keeps_its_closest_call() {
        let mut trace = Trace::default();
        for step in 0..100_000 {
            trace.record(Point { hp: if step == 50_001 { 1 } else { 80 + step % 20 }, level: 1 });
        }
        assert!(trace.points.len() <= MOST_POINTS);
        let lows: Vec<u32> = trace.resampled(9).iter().map(|point| point.hp).collect();
        assert_eq!(lows, [80, 80, 80, 80, 1, 80, 80, 80, 80]);
    }
}
