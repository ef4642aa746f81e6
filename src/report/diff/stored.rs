//! The part of `audit.json` that a comparison reads.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use serde::Deserialize;

use crate::report::json::{self, FILE_NAME, FORMAT};
use crate::words::Shown;
use crate::{Audit, Error};

#[derive(Deserialize)]
pub struct Stored {
    pub levels: Vec<Level>,
    #[serde(default)]
    pub chapters: Vec<Chapter>,
    pub findings: Vec<Finding>,
    /// Those that `most_findings` kept out of the list.
    #[serde(default)]
    pub unlisted_findings: Vec<Finding>,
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

impl Level {
    pub fn key(&self) -> (&str, &str) {
        (&self.pack, &self.id)
    }
}

impl Finding {
    /// What makes two findings the same. Lines and wording may shift, so they don't count.
    pub fn identity(&self) -> (&str, &str, Option<&str>, &str) {
        let file_name = self.file.rsplit('/').next().unwrap_or_default();
        (&self.severity, &self.code, self.pack.as_deref(), self.id.as_deref().unwrap_or(file_name))
    }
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
                file.shown()
            )));
        }
        serde_json::from_str(&text).map_err(Error::cannot("read an audit from", &file))
    }

    pub fn of(audit: &Audit) -> Result<Stored, Error> {
        let mut bytes = Vec::new();
        let stored = json::print(audit, &mut bytes)
            .and_then(|()| Ok(serde_json::from_str(str::from_utf8(&bytes).map_err(io::Error::other)?)?));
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

    /// Each game's.
    pub fn solvers(&self) -> BTreeMap<&str, &str> {
        self.levels
            .iter()
            .map(|level| (level.game.as_str(), level.solver.as_deref().unwrap_or("unknown")))
            .collect()
    }

    /// Where an ID repeats, the first level has it.
    pub fn by_id(&self) -> HashMap<(&str, &str), &Level> {
        self.levels.iter().rev().map(|level| (level.key(), level)).collect()
    }

    /// The pack's name, if there is exactly one.
    fn only_pack(&self) -> Option<&str> {
        let first = self.levels.first()?.pack.as_str();
        self.levels.iter().all(|level| level.pack == first).then_some(first)
    }

    /// Two copies of one pack may lie in folders of different names.
    pub fn adopt_name(&mut self, other: &Stored) {
        let (Some(_), Some(name)) = (self.only_pack(), other.only_pack()) else { return };
        let of_levels = self.levels.iter_mut().map(|level| &mut level.pack);
        let of_chapters = self.chapters.iter_mut().map(|chapter| &mut chapter.pack);
        let findings = self.findings.iter_mut().chain(&mut self.unlisted_findings);
        let of_findings = findings.filter_map(|finding| finding.pack.as_mut());
        for pack in of_levels.chain(of_chapters).chain(of_findings) {
            name.clone_into(pack);
        }
    }
}
