//! Which of the config's paths have matched. One that never does in a whole pack is probably a mistake, and
//! would otherwise drop hidden layers or locks without a word.

use super::select::Scope;
use crate::config::Query;
use crate::doc::Kind;
use crate::finding::{Code, Problem};
use crate::pack::Entry;

#[derive(Default)]
pub struct Usage {
    matched: Vec<&'static str>,
    /// The first miss of each path that hasn't matched.
    missed: Vec<(&'static str, Problem)>,
}

impl Usage {
    /// Every match of the path under `key`.
    pub fn all<'a, 'v>(
        &mut self,
        scope: Scope<'a, 'v>,
        key: &'static str,
        query: Option<&Query>,
    ) -> Vec<Scope<'a, 'v>> {
        let Some(query) = query else { return Vec::new() };
        let found = scope.select(query);
        if !self.matched.contains(&key) {
            match found.is_empty().then(|| scope.miss(key, query)).flatten() {
                None => self.matched.push(key),
                Some(_) if self.missed.iter().any(|(missed, _)| *missed == key) => {}
                Some(miss) if miss.is_slip => self.missed.push((key, miss.problem)),
                // A pack with no unsupported levels and no drafts is as it should be.
                Some(_) if key == "unsupported" || key == "draft" => {}
                Some(miss) => self.missed.push((key, Problem { code: Code::UnmatchedPath, ..miss.problem })),
            }
        }
        found
    }

    /// The entries that a path picks, or those of the one list that it names.
    pub fn entries<'a, 'v>(
        &mut self,
        scope: Scope<'a, 'v>,
        key: &'static str,
        query: &Query,
    ) -> Vec<Scope<'a, 'v>> {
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
        scope: Scope<'a, 'v>,
        key: &'static str,
        query: Option<&Query>,
    ) -> Result<Option<Scope<'a, 'v>>, Problem> {
        match self.all(scope, key, query)[..] {
            [] => Ok(None),
            [found] => Ok(Some(found).filter(|found| found.node.kind() != Kind::Null)),
            ref several => {
                let message = format!(
                    "the path for {key} matches {} values. Narrow it to one under [pack.fields].",
                    several.len()
                );
                Err(several[1].node.problem(Code::BadField, message))
            }
        }
    }

    pub fn miss_of(&self, key: &str) -> Option<&Problem> {
        self.missed
            .iter()
            .find(|(missed, _)| *missed == key && !self.matched.contains(missed))
            .map(|(_, problem)| problem)
    }
}

/// Reports each path that matched in none of the levels, on the first level that missed it.
pub fn report_unmatched(entries: &mut [Entry]) {
    let mut settled: Vec<&str> = entries.iter().flat_map(|entry| &entry.usage.matched).copied().collect();
    settled.sort_unstable();
    settled.dedup();
    for entry in entries {
        for (key, problem) in std::mem::take(&mut entry.usage).missed {
            if !settled.contains(&key) {
                settled.push(key);
                let is_reported =
                    entry.problems.iter().any(|known| known.message().ends_with(&problem.message()));
                entry.problems.extend((!is_reported).then_some(problem));
            }
        }
    }
}
