//! The programs that are timed, and what an audit found.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::race::Runner;
use crate::sets;

pub const OURS: &str = env!("CARGO_BIN_EXE_levelaudit");
/// With this set, the benchmark's own program is the command line, with the baseline's game added.
pub const AS_BASELINE: &str = "LEVELAUDIT_BENCH_AS_BASELINE";
/// No limit to speak of, so that a baseline's first, exact search finishes.
const BASELINE_NODES: &str = "32000000";

pub fn audit(program: impl AsRef<Path>, levels: &Path, flags: &str, out: PathBuf) -> Runner {
    let mut command = Command::new(program.as_ref());
    command.arg(levels).args(flags.split_whitespace()).arg("--out").arg(&out);
    Runner { output: Some(out), ..Runner::of(command) }
}

pub fn generic(levels: &[Value], scratch: &Path) -> Runner {
    let file = scratch.join("plain.json");
    sets::write(&file, levels);
    let flags = format!("--jobs 1 --playouts 0 --max-nodes {BASELINE_NODES}");
    let mut runner =
        audit(std::env::current_exe().expect("this program"), &file, &flags, scratch.join("generic"));
    runner.command.env(AS_BASELINE, "1");
    runner
}

pub fn outside(program: &Path, levels: &[Value], scratch: &Path) -> Runner {
    let bottle = |layers: &Value| match layers.to_string().trim_matches(['[', ']']) {
        "" => " -".to_owned(),
        colors => format!(" {colors}"),
    };
    let line = |level: &Value| {
        let bottles: String = level["bottles"].as_array().into_iter().flatten().map(bottle).collect();
        format!("{} {}{bottles}\n", level["pour"].as_str().unwrap_or_default(), level["capacity"])
    };
    let file = scratch.join("lines.txt");
    std::fs::write(&file, levels.iter().map(line).collect::<String>())
        .expect("the scratch folder is writable");
    let mut command = Command::new(program);
    command.args(["astar", BASELINE_NODES]);
    Runner { input: Some(file), ..Runner::of(command) }
}

/// One solve of one level.
pub struct Answer {
    pub moves: Option<u64>,
    pub lower_bound: Option<u64>,
    pub is_proven: bool,
    pub is_unknown: bool,
}

/// What its last run found: level by level, with no helper and then with more.
pub fn answers(audit: &Runner, most_helpers: usize) -> Vec<Answer> {
    let report = sets::read_json(&audit.output.as_ref().expect("an audit").join("audit.json"));
    let answer = |row: &Value, suffix: &str| {
        let cell = |column: &str| &row[format!("{column}{suffix}")];
        let is_unknown = row["verdict"] == "unknown";
        Answer {
            moves: cell("moves").as_u64(),
            lower_bound: cell("lower_bound").as_u64(),
            is_proven: cell("optimal").as_bool().unwrap_or(!is_unknown),
            is_unknown,
        }
    };
    let suffixes = &["", "_plus1", "_plus2"][..=most_helpers];
    let rows = report["levels"].as_array().expect("a list of levels");
    rows.iter().flat_map(|row| suffixes.iter().map(move |suffix| answer(row, suffix))).collect()
}
