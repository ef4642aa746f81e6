//! What the files don't prove, put so that a designer can answer it.

use super::{Draft, Table, Trial};
use crate::words::quoted;

/// Something that a game may have to ask. `ask` gives `None` where it doesn't apply to a draft.
pub struct Topic {
    /// Its key in `--answer`. Where it settles one key of the config, it is that one.
    pub key: &'static str,
    pub ask: fn(&Draft, &dyn Trial) -> Option<Question>,
}

#[derive(Default)]
pub struct Question {
    pub text: String,
    /// The likeliest first.
    pub replies: Vec<Reply>,
    pub typed: Option<Typed>,
    /// If not, it isn't asked, but an answer that is given all the same counts.
    pub is_needed: bool,
    /// Whether a level looks different under each reply.
    pub shows_each: bool,
    /// No reply is likely enough for `--yes`.
    pub is_beyond_guessing: bool,
}

pub struct Reply {
    pub value: String,
    pub meaning: String,
    pub draft: Draft,
}

/// An answer that is typed rather than picked.
pub struct Typed {
    /// What to type, with capitals for what the user fills in.
    pub form: String,
    pub meaning: String,
    pub read: Box<ReadAnswer>,
}

type ReadAnswer = dyn Fn(&str) -> Option<Draft>;

impl Reply {
    pub fn new(value: impl Into<String>, meaning: impl Into<String>, draft: Draft) -> Reply {
        Reply { value: value.into(), meaning: meaning.into(), draft }
    }
}

impl Question {
    pub fn needed(text: impl Into<String>, replies: Vec<Reply>) -> Question {
        Question { text: text.into(), replies, is_needed: true, ..Question::default() }
    }

    /// Which of some words a key has, each with what it means. It is needed while the key is open and the words give
    /// different puzzles.
    pub fn of_word(
        text: &str,
        (table, key): (Table, &'static str),
        words: &[(&str, &str)],
        draft: &Draft,
        trial: &dyn Trial,
    ) -> Question {
        let reply = |&(word, meaning): &(&str, &str)| {
            Reply::new(word, meaning, draft.clone().with(table, key, quoted(word), ""))
        };
        let mut replies: Vec<Reply> = words.iter().map(reply).collect();
        let supposed = draft.texts(table, key);
        replies.sort_by_key(|reply| !supposed.contains(&reply.value));
        let is_needed =
            draft.is_open(key) && replies[1..].iter().any(|it| !trial.agree(&replies[0].draft, &it.draft));
        Question { text: text.into(), replies, is_needed, ..Question::default() }
    }

    /// The draft under an answer, if it is one.
    pub fn read(&self, answer: &str) -> Option<Draft> {
        match self.replies.iter().find(|reply| reply.value.eq_ignore_ascii_case(answer)) {
            Some(reply) => Some(reply.draft.clone()),
            None => (self.typed.as_ref()?.read)(answer),
        }
    }
}
