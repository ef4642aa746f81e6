//! Arrays of numbers as Unity saves them: their bytes in hex, the lowest byte of each first.
//!
//! ```text
//! Balls: 0300000001010000ffffffff      as i32: [3, 257, -1]
//! ```

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::doc::{Kind, Node};
use crate::words;

/// The type of a packed array's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Packing {
    I32,
    U8,
}

impl Packing {
    pub fn spelled(self) -> &'static str {
        match self {
            Packing::I32 => "i32",
            Packing::U8 => "u8",
        }
    }

    /// For each element.
    pub(super) fn digits(self) -> usize {
        match self {
            Packing::I32 => 8,
            Packing::U8 => 2,
        }
    }

    /// The elements, unless it isn't hex for a whole number of them.
    pub fn unpack(self, hex: &str) -> Option<impl Iterator<Item = i32>> {
        let fits = hex.len().is_multiple_of(self.digits()) && hex.bytes().all(|it| it.is_ascii_hexdigit());
        let element = move |start: usize| {
            let bytes = u32::from_str_radix(&hex[start..start + self.digits()], 16).ok()?;
            Some(if self == Packing::I32 { bytes.swap_bytes() } else { bytes }.cast_signed())
        };
        fits.then(|| (0..hex.len()).step_by(self.digits()).filter_map(element))
    }

    /// One element in hex, unless the type can't hold it.
    pub(super) fn pack(self, element: &Value) -> Option<String> {
        let number = element.as_i64()?;
        Some(match self {
            Packing::I32 => format!("{:08x}", i32::try_from(number).ok()?.swap_bytes()),
            Packing::U8 => format!("{:02x}", u8::try_from(number).ok()?),
        })
    }

    /// What a value looks like an array of, when no config says. Levels hold small numbers, which tells the types
    /// apart, and both from a plain number or a GUID. An empty array is a null, which looks like nothing.
    pub fn guess(value: Node) -> Option<Packing> {
        let hex = matches!(value.kind(), Kind::Number | Kind::Text).then(|| value.literal())?;
        let is_within = |packing: Packing, range: std::ops::Range<i32>| {
            !hex.is_empty() && packing.unpack(hex).is_some_and(|mut all| all.all(|it| range.contains(&it)))
        };
        if is_within(Packing::I32, -128..256) {
            Some(Packing::I32)
        } else if value.kind() == Kind::Text && is_within(Packing::U8, 0..64) {
            Some(Packing::U8)
        } else {
            None
        }
    }
}

/// For a level that can't be read: the line that would unpack what looks packed in it.
pub fn advice_on_packing(level: Node) -> Option<String> {
    let values = (level.index..level.index_after()).map(|index| Node { index, ..level });
    let mut members = values.flat_map(Node::members);
    let is_hex = |(key, value): &(&str, Node)| {
        let is_data = *key != "guid" && !level.bookkeeping_keys().contains(key);
        is_data && value.kind() == Kind::Text && Packing::guess(*value).is_some()
    };
    let (key, first) = members.find(is_hex)?;
    // Bytes can look like larger numbers, but not the other way round.
    let others = members.filter(|(other, _)| *other == key).map(|(_, value)| value);
    let is_bytes = others.chain([first]).any(|value| Packing::guess(value) == Some(Packing::U8));
    let packing = if is_bytes { Packing::U8 } else { Packing::I32 }.spelled();
    let key = words::quoted(key);
    Some(format!(
        "If {key} is an array in hex, add packed = {{ {key} = \"{packing}\" }} under [pack.fields]."
    ))
}
