//! The config that `init` makes or adds to. Whatever is in it stays, comments included.

use std::path::Path;

use toml_edit::{DocumentMut, Item};

use crate::Error;
use crate::change::write::expect_writable;
use crate::config::{Config, PackSettings, SharedFields, with_plain_spaces};
use crate::fields::inference::{Draft, Table};
use crate::fields::{Scope, schema};
use crate::files::{self, Text, Worth};
use crate::puzzle::{AnyGame, Games};
use crate::words::{Shown, capitalized};

const HEADING: &str = "# Written by `levelaudit init`. docs/config.md describes every key.\n";

pub struct ConfigFile<'a> {
    path: &'a Path,
    games: &'a Games,
    original: Option<Text>,
    pub packs: Vec<PackSettings>,
    document: DocumentMut,
    is_changed: bool,
    /// The name and the text of each new pack.
    added: Vec<(String, String)>,
}

impl<'a> ConfigFile<'a> {
    pub fn open(path: &'a Path, games: &'a Games) -> Result<Self, Error> {
        let original = path.symlink_metadata().ok().map(|_| Text::open(path)).transpose();
        let original = original.map_err(|it| Error::config(format!("{}: {}", path.shown(), it.message())))?;
        let text = original.as_ref().map_or(HEADING, |it| &it.content);
        let packs = Config::parse(text, path, games)?.into_packs();
        let document = with_plain_spaces(text).parse().map_err(Error::cannot("change", path))?;
        Ok(ConfigFile { path, games, original, packs, document, is_changed: false, added: Vec::new() })
    }

    /// The indexes of the packs that a real path stands for, and whether it holds nothing else.
    pub fn packs_at(&self, real: &Path) -> (Vec<usize>, bool) {
        let roots: Vec<_> = self.packs.iter().map(|pack| files::real(&pack.path)).collect();
        let holds_it = |&index: &usize| {
            let inside = real.strip_prefix(&roots[index]);
            inside.is_ok_and(|inside| !inside.ancestors().any(|it| self.packs[index].exclude.is_match(it)))
        };
        let holder = (0..roots.len()).filter(holds_it).max_by_key(|&index| roots[index].components().count());
        let meant = (0..roots.len()).filter(|&index| Some(index) == holder || roots[index].starts_with(real));
        (meant.collect(), holder.is_some())
    }

    pub fn draft(&self, index: usize) -> Draft {
        let config: toml::Table = self.document.to_string().parse().unwrap_or_default();
        config.get("pack").and_then(|packs| packs.get(index)?.as_table()).map(Draft::of).unwrap_or_default()
    }

    /// Writes only what differs between the two drafts.
    pub fn change(&mut self, index: usize, before: &Draft, after: &Draft) {
        let pack = &mut self.document["pack"][index];
        for old in before
            .settled()
            .filter(|old| after.settled().all(|new| (new.table, &new.key) != (old.table, &old.key)))
        {
            table_in(pack, old.table).as_table_like_mut().and_then(|table| table.remove(&old.key));
            self.is_changed = true;
        }
        for new in after.settled() {
            let is_old = before
                .settled()
                .any(|old| (old.table, &old.key, &old.value) == (new.table, &new.key, &new.value));
            let Some(mut value) = new.toml_value().parse::<toml_edit::Value>().ok().filter(|_| !is_old)
            else {
                continue;
            };
            let slot = &mut table_in(pack, new.table)[&*new.key];
            if let Some(old) = slot.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *slot = value.into();
            self.is_changed = true;
        }
    }

    /// A pack gets a number if another has its name.
    pub fn with_free_name(&self, draft: &Draft) -> Draft {
        let wanted = draft.texts("name").concat();
        let is_free = |name: &String| {
            self.packs.iter().all(|pack| pack.name != *name)
                && self.added.iter().all(|(other, _)| other != name)
        };
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        draft.with(Table::Pack, "name", [wanted.clone()].into_iter().chain(numbered).find(is_free))
    }

    pub fn add(&mut self, draft: &Draft, text: &str) {
        self.added.push((draft.texts("name").concat(), text.into()));
    }

    pub fn save(self) -> Result<(), Error> {
        if !self.is_changed && self.added.is_empty() {
            return Ok(());
        }
        let mut text = self.document.to_string().replace("\r\n", "\n");
        for (_, pack) in &self.added {
            text = format!("{}\n\n{pack}", text.trim_end());
        }
        Config::parse(&text, self.path, self.games)?;
        if files::digest(self.path) != self.original.as_ref().map(Text::digest) {
            return Err(Error::cannot("write", self.path)("it has changed meanwhile. Run init again."));
        }
        expect_writable([self.path])?;
        let bytes = match &self.original {
            Some(original) if original.content.contains("\r\n") => {
                original.encode_like(&text.replace('\n', "\r\n"))
            }
            Some(original) => original.encode_like(&text),
            None => text.into(),
        };
        files::replace(self.path, Worth::Precious, |out| out.write_all(&bytes))
            .map_err(Error::cannot("write", self.path))
    }
}

fn table_in(pack: &mut Item, table: Table) -> &mut Item {
    let Some(key) = table.key() else { return pack };
    let empty = if pack.is_table() { toml_edit::table() } else { toml_edit::InlineTable::new().into() };
    pack[key].or_insert(empty)
}

/// A pack's part of the config. Each line of its mapping has the first sentence of what the schema says of the key.
pub fn text_of(draft: &Draft, game: &AnyGame) -> String {
    let generator = &mut schema::generator();
    let mut keys = schema::declared(&game.shapes.sourced(&game.fields));
    keys.extend(
        game.shapes.own_schema(generator).into_iter().chain(schema::properties::<SharedFields>(generator)),
    );
    keys.extend(schema::declared(game.fields.iter().filter(|field| field.scope == Scope::Cell)));
    draft.toml(&|line| {
        let about = keys
            .get(&line.key)
            .filter(|_| line.table == Table::Fields)
            .and_then(|it| it["description"].as_str());
        let comment = line.reason.or_else(|| about?.split(". ").next())?.trim_end_matches('.');
        (!comment.is_empty()).then(|| capitalized(comment).replace('\n', " "))
    })
}
