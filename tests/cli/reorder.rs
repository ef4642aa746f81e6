//! `reorder`: a better order, with no level lost and no ID changed unsaid.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::laws::{number, sort_levels};
use crate::support::{Project, Report, read_json};

fn named(count: usize) -> Vec<Value> {
    let mut levels = sort_levels(count, 3..=9);
    levels.iter_mut().zip(1..).for_each(|(level, number)| {
        level["id"] = format!("l{number}").into();
        level["pour"] = "fit".into();
    });
    levels
}

fn one_file(levels: &[Value]) -> Project {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"levels\"\n").write_json("levels/l.json", &levels.into());
    project
}

fn column(report: &Report, name: &str) -> Vec<String> {
    report.levels().iter().map(|level| level[name].as_str().unwrap().into()).collect()
}

/// Writes the new order, and checks that it is the one that was printed.
#[track_caller]
fn reordered(project: &Project, flags: &str) -> (Value, Report) {
    let before = project.audit("");
    let plan = project.json(&format!("reorder --write {flags}"))["packs"][0].clone();
    let after = project.audit("");
    let mut expected = column(&before, "hash");
    let place = |at: &Value| {
        before.levels().iter().position(|it| (&it["chapter"], &it["index"]) == (&at["chapter"], &at["index"]))
    };
    for step in plan["moves"].as_array().unwrap() {
        let (from, to) = (&before.levels()[place(&step["from"]).unwrap()], place(&step["to"]).unwrap());
        expected[to] = from["hash"].as_str().unwrap().into();
        assert_eq!(
            &after.levels()[to]["id"],
            if step["new_id"].is_null() { &from["id"] } else { &step["new_id"] }
        );
    }
    assert_eq!(column(&after, "hash"), expected);
    (plan, after)
}

#[test]
fn a_shuffled_pack_comes_to_rise_and_then_stays() {
    let project = one_file(&named(150));
    project.append("config.toml", "chapter_size = 30\n");
    assert_eq!(project.json("reorder --jobs 1"), project.json("reorder --jobs 3"));
    let (plan, after) = reordered(&project, "");
    assert!(
        number(&plan["before"], "rank_correlation") < 0.3 && number(&plan["after"], "rank_correlation") > 0.7,
        "{plan}"
    );
    assert!(
        ["spike", "no-breather", "weak-finale"].iter().all(|code| !after.codes().contains(code)),
        "{:?}",
        after.codes()
    );
    assert_eq!((&plan["cautions"], &project.json("reorder")["packs"][0]["moves"]), (&json!([]), &json!([])));
}

#[test]
fn one_misplaced_level_moves_few_others() {
    let project = one_file(&named(100));
    reordered(&project, "");
    project.edit("levels/l.json", |levels| levels.as_array_mut().unwrap().swap(15, 97));
    let (plan, after) = reordered(&project, "");
    assert!(
        (2..=6).contains(&plan["moves"].as_array().unwrap().len()) && !after.codes().contains(&"spike"),
        "{plan}"
    );
}

#[test]
fn it_follows_a_stated_curve_even_down() {
    let project = one_file(&named(80));
    project.append("config.toml", "[pack.pacing]\ntutorial_length = 0\ncurve = [[1, 70], [80, 40]]\n");
    assert!(number(&reordered(&project, "").0["after"], "rank_correlation") < -0.7);
}

#[test]
fn released_levels_and_the_tutorial_keep_their_places() {
    let mut levels = named(70);
    levels[..4].iter_mut().for_each(|level| level["difficulty"] = "tutorial".into());
    let project = one_file(&levels[..30]);
    project.run("seal").exits(0);
    project.edit("levels/l.json", |sealed| sealed.as_array_mut().unwrap().extend_from_slice(&levels[30..]));
    let ids = column(&project.audit(""), "id");
    let (plan, after) = reordered(&project, "");
    assert!(
        column(&after, "id")[..30] == ids[..30] && column(&after, "id") != ids && plan["released_held"] == 30
    );
    let (plan, after) = reordered(&project, "--released");
    assert!(column(&after, "id")[..4] == ids[..4] && after.codes().contains(&"moved"));
    assert!(plan["cautions"][0].as_str().unwrap().contains("`levelaudit seal`"));
}

#[test]
fn mechanics_come_one_at_a_time() {
    let mut levels = named(40);
    let mut add = |index: usize, is_hidden: bool, is_locked: bool| {
        let bottles = levels[index]["bottles"].as_array_mut().unwrap();
        bottles[0] = json!({"layers": bottles[0], "hidden": if is_hidden { 2 } else { 0 }});
        bottles.extend(is_locked.then(|| json!({"layers": [], "locked": true})));
    };
    (12..30).for_each(|index| add(index, true, true));
    add(38, true, false);
    let (plan, after) = reordered(&one_file(&levels), "");
    let has_mechanics = |id: &&String| (13..=30).chain([39]).any(|number| **id == format!("l{number}"));
    assert_eq!(column(&after, "id").iter().find(has_mechanics).unwrap(), "l39", "{plan}");
}

#[test]
fn every_layout_of_files_takes_the_order_and_says_what_becomes_of_ids() {
    let levels = named(40);
    let bare: Vec<Value> = levels.iter().map(|level| level["bottles"].clone()).collect();
    let (plan, _) = reordered(&one_file(&bare), "");
    assert!(plan["cautions"][0].as_str().unwrap().contains("IDs here come from positions"));

    let in_files = |shape: fn(usize, &Value) -> Value, fields: &str| {
        let project = Project::new();
        project.write("config.toml", format!("[[pack]]\npath = \"levels\"\n{fields}"));
        for (index, level) in levels.iter().enumerate() {
            project.write_json(
                &format!("levels/world{}/level_{}.json", 1 + index / 20, index + 1),
                &shape(index + 1, level),
            );
        }
        project
    };
    let (plan, _) = reordered(&in_files(|_, level| json!({"bottles": level["bottles"]}), ""), "");
    assert!(plan["cautions"][0].as_str().unwrap().starts_with("The files keep their names"));

    let shape = |number, level: &Value| json!({"title": format!("Level {number}"), "cups": level["bottles"], "by": level["id"]});
    let project = in_files(shape, "[pack.fields]\nbottles = '$.cups[*]'\nignore = ['title', 'by']");
    project.run("reorder").says("A player's save keeps its IDs").says("\"title\"");
    let names: Vec<_> = project.snapshot("levels").into_iter().map(|(path, _)| path).collect();
    reordered(&project, "");
    assert_eq!(project.snapshot("levels").into_iter().map(|(path, _)| path).collect::<Vec<_>>(), names);
    assert!((1..=20).all(|number| {
        project.read(&format!("levels/world1/level_{number}.json")).contains(&format!("\"Level {number}\""))
    }));
}

#[test]
fn comments_move_with_their_levels() {
    let lines: Vec<String> =
        named(30).iter().map(|level| format!("  // about {}\r\n  {level}", level["id"])).collect();
    let project = one_file(&[]);
    reordered(project.write("levels/l.json", format!("[\r\n{}\r\n]\r\n", lines.join(",\r\n"))), "");
    let text = project.read("levels/l.json");
    assert!(
        lines.iter().all(|line| text.contains(line.trim_start()))
            && !text.starts_with(&format!("[\r\n{}", lines.join(",\r\n")))
    );
}

#[test]
fn numbers_around_a_level_stay_with_its_name_across_gaps_and_its_tag_does_not() {
    let project = Project::new();
    let fields = "levels = '$.data'\nbottles = '$.cups[*]'\ndifficulty = '$.tier'\ntags = { 1 = 'easy', 2 = 'medium' }\nignore = ['info', 'name']";
    project.write("config.toml", format!("[[pack]]\npath = 'levels'\n[pack.fields]\n{fields}"));
    let file = |number: usize| format!("levels/w{}/level_{number}.json", 1 + number / 21);
    let numbers = || (1..=40).filter(|number| number % 6 != 0);
    for (number, level) in numbers().zip(named(40)) {
        let data = json!({"tier": 1 + number / 21, "info": {"n": number - 1}, "cups": level["bottles"]});
        project.write_json(&file(number), &json!({"name": format!("level_{number}"), "data": data}));
    }
    let tags = |report: &Report| {
        column(report, "hash").into_iter().zip(column(report, "tag")).collect::<BTreeMap<_, _>>()
    };
    let before = tags(&project.audit(""));
    let (plan, after) = reordered(&project, "");
    assert!(plan["moves"].as_array().unwrap().len() > 10 && tags(&after) == before);

    project
        .run("extend levels/w2/level_40.json --levels 2 --write")
        .exits(0)
        .says("numbering: \"info.n\", \"name\"");
    for level in project.audit("").levels() {
        let written = read_json(&project.path(level["file"].as_str().unwrap()));
        let number = written["data"]["info"]["n"].as_u64().unwrap() + 1;
        assert!(
            written["name"] == format!("level_{number}")
                && level["file"].as_str().unwrap().ends_with(&format!("_{number}.json"))
        );
    }
}

#[test]
fn a_list_is_told_that_its_own_numbers_move_and_extend_goes_on_from_the_highest() {
    let mut levels = named(40);
    levels
        .iter_mut()
        .zip(1..)
        .for_each(|(level, number)| level["meta"] = json!({"title": format!("Level {number}")}));
    let project = one_file(&levels);
    assert!(
        reordered(&project, "").0["cautions"][0]
            .as_str()
            .unwrap()
            .contains("move with them unchanged: \"meta.title\"")
    );
    let added = project.json("extend --levels 1");
    assert_eq!((&added["levels"][0]["id"], &added["copied"]), (&json!("l41"), &json!(["meta"])));
}

#[test]
fn a_constant_or_a_date_is_not_taken_to_count_the_levels() {
    let mut levels = named(20);
    for (level, number) in levels.iter_mut().zip(1..) {
        level["meta"] = json!({"number": number, "schema": 1, "made": format!("2024-01-{number:02}")});
    }
    let cautions = one_file(&levels).json("reorder")["packs"][0]["cautions"].clone();
    let expected = "These fields seem to count the levels, and move with them unchanged: \"meta.number\".";
    assert_eq!(cautions, json!([expected]));
}

#[test]
#[cfg_attr(windows, ignore = "Wine often reports no peak for a process that has ended")]
fn changing_a_large_pack_takes_little_more_memory_than_its_audit() {
    use wait4::Wait4;
    let mut levels = sort_levels(3000, 3..=4);
    for (level, number) in levels.iter_mut().zip(1..) {
        (level["id"], level["stars"]) = (format!("l{number}").into(), json!([1, 50]));
    }
    let project = one_file(&levels);
    let peak = |command: &str| {
        let mut command = project.command(&format!("{command} --jobs 1"));
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        let used = child.wait4().unwrap();
        assert_ne!(used.status.code(), Some(2));
        used.rusage.maxrss
    };
    let peaks = ["reorder", "fix --code unreachable-stars"].map(peak);
    // A child's peak is at least that of this process, which only grows. So the measure comes last.
    let audit = peak("audit --no-reports");
    assert!(peaks.iter().all(|own| 2 * own < 5 * audit), "{peaks:?} bytes, and the audit {audit}");
}

#[test]
fn a_hard_level_among_the_lessons_moves_though_most_of_the_pack_is_harder() {
    let mut levels = [sort_levels(6, 3..=3), sort_levels(1, 8..=8), sort_levels(40, 10..=12)].concat();
    levels.swap(1, 6);
    levels.iter_mut().zip(1..).for_each(|(level, number)| {
        level["id"] = format!("l{number}").into();
        level["pour"] = "fit".into();
    });
    let (_, after) = reordered(&one_file(&levels), "");
    assert_ne!(after.levels()[1]["id"], "l2");
    assert!(!after.codes().contains(&"spike"), "{:?}", after.findings());
}
