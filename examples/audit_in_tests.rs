//! How a game written in Rust audits its levels from its own `cargo test`: copy `check` into a `#[test]`.

use levelaudit::{Auditor, Error, Verdict};

fn check() -> Result<(), Error> {
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/packs/sort");
    let audit = Auditor::new().path(levels).playouts(0).run()?;
    for finding in audit.findings() {
        println!("{finding}");
    }
    assert!(audit.passed());
    assert!(audit.levels().all(|level| level.verdict() == Verdict::Solvable && level.is_optimal()));
    println!("{} levels can be won", audit.levels().count());
    Ok(())
}

fn main() -> Result<(), Error> {
    check()
}

#[test]
fn every_level_can_be_won() -> Result<(), Error> {
    check()
}
