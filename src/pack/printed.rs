//! Levels that a pack's `reader` prints.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::{Entry, Source, file};
use crate::config::PackSettings;
use crate::doc::Document;
use crate::files::{LARGEST_FILE, Text};
use crate::finding::{Code, Problem};
use crate::program::{GRACE, Program};

/// How often we look whether it has ended.
const PAUSE: Duration = Duration::from_millis(5);

/// Findings point at the pack's `path`, since the output is in no file.
pub fn read(reader: &Program, settings: &PackSettings) -> (Arc<Source>, Result<Vec<Entry>, Problem>) {
    let mut source = Source::in_pack(settings, Path::new(""), true);
    // Default IDs come from this, and `.` has no name.
    source.relative.clone_from(&settings.name);
    if source.shown.is_empty() {
        source.shown = ".".into();
    }
    let source = Arc::new(source);
    let entries = run(reader).and_then(|text| {
        let mut document = Document::parse(&text.content).map_err(bad_output)?;
        document.forget_lines();
        file::entries_in(document.root(), &source, settings)
    });
    (source, entries)
}

fn failure(what: String) -> Problem {
    Problem::new(Code::Unreadable, 1, format!("the reader failed: {what}."))
        .advise("Run it by hand, and mend it.")
}

fn bad_output(problem: Problem) -> Problem {
    let advice = "Have it print only the levels, as JSON in UTF-8. Logs go to standard error.";
    let place = format!("line {} of the reader's output", problem.line);
    Problem { line: 1, ..problem }.within(&place).advise(advice)
}

/// Its output counts only if it exits with success: a crash may leave valid JSON with some of the levels.
fn run(reader: &Program) -> Result<Text, Problem> {
    let deadline = Instant::now() + reader.timeout;
    let timed_out = || {
        let facts = format!("the reader timed out after {} s.", reader.timeout.as_secs_f64());
        Problem::new(Code::Unreadable, 1, facts).advise("Run it by hand, or raise reader_timeout.")
    };
    let (mut running, stdin, stdout) = reader.start().map_err(failure)?;
    drop(stdin);
    let (printed, outputs) = mpsc::channel();
    thread::spawn(move || printed.send(Text::read(stdout, 0)));

    let status = loop {
        match running.status().map_err(|cause| failure(cause.to_string()))? {
            Some(status) => break Some(status),
            None if Instant::now() >= deadline => break None,
            None => thread::sleep(PAUSE),
        }
    };
    let complaint = running.end();
    let patience = deadline.saturating_duration_since(Instant::now()).max(GRACE);
    match (status, outputs.recv_timeout(patience)) {
        // We close the pipe at the limit, which may be why it crashed.
        (_, Ok(Err(problem))) if problem.code == Code::TooLarge => {
            let facts = format!("the reader printed more than the limit of {} MB.", LARGEST_FILE >> 20);
            Err(Problem { facts, ..problem }.advise("Split the levels among several packs."))
        }
        (None, _) | (_, Err(_)) => Err(timed_out()),
        (Some(status), _) if !status.success() => {
            Err(failure(format!("it ended with {status}{}", complaint.clause())))
        }
        (_, Ok(Ok(text))) if text.content.trim().is_empty() => {
            Err(failure(format!("it printed nothing{}", complaint.clause())))
        }
        (_, Ok(output)) => output.map_err(bad_output),
    }
}
