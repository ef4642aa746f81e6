//! Draws a position in the terminal. Every cell carries its color's name, so it reads without color too.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::terminal::{BOLD, DIM};
use crate::game::Position;
use crate::game::stage::{Cell, Frame, Panel, Stage};
use crate::report::palette::{self, Rgb};
use crate::words::printable;

const LONGEST_NAME: usize = 6;
const GAP: usize = 1;

pub struct Drawing {
    stage: Stage,
    names: Vec<String>,
    styles: Vec<Style>,
    item_marks: Vec<char>,
    cell_width: usize,
}

/// A piece of a line, and the columns that it takes up.
#[derive(Clone, Default)]
struct Span(String, usize);

fn centered(text: &str, width: usize, style: Style) -> Span {
    let spare = width.saturating_sub(text.width());
    let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare - spare / 2));
    let styled = match style.get_bg_color() {
        _ if text.is_empty() => left + &right,
        Some(_) => format!("{style}{left}{text}{right}{style:#}"),
        None => format!("{left}{style}{text}{style:#}{right}"),
    };
    Span(styled, width.max(text.width()))
}

fn joined(spans: impl IntoIterator<Item = Span>) -> Span {
    spans.into_iter().fold(Span::default(), |line, span| Span(line.0 + &span.0, line.1 + span.1))
}

fn plain(text: &str) -> Span {
    Span(text.into(), text.width())
}

/// The nearest of the 216 colors that every color terminal has.
fn swatch(color: Rgb) -> Style {
    let [red, green, blue] = color.map(|level| if level < 48 { 0 } else { (level.max(75) - 35) / 40 });
    let ink = Ansi256Color(if palette::is_light(color) { 16 } else { 231 });
    ink.on(Ansi256Color(16 + 36 * red + 6 * green + blue))
}

impl Drawing {
    pub fn new(stage: Stage) -> Self {
        let names = stage.short_names(LONGEST_NAME);
        let cell_width = names.iter().map(|name| name.width()).max().unwrap_or(0) + 2;
        let styles = palette::assign(stage.paints()).into_iter().map(swatch).collect();
        Drawing { names, styles, item_marks: stage.item_marks(), cell_width, stage }
    }

    pub fn of(&self, position: &dyn Position) -> String {
        let mut cells = Vec::new();
        position.draw(&mut cells);
        let mut rest = &cells[..];
        let panels: Vec<Vec<Span>> = (self.stage.panels.iter())
            .map(|panel| self.panel(panel, rest.split_off(..panel.rows * panel.columns).unwrap_or_default()))
            .collect();

        let places = self.stage.arrange();
        let mut widths = vec![0; places.iter().map(|place| place.0 + 1).max().unwrap_or(0)];
        let mut grid: Vec<Vec<Span>> = Vec::new();
        for (lines, (column, top)) in panels.into_iter().zip(places) {
            grid.resize(grid.len().max(top + lines.len()), vec![Span::default(); widths.len()]);
            for (row, span) in grid[top..].iter_mut().zip(lines) {
                widths[column] = widths[column].max(span.1);
                row[column] = span;
            }
        }
        let line = |row: &Vec<Span>| {
            let padded = row
                .iter()
                .zip(&widths)
                .map(|(span, width)| format!("{}{}", span.0, " ".repeat(width + GAP - span.1)));
            padded.collect::<String>().trim_end().to_owned() + "\n"
        };
        format!(
            "{}{DIM}{}{DIM:#}\n",
            grid.iter().map(line).collect::<String>(),
            self.caption(position, &cells)
        )
    }

    fn caption(&self, position: &dyn Position, cells: &[Cell]) -> String {
        let shortened = self.names.iter().zip(&self.stage.colors).filter(|(short, name)| short != name);
        let mut key: Vec<String> =
            shortened.map(|(short, name)| format!("{short} = {}", crate::words::clip(name))).collect();
        key.extend(
            self.item_marks.iter().zip(&self.stage.items).map(|(mark, item)| format!("{mark} = {item}")),
        );
        key.extend(cells.iter().any(|cell| cell.is_hidden()).then(|| "? = hidden from the player".into()));
        let key = if key.is_empty() { String::new() } else { format!(" ({})", key.join(", ")) };
        printable(&format!("{}{key}", position.status())).into_owned()
    }

    fn cell(&self, cell: &Cell, vacant: &str) -> Span {
        let (name, style) = cell.color().map_or((vacant, DIM), |color| {
            (&self.names[usize::from(color)], self.styles[usize::from(color)])
        });
        let text = match cell.item() {
            Some(item) => format!("{name}{}", self.item_marks[usize::from(item)]),
            None if cell.is_hidden() => format!("{name}?"),
            None => name.into(),
        };
        centered(&text, self.cell_width, style)
    }

    fn panel(&self, panel: &Panel, cells: &[Cell]) -> Vec<Span> {
        let width = panel.columns * self.cell_width;
        let rows = cells.chunks(panel.columns);
        let row = |cells: &[Cell], vacant| joined(cells.iter().map(|cell| self.cell(cell, vacant)));
        let mut lines: Vec<Span> = match panel.frame {
            Frame::Vessel => {
                let floor = plain(&format!("╰{}╯", "─".repeat(width)));
                rows.map(|cells| joined([plain("│"), row(cells, ""), plain("│")])).chain([floor]).collect()
            }
            Frame::Grid => {
                let numbers =
                    (0..panel.columns).map(|column| centered(&column.to_string(), self.cell_width, DIM));
                let numbered =
                    |(at, cells): (usize, _)| joined([centered(&at.to_string(), 2, DIM), row(cells, "·")]);
                rows.enumerate().map(numbered).chain([joined([plain("  "), joined(numbers)])]).collect()
            }
            Frame::Bare => {
                rows.map(|cells| joined([plain("  "), row(cells, "")])).chain([plain("")]).collect()
            }
        };
        lines.push(centered(&panel.label, width + 2, BOLD));
        lines.extend(panel.note.map(|note| centered(note, width + 2, DIM)));
        lines
    }
}
