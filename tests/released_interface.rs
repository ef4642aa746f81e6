//! A program written against the first release of the library. It uses every public item, and must go on
//! compiling as it stands.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use levelaudit::{Audit, Auditor, Error, Finding, Level, Severity, Verdict};

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn plain_value<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn builder<T: Clone + Debug + Default + Send + Sync + std::panic::UnwindSafe>() {}
    fn printable<T: Clone + Debug + Display + Send + Sync + std::panic::UnwindSafe>() {}
    fn error<T: std::error::Error + Send + Sync + std::panic::UnwindSafe + 'static>() {}
    shared::<Audit>();
    shared::<Level>();
    plain_value::<Verdict>();
    plain_value::<Severity>();
    builder::<Auditor>();
    printable::<Finding>();
    error::<Error>();
    let _: fn() -> ExitCode = levelaudit::run_command_line;

    assert_eq!(Verdict::default(), Verdict::Invalid);
    assert!(Severity::Error < Severity::Warning && Severity::Warning < Severity::Note);
    assert_eq!(serde_json::to_string(&Severity::Warning).unwrap(), "\"warning\"");
    assert_eq!(serde_json::from_str::<Severity>("\"note\"").unwrap(), Severity::Note);
}

#[test]
fn verdicts_and_severities_keep_their_names() {
    let verdicts =
        [Verdict::Solvable, Verdict::NeedsHelpers, Verdict::Unsolvable, Verdict::Unknown, Verdict::Invalid];
    assert_eq!(
        verdicts.map(Verdict::name),
        ["solvable", "needs-helpers", "unsolvable", "unknown", "invalid"]
    );
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    assert_eq!(severities.map(Severity::name), ["error", "warning", "note"]);
}

#[test]
fn a_config_is_audited_and_its_reports_written() -> Result<(), Error> {
    let auditor: Auditor = Auditor::new()
        .config(data("released/format-1/config.toml"))
        .jobs(1_usize)
        .helpers(2_usize)
        .max_nodes(100_000_u64)
        .playouts(30_u32)
        .strict(true);
    let audit: Audit = auditor.run()?;
    // That pack has a field that nothing reads.
    assert!(!audit.passed() && audit.levels().all(|level| level.verdict() == Verdict::Solvable));
    let packs: HashSet<&str> = audit.levels().map(Level::pack).collect();
    assert_eq!(packs, HashSet::from(["native", "mapped", "one-file", "retired", "shapes"]));

    let first: &Level = audit.levels().next().unwrap();
    let facts: (&str, Verdict, Option<usize>, bool) =
        (first.id(), first.verdict(), first.moves(), first.is_optimal());
    assert_eq!(facts, ("première", Verdict::Solvable, Some(3), true));

    let folder = tempfile::tempdir().unwrap();
    audit.write_reports(folder.path())?;
    assert!(folder.path().join("levels.csv").is_file());
    Ok(())
}

#[test]
fn a_finding_tells_what_and_where() -> Result<(), Error> {
    let audit = Auditor::default().path(data("faults/over-limit")).run()?;
    let findings: &[Finding] = audit.findings();
    let finding = &findings[0];
    let facts: (Severity, &'static str, Option<&str>, &str, u32) =
        (finding.severity(), finding.code(), finding.id(), finding.file(), finding.line());
    assert_eq!(facts, (Severity::Error, "over-limit", Some("l1"), "over-limit/1.json", 1));
    let message: &str = finding.message();
    assert_eq!(finding.to_string(), format!("over-limit/1.json:1: error[over-limit]: l1: {message}"));
    assert!(!audit.passed());
    Ok(())
}

#[test]
fn an_audit_that_cannot_run_is_an_error() {
    let error: Error = Auditor::new().path("no/such/folder").run().err().unwrap();
    assert!(error.to_string().contains("no/such/folder"));
    assert!(Auditor::new().path(data("faults/sound")).since("no-such-revision").run().is_err());
}
