//! What the engine drew after each move. A page only paints these frames, so it holds no copy of the rules.

use hashbrown::HashMap;
use serde::Serialize;

use super::frames::Frames;
use crate::audit::Outcome;
use crate::finding::Area;
use crate::pack::{Entry, Witness};
use crate::picture::stage::{Countdown, Panel, Stage};
use crate::picture::{Picture, index_in};
use crate::puzzle::luck::InPlay;
use crate::puzzle::replay::{Ending, replay};
use crate::puzzle::{Position, Puzzle};
use crate::report::palette;
use crate::rules::Move;
use crate::words::{capitalized, printable};

/// Long enough for any real level. It keeps a hostile one from bloating the page.
pub const MOST_FRAMES: usize = 2000;
/// As much of a color's name as fits on a cell.
const LONGEST_NAME: usize = 6;

/// An index into the page's texts, which recur a great deal.
type Text = usize;

/// `Recording` in `recording.js`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    /// What an address calls it.
    key: &'static str,
    name: String,
    /// As JSON: the panels, which many levels share, and the rest of the stage.
    stage: [Text; 2],
    frames: Frames,
    /// The index of a move, and what there is to say of it.
    notes: Vec<(usize, Text)>,
    /// The index of a move, and what vanished with it.
    cleared: Vec<(usize, Vec<Area>)>,
    /// For each frame, as long as any is running.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    countdowns: Vec<Vec<Countdown>>,
    is_won: bool,
    /// Whether it is played with helpers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_helped: bool,
    /// Whether its name says which deal it is played on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_of_deal: bool,
    fault: Option<Fault>,
}

#[derive(Serialize)]
struct Fault {
    frame: usize,
    message: String,
    areas: Vec<Area>,
}

#[derive(Default)]
pub struct Recorder {
    /// The names of colors that are to look the same in every recording.
    known_colors: Vec<String>,
    texts: HashMap<String, Text>,
    /// The game of the level being recorded.
    game: &'static str,
    /// Of that game. They save wording the same text again.
    move_names: HashMap<Move, Text>,
    statuses: HashMap<u64, Text>,
    /// A witness usually has the stage of its level's solution, and a level the panels of the one before.
    last_stage: Option<(Stage, [Text; 2])>,
}

impl Recorder {
    pub fn with_colors(known_colors: Vec<String>) -> Self {
        Recorder { known_colors, ..Recorder::default() }
    }

    fn intern(&mut self, text: String) -> Text {
        let next = self.texts.len();
        *self.texts.entry(text).or_insert(next)
    }

    fn move_name(&mut self, puzzle: &dyn Puzzle, step: Move) -> Text {
        if !puzzle.names_moves_like_other_levels() {
            return self.intern(printable(&puzzle.caption_move(step)).into());
        }
        if let Some(&text) = self.move_names.get(&step) {
            return text;
        }
        let text = self.intern(puzzle.caption_move(step));
        self.move_names.insert(step, text);
        text
    }

    fn status(&mut self, position: &dyn Position) -> Text {
        let key = position.status_key();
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

    /// In the shapes of `PackedPanel` and `PackedStage` in `recording.js`.
    fn stage(&mut self, stage: &Stage) -> [Text; 2] {
        if let Some((_, texts)) = self.last_stage.as_ref().filter(|(last, _)| last == stage) {
            return *texts;
        }
        let paints = palette::assign_after(&self.known_colors, stage);
        let colors: Vec<_> = stage.short_names(LONGEST_NAME).into_iter().zip(paints).collect();
        let items: Vec<_> = stage.items.iter().map(|item| printable(item)).collect();
        let notes: Vec<_> = stage.notes.iter().map(|note| printable(note)).collect();
        let texts = [self.panels(stage), self.intern_json(&(colors, items, notes))];
        self.last_stage = Some((stage.clone(), texts));
        texts
    }

    fn panels(&mut self, stage: &Stage) -> Text {
        if let Some((_, [text, _])) = self.last_stage.as_ref().filter(|(last, _)| last.panels == stage.panels)
        {
            return *text;
        }
        let is_placed = stage.panels.first().is_some_and(|panel| panel.position.is_some());
        let mut packed = Vec::new();
        for (panel, spot) in stage.panels.iter().zip(stage.arrange()) {
            let Panel { frame, label, note, color, columns, rows, position: _ } = panel;
            packed.push((frame, label, note, color, columns, rows, is_placed.then_some(spot)));
        }
        self.intern_json(&packed)
    }

    /// Tuples of strings and numbers always serialize.
    fn intern_json(&mut self, tuples: &impl Serialize) -> Text {
        self.intern(serde_json::to_string(tuples).unwrap_or_default())
    }

    /// The solution or else the start, and the witness if it is another play.
    pub fn level(&mut self, entry: &Entry, outcome: &Outcome) -> Vec<Recording> {
        if std::mem::replace(&mut self.game, entry.game.name) != entry.game.name {
            self.move_names.clear();
            self.statuses.clear();
        }
        let Some(puzzle) = entry.puzzle.as_deref() else {
            return Vec::from_iter(entry.faults().map(|(portrait, faults)| self.still(portrait, faults)));
        };
        let (helpers, moves) = outcome.easiest_win().unwrap_or((0, &[]));
        let is_solution = |witness: &&Witness| {
            let is_sound = outcome.witness_problem.is_none() && helpers == 0;
            is_sound && witness.deal == outcome.deal() && witness.moves() == moves
        };
        let (key, name) = match entry.witness.as_ref().filter(is_solution) {
            _ if moves.is_empty() => ("start", "Start"),
            Some(_) => ("solution", "Solution and witness"),
            None if helpers == 0 => ("solution", "Solution"),
            None => ("solution", "Solution with help"),
        };
        let played = self.play(&*InPlay::of(puzzle, outcome.deal()), helpers, moves);
        let mut best = Recording {
            key,
            name: of_deal(name, outcome.deal()),
            is_of_deal: outcome.deal().is_some(),
            ..played
        };
        for (step, notes) in outcome.pressure.iter().flat_map(|it| it.marks(puzzle).into_iter().enumerate()) {
            for note in notes {
                best.notes.push((step, self.intern(printable(&note).into())));
            }
        }
        let witness = entry.witness.as_ref().filter(|witness| !is_solution(witness));
        [best].into_iter().chain(witness.map(|witness| self.witness(puzzle, witness))).collect()
    }

    /// A level as it is written.
    pub fn still(&mut self, picture: &Picture, areas: Vec<Area>) -> Recording {
        let no_text = self.intern(String::new());
        let mut frames = Frames::default();
        frames.push([no_text, no_text], &mut Vec::new(), &picture.cells);
        let fault = (!areas.is_empty()).then(|| Fault { frame: 0, message: String::new(), areas });
        let stage = self.stage(&picture.stage);
        Recording { key: "start", name: "Start".into(), stage, frames, fault, ..Recording::default() }
    }

    /// The same for a valid level, with what only its rules know.
    pub fn annotated(&mut self, portrait: &Picture, areas: Vec<Area>, puzzle: &dyn Puzzle) -> Recording {
        let Stage { notes, colors, .. } = puzzle.stage(0);
        let mut picture =
            Picture { stage: Stage { notes, ..portrait.stage.clone() }, cells: portrait.cells.clone() };
        let mut running = puzzle.start(0).countdowns();
        for color in running.iter_mut().filter_map(|it| it.color.as_mut()) {
            *color = index_in(&mut picture.stage.colors, &colors[usize::from(*color)]);
        }
        Recording { countdowns: vec![running], ..self.still(&picture, areas) }
    }

    fn witness(&mut self, puzzle: &dyn Puzzle, witness: &Witness) -> Recording {
        let puzzle = &*InPlay::of(puzzle, witness.deal);
        let played = self.play(puzzle, 0, &witness.moves());
        Recording {
            key: "witness",
            name: of_deal("Witness", witness.deal),
            is_of_deal: witness.deal.is_some(),
            fault: fault(puzzle, witness),
            ..played
        }
    }

    /// As far as the moves are legal, and until a win.
    pub fn play(&mut self, puzzle: &dyn Puzzle, helpers: usize, moves: &[Move]) -> Recording {
        let mut position = puzzle.start(helpers);
        let mut picture = position.picture(puzzle.stage(helpers));
        let mut recording = Recording {
            stage: self.stage(&picture.stage),
            frames: Frames::with_room(moves.len().min(MOST_FRAMES), picture.cells.len()),
            is_helped: helpers > 0,
            ..Recording::default()
        };
        let running = |position: &dyn Position| Some(position.countdowns()).filter(|it| !it.is_empty());
        recording.countdowns.extend(running(&*position));
        let texts = [self.intern(String::new()), self.status(&*position)];
        let mut recorded = Vec::new();
        recording.frames.push(texts, &mut recorded, &picture.cells);
        for (index, &step) in moves.iter().enumerate().take(MOST_FRAMES) {
            let Ok(cleared) = position.play_and_mark(step) else { break };
            if !cleared.is_empty() {
                recording.cleared.push((index, picture.areas(&cleared)));
            }
            if recording.countdowns.len() == index + 1 {
                recording.countdowns.extend(running(&*position));
            }
            position.redraw(step, &mut picture.cells);
            let texts = [self.move_name(puzzle, step), self.status(&*position)];
            recording.frames.push(texts, &mut recorded, &picture.cells);
            recording.is_won = position.is_won();
            if recording.is_won {
                break;
            }
        }
        recording
    }
}

fn of_deal(name: &str, deal: Option<u32>) -> String {
    deal.map_or(name.into(), |number| format!("{name}, deal {number}"))
}

/// It is at the frame before the move that fails, and marks that move.
fn fault(puzzle: &dyn Puzzle, witness: &Witness) -> Option<Fault> {
    let ending = replay(puzzle, 0, witness.steps.iter().map(|(_, step)| step.clone()), |_, _| {});
    let flaw = ending.flaw(witness.length, puzzle.move_limit())?;
    let frame = if let Ending::Unfinished(_) = ending { witness.length } else { flaw.step };
    let moves = witness.moves();
    let mut position = puzzle.start(0);
    moves.iter().take(frame).try_for_each(|&step| position.play(step)).ok()?;
    let marks = moves.get(frame).map(|&step| position.aim(step)).unwrap_or_default();
    let areas = position.picture(puzzle.stage(0)).areas(&marks);
    Some(Fault { frame, message: format!("{}.", capitalized(&printable(&flaw.what))), areas })
}
