//! The studio's engine as a child process that answers each line of JSON with one.
//!
//! Each pipe has a thread of its own, so an engine that stops reading or writing can't stall the audit.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{GRACE, LONGEST_LINE, Program, Running, lines};

pub struct Process {
    running: Option<Running>,
    requests: Option<Sender<String>>,
    answers: Receiver<String>,
    timeout: Duration,
}

impl Process {
    pub fn start(engine: &Program) -> Result<Process, String> {
        let (running, mut stdin, stdout) = engine.start()?;
        let (requests, to_write) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::sync_channel(0);
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || lines(stdout).try_for_each(|line| answered.send(line)));
        Ok(Process { running: Some(running), requests: Some(requests), answers, timeout: engine.timeout })
    }

    /// If the engine is gone, the missing answer says so.
    pub fn send(&mut self, request: String) {
        _ = self.requests.as_ref().map(|requests| requests.send(request + "\n"));
    }

    pub fn receive(&mut self) -> Result<String, String> {
        match self.answers.recv_timeout(self.timeout) {
            Ok(line) if line.len() as u64 >= LONGEST_LINE => {
                Err(format!("it printed a line of more than {} MB", LONGEST_LINE >> 20))
            }
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "it timed out, with no answer in {} s (see engine_timeout)",
                self.timeout.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => Err("it stopped without an answer".into()),
        }
    }

    /// Kills it, and adds its last words to what went wrong.
    pub fn fail(mut self, what: String) -> String {
        let complaint = self.running.take().map(|running| running.end().clause());
        what + &complaint.unwrap_or_default()
    }
}

impl Drop for Process {
    /// Closing its input asks it to exit. One that doesn't is killed.
    fn drop(&mut self) {
        self.requests = None;
        if self.running.is_some() {
            _ = self.answers.recv_timeout(GRACE);
        }
    }
}
