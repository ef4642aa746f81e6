use super::args::{PlayoutsFlag, SearchFlags, share};
use super::draw::Drawing;
use super::pick::LevelArgs;
use super::terminal::{BOLD, DIM, Output, Passed};
use crate::Error;
use crate::audit::examine;
use crate::pack::Entry;
use crate::puzzle::Games;
use crate::puzzle::luck::InPlay;
use crate::report::remarks;
use crate::threads::with_threads;
use crate::words::{capitalized, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Where the draw is random, solve only this deal
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    deal: Option<u32>,
    /// Propose the move limit that lets this share of the simulated players win, such as 0.6 or 60% [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    win_rate: Option<f64>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    players: PlayoutsFlag,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let Some(mut picked) = args.level.pick(args.search.config.config.as_deref(), games, out)? else {
        return Ok(false);
    };
    if let Some(number) = args.deal {
        fix_deal(&mut picked.entry, number)?;
    }
    let entry = &picked.entry;
    let Some(puzzle) = entry.puzzle.as_deref() else { return Ok(false) };
    let auditor = args.search.auditor(&[], games).playouts(args.players.playouts);
    let outcome = with_threads(auditor.jobs, || examine(entry, &auditor.effort.with_all_traps()))?;
    let complaints = outcome.complaints(entry);

    let deal = args.deal.map(|number| format!(", deal {number}")).unwrap_or_default();
    out.line(format_args!("{BOLD}{}{deal}: {}{BOLD:#}", printable(&entry.id), remarks::headline(&outcome)));
    for problem in &complaints {
        out.line(capitalized(&problem.message()));
    }
    let (helpers, moves) = outcome.easiest_win().unwrap_or((0, &[]));
    let puzzle = &*InPlay::of(puzzle, outcome.deal());
    out.line("");
    out.line(Drawing::of_start(puzzle, helpers));
    let marks = outcome.pressure.as_ref().map(|pressure| pressure.marks(puzzle)).unwrap_or_default();
    let width = moves.len().to_string().len();
    for (index, &step) in moves.iter().enumerate() {
        out.line(format_args!("{:>width$}. {}", index + 1, puzzle.name_move(step)));
        marks
            .get(index)
            .into_iter()
            .flatten()
            .for_each(|mark| out.line(format_args!("{:width$}  {DIM}^ {}{DIM:#}", "", printable(mark))));
    }
    let remarks = remarks::of(&outcome, args.win_rate.unwrap_or(picked.settings.pacing.target_win_rate));
    if !remarks.is_empty() {
        out.line(format_args!("\n{}", remarks.join("\n")));
    }
    if picked.settings.telemetry.is_some() && outcome.rating.is_some() {
        out.line("These figures leave out your real players' results. The reports of an audit go by those.");
    }
    let luck_bound = outcome.luck_bound(picked.entry.line, picked.settings.pacing.lost_deals);
    Ok(!picked.is_in_doubt && !complaints.iter().chain(&luck_bound).any(|it| picked.fails_on(it)))
}

fn fix_deal(entry: &mut Entry, number: u32) -> Result<(), Error> {
    let deals = entry.puzzle.as_ref().and_then(|puzzle| puzzle.deals()).ok_or_else(|| {
        Error::usage(format!(
            "{} is the same in every game, so it has no deal {number}. Leave out --deal.",
            entry.id
        ))
    })?;
    entry.puzzle = Some(deals.deal(number));
    entry.witness.take_if(|witness| witness.deal != Some(number));
    Ok(())
}
