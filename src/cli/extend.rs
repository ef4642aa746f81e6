use serde_json::{Value, json};

use super::args::Format;
use super::changing::{ChangeFlags, figures_as_json, joined, tenths};
use super::terminal::{BOLD, Bar, Output, Passed};
use crate::change::extend::{Extension, MOST_LEVELS, NewLevel, Request, extend};
use crate::puzzle::Games;
use crate::report::remarks::figures;
use crate::words::{count, printable, quote};

/// A level that is further from its aim is said to be.
const NOTABLE_MISS: f64 = 3.0;
const LEVELS_OF_A_LESSON: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// How many levels to add [default with --introduce: 10]
    #[arg(long, value_name = "N", required_unless_present = "introduce", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_LEVELS)))]
    levels: Option<u32>,
    /// Make them teach a mechanic that the pack doesn't have yet, named by its field, such as bombs
    #[arg(long, value_name = "MECHANIC")]
    introduce: Option<String>,
    #[command(flatten)]
    flags: ChangeFlags,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let work = args.flags.open(games)?;
    let request = Request {
        levels: args.levels.unwrap_or(LEVELS_OF_A_LESSON) as usize,
        introduce: args.introduce,
        seed: args.flags.seed,
        write: args.flags.writes(&work),
    };
    let extension = extend(&work, &request, &Bar::new())?;
    match args.flags.format {
        Format::Text => show(&extension, request.write, out),
        Format::Json => out.json(&as_json(&extension, request.write)),
    }
    args.flags.close(&work, true, out).map(|()| true)
}

fn show(extension: &Extension, is_written: bool, out: &mut Output) {
    let pack = extension.pack;
    for level in &extension.levels {
        let misses = level.trial.difficulty().is_some_and(|it| (it - level.aim).abs() > NOTABLE_MISS);
        let miss = if misses { format!(", where {:.0} was wanted", level.aim) } else { String::new() };
        out.line(format_args!(
            "{BOLD}{}{BOLD:#} ({}), modeled on {}: {}{miss}.",
            printable(&level.id),
            printable(&level.file),
            printable(pack.levels[level.model].id()),
            figures(&level.trial.outcome)
        ));
    }
    out.line("");
    for (keys, lead) in [
        (&extension.counted, "These fields continue the pack's numbering"),
        (&extension.guids, "These get a new GUID"),
        (&extension.copied, "These are copied from the level that each is modeled on, so check them"),
    ] {
        if !keys.is_empty() {
            let keys: Vec<String> = keys.iter().map(|key| quote(key)).collect();
            out.line(format_args!("{lead}: {}.", printable(&keys.join(", "))));
        }
    }
    extension.cautions().iter().for_each(|caution| out.line(printable(caution)));
    if is_written {
        let sealing =
            if pack.pack.sound_lock().is_some() { " Release them with `levelaudit seal`." } else { "" };
        out.line(format_args!(
            "Added {} to pack {}.{sealing}",
            count(extension.levels.len(), "level"),
            printable(pack.name())
        ));
    }
}

fn as_json(extension: &Extension, is_written: bool) -> Value {
    let level = |level: &NewLevel| {
        let own = json!({
            "id": level.id, "file": level.file, "chapter": level.place.chapter, "index": level.place.index,
            "model": extension.pack.levels[level.model].id(), "aim": tenths(level.aim), "level": level.trial.native,
        });
        joined(own, figures_as_json(&level.trial.outcome, 0.0))
    };
    json!({
        "written": is_written, "pack": extension.pack.name(), "levels": extension.levels.iter().map(level).collect::<Value>(),
        "counted": extension.counted, "copied": extension.copied, "cautions": extension.cautions(),
        "new_guids": extension.guids,
    })
}
