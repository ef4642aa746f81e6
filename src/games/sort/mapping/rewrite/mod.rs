//! Writes a changed layout in a studio's own shape. Each new part is a copy of one that the level has, with other
//! values. What the shape has no place for is left out, which reading it back shows.

mod beside;
mod fields;
mod names;
mod slots;

use serde_json::Value;

use super::super::written::Written;
use super::keys::{Count, Fields};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::written::bottles_pointer;
use crate::values::{elements, text_of};
use names::Names;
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

pub struct Change<'a> {
    old: Layout<'a>,
    new: Layout<'a>,
    /// For each new bottle, the index that it had.
    sources: &'a [Option<usize>],
}

impl Change<'_> {
    /// Which of the first `listed` old bottles a new one is written from: itself, or else the likeliest model.
    fn model(&self, index: usize, listed: usize) -> Option<usize> {
        let old = self.old.bottles.get(..listed)?;
        let own = self.sources[index].filter(|&source| source < listed);
        own.or_else(|| old.iter().rposition(|bottle| *bottle == self.new.bottles[index]))
            .or_else(|| old.iter().rposition(Written::is_plain))
            .or(listed.checked_sub(1))
    }

    /// How many of the new bottles it takes to include all that were among the first `listed`.
    fn extent_of(&self, listed: usize) -> usize {
        self.sources
            .iter()
            .rposition(|it| it.is_some_and(|source| source < listed))
            .map_or(0, |last| last + 1)
    }
}

fn size(capacity: &Value) -> Option<usize> {
    capacity.as_u64().map(|size| size.min(MOST_LAYERS as u64) as usize)
}

pub fn level(
    fields: &Fields,
    own: &Value,
    old: &Value,
    new: &Value,
    sources: &[Option<usize>],
) -> Option<Value> {
    if fields.columns || fields.amount.is_some() {
        return None;
    }
    let mut own = own.clone();
    let change = Change { old: Layout::of(old), new: Layout::of(new), sources };
    let lists: Vec<String> = match fields.bottle_paths() {
        [] if fields.pieces.is_some() => Vec::new(),
        [] => vec![bottles_pointer(&own)?],
        paths => paths.iter().map(|query| query.list_pointer(&own)).collect::<Option<_>>()?,
    };
    let texts: Vec<&String> = lists.iter().filter(|list| split(fields, &mut own, list).is_some()).collect();
    let listed: Vec<Value> =
        lists.iter().filter_map(|list| own.pointer(list)).flat_map(elements).cloned().collect();
    let names = Names::of(fields, &listed, sources);
    let counted = sources.len().checked_sub(added(fields, &mut own, &change, listed.len())?)?;
    if let Some(Count::Path(query)) = &fields.bottle_count {
        query.put(&mut own, &counted.into())?;
    }
    match fields.pieces {
        Some(_) => pieces(fields, &mut own, &change, &names, counted)?,
        None => share_out(&mut own, &lists, bottles(fields, &listed, &change, &names, counted)?, sources)?,
    }
    beside::follow(fields, &mut own, &change, &names)?;
    for pointer in texts {
        let list = own.pointer_mut(pointer)?;
        *list =
            Vec::from_iter(elements(list).iter().map(text_of)).join(fields.bottle_separator.as_ref()?).into();
    }
    Some(own)
}

/// Makes a list of the text at this pointer, if that has several bottles.
fn split(fields: &Fields, own: &mut Value, pointer: &str) -> Option<()> {
    let whole = own.pointer_mut(pointer)?;
    *whole = super::text::bottles(whole.as_str()?, fields)?.into();
    Some(())
}

/// How many empty bottles at the end the game adds by itself. Where the level counts them, this sets the count.
fn added(fields: &Fields, own: &mut Value, change: &Change, listed: usize) -> Option<usize> {
    match &fields.add_empty {
        None => Some(0),
        Some(Count::Other(number)) => Some((*number).into()),
        Some(Count::Path(query)) => {
            // One that is listed stays so, since it may have fields of its own.
            let unlisted = change.new.bottles[change.extent_of(listed)..].iter().rev();
            let empty = unlisted.take_while(|it| it.layers.is_empty() && !it.is_locked()).count();
            query.put(own, &empty.into()).map(|()| empty)
        }
    }
}

/// Those that the level is to list, where it now has the `listed` ones.
fn bottles(
    fields: &Fields,
    listed: &[Value],
    change: &Change,
    names: &Names,
    counted: usize,
) -> Option<Vec<Value>> {
    let Change { old, new, .. } = change;
    let given: Vec<Vec<Value>> =
        listed.iter().map(|bottle| slots::of_bottle(fields, bottle)).collect::<Option<_>>()?;
    let style = Style::of(fields, &given);
    let old_slots = style.inherited(&given, change);
    let filled = new.bottles.iter().rposition(|bottle| !bottle.layers.is_empty()).map_or(0, |last| last + 1);
    let needed = filled.max(change.extent_of(listed.len())).min(counted);
    // A level that lists all the bottles which it counts goes on doing so.
    let count =
        if fields.bottle_count.is_some() && listed.len() < old.bottles.len() { needed } else { counted };

    let mut written = Vec::new();
    for (index, bottle) in new.bottles[..count].iter().enumerate() {
        let model = change.model(index, listed.len())?;
        let (mut own_bottle, was) = (listed[model].clone(), &old.bottles[model]);
        if was != bottle || old.capacity_of(model) != new.capacity_of(index) {
            let slots = style.slots(bottle, new.capacity_of(index), &old_slots[index])?;
            slots::put_in_bottle(fields, &mut own_bottle, &slots)?;
            fields::of_bottle(fields, &mut own_bottle, was, bottle, slots.len(), names)?;
        }
        if let Some(query) = &fields.bottle_id {
            query.put(&mut own_bottle, &names.at(index)?)?;
        }
        written.push(own_bottle);
    }
    Some(written)
}

/// Each list keeps as many of the old bottles as it has left, and a new one joins the list of the next.
fn share_out(
    own: &mut Value,
    lists: &[String],
    bottles: Vec<Value>,
    sources: &[Option<usize>],
) -> Option<()> {
    let old_places: Vec<usize> = (0..sources.len()).filter(|&index| sources[index].is_some()).collect();
    let (mut bottles, mut old_end, mut end) = (bottles.into_iter(), 0, 0);
    for (number, pointer) in (1..).zip(lists) {
        let list = own.pointer_mut(pointer)?;
        old_end += elements(list).len();
        let left = sources.iter().flatten().filter(|&&source| source < old_end).count();
        let start = std::mem::replace(&mut end, old_places[..left].last().map_or(0, |last| last + 1));
        *list = bottles.by_ref().take(if number == lists.len() { usize::MAX } else { end - start }).collect();
    }
    Some(())
}

/// One list has the slots of all the bottles.
fn pieces(fields: &Fields, own: &mut Value, change: &Change, names: &Names, counted: usize) -> Option<()> {
    if fields.bottles.is_some() {
        return None;
    }
    let each = match &fields.slots_per_bottle {
        Some(Count::Other(number)) => Some((*number).into()),
        Some(Count::Path(query)) => Some(size(query.first(own)?)?),
        None => None,
    };
    let list = fields.pieces.as_ref()?.list_mut(own)?;
    let mut given = vec![Vec::new(); change.old.bottles.len()];
    for (place, piece) in elements(list).iter().enumerate() {
        let bottle = match &fields.piece_bottle {
            Some(query) => names.old_index(query.first(piece)?)?,
            None => place.checked_div(each?)?,
        };
        given.get_mut(bottle)?.push(piece.clone());
    }
    let style = Style { is_padded: each.is_some(), ..Style::of(fields, &given) };
    let old_slots = style.inherited(&given, change);
    let mut written = Vec::new();
    for (index, bottle) in change.new.bottles[..counted].iter().enumerate() {
        for mut piece in style.slots(bottle, each, &old_slots[index])? {
            if let Some(query) = &fields.piece_bottle {
                let name = names.like(query.first(&piece).unwrap_or(&Value::Null), index)?;
                query.put(&mut piece, &name)?;
            }
            written.push(piece);
        }
    }
    *list = written.into();
    Some(())
}
