use serde_json::json;

use super::{at, edited, read, refused, set, takes_any_edits};
use crate::doc::Edit;
use crate::doc::syntax::Format;
use crate::doc::yaml::{Packing, Yaml};

const ASSET: &str = include_str!("../../../fuzz/seeds/yaml/level.asset");
const LEVELS: &str = include_str!("../../../fuzz/seeds/yaml/levels.yaml");
const ALIASES: &str = include_str!("../../../fuzz/seeds/yaml/aliases.yaml");

fn yaml() -> Yaml {
    Yaml { packed: [("fill".into(), Packing::I32), ("bytes".into(), Packing::U8)].into() }
}

#[test]
fn hex_is_unpacked_where_the_config_says_and_is_no_number_elsewhere() {
    assert_eq!(
        read(&yaml(), "- fill: 10000000\n- fill: 1e000000ffffffff\n- fill: \n- fill: []\n- bytes: '00ff'"),
        json!([{"fill": [16]}, {"fill": [30, -1]}, {"fill": []}, {"fill": []}, {"bytes": [0, 255]}])
    );
    assert_eq!(
        read(&yaml(), "[01000000, 1e000000, 100000002000000030000000, 10, -1.5, 1e-07, no, .inf, '3', ~]"),
        json!(["01000000", "1e000000", "100000002000000030000000", 10, -1.5, 1e-7, "no", ".inf", "3", null])
    );
    let document =
        yaml().parse("[03000000, 10000000, 0001, 20240101, 12, 0a1b2c3d4e5f60718293a4b5c6d7e8f9]").unwrap();
    let guesses: Vec<_> = document.root().elements().map(Packing::guess).collect();
    assert_eq!(guesses, [Some(Packing::I32), Some(Packing::I32), Some(Packing::U8), None, None, None]);
}

#[test]
fn an_asset_is_its_behaviour_or_a_list_of_them() {
    let one = read(&yaml(), ASSET);
    assert_eq!(one["upperShelf"][0], json!({"fill": [0, 1, 2, 2]}));
    let second = ASSET[ASSET.find("---").unwrap()..].replace("&114", "&5");
    assert_eq!(read(&yaml(), &format!("{ASSET}--- !u!28 &7\nTexture2D:\n  m_Name: a\n")), one);
    assert_eq!(read(&yaml(), &format!("{ASSET}{second}")), json!([one, one]));
    let new = set(&yaml(), &format!("{ASSET}{second}"), "1 m_Name", json!("Two"));
    assert_eq!(new.unwrap(), format!("{ASSET}{}", second.replace("Stage1", "Two")));
}

#[test]
fn aliases_merges_and_documents_are_written_out() {
    let level = json!({"capacity": 2, "note": "it's", "bottles": [[1, 2], [1, 2], [{"a": 1}], "x\"y"], "bytes": [1, 2]});
    let first = json!({"base": {"capacity": 2, "note": "it's"}, "text": "# No comment.\n Two lines.\n", "level": level});
    assert_eq!(read(&yaml(), ALIASES), json!([first, ["folded", null]]));
    assert_eq!(read(&yaml(), "- &a {x: 1, y: 1}\n- {y: 2, <<: *a}")[1], json!({"x": 1, "y": 2}));
}

#[test]
fn each_value_has_its_own_line_and_bytes() {
    for (text, path, line, spelled) in [
        (LEVELS, "levels 0 id", 5, "\"a\""),
        (LEVELS, "levels 0 bottles 0", 8, "[red, blue]"),
        (LEVELS, "levels 1 bottles 0", 16, "- grün\n      - blue"),
        (LEVELS, "levels 1 bottles 2 1", 23, "grün"),
        (ASSET, "upperShelf 2 fill 1", 12, "02000000"),
        (ASSET, "lowerShelf 0 fill", 14, ""),
        (ALIASES, "0 level bottles 1", 10, "*full"),
        (ALIASES, "0 level capacity", 3, "*base"),
    ] {
        let document = yaml().parse(text).unwrap();
        let node = at(document.root(), path);
        assert_eq!((node.line(), &text[node.span()]), (line, spelled), "{path}");
    }
}

#[test]
fn faults_and_excesses_are_refused_on_their_line() {
    let doubling: String = (1..40).map(|n| format!("- &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let deepening: String = (1..99).map(|n| format!("- &a{n} [*a{}]\n", n - 1)).collect();
    let long_text = format!("- &a {}\n- [{}]", "x".repeat(100_000), "*a,".repeat(100));
    for (text, line, words) in [
        ("# Nothing.\n", 1, "empty"),
        ("a: 1\n\tb: 2", 2, "with a tab"),
        ("a: [1,\n\n", 1, "valid YAML"),
        ("a: 1\na: 2", 2, "twice"),
        ("a: 1\nfill: 0100", 2, "8 hex digits"),
        ("a: 1\nbytes: +1", 2, "2 hex digits"),
        ("a: &a [*a]", 1, "inside the value"),
        ("a: 1\n: 2", 2, "no key"),
        ("a:\u{a0}1\nb: 2", 1, "no-break space"),
        ("[a]: 1", 1, "a key is a list"),
        (&format!("- &a0 x\n{doubling}"), 16, "aliases stand for"),
        (&long_text, 2, "aliases stand for"),
        (&format!("- &a0 x\n{deepening}"), 64, "deep"),
        (&"- ".repeat(100_000), 1, "deep"),
        (&"[".repeat(100_000), 1, "deep"),
    ] {
        refused(&yaml(), text, line, words);
    }
}

#[test]
fn only_what_differs_is_written() {
    for (text, path, new, from, to) in [
        (ASSET, "upperShelf 0 fill 1", json!(-2), "0000000001000000020", "00000000feffffff020"),
        (ASSET, "upperShelf 2 fill", json!([]), "01000000020000000200000001000000", ""),
        (ASSET, "lowerShelf 0", json!({"fill": [3]}), "Shelf:\n  - fill: \n", "Shelf:\n  - fill: 03000000\n"),
        (ASSET, "lowerShelf", json!([]), "Shelf:\n  - fill: \n  - fill: \n", "Shelf: [] \n"),
        (
            ASSET,
            "m_EditorClassIdentifier",
            json!([{"fill": [1], "to": {"fileID": 0}}]),
            "fier: \n",
            "fier:\n  - fill: 01000000\n    to: {fileID: 0} \n",
        ),
        (
            LEVELS,
            "levels 0 bottles",
            json!([["no", "blue"], ["blue", "it's"]]),
            "[red, blue]   # Left.\n      - [blue, 'red']\n      - []",
            "[\"no\", blue]   # Left.\n      - [blue, 'it''s']",
        ),
        (ALIASES, "0 level bottles 1", json!([2]), "*full", "[2]"),
    ] {
        assert_eq!(set(&yaml(), text, path, new).unwrap(), text.replace(from, to), "{path}");
    }
}

#[test]
fn comments_go_with_their_entries() {
    let text = "all: # All.\n  # One.\n  - a: 1 # A.\n\n  # Two.\n  - a: 2 # B.\nend: 1";
    let moved = edited(&yaml(), text, |root| Edit::Move {
        within: at(root, "all"),
        value: at(root, "all 0"),
        before: None,
    });
    assert_eq!(moved.unwrap(), "all: # All.\n  # Two.\n  - a: 2 # B.\n\n  # One.\n  - a: 1 # A.\nend: 1");
    let added = edited(&yaml(), text, |root| Edit::put(at(root, "all 1"), "witness", json!(["A -> B"])));
    assert_eq!(added.unwrap(), text.replace("# B.", "# B.\n    witness: [A -> B]"));
    let merged = edited(&yaml(), ALIASES, |root| Edit::put(at(root, "0 level"), "hash", json!("0a")));
    assert_eq!(merged.unwrap(), ALIASES.replace("\n...", "\n  hash: \"0a\"\n..."));
}

#[test]
fn a_change_that_would_spread_or_not_fit_is_refused() {
    for (text, path) in
        [(ALIASES, "0 level bottles 0 0"), (ALIASES, "0 level bottles 1 0"), (ALIASES, "0 level bytes 0")]
    {
        assert!(set(&yaml(), text, path, json!(256)).is_err(), "{path}");
    }
}

#[test]
fn any_list_takes_any_edit() {
    takes_any_edits(&yaml(), ASSET, "m_", |_| true);
    takes_any_edits(&yaml(), LEVELS, "#", |_| true);
    let keeps_two = |edit: &Edit| !matches!(edit, Edit::Remove { from, .. } if from.index == 0);
    takes_any_edits(&yaml(), "# One.\na: [1]\n---\n# Two.\na:\n- 2 # B.\n- 3\n", "#", keeps_two);
}

/// Fields as Unity writes them, some of which aren't standard YAML.
const UNITY_FIELDS: &str = r#"  hint: 'It''s: left

'
  said: he said
    'go
  long: "caf\xE9 \uD83D\uDE00 \\uD83D\\uDE00 \"
    on\

"
  pages:
  - 'One.

Two.

'
  - - text: '

'
  - 
  <Par>k__BackingField: 3
  theme: {fileID: -8679921383154817045, guid: 0a1b2c3d4e5f60718293a4b5c6d7e8f9,
    type: 3}
  kind: {class: , ns: , asm: }
  m_Class: Game::Levels.Stage
"#;

#[test]
fn text_reads_as_unity_writes_it_and_stays_so() {
    for line_break in ["\n", "\r\n"] {
        let text =
            ASSET.replace("\r\n", "\n").replace("  upperShelf", &format!("{UNITY_FIELDS}  upperShelf"));
        let text = text.replace('\n', line_break);
        let asset = read(&yaml(), &text);
        assert_eq!(
            json!([
                asset["hint"],
                asset["said"],
                asset["long"],
                asset["pages"],
                asset["<Par>k__BackingField"]
            ]),
            json!(["It's: left\n", "he said 'go", "café 😀 \\uD83D\\uDE00 \" on\n", ["One.\nTwo.\n", [{"text": "\n"}], null], 3])
        );
        assert_eq!(asset["kind"], json!({"class": null, "ns": null, "asm": null}));
        assert_eq!(asset["upperShelf"], read(&yaml(), ASSET)["upperShelf"]);

        let refilled = set(&yaml(), &text, "upperShelf 0 fill 1", json!(3));
        assert_eq!(refilled.unwrap(), text.replace("0000000001000000020", "0000000003000000020"));
        let hint = "'It''s: left\n\n'".replace('\n', line_break);
        assert_eq!(set(&yaml(), &text, "hint", json!("Up")).unwrap(), text.replace(&hint, "'Up'"));
    }
}

#[test]
fn a_quote_that_is_never_closed_swallows_nothing() {
    refused(&yaml(), "a:\n  b: 'one\nc: 3\nd: two'", 2, "valid YAML");
    refused(&yaml(), &format!("{ASSET}  a: 'one\n--- !u!28 &7\nTexture2D:\n  b: two'\n"), 16, "valid YAML");
}

#[test]
fn a_stripped_object_stays_in_the_file_and_is_no_level() {
    let stand_in = |class: &str, anchor: &str| {
        format!("--- !u!114 &{anchor} stripped\n{class}:\n  m_PrefabInstance: {{fileID: 5}}\n  m_Name: \n")
    };
    let one = read(&yaml(), ASSET);
    for text in [
        format!("{ASSET}{}", stand_in("Transform", "-9223372036854775808")),
        format!("{ASSET}{}", stand_in("MonoBehaviour", "9223372036854775807")).replace('\n', "\r\n"),
        ASSET.replace("--- ", &format!("{}--- ", stand_in("MonoBehaviour", "-7"))),
        ASSET.replace("&11400000", "&11400000 stripped"),
    ] {
        assert_eq!(read(&yaml(), &text), one, "{text}");
        assert_eq!(set(&yaml(), &text, "m_Name", json!("Two")).unwrap(), text.replace("Stage1", "Two"));
    }
    assert_eq!(read(&yaml(), "a: &b stripped"), json!({"a": "stripped"}));
}
