//! Small questions about JSON values.

use serde_json::Value;

/// The elements of what may be a list.
pub fn elements(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A name or a number as a message gives it.
pub fn spoken(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| crate::words::clip(text).into())
}
