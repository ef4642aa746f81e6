//! Reads a value by its declared type, however it was typed, into one fixed form.

use serde_json::{Map, Value};

use super::field::{Custom, Field, Type};
use super::remarks::Remarks;
use crate::doc::{Kind, Node};
use crate::finding::Problem;
use crate::words;

/// Looks up a value of the type `Color` or `Part` in its level. The text says what the value is.
pub type Names<'n> = &'n dyn Fn(Type, Node, &str) -> Result<Value, Problem>;

/// Takes each name as it is, for where there is no level to look in.
pub fn as_written(_: Type, node: Node, what: &str) -> Result<Value, Problem> {
    Ok(node.name(what)?.into())
}

impl Type {
    /// `what` names the value in a message.
    pub(crate) fn read(
        self,
        node: Node,
        what: &str,
        remarks: &mut Remarks,
        names: Names,
    ) -> Result<Value, Problem> {
        let wrong = || node.should_be(what, &self.wanted());
        Ok(match self {
            Type::Any | Type::Described(..) => plain_value(node, what)?,
            Type::Flag => node.flag(what)?.into(),
            Type::Whole(least, most) => node.whole(what, least..=most)?.into(),
            Type::Size(least, most) => node.limited(what, least..=most)?.into(),
            Type::Number(least, most) => {
                node.as_number().filter(|number| (least..=most).contains(number)).ok_or_else(wrong)?.into()
            }
            Type::Word(words) => {
                node.choice(what, &Vec::from_iter(words.iter().map(|it| (it.0, it.0))))?.into()
            }
            Type::Text => node.as_text().ok_or_else(wrong)?.into(),
            Type::Name => node.name(what)?.into(),
            Type::Color | Type::Part => names(self, node, what)?,
            Type::List(Type::Part, _) if node.kind() == Kind::Text => {
                vec![names(Type::Part, node, what)?].into()
            }
            Type::List(entry, most) => {
                let inner = format!("an entry of {what}");
                let entries = node.list(what, most)?.map(|node| entry.read(node, &inner, remarks, names));
                entries.collect::<Result<_, _>>()?
            }
            Type::Object(_) if node.kind() != Kind::Object => return Err(wrong()),
            Type::Object(members) => read_object(members, node, what, remarks, names)?.into(),
            Type::Custom(custom) => (custom.read)(node, remarks)?,
        })
    }

    /// Whether a value is meant to be of this type, even if there is a slip in it.
    pub(crate) fn fits(self, node: Node) -> bool {
        match self {
            Type::List(entry, _) => {
                node.kind() == Kind::List
                    && (node.size() == 1 || node.elements().any(|node| entry.fits(node)))
            }
            Type::Object(members) => {
                let has = |member: &Field| node.get(member.name).is_some();
                members.iter().any(has) && members.iter().filter(|member| member.is_required).all(has)
            }
            Type::Custom(custom) => (custom.fits)(node),
            _ => self.read(node, "", &mut Remarks::default(), &as_written).is_ok(),
        }
    }

    /// In words that follow "Make it".
    pub(crate) fn wanted(self) -> String {
        let keys =
            |conjunction| words::list(self.members().iter().map(|it| words::quote(it.name)), conjunction);
        match self {
            Type::Any => "any value".into(),
            Type::Flag => "true or false".into(),
            Type::Whole(least, u32::MAX) => format!("a whole number from {least}"),
            Type::Whole(least, most) | Type::Size(least, most) => {
                format!("a whole number from {least} to {most}")
            }
            Type::Number(f64::MIN, f64::MAX) => "a number".into(),
            Type::Number(least, most) => format!("a number from {least} to {most}"),
            Type::Word(words) => words::list(words.iter().map(|(word, _)| words::quote(word)), "or"),
            Type::Text => "a text".into(),
            Type::Name => "a name or a number".into(),
            Type::Color => "a color".into(),
            Type::Part => "a label".into(),
            Type::List(entry, _) => format!("a list, with each entry {}", entry.wanted()),
            Type::Object(members) if members.iter().all(|it| it.is_required) => {
                format!("an object with {}", keys("and"))
            }
            Type::Object(_) => format!("an object with {}", keys("or")),
            Type::Described(wanted, _) | Type::Custom(&Custom { wanted, .. }) => wanted.into(),
        }
    }
}

fn read_object(
    members: &[Field],
    node: Node,
    what: &str,
    remarks: &mut Remarks,
    names: Names,
) -> Result<Map<String, Value>, Problem> {
    let mut object = Map::new();
    for member in members {
        let given =
            if member.is_required { Some(node.required(member.name, what)?) } else { node.get(member.name) };
        if let Some(given) = given {
            let what = format!("{} in {what}", member.name);
            object.insert(member.name.into(), member.kind.read(given, &what, remarks, names)?);
        }
    }
    remarks.unknown_fields(node, &[&Vec::from_iter(members.iter().map(|member| member.name))]);
    Ok(object)
}

/// The value in the canonical form that is hashed too, so that `4.0` is `4` and the order of keys is no matter.
fn plain_value(node: Node, what: &str) -> Result<Value, Problem> {
    serde_json_canonicalizer::to_vec(&node)
        .and_then(|bytes| serde_json::from_slice(&bytes))
        .map_err(|_| node.should_be(what, "a value with no number too large to store"))
}

impl Field {
    pub(crate) fn read(&self, node: Node, remarks: &mut Remarks, names: Names) -> Result<Value, Problem> {
        if !self.may_be_empty && node.kind() == Kind::List && node.size() == 1 {
            return Err(node.should_be(self.name, "a list with at least one entry"));
        }
        self.kind.read(node, self.name, remarks, names)
    }
}
