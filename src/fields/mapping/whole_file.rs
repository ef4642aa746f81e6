//! Runs each path that begins with `^` once, on the whole file.

use super::above::{Above, Matches, mirrored};
use super::mirror::mirror;
use super::query::Query;
use super::select::Match;
use crate::doc::Node;
use crate::finding::Problem;
use crate::sorting::Sorting;

impl<'a> Above<'a> {
    pub fn of(root: Node<'a>, queries: &[Query]) -> Result<Self, Problem> {
        let mut above = Above::default();
        for query in queries {
            if above.matches(query).is_some() {
                continue;
            }
            let value = mirror(root, query.depth().unwrap_or(usize::MAX))?;
            let file = Match::new(root, &value);
            let in_order = |path| {
                let mut nodes: Vec<Node> = file.locate(path).iter().map(|found| found.node).collect();
                nodes.order_by_key(|node| node.extent().start);
                nodes
            };
            let extents = |path| in_order(path).iter().map(|node| node.extent()).collect();
            let found = mirrored(in_order(&query.path))?;
            above.paths.push(Matches {
                text: query.text.clone(),
                passed: query.stems.iter().map(|(stem, _)| extents(stem)).collect(),
                miss: found.is_empty().then(|| file.miss("path", query)).flatten(),
                found,
            });
        }
        Ok(above)
    }
}
