//! The studio's engine as a child process that answers each line of JSON with one.
//!
//! Each pipe has a thread of its own, so an engine that stops reading or writing can't stall the audit.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::program::{GRACE, Program, Running, lines};
use crate::words::quote;

pub struct Process {
    running: Running,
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
        Ok(Process { running, requests: Some(requests), answers, timeout: engine.timeout })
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
                Err(format!("it stopped without an answer{}", self.running.complaint.clause()))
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
