//! The positions that a search on the plain rules has met, each with a number, and what they cost.
//!
//! Most are never expanded. So only an expanded one is kept whole, and any other as the move that led to it:
//!
//! ```text
//! 0 kept ─┬─ 1 kept ─┬─ 4
//!         ├─ 2       └─ 5       5 is compared by playing its move on a copy of 1
//!         └─ 3
//! ```
//!
//! Positions are always compared in full, so no proof rests on a hash.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::rules::{Move, Rules};

/// An expansion that makes up to so many bytes of positions is one node, which covers every ordinary level.
const ORDINARY_BYTES: usize = 96 << 10;
/// Each so many more count as another.
const BYTES_OF_A_NODE: usize = 32 << 10;

#[derive(Clone, Copy)]
enum Form {
    /// An index into those that are kept.
    Kept(u32),
    After {
        kept: u32,
        step: Move,
    },
}

pub struct Positions<'a, R: Rules> {
    rules: &'a R,
    kept: Vec<R::Position>,
    /// By number.
    forms: Vec<Form>,
    hashes: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    kept_bytes: usize,
}

/// A position that is kept whole.
pub struct Opened<P> {
    pub position: P,
    bytes: usize,
    kept: u32,
}

impl<P> Opened<P> {
    /// What it counts for in a budget, if so many moves are played from it. Time goes by that, and not by nodes alone.
    pub fn nodes(&self, moves: usize) -> u32 {
        const MOST: usize = 1 << 30;
        let excess = moves.saturating_mul(self.bytes).saturating_sub(ORDINARY_BYTES);
        1 + (excess / BYTES_OF_A_NODE).min(MOST) as u32
    }
}

/// The table indexes by the low bits, and tells entries apart by the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<'a, R: Rules> Positions<'a, R> {
    /// The start gets the number 0.
    pub fn new(rules: &'a R, start: R::Position) -> Self {
        let mut positions = Positions {
            rules,
            kept: Vec::new(),
            forms: Vec::new(),
            hashes: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            kept_bytes: 0,
        };
        positions.keep(Unmet { hash: positions.hash(&start) }, start);
        positions
    }

    pub fn kept_bytes(&self) -> usize {
        self.kept_bytes
    }

    fn hash(&self, position: &R::Position) -> u32 {
        self.hasher.hash_one(position) as u32
    }

    fn replay(&self, kept: u32, step: Move) -> R::Position {
        let mut position = self.kept[kept as usize].clone();
        self.rules.play(&mut position, step);
        position
    }

    fn push(&mut self, form: Form, hash: u32) -> u32 {
        let number = self.forms.len() as u32;
        self.forms.push(form);
        self.hashes.push(hash);
        self.numbers.insert_unique(spread(hash), number, |&other| spread(self.hashes[other as usize]));
        number
    }

    pub fn get(&self, number: u32) -> R::Position {
        match self.forms[number as usize] {
            Form::Kept(kept) => self.kept[kept as usize].clone(),
            Form::After { kept, step } => self.replay(kept, step),
        }
    }

    /// Gives the next number to a position that no known move leads to.
    pub fn keep(&mut self, unmet: Unmet, position: R::Position) -> u32 {
        self.kept_bytes += bytes_of(&position);
        self.kept.push(position);
        self.push(Form::Kept(self.kept.len() as u32 - 1), unmet.hash)
    }

    /// Keeps a position whole from now on, so that its moves can be played.
    pub fn open(&mut self, number: u32) -> Opened<R::Position> {
        if let Form::After { kept, step } = self.forms[number as usize] {
            let position = self.replay(kept, step);
            self.kept_bytes += bytes_of(&position);
            self.forms[number as usize] = Form::Kept(self.kept.len() as u32);
            self.kept.push(position);
        }
        let (Form::Kept(kept) | Form::After { kept, .. }) = self.forms[number as usize];
        let position = self.kept[kept as usize].clone();
        Opened { bytes: bytes_of(&position), position, kept }
    }

    /// The position's number, or else what it takes to add it.
    pub fn find(&self, position: &R::Position) -> Result<u32, Unmet> {
        let hash = self.hash(position);
        let is_it = |&number: &u32| {
            self.hashes[number as usize] == hash
                && match self.forms[number as usize] {
                    Form::Kept(kept) => self.kept[kept as usize] == *position,
                    Form::After { kept, step } => self.replay(kept, step) == *position,
                }
        };
        self.numbers.find(spread(hash), is_it).copied().ok_or(Unmet { hash })
    }

    /// Gives the next number to the position that a move from `before` leads to.
    pub fn add(&mut self, unmet: Unmet, before: &Opened<R::Position>, step: Move) -> u32 {
        self.push(Form::After { kept: before.kept, step }, unmet.hash)
    }
}

/// A position that has no number yet.
pub struct Unmet {
    hash: u32,
}

/// About the memory that a position takes. What it feeds to a hash shows that, so no game has to say.
fn bytes_of<P: Hash>(position: &P) -> usize {
    struct Counter(usize);

    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        /// The same on every machine, so that node counts are.
        fn write_usize(&mut self, _: usize) {
            self.0 += size_of::<u64>();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    let mut counter = Counter(0);
    position.hash(&mut counter);
    counter.0.max(size_of::<P>())
}
