//! Sets of bottles or of colors, as the bits of a word.

#[inline(always)]
pub fn has(set: u64, member: usize) -> bool {
    set >> member & 1 == 1
}

/// The set of one member, or the empty set. It takes no branch, which the hot loops would mispredict.
#[inline(always)]
pub fn only_if(condition: bool, member: usize) -> u64 {
    u64::from(condition) << member
}

#[inline(always)]
pub fn without_first(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// Arrays over bottles or colors have this length, and sets of them are a `u64`. An index is always less, and
/// `% SLOTS` only spares the bounds check.
pub const SLOTS: usize = 64;
