//! Standard output, the progress bar, and how findings look.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use crate::audit::Progress;
use crate::words::{Shown, inert, printable};
use crate::{Error, Finding, Severity};

/// Whether the levels were sound. An `Error` means that the command could not run.
pub type Passed = Result<bool, Error>;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

const MOST_OF_A_CODE: usize = 10;

pub fn style_of(severity: Severity) -> Style {
    let color = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Cyan,
    };
    color.on_default().bold()
}

/// Standard output. It keeps its first failure for the end, so that a closed pipe can't change the exit status.
pub struct Output {
    stream: BufWriter<AutoStream<io::Stdout>>,
    result: io::Result<()>,
}

impl Output {
    pub fn new() -> Self {
        Output { stream: BufWriter::new(anstream::stdout()), result: Ok(()) }
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.result.is_ok() {
            self.result = write(&mut self.stream);
        }
    }

    pub fn line(&mut self, line: impl Display) {
        self.write(|out| writeln!(out, "{}", inert(&line.to_string())));
    }

    pub fn json(&mut self, value: &Value) {
        self.write(|out| writeln!(out, "{value}"));
    }

    /// For what the user must see before the command goes on.
    pub fn flush(&mut self) {
        self.write(|out| out.flush());
    }

    pub fn findings(&mut self, findings: &[Finding]) {
        self.write(|out| list(out, findings));
    }

    /// Findings beside the command's real output go to standard error.
    pub fn aside(&mut self, findings: &[Finding]) {
        _ = list(&mut anstream::stderr(), findings);
    }

    pub fn finish(mut self) -> Result<(), Error> {
        match self.result.and_then(|()| self.stream.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::io(format!("can't write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }
}

/// Paths are from the working directory, so that a terminal can open them.
fn list(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    for same in findings.chunk_by(|a, b| (a.severity(), a.code()) == (b.severity(), b.code())) {
        for finding in same.iter().take(MOST_OF_A_CODE) {
            let (style, severity) = (style_of(finding.severity()), finding.severity().name());
            let path = finding.source.path.shown();
            let id = finding.id().map(|id| format!("{BOLD}{}{BOLD:#}: ", printable(id))).unwrap_or_default();
            let (line, code, message) = (finding.line(), finding.code(), finding.message());
            let text =
                format!("{}:{line}: {style}{severity}[{code}]{style:#}: {id}{message}", printable(&path));
            writeln!(out, "{}", inert(&text))?;
        }
        if same.len() > MOST_OF_A_CODE {
            writeln!(out, "{DIM}... and {} more {}{DIM:#}", same.len() - MOST_OF_A_CODE, same[0].code())?;
        }
    }
    Ok(())
}

/// A bar on standard error, shown only on a terminal and cleared when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} levels, {elapsed}");
        let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Bar(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn start(&self, levels: usize) {
        self.0.set_length(levels as u64);
        self.0.set_position(0);
    }

    fn advance(&self) {
        self.0.inc(1);
    }

    fn warn(&self, findings: &[Finding]) {
        let warn = || {
            let out = &mut anstream::stderr();
            list(out, findings)?;
            writeln!(out, "{DIM}That is known already. The search for wins goes on.{DIM:#}\n")
        };
        if !findings.is_empty() {
            _ = self.0.suspend(warn);
        }
    }
}
