//! The person whom `init` asks.

use crate::fields::inference::Question;
use crate::puzzle::Puzzle;

/// A question with one answer.
pub struct Prompt<'q> {
    /// What `--answer` has before the answer, such as `order=`.
    pub flag: &'q str,
    pub question: &'q Question,
    /// The ID of the level that is drawn.
    pub level: Option<String>,
    /// That level as each reply would read it.
    pub pictures: Vec<Option<Box<dyn Puzzle>>>,
}

/// Things that nothing reads, which only a person can waive.
pub struct Checklist {
    /// The key in `--answer` that waives one.
    pub key: &'static str,
    pub heading: &'static str,
    /// Asks for those that can't be waived.
    pub question: &'static str,
    pub items: Vec<Item>,
}

pub struct Item {
    pub name: String,
    pub description: String,
    /// For a field: what `--answer` has before its meaning, and the meanings that it could have.
    pub as_a_rule: Option<(String, Vec<String>)>,
}

pub trait User: Send {
    /// Something to know, which needs no answer.
    fn tell(&mut self, news: &str);

    /// `None` leaves the question open.
    fn answer(&mut self, prompt: &Prompt, is_valid: &dyn Fn(&str) -> bool) -> Option<String>;

    /// The indexes of the items that can't be waived. `None` leaves all of them open.
    fn pick_out(&mut self, list: &Checklist) -> Option<Vec<usize>>;
}
