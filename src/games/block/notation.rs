//! A move in a witness, and in words.

use serde_json::{Value, json};

use super::fields::{COL, ROW};
use super::level::{Level, Placement};
use super::mechanics::KINDS;
use super::piece::BATCH;
use crate::doc::Node;
use crate::fields::{Field, Type, schema};
use crate::rules::Refusal;

/// The one way that a move is written for people.
impl Placement {
    fn place(&self) -> String {
        let ways = KINDS.iter().find_map(|kind| kind.ways.as_ref()).filter(|_| self.way > 0);
        let way = ways.map(|ways| format!(", {}", (ways.words)(self.way)));
        format!("row {}, column {}{}", self.row, self.column, way.unwrap_or_default())
    }

    pub fn in_words(&self) -> String {
        let piece = ["left", "middle", "right"].get(usize::from(self.slot)).unwrap_or(&"last");
        format!("{piece} piece at {}", self.place())
    }
}

impl std::fmt::Display for Placement {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "slot {} at {}", self.slot, self.place())
    }
}

pub fn write(level: &Level, Placement { slot, row, column, way }: Placement) -> Value {
    let mut step = json!({"slot": slot, "row": row, "col": column});
    if let Some(ways) = level.ways().filter(|_| way > 0) {
        step[ways.key] = way.into();
    }
    step
}

pub fn read(level: &Level, step: Node) -> Result<Placement, Refusal> {
    if let Some(help) = Refusal::help_named_in(step) {
        return Err(help);
    }
    let [Some(slot), Some(row), Some(column)] =
        ["slot", "row", "col"].map(|key| step.get(key).and_then(Node::as_number))
    else {
        return Err(Refusal::not_a_move(step, "{\"slot\": 0, \"row\": 3, \"col\": 5}"));
    };
    let below = |number: f64, end: usize| (0..end as u8).find(|&whole| f64::from(whole) == number);
    let way = match level.ways().and_then(|ways| Some((ways, step.get(ways.key)?))) {
        None => 0,
        Some((ways, given)) => {
            given.as_number().and_then(|way| below(way, ways.count.into())).ok_or_else(|| {
                Refusal::illegal(format!(
                    ": {} is {}, and can be 0 to {}",
                    ways.key,
                    given.describe(),
                    ways.count - 1
                ))
            })?
        }
    };
    match (below(slot, BATCH), below(row, level.size.rows.into()), below(column, level.size.columns.into())) {
        (Some(slot), Some(row), Some(column)) => Ok(Placement { slot, row, column, way }),
        (None, ..) => Err(Refusal::illegal(format!(": there is no slot {slot}; they count from 0 to 2"))),
        _ => Err(Refusal::illegal(format!(": slot {slot} at row {row}, column {column} is off the board"))),
    }
}

/// A piece that is played as it is needs no word on that.
pub fn usual(step: &Value) -> Option<Value> {
    let mut members = step.as_object()?.clone();
    let is_way = |key: &str| KINDS.iter().any(|kind| kind.ways.as_ref().is_some_and(|ways| ways.key == key));
    members.retain(|key, value| !is_way(key) || *value != 0);
    Some(members.into())
}

pub fn schema() -> Value {
    const DEAL: Field = Field::new(
        "deal",
        Type::Whole(1, u32::MAX),
        "Where the draw is random, the first step names the deal that is played.",
    );
    let slot =
        Field::new("slot", Type::Whole(0, BATCH as u32 - 1), "Which piece of the batch, from 0.").required();
    let ways = KINDS.iter().filter_map(|kind| {
        let ways = kind.ways.as_ref()?;
        Some(Field::new(ways.key, Type::Whole(0, u32::from(ways.count) - 1), kind.field.about))
    });
    let placement: Vec<Field> = [slot, ROW, COL].into_iter().chain(ways).collect();
    json!({"anyOf": [schema::object_of(&placement), schema::object_of(&[DEAL.required()])]})
}
