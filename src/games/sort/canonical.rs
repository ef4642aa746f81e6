//! One form for all the ways to write a level down: any order of bottles, any names for the colors.
//!
//! Colors are told apart by where they stand, then by what stands beside them, and so on. That nearly always
//! ranks them all. Where a level is symmetric, each of the tied colors is tried first, and the least result wins.
//!
//! Where mechanics tie bottles to colors or to each other, the order and the names stay as they are.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::bottle::Bottle;
use super::level::{Level, MOST_BOTTLES, Pour, Settings};
use super::terms::Terms;
use crate::rules::MOST_HELPERS;
use crate::search::mix;

/// Past this many tries the best so far is used: still the same level, but perhaps not in its one form.
const MOST_LABELINGS: usize = 2000;

/// By number of bottles. Plain levels share them, since a copy each would be a sixth of an audit's memory.
static PLAIN_TERMS: LazyLock<Vec<Arc<Terms>>> = LazyLock::new(|| {
    (0..=MOST_BOTTLES + MOST_HELPERS).map(|bottles| Arc::new(Terms::plain(bottles))).collect()
});

pub struct Canonical {
    /// The open bottles in their canonical order, then every locked one and the added helpers in theirs.
    bottles: Vec<Bottle>,
    /// Each bottle's index in the level.
    origins: Vec<u8>,
    open: usize,
    pub colors: usize,
    /// In the order of `bottles`.
    pub terms: Arc<Terms>,
}

impl Canonical {
    pub fn of(level: &Level) -> Self {
        let open = if level.is_plain() { in_one_form(level) } else { open_bottles(level) };
        let helpers =
            level.helper_indexes().take(MOST_HELPERS.max(level.bottles.len() - open.len())).map(|index| {
                let capacity =
                    level.bottles.get(index).map_or(level.settings.capacity, |bottle| bottle.capacity);
                (Bottle { locked: index < level.bottles.len(), ..Bottle::empty(capacity) }, index as u8)
            });
        let (bottles, origins): (Vec<Bottle>, Vec<u8>) = open.iter().copied().chain(helpers).unzip();
        let terms = match level.special_terms() {
            Some(terms) => Arc::new(terms.reordered(&origins)),
            None => PLAIN_TERMS[origins.len()].clone(),
        };
        Canonical { bottles, origins, open: open.len(), colors: level.colors.len(), terms }
    }

    /// The bottles in play with this many helpers.
    pub fn bottles(&self, helpers: usize) -> &[Bottle] {
        &self.bottles[..self.open + helpers]
    }

    pub fn original(&self, pour: Pour) -> Pour {
        Pour { from: self.origins[usize::from(pour.from)], to: self.origins[usize::from(pour.to)] }
    }

    pub fn canonical(&self, pour: Pour) -> Pour {
        let index = |origin| self.origins.iter().position(|&it| it == origin).unwrap_or_default() as u8;
        Pour { from: index(pour.from), to: index(pour.to) }
    }

    pub fn fingerprint(&self, settings: &Settings) -> blake3::Hash {
        let reveals = self.bottles.iter().any(|bottle| bottle.hidden != 0);
        let mut bytes = Vec::with_capacity(size_of_val(&self.bottles[..]));
        bytes.extend([settings.pour as u8, if reveals { settings.reveal as u8 } else { 0 }]);
        bytes.extend(settings.move_limit.unwrap_or(0).to_le_bytes());
        bytes.push(self.open as u8);
        for bottle in &self.bottles {
            bytes.extend([bottle.capacity, bottle.height, bottle.locked.into()]);
            bytes.extend(bottle.hidden.to_le_bytes());
            bytes.extend(bottle.layers());
        }
        blake3::hash(&bytes)
    }
}

/// Each with its index in the level.
fn open_bottles(level: &Level) -> Vec<(Bottle, u8)> {
    let mut bottles: Vec<(Bottle, u8)> = level.bottles.iter().copied().zip(0..).collect();
    bottles.retain(|(bottle, _)| !bottle.locked);
    bottles
}

/// The same, renamed and ordered by their layers alone.
pub fn in_one_form(level: &Level) -> Vec<(Bottle, u8)> {
    let open = open_bottles(level);
    let mut labeler = Labeler { open: &open, tried: HashMap::new(), chosen: Vec::new(), least: Vec::new() };
    labeler.search(group_sizes(&open, level.colors.len()));
    labeler.least
}

/// For each color, how many colors it is linked to through shared bottles. Refinement can't see that.
fn group_sizes(bottles: &[(Bottle, u8)], colors: usize) -> Vec<u64> {
    let mut groups: Vec<u64> = Vec::new();
    for (bottle, _) in bottles {
        let own = bottle.layers().iter().fold(0, |mask, color| mask | 1 << color);
        let merged =
            groups.extract_if(.., |group| *group & own != 0).fold(own, |merged, group| merged | group);
        groups.push(merged);
    }
    let group_of = |color| groups.iter().find(|&&group| group >> color & 1 == 1);
    (0..colors).map(|color| group_of(color).map_or(0, |group| group.count_ones().into())).collect()
}

struct Labeler<'a> {
    open: &'a [(Bottle, u8)],
    /// Each result so far, and the choices that gave it.
    tried: HashMap<Vec<Bottle>, Vec<usize>>,
    chosen: Vec<usize>,
    least: Vec<(Bottle, u8)>,
}

impl Labeler<'_> {
    /// Returns how many choices to keep. Two sets of choices with one result reveal a symmetry, so everything
    /// below the point where they part has been seen already.
    fn search(&mut self, mut marks: Vec<u64>) -> usize {
        let ranking = self.refine(&mut marks);
        let Some(tie) = ranking.windows(2).find(|pair| marks[pair[0]] == marks[pair[1]]) else {
            return self.label(&ranking);
        };
        let depth = self.chosen.len();
        for color in (0..marks.len()).filter(|&color| marks[color] == marks[tie[0]]) {
            let mut singled_out = marks.clone();
            singled_out[color] = mix(!marks[color]);
            self.chosen.push(color);
            let keep = self.search(singled_out);
            self.chosen.pop();
            if keep < depth {
                return keep;
            }
        }
        depth
    }

    /// Updates each color's mark from its surroundings until no more are told apart. Returns the colors by mark.
    fn refine(&self, marks: &mut Vec<u64>) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..marks.len()).collect();
        let mut distinct = 0;
        loop {
            let mut next: Vec<u64> = marks.iter().map(|&mark| mix(mark)).collect();
            for (bottle, _) in self.open {
                let shape = u64::from(bottle.hidden) << u8::BITS | u64::from(bottle.capacity);
                let content = bottle
                    .layers()
                    .iter()
                    .fold(shape, |sum, &color| mix(mix(sum) ^ marks[usize::from(color)]));
                for (height, &color) in (0..).zip(bottle.layers()) {
                    let mark = &mut next[usize::from(color)];
                    *mark = mark.wrapping_add(mix(content ^ height));
                }
            }
            *marks = next;
            ranking.sort_unstable_by_key(|&color| marks[color]);
            let now = ranking.chunk_by(|&a, &b| marks[a] == marks[b]).count();
            if now <= distinct || now == marks.len() {
                return ranking;
            }
            distinct = now;
        }
    }

    fn label(&mut self, ranking: &[usize]) -> usize {
        let mut names = vec![0; ranking.len()];
        for (&color, name) in ranking.iter().zip(0..) {
            names[color] = name;
        }
        let mut labeled = self.open.to_vec();
        for (bottle, _) in &mut labeled {
            for color in &mut bottle.slots[..bottle.height.into()] {
                *color = names[usize::from(*color)];
            }
        }
        labeled.sort_unstable();
        if self.chosen.is_empty() {
            self.least = labeled;
            return 0;
        }
        let form: Vec<Bottle> = labeled.iter().map(|&(bottle, _)| bottle).collect();
        if self.least.is_empty() || form.iter().lt(self.least.iter().map(|(bottle, _)| bottle)) {
            self.least = labeled;
        }
        if self.tried.len() >= MOST_LABELINGS {
            return 0;
        }
        match self.tried.get(&form) {
            Some(earlier) => earlier.iter().zip(&self.chosen).take_while(|(a, b)| a == b).count(),
            None => {
                self.tried.insert(form, self.chosen.clone());
                self.chosen.len()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::testing::{disguise, level, random_level};
    use super::*;
    use crate::rules::Random;

    fn fingerprint(level: &Level) -> blake3::Hash {
        Canonical::of(level).fingerprint(&level.settings)
    }

    /// Bottles of two layers, whose colors chase each other in rings of these lengths.
    fn rings(lengths: &[usize]) -> Level {
        let mut bottles = vec![vec![]];
        for (ring, &length) in lengths.iter().enumerate() {
            bottles.extend((0..length).map(|at| vec![ring * 100 + at, ring * 100 + (at + 1) % length]));
        }
        level(&serde_json::json!({"capacity": 2, "bottles": bottles}).to_string())
    }

    #[test]
    fn names_and_order_make_no_difference() {
        let mut random = Random::seed_from_u64(1);
        let mut levels: Vec<Level> = (0..500).map(|_| random_level(&mut random)).collect();
        levels.extend([rings(&[2; 24]), rings(&[2, 2, 3, 3, 4, 4, 5, 6, 6]), rings(&[48])]);
        for level in levels {
            assert_eq!(fingerprint(&level), fingerprint(&disguise(&level, &mut random)), "{level:?}");
        }
    }

    #[test]
    fn levels_that_look_alike_up_close_are_told_apart() {
        assert_ne!(fingerprint(&rings(&[6])), fingerprint(&rings(&[3, 3])));
    }
}
