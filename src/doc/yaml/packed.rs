//! Arrays of numbers as Unity saves them: their bytes in hex, the lowest byte of each first.
//!
//! ```text
//! Balls: 0300000001010000ffffffff      as i32: [3, 257, -1]
//! ```

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::doc::syntax::Setting;
use crate::doc::{Kind, Node};
use std::collections::BTreeMap;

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
        let hex = value.as_literal()?;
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

/// The line that unpacks each key whose values look like arrays in hex.
pub fn setting_for<'a>(roots: impl Iterator<Item = Node<'a>>) -> Option<Setting> {
    let mut values = BTreeMap::<&str, Vec<Node>>::new();
    roots.for_each(|root| collect_scalars(root, &mut values));
    values.retain(|key, _| !["guid", "fileID"].contains(key));
    let has_bytes = values.values().flatten().any(|&value| Packing::guess(value) == Some(Packing::U8));
    let is_zeros = |value: &Node| value.literal().bytes().all(|digit| digit == b'0');
    let mut packed = toml::Table::new();
    for (&key, values) in &values {
        let guesses: Vec<Packing> = values.iter().filter_map(|&value| Packing::guess(value)).collect();
        // An array of bytes can look like one of larger numbers, or like a plain number, but not the other way round.
        // Zeros could be either, so they go with the other arrays.
        let is_bytes = guesses.contains(&Packing::U8) || (has_bytes && values.iter().all(is_zeros));
        if 2 * guesses.len() > values.len() {
            packed.insert(key.into(), if is_bytes { Packing::U8 } else { Packing::I32 }.spelled().into());
        }
    }
    (!packed.is_empty()).then(|| Setting {
        is_in_fields: true,
        key: "packed",
        value: packed.into(),
        comment: "arrays in hex",
    })
}

fn collect_scalars<'a>(node: Node<'a>, values: &mut BTreeMap<&'a str, Vec<Node<'a>>>) {
    node.elements().for_each(|element| collect_scalars(element, values));
    for (key, value) in node.members().filter(|(key, _)| !node.bookkeeping_keys().contains(key)) {
        match value.kind() {
            Kind::Number | Kind::Text => values.entry(key).or_default().push(value),
            _ => collect_scalars(value, values),
        }
    }
}

/// For a level that can't be read.
pub fn advice_on_packing(level: Node) -> Option<String> {
    let packed = setting_for([level].into_iter())?.value;
    Some(format!("If it has arrays in hex, add packed = {packed} under [pack.fields]."))
}
