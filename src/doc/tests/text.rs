use serde_json::json;

use super::{at, read, refused, set, takes_any_edits};
use crate::doc::Edit;
use crate::doc::syntax::Format;
use crate::doc::text::Delimited;

const DIGITS: &str = "bottle = [';', '|']\nlayer = ''";
const ONE_LINE: &str = "level = '#'\nbottle = '/'";
const PARAGRAPHS: &str = r#"level = "\n\n""#;
const ALL_ROWS: &str = "level = \"\\n\\n\"\nempty_rows = 'empty'";

fn text(settings: &str) -> Delimited {
    Delimited { separators: toml::from_str(settings).unwrap(), drops_padding: true, is_sheet: false }
}

#[test]
fn a_level_reads_the_same_however_it_is_saved() {
    for (settings, saved) in [
        ("", "1,2\n2,1\n,\n"),
        ("", "1;2;\r\n2;1;\r\n;;"),
        ("", "1\t2\r2\t1\r\t\r"),
        ("", "sep=;\n\"1\" ; \"2\"\n\n 2;1\u{a0}\n\"\";\"\"\n\n\n"),
        ("skip_lines = 2", "My \"level\n\n1,2\n2,1\n,\n"),
        ("layer = ' '\nblank_lines = 'empty'", " 1   2 \n2 1\n \n"),
        ("layer = ''\nblank_lines = 'empty'", "12\n\"21\"\n\n"),
        ("empty_rows = 'skip'", ",\n1,2\n,\n2,1\n,\n"),
        (DIGITS, "12;\n21|\n"),
        ("bottle = ' '\nlayer = ','", " 1,2   2,1 , \n"),
        (ONE_LINE, "#1,2/2,1/#\r\n"),
        (PARAGRAPHS, "\n1,2\n2,1\n,\n \n\n\n"),
        ("level = '---'", "---\n1,2\n2,1\n,\n---\n"),
        ("level = \"\\n\"\nbottle = ';'", "\n1,2;2,1;\n\n"),
    ] {
        assert_eq!(read(&text(settings), saved), json!([[[1, 2], [2, 1], []]]), "{saved:?}");
    }
}

#[test]
fn cells_keep_what_is_theirs() {
    assert_eq!(
        read(&text(""), "\"a,\"\"b\",light blue,07,,-1"),
        json!([[["a,\"b", "light blue", "07", "", -1]]])
    );
    assert_eq!(read(&text(DIGITS), "e\u{301}❤\u{fe0f}青"), json!([[["é", "❤\u{fe0f}", "青"]]]));
    let mapped = Delimited { drops_padding: false, ..text("") };
    assert_eq!(read(&mapped, "1,2,\n,,"), json!([[[1, 2, ""], ["", "", ""]]]));

    let document = text(ALL_ROWS).parse("1,2\r\n\r\n,\r\n3, 40").unwrap();
    let lines = ["0", "1", "1 0", "1 1 1"].map(|path| at(document.root(), path).line());
    assert_eq!((lines, at(document.root(), "1 1 1").span()), ([1, 3, 3, 4], 13..15));
}

#[test]
fn what_can_be_read_in_two_ways_is_refused() {
    for (settings, saved, line, words) in [
        ("", " \n", 1, "empty"),
        ("skip_lines = 9", "1,2\n", 1, "skip_lines"),
        ("", "1,2\n2,1\n\n", 3, "blank_lines"),
        ("", "1,2\n\n2,1\n", 2, "blank_lines"),
        ("", "1,2\n,\n2,1\n,\n", 2, "empty_rows"),
        ("", "1,0;2,0\n", 1, "both \",\" and \";\""),
        ("layer = ','", "1,2\n2;1\n", 2, "\";\" isn't a separator"),
        ("", "1 2\n2 1\n", 1, "no bottle has more than one layer"),
        (DIGITS, "12;21\n12;21", 1, "a line break isn't"),
        ("", "1,2\n\"2,1\n", 2, "never closed"),
        ("", &",".repeat(300_000), 1, "limit"),
    ] {
        refused(&text(settings), saved, line, words);
    }
}

#[test]
fn only_what_differs_is_written() {
    for (settings, old, path, new, expected) in [
        (
            "skip_lines = 1",
            "Title;\r\n\"a\";b\r\n;\r\n",
            "0",
            json!([["c"], ["x;y", "b"], []]),
            "Title;\r\n\"c\";\r\n\"x;y\";b\r\n;\r\n",
        ),
        ("", "1, 2\n2, 1\n", "0 1", json!([]), "1, 2\n, \n"),
        (DIGITS, "12;21|;\n", "0", json!([[1], [2, 1], [2], [], []]), "1;21|2;;\n"),
        (ONE_LINE, "1,2/#\r\n", "", json!([[[1, 2], []], [[3], [4, 5]]]), "1,2/#3/4,5#\r\n"),
        ("level = '---'", "1,2\n2,1\n", "", json!([[[1, 2], [2, 1]], [[3, 4]]]), "1,2\n2,1\n---\n3,4\n"),
    ] {
        assert_eq!(set(&text(settings), old, path, new).unwrap(), expected);
    }
    assert!(set(&text(DIGITS), "12;21", "0 0 0", json!(10)).is_err());
    assert!(set(&text(""), "1,2\n", "", json!([[[1, 2]], [[1, 2]]])).is_err());
}

#[test]
fn any_list_takes_any_edit() {
    for (settings, start, has_many) in [
        ("skip_lines = 1\nempty_rows = 'empty'", include_str!("../../../fuzz/seeds/text/sheet.csv"), false),
        (DIGITS, include_str!("../../../fuzz/seeds/text/digits.txt"), false),
        (ONE_LINE, include_str!("../../../fuzz/seeds/text/one-line.txt"), true),
        (ALL_ROWS, "a, b, c\nc, b, a\n,\n\n\"a\",c,b\nb,a,\n,,\n", true),
    ] {
        // Text has no way to write a level with no rows, or with one that is empty.
        let is_possible = |edit: &Edit| match *edit {
            Edit::Insert { into, .. } => has_many || into.index > 0,
            Edit::Remove { from, .. } => from.token().depth == 2 || from.elements().count() > 2,
            _ => true,
        };
        takes_any_edits(&text(settings), start, "Level", is_possible);
    }
}
