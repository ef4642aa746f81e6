//! Finds the lines of a text that are titles, and no part of a level.

use std::collections::HashSet;

use super::folder::Texts;

const MOST_TITLE_LINES: usize = 4;
const LONGEST_HEADING: usize = 32;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// How many lines at the top of every file could be a title or a header, rather than the start of a level.
pub fn lines_at_top(sample: &Texts) -> usize {
    let is_title = |text: &str, index: usize| {
        let mut lines = text.lines().skip(index);
        let Some(line) = lines.next() else { return false };
        let below: HashSet<char> = lines.flat_map(str::chars).collect();
        let is_a_few_numbers =
            words(line).count() <= 3 && words(line).all(|word| word.len() < 4 && word.parse::<u8>().is_ok());
        is_a_few_numbers || line.chars().any(|c| c.is_alphabetic() && !below.contains(&c))
    };
    let is_the_same_in_all = |index: usize| {
        let lines: HashSet<_> = sample.files.iter().map(|(_, text)| text.lines().nth(index)).collect();
        sample.files.len() > 1 && lines.len() == 1 && !lines.contains(&None)
    };
    (0..MOST_TITLE_LINES)
        .take_while(|&index| {
            is_the_same_in_all(index) || sample.files.iter().all(|(_, text)| is_title(text, index))
        })
        .count()
}

/// What comes before the number in the title above each of a file's levels, such as "Level".
pub fn heading<'t>(bodies: &[&'t str]) -> Option<&'t str> {
    let first_line = bodies.first()?.trim_start().lines().next()?;
    let heading = first_line[..first_line.find(|c: char| c.is_ascii_digit())?].trim_end();
    let titles = |body: &str| body.lines().filter(|line| line.starts_with(heading)).count();
    let is_heading = (1..=LONGEST_HEADING).contains(&heading.len())
        && bodies.iter().all(|body| titles(body) == body.matches(heading).count())
        && bodies.iter().any(|body| titles(body) > 1);
    is_heading.then_some(heading)
}
