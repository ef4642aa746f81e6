//! How `init` finds sort levels in a studio's own shape.

mod layout;
mod shapes;

use super::Sort;
use crate::doc::{Kind, Node};
use crate::game::inference::survey::keys_of;
use crate::game::inference::{Draft, Inference, Part, Reading, Table, Trial};
use shapes::{Shape, shapes};

const MOST_SHAPES: usize = 12;

const LOCKS: &[&str] = &["locked", "islocked", "ad", "isad"];
const HIDDEN_COUNTS: &[&str] = &["hidecnt", "hidecount", "hiddencount", "hiddenlayers", "numhidden"];
const HIDDEN_INDEXES: &[&str] = &["hiddenindexes", "hiddenindices", "hiddenlayers"];
const HIDDEN_FLAGS: &[&str] = &["hidden", "ishidden"];

fn parts<'a>(shape: &Shape<'a>) -> Vec<Part<'a>> {
    let mut bottle_keys = keys_of(&shape.bottle_nodes);
    let is_native = |name: &str| ["layers", "capacity", "hidden", "locked"].contains(&name);
    bottle_keys.retain(|(path, _)| !path.split('.').nth(1).is_some_and(is_native));
    vec![
        Part {
            name: "a bottle",
            keys: bottle_keys,
            readers: &["layers", "bottle_capacity", "hidden_count", "hidden_indexes", "locked"],
        },
        Part { name: "a slot", keys: keys_of(&shape.slot_nodes), readers: &["color", "hidden"] },
    ]
}

impl Inference for Sort {
    fn plain_drafts(&self, pack: &Draft, roots: &[Node]) -> Vec<Draft> {
        shapes(roots).first().map(|shape| layout::fixed_capacities(pack, shape).collect()).unwrap_or_default()
    }

    fn readings<'a>(&self, pack: &Draft, trial: &dyn Trial<'a>) -> Vec<Reading<'a>> {
        let reading = |shape: Shape<'a>| {
            let (score, draft) = layout::best_for(&shape, pack, trial)?;
            Some(Reading { score, draft, parts: parts(&shape), levels: shape.levels })
        };
        shapes(&trial.roots()).into_iter().take(MOST_SHAPES).filter_map(reading).collect()
    }

    fn sees_a_layout(&self, root: Node) -> bool {
        !shapes(&[root]).is_empty()
    }

    fn with_mechanics(&self, draft: Draft, parts: &[Part]) -> Draft {
        let [bottle, slot] = parts else { return draft };
        let is_flag = |node: &Node| node.as_flag().is_some();
        draft
            .with_named("locked", LOCKS, &bottle.keys, is_flag)
            .with_named("hidden_count", HIDDEN_COUNTS, &bottle.keys, |node| node.as_whole().is_some())
            .with_named("hidden_indexes", HIDDEN_INDEXES, &bottle.keys, |node| node.kind() == Kind::List)
            .with_named("hidden", HIDDEN_FLAGS, &slot.keys, is_flag)
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        let mut ends: Vec<String> = keys_of(steps).into_iter().map(|(path, _)| path).take(4).collect();
        if steps.iter().any(|step| step.elements().count() > 2) {
            ends.extend(["$[0]".into(), "$[1]".into()]);
        }
        let mut from_zero = vec![draft.clone()];
        for from in &ends {
            for to in ends.iter().filter(|&to| to != from) {
                from_zero.push(draft.clone().with_path("move_from", from, "").with_path("move_to", to, ""));
            }
        }
        let either_way = |draft: Draft| {
            [draft.clone(), draft.with(Table::Fields, "first_bottle", 1, "moves count bottles from 1")]
        };
        from_zero.into_iter().flat_map(either_way).collect()
    }

    fn rule_drafts(&self, draft: &Draft) -> Vec<Draft> {
        vec![draft.clone().with(Table::Rules, "pour", "\"unit\"", "CHECK: your recorded wins need this rule")]
    }

    fn level_readers(&self) -> &'static [&'static str] {
        &["capacity", "bottles"]
    }

    fn hints(&self, draft: &Draft) -> Vec<&'static str> {
        let pour = "# pour = \"fit\"                     # CHECK: \"fit\" pours what fits, \"whole\" all or nothing, \"unit\" one ball";
        if draft.has("pour") { Vec::new() } else { vec![pour] }
    }

    fn questions(&self) -> &'static [&'static str] {
        &[
            "Compare it with your game. If it is upside down, change `order` under [pack.fields] to the other of \
             \"bottom-first\" and \"top-first\".",
            "Confirm `pour`: ball sort needs \"unit\".",
        ]
    }
}
