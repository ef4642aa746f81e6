//! Values that stand for an earlier one: YAML's aliases and `<<`, and the `$ref` of .NET's JSON. What an alias stands
//! for is copied, up to a limit, since aliases of aliases multiply.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Kind;
use super::tree::{DEEPEST_NESTING, Tree};
use crate::finding::Problem;

/// How many values a file's aliases may stand for in all, beyond as many as JSON of its size could hold.
const MOST_VALUES: usize = 100_000;
/// A long text counts as several.
const BYTES_IN_A_VALUE: usize = 16;

pub struct Aliases {
    /// What the format calls them.
    name: &'static str,
    /// The index of each anchor's value, once that is complete.
    anchored: HashMap<usize, usize>,
    values: usize,
}

impl Aliases {
    pub fn called(name: &'static str) -> Self {
        Aliases { name, anchored: HashMap::new(), values: 0 }
    }

    /// Anchors are numbered from 1, and a value without one has 0.
    pub fn anchor(&mut self, anchor: usize, index: usize) {
        if anchor != 0 {
            self.anchored.insert(anchor, index);
        }
    }

    /// For when their values are no longer in the tree.
    pub fn forget_anchors(&mut self) {
        self.anchored.clear();
    }

    /// The index of an anchor's value, if the limit allows another copy of it.
    fn claim(&mut self, anchor: usize, at: usize, tree: &mut Tree) -> Result<usize, Problem> {
        let Some(&original) = self.anchored.get(&anchor) else {
            let facts =
                format!("one of the {} is inside the value that it stands for, so it has no end.", self.name);
            return Err(tree.unreadable(at, facts).advise("Remove it, or leave that field out of the file."));
        };
        for node in (original..original + tree.node(original).size()).map(|index| tree.node(index)) {
            self.values += 1 + node.as_literal().map_or(0, str::len) / BYTES_IN_A_VALUE;
        }
        let limit = MOST_VALUES + tree.document.source.len() / 2;
        if self.values > limit {
            let facts = format!(
                "the {} stand for more than {limit} values, the limit for a file of this size.",
                self.name
            );
            return Err(tree.too_large(at, facts).advise("Write the values out."));
        }
        Ok(original)
    }

    /// Returns the index of the original.
    pub fn expand(&mut self, anchor: usize, alias: Range<usize>, tree: &mut Tree) -> Result<usize, Problem> {
        let original = self.claim(anchor, alias.start, tree)?;
        let index = copy(original, alias, tree)?;
        // The alias itself can be replaced, moved or removed.
        tree.document.tokens[index].is_derived = false;
        Ok(original)
    }

    /// Adds keys to an object that is still open. Its own win over merged ones, and earlier ones over later.
    pub fn merge(
        &mut self,
        object: usize,
        sources: Vec<(usize, Range<usize>)>,
        tree: &mut Tree,
    ) -> Result<(), Problem> {
        if sources.is_empty() {
            return Ok(());
        }
        let mut originals = Vec::new();
        for (anchor, alias) in sources {
            let original = self.claim(anchor, alias.start, tree)?;
            if tree.node(original).kind() != Kind::Object {
                let problem = tree.unreadable(alias.start, "`<<` merges something other than an object.");
                return Err(problem.advise("Write the keys out."));
            }
            originals.push((original, alias));
        }
        tree.document.tokens[object].link = tree.document.tokens.len() as u32;
        let mut taken: HashSet<&str> = tree.node(object).members().map(|(key, _)| key).collect();
        let mut wanted = Vec::new();
        for (original, alias) in originals {
            for (key, value) in tree.node(original).pairs().filter(|(key, _)| taken.insert(key.literal())) {
                wanted.extend([key, value].map(|it| (it.index as usize, it.line(), alias.clone())));
            }
        }
        for (original, line, alias) in wanted {
            let index = copy(original, alias, tree)?;
            tree.document.tokens[index].line = line;
        }
        Ok(())
    }
}

/// The copy is where the alias is. What is inside it keeps the lines where it is written out, and is derived.
fn copy(original: usize, alias: Range<usize>, tree: &mut Tree) -> Result<usize, Problem> {
    let (kind, size) = (tree.node(original).kind(), tree.node(original).size());
    let literal = tree.node(original).as_literal().map(String::from);
    let index = tree.push(kind, alias.clone())?;
    let tokens = &mut tree.document.tokens;
    let (old_depth, new_depth) = (tokens[original].depth, tokens[index].depth);
    tokens.extend_from_within(original + 1..original + size);
    for token in &mut tokens[index + 1..] {
        token.depth = token.depth - old_depth + new_depth;
        if token.kind.is_container() {
            token.link += (index - original) as u32;
        }
    }
    tokens[index..].iter_mut().for_each(|token| token.is_derived = true);
    tokens[index].link = (index + size) as u32;
    if tokens[index..].iter().any(|token| usize::from(token.depth) > DEEPEST_NESTING) {
        return Err(tree.too_deep(alias.start));
    }
    if let Some(literal) = literal {
        tree.document.store(index, literal);
    }
    Ok(index)
}
