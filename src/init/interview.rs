//! Takes one pack from a reading of its files to its part of the config, by asking what the files don't prove.

use super::answers::{Answers, READING};
use super::census::Census;
use super::folder::{self, Texts};
use super::others::{Others, excluding};
use super::talk::{Talk, UNCONFIRMED};
use super::trial::Files;
use super::user::User;
use super::{Outcome, Project, doubts, fields, find, labels, pack_at};
use crate::Error;
use crate::fields::inference::{Draft, Reading, Table};
use crate::words::{self, count, quote};

pub struct Interview<'a> {
    project: &'a Project<'a>,
    draft: Draft,
    /// Of the files that have levels.
    texts: Texts,
    others: Others,
    /// Why the whole reading may be wrong.
    doubts: Vec<String>,
    /// For a pack that the config has, the keys that it lists as open. Whatever else it has or lacks is meant.
    still_open: Option<Vec<String>>,
}

impl<'a> Interview<'a> {
    fn of(draft: Draft, project: &'a Project<'a>) -> Result<Self, Error> {
        let mut texts = Texts::open(&folder::files_of(&draft, project)?);
        let others = Others::of(&draft, &texts.parse(&draft, project), project)?;
        let is_other = |name: &String| others.harmless.contains(name) || others.doubtful.contains(name);
        texts.files.retain(|(source, _)| !is_other(&source.relative));
        let draft = excluding(draft, &others.harmless);
        Ok(Interview { project, draft, texts, others, doubts: Vec::new(), still_open: None })
    }

    pub fn first(reading: Reading, project: &'a Project<'a>) -> Result<Self, Error> {
        let is_guessed = reading.draft.is_mapped();
        let mut interview = Interview { doubts: reading.doubts, ..Interview::of(reading.draft, project)? };
        let documents = interview.texts.parse(&interview.draft, project);
        let trial = documents.trial(project);
        let games = project.settings(&interview.draft)?.games;
        let game = &games.games[games.default];
        let draft = labels::complete(interview.draft, game, &trial);
        if let Some(inference) = game.shapes.inference().filter(|_| is_guessed) {
            let (census, unread) = (Census::of(&trial.all_levels(&draft)), fields::all_names(&draft, &trial));
            interview.doubts.extend(doubts::too_alike(&draft, &trial));
            interview.doubts.extend(doubts::varied_but_unread(&census, &unread, inference.vocabulary()));
            interview.doubts.extend(doubts::numbers_skipped(
                &draft,
                &interview.texts,
                inference.vocabulary(),
            ));
        }
        drop(documents);
        Ok(Interview { draft, ..interview })
    }

    /// For a pack that the config has.
    pub fn again(mut draft: Draft, project: &'a Project<'a>) -> Result<Self, Error> {
        let settings = project.settings(&draft)?;
        if settings.reader.is_some() {
            let name = quote(&settings.name);
            return Err(Error::usage(format!(
                "pack {name} comes from a reader, which init doesn't run. Edit its config by hand."
            )));
        }
        let game = &settings.games.games[settings.games.default];
        if let Some(given) = project.game.filter(|&it| it != game.name() && !settings.unconfirmed.is_empty())
        {
            let bare =
                [Table::Text, Table::Rules, Table::Fields].into_iter().fold(draft, Draft::without_table);
            let bare =
                bare.without(Table::Pack, UNCONFIRMED).with(Table::Pack, "game", words::quoted(given), "");
            return Interview::first(find::reading(&bare, project)?, project);
        }

        let topics = game.shapes.inference().map_or(&[][..], |it| it.topics());
        let (mut keys, mut doubts) = (Vec::new(), Vec::new());
        for entry in &settings.unconfirmed {
            match entry.split_once(": ").filter(|(key, _)| topics.iter().any(|topic| topic.key == *key)) {
                Some((key, _)) => keys.push(key.to_owned()),
                None => doubts.push(entry.trim_start_matches(READING).trim_start_matches(": ").to_owned()),
            }
        }
        // The config has no value for what is open, and the levels may not be readable without one.
        if !keys.is_empty() {
            let same_game = Project { game: Some(game.name()), ..*project };
            let pack = pack_at(&settings.path, project)?.adding(
                Table::Pack,
                "exclude",
                &draft.texts(Table::Pack, "exclude"),
                "",
            );
            if let Ok(fresh) = find::reading(&pack, &same_game) {
                draft = keys.iter().fold(draft, |draft, key| draft.with_guess_of(&fresh.draft, key));
            }
        }
        Ok(Interview { doubts, still_open: Some(keys), ..Interview::of(draft, project)? })
    }

    pub fn hold(self, answers: &Answers, user: &mut dyn User) -> Result<(Draft, Outcome), Error> {
        let Interview { project, draft, texts, others, doubts, still_open } = self;
        let settings = project.settings(&draft)?;
        let game = &settings.games.games[settings.games.default];
        let mut talk = Talk::new(draft, still_open, answers, user);
        let mut documents = texts.parse(&talk.draft, project);
        let levels =
            count(documents.trial(project).all_levels(&talk.draft).len(), &format!("{} level", game.name()));
        talk.user.tell(&format!("Found {levels} in {}.", settings.path.display()));

        talk.about_reading(&doubts, &documents.trial(project))?;
        // An answer about a text's separators changes what its files parse to.
        let is_text = documents.parsed.iter().any(|(_, it)| it.root().is_in_delimited_file());
        // What a field turns out to mean can raise further questions.
        for is_after_fields in [false, true] {
            for topic in game.shapes.inference().map_or(&[][..], |it| it.topics()) {
                let trial = Files { texts: is_text.then_some(&texts), ..documents.trial(project) };
                talk.about_topic(topic, &trial)?;
                if is_text {
                    documents = texts.parse(&talk.draft, project);
                }
            }
            if !is_after_fields {
                talk.about_fields(game.shapes.inference(), &documents.trial(project))?;
            }
        }
        talk.about_files(&others.doubtful);
        Ok(talk.close(&documents.trial(project)))
    }
}
