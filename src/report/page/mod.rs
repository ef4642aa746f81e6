//! `report.html`: one file that needs no network. `page.html` holds what is fixed, with `{{slots}}` that are
//! filled in their order, and the scripts show the data.

mod data;

use std::io::Write;

use super::chart::{Charts, NARROW, WIDE, funnel};
use super::{Folder, campaign, summary, web};
use crate::audit::AuditedPack;
use crate::players::MODEL;
use crate::rules::{Asset, assets};
use crate::words::{markup, printable};
use crate::{Audit, Error};

const STYLES: &[Asset] = assets!["report/page/": "page.css"];
/// Each comes after those that it imports.
const SCRIPTS: &[Asset] = assets!["report/page/": "data.js", "address.js", "findings.js", "arms.js", "table.js", "level.js", "page.js"];

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    folder.file("report.html", &|out| {
        let mut rest = include_str!("page.html");
        let mut fill = |out: &mut dyn Write, slot: &str, filling: &str| {
            let (before, after) = rest.split_once(&format!("{{{{{slot}}}}}")).unwrap_or((rest, ""));
            rest = after;
            write!(out, "{before}{filling}")
        };
        fill(out, "style", &String::from_iter(web::STYLES.iter().chain(STYLES).map(|asset| asset.text)))?;
        fill(out, "passed", &audit.passed().to_string())?;
        fill(out, "headline", &markup(&summary::headline(audit)))?;
        fill(out, "packs", &String::from_iter(audit.packs.iter().map(|pack| section(audit, pack))))?;
        fill(out, "model", MODEL)?;
        // It is most of the page, so it goes straight to the file.
        fill(out, "data", "")?;
        data::write(audit, out)?;
        fill(out, "script", &script())?;
        out.write_all(rest.as_bytes())
    })
}

/// A file can't load modules, so they run as one. Each import is one line, and no two declare one name.
fn script() -> String {
    let lines = web::SCRIPTS.iter().chain(SCRIPTS).flat_map(|asset| asset.text.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

fn section(audit: &Audit, pack: &AuditedPack) -> String {
    let charts = Charts::of(audit, pack);
    let figures = |shows: &str, draw: &dyn Fn(f64) -> Option<String>| -> String {
        let figure = |(class, width)| {
            let svg = draw(width)?;
            Some(format!("<figure class=\"chart {class}\" data-shows=\"{shows}\">{svg}</figure>\n"))
        };
        [("wide", WIDE), ("narrow", NARROW)].into_iter().filter_map(figure).collect()
    };
    let name = markup(&printable(pack.name()));
    let sentences = markup(&printable(
        &[vec![summary::verdicts(&pack.levels)], campaign::shape(audit, pack)].concat().join(" "),
    ));
    let calibration = pack.calibration.as_ref().map(|it| format!("<p>{}</p>\n", markup(&it.summary())));
    format!(
        "<section class=\"pack card\" data-pack=\"{name}\">\n<p>Pack <b>{name}</b> has {sentences}</p>\n{}{}{}{}</section>\n",
        figures("plotted", &|width| Some(charts.as_ref()?.campaign(width))),
        figures("reached", &|width| funnel(audit, pack, width)),
        figures("people", &|width| charts.as_ref()?.people(width)),
        calibration.unwrap_or_default()
    )
}
