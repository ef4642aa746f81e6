//! The words that designers have for a level's difficulty.

/// The designer's word for a level's difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tag {
    Tutorial,
    Easy,
    Medium,
    Hard,
    Challenge,
}

impl Tag {
    pub const NAMED: [(&str, Tag); 5] = [
        ("tutorial", Tag::Tutorial),
        ("easy", Tag::Easy),
        ("medium", Tag::Medium),
        ("hard", Tag::Hard),
        ("challenge", Tag::Challenge),
    ];

    pub fn name(self) -> &'static str {
        Tag::NAMED[self as usize].0
    }
}
