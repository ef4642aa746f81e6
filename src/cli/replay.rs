use std::path::PathBuf;

use super::args::ConfigFlag;
use super::draw::Drawing;
use super::pick::{LevelArgs, Picked};
use super::terminal::{BOLD, Output, Passed, style_of};
use crate::files::Text;
use crate::puzzle::luck::InPlay;
use crate::puzzle::replay::replay;
use crate::puzzle::{Games, Puzzle};
use crate::rules::{Move, Refusal};
use crate::words::{Shown, count, printable};
use crate::{Error, Finding, Severity};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A planner's plan for the problem that `pddl` wrote, to play in place of the witness
    #[arg(long, value_name = "P")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigFlag,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let Some(picked) = args.level.pick(args.config.config.as_deref(), games, out)? else { return Ok(false) };
    let entry = &picked.entry;
    let Some(puzzle) = entry.puzzle.as_deref() else { return Ok(false) };
    match (&args.plan, &entry.witness) {
        (Some(path), _) => {
            let planning = super::pddl::planning(puzzle)?;
            let plan = Text::open(path)
                .map_err(|problem| Error::usage(format!("{}: {}", path.shown(), problem.message())))?;
            let actions = plan
                .content
                .lines()
                .filter_map(|line| line.split(';').next())
                .filter(|line| !line.trim().is_empty());
            let steps: Vec<_> = actions.map(planning.read_action).collect();
            Ok(show(&picked, &*planning.puzzle, steps.len(), steps, out))
        }
        (None, Some(witness)) => Ok(show(
            &picked,
            &*InPlay::of(puzzle, witness.deal),
            witness.length,
            witness.steps.iter().map(|(_, step)| step.clone()).collect(),
            out,
        )),
        (None, None) => {
            Err(Error::usage(format!("{} has no witness to replay. `levelaudit solve` finds one.", entry.id)))
        }
    }
}

/// Returns whether the steps win.
fn show(
    picked: &Picked,
    puzzle: &dyn Puzzle,
    length: usize,
    steps: Vec<Result<Move, Refusal>>,
    out: &mut Output,
) -> bool {
    // An engine's drawings are known only once they have been played.
    replay(puzzle, 0, steps.clone(), |_, _| {});
    if let Some(failure) = puzzle.outside().and_then(|outside| outside.failure()) {
        out.findings(&[Finding::new(Severity::Error, failure, picked.entry.source.clone())]);
        return false;
    }
    let drawing = Drawing::new(puzzle.stage(0));
    let deal = picked.entry.witness.as_ref().and_then(|witness| witness.deal);
    let deal = deal.map(|number| format!(", deal {number}")).unwrap_or_default();
    out.line(format_args!("{BOLD}{}{deal}{BOLD:#}\n", printable(&picked.entry.id)));
    out.line(drawing.of(&*puzzle.start(0)));
    let mut played = 0;
    let ending = replay(puzzle, 0, steps, |step, position| {
        played += 1;
        out.line(format_args!("{BOLD}Move {played}: {}{BOLD:#}\n", puzzle.name_move(step)));
        out.line(drawing.of(position));
    });
    let Some(flaw) = ending.flaw(length, puzzle.move_limit()) else {
        out.line(format_args!("{BOLD}Won in {}.{BOLD:#}", count(played, "move")));
        return !picked.is_in_doubt;
    };
    let severity = picked.severity(flaw.code).unwrap_or(Severity::Note);
    let style = style_of(severity);
    out.line(format_args!(
        "{style}{}[{}]{style:#}: {}.",
        severity.name(),
        flaw.code.name(),
        printable(&flaw.what)
    ));
    severity != Severity::Error && !picked.is_in_doubt
}
