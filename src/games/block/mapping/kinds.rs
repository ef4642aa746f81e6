//! Goals whose kind is a value.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::grid::value_name;
use super::legend::{unexplained, unsupported};
use super::wanted::{Aim, Wanted, amount_of};
use crate::doc::Node;
use crate::fields::mapping::{Marker, Match, Query, Routes, Usage};
use crate::finding::{Code, Problem};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goals {
    /// In a level: each match is a goal. Without it, the level is the one goal.
    path: Option<Query>,
    /// In a goal: its kind. Without it, each is to collect.
    kind: Option<Query>,
    /// In a goal: how many. A goal of 0 is none.
    amount: Query,
    /// In a goal: the item to collect. Without it, any counts.
    item: Option<Query>,
    /// Each of your kinds, with what it means.
    #[serde(default)]
    values: BTreeMap<String, Meaning>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "a kind of goal means \"score\", \"lines\", \"collect\", { collect = ITEM }, \"none\" or \"unsupported\""
)]
#[schemars(rename = "GoalMeaning")]
enum Meaning {
    Plain(Plain),
    Item { collect: Marker },
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Plain {
    Score,
    Lines,
    Collect,
    /// A win doesn't need it.
    None,
    /// A goal that the tool lacks.
    Unsupported,
}

const OUR_KINDS: [(&str, Plain); 3] =
    [("score", Plain::Score), ("lines", Plain::Lines), ("collect", Plain::Collect)];

impl Goals {
    pub fn add_to<'a>(
        &self,
        wanted: &mut Wanted<'a>,
        level: Match<'a, '_>,
        usage: &mut Usage,
    ) -> Result<(), Problem> {
        let mut goals = vec![level];
        if let Some(path) = &self.path {
            usage.expect_all_picked(level, path);
            goals = usage.entries(level, "goals", path);
        }
        // By aim, then by the studio's kind.
        let mut amounts = BTreeMap::<Aim, BTreeMap<String, (u32, Node)>>::new();
        for goal in goals {
            // A kind is looked up even with no amount, since one such as "clear the board" needs none.
            let kind = self.kind.as_ref().map(|query| named(goal, "kind", query)).transpose()?;
            let Some(aim) = self.aim(goal, kind.as_ref())? else { continue };
            let origin = goal.exactly_one("amount", &self.amount)?;
            let amount = amount_of(origin)?;
            if amount == 0 {
                continue;
            }
            if aim == Aim::AnyItem && (amounts.contains_key(&aim) || wanted.has(&aim)) {
                let problem = origin.problem(Code::BadField, "two goals count items of any kind.");
                return Err(problem.advise("Name the item of each in the values of goals under [pack.fields], as in { collect = \"ruby\" }."));
            }
            let kind = kind.map(|(name, _)| name).unwrap_or_default();
            let largest = amounts.entry(aim).or_default().entry(kind).or_insert((amount, origin));
            largest.0 = largest.0.max(amount);
        }
        for (aim, of_kinds) in amounts {
            // Kinds that the config takes for one item each want items of their own.
            let adds_up = matches!(aim, Aim::Item(_));
            let mut total: u32 = 0;
            for (amount, origin) in of_kinds.into_values() {
                total = if adds_up { total.saturating_add(amount) } else { amount };
                wanted.add(aim.clone(), total, origin);
            }
        }
        Ok(())
    }

    fn aim(&self, goal: Match, kind: Option<&(String, Node)>) -> Result<Option<Aim>, Problem> {
        let what = "the kind of a goal";
        let plain = match kind {
            None => Plain::Collect,
            Some((name, node)) => match self.values.get(name) {
                Some(Meaning::Item { collect }) => return Ok(Some(Aim::Item(collect.0.clone()))),
                Some(Meaning::Plain(Plain::Unsupported)) => return Err(unsupported(what, name, *node)),
                Some(Meaning::Plain(plain)) => *plain,
                None => node
                    .choice("", &OUR_KINDS)
                    .map_err(|_| unexplained(what, name, *node, "values in goals"))?,
            },
        };
        Ok(match (plain, &self.item) {
            (Plain::Score, _) => Some(Aim::Score),
            (Plain::Lines, _) => Some(Aim::Lines),
            (Plain::Collect, Some(item)) => Some(Aim::Item(named(goal, "item", item)?.0)),
            (Plain::Collect, None) => Some(Aim::AnyItem),
            (Plain::None | Plain::Unsupported, _) => None,
        })
    }

    pub fn add_routes(&self, routes: &mut Routes) {
        let goal = self.path.as_ref().map(|path| routes.follow(&[], Some(path), "")).unwrap_or_default();
        for query in [self.kind.as_ref(), Some(&self.amount), self.item.as_ref()] {
            routes.add(&goal, query);
        }
    }
}

/// The name at a path from a goal, and its place.
fn named<'a>(goal: Match<'a, '_>, key: &str, query: &Query) -> Result<(String, Node<'a>), Problem> {
    let node = goal.exactly_one(key, query)?;
    let name =
        value_name(node).ok_or_else(|| node.should_be(&format!("a goal's {key}"), "a name or a number"))?;
    Ok((name.into_owned(), node))
}
