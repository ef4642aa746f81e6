//! How much a move appeals to a player, by how much worse it looks than the best on offer.

/// The whole numbers below this have their appeal worked out beforehand. A player waits for it at every move.
const WHOLE_SHORTFALLS: usize = 32;

#[derive(Clone, Copy)]
pub struct Shortfall {
    amount: f32,
    /// The same if it is a small whole number, and else the greatest.
    whole: u8,
}

impl Shortfall {
    #[inline]
    pub fn of(amount: f32) -> Shortfall {
        let whole = amount as u8;
        Shortfall { amount, whole: if f32::from(whole) == amount { whole } else { u8::MAX } }
    }
}

pub struct Taste {
    /// A move that looks worse by 1 is picked e to this power times less often.
    keenness: f32,
    of_whole: [f32; WHOLE_SHORTFALLS],
}

impl Taste {
    pub fn new(keenness: f32) -> Taste {
        let mut of_whole = [0.0; WHOLE_SHORTFALLS];
        for (whole, appeal) in of_whole.iter_mut().enumerate() {
            *appeal = decay(keenness * f32::from(whole as u8));
        }
        Taste { keenness, of_whole }
    }

    #[inline]
    pub fn appeal(&self, shortfall: Shortfall) -> f32 {
        match self.of_whole.get(usize::from(shortfall.whole)) {
            Some(&appeal) => appeal,
            None => decay(self.keenness * shortfall.amount),
        }
    }
}

/// About e to the power of minus the amount, at a fraction of the cost. It is never 0, so that a poor move is made
/// where all the better ones lead back.
#[inline]
fn decay(amount: f32) -> f32 {
    const LEAST: f32 = 1e-6;
    let sixteenth_root = 1.0 - amount.min(16.0) / 16.0;
    (0..4).fold(sixteenth_root, |power, _| power * power) + LEAST
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_appeal_is_the_same_whether_it_is_looked_up_or_worked_out() {
        let taste = Taste::new(0.3);
        for amount in (0..1200_u16).map(|quarters| f32::from(quarters) / 4.0) {
            assert_eq!(taste.appeal(Shortfall::of(amount)), decay(0.3 * amount), "{amount}");
        }
    }
}
