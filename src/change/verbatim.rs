//! The parts of a text that have digits but are no numbers to count with: GUIDs, hashes, dates, times and colors.

use std::ops::Range;

/// In these, `9` is a digit and `x` a hexadecimal one.
const DASHED_GUID: &str = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
const OTHERS: [&str; 11] = [
    "9999-99-99T99:99:99",
    "9999-99-99",
    "9999/99/99",
    "9999.99.99",
    "99/99/9999",
    "99.99.9999",
    "99:99:99",
    "#xxxxxxxx",
    "#xxxxxx",
    "0?xxxxxxxx",
    "0?xxxxxx",
];
/// So many hexadecimal digits in a row are a GUID or a hash.
const SHORTEST_HASH: usize = 16;

/// The length of the shape, if the text starts with it.
fn fit(text: &[u8], shape: &str) -> Option<usize> {
    let fits = |(&letter, sign): (&u8, u8)| match sign {
        b'9' => letter.is_ascii_digit(),
        b'x' => letter.is_ascii_hexdigit(),
        b'?' => letter == b'x',
        _ => letter == sign,
    };
    let (start, rest) = text.split_at_checked(shape.len())?;
    let goes_on = rest.first().is_some_and(u8::is_ascii_digit);
    (start.iter().zip(shape.bytes()).all(fits) && !goes_on).then_some(shape.len())
}

fn guid_length(text: &[u8]) -> Option<usize> {
    let digits = text.iter().take_while(|letter| letter.is_ascii_hexdigit()).count();
    fit(text, DASHED_GUID).or(Some(digits).filter(|&digits| digits >= SHORTEST_HASH))
}

fn find(text: &str, length: impl Fn(&[u8]) -> Option<usize>) -> Vec<Range<usize>> {
    let (text, mut parts, mut at) = (text.as_bytes(), Vec::new(), 0);
    while at < text.len() {
        let is_in_number = at > 0 && text[at - 1].is_ascii_digit() && text[at].is_ascii_digit();
        let found = length(&text[at..]).filter(|_| !is_in_number);
        parts.extend(found.map(|length| at..at + length));
        at += found.unwrap_or(1);
    }
    parts
}

/// In bytes, and in order.
pub fn parts(text: &str) -> Vec<Range<usize>> {
    find(text, |rest| guid_length(rest).or_else(|| OTHERS.iter().find_map(|shape| fit(rest, shape))))
}

/// The text with another GUID in place of its last, and written alike. The same `seed` gives the same one.
pub fn with_new_guid(text: &str, seed: &str) -> Option<String> {
    let part = find(text, guid_length).pop()?;
    let old = &text[part.clone()];
    let mut random = vec![0; old.len()];
    blake3::Hasher::new().update(old.as_bytes()).update(seed.as_bytes()).finalize_xof().fill(&mut random);
    let is_dashed = old.contains('-');
    let letter = |(at, (old, random)): (usize, (u8, u8))| match at {
        _ if old == b'-' => '-',
        // These two say that it is a random one.
        14 if is_dashed => '4',
        19 if is_dashed => char::from(b"89ab"[usize::from(random % 4)]),
        _ => char::from(b"0123456789abcdef"[usize::from(random % 16)]),
    };
    let mut new: String = old.bytes().zip(random).enumerate().map(letter).collect();
    if old.bytes().any(|letter| letter.is_ascii_uppercase()) {
        new.make_ascii_uppercase();
    }
    Some(format!("{}{new}{}", &text[..part.start], &text[part.end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_found_inside_a_text() {
        let found = |text: &'static str| parts(text).into_iter().map(|part| &text[part]).collect::<Vec<_>>();
        assert_eq!(found("día 3, 2024-01-31, #00ff01, 0x00FF01"), ["2024-01-31", "#00ff01", "0x00FF01"]);
        assert_eq!(found("x/507f1f77bcf86cd799439011.png"), ["507f1f77bcf86cd799439011"]);
        assert_eq!(found("Level #100 of 1-02-03, face12"), [""; 0]);
    }

    #[test]
    fn a_new_guid_is_written_like_the_old() {
        let old = "{3F2504E0-4F89-11D3-9A0C-0305E82C3301}";
        let [a, b] = ["a", "b"].map(|seed| with_new_guid(old, seed).unwrap());
        assert!(a != old && a != b && a == a.to_uppercase() && a == with_new_guid(old, "a").unwrap());
        assert_eq!((fit(&a.as_bytes()[1..], DASHED_GUID), &a[15..16]), (Some(36), "4"));
        assert_eq!(with_new_guid("level-12", "a"), None);
    }
}
