//! `init`: works out a config that reads a studio's files as they are.

mod ignore;
mod labels;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::config::{PackSettings, Selection};
use crate::doc::Node;
use crate::files::{self, Text};
use crate::game::Games;
use crate::game::inference::{Draft, Reading, Score, Table, Trial, survey};
use crate::pack::{self, Entry, LevelFile};
use crate::words::{printable, quoted};
use trial::Files;

/// Guesses rest on this much of the pack.
const MOST_BYTES: usize = 64 << 20;

pub struct Proposal {
    pub config: String,
    pub levels: usize,
    /// How many of the levels that were tried are valid, and how many were tried.
    pub valid: (usize, usize),
    pub unused: Vec<String>,
    pub excluded: Vec<String>,
    /// What the game wants confirmed, since the files can't tell.
    pub questions: &'static [&'static str],
    pub preview: Option<Entry>,
}

pub fn propose(path: &Path, config_file: &Path, games: &Games) -> Result<Proposal, Error> {
    let selection = Selection::whole(PackSettings::plain(path, games)?);
    let mut bytes = 0;
    let sources =
        pack::walk(&selection).into_iter().filter_map(|(source, reachable)| reachable.ok().map(|()| source));
    let texts = sources.filter_map(|source| Some((Text::open(&source.path).ok()?, Arc::new(source))));
    let texts: Vec<_> = texts
        .take_while(|(text, _)| {
            let fits = bytes < MOST_BYTES;
            bytes += text.content.len();
            fits
        })
        .collect();
    let documents: Vec<_> = texts
        .iter()
        .filter_map(|(text, source)| {
            Some((
                source,
                selection.settings.formats.of(&source.path, &text.content).parse(&text.content).ok()?,
            ))
        })
        .collect();
    let trial = Files {
        files: documents.iter().map(|(source, it)| (Arc::clone(source), it.root())).collect(),
        config_file,
        games,
    };

    let pack = Draft::default().with(Table::Pack, "name", quoted(&selection.settings.name), "").with(
        Table::Pack,
        "path",
        quoted(&path_from(config_file, path)?),
        "",
    );
    let Some((draft, reading)) = best_layout(&pack, &trial) else {
        return Err(Error::usage(format!(
            "found no levels in the {} readable files at {}. `levelaudit {1}` says what is wrong with each, and \
             docs/own-files.md shows how to write [pack.fields] by hand.",
            trial.files.len(),
            path.display()
        )));
    };
    let (draft, excluded) = without_other_files(draft, &trial);
    let trial = Files {
        files: trial.files.into_iter().filter(|(source, _)| !excluded.contains(&source.relative)).collect(),
        config_file,
        games,
    };

    let pack_games = trial.settings(&draft)?.games;
    let game = &*pack_games.games[pack_games.default];
    let parts = reading.as_ref().map(|reading| &reading.parts[..]);
    let (draft, mut unused) = labels::complete(draft, parts, game, &trial);
    unused.extend(reading.iter().flat_map(|reading| unused_in_files(&reading.levels, &trial)));
    let draft = ignore::with_ignore(draft, &trial);

    let mut sample: Vec<Entry> = trial.sample(&draft).into_iter().map(|(entry, _)| entry).collect();
    let tried = sample.len();
    sample.retain(|entry| entry.puzzle.is_some());
    let is_own_shape = sample.iter().any(|entry| !entry.is_native);
    let hints = game.inference().map(|it| it.hints(&draft)).unwrap_or_default();
    Ok(Proposal {
        config: config_text(&draft, &unused, &hints),
        levels: trial.levels(&draft).len(),
        valid: (sample.len(), tried),
        preview: telling_level(sample),
        unused,
        excluded,
        questions: game.inference().filter(|_| is_own_shape).map_or(&[], |it| it.questions()),
    })
}

/// Reading the files as they are wins a tie, since it keeps them native.
fn best_layout<'a>(pack: &Draft, trial: &Files<'a>) -> Option<(Draft, Option<Reading<'a>>)> {
    let games = trial.games.all();
    let of_each: Vec<Draft> =
        games.iter().map(|game| pack.clone().with(Table::Pack, "game", quoted(game.name()), "")).collect();
    let inferences =
        || games.iter().zip(&of_each).filter_map(|(game, draft)| Some((game.inference()?, draft)));
    let mut plain = of_each.clone();
    plain.extend(inferences().flat_map(|(inference, draft)| inference.plain_drafts(draft, &trial.roots())));

    let (mut score, draft) = trial.best(plain)?;
    let mut best = (draft, None);
    for reading in inferences().flat_map(|(inference, draft)| inference.readings(draft, trial)) {
        // The paths have yet to be given a witness.
        if (Score { witnesses: 0, ..reading.score }) > (Score { witnesses: 0, ..score }) {
            score = reading.score;
            best = (reading.draft.clone(), Some(reading));
        }
    }
    (score > Score::default()).then_some(best)
}

/// Excludes the files that hold nothing like a level. One with a broken level stays, to be reported.
fn without_other_files(draft: Draft, trial: &Files) -> (Draft, Vec<String>) {
    let Ok(settings) = trial.settings(&draft) else { return (draft, Vec::new()) };
    let is_other = |source: &Arc<_>, root: Node| {
        let has_layout =
            |file: LevelFile| !file.split.levels.is_empty() && Entry::read(&file, 0).hash.is_some();
        !LevelFile::open(root, source, &settings).is_ok_and(has_layout)
            && !settings
                .games
                .games
                .iter()
                .filter_map(|game| game.inference())
                .any(|it| it.sees_a_layout(root))
    };
    let others: Vec<String> = trial
        .files
        .iter()
        .filter(|(source, root)| is_other(source, *root))
        .map(|(source, _)| source.relative.clone())
        .collect();
    if others.is_empty() {
        return (draft, others);
    }
    let globs: Vec<String> = others.iter().map(|name| quoted(&globset::escape(name))).collect();
    (
        draft.with(Table::Pack, "exclude", format!("[{}]", globs.join(", ")), "CHECK: these hold no levels"),
        others,
    )
}

/// The keys beside a list of levels, which could hold rules for all of them.
fn unused_in_files(levels: &str, trial: &Files) -> Vec<String> {
    let roots: Vec<Node> =
        trial.files.iter().map(|(_, root)| *root).filter(|_| levels.starts_with('.')).collect();
    let beside = survey::keys_of(&roots).into_iter().filter(|(path, _)| !levels.starts_with(&path[1..]));
    beside.map(|(path, values)| labels::describe(&path, "a file", &values)).collect()
}

/// An early level that is big enough to look different upside down.
fn telling_level(mut sample: Vec<Entry>) -> Option<Entry> {
    let is_telling =
        |entry: &Entry| entry.puzzle.as_ref().is_some_and(|puzzle| puzzle.stage(0).colors.len() > 2);
    let index = sample.iter().position(is_telling).unwrap_or(0);
    (index < sample.len()).then(|| sample.swap_remove(index))
}

fn config_text(draft: &Draft, unused: &[String], hints: &[&str]) -> String {
    let mut text =
        format!("# Written by `levelaudit init`. Confirm the lines marked CHECK.\n\n{}", draft.toml(hints));
    if !unused.is_empty() {
        text += "\n# CHECK: nothing reads these fields. If one changes the rules, take it out of ignore and give it a\n\
                 # path, or match it with unsupported.\n";
        text.extend(unused.iter().map(|field| format!("#   {}\n", printable(field))));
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
