//! One file's levels, with what the file says about all of them.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::file_rules::{self, FileRules};
use super::split::{self, Split};
use super::{Entry, Inherited, Source, mapping};
use crate::config::{Fields, PackSettings};
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::AnyGame;
use crate::game::mapping::{Above, Routes};

pub struct LevelFile<'a, 's> {
    pub source: &'s Arc<Source>,
    pub settings: &'s PackSettings,
    pub root: Node<'a>,
    pub split: Split<'a>,
    /// The object around the levels, if there is one.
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
        let wrapper = (root.kind() == Kind::Object && !is_level).then_some(root);
        let mut never_rules = settings.ignored().to_vec();
        let mut above = Above::default();
        if let Some(fields) = &settings.fields {
            let by_path = fields.by_game.iter().flat_map(|mapping| mapping.by_path_only());
            never_rules.extend(by_path.map(|&name| name.into()));
            above = mapping::above(root, fields)?;
        }
        let rules =
            wrapper.and_then(|wrapper| file_rules::read(wrapper, &settings.games.games, &never_rules));
        let inherited = settings.games.games.iter().map(|_| OnceLock::new()).collect();
        let routes = settings.games.games.iter().map(|_| OnceLock::new()).collect();
        Ok(LevelFile { source, settings, root, split, wrapper, rules, inherited, routes, above })
    }

    /// Every game, with the rules that this file's levels have unless they say otherwise.
    pub fn games(&self) -> &[Box<dyn AnyGame>] {
        self.rules.as_ref().map_or(&self.settings.games.games, |rules| &rules.games)
    }

    pub fn inherited(&self, game: usize) -> &Inherited {
        let mapping = || self.settings.fields.as_ref().map(|fields| fields.digest(game));
        self.inherited[game].get_or_init(|| Inherited::of(&*self.games()[game], mapping()))
    }

    pub fn routes(&self, fields: &Fields, game: usize) -> &Routes {
        self.routes[game].get_or_init(|| mapping::routes_in_level(fields, game))
    }

    pub fn entries(&self) -> Vec<Entry> {
        let ordinals = (0..self.split.levels.len()).into_par_iter().with_min_len(64);
        let mut entries: Vec<Entry> = ordinals.map(|ordinal| Entry::read(self, ordinal)).collect();
        if let Some(first) = entries.first_mut() {
            first.problems.extend(self.unread_fields());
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
        remarks.problems.into_iter().map(|problem| Problem { is_beside_levels: true, ..problem }).collect()
    }
}

pub fn split<'a>(root: Node<'a>, settings: &PackSettings) -> Result<Split<'a>, Problem> {
    let split = match &settings.fields {
        Some(fields) => mapping::levels_in(root, fields, settings)?,
        None => split::levels_in(root, &settings.games.games)?,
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
