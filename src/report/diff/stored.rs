//! The part of `audit.json` that a comparison reads.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;

use crate::report::json::{self, FILE_NAME, FORMAT};
use crate::{Audit, Error};

#[derive(Deserialize)]
pub struct Stored {
    pub levels: Vec<Level>,
    #[serde(default)]
    pub chapters: Vec<Chapter>,
    pub findings: Vec<Finding>,
    /// Those that `most_findings` kept out of the list. `None` if the report doesn't name them.
    pub unlisted_findings: Option<Vec<Finding>>,
}

#[derive(Deserialize)]
pub struct Level {
    pub pack: String,
    pub id: String,
    pub version: Option<u64>,
    pub chapter: u64,
    pub index: u64,
    pub game: String,
    pub hash: Option<String>,
    pub verdict: String,
    pub moves: Option<u64>,
    pub difficulty: Option<f64>,
    pub solver: Option<String>,
    pub model: Option<String>,
}

#[derive(Deserialize)]
pub struct Chapter {
    pub pack: String,
    pub chapter: u64,
    pub levels: u64,
    pub moves_mean: Option<f64>,
    pub difficulty_mean: Option<f64>,
    pub difficulty_max: Option<f64>,
}

#[derive(Deserialize)]
pub struct Finding {
    pub severity: String,
    pub code: String,
    pub pack: Option<String>,
    pub id: Option<String>,
    /// An unlisted one has neither this nor a message.
    #[serde(default)]
    pub file: String,
    #[serde(default)]
    pub message: String,
}

/// Read first, since a later format may have another shape.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Stored {
    /// Reads `audit.json`, given it or its folder.
    pub fn open(path: &Path) -> Result<Stored, Error> {
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
        let bytes = std::fs::read(&file).map_err(Error::cannot("read", &file))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let Header { format } =
            serde_json::from_str(&text).map_err(Error::cannot("read an audit from", &file))?;
        if format != FORMAT {
            return Err(Error::damaged(format!(
                "{} has format {format}, which needs a newer levelaudit.",
                file.display()
            )));
        }
        serde_json::from_str(&text).map_err(Error::cannot("read an audit from", &file))
    }

    pub fn of(audit: &Audit) -> Result<Stored, Error> {
        let mut bytes = Vec::new();
        let stored = json::print(audit, &mut bytes).and_then(|()| Ok(serde_json::from_slice(&bytes)?));
        stored.map_err(|cause| Error::damaged(format!("can't compare the audit: {cause}")))
    }

    /// The version of the simulated players, if they played. The first had no name in the reports.
    pub fn model(&self) -> Option<&str> {
        let played = self.levels.iter().find(|level| level.difficulty.is_some())?;
        Some(played.model.as_deref().unwrap_or("player-1"))
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity == "error").count()
    }

    /// Each pack and code of which the report left findings out without naming them. Its last of the kind says so.
    pub fn cut_short(&self) -> BTreeSet<(Option<&str>, &str)> {
        let tells_of_more =
            |it: &&Finding| self.unlisted_findings.is_none() && it.message.contains(" milder one");
        self.findings.iter().filter(tells_of_more).map(|it| (it.pack.as_deref(), it.code.as_str())).collect()
    }

    /// The pack's name, if there is exactly one.
    fn only_pack(&self) -> Option<&str> {
        let packs: BTreeSet<&str> = self.levels.iter().map(|level| level.pack.as_str()).collect();
        if packs.len() == 1 { packs.first().copied() } else { None }
    }

    /// Two copies of one pack may lie in folders of different names.
    pub fn adopt_name(&mut self, other: &Stored) {
        let (Some(_), Some(name)) = (self.only_pack(), other.only_pack()) else { return };
        let of_levels = self.levels.iter_mut().map(|level| &mut level.pack);
        let of_chapters = self.chapters.iter_mut().map(|chapter| &mut chapter.pack);
        let findings = self.findings.iter_mut().chain(self.unlisted_findings.iter_mut().flatten());
        let of_findings = findings.filter_map(|finding| finding.pack.as_mut());
        for pack in of_levels.chain(of_chapters).chain(of_findings) {
            name.clone_into(pack);
        }
    }
}
