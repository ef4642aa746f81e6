//! What the players need to know of a level.

/// A level as a player meets it.
///
/// Nothing in it may depend on the move limit, or on a rule that never comes into play. That goes for the order of the
/// offers too, since the same dice then give the same games.
pub trait Scene {
    type Position: PartialEq;

    /// `deal` seeds the pieces, in a level that is dealt differently each time.
    fn start(&mut self, deal: u64) -> Self::Position;

    /// How many moves a win looks away from the start, or 0 if the game doesn't say.
    fn apparent_moves(&mut self) -> f64;

    /// Fills an empty list with each move that isn't plainly pointless or plainly lost.
    fn offer(&mut self, position: &Self::Position, offers: &mut Vec<Offer>);

    /// Makes a move that was offered, and that doesn't win.
    fn after(&mut self, position: &Self::Position, step: u32) -> Self::Position;

    /// Equal for positions that a player would call the same.
    fn face(&self, position: &Self::Position) -> u64;

    /// Whether the level has proved so costly to play that no further player should start.
    fn is_spent(&self) -> bool {
        false
    }
}

/// A move that a player might make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// The scene's own number for it.
    pub step: u32,
    /// How far the position after it looks from a win, by what is visible. The most careful player picks a move that
    /// looks worse by 1 about half as often.
    pub look: f32,
}

impl Offer {
    pub const WINNING_LOOK: f32 = f32::NEG_INFINITY;

    pub fn winning(step: u32) -> Offer {
        Offer { step, look: Offer::WINNING_LOOK }
    }
}
