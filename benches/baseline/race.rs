//! Times whole processes against each other.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

/// A quick program repeats for this long in each round.
const TURN: Duration = Duration::from_secs(1);

pub struct Runner {
    pub command: Command,
    pub input: Option<PathBuf>,
    /// Removed before each run, so that no run finds another's work.
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub megabytes: u64,
}

impl Runner {
    pub fn of(command: Command) -> Self {
        Runner { command, input: None, output: None }
    }

    pub fn run(&mut self) -> Timing {
        if let Some(output) = &self.output {
            _ = std::fs::remove_dir_all(output);
        }
        let input =
            self.input.as_ref().map_or(Stdio::null(), |file| File::open(file).expect("the input").into());
        let command = self.command.stdin(input).stdout(Stdio::null());
        let started = Instant::now();
        let usage = command.spawn().and_then(|mut child| child.wait4());
        let seconds = started.elapsed().as_secs_f64();
        let usage = usage.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        // An audit that has findings exits with 1.
        assert!(usage.status.code().is_some_and(|code| code < 2), "{command:?} failed");
        Timing { seconds, megabytes: usage.rusage.maxrss >> 20 }
    }
}

/// Each one's median run. They take turns, so that a machine which drifts slows them alike.
pub fn race<'a>(runners: impl IntoIterator<Item = &'a mut Runner>, rounds: u32) -> Vec<Timing> {
    let mut runners: Vec<_> = runners.into_iter().collect();
    let mut runs = vec![Vec::new(); runners.len()];
    for _ in 0..rounds {
        for (runner, runs) in runners.iter_mut().zip(&mut runs) {
            let started = Instant::now();
            runs.push(runner.run());
            while started.elapsed() < TURN {
                runs.push(runner.run());
            }
        }
    }
    runs.into_iter().map(median).collect()
}

fn median(mut runs: Vec<Timing>) -> Timing {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs[runs.len() / 2]
}
