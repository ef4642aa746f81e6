//! A recorded win.

use serde_json::Value;

use crate::doc::{Document, Node};
use crate::fields::LONGEST_PLAY;
use crate::finding::Problem;
use crate::puzzle::Puzzle;
use crate::rules::{Move, Refusal};

pub struct Witness {
    /// Each step with its line, up to and including the first that can't be read.
    pub steps: Vec<(u32, Result<Move, Refusal>)>,
    pub length: usize,
    /// The deal that it plays, if the level's draw is random.
    pub deal: Option<u32>,
    /// Whether it is in the lock, rather than in the level's file.
    pub is_in_lock: bool,
}

impl Witness {
    /// An empty list is how exporters write a witness that nobody has recorded.
    pub fn read(node: Node, what: &str, puzzle: &dyn Puzzle) -> Result<Option<Witness>, Problem> {
        let named =
            node.elements().next().and_then(|first| first.get("deal")).filter(|_| puzzle.deals().is_some());
        let deal = named.map(|number| number.whole("the witness's deal", 1..=u32::MAX)).transpose()?;
        let nodes = node.list(what, LONGEST_PLAY as usize)?.skip(usize::from(deal.is_some()));
        let deal = puzzle.deals().map(|_| deal.unwrap_or(1));
        let mut witness =
            Witness { steps: Vec::new(), length: nodes.clone().count(), deal, is_in_lock: false };
        for step in nodes {
            witness.steps.push((step.line(), puzzle.read_move(step)));
            if witness.steps.last().is_some_and(|(_, step)| step.is_err()) {
                break;
            }
        }
        Ok((witness.length > 0).then_some(witness))
    }

    pub fn of_value(steps: &Value, puzzle: &dyn Puzzle) -> Result<Option<Witness>, Problem> {
        Witness::read(Document::parse(&steps.to_string())?.root(), "witness", puzzle)
    }

    /// As the lock's win for the level on this line.
    pub fn kept_for(mut self, line: u32) -> Witness {
        self.steps.iter_mut().for_each(|step| step.0 = line);
        Witness { is_in_lock: true, ..self }
    }

    /// Those that can be read.
    pub fn moves(&self) -> Vec<Move> {
        self.steps.iter().map_while(|(_, step)| step.as_ref().ok().copied()).collect()
    }

    /// As a level file has it. A deal is named in a step of its own, before the moves.
    pub fn written(puzzle: &dyn Puzzle, deal: Option<u32>, moves: &[Move]) -> Value {
        let deal = deal.map(|number| serde_json::json!({"deal": number}));
        deal.into_iter().chain(moves.iter().map(|&step| puzzle.write_move(step))).collect()
    }
}
