//! Names and numbers that count up with a level's place, such as `c03-l12` or `Level 7`.

use serde_json::Value;

use super::verbatim;
use crate::pack::Place;

/// A rule may miss one sample in so many, since people number by hand.
const SLIPS: usize = 5;

#[derive(Clone, Copy)]
pub struct Seat {
    /// In the pack, from 0.
    pub position: usize,
    pub place: Place,
    /// The number in the level's name, for what may follow that. Names may skip some.
    pub number: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Name,
    Position,
    Index,
    Chapter,
    Nothing,
}

impl By {
    fn of(self, seat: Seat) -> i64 {
        match self {
            By::Name => seat.number.unwrap_or(seat.position as i64),
            By::Position => seat.position as i64,
            By::Index => seat.place.index.into(),
            By::Chapter => seat.place.chapter.into(),
            By::Nothing => 0,
        }
    }
}

/// A text cut at its numbers. There is one more gap than there are numbers, which have their widths.
#[derive(Clone)]
struct Cut {
    gaps: Vec<String>,
    numbers: Vec<(i64, usize)>,
}

impl Cut {
    fn of(text: &str) -> Cut {
        let mut cut = Cut { gaps: vec![String::new()], numbers: Vec::new() };
        let mut start = 0;
        for part in verbatim::parts(text) {
            cut.add(&text[start..part.start]);
            cut.add_to_gap(&text[part.clone()]);
            start = part.end;
        }
        cut.add(&text[start..]);
        cut
    }

    fn add(&mut self, text: &str) {
        let letters: Vec<char> = text.chars().collect();
        for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter) {
            match run.parse::<u32>() {
                Ok(number) => {
                    self.numbers.push((number.into(), if run.starts_with('0') { run.len() } else { 1 }));
                    self.gaps.push(String::new());
                }
                Err(_) => self.add_to_gap(&run),
            }
        }
    }

    fn add_to_gap(&mut self, text: &str) {
        self.gaps[self.numbers.len()].push_str(text);
    }

    fn with(&self, number: impl Fn(usize) -> i64) -> String {
        let mut text = self.gaps[0].clone();
        for (run, &(_, width)) in self.numbers.iter().enumerate() {
            text += &format!("{:0width$}{}", number(run), self.gaps[run + 1]);
        }
        text
    }
}

pub struct Counter {
    cut: Cut,
    /// For each number: what it goes by, and what is added to that.
    rules: Vec<(By, i64)>,
}

impl Counter {
    /// The rule that the samples follow, if they count. The last is its model.
    pub fn of(samples: &[(Seat, String)]) -> Option<Counter> {
        let (seat, text) = samples.last()?;
        let mut cut = Cut::of(text);
        let alike: Vec<(Seat, Cut)> = samples
            .iter()
            .map(|(seat, text)| (*seat, Cut::of(text)))
            .filter(|(_, other)| other.gaps == cut.gaps)
            .collect();
        let mut rules = Vec::new();
        for run in 0..cut.numbers.len() {
            let offset = |by: By, seat: Seat, cut: &Cut| cut.numbers[run].0 - by.of(seat);
            let fitting = |by: By| {
                let wanted = offset(by, *seat, &cut);
                alike.iter().filter(move |(at, other)| offset(by, *at, other) == wanted)
            };
            let misses = |by: By| samples.len() - fitting(by).count();
            // A number that never changes fits the chapter of a pack that has only one, and yet doesn't count.
            let is_shown = |by: &By| {
                *by == By::Nothing
                    || fitting(*by).any(|(_, other)| other.numbers[run].0 != cut.numbers[run].0)
            };
            let is_last = run + 1 == cut.numbers.len();
            let follows_chapter = rules.iter().any(|&(by, _)| by == By::Chapter);
            // Of rules that fit as well, the first holds.
            let likeliest = match is_last {
                true if follows_chapter => [By::Index, By::Name, By::Position, By::Nothing, By::Chapter],
                true => [By::Name, By::Position, By::Index, By::Nothing, By::Chapter],
                false if offset(By::Chapter, *seat, &cut) == 0 => {
                    [By::Chapter, By::Nothing, By::Name, By::Position, By::Index]
                }
                false => [By::Nothing, By::Chapter, By::Name, By::Position, By::Index],
            };
            let by = likeliest
                .into_iter()
                .filter(is_shown)
                .min_by_key(|&by| misses(by))
                .filter(|&by| misses(by) * SLIPS <= samples.len())?;
            rules.push((by, offset(by, *seat, &cut)));
            if by != By::Nothing {
                cut.numbers[run].1 = alike.iter().map(|(_, other)| other.numbers[run].1).max()?;
            }
        }
        rules.iter().any(|&(by, _)| by != By::Nothing).then_some(Counter { cut, rules })
    }

    pub fn at(&self, seat: Seat) -> String {
        self.cut.with(|run| self.rules[run].0.of(seat) + self.rules[run].1)
    }

    /// Whether it differs within a chapter.
    pub fn tells_levels_apart(&self) -> bool {
        self.rules.iter().any(|&(by, _)| matches!(by, By::Name | By::Position | By::Index))
    }
}

/// For names that follow no rule: those like `last`, with a last number above all that are `taken`.
pub fn after<'a>(last: &str, taken: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let cut = Some(Cut::of(last))
        .filter(|cut| !cut.numbers.is_empty())
        .unwrap_or_else(|| Cut::of(&format!("{last}-1")));
    let end = cut.numbers.len() - 1;
    let alike = taken.map(Cut::of).filter(|other| other.gaps == cut.gaps);
    let highest = alike.map(|other| other.numbers[end].0).max().unwrap_or(1);
    (highest + 1..).map(move |next| cut.with(|run| if run == end { next } else { cut.numbers[run].0 }))
}

pub fn last_number(name: &str) -> Option<i64> {
    Cut::of(name).numbers.last().map(|&(number, _)| number)
}

/// A text or a whole number, as text.
pub fn text_of(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| value.as_u64().map(|number| number.to_string()))
}

/// The reverse, with the type of the `old` value.
pub fn value_like(old: &Value, text: String) -> Value {
    text.parse::<u64>().ok().filter(|_| old.is_number()).map_or_else(|| text.into(), Value::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seat(position: usize) -> Seat {
        Seat {
            position,
            place: Place { chapter: 1 + position as u32 / 3, index: 1 + position as u32 % 3 },
            number: None,
        }
    }

    fn next(names: &[&str]) -> Option<String> {
        let samples: Vec<_> =
            names.iter().enumerate().map(|(position, &name)| (seat(position), name.to_owned())).collect();
        Some(Counter::of(&samples)?.at(seat(names.len())))
    }

    #[test]
    fn names_go_on_by_position_or_by_chapter() {
        assert_eq!(next(&["s-008", "s-009", "s-010"]).unwrap(), "s-011");
        assert_eq!(next(&["W1_1", "W1_2", "W1_3", "W2_1", "W2_2", "W2_3"]).unwrap(), "W3_1");
        assert_eq!(next(&["v7 1", "v7 2", "v7 3"]).unwrap(), "v7 4");
        assert_eq!(next(&["c1/1", "c1/2", "c1/3", "c2/4", "c2/5", "c2/6"]).unwrap(), "c3/7");
        assert_eq!(next(&["0", "1", "2", "0", "1"]).unwrap(), "2");
        assert_eq!([next(&["4", "4"]), next(&["9", "2", "5"]), next(&["a", "b"])], [None, None, None]);
    }

    #[test]
    fn only_what_is_shown_to_count_counts() {
        assert_eq!(next(&["v1_1", "v1_2", "v1_3"]).unwrap(), "v1_4");
        assert_eq!(next(&["1 on 2024-01-01", "2 on 2024-01-01"]).unwrap(), "3 on 2024-01-01");
        for texts in [
            ["1", "1", "1"],
            ["9f1ab1c0", "9f1ab1c0", "9f1ab1c0"],
            ["2024-01-29", "2024-01-30", "2024-01-31"],
            ["#000001", "#000002", "#000003"],
            ["507f1f77bcf86cd7a1", "507f1f77bcf86cd7a2", "507f1f77bcf86cd7a3"],
        ] {
            assert_eq!(next(&texts), None, "{texts:?}");
        }
    }

    #[test]
    fn names_with_no_rule_go_past_the_highest() {
        assert_eq!(after("l07", ["l12", "l07", "x99"].into_iter()).next().unwrap(), "l13");
        assert_eq!(after("end", ["end"].into_iter()).next().unwrap(), "end-2");
    }
}
