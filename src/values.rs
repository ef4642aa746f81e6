//! Small questions about JSON values.

use serde_json::Value;

/// The elements of what may be a list.
pub fn elements(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A text without its quotes, or any other value as JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The same for a message, which a long text would swamp.
pub fn spoken(value: &Value) -> String {
    crate::words::clip(&text_of(value)).into()
}
