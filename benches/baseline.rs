//! Times the whole `levelaudit` process against a plain A* solver, in one run. See docs/performance.md.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};
use wait4::Wait4;

/// Each set of levels, with the most helpers to try.
const SETS: [(&str, usize); 7] = [
    ("sort-12x4", 2),
    ("sort-12x4", 0),
    ("sort-large", 0),
    ("sort-balls", 1),
    ("sort-tight", 2),
    ("sort-large", 2),
    ("sort-balls", 2),
];
/// With helpers, these are beyond the baseline's memory.
const WITHOUT_BASELINE: [(&str, usize); 2] = [("sort-large", 2), ("sort-balls", 2)];
const BASELINE_STATES: &str = "30000000";
const REPEAT_FOR: Duration = Duration::from_secs(3);
const PLANNER_LEVELS: usize = 10;

#[derive(Parser)]
struct Args {
    /// The baseline solver's source file
    baseline: PathBuf,
    /// The folder with the sets of levels
    sets: PathBuf,
    /// More level files to time without the baseline
    also: Vec<PathBuf>,
    /// Fast Downward's fast-downward.py, to time it too
    #[arg(long)]
    planner: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Timing {
    seconds: f64,
    megabytes: u64,
}

fn time(command: &mut Command, input: &str) -> Timing {
    let started = Instant::now();

    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().expect("the program starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("it reads its input");
    let usage = child.wait4().expect("it ends");
    assert!(usage.status.code().is_some_and(|code| code < 2), "{command:?} failed");
    Timing { seconds: started.elapsed().as_secs_f64(), megabytes: usage.rusage.maxrss >> 20 }
}

/// The machine's other work only ever adds time, so both sides get their fastest run.
fn fastest(mut run: impl FnMut() -> Timing) -> Timing {
    let (started, mut best) = (Instant::now(), run());
    while started.elapsed() < REPEAT_FOR {
        best = std::cmp::min_by(best, run(), |a, b| a.seconds.total_cmp(&b.seconds));
    }
    best
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).expect("the file is there")).expect("it is JSON")
}

/// One level a line: the rule, the capacity, then each bottle's colors.
fn baseline_input(levels: &Value, helpers: usize) -> String {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let bottle =
        |layers: Value| match list(&layers).iter().map(Value::to_string).collect::<Vec<_>>().join(",") {
            empty if empty.is_empty() => " -".into(),
            colors => format!(" {colors}"),
        };
    let line = |level: Value| {
        let bottles: String = list(&level["bottles"]).into_iter().map(bottle).collect();
        format!(
            "{} {}{bottles}{}\n",
            level["pour"].as_str().unwrap_or("fit"),
            level["capacity"],
            " -".repeat(helpers)
        )
    };
    list(levels).into_iter().map(line).collect()
}

/// The time, then the nodes and the share of solves that are proven.
fn ours(levels: &Path, helpers: usize, out: &Path) -> (Timing, u64, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelaudit"));
    command
        .arg(levels)
        .args(["--jobs", "1", "--playouts", "0", "--helpers", &helpers.to_string(), "--out"])
        .arg(out);
    let timing = fastest(|| {
        _ = fs::remove_dir_all(out);
        time(&mut command, "")
    });

    let (mut nodes, mut solves, mut proven) = (0, 0, 0);
    for row in read_json(&out.join("audit.json"))["levels"].as_array().expect("a list of levels") {
        let columns = [
            ("nodes_expanded", "optimal"),
            ("nodes_plus1", "optimal_plus1"),
            ("nodes_plus2", "optimal_plus2"),
        ];
        for (spent, optimal) in
            columns.into_iter().filter_map(|(spent, optimal)| Some((row[spent].as_u64()?, &row[optimal])))
        {
            let is_proven =
                optimal.as_bool().unwrap_or(row["verdict"] != "unknown" && row["verdict"] != "solvable");
            (nodes, solves, proven) = (nodes + spent, solves + 1, proven + u32::from(is_proven));
        }
    }
    (timing, nodes, f64::from(proven) / f64::from(solves))
}

/// Sets that the baseline can't solve at all.
fn ours_alone(args: &Args, scratch: &Path) {
    let mut long = read_json(&args.sets.join("block-long.json"));
    long.as_array_mut().into_iter().flatten().for_each(|level| level["witness"] = Value::Null);
    fs::write(scratch.join("block-long.json"), long.to_string()).expect("the scratch folder is writable");
    let sets = [args.sets.join("block-short.json"), scratch.join("block-long.json")];
    for file in sets.iter().chain(&args.also) {
        let (our, nodes, proven) = ours(file, 2, &scratch.join("reports"));
        let name = file.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | | {:.3} s | | | {nodes} | {} MB | | {:.0}% |",
            our.seconds,
            our.megabytes,
            (proven * 100.0).floor()
        );
    }
}

/// The first ball sort levels of the small set. The planner's time includes its start-up and translation.
fn against_planner(planner: &Path, sets: &Path, scratch: &Path) {
    let small = read_json(&sets.join("sort-small.json"));
    let is_winnable_by_balls = |level: &&Value| level["pour"] == "unit" && !level["meta"]["moves"].is_null();
    let levels: Vec<&Value> =
        small.as_array().into_iter().flatten().filter(is_winnable_by_balls).take(PLANNER_LEVELS).collect();
    let file = scratch.join("balls.json");
    fs::write(&file, json!(levels).to_string()).expect("the scratch folder is writable");
    let plan = |level: &&Value| {
        let mut export = Command::new(env!("CARGO_BIN_EXE_levelaudit"));
        time(
            export
                .arg("pddl")
                .arg(&file)
                .args(["--id", level["id"].as_str().unwrap_or_default(), "--out"])
                .arg(scratch)
                .stderr(Stdio::null()),
            "",
        );
        let mut search = Command::new("python3");
        search
            .arg(planner)
            .args(["domain.pddl", "problem.pddl", "--search", "astar(blind())"])
            .current_dir(scratch);
        time(&mut search, "").seconds
    };
    let (theirs, (our, ..)) =
        (levels.iter().map(plan).sum::<f64>(), ours(&file, 0, &scratch.join("reports")));
    println!(
        "\n{} small ball sort levels: Fast Downward {theirs:.1} s, ours {:.3} s ({:.0}×)",
        levels.len(),
        our.seconds,
        theirs / our.seconds
    );
}

/// Random levels of 12 colors × 4, in files of 1,000, with all three solves.
fn scale(scratch: &Path) {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut level = |_| {
        let mut layers: Vec<u8> = (0..48).map(|layer| layer / 4).collect();
        layers.shuffle(&mut random);
        json!({"bottles": layers.chunks(4).chain([&[][..]; 2]).collect::<Vec<_>>()})
    };
    let pack = scratch.join("pack");
    fs::create_dir(&pack).expect("the scratch folder is writable");
    println!("\n| Levels | Threads | Time | Memory |\n|--:|--:|--:|--:|");
    for (files, threads) in [(0..10, &["2"][..]), (10..100, &["2", "1"])] {
        for file in files.clone() {
            let levels: Value = (0..1000).map(&mut level).collect();
            fs::write(pack.join(format!("{file}.json")), levels.to_string())
                .expect("the scratch folder is writable");
        }
        for jobs in threads {
            let mut command = Command::new(env!("CARGO_BIN_EXE_levelaudit"));
            command
                .arg(&pack)
                .args(["--playouts", "0", "--jobs", jobs, "--out"])
                .arg(scratch.join("reports"));
            let run = time(&mut command, "");
            println!("| {},000 | {jobs} | {:.2} s | {} MB |", files.end, run.seconds, run.megabytes);
        }
    }
}

fn main() {
    let args = Args::parse();
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let baseline = scratch.path().join("baseline");
    let built = Command::new("rustc")
        .args(["-O", "--edition", "2021", "-o"])
        .arg(&baseline)
        .arg(&args.baseline)
        .status();
    assert!(built.is_ok_and(|status| status.success()), "the baseline doesn't build");

    println!("| Set | Helpers | Ours | Baseline | Ratio | Nodes | Our memory | Baseline's | Proven |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, helpers) in SETS {
        let file = args.sets.join(format!("{name}.json"));
        let (our, nodes, proven) = ours(&file, helpers, &scratch.path().join("reports"));
        let their = (!WITHOUT_BASELINE.contains(&(name, helpers))).then(|| {
            let input: String =
                (0..=helpers).map(|helpers| baseline_input(&read_json(&file), helpers)).collect();
            fastest(|| time(Command::new(&baseline).args(["astar", BASELINE_STATES]), &input))
        });
        let of_theirs = |cell: &dyn Fn(&Timing) -> String| their.as_ref().map(cell).unwrap_or_default();
        println!(
            "| {name} | {helpers} | {:.3} s | {} | {} | {nodes} | {} MB | {} | {:.0}% |",
            our.seconds,
            of_theirs(&|their| format!("{:.2} s", their.seconds)),
            of_theirs(&|their| format!("{:.0}×", their.seconds / our.seconds)),
            our.megabytes,
            of_theirs(&|their| format!("{} MB", their.megabytes)),
            (proven * 100.0).floor(),
        );
    }
    ours_alone(&args, scratch.path());
    scale(scratch.path());
    args.planner.iter().for_each(|planner| against_planner(planner, &args.sets, scratch.path()));
}
