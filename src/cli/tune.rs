use serde_json::{Value, json};

use super::args::{Format, share};
use super::changing::{ChangeFlags, advise_bump};
use super::terminal::{BOLD, Bar, Output, Passed};
use crate::audit::limits::Basis;
use crate::change::tune::{Plan, Request, Tuning, tune};
use crate::puzzle::Games;
use crate::sorting::sorted_set;
use crate::words::{self, RAREST_CHANCE, capitalized, chance, count, printable};

/// A win rate that is no further from the target is as good as it.
const NEAR: f64 = 0.05;

#[derive(clap::Args)]
pub struct Args {
    /// The share of attempts that should be won, such as 0.6 or 60% [default: the pack's target_win_rate]
    #[arg(long, value_name = "R", value_parser = share)]
    win_rate: Option<f64>,
    /// Tune only this level; may be repeated
    #[arg(long, allow_hyphen_values = true)]
    id: Vec<String>,
    #[command(flatten)]
    flags: ChangeFlags,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let mut work = args.flags.open(games)?;
    work.narrow_to(&args.id)?;
    let request = Request { win_rate: args.win_rate, seed: args.flags.seed, write: args.flags.writes(&work) };
    let tunings = tune(&work, &request, &Bar::new())?;
    let has_changes = tunings.iter().any(Tuning::changes_level);
    match args.flags.format {
        Format::Json => {
            let levels: Value = tunings.iter().map(as_json).collect();
            out.json(&json!({"written": request.write && has_changes, "levels": levels}));
        }
        Format::Text => {
            for tuning in &tunings {
                out.line(format_args!(
                    "{BOLD}{}{BOLD:#}: {}",
                    printable(tuning.level.id()),
                    describe(tuning)
                ));
            }
            summarize(&tunings, request.write, out);
        }
    }
    args.flags.close(&work, has_changes, out)?;
    Ok(tunings.iter().all(|it| it.plan.is_ok() && (it.failure.is_none() || !args.flags.write)))
}

fn describe(tuning: &Tuning) -> String {
    let plan = match &tuning.plan {
        Ok(plan) => plan,
        Err(why) => return format!("not tuned, since {why}"),
    };
    let was = match tuning.level.outcome.move_limit {
        Some(limit) if limit == plan.limit => "as it is".into(),
        Some(limit) => format!("was {limit}"),
        None => "had none".into(),
    };
    let stars = Some(&plan.stars)
        .filter(|it| !it.is_empty())
        .map(|it| format!(", stars at {}", words::list(it, "and")));
    let basis = match plan.basis {
        Basis::People => "going by their moves",
        Basis::Calibration => "as predicted from their results",
        Basis::Simulation => "",
    };
    let who = if basis.is_empty() {
        "of simulated players win".into()
    } else {
        format!("of your players' attempts win, {basis}")
    };
    let lead = format!(
        "limit {} ({was}){}. {} {who}.",
        plan.limit,
        stars.unwrap_or_default(),
        capitalized(&chance(plan.win_rate))
    );
    [Some(lead), shortfall(plan, tuning.target)].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Why the plan misses its target, if it does.
fn shortfall(plan: &Plan, target: f64) -> Option<String> {
    let wanted = chance(target);
    Some(match plan {
        Plan { is_within_reach: false, .. } => {
            format!("No limit lets {wanted} win, so this is one that costs few wins.")
        }
        _ if (plan.win_rate - target).abs() <= NEAR => return None,
        Plan { is_at_least: true, .. } => {
            format!("No limit gives {wanted}, since a lower one would rule out a known win.")
        }
        _ => format!("No limit comes nearer to {wanted}."),
    })
}

fn summarize(tunings: &[Tuning], is_written: bool, out: &mut Output) {
    let number = |is: &dyn Fn(&Tuning) -> bool| tunings.iter().filter(|it| is(it)).count();
    let near = number(&|it| it.plan.as_ref().is_ok_and(|plan| (plan.win_rate - it.target).abs() <= NEAR));
    let verb = if is_written { "Changed" } else { "Can change" };
    out.line(format_args!(
        "\n{verb} {} of {}. In {near} of the {}, a limit brings the win rate within {:.0} points of the target.",
        number(&|it| it.changes_level()),
        count(tunings.len(), "level"),
        tunings.len(),
        100.0 * NEAR
    ));
    let failures = sorted_set(tunings.iter().filter_map(|it| it.failure.as_ref()));
    for why in failures {
        let ids =
            tunings.iter().filter(|it| it.failure.as_ref() == Some(why)).map(|it| printable(it.level.id()));
        let (noun, each) = if ids.clone().count() == 1 { ("level", "") } else { ("levels", " for each,") };
        let ids = words::list(ids, "and");
        out.line(format_args!("The proposal can't be written for {noun} {ids}:{each} {why}"));
    }
    advise_bump(number(&|it| it.needs_bump), out);
}

fn as_json(tuning: &Tuning) -> Value {
    let (level, plan) = (tuning.level, tuning.plan.as_ref().ok());
    json!({
        "pack": level.pack(), "id": level.id(), "file": level.file(), "line": level.line(),
        "old_move_limit": level.outcome.move_limit,
        "move_limit": plan.map(|it| it.limit),
        "stars": plan.map(|it| &it.stars),
        "target_win_rate": tuning.target,
        "win_rate": plan.map(|it| (1000.0 * it.win_rate.max(RAREST_CHANCE)).round() / 1000.0),
        "basis": plan.map(|it| it.basis.name()),
        "reachable": plan.map(|it| shortfall(it, tuning.target).is_none()),
        "note": plan.and_then(|it| shortfall(it, tuning.target)),
        "changed": tuning.changes_level(),
        "failure": tuning.plan.as_ref().err().or(tuning.failure.as_ref()),
        "needs_bump": tuning.needs_bump,
    })
}
