//! The pictures of a game that draws its positions as rows of characters.

use crate::doc::Node;
use crate::picture::Picture;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::sorting::sorted_set;

/// A larger drawing is cut off.
const LONGEST_SIDE: usize = 100;
const MOST_TILES: usize = 100;
/// Stands for a character that is neither one of the game's tiles nor in the start's drawing.
const OTHER_TILE: char = '?';

pub fn stage(paints: &[(char, &str)], start: &[String]) -> Stage {
    stage_for_all(paints, std::iter::once(start))
}

pub fn stage_for_all<'d>(
    paints: &[(char, &str)],
    drawings: impl Iterator<Item = &'d [String]> + Clone,
) -> Stage {
    let rows = drawings.clone().flatten();
    // In one fixed order, so that a character has the same color in levels that use the same ones.
    let drawn = sorted_set(rows.clone().flat_map(|row| row.chars()));
    let mut tiles = Vec::new();
    for tile in paints.iter().map(|&(tile, _)| tile).chain(drawn) {
        if tile != ' ' && tile != OTHER_TILE && !tiles.contains(&tile) && tiles.len() < MOST_TILES {
            tiles.push(tile);
        }
    }
    tiles.push(OTHER_TILE);
    let tallest = drawings.map(<[_]>::len).max().unwrap_or(0);
    let widest = rows.map(|row| row.chars().count()).max().unwrap_or(0);
    let grid = Panel::new(Frame::Grid, tallest.min(LONGEST_SIDE), widest.min(LONGEST_SIDE));
    let paint = |tile: &char| paints.iter().find(|(known, _)| known == tile).map_or("", |(_, paint)| paint);
    Stage {
        panels: if widest > 0 { vec![grid] } else { Vec::new() },
        colors: tiles.iter().map(char::to_string).collect(),
        paints: tiles.iter().map(|tile| paint(tile).into()).collect(),
        ..Stage::default()
    }
}

pub fn paint(stage: &Stage, drawing: &[String], cells: &mut Vec<Cell>) {
    let cell = |tile: char| {
        let index =
            stage.colors.iter().position(|known| known.starts_with(tile)).unwrap_or(stage.colors.len() - 1);
        Cell::new((tile != ' ').then_some(index as u8), None, false)
    };
    let Some(grid) = stage.panels.first() else { return };
    for row in 0..grid.rows {
        let mut tiles = drawing.get(row).map_or("", String::as_str).chars();
        cells.extend((0..grid.columns).map(|_| cell(tiles.next().unwrap_or(' '))));
    }
}

/// Only for a layout that is such rows too.
pub fn portray(paints: &[(char, &str)], layout: Node) -> Option<Picture> {
    let rows = layout.elements().take(LONGEST_SIDE).map(|row| row.as_text().map(String::from));
    let rows = rows.collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty() && !paints.is_empty())?;
    let mut picture = Picture { stage: stage(paints, &rows), cells: Vec::new() };
    paint(&picture.stage, &rows, &mut picture.cells);
    Some(picture)
}
