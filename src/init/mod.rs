//! `init`: works out a config that reads a studio's files as they are.

#[path = "../game/inference/draft.rs"]
mod draft;
mod ignore;
mod labels;
#[path = "../games/sort/infer/layout.rs"]
mod layout;
#[path = "../game/inference/names.rs"]
mod names;
#[path = "../game/inference/survey.rs"]
mod survey;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;
use crate::config::{PackSettings, Selection};
use crate::doc::{Node, format};
use crate::files::{self, Text};
use crate::game::GAMES;
use crate::pack::lock::quoted;
use crate::pack::{self, Entry, LevelFile};
use crate::words::printable;
use draft::{Draft, Table};
use survey::Shape;
use trial::{Score, Trial};

/// Guesses rest on this much of the pack.
const MOST_BYTES: usize = 64 << 20;
const MOST_SHAPES: usize = 12;

pub struct Proposal {
    pub config: String,
    pub levels: usize,
    /// How many of the levels that were tried are valid, and how many were tried.
    pub valid: (usize, usize),
    pub unused: Vec<String>,
    pub excluded: Vec<String>,
    /// Whether it matters, and can't be known, which end of a list is the bottom.
    pub needs_order_check: bool,
    pub preview: Option<Entry>,
}

pub fn propose(path: &Path, config_file: &Path) -> Result<Proposal, Error> {
    let selection = Selection::whole(PackSettings::plain(path)?);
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
        .filter_map(|(text, source)| Some((source, format::of(&source.path).parse(&text.content).ok()?)))
        .collect();
    let trial = Trial {
        files: documents.iter().map(|(source, it)| (Arc::clone(source), it.root())).collect(),
        config_file,
    };

    let pack = Draft::default().with(Table::Pack, "name", quoted(&selection.settings.name), "").with(
        Table::Pack,
        "path",
        quoted(&path_from(config_file, path)?),
        "",
    );
    let shapes = survey::shapes(&trial.files.iter().map(|(_, root)| *root).collect::<Vec<Node>>());
    let Some((draft, shape)) = best_layout(&pack, &shapes, &trial) else {
        return Err(Error::usage(format!(
            "found no levels in the {} readable JSON files at {}. `levelaudit {1}` says what is wrong with each, and \
             docs/own-files.md shows how to write [pack.fields] by hand.",
            trial.files.len(),
            path.display()
        )));
    };
    let (draft, excluded) = without_other_files(draft, &trial);
    let trial = Trial {
        files: trial.files.into_iter().filter(|(source, _)| !excluded.contains(&source.relative)).collect(),
        config_file,
    };

    let game = GAMES[draft.settings(config_file)?.game];
    let has_bottles = game.fields().contains(&"bottles");
    let aliases: &[&str] = if shape.is_none() { game.aliases() } else { &[] };
    let (draft, mut unused) = labels::complete(draft, shape, &[game.fields(), aliases].concat(), &trial);
    unused.extend(shape.map(|shape| unused_in_files(shape, &trial)).unwrap_or_default());
    let draft = ignore::with_ignore(draft, &trial);

    let mut sample: Vec<Entry> = trial.sample(&draft).into_iter().map(|(entry, _)| entry).collect();
    let tried = sample.len();
    sample.retain(|entry| entry.puzzle.is_some());
    let needs_order_check = has_bottles && sample.iter().any(|entry| !entry.is_native);
    Ok(Proposal {
        config: config_text(&draft, &unused, has_bottles),
        levels: trial.levels(&draft).len(),
        valid: (sample.len(), tried),
        preview: telling_level(sample),
        unused,
        excluded,
        needs_order_check,
    })
}

/// Reading the files as they are wins a tie, since it keeps them native.
fn best_layout<'s, 'a>(
    pack: &Draft,
    shapes: &'s [Shape<'a>],
    trial: &Trial,
) -> Option<(Draft, Option<&'s Shape<'a>>)> {
    let mut plain: Vec<Draft> =
        GAMES.iter().map(|game| pack.clone().with(Table::Pack, "game", quoted(game.name()), "")).collect();
    let sort = plain[0].clone();
    plain.extend(shapes.iter().take(1).flat_map(|shape| layout::fixed_capacities(&sort, shape)));
    let (mut score, draft) = trial.best(plain)?;
    let mut best = (draft, None);
    for shape in shapes.iter().take(MOST_SHAPES) {
        let beats = |other: &Score| Score { witnesses: 0, ..*other } > Score { witnesses: 0, ..score };
        if let Some((better, draft)) = layout::best_for(shape, &sort, trial).filter(|(other, _)| beats(other))
        {
            (score, best) = (better, (draft, Some(shape)));
        }
    }
    (score > Score::default()).then_some(best)
}

/// Excludes the files that hold nothing like a level. One with a broken level stays, to be reported.
fn without_other_files(draft: Draft, trial: &Trial) -> (Draft, Vec<String>) {
    let Ok(settings) = draft.settings(trial.config_file) else { return (draft, Vec::new()) };
    let is_other = |source: &Arc<_>, root: Node| {
        let has_layout =
            |file: LevelFile| !file.split.levels.is_empty() && Entry::read(&file, 0).hash.is_some();
        !LevelFile::open(root, source, &settings).is_ok_and(has_layout) && survey::shapes(&[root]).is_empty()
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
fn unused_in_files(shape: &Shape, trial: &Trial) -> Vec<String> {
    let roots: Vec<Node> =
        trial.files.iter().map(|(_, root)| *root).filter(|_| shape.levels.starts_with('.')).collect();
    let beside =
        survey::keys_of(&roots).into_iter().filter(|(path, _)| !shape.levels.starts_with(&path[1..]));
    beside.map(|(path, values)| labels::describe(&path, "a file", &values)).collect()
}

/// An early level that is big enough to look different upside down.
fn telling_level(mut sample: Vec<Entry>) -> Option<Entry> {
    let is_telling =
        |entry: &Entry| entry.puzzle.as_ref().is_some_and(|puzzle| puzzle.stage(0).colors.len() > 2);
    let index = sample.iter().position(is_telling).unwrap_or(0);
    (index < sample.len()).then(|| sample.swap_remove(index))
}

fn config_text(draft: &Draft, unused: &[String], has_bottles: bool) -> String {
    let pour = "# pour = \"fit\"                     # CHECK: \"fit\" pours what fits, \"whole\" all or nothing, \"unit\" one ball";
    let hints: &[&str] = if has_bottles && !draft.has("pour") { &[pour] } else { &[] };
    let mut text =
        format!("# Written by `levelaudit init`. Confirm the lines marked CHECK.\n\n{}", draft.toml(hints));
    if !unused.is_empty() {
        text += "\n# CHECK: nothing reads these fields. If one changes the rules, take it out of ignore and give it a\n\
                 # path, such as hidden, hidden_indexes, locked or unsupported.\n";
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
