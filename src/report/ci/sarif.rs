//! `audit.sarif`: SARIF 2.1.0, as GitHub's code scanning takes it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::located::{Located, locate};
use crate::finding::Code;
use crate::report::folder::Folder;
use crate::sorting::sorted_set;
use crate::{Audit, Error};

const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Not `primaryLocationLineHash`: `upload-sarif` works that out itself, and warns of any other value there.
const FINGERPRINT: &str = "levelaudit/v1";

/// A message's `[text](target)` would be a link, and its `{0}` a placeholder.
fn plain(message: &str) -> String {
    message.replace("](", "] (").replace('{', "{{").replace('}', "}}")
}

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let located = locate(audit);
    let codes = sorted_set(located.iter().map(|it| it.finding.code));
    let rules: Vec<Value> = codes.into_iter().map(rule).collect();
    let results: Vec<Value> = located.iter().map(result).collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": {"name": "levelaudit", "rules": rules}}, "results": results}],
    });
    folder.file("audit.sarif", &|out| writeln!(out, "{log}"))
}

fn rule(code: Code) -> Value {
    let first_paragraph = code.explanation().split("\n\n").next().unwrap_or_default();
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary()},
        "fullDescription": {"text": first_paragraph.replace('\n', " ")},
        "help": {"text": code.explanation()},
        "defaultConfiguration": {"level": code.default_severity()},
    })
}

fn result(located: &Located) -> Value {
    let finding = located.finding;
    let uri = utf8_percent_encode(located.path(), RESERVED).to_string();
    let place = json!({"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line()}});
    json!({
        "ruleId": finding.code(),
        "level": finding.severity(),
        "message": {"text": plain(&located.message())},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {FINGERPRINT: located.fingerprint},
    })
}
