//! The lines of an NDJSON file, as rows that have a cell for each of some paths.

use std::borrow::Cow;
use std::fmt;
use std::io::{BufRead, Read};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{LONGEST_ROW, Row, bad_file, unreadable};
use crate::finding::Problem;

pub struct JsonRows<'a, R> {
    source: R,
    /// Each is keys with dots between them.
    paths: &'a [String],
    has_met: Vec<bool>,
    line: u32,
    text: Vec<u8>,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

/// A line's number, and its row or what is wrong with it.
type Line<'a> = (u32, Result<Row<'a>, String>);

impl<'a, R: BufRead> JsonRows<'a, R> {
    pub fn new(source: R, paths: &'a [String]) -> Self {
        let has_met = vec![false; paths.len()];
        JsonRows { source, paths, has_met, line: 0, text: Vec::new(), bytes: Vec::new(), ends: Vec::new() }
    }

    /// For each path, whether any line has had it.
    pub fn has_met(&self) -> impl Iterator<Item = bool> {
        self.has_met.iter().copied()
    }

    pub fn read(&mut self) -> Result<Option<Line<'_>>, Problem> {
        self.text.clear();
        while self.text.trim_ascii().is_empty() {
            self.text.clear();
            self.line = self.line.saturating_add(1);
            match self
                .source
                .by_ref()
                .take(LONGEST_ROW as u64)
                .read_until(b'\n', &mut self.text)
                .map_err(unreadable)?
            {
                0 => return Ok(None),
                LONGEST_ROW => {
                    let facts = "this line is past the limit of 1 MB.";
                    return Err(bad_file(self.line, facts, "Export it with one event on each line."));
                }
                _ => {}
            }
        }
        let text = String::from_utf8_lossy(&self.text);
        let mut values = vec![None; self.paths.len()];
        let paths: Vec<Wanted> = self.paths.iter().map(String::as_str).enumerate().collect();
        // Joined files keep their byte order marks.
        if pick(text.trim_start_matches('\u{feff}'), &paths, &mut values).is_err() {
            return Ok(Some((self.line, Err("it isn't one whole JSON object".into()))));
        }
        self.bytes.clear();
        self.ends.clear();
        for (value, has_met) in values.into_iter().zip(&mut self.has_met) {
            *has_met |= value.is_some();
            self.bytes.extend_from_slice(value.map_or("".into(), cell).as_bytes());
            self.ends.push(self.bytes.len());
        }
        Ok(Some((self.line, Ok(Row::new(self.line, &self.bytes, &self.ends)))))
    }
}

fn cell(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        json if json.starts_with('"') => serde_json::from_str(json).map_or(json.into(), |Text(text)| text),
        json => json.into(),
    }
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The index of a cell, and what is left of its path.
type Wanted<'p> = (usize, &'p str);

/// Finds the wanted values in an object, and skips all else unparsed.
fn pick<'j>(json: &'j str, wanted: &[Wanted], values: &mut [Option<&'j RawValue>]) -> serde_json::Result<()> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    deserializer.deserialize_map(Picker { wanted, values })?;
    deserializer.end()
}

struct Picker<'a, 'j> {
    wanted: &'a [Wanted<'a>],
    values: &'a mut [Option<&'j RawValue>],
}

impl<'j> Visitor<'j> for Picker<'_, 'j> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((Text(key), value)) = members.next_entry()? {
            self.take(&key, value);
        }
        Ok(())
    }
}

/// An entry of Firebase's `event_params`. Its value is an object with a member for each type, of which one is set.
#[derive(Deserialize)]
struct Parameter<'j> {
    #[serde(borrow)]
    key: Cow<'j, str>,
    #[serde(borrow)]
    value: std::collections::BTreeMap<&'j str, Option<&'j RawValue>>,
}

impl<'j> Picker<'_, 'j> {
    fn take(&mut self, key: &str, value: &'j RawValue) {
        let mut deeper = Vec::new();
        for &(index, path) in self.wanted {
            match path.split_at_checked(key.len()).filter(|(first, _)| first.eq_ignore_ascii_case(key)) {
                Some((_, "")) => self.values[index] = Some(value),
                Some((_, rest)) => deeper.extend(rest.strip_prefix('.').map(|rest| (index, rest))),
                None => {}
            }
        }
        if deeper.is_empty() || pick(value.get(), &deeper, self.values).is_ok() {
            return;
        }
        let mut inner = Picker { wanted: &deeper, values: self.values };
        for Parameter { key, value } in
            serde_json::from_str::<Vec<Parameter>>(value.get()).unwrap_or_default()
        {
            value.into_values().flatten().take(1).for_each(|value| inner.take(&key, value));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(line: &str, paths: &[&str]) -> Result<Vec<String>, String> {
        let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
        let mut rows = JsonRows::new(line.as_bytes(), &paths);
        Ok(rows.read().unwrap().unwrap().1?.cells().map(Into::into).collect())
    }

    #[test]
    fn a_path_goes_through_objects_dotted_keys_and_lists_of_parameters() {
        let line = r#"{"a": {"B": "x\u0041", "c": null}, "d.e": 7, "ab": true,
            "params": [{"key": "n", "value": {"string_value": null, "int_value": "12"}}]}"#;
        let paths = ["a.b", "a.c", "d.e", "ab", "params.n", "ab.z", "absent"];
        assert_eq!(cells(&line.replace('\n', ""), &paths).unwrap(), ["xA", "", "7", "true", "12", "", ""]);
        assert!(cells(r#"{"a": 1"#, &["a"]).is_err());
    }
}
