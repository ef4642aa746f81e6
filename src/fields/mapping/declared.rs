//! Maps each declared field by its type, from the key of `[pack.fields]` that has its name.

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::found::{Found, is_blank};
use super::owner::Owner;
use super::query::{Query, Segment};
use super::source::{Source, member_types};
use super::unread::Routes;
use crate::doc::{Builder, Kind, Node};
use crate::fields::field::{Field, Scope, Type};
use crate::fields::schema::Properties;
use crate::finding::{Code, Problem};
use crate::words;

/// The keys of `[pack.fields]` that belong to one game.
pub type Keys = serde_json::Map<String, Value>;

/// Native fields, each with its value.
pub type Mapped<'a> = Vec<(&'static str, Found<'a>)>;

/// The fields that the config gives a source.
#[derive(Default)]
pub struct Sources {
    pub all: Vec<(Field, Source)>,
    /// A word stays as the studio spells it, rather than as we do. Stored hashes depend on which.
    pub keeps_spelling: bool,
}

/// The keys that some fields take. `layout` is the field that lists the parts.
pub fn schema(fields: &[Field], layout: &str, generator: &mut SchemaGenerator) -> Properties {
    let table = crate::fields::schema::properties::<Source>(generator);
    let path = generator.subschema_for::<Query>();
    let closed = |keys: Properties| json!({"anyOf": [path, crate::fields::schema::object(keys)]});
    generator.definitions_mut().insert("Source".into(), closed(table.clone()));
    let plain = json!({"$ref": "#/definitions/Source"});
    let key = |field: &Field| {
        let members: Properties =
            member_types(field.kind).iter().map(|it| (it.0.into(), plain.clone())).collect();
        let mut schema = match members.is_empty() {
            true => json!({"allOf": [plain]}),
            false => closed(members.into_iter().chain(table.clone()).collect()),
        };
        let start = if field.scope == Scope::Part { &format!("one of the {layout}") } else { "a level" };
        schema["description"] = format!("In {start}. {}", field.about).into();
        (field.name.into(), schema)
    };
    fields.iter().map(key).collect()
}

impl Sources {
    pub fn read(keys: &Keys, fields: &[Field]) -> Result<Sources, serde_json::Error> {
        let mut sources = Sources::default();
        for field in fields {
            if let Some(given) = keys.get(field.name) {
                sources.all.push((*field, Source::read(given, field, field.kind)?));
            }
        }
        Ok(sources)
    }

    pub fn get(&self, name: &str) -> Option<&Source> {
        self.all.iter().find(|(field, _)| field.name == name).map(|(_, source)| source)
    }

    pub fn in_level(&self) -> impl Iterator<Item = &(Field, Source)> {
        self.all.iter().filter(|(field, _)| field.scope != Scope::Part)
    }

    pub fn in_part(&self) -> impl Iterator<Item = &(Field, Source)> {
        self.all.iter().filter(|(field, _)| field.scope == Scope::Part)
    }

    pub fn write_level(&self, level: &mut Owner, native: &mut Builder) -> Result<(), Problem> {
        write(&self.map(self.in_level(), level)?, native);
        Ok(())
    }

    /// A part's other fields are up to its game.
    pub fn mechanics_of_part<'a>(&self, part: &mut Owner<'a, '_, '_>) -> Result<Mapped<'a>, Problem> {
        self.map(self.in_part().filter(|(field, _)| field.is_mechanic), part)
    }

    fn map<'s, 'a>(
        &self,
        sources: impl Iterator<Item = &'s (Field, Source)>,
        owner: &mut Owner<'a, '_, '_>,
    ) -> Result<Mapped<'a>, Problem> {
        let mut mapped = Vec::new();
        for (field, source) in sources {
            let mut reader = Reader { field, keeps_spelling: self.keeps_spelling, owner };
            mapped.extend(reader.value(field.kind, source)?.map(|value| (field.name, value)));
        }
        Ok(mapped)
    }

    /// `parts` has the way to each place that a part can have.
    pub fn add_routes(&self, parts: &[Vec<Segment>], routes: &mut Routes) {
        self.in_level().for_each(|(_, source)| source.add_routes(&[Vec::new()], routes));
        self.in_part().for_each(|(_, source)| source.add_routes(parts, routes));
    }

    pub fn spelled(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        for (field, source) in &self.all {
            lines.extend(source.spelled().into_iter().map(|line| (field.name, line)));
            if !source.members.is_empty()
                || (field.scope == Scope::Part && !member_types(field.kind).is_empty())
            {
                lines.push((field.name, Vec::from_iter(source.members.keys().copied()).join(" ")));
            }
        }
        lines
    }
}

pub fn write(mapped: &Mapped, native: &mut Builder) {
    for (name, value) in mapped {
        native.at(value.node()).key(name).copy(value.node());
    }
}

/// Of one field. What it gives has the shortest native form, and is `None` where the field isn't set.
struct Reader<'r, 'a, 'v, 'o> {
    field: &'r Field,
    keeps_spelling: bool,
    owner: &'r mut Owner<'a, 'v, 'o>,
}

type Read<'a> = Result<Option<Found<'a>>, Problem>;

impl<'a> Reader<'_, 'a, '_, '_> {
    fn origin(&self) -> Node<'a> {
        self.owner.own.unwrap_or(self.owner.level).node
    }

    fn value(&mut self, kind: Type, source: &Source) -> Read<'a> {
        let key = self.field.name;
        // An entry of a list of mechanics that no filter picks is a mechanic too.
        let is_in_a_list = self.field.scope == Scope::Part || matches!(kind, Type::List(..));
        if let Some(path) = source.path.as_ref().filter(|_| self.field.is_mechanic && is_in_a_list) {
            for start in self.owner.starts(key, source)? {
                self.owner.usage.expect_all_picked(start, path);
            }
        }
        let is_spread = !source.members.is_empty();
        match kind {
            Type::Word(_) if is_spread => self.flagged_word(source),
            Type::Object(_) if is_spread => self.spread_object(source),
            Type::List(..) if is_spread => self.spread_list(source),
            Type::List(entry, _) => {
                let entries = self.owner.entries(key, source)?;
                self.list(*entry, entries)
            }
            Type::Any if source.path.as_ref().is_some_and(Query::picks_entries) => {
                let entries = self.owner.entries(key, source)?;
                Ok(Some(list_of(self.origin(), &entries)))
            }
            _ => self.owner.one(key, Some(source))?.map_or(Ok(None), |found| self.converted(kind, found)),
        }
    }

    /// The studio has a flag for each word.
    fn flagged_word(&mut self, source: &Source) -> Read<'a> {
        let mut set = Vec::new();
        for (&word, (_, flag)) in &source.members {
            if let Some((own, path)) =
                self.owner.own.zip(flag.path.as_ref()).filter(|_| flag.beside.is_none())
            {
                self.owner.usage.expect_all_picked(own, path);
            }
            if self.owner.flag(self.field.name, flag, &format!("its mark of a {word}"))? {
                set.push(word);
            }
        }
        if set.len() > 1 {
            let problem = self
                .origin()
                .problem(Code::BadField, format!("it is marked as {}.", words::list(&set, "and")));
            return Err(problem.advise(format!("Give it one {}.", self.field.name)));
        }
        Ok(set.pop().map(|word| Found::meaning(self.origin(), word)))
    }

    fn spread_object(&mut self, source: &Source) -> Read<'a> {
        let mut members = Vec::new();
        for (&name, (kind, member)) in &source.members {
            let value = self.value(*kind, member)?;
            members.extend(value.and_then(|value| self.as_member(*kind, value)).map(|value| (name, value)));
        }
        Ok(object_of(self.origin(), members))
    }

    fn spread_list(&mut self, source: &Source) -> Read<'a> {
        let (Some(own), Some(path)) = (self.owner.own, &source.path) else { return Ok(None) };
        let mut objects = Vec::new();
        for entry in self.owner.usage.entries(own, self.field.name, path) {
            self.owner.own = Some(entry);
            objects.extend(self.spread_object(source)?);
        }
        self.owner.own = Some(own);
        Ok((!objects.is_empty()).then(|| list_of(own.node, &objects)))
    }

    fn list(&self, entry: Type, found: Vec<Found<'a>>) -> Read<'a> {
        let entries = found.into_iter().filter_map(|found| self.converted(entry, found).transpose());
        let entries: Vec<Found> = entries.collect::<Result<_, _>>()?;
        Ok((!entries.is_empty()).then(|| list_of(self.origin(), &entries)))
    }

    /// The native reader takes a value of another type for a field of the studio's own. Here the user has said what
    /// the field is, so such a value is an error.
    fn converted(&self, kind: Type, found: Found<'a>) -> Read<'a> {
        let key = self.field.name;
        match (kind, found, self.owner.parts) {
            (Type::Word(_) | Type::Color | Type::Part | Type::Object(_) | Type::List(..), found, _)
                if is_blank(found.node()) =>
            {
                Ok(None)
            }
            (Type::Color, found, Some(parts)) => parts.color(found, &format!("the color in {key}")),
            (Type::Part, found, Some(parts)) => {
                Ok(Some(Found::meaning(self.origin(), &parts.label(parts.index_of(found.node())?))))
            }
            (Type::Word(words), found, _) if !self.keeps_spelling => {
                let word = found.node().choice(key, &Vec::from_iter(words.iter().map(|it| (it.0, it.0))));
                let example = format!(
                    "{key} = {{ path = \"...\", values = {{ 1 = \"{}\" }}, none = [0] }}",
                    words[words.len() - 1].0
                );
                let word = word
                    .map_err(|it| it.advise_further(&format!("Or say what your values mean: {example}.")))?;
                Ok(Some(Found::meaning(self.origin(), word)))
            }
            (Type::List(entry, _), Found::Given(list), _) if list.kind() == Kind::List => {
                self.list(*entry, list.elements().map(Found::Given).collect())
            }
            (Type::List(entry, _), found, _) => self.list(*entry, vec![found]),
            (Type::Object(members), found, _) => self.object(members, found),
            (_, found, _) => Ok(Some(found)),
        }
    }

    fn object(&self, members: &'static [Field], found: Found<'a>) -> Read<'a> {
        let not_ours = || {
            let (key, names) = (self.field.name, words::list(members.iter().map(|it| it.name), "or"));
            let facts =
                format!("{key} is {}, which doesn't say what each value is.", found.node().describe());
            let advice = format!(
                "Give {key} a table with a path for {names}, as in {{ {} = \"$.yours\" }}.",
                members[0].name
            );
            found.node().problem(Code::BadField, facts).advise(advice)
        };
        let Found::Given(object) = found else { return Err(not_ours()) };
        if object.kind() != Kind::Object {
            return Err(not_ours());
        }
        let mut mapped = Vec::new();
        for (key, value) in object.members() {
            let member = members.iter().find(|member| member.name == key).ok_or_else(not_ours)?;
            let value = self.converted(member.kind, Found::Given(value))?;
            mapped.extend(
                value.and_then(|value| self.as_member(member.kind, value)).map(|value| (member.name, value)),
            );
        }
        Ok(object_of(object, mapped))
    }

    /// Engines save 0 for a count that doesn't apply.
    fn as_member(&self, kind: Type, value: Found<'a>) -> Option<Found<'a>> {
        match (kind, value.node().as_whole()) {
            (Type::Whole(..) | Type::Size(..), Some(0)) => None,
            (Type::Whole(..) | Type::Size(..), None) if is_blank(value.node()) => None,
            (Type::Whole(..) | Type::Size(..), Some(count)) => {
                Some(Found::built(self.origin(), |it| it.number(count as usize)))
            }
            _ => Some(value),
        }
    }
}

fn list_of<'a>(origin: Node<'a>, entries: &[Found]) -> Found<'a> {
    Found::built(origin, |list| list.list(|list| entries.iter().for_each(|entry| list.copy(entry.node()))))
}

fn object_of<'a>(origin: Node<'a>, members: Mapped) -> Option<Found<'a>> {
    (!members.is_empty())
        .then(|| Found::built(origin, |object| object.object(|object| write(&members, object))))
}
