//! `audit.json`: the rows of the CSV files, one to a line, each level's solution and each finding's suggestion.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::chapter::Chapter;
use super::columns::{self, Column};
use super::folder::{Folder, write_rows};
use super::variants;
use crate::audit::AuditedPack;
use crate::audit::calibration::Score;
use crate::players::MODEL;
use crate::words::significant;
use crate::{Audit, Error, Finding, Level};

pub const FILE_NAME: &str = "audit.json";
pub const FORMAT: u32 = 1;

/// What the CSV files have no room for.
const SOLUTIONS: &[Column<Level>] =
    &[("solution", |level| solution(level, false)), ("helper_solution", |level| solution(level, true))];
const SUGGESTION: &[Column<Finding>] = &[("suggestion", |finding| json!(finding.suggestion()))];

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    folder.file(FILE_NAME, &|out| print(audit, out))
}

pub fn print(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"format\": {FORMAT}, \"passed\": {}", audit.passed())?;
    rows(out, "levels", [columns::LEVELS, SOLUTIONS], audit.levels())?;
    rows(out, "chapters", [columns::CHAPTERS, &[]], Chapter::all(audit).iter())?;
    rows(out, "findings", [columns::FINDINGS, SUGGESTION], audit.findings().iter())?;
    write!(out, ",\n\"calibration\": {}", calibration(audit))?;
    write!(out, ",\n\"unlisted_findings\": {}", unlisted_findings(audit))?;
    rows(out, "variants", [&variants::columns(), &[]], variants::all(audit).iter())?;
    writeln!(out, "}}")
}

/// Those that `most_findings` keeps out of `findings`.
fn unlisted_findings(audit: &Audit) -> Value {
    let all = audit.packs.iter().flat_map(|pack| &pack.unlisted);
    all.map(|it| json!({"severity": it.severity, "code": it.code, "pack": it.pack, "id": it.id})).collect()
}

/// The figures of the pack with the most played levels, and then each pack's.
fn calibration(audit: &Audit) -> Value {
    let of_pack = |pack: &AuditedPack| {
        let calibration = pack.calibration.as_ref()?;
        let figures = |score: Option<Score>| json!({"rank_correlation": score.and_then(|it| it.rank_correlation), "mean_error": score.map(|it| it.mean_error)});
        let model = figures(calibration.model);
        Some(json!({
            "pack": pack.name(),
            "model": MODEL,
            "levels": calibration.levels,
            "enough_data": calibration.has_enough_data(),
            "rank_correlation": model["rank_correlation"],
            "mean_error": model["mean_error"],
            "coverage": calibration.coverage.map(|share| significant(share, 3)),
            "length_alone": figures(calibration.length_alone),
            "summary": calibration.summary(),
        }))
    };
    let packs: Vec<Value> = audit.packs.iter().filter_map(of_pack).collect();
    let Some(mut main) = packs.iter().rev().max_by_key(|pack| pack["levels"].as_u64()).cloned() else {
        return Value::Null;
    };
    main["packs"] = packs.into();
    main
}

/// The win with the fewest helpers, if that has any or none as `is_helped` says.
fn solution(level: &Level, is_helped: bool) -> Value {
    match (&level.entry.puzzle, level.outcome.easiest_win()) {
        (Some(puzzle), Some((helpers, moves))) if (helpers > 0) == is_helped => {
            moves.iter().map(|&step| puzzle.write_move(step)).collect()
        }
        _ => Value::Null,
    }
}

fn rows<'a, R: Sync + 'a>(
    out: &mut dyn Write,
    name: &str,
    columns: [&[Column<R>]; 2],
    rows: impl Iterator<Item = &'a R>,
) -> io::Result<()> {
    write!(out, ",\n\"{name}\": [")?;
    let rows: Vec<&R> = rows.collect();
    // Each name is escaped once, not once for each row.
    let with_key = |(at, (name, value)): (usize, &Column<R>)| {
        (format!("{}{}:", if at == 0 { '{' } else { ',' }, json!(name)), *value)
    };
    let columns: Vec<_> = columns.into_iter().flatten().enumerate().map(with_key).collect();
    write_rows(out, rows.len(), &|out, range| {
        for index in range {
            out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
            for (key, value) in &columns {
                out.write_all(key.as_bytes())?;
                serde_json::to_writer(&mut *out, &value(rows[index]))?;
            }
            out.push(b'}');
        }
        Ok(())
    })?;
    write!(out, "\n]")
}
