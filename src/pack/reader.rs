//! Reads one level of a file into an entry.

use std::sync::Arc;

use super::labels::{self, SHARED_FIELDS};
use super::mapping::Mapper;
use super::opaque::{OpaqueReader, is_beyond_our_rules};
use super::walk::stem;
use super::{Entry, LevelFile, Witness, content_hash};
use crate::config::Fields;
use crate::doc::{Kind, Node};
use crate::fields::Remarks;
use crate::finding::{Code, Problem};
use crate::puzzle::AnyGame;
use crate::words::{self, composed};

/// In values. Far above any real level, and low enough that every thread can hold one.
const LARGEST_LEVEL: usize = 300_000;
/// In one file. No report shows more.
const MOST_PORTRAITS: usize = 10_000;

impl Entry {
    pub fn read(file: &LevelFile, ordinal: usize) -> Entry {
        let (settings, level) = (file.settings, file.split.levels[ordinal]);
        let own_game = settings.games.of_level(level);
        let for_engine = file.opaque_reader(own_game);
        if let Some(reader) = for_engine.as_ref().filter(|_| file.games()[own_game].id.is_engine) {
            let entry = Entry::read_opaque(file, ordinal, reader);
            // A file that is in no shape of ours is written to only where it has a place for a win.
            let has_place = level.members().any(|(key, _)| key == "witness");
            return Entry { is_native: entry.is_native && has_place, ..entry };
        }
        let mut entry = Entry::read_with(file, ordinal, |entry, remarks| match &settings.fields {
            None => entry.read_native(level, file, remarks),
            Some(fields) => entry.read_mapped(level, fields, file, remarks),
        });
        let Some(reader) = for_engine else { return entry };
        if entry.problems.iter().any(is_beyond_our_rules) && reader.engine.can_solve() {
            let opaque = Entry::read_opaque(file, ordinal, &reader);
            return Entry { is_native: opaque.is_native && entry.is_native, usage: entry.usage, ..opaque };
        }
        entry.understudy =
            entry.puzzle.as_ref().map(|_| reader.understudy(level, &file.path_for_engine(), &entry).into());
        entry
    }

    fn read_with(
        file: &LevelFile,
        ordinal: usize,
        read: impl FnOnce(&mut Entry, &mut Remarks) -> Result<(), Problem>,
    ) -> Entry {
        let LevelFile { source, settings, split, .. } = file;
        let level = split.levels[ordinal];
        let name = composed(stem(&source.relative));
        let mut entry = Entry {
            line: level.line(),
            ordinal,
            id: if split.is_list { format!("{name}#{}", ordinal + 1) } else { name.into() },
            is_draft: source.holds_drafts(settings),
            ..Entry::blank(Arc::clone(source), file.games()[settings.games.default].id)
        };
        let mut remarks = settings.remarks();
        let read = if level.size() > LARGEST_LEVEL {
            let facts = format!("the level is past the limit of {LARGEST_LEVEL} values.");
            Err(level.problem(Code::TooLarge, facts).advise("Shrink it."))
        } else {
            read(&mut entry, &mut remarks)
        };
        entry.problems.append(&mut remarks.problems);
        let advised =
            |problem: Problem| problem.advise_further(&level.advice_on_format().unwrap_or_default());
        entry.problems.splice(..0, read.err().map(advised));
        entry
    }

    fn read_opaque(file: &LevelFile, ordinal: usize, reader: &OpaqueReader) -> Entry {
        let (settings, level) = (file.settings, file.split.levels[ordinal]);
        Entry::read_with(file, ordinal, |entry, remarks| {
            entry.is_native =
                settings.fields.is_none() && settings.reader.is_none() && !level.is_in_typed_file();
            let inherited = settings.games.of_engine().map(|index| file.inherited(index));
            entry.inherited = inherited.map(|it| it.by(level, reader.game)).unwrap_or_default();
            reader.read(level, Some(&file.path_for_engine()), entry, remarks)
        })
    }

    fn read_native(&mut self, level: Node, file: &LevelFile, remarks: &mut Remarks) -> Result<(), Problem> {
        labels::read(level, self);
        let games = &file.settings.games;
        let game = match level.get("game") {
            Some(name) => {
                games.find(&name.name("game")?).map_err(|it| Problem { line: name.line(), ..it })?
            }
            None => games.default,
        };
        self.read_content(level, game, file, remarks)
    }

    fn read_mapped(
        &mut self,
        level: Node,
        fields: &Fields,
        file: &LevelFile,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let index = file.settings.games.of_level(level);
        let mapper = Mapper {
            fields,
            game: &file.games()[index],
            mapping: &*fields.by_game[index],
            routes: file.routes(fields, index),
            above: &file.above,
            entry: self,
            remarks,
        };
        let (native, is_whole) = mapper.map(level);
        labels::read(native.root(), self);
        self.is_native = false;
        if is_whole.as_ref().is_err_and(|problem| problem.code == Code::Unsupported) {
            // There is no telling which of its fields matter, so the hash covers it as its file has it.
            (self.game, self.own_game) = (file.games()[index].id, file.games()[index].name());
            self.hash = self.hash.or(Some(content_hash(level)?));
            self.inherited = file.inherited(index).clone();
        }
        is_whole?;

        // What a path has led to is ours, even if the studio has a field of the same name to ignore.
        let mut ignored = file.settings.ignored().to_vec();
        ignored.retain(|name| !fields.has_key(name));
        let mut on_native = Remarks::new(&ignored, true);
        let read = self.read_content(native.root(), index, file, &mut on_native);
        for problem in on_native.problems {
            if problem.field.as_deref().is_some_and(|field| fields.has_key(field)) {
                self.puzzle = None;
                let advice = "Correct it, or list it under none in that key's table under [pack.fields].";
                return Err(Problem { code: Code::BadField, field: None, ..problem }.advise(advice));
            }
            remarks.push(problem);
        }
        read
    }

    fn read_content(
        &mut self,
        given: Node,
        index: usize,
        file: &LevelFile,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let game = &file.games()[index];
        (self.game, self.own_game) = (game.id, game.name());
        let adopted = game.shapes.adopt(given)?;
        self.is_native &= adopted.is_none() && !given.is_in_typed_file() && file.settings.reader.is_none();
        let level = adopted.as_ref().map_or(given, |native| native.root());
        if level.get(game.layout()).is_none() {
            return Err(not_a_level(level, game.layout(), file.games()));
        }

        let draft: &[&str] = if labels::draft_mark(level).is_some() { &["draft"] } else { &[] };
        let own_stars = labels::stars(level).filter(|_| !remarks.is_ignored("stars"));
        let stars: &[&str] = if own_stars.is_some() { &["stars"] } else { &[] };
        self.stars.extend(own_stars.into_iter().flatten());
        remarks.unknown_fields(
            level,
            &[SHARED_FIELDS, draft, stars, &game.level_keys, level.bookkeeping_keys()],
        );
        let read = game.read(level, remarks);
        if read.as_ref().is_err_and(|problem| problem.code == Code::TooLarge) {
            return read.map(drop);
        }
        // An invalid level still has a hash, so that it isn't taken for a released one that is gone.
        self.inherited = file.inherited(index).by(level, game);
        let hash = content_hash(level);
        self.hash = hash.as_ref().ok().copied();
        if read.is_err() && self.ordinal < MOST_PORTRAITS {
            self.portrait = game.portray(level).map(Box::new);
        }
        let puzzle = read?;
        hash?;
        let read_witness = |node, what: &str| Witness::read(node, what, &*puzzle);
        self.witness = labels::optional(level, "witness", &mut self.problems, read_witness).flatten();
        self.puzzle = Some(puzzle);
        Ok(())
    }
}

fn not_a_level(level: Node, main_field: &str, games: &[AnyGame]) -> Problem {
    if level.kind() != Kind::Object {
        return level.should_be("the level", &format!("an object with \"{main_field}\""));
    }
    let keys = level.members().map(|(key, _)| key).take(100).filter(|&key| key != main_field);
    let advice = if let Some(other) = games.iter().find(|game| level.get(game.layout()).is_some()) {
        format!("If it is a {0} level, give it or its pack game = \"{0}\".", other.name())
    } else if let Some(near) = words::nearest(main_field, keys) {
        format!("Is {} meant to be it?", words::quote(near))
    } else {
        "For levels in a shape of your own, run `levelaudit init`; exclude a file that has none.".into()
    };
    level.problem(Code::BadField, format!("the level has no \"{main_field}\".")).advise(advice)
}
