//! The fields of a level. Each is declared once, and its reading, its mapping, its schema and its form follow.

mod field;
mod given;
pub mod inference;
pub mod mapping;
mod pack_rules;
mod reading;
pub mod remarks;
mod sample;
pub mod schema;
mod setup;

pub use field::{Custom, Field, LONGEST_PLAY, MOVE_LIMIT, Scope, Type};
pub use given::Given;
pub use pack_rules::PackRules;
pub use reading::as_written;
pub use remarks::Remarks;
pub use sample::Materials;
pub use setup::FromFields;
