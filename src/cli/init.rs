use std::io::Write;
use std::path::PathBuf;

use super::Passed;
use super::draw::Drawing;
use super::terminal::{BOLD, Output};
use crate::Error;
use crate::audit::with_threads;
use crate::config::DEFAULT_FILE;
use crate::game::Games;
use crate::init::{Proposal, propose};
use crate::words::{self, count, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The folder or the file that holds your levels
    path: PathBuf,
    /// The config to write; it must not exist yet
    #[arg(long, value_name = "FILE", default_value = DEFAULT_FILE)]
    config: PathBuf,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    if args.config.symlink_metadata().is_ok() {
        let file = args.config.display();
        return Err(Error::usage(format!(
            "{file} exists already, and init never overwrites it. Give another name with --config."
        )));
    }
    let proposal = with_threads(0, || propose(&args.path, &args.config, games))??;
    let mut file = std::fs::File::create_new(&args.config).map_err(Error::cannot("write", &args.config))?;
    if let Err(cause) = file.write_all(proposal.config.as_bytes()) {
        // Half a config would be in the way of the next try.
        _ = std::fs::remove_file(&args.config);
        return Err(Error::cannot("write", &args.config)(cause));
    }

    let name = printable(&args.config.to_string_lossy()).into_owned();
    out.line(format_args!("Found {} and wrote {name}:\n", count(proposal.levels, "level")));
    let settings = proposal.config.lines().skip(2).take_while(|line| !line.starts_with("# CHECK"));
    settings.for_each(|line| out.line(format!("    {}", printable(line)).trim_end()));
    preview(&proposal, out);
    for question in questions(&proposal) {
        out.line(format_args!(
            "{} {}",
            if question.starts_with(' ') { ' ' } else { '-' },
            printable(&question)
        ));
    }
    let flag = if name == DEFAULT_FILE { String::new() } else { format!(" --config {name}") };
    out.line(format_args!("\nThen run `levelaudit{flag}`."));
    Ok(true)
}

fn preview(proposal: &Proposal, out: &mut Output) {
    let Some((entry, puzzle)) =
        proposal.preview.as_ref().and_then(|entry| Some((entry, entry.puzzle.as_deref()?)))
    else {
        return;
    };
    let place = format!("{}:{}", entry.source.path.display(), entry.line);
    out.line(format_args!(
        "\n{BOLD}Level {}{BOLD:#} ({}) reads as:\n",
        printable(&entry.id),
        printable(&place)
    ));
    out.line(Drawing::new(puzzle.stage(0)).of(&*puzzle.start(0)));
}

fn questions(proposal: &Proposal) -> Vec<String> {
    let mut questions = Vec::new();
    let mut ask_about = |items: &[String], heading: &str| {
        if !items.is_empty() {
            questions.push(heading.into());
            questions.extend(items.iter().map(|item| format!("  {item}")));
        }
    };
    ask_about(
        &proposal.doubts,
        "This reading is a guess. The audit fails until you have compared it with your game and deleted `unconfirmed`:",
    );
    ask_about(
        &proposal.suspect,
        "These fields may be mechanics. The audit fails until you map each, as docs/own-files.md shows, or add it to `ignore`:",
    );
    ask_about(
        &proposal.ignored,
        "These fields are ignored. If one changes the rules, the verdicts are wrong until you map it and take it out of `ignore`:",
    );
    questions.extend(proposal.questions.iter().map(|&question| question.into()));
    if !proposal.other_packs.is_empty() {
        questions.push(format!(
            "Files such as {} hold levels in another form, and need a [[pack]] of their own.",
            words::list(&proposal.other_packs, "and")
        ));
    }
    if !proposal.excluded.is_empty() {
        questions.push(format!(
            "These files hold no levels and are left out: {}.",
            words::list(&proposal.excluded, "and")
        ));
    }
    if let (valid, tried) = proposal.valid
        && valid < tried
    {
        questions.push(format!(
            "{} of the {tried} levels tried can't be played as they are read. The audit says why.",
            tried - valid
        ));
    }
    questions
}
