//! A screen color for each of a level's color names.

use crate::game::stage::Stage;

pub type Rgb = [u8; 3];

/// Each with the letter that stands for it in a row of text.
const NAMED: [(&str, &str, Rgb); 18] = [
    ("red", "r", [0xe5, 0x39, 0x35]),
    ("blue", "b", [0x1e, 0x6f, 0xe8]),
    ("green", "g", [0x2e, 0x9e, 0x44]),
    ("yellow", "y", [0xfd, 0xd8, 0x35]),
    ("purple", "p", [0x8e, 0x3a, 0xc8]),
    ("orange", "o", [0xfb, 0x8c, 0x00]),
    ("cyan", "c", [0x35, 0xd0, 0xe8]),
    ("pink", "", [0xf7, 0x9a, 0xc8]),
    ("brown", "B", [0x80, 0x52, 0x30]),
    ("lime", "l", [0xa8, 0xe6, 0x4a]),
    ("navy", "n", [0x23, 0x2f, 0x8a]),
    ("gray", "", [0x8c, 0x8c, 0x8c]),
    ("teal", "t", [0x00, 0x80, 0x78]),
    ("white", "w", [0xf0, 0xf0, 0xe8]),
    ("magenta", "m", [0xd8, 0x1b, 0xa0]),
    ("olive", "", [0x80, 0x80, 0x10]),
    ("violet", "v", [0xb8, 0xa0, 0xf8]),
    ("black", "k", [0x28, 0x28, 0x28]),
];

/// A color for each of a stage's. A name that means a color gets it, a small number the color at that place, and
/// the rest what is left. No two are alike unless the game painted them so.
pub fn assign(stage: &Stage) -> Vec<Rgb> {
    let is_painted = !stage.paints.is_empty();
    let names = if is_painted { &stage.paints } else { &stage.colors };
    let mut meant: Vec<Option<Rgb>> = Vec::new();
    for name in names {
        let color = meaning(name);
        let is_free = is_painted || !meant.contains(&color);
        meant.push(if is_free { color } else { None });
    }
    let unused = NAMED.iter().map(|&(_, _, color)| color).filter(|&color| !meant.contains(&Some(color)));
    let shades = (1..).map(|n: u32| [97, 59, 151].map(|step| (48 + n * step % 192) as u8));
    let mut spare = unused.chain(shades);
    meant.iter().map(|color| color.or_else(|| spare.next()).unwrap_or_default()).collect()
}

fn meaning(name: &str) -> Option<Rgb> {
    if name.is_empty() {
        return None;
    }
    if name == "#" {
        return Some([0x78, 0x88, 0x98]);
    }
    if let Some(hex) = name.strip_prefix('#').filter(|hex| hex.len() == 6) {
        let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        return Some([red, green, blue]);
    }
    let named = match name.parse::<usize>() {
        Ok(number) => NAMED.get(number.checked_sub(1)?),
        Err(_) => NAMED.iter().find(|(word, letter, _)| word.eq_ignore_ascii_case(name) || *letter == name),
    };
    named.map(|named| named.2)
}

/// Whether black text reads better on it than white.
pub fn is_light([red, green, blue]: Rgb) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) > 135_000
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assigned(colors: &[&str], paints: &[&str]) -> Vec<Rgb> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        assign(&Stage { colors: owned(colors), paints: owned(paints), ..Stage::default() })
    }

    #[test]
    fn only_a_game_makes_two_colors_alike() {
        let [red, blue] = [NAMED[0].2, NAMED[1].2];
        assert_eq!(assigned(&["red", "r"], &[]), [red, blue]);
        assert_eq!(assigned(&["a", "b", "c"], &["red", "red", ""]), [red, red, blue]);
    }
}
