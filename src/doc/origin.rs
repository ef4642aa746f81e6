//! Where in a file a value of a mapped level came from.

use std::ops::Range;

use super::Node;

/// Names a value of the file in any document that was built from it. Addresses are in the order of their starts.
pub type Address = (usize, usize, u8);

/// A value of the file, or a part of one's text.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(crate) address: Address,
    /// In bytes of the text without its quotes and escapes.
    pub part: Option<Range<usize>>,
}

impl<'a> Node<'a> {
    pub(crate) fn address(self) -> Address {
        (self.span().start, self.span().end, self.token().depth)
    }

    /// Whether it was worked out from what is at its address, rather than being that.
    pub(crate) fn is_derived(self) -> bool {
        self.token().is_derived
    }

    pub(crate) fn origin(self) -> Origin {
        Origin { address: self.address(), part: None }
    }

    /// `part` is a slice of this value's own text. Any other has an empty range.
    pub(crate) fn origin_of(self, part: &str) -> Origin {
        let text = self.literal();
        let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let is_inside = start <= text.len() && part.len() <= text.len() - start;
        Origin {
            address: self.address(),
            part: Some(if is_inside { start..start + part.len() } else { 0..0 }),
        }
    }

    /// For a text that was put together: one origin for all of it, or one for each character.
    pub(crate) fn ingredients(self) -> &'a [Origin] {
        let listed = self.document.ingredients.iter().find(|(index, _)| *index == self.index);
        listed.map_or(&[], |(_, origins)| origins)
    }

    /// The value under it that a JSON pointer leads to.
    pub(crate) fn at_pointer(self, pointer: &str) -> Option<Node<'a>> {
        pointer.split('/').skip(1).try_fold(self, |node, step| {
            let key = step.replace("~1", "/").replace("~0", "~");
            let member = node.pair(&key).map(|(_, value)| value);
            member.or_else(|| node.elements().nth(step.parse().ok()?))
        })
    }

    /// The list or the object under `self` that has the value as an entry.
    pub(crate) fn parent_of(self, value: Node) -> Option<Node<'a>> {
        let holder = self.values().find(|entry| entry.holds(value))?;
        if holder.is(value) { Some(self) } else { holder.parent_of(value) }
    }
}
