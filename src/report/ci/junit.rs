//! `junit.xml`: a case for each level, and one for each failing finding that is about no level.
//!
//! quick-junit drops most control characters, so two IDs could become one, and it lets through U+FFFF, which XML
//! forbids. So users' text is made printable first.

use std::collections::{HashMap, HashSet};
use std::io;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::repository::Paths;
use crate::pack::Source;
use crate::report::{Folder, Material};
use crate::words::printable;
use crate::{Audit, Error, Finding, Level, Severity};

pub fn write(material: &Material, folder: &Folder) -> Result<(), Error> {
    let mut suites = Suites::of(material.audit);
    for pack in &material.audit.packs {
        suites.add(pack.name(), &pack.levels);
    }
    suites.add(NO_PACK, &[]);
    folder.file("junit.xml", |out| suites.report.serialize(out).map_err(io::Error::other))
}

/// The pack of a finding about the config.
const NO_PACK: &str = "";

struct Suites<'a> {
    report: Report,
    /// The failing findings by pack, file, and the level's place in that file.
    of_levels: HashMap<(&'a str, &'a str, usize), Vec<&'a Finding>>,
    of_no_level: Vec<&'a Finding>,
    paths: Paths<'a>,
    case_names: HashSet<String>,
}

impl<'a> Suites<'a> {
    fn of(audit: &'a Audit) -> Self {
        let fails = |finding: &&Finding| match finding.severity() {
            Severity::Error => true,
            Severity::Warning => audit.is_strict,
            Severity::Note => false,
        };
        let mut of_levels: HashMap<_, Vec<_>> = HashMap::new();
        let mut of_no_level = Vec::new();
        for finding in audit.findings().iter().filter(fails) {
            match finding.ordinal {
                Some(ordinal) => {
                    let level = (finding.pack.as_str(), finding.file(), ordinal);
                    of_levels.entry(level).or_default().push(finding);
                }
                None => of_no_level.push(finding),
            }
        }
        let report = Report::new("levelaudit");
        Suites { report, of_levels, of_no_level, paths: Paths::default(), case_names: HashSet::new() }
    }

    fn add(&mut self, pack: &'a str, levels: &'a [Level]) {
        let name = printable(if pack == NO_PACK { "config" } else { pack });
        let mut suite = TestSuite::new(&name);
        suite.test_cases.reserve_exact(levels.len());
        for level in levels {
            let source = &level.entry.source;
            let key = (pack, source.shown.as_str(), level.entry.ordinal);
            let failures = self.of_levels.remove(&key).unwrap_or_default();
            suite.add_test_case(self.case(&name, level.id(), source, &failures));
        }
        let others: Vec<&Finding> = self.of_no_level.iter().copied().filter(|it| it.pack == pack).collect();
        for finding in others {
            let subject = finding.id().unwrap_or(finding.file());
            suite.add_test_case(self.case(&name, subject, &finding.source, &[finding]));
        }
        if suite.tests > 0 {
            self.report.add_test_suite(suite);
        }
    }

    fn case(&mut self, suite: &str, subject: &str, source: &'a Source, failures: &[&Finding]) -> TestCase {
        // GitLab drops a case whose name repeats, so a repeated one gets a number.
        let mut name = printable(subject).into_owned();
        while !self.case_names.insert(name.clone()) {
            name = format!("{name} ({suite}, case {})", self.case_names.len() + 1);
        }
        let file = self.paths.of(source).unwrap_or_else(|| source.shown.clone());
        let mut case = TestCase::new(name, status(failures));
        case.set_classname(suite);
        case.extra.insert("file".into(), printable(&file).into());
        case
    }
}

fn status(failures: &[&Finding]) -> TestCaseStatus {
    let Some(first) = failures.first() else { return TestCaseStatus::success() };
    let lines: Vec<String> = failures.iter().map(|finding| printable(&finding.to_string()).into()).collect();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(first.code()).set_message(printable(first.message())).set_description(lines.join("\n"));
    status
}
