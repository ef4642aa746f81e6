//! The page's files. Each is served at its path in `src`, so that the scripts can import each other.

use crate::puzzle::Games;
use crate::report::web;
use crate::rules::{Asset, assets};

const FILES: &[Asset] = assets![
    "editor/page/": "editor.css", "main.js", "api.js", "build.js", "builders.js", "controls.js", "current.js",
    "cursor.js", "curve.js", "dialogs.js", "disk.js", "drafts.js", "fields.js", "grid.js", "hand.js", "lacking.js",
    "lineage.js", "mends.js", "merge.js", "notices.js", "offers.js", "opening.js", "overwritten.js", "patch.js",
    "saving.js", "shelf.js", "swatches.js", "thumb.js", "toolbar.js", "typed.js", "typing.js", "values.js", "verdict.js"
];

/// Its media type and its text.
pub fn file(path: &str, games: &Games) -> Option<(&'static str, &'static str)> {
    if path.is_empty() {
        return Some(("text/html; charset=utf-8", include_str!("editor.html")));
    }
    let builders = games.all().into_iter().flat_map(|game| game.builder);
    let asset = [FILES, web::STYLES, web::SCRIPTS]
        .into_iter()
        .flatten()
        .chain(builders)
        .find(|it| it.path == path)?;
    let kind =
        if path.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Some((kind, asset.text))
}
