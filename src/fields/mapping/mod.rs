//! What a game needs to read a studio's own shape: paths, their matches, and what they leave unread.

mod above;
mod by_path;
mod marker;
mod query;
mod select;
mod unread;
mod usage;
mod write;

pub use above::Above;
pub use by_path::ByPath;
pub use marker::{Marker, spelling};
pub use query::{PathOr, Query, Segment};
pub use select::{Scope, mirror};
pub use unread::Routes;
pub use usage::Usage;
pub use write::{flag_like, typed_like};

use serde_json::Value;

use crate::doc::{Builder, Node};
use crate::finding::Problem;

/// The keys of `[pack.fields]` that belong to one game.
pub type Keys = serde_json::Map<String, Value>;

/// A game's part of `[pack.fields]`. The labels, the move limit and the witness's place are every game's.
pub trait Mapping: Send + Sync {
    /// The native fields that are up to it in this level. The game's others are read by their names.
    fn fields_written(&self, level: Node) -> Vec<&'static str>;

    /// Whether a path leads to the game's first field. If not, the shapes that need no config still apply.
    fn has_layout_path(&self) -> bool;

    /// `level` is as the studio has it, and `adopted` the same once a shape that needs no config is undone.
    fn write(
        &self,
        level: Scope,
        adopted: Scope,
        usage: &mut Usage,
        native: &mut Builder,
    ) -> Result<(), Problem>;

    /// Writes the steps of a witness in the native notation.
    fn write_steps(&self, steps: &[Scope], _usage: &mut Usage, native: &mut Builder) {
        steps.iter().for_each(|step| native.copy(step.node));
    }

    /// A witness in the notation of the `old` one, if that can be followed. `steps` are in the native notation.
    fn respell_steps(&self, old: &Value, steps: &Value) -> Option<Value> {
        old.is_array().then(|| steps.clone())
    }

    /// The studio's level `own`, whose native form is `old`, with the layout of `new`. It may lose what the shape has
    /// no place for, so the result has to be read back. `sources` has the index that each entry of the layout had.
    fn rewrite(&self, _own: &Value, _old: &Value, _new: &Value, _sources: &[Option<usize>]) -> Option<Value> {
        None
    }

    /// Says what it reads of a level, so that the rest can be reported.
    fn add_routes(&self, routes: &mut Routes);

    /// Each key that is set and decides what the puzzle is, with its value. Locks hold a digest of these.
    fn spelled(&self) -> Vec<(&'static str, String)>;

    /// Whether a file that looks like a list of levels is the parts of one.
    fn is_one_level(&self, _root: Node) -> bool {
        false
    }
}
