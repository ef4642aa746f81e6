//! Decides whether a position can be won at all, in a much smaller space than the game's.
//!
//! Forget how a color's loose layers are spread over the bottles that it tops. All that matters is how far
//! each mixed bottle has been dug down. A color's *overflow*, the loose layers that don't fit on its shelves,
//! needs bottles of its own, and a run can be dug off only if there are enough of those without its shelf.
//!
//! Every real game digs in such an order, so no order means no win under any rule, and whatever pours a mechanic
//! forbids. Only layers that vanish escape it. With plain bottles of one size and a rule that can split a run, an
//! order also gives a win, which `realize` spells out. The idea is from
//! Ito et al., "Sorting Balls and Water: Equivalence and Computational Complexity" (2022).

use super::super::level::Pour;
use super::board::Board;
use super::fills::{Fills, GONE, Id};
use super::memo::Memo;
use super::overflow::Overflow;
use super::sets::{SLOTS, has, only_if};
use crate::games::sort::bottle::PourRule;
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes, bits, mix, watch};

const FIRST_TRY: Threshold = Threshold::new(20_000, &[1, 3]);
/// A large level's proof can pass ten million dead ends, and starts over on each that is forgotten.
const MOST_BYTES: Threshold = Threshold::new(128 << 20, &[200, 1000, 20_000]);
/// A dead end that took fewer nodes isn't worth a second look-up to say so.
const NODES_WORTH_NOTING: Threshold = Threshold::new(4, &[1]);

/// Whether an order of digging always gives a real win.
pub fn is_exact(fills: &Fills) -> bool {
    fills.is_uniform && fills.rule != PourRule::Whole
}

/// A search whose answers hold for every position with the same bottles.
pub struct Digger<'a> {
    fills: &'a Fills,
    known: Memo<Known>,
    /// Each mixed bottle's shelf, by its first fill.
    shelves: Vec<Id>,
    /// For each of those, its color and the overflow that digging it adds. It spares the hot loop a look-up.
    dug: [(u8, i16); SLOTS],
    overflow: Overflow,
    /// For each color, the most layers that the mixed bottles can still hold.
    shelter: [i16; SLOTS],
    /// Unsettles the order in which bottles are tried.
    noise: u64,
    /// The bottles dug, in order. Only the first search is sure to dig them all.
    pub order: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    can_win: Option<bool>,
    /// What it took to find out.
    nodes: u16,
}

#[derive(Clone, Copy)]
struct Site {
    hash: u64,
    mixed: u64,
    /// Pure and empty bottles that no overflow needs.
    spare: i16,
    /// Bottles that are known to fail if dug now.
    failed: u64,
}

/// A bottle to dig, packed so that the best sorts first: by price, then by the pours left in it, then by index.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Dig(u16);

impl Dig {
    const PRICE_SHIFT: u32 = 14;
    const POURS_SHIFT: u32 = 8;

    #[inline]
    fn new(price: i16, pours: u8, bottle: usize) -> Dig {
        Dig((price as u16) << Self::PRICE_SHIFT | u16::from(pours) << Self::POURS_SHIFT | bottle as u16)
    }

    #[inline]
    fn takes_no_bottle(self) -> bool {
        self.0 >> Self::PRICE_SHIFT == 0
    }

    #[inline]
    fn bottle(self) -> usize {
        usize::from(self.0 % (1 << Self::POURS_SHIFT))
    }
}

impl<'a> Digger<'a> {
    pub fn new(fills: &'a Fills) -> Self {
        Digger {
            fills,
            known: Memo::keeping_dearest(&MOST_BYTES, |known| known.nodes.into()),
            shelves: Vec::new(),
            dug: [(0, 0); SLOTS],
            overflow: Overflow::new(fills),
            shelter: [0; SLOTS],
            noise: 0,
            order: Vec::new(),
        }
    }

    pub fn can_dig_out(&mut self, board: &Board, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let ids = board.ids();
        if self.fills.empties {
            return Ok(true);
        }
        self.overflow = Overflow::new(self.fills);
        self.order.clear();
        self.shelves.resize(ids.len(), GONE);
        let mut site = Site { hash: 0, mixed: (1 << ids.len()) - 1, spare: 0, failed: 0 };
        for (bottle, &id) in ids.iter().enumerate() {
            self.uncover(bottle, self.fills.opened(id), &mut site);
        }
        if let Some(can_win) = self.known.entry(site.hash, &self.shelves).can_win {
            return Ok(can_win);
        }
        self.shelter = [0; SLOTS];
        for &shelf in &self.shelves {
            for (sum, shelter) in self.shelter.iter_mut().zip(self.fills.shelters(shelf)) {
                *sum += i16::from(shelter.layers);
            }
        }
        self.dig(site, budget)
    }

    /// For a search that may be long. An early mistake can cost a depth-first search all its nodes, so it starts
    /// again now and then in another order. The dead ends that it has found stay known.
    pub fn can_dig_out_at_length(&mut self, board: &Board, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let mut nodes = FIRST_TRY.get();
        loop {
            let result = budget.share(nodes, |budget| self.can_dig_out(board, budget));
            if result.is_ok() || budget.left() == 0 || watch::is_called_off() {
                self.noise = 0;
                return result;
            }
            note("digging started again");
            self.noise = mix(nodes);
            nodes += nodes / 16 + 1;
        }
    }

    /// Returns the overflow that the uncovered fill adds to its color.
    #[inline]
    fn uncover(&mut self, bottle: usize, id: Id, site: &mut Site) -> i16 {
        let fill = &self.fills[id];
        let layers = Overflow::shown_by(fill);
        site.spare -= self.overflow.add(fill.color, layers);
        if fill.pure {
            site.spare += 1;
            site.mixed ^= 1 << bottle;
            self.shelves[bottle] = GONE;
        } else {
            self.shelves[bottle] = self.fills.shelf(id);
            self.dug[bottle % SLOTS] = (fill.color, Overflow::dug_from(fill));
            site.hash = site.hash.wrapping_add(self.fills[self.shelves[bottle]].hash);
        }
        layers
    }

    /// How many more bottles the top color needs once this bottle's shelf is gone.
    #[inline]
    fn price(&self, bottle: usize) -> i16 {
        let (color, layers) = self.dug[bottle % SLOTS];
        self.overflow.price(color, layers)
    }

    /// Digging a run off only ever harms its own color, and not even that if it needs its one bottle for good.
    #[inline]
    fn is_harmless(&self, bottle: usize) -> bool {
        let (color, _) = self.dug[bottle % SLOTS];
        let at = usize::from(color) % SLOTS;
        self.fills.is_simple(color)
            & (self.overflow.of(color) > 0)
            & (self.shelter[at] < self.fills.largest.into())
    }

    /// Takes away, or with a sign of -1 gives back, the shelter that goes with a shelf.
    #[inline]
    fn lose_shelter(&mut self, shelf: Id, sign: i16) {
        let fills = self.fills;
        let fill = &fills[shelf];
        for color in bits(1 << fill.color | 1 << fill.bottom) {
            let lost =
                fills.shelter(shelf, color as u8).layers - fills.shelter(fill.below, color as u8).layers;
            self.shelter[color] -= sign * i16::from(lost);
        }
    }

    fn dig(&mut self, site: Site, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        if site.mixed == 0 {
            return Ok(true);
        }
        // Digging never comes back to a position, so it can be marked before it is known. Most are dead.
        let known = self.known.entry(site.hash, &self.shelves);
        if let Some(can_win) = known.can_win {
            note("a remembered dig");
            return Ok(can_win);
        }
        known.can_win = Some(false);
        let before = budget.spent();
        let can_win = budget.spend().and_then(|()| self.dig_any(site, budget));
        let nodes = budget.spent() - before;
        if can_win != Ok(false) || nodes >= NODES_WORTH_NOTING.get() {
            let nodes = nodes.try_into().unwrap_or(u16::MAX);
            *self.known.entry(site.hash, &self.shelves) = Known { can_win: can_win.ok(), nodes };
        }
        can_win
    }

    fn dig_any(&mut self, mut site: Site, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let mut affordable = 0;
        for bottle in bits(site.mixed) {
            if self.is_harmless(bottle) {
                note("a harmless dig");
                return if has(site.failed, bottle) { Ok(false) } else { self.dig_one(bottle, site, budget) };
            }
            affordable |= only_if(self.price(bottle) <= site.spare, bottle);
        }
        note_if(affordable != site.mixed, "a dig with no bottle to spare");
        note_if(site.failed != 0, "a dig that still fails");
        let mut digs = [Dig::default(); SLOTS];
        let mut count = 0;
        for bottle in bits(affordable & !site.failed) {
            let fill = &self.fills[self.shelves[bottle]];
            let noise = (fill.hash.wrapping_mul(self.noise) >> (u64::BITS - 2)) as u8;
            digs[count % SLOTS] = Dig::new(self.price(bottle), fill.pours + noise, bottle);
            count += 1;
        }
        digs[..count].sort_unstable();
        for dig in &digs[..count] {
            if self.dig_one(dig.bottle(), site, budget)? {
                return Ok(true);
            }
            // A dig that takes no bottle hinders no other color, so it could as well have come first. It keeps
            // failing until its own color is dug or uncovered.
            site.failed |= only_if(dig.takes_no_bottle(), dig.bottle());
        }
        Ok(false)
    }

    fn dig_one(&mut self, bottle: usize, mut site: Site, budget: &mut Budget) -> Result<bool, OutOfNodes> {
        let shelf = self.shelves[bottle];
        let fill = &self.fills[shelf];
        let lost = Overflow::dug_from(fill);
        site.spare -= self.overflow.add(fill.color, lost);
        site.hash = site.hash.wrapping_sub(fill.hash);
        let uncovered = self.uncover(bottle, fill.below, &mut site);
        self.lose_shelter(shelf, 1);
        self.order.push(bottle as u8);
        let changed = [fill.color, self.fills[fill.below].color];
        for other in bits(site.failed) {
            site.failed ^= only_if(changed.contains(&self.dug[other % SLOTS].0), other);
        }
        let can_win = self.dig(site, budget);
        if can_win != Ok(true) {
            self.order.pop();
        }
        self.overflow.add(self.fills[fill.below].color, -uncovered);
        self.overflow.add(fill.color, -lost);
        self.lose_shelter(shelf, -1);
        self.shelves[bottle] = shelf;
        self.dug[bottle % SLOTS] = (fill.color, lost);
        can_win
    }
}

/// Turns an order of digging into pours, which are rarely the fewest. It may never end unless [`is_exact`].
pub fn realize(mut board: Board, order: &[u8]) -> Option<Vec<Pour>> {
    let mut pours = Vec::new();
    for bottle in order.iter().map(|&bottle| usize::from(bottle)) {
        let below = board.fill(bottle).below;
        while board.id(bottle) != below {
            if merge(&mut board, bottle, &mut pours).is_some() {
                continue;
            }
            match bits(board.empties()).next() {
                Some(empty) => pour(&mut board, bottle, empty, &mut pours)?,
                None => free_a_bottle(&mut board, &mut pours)?,
            }
        }
    }
    while !board.is_won() {
        free_a_bottle(&mut board, &mut pours)?;
    }
    Some(pours)
}

fn pour(board: &mut Board, from: usize, to: usize, pours: &mut Vec<Pour>) -> Option<()> {
    let step = board.step(from, to)?;
    board.make(&step);
    pours.push(step.pour);
    Some(())
}

fn merge(board: &mut Board, from: usize, pours: &mut Vec<Pour>) -> Option<()> {
    let to = bits(board.merge_targets(from)).max_by_key(|&to| (board.fill(to).pure, board.fill(to).room))?;
    pour(board, from, to, pours)
}

fn free_a_bottle(board: &mut Board, pours: &mut Vec<Pour>) -> Option<()> {
    let fits_elsewhere = |&at: &usize| {
        let room: u32 = bits(board.merge_targets(at)).map(|to| u32::from(board.fill(to).room)).sum();
        room >= board.fill(at).height().into()
    };
    let bottle = bits(board.pure & !board.empties())
        .filter(fits_elsewhere)
        .min_by_key(|&at| board.fill(at).height())?;
    while board.fill(bottle).run > 0 {
        merge(board, bottle, pours)?;
    }
    Some(())
}
