use std::io::IsTerminal;
use std::path::PathBuf;

use super::asking::Asker;
use super::draw::Drawing;
use super::terminal::{BOLD, Output, Passed};
use crate::config::{Config, DEFAULT_FILE};
use crate::init::{Answers, Outcome, set_up};
use crate::puzzle::Games;
use crate::threads::with_threads;
use crate::words::{Shown, argument, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The folder or the file that holds your levels
    path: PathBuf,
    /// The config to write or to add to [default: the config.toml here, or the one above that has the levels]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Answer a question, as in order=top-first; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = answer)]
    answer: Vec<(String, String)>,
    /// Take the likeliest answer to each question. It never ignores a field that may be a rule
    #[arg(long, short)]
    yes: bool,
}

fn answer(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it like order=top-first")?;
    Ok((key.trim().into(), value.trim().into()))
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let is_on_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    let keyboard = (is_on_terminal && !args.yes).then(|| std::io::BufReader::new(std::io::stdin()));
    let answers = Answers { given: args.answer, takes_likeliest: args.yes };
    let file = match args.config {
        Some(file) => file,
        None => Config::for_paths(None, std::slice::from_ref(&args.path), games)?
            .file
            .unwrap_or(DEFAULT_FILE.into()),
    };
    let mut asker = Asker { out, keyboard };
    let outcomes = with_threads(0, || set_up(&args.path, &file, games, &answers, &mut asker));
    // What it has said comes before any error.
    out.flush();
    let outcomes = outcomes??;

    let config = file.shown();
    outcomes.iter().for_each(|outcome| show(outcome, &printable(&config), out));
    let flag =
        if config == DEFAULT_FILE { String::new() } else { format!(" --config {}", argument(&config)) };
    let next = if outcomes.iter().any(|outcome| outcome.is_open) {
        format!(
            "The audit fails while anything above is open. Run `levelaudit init {}{flag}` again, on a terminal or \
             with an --answer for each.",
            argument(&args.path.shown())
        )
    } else {
        format!("Now run `levelaudit{flag}`.")
    };
    out.line(format_args!("\n{}", printable(&next)));
    Ok(true)
}

fn show(outcome: &Outcome, config: &str, out: &mut Output) {
    out.line(format_args!("\n{} {config}:\n", if outcome.is_new { "Added to" } else { "Now in" }));
    outcome.settings.lines().for_each(|line| out.line(format!("    {}", printable(line)).trim_end()));
    if let Some((entry, puzzle)) = outcome.preview.as_ref().and_then(|it| Some((it, it.puzzle.as_deref()?))) {
        let place = format!("{}:{}", entry.source.path.shown(), entry.line);
        let so_far = if outcome.is_open { " for now" } else { "" };
        out.line(format_args!(
            "\n{BOLD}Level {}{BOLD:#} ({}) reads{so_far} as:\n",
            printable(&entry.id),
            printable(&place)
        ));
        out.line(Drawing::of_start(puzzle, 0).trim_end());
    }
    if let (valid, tried) = outcome.valid
        && valid < tried
    {
        out.line(format_args!(
            "\n{} of the {tried} levels tried can't be played. The audit says why.",
            tried - valid
        ));
    }
}
