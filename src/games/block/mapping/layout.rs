//! A board that has been put together, and its native form with its items and hits.

use super::square::Square;
use crate::doc::Builder;
use crate::fields::{Field, Type};
use crate::games::block::fields::{ITEMS, of_cells};
use crate::sorting::Sorting;

#[derive(Default)]
pub struct Layout<'a> {
    /// Top first.
    rows: Vec<Vec<Square<'a>>>,
    /// Each of the studio's colors, with its letter.
    letters: Vec<(String, char)>,
}

/// A color that is a letter keeps it. A number from 1 gets that letter of the alphabet, and a word its initial.
fn letters(rows: &[Vec<Square>]) -> Vec<(String, char)> {
    let mut names: Vec<&String> = rows.iter().flatten().filter_map(|square| square.color.as_ref()).collect();
    names.order_by_key(|&name| (name.chars().count() > 1 || !name.starts_with(char::is_alphabetic), name));
    names.dedup();
    let mut letters: Vec<(String, char)> = Vec::new();
    for name in names {
        let numbered = name.parse::<usize>().ok().and_then(|number| ('a'..='z').nth(number.checked_sub(1)?));
        let initial = name.chars().next().filter(|it| it.is_alphabetic());
        // Latin Extended-A has more letters than a board has cells.
        let mut choices = numbered.or(initial).into_iter().chain('a'..='z').chain('\u{100}'..='\u{17f}');
        let letter = choices.find(|letter| letters.iter().all(|(_, taken)| taken != letter));
        letters.push((name.clone(), letter.unwrap_or('a')));
    }
    letters
}

impl<'a> Layout<'a> {
    pub fn new(rows: Vec<Vec<Square<'a>>>) -> Self {
        Layout { letters: letters(&rows), rows }
    }

    pub fn letter(&self, color: &str) -> Option<char> {
        self.letters.iter().find(|(name, _)| name == color).map(|&(_, letter)| letter)
    }

    /// The name of each item on the board.
    pub fn items(&mut self) -> impl Iterator<Item = &mut String> {
        self.rows.iter_mut().flatten().filter_map(|square| square.marks.get_mut(ITEMS.name))
    }

    pub fn write(&self, native: &mut Builder) {
        let letter = |square: &Square| square.color.as_ref().and_then(|it| self.letter(it)).unwrap_or('.');
        native.at(self.rows[0][0].origin).key("board").list(|native| {
            for row in &self.rows {
                let origins =
                    row.iter().map(|square| square.cell.clone().unwrap_or_else(|| square.origin.origin()));
                native
                    .at(row[0].origin)
                    .text_from(&row.iter().map(letter).collect::<String>(), origins.collect());
            }
        });
        of_cells().for_each(|field| self.write_list(&field, native));
    }

    /// An empty one is left out, so that mapping a layer changes no hash of a level that doesn't use it.
    fn write_list(&self, field: &Field, native: &mut Builder) {
        let member = field.on_cell();
        let mut entries = Vec::new();
        for (row, squares) in self.rows.iter().enumerate() {
            for (column, square) in squares.iter().enumerate() {
                let mark = square
                    .marks
                    .get(field.name)
                    .filter(|mark| member.is_none_or(|member| says_something(member, mark)));
                entries.extend(mark.map(|mark| (row, column, square.origin, mark)));
            }
        }
        if entries.is_empty() {
            return;
        }
        native.key(field.name).list(|native| {
            for (row, column, origin, mark) in entries {
                native.at(origin).object(|native| {
                    native.key("row").number(row);
                    native.key("col").number(column);
                    match (member, mark.parse()) {
                        (Some(member), Ok(number)) if !matches!(member.kind, Type::Name) => {
                            native.key(member.name).number(number)
                        }
                        (Some(member), _) => native.key(member.name).text(mark),
                        (None, _) => {}
                    }
                });
            }
        });
    }
}

/// A count that is no more than its default is as good as none.
pub fn says_something(member: &Field, mark: &str) -> bool {
    mark.parse::<u64>().ok().zip(member.default_value().as_u64()).is_none_or(|(count, usual)| count > usual)
}
