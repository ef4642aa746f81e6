use std::path::{Path, PathBuf};

use super::args::{ConfigFlag, Format};
use super::terminal::{Output, Passed};
use crate::doc::Document;
use crate::files::Text;
use crate::finding::Problem;
use crate::puzzle::Games;
use crate::save::{Standing, standing};
use crate::words::{self, Shown, printable};
use crate::{Auditor, Error};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON list of the IDs that a player has completed
    save: PathBuf,
    /// The pack [default: those in the config]
    path: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFlag,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

fn at(path: &Path) -> impl Fn(Problem) -> Error {
    move |problem| Error::damaged(format!("{}:{}: {}", path.shown(), problem.line, problem.message()))
}

fn completed(save: &Path) -> Result<Vec<String>, Problem> {
    let text = Text::open(save)?;
    Document::parse(&text.content)?
        .root()
        .list("the save", usize::MAX)?
        .map(|id| id.name("an ID").map(String::from))
        .collect()
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let completed = completed(&args.save).map_err(at(&args.save))?;
    let auditor = args.config.config.iter().fold(Auditor::new().games(games.clone()), Auditor::config);
    let auditor = args.path.iter().fold(auditor, Auditor::path);
    let packs = auditor.load(auditor.select()?.1.selections)?;
    // A file that can't be read would make its levels look unknown.
    for pack in &packs {
        let is_save = |path: &Path| dunce::canonicalize(path).ok() == dunce::canonicalize(&args.save).ok();
        let lock = pack.lock.as_ref().err().map(|problem| (&pack.lock_source, problem));
        let mut failures = pack.failures.iter().map(|(source, problem)| (source, problem)).chain(lock);
        if let Some((source, problem)) = failures.find(|(source, _)| !is_save(&source.path)) {
            return Err(at(&source.path)(problem.clone()));
        }
    }
    let standing = standing(&completed, &packs);
    match args.format {
        Format::Json => out.json(&serde_json::json!(standing)),
        Format::Text => describe(&standing).iter().for_each(|line| out.line(printable(line))),
    }
    Ok(true)
}

fn describe(standing: &Standing) -> Vec<String> {
    let chapters = standing.chapters.iter().map(|it| {
        let which = if (1..it.levels).contains(&it.pieces.len()) {
            format!(" ({})", words::list(&it.pieces, "and"))
        } else {
            String::new()
        };
        let state = if it.unlocked { "unlocked" } else { "locked" };
        format!(
            "Pack {}, chapter {}: {state}, {} of {} picture pieces{which}",
            it.pack,
            it.chapter,
            it.pieces.len(),
            it.levels
        )
    });
    let idle =
        [("Repeated", &standing.repeated), ("Retired", &standing.retired), ("Unknown", &standing.unknown)];
    let idle = idle.into_iter().filter(|(_, ids)| !ids.is_empty());
    chapters
        .chain(idle.map(|(kind, ids)| format!("{kind} IDs, which earn nothing: {}", ids.join(", "))))
        .collect()
}
