//! Fast Downward on levels small enough for it. Its time includes its start-up and translation.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::programs::{self, OURS};
use crate::race::Runner;
use crate::sets;

pub fn compare(planner: &Path, scratch: &Path) {
    let (set, file) = (sets::balls(10, 4, 4, 2), scratch.join("small.json"));
    let planner = std::path::absolute(planner).expect("a path");
    let mut theirs = 0.0;
    for level in set.levels.chunks(1) {
        sets::write(&file, level);
        let mut export = Command::new(OURS);
        export.arg("pddl").arg(&file).arg("--out").arg(scratch).stderr(Stdio::null());
        Runner::of(export).run();
        let mut search = Command::new("python3");
        search
            .arg(&planner)
            .args(["domain.pddl", "problem.pddl", "--search", "astar(blind())"])
            .current_dir(scratch);
        theirs += Runner::of(search).run().seconds;
    }
    sets::write(&file, &set.levels);
    let ours =
        programs::audit(OURS, &file, "--jobs 1 --playouts 0 --helpers 0", scratch.join("ours")).run().seconds;
    println!("\n{}: Fast Downward {theirs:.1} s, ours {ours:.3} s", set.name);
}
