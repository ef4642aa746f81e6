//! Reads a studio's own shape and writes back to it: paths, their matches, and what they leave unread.

mod above;
pub mod declared;
mod found;
pub mod lookup;
mod marker;
mod mirror;
mod owner;
mod query;
mod select;
mod shapes;
mod source;
mod unread;
mod usage;
mod whole_file;
mod write;
mod write_back;

pub use above::Above;
pub use declared::{Keys, Sources};
pub use found::Found;
pub use marker::{Marker, spelling};
pub use mirror::mirror;
pub use owner::{Owner, Parts};
pub use query::{PathOr, Query, Segment};
pub use select::Match;
pub use shapes::{ByPath, Mapping, Shapes};
pub use source::unexplained;
pub use unread::Routes;
pub use usage::Usage;
pub use write::{set_like, typed_like};
