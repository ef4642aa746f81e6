//! Reads values the way people type them (`4`, `4.0`, `"4"`), with a `bad-field` for the rest.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Kind, LARGEST_EXACT, Node};
use crate::finding::{Code, Problem};
use crate::words;

impl<'a> Node<'a> {
    pub(crate) fn problem(self, code: Code, facts: impl Into<String>) -> Problem {
        Problem::new(code, self.line(), facts)
    }

    /// A `bad-field` that says what `what` is and what it should be.
    pub fn should_be(self, what: &str, wanted: &str) -> Problem {
        self.problem(Code::BadField, format!("{what} is {}.", self.describe()))
            .advise(format!("Make it {wanted}."))
    }

    pub(crate) fn describe(self) -> String {
        match self.kind() {
            Kind::Null => "null".into(),
            Kind::Bool(value) => value.to_string(),
            Kind::Number => words::clip(self.literal()).into(),
            Kind::Text => words::quote(self.literal()),
            Kind::List => format!("a list of {}", self.elements().count()),
            Kind::Object => "an object".into(),
        }
    }

    /// A number, or a text that spells one.
    pub fn as_number(self) -> Option<f64> {
        self.as_literal()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The same, if it is whole and not negative.
    pub fn as_whole(self) -> Option<u64> {
        let exact = |number: &f64| number.fract() == 0.0 && (0.0..=LARGEST_EXACT as f64).contains(number);
        let typed = self.as_literal()?.trim();
        typed.parse().ok().or_else(|| self.as_number().filter(exact).map(|number| number as u64))
    }

    /// Text without the spaces around it, or a number in its shortest form: `1`, `1.0` and `" 1"` are one name.
    pub fn as_name(self) -> Option<Cow<'a, str>> {
        let is_integer = |text: &str| {
            let digits = text.strip_prefix('-').unwrap_or(text);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let text = self.as_literal()?;
        if is_integer(text) {
            return Some(text.into());
        }
        let text = text.trim();
        match text.split_once('.') {
            Some((whole, "0" | "00")) if is_integer(whole) => Some(whole.into()),
            _ if self.kind() == Kind::Text || is_integer(text) => Some(words::composed(text)),
            _ => self.as_number().map(|number| number.to_string().into()),
        }
    }

    /// True or false, however the file spells it.
    pub fn as_flag(self) -> Option<bool> {
        match (self.kind(), self.as_text().map(str::trim)) {
            (Kind::Bool(value), _) => Some(value),
            (_, Some(text)) if text.eq_ignore_ascii_case("true") => Some(true),
            (_, Some(text)) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => self.as_number().map(|number| number != 0.0),
        }
    }

    pub(crate) fn whole(self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Problem> {
        let (low, high) = (*range.start(), *range.end());
        match self.as_whole() {
            Some(number) if (low.into()..=high.into()).contains(&number) => Ok(number as u32),
            None | Some(0) if high > 1000 => Err(self.should_be(what, &format!("a whole number from {low}"))),
            _ => Err(self.should_be(what, &format!("a whole number from {low} to {high}"))),
        }
    }

    /// A whole number that only one of our limits caps, so that too much is `too-large`.
    pub(crate) fn limited(self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Problem> {
        if self.as_number().is_some_and(|number| number > f64::from(*range.end())) {
            let facts = format!("{what} is {}, and the limit is {}.", self.describe(), range.end());
            return Err(self.problem(Code::TooLarge, facts).advise("Lower it."));
        }
        self.whole(what, range)
    }

    pub(crate) fn flag(self, what: &str) -> Result<bool, Problem> {
        self.as_flag().ok_or_else(|| self.should_be(what, "true or false"))
    }

    pub(crate) fn name(self, what: &str) -> Result<Cow<'a, str>, Problem> {
        self.as_name()
            .filter(|name| !name.is_empty())
            .ok_or_else(|| self.should_be(what, "a name or a number"))
    }

    /// One of a few words, in any letter case.
    pub(crate) fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Result<T, Problem> {
        let typed = self.as_text().unwrap_or_default().trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            self.should_be(what, &words::list(choices.iter().map(|(name, _)| words::quote(name)), "or"))
        })
    }

    /// The elements of a list that may hold up to `most`.
    pub fn list(
        self,
        what: &str,
        most: usize,
    ) -> Result<impl Iterator<Item = Node<'a>> + Clone + use<'a>, Problem> {
        if self.kind() != Kind::List {
            return Err(self.should_be(what, "a list"));
        }
        if self.size() > most && self.elements().nth(most).is_some() {
            let length = self.elements().count();
            let facts = format!("{what} has {length} entries, and the limit is {most}.");
            return Err(self.problem(Code::TooLarge, facts).advise("Shorten it."));
        }
        Ok(self.elements())
    }

    /// A member that has to be there. `owner` names this value in the message.
    pub fn required(self, key: &str, owner: &str) -> Result<Node<'a>, Problem> {
        if self.kind() != Kind::Object {
            return Err(self.should_be(owner, &format!("an object with \"{key}\"")));
        }
        self.get(key).ok_or_else(|| {
            let near = words::nearest(key, self.members().map(|(name, _)| name).filter(|&name| name != key));
            let advice =
                near.map_or("Add it.".into(), |name| format!("Is {} meant to be it?", words::quote(name)));
            self.problem(Code::BadField, format!("{owner} has no \"{key}\".")).advise(advice)
        })
    }

    /// The first number that a double can't hold, and that so has no one hash.
    pub(crate) fn inexact_number(self) -> Option<Node<'a>> {
        self.descendants().find(|node| {
            node.kind() == Kind::Number
                && (node.literal().len() > 15 || node.literal().contains(['e', 'E']))
                && match node.literal().trim_start_matches('-').parse::<u64>() {
                    Ok(whole) => whole > LARGEST_EXACT,
                    Err(_) => node.as_number().is_none_or(|number| number.abs() > LARGEST_EXACT as f64),
                }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::doc::Document;

    #[test]
    fn numbers_are_read_however_they_are_typed() {
        let document = Document::parse(r#"[4, 4.0, "4", " 4 ", 4e0, 4.000]"#).unwrap();
        for node in document.root().elements() {
            assert_eq!(node.as_whole(), Some(4));
            assert_eq!(node.as_name().unwrap(), "4");
        }
    }

    #[test]
    fn what_is_no_whole_number_is_refused() {
        let document = Document::parse(r#"[-1, 4.5, 1e999, "four", "NaN", null, true, [4]]"#).unwrap();
        assert!(document.root().elements().all(|node| node.as_whole().is_none()));
    }

    #[test]
    fn numbers_past_a_double_are_found() {
        for (source, inexact) in
            [("[9007199254740992, 0.1234567890123456789]", false), ("[[9007199254740993]]", true)]
        {
            assert_eq!(Document::parse(source).unwrap().root().inexact_number().is_some(), inexact);
        }
    }
}
