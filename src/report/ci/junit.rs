//! `junit.xml`: a case for each level, and one for each failing finding that is about no level.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use super::super::chart::svg::escape;
use super::super::{Folder, Material};
use super::repository::Paths;
use crate::{Error, Finding, Severity};

struct Case<'a> {
    name: &'a str,
    file: String,
    failures: Vec<&'a Finding>,
}

pub fn write(material: &Material, folder: &Folder) -> Result<(), Error> {
    let audit = material.audit;
    let fails = |finding: &&Finding| {
        finding.severity() == Severity::Error || (audit.is_strict && finding.severity() == Severity::Warning)
    };
    let mut of_levels: HashMap<_, Vec<&Finding>> = HashMap::new();
    let mut others: Vec<&Finding> = Vec::new();
    for finding in audit.findings().iter().filter(fails) {
        match finding.ordinal {
            Some(ordinal) => {
                of_levels.entry((finding.pack.as_str(), finding.file(), ordinal)).or_default().push(finding)
            }
            None => others.push(finding),
        }
    }
    // Findings about the config belong to no pack.
    let packs = audit.packs.iter().map(|pack| (pack.name(), &pack.levels[..])).chain([("", &[][..])]);
    let mut paths = Paths::default();
    let mut suites: Vec<(&str, Vec<Case>)> = Vec::new();
    for (pack, levels) in packs {
        let mut cases = Vec::new();
        for level in levels {
            let source = &level.entry.source;
            let key = (pack, source.shown.as_str(), level.entry.ordinal);
            cases.push(Case {
                name: level.id(),
                file: paths.of(source).unwrap_or_else(|| source.shown.clone()),
                failures: of_levels.remove(&key).unwrap_or_default(),
            });
        }
        for &finding in others.iter().filter(|finding| finding.pack == pack) {
            cases.push(Case {
                name: finding.id().unwrap_or(finding.file()),
                file: paths.of(&finding.source).unwrap_or_else(|| finding.file().into()),
                failures: vec![finding],
            });
        }
        if !cases.is_empty() {
            suites.push((if pack.is_empty() { "config" } else { pack }, cases));
        }
    }

    folder.file("junit.xml", |out| {
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(
            out,
            "<testsuites name=\"levelaudit\" {}>",
            counts(suites.iter().flat_map(|(_, cases)| cases))
        )?;
        let mut names = HashSet::new();
        suites.iter().try_for_each(|(pack, cases)| suite(out, &escape(pack), cases, &mut names))?;
        writeln!(out, "</testsuites>")
    })
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case<'a>> + Clone) -> String {
    let failures = cases.clone().filter(|case| !case.failures.is_empty()).count();
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"0\"", cases.count())
}

/// GitLab drops a case whose name repeats, so a repeated one gets a number.
fn suite(out: &mut dyn Write, pack: &str, cases: &[Case], names: &mut HashSet<String>) -> io::Result<()> {
    writeln!(out, "<testsuite name=\"{pack}\" {}>", counts(cases.iter()))?;
    for case in cases {
        let mut name = escape(case.name);
        while !names.insert(name.clone()) {
            name = format!("{name} ({pack}, case {})", names.len() + 1);
        }
        write!(out, "<testcase classname=\"{pack}\" name=\"{name}\" file=\"{}\"", escape(&case.file))?;
        let Some(first) = case.failures.first() else {
            writeln!(out, "/>")?;
            continue;
        };
        let all: Vec<String> = case.failures.iter().map(|finding| escape(&finding.to_string())).collect();
        writeln!(
            out,
            "><failure type=\"{}\" message=\"{}\">{}</failure></testcase>",
            first.code(),
            escape(first.message()),
            all.join("\n")
        )?;
    }
    writeln!(out, "</testsuite>")
}
