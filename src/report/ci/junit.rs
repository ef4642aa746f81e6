//! `junit.xml`: a case for each level, and one for each failing finding that is about no level.

use std::collections::{HashMap, HashSet};

use super::repository::Paths;
use crate::pack::Source;
use crate::report::folder::Folder;
use crate::words::{markup, printable};
use crate::{Audit, Error, Finding, Severity};

/// What was tested, where it is, and the findings that fail it.
type Case<'a> = (&'a str, &'a Source, Vec<&'a Finding>);

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let mildest = if audit.is_strict { Severity::Warning } else { Severity::Error };
    let failing = audit.findings().iter().filter(|finding| finding.severity() <= mildest);
    let mut of_levels: HashMap<_, Vec<&Finding>> = HashMap::new();
    for finding in failing.clone() {
        of_levels.entry(finding.level_key()).or_default().push(finding);
    }
    let packs = audit.packs.iter().map(|pack| (pack.name(), &pack.levels[..]));
    let mut writer = Writer::default();
    // A finding about the config has no pack.
    for (pack, levels) in packs.chain([("", &[][..])]) {
        let cases = levels.iter().map(|level| {
            (level.id(), &*level.entry.source, of_levels.remove(&level.key()).unwrap_or_default())
        });
        let others = failing.clone().filter(|it| it.ordinal.is_none() && it.pack == pack);
        let others = others.map(|it| (it.subject(), &*it.source, vec![it]));
        writer.suite(if pack.is_empty() { "config" } else { pack }, cases.chain(others).collect());
    }
    folder.file("junit.xml", &|out| {
        let (tests, failures) = (writer.names.len(), writer.failures);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<testsuites name="levelaudit" tests="{tests}" skipped="0" failures="{failures}" errors="0">"#
        )?;
        writeln!(out, "{}</testsuites>", writer.text)
    })
}

#[derive(Default)]
struct Writer<'a> {
    text: String,
    paths: Paths<'a>,
    /// Of the cases so far.
    names: HashSet<String>,
    failures: usize,
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    markup(&printable(text))
}

impl<'a> Writer<'a> {
    fn suite(&mut self, name: &str, cases: Vec<Case<'a>>) {
        if cases.is_empty() {
            return;
        }
        let (name, failures) =
            (escaped(name), cases.iter().filter(|(.., findings)| !findings.is_empty()).count());
        self.failures += failures;
        let counts = format!(r#"tests="{}" skipped="0" errors="0" failures="{failures}""#, cases.len());
        self.text += &format!("    <testsuite name=\"{name}\" {counts}>\n");
        cases.into_iter().for_each(|case| self.case(&name, case));
        self.text += "    </testsuite>\n";
    }

    fn case(&mut self, suite: &str, (subject, source, findings): Case<'a>) {
        // GitLab drops a case whose name repeats, so a repeated one gets a number.
        let mut name = escaped(subject);
        while !self.names.insert(name.clone()) {
            name = format!("{name} ({suite}, case {})", self.names.len() + 1);
        }
        let file = escaped(&self.paths.of(source).unwrap_or_else(|| source.shown.clone()));
        self.text += &format!(r#"        <testcase name="{name}" classname="{suite}" file="{file}""#);
        let Some(first) = findings.first() else { return self.text += "/>\n" };
        let lines: Vec<String> = findings.iter().map(|finding| escaped(&finding.to_string())).collect();
        let (message, code, all) = (escaped(first.message()), first.code(), lines.join("\n"));
        self.text +=
            &format!(">\n            <failure message=\"{message}\" type=\"{code}\">{all}</failure>\n");
        self.text += "        </testcase>\n";
    }
}
