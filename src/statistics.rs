//! Intervals and tests for shares.

/// So many standard deviations on each side hold 95% of a normal distribution.
pub const Z_95: f64 = 1.96;

/// Wilson's interval for a share, reaching `z` standard deviations to each side.
pub fn wilson(wins: f64, games: f64, z: f64) -> (f64, f64) {
    let (middle, weight) = (wins + z * z / 2.0, games + z * z);
    let reach = z * (wins * (games - wins) / games + z * z / 4.0).sqrt();
    (((middle - reach) / weight).max(0.0), ((middle + reach) / weight).min(1.0))
}

/// The number of standard deviations that a normal value exceeds with this chance.
pub fn deviations(chance: f64) -> f64 {
    bisect(-10.0, 10.0, |z| libm::erfc(z / std::f64::consts::SQRT_2) / 2.0 > chance)
}

/// Where something that holds at `low` stops holding, or `high` if it never does.
pub fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// So many hits of so many tries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub hits: f64,
    pub tries: f64,
}

impl Share {
    pub fn new(hits: u64, tries: u64) -> Share {
        Share { hits: hits as f64, tries: tries as f64 }
    }

    pub fn rate(self) -> f64 {
        if self.tries > 0.0 { self.hits / self.tries } else { 0.0 }
    }

    pub fn and(self, more: Share) -> Share {
        Share { hits: self.hits + more.hits, tries: self.tries + more.tries }
    }

    /// The same rate, measured as roughly as by so many times fewer tries.
    pub fn thinned(self, factor: f64) -> Share {
        Share { hits: self.hits / factor, tries: self.tries / factor }
    }

    /// Half a hit and half a miss are added, so that it is finite.
    pub fn log_odds(self) -> f64 {
        libm::log((self.hits + 0.5) / (self.tries - self.hits + 0.5))
    }

    /// How many standard deviations of chance it lies above another share. This is the root of the G statistic, which
    /// is close to normal even for few hits.
    pub fn above(self, other: Share) -> f64 {
        let common = self.and(other).rate();
        let term =
            |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
        let of = |it: Share| {
            term(it.hits, it.tries * common) + term(it.tries - it.hits, it.tries * (1.0 - common))
        };
        (2.0 * (of(self) + of(other))).max(0.0).sqrt().copysign(self.rate() - other.rate())
    }

    /// Newcombe's interval for how far its rate lies above another's.
    pub fn difference(self, other: Share, z: f64) -> (f64, f64) {
        let (own, others) = (self.rate(), other.rate());
        let [(low, high), (other_low, other_high)] = [self, other].map(|it| wilson(it.hits, it.tries, z));
        let down = libm::hypot(own - low, other_high - others);
        let up = libm::hypot(high - own, others - other_low);
        (own - others - down, own - others + up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The intervals are the first examples in Newcombe's two papers of 1998.
    #[test]
    fn figures_match_the_tables() {
        assert!((deviations(0.025) - Z_95).abs() < 1e-3 && (deviations(1e-4) - 3.719).abs() < 1e-3);
        let (low, high) = Share::new(56, 70).difference(Share::new(48, 80), Z_95);
        assert!((low - 0.0524).abs() < 1e-4 && (high - 0.3339).abs() < 1e-4, "{low} {high}");
        assert_eq!(
            <[f64; 2]>::from(wilson(81.0, 263.0, Z_95)).map(|end| (end * 1e4).round()),
            [2553.0, 3662.0]
        );
        assert!((Share::new(60, 100).above(Share::new(40, 100)) - 2.838).abs() < 1e-3);
    }
}
