//! Gets each question its answer: from a flag, from `--yes` or from the user. Or else it notes the question as open.

use super::answers::{Answers, EXCLUDE, IGNORE, READING, RULE};
use super::cosmetic::is_cosmetic;
use super::meanings::Meanings;
use super::others::excluding;
use super::trial::Files;
use super::unread::{self, Unread, ignoring};
use super::user::{Checklist, Item, Prompt, User};
use super::{Outcome, config_file, topics};
use crate::Error;
use crate::fields::inference::{Draft, Question, Reply, Standing, Table, Trial};
use crate::pack::Entry;
use crate::puzzle::AnyGame;
use crate::words::{self, argument, quote};

pub const UNCONFIRMED: &str = "unconfirmed";

pub struct Talk<'a> {
    pub draft: Draft,
    game: &'a AnyGame,
    user: &'a mut dyn User,
    answers: &'a Answers,
    /// For a pack that the config has, the keys that it lists as open.
    still_open: Option<Vec<String>>,
    /// The topics that have come up, since none is to come up twice.
    raised: Vec<&'static str>,
    /// Each open question, after its key.
    unconfirmed: Vec<String>,
    /// Whether a field or a file is neither read nor waived.
    has_unread: bool,
}

impl<'a> Talk<'a> {
    pub fn new(
        draft: Draft,
        game: &'a AnyGame,
        still_open: Option<Vec<String>>,
        answers: &'a Answers,
        user: &'a mut dyn User,
    ) -> Self {
        Talk {
            draft,
            game,
            user,
            answers,
            still_open,
            raised: Vec::new(),
            unconfirmed: Vec::new(),
            has_unread: false,
        }
    }

    pub fn about_reading(&mut self, trial: &Files) -> Result<(), Error> {
        let doubts = std::mem::take(&mut self.draft.doubts);
        let text = format!("The levels may be misread: {}. Is this one right?", words::list(&doubts, "and"));
        let right = Reply::new(
            "right",
            "It is as in the game. If not, correct the config by hand",
            self.draft.clone(),
        );
        let question = Question::new(text, vec![right]).showing_each().beyond_guessing();
        if !doubts.is_empty()
            && !self.settle(&format!("{READING}="), self.answers.last(READING), &question, trial)?
        {
            self.unconfirmed.extend(doubts.iter().map(|doubt| format!("{READING}: {doubt}")));
        }
        Ok(())
    }

    /// Returns whether it came up.
    pub fn about_topic(&mut self, key: &'static str, trial: &Files) -> Result<bool, Error> {
        let given = self.answers.last(key);
        let question =
            (!self.raised.contains(&key)).then(|| topics::question(key, self.game, &self.draft, trial));
        let Some(question) = question.flatten().filter(|it| given.is_some() || self.is_due(key, it, trial))
        else {
            return Ok(false);
        };
        self.raised.push(key);
        if !self.settle(&format!("{key}="), given, &question, trial)? {
            self.unconfirmed.push(format!("{key}: {}", question.text));
        }
        Ok(true)
    }

    /// In a pack that the config has, only what fails the audit is asked.
    fn is_due(&self, key: &str, question: &Question, trial: &Files) -> bool {
        let would_confirm = || {
            trial.is_unconfirmed(&self.draft)
                && question.replies.iter().any(|it| !trial.is_unconfirmed(&it.draft))
        };
        question.is_needed
            && self.still_open.as_ref().is_none_or(|open| open.iter().any(|it| it == key) || would_confirm())
    }

    /// Returns whether the question got an answer. `flag` is what `--answer` has before one.
    fn settle(
        &mut self,
        flag: &str,
        given: Option<&str>,
        question: &Question,
        trial: &Files,
    ) -> Result<bool, Error> {
        let read = |answer: &str| {
            question.read(&self.draft, answer.trim()).filter(|draft| trial.project.settings(draft).is_ok())
        };
        let likeliest =
            question.replies.first().filter(|_| self.answers.takes_likeliest && !question.is_beyond_guessing);
        let answer = match (given, likeliest) {
            (Some(given), _) => Some(given.to_owned()),
            (None, Some(Reply { value, meaning, .. })) => {
                let flag = argument(&format!("{flag}{value}")).into_owned();
                self.user.tell(&format!("{} Taken: --answer {flag} ({meaning}).", question.text));
                Some(value.clone())
            }
            (None, None) => {
                self.user.answer(&prompt(flag, question, trial), &|answer| read(answer).is_some())
            }
        };
        let Some(answer) = answer else { return Ok(false) };
        self.draft = read(&answer).ok_or_else(|| {
            let typed = question.typed.iter().map(|typed| &typed.form);
            let forms = words::list(question.replies.iter().map(|reply| &reply.value).chain(typed), "or");
            Error::usage(format!(
                "{} doesn't answer the question {}. Use {forms}.",
                quote(&format!("{flag}{answer}")),
                quote(&question.text)
            ))
        })?;
        Ok(true)
    }

    pub fn about_fields(&mut self, trial: &Files) -> Result<(), Error> {
        let meanings = Meanings::new(self.game, &self.draft, trial);
        let vocabulary = self.game.shapes.inference().vocabulary();
        let rule_for = |field: &Unread| {
            let answers = self.answers.all(RULE).filter_map(|answer| answer.rsplit_once(':'));
            answers.filter(|(name, _)| *name == field.name).last().map(|(_, meaning)| meaning.to_owned())
        };
        let (mut waived, mut rules, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for field in unread::all(&self.draft, &meanings.holders[1..], trial) {
            match rule_for(&field) {
                Some(meaning) => rules.push((field, Some(meaning))),
                None if is_cosmetic(&field.name, &field.values, &vocabulary) => waived.push(field.name),
                None if self.answers.names(IGNORE, &field.name) => waived.push(field.name),
                None => unknown.push(field),
            }
        }

        let item = |field: &Unread| {
            let replies = meanings.question(field, &self.draft).replies;
            let as_a_rule =
                Some((format!("{RULE}={}:", field.name), replies.into_iter().map(|it| it.value).collect()));
            Item { name: field.name.clone(), description: field.description(), as_a_rule }
        };
        let picked = self.pick_out(Checklist {
            key: IGNORE,
            heading: "Nothing reads these fields. If one changes the rules, the verdicts would be wrong.",
            question: "Which of them change how a level is played or won?",
            items: unknown.iter().map(item).collect(),
        });
        for (index, field) in unknown.into_iter().enumerate() {
            match &picked {
                Some(picked) if picked.contains(&index) => rules.push((field, None)),
                Some(_) => waived.push(field.name),
                None => {}
            }
        }
        self.draft = ignoring(&self.draft, &waived);
        for (field, given) in rules {
            let question = meanings.question(&field, &self.draft);
            self.has_unread |=
                !self.settle(&format!("{RULE}={}:", field.name), given.as_deref(), &question, trial)?;
        }
        Ok(())
    }

    /// `names` are those that may hold levels.
    pub fn about_files(&mut self, names: &[String]) {
        let globs =
            self.answers.all(EXCLUDE).filter_map(|it| Some(globset::Glob::new(it).ok()?.compile_matcher()));
        let globs: Vec<_> = globs.collect();
        let is_waived =
            |name: &String| self.answers.names(EXCLUDE, name) || globs.iter().any(|it| it.is_match(name));
        let (mut waived, unknown): (Vec<String>, Vec<String>) = names.iter().cloned().partition(is_waived);
        let item = |name: &String| Item { name: name.clone(), description: String::new(), as_a_rule: None };
        let picked = self.pick_out(Checklist {
            key: EXCLUDE,
            heading: "These may hold levels, but none could be read from them.",
            question: "Which of them hold levels?",
            items: unknown.iter().map(item).collect(),
        });
        if let Some(picked) = picked {
            self.has_unread |= !picked.is_empty();
            waived.extend(
                unknown.into_iter().enumerate().filter(|(index, _)| !picked.contains(index)).map(|it| it.1),
            );
        }
        self.draft = excluding(&self.draft, &waived);
    }

    /// `--yes` waives nothing.
    fn pick_out(&mut self, list: Checklist) -> Option<Vec<usize>> {
        let picked = if list.items.is_empty() { Some(Vec::new()) } else { self.user.pick_out(&list) };
        self.has_unread |= picked.is_none();
        picked
    }

    pub fn close(self, trial: &Files) -> (Draft, Outcome) {
        let mut entries = trial.entries(&self.draft);
        let tried = entries.len();
        entries.retain(|entry| entry.puzzle.is_some());
        let mut draft = self.draft.without(UNCONFIRMED);
        // A likely value that there was no need to ask about is right.
        let unasked = draft
            .lines
            .iter_mut()
            .filter(|it| it.standing == Standing::Likely && !self.raised.contains(&&*it.key));
        unasked.for_each(|line| line.standing = Standing::Settled);
        draft.lines.retain(|line| line.standing == Standing::Settled);
        let draft = draft.adding(Table::Pack, UNCONFIRMED, &self.unconfirmed);
        let outcome = Outcome {
            settings: config_file::text_of(&draft, self.game),
            is_new: self.still_open.is_none(),
            valid: (entries.len(), tried),
            is_open: self.has_unread || !self.unconfirmed.is_empty(),
            preview: telling_level(&entries).map(|index| entries.swap_remove(index)),
        };
        (draft, outcome)
    }
}

/// An early level that is big enough to show something.
fn telling_level(entries: &[Entry]) -> Option<usize> {
    let colors = |entry: &Entry| entry.puzzle.as_ref().map(|puzzle| puzzle.stage(0).colors.len());
    entries
        .iter()
        .position(|it| colors(it) > Some(2))
        .or_else(|| entries.iter().position(|it| colors(it).is_some()))
}

fn prompt<'q>(flag: &'q str, question: &'q Question, trial: &Files) -> Prompt<'q> {
    let read = |reply: &Reply| if question.shows_each { trial.entries(&reply.draft) } else { Vec::new() };
    let mut readings: Vec<Vec<Entry>> = question.replies.iter().map(read).collect();
    // The level to draw is one that looks different under each reply, if any does.
    let export = |entries: &[Entry], index: usize| Some(entries.get(index)?.puzzle.as_ref()?.export());
    let first = readings.first().map_or(&[][..], Vec::as_slice);
    let differs = |&index: &usize| {
        export(first, index).is_some()
            && readings[1..].iter().all(|it| export(it, index) != export(first, index))
    };
    let shown = (telling_level(first).unwrap_or(0)..first.len()).chain(0..first.len()).find(differs);
    let level = shown.map(|index| first[index].id.clone());
    let pictures = readings.iter_mut().map(|entries| entries.get_mut(shown?)?.puzzle.take()).collect();
    Prompt { flag, question, level, pictures }
}
