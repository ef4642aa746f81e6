//! What a fit of the player model to people says of one level, and the mathematics of that.

pub mod forecast;
pub mod regression;

pub use forecast::Forecast;

use crate::players::Rating;

/// A level with fewer is fitted, but not judged by people.
pub const FEWEST_ATTEMPTS: u64 = 20;

/// What the fit says of one level.
#[derive(Clone, Copy)]
pub struct Fitted {
    pub forecast: Forecast,
    /// How many standard deviations people did better than that, if it is too many for chance.
    pub surprise: Option<f64>,
    pub by_people: Option<Difficulty>,
}

#[derive(Clone, Copy, Debug)]
pub struct Difficulty {
    pub value: f64,
    /// Its standard error.
    pub noise: f64,
}

impl Difficulty {
    pub fn simulated(rating: &Rating) -> Difficulty {
        Difficulty { value: rating.difficulty, noise: rating.noise() }
    }
}

/// What a pack's telemetry says of all its levels.
#[derive(Clone, Copy)]
pub struct Audience {
    /// How many moves people take for each move of the simulated players.
    pub pace: f64,
    /// Whether predicted win rates can be trusted.
    pub is_calibrated: bool,
}

impl Default for Audience {
    fn default() -> Self {
        Audience { pace: 1.0, is_calibrated: false }
    }
}
