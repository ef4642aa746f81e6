use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::Instant;

use anstyle::AnsiColor;

use super::args::{PlayoutsFlag, SearchFlags};
use super::terminal::{Bar, Output, Passed, style_of};
use crate::audit::share::Share;
use crate::puzzle::Games;
use crate::report::ci::github;
use crate::report::{self, Dialect, Folder, summary};
use crate::threads::with_threads;
use crate::words::{Shown, count, printable};
use crate::{Audit, Auditor, Error, Severity};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Files and folders to audit [default: the packs in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for the reports
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Only print the findings and the verdict
    #[arg(long, conflicts_with_all = ["out", "excel"])]
    no_reports: bool,
    /// Write the CSV files so that Excel keeps accents and IDs such as 001
    #[arg(long)]
    excel: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    players: PlayoutsFlag,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also check that no level released at this git revision was changed or removed without a record
    #[arg(long, value_name = "GIT_REF")]
    since: Option<String>,
    /// Solve only the Kth of N shares of the levels, and write that into the folder for --merge
    #[arg(long, value_name = "K/N", conflicts_with_all = ["merge", "no_reports"])]
    shard: Option<Share>,
    /// Solve nothing, and finish the audit from the shares in these folders
    #[arg(long, value_name = "DIR", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The findings and a summary
    Text,
    /// The same as audit.json
    Json,
    /// Annotations for GitHub Actions, and its step summary
    Github,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let started = Instant::now();
    let auditor = args.search.auditor(&args.paths, games).playouts(args.players.playouts).strict(args.strict);
    let auditor = args.since.iter().fold(auditor, Auditor::since);
    if let Some(share) = args.shard {
        let solved = count(auditor.solve_share(share, &args.out, &Bar::new())?, "level");
        out.line(format_args!(
            "Solved {solved} into {}. Nothing has passed yet: give all the shares to `levelaudit --merge`.",
            printable(&args.out.join(share.file_name()).shown())
        ));
        return Ok(true);
    }
    let dialect = if args.excel { Dialect::Excel } else { Dialect::Plain };
    let folder = if args.no_reports { None } else { Some(Folder::new(&args.out, dialect)) };
    // A folder that can't be made is better reported before the search than after it.
    let mut audit = match &args.merge[..] {
        [] => auditor.run_with(&Bar::new(), |_| folder.as_ref().map_or(Ok(()), Folder::prepare))?,
        folders => auditor.clone().merge(folders)?,
    };

    // A report that can't be written mustn't hide the findings, so its error waits until they are printed.
    let written = folder.map(|folder| report::write_all(&audit, folder));
    match args.format {
        Format::Json => with_threads(audit.jobs, || out.write(|out| report::json::print(&audit, out)))?,
        Format::Github => {
            // Where the earlier levels can't be audited, every finding counts as new.
            if let Some(revision) =
                args.since.filter(|_| args.merge.is_empty() && !audit.findings().is_empty())
            {
                _ = auditor.mark_old_findings(&mut audit, &revision);
            }
            out.write(|out| github::annotate(&audit, out));
            summarize(&audit, out);
            if let Some(file) =
                std::env::var_os("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty()).map(PathBuf::from)
            {
                github::append_summary(&audit, &file)
                    .map_err(Error::cannot("write the step summary to", &file))?;
            }
        }
        Format::Text => {
            out.findings(audit.findings());
            summarize(&audit, out);
            if let Some(Ok(())) = written {
                let seconds = started.elapsed().as_secs_f64();
                let page = args.out.join("pacing.md");
                out.line(format_args!("Done in {seconds:.2} s. Start with {}", printable(&page.shown())));
            }
        }
    }
    written.transpose()?;

    // The process is about to end, and freeing a large audit piece by piece takes a while.
    Ok(ManuallyDrop::new(audit).passed())
}

fn summarize(audit: &Audit, out: &mut Output) {
    if !audit.findings().is_empty() {
        out.line("");
    }
    for pack in &audit.packs {
        out.line(format_args!("Pack {} has {}", printable(pack.name()), summary::verdicts(&pack.levels)));
        pack.calibration.iter().for_each(|calibration| out.line(calibration.summary()));
    }
    let style = if audit.passed() { AnsiColor::Green.on_default().bold() } else { style_of(Severity::Error) };
    out.line(format_args!("{style}{}{style:#}", summary::headline(audit)));
}
