//! What the files don't prove, put so that a designer can answer it.

use super::{Draft, Table, Trial};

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
    read: Box<ReadAnswer>,
}

type ReadAnswer = dyn Fn(&Draft, &str) -> Option<Draft>;

impl Reply {
    pub fn new(value: impl Into<String>, meaning: impl Into<String>, draft: Draft) -> Reply {
        Reply { value: value.into(), meaning: meaning.into(), draft }
    }
}

impl Question {
    pub fn new(text: impl Into<String>, replies: Vec<Reply>) -> Question {
        Question { text: text.into(), replies, is_needed: true, ..Question::default() }
    }

    /// Which of some words a key has, each with what it means. It is needed while the key is open and the words give
    /// different puzzles.
    pub fn of_word(
        text: &str,
        (table, key): (Table, &str),
        words: &[(&str, &str)],
        draft: &Draft,
        trial: &dyn Trial,
    ) -> Question {
        let reply = |&(word, meaning): &(&str, &str)| Reply::new(word, meaning, draft.with(table, key, word));
        let (mut replies, others): (Vec<Reply>, Vec<Reply>) =
            words.iter().map(reply).partition(|reply| draft.texts(key).contains(&reply.value));
        replies.extend(others);
        let differs = |reply: &Reply| !trial.agree(&replies[0].draft, &reply.draft);
        let is_needed = !draft.is_settled(key) && replies.iter().skip(1).any(differs);
        Question::new(text, replies).needed_if(is_needed)
    }

    pub fn needed_if(self, is_needed: bool) -> Question {
        Question { is_needed: self.is_needed && is_needed, ..self }
    }

    pub fn beyond_guessing(self) -> Question {
        Question { is_beyond_guessing: true, ..self }
    }

    pub fn showing_each(self) -> Question {
        Question { shows_each: true, ..self }
    }

    /// `read` gives a draft under what was typed, if that is an answer.
    pub fn or_typed(
        self,
        form: &str,
        meaning: &str,
        read: impl Fn(&Draft, &str) -> Option<Draft> + 'static,
    ) -> Question {
        Question {
            typed: Some(Typed { form: form.into(), meaning: meaning.into(), read: Box::new(read) }),
            ..self
        }
    }

    /// The draft under an answer, if it is one. Some of a reply's words will do, as `hidden` for `hidden-count`,
    /// where no other reply has them.
    pub fn read(&self, draft: &Draft, answer: &str) -> Option<Draft> {
        let has_them = |reply: &&Reply| format!("-{}-", reply.value).contains(&format!("-{answer}-"));
        let only = Some(Vec::from_iter(self.replies.iter().filter(has_them))).filter(|all| all.len() == 1);
        let exact = self.replies.iter().find(|reply| reply.value.eq_ignore_ascii_case(answer));
        match exact.or(only.map(|all| all[0])) {
            Some(reply) => Some(reply.draft.clone()),
            None => (self.typed.as_ref()?.read)(draft, answer),
        }
    }
}
