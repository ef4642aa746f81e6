//! What goes with a bottle, a layer or a piece stays with it when others come, go or move.

use serde_json::{Value, json};

use super::Editor;
use crate::support::Project;

/// The text of a pack's only file, once its level is changed and saved. `change` gets the draft.
#[track_caller]
fn saved(name: &str, text: &str, settings: &str, change: impl FnOnce(&mut Value)) -> String {
    let project = Project::new();
    project.write(name, text).write("config.toml", format!("[[pack]]\npath = '{name}'\n{settings}"));
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    change(&mut request["draft"]);
    editor.save(request).unwrap_or_else(|why| panic!("{why}\n{text}"));
    project.read(name)
}

#[track_caller]
fn saved_json(level: &Value, fields: &str, change: impl FnOnce(&mut Value)) -> Value {
    let settings = format!("rules = {{ capacity = 2 }}\n[pack.fields]\n{fields}");
    serde_json::from_str(&saved("l.json", &level.to_string(), &settings, change)).unwrap()
}

fn list<'a>(draft: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    draft["native"].pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

/// Leaves these entries of a list, in this order.
fn keep(draft: &mut Value, pointer: &str, order: &[usize]) {
    let list = list(draft, pointer);
    *list = order.iter().map(|&index| list[index].clone()).collect();
}

#[test]
fn a_bottle_keeps_its_fields_and_comments_in_every_shape() {
    let layers = ["[1, 2]", "[2, 3]", "[3, 1]", "[]", "[]"];
    let cups = "fields = { bottles = '$.cups[*]', layers = '$.fill[*]', ignore = ['skin'] }";
    for (name, start, bottle, end, settings) in [
        ("l.json", "{\"bottles\": [\n", "  LAYERS, // nN\n", "]}", ""),
        ("l.json", "{\"tubes\": [\n", "  // nN\n  LAYERS,\n", "]}", ""),
        (
            "l.json",
            "{\"tubes\": [\n",
            "  {\"colors\": LAYERS, \"position\": {\"x\": N, \"y\": 0}}, // nN\n",
            "]}",
            "",
        ),
        ("l.json", "{\"cups\": [\n", "  {\"skin\": \"sN\", \"fill\": LAYERS}, // nN\n", "]}", cups),
        ("l.yaml", "bottles:\n", "- LAYERS  # nN\n", "", ""),
        ("l.yaml", "cups:\n", "  # nN\n  - skin: sN  # of N\n    fill: LAYERS\n", "", cups),
    ] {
        let text = |order: &[usize]| {
            let written =
                |&index: &usize| bottle.replace('N', &index.to_string()).replace("LAYERS", layers[index]);
            format!("{start}{}{end}", order.iter().map(written).collect::<String>())
        };
        let settings = format!("rules = {{ capacity = 2 }}\n{settings}");
        // The page says which is which only where what they hold doesn't tell.
        for (order, is_told) in [(&[1, 2, 3, 4][..], false), (&[2, 1, 0, 3, 4], false), (&[0, 1, 2, 4], true)]
        {
            let after = saved(name, &text(&[0, 1, 2, 3, 4]), &settings, |draft| {
                keep(draft, "/bottles", order);
                if draft["native"]["positions"].is_array() {
                    keep(draft, "/positions", order);
                }
                if is_told {
                    draft["lineage"] = json!({"/bottles": order});
                }
            });
            assert_eq!(after, text(order));
        }
    }
}

#[test]
fn a_bottle_that_is_inserted_or_duplicated_takes_nothing_from_the_others() {
    let cup = |id: u32, skin: &str, fill: Value| json!({"id": id, "skin": skin, "fill": fill});
    let [a, b, c] = [cup(7, "a", json!([1, 2])), cup(3, "b", json!([2, 1])), cup(5, "c", json!([]))];
    let fields = "bottles = '$.cups[*]'\nlayers = '$.fill[*]'\nbottle_id = '$.id'\nignore = ['skin']";
    let after = saved_json(&json!({"cups": [a, b, c]}), fields, |draft| {
        keep(draft, "/bottles", &[0, 0, 1, 2]);
        list(draft, "/bottles").insert(0, json!([3, 3]));
    });
    assert_eq!(after["cups"], json!([cup(8, "c", json!([3, 3])), a, cup(9, "a", json!([1, 2])), b, c]));
}

#[test]
fn lists_beside_the_bottles_go_on_naming_the_same_ones() {
    let fields = "bottles = '$.cups[*]'\nfirst_bottle = 1\nignore = ['skins']\n\
                  bottle_capacity = { beside = '$.sizes[*]' }\n\
                  locked = { beside = '$.locked[*]', bottle = '$' }\n\
                  only = { beside = '$.marks[*]', bottle = '$.cup', path = '$.color' }\n\
                  opens = { bottles = { beside = '$.keys[*]', bottle = '$.cup', path = '$.after' } }";
    let level = json!({
        "cups": [[], [1, 2], [2, 1], [], [], []], "sizes": [1, 2, 2, 3, 4, 5], "locked": [1, 5],
        "marks": [{"cup": 1, "color": 2}, {"cup": 4, "color": 1}], "keys": [{"cup": 6, "after": 3}],
        "skins": ["a", "b", "c", "d", "e", "f"],
    });
    let after = saved_json(&level, fields, |draft| {
        keep(draft, "/bottles", &[1, 2, 3, 4, 5]);
        draft["native"]["bottles"][4]["opens"]["bottles"] = json!(["B"]);
    });
    let expected = json!({
        "cups": [[1, 2], [2, 1], [], [], []], "sizes": [2, 2, 3, 4, 5], "locked": [4],
        "marks": [{"cup": 3, "color": 1}], "keys": [{"cup": 5, "after": 2}], "skins": ["b", "c", "d", "e", "f"],
    });
    assert_eq!(after, expected);
}

#[test]
fn a_bottle_stays_in_its_own_list() {
    let level = json!({"top": [[3, 3], [1, 2]], "low": [[2, 1], []], "spare": 1});
    let fields = "bottles = ['$.top[*]', '$.low[*]']\nadd_empty = '$.spare'";
    let after = saved_json(&level, fields, |draft| keep(draft, "/bottles", &[1, 2, 3, 4]));
    assert_eq!(after, json!({"top": [[1, 2]], "low": [[2, 1], []], "spare": 1}));
}

#[test]
fn a_layer_keeps_its_fields_when_another_goes_and_when_it_moves() {
    let ball = |color: u32, tag: &str| json!({"c": color, "tag": tag});
    let [a, b, c, d] = [ball(1, "a"), ball(2, "b"), ball(2, "c"), ball(1, "d")];
    let move_lowest = |draft: &mut Value| {
        let lowest = list(draft, "/bottles/0").remove(0);
        list(draft, "/bottles/2").push(lowest);
    };
    let fields = "bottles = '$.cups[*]'\ncolor = '$.c'\nignore = ['tag']\n";
    let level = json!({"cups": [[a, b], [c, d], []]});
    assert_eq!(saved_json(&level, fields, move_lowest)["cups"], json!([[b], [c, d], [a]]));
    let top_first = format!("{fields}order = 'top-first'");
    assert_eq!(saved_json(&level, &top_first, move_lowest)["cups"], json!([[a], [c, d], [b]]));

    let piece = |color: u32, cup: u32, tag: &str| json!({"c": color, "cup": cup, "tag": tag});
    let pieces = [piece(3, 0, "x"), piece(3, 0, "y"), piece(1, 1, "a"), piece(1, 2, "b")];
    let fields = "pieces = '$.balls[*]'\npiece_bottle = '$.cup'\ncolor = '$.c'\nignore = ['tag']";
    let after = saved_json(&json!({"balls": pieces}), fields, |draft| keep(draft, "/bottles", &[1, 2]));
    assert_eq!(after["balls"], json!([piece(1, 0, "a"), piece(1, 1, "b")]));
}

#[test]
fn a_batch_and_a_piece_keep_their_fields_and_comments() {
    let shapes = ["#", "##", "#/#"];
    let mapped = "fields = { batches = '$.waves[*]', batch_pieces = '$.all[*]', catalog = '$.bag[*]', shape = '$.s', \
                  ignore = ['tag'] }";
    for (keys, batch, piece, settings) in [
        (["batches", "catalog"], "[PIECE, PIECE, PIECE]", "\"SHAPE\"", ""),
        (
            ["waves", "bag"],
            r#"{"tag": N, "all": [PIECE, PIECE, PIECE]}"#,
            r#"{"s": "SHAPE", "tag": N}"#,
            mapped,
        ),
    ] {
        let text = |order: &[usize]| {
            let lines = |entry: &str| -> String {
                let line = |&index: &usize| {
                    format!("  {entry}, // N\n")
                        .replace('N', &index.to_string())
                        .replace("SHAPE", shapes[index])
                };
                order.iter().map(line).collect()
            };
            format!(
                r#"{{"board": ["....", "....", "....", "...."], "objective": {{"lines": 1}}, "seed": 1,
                "{}": [{}], "{}": [{}]}}"#,
                keys[0],
                format_args!("\n{}", lines(&batch.replace("PIECE", piece))),
                keys[1],
                format_args!("\n{}", lines(piece)),
            )
        };
        for order in [&[1, 2][..], &[2, 1, 0]] {
            let after = saved("l.json", &text(&[0, 1, 2]), &format!("game = 'block'\n{settings}"), |draft| {
                keep(draft, "/batches", order);
                keep(draft, "/catalog", order);
            });
            assert_eq!(after, text(order));
        }
    }
}
