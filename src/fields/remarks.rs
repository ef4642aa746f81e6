//! What is wrong with a level that can be played all the same.

use crate::doc::Node;
use crate::finding::{Code, Problem, Suggestion};
use crate::words;

/// In one object. The fields that the user has vouched for don't count toward it.
pub const MOST_UNREAD: usize = 16;

#[derive(Default)]
pub struct Remarks<'a> {
    pub problems: Vec<Problem>,
    /// The keys that the user says don't affect the rules.
    ignored: &'a [String],
    /// Whether the pack says how its fields are read, which makes a stray one `unmapped-field`.
    is_declared: bool,
}

impl<'a> Remarks<'a> {
    pub fn new(ignored: &'a [String], is_declared: bool) -> Self {
        Remarks { problems: Vec::new(), ignored, is_declared }
    }

    pub fn push(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    pub fn is_ignored(&self, key: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == key)
    }

    /// Notes each of an object's keys that isn't in one of the lists.
    pub fn unknown_fields(&mut self, object: Node, known: &[&[&str]]) {
        let known = known.iter().copied().flatten().copied();
        let is_unknown = |name: &str| !known.clone().any(|it| it == name) && !self.is_ignored(name);
        let keys = object.pairs().map(|(key, _)| key);
        let unknown: Vec<Node> =
            keys.filter(|key| key.as_text().is_some_and(is_unknown)).take(MOST_UNREAD).collect();
        for key in unknown {
            self.unread(key, words::nearest(key.as_text().unwrap_or_default(), known.clone()));
        }
    }

    /// Notes a field that has one of our names, and a value that can't be ours.
    pub fn not_ours(&mut self, object: Node, name: &str, wanted: &str) {
        let Some((key, _)) = object.pair(name) else { return };
        if self.problems.iter().any(|it| it.line == key.line() && it.field.as_deref() == Some(name)) {
            return;
        }
        self.unread(key, None);
        let advice = format!("It would be read if it were {wanted}.");
        let noted = self.problems.pop().map(|problem| problem.advise_further(&advice));
        self.problems.extend(noted);
    }

    /// `meant` is the known name that the key may be a slip for.
    pub fn unread(&mut self, key: Node, meant: Option<&str>) {
        let name = key.describe();
        let typed = words::quoted(&words::clip(key.as_text().unwrap_or_default()));
        let waiver = match self.ignored {
            [] => format!("add ignore = [{typed}] under [pack.fields]"),
            _ => format!("add {typed} to ignore under [pack.fields]"),
        };
        let (code, advice) = if self.is_declared {
            let advice =
                format!("If it changes the rules, map it or match it with unsupported. If not, {waiver}.");
            (Code::UnmappedField, advice)
        } else {
            let advice = format!(
                "If it is no rule, move it under \"meta\", or {waiver}. `levelaudit init` can do that."
            );
            (Code::UnknownField, advice)
        };
        let guess = meant.map(|meant| format!("Did you mean \"{meant}\"?")).unwrap_or_default();
        let facts = format!("nothing reads the field {name}, so the verdict may be about another puzzle.");
        let problem = key.problem(code, facts).advise(guess).advise_further(&advice);
        let problem = match (key.as_text(), meant) {
            (Some(typed), Some(meant)) => {
                problem.suggest(Suggestion::Respell { from: typed.into(), to: meant.into() })
            }
            _ => problem,
        };
        self.push(Problem { field: key.as_text().map(Box::from), ..problem });
    }
}
