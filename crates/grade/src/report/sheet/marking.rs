//! How points are written in a sheet: out of its maximum, or as a word of its scale.

use crate::criteria::Points;

const LARGEST_MAXIMUM: f64 = 1e6;
const DECIMAL_SIGNS: [char; 3] = ['.', ',', '٫'];

#[derive(Debug, PartialEq)]
pub enum Marking {
    OutOf {
        maximum: f64,
        decimal_sign: char,
    },
    /// From the lowest word up, each with the least points that earn it.
    Scale(Vec<(Points, String)>),
}

impl Marking {
    /// `usual_sign` is for a maximum without decimals.
    pub fn out_of(cell: &str, usual_sign: char) -> Result<Self, String> {
        let Some(maximum) = number_in(cell).filter(|it| (0.01..=LARGEST_MAXIMUM).contains(it)) else {
            let written =
                if cell.is_empty() { "is empty".into() } else { format!("`{cell}` cannot be read") };
            return Err(format!("the maximum grade {written}; it must be a number above 0, such as 100.00"));
        };
        let decimal_sign = cell.chars().rfind(|c| DECIMAL_SIGNS.contains(c)).unwrap_or(usual_sign);
        Ok(Self::OutOf { maximum, decimal_sign })
    }

    /// `cell` has a word on each line. `steps` are the least points for each but the first.
    pub fn scale(cell: &str, steps: &[f64]) -> Result<Self, String> {
        let words: Vec<_> = cell.split(['\r', '\n']).map(str::trim).filter(|word| !word.is_empty()).collect();
        if words.len() < 2 {
            return Err(format!(
                "the scale `{cell}` cannot be read; Moodle writes each of its words on a line"
            ));
        }
        if steps.len() != words.len() - 1
            || !steps.is_sorted()
            || steps.iter().any(|it| !(0.0..).contains(it))
        {
            let wanted: Vec<_> = words[1..].iter().map(|word| format!("`{word}`")).collect();
            let form = vec!["POINTS"; wanted.len()].join(",");
            return Err(format!(
                "the grades are on the scale {}; give the least points for {} with --scale {form}",
                words.join(", "),
                wanted.join(", then ")
            ));
        }
        let least = [0.0].iter().chain(steps).map(|points| Points((points * 100.0).round() as u64));
        Ok(Self::Scale(least.zip(words.into_iter().map(String::from)).collect()))
    }

    pub fn grade(&self, points: Points, max_points: Points) -> String {
        match self {
            Self::OutOf { maximum, decimal_sign } => {
                let share = points.0 as f64 / max_points.0.max(1) as f64;
                let scaled = Points((share * maximum * 100.0).round() as u64);
                scaled.to_string().replace('.', &decimal_sign.to_string())
            }
            Self::Scale(words) => words
                .iter()
                .rfind(|(least, _)| *least <= points)
                .map(|(_, word)| word.clone())
                .unwrap_or_default(),
        }
    }
}

/// With any decimal sign, and any other between the thousands. `1,000` could be either, and so is no number.
pub fn number_in(cell: &str) -> Option<f64> {
    let cell = cell.replace([' ', '\'', '’'], "");
    let (whole, decimals) = cell.rsplit_once(DECIMAL_SIGNS).unwrap_or((&cell, "0"));
    let digits = whole.replace(DECIMAL_SIGNS, "");
    let could_be_thousands = decimals.len() == 3 && whole.len() <= 3 && whole != "0";
    let is_grouped = whole.split(DECIMAL_SIGNS).skip(1).all(|group| group.len() == 3);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if could_be_thousands || !is_grouped || !is_digits(&digits) || !is_digits(decimals) || digits.is_empty() {
        return None;
    }
    format!("{digits}.{decimals}").parse().ok()
}
