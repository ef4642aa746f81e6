//! Goals whose kind is a value.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::grid::value_name;
use super::legend::unsupported;
use super::wanted::{Aim, Wanted, amount_of};
use crate::doc::Node;
use crate::fields::mapping::{Found, Marker, Match, Query, Routes, Usage, unexplained};
use crate::finding::{Code, Problem};
use crate::words::quote;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goals {
    /// In a level: each match is a goal. Without it, the level is the one goal.
    pub path: Option<Query>,
    /// In a goal: its kind. Without it, each is to collect.
    pub kind: Option<Query>,
    /// In a goal: how many. A goal of 0 is none.
    pub amount: Query,
    /// In a goal: the item to collect. Without it, any counts.
    pub item: Option<Query>,
    /// What stands between several goals in one text. Kinds of "2#3" with amounts of "6#6" are two goals.
    pub separator: Option<String>,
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
        let goals: Vec<Vec<Goal>> =
            goals.into_iter().map(|goal| self.split(goal)).collect::<Result<_, _>>()?;
        for goal in goals.into_iter().flatten() {
            // A kind is looked up even with no amount, since one such as "clear the board" needs none.
            let kind = self.kind.as_ref().map(|query| goal.named("kind", query)).transpose()?;
            let Some(aim) = self.aim(goal, kind.as_ref())? else { continue };
            let (origin, amount) = goal.value("amount", &self.amount)?;
            let amount = amount_of(amount.node())?;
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

    /// What a goal with this kind and item asks for, as far as that matters to a win.
    pub fn meaning_of(&self, kind: Option<&str>, item: Option<&str>) -> Option<Aim> {
        let plain = match kind.map(|kind| (kind, self.values.get(kind))) {
            None => Plain::Collect,
            Some((_, Some(Meaning::Item { collect }))) => return Some(Aim::Item(collect.0.clone())),
            Some((_, Some(Meaning::Plain(plain)))) => *plain,
            Some((kind, None)) => our_kind(kind)?,
        };
        match plain {
            Plain::Score => Some(Aim::Score),
            Plain::Lines => Some(Aim::Lines),
            Plain::Collect => Some(item.map_or(Aim::AnyItem, |item| Aim::Item(item.into()))),
            Plain::None | Plain::Unsupported => None,
        }
    }

    /// Those that the studio's game is known to have. Where the config lists none, they are ours.
    pub fn kinds(&self) -> Vec<&str> {
        let own = self.values.keys().map(String::as_str);
        own.chain(OUR_KINDS.into_iter().map(|(name, _)| name).filter(|_| self.values.is_empty())).collect()
    }

    /// The goals that one entry holds.
    fn split<'a, 'v, 's>(&'s self, entry: Match<'a, 'v>) -> Result<Vec<Goal<'a, 'v, 's>>, Problem> {
        let Some(separator) = self.separator.as_deref().filter(|it| !it.is_empty()) else {
            return Ok(vec![Goal { entry, part: None }]);
        };
        let mut counts = Vec::new();
        for (key, query) in
            [("amount", Some(&self.amount)), ("kind", self.kind.as_ref()), ("item", self.item.as_ref())]
        {
            if let Some(node) = query.map(|query| entry.at_most_one(key, query)).transpose()?.flatten() {
                counts.push(parts(&node.as_name().unwrap_or_default(), separator).count());
            }
        }
        counts.dedup();
        let [count @ 0..=MOST_IN_A_TEXT] = counts[..] else {
            let facts = format!(
                "the texts of its goals don't each list the same number of values, up to {MOST_IN_A_TEXT}."
            );
            return Err(entry
                .node
                .problem(Code::BadField, facts)
                .advise("Give each goal one value in each text."));
        };
        Ok((0..count).map(|index| Goal { entry, part: Some((separator, index)) }).collect())
    }

    fn aim(&self, goal: Goal, kind: Option<&(String, Found)>) -> Result<Option<Aim>, Problem> {
        let what = "the kind of a goal";
        if let Some((name, node)) = kind {
            match self.values.get(name) {
                Some(Meaning::Plain(Plain::Unsupported)) => return Err(unsupported(what, name, node.node())),
                None if our_kind(name).is_none() => {
                    return Err(unexplained(what, &quote(name), node.node(), "values in goals"));
                }
                _ => {}
            }
        }
        Ok(match (self.meaning_of(kind.map(|(name, _)| name.as_str()), None), &self.item) {
            (Some(Aim::AnyItem), Some(item)) => Some(Aim::Item(goal.named("item", item)?.0)),
            (aim, _) => aim,
        })
    }

    pub fn add_routes(&self, routes: &mut Routes) {
        let goal = self.path.as_ref().map(|path| routes.follow(&[], Some(path), "")).unwrap_or_default();
        for query in [self.kind.as_ref(), Some(&self.amount), self.item.as_ref()] {
            routes.add(&goal, query);
        }
    }
}

fn our_kind(kind: &str) -> Option<Plain> {
    OUR_KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind.trim())).map(|&(_, plain)| plain)
}

const MOST_IN_A_TEXT: usize = 100;

/// A separator may end the text too.
pub fn parts<'t>(text: &'t str, separator: &'t str) -> impl Iterator<Item = &'t str> {
    text.trim().split_terminator(separator).map(str::trim)
}

#[derive(Clone, Copy)]
struct Goal<'a, 'v, 's> {
    entry: Match<'a, 'v>,
    /// If the entry's texts have several goals: their separator, and which this is.
    part: Option<(&'s str, usize)>,
}

impl<'a> Goal<'a, '_, '_> {
    /// What a path matches, and this goal's part of that.
    fn value(self, key: &str, query: &Query) -> Result<(Node<'a>, Found<'a>), Problem> {
        let node = self.entry.exactly_one(key, query)?;
        let part = self
            .part
            .zip(node.as_text())
            .and_then(|((separator, index), text)| parts(text, separator).nth(index));
        Ok((node, part.map_or(Found::Given(node), |part| Found::part(node, part))))
    }

    fn named(self, key: &str, query: &Query) -> Result<(String, Found<'a>), Problem> {
        let (node, found) = self.value(key, query)?;
        let name = value_name(found.node())
            .ok_or_else(|| node.should_be(&format!("a goal's {key}"), "a name or a number"))?;
        Ok((name.into_owned(), found))
    }
}
