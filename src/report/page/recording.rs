//! What the page knows of a level: its figures, and what the engine drew after each move. The page only
//! paints these frames, so it holds no copy of the rules.

use std::borrow::Cow;

use hashbrown::HashMap;
use serde::Serialize;

use super::super::{palette, summary};
use crate::Level;
use crate::game::replay::{Refusal, replay};
use crate::game::stage::{Cell, Frame, Stage};
use crate::game::{Move, Position, Puzzle};
use crate::words::printable;

/// Long enough for any real level. It keeps a hostile one from bloating the page.
const MOST_FRAMES: usize = 2000;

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
    name: &'static str,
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

fn stage_json(stage: &Stage) -> String {
    let panels = stage.panels.iter().zip(stage.arrange()).map(|(panel, (column, top))| {
        let frame = match panel.frame {
            Frame::Vessel => "vessel",
            Frame::Grid => "grid",
            Frame::Bare => "bare",
        };
        (frame, &panel.label, panel.note, panel.columns, panel.rows, column, top)
    });
    let colors = palette::assign(stage.paints()).into_iter().zip(stage.short_names(6));
    let colors = colors.map(|(rgb, name)| (name, rgb, palette::is_light(rgb)));
    let items = stage.item_marks().into_iter().zip(stage.items.iter().map(|item| printable(item)));
    serde_json::to_string(&(
        panels.collect::<Vec<_>>(),
        colors.collect::<Vec<_>>(),
        items.collect::<Vec<_>>(),
    ))
    .unwrap_or_default()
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
        self.move_names.get(&(self.game, step)).copied().unwrap_or_else(|| {
            let text = self.intern(puzzle.name_move(step));
            *self.move_names.entry((self.game, step)).or_insert(text)
        })
    }

    fn status(&mut self, position: &dyn Position) -> Text {
        let key = position.status_key().map(|key| (self.game, key));
        key.and_then(|key| self.statuses.get(&key).copied()).unwrap_or_else(|| {
            let text = self.intern(printable(&position.status()).into());
            self.statuses.extend(key.map(|key| (key, text)));
            text
        })
    }

    pub fn texts(self) -> Vec<String> {
        let mut texts = vec![String::new(); self.texts.len()];
        self.texts.into_iter().for_each(|(text, index)| texts[index] = text);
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
            wins: outcome.feel.map(|feel| (100.0 * feel.win_rate).round()),
            difficulty: outcome.feel.map(|feel| feel.difficulty),
            band: outcome.feel.map(|feel| feel.band()),
            traps: outcome.pressure.as_ref().map(|pressure| pressure.traps()),
            findings: level.errors + level.warnings,
            file: printable(&entry.source.shown),
            remarks: summary::remarks(outcome),
            plays: entry.puzzle.as_deref().map(|puzzle| self.plays(level, puzzle)).unwrap_or_default(),
        }
    }

    fn plays(&mut self, level: &Level, puzzle: &dyn Puzzle) -> Vec<Play> {
        let (helpers, moves) = level.outcome.easiest_win().unwrap_or((0, &[]));
        let solution: Vec<_> = moves.iter().copied().map(Ok).collect();
        let witness: Vec<_> =
            level.entry.witness.iter().flat_map(|it| &it.steps).map(|(_, step)| step.clone()).collect();
        let name = match helpers {
            _ if moves.is_empty() => "Start",
            0 if witness == solution => "Solution and witness",
            0 => "Solution",
            _ => "Solution with help",
        };
        let mut best = self.play(name, puzzle, helpers, solution);
        let marks = level.outcome.pressure.iter().flat_map(|pressure| pressure.marks(puzzle)).enumerate();
        best.marks = marks
            .flat_map(|(step, marks)| marks.into_iter().map(move |mark| (step, mark)))
            .map(|(step, mark)| (step, self.intern(printable(&mark).into())))
            .collect();
        let failure =
            level.outcome.witness_problem.as_ref().map(|problem| printable(&problem.message()).into());
        let is_shown = !witness.is_empty() && name != "Solution and witness";
        [best]
            .into_iter()
            .chain(is_shown.then(|| Play { failure, ..self.play("Witness", puzzle, 0, witness) }))
            .collect()
    }

    fn play(
        &mut self,
        name: &'static str,
        puzzle: &dyn Puzzle,
        helpers: usize,
        steps: Vec<Result<Move, Refusal>>,
    ) -> Play {
        let stage = self.intern(stage_json(&puzzle.stage(helpers)));
        let (mut frames, mut shown, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        let mut record = |step: Option<Move>, position: &dyn Position| {
            cells.clear();
            position.draw(&mut cells);
            shown.resize(cells.len(), Cell::default());
            let name = match step {
                Some(step) => self.move_name(puzzle, step),
                None => self.intern(String::new()),
            };
            frames.extend([name, self.status(position), 0]);
            let count = frames.len() - 1;
            for (index, (cell, _)) in
                cells.iter().zip(&shown).enumerate().filter(|(_, (now, before))| now != before)
            {
                frames.extend([index, cell.0.into()]);
                frames[count] += 1;
            }
            std::mem::swap(&mut shown, &mut cells);
        };
        record(None, &*puzzle.start(helpers));
        replay(puzzle, helpers, steps.into_iter().take(MOST_FRAMES), |step, position| {
            record(Some(step), position)
        });
        Play { name, stage, frames, marks: Vec::new(), failure: None }
    }
}
