//! The difficulty that a designer wants at each position.

use serde::Deserialize;

const HIGHEST: f64 = 1000.0;

/// Straight between its points, and level before the first and after the last.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct StatedCurve {
    /// A position and a difficulty. There is at least one, and the positions rise.
    points: Vec<(f64, f64)>,
}

impl TryFrom<toml::Value> for StatedCurve {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let form = "curve is pairs of a position and a difficulty, such as [[1, 40], [100, 60]].";
        let pairs: Vec<Vec<f64>> = value.try_into().map_err(|_| form)?;
        let point = |pair: &Vec<f64>| match pair[..] {
            [position, difficulty]
                if position >= 0.0 && position.is_finite() && (0.0..=HIGHEST).contains(&difficulty) =>
            {
                Ok((position, difficulty))
            }
            _ => Err(form),
        };
        let points: Vec<(f64, f64)> = pairs.iter().map(point).collect::<Result<_, _>>()?;
        if points.is_empty() {
            return Err(form);
        }
        if !points.is_sorted_by(|a, b| a.0 < b.0) {
            return Err("the positions of curve must rise. Each pair is a position and then a difficulty.");
        }
        Ok(StatedCurve { points })
    }
}

impl StatedCurve {
    /// For the level at this index of its pack, whose position is one more.
    pub fn at(&self, index: usize) -> f64 {
        let position = index as f64 + 1.0;
        let (before, after) = self.points.split_at(self.points.partition_point(|point| point.0 <= position));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => from.1 + (to.1 - from.1) * (position - from.0) / (to.0 - from.0),
            (from, to) => from.or(to).map_or(0.0, |point| point.1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(text: &str) -> Result<StatedCurve, &'static str> {
        StatedCurve::try_from(text.parse::<toml::Value>().unwrap())
    }

    #[test]
    fn it_is_straight_between_its_points_and_level_beyond() {
        let curve = curve("[[3, 40], [7, 60.0], [9, 50]]").unwrap();
        assert_eq!([0, 2, 3, 6, 7, 99].map(|index| curve.at(index)), [40.0, 40.0, 45.0, 60.0, 55.0, 50.0]);
    }

    #[test]
    fn what_is_no_curve_is_refused() {
        for text in
            ["[]", "[1, 40]", "[[1]]", "[[1, 2, 3]]", "[[1, nan]]", "[[inf, 1]]", "[[5, 1], [5, 2]]", "7"]
        {
            assert!(curve(text).is_err(), "{text}");
        }
    }
}
