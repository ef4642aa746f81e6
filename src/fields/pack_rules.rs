//! The values that a pack gives to all its levels.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::field::{Field, Type};
use super::reading::as_written;
use super::remarks::Remarks;
use crate::doc::Node;
use crate::finding::Problem;

/// A pack's rules for one game.
#[derive(Clone, Default)]
pub struct PackRules {
    values: BTreeMap<&'static str, Arc<Rule>>,
    /// The fields that the pack's mapping works out from a level's layout, so that nobody chose their values.
    pub(crate) measured: Vec<&'static str>,
}

struct Rule {
    value: Value,
    converted: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl PackRules {
    /// These, and over them the rules that an object has.
    pub(crate) fn with(&self, fields: &[Field], object: Node) -> Result<PackRules, Problem> {
        let mut rules = self.clone();
        for field in fields.iter().filter(|field| field.is_rule()) {
            if let Some(node) = object.get(field.name) {
                let value = field.read(node, &mut Remarks::default(), &as_written)?;
                rules.values.insert(field.name, Arc::new(Rule { value, converted: OnceLock::new() }));
            }
        }
        Ok(rules)
    }

    /// What a level has if it doesn't set the field. `null` if that is nothing.
    pub fn value(&self, field: &Field) -> Value {
        self.values.get(field.name).map_or_else(|| field.default_value(), |rule| rule.value.clone())
    }

    /// A large rule is converted once, and all the levels share the result.
    pub fn shared<T: Any + Send + Sync>(&self, field: &Field, convert: fn(&Value) -> T) -> Option<Arc<T>> {
        let rule = self.values.get(field.name)?;
        rule.converted.get_or_init(|| Arc::new(convert(&rule.value))).clone().downcast().ok()
    }

    /// Each rule that isn't at its default, as a lock records it.
    pub(crate) fn spelled(&self, fields: &[Field]) -> Vec<(&'static str, String)> {
        let spelled = |field: &Field| {
            let text = spelling(field, &self.values.get(field.name)?.value);
            (field.is_rule() && text != spelling(field, &field.default_value())).then_some((field.name, text))
        };
        fields.iter().filter_map(spelled).collect()
    }
}

fn spelling(field: &Field, value: &Value) -> String {
    match (field.spell, field.kind, value) {
        (Some(spell), ..) => spell(value),
        (_, Type::Word(_), Value::String(word)) => word.clone(),
        (_, Type::Number(..), Value::Number(number)) => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
