//! The lines that a run of noisy values follows.

/// The straight line of least squares. It is kept as sums, so that points can be added one at a time.
#[derive(Clone, Copy, Default)]
pub struct Line {
    count: f64,
    mean_x: f64,
    mean_y: f64,
    /// Sums of products around the means.
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Line {
    pub fn through(points: impl Iterator<Item = (f64, f64)>) -> Line {
        points.fold(Line::default(), Line::and)
    }

    /// Welford's update.
    pub fn and(mut self, (x, y): (f64, f64)) -> Line {
        let (dx, dy) = (x - self.mean_x, y - self.mean_y);
        self.count += 1.0;
        self.mean_x += dx / self.count;
        self.mean_y += dy / self.count;
        self.xx += dx * (x - self.mean_x);
        self.xy += dx * (y - self.mean_y);
        self.yy += dy * (y - self.mean_y);
        self
    }

    pub fn slope(&self) -> f64 {
        if self.xx > 0.0 { self.xy / self.xx } else { 0.0 }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.mean_y + self.slope() * (x - self.mean_x)
    }

    /// The slope's standard error.
    pub fn slope_error(&self) -> f64 {
        let unexplained = (self.yy - self.slope() * self.xy).max(0.0);
        (unexplained / (self.count - 2.0) / self.xx).sqrt()
    }

    /// What a rising line explains of the squares, once more points with these heights join at `x`.
    fn explained_with_shelf(&self, x: f64, count: f64, mean: f64) -> f64 {
        let joint = self.count * count / (self.count + count);
        let xx = self.xx + joint * (x - self.mean_x) * (x - self.mean_x);
        let xy = self.xy + joint * (x - self.mean_x) * (mean - self.mean_y);
        if xy > 0.0 { xy * xy / xx } else { 0.0 }
    }
}

/// The index at which a line that rises and then stays level fits best. It is 0 where none rises.
///
/// ```text
///         knee
///          v
///       .  _.___.__.__
///     . __/ .     .
///     _/ .
/// ```
pub fn knee(points: &[(f64, f64)]) -> usize {
    let mut rise = Line::default();
    let mut sum_after: f64 = points.iter().map(|point| point.1).sum();
    let (mut best, mut most_explained) = (0, 0.0);
    for (index, &(x, y)) in points.iter().enumerate() {
        rise = rise.and((x, y));
        sum_after -= y;
        let after = (points.len() - 1 - index) as f64;
        let explained = rise.explained_with_shelf(x, after, sum_after / after.max(1.0));
        if explained > most_explained {
            (best, most_explained) = (index, explained);
        }
    }
    best
}

/// For each value, the mean of those within `reach` on each side.
pub fn running_means(values: &[f64], reach: usize) -> Vec<f64> {
    let mean_at = |index: usize| {
        let window = &values[index.saturating_sub(reach)..values.len().min(index + reach + 1)];
        window.iter().sum::<f64>() / window.len() as f64
    };
    (0..values.len()).map(mean_at).collect()
}

/// The nearest values that never fall, by pooling each fall with what comes before it.
pub fn never_falling(values: &[f64]) -> Vec<f64> {
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for &value in values {
        let (mut mean, mut count) = (value, 1);
        while let Some((before, size)) = pools.pop_if(|(before, _)| *before > mean) {
            mean = (mean * count as f64 + before * size as f64) / (count + size) as f64;
            count += size;
        }
        pools.push((mean, count));
    }
    pools.into_iter().flat_map(|(mean, count)| std::iter::repeat_n(mean, count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn falls_are_pooled() {
        assert_eq!(never_falling(&[1.0, 4.0, 5.0, 0.0, 6.0]), [1.0, 3.0, 3.0, 3.0, 6.0]);
    }

    #[test]
    fn the_knee_is_where_the_rise_ends() {
        let jagged = |height: fn(f64) -> f64| -> Vec<(f64, f64)> {
            (0..200).map(|x| (f64::from(x), height(x.into()) + f64::from(x % 3))).collect()
        };
        assert!(knee(&jagged(|x| x.min(60.0))).abs_diff(60) <= 1);
        assert!(knee(&jagged(|x| x)) > 195);
        assert_eq!(knee(&jagged(|x| 900.0 - 4.0 * x)), 0);
    }
}
