//! A level file while it is changed in memory.

use std::sync::Arc;

use crate::Error;
use crate::config::PackSettings;
use crate::doc::Edit;
use crate::doc::format::Format;
use crate::files::{self, Text};
use crate::finding::Problem;
use crate::pack::{self, Entry, LevelFile, Source};
use crate::words::Shown;

/// Says what to change in a file.
pub type Edits<'e> = dyn for<'a> Fn(&LevelFile<'a, '_>) -> Vec<Edit<'a>> + 'e;

pub struct Revision<'s> {
    /// Where it is to be written.
    pub source: Arc<Source>,
    pub settings: &'s PackSettings,
    /// For its encoding.
    original: Text,
    content: String,
}

impl<'s> Revision<'s> {
    /// The file as it was audited.
    pub fn open(source: &Arc<Source>, settings: &'s PackSettings) -> Result<Self, Error> {
        if settings.reader.is_some() {
            return Err(Error::cannot("change", &source.path)("its levels come from a reader."));
        }
        let text = Text::open(&source.path).ok().filter(|text| Some(text.digest()) == source.digest);
        let original = text.ok_or_else(|| changed(source))?;
        Ok(Revision::of_text(source, original, settings))
    }

    /// Of a file that isn't on disk.
    pub fn of_text(source: &Arc<Source>, original: Text, settings: &'s PackSettings) -> Self {
        Revision { source: source.clone(), settings, content: original.content.clone(), original }
    }

    pub fn content(&self) -> &str {
        &self.content
    }

    fn refuse(&self, why: &str) -> Error {
        Error::cannot("change", &self.source.path)(why)
    }

    pub fn misread(&self) -> Error {
        self.refuse("the change can't be written correctly in this file's format. Make it by hand.")
    }

    fn format(&self) -> &'s dyn Format {
        self.settings.formats.of(&self.source.path, &self.content)
    }

    pub fn view<T>(&self, look: impl FnOnce(&LevelFile) -> T) -> Result<T, Error> {
        let unreadable = |problem: Problem| self.refuse(&problem.message());
        let document = self.format().parse(&self.content).map_err(unreadable)?;
        Ok(look(&LevelFile::open(document.root(), &self.source, self.settings).map_err(unreadable)?))
    }

    pub fn edit(&mut self, edits: &Edits) -> Result<(), Error> {
        let edited = self.view(|file| Edit::apply(edits(file), file.root, self.format()))?;
        self.content = edited.map_err(|why| self.refuse(&format!("{why}.")))?;
        Ok(())
    }

    pub fn levels(&self) -> Result<Vec<Entry>, Error> {
        pack::read(&self.content, &self.source, self.settings)
            .map_err(|problem| self.refuse(&problem.message()))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        let bytes = self.original.encode_like(&self.content);
        if bytes.len() as u64 > files::LARGEST_FILE {
            return Err(self.refuse("it would be past the size limit. Split it."));
        }
        Ok(bytes)
    }
}

pub fn changed(source: &Source) -> Error {
    Error::usage(format!(
        "{} changed during the audit, so nothing was written. Run it again.",
        source.path.shown()
    ))
}
