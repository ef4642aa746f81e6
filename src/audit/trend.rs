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
}
