//! Exact multipliers, so that no rule needs a float.

use num_bigint::BigUint;
use std::fmt;

const SCALE: u32 = 1000;

/// A non-negative number in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ratio(u32);

impl Ratio {
    pub const ONE: Ratio = Ratio(SCALE);

    /// `None` if the number is negative, not finite, or finer than a thousandth.
    pub fn from_decimal(number: f64) -> Option<Self> {
        let scaled = number * f64::from(SCALE);
        let exact = (0.0..=f64::from(u32::MAX)).contains(&scaled) && (scaled - scaled.round()).abs() < 1e-6;
        exact.then(|| Self(scaled.round() as u32))
    }

    /// Multiplies only the part above 1: 1.5 at tier 2 is 2.0.
    pub fn at_tier(self, tier: u8) -> Self {
        match self.0.checked_sub(SCALE) {
            Some(above) => Self(SCALE.saturating_add(above.saturating_mul(tier.into()))),
            None => self,
        }
    }
}

/// `value` times every ratio, rounded down once.
pub fn product(value: u64, ratios: &[Ratio]) -> u64 {
    if ratios.is_empty() {
        return value;
    }
    let small = ratios.iter().try_fold((u128::from(value), 1u128), |(top, bottom), ratio| {
        Some((top.checked_mul(ratio.0.into())?, bottom.checked_mul(SCALE.into())?))
    });
    let exact = match small {
        Some((top, bottom)) => u64::try_from(top / bottom).ok(),
        None => {
            let start = (BigUint::from(value), BigUint::from(1u32));
            let (top, bottom) =
                ratios.iter().fold(start, |(top, bottom), ratio| (top * ratio.0, bottom * SCALE));
            u64::try_from(top / bottom).ok()
        }
    };
    exact.unwrap_or(u64::MAX)
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decimal = format!("{}.{:03}", self.0 / SCALE, self.0 % SCALE);
        f.write_str(decimal.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_down_once_however_many_there_are() {
        let half_more = Ratio::from_decimal(1.5).unwrap();
        assert_eq!(product(17, &[half_more; 2]), 38);
        assert_eq!(product(1, &[half_more; 20]), 3325);
        assert_eq!(product(10, &[half_more.at_tier(2)]), 20);
    }

    #[test]
    fn only_thousandths_are_ratios() {
        assert_eq!(Ratio::from_decimal(1.25).unwrap().to_string(), "1.25");
        assert_eq!(Ratio::from_decimal(10.0).unwrap().to_string(), "10");
        for bad in [f64::NAN, f64::INFINITY, -1.0, 1.0005] {
            assert_eq!(Ratio::from_decimal(bad), None);
        }
    }
}
