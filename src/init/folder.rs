//! The files in the folder that `init` is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Project;
use crate::Error;
use crate::config::Selection;
use crate::doc::Document;
use crate::fields::inference::{Draft, Table};
use crate::files::Text;
use crate::finding::Problem;
use crate::pack::{self, Source};
use crate::threads::in_parallel;

/// Guesses rest on this much of the pack.
const MOST_BYTES: usize = 64 << 20;
/// What tools keep in a project, by the thousands of files.
pub const TOOL_FOLDERS: [&str; 2] = ["node_modules", "Library"];

pub fn extension(source: &Source) -> String {
    source.path.extension().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files that an audit would read under a draft.
pub fn files_of(draft: &Draft, project: &Project) -> Result<Vec<Arc<Source>>, Error> {
    let draft = draft.adding(Table::Pack, "exclude", &TOOL_FOLDERS.map(String::from));
    let sources = pack::walk(&Selection::whole(project.settings(&draft)?));
    Ok(sources
        .into_iter()
        .filter(|(_, reachable)| reachable.is_ok())
        .map(|(source, _)| Arc::new(source))
        .collect())
}

pub type ByExtension = BTreeMap<String, Vec<Arc<Source>>>;

/// Every file.
pub fn survey(pack: &Draft, project: &Project) -> Result<ByExtension, Error> {
    let all = pack.with(Table::Pack, "include", ["**"]);
    let mut by_extension = ByExtension::new();
    for source in files_of(&all, project)? {
        by_extension.entry(extension(&source)).or_default().push(source);
    }
    Ok(by_extension)
}

/// A file, and what stands in the way of reading it.
pub type Failure = (Arc<Source>, Problem);

/// Some files' texts.
#[derive(Default)]
pub struct Texts {
    pub files: Vec<(Arc<Source>, String)>,
    pub failures: Vec<Failure>,
}

impl Texts {
    pub fn open(sources: &[Arc<Source>]) -> Texts {
        let mut texts = Texts::default();
        let mut bytes = 0;
        for source in sources {
            match Text::open(&source.path) {
                Ok(text) => {
                    bytes += text.content.len();
                    texts.files.push((Arc::clone(source), text.content));
                }
                Err(problem) => texts.failures.push((Arc::clone(source), problem)),
            }
            if bytes >= MOST_BYTES {
                break;
            }
        }
        texts
    }

    /// In the format that a draft gives them.
    pub fn parse(&self, draft: &Draft, project: &Project) -> Documents<'_> {
        let mut documents = Documents { parsed: Vec::new(), failures: self.failures.clone() };
        let Ok(settings) = project.settings(draft) else { return documents };
        let results =
            in_parallel(&self.files, |(source, text)| settings.formats.of(&source.path, text).parse(text));
        for ((source, _), result) in self.files.iter().zip(results) {
            match result {
                Ok(document) => documents.parsed.push((Arc::clone(source), document)),
                Err(problem) => documents.failures.push((Arc::clone(source), problem)),
            }
        }
        documents
    }
}

pub struct Documents<'t> {
    pub parsed: Vec<(Arc<Source>, Document<'t>)>,
    pub failures: Vec<Failure>,
}
