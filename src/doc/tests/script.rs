use serde_json::json;

use super::{read, refused, set, takes_any_edits};
use crate::doc::script::Script;

const LEVELS: &str = include_str!("../../../fuzz/seeds/script/levels.ts");

#[test]
fn the_literal_is_found_among_types_and_code() {
    let first = json!({"no": 1, "vials": [[1, 2], [2, 1], []], "note": "it's 青"});
    assert_eq!(read(&Script, LEVELS)[0], first);
    for text in [
        "export default [[1]]",
        "'use strict'; module.exports = [[1]];",
        "const quote = /['[]/, name = '= [2]'\nvar all = [[1]]\nplay(all[0].length == 1)",
        "function all({ hard }: Options): number[][] { return [[1]]; }",
        "type A<T> = { a: T }\nconst all = <number[][]>[[1]]",
        "const { a } = require('a'); const all = [[1] as Row] satisfies Array<{ a: 1 } | Row>;",
        "(function () { window.all = ([[1]]); })();",
    ] {
        assert_eq!(read(&Script, text), json!([[1]]), "{text}");
    }
    assert_eq!(
        read(&Script, "x = {1: -0b11, $é: [1_000, .5, 1e+2, undefined], '\\x41': '\\ud83d\\ude00\\\r\n'}"),
        json!({"1": -3, "$é": [1000, 0.5, 100.0, null], "A": "😀"})
    );
}

#[test]
fn what_is_computed_is_refused_by_name() {
    for (text, line, words) in [
        ("x = [\n[RED]]", 2, "`RED` is computed"),
        ("x = [...more]", 1, "`...more` is computed"),
        ("x = [1 + 2]", 1, "`+2` is computed"),
        ("x = [1 as number + 2]", 1, "`+2` is computed"),
        ("x = [`a${b}`]", 1, "is computed"),
        ("x = [{ vials }]", 1, "`vials` is computed"),
        ("x = { [key]: 1 }", 1, "`[key` is computed"),
        ("x = [['ab'.split('')]]", 1, "`.split` is computed"),
        ("x = [[1]]\n  .map(flip)", 2, "`.map` is computed"),
        ("x = shuffle([[1]])", 1, "`shuffle(…)` is computed"),
        ("x = hard ? [[2]] : [[1]];\ny = [[3]]", 1, "is computed"),
        ("const x: A = [[1]];\nx.push([2]);", 2, "changes `x`"),
        ("a.x = [[1]];\na.x[i[0]].vials = [];", 2, "changes `x`"),
        ("x = [010]", 1, "found `010`"),
        ("x = [1,,2]", 1, "a value"),
        ("x = ['a\n']", 1, "a whole string"),
        ("x = {a: 1,\n'a': 2}", 2, "twice"),
        ("x = [\n[1],", 2, "cut short"),
        ("play();", 1, "no array or object"),
        (&"[".repeat(100_000), 1, "deep"),
    ] {
        refused(&Script, text, line, words);
    }
}

#[test]
fn only_the_literal_is_written() {
    assert_eq!(set(&Script, LEVELS, "0 vials 0 1", json!(3)).unwrap(), LEVELS.replace("0x2", "3"));
    takes_any_edits(&Script, LEVELS, "//", |_| true);
}
