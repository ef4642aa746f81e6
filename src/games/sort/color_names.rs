//! What the name of a color suggests.

/// Whether a name is one that files commonly give to an empty slot.
pub fn sounds_empty(name: &str) -> bool {
    let markers = ["0", "-1", "-", "_", ".", "none", "empty", "null", "nil", "blank", "clear", "transparent"];
    markers.iter().any(|marker| marker.eq_ignore_ascii_case(name))
}

/// Names that differ in case or by a slip of the finger. Codes such as `c1` and `c2`, or `r` and `g`, don't.
pub fn spelled_alike(a: &str, b: &str) -> bool {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    let length = a.chars().count().max(b.chars().count());
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let slips = usize::from(length >= 3) + usize::from(length >= 7);
    digits(&a) == digits(&b) && strsim::damerau_levenshtein(&a, &b) <= slips
}
