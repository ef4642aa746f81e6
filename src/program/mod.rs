//! A studio's own program, as a child process that can't stall or outlive the audit.

mod complaint;
mod engine;
mod family;
mod process;

pub use engine::{Engine, Failure, Greeting, Notation, Opaque, Opening};

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::words::quote;
use family::Family;

const LONGEST_LINE: u64 = 16 << 20;
/// How long a program that has closed its output, or been told that we are done, gets to exit.
pub const GRACE: Duration = Duration::from_millis(500);

pub struct Program {
    pub command: Vec<String>,
    /// Where it runs.
    pub folder: PathBuf,
    /// For each answer.
    pub timeout: Duration,
}

/// Dropping it kills whatever still runs.
pub struct Running {
    family: Family,
    pub complaint: Complaint,
}

/// Why a program stopped, from its standard error, once that pipe closes.
pub struct Complaint(Receiver<String>);

pub fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    let next = move || {
        let mut line = Vec::new();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}

impl Program {
    /// The files that its command names.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.command.iter().map(|word| self.folder.join(word)).filter(|path| path.is_file())
    }

    pub fn start(&self) -> Result<(Running, ChildStdin, ChildStdout), String> {
        let (program, arguments) = self.command.split_first().ok_or("its command is empty")?;
        let in_folder =
            std::path::absolute(self.folder.join(program)).ok().filter(|_| program.contains(['/', '\\']));
        let mut command = Command::new(executable(in_folder.unwrap_or_else(|| program.into())));
        command
            .args(arguments)
            .current_dir(&self.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut family = Family::start(command)
            .map_err(|cause| format!("{} can't be started: {cause}", quote(program)))?;
        let stdin = family.head.stdin().take().ok_or("it has no input")?;
        let stdout = family.head.stdout().take().ok_or("it has no output")?;
        let stderr = family.head.stderr().take().ok_or("it has no standard error")?;

        let (complained, complaint) = mpsc::channel();
        thread::spawn(move || complaint::pick(lines(stderr)).map(|line| complained.send(line)));
        Ok((Running { family, complaint: Complaint(complaint) }, stdin, stdout))
    }
}

/// Left to itself Windows finds only an `.exe`, and `npx` and its like are `.cmd` files.
#[cfg(windows)]
fn executable(program: PathBuf) -> PathBuf {
    which::which(&program).unwrap_or(program)
}

#[cfg(not(windows))]
fn executable(program: PathBuf) -> PathBuf {
    program
}

impl Running {
    /// How the program itself ended, if it has. What it started may still run.
    pub fn status(&mut self) -> std::io::Result<Option<ExitStatus>> {
        self.family.head.inner_mut().try_wait()
    }

    /// Kills whatever still runs, which closes its pipes.
    pub fn end(self) -> Complaint {
        self.complaint
    }
}

impl Complaint {
    /// `, saying "…"`, or nothing.
    pub fn clause(&self) -> String {
        self.0.recv_timeout(GRACE).map(|line| format!(", saying \"{line}\"")).unwrap_or_default()
    }
}
