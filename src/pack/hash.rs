//! A level's content hash: BLAKE3 over its RFC 8785 form, without the fields that only label it.

use std::fmt;

use serde_json::Value;

use crate::doc::Node;
use crate::finding::{Code, Problem};

/// Stored hashes depend on this list, so it never changes, whatever labels are added.
const UNHASHED: [&str; 11] = [
    "id",
    "version",
    "chapter",
    "index",
    "difficulty",
    "teaches",
    "witness",
    "hash",
    "meta",
    "positions",
    "$schema",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hash(blake3::Hash);

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "blake3:{}", self.0.to_hex())
    }
}

impl std::str::FromStr for Hash {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Hash, Self::Err> {
        let digest = text.trim().strip_prefix("blake3:").and_then(|hex| blake3::Hash::from_hex(hex).ok());
        digest.map(Hash).ok_or("a hash is \"blake3:\" and 64 hex digits")
    }
}

pub fn content_hash(level: Node) -> Result<Hash, Problem> {
    let mut content = level.members().filter(|(key, _)| !UNHASHED.contains(key));
    if let Some(number) = content.find_map(|(_, value)| value.inexact_number()) {
        return Err(too_large(number));
    }
    hash_of_bytes(level, level.canonical(&UNHASHED))
}

pub fn too_large(number: Node) -> Problem {
    let facts =
        format!("{} is too large for a JSON number, so the level has no one hash.", number.describe());
    number.problem(Code::BadField, facts).advise("Write it in quotes.")
}

/// `content` stands for the level.
pub fn hash_of(level: Node, content: &Value) -> Result<Hash, Problem> {
    hash_of_bytes(level, serde_json_canonicalizer::to_vec(content))
}

fn hash_of_bytes(level: Node, canonical: serde_json::Result<Vec<u8>>) -> Result<Hash, Problem> {
    match canonical {
        Ok(bytes) => Ok(Hash(blake3::hash(&bytes))),
        Err(error) => Err(level
            .problem(Code::BadField, format!("the level can't be hashed: {error}."))
            .advise("Correct that value.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Document;

    #[test]
    fn the_hash_is_that_of_the_canonical_content() {
        let typed = r#"{"id": 7, "meta": {"n": 1e99}, "pour": "\u0066it", "capacity": 2.0, "bottles": [["青"], [1.50]]}"#;
        let canonical = r#"{"bottles":[["青"],[1.5]],"capacity":2,"pour":"fit"}"#;
        let hash = content_hash(Document::parse(typed).unwrap().root()).unwrap();
        assert_eq!(hash.to_string(), format!("blake3:{}", blake3::hash(canonical.as_bytes())));
        assert_eq!(hash.to_string().parse(), Ok(hash));
    }

    #[test]
    fn a_level_that_is_a_list_is_hashed_whole() {
        let canonical = r#"[{"ice":1,"id":7},[]]"#;
        let hash = content_hash(Document::parse(canonical).unwrap().root()).unwrap();
        assert_eq!(hash.to_string(), format!("blake3:{}", blake3::hash(canonical.as_bytes())));
    }
}
