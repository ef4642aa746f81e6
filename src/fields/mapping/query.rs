//! The paths of `[pack.fields]`.

use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json_path::JsonPath;

use crate::finding::Problem;

/// An RFC 9535 JSONPath. With `^` in place of `$`, it starts at the file.
#[derive(Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", extend("pattern" = r"^\s*[$^]"))]
pub struct Query {
    pub text: String,
    pub starts_at_file: bool,
    pub path: JsonPath,
    /// Each start of it that is a path too, longest first, with the text that follows.
    pub stems: Vec<(JsonPath, String)>,
}

/// The parser recurses, and takes exponential time on nested filters.
const LONGEST_QUERY: usize = 500;
const MOST_NESTING: usize = 8;

impl TryFrom<String> for Query {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim().to_owned();
        if text.len() > LONGEST_QUERY || text.matches(['(', '?']).count() > MOST_NESTING {
            return Err(format!(
                "a path may have {LONGEST_QUERY} characters and {MOST_NESTING} filters or parentheses"
            ));
        }
        let standard = match text.strip_prefix('^') {
            Some(rest) => format!("${}", rest.strip_prefix('$').unwrap_or(rest)),
            None => text.clone(),
        };
        let path = JsonPath::parse(&standard).map_err(|error| {
            format!(
                "{} is no JSONPath ({error}). Write it like \"$.name[*]\" or \"$['two words']\".",
                crate::words::quote(&text)
            )
        })?;
        let stem = |(at, _)| Some((JsonPath::parse(&standard[..at]).ok()?, standard[at..].to_owned()));
        let stems = standard.rmatch_indices(['.', '[']).filter_map(stem).collect();
        Ok(Query { starts_at_file: text.starts_with('^'), text, path, stems })
    }
}

/// Why a path matches nothing.
#[derive(Clone)]
pub struct Miss {
    pub problem: Problem,
    /// A key there is all but the one asked for.
    pub is_slip: bool,
}

/// A key that takes a path, or else a value of another type.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum PathOr<T> {
    Path(Query),
    Other(T),
}

// An untagged enum would say only that no variant matched.
impl<'de, T: DeserializeOwned> Deserialize<'de> for PathOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            text @ Value::String(_) => Query::deserialize(&text).map(PathOr::Path),
            other => T::deserialize(&other).map(PathOr::Other),
        };
        read.map_err(D::Error::custom)
    }
}

impl<T> PathOr<T> {
    pub fn path(&self) -> Option<&Query> {
        match self {
            PathOr::Path(query) => Some(query),
            PathOr::Other(_) => None,
        }
    }
}

impl Query {
    /// Whether it ends by picking among a list's entries, as `[*]` and filters do, rather than by naming one.
    pub fn picks_entries(&self) -> bool {
        self.stems.first().is_some_and(|(_, last)| {
            last.starts_with("[?")
                || last.ends_with("*]")
                || last.ends_with('*')
                || (last.contains(':') && !last.contains(['\'', '"']))
        })
    }

    /// How deep it can look, if that is bounded.
    pub fn depth(&self) -> Option<usize> {
        (!self.text.contains('?') && !self.text.contains("..")).then_some(self.stems.len())
    }
}

/// What one segment of a path can lead into.
#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Keys(Vec<String>),
    /// Any member of an object or entry of a list.
    Any,
    /// Some of those.
    Filter,
    /// An entry of a list.
    Entry,
    /// `..`: the next segment, at any depth.
    Descent,
}

impl Query {
    /// The text of each segment, in order.
    fn segment_texts(&self) -> impl Iterator<Item = &str> {
        let after = std::iter::once(0).chain(self.stems.iter().map(|(_, rest)| rest.len()));
        let texts: Vec<&str> = self
            .stems
            .iter()
            .zip(after)
            .map(|((_, rest), after)| rest[..rest.len() - after].trim())
            .collect();
        texts.into_iter().rev()
    }

    pub fn segments(&self) -> Vec<Segment> {
        let mut segments = Vec::new();
        for text in self.segment_texts() {
            if text.starts_with("..") {
                segments.push(Segment::Descent);
            }
            let keys = keys_in(text);
            segments.push(match text {
                _ if is_filter(text) => Segment::Filter,
                _ if !keys.is_empty() => Segment::Keys(keys),
                _ if text.contains('*') => Segment::Any,
                _ => Segment::Entry,
            });
        }
        segments
    }

    /// For a path that starts with a filter on `@` alone: that filter, and the rest as a path of its own.
    pub fn split_leading_filter(&self) -> Option<(JsonPath, JsonPath)> {
        let filter = self.segment_texts().next().filter(|text| text.starts_with('[') && is_filter(text))?;
        if self.starts_at_file || filter.contains('$') {
            return None;
        }
        let rest: String = self.segment_texts().skip(1).collect();
        JsonPath::parse(&format!("${filter}")).ok().zip(JsonPath::parse(&format!("${rest}")).ok())
    }

    pub fn ends_in_filter(&self) -> bool {
        self.segment_texts().last().is_some_and(is_filter)
    }

    /// For each filter that follows a key: that key, the path to it, and the path to what the filter picks.
    pub fn filters(&self) -> impl Iterator<Item = (String, &JsonPath, &JsonPath)> {
        let longer = std::iter::once(&self.path).chain(self.stems.iter().map(|(stem, _)| stem));
        self.stems.iter().zip(longer).filter(|((_, rest), _)| is_filter(rest)).filter_map(
            |((list, rest), picked)| {
                let before = self.text.strip_suffix(rest.as_str())?;
                Some((keys_in(before).pop()?, list, picked))
            },
        )
    }

    /// The keys that its filters look at.
    pub fn tested_keys(&self) -> Vec<String> {
        self.segment_texts().filter(|text| is_filter(text)).flat_map(keys_in).collect()
    }
}

fn is_filter(segment: &str) -> bool {
    segment.trim_start_matches('.').strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('?'))
}

/// Each `.name` and `['name']` in a piece of a valid path.
fn keys_in(text: &str) -> Vec<String> {
    let is_name = |c: &char| c.is_ascii_alphanumeric() || *c == '_' || !c.is_ascii();
    let mut keys = Vec::new();
    let mut before = ' ';
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        if c == '.' && rest.peek().is_some_and(|next| is_name(next) && !next.is_ascii_digit()) {
            keys.push(std::iter::from_fn(|| rest.next_if(is_name)).collect());
        } else if c == '"' || c == '\'' {
            let mut literal = String::new();
            while let Some(next) = rest.next().filter(|&next| next != c) {
                literal.extend(if next == '\\' { rest.next() } else { Some(next) });
            }
            if matches!(before, '[' | ',') {
                keys.push(literal);
            }
        }
        if !c.is_whitespace() {
            before = c;
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_tells_which_keys_it_reads() {
        let query =
            Query::try_from(r#"$.a["b.c"][0]..d[?@.kind != 'x' && @['é f'] > 1.5].*"#.to_owned()).unwrap();
        let key = |name: &str| Segment::Keys(vec![name.into()]);
        let expected =
            [key("a"), key("b.c"), Segment::Entry, Segment::Descent, key("d"), Segment::Filter, Segment::Any];
        assert_eq!(query.segments(), expected);
        assert_eq!(query.tested_keys(), ["kind", "é f"]);
    }
}
