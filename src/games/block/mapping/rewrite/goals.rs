//! Writes a changed objective where the mapping reads its goals.

use std::collections::BTreeMap;

use serde_json::Value;

use super::super::keys::{Fields, Number};
use super::super::kinds::{Goals, parts};
use super::super::wanted::Aim;
use super::grid::like;
use crate::fields::mapping::Query;
use crate::values::text_of;

/// A goal with a path of its own becomes 0 when it is gone. The others go among the goals that have a kind.
pub fn rewrite(fields: &Fields, own: &mut Value, old: &Value, new: &Value) {
    let (mut old, mut new) = (old.clone(), new.clone());
    for (key, number) in [
        ("score", &fields.objective_score),
        ("lines", &fields.objective_lines),
        ("collect", &fields.objective_collect),
    ] {
        let Some(Number::Path(query)) = number else { continue };
        let goal = match new[key].as_object() {
            Some(items) if !query.first(own).is_some_and(Value::is_object) => {
                items.values().filter_map(Value::as_u64).sum::<u64>().into()
            }
            _ => new[key].clone(),
        };
        // Beside named items, a single number is only their total.
        let is_alone = key != "collect" || fields.goals.is_none() || goal.is_object();
        if old[key] != new[key] {
            query.put_or_unset(own, goal);
        }
        for objective in
            [&mut old, &mut new].into_iter().filter_map(Value::as_object_mut).filter(|_| is_alone)
        {
            objective.remove(key);
        }
    }
    if let Some(goals) = fields.goals.as_ref().filter(|_| aims(&old) != aims(&new)) {
        goals.rewrite(own, &aims(&old), aims(&new));
    }
}

/// `spelled` gives the studio's name for a letter.
pub fn rewrite_color(
    fields: &Fields,
    own: &mut Value,
    [old, new]: [&Value; 2],
    spelled: impl Fn(&str) -> Option<Value>,
) {
    if let Some(query) = fields.objective_clear.as_ref().filter(|_| old["clear"] != new["clear"]) {
        let name = new["clear"].as_str().and_then(spelled);
        let like_old = name.as_ref().and_then(|name| like(query.first(own)?, &text_of(name)));
        query.put_or_unset(own, like_old.or(name).unwrap_or_default());
    }
}

type Amounts = BTreeMap<Aim, u64>;

fn aims(objective: &Value) -> Amounts {
    let items = objective["collect"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, amount)| (Aim::Item(name.clone()), amount));
    let all = [(Aim::Score, &objective["score"]), (Aim::Lines, &objective["lines"])].into_iter().chain(items);
    all.filter_map(|(aim, amount)| Some((aim, amount.as_u64().filter(|&it| it > 0)?))).collect()
}

/// One goal as the studio writes it.
#[derive(Clone, Default)]
struct Row {
    entry: Value,
    kind: Option<String>,
    item: Option<String>,
    amount: String,
}

impl Goals {
    fn rewrite(&self, own: &mut Value, old: &Amounts, mut wanted: Amounts) -> Option<()> {
        let entries = match &self.path {
            Some(path) => path.list_or_new(own)?.clone(),
            None => vec![own.clone()],
        };
        let rows: Vec<Row> = entries.iter().flat_map(|entry| self.rows_of(entry)).collect();
        let blank = Row { entry: entries.first().cloned().unwrap_or_default(), ..Row::default() };
        let model = rows.last().cloned().unwrap_or(blank);
        let mut kept = Vec::new();
        for row in rows {
            let aim = match self.meaning_of(row.kind.as_deref(), row.item.as_deref()) {
                Some(Aim::AnyItem) => {
                    wanted.keys().find(|aim| matches!(aim, Aim::Item(_))).cloned().or(Some(Aim::AnyItem))
                }
                aim => aim,
            };
            match aim {
                Some(aim) if old.get(&aim) != wanted.get(&aim) => {
                    kept.extend(wanted.remove(&aim).map(|amount| Row { amount: amount.to_string(), ..row }));
                }
                Some(Aim::AnyItem) => {}
                _ => kept.push(row),
            }
        }
        for (aim, amount) in wanted.into_iter().filter(|(aim, amount)| old.get(aim) != Some(amount)) {
            kept.push(Row { amount: amount.to_string(), ..self.row_for(&aim, &model)? });
        }
        let mut entries = self.entries_of(kept, model)?;
        match &self.path {
            Some(path) => *path.list_or_new(own)? = entries,
            None => *own = entries.pop().filter(|_| entries.is_empty())?,
        }
        Some(())
    }

    fn rows_of(&self, entry: &Value) -> Vec<Row> {
        let texts = |query: Option<&Query>| -> Vec<String> {
            let text = query.and_then(|query| query.first(entry)).map(text_of);
            match &self.separator {
                Some(separator) => parts(&text.unwrap_or_default(), separator).map(String::from).collect(),
                None => Vec::from_iter(text),
            }
        };
        let (kinds, items) = (texts(self.kind.as_ref()), texts(self.item.as_ref()));
        let row = |(index, amount): (usize, String)| Row {
            entry: entry.clone(),
            kind: kinds.get(index).cloned(),
            item: items.get(index).cloned(),
            amount,
        };
        texts(Some(&self.amount)).into_iter().enumerate().map(row).collect()
    }

    /// With a kind that means just this aim, or else one that counts any item.
    fn row_for(&self, aim: &Aim, model: &Row) -> Option<Row> {
        let item = match aim {
            Aim::Item(name) => self.item.as_ref().map(|_| name.clone()),
            _ => model.item.clone(),
        };
        let kinds: Vec<Option<&str>> =
            if self.kind.is_some() { self.kinds().into_iter().map(Some).collect() } else { vec![None] };
        let meaning = |wanted: &Aim| {
            kinds.iter().find(|&&kind| self.meaning_of(kind, item.as_deref()).as_ref() == Some(wanted))
        };
        let kind = meaning(aim).or_else(|| meaning(&Aim::AnyItem).filter(|_| matches!(aim, Aim::Item(_))))?;
        Some(Row { kind: kind.map(String::from), item, ..model.clone() })
    }

    fn entries_of(&self, mut rows: Vec<Row>, model: Row) -> Option<Vec<Value>> {
        if let Some(separator) = &self.separator {
            let joined =
                |part: fn(&Row) -> Option<&str>| Vec::from_iter(rows.iter().filter_map(part)).join(separator);
            let (kind, item) =
                (Some(joined(|row| row.kind.as_deref())), Some(joined(|row| row.item.as_deref())));
            rows = vec![Row { kind, item, amount: joined(|row| Some(&row.amount)), ..model }];
        } else if self.path.is_none() && rows.is_empty() {
            rows.push(Row { amount: "0".into(), ..model });
        }
        let entry = |Row { mut entry, kind, item, amount }| {
            for (query, text) in
                [(self.kind.as_ref(), kind), (self.item.as_ref(), item), (Some(&self.amount), Some(amount))]
            {
                let Some((query, text)) = query.zip(text) else { continue };
                let old = query.first(&entry).unwrap_or(&Value::Null);
                // A text with one goal may be stored as a number.
                let new = like(old, &text).or_else(|| self.separator.as_ref().map(|_| text.into()))?;
                query.put(&mut entry, &new)?;
            }
            Some(entry)
        };
        rows.into_iter().map(entry).collect()
    }
}
