//! What changed between two audits, as Markdown that fits a pull request's comment.

mod compare;
mod render;
mod stored;

use std::io::{self, Write};

use compare::Comparison;

pub use stored::Stored;

pub fn write(mut old: Stored, new: &Stored, out: &mut dyn Write) -> io::Result<()> {
    old.adopt_name(new);
    render::write(&Comparison::of(&old, new), out)
}
