//! A level while its fields are read.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::field::{Field, Type};
use super::pack_rules::PackRules;
use super::reading::{Names, as_written};
use super::remarks::Remarks;
use crate::doc::Node;
use crate::finding::{Code, Problem};
use crate::program::Opaque;

/// A level in the native form, with the rules of its pack.
pub struct Given<'a, 'r> {
    /// As it is written.
    pub level: Node<'a>,
    /// Its game's.
    pub fields: &'a [Field],
    /// They hold where the level is silent.
    pub(crate) rules: &'a PackRules,
    /// For what is wrong with it, but doesn't stop it from being played.
    pub(crate) remarks: &'a mut Remarks<'r>,
    /// What serde made a setup from, if it did.
    pub(crate) values: Map<String, Value>,
    /// The whole level, if it is for an engine. `level` then has only what the tool reads of it.
    pub(crate) opaque: Option<Opaque>,
}

impl<'a, 'r> Given<'a, 'r> {
    pub(crate) fn new(
        level: Node<'a>,
        fields: &'a [Field],
        rules: &'a PackRules,
        remarks: &'a mut Remarks<'r>,
    ) -> Self {
        Given { level, fields, rules, remarks, values: Map::new(), opaque: None }
    }

    /// A field's value in the level or in one of its parts, if it is set there.
    pub(crate) fn stated(
        &mut self,
        holder: Node,
        field: &Field,
        names: Names,
    ) -> Result<Option<Value>, Problem> {
        let is_waived = field.is_mechanic && self.remarks.is_ignored(field.name);
        let Some(node) = holder.get(field.name).filter(|_| !is_waived) else { return Ok(None) };
        if !field.is_mechanic || field.kind.fits(node) {
            // Only the level knows that a name such as "none" is no color.
            let may_be_a_marker = field.is_mechanic && matches!(field.kind, Type::Color);
            match field.read(node, self.remarks, names) {
                Err(problem) if may_be_a_marker && problem.code == Code::BadField => {}
                read => return read.map(Some),
            }
        }
        self.remarks.not_ours(holder, field.name, &field.kind.wanted());
        Ok(None)
    }

    /// The level's value for a field, or else the pack's, or else its default, or else `null`.
    pub(crate) fn value(&mut self, field: &Field, names: Names) -> Result<Value, Problem> {
        let stated = if field.is_in_level() { self.stated(self.level, field, names)? } else { None };
        Ok(stated.unwrap_or_else(|| self.rules.value(field)))
    }

    /// The same, unless it is the default or says nothing.
    pub(crate) fn unless_usual(&mut self, field: &Field, names: Names) -> Result<Option<Value>, Problem> {
        let is_usual =
            |value: &Value| value.as_array().is_some_and(Vec::is_empty) || *value == field.default_value();
        Ok(Some(self.value(field, names)?).filter(|value| !is_usual(value)))
    }

    /// The level's value for a field, or else the pack's, or else its default. With no default, ask for an `Option`.
    pub fn get<T: DeserializeOwned>(&mut self, field: &Field) -> Result<T, Problem> {
        let value = self.value(field, &as_written)?;
        T::deserialize(value).map_err(|_| self.level.should_be(field.name, &field.kind.wanted()))
    }
}
