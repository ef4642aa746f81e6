//! What only the user knows of a block game.

use serde_json::Value;

use super::blanks;
use crate::fields::inference::names::last_key;
use crate::fields::inference::{Draft, Question, Reply, Table, Topic, Trial, Typed, survey, toml_list};
use crate::values::elements;
use crate::words::{quote, quoted};

pub const TOPICS: &[Topic] = &[
    Topic { key: "legend", ask: blanks::legend },
    Topic { key: "goals", ask: blanks::goals },
    Topic { key: "objective_score", ask: score_or_any_goal },
    Topic {
        key: "objective_lines",
        ask: |draft, _| goal("objective_lines", "clearing as many lines", draft),
    },
    Topic {
        key: "objective_collect",
        ask: |draft, _| goal("objective_collect", "collecting as many items", draft),
    },
    Topic { key: "carry", ask: carry },
    Topic { key: "shapes", ask: blanks::shapes },
    Topic { key: "shape_form", ask: shape_form },
    Topic { key: "draw", ask: draw },
    Topic { key: "catalog", ask: catalog },
    Topic { key: "scoring", ask: scoring },
    Topic { key: "row_order", ask: row_order },
];

/// For a field whose name sounds like a goal.
fn goal(key: &'static str, what: &str, draft: &Draft) -> Option<Question> {
    let path = draft.blanks(key)?.as_str()?.to_owned();
    let replies = vec![
        Reply::new("yes", "It does", draft.clone().settling(key)),
        Reply::new("no", "It doesn't", draft.clone().without(Table::Fields, key)),
    ];
    Some(Question::needed(format!("Does a win take {what} as {} says?", quote(last_key(&path))), replies))
}

/// Where no name sounds like a goal, a score stands in for it.
fn score_or_any_goal(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    if draft.blanks("objective_score")?.as_str() != Some("") {
        return goal("objective_score", "as high a score", draft);
    }
    let draft = draft.clone().without(Table::Fields, "objective_score");
    let read = move |answer: &str| {
        let (kind, amount) = answer.split_once(':')?;
        let key = ["objective_score", "objective_lines", "objective_collect"]
            .into_iter()
            .find(|key| key.strip_prefix("objective_") == Some(kind.trim()))?;
        let amount = amount.trim();
        let path = || quoted(&format!("${}", survey::step(amount)));
        Some(draft.clone().with(
            Table::Fields,
            key,
            amount.parse().map_or_else(|_| path(), |it: u32| it.to_string()),
            "",
        ))
    };
    let meaning =
        "KIND is score, lines or collect, and AMOUNT a number or the field that has it, as in lines:target";
    let typed = Typed { form: "KIND:AMOUNT".into(), meaning: meaning.into(), read: Box::new(read) };
    let text = "The levels have boards, but no goal that the files make plain. What does a win take?";
    Some(Question { typed: Some(typed), is_beyond_guessing: true, ..Question::needed(text, Vec::new()) })
}

fn carry(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    draft.blanks("carry")?;
    let never = Reply::new("0", "Pieces bring no items", draft.clone().without(Table::Rules, "carry"));
    let draft = draft.clone();
    let read =
        move |answer: &str| Some(draft.clone().with(Table::Rules, "carry", answer.parse::<f64>().ok()?, ""));
    let typed =
        Typed { form: "CHANCE".into(), meaning: "From 0 to 1, such as 0.3".into(), read: Box::new(read) };
    let text = "Some goals want more items than their boards have. How likely is a new piece to bring one?";
    Some(Question { typed: Some(typed), is_beyond_guessing: true, ..Question::needed(text, vec![never]) })
}

fn shape_form(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let words = [
        ("row-col", "The row and then the column of a cell"),
        ("col-row", "The x and then the y of a cell"),
        ("rows", "A row of the piece, two cells wide"),
    ];
    let text = "What is each pair of numbers in a piece?";
    draft
        .supposes("shape_form")
        .then(|| Question::of_word(text, (Table::Fields, "shape_form"), &words, draft, trial))
}

/// Whether a level in the studio's own shape can get past the pieces that it lists, and has this in its export.
fn draws(draft: &Draft, trial: &dyn Trial, is_about: impl Fn(&Value) -> bool) -> bool {
    let is_drawn = |level: &Value| {
        let listed: usize = elements(&level["batches"]).iter().map(|batch| elements(batch).len()).sum();
        level["move_limit"].as_u64().is_none_or(|limit| limit > listed as u64)
    };
    !trial.is_native(draft) && trial.exports(draft).iter().any(|level| is_drawn(level) && is_about(level))
}

fn draw(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let with = |word: &str| draft.clone().with(Table::Rules, "draw", quoted(word), "");
    let replies = vec![
        Reply::new("random", "At random, or by a generator of its own", with("random")),
        Reply::new(
            "fair",
            "The same, but again if no piece fits",
            with("random").with(Table::Rules, "fair", true, ""),
        ),
        Reply::new("seeded", "From the level's seed, exactly as docs/block.md says", with("seeded")),
    ];
    let is_needed = draft.is_open("draw") && draws(draft, trial, |_| true);
    Some(Question { is_needed, ..Question::needed("How does your game deal new pieces?", replies) })
}

fn catalog(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_needed = !draft.has("catalog") && draws(draft, trial, |level| level["catalog"].is_null());
    let usual = Reply::new("usual", "The usual 41, which docs/block.md lists", draft.clone());
    let draft = draft.clone();
    let read = move |answer: &str| {
        let shapes = toml_list(answer.split(',').map(str::trim));
        Some(draft.clone().with(Table::Rules, "catalog", shapes, "the pieces that are drawn"))
    };
    let meaning = "Your own, each in rows of # and . joined by /, such as #,##,##/#.";
    let typed = Typed { form: "SHAPE,SHAPE".into(), meaning: meaning.into(), read: Box::new(read) };
    Some(Question {
        typed: Some(typed),
        is_needed,
        ..Question::needed("Which pieces does it deal?", vec![usual])
    })
}

fn scoring(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_stated = ["cell_points", "line_points", "clear_points"].iter().any(|key| draft.has(key));
    let has_score = |level: &Value| !level["objective"]["score"].is_null();
    let is_needed = !is_stated && !trial.is_native(draft) && trial.exports(draft).iter().any(has_score);
    let meaning = "1 for each cell placed, 10 for a line, and more for several lines and for combos, as docs/block.md says";
    let usual = Reply::new("usual", meaning, draft.clone());
    let draft = draft.clone();
    let read = move |answer: &str| {
        let points: Vec<u32> = answer.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
        let (cell, lines) = points.split_first().filter(|(_, lines)| !lines.is_empty())?;
        let draft = draft.clone().with(Table::Rules, "cell_points", cell, "for each cell placed");
        Some(draft.with(Table::Rules, "clear_points", format!("{lines:?}"), "for 1, 2, 3... lines at once"))
    };
    let meaning = "The points for a cell, and then for 1, 2, 3... lines at once, such as 1,10,30,60";
    let typed = Typed { form: "CELL,LINE,LINES".into(), meaning: meaning.into(), read: Box::new(read) };
    Some(Question { typed: Some(typed), is_needed, ..Question::needed("How is a move scored?", vec![usual]) })
}

fn row_order(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let words = [
        ("top-first", "The files list the top row first"),
        ("bottom-first", "The files list the bottom row first"),
    ];
    let text = "Which way up is the board in your game?";
    let question = || Question::of_word(text, (Table::Fields, "row_order"), &words, draft, trial);
    (draft.has("board") || draft.has("blocks")).then(|| Question { shows_each: true, ..question() })
}
