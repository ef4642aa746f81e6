//! A value in the one spelling of RFC 8785, which is what gets hashed.
//!
//! The library for that prints each small number as a float, which took a sixteenth of a usual audit. So it gets only
//! the other numbers, and the test holds the rest against it.

use super::{Kind, Node};
use crate::sorting::Sorting;

impl Node<'_> {
    /// Without these members of its own. A number that is too large for a float is `null`.
    pub(crate) fn canonical(self, left_out: &[&str]) -> serde_json::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(4 * self.size());
        self.push_canonical(left_out, &mut bytes).map(|()| bytes)
    }

    fn push_canonical(self, left_out: &[&str], bytes: &mut Vec<u8>) -> serde_json::Result<()> {
        match self.kind() {
            Kind::List => {
                bytes.push(b'[');
                for (index, element) in self.elements().enumerate() {
                    if index > 0 {
                        bytes.push(b',');
                    }
                    element.push_canonical(&[], bytes)?;
                }
                bytes.push(b']');
            }
            Kind::Object => {
                let mut members = Vec::from_iter(self.members().filter(|(key, _)| !left_out.contains(key)));
                members.order_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
                members.dedup_by_key(|&mut (key, _)| key);
                bytes.push(b'{');
                for (index, (key, value)) in members.into_iter().enumerate() {
                    if index > 0 {
                        bytes.push(b',');
                    }
                    serde_json::to_writer(&mut *bytes, key)?;
                    bytes.push(b':');
                    value.push_canonical(&[], bytes)?;
                }
                bytes.push(b'}');
            }
            Kind::Number => match self.literal().parse::<i32>() {
                Ok(small) => serde_json::to_writer(bytes, &small)?,
                Err(_) if self.as_number().is_some() => {
                    bytes.extend(serde_json_canonicalizer::to_vec(&self)?)
                }
                Err(_) => serde_json::to_writer(bytes, &self)?,
            },
            Kind::Null | Kind::Bool(_) | Kind::Text => serde_json::to_writer(bytes, &self)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use crate::doc::Document;
    use crate::rules::Random;

    const NUMBERS: &str = "0 -0 7 -12 4.0 1.50 1e3 1E-7 1e21 2147483647 2147483648 9007199254740993 1e999";
    /// U+FB33 comes before the emoji in UTF-8, and after it in UTF-16.
    const TEXTS: [&str; 9] =
        ["", "a", "B", "10", r"\u0000\u001f\u007f", r#"\"\\\/\b\f\n\r\t"#, "é\u{2028}", "\u{fb33}", "😀"];

    fn some_json(random: &mut Random, depth: u32) -> String {
        let size = random.random_range(0..5);
        match random.random_range(0..if depth == 0 { 3 } else { 6 }) {
            0 => Vec::from_iter(NUMBERS.split(' ')).choose(random).unwrap().to_string(),
            1 => format!("\"{}\"", TEXTS.choose(random).unwrap()),
            2 => ["null", "true", "false"].choose(random).unwrap().to_string(),
            3 => format!("[{}]", Vec::from_iter((0..size).map(|_| some_json(random, depth - 1))).join(", ")),
            _ => {
                let keys = Vec::from_iter(TEXTS.sample(random, size));
                let members = keys.iter().map(|key| format!("\"{key}\": {}", some_json(random, depth - 1)));
                format!("{{{}}}", Vec::from_iter(members).join(", "))
            }
        }
    }

    #[test]
    fn it_is_what_the_library_writes() {
        let mut random = Random::seed_from_u64(1);
        for _ in 0..3000 {
            let json = format!("[{}]", some_json(&mut random, 3));
            let document = Document::parse(&json).unwrap();
            let value = document.root();
            assert_eq!(
                value.canonical(&[]).unwrap(),
                serde_json_canonicalizer::to_vec(&value).unwrap(),
                "{json}"
            );
        }
    }
}
