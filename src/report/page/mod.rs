//! `report.html`: one file that needs no network. The template holds what is fixed, and `page.js` shows the data.

mod data;
mod recording;

use std::borrow::Cow;

use askama::Template;

use super::chart::Charts;
use super::{Folder, Material, campaign, summary};
use crate::Error;
use crate::game::players::MODEL;
use crate::words::printable;
use data::Data;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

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
    levels: usize,
    verdicts: String,
    shape: String,
    /// SVG, or nothing.
    chart: &'a str,
    /// How well people are predicted, and its SVG.
    people: Option<(String, String)>,
}

pub fn write(material: &Material, folder: &Folder) -> Result<(), Error> {
    let audit = material.audit;
    let packs = material.charted_packs().map(|(pack, charts)| Pack {
        name: printable(pack.name()),
        levels: pack.levels.len(),
        verdicts: summary::verdicts(&pack.levels),
        shape: printable(&campaign::sentences(audit, pack).join(" ")).into(),
        chart: charts.map_or("", Charts::campaign),
        people: pack
            .calibration
            .as_ref()
            .map(|it| (it.summary(), charts.and_then(Charts::people).unwrap_or_default())),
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
