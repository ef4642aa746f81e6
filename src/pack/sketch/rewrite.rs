//! The one way that a changed native form is put into the studio's own shape.

use serde_json::Value;

use super::Sketch;
use crate::config::PackSettings;
use crate::doc::{Edit, Node};
use crate::fields::mapping::typed_like;
use crate::fields::{Field, MOVE_LIMIT, Scope};
use crate::lineage::Lineage;
use crate::values::elements;

/// A changed level in its own shape.
pub struct Rewritten {
    pub own: Value,
    /// What the user has to see to.
    pub cautions: Vec<String>,
    /// Which entries of its lists were which, so that their comments follow them.
    lineage: Lineage,
}

impl Rewritten {
    /// What turns the `old` level into this one.
    pub fn edits<'a>(&self, old: Node<'a>) -> Vec<Edit<'a>> {
        let trace = |(at, sources): (&String, &Vec<_>)| {
            Some(Edit::Trace { list: old.at_pointer(at)?, sources: sources.clone() })
        };
        self.lineage
            .0
            .iter()
            .filter_map(trace)
            .chain([Edit::Reshape { old, new: self.own.clone() }])
            .collect()
    }
}

impl Sketch {
    /// `lineage` says which entries of the native form's lists have moved. The error is a field whose change the shape has
    /// no place for.
    pub fn rewritten(
        &self,
        native: &Value,
        lineage: &Lineage,
        settings: &PackSettings,
    ) -> Result<Rewritten, &'static str> {
        let mut own = self.shaped(native, lineage, settings)?;
        if self.whole.is_some() {
            let lineage = Lineage::between(&self.own, &own, &Lineage::default());
            return Ok(Rewritten { own, cautions: Vec::new(), lineage });
        }
        let mut cautions = Vec::from_iter(self.stale_counts(native));
        cautions.extend(self.follow_layout(&mut own, native, lineage));
        Ok(Rewritten { lineage: self.own_lineage(&own, native, lineage), own, cautions })
    }

    /// Whether the level's file has a place for this native form. One that is in no file takes any.
    pub fn can_hold(&self, native: &Value, settings: &PackSettings) -> bool {
        self.own.is_null() || self.shaped(native, &Lineage::default(), settings).is_ok()
    }

    /// Each way to write the level may lose a part of the change. The first that reads back whole is taken.
    fn shaped(
        &self,
        native: &Value,
        lineage: &Lineage,
        settings: &PackSettings,
    ) -> Result<Value, &'static str> {
        let layout = self.game.layout();
        if let Some(whole) = &self.whole {
            return self.whole_level(whole, native, settings).ok_or(MOVE_LIMIT.name);
        }
        if self.is_native {
            return self.with_native_fields(native).ok_or(layout);
        }
        let [old_length, new_length] = [&self.native, native].map(|level| elements(&level[layout]).len());
        let sources = lineage.of(&self.layout_pointer(), old_length, new_length);
        let mapping = self.mapping(settings);
        // What a mapping has put together with the layout, it takes apart with it.
        let is_apart = |field: &Field| match field.scope {
            Scope::Cell => self.spots.get(&format!("/{}", field.name)).is_some_and(|spot| spot.is_copy),
            _ => field.name != layout,
        };
        let own = self.with_fields(native, lineage, settings, &is_apart);
        let ways: [&dyn Fn() -> Option<Value>; 4] = [
            &|| (self.native[layout] == native[layout]).then(|| own.clone()),
            &|| mapping?.rewrite(&own, &self.native, native, &sources),
            &|| {
                self.game
                    .shapes
                    .give_back(&own, native, &sources)
                    .filter(|_| mapping.is_none_or(|it| !it.has_layout_path()))
            },
            &|| Some(self.with_fields(native, lineage, settings, &|_| true)),
        ];
        let mut first_lost = None;
        for own in ways.iter().filter_map(|way| way()) {
            match self.lost_in(&own, native, settings) {
                None => return Ok(own),
                lost => first_lost = first_lost.or(lost),
            }
        }
        Err(first_lost.unwrap_or(layout))
    }

    /// `own` with the changes to some fields. Each goes to where its old value came from, or else to where its path leads.
    fn with_fields(
        &self,
        native: &Value,
        lineage: &Lineage,
        settings: &PackSettings,
        is_wanted: &dyn Fn(&Field) -> bool,
    ) -> Value {
        let (mut own, mut carried) = (self.own.clone(), self.native.clone());
        let is_changed = |name| !native[name].is_null() && native[name] != self.native[name];
        for field in self.game.fields.iter().filter(|field| is_changed(field.name) && is_wanted(field)) {
            let mut changed = carried.clone();
            changed[field.name] = native[field.name].clone();
            if let Some(with_it) = self.carry(&changed, lineage) {
                (own, carried) = (with_it, changed);
            }
        }
        if let Some(fields) = &settings.fields {
            let mapping = &fields.by_game[self.game_index];
            mapping.sources().put_in_level(&mut own, &carried, native);
            let mut held = carried.clone();
            for field in self.game.fields.iter().filter(|field| carried[field.name] != native[field.name]) {
                mapping.rewrite_field(&mut own, field.name, &held, native);
                held[field.name] = native[field.name].clone();
            }
            let limit = &native[MOVE_LIMIT.name];
            if let Some(query) =
                fields.shared.move_limit.as_ref().filter(|_| *limit != carried[MOVE_LIMIT.name])
            {
                query.put_or_unset(&mut own, limit.clone());
            }
        }
        own
    }

    fn with_native_fields(&self, native: &Value) -> Option<Value> {
        let mut own = self.own.as_object()?.clone();
        own.retain(|key, _| self.native.get(key).is_none() || native.get(key).is_some());
        for (key, new) in native.as_object()? {
            own.insert(key.clone(), typed_like(&self.own[key], new.clone()));
        }
        Some(own.into())
    }
}
