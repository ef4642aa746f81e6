//! The file formats. Each is a module that implements [`Format`] and has a line in [`FORMATS`].

use std::path::Path;

use super::edit::Plan;
use super::json::Json;
use super::{Document, Node};
use crate::finding::Problem;

/// The first is the format of a file whose name doesn't say.
const FORMATS: &[&dyn Format] = &[&Json];

pub trait Format: Sync {
    /// In lower case, and without the dot.
    fn extensions(&self) -> &'static [&'static str];

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem>;

    /// The text of `root`'s file with the planned changes, and every other byte as it was. It needn't check its
    /// work: the result is read back.
    fn write(&self, root: Node, plan: &Plan) -> String;
}

/// The format that a file's extension stands for.
pub fn claimed_by(path: &Path) -> Option<&'static dyn Format> {
    let extension = path.extension()?;
    let claims =
        |format: &&dyn Format| format.extensions().iter().any(|it| extension.eq_ignore_ascii_case(it));
    FORMATS.iter().copied().find(claims)
}

pub fn of(path: &Path) -> &'static dyn Format {
    claimed_by(path).unwrap_or(FORMATS[0])
}
