use std::path::PathBuf;

use super::args::SearchFlags;
use super::terminal::{Bar, Output, Passed};
use crate::change::seal::{Request, Sealing, seal};
use crate::puzzle::Games;
use crate::words::{self, count, printable};
use crate::words::{Shown, composed};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders to seal [default: the packs in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Raise the version of each changed level, and replace witnesses that no longer win
    #[arg(long)]
    bump: bool,
    /// With --bump: accept that released levels have swapped IDs. A player who won an ID will see its new level as won
    #[arg(long, requires = "bump")]
    renumber: bool,
    /// Withdraw a released ID for good; may be repeated
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    retire: Vec<String>,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let retire = args.retire.iter().map(|id| composed(id.trim()).into()).collect();
    let request = Request { bump: args.bump, renumber: args.renumber, retire };
    let sealings = seal(args.search.auditor(&args.paths, games), &request, &Bar::new())?;
    for sealing in &sealings {
        out.findings(&sealing.refusals);
        describe(sealing).iter().for_each(|line| out.line(printable(line)));
    }
    Ok(sealings.iter().all(|sealing| sealing.refusals.is_empty() && sealing.held_back == 0))
}

fn describe(sealing: &Sealing) -> Vec<String> {
    let tally = [
        (sealing.added, "added"),
        (sealing.raised.len(), "with a new version"),
        (sealing.new_rules, "under new rules"),
        (sealing.moved, "moved"),
        (sealing.retired.len(), "retired"),
        (sealing.witnesses, "given a witness"),
        (sealing.unchanged, "unchanged"),
    ];
    let tally: Vec<String> = tally
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    let mut lines = vec![match tally[..] {
        [] => format!("Pack {}: nothing was sealed.", sealing.pack),
        _ => format!(
            "Pack {}: {}. Commit {} with the levels.",
            sealing.pack,
            tally.join(", "),
            sealing.lock.shown()
        ),
    }];
    if !sealing.raised.is_empty() {
        let versions = sealing.raised.iter().map(|(id, version)| format!("{id} is now version {version}"));
        lines.push(format!("{}.", words::list(versions, "and")));
    }
    lines.extend(
        sealing.lingering.iter().map(|id| format!("{id} is retired but still in the pack. Remove it.")),
    );
    if sealing.drafts > 0 {
        lines.push(format!("Left out {}.", count(sealing.drafts, "draft")));
    }
    if sealing.held_back > 0 {
        let levels = count(sealing.held_back, "new level");
        lines.push(format!(
            "Held back {levels}. While a file can't be read, seal won't number the levels after it."
        ));
    }
    if !sealing.refusals.is_empty() {
        lines.push(format!(
            "Not everything was sealed, because of {}. Fix that and seal again.",
            count(sealing.refusals.len(), "error")
        ));
    }
    lines
}
