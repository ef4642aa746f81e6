//! Which levels belong together. One world or event has its own players, art and offers, and so its own win rates.

use std::collections::HashMap;

#[derive(PartialEq, Eq, Hash)]
enum Series<'a> {
    Named(&'a str),
    Chapter(u32),
}

/// `forest-` of `forest-12`.
fn stem(id: &str) -> &str {
    id.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// Each level's series, from its ID and chapter. The IDs decide where they tell levels apart.
pub fn numbered(levels: &[(&str, u32)]) -> Vec<usize> {
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for (id, _) in levels {
        *sizes.entry(stem(id)).or_default() += 1;
    }
    let goes_by_ids = (2..=levels.len() / 2).contains(&sizes.len());
    let mut numbers = HashMap::new();
    let number = |&(id, chapter): &(_, u32)| {
        let series = if goes_by_ids { Series::Named(stem(id)) } else { Series::Chapter(chapter) };
        let next = numbers.len();
        *numbers.entry(series).or_insert(next)
    };
    levels.iter().map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_decide_unless_they_are_all_alike_or_mostly_unlike() {
        let series = |ids: [&str; 4]| numbered(&[(ids[0], 1), (ids[1], 1), (ids[2], 1), (ids[3], 2)]);
        assert_eq!(series(["forest-1", "ice-1", "forest-20", "ice-2"]), [0, 1, 0, 1]);
        assert_eq!(series(["l1", "l2", "l3", "l4"]), [0, 0, 0, 1]);
        assert_eq!(series(["3fa9", "b71c", "09de", "77e0"]), [0, 0, 0, 1]);
    }
}
