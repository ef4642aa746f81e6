//! Draws a position in the terminal. Every cell carries its color's name, so it reads without color too.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::terminal::{BOLD, DIM};
use crate::game::Position;
use crate::game::stage::{Cell, Frame, Panel, Stage};
use crate::report::palette::{self, Rgb};
use crate::words::{clip, printable};

const LONGEST_NAME: usize = 6;
const GAP: usize = 1;

pub struct Drawing {
    stage: Stage,
    names: Vec<String>,
    styles: Vec<Style>,
    item_marks: Vec<char>,
    cell_width: usize,
}

/// A piece of a line.
#[derive(Clone, Default)]
struct Span {
    styled: String,
    /// In the terminal's columns.
    width: usize,
}

fn centered(text: &str, width: usize, style: Style) -> Span {
    let spare = width.saturating_sub(text.width());
    let left = " ".repeat(spare / 2);
    let right = " ".repeat(spare - spare / 2);
    let styled = if text.is_empty() {
        left + &right
    } else if style.get_bg_color().is_some() {
        format!("{style}{left}{text}{right}{style:#}")
    } else {
        format!("{left}{style}{text}{style:#}{right}")
    };
    Span { styled, width: width.max(text.width()) }
}

fn joined(spans: impl IntoIterator<Item = Span>) -> Span {
    let mut line = Span::default();
    for span in spans {
        line.styled += &span.styled;
        line.width += span.width;
    }
    line
}

fn plain(text: &str) -> Span {
    Span { styled: text.into(), width: text.width() }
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
        let mut panels = Vec::new();
        for panel in &self.stage.panels {
            let own = rest.split_off(..panel.rows * panel.columns).unwrap_or_default();
            panels.push(self.panel(panel, own));
        }
        format!("{}{DIM}{}{DIM:#}\n", self.side_by_side(panels), self.caption(position, &cells))
    }

    /// Puts each panel's lines in its place on the stage.
    fn side_by_side(&self, panels: Vec<Vec<Span>>) -> String {
        let places = self.stage.arrange();
        let columns = places.iter().map(|(column, _)| column + 1).max().unwrap_or(0);
        let mut widths = vec![0; columns];
        let mut rows: Vec<Vec<Span>> = Vec::new();
        for (lines, (column, top)) in panels.into_iter().zip(places) {
            rows.resize(rows.len().max(top + lines.len()), vec![Span::default(); columns]);
            for (row, span) in rows[top..].iter_mut().zip(lines) {
                widths[column] = widths[column].max(span.width);
                row[column] = span;
            }
        }
        let mut text = String::new();
        for row in rows {
            let mut line = String::new();
            for (span, width) in row.iter().zip(&widths) {
                line += &span.styled;
                line += &" ".repeat(width + GAP - span.width);
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    fn caption(&self, position: &dyn Position, cells: &[Cell]) -> String {
        let mut key = Vec::new();
        for (short, name) in self.names.iter().zip(&self.stage.colors) {
            if short != name {
                key.push(format!("{short} = {}", clip(name)));
            }
        }
        for (mark, item) in self.item_marks.iter().zip(&self.stage.items) {
            key.push(format!("{mark} = {item}"));
        }
        if cells.iter().any(|cell| cell.is_hidden()) {
            key.push("? = hidden from the player".into());
        }
        let mut caption = position.status();
        if !key.is_empty() {
            caption += &format!(" ({})", key.join(", "));
        }
        printable(&caption).into_owned()
    }

    fn cell(&self, cell: &Cell, vacant: &str) -> Span {
        let (name, style) = match cell.color().map(usize::from) {
            Some(color) => (self.names[color].as_str(), self.styles[color]),
            None => (vacant, DIM),
        };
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
