//! What the fuzz targets run, and the same on seeded mutations as tests. Only built for those two.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rand::SeedableRng;

use crate::audit::{Effort, examine};
use crate::config::{Config, PackSettings};
use crate::doc::{Document, Edit, Kind, testing};
use crate::files::Text;
use crate::pack::lock::Lock;
use crate::pack::{self, Entry, Source};
use crate::rules::Random;

const CONFIG: &str = r#"
[[pack]]
path = "native"

[[pack]]
path = "padded"
fields = { empty = [0], order = "top-first", capacity_from_slots = true, first_bottle = 1 }

[[pack]]
path = "mapped"
[pack.fields]
levels = "$.rounds[*]"
id = "$.no"
witness = "$.hint"
claimed_moves = "$.par"
unsupported = "$.cups[?@.kind != 1]"
bottles = "$.cups[*]"
layers = "$.slots[*]"
hidden_indexes = "$.fog[*]"
locked = "$.slots[*].closed"
color = "$.paint"
hidden = "$.covered"
move_from = "$.src"
move_to = "$.dst"
empty = [0]
capacity_from_slots = true

[[pack]]
path = "assets"
format = "yaml"
fields = { packed = { fill = "i32", bytes = "u8" }, bottles = "$['upperShelf','lowerShelf'][*]", layers = "$.fill" }

[[pack]]
path = "elements"
format = "xml"
xml = { lists = ["Jars/Jar", "Drops/int", "map/*", "group/object"], texts = ["data"] }
fields = { bottles = "$.Jars.Jar[*]", layers = "$.Drops.int[*]", capacity = "$.Capacity" }

[[pack]]
path = "sheets"
text = { skip_lines = 1 }

[[pack]]
path = "digits"
text = { bottle = [";", "|"], layer = "" }

[[pack]]
path = "one-line"
text = { level = '#', bottle = ["/", " "], layer = [",", "->"] }
fields = { order = "top-first" }

[[pack]]
path = "paragraphs"
text = { level = ["\n\n", "---"], layer = [",", " "], blank_lines = "empty" }
"#;

static PACKS: LazyLock<Vec<PackSettings>> = LazyLock::new(|| {
    Config::parse(CONFIG, Path::new("config.toml"), &Default::default())
        .expect("the config is sound")
        .into_packs()
});

fn read_and_play(text: &str, settings: &PackSettings) -> Vec<Entry> {
    read_and_play_as("1.json", text, settings)
}

fn read_and_play_as(name: &str, text: &str, settings: &PackSettings) -> Vec<Entry> {
    let source = Arc::new(Source::in_pack(settings, Path::new(name), true));
    let entries = pack::read(text, &source, settings).unwrap_or_default();
    for entry in entries.iter().take(4) {
        assert!(entry.puzzle.is_some() || !entry.problems.is_empty(), "an invalid level must say why");
        let outcome = examine(entry, &Effort { max_nodes: Some(200), playouts: 3, ..Effort::default() });
        assert_eq!(outcome.solver_fault, None);
        for problem in outcome.complaints(entry).iter().chain(&entry.problems) {
            assert!(!problem.advice.is_empty(), "a problem must say what to do: {problem:?}");
        }
        entry.puzzle.iter().for_each(|puzzle| _ = puzzle.stage(1).arrange());
    }
    entries
}

/// Any bytes as a level file, in a native pack and in mapped ones. Sealing what reads must not change it.
pub fn level(bytes: &[u8]) {
    let Ok(text) = Text::read(bytes, bytes.len()) else { return };
    let read: Vec<Vec<Entry>> =
        PACKS[..3].iter().map(|settings| read_and_play(&text.content, settings)).collect();
    let Ok(document) = Document::parse(&text.content) else { return };
    let levels = pack::split(document.root(), &PACKS[0]).map(|split| split.levels).unwrap_or_default();
    let objects = levels.into_iter().filter(|level| level.kind() == Kind::Object);
    let edits = objects
        .flat_map(|level| [Edit::put(level, "version", 2.into()), Edit::put(level, "hash", "x".into())]);
    let sealed = Edit::apply(edits.collect(), document.root(), PACKS[0].formats.of(Path::new("1.json"), ""))
        .expect("it takes edits");
    let hashes = |entries: &[Entry]| entries.iter().map(|entry| entry.hash).collect::<Vec<_>>();
    assert_eq!(hashes(&read_and_play(&sealed, &PACKS[0])), hashes(&read[0]));
}

/// Any bytes as a file of this name in each of some packs: parsed, edited and played.
fn file(name: &str, bytes: &[u8], packs: &[&str]) {
    let Ok(text) = Text::read(bytes, bytes.len()) else { return };
    let mut random = Random::seed_from_u64(bytes.iter().map(|&byte| u64::from(byte)).sum());
    for settings in PACKS.iter().filter(|settings| packs.contains(&settings.name.as_str())) {
        testing::check(settings.formats.of(Path::new(name), &text.content), &text.content, &mut random);
        read_and_play_as(name, &text.content, settings);
    }
}

/// Any bytes as YAML, with packed arrays and without.
pub fn yaml(bytes: &[u8]) {
    file("1.yaml", bytes, &["native", "assets"]);
}

/// Any bytes as delimited text, under several sets of separators.
pub fn text(bytes: &[u8]) {
    file("1.txt", bytes, &["native", "sheets", "digits", "one-line", "paragraphs"]);
}

/// Any bytes as XML, with lists and without.
pub fn xml(bytes: &[u8]) {
    file("1.xml", bytes, &["native", "elements"]);
}

/// Any bytes as a script.
pub fn script(bytes: &[u8]) {
    file("1.ts", bytes, &["native"]);
}

/// Any text as the witness of a sound level of each game.
pub fn witness(bytes: &[u8]) {
    let sort = r#""capacity": 2, "bottles": [[1, 2], {"layers": [2, 1], "hidden": 1}, [], {"layers": [], "locked": true}]"#;
    let board =
        r#"["rrrrr...", "b.......", "b.......", "b.......", "b.......", "b.......", "b.......", "........"]"#;
    let block =
        format!(r#""game": "block", "board": {board}, "objective": {{"clear": "b"}}, "move_limit": 3"#);
    for fields in [sort, &block] {
        let text = format!("{{{fields}, \"witness\": {}}}", String::from_utf8_lossy(bytes));
        PACKS[..2].iter().for_each(|settings| drop(read_and_play(&text, settings)));
    }
}

/// Any bytes as a lock. One that reads must come back the same after it is written.
pub fn lock(bytes: &[u8]) {
    let Ok(lock) = Text::read(bytes, bytes.len()).and_then(|text| Lock::parse(&text.content)) else { return };
    let mut written = Vec::new();
    lock.write(&mut written).expect("memory takes any write");
    let again = Lock::parse(&String::from_utf8_lossy(&written)).expect("a written lock reads");
    assert_eq!((again.file, again.levels, again.retired), (lock.file, lock.levels, lock.retired));
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use crate::rules::Random;

    const SPLINTERS: [&str; 24] = [
        "[",
        "]",
        "{",
        "}",
        ",",
        ":",
        "\"",
        "null",
        "-1",
        "0",
        "1",
        "17",
        "255",
        "1e999",
        "4.5",
        "true",
        "//",
        "\\u",
        "青",
        "[]",
        "\"\"",
        "18446744073709551615",
        "\n",
        "=",
    ];

    /// Runs a target on its seeds from `fuzz/seeds`, each damaged in many ways.
    fn mutate(name: &str, target: fn(&[u8])) {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
        for file in std::fs::read_dir(folder).unwrap() {
            let (seed, mut random) = (std::fs::read(file.unwrap().path()).unwrap(), Random::seed_from_u64(1));
            for _ in 0..600 {
                let mut bytes = seed.clone();
                for _ in 0..random.random_range(1..3) {
                    let start = random.random_range(0..bytes.len());
                    let word = bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
                    bytes.splice(start..start + word, SPLINTERS.choose(&mut random).unwrap().bytes());
                }
                target(&bytes);
            }
        }
    }

    #[test]
    fn damaged_levels_are_refused_or_played_and_sealed_faithfully() {
        mutate("level", super::level);
    }

    #[test]
    fn damaged_files_of_other_formats_are_refused_or_read_whole() {
        mutate("yaml", super::yaml);
        mutate("text", super::text);
        mutate("script", super::script);
        mutate("xml", super::xml);
    }

    #[test]
    fn damaged_witnesses_never_contradict_the_solver() {
        mutate("witness", super::witness);
    }

    #[test]
    fn damaged_locks_are_refused_or_kept_whole() {
        mutate("lock", super::lock);
    }
}
