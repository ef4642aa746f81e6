use serde_json::{Value, json};

use super::args::Format;
use super::changing::{ChangeFlags, advise_bump, figures_as_json, joined, tenths};
use super::draw::Drawing;
use super::terminal::{BOLD, Bar, Output, Passed};
use crate::change::fix::{CHOICES, Choice, Held, Mend, Request, fix};
use crate::finding::{Code, Mender};
use crate::puzzle::{Games, Puzzle};
use crate::report::remarks::figures_plus;
use crate::words::{self, Shown, capitalized, count, printable};
use crate::{Finding, Level, Severity};

/// With more, no level is drawn.
const MOST_DRAWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Mend only this level; may be repeated
    #[arg(long, allow_hyphen_values = true)]
    id: Vec<String>,
    /// Mend only this kind of finding; may be repeated
    #[arg(long, value_parser = mendable)]
    code: Vec<Code>,
    /// Bring each level within 3 of this difficulty
    #[arg(long, value_name = "D", value_parser = difficulty)]
    difficulty: Option<f64>,
    /// Which of each level's choices to take
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=CHOICES as i64))]
    choice: u8,
    /// Change released levels for warnings and --difficulty too, and not only for errors
    #[arg(long)]
    released: bool,
    #[command(flatten)]
    flags: ChangeFlags,
}

fn mendable(name: &str) -> Result<Code, String> {
    let code: Code = name.parse()?;
    let names = Code::ALL.iter().filter(|code| code.mender() == Some(Mender::Fix)).map(|code| code.name());
    (code.mender() == Some(Mender::Fix))
        .then_some(code)
        .ok_or_else(|| format!("fix mends {}", names.collect::<Vec<_>>().join(", ")))
}

fn difficulty(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1000.0).contains(number)).ok_or("write a number such as 60")
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let mut work = args.flags.open(games)?;
    work.narrow_to(&args.id)?;
    let request = Request {
        codes: args.code,
        difficulty: args.difficulty,
        choice: usize::from(args.choice) - 1,
        changes_released: args.released,
        seed: args.flags.seed,
        write: args.flags.writes(&work),
    };
    let (mends, held) = fix(&mut work, &request, &Bar::new())?;
    let level = |mend: &Mend| &work.audit.packs[mend.pack].levels[mend.level];
    let held: Vec<(&Level, &Held)> =
        held.iter().map(|(&(pack, level), held)| (&work.audit.packs[pack].levels[level], held)).collect();
    let mended = mends.iter().filter(|mend| mend.failure.is_none()).count();
    let has_changes = mends.iter().any(Mend::changes_file);
    match args.flags.format {
        Format::Json => {
            let levels: Vec<Value> = mends.iter().map(|mend| as_json(mend, level(mend))).collect();
            let held: Value = held.iter().map(held_as_json).collect();
            let is_written = request.write && has_changes;
            out.json(&json!({"written": is_written, "levels": levels, "released_held": held}));
        }
        Format::Text => {
            mends.iter().for_each(|mend| show(mend, level(mend), mends.len() <= MOST_DRAWN, out));
            if held.is_empty() || !mends.is_empty() {
                summarize(&mends, mended, request.write, out);
            }
            show_held(&held, out);
            let is_left =
                |it: &&Finding| it.severity == Severity::Error && it.code.mender() != Some(Mender::Fix);
            if let left @ 1.. = work.audit.findings().iter().filter(is_left).count() {
                out.line(format_args!("The audit has {} that fix doesn't mend.", count(left, "other error")));
            }
        }
    }
    args.flags.close(&work, has_changes, out)?;
    Ok(mended == mends.len())
}

fn show(mend: &Mend, level: &Level, is_drawn: bool, out: &mut Output) {
    let added = level.added_by_people();
    let range =
        mend.range.map(|(low, high)| format!("to a difficulty of {:.0} to {:.0}", low + added, high + added));
    let reasons: Vec<String> = mend.codes.iter().map(|code| code.name().into()).chain(range).collect();
    let place = format!("{}:{}", level.entry.source.path.shown(), level.line());
    out.line(format_args!(
        "{BOLD}{}{BOLD:#} ({}): {}",
        printable(level.id()),
        printable(&place),
        reasons.join(", ")
    ));
    let now = figures_plus(&level.outcome, added);
    if !reasons.contains(&now) {
        out.line(format_args!("  Now: {now}."));
    }
    for (index, choice) in mend.choices.iter().enumerate() {
        let mark = if index == mend.chosen && mend.failure.is_none() { '>' } else { ' ' };
        let edits = capitalized(&choice.edits.join("; "));
        out.line(format_args!(
            "{mark} {}. {}: {}.",
            index + 1,
            printable(&edits),
            figures_plus(&choice.trial.outcome, added)
        ));
    }
    mend.failure.iter().for_each(|why| out.line(format_args!("  Not mended: {why}")));
    if !mend.upkeep.is_empty() {
        out.line(format_args!("  {}.", capitalized(&words::list(&mend.upkeep, "and"))));
    }
    mend.cautions.iter().for_each(|caution| out.line(format_args!("  {}", printable(caution))));
    if let Some(choice) = mend.choice().filter(|_| is_drawn) {
        let mut draw = |title: &str, puzzle: &dyn Puzzle| {
            out.line(format_args!("\n{title}:"));
            out.line(Drawing::of_start(puzzle, 0));
        };
        level.entry.puzzle.iter().for_each(|puzzle| draw("Before", &**puzzle));
        draw("After", &*choice.trial.puzzle);
    }
    out.line("");
}

fn summarize(mends: &[Mend], mended: usize, is_written: bool, out: &mut Output) {
    if mends.is_empty() {
        return out.line("There is nothing for fix to mend.");
    }
    let verb = if is_written { "Mended" } else { "Can mend" };
    out.line(format_args!("{verb} {mended} of {}.", count(mends.len(), "level")));
    advise_bump(mends.iter().filter(|mend| mend.needs_bump).count(), out);
}

fn show_held(held: &[(&Level, &Held)], out: &mut Output) {
    let with_reasons = |(level, held): &(&Level, &Held)| {
        let reasons =
            held.codes.iter().map(|code| code.name()).chain(held.difficulty.then_some("--difficulty"));
        format!("{} ({})", printable(level.id()), reasons.collect::<Vec<_>>().join(", "))
    };
    if !held.is_empty() {
        out.line(format_args!(
            "Held back for {}: {}. A released level changes only for an error, unless you add --released.",
            count(held.len(), "released level"),
            words::list(held.iter().map(with_reasons), "and")
        ));
    }
}

fn held_as_json((level, held): &(&Level, &Held)) -> Value {
    json!({"pack": level.pack(), "id": level.id(), "findings": held.codes, "difficulty": held.difficulty})
}

fn as_json(mend: &Mend, level: &Level) -> Value {
    let added = level.added_by_people();
    let choice = |choice: &Choice| {
        let own = json!({"edits": choice.edits, "fresh_difficulty": tenths(choice.fresh_difficulty + added), "level": choice.trial.native});
        joined(figures_as_json(&choice.trial.outcome, added), own)
    };
    json!({
        "pack": level.pack(), "id": level.id(), "file": level.file(), "line": level.line(),
        "findings": mend.codes, "mended": mend.failure.is_none(), "failure": mend.failure,
        "before": figures_as_json(&level.outcome, added),
        "choices": mend.choices.iter().map(choice).collect::<Value>(),
        "chosen": (!mend.choices.is_empty()).then_some(mend.chosen + 1),
        "upkeep": mend.upkeep, "cautions": mend.cautions, "needs_bump": mend.needs_bump,
    })
}
