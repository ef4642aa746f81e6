//! What only the user knows of a block game.

use serde_json::Value;

use super::blanks;
use crate::fields::Type;
use crate::fields::inference::names::last_key;
use crate::fields::inference::{Draft, Question, Reply, Table, Topic, Trial, survey};
use crate::games::block::fields::DRAW;
use crate::values::elements;
use crate::words::{capitalized, quote};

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
fn goal(key: &str, what: &str, draft: &Draft) -> Option<Question> {
    let path = draft.supposed(key)?.as_str()?;
    let replies = [("yes", "It does", draft.mapping(key, path)), ("no", "It doesn't", draft.without(key))];
    let text = format!("Does a win take {what} as {} says?", quote(last_key(path)));
    Some(Question::new(text, replies.map(|(value, meaning, draft)| Reply::new(value, meaning, draft)).into()))
}

/// Where no name sounds like a goal, a score stands in for it.
fn score_or_any_goal(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    if draft.supposed("objective_score")? != "" {
        return goal("objective_score", "as high a score", draft);
    }
    let text = "The levels have boards, but no goal that the files make plain. What does a win take?";
    let meaning =
        "KIND is score, lines or collect, and AMOUNT a number or the field that has it, as in lines:target";
    Some(Question::new(text, Vec::new()).or_typed("KIND:AMOUNT", meaning, |draft, answer| {
        let (kind, amount) = answer.split_once(':').map(|(kind, amount)| (kind.trim(), amount.trim()))?;
        let amount =
            amount.parse::<u32>().map_or_else(|_| format!("${}", survey::step(amount)).into(), Value::from);
        let draft = draft.without("objective_score").mapping(&format!("objective_{kind}"), amount);
        ["score", "lines", "collect"].contains(&kind).then_some(draft)
    }))
}

fn carry(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    draft.supposed("carry")?;
    let never = Reply::new("0", "Pieces bring no items", draft.without("carry"));
    let text = "Some goals want more items than their boards have. How likely is a new piece to bring one?";
    let read =
        |draft: &Draft, answer: &str| Some(draft.with(Table::Rules, "carry", answer.parse::<f64>().ok()?));
    Some(Question::new(text, vec![never]).beyond_guessing().or_typed(
        "CHANCE",
        "From 0 to 1, such as 0.3",
        read,
    ))
}

fn shape_form(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    draft.supposed("shape_form")?;
    let words = [
        ("row-col", "The row and then the column of a cell"),
        ("col-row", "The x and then the y of a cell"),
        ("rows", "A row of the piece, two cells wide"),
    ];
    Some(Question::of_word(
        "What is each pair of numbers in a piece?",
        (Table::Fields, "shape_form"),
        &words,
        draft,
        trial,
    ))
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
    let with = |word: &str| draft.with(Table::Rules, DRAW.name, word);
    let mut replies = vec![
        Reply::new("random", "At random, or by a generator of its own", with("random")),
        Reply::new(
            "fair",
            "The same, but again if no piece fits",
            with("random").with(Table::Rules, "fair", true),
        ),
        Reply::new("seeded", "From the level's seed, exactly as docs/block.md says", with("seeded")),
    ];
    let Type::Word(declared) = DRAW.kind else { return None };
    let others = declared.iter().filter(|(word, _)| replies.iter().all(|reply| reply.value != *word));
    let others =
        Vec::from_iter(others.map(|&(word, meaning)| Reply::new(word, capitalized(meaning), with(word))));
    replies.extend(others.into_iter().filter(|reply| trial.bears(draft, &reply.draft)));
    let is_needed = !draft.has(DRAW.name) && draws(draft, trial, |_| true);
    Some(Question::new("How does your game deal new pieces?", replies).needed_if(is_needed))
}

fn catalog(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_needed = !draft.has("catalog") && draws(draft, trial, |level| level["catalog"].is_null());
    let usual = Reply::new("usual", "The usual 41, which docs/block.md lists", draft.clone());
    let question = Question::new("Which pieces does it deal?", vec![usual]).needed_if(is_needed);
    let meaning = "Your own, each in rows of # and . joined by /, such as #,##,##/#.";
    Some(question.or_typed("SHAPE,SHAPE", meaning, |draft, answer| {
        Some(draft.with(Table::Rules, "catalog", Vec::from_iter(answer.split(',').map(str::trim))))
    }))
}

fn scoring(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_stated = ["cell_points", "line_points", "clear_points"].iter().any(|key| draft.has(key));
    let has_score = |level: &Value| !level["objective"]["score"].is_null();
    let is_needed = !is_stated && !trial.is_native(draft) && trial.exports(draft).iter().any(has_score);
    let meaning = "1 for each cell placed, 10 for a line, and more for several lines and for combos, as docs/block.md says";
    let question = Question::new("How is a move scored?", vec![Reply::new("usual", meaning, draft.clone())]);
    let meaning = "The points for a cell, and then for 1, 2, 3... lines at once, such as 1,10,30,60";
    Some(question.needed_if(is_needed).or_typed("CELL,LINE,LINES", meaning, |draft, answer| {
        let points: Vec<u32> = answer.split(',').map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
        let (cell, lines) = points.split_first().filter(|(_, lines)| !lines.is_empty())?;
        Some(draft.with(Table::Rules, "cell_points", cell).with(Table::Rules, "clear_points", lines))
    }))
}

fn row_order(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let words = [
        ("top-first", "The files list the top row first"),
        ("bottom-first", "The files list the bottom row first"),
    ];
    let text = "Which way up is the board in your game?";
    let question =
        || Question::of_word(text, (Table::Fields, "row_order"), &words, draft, trial).showing_each();
    (draft.has("board") || draft.has("blocks")).then(question)
}
