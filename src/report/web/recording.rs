//! What the page knows of a level: its figures, and what the engine drew after each move. The page only
//! paints these frames, so it holds no copy of the rules.

use std::borrow::Cow;

use hashbrown::HashMap;
use serde::Serialize;

use crate::Level;
use crate::game::luck::InPlay;
use crate::game::replay::{Refusal, replay};
use crate::game::stage::{Cell, Frame, Stage};
use crate::game::{Move, Position, Puzzle};
use crate::report::{palette, people, remarks};
use crate::words::{printable, significant};

/// Long enough for any real level. It keeps a hostile one from bloating the page.
const MOST_FRAMES: usize = 2000;
/// As much of a color's name as fits on a cell.
const LONGEST_NAME: usize = 6;

/// An index into the page's texts, which recur a great deal.
type Text = usize;

#[derive(Serialize)]
pub struct Row<'a> {
    pack: Cow<'a, str>,
    /// Its place in the pack, from 0.
    place: usize,
    id: Cow<'a, str>,
    chapter: u32,
    index: u32,
    tag: Option<&'static str>,
    verdict: &'static str,
    moves: Option<usize>,
    optimal: bool,
    slack: Option<u32>,
    wins: Option<f64>,
    people: Option<f64>,
    difficulty: Option<f64>,
    band: Option<&'static str>,
    traps: Option<usize>,
    findings: usize,
    file: Cow<'a, str>,
    remarks: Vec<String>,
    plays: Vec<Play>,
}

#[derive(Serialize)]
struct Play {
    name: String,
    /// The stage as JSON.
    stage: Text,
    /// For each frame: the move, the status, how many cells changed, then each one's index and code.
    frames: Vec<usize>,
    /// The index of a move, and what there is to say of it.
    marks: Vec<(usize, Text)>,
    failure: Option<String>,
}

#[derive(Default)]
pub struct Recorder {
    texts: HashMap<String, Text>,
    /// The game of the level being recorded.
    game: &'static str,
    /// By game. They save wording the same text again.
    move_names: HashMap<(&'static str, Move), Text>,
    statuses: HashMap<(&'static str, u64), Text>,
}

/// In the shape of `Stage` in `page.js`.
fn stage_json(stage: &Stage) -> String {
    let mut panels = Vec::new();
    for (panel, (column, top)) in stage.panels.iter().zip(stage.arrange()) {
        let frame = match panel.frame {
            Frame::Vessel => "vessel",
            Frame::Grid => "grid",
            Frame::Bare => "bare",
        };
        panels.push((frame, &panel.label, panel.note, panel.columns, panel.rows, column, top));
    }
    let mut colors = Vec::new();
    for (name, rgb) in stage.short_names(LONGEST_NAME).into_iter().zip(palette::assign(stage)) {
        colors.push((name, rgb, palette::is_light(rgb)));
    }
    let item_names = stage.items.iter().map(|item| printable(item));
    let items: Vec<_> = stage.item_marks().into_iter().zip(item_names).collect();
    let notes: Vec<_> = stage.notes.iter().map(|note| printable(note)).collect();
    // Tuples of strings and numbers always serialize.
    serde_json::to_string(&(panels, colors, items, notes)).unwrap_or_default()
}

impl Recorder {
    fn intern(&mut self, text: String) -> Text {
        let next = self.texts.len();
        *self.texts.entry(text).or_insert(next)
    }

    fn move_name(&mut self, puzzle: &dyn Puzzle, step: Move) -> Text {
        if !puzzle.names_moves_like_other_levels() {
            return self.intern(printable(&puzzle.name_move(step)).into());
        }
        let key = (self.game, step);
        if let Some(&text) = self.move_names.get(&key) {
            return text;
        }
        let text = self.intern(puzzle.name_move(step));
        self.move_names.insert(key, text);
        text
    }

    fn status(&mut self, position: &dyn Position) -> Text {
        let key = position.status_key().map(|key| (self.game, key));
        if let Some(&text) = key.and_then(|key| self.statuses.get(&key)) {
            return text;
        }
        let text = self.intern(printable(&position.status()).into());
        if let Some(key) = key {
            self.statuses.insert(key, text);
        }
        text
    }

    pub fn texts(self) -> Vec<String> {
        let mut texts = vec![String::new(); self.texts.len()];
        for (text, index) in self.texts {
            texts[index] = text;
        }
        texts
    }

    pub fn level<'a>(&mut self, place: usize, level: &'a Level) -> Row<'a> {
        let (entry, outcome) = (&level.entry, &level.outcome);
        self.game = entry.game.name;
        Row {
            pack: printable(level.pack()),
            place,
            id: printable(level.id()),
            chapter: entry.place.chapter,
            index: entry.place.index,
            tag: entry.tag.map(|tag| tag.name()),
            verdict: level.verdict().name(),
            moves: level.moves(),
            optimal: level.is_optimal(),
            slack: outcome.slack(),
            wins: level.feel().map(|feel| significant(100.0 * feel.win_rate, 2)),
            people: level.observed().map(|tally| significant(100.0 * tally.win_rate(), 2)),
            difficulty: level.feel().map(|feel| feel.difficulty),
            band: level.feel().map(|feel| feel.band()),
            traps: outcome.pressure.as_ref().map(|pressure| pressure.traps()),
            findings: level.errors + level.warnings,
            file: printable(&entry.source.shown),
            remarks: people::remark(level)
                .into_iter()
                .chain(remarks::of(outcome, level.target_win_rate))
                .collect(),
            plays: entry.puzzle.as_deref().map(|puzzle| self.plays(level, puzzle)).unwrap_or_default(),
        }
    }

    fn plays(&mut self, level: &Level, puzzle: &dyn Puzzle) -> Vec<Play> {
        let (helpers, moves) = level.outcome.easiest_win().unwrap_or((0, &[]));
        let solution: Vec<_> = moves.iter().copied().map(Ok).collect();
        let witness: Vec<_> =
            level.entry.witness.iter().flat_map(|it| &it.steps).map(|(_, step)| step.clone()).collect();
        let witness_deal = level.entry.witness.as_ref().and_then(|witness| witness.deal);
        let is_witness_too =
            helpers == 0 && !moves.is_empty() && witness == solution && witness_deal == level.outcome.deal();
        let name = if moves.is_empty() {
            "Start"
        } else if is_witness_too {
            "Solution and witness"
        } else if helpers == 0 {
            "Solution"
        } else {
            "Solution with help"
        };
        let mut best = self.play(name, puzzle, level.outcome.deal(), helpers, solution);
        if let Some(pressure) = &level.outcome.pressure {
            for (step, marks) in pressure.marks(puzzle).into_iter().enumerate() {
                for mark in marks {
                    best.marks.push((step, self.intern(printable(&mark).into())));
                }
            }
        }
        if witness.is_empty() || is_witness_too {
            return vec![best];
        }
        let mut witnessed = self.play("Witness", puzzle, witness_deal, 0, witness);
        witnessed.failure =
            level.outcome.witness_problem.as_ref().map(|problem| printable(&problem.message()).into());
        vec![best, witnessed]
    }

    fn play(
        &mut self,
        name: &str,
        puzzle: &dyn Puzzle,
        deal: Option<u32>,
        helpers: usize,
        steps: Vec<Result<Move, Refusal>>,
    ) -> Play {
        let name = deal.map_or(name.into(), |number| format!("{name}, deal {number}"));
        let puzzle = &*InPlay::of(puzzle, deal);
        let stage = self.intern(stage_json(&puzzle.stage(helpers)));
        let mut frames = Vec::new();
        let mut before = Vec::new();
        let mut cells = Vec::new();
        let mut record = |step: Option<Move>, position: &dyn Position| {
            frames.push(match step {
                Some(step) => self.move_name(puzzle, step),
                None => self.intern(String::new()),
            });
            frames.push(self.status(position));
            let count_at = frames.len();
            frames.push(0);

            cells.clear();
            position.draw(&mut cells);
            before.resize(cells.len(), Cell::default());
            for (index, cell) in cells.iter().enumerate() {
                if *cell != before[index] {
                    frames.extend([index, cell.0.into()]);
                    frames[count_at] += 1;
                }
            }
            std::mem::swap(&mut before, &mut cells);
        };
        record(None, &*puzzle.start(helpers));
        replay(puzzle, helpers, steps.into_iter().take(MOST_FRAMES), |step, position| {
            record(Some(step), position)
        });
        Play { name, stage, frames, marks: Vec::new(), failure: None }
    }
}
