//! The source keeps its shape: data flows one way, and nothing shared names a game.

use std::fs;
use std::path::Path;

/// Each file under `src`, with its top module and its text without the tests.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.path().is_file())
    {
        let name = file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let module = name.split(['/', '.']).next().unwrap().to_owned();
        let text = fs::read_to_string(file.path()).unwrap().replace("\r\n", "\n");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        if !["lib", "main", "fuzzing", "benching"].contains(&module.as_str()) && !name.contains("test") {
            sources.push((name, module, code));
        }
    }
    assert!(sources.len() > 100);
    sources
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path from the crate's root, as in `crate::a::b` and `crate::{a, b::c}`.
fn names_used(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for path in line.split("crate::").skip(1) {
            let parts: Vec<&str> = if path.starts_with('{') { path.split(',').collect() } else { vec![path] };
            names.extend(parts.into_iter().filter_map(|part| words(part).next()));
        }
    }
    names
}

#[test]
fn a_module_uses_only_those_above_it_in_lib_rs() {
    let lib = include_str!("../src/lib.rs");
    let layers: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let exports: Vec<&str> = lib.lines().filter_map(|line| line.strip_prefix("pub use ")).collect();
    let rank = |name: &str| {
        let export = exports.iter().find(|export| words(export).skip(1).any(|word| word == name));
        let module = if layers.contains(&name) { name } else { words(export?).next()? };
        layers.iter().position(|&layer| layer == module)
    };
    for (file, module, code) in sources() {
        for name in names_used(&code) {
            assert!(rank(name).unwrap() <= rank(&module).unwrap(), "{file} uses {name}, which is below it");
            assert!(name != "games" || module == "games", "{file} reaches past the registry");
        }
    }
}

#[test]
fn only_the_games_name_a_game() {
    // The codes are one list, and these are the other senses of the words.
    let allowed = [
        "MultiBottleColor \"multi-bottle-color\"",
        // A key of the config, from before there were other games.
        "\"bottle\"",
        ".sort(",
        ".sort_",
        "aria-sort",
        "display: block",
        "inline-block",
        "padding-block",
        ".block_on(",
    ];
    let mut slips = Vec::new();
    // The config calls the rows of a text file by the name that most users have for them.
    let is_shared = |file: &str| !file.starts_with("games/") && file != "doc/text/separators.rs";
    for (file, _, code) in sources().into_iter().filter(|(file, _, _)| is_shared(file)) {
        let code = allowed.iter().fold(code, |code, text| code.replace(text, " ")).to_lowercase();
        for word in code.split(|c: char| !c.is_alphabetic()) {
            let names_one = ["sort", "block", "board", "boards"].contains(&word) || word.contains("bottle");
            slips.extend(names_one.then(|| format!("{file} says {word}")));
        }
    }
    assert!(slips.is_empty(), "{slips:#?}");
}
