//! What a value without quotes stands for.

use crate::doc::Kind;

/// As in YAML 1.2, but a number must be in decimals with no zero in front. Anything else stays as it is typed.
pub fn kind_of(plain: &str) -> Kind {
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Kind::Null,
        "true" | "True" | "TRUE" => Kind::Bool(true),
        "false" | "False" | "FALSE" => Kind::Bool(false),
        _ if is_number(plain) => Kind::Number,
        _ => Kind::Text,
    }
}

fn is_number(plain: &str) -> bool {
    let is_padded = matches!(plain.trim_start_matches(['-', '+']).as_bytes(), [b'0', b'0'..=b'9', ..]);
    // `1e000000` is more likely hex, and so are more digits than a whole number can have.
    let is_hex = plain.len() >= 8
        && plain.bytes().all(|byte| byte.is_ascii_hexdigit())
        && plain.parse::<i64>().is_err();
    !is_padded && !is_hex && plain.parse::<f64>().is_ok_and(f64::is_finite)
}
