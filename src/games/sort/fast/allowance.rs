//! How much waste a solution may still have, and how much of that is owed already.

use super::sets::has;

#[derive(Clone, Copy, Debug)]
pub struct Debt {
    /// Waste that closed colors can't avoid.
    pub waste: u32,
    /// The colors that owe none of it.
    pub open: u64,
}

impl Debt {
    pub const NONE: Debt = Debt { waste: 0, open: u64::MAX };

    #[inline]
    pub fn is_open(&self, color: u8) -> bool {
        has(self.open, color.into())
    }

    /// What the other closed colors still owe, once this color has wasted something.
    #[inline]
    pub fn paid_by(self, color: u8) -> Debt {
        let paid = u32::from(!self.is_open(color));
        Debt { waste: self.waste.saturating_sub(paid), open: self.open | 1 << color }
    }
}

/// How much waste the rest of a solution may have.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub slack: u32,
    pub debt: Debt,
}

impl Allowance {
    pub const ANY: Allowance = Allowance { slack: u32::MAX / 2, debt: Debt::NONE };

    /// The debt is all owed by closed colors, so an open one may waste only what is left over.
    #[inline]
    pub fn for_color(&self, color: u8) -> u32 {
        self.slack - self.debt.waste * u32::from(self.debt.is_open(color))
    }
}
