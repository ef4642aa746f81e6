//! Writes a seeded, sealed pack that follows the pacing rules.

mod drafts;
mod plan;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::deal::{self, Wanted};
use super::seal::{self, Request};
use super::trial::Tester;
use super::work;
use super::write::Writing;
use crate::audit::{Effort, Progress};
use crate::config::{Config, PackSettings, Scope, Selection};
use crate::doc::one_line;
use crate::journal::{self, Turn};
use crate::pack::{Sketch, Source, Witness};
use crate::puzzle::{self, AnyGame, Games};
use crate::rules::deal::Brief;
use crate::threads::with_threads;
use crate::words::Shown;
use crate::{Auditor, Error, words};
use drafts::Drafts;

pub const MOST_LEVELS: u64 = 100_000;

pub struct Order {
    /// `None` is the first.
    pub game: Option<String>,
    pub chapters: u32,
    pub levels_per_chapter: u32,
    pub seed: u64,
    pub extras: Vec<String>,
}

pub fn generate(
    order: &Order,
    games: &Games,
    folder: &Path,
    jobs: usize,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let total = u64::from(order.chapters) * u64::from(order.levels_per_chapter);
    if total > MOST_LEVELS {
        return Err(Error::usage(format!(
            "{total} levels is past the limit of {MOST_LEVELS}. Ask for fewer."
        )));
    }
    let all = games.all();
    let index = order.game.as_deref().map_or(Ok(0), |name| puzzle::find(&all, name));
    let index = index.map_err(|problem| Error::usage(problem.message()))?;
    let game = &all[index];
    expect_generator(game)?;
    let extra = |name: &String| {
        game.extras.iter().copied().find(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known = if game.extras.is_empty() { "none".into() } else { words::list(game.extras, "and") };
            Error::usage(format!("{} has no extra {}. It has {known}.", game.name(), words::quote(name)))
        })
    };
    let extras: Vec<&str> = order.extras.iter().map(extra).collect::<Result<_, _>>()?;
    fs::create_dir_all(folder).map_err(Error::cannot("write", folder))?;
    let selections = vec![Selection::whole(PackSettings::plain(folder, games)?)];
    let settings = &selections[0].settings;
    let turn = Turn::wait_for([settings])?;
    journal::recover(&selections, &turn)?;
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::usage(format!("{} isn't empty. Give a new folder with --out.", folder.shown())));
    }
    let slots = plan::plan(order, game.lessons, &extras);
    let tester = Tester { sketch: &Sketch::fresh(settings, index), settings, effort: Effort::default() };
    let wanted = |slot| Wanted {
        tester,
        dealer: Drafts::of(slot),
        kind: slot.kind(),
        difficulty: slot.difficulty,
        may_be_easier: slot.lesson.is_some(),
    };
    let wanted: Vec<_> = slots.iter().map(wanted).collect();
    let dealt = with_threads(jobs, || deal::all(&wanted, HashSet::new(), order.seed, progress))?.map_err(
        |index| {
            Error::usage(format!("no new level could be dealt for {}. Ask for fewer.", slots[index].place))
        },
    )?;

    // The levels are sealed while they are only in memory, so that they and their lock are one change.
    let mut auditor = Auditor::new().games(games.clone()).jobs(jobs).helpers(0).playouts(0);
    let mut writing = Writing::default();
    let digits = |count: u64, least: usize| count.to_string().len().max(least);
    for (number, (slot, trial)) in (1..).zip(slots.iter().zip(dealt)) {
        let id = format!("{}-{number:0width$}", &game.name()[..1], width = digits(total, 3));
        let mut fields = Map::from_iter([
            ("id".into(), id.as_str().into()),
            ("version".into(), 1.into()),
            ("chapter".into(), slot.place.chapter.into()),
            ("index".into(), slot.place.index.into()),
            ("difficulty".into(), slot.tag.name().into()),
            ("game".into(), game.name().into()),
        ]);
        fields.extend(trial.native.as_object().cloned().unwrap_or_default());
        let witness = trial
            .outcome
            .solution(0)
            .map(|moves| Witness::written(&*trial.puzzle, trial.outcome.deal(), moves));
        fields.extend(witness.map(|steps| ("witness".into(), steps)));
        let width = digits(order.chapters.into(), 2);
        let file = Path::new(&format!("chapter-{:0width$}", slot.place.chapter)).join(format!("{id}.json"));
        let (source, text) = (Arc::new(Source::in_pack(settings, &file, true)), layout(&fields));
        writing.put(&source, settings, text.clone().into());
        auditor = auditor.text(&source.path, text);
    }

    let scope = Scope { selections, is_complete: false, enclosing: Vec::new() };
    let audit = auditor.run_on(&Config::empty(games), scope, &(), |_| Ok(()))?;
    let sealings = seal::seal_audited(&audit, &Request::default(), &mut writing)?;
    match sealings.iter().flat_map(|sealing| &sealing.refusals).next() {
        Some(finding) => Err(Error::usage(format!("the new pack doesn't pass its own audit: {finding}"))),
        None => writing.finish(),
    }
}

fn expect_generator(game: &AnyGame) -> Result<(), Error> {
    const TRIES: usize = 1000;
    let mut brief = Brief { intensity: 0.0, lesson: None, extra: None, random: &mut work::random(0, 0) };
    if (0..TRIES).any(|_| (game.generate)(&mut brief).is_some()) {
        return Ok(());
    }
    Err(Error::usage(format!(
        "{} levels can't be generated. The game needs a `generate` for that.",
        game.name()
    )))
}

/// A field to a line, and a line to each element of the lists that make up the layout.
pub fn layout(fields: &Map<String, Value>) -> String {
    let field = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if key != "witness" && one_line(value).len() > 60 => {
            format!(
                "  \"{key}\": [\n    {}\n  ]",
                items.iter().map(one_line).collect::<Vec<_>>().join(",\n    ")
            )
        }
        _ => format!("  \"{key}\": {}", one_line(value)),
    };
    format!("{{\n{}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n"))
}
