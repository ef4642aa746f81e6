//! Draws a position in the terminal. Every cell carries its color's name, so it reads without color too.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::terminal::{BOLD, DIM};
use crate::finding::Area;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::puzzle::{Position, Puzzle};
use crate::report::palette::{self, Rgb};
use crate::words::{clip, printable};

const LONGEST_NAME: usize = 6;
const GAP: usize = 1;
/// A panel that would be wider than this gets narrower cells.
const SCREEN_WIDTH: usize = 80;
/// Room for the number of a grid's row.
const WIDEST_MARGIN: usize = 3;

pub struct Drawing {
    stage: Stage,
    names: Vec<String>,
    styles: Vec<Style>,
    item_marks: Vec<char>,
    cell_width: usize,
}

#[derive(Clone, Copy, Default)]
struct Drawn {
    cell: Cell,
    is_faulty: bool,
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
        let longest = names.iter().map(|name| name.width()).max().unwrap_or(0).max(1);
        let most_columns = stage.panels.iter().map(|panel| panel.columns).max().unwrap_or(0);
        let has_room = WIDEST_MARGIN + most_columns * (longest + 2) <= SCREEN_WIDTH;
        let cell_width = if has_room { longest + 2 } else { longest + 1 };
        let styles = palette::assign(&stage).into_iter().map(swatch).collect();
        Drawing { names, styles, item_marks: stage.item_marks(), cell_width, stage }
    }

    pub fn of_start(puzzle: &dyn Puzzle, helpers: usize) -> String {
        Drawing::new(puzzle.stage(helpers)).of(&*puzzle.start(helpers))
    }

    pub fn of(&self, position: &dyn Position) -> String {
        let mut cells = Vec::new();
        position.draw(&mut cells);
        self.with_faults(&cells, &position.status(), &[])
    }

    pub fn with_faults(&self, cells: &[Cell], status: &str, faults: &[Area]) -> String {
        let mut rest = cells;
        let mut panels = Vec::new();
        for (index, panel) in self.stage.panels.iter().enumerate() {
            let own = rest.split_off(..panel.rows * panel.columns).unwrap_or_default();
            let is_faulty =
                |at: usize| faults.iter().any(|it| it.holds(index, at / panel.columns, at % panel.columns));
            let own: Vec<Drawn> =
                own.iter().enumerate().map(|(at, &cell)| Drawn { cell, is_faulty: is_faulty(at) }).collect();
            panels.push(self.panel(panel, &own));
        }
        format!(
            "{}{DIM}{}{DIM:#}\n",
            self.side_by_side(panels),
            self.caption(status, cells, !faults.is_empty())
        )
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

    fn caption(&self, status: &str, cells: &[Cell], has_faults: bool) -> String {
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
        if cells.iter().any(|cell| cell.is_closed()) {
            key.push("╳ = closed".into());
        }
        if has_faults {
            key.push("! = at fault".into());
        }
        let mut caption = status.to_owned();
        if !key.is_empty() {
            caption += &format!(" ({})", key.join(", "));
        }
        let lines = [&caption].into_iter().chain(&self.stage.notes);
        lines.map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }

    fn cell(&self, &Drawn { cell, is_faulty }: &Drawn, vacant: &str) -> Span {
        let (name, style) = match cell.color().map(usize::from) {
            Some(color) => (self.names[color].as_str(), self.styles[color]),
            None if cell.is_closed() && !vacant.is_empty() => ("╳", BOLD),
            None => (vacant, DIM),
        };
        let text = match cell.item() {
            Some(item) => format!("{name}{}", self.item_marks[usize::from(item)]),
            None if cell.is_hidden() => format!("{name}?"),
            None => name.into(),
        };
        if is_faulty {
            return centered(&format!("{text}!"), self.cell_width, style.bold().underline());
        }
        centered(&text, self.cell_width, style)
    }

    fn row(&self, cells: &[Drawn], vacant: &str) -> Span {
        joined(cells.iter().map(|cell| self.cell(cell, vacant)))
    }

    /// Every second one, where they would run together.
    fn column_numbers(&self, columns: usize) -> Span {
        let digits = columns.saturating_sub(1).to_string().len();
        let step = if digits < self.cell_width { 1 } else { 2 };
        joined((0..columns).map(|column| {
            let number = if column % step == 0 { column.to_string() } else { String::new() };
            centered(&number, self.cell_width, DIM)
        }))
    }

    fn panel(&self, panel: &Panel, cells: &[Drawn]) -> Vec<Span> {
        let width = panel.columns * self.cell_width;
        let rows = cells.chunks(panel.columns.max(1));
        let mut lines = Vec::new();
        match panel.frame {
            Frame::Vessel => {
                let wall =
                    plain(if cells.iter().any(|drawn| drawn.cell.is_closed()) { "╳" } else { "│" });
                lines.extend(rows.map(|cells| joined([wall.clone(), self.row(cells, ""), wall.clone()])));
                lines.push(plain(&format!("╰{}╯", "─".repeat(width))));
            }
            Frame::Grid => {
                let digits = panel.rows.saturating_sub(1).to_string().len();
                for (number, cells) in rows.enumerate() {
                    let margin = centered(&format!("{number:>digits$}"), digits + 1, DIM);
                    lines.push(joined([margin, self.row(cells, "·")]));
                }
                lines.push(joined([plain(&" ".repeat(digits + 1)), self.column_numbers(panel.columns)]));
            }
            Frame::Bare => {
                lines.extend(rows.map(|cells| joined([plain("  "), self.row(cells, "")])));
                lines.push(plain(""));
            }
        }
        lines.push(centered(&panel.label, width + 2, BOLD));
        lines.extend(panel.note.map(|note| centered(note, width + 2, DIM)));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawing(panels: Vec<Panel>) -> Drawing {
        Drawing::new(Stage { panels, colors: vec!["$".into()], ..Stage::default() })
    }

    /// A grid that is empty but for its last cell.
    fn grid_lines(columns: usize, rows: usize) -> Vec<String> {
        let drawing = drawing(vec![Panel::new(Frame::Grid, rows, columns)]);
        let mut cells = vec![Drawn::default(); columns * rows];
        cells[columns * rows - 1].cell = Cell::new(Some(0), None, false);
        let text = drawing.side_by_side(vec![drawing.panel(&drawing.stage.panels[0], &cells)]);
        let unstyled = anstream::adapter::strip_str(&text).to_string();
        unstyled.lines().map(|line| line.trim_end().into()).collect()
    }

    #[test]
    fn a_small_grid_is_numbered_along_both_sides() {
        assert_eq!(grid_lines(3, 2), ["0  ·  ·  ·", "1  ·  ·  $", "   0  1  2", ""]);
    }

    #[test]
    fn a_large_grid_fits_the_screen_and_its_numbers_stay_apart() {
        let lines = grid_lines(31, 30);
        assert!(lines.iter().all(|line| line.width() <= SCREEN_WIDTH));
        assert!(lines[29].starts_with("29 · · ") && lines[30].ends_with("26  28  30"));
        assert_eq!(lines[29].chars().position(|c| c == '$'), lines[30].find("30"));
    }

    #[test]
    fn a_stage_with_no_panels_takes_no_lines() {
        assert_eq!(drawing(Vec::new()).side_by_side(Vec::new()), "");
    }
}
