//! The person whom `init` asks.

use crate::puzzle::Puzzle;

/// A question with one answer.
pub struct Prompt {
    /// What `--answer` has before the answer, such as `order=`.
    pub flag: String,
    pub text: String,
    /// The ID of the level that is drawn.
    pub level: Option<String>,
    pub options: Vec<PromptOption>,
    /// The form of an answer that is typed, and what it means.
    pub typed: Option<(String, String)>,
}

pub struct PromptOption {
    pub value: String,
    pub meaning: String,
    /// The level as it would be read.
    pub picture: Option<Box<dyn Puzzle>>,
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
