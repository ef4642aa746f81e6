//! Writes a changed layout in a studio's own shape. Each new part is a copy of one that the level has, with other
//! values. What the shape has no place for is left out, which reading it back shows.

mod fields;
mod slots;

use serde_json::Value;

use super::super::shapes::bottles_pointer;
use super::super::written::Written;
use super::keys::{Count, Fields};
use crate::game::tweak::elements;
use slots::Style;

/// A level's bottles and their sizes, before the change or after it.
struct Layout<'a> {
    bottles: Vec<Written<'a>>,
    capacity: Option<usize>,
}

impl<'a> Layout<'a> {
    fn of(native: &'a Value) -> Self {
        Layout { bottles: Written::all(native), capacity: size(&native["capacity"]) }
    }

    fn capacity_of(&self, index: usize) -> Option<usize> {
        size(self.bottles.get(index)?.field("capacity")).or(self.capacity)
    }
}

fn size(capacity: &Value) -> Option<usize> {
    capacity.as_u64().map(|size| size.min(super::super::level::MOST_LAYERS as u64) as usize)
}

pub fn level(fields: &Fields, own: &Value, old: &Value, new: &Value) -> Option<Value> {
    if fields.columns || fields.amount.is_some() {
        return None;
    }
    let mut own = own.clone();
    for (key, source) in [("finished", &fields.finished), ("onto", &fields.onto)] {
        if let Some(source) = source.as_ref().filter(|_| old[key] != new[key]) {
            fields::put(source, &mut own, &new[key])?;
        }
    }
    let (old, new) = (Layout::of(old), Layout::of(new));
    let counted = new.bottles.len().checked_sub(added(fields, &mut own, &new)?)?;
    if let Some(Count::Path(query)) = &fields.bottle_count {
        query.put(&mut own, &counted.into())?;
    }
    match fields.pieces {
        Some(_) => pieces(fields, &mut own, &new, counted)?,
        None => bottles(fields, &mut own, &old, &new, counted)?,
    }
    Some(own)
}

/// How many empty bottles at the end the game adds by itself. Where the level counts them, this sets the count.
fn added(fields: &Fields, own: &mut Value, new: &Layout) -> Option<usize> {
    match &fields.add_empty {
        None => Some(0),
        Some(Count::Other(number)) => Some((*number).into()),
        Some(Count::Path(query)) => {
            let empty =
                new.bottles.iter().rev().take_while(|it| it.layers.is_empty() && !it.is_locked()).count();
            query.put(own, &empty.into()).map(|()| empty)
        }
    }
}

/// With several lists, the last one grows and shrinks first.
fn bottles(fields: &Fields, own: &mut Value, old: &Layout, new: &Layout, counted: usize) -> Option<()> {
    let lists: Vec<String> = match fields.bottle_paths() {
        [] => vec![bottles_pointer(own)?],
        paths => paths.iter().map(|query| query.list_pointer(own)).collect::<Option<_>>()?,
    };
    let models: Vec<Value> =
        lists.iter().filter_map(|list| own.pointer(list)).flat_map(elements).cloned().collect();
    let given: Vec<Vec<Value>> =
        models.iter().map(|bottle| slots::of_bottle(fields, bottle)).collect::<Option<_>>()?;
    let style = Style::of(fields, &given);
    let filled = new.bottles.iter().rposition(|bottle| !bottle.layers.is_empty()).map_or(0, |last| last + 1);
    let listed = if fields.bottle_count.is_some() { filled.max(models.len()).min(counted) } else { counted };

    let mut written = Vec::new();
    for (index, bottle) in new.bottles[..listed].iter().enumerate() {
        let model = index.min(models.len().checked_sub(1)?);
        let mut own_bottle = models[model].clone();
        let was = old.bottles.get(model)?;
        if was != bottle || old.capacity_of(model) != new.capacity_of(index) {
            let slots = style.slots(bottle, new.capacity_of(index), &given[model])?;
            slots::put_in_bottle(fields, &mut own_bottle, &slots)?;
            fields::of_bottle(fields, &mut own_bottle, was, bottle, slots.len())?;
        }
        if let Some(query) = fields.bottle_id.as_ref().filter(|_| index > model) {
            let highest = models.iter().filter_map(|bottle| query.first(bottle)?.as_u64()).max()?;
            query.put(&mut own_bottle, &(highest + (index - model) as u64).into())?;
        }
        written.push(own_bottle);
    }
    let mut rest = written.into_iter();
    for (index, pointer) in lists.iter().enumerate() {
        let list = own.pointer_mut(pointer)?;
        let length = if index + 1 == lists.len() { usize::MAX } else { elements(list).len() };
        *list = rest.by_ref().take(length).collect();
    }
    Some(())
}

/// One list has the slots of all the bottles.
fn pieces(fields: &Fields, own: &mut Value, new: &Layout, counted: usize) -> Option<()> {
    if fields.bottles.is_some() {
        return None;
    }
    let each = match &fields.slots_per_bottle {
        Some(Count::Other(number)) => Some((*number).into()),
        Some(Count::Path(query)) => Some(size(query.first(own)?)?),
        None => None,
    };
    let list = own.pointer_mut(&fields.pieces.as_ref()?.list_pointer(own)?)?;
    let given = [elements(list).to_vec()];
    let style = Style { is_padded: each.is_some(), ..Style::of(fields, &given) };
    let mut written = Vec::new();
    for (index, bottle) in new.bottles[..counted].iter().enumerate() {
        for mut piece in style.slots(bottle, each, &[])? {
            if let Some(query) = &fields.piece_bottle {
                query.put(&mut piece, &(index as u64 + fields.first_bottle.0).into())?;
            }
            written.push(piece);
        }
    }
    *list = written.into();
    Some(())
}
