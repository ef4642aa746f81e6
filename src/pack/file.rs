//! One file's levels, with what the file says about all of them.

use std::sync::{Arc, OnceLock};

use super::file_rules::{self, FileRules};
use super::opaque::OpaqueReader;
use super::split::{self, Split};
use super::{Entry, Inherited, Source, mapping, unread};
use crate::config::{Fields, PackSettings};
use crate::doc::Node;
use crate::fields::mapping::{Above, Routes};
use crate::finding::{Code, Problem};
use crate::puzzle::AnyGame;
use crate::threads::in_parallel;
use crate::words::Shown;

pub struct LevelFile<'a, 's> {
    pub source: &'s Arc<Source>,
    pub settings: &'s PackSettings,
    pub root: Node<'a>,
    pub split: Split<'a>,
    /// What is around the levels, if anything is.
    wrapper: Option<Node<'a>>,
    rules: Option<FileRules>,
    /// By game. Only those that the file uses are worked out.
    inherited: Vec<OnceLock<Inherited>>,
    routes: Vec<OnceLock<Routes>>,
    /// What the paths that begin with `^` lead to.
    pub above: Above<'a>,
}

impl<'a, 's> LevelFile<'a, 's> {
    pub fn open(
        root: Node<'a>,
        source: &'s Arc<Source>,
        settings: &'s PackSettings,
    ) -> Result<Self, Problem> {
        let split = split(root, settings)?;
        let is_level = split.levels.first().is_some_and(|level| level.is(root));
        let wrapper = (!is_level).then_some(root);
        let above = settings.fields.as_ref().map(|fields| mapping::above(root, fields)).transpose()?;
        let above = above.unwrap_or_default();
        let rules = wrapper.and_then(|it| file_rules::read(it, &settings.games.games, settings.ignored()));
        let inherited = settings.games.games.iter().map(|_| OnceLock::new()).collect();
        let routes = settings.games.games.iter().map(|_| OnceLock::new()).collect();
        Ok(LevelFile { source, settings, root, split, wrapper, rules, inherited, routes, above })
    }

    /// Every game, with the rules that this file's levels have unless they say otherwise.
    pub fn games(&self) -> &[AnyGame] {
        self.rules.as_ref().map_or(&self.settings.games.games, |rules| &rules.games)
    }

    pub fn inherited(&self, game: usize) -> &Inherited {
        let mapping = || self.settings.fields.as_ref().map(|fields| fields.digest(game));
        self.inherited[game].get_or_init(|| Inherited::of(&self.games()[game], mapping()))
    }

    /// For a level of this game, if the pack has an engine.
    pub(super) fn opaque_reader(&self, own_game: usize) -> Option<OpaqueReader<'_>> {
        let (settings, game) = (self.settings, &self.games()[self.settings.games.of_engine()?]);
        Some(OpaqueReader { settings, engine: settings.engine.as_ref()?, game, own_game, above: &self.above })
    }

    /// From the folder that the engine runs in.
    pub fn path_for_engine(&self) -> String {
        if self.settings.is_copy { self.source.path.shown() } else { self.source.shown.clone() }
    }

    pub fn routes(&self, fields: &Fields, game: usize) -> &Routes {
        self.routes[game].get_or_init(|| mapping::routes_in_level(fields, game))
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = in_parallel(0..self.split.levels.len(), |ordinal| Entry::read(self, ordinal));
        if let Some(first) = entries.first_mut() {
            let literals = self.unread_literals().map(|(name, line)| unread_literal(&name, line));
            let unread = self.unread_fields().into_iter().chain(literals);
            first.problems.extend(unread.map(|problem| Problem { is_beside_levels: true, ..problem }));
        }
        entries
    }

    pub fn unread_fields(&self) -> Vec<Problem> {
        let Some(wrapper) = self.wrapper else { return Vec::new() };
        let rules = self.rules.as_ref().map_or(&[][..], |rules| &rules.keys);
        let known = [&["meta", "$schema"], rules, wrapper.bookkeeping_keys()].concat();
        let mut remarks = self.settings.remarks();
        match &self.settings.fields {
            Some(fields) => mapping::routes_in_file(fields).note_unread(wrapper, &known, &mut remarks),
            None => remarks.unknown_fields(wrapper, &[&["levels"], &known]),
        }
        remarks.problems
    }

    /// The other literals in a script that may hold levels, each as `exclude` would name it, with its line.
    pub fn unread_literals(&self) -> impl Iterator<Item = (String, u32)> {
        let literals = self.root.further_literals().iter();
        let named = literals.map(|(name, line)| (format!("{}#{name}", self.source.relative), *line));
        named.filter(|(name, _)| !self.settings.exclude.is_match(name))
    }
}

fn unread_literal(name: &str, line: u32) -> Problem {
    let facts = "only the first list or object in a script is read, and this later one may hold levels too.";
    Problem::new(Code::UnreadFile, line, facts).advise(format!(
        "If it does, join the two, give it a file of its own, or print them all with a `reader`. If not, {}",
        unread::waiver(name)
    ))
}

pub fn split<'a>(root: Node<'a>, settings: &PackSettings) -> Result<Split<'a>, Problem> {
    let split = match &settings.fields {
        Some(fields) => mapping::levels_in(root, fields, settings)?,
        None => split::levels_in(root, settings.games.in_use())?,
    };
    let is_alone = root.is_in_one_level_file() && split.levels.len() == 1;
    Ok(Split { is_list: split.is_list && !is_alone, ..split })
}

/// The levels in one file's text.
pub fn read(text: &str, source: &Arc<Source>, settings: &PackSettings) -> Result<Vec<Entry>, Problem> {
    let document = settings.formats.of(&source.path, text).parse(text)?;
    entries_in(document.root(), source, settings)
}

pub fn entries_in(root: Node, source: &Arc<Source>, settings: &PackSettings) -> Result<Vec<Entry>, Problem> {
    let entries = LevelFile::open(root, source, settings)?.entries();
    if entries.is_empty() {
        return Err(Problem::new(Code::EmptyPack, 1, "the file holds no levels.")
            .advise("Restore them, or delete it."));
    }
    Ok(entries)
}
