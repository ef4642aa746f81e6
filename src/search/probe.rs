//! Lets tests on small levels reach every part of a search, and see that they did. Outside tests it costs nothing.

#[cfg(test)]
use crate::search::testing;

/// A size at which a search changes its ways. No claim may depend on its value.
pub struct Threshold {
    usual: u64,
    /// What tests put in its place, since a level that reaches the usual one is too large for their oracle.
    #[cfg_attr(not(test), expect(dead_code))]
    tiny: &'static [u64],
}

impl Threshold {
    pub const fn new(usual: u64, tiny: &'static [u64]) -> Self {
        Threshold { usual, tiny }
    }

    #[inline(always)]
    pub fn get(&self) -> u64 {
        #[cfg(test)]
        if let Some(tiny) = testing::choose_tiny(self.usual, self.tiny) {
            return tiny;
        }
        self.usual
    }
}

/// Marks a rule at work, for the tests that expect it.
#[inline(always)]
pub fn note(event: &'static str) {
    note_if(true, event);
}

#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub fn note_if(has_happened: bool, event: &'static str) {
    #[cfg(test)]
    if has_happened {
        testing::count(event);
    }
}
