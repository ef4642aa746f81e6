//! For each color, the loose layers that don't fit on its shelves, and the bottles that those need.

use super::fills::{Fill, Fills};
use super::sets::SLOTS;

pub struct Overflow {
    layers: [i16; SLOTS],
    bottle_size: i16,
}

impl Overflow {
    pub fn new(fills: &Fills) -> Self {
        Overflow { layers: [0; SLOTS], bottle_size: fills.largest.into() }
    }

    /// What a fill adds to its color's while it shows.
    #[inline]
    pub fn shown_by(fill: &Fill) -> i16 {
        if fill.pure { fill.height().into() } else { -i16::from(fill.room) }
    }

    /// What it adds once its top run is dug off.
    #[inline]
    pub fn dug_from(fill: &Fill) -> i16 {
        (fill.room + fill.run).into()
    }

    #[inline]
    pub fn of(&self, color: u8) -> i16 {
        self.layers[usize::from(color) % SLOTS]
    }

    /// How many more bottles the color would need with so many more layers.
    #[inline]
    pub fn price(&self, color: u8, layers: i16) -> i16 {
        self.bottles_for(self.of(color) + layers) - self.bottles_for(self.of(color))
    }

    /// Returns the price.
    #[inline]
    pub fn add(&mut self, color: u8, layers: i16) -> i16 {
        let price = self.price(color, layers);
        self.layers[usize::from(color) % SLOTS] += layers;
        price
    }

    #[inline]
    fn bottles_for(&self, layers: i16) -> i16 {
        let size = self.bottle_size;
        // The usual case needs no division.
        if layers <= size { layers.clamp(0, 1) } else { (layers + size - 1) / size }
    }
}
