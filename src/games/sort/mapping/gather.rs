//! Finds a level's bottles and their slots: in one list or several, or as pieces that name their bottle.

use super::super::level::MOST_BOTTLES;
use super::super::notation::{index_of, label};
use super::super::read::in_bottle;
use super::given::Given;
use super::keys::{Count, Fields};
use super::slots::{color_name, named_color};
use super::{grid, text};
use crate::doc::{Kind, Node};
use crate::fields::mapping::{Found, Match, Parts, Query, Usage};
use crate::finding::{Code, Problem};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::words;

/// What a level calls its bottles.
pub struct Numbering<'f> {
    count: usize,
    fields: &'f Fields,
    /// Empty if they go by number.
    ids: Vec<String>,
}

impl Parts for Numbering<'_> {
    fn count(&self) -> usize {
        self.count
    }

    fn label(&self, index: usize) -> String {
        label(index)
    }

    /// A marker of an empty slot stands for no color here too.
    fn color<'a>(&self, found: Found<'a>, what: &str) -> Result<Option<Found<'a>>, Problem> {
        let name = color_name(found.node()).ok_or_else(|| found.node().should_be(what, "a color"))?;
        Ok(match found {
            _ if self.fields.marks_empty(&name) => None,
            Found::Given(node) => Some(named_color(node)),
            Found::Meant(_) => Some(found.clone()),
        })
    }

    fn index_of(&self, name: Node) -> Result<usize, Problem> {
        if !self.ids.is_empty() {
            let index = self.ids.iter().position(|id| name.as_name().is_some_and(|name| *id == name));
            return index.ok_or_else(|| name.should_be("the bottle named", &words::list(&self.ids, "or")));
        }
        let first = self.fields.first_bottle.0;
        let index = match name.as_whole() {
            Some(number) => number.checked_sub(first),
            None => name.as_text().and_then(index_of).map(u64::from),
        };
        index.filter(|&index| index < self.count as u64).map(|index| index as usize).ok_or_else(|| {
            let last = (first + self.count as u64).saturating_sub(1);
            let wanted = format!("a number from {first} to {last}, or set first_bottle under [pack.fields]");
            name.should_be("the bottle named", &wanted)
        })
    }
}

/// `adopted` is the level once a shape that needs no config is undone.
pub fn gather<'a, 'v, 'f>(
    level: Match<'a, 'v>,
    adopted: Match<'a, 'v>,
    fields: &'f Fields,
    usage: &mut Usage,
) -> Result<(Vec<Given<'a, 'v>>, Numbering<'f>), Problem> {
    let mut listed = listed(level, adopted, fields, usage)?;
    grid::drop_void_end(level.node, &mut listed, fields);
    if let Some(extra) = listed.get(MOST_BOTTLES) {
        return Err(too_many(extra.node));
    }
    let mut numbering = Numbering { count: MOST_BOTTLES, fields, ids: ids(&listed, fields)? };
    let mut bottles = Vec::new();
    for (index, own) in listed.into_iter().enumerate() {
        if let Some(texts) = own.node.as_text().and_then(|whole| text::bottles(whole, fields)) {
            let part = |text| Given { text: Some(text), ..Given::unlisted(own.node) };
            bottles.extend(texts.into_iter().map(part));
            continue;
        }
        let slots = slots_of(own, fields, usage).map_err(|problem| in_bottle(problem, index))?;
        bottles.push(Given { own: Some(own), origin: own.node, slots, text: None });
    }
    // An empty bottle may leave its list of layers out, but not every bottle.
    usage.take_miss("layers").map_or(Ok(()), |miss| Err(Problem { code: Code::BadField, ..miss }))?;
    if fields.columns {
        bottles = grid::columns(&bottles, fields)?;
    }
    if let Some(extra) = bottles.get(MOST_BOTTLES) {
        return Err(too_many(extra.origin));
    }

    if let Some((total, origin)) = count(level, "bottle_count", fields.bottle_count.as_ref(), usage)? {
        if total < bottles.len() {
            let facts = format!("bottle_count is {total}, but the level lists {}.", bottles.len());
            return Err(origin.problem(Code::BadField, facts).advise("Make them agree."));
        }
        fill_up(&mut bottles, total, origin)?;
    }
    if let Some(query) = &fields.pieces {
        if !bottles.is_empty() {
            numbering.count = bottles.len();
        }
        deal_pieces(level, query, &mut bottles, &numbering, fields, usage)?;
    }
    if let Some((added, origin)) = count(level, "add_empty", fields.add_empty.as_ref(), usage)? {
        let total = bottles.len() + added;
        fill_up(&mut bottles, total, origin)?;
    }
    numbering.count = bottles.len();
    Ok((bottles, numbering))
}

fn too_many(at: Node) -> Problem {
    let facts = format!("the level has more bottles than the limit of {MOST_BOTTLES}.");
    at.problem(Code::TooLarge, facts).advise("Use fewer.")
}

fn listed<'a, 'v>(
    level: Match<'a, 'v>,
    adopted: Match<'a, 'v>,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<Vec<Match<'a, 'v>>, Problem> {
    let paths = fields.bottle_paths();
    let Some(first) = paths.first() else {
        let native = adopted.get("bottles").filter(|_| fields.pieces.is_none());
        return Ok(native.into_iter().flat_map(Match::children).collect());
    };
    let found: Vec<Match> = paths.iter().flat_map(|query| usage.entries(level, "bottles", query)).collect();
    if found.is_empty() {
        usage.take_miss("bottles");
        return Err(level.lacks("bottles", first));
    }
    Ok(found)
}

fn ids(bottles: &[Match], fields: &Fields) -> Result<Vec<String>, Problem> {
    let Some(query) = &fields.bottle_id else { return Ok(Vec::new()) };
    let mut ids = Vec::new();
    for bottle in bottles {
        let node = bottle.first("bottle_id", query)?;
        let id = node.name("a bottle's ID")?.into_owned();
        if ids.contains(&id) {
            return Err(node.should_be("a bottle's ID", "one that no other bottle has"));
        }
        ids.push(id);
    }
    Ok(ids)
}

fn slots_of<'a, 'v>(
    bottle: Match<'a, 'v>,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<Vec<Match<'a, 'v>>, Problem> {
    Ok(match (&fields.layers, bottle.get("layers")) {
        (Some(query), _) => usage.entries(bottle, "layers", query),
        (None, Some(layers)) if layers.node.kind() == Kind::List => layers.children().collect(),
        _ if bottle.node.kind() == Kind::List => bottle.children().collect(),
        _ if fields.pieces.is_some() => Vec::new(),
        _ if fields.layer_separator.is_some() && bottle.node.kind() == Kind::Null => Vec::new(),
        _ if fields.layer_separator.is_some() && bottle.node.as_name().is_some() => vec![bottle],
        _ => {
            let key = if bottle.node.kind() == Kind::Text { "layer_separator" } else { "layers" };
            return Err(bottle
                .node
                .should_be("it", &format!("a list of slots, or set {key} under [pack.fields]")));
        }
    })
}

/// A count that the config gives or has a path to, with where it stands.
fn count<'a>(
    level: Match<'a, '_>,
    key: &'static str,
    count: Option<&Count>,
    usage: &mut Usage,
) -> Result<Option<(usize, Node<'a>)>, Problem> {
    if let Some(&Count::Other(number)) = count {
        return Ok(Some((number.into(), level.node)));
    }
    let Some(found) = usage.one(level, key, count.and_then(Count::path))? else { return Ok(None) };
    Ok(Some((found.node.limited(key, 0..=MOST_BOTTLES as u32)? as usize, found.node)))
}

/// Adds empty bottles until there are `total`.
fn fill_up<'a>(bottles: &mut Vec<Given<'a, '_>>, total: usize, origin: Node<'a>) -> Result<(), Problem> {
    if total > MOST_BOTTLES {
        return Err(too_many(origin));
    }
    bottles.resize_with(total.max(bottles.len()), || Given::unlisted(origin));
    Ok(())
}

fn deal_pieces<'a, 'v>(
    level: Match<'a, 'v>,
    query: &Query,
    bottles: &mut Vec<Given<'a, 'v>>,
    numbering: &Numbering,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<(), Problem> {
    let pieces = usage.entries(level, "pieces", query);
    if pieces.is_empty() {
        usage.take_miss("pieces");
        return Err(level.lacks("pieces", query));
    }
    let each = count(level, "slots_per_bottle", fields.slots_per_bottle.as_ref(), usage)?;
    for (place, piece) in pieces.into_iter().enumerate() {
        let index = match (&fields.piece_bottle, each) {
            (Some(query), _) => numbering.index_of(piece.first("piece_bottle", query)?)?,
            (None, Some((each @ 1..=MOST_LAYERS, _))) => place / each,
            (None, _) => {
                let advice = format!(
                    "Set piece_bottle, or slots_per_bottle from 1 to {MOST_LAYERS}, under [pack.fields]."
                );
                let facts = "nothing says which bottle a piece is in.";
                return Err(piece.node.problem(Code::BadField, facts).advise(advice));
            }
        };
        fill_up(bottles, index + 1, piece.node)?;
        let bottle = &mut bottles[index];
        if bottle.own.is_none() && bottle.slots.is_empty() {
            bottle.origin = piece.node;
        }
        bottle.slots.push(piece);
    }
    Ok(())
}
