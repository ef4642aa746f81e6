//! A level that only an engine understands. Its native form is the whole level as its first field, and its move limit.

use serde_json::{Value, json};

use super::{Sketch, with_document};
use crate::config::PackSettings;
use crate::doc::{Document, Node};
use crate::fields::MOVE_LIMIT;
use crate::fields::mapping::Above;
use crate::finding::{Code, Problem};
use crate::pack::Entry;
use crate::pack::opaque::OpaqueReader;

/// The level before any change.
#[derive(Clone)]
pub(super) struct Whole {
    id: String,
    file: String,
    level: Value,
    move_limit: Value,
}

impl Sketch {
    /// `level` is the whole of it, and the native form has its move limit if it states one.
    pub(super) fn make_whole(&mut self, entry: &Entry, level: Value, move_limit: Value) {
        self.native = json!({self.game.layout(): level});
        if !move_limit.is_null() {
            self.native[MOVE_LIMIT.name] = move_limit.clone();
        }
        self.whole =
            Some(Whole { id: entry.id.clone(), file: entry.source.shown.clone(), level, move_limit });
    }

    pub(super) fn labels_of<'a>(
        &self,
        level: Node<'a>,
        above: &Above,
        settings: &PackSettings,
    ) -> Option<Document<'a>> {
        let (entry, remarks) = (&mut self.blank_entry(settings), &mut settings.remarks());
        Some(self.reader(above, settings)?.labels(level, entry, remarks).0)
    }

    fn reader<'r>(&'r self, above: &'r Above, settings: &'r PackSettings) -> Option<OpaqueReader<'r>> {
        let engine = settings.engine.as_ref()?;
        Some(OpaqueReader { settings, engine, game: &self.game, own_game: self.game_index, above })
    }

    /// The level as its file would have it. `None` if that has no place for a move limit that has changed.
    pub(super) fn whole_level(
        &self,
        whole: &Whole,
        native: &Value,
        settings: &PackSettings,
    ) -> Option<Value> {
        let (mut own, limit) = (native[self.game.layout()].clone(), &native[MOVE_LIMIT.name]);
        if *limit == whole.move_limit {
            return Some(own);
        }
        match settings.fields.as_ref().and_then(|fields| fields.shared.move_limit.as_ref()) {
            Some(query) => query.put_or_unset(&mut own, limit.clone())?,
            None if limit.is_null() => _ = own.as_object_mut()?.shift_remove(MOVE_LIMIT.name),
            None if self.is_native || !whole.move_limit.is_null() => {
                own.as_object_mut()?.insert(MOVE_LIMIT.name.into(), limit.clone());
            }
            None => return None,
        }
        Some(own)
    }

    /// Reads a changed native form into an entry, just as it would be read from its file.
    pub(super) fn read_whole(
        &self,
        whole: &Whole,
        native: &Value,
        entry: &mut Entry,
        settings: &PackSettings,
    ) -> Result<(), Problem> {
        let refusal = |facts: &str| Problem::new(Code::BadField, 1, facts);
        let own = self
            .whole_level(whole, native, settings)
            .ok_or_else(|| refusal("its file has no place for a move limit."))?;
        let file = (native[self.game.layout()] == whole.level).then_some(&*whole.file);
        entry.id.clone_from(&whole.id);
        let read = with_document(&json!([own, self.above]), |both| {
            let (level, above) = both.elements().next().zip(both.elements().nth(1))?;
            Some(self.reader(&Above::as_seen(above).ok()?, settings)?.read(
                level,
                file,
                entry,
                &mut settings.remarks(),
            ))
        });
        read.flatten().unwrap_or_else(|| Err(refusal("the level is nested too deeply.")))
    }
}
