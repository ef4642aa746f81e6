//! Takes one pack from a reading of its files to its part of the config, by asking what the files don't prove.

use super::answers::{Answers, READING};
use super::folder::{self, Texts};
use super::others::{Others, excluding};
use super::talk::{Talk, UNCONFIRMED};
use super::trial::Files;
use super::user::User;
use super::{Outcome, Project, doubts, find, labels, pack_at, topics};
use crate::Error;
use crate::fields::inference::{Draft, Table};
use crate::words::{Shown, count, quote};

pub struct Interview<'a> {
    project: &'a Project<'a>,
    draft: Draft,
    /// Of the files that have levels.
    texts: Texts,
    others: Others,

    /// For a pack that the config has, the keys that it lists as open. Whatever else it has or lacks is meant.
    still_open: Option<Vec<String>>,
}

impl<'a> Interview<'a> {
    fn of(draft: Draft, project: &'a Project<'a>) -> Result<Self, Error> {
        let mut texts = Texts::open(&folder::files_of(&draft, project)?);
        let others = Others::of(&draft, &texts.parse(&draft, project), project)?;
        let is_other = |name: &String| others.harmless.contains(name) || others.doubtful.contains(name);
        texts.files.retain(|(source, _)| !is_other(&source.relative));
        let draft = excluding(&draft, &others.harmless);
        Ok(Interview { project, draft, texts, others, still_open: None })
    }

    pub fn first(draft: Draft, project: &'a Project<'a>) -> Result<Self, Error> {
        let game = project.game_of(&draft)?;
        let interview = Interview::of(draft, project)?;
        let documents = interview.texts.parse(&interview.draft, project);
        let trial = documents.trial(project);
        let mut draft = labels::complete(interview.draft.clone(), &game, &trial);
        if interview.draft.is_mapped() {
            let vocabulary = game.shapes.inference().vocabulary();
            draft.doubts.extend(doubts::too_alike(&draft, &trial));
            draft.doubts.extend(doubts::varied_but_unread(&draft, &trial, &vocabulary));
            draft.doubts.extend(doubts::numbers_skipped(&draft, &interview.texts, &vocabulary));
        }
        drop(documents);
        Ok(Interview { draft, ..interview })
    }

    /// For a pack that the config has.
    pub fn again(mut draft: Draft, project: &'a Project<'a>) -> Result<Self, Error> {
        let settings = project.settings(&draft)?;
        let refuse = |why: &str| Err(Error::usage(format!("pack {} {why}", quote(&settings.name))));
        if settings.reader.is_some() {
            return refuse("comes from a reader, which init doesn't run. Edit its config by hand.");
        }
        if settings.games.are_opaque() {
            return refuse("is played by its engine, so init has nothing to ask about it.");
        }
        let game = project.game_of(&draft)?;
        if project.game.is_some_and(|given| given != game.name()) && !settings.unconfirmed.is_empty() {
            draft.lines.retain(|line| line.table == Table::Pack && line.key != UNCONFIRMED);
            return Interview::first(find::reading(&draft, project)?.draft, project);
        }
        let mut keys = Vec::new();
        for entry in &settings.unconfirmed {
            match entry.split_once(": ").filter(|(key, _)| topics::keys(&game).contains(key)) {
                Some((key, _)) => keys.push(key.to_owned()),
                None => draft.doubts.push(entry.trim_start_matches(READING).trim_start_matches(": ").into()),
            }
        }
        // The config has no value for what is open, and the levels may not be readable without one.
        if !keys.is_empty() {
            let pack =
                pack_at(&settings.path, project)?.adding(Table::Pack, "exclude", &draft.texts("exclude"));
            if let Ok(fresh) = find::reading(&pack, &Project { game: Some(game.name()), ..*project }) {
                let lacking =
                    keys.iter().filter(|key| !draft.has(key) && fresh.draft.supposed(key).is_some());
                draft.lines.extend(Vec::from_iter(lacking.filter_map(|key| fresh.draft.line(key).cloned())));
            }
        }
        Ok(Interview { still_open: Some(keys), ..Interview::of(draft, project)? })
    }

    pub fn hold(self, answers: &Answers, user: &mut dyn User) -> Result<(Draft, Outcome), Error> {
        let Interview { project, draft, texts, others, still_open } = self;
        let game = project.game_of(&draft)?;
        let mut documents = texts.parse(&draft, project);
        let levels =
            count(documents.trial(project).all_levels(&draft).len(), &format!("{} level", game.name()));
        user.tell(&format!("Found {levels} in {}.", project.settings(&draft)?.path.shown()));
        let mut talk = Talk::new(draft, &game, still_open, answers, user);
        talk.about_reading(&documents.trial(project))?;
        // An answer about a text's separators changes what its files parse to.
        let is_text = documents.parsed.iter().any(|(_, it)| it.root().is_in_delimited_file());
        // What a field turns out to mean can raise further questions.
        for is_after_fields in [false, true] {
            for key in topics::keys(&game) {
                let trial = Files { texts: is_text.then_some(&texts), ..documents.trial(project) };
                if talk.about_topic(key, &trial)? && is_text {
                    documents = texts.parse(&talk.draft, project);
                }
            }
            if !is_after_fields {
                talk.about_fields(&documents.trial(project))?;
            }
        }
        talk.about_files(&others.doubtful);
        Ok(talk.close(&documents.trial(project)))
    }
}
