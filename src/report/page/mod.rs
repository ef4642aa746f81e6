//! `report.html`: one file that needs no network. The template holds what is fixed, and the scripts show the data.

mod data;
mod row;

use std::borrow::Cow;

use askama::Template;

use super::chart::NARROW;
use super::{Folder, Material, campaign, summary, web};
use crate::Error;
use crate::audit::calibration::Calibration;
use crate::players::MODEL;
use crate::rules::{Asset, assets};
use crate::words::printable;
use data::Data;

const STYLES: &[Asset] = assets!["report/page/": "page.css"];
/// Each comes after those that it imports.
const SCRIPTS: &[Asset] =
    assets!["report/page/": "data.js", "address.js", "findings.js", "table.js", "level.js", "page.js"];

#[derive(Template)]
#[template(path = "report/page/page.html")]
struct Page<'a> {
    passed: bool,
    headline: String,
    packs: Vec<Pack<'a>>,
    /// JSON with no `<` or `>`, so nothing in it can end the script element that holds it.
    data: String,
}

struct Pack<'a> {
    name: Cow<'a, str>,
    verdicts: String,
    shape: String,
    /// SVG, for a wide window and for a narrow one.
    curve: Option<(&'a str, String)>,
    /// How well people are predicted.
    calibration: Option<String>,
    people: Option<(&'a str, String)>,
}

impl Page<'_> {
    fn style(&self) -> String {
        web::STYLES.iter().chain(STYLES).map(|asset| asset.text).collect()
    }

    /// A file can't load modules, so they run as one. Each import is one line, and no two declare one name.
    fn script(&self) -> String {
        let lines = web::SCRIPTS.iter().chain(SCRIPTS).flat_map(|asset| asset.text.split_inclusive('\n'));
        lines.filter(|line| !line.starts_with("import ")).collect()
    }
}

pub fn write(material: &Material, folder: &Folder) -> Result<(), Error> {
    let audit = material.audit;
    let packs = material.charted_packs().map(|(pack, charts)| Pack {
        name: printable(pack.name()),
        verdicts: summary::verdicts(&pack.levels),
        shape: printable(&campaign::sentences(audit, pack).join(" ")).into(),
        curve: charts.map(|charts| (charts.campaign(), charts.draw_campaign(NARROW))),
        calibration: pack.calibration.as_ref().map(Calibration::summary),
        people: charts.and_then(|charts| charts.people().zip(charts.draw_people(NARROW))),
    });
    folder.file("report.html", |out| {
        let page = Page {
            passed: audit.passed(),
            headline: summary::headline(audit),
            packs: packs.collect(),
            // askama's `json` filter writes a token at a time, which slows a whole audit by a twentieth.
            data: serde_json::to_string(&Data::of(audit))?.replace('<', "\\u003c").replace('>', "\\u003e"),
        };
        page.write_into(out)?;
        writeln!(out)
    })
}
