//! Finds the kinds of file in a folder that could hold its levels, and what each needs to be parsed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::folder::Texts;
use super::trial::spread;
use super::{Project, separators};
use crate::doc::format::Name;
use crate::doc::yaml::Packing;
use crate::doc::{Kind, Node};
use crate::fields::inference::{Draft, Table, toml_list, toml_table};
use crate::pack::Source;
use crate::words::quoted;

/// Extensions that games give to JSON and to delimited text alike.
const PLAIN_DATA: [&str; 7] = ["bytes", "dat", "data", "lvl", "lev", "level", "map"];
const MOST_ASSETS: usize = 500;

/// Some files, and each draft that might parse them.
pub struct Candidate {
    pub texts: Texts,
    pub drafts: Vec<Draft>,
}

/// JSON comes first.
pub fn candidates(
    pack: &Draft,
    files: &BTreeMap<String, Vec<Arc<Source>>>,
    is_one_file: bool,
    project: &Project,
) -> Vec<Candidate> {
    let with_format = |name: Name| pack.clone().with(Table::Pack, "format", quoted(name.spelled()), "");
    let (mut json, mut yaml, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (extension, sources) in files {
        let including = |draft: Draft| match is_one_file {
            true => draft,
            false => draft.with(Table::Pack, "include", toml_list([format!("*.{extension}")]), ""),
        };
        let lower = extension.to_lowercase();
        match Name::of(Path::new(&format!("a.{extension}"))) {
            Some(Name::Json) if lower.starts_with("json") => json.extend_from_slice(sources),
            Some(Name::Json) => {
                others.push(Candidate { texts: Texts::open(sources), drafts: vec![including(pack.clone())] })
            }
            Some(Name::Yaml) => yaml.extend_from_slice(sources),
            None if !PLAIN_DATA.contains(&&*lower) && !is_one_file => {}
            name => {
                let texts = Texts::open(sources);
                let is_json = |(_, text): &(_, String)| text.trim_start().starts_with(['{', '[']);
                let as_text = with_format(Name::Text);
                let drafts = if texts.files.iter().any(is_json) {
                    vec![including(pack.clone())]
                } else {
                    separators::likeliest(
                        &if name.is_some() { as_text } else { including(as_text) },
                        &texts,
                        project,
                    )
                };
                others.push(Candidate { texts, drafts });
            }
        }
    }
    let json = Candidate { texts: Texts::open(&json), drafts: vec![pack.clone()] };
    let texts = Texts::open(&yaml);
    let yaml = Candidate { drafts: vec![with_packing(with_format(Name::Yaml), &texts, project)], texts };
    [json, yaml].into_iter().chain(others).collect()
}

/// Unpacks each key whose values all look like arrays in hex.
fn with_packing(draft: Draft, texts: &Texts, project: &Project) -> Draft {
    let documents = texts.parse(&draft, project);
    let mut values = BTreeMap::<&str, Vec<Node>>::new();
    for (_, document) in spread(&documents.parsed, MOST_ASSETS) {
        if !document.root().bookkeeping_keys().is_empty() {
            collect_scalars(document.root(), &mut values);
        }
    }
    values.retain(|key, _| !["guid", "fileID"].contains(key));
    let has_bytes = values.values().flatten().any(|&value| Packing::guess(value) == Some(Packing::U8));
    let is_zeros = |value: &Node| value.as_name().is_some_and(|hex| hex.bytes().all(|digit| digit == b'0'));
    let mut packed = Vec::new();
    for (key, values) in &values {
        let guesses: Vec<Packing> = values.iter().filter_map(|&value| Packing::guess(value)).collect();
        // An array of bytes can look like one of larger numbers, or like a plain number, but not the other way round.
        // Zeros could be either, so they go with the other arrays.
        let is_bytes = guesses.contains(&Packing::U8) || (has_bytes && values.iter().all(is_zeros));
        let packing = if is_bytes { Packing::U8 } else { Packing::I32 };
        if 2 * guesses.len() > values.len() {
            packed.push((key, quoted(packing.spelled())));
        }
    }
    if packed.is_empty() {
        return draft;
    }
    draft.with(Table::Fields, "packed", toml_table(packed), "arrays in hex")
}

fn collect_scalars<'a>(node: Node<'a>, values: &mut BTreeMap<&'a str, Vec<Node<'a>>>) {
    node.elements().for_each(|element| collect_scalars(element, values));
    for (key, value) in node.members().filter(|(key, _)| !node.bookkeeping_keys().contains(key)) {
        match value.kind() {
            Kind::Number | Kind::Text => values.entry(key).or_default().push(value),
            _ => collect_scalars(value, values),
        }
    }
}
