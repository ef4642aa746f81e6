//! A random value of a field, for giving a level a mechanic that it doesn't have.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Map, Value};

use super::{Field, Type};

/// What a level has to offer a field.
#[derive(Default)]
pub struct Materials {
    pub colors: Vec<Value>,
    /// Their labels.
    pub parts: Vec<Value>,
    /// About how many a win takes.
    pub moves: u32,
    /// The most entries that a list gets.
    pub most_entries: usize,
}

impl Field {
    /// It isn't the default, and numbers are small. `None` for a type that only its game understands.
    pub(crate) fn sample(&self, materials: &Materials, random: &mut impl Rng) -> Option<Value> {
        self.sample_of(self.kind, materials, random)
    }

    fn sample_of(&self, kind: Type, materials: &Materials, random: &mut impl Rng) -> Option<Value> {
        let default = self.default.and_then(|text| text.parse::<u32>().ok());
        Some(match kind {
            Type::Flag => true.into(),
            Type::Word(words) => {
                let others: Vec<&str> =
                    words.iter().map(|(word, _)| *word).filter(|&it| Some(it) != self.default).collect();
                (*others.choose(random)?).into()
            }
            Type::Whole(least, most) | Type::Size(least, most) => {
                let least = default.map_or(least.max(1), |default| default + 1).min(most);
                let reach = if self.is_allowance { materials.moves } else { 1 };
                random.random_range(least..=most.min(least + reach)).into()
            }
            Type::Number(least, most) => least.midpoint(most).into(),
            Type::Color => materials.colors.choose(random)?.clone(),
            Type::Part => materials.parts.choose(random)?.clone(),
            Type::List(entry, most) => {
                let entries = random.random_range(1..=materials.most_entries.clamp(1, most));
                (0..entries).map(|_| self.sample_of(*entry, materials, random)).collect::<Option<_>>()?
            }
            Type::Object(members) => {
                let mut chosen: Vec<&Field> = members.iter().filter(|member| member.is_required).collect();
                if chosen.is_empty() {
                    chosen.push(members.choose(random)?);
                }
                let member = |field: &Field| Some((field.name.into(), field.sample(materials, random)?));
                chosen.into_iter().map(member).collect::<Option<Map<_, _>>>()?.into()
            }
            _ => return None,
        })
    }
}
