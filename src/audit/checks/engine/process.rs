//! The studio's engine as a child process that answers each line of JSON with one.
//!
//! Each pipe has a thread of its own, so an engine that stops reading or writing can't stall the audit.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::complaint;
use super::family::Family;
use crate::config::Engine;
use crate::words::quote;

const LONGEST_LINE: u64 = 16 << 20;
/// How long an engine that has closed its output, or been told that we are done, gets to exit.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    /// Dropping it kills whatever still runs.
    _family: Family,
    requests: Option<Sender<String>>,
    answers: Receiver<String>,
    /// Why it stopped, from standard error, once that pipe closes.
    complaint: Receiver<String>,
    timeout: Duration,
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    let next = move || {
        let mut line = Vec::new();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}

impl Process {
    pub fn start(engine: &Engine) -> Result<Process, String> {
        let (program, arguments) = engine.command.split_first().ok_or("its command is empty")?;
        let in_folder =
            std::path::absolute(engine.folder.join(program)).ok().filter(|_| program.contains(['/', '\\']));
        let mut command = Command::new(in_folder.unwrap_or_else(|| program.into()));
        command
            .args(arguments)
            .current_dir(&engine.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut family = Family::start(command)
            .map_err(|cause| format!("{} can't be started: {cause}", quote(program)))?;
        let mut stdin = family.head.stdin().take().ok_or("it has no input")?;
        let stdout = family.head.stdout().take().ok_or("it has no output")?;
        let stderr = family.head.stderr().take().ok_or("it has no standard error")?;

        let (requests, to_write) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::sync_channel(0);
        let (complained, complaint) = mpsc::channel();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || lines(stdout).try_for_each(|line| answered.send(line)));
        thread::spawn(move || complaint::pick(lines(stderr)).map(|line| complained.send(line)));
        Ok(Process { _family: family, requests: Some(requests), answers, complaint, timeout: engine.timeout })
    }

    pub fn ask(&mut self, request: &Value) -> Result<Value, String> {
        // If the engine is gone, the missing answer says so.
        _ = self.requests.as_ref().map(|requests| requests.send(format!("{request}\n")));
        match self.answers.recv_timeout(self.timeout) {
            Ok(line) => serde_json::from_str(&line).map_err(|_| {
                format!("it printed {}, which is not JSON (logs go to standard error)", quote(&line))
            }),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "it timed out, with no answer in {} s (see engine_timeout)",
                self.timeout.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => {
                let complaint = self.complaint.recv_timeout(GRACE).map(|line| format!(", saying \"{line}\""));
                Err(format!("it stopped without an answer{}", complaint.unwrap_or_default()))
            }
        }
    }
}

impl Drop for Process {
    /// Closing its input asks it to exit. One that doesn't is killed.
    fn drop(&mut self) {
        self.requests = None;
        _ = self.answers.recv_timeout(GRACE);
    }
}
