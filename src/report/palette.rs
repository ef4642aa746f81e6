//! A screen color for each of a level's color names.

use crate::picture::stage::Stage;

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

/// A color for each of a stage's. No two are alike unless the game painted them so.
pub fn assign(stage: &Stage) -> Vec<Rgb> {
    assign_after(&[], stage)
}

/// The same, where the `known` names choose first. So they keep their colors while the stage changes.
pub fn assign_after(known: &[String], stage: &Stage) -> Vec<Rgb> {
    let is_painted = !stage.paints.is_empty();
    let mut names: Vec<&str> = known.iter().map(String::as_str).collect();
    let mut places = Vec::new();
    for name in if is_painted { &stage.paints } else { &stage.colors } {
        let place = names.iter().position(|other| other == name && !name.is_empty());
        places.push(place.unwrap_or(names.len()));
        names.extend(place.is_none().then_some(name.as_str()));
    }
    let colors = of_names(&names);
    places.into_iter().map(|place| colors[place]).collect()
}

/// A name that means a color gets it, a small number the color at that place, and the rest what is left.
fn of_names(names: &[&str]) -> Vec<Rgb> {
    let mut meant: Vec<Option<Rgb>> = Vec::new();
    for name in names {
        let color = meaning(name);
        meant.push(if meant.contains(&color) { None } else { color });
    }
    let unused = NAMED.iter().map(|&(_, _, color)| color).filter(|&color| !meant.contains(&Some(color)));
    let shades = (1..).map(|n: u32| [97, 59, 151].map(|step| (48 + n * step % 192) as u8));
    let mut spare = unused.chain(shades);
    meant.iter().map(|color| color.or_else(|| spare.next()).unwrap_or_default()).collect()
}

fn meaning(name: &str) -> Option<Rgb> {
    if name == "#" {
        return Some([0x78, 0x88, 0x98]);
    }
    if name.starts_with('#') {
        let [red, green, blue, _] = csscolorparser::parse(name).ok()?.to_rgba8();
        return Some([red, green, blue]);
    }
    let listed = match name.parse::<usize>() {
        Ok(number) => NAMED.get(number.checked_sub(1)?),
        Err(_) => NAMED.iter().find(|(_, letter, _)| *letter == name && !name.is_empty()),
    };
    listed.map(|listed| listed.2).or_else(|| of_word(&name.replace([' ', '_', '-'], "").to_lowercase()))
}

/// One of ours, one of CSS's, or either after `light` or `dark`.
fn of_word(word: &str) -> Option<Rgb> {
    let plain = |word: &str| {
        let word = if word == "grey" { "gray" } else { word };
        let ours = NAMED.iter().find(|(name, ..)| *name == word).map(|named| named.2);
        ours.or_else(|| csscolorparser::NAMED_COLORS.get(word.into()).copied())
    };
    let toward =
        |prefix: &str, end: u8| Some(plain(word.strip_prefix(prefix)?)?.map(|level| level.midpoint(end)));
    plain(word).or_else(|| toward("light", u8::MAX)).or_else(|| toward("dark", 0))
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

    #[test]
    fn a_name_gets_its_color_however_it_is_typed() {
        for name in ["lightblue", "LightBlue", "light_blue", "Light Blue", "#add8e6"] {
            assert_eq!(assigned(&[name], &[]), [[0xad, 0xd8, 0xe6]], "{name}");
        }
        assert_eq!(assigned(&["#f00", "GREY", "dark-pink"], &[]), [[255, 0, 0], NAMED[11].2, [123, 77, 100]]);
    }

    #[test]
    fn known_names_keep_their_colors_in_any_order() {
        let known = ["mint".to_owned(), "sand".to_owned()];
        let stage = |colors: &[String]| Stage { colors: colors.into(), ..Stage::default() };
        assert_eq!(assign_after(&known, &stage(&known[1..])), assign(&stage(&known))[1..]);
    }
}
