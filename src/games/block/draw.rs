//! The random numbers behind drawn pieces. Studios reproduce these from the manual, so they never change.

use crate::search::mix;

/// SplitMix64's output with this number, from 0.
#[inline]
fn output(seed: u64, number: usize) -> u64 {
    mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(number as u64 + 1)))
}

/// The place in the catalog of the piece with this number among those drawn.
#[inline]
pub fn pick(seed: u64, number: usize, catalog: usize) -> usize {
    (output(seed, number) % catalog as u64) as usize
}

/// If that piece carries an item: which of the kinds that are still wanted, and on which of its cells.
#[inline]
pub fn carried(seed: u64, number: usize, chance: f64, kinds: usize, cells: usize) -> Option<(usize, usize)> {
    // A stream of its own, so that the shapes are the same with items as without.
    let roll = |which: usize| output(!seed, 3 * number + which);
    let fraction = (roll(0) >> 11) as f64 / (1_u64 << 53) as f64;
    (kinds > 0 && fraction < chance)
        .then(|| ((roll(1) % kinds as u64) as usize, (roll(2) % cells as u64) as usize))
}

#[cfg(test)]
mod tests {
    use super::super::piece::CATALOG;
    use super::*;

    /// The generator's published first outputs for the seed 1234567.
    const OUTPUTS: [u64; 3] = [6457827717110365317, 3203168211198807973, 9817491932198370423];

    #[test]
    fn the_draw_is_splitmix64_and_the_manual_shows_it() {
        let manual = include_str!("../../../docs/block.md");
        for (number, output) in OUTPUTS.into_iter().enumerate() {
            let index = (output % 41) as usize;
            assert_eq!(pick(1234567, number, CATALOG.len()), index);
            assert!(manual.contains(&format!("| {output} | {index} | `{}` |", CATALOG[index])));
        }
    }

    #[test]
    fn an_item_takes_three_outputs_of_the_inverted_seed() {
        // The first output is 0.35008 of the range.
        assert_eq!(carried(!1234567, 0, 0.35, 2, 5), None);
        assert_eq!(carried(!1234567, 0, 0.36, 2, 5), Some((1, 3)));
        assert_eq!(carried(!1234567, 0, 1.0, 0, 5), None);
    }
}
