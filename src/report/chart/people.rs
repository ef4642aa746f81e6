//! The chart of people's win rates over the predicted ones.

use super::plot::{Plot, Shape, Stroke, WIDE};
use super::{Charts, MOST_POINTS};
use crate::Level;
use crate::audit::calibration::Forecast;
use crate::words::clip;

impl Charts<'_> {
    /// `None` if nobody has played the pack.
    pub fn people(&self) -> Option<&str> {
        self.people.get_or_init(|| self.draw_people(WIDE)).as_deref()
    }

    pub fn draw_people(&self, width: f64) -> Option<String> {
        let levels = &self.pack.levels;
        let played: Vec<(usize, &Level)> = levels
            .iter()
            .enumerate()
            .filter(|(_, level)| level.fitted.is_some() && level.observed().is_some())
            .collect();
        if played.is_empty() {
            return None;
        }
        let title = format!("Pack {}: people's wins, in percent", clip(self.pack.name()));
        let key = [
            "Dots: observed",
            "line: predicted from the other levels",
            "shade: its 90% interval",
            "◆ a surprise",
        ];
        let mut plot = Plot::new(&title, &key, (width, 320.0), levels.len(), (0.5, 99.5));
        self.caption_sections(&mut plot);

        let forecast = |place: usize| Some((place as f64, levels[place].forecast()?));
        let forecasts: Vec<(f64, Forecast)> =
            (0..levels.len()).step_by(levels.len().div_ceil(MOST_POINTS)).filter_map(forecast).collect();
        let ranges: Vec<_> =
            forecasts.iter().map(|(place, it)| (*place, 100.0 * it.low, 100.0 * it.high)).collect();
        let rates: Vec<_> = forecasts.iter().map(|(place, it)| (*place, 100.0 * it.win_rate)).collect();
        plot.area(&ranges);
        plot.line(&rates, Stroke::Thin);

        let step = played.len().div_ceil(MOST_POINTS);
        for (index, (place, level)) in played.into_iter().enumerate() {
            let (x, y) = (plot.x(place as f64), plot.y(100.0 * level.observed()?.win_rate()));
            if level.surprise().is_some() {
                plot.add(Shape::Diamond { x, y, place });
            } else if index % step == 0 {
                plot.add(Shape::Speck { x, y });
            }
        }
        Some(plot.svg())
    }
}
