//! `report.html`: one file that needs no network. Rust writes what is fixed, and `page.js` shows the data.

mod recording;

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::chart::svg::escape;
use super::{Folder, Material, summary};
use crate::words::printable;
use crate::{Audit, Error, Finding, Level};
use recording::Recorder;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// A larger audit lists only its first levels with findings.
const MOST_LEVELS: usize = 10_000;
const MOST_FINDINGS: usize = 2000;

pub fn write(material: &Material, folder: &Folder) -> Result<(), Error> {
    let audit = material.audit;
    // Every second piece of the template is a name. What is written in its place is never searched again.
    folder.file("report.html", |out| {
        TEMPLATE.split("@@").enumerate().try_for_each(|(index, piece)| match piece {
            _ if index % 2 == 0 => out.write_all(piece.as_bytes()),
            "style" => write!(out, "<style>\n{STYLE}</style>"),
            "script" => write!(out, "<script type=\"module\">\n{SCRIPT}</script>"),
            "verdict" => write!(
                out,
                "<p id=\"verdict\" class=\"passed-{}\">{}</p>",
                audit.passed(),
                summary::headline(audit)
            ),
            "packs" => packs(material, out),
            "data" => data(audit, out),
            _ => Err(io::Error::other(format!("the template has no part named {piece}"))),
        })
    })
}

fn packs(material: &Material, out: &mut dyn Write) -> io::Result<()> {
    for (pack, charts) in material.charted_packs() {
        let name = escape(pack.name());
        writeln!(out, "<section class=\"pack\" data-pack=\"{name}\" data-levels=\"{}\">", pack.levels.len())?;
        writeln!(out, "<p>Pack <b>{name}</b> has {}</p>", summary::verdicts(&pack.levels))?;
        writeln!(out, "{}</section>", charts.map(|charts| charts.campaign()).unwrap_or_default())?;
    }
    Ok(())
}

/// Without `<`, nothing in it can end the script element that holds it.
fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    out.write_all(if json.contains('<') { json.replace('<', "\\u003c") } else { json }.as_bytes())
}

fn data(audit: &Audit, out: &mut dyn Write) -> io::Result<()> {
    let total = audit.levels().count();
    let is_listed = |(_, level): &(usize, &Level)| total <= MOST_LEVELS || level.errors + level.warnings > 0;
    let levels = audit.packs.iter().flat_map(|pack| pack.levels.iter().enumerate()).filter(is_listed);
    let levels: Vec<(usize, &Level)> =
        levels.take(if total <= MOST_LEVELS { total } else { MOST_FINDINGS }).collect();
    let rows: HashMap<_, usize> = (levels.iter().enumerate())
        .map(|(row, (_, level))| {
            ((level.pack(), level.entry.source.shown.as_str(), Some(level.entry.ordinal)), row)
        })
        .collect();
    let ranked = audit.packs.iter().flat_map(|pack| summary::worst_paced(audit, pack).into_iter().zip(1..));
    let ranks: HashMap<*const Finding, usize> =
        ranked.map(|(findings, rank)| (std::ptr::from_ref(findings[0]), rank)).collect();
    let finding = |finding: &Finding| {
        json!({
            "severity": finding.severity(), "code": finding.code(), "pack": printable(&finding.pack),
            "id": finding.id().map(printable), "message": finding.message(),
            "where": format!("{}:{}", printable(finding.file()), finding.line()),
            "row": rows.get(&(finding.pack.as_str(), finding.file(), finding.ordinal)),
            "rank": ranks.get(&std::ptr::from_ref(finding)),
        })
    };
    let listed =
        audit.findings().iter().enumerate().filter(|(at, it)| *at < MOST_FINDINGS || it.weight.is_some());
    let findings: Vec<Value> = listed.map(|(_, it)| finding(it)).collect();

    let mut recorder = Recorder::default();
    write!(
        out,
        "<script id=\"data\" type=\"application/json\">{{\"total\":{total},\"totalFindings\":{},\"findings\":",
        audit.findings().len()
    )?;
    write_json(out, &findings)?;
    write!(out, ",\"levels\":[")?;
    for (row, &(place, level)) in levels.iter().enumerate() {
        writeln!(out, "{}", if row == 0 { "" } else { "," })?;
        write_json(out, &recorder.level(place, level))?;
    }
    write!(out, "],\"texts\":")?;
    write_json(out, &recorder.texts())?;
    write!(out, "}}</script>")
}
