//! Guesses `[pack.text]`: which marks divide what, and how many lines are a title.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::folder::Texts;
use super::trial::SMALL_SAMPLE;
use super::{Project, layout, titles};
use crate::doc::text::Tier;
use crate::fields::inference::survey::spread;
use crate::fields::inference::{Draft, Score, Standing, Table};
use crate::pack::name_pattern;
use crate::sorting::{Sorting, grouped};
use crate::threads::in_parallel;

const MOST_FILES: usize = 6;
const MOST_CHARACTERS: usize = 4000;
const MOST_MARKS: usize = 5;
/// A text with more ways to divide it than this has its marks as data, as a map does.
const MOST_DRAFTS: usize = 120;
/// How many drafts go on to be tried on all the files.
const FINALISTS: usize = 3;
/// These can be part of a cell, as a sign, in a name or a hex color, or for an empty slot.
const MAY_BE_DATA: &str = "-.#*? _";

pub fn likeliest(pack: &Draft, texts: &Texts, project: &Project) -> Vec<Draft> {
    let pack = pack.mapping("levels", "$[*]");
    // The levels that are invalid, or valid as if by chance.
    let misfits = |score: Score| score.invalid.0 + score.valid - score.regular;
    let mut drafts = Vec::new();
    for sample in samples(texts) {
        let score = |draft: Draft| {
            let documents = sample.parse(&draft, project);
            Some((layout::best(&draft, &documents.trial(project).with_sample(SMALL_SAMPLE))?.score, draft))
        };
        // Lines are only skipped while there are fewer misfits to show for it.
        let mut scored: Vec<(Score, Draft)> = Vec::new();
        for skipped in 0..=titles::lines_at_top(&sample) {
            let best = scored.iter().map(|(score, _)| *score).max();
            let mut all = all_drafts(&pack, &sample, skipped);
            all.truncate(MOST_DRAFTS);
            let mut more: Vec<_> = in_parallel(all, score).into_iter().flatten().collect();
            more.retain(|(score, _)| {
                best.is_none_or(|best| best.valid == 0 || misfits(*score) < misfits(best))
            });
            scored.extend(more);
        }
        scored.order_by_key(|(score, _)| Reverse(*score));
        let best_skip = scored.first().map(|(_, draft)| draft.has("skip_lines"));
        scored.retain(|(_, draft)| Some(draft.has("skip_lines")) == best_skip);
        drafts.extend(scored.into_iter().take(FINALISTS).map(|(_, draft)| draft));
    }
    // With the default separators, the parser says what it can't read.
    drafts.push(pack.with(Table::Text, Tier::Row.key(), "\n"));
    drafts
}

/// The starts of a few files that are named alike, for the largest such groups. A README has other marks.
fn samples(texts: &Texts) -> Vec<Texts> {
    let mut groups = grouped(&texts.files, |(source, _)| name_pattern(source));
    groups.order_by_key(|files| Reverse(files.len()));
    let start = |text: &str| {
        text.chars().take(MOST_CHARACTERS).collect::<String>().replace("\r\n", "\n").replace('\r', "\n")
    };
    let sample = |files: &Vec<&(Arc<_>, String)>| Texts {
        files: spread(files, MOST_FILES).map(|(source, text)| (Arc::clone(source), start(text))).collect(),
        failures: Vec::new(),
    };
    groups.iter().take(MOST_FILES).map(sample).collect()
}

/// Each mark between cells, with the number of gaps that it is in. The commonest come first.
fn marks(bodies: &[&str]) -> Vec<(char, usize)> {
    let joins_numbers = |three: &[u8]| matches!(three, [b'0'..=b'9', b'_', b'0'..=b'9']);
    let has_underscores = bodies.iter().any(|body| body.as_bytes().windows(3).any(joins_numbers));
    let never = if has_underscores { "\"'" } else { "_\"'" };
    let is_mark = |c: char| c.is_ascii_whitespace() || (c.is_ascii_punctuation() && !never.contains(c));
    let mut counts = BTreeMap::<char, usize>::new();
    for gap in bodies.iter().flat_map(|body| body.trim_end_matches('\n').split(|c| !is_mark(c))) {
        let mut inside: HashSet<char> = gap.chars().collect();
        if inside.len() > 1 {
            inside.remove(&' ');
        }
        inside.into_iter().for_each(|mark| *counts.entry(mark).or_default() += 1);
    }
    counts.entry('\n').or_default();
    let mut marks: Vec<_> = counts.into_iter().filter(|&(mark, _)| !joins_words(mark, bodies)).collect();
    marks.order_by_key(|&(_, count)| Reverse(count));
    marks
}

/// Whether a mark is inside names, as in "light blue": the words before it are never followed by anything else.
fn joins_words(mark: char, bodies: &[&str]) -> bool {
    let mut followed = HashMap::<&str, (usize, usize)>::new();
    for piece in bodies.iter().flat_map(|body| body.split_inclusive(|c: char| !c.is_alphabetic())) {
        let (by_mark, in_all) =
            followed.entry(piece.trim_end_matches(|c: char| !c.is_alphabetic())).or_default();
        *by_mark += usize::from(piece.ends_with(mark));
        *in_all += 1;
    }
    followed.retain(|word, (by_mark, _)| word.len() > 1 && *by_mark > 0);
    let is_always = |&(by_mark, in_all): &(usize, usize)| by_mark == in_all && by_mark > 2;
    " -.".contains(mark) && !followed.is_empty() && followed.values().all(is_always)
}

fn all_drafts(pack: &Draft, sample: &Texts, skipped: usize) -> Vec<Draft> {
    let bodies: Vec<&str> =
        sample.files.iter().filter_map(|(_, text)| text.splitn(skipped + 1, '\n').nth(skipped)).collect();
    let mut drafts = by_marks(pack, &bodies, skipped);
    if let Some(heading) = titles::heading(&bodies) {
        let rest: Vec<String> = bodies.iter().map(|body| body.replace(heading, "")).collect();
        let rest: Vec<&str> = rest.iter().map(String::as_str).collect();
        for draft in by_marks(pack, &rest, skipped).into_iter().filter(|it| !it.has(Tier::Level.key())) {
            drafts.push(draft.with(Table::Text, Tier::Level.key(), heading));
        }
    }
    // The parser refuses an empty row between others unless it is told what that is.
    let is_empty_row = |line: &str| !line.is_empty() && line.trim_matches([',', ';', '\t']).is_empty();
    let has_gap = |body: &&str| {
        body.lines().skip_while(|it| !is_empty_row(it)).any(|it| !is_empty_row(it) && !it.is_empty())
    };
    if bodies.iter().any(has_gap) && !bodies.iter().all(|body| body.lines().next().is_some_and(is_empty_row))
    {
        let told = |draft: &Draft| supposing(draft, "empty_rows", "empty");
        drafts.extend(drafts.iter().map(told).collect::<Vec<_>>());
    }
    drafts
}

/// Every way to give the marks their jobs in which what is smaller is divided more often.
fn by_marks(pack: &Draft, bodies: &[&str], skipped: usize) -> Vec<Draft> {
    let marks = marks(bodies);
    if marks.len() > MOST_MARKS {
        return Vec::new();
    }
    let mut ways: Vec<Vec<Option<Tier>>> = vec![Vec::new()];
    for &(mark, count) in &marks {
        let mut jobs = vec![Some(Tier::Row), Some(Tier::Level)];
        if mark != '\n' {
            jobs.push(Some(Tier::Cell));
        }
        if MAY_BE_DATA.contains(mark) || count == 0 {
            jobs.insert(0, None);
        }
        ways = ways.iter().flat_map(|way| jobs.iter().map(|&job| [&way[..], &[job]].concat())).collect();
    }

    let has_blank_line = bodies.iter().any(|body| body.starts_with('\n') || body.contains("\n\n"));
    let mut drafts = Vec::new();
    for way in ways {
        let of =
            |tier| marks.iter().zip(&way).filter(move |(_, job)| **job == Some(tier)).map(|(mark, _)| *mark);
        let most = |tier| of(tier).map(|(_, count)| count).max();
        let texts = |tier| of(tier).map(|(mark, _)| mark.to_string()).collect::<Vec<_>>();
        let rows = most(Tier::Row);
        if rows.is_none()
            || most(Tier::Level) > rows
            || most(Tier::Cell).is_some_and(|cells| Some(cells) < rows)
        {
            continue;
        }
        let mut draft = pack.clone();
        if skipped > 0 {
            draft.set(Table::Text, "skip_lines", skipped).reason = Some("a title, and no part of a level");
        }
        for tier in [Tier::Level, Tier::Row, Tier::Cell] {
            match &texts(tier)[..] {
                [] if tier == Tier::Cell => {
                    draft.set(Table::Text, tier.key(), "").reason = Some("each character is one")
                }
                [] => {}
                [one] => _ = draft.set(Table::Text, tier.key(), one),
                several => _ = draft.set(Table::Text, tier.key(), several),
            }
        }
        // The parser refuses this one if it can't tell what a blank line is.
        drafts.push(draft.clone());
        if has_blank_line && texts(Tier::Row).contains(&"\n".into()) {
            drafts.extend(["empty", "skip"].map(|meaning| supposing(&draft, "blank_lines", meaning)));
            drafts.extend(
                most(Tier::Level).is_none().then(|| draft.with(Table::Text, Tier::Level.key(), "\n\n")),
            );
        }
    }
    drafts
}

fn supposing(draft: &Draft, key: &str, word: &str) -> Draft {
    draft.changed(|draft| draft.set(Table::Text, key, word).standing = Standing::Likely)
}
