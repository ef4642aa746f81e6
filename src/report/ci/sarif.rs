//! `audit.sarif`: SARIF 2.1.0, as GitHub's code scanning takes it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use super::super::Folder;
use super::{Located, locate};
use crate::finding::Code;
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
    let mut codes: Vec<Code> = located.iter().map(|it| it.finding.code).collect();
    codes.sort_unstable();
    codes.dedup();
    let rule = |code: &Code| {
        let meaning = code.explanation().split("\n\n").next().unwrap_or_default().replace('\n', " ");
        json!({
            "id": code.name(), "shortDescription": {"text": code.summary()}, "fullDescription": {"text": meaning},
            "help": {"text": code.explanation()}, "defaultConfiguration": {"level": code.default_severity()},
        })
    };
    let result = |it: &Located| {
        let uri = utf8_percent_encode(it.path(), RESERVED).to_string();
        json!({
            "ruleId": it.finding.code(), "level": it.finding.severity(), "message": {"text": plain(&it.message())},
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": it.finding.line()}}}],
            "partialFingerprints": {FINGERPRINT: it.fingerprint},
        })
    };
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "levelaudit", "rules": codes.iter().map(rule).collect::<Vec<_>>()}},
            "results": located.iter().map(result).collect::<Vec<_>>(),
        }],
    });
    folder.file("audit.sarif", |out| writeln!(out, "{log}"))
}
