//! `init`: works out a config that reads a studio's files as they are.
//!
//! It finds the format, then the layout, then the labels, and last asks itself whether it has misread them.

mod census;
mod doubts;
mod evidence;
mod folder;
mod formats;
mod labels;
mod layout;
mod others;
mod refusal;
mod separators;
mod titles;
mod trial;
mod unread;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::config::{Config, PackSettings};
use crate::doc::Node;
use crate::files;
use crate::finding::{Code, Problem};
use crate::game::Games;
use crate::game::inference::{Draft, Reading, Table, toml_list};
use crate::pack::{Entry, Source};
use crate::words::{self, printable, quoted};
use census::Census;
use folder::{Documents, Texts};
use formats::Candidate;

pub struct Proposal {
    pub config: String,
    pub levels: usize,
    /// How many of the levels that were tried are valid, and how many were tried.
    pub valid: (usize, usize),
    /// Why the whole reading may be wrong. The audit fails until the user confirms it.
    pub doubts: Vec<String>,
    /// The unread fields that may be mechanics. They fail the audit too.
    pub suspect: Vec<String>,
    pub ignored: Vec<String>,
    pub excluded: Vec<String>,
    /// A file of each other kind that holds levels too.
    pub other_packs: Vec<String>,
    /// What the game wants confirmed, since the files can't tell.
    pub questions: Vec<&'static str>,
    pub preview: Option<Entry>,
}

/// Where the config is to be.
pub struct Project<'a> {
    config_file: &'a Path,
    games: &'a Games,
    is_one_file: bool,
}

impl Project<'_> {
    /// The settings that an audit would get from a draft.
    fn settings(&self, draft: &Draft) -> Result<PackSettings, Error> {
        let mut packs = Config::parse(&draft.toml(), self.config_file, self.games)?.into_packs();
        packs.pop().ok_or_else(|| Error::config("the draft has no pack"))
    }
}

pub fn propose(path: &Path, config_file: &Path, games: &Games) -> Result<Proposal, Error> {
    let project = Project { config_file, games, is_one_file: !path.is_dir() };
    let pack = Draft::default()
        .with(Table::Pack, "name", quoted(&PackSettings::plain(path, games)?.name), "")
        .with(Table::Pack, "path", quoted(&path_from(config_file, path)?), "");
    let files = folder::survey(&pack, &project)?;

    let mut found = Vec::new();
    let mut obstacles = Vec::new();
    for candidate in formats::candidates(&pack, &files, &project) {
        match best_reading(&candidate, &project) {
            Ok(reading) => found.push(reading),
            Err(obstacle) => obstacles.extend(obstacle),
        }
    }
    found.sort_by_key(|(reading, _)| std::cmp::Reverse(reading.score.explained));
    let mut found = found.into_iter();
    let (reading, _) = found.next().ok_or_else(|| refusal::no_levels(path, &files, &obstacles))?;

    let mut sources = folder::files_of(&reading.draft, &project)?;
    sources.retain(|source| {
        !folder::TOOL_FOLDERS.iter().any(|name| Path::new(&source.relative).starts_with(name))
    });
    let is_read = |other: &Source| sources.iter().any(|source| source.path == other.path);
    let other_packs =
        found.filter(|(_, file)| !is_read(file)).map(|(_, file)| file.relative.clone()).collect();
    let texts = Texts::open(&sources);
    let documents = texts.parse(&reading.draft, &project);
    Ok(Proposal { other_packs, ..complete(reading, &documents, &project)? })
}

type Obstacle = (Arc<Source>, Problem);

/// The best reading of some files with one that it finds a level in, or else what stands in the way.
fn best_reading(
    candidate: &Candidate,
    project: &Project,
) -> Result<(Reading, Arc<Source>), Option<Obstacle>> {
    let mut best: Option<(Reading, Arc<Source>)> = None;
    let mut obstacle = None;
    for draft in &candidate.drafts {
        let documents = candidate.texts.parse(draft, project);
        let trial = documents.trial(project);
        let reading = layout::best(draft, &trial);
        let sample = reading.iter().flat_map(|reading| trial.sample(&reading.draft));
        let (valid, invalid): (Vec<Entry>, Vec<Entry>) =
            sample.map(|(entry, _)| entry).partition(|it| it.puzzle.is_some());
        if let Some((reading, entry)) = reading.zip(valid.first())
            && best.as_ref().is_none_or(|(best, _)| reading.score > best.score)
        {
            best = Some((reading, Arc::clone(&entry.source)));
        }
        let in_level =
            invalid.first().and_then(|it| Some((Arc::clone(&it.source), it.problems.first()?.clone())));
        let no_layout =
            documents.parsed.first().map(|(source, it)| (Arc::clone(source), no_layout(it.root())));
        obstacle = obstacle.or(in_level).or(documents.failures.first().cloned()).or(no_layout);
    }
    best.ok_or(obstacle)
}

fn no_layout(root: Node) -> Problem {
    let keys = root.members().map(|(key, _)| key).filter(|key| !root.bookkeeping_keys().contains(key));
    let facts = match words::list(keys.map(words::quote), "and") {
        keys if keys.is_empty() => format!("nothing is like a level: it is {}.", root.describe()),
        keys => format!("nothing is like a level: its keys are {keys}."),
    };
    root.problem(Code::BadField, facts)
}

fn complete(reading: Reading, documents: &Documents, project: &Project) -> Result<Proposal, Error> {
    let Reading { draft, mut doubts, .. } = reading;
    let is_guessed = draft.is_mapped();
    let (draft, excluded) = others::leave_out(draft, documents, project);
    let mut trial = documents.trial(project);
    trial.files.retain(|(source, _)| excluded.binary_search(&source.relative).is_err());

    let games = project.settings(&draft)?.games;
    let game = &*games.games[games.default];
    let inference = game.inference();
    let draft = labels::complete(draft, game, &trial);
    let levels = trial.all_levels(&draft);
    let census = Census::of(&levels);
    let (mut draft, unread) = unread::sift(draft, &census, inference, &trial);
    if let Some(inference) = inference.filter(|_| is_guessed) {
        doubts.extend(doubts::too_alike(&draft, &trial));
        doubts.extend(doubts::varied_but_unread(&census, &unread.names, inference.vocabulary()));
    }
    if !doubts.is_empty() {
        draft = draft.with(Table::Pack, "unconfirmed", toml_list(&doubts), "CHECK: then delete this line");
    }

    let mut sample: Vec<Entry> = trial.sample(&draft).into_iter().map(|(entry, _)| entry).collect();
    let tried = sample.len();
    sample.retain(|entry| entry.puzzle.is_some());
    let is_own_shape = sample.iter().any(|entry| !entry.is_native);
    let hints = inference.map(|it| it.hints(&draft)).unwrap_or_default();
    Ok(Proposal {
        config: config_text(&draft, &unread, &hints),
        levels: levels.len(),
        valid: (sample.len(), tried),
        preview: telling_level(sample),
        doubts,
        suspect: unread.suspect,
        ignored: unread.ignored,
        excluded,
        other_packs: Vec::new(),
        questions: inference.filter(|_| is_own_shape).map(|it| it.questions(&draft)).unwrap_or_default(),
    })
}

/// An early level that is big enough to look different upside down.
fn telling_level(mut sample: Vec<Entry>) -> Option<Entry> {
    let is_telling =
        |entry: &Entry| entry.puzzle.as_ref().is_some_and(|puzzle| puzzle.stage(0).colors.len() > 2);
    let index = sample.iter().position(is_telling).unwrap_or(0);
    (index < sample.len()).then(|| sample.swap_remove(index))
}

fn config_text(draft: &Draft, unread: &unread::Unread, hints: &[&str]) -> String {
    let mut text = format!(
        "# Written by `levelaudit init`. Confirm the lines marked CHECK.\n\n\
         [checks]\nwall = \"warning\"\nplateau = \"warning\"\n\n{}",
        draft.shown(hints)
    );
    let suspect =
        "these fields may be mechanics. Give each a path, match it with unsupported, or add it to ignore.";
    let ignored =
        "these fields are ignored. If one changes the rules, take it out of ignore and give it a path.";
    for (fields, heading) in [(&unread.suspect, suspect), (&unread.ignored, ignored)] {
        if !fields.is_empty() {
            text += &format!("\n# CHECK: {heading}\n");
            text.extend(fields.iter().map(|field| format!("#   {}\n", printable(field))));
        }
    }
    text
}

/// The pack's path as the config has to give it.
fn path_from(config_file: &Path, pack: &Path) -> Result<String, Error> {
    let real = |path: &Path| path.canonicalize().map_err(Error::cannot("read", path));
    let (folder, pack) = (real(files::folder_of(config_file))?, real(pack)?);
    let shared = folder.components().zip(pack.components()).take_while(|(a, b)| a == b).count();
    let climb = folder.components().skip(shared).map(|_| std::path::Component::ParentDir);
    let relative: PathBuf =
        if shared > 1 { climb.chain(pack.components().skip(shared)).collect() } else { pack };
    Ok(Some(files::portable(&relative)).filter(|path| !path.is_empty()).unwrap_or_else(|| ".".into()))
}
