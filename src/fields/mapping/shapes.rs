//! What a game may know about studios' files, beyond a path for each of its fields.

use schemars::SchemaGenerator;
use serde_json::Value;

use super::declared::{Keys, Sources};
use super::owner::Owner;
use super::select::Match;
use super::unread::Routes;
use super::usage::Usage;
use crate::doc::{Builder, Document, Node};
use crate::fields::field::{Field, MOVE_LIMIT};
use crate::fields::inference::{ByFields, Inference};
use crate::fields::schema::Properties;
use crate::finding::Problem;

pub trait Shapes: Sync {
    /// The fields that each take a source under their own name, out of the game's.
    fn sourced(&self, fields: &[Field]) -> Vec<Field> {
        fields.iter().copied().filter(|field| field.is_in_level() && field.name != MOVE_LIMIT.name).collect()
    }

    /// Its other keys of `[pack.fields]`.
    fn own_keys(&self) -> &'static [String] {
        &[]
    }

    /// The same, with their schemas.
    fn own_schema(&self, _generator: &mut SchemaGenerator) -> Properties {
        Properties::new()
    }

    /// `keys` has those of both kinds.
    fn mapping(&self, _keys: Keys, sources: Sources) -> Result<Box<dyn Mapping>, serde_json::Error> {
        Ok(Box::new(sources))
    }

    /// How `init` finds the game's levels. By default it tries each field of the studio's for each of the game's.
    fn inference(&self) -> &'static dyn Inference {
        &ByFields
    }

    /// The keys that stand for the first field in the shapes that [`Shapes::adopt`] knows.
    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// The schema of what stands under such a key. A level may then be its bare layout too.
    fn alias_schema(&self) -> Option<Value> {
        None
    }

    /// The native form of a level in another shape that needs no config.
    fn adopt<'a>(&self, _level: Node<'a>) -> Result<Option<Document<'a>>, Problem> {
        Ok(None)
    }

    /// The reverse: a level in such a shape, with the layout of a native form. The result has to be read back.
    /// `sources` has the index that each entry of that layout had.
    fn give_back(&self, _own: &Value, _native: &Value, _sources: &[Option<usize>]) -> Option<Value> {
        None
    }

    /// Whether an object is a part of a level, so that a file which lists such objects is one level.
    fn is_part(&self, _object: Node) -> bool {
        false
    }
}

/// Each field takes a path, and that is all.
pub struct ByPath;

impl Shapes for ByPath {}

/// A game's part of `[pack.fields]`. The labels, the move limit and the witness's place are every game's.
pub trait Mapping: Send + Sync {
    fn sources(&self) -> &Sources;

    /// The native fields that it puts together in this level, beside those with a source.
    fn fields_written(&self, _level: Node) -> Vec<&'static str> {
        Vec::new()
    }

    /// The fields whose values it works out from the layout.
    fn measured(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Whether a path leads to the game's first field. If not, the shapes that need no config still apply.
    fn has_layout_path(&self) -> bool {
        false
    }

    /// `level` is as the studio has it, and `adopted` the same once a shape that needs no config is undone.
    fn write(
        &self,
        level: Match,
        adopted: Match,
        usage: &mut Usage,
        native: &mut Builder,
    ) -> Result<(), Problem>;

    /// Writes the steps of a witness in the native notation.
    fn write_steps(&self, steps: &[Match], _usage: &mut Usage, native: &mut Builder) {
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

    /// Puts a changed field other than the layout into `own`, where its new value can't be spelled as its old one was.
    fn rewrite_field(&self, _own: &mut Value, _name: &str, _old: &Value, _new: &Value) {}

    /// Says what it reads of a level, so that the rest can be reported.
    fn add_routes(&self, routes: &mut Routes);

    /// Each key that is set and decides what the puzzle is, with its value. Locks hold a digest of these.
    fn spelled(&self) -> Vec<(&'static str, String)> {
        self.sources().spelled()
    }

    /// Whether a file that looks like a list of levels is the parts of one.
    fn is_one_level(&self, _root: Node) -> bool {
        false
    }
}

impl Mapping for Sources {
    fn sources(&self) -> &Sources {
        self
    }

    fn write(&self, level: Match, _: Match, usage: &mut Usage, native: &mut Builder) -> Result<(), Problem> {
        self.write_level(&mut Owner::of_level(level, None, usage), native)
    }

    fn add_routes(&self, routes: &mut Routes) {
        Sources::add_routes(self, &[], routes);
    }
}
