//! Marks levels with diamonds, and finds each one's label a spot that covers nothing else.

use super::plot::{Plot, Shape, TEXT_HEIGHT};
use crate::words::printable;

const HALF_A_LETTER: f64 = 4.4;
const HALF_A_DIAMOND: f64 = 7.0;
const LINE: f64 = TEXT_HEIGHT + 3.0;
/// How far a label may reach above the data, and stay clear of the key.
const HEADROOM: f64 = 12.0;
/// In lines, up and down.
const FURTHEST: i32 = 6;

pub struct Marked {
    pub place: usize,
    pub value: f64,
    pub label: String,
}

/// What a label or a diamond takes up, around its middle.
#[derive(Clone, Copy)]
struct Room {
    x: f64,
    y: f64,
    half_width: f64,
}

impl Room {
    fn overlaps(&self, other: &Room) -> bool {
        (self.x - other.x).abs() < self.half_width + other.half_width && (self.y - other.y).abs() < LINE - 0.5
    }

    fn is_within(&self, plot: &Plot) -> bool {
        (self.half_width..=plot.width - self.half_width).contains(&self.x)
            && (plot.top() - HEADROOM..=plot.floor() - LINE).contains(&self.y)
    }
}

/// The first get the best spots.
pub fn add(plot: &mut Plot, marked: Vec<Marked>) {
    let diamond =
        |it: &Marked| Room { x: plot.x(it.place as f64), y: plot.y(it.value), half_width: HALF_A_DIAMOND };
    let diamonds: Vec<Room> = marked.iter().map(diamond).collect();
    let mut taken = diamonds.clone();
    for (Marked { place, label, .. }, diamond) in marked.into_iter().zip(diamonds) {
        plot.add(Shape::Diamond { x: diamond.x, y: diamond.y, place });
        let half_width = HALF_A_LETTER * label.chars().count() as f64;
        let is_free = |room: &Room| room.is_within(plot) && !taken.iter().any(|other| other.overlaps(room));
        let Some(room) = spots(diamond, half_width).find(is_free) else { continue };
        let is_adjacent =
            (room.y - diamond.y).abs() + (room.x - diamond.x).abs() <= LINE + 0.5 || room.y == diamond.y;
        if !is_adjacent {
            let nearest_x = diamond.x.clamp(room.x - half_width, room.x + half_width);
            let nearest_y = diamond.y.clamp(room.y - TEXT_HEIGHT / 2.0, room.y + TEXT_HEIGHT / 2.0);
            plot.add(Shape::Leader { from: (diamond.x, diamond.y), to: (nearest_x, nearest_y) });
        }
        plot.label((room.x, room.y + TEXT_HEIGHT / 3.0), place, &label);
        taken.push(room);
    }
}

/// Above the diamond, beside it, and then ever further up and down.
fn spots(diamond: Room, half_width: f64) -> impl Iterator<Item = Room> {
    let aside = half_width + HALF_A_DIAMOND + 2.0;
    let near = [(0.0, -1), (aside, 0), (-aside, 0)];
    let lines = (1..=FURTHEST).flat_map(|lines| [-lines, lines]);
    let far = lines.flat_map(move |lines| [(aside, lines), (-aside, lines), (0.0, lines)]);
    near.into_iter().chain(far).map(move |(across, lines)| Room {
        x: diamond.x + across,
        y: diamond.y + LINE * f64::from(lines),
        half_width,
    })
}

pub fn short_id(id: &str) -> String {
    const LONGEST: usize = 16;
    printable(id).chars().take(LONGEST).collect()
}
