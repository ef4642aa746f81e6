use super::Passed;
use super::args::ConfigFlag;
use super::draw::Drawing;
use super::pick::LevelArgs;
use super::terminal::{BOLD, Output, style_of};
use crate::game::replay::replay;
use crate::words::{count, printable};
use crate::{Error, Severity};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    config: ConfigFlag,
}

pub fn run(args: Args, out: &mut Output) -> Passed {
    let Some(entry) = args.level.pick(args.config.config.as_deref(), out)? else { return Ok(false) };
    let Some(puzzle) = entry.puzzle.as_deref() else { return Ok(false) };
    let Some(witness) = &entry.witness else {
        return Err(Error::new(format!(
            "{} has no witness to replay. `levelaudit solve` finds one.",
            entry.id
        )));
    };

    let drawing = Drawing::new(puzzle.stage(0));
    out.line(format_args!("{BOLD}{}{BOLD:#}\n", printable(&entry.id)));
    out.line(drawing.of(&*puzzle.start(0)));
    let mut played = 0;
    let ending = replay(puzzle, 0, witness.steps.iter().map(|(_, step)| step.clone()), |step, position| {
        played += 1;
        out.line(format_args!("{BOLD}Move {played}: {}{BOLD:#}\n", puzzle.name_move(step)));
        out.line(drawing.of(position));
    });
    let Some(flaw) = ending.flaw(witness.length, puzzle.move_limit()) else {
        out.line(format_args!("{BOLD}Won in {}.{BOLD:#}", count(played, "move")));
        return Ok(true);
    };
    let severity = flaw.code.default_severity();
    let style = style_of(severity);
    out.line(format_args!(
        "{style}{}[{}]{style:#}: {}.",
        severity.name(),
        flaw.code.name(),
        printable(&flaw.what)
    ));
    Ok(severity != Severity::Error)
}
