//! A bottle of a studio's level, before its slots are read.

use crate::doc::Node;
use crate::fields::mapping::Match;

/// A bottle as the file has it.
pub struct Given<'a, 'v> {
    /// `None` for one that is only counted, is a column, or is named by its pieces.
    pub own: Option<Match<'a, 'v>>,
    /// What findings point at.
    pub origin: Node<'a>,
    pub slots: Vec<Match<'a, 'v>>,
    /// Its part of the origin's text, if that has several bottles.
    pub text: Option<&'a str>,
}

impl<'a> Given<'a, '_> {
    pub fn unlisted(origin: Node<'a>) -> Self {
        Given { own: None, origin, slots: Vec::new(), text: None }
    }
}
