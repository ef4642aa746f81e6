//! Splits one text into bottles.

use super::keys::Fields;
use crate::games::sort::level::MOST_BOTTLES;

/// The text of each bottle, or `None` if the config doesn't split texts. One too many is enough to refuse a level.
///
/// ```text
/// 12;21;;      two empty bottles
/// 12;21;00;    one: a text that writes its empty slots out writes its empty bottles out too
/// ```
pub fn bottles<'t>(text: &'t str, fields: &Fields) -> Option<Vec<&'t str>> {
    let (between_bottles, between_layers) =
        fields.bottle_separator.as_deref().zip(fields.layer_separator.as_deref())?;
    let is_marker = |layer: &str| !layer.trim().is_empty() && fields.marks_empty(layer.trim());
    let parts = text.trim().split(between_bottles).map(str::trim);
    let has_markers = parts.clone().any(|bottle| bottle.split(between_layers).any(is_marker));
    Some(parts.filter(|bottle| !(has_markers && bottle.is_empty())).take(MOST_BOTTLES + 1).collect())
}
