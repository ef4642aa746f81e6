//! `init`, which writes a config for a studio's own files.

use std::path::Path;

use serde_json::{Value, json};

use crate::answers::corpus;
use crate::mapping::{expected, results, shape};
use crate::support::{Project, Report, Run, read_json, repository};

/// An `--answer` for each word.
pub fn flags(answers: &str) -> String {
    answers.split_whitespace().map(|answer| format!(" --answer {answer}")).collect()
}

fn after_init(file: Value) -> (String, Report) {
    let project = Project::new();
    project.write_json("levels/l.json", &file).run("init levels --yes").exits(0);
    (project.read("config.toml"), project.audit(""))
}

#[test]
fn a_few_answers_read_each_shape() {
    for (name, answers) in [
        ("wrapped", "order=bottom-first pour=fit ignore=build"),
        ("padded", "order=bottom-first pour=fit"),
        ("top-first", "order=top-first pour=fit"),
        ("slots", "pour=fit rule=closed:locked rule=covered:hidden rule=kind:unsupported ignore=timer"),
        ("objects", "pour=whole rule=fog:hidden ignore=tier"),
    ] {
        let project = shape(name);
        project
            .remove("config.toml")
            .run(&format!("init levels {}", flags(answers)))
            .exits(0)
            .says("Now run");
        assert_eq!(results(&project.audit("")), expected(name), "{}", project.read("config.toml"));
    }
}

#[test]
fn init_leaves_native_packs_native() {
    let project = Project::with_pack();
    project.remove("config.toml").write("levels/settings.json", r#"{"music": true}"#);
    project.run("init levels").exits(0).says("Now run");
    assert!(!project.read("config.toml").contains("[pack.fields]\n"));
    project.audit("").has(0, &[]);
    project.write("none/a.json", "{}").run("init none --config other.toml").exits(2).says("found no levels");
}

#[test]
fn init_finds_nested_keyed_and_top_padded_levels() {
    let (a, b) = (json!([[-1, 7, 8], [8, 7, 8], [-1, -1, 7]]), json!([[5, 6, 5], [6, 5, 6], [-1, -1, -1]]));
    let stage = |code, jars| json!({"code": code, "data": {"the jars": jars}, "reward": [1, 2]});
    let (config, report) =
        after_init(json!({"worlds": [{"stages": [stage("x", &a)]}, {"stages": [stage("y", &b)]}]}));
    assert!(config.contains("order = \"top-first\"") && config.contains("empty = [-1]"), "{config}");
    assert_eq!(results(&report)["y"], 5);

    let (_, report) =
        after_init(json!({"level1": [[1, 2, 1, 2, 1], [2, 1, 2, 1, 2], []], "level2": [[1, 2], [2, 1], []]}));
    assert_eq!(results(&report.has(0, &[])), json!({"level1": 9, "level2": 3}));
}

#[test]
fn init_finds_sizes_and_witness_pairs() {
    let jar = |size, fill| json!({"room": size, "fill": fill});
    let jars = [jar(3, json!(["a", "a", "b"])), jar(2, json!(["b", "a"])), jar(2, json!([]))];
    let (config, report) = after_init(json!({"jars": jars, "best": [[1, 3], [2, 1], [2, 3]]}));
    assert!(
        config.contains("bottle_capacity = \"$.room\"") && config.contains("first_bottle = 1"),
        "{config}"
    );
    assert_eq!(report.has(0, &[]).level("l")["witness"], "ok");
}

#[test]
fn init_ignores_what_is_cosmetic_and_nothing_that_comes_later() {
    let bottles = json!([[1, 2, 1, 2], [2, 1, 2, 1], []]);
    for key in ["bottles", "tubes", "flasks"] {
        let project = Project::new();
        project.write_json("levels/1.json", &json!({key: bottles, "music": "calm", "reward": {"coins": 5}}));
        project.run("init levels --yes").exits(0).says("ignore = [\"music\", \"reward\"]");
        assert!(!project.run("--strict").exits(0).stdout.contains("field"), "{key}");
        project
            .edit("levels/1.json", |level| level["frozen"] = 4.into())
            .audit("")
            .has(1, &["unmapped-field"]);
    }
    after_init(json!({"flasks": bottles})).1.has(0, &[]);
    after_init(json!({"flasks": bottles, "move_limt": 2})).1.has(1, &["unmapped-field"]);
}

fn moves(report: &Report) -> Value {
    report.levels().iter().map(|level| level["moves"].clone()).collect()
}

pub fn init_at(folder: &Path, answers: &str) -> Project {
    let project = Project::new();
    Run::of(project.command(&format!("init {}", flags(answers))).arg(folder), "").exits(0).says("Now run");
    project
}

/// Runs `init` on each sample of a file format, with what only its user can know.
fn assert_formats(folder: &Path, expected: &Value) {
    for (name, answers) in [
        ("unity-rows", ""),
        ("one-line", "order=top-first add_empty=2"),
        ("digits", ""),
        ("sheet", "add_empty=2"),
        ("script", ""),
        ("flat-list", ""),
        ("obstacles", "rule=covers:opens-after"),
    ] {
        let project = init_at(&folder.join(name), &format!("order=bottom-first pour=fit {answers}"));
        let report = project.audit("");
        assert_eq!(
            (moves(&report), report.status),
            (expected[name].clone(), 0),
            "{}",
            project.read("config.toml")
        );
    }
}

#[test]
fn init_reads_each_format() {
    let expected = json!({
        "unity-rows": [6, 12, 15], "one-line": [7, 12, 12], "digits": [6, 13, 14], "sheet": [7, 11, 15],
        "script": [10, 13, 13], "flat-list": [10, 12, 11], "obstacles": [8, 11, 16],
    });
    assert_formats(&repository("tests/data/formats"), &expected);
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn init_reads_the_corpus() {
    assert_formats(&corpus().join("formats"), &read_json(&corpus().join("formats/expected.json")));
    let fields = "ColorCount ContainsShuffleBoost ContainsUndoBoost DifficultyRating EmptyTubeCount \
                  GameSpeedMultiplier IsDailyLevel LevelIndex TimeLimit TubeCount WorldIndex";
    let answers = format!("pour=fit ignore={}", fields.replace(' ', " ignore="));
    let report = init_at(&corpus().join("real/unity"), &answers).audit("--playouts 0");
    assert_eq!(results(&report), read_json(&corpus().join("real/unity-moves.json")));
    let errors = report.findings().iter().filter(|finding| finding["severity"] == "error");
    // The first level's stored solution is stale too.
    let codes: Vec<_> = errors.map(|finding| &finding["code"]).collect();
    assert_eq!(codes, ["wrong-claim", "wrong-claim", "wrong-claim", "witness-illegal"]);
}

/// Bottom first, with two empty bottles. Upside down, or a ball at a time, each takes another number of moves.
const LEVELS: [&str; 3] = ["1102 1000 1222", "2030 1213 2201 3013", "2221 2140 4014 0303 3341"];
const MOVES: [u8; 3] = [6, 13, 14];

/// A list with something made of each level's bottles, the empty ones included.
fn each_level<T>(make: impl Fn(usize, Vec<Vec<u8>>) -> T) -> Vec<T> {
    let bottles = |level: &str| {
        let full = level.split(' ').map(|bottle| bottle.bytes().map(|digit| digit - b'0' + 1).collect());
        full.chain([Vec::new(), Vec::new()]).collect()
    };
    LEVELS.into_iter().enumerate().map(|(index, level)| make(index, bottles(level))).collect()
}

fn joined<T: ToString>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn assert_found(files: &[(&str, String)]) -> String {
    assert_found_with(files, "")
}

#[track_caller]
fn assert_found_with(files: &[(&str, String)], answers: &str) -> String {
    let project = Project::new();
    files.iter().for_each(|(name, text)| _ = project.write(&format!("levels/{name}"), text));
    project.run(&format!("init levels --yes {}", flags(answers))).exits(0);
    let (config, report) = (project.read("config.toml"), project.audit(""));
    assert_eq!((moves(&report), report.status), (json!(MOVES), 0), "{config}\n{:#}", report.json["findings"]);
    config
}

fn one_file_each(names: [&'static str; 3], texts: Vec<String>) -> Vec<(&'static str, String)> {
    names.into_iter().zip(texts).collect()
}

#[test]
fn init_finds_the_separators() {
    let text = |layer: &str, bottle: &str, padding: &str| {
        let row = |layers: &Vec<u8>| if layers.is_empty() { padding.into() } else { joined(layers, layer) };
        each_level(|_, bottles| joined(&bottles.iter().map(row).collect::<Vec<_>>(), bottle))
    };
    assert_found(&[("all.txt", text(",", ":", "").join("-"))]);
    assert_found(&[(
        "all.txt",
        format!("# Made by the editor\r\n{}\r\n", text(" ", " | ", "0 0 0 0").join("\r\n")),
    )]);
    assert_found(&[("all.tsv", text("\t", "\n", "-1\t-1\t-1\t-1").join("\n\n"))]);
    assert_found(&[("all.txt", text("", "\n", "....").join("\n---\n"))]);
    let with_header = text(",", "\n", "")
        .iter()
        .map(|level| format!("{} 4\n{level}\n", level.lines().count() + 1))
        .collect();
    let mut files = one_file_each(["1.lvl", "2.lvl", "3.lvl"], with_header);
    files.push(("README.txt", "These are the levels, in order. Don't edit them (ask first)!".into()));
    assert_found_with(&files, "reading=right");
}

#[test]
fn a_broken_first_level_is_no_title() {
    let project = Project::new();
    project
        .write("l.txt", "1,2,1,1/2,1,2,1/\n1,2,1,2/2,1,2,1/\n1,1,2,2/2,2,1,1/\n")
        .run("init l.txt --yes")
        .exits(0);
    assert_eq!(project.audit("").has(1, &["color-count"]).levels().len(), 3);
}

#[test]
fn init_finds_packed_bytes_and_scripts_among_other_files() {
    let asset = |fields: String| {
        format!(
            "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  m_Enabled: 1\n{fields}"
        )
    };
    let hex = |layers: &Vec<u8>| layers.iter().map(|layer| format!("{layer:02x}")).collect::<String>();
    let assets = each_level(|_, bottles| {
        asset(format!(
            "  reward: 10\n  jars:\n{}",
            bottles.iter().map(|it| format!("  - ink: {}\n", hex(it))).collect::<String>()
        ))
    });
    assert!(
        assert_found(&one_file_each(["a1.asset", "a2.asset", "a3.asset"], assets)).contains("ink = \"u8\"")
    );

    let levels = json!(each_level(|_, bottles| bottles));
    assert_found_with(
        &[
            ("data.ts", format!("export const LEVELS: number[][][] = {levels};")),
            ("game.ts", "const KEYS = [[1, 0], [0, 1]];".into()),
            ("main.ts", "start();".into()),
            ("package.json", "{\"name\": \"game\"}".into()),
        ],
        "exclude=game.ts",
    );
    assert_found(&[("levels.txt", levels.to_string())]);
}

#[test]
fn init_finds_other_shapes() {
    let shapes: [&dyn Fn(Vec<Vec<u8>>) -> Value; 6] = [
        &|bottles| json!({"rows": [{"jars": bottles[..2]}, {"jars": bottles[2..]}]}),
        &|bottles| json!({"front": bottles[..bottles.len() - 2], "back": [[], []]}),
        &|bottles| json!({"jars": bottles[..bottles.len() - 2], "emptyJars": 2}),
        &|bottles| json!({"jars": bottles.iter().map(|it| joined(it, "")).collect::<Vec<_>>()}),
        &|bottles| {
            let slots = |layers: &Vec<u8>| {
                layers.iter().enumerate().rev().map(|(i, c)| json!({"i": i, "c": c})).collect::<Value>()
            };
            json!({"jars": bottles.iter().map(slots).collect::<Value>()})
        },
        &|bottles| {
            let pieces = bottles
                .iter()
                .enumerate()
                .flat_map(|(at, it)| it.iter().map(move |c| json!({"v": c, "peg": at})));
            json!({"rings": pieces.collect::<Value>(), "pegCount": bottles.len()})
        },
    ];
    for shape in shapes {
        assert_found(&[("l.json", json!({"all": each_level(|_, bottles| shape(bottles))}).to_string())]);
    }
}

#[test]
fn init_maps_labels_above_and_hidden_layers() {
    let levels = each_level(|_, bottles| {
        let jar = |layers: &Vec<u8>| json!({"inkBottomToTop": layers, "hiddenInkIndices": vec![0; layers.len() / 4]});
        json!({"jars": bottles.iter().map(jar).collect::<Value>()})
    });
    let worlds = json!([{"id": 1, "difficulty": "easy", "all": levels[..1]}, {"id": 2, "difficulty": "hard", "all": levels[1..]}]);
    let (config, report) = after_init(json!({"worlds": worlds}));
    assert!(
        config.contains("hidden_indexes = \"$.hiddenInkIndices\"") && config.contains("name of the list"),
        "{config}"
    );
    assert_eq!((&report.levels()[2]["chapter"], &report.levels()[2]["tag"]), (&json!(2), &json!("hard")));
}

/// The levels upside down, each with what the audit says of it the right way up.
fn upside_down(pour: &str, label: impl Fn(&Value) -> Value) -> (String, Report, Value) {
    let native = json!(each_level(|_, bottles| json!({"bottles": bottles, "pour": pour})));
    let truth = Project::new().write_json("l.json", &native).audit("l.json");
    let levels = each_level(|index, mut bottles| {
        bottles.iter_mut().for_each(|bottle| bottle.reverse());
        let mut level = label(&truth.levels()[index]);
        level["jars"] = json!(bottles);
        level
    });
    let (config, report) = after_init(json!(levels));
    (config, report, moves(&truth))
}

#[test]
fn recorded_wins_settle_the_order_and_the_pour() {
    let win = |level: &Value| {
        let labels = level["solution"].to_string().into_bytes().into_iter().filter(u8::is_ascii_uppercase);
        json!({"path": joined(&labels.map(|label| label - b'A').collect::<Vec<_>>(), " ")})
    };
    let (config, report, truth) = upside_down("unit", win);
    assert_eq!((moves(&report), &report.levels()[1]["witness"]), (truth, &json!("ok")), "{config}");
    assert_eq!(config.matches("Your stored solutions win only with this").count(), 2, "{config}");
}

#[test]
fn a_par_is_a_claim_only_if_it_is_the_optimum() {
    let (config, report, truth) = upside_down("unit", |level| json!({"par": level["moves"]}));
    assert!(config.contains("claimed_moves = \"$.par\"") && config.contains("pour = \"unit\" "), "{config}");
    assert_eq!(moves(&report.has(0, &[])), truth);
    let (config, report, _) =
        upside_down("fit", |level| json!({"par": level["moves"].as_u64().unwrap() + 9}));
    assert!(!config.contains("claimed_moves") && report.codes() == ["unmapped-field"], "{config}");
}

#[test]
fn what_may_be_a_mechanic_is_left_to_the_user() {
    let levels = each_level(|level, bottles| {
        let jar = |(at, layers): (usize, &Vec<u8>)| json!({"ink": layers, "pos": {"x": at * 3 + level}, "id": at, "glass": 1, "mode": at + level == 6});
        let jars: Value = bottles.iter().enumerate().map(jar).collect();
        json!({"jars": jars, "coins": level * 5, "nets": [{"jar": 1}], "iceTurns": level})
    });
    let (config, report) = after_init(json!(levels));
    assert!(config.contains("ignore = [\"id\", \"pos\"]"), "{config}");
    assert_eq!(moves(&report.has(1, &["unmapped-field"])), json!(MOVES));
}

#[test]
fn a_doubtful_reading_fails_until_it_is_confirmed() {
    let assert_doubted = |levels: Vec<Value>, doubt: &str| {
        let project = Project::new();
        project.write_json("l.json", &json!(levels)).run("init l.json").exits(0).says(doubt);
        assert!(project.audit("").message("unconfirmed").contains(doubt));
        project.run("seal").exits(1).says("nothing was sealed");
        let answers = flags("reading=right order=bottom-first pour=fit finished=stays add_empty=listed");
        project.run(&format!("init l.json {answers}")).exits(0);
        assert!(!project.audit("").codes().contains(&"unconfirmed"), "{}", project.read("config.toml"));
    };
    // The true layers are miscounted, so only the decorations make valid levels.
    let decorated = |marks: [Value; 3]| {
        each_level(|level, mut bottles| {
            bottles[0][0] = 9;
            let jar = |(at, ink): (usize, &Vec<u8>)| json!({"ink": ink, "marks": marks[level].get(at).unwrap_or(&json!([]))});
            json!({"jars": bottles.iter().enumerate().map(jar).collect::<Value>()})
        })
    };
    assert_doubted(
        decorated([json!([[1, 2], [2, 1]]), json!([[1, 2], [1, 2]]), json!([[1], [2, 1], [2]])]),
        "the field ink isn't being read",
    );
    assert_doubted(vec![json!({"jars": [[1, 2], [2, 1], []]}); 3], "make only 1 puzzle");
}

#[test]
fn a_count_of_bottles_is_offered_as_the_answer() {
    let project = Project::new();
    project.write_json("l.json", &json!({"jars": [[1, 2, 1], [2, 1, 2], [1, 2]], "jarCount": 5}));
    project.run("init l.json").exits(0).says("--answer add_empty=jarCount");
    project
        .run(&format!("init l.json {}", flags("add_empty=jarCount order=bottom-first pour=fit")))
        .says("Now run");
    assert!(project.read("config.toml").contains("bottle_count = \"$.jarCount\""));
}

#[test]
fn a_refusal_says_what_is_there_and_what_to_do() {
    let project = Project::new();
    project
        .write("a/Levels.cs", "class Levels {}")
        .write("a/art.png", "")
        .write("a/odd.json", "{\"jars\": [[1, 2, 1, 3], [2, 3, 3, 1], [2, 1, 1, 2]]}");
    let run = project.run("init a").exits(2).says("1 .cs file").says("odd.json:1, color 1 has 5 layers");
    run.says("console.log(JSON.stringify(levels));").says("reader = [\"node\", \"reader.cjs\"]");
    assert!(!project.path("config.toml").exists());
}

#[test]
fn a_color_that_fills_two_bottles_is_no_padding() {
    let jars = json!([[1, 1, 3, 3], [1, 1, 3, 3], [4, 4, 5], [4, 4, 5], [4, 4, 5], [4, 4, 5]]);
    let (config, report) = after_init(json!({"jars": jars}));
    assert!(!config.contains("empty =") && report.codes().contains(&"multi-bottle-color"), "{config}");
}

#[test]
fn a_stated_capacity_is_believed_and_a_rare_rule_is_noticed() {
    let mut levels = each_level(|_, bottles| json!({"jarCapacity": 4, "jars": bottles}));
    levels[2]["jarCapacity"] = 5.into();
    levels[2]["winHeight"] = 4.into();
    let (_, report) = after_init(json!(levels));
    assert_eq!(moves(&report.has(1, &["color-count", "unmapped-field"])), json!([6, 13, null]));
}

#[test]
fn a_sheet_may_have_labels_or_columns_for_bottles() {
    let sheets = each_level(|_, bottles| {
        let row = |(at, layers): (usize, &Vec<u8>)| match joined(layers, ",") {
            layers if layers.is_empty() => format!("Jar{at},,,,\n"),
            layers => format!("Jar{at},{layers}\n"),
        };
        bottles.iter().enumerate().map(row).collect()
    });
    assert_found(&one_file_each(["1.csv", "2.csv", "3.csv"], sheets));
    let upright = each_level(|_, bottles| {
        let cell = |layers: &Vec<u8>, at: usize| layers.get(at).map_or(String::new(), u8::to_string);
        let row = |at| joined(&bottles.iter().map(|layers| cell(layers, at)).collect::<Vec<_>>(), ",") + "\n";
        (0..4).rev().map(row).collect()
    });
    assert_found(&one_file_each(["1.csv", "2.csv", "3.csv"], upright));
}

#[test]
fn a_marker_among_the_layers_is_no_padding() {
    let levels =
        [[[1, 2, 1, 2], [2, 1, 2, 1]], [[1, -1, 2, 2], [2, -1, 2, 1]], [[1, -1, 1, 2], [2, 2, 2, 1]]];
    let mut levels = levels.map(|full| json!({"jars": [full[0], full[1], [], []]})).to_vec();
    levels.push(json!({"jars": [[1, 1, 2, -1], [2, 2, 2, 1], [1], []]}));
    let (config, _) = after_init(json!(levels));
    assert!(!config.contains("empty ="), "{config}");
}

#[test]
fn a_name_of_two_words_is_one_color() {
    let names = ["", "dark red", "sky-blue", "dark green", "pink", "gold"];
    let sheets = each_level(|_, bottles| {
        let row =
            |layers: &Vec<u8>| match &layers.iter().map(|&it| names[usize::from(it)]).collect::<Vec<_>>()[..]
            {
                [] => ",,,\n".into(),
                names => names.join(",") + "\n",
            };
        bottles.iter().map(row).collect::<String>() + "\n"
    });
    assert!(!assert_found(&one_file_each(["1.csv", "2.csv", "3.csv"], sheets)).contains("blank_lines"));
}

#[test]
fn a_level_under_a_key_has_it_as_its_id() {
    let levels = each_level(|at, bottles| format!("stage_{}:\n  tubes: {bottles:?}\n", at + 8));
    let project = Project::new();
    project.write("l.yml", levels.concat()).run("init l.yml").exits(0);
    assert_eq!(project.audit("").level("stage_9")["moves"], MOVES[1]);

    let report = project.write("l.yml", "- one\n- tubes: [[1], []]\n").audit("");
    assert!(report.message("bad-field").contains("under no key"));
}

/// Each level as text, after a title with its number in place of the `N`.
fn as_text(title: &str, layer: &str, bottle: &str, empty: &str) -> Vec<String> {
    let row = |layers: &Vec<u8>| if layers.is_empty() { empty.into() } else { joined(layers, layer) };
    each_level(|at, bottles| {
        title.replace('N', &(at + 1).to_string())
            + &joined(&bottles.iter().map(row).collect::<Vec<_>>(), bottle)
    })
}

#[test]
fn init_finds_titles_numbers_and_other_ways_to_write_a_row() {
    assert_found(&[("all.txt", as_text("# Level N\n", "", "\n", "....").join("\n"))]);
    assert_found(&[("all.txt", as_text("N\n", " ", "\n", "0 0 0 0").join("\n\n"))]);
    assert_found(&[("all.csv", as_text("Stage N;;;\n", ";", "\n", ";;;").join("\n"))]);
    assert_found(&[("all.txt", as_text("N:", ",", ";", "").join("\n"))]);
    assert_found(&[("all.txt", as_text("", "_", ";", "").join("\n"))]);
    assert_found(&[("all.csv", as_text("\"", ",", "\",\"", "").join("\"\n") + "\"")]);
    let config = assert_found(&[("all.csv", as_text("", "", ",", "-").join(",,\n"))]);
    assert!(!config.contains("capacity_from_slots"), "{config}");
}

#[test]
fn what_may_be_only_layout_is_no_empty_bottle_until_confirmed() {
    let with_gap = |level: &String| level.replacen('\n', "\n,,,\n", 1);
    let gaps = as_text("", ",", "\n", ",,,").iter().map(with_gap).collect();
    let terminated = as_text("", ",", ";", "").join("\n").replace(";;", ";");
    for (files, doubt) in [
        (one_file_each(["1.csv", "2.csv", "3.csv"], gaps), "empty_rows: "),
        (vec![("all.txt", as_text("", ",", ";", "").join(";;\n"))], "add_empty: "),
        (vec![("all.txt", terminated)], "add_empty: "),
    ] {
        let project = Project::new();
        files.iter().for_each(|(name, text)| _ = project.write(&format!("levels/{name}"), text));
        project.run("init levels").exits(0);
        let config = project.read("config.toml");
        assert!(config.contains(doubt) && project.audit("").codes().contains(&"unconfirmed"), "{config}");
    }
}

#[test]
fn the_letters_of_words_are_no_layers() {
    let project = Project::new();
    let rows = "level,tube,a,b\n1,1,red,blue\n1,2,blue,red\n1,3,,\n2,1,red,blue\n2,2,red,blue\n2,3,,\n";
    project.write("l.csv", rows).run("init l.csv").exits(2).says("found no levels");
}

#[test]
fn init_finds_the_bottles_that_pieces_name() {
    let pieces = |bottles: &[Vec<u8>], piece: &dyn Fn(usize, usize, u8) -> Value| {
        let slots = bottles.iter().enumerate().flat_map(|(at, it)| (0..it.len()).map(move |slot| (at, slot)));
        slots.map(|(at, slot)| piece(at, slot, bottles[at][slot])).collect::<Vec<_>>()
    };
    let by_id = each_level(|_, bottles| {
        let tubes: Vec<_> = (0..bottles.len()).map(|at| json!({"id": format!("t{at}")})).collect();
        let ball = |at, slot, color| json!({"tube": format!("t{at}"), "slot": slot, "color": color});
        json!({"tubes": tubes, "balls": pieces(&bottles, &ball)}).to_string()
    });
    let on_grid = each_level(|_, bottles| {
        let ball = |x, y, color| json!({"x": x, "y": y, "type": color});
        json!({"width": bottles.len(), "balls": pieces(&bottles, &ball)}).to_string()
    });
    for levels in [by_id, on_grid] {
        assert_found(&one_file_each(["1.json", "2.json", "3.json"], levels));
    }
}

#[test]
fn init_finds_slots_under_numbered_keys_and_digits_without_quotes() {
    let yaml = |bottle: &dyn Fn(&Vec<u8>) -> String| {
        let levels =
            each_level(|_, bottles| format!("tubes:\n{}", bottles.iter().map(bottle).collect::<String>()));
        assert_found(&one_file_each(["1.yml", "2.yml", "3.yml"], levels));
    };
    yaml(&|layers| format!("- {}\n", joined(layers, "")));
    yaml(&|layers| {
        let slot = |at: usize| format!("c{}: {}", at + 1, layers.get(at).unwrap_or(&0));
        format!("- {{{}}}\n", [0, 1, 2, 3].map(slot).join(", "))
    });
}

#[test]
fn init_splits_one_text_into_bottles() {
    for (layer, bottle, empty) in [(",", ";", ""), ("", " ", "----"), (" ", "|", "0 0 0 0")] {
        let levels = as_text("", layer, bottle, empty).into_iter().map(|rack| json!({"rack": rack}));
        let config = assert_found(&[("l.json", levels.collect::<Value>().to_string())]);
        assert!(config.contains(&format!("bottle_separator = \"{bottle}\"")), "{config}");
    }
    let stages = as_text("<stage depth=\"4\">", " ", ";", "").join("</stage>");
    assert_found(&[("l.xml", format!("<stages>{stages}</stage></stages>"))]);
}

#[test]
fn a_last_separator_is_no_empty_bottle_until_confirmed() {
    let project = Project::new();
    project.write_json("l.json", &json!([{"rack": "1,2,1;2,1,2;"}, {"rack": "1,1,2;2,2,1;"}]));
    project.run("init l.json --yes").exits(0).says("ends in a separator");
    project.audit("").has(1, &["unconfirmed"]);
}

#[test]
fn one_list_of_colors_is_cut_by_each_level_s_own_depth() {
    let short = json!({"columns": 3, "depth": 2, "cells": [1, 2, 2, 1, 0, 0]});
    let tall = json!({"columns": 3, "depth": 3, "cells": [1, 2, 1, 2, 1, 2, 0, 0, 0]});
    let (config, report) = after_init(json!([short, tall]));
    assert!(config.contains("slots_per_bottle = \"$.depth\""), "{config}");
    assert_eq!(moves(&report.has(0, &[])), json!([3, 5]));

    // These go row by row, and are valid by chance when read one bottle after another.
    let in_rows = json!({"depth": 3, "cells": [1, 2, 0, 2, 1, 0, 1, 2, 0]});
    assert!(after_init(json!([in_rows])).1.codes().contains(&"unconfirmed"));
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn init_reads_the_shapes_of_the_corpus() {
    for case in corpus().join("cases/shapes").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let report = init_at(&case.join("levels"), "order=bottom-first pour=fit").audit("--playouts 0");
        assert_eq!((moves(&report), report.status), (read_json(&case.join("optima.json")), 0), "{case:?}");
    }
}

#[test]
fn a_field_may_mean_any_declared_one_that_it_fits() {
    let levels = each_level(|_, bottles| {
        let jar = |(at, ink): (usize, &Vec<u8>)| json!({"ink": ink, "fixed": at + 1 == bottles.len()});
        json!({"jars": bottles.iter().enumerate().map(jar).collect::<Value>(), "corks": true})
    });
    let project = Project::new();
    project
        .write_json("l.json", &json!(levels))
        .run("init l.json --yes")
        .says("role-sink")
        .says("finished-capped");
    project.run("init l.json --answer rule=corks:finished").exits(2).says("finished-empties");
    project
        .run(&format!("init l.json{}", flags("rule=fixed:sink rule=corks:capped reveal=run")))
        .says("Now run");
    let config = project.read("config.toml");
    for line in ["role = { sink = \"$.fixed\" }", "finished = { capped = \"$.corks\" }", "reveal = \"run\""] {
        assert!(config.contains(line), "{config}");
    }
}
