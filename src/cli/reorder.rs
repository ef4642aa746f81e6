use std::io::Write;

use serde_json::{Value, json};

use super::args::Format;
use super::changing::ChangeFlags;
use super::terminal::{BOLD, Output, Passed};
use crate::change::reorder::{Reordering, Request, Summary, reorder};
use crate::change::write::Writing;
use crate::puzzle::Games;
use crate::words::{self, count, printable};

const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Move released levels too
    #[arg(long)]
    released: bool,
    #[command(flatten)]
    flags: ChangeFlags,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let work = args.flags.open(games)?;
    let reorderings = reorder(&work, &Request { moves_released: args.released, seed: args.flags.seed })?;
    let moved: usize = reorderings.iter().map(|it| it.moves.len()).sum();
    let is_written = args.flags.writes(&work) && moved > 0;
    // What a new order means for players' saves is said before anything is written.
    for reordering in &reorderings {
        match args.flags.format {
            Format::Text => show(reordering, out),
            Format::Json if is_written => reordering
                .cautions
                .iter()
                .for_each(|it| _ = writeln!(anstream::stderr(), "{}", printable(it))),
            Format::Json => {}
        }
    }
    out.flush();
    if is_written {
        Writing::replace_all(reorderings.iter().flat_map(|it| &it.pending.revisions))?;
    }
    match args.flags.format {
        Format::Json => {
            let packs: Value = reorderings.iter().map(as_json).collect();
            out.json(&json!({"written": is_written, "packs": packs}));
        }
        Format::Text if is_written => out.line(format_args!("Moved {}.", count(moved, "level"))),
        Format::Text => {}
    }
    args.flags.close(&work, moved > 0, out).map(|()| true)
}

fn show(reordering: &Reordering, out: &mut Output) {
    let Reordering { pack, moves, .. } = reordering;
    let name = printable(pack.name());
    match moves.len() {
        0 => out.line(format_args!("{BOLD}Pack {name}{BOLD:#}: no better order was found.")),
        moved => out.line(format_args!(
            "{BOLD}Pack {name}{BOLD:#}: {moved} of {} move.",
            count(pack.levels.len(), "level")
        )),
    }
    for &(level, seat) in moves.iter().take(MOST_LISTED) {
        let (own, to) = (&pack.levels[level], pack.levels[seat].entry.place);
        let difficulty = own.difficulty().unwrap_or(0.0);
        let renamed = reordering
            .pending
            .new_ids
            .get(&level)
            .map(|id| format!(", as {}", printable(id)))
            .unwrap_or_default();
        let from = own.entry.place;
        out.line(format_args!(
            "  {} (difficulty {difficulty:.0}): from {}.{} to {}.{}{renamed}",
            printable(own.id()),
            from.chapter,
            from.index,
            to.chapter,
            to.index
        ));
    }
    if moves.len() > MOST_LISTED {
        out.line(format_args!("  ... and {} more, which --format json lists", moves.len() - MOST_LISTED));
    }
    out.line(format_args!("Now: {}", describe(&reordering.before)));
    if !moves.is_empty() {
        out.line(format_args!("Then: {}", describe(&reordering.after)));
    }
    if reordering.held > 0 {
        out.line(format_args!(
            "It has {}, which can only move if you add --released.",
            count(reordering.held, "released level")
        ));
    }
    reordering.cautions.iter().for_each(|caution| out.line(printable(caution)));
    out.line("");
}

fn describe(summary: &Summary) -> String {
    let faults = summary.faults.iter().map(|(code, number)| format!("{number} {}", code.name()));
    let faults =
        if summary.faults.is_empty() { "no pacing finding".into() } else { words::list(faults, "and") };
    let rise = summary
        .rank_correlation
        .map(|it| format!(". Later levels are harder by a rank correlation of {it:.2}, where 1 is always"));
    format!("{faults}{}.", rise.unwrap_or_default())
}

fn as_json(reordering: &Reordering) -> Value {
    let levels = &reordering.pack.levels;
    let place = |level: usize| json!({"chapter": levels[level].chapter(), "index": levels[level].index()});
    let step = |&(level, seat): &(usize, usize)| {
        json!({
            "id": levels[level].id(), "new_id": reordering.pending.new_ids.get(&level),
            "difficulty": levels[level].difficulty(), "from": place(level), "to": place(seat),
        })
    };
    let summary = |it: &Summary| json!({"rank_correlation": it.rank_correlation.map(|it| words::significant(it, 3)), "findings": it.faults});
    json!({
        "pack": reordering.pack.name(), "moves": reordering.moves.iter().map(step).collect::<Value>(),
        "before": summary(&reordering.before), "after": summary(&reordering.after),
        "released_held": reordering.held, "cautions": reordering.cautions,
    })
}
