//! Maps the catalog and the listed batches. A piece is a name, a shape in our notation, rows, or a list of cells.

use std::collections::BTreeSet;

use super::super::piece::{BATCH, Piece};
use super::super::read::pieces::is_piece;
use super::grid::value_name;
use super::keys::{Fields, NOTATION, ShapeForm};
use super::native_items;
use super::shape::{self, is_row_text, named_spot};
use crate::doc::{Builder, Kind, Node};
use crate::fields::mapping::{Match, PathOr, Routes, Usage};
use crate::finding::{Code, Problem};
use crate::words::quote;

enum Mapped<'a> {
    /// It is in our notation already, and may carry items.
    Native(Node<'a>),
    Shape(Node<'a>, Piece),
}

/// Each list comes with its place in the file, if a path leads to it.
pub struct Pieces<'a> {
    catalog: Option<(Node<'a>, Vec<Mapped<'a>>)>,
    batches: Option<(Node<'a>, Vec<Vec<Mapped<'a>>>)>,
}

impl<'a> Pieces<'a> {
    pub fn read(level: Match<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Self, Problem> {
        let table = usage.one(level, "shapes", fields.shapes.as_ref().and_then(PathOr::path))?;
        let reader = Reader { fields, table: table.map(|it| it.node) };
        let mut pieces = Pieces { catalog: None, batches: None };
        let drawn = fields.catalog.as_ref().map(|it| usage.entries(level, "catalog", it)).unwrap_or_default();
        if let Some(first) = drawn.first() {
            pieces.catalog = Some((first.node, reader.all(&drawn)?));
        }
        let listed =
            fields.batches.as_ref().map(|it| usage.entries(level, "batches", it)).unwrap_or_default();
        if let Some(first) = listed.first() {
            pieces.batches = Some((first.node, reader.batches(&listed, usage)?));
        }
        Ok(pieces)
    }

    /// The names of the items that they bring. Batches with no path are read by their native name.
    pub fn carried(&self, level: Node) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let drawn = self.catalog.iter().flat_map(|(_, pieces)| pieces);
        let listed = self.batches.iter().flat_map(|(_, batches)| batches).flatten();
        for piece in drawn.chain(listed) {
            if let Mapped::Native(node) = piece {
                names.extend(native_items(*node));
            }
        }
        if let Some(batches) = level.get("batches").filter(|_| self.batches.is_none()) {
            names.extend(batches.elements().flat_map(Node::elements).flat_map(native_items));
        }
        names
    }

    pub fn write(&self, native: &mut Builder) {
        if let Some((origin, pieces)) = &self.catalog {
            write_list(pieces, native.at(*origin).key("catalog"));
        }
        if let Some((origin, batches)) = &self.batches {
            native
                .at(*origin)
                .key("batches")
                .list(|native| batches.iter().for_each(|it| write_list(it, native)));
        }
    }
}

fn write_list(pieces: &[Mapped], native: &mut Builder) {
    if let Some(Mapped::Native(first) | Mapped::Shape(first, _)) = pieces.first() {
        native.at(*first);
    }
    native.list(|native| {
        for piece in pieces {
            match piece {
                Mapped::Native(node) => native.copy(*node),
                Mapped::Shape(origin, piece) => native.at(*origin).text(&piece.text()),
            }
        }
    });
}

/// Tells a list of pieces from one piece that is a list of its rows or cells.
fn is_batch(node: Node, fields: &Fields) -> bool {
    let is_piece = |entry: Node| match entry.kind() {
        _ if fields.shape_form == Some(ShapeForm::Indexes) => entry.as_whole().is_none(),
        Kind::List => entry.elements().all(|it| it.kind().is_container() || is_row_text(it)),
        Kind::Object => named_spot(entry).is_none(),
        _ => fields.shape_form.is_none() || !is_row_text(entry),
    };
    node.kind() == Kind::List && node.elements().all(is_piece)
}

struct Reader<'r, 'a> {
    fields: &'r Fields,
    /// The file's own table of shapes.
    table: Option<Node<'a>>,
}

impl<'a> Reader<'_, 'a> {
    /// Each match is a batch, or each is a piece.
    fn batches(&self, listed: &[Match<'a, '_>], usage: &mut Usage) -> Result<Vec<Vec<Mapped<'a>>>, Problem> {
        let batches: Vec<Vec<Match>> = if let Some(query) = &self.fields.batch_pieces {
            listed.iter().map(|&it| usage.entries(it, "batch_pieces", query)).collect()
        } else if listed.iter().all(|it| is_batch(it.node, self.fields)) {
            listed.iter().map(|it| it.children().collect()).collect()
        } else {
            listed.chunks(BATCH).map(<[_]>::to_vec).collect()
        };
        batches.iter().map(|pieces| self.all(pieces)).collect()
    }

    fn all(&self, pieces: &[Match<'a, '_>]) -> Result<Vec<Mapped<'a>>, Problem> {
        pieces.iter().map(|&piece| self.piece(piece)).collect()
    }

    fn piece(&self, piece: Match<'a, '_>) -> Result<Mapped<'a>, Problem> {
        let node = match &self.fields.shape {
            Some(query) => piece.exactly_one("shape", query)?,
            None => piece.node,
        };
        let name = value_name(node);
        let own = match (&self.fields.shapes, &name) {
            (Some(PathOr::Other(shapes)), Some(name)) => shapes.get(&**name).and_then(|it| Piece::parse(it)),
            _ => None,
        };
        if let Some(shape) = own {
            return Ok(Mapped::Shape(node, shape));
        }
        let in_file = self
            .table
            .zip(name.as_ref())
            .and_then(|(table, name)| table.get(name).or_else(|| table.elements().nth(name.parse().ok()?)));
        let shape = in_file.unwrap_or(node);
        if is_piece(shape) {
            Ok(Mapped::Native(shape))
        } else if shape.kind() == Kind::List {
            Ok(Mapped::Shape(node, shape::read(shape, self.fields)?))
        } else if let Some(name) = name.filter(|_| in_file.is_none()) {
            let facts = format!("the piece {} has no shape.", quote(&name));
            Err(node
                .problem(Code::BadField, facts)
                .advise(format!("Add it to shapes under [pack.fields], as {NOTATION}.")))
        } else {
            let problem = shape.problem(Code::BadField, format!("a piece is {}.", shape.describe()));
            Err(problem.advise("Give shape under [pack.fields] the path to its name, its rows or its cells."))
        }
    }
}

pub fn add_routes(fields: &Fields, routes: &mut Routes) {
    routes.add(&[], fields.shapes.as_ref().and_then(PathOr::path));
    for (list, inside) in [(&fields.catalog, &None), (&fields.batches, &fields.batch_pieces)] {
        let Some(list) = list else { continue };
        let mut piece = routes.follow(&[], Some(list), "");
        if inside.is_some() {
            piece = routes.follow(&piece, inside.as_ref(), "");
        }
        routes.add(&piece, fields.shape.as_ref());
        routes.end_at(piece, fields.shape.is_none());
    }
}
