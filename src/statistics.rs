//! Intervals and tests for shares.

/// The 95% interval of a share.
pub fn wilson(wins: f64, games: f64) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (middle, weight) = (wins + Z * Z / 2.0, games + Z * Z);
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    (((middle - reach) / weight).max(0.0), ((middle + reach) / weight).min(1.0))
}
