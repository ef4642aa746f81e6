//! Lays the library's events out as a document. A file of several documents is a list of them.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use saphyr_parser::{Event, ScalarStyle, StrInput};

use super::cursor::Cursor;
use super::packed::Packing;
use super::{dialect, scalar, unity};
use crate::doc::alias::Aliases;
use crate::doc::tree::{self, Tree};
use crate::doc::{Document, Kind, Literal};
use crate::finding::{Code, Problem};
use crate::words;

pub fn parse<'a>(source: &'a str, packed: &BTreeMap<String, Packing>) -> Result<Document<'a>, Problem> {
    let standard = dialect::standard(source);
    let mut parser = Parser {
        // Unity declares its tags once for all documents.
        events: saphyr_parser::Parser::new_from_str(&standard).keep_tags(true),
        cursor: Cursor { source, at: 0 },
        tree: Tree::new(source),
        packed,
        aliases: Aliases::called("aliases"),
        numbers: HashMap::new(),
    };
    parser.documents()?;
    let mut document = parser.tree.document;
    let count = document.root().elements().count();
    if count == 0 {
        return Err(tree::empty_file());
    }
    unity::unwrap(&mut document);
    // The first token is the list of documents, which a single one does without.
    document.root = document.root.max(u32::from(count == 1));
    Ok(document)
}

struct Parser<'a, 'p> {
    events: saphyr_parser::Parser<'p, StrInput<'p>>,
    cursor: Cursor<'a>,
    tree: Tree<'a>,
    packed: &'p BTreeMap<String, Packing>,
    aliases: Aliases,
    /// Where each unpacked number is stored, so that it is stored once.
    numbers: HashMap<i32, u32>,
}

impl<'p> Parser<'_, 'p> {
    fn next(&mut self) -> Result<Event<'p>, Problem> {
        match self.events.next_event() {
            None => Ok(Event::StreamEnd),
            Some(Ok((event, _))) => Ok(event),
            Some(Err(error)) => {
                let last_line = self.tree.line_at(self.cursor.source.trim_end().len());
                let line = last_line.min(error.marker().line() as u32);
                let Cursor { source, at } = self.cursor;
                let (offset, facts, advice) = match (error.info(), source.find(":\u{a0}")) {
                    ("recursion limit exceeded", _) => {
                        return Err(self.tree.too_deep(self.cursor.next_start()));
                    }
                    // The library points at the value before it.
                    (info, _) if info.ends_with("found a tab") => {
                        let tab = at + source[at..].find("\n\t").map_or(0, |at| at + 1);
                        (tab, "a line is indented with a tab.", "Indent YAML with spaces.")
                    }
                    (_, Some(colon)) => {
                        (colon, "a no-break space follows a colon.", "Make it a plain space.")
                    }
                    (info, None) => {
                        let facts = format!("{}.", words::printable(info));
                        return Err(Problem::new(Code::Unreadable, line, facts).advise("Make it valid YAML."));
                    }
                };
                Err(self.tree.unreadable(offset, facts).advise(advice))
            }
        }
    }

    fn documents(&mut self) -> Result<(), Problem> {
        self.tree.open(Kind::List, 0)?;
        loop {
            match self.next()? {
                Event::StreamEnd => return self.tree.close(self.cursor.source.len()),
                Event::DocumentStart(_) => self.cursor.enter_document(),
                Event::StreamStart | Event::DocumentEnd => {}
                // A last `---` starts a document with nothing in it.
                Event::Scalar(text, ScalarStyle::Plain, 0, None) if text.is_empty() => {}
                first => self.document(first)?,
            }
        }
    }

    fn document(&mut self, first: Event<'p>) -> Result<(), Problem> {
        let index = self.tree.document.tokens.len();
        self.value(first, None)?;
        if dialect::is_stand_in(self.tree.node(index)) {
            self.tree.document.tokens.truncate(index);
            self.aliases.forget_anchors();
        }
        Ok(())
    }

    fn skip_properties(&mut self, anchor: usize, has_tag: bool) {
        for is_there in [anchor != 0, has_tag] {
            if is_there {
                self.cursor.name();
                self.cursor.leave_stripped_header();
            }
        }
    }

    fn value(&mut self, first: Event<'p>, packing: Option<(&str, Packing)>) -> Result<(), Problem> {
        let index = self.tree.document.tokens.len();
        let anchor = match &first {
            Event::Scalar(_, _, anchor, tag)
            | Event::SequenceStart(anchor, tag)
            | Event::MappingStart(anchor, tag) => {
                self.skip_properties(*anchor, tag.is_some());
                *anchor
            }
            _ => 0,
        };
        match first {
            Event::Scalar(text, style, _, tag) => {
                let span = self.cursor.scalar(&text, style);
                let is_text = style != ScalarStyle::Plain
                    || tag.is_some_and(|tag| tag.is_yaml_core_schema() && tag.suffix == "str");
                match packing {
                    Some((key, packing)) => self.unpack(key, packing, &text, span)?,
                    None if is_text => _ = self.tree.scalar(Kind::Text, span, &text)?,
                    None => _ = self.tree.scalar(scalar::kind_of(&text), span, &text)?,
                }
            }
            Event::SequenceStart(..) => self.list()?,
            Event::MappingStart(..) => self.object()?,
            Event::Alias(anchor) => _ = self.aliases.expand(anchor, self.cursor.name(), &mut self.tree)?,
            _ => return Err(self.refuse("a value is missing.", "Make it valid YAML.")),
        }
        self.aliases.anchor(anchor, index);
        Ok(())
    }

    fn refuse(&mut self, facts: &str, advice: &str) -> Problem {
        self.tree.unreadable(self.cursor.next_start(), facts).advise(advice)
    }

    fn list(&mut self) -> Result<(), Problem> {
        self.tree.open(Kind::List, self.cursor.next_start())?;
        let has_brackets = self.cursor.take("[");
        loop {
            let event = self.next()?;
            if has_brackets {
                self.cursor.take(",");
            }
            if event == Event::SequenceEnd {
                break;
            }
            if !has_brackets {
                self.cursor.take("-");
            }
            self.value(event, None)?;
        }
        if has_brackets {
            self.cursor.take("]");
        }
        self.close()
    }

    fn close(&mut self) -> Result<(), Problem> {
        self.tree.close(self.cursor.at)
    }

    fn object(&mut self) -> Result<(), Problem> {
        let index = self.tree.open(Kind::Object, self.cursor.next_start())?;
        let has_brackets = self.cursor.take("{");
        let mut merged = Vec::new();
        loop {
            let event = self.next()?;
            if has_brackets {
                self.cursor.take(",");
            }
            if event == Event::MappingEnd {
                break;
            }
            self.cursor.take_spaced("?");
            let Event::Scalar(key, style, anchor, tag) = event else {
                return Err(self.refuse("a key is a list, an object or an alias.", "Make it a name."));
            };
            if key.is_empty() && style == ScalarStyle::Plain {
                return Err(self.refuse("a colon has no key before it.", "Add one."));
            }
            self.skip_properties(anchor, tag.is_some());
            let span = self.cursor.scalar(&key, style);
            let first = self.next()?;
            self.cursor.take(":");
            if key == "<<" && style == ScalarStyle::Plain {
                self.merge_sources(first, &mut merged)?;
                continue;
            }
            let key_index = self.tree.scalar(Kind::Text, span, &key)?;
            self.aliases.anchor(anchor, key_index);
            self.value(first, self.packed.get(&*key).map(|&packing| (&*key, packing)))?;
        }
        if has_brackets {
            self.cursor.take("}");
        }
        self.aliases.merge(index, merged, &mut self.tree)?;
        self.close()
    }

    /// The value of `<<`: an alias, or a list of them.
    fn merge_sources(
        &mut self,
        first: Event<'p>,
        sources: &mut Vec<(usize, Range<usize>)>,
    ) -> Result<(), Problem> {
        let is_list = first == Event::SequenceStart(0, None);
        let has_brackets = is_list && self.cursor.take("[");
        let mut event = if is_list { self.next()? } else { first };
        while event != Event::SequenceEnd {
            if is_list {
                self.cursor.take(if has_brackets { "," } else { "-" });
            }
            let Event::Alias(anchor) = event else {
                return Err(self.refuse("`<<` merges something other than an alias.", "Write the keys out."));
            };
            sources.push((anchor, self.cursor.name()));
            event = if is_list { self.next()? } else { Event::SequenceEnd };
        }
        if has_brackets {
            self.cursor.take(",");
            self.cursor.take("]");
        }
        Ok(())
    }

    fn unpack(&mut self, key: &str, packing: Packing, hex: &str, span: Range<usize>) -> Result<(), Problem> {
        let spelled = &self.cursor.source[span.clone()];
        let (Some(elements), Some(offset)) = (packing.unpack(hex), spelled.find(hex)) else {
            let facts = format!(
                "{} is {}, which isn't a packed {} array: that has {} hex digits for each element.",
                words::quote(key),
                words::quote(hex),
                packing.spelled(),
                packing.digits()
            );
            let advice = "Restore it, or correct packed under [pack.fields].";
            return Err(self.tree.unreadable(span.start, facts).advise(advice));
        };
        self.tree.open(Kind::List, span.start)?;
        for (start, number) in (span.start + offset..).step_by(packing.digits()).zip(elements) {
            let index = self.tree.push(Kind::Number, start..start + packing.digits())?;
            let Document { tokens, stored, .. } = &mut self.tree.document;
            tokens[index].literal = Literal::Stored;
            tokens[index].link = *self.numbers.entry(number).or_insert_with(|| {
                stored.push(number.to_string());
                stored.len() as u32 - 1
            });
        }
        self.close()
    }
}
