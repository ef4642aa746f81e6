//! What a fit may go by. Nothing here is special to one game.

use super::series;
use crate::audit::Level;
use crate::audit::fit::forecast::{self, OTHER_PLAYERS, SCATTER};
use crate::audit::fit::regression::{Belief, Row};
use crate::players::Rating;
use crate::sorting::sorted_set;

/// Of a level and its place in the pack, with how large its weight is thought to be for one standard deviation.
type Feature = (fn(&Rating, usize) -> f64, f64);

const LENGTH: fn(&Rating, usize) -> f64 = |rating, _| libm::log(rating.shortest.max(1).into());

const MODEL: [Feature; 7] = [
    (|rating, _| rating.difficulty, 0.25),
    (LENGTH, 0.1),
    (|rating, _| libm::log1p(-libm::log(rating.win_rate)), 0.05),
    (|rating, _| rating.games.stuck_share, 0.1),
    (|rating, _| libm::log1p(rating.games.apparent_moves), 0.1),
    (|rating, _| libm::log1p(rating.games.choices as f64), 0.04),
    // Those who reach a late level are the better players.
    (|_, place| libm::log1p(place as f64), 0.12),
];

/// How far a series is thought to lie from the others, in log odds.
const SHIFT: f64 = 0.25;

/// A row for each level.
pub struct Design {
    pub rows: Vec<Row>,
    /// The log odds that the fit corrects.
    pub starts: Vec<f64>,
    pub belief: Belief,
}

impl Design {
    /// The levels at these places have all been played by the simulated players.
    pub fn of_model(levels: &[Level], places: &[usize]) -> Design {
        let mut design = Design::of(levels, places, &MODEL, forecast::usual_odds);
        let names: Vec<_> =
            places.iter().map(|&place| (levels[place].id(), levels[place].chapter())).collect();
        for (row, series) in design.rows.iter_mut().zip(series::numbered(&names)) {
            row.series = Some(series);
        }
        design
    }

    pub fn of_length(levels: &[Level], places: &[usize]) -> Design {
        Design::of(levels, places, &[(LENGTH, 0.6)], |_| 0.0)
    }

    fn of(levels: &[Level], places: &[usize], features: &[Feature], start: fn(&Rating) -> f64) -> Design {
        let ratings = || places.iter().filter_map(|&place| Some((levels[place].rating()?, place)));
        let games = sorted_set(places.iter().map(|&place| levels[place].game()));
        // Each game has its own intercept.
        let of_game =
            |&place: &usize| games.iter().map(|&game| f64::from(game == levels[place].game())).collect();
        let mut design = Design {
            rows: places.iter().map(|place| Row { features: of_game(place), series: None }).collect(),
            starts: ratings().map(|(rating, _)| start(rating)).collect(),
            belief: Belief { weights: vec![OTHER_PLAYERS; games.len()], scatter: SCATTER, shift: SHIFT },
        };
        for &(feature, weight) in features {
            let values = standardized(ratings().map(|(rating, place)| feature(rating, place)).collect());
            design.rows.iter_mut().zip(values).for_each(|(row, value)| row.features.push(value));
            design.belief.weights.push(weight);
        }
        design
    }
}

/// Values that are all the same become 0.
fn standardized(values: Vec<f64>) -> Vec<f64> {
    const ROUNDING: f64 = 1e-6;
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let deviation = (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
    values.iter().map(|value| (value - mean) / deviation.max(ROUNDING)).collect()
}
