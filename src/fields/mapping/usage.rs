//! Which of the config's paths have matched. One that never does in a whole pack is probably a mistake, and
//! would otherwise drop a mechanic without a word.

use std::collections::{BTreeMap, HashSet};

use super::Query;
use super::select::{Match, too_many};
use crate::doc::Kind;
use crate::finding::{Code, Problem};
use crate::words;

#[derive(Default)]
pub struct Usage {
    matched: Vec<String>,
    /// The first miss of each path that hasn't matched.
    missed: Vec<(String, Problem)>,
    /// Where each entry starts that a filter has picked.
    picked: HashSet<usize>,
    /// The entries that some filter has to pick, by where they start.
    to_pick: BTreeMap<usize, Problem>,
}

impl Usage {
    /// Every match of the path under `key`.
    pub fn all<'a, 'v>(
        &mut self,
        scope: Match<'a, 'v>,
        key: &str,
        query: Option<&Query>,
    ) -> Vec<Match<'a, 'v>> {
        let Some(query) = query else { return Vec::new() };
        let found = scope.select(query);
        for (_, _, picked) in query.filters() {
            self.picked.extend(scope.locate(picked).iter().map(|entry| entry.node.span().start));
        }
        if self.matched.iter().all(|matched| matched != key) {
            match found.is_empty().then(|| scope.miss(key, query)).flatten() {
                None => self.matched.push(key.into()),
                Some(_) if self.missed.iter().any(|(missed, _)| *missed == key) => {}
                Some(miss) if miss.is_slip => self.missed.push((key.into(), miss.problem)),
                // A pack with no unsupported levels and no drafts is as it should be.
                Some(_) if key == "unsupported" || key == "draft" => {}
                Some(miss) => {
                    self.missed.push((key.into(), Problem { code: Code::UnmatchedPath, ..miss.problem }))
                }
            }
        }
        found
    }

    /// The entries that a path picks, or those of the one list that it names.
    pub fn entries<'a, 'v>(&mut self, scope: Match<'a, 'v>, key: &str, query: &Query) -> Vec<Match<'a, 'v>> {
        let found = self.all(scope, key, Some(query));
        match found[..] {
            [list] if !query.picks_entries() && matches!(list.node.kind(), Kind::List | Kind::Null) => {
                list.children().collect()
            }
            _ => found,
        }
    }

    /// The one value of a path, if it has one.
    pub fn one<'a, 'v>(
        &mut self,
        scope: Match<'a, 'v>,
        key: &str,
        query: Option<&Query>,
    ) -> Result<Option<Match<'a, 'v>>, Problem> {
        match self.all(scope, key, query)[..] {
            [] => Ok(None),
            [found] => Ok(Some(found).filter(|found| found.node.kind() != Kind::Null)),
            ref several => Err(too_many(key, several[1].node, several.len())),
        }
    }

    /// Says that a path picks one kind of mechanic out of a list, so that an entry of another kind matters too.
    pub fn expect_all_picked(&mut self, scope: Match, query: &Query) {
        for (name, lists, _) in query.filters() {
            for entry in scope.locate(lists).iter().flat_map(|list| list.node.elements()) {
                let facts = format!("no filter picks this entry of {}.", words::quote(&name));
                let advice = "If it changes the rules, map it or match it with unsupported; if not, add the list \
                              to ignore under [pack.fields].";
                let problem = entry.problem(Code::UnmappedField, facts).advise(advice);
                self.to_pick
                    .insert(entry.span().start, Problem { field: Some(name.as_str().into()), ..problem });
            }
        }
    }

    /// Ends a level, with the first entry of each such list that no path picked.
    pub fn take_unpicked(&mut self) -> Vec<Problem> {
        let picked = std::mem::take(&mut self.picked);
        let mut unpicked: Vec<Problem> = Vec::new();
        for (start, problem) in std::mem::take(&mut self.to_pick) {
            if !picked.contains(&start) && unpicked.iter().all(|other| other.field != problem.field) {
                unpicked.push(problem);
            }
        }
        unpicked
    }

    /// Takes the miss of a path that hasn't matched, for a caller that reports it there and then.
    pub fn take_miss(&mut self, key: &str) -> Option<Problem> {
        let index =
            self.missed.iter().position(|(missed, _)| *missed == key && !self.matched.contains(missed))?;
        Some(self.missed.remove(index).1)
    }

    /// The keys whose paths have matched.
    pub fn matched(&self) -> &[String] {
        &self.matched
    }

    pub fn into_misses(self) -> Vec<(String, Problem)> {
        self.missed
    }
}
