//! How hard and how easy the levels of one kind get. Without this, each aim beyond that would take a full search
//! to come no nearer than the last one did.

/// In points of difficulty.
const TOLERANCE: f64 = 2.0;

/// What the last full searches came to, where they fell short.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    easiest: Option<f64>,
    hardest: Option<f64>,
}

impl Reach {
    /// How near to the aim is near enough.
    pub fn tolerance(self, aim: f64) -> f64 {
        let above = self.hardest.map_or(0.0, |hardest| aim - hardest);
        let below = self.easiest.map_or(0.0, |easiest| easiest - aim);
        TOLERANCE.max(above).max(below)
    }

    pub fn learn(&mut self, aim: f64, reached: f64) {
        if (reached - aim).abs() > self.tolerance(aim) {
            *(if reached < aim { &mut self.hardest } else { &mut self.easiest }) = Some(reached);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_aim_beyond_what_was_reached_is_met_more_loosely() {
        let mut reach = Reach::default();
        reach.learn(50.0, 49.0);
        assert_eq!(reach.tolerance(60.0), 2.0);
        reach.learn(60.0, 52.0);
        reach.learn(10.0, 30.0);
        assert_eq!([20.0, 40.0, 52.0, 60.0].map(|aim| reach.tolerance(aim)), [10.0, 2.0, 2.0, 8.0]);
    }
}
