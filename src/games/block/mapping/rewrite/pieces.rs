//! Writes changed batches or a changed catalog in the notation of the studio's own pieces.

use serde_json::{Value, json};

use super::super::keys::{Fields, RowOrder, ShapeForm};
use super::super::shape::{COLUMN_KEYS, ROW_KEYS};
use super::grid::like;
use crate::fields::mapping::{PathOr, Query};
use crate::games::block::fields::{BATCHES, CATALOG};
use crate::games::block::piece::Piece;
use crate::values::{elements, text_of};

/// `own` has the pieces of `old`. It stays as it is if a piece can't be written.
pub fn rewrite(fields: &Fields, own: &mut Value, name: &str, old: &Value, new: &Value) -> Option<()> {
    let query = match name {
        _ if name == BATCHES.name => fields.batches.as_ref()?,
        _ if name == CATALOG.name => fields.catalog.as_ref()?,
        _ => return None,
    };
    let list_of = |query: &Option<_>| query.as_ref().map_or(&[][..], |query| entries(query, own));
    let (batches, catalog) = (list_of(&fields.batches), list_of(&fields.catalog));
    let old_batches = elements(&old[BATCHES.name]);
    let old_pieces: Vec<&Value> = old_batches.iter().flat_map(elements).collect();
    let is_flat = fields.batch_pieces.is_none()
        && batches.len() == old_pieces.len()
        && batches.len() != old_batches.len();
    let listed: Vec<&Value> = if is_flat {
        batches.iter().collect()
    } else {
        batches.iter().flat_map(|batch| pieces_of(fields, batch)).collect()
    };
    let known =
        old_pieces.into_iter().zip(listed).chain(elements(&old[CATALOG.name]).iter().zip(catalog)).collect();
    let speller = Speller { fields, known };

    let wanted = elements(&new[name]);
    let list = if name == CATALOG.name {
        speller.all(wanted, elements(&old[name]), catalog)?
    } else if is_flat {
        let flat = |batches: &[Value]| Vec::from_iter(batches.iter().flat_map(elements).cloned());
        speller.all(&flat(wanted), &flat(old_batches), batches)?
    } else {
        let batch = |(index, pieces): (usize, &Value)| {
            let source = source_of(index, wanted, old_batches);
            let mut batch = batches.get(source).or(batches.last()).cloned().unwrap_or(json!([]));
            let written =
                speller.all(elements(pieces), elements(&old[name][source]), pieces_of(fields, &batch))?;
            match &fields.batch_pieces {
                Some(query) => *query.list_or_new(&mut batch)? = written,
                None => batch = written.into(),
            }
            Some(batch)
        };
        wanted.iter().enumerate().map(batch).collect::<Option<_>>()?
    };
    *query.list_or_new(own)? = list;
    Some(())
}

/// Which of the `old` entries a wanted one is written from. They only move in a list that has shrunk.
fn source_of(index: usize, wanted: &[Value], old: &[Value]) -> usize {
    let is_in_place = old.get(index) == Some(&wanted[index]) || old.len() <= wanted.len();
    old.iter().position(|it| *it == wanted[index]).filter(|_| !is_in_place).unwrap_or(index)
}

fn entries<'v>(query: &Query, holder: &'v Value) -> &'v [Value] {
    query.list(holder).map_or(&[], elements)
}

fn pieces_of<'v>(fields: &Fields, batch: &'v Value) -> &'v [Value] {
    fields.batch_pieces.as_ref().map_or(elements(batch), |query| entries(query, batch))
}

struct Speller<'a> {
    fields: &'a Fields,
    /// Each piece that the level has, in the native form and as it is written.
    known: Vec<(&'a Value, &'a Value)>,
}

impl Speller<'_> {
    /// `written` are the `old` ones. A piece that takes another's place keeps that one's other fields.
    fn all(&self, wanted: &[Value], old: &[Value], written: &[Value]) -> Option<Vec<Value>> {
        let piece = |(index, piece): (usize, &Value)| {
            let source = source_of(index, wanted, old);
            if old.get(source) == Some(piece) {
                return written.get(source).cloned();
            }
            let mut own =
                written.get(source).or(self.known.first().map(|it| it.1)).cloned().unwrap_or_default();
            let shape = self.shape(piece, self.shape_in(&own)?)?;
            match &self.fields.shape {
                Some(query) => query.put(&mut own, &shape).map(|()| own),
                None => Some(shape),
            }
        };
        wanted.iter().enumerate().map(piece).collect()
    }

    fn shape_in<'v>(&self, piece: &'v Value) -> Option<&'v Value> {
        self.fields
            .shape
            .as_ref()
            .filter(|_| !piece.is_null())
            .map_or(Some(piece), |query| query.first(piece))
    }

    /// In the form of the `model`.
    fn shape(&self, native: &Value, model: &Value) -> Option<Value> {
        if let Some((_, written)) = self.known.iter().find(|(known, _)| *known == native) {
            return self.shape_in(written).cloned();
        }
        let is_ours =
            |shape: &Value| shape.get("shape").unwrap_or(shape).as_str().and_then(Piece::parse).is_some();
        let piece = native.as_str().and_then(Piece::parse);
        match &self.fields.shapes {
            Some(PathOr::Other(shapes)) if !model.is_array() => like(
                model,
                shapes.iter().find(|(_, shape)| piece.is_some() && Piece::parse(shape) == piece)?.0,
            ),
            _ if is_ours(model) => Some(native.clone()),
            _ => self.drawn(piece?, model.as_array()?),
        }
    }

    /// As rows or as cells.
    fn drawn(&self, piece: Piece, model: &[Value]) -> Option<Value> {
        let is_upward = self.fields.row_order == RowOrder::BottomFirst;
        let mut spots: Vec<(u8, u8)> = piece
            .spots()
            .map(|(row, column)| (if is_upward { piece.rows - 1 - row } else { row }, column))
            .collect();
        spots.sort_unstable();
        let first = model.first()?;
        let cell = |&(row, column): &(u8, u8)| match (first, self.fields.shape_form) {
            (Value::Object(members), _) => {
                let key = |keys: &[&'static str]| keys.iter().copied().find(|key| members.contains_key(*key));
                let mut cell = first.clone();
                (cell[key(&ROW_KEYS)?], cell[key(&COLUMN_KEYS)?]) = (row.into(), column.into());
                Some(cell)
            }
            (_, Some(ShapeForm::Indexes)) => {
                let width = self.fields.shape_width?.get();
                (column < width).then(|| (u32::from(row) * u32::from(width) + u32::from(column)).into())
            }
            (_, Some(ShapeForm::ColRow)) => Some(json!([column, row])),
            _ => Some(json!([row, column])),
        };
        if first.is_object() || self.fields.shape_form.is_some_and(|form| form != ShapeForm::Rows) {
            return spots.iter().map(cell).collect();
        }
        let sign = |row: u8, column: u8| self.sign(first, spots.contains(&(row, column)));
        let row = |row: u8| {
            let signs = (0..piece.columns).map(|column| sign(row, column));
            if first.is_string() {
                Value::from(String::from_iter(signs.map(|it| text_of(&it))))
            } else {
                signs.collect()
            }
        };
        Some((0..piece.rows).map(row).collect())
    }

    /// For a filled cell or a gap, as the level's rows write it.
    fn sign(&self, model_row: &Value, is_filled: bool) -> Value {
        let rows = self.known.iter().filter_map(|(_, written)| self.shape_in(written)).flat_map(elements);
        let mut signs = rows.flat_map(|row| match row.as_str() {
            Some(text) => text.chars().map(|sign| Value::from(sign.to_string())).collect(),
            None => elements(row).to_vec(),
        });
        let is_gap = |sign: &Value| ["0", ".", " ", "_", "-", "false", ""].contains(&text_of(sign).as_str());
        signs.find(|sign| is_gap(sign) != is_filled).unwrap_or_else(|| match model_row {
            Value::String(text) if text.contains('1') => "0".into(),
            Value::String(_) => ".".into(),
            _ => like(&model_row[0], "0").unwrap_or(0.into()),
        })
    }
}
