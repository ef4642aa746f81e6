//! The tables, in Markdown.

use std::path::Path;

use crate::Args;
use crate::programs::{self, Answer, OURS, answers, audit};
use crate::race::{Runner, Timing, race};
use crate::sets::{self, Set};

fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// Each column that is there has its name, and one that was not asked for is `None`.
fn print_header(always: &[&str], options: &[Option<&str>]) {
    let names: Vec<&str> = always.iter().chain(options.iter().flatten()).copied().collect();
    println!("\n| {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len() - 1));
}

fn seconds(timing: &Timing) -> String {
    let decimals = if timing.seconds < 1.0 { 3 } else { 1 };
    format!("{:.decimals$} s", timing.seconds)
}

/// Their time, and how many times ours it is.
fn against(ours: &Timing, theirs: &Timing) -> String {
    let ratio = theirs.seconds / ours.seconds;
    let decimals = if ratio < 10.0 { 1 } else { 0 };
    format!("{}, {ratio:.decimals$}×", seconds(theirs))
}

fn older(args: &Args, levels: &Path, flags: &str, scratch: &Path) -> Option<Runner> {
    args.older.as_ref().map(|program| audit(program, levels, flags, scratch.join("older")))
}

pub fn ordinary(args: &Args, scratch: &Path) {
    let sets = match &args.levels {
        Some(file) => vec![(Set::read(file), 2)],
        None => vec![
            (sets::water(300, 12, 4, 2), 2),
            (sets::water(300, 12, 4, 2), 0),
            (sets::water(30, 14, 8, 2), 0),
            (sets::water(40, 14, 4, 1), 2),
            (sets::balls(40, 12, 4, 2), 1),
        ],
    };
    print_header(
        &["Levels", "Helpers", "Ours", "Generic search"],
        &[args.outside.as_ref().map(|_| "Outside"), args.older.as_ref().map(|_| "Older")],
    );
    for (set, helpers) in sets {
        let (file, flags) =
            (scratch.join("levels.json"), format!("--jobs 1 --playouts 0 --helpers {helpers}"));
        sets::write(&file, &set.levels);
        let each_solve = set.with_helpers(helpers);
        let mut ours = audit(OURS, &file, &flags, scratch.join("ours"));
        let mut generic = programs::generic(&each_solve, scratch);
        let mut outside =
            args.outside.as_ref().map(|program| programs::outside(program, &each_solve, scratch));
        let mut older = older(args, &file, &flags, scratch);

        let timings =
            race([&mut ours, &mut generic].into_iter().chain(&mut outside).chain(&mut older), args.rounds);
        assert_same_proofs(&answers(&ours, helpers), &answers(&generic, 0));
        let mut cells = vec![set.name, helpers.to_string(), seconds(&timings[0])];
        cells.extend(timings[1..].iter().map(|theirs| against(&timings[0], theirs)));
        print_row(&cells);
    }
}

/// A ratio only means something if both sides did the whole job.
fn assert_same_proofs(ours: &[Answer], theirs: &[Answer]) {
    assert_eq!(ours.len(), theirs.len());
    for (solve, (our, their)) in ours.iter().zip(theirs).enumerate() {
        assert!(our.is_proven && their.is_proven, "solve {solve} is not proven by both");
        assert_eq!(our.moves, their.moves, "solve {solve}");
    }
}

pub fn spares(args: &Args, scratch: &Path) {
    let sets = [
        sets::short_spares(10, 9, 4, &[4, 4, 2, 2]),
        sets::short_spares(10, 10, 4, &[4, 2, 2, 1]),
        sets::short_spares(10, 4, 12, &[3; 6]),
    ];
    proofs(sets.into(), "--jobs 1 --playouts 0 --helpers 0", args, scratch);
}

pub fn large(args: &Args, scratch: &Path) {
    let sets = [
        sets::water(10, 25, 4, 2),
        sets::water(10, 25, 8, 3),
        sets::water(10, 25, 12, 3),
        sets::balls(10, 8, 12, 2),
        sets::balls(10, 14, 8, 3),
        sets::balls(10, 10, 16, 3),
        sets::block(10, 12, 8),
        sets::block(10, 12, 10),
        sets::block(10, 20, 12),
        sets::block(10, 20, 30),
    ];
    proofs(sets.into(), "--jobs 2 --playouts 0 --helpers 0", args, scratch);
}

fn proofs(sets: Vec<Set>, flags: &str, args: &Args, scratch: &Path) {
    print_header(&["Levels", "Proven", "Unknown", "Gap", "Time"], &[args.older.as_ref().map(|_| "Older")]);
    for set in sets {
        let file = scratch.join("levels.json");
        sets::write(&file, &set.levels);
        let mut ours = audit(OURS, &file, flags, scratch.join("ours"));
        let mut older = older(args, &file, flags, scratch);

        let timings = race([&mut ours].into_iter().chain(&mut older), args.rounds);
        let mut cells = vec![set.name];
        cells.extend(settled(&answers(&ours, 0)));
        cells.push(seconds(&timings[0]));
        if let Some(older) = &older {
            let [proven, unknown, gap] = settled(&answers(older, 0));
            cells.push(format!("{proven}, {unknown}, {gap}; {}", against(&timings[0], &timings[1])));
        }
        print_row(&cells);
    }
}

/// How many are proven, how many unknown, and the mean of the best win over the lower bound.
fn settled(answers: &[Answer]) -> [String; 3] {
    let count = |is: fn(&&Answer) -> bool| answers.iter().filter(is).count().to_string();
    let gap = |answer: &Answer| Some(answer.moves? as f64 / answer.lower_bound? as f64 - 1.0);
    let gaps: Vec<f64> = answers.iter().filter_map(gap).collect();
    let mean = gaps.iter().sum::<f64>() / gaps.len().max(1) as f64;
    [count(|it| it.is_proven), count(|it| it.is_unknown), format!("{:.0}%", mean.abs() * 100.0)]
}

pub fn threads(args: &Args, scratch: &Path) {
    let many = scratch.join("many");
    sets::write_pack(&many, 100);
    let mut work = vec![
        (
            "The sample sort pack, with players".to_owned(),
            concat!(env!("CARGO_MANIFEST_DIR"), "/packs/sort").into(),
            "",
        ),
        ("100,000 of water, 12 × 4, 2 empty".to_owned(), many, "--playouts 0"),
    ];
    for set in [sets::water(1, 25, 12, 3), sets::balls(1, 14, 8, 3), sets::block(1, 20, 12)] {
        let file = scratch.join(format!("hard-{}.json", work.len()));
        sets::write(&file, &set.levels);
        work.push((set.name, file, "--playouts 0 --helpers 0"));
    }
    print_header(
        &["Levels", "Two threads", "Memory", "One thread"],
        &[args.older.as_ref().map(|_| "Older, two threads")],
    );
    for (name, levels, flags) in work {
        let flags = [2, 1].map(|jobs| format!("{flags} --jobs {jobs}"));
        let mut ours = flags.each_ref().map(|flags| audit(OURS, &levels, flags, scratch.join("ours")));
        let mut older = older(args, &levels, &flags[0], scratch);

        let timings = race(ours.iter_mut().chain(&mut older), args.rounds);
        let mut cells = vec![name, seconds(&timings[0]), format!("{} MB", timings[0].megabytes)];
        cells.extend(timings[1..].iter().map(|theirs| against(&timings[0], theirs)));
        print_row(&cells);
    }
}
