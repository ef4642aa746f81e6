//! Writes a changed field where its source reads it. `None` means that the studio's shape has no place for it.

use serde_json::Value;

use super::declared::Sources;
use super::source::Source;
use crate::fields::field::Type;
use crate::values::{elements, text_of};

/// Gives what the studio calls the part that has a native label.
pub type PartNames<'n> = &'n dyn Fn(&Value) -> Option<Value>;

impl Sources {
    /// `old` and `new` are the native form of the studio's level `own`. What has no place is left out.
    pub fn put_in_level(&self, own: &mut Value, old: &Value, new: &Value) {
        for (field, source) in self.in_level() {
            source.put_changed(field.kind, own, &old[field.name], &new[field.name], &|label| {
                Some(label.clone())
            });
        }
    }
}

impl Source {
    pub fn put_changed(
        &self,
        kind: Type,
        holder: &mut Value,
        old: &Value,
        new: &Value,
        names: PartNames,
    ) -> Option<()> {
        let put_members = |holder: &mut Value, old: &Value, new: &Value| {
            self.members.iter().try_for_each(|(&name, (kind, member))| {
                member.put_changed(*kind, holder, &old[name], &new[name], names)
            })
        };
        match kind {
            _ if old == new => Some(()),
            _ if self.members.is_empty() => {
                let (mut new, mut has_names) = (new.clone(), true);
                kind.each_leaf(&mut new, &mut |kind, value| {
                    if let Type::Part = kind {
                        has_names &= names(value).map(|name| *value = name).is_some();
                    }
                });
                has_names.then(|| self.put(holder, &new))?
            }
            Type::Word(_) => {
                self.members.iter().try_for_each(|(&word, (_, flag))| flag.put_flag(holder, new == word))
            }
            Type::List(..) => {
                let list = self.path.as_ref()?.list_or_new(holder)?;
                // A list with entries that aren't read can't be matched up with the native one.
                (list.len() == elements(old).len()).then_some(())?;
                let mut entries = Vec::new();
                for (index, entry) in elements(new).iter().enumerate() {
                    let kept = elements(old).iter().position(|old| old == entry);
                    let model = kept.unwrap_or(index.min(list.len().saturating_sub(1)));
                    let mut own = list.get(model).cloned().unwrap_or_default();
                    put_members(&mut own, &old[model], entry)?;
                    entries.push(own);
                }
                *list = entries;
                Some(())
            }
            _ => put_members(holder, old, new),
        }
    }

    /// The studio's value that means this one.
    fn code_for(&self, meant: &Value) -> Value {
        let listed = match meant {
            Value::Null => self.none.first().map(|marker| &marker.0),
            _ => self.values.iter().find(|(_, meaning)| meaning.0 == text_of(meant)).map(|(name, _)| name),
        };
        listed.map_or_else(|| meant.clone(), |name| name.parse().unwrap_or_else(|_| name.as_str().into()))
    }

    /// `null` unsets the field. One that is beside the parts only follows them.
    pub fn put(&self, holder: &mut Value, meant: &Value) -> Option<()> {
        if self.beside.is_some() {
            return Some(());
        }
        self.path.as_ref()?.put_or_unset(holder, self.code_for(meant))
    }

    pub fn put_flag(&self, holder: &mut Value, is_set: bool) -> Option<()> {
        let query = self.path.as_ref().filter(|_| self.beside.is_none())?;
        match self.code_for(&if is_set { true.into() } else { Value::Null }) {
            Value::Bool(_) | Value::Null => query.put_flag(holder, is_set),
            code => query.put(holder, &code),
        }
    }
}
