//! Released levels that have changed their place.

use super::Inspection;
use crate::audit::Level;
use crate::finding::Code;
use crate::pack::{Place, Placer};
use crate::sorting::Sorting;

/// `released` has the index of each released level, with the place in its record.
pub fn check(inspection: &mut Inspection, mut released: Vec<(usize, Place)>) {
    let levels = &inspection.pack.levels;
    let differing = |places: &[Place], released: &[(usize, Place)]| {
        released.iter().filter(|&&(index, then)| places[index] != then).count()
    };
    let now: Vec<Place> = levels.iter().map(|level| level.entry.released_place).collect();
    if differing(&now, &released) == 0 {
        return;
    }
    // A new `chapter_size` cuts the same order into other chapters, which moves no level past another. The
    // lock doesn't say which size it had, but that was none or else the length of its longest chapter.
    let longest = released.iter().map(|(_, then)| then.index).max();
    let readings = [now.clone(), places_with(levels, None), places_with(levels, longest)];
    let nearest = readings.iter().min_by_key(|places| differing(places, &released)).unwrap_or(&now);
    released.retain(|&(index, then)| nearest[index] != then && now[index] != then);

    for (index, then) in released {
        let facts = format!("it was released at {then} and is now at {}.", now[index]);
        inspection.report(index, Code::Moved, &facts, "Move it back, or accept that with `levelaudit seal`.");
    }
}

/// The place that each level would have under another `chapter_size`.
fn places_with(levels: &[Level], chapter_size: Option<u32>) -> Vec<Place> {
    let mut in_file_order: Vec<usize> =
        (0..levels.len()).filter(|&index| !levels[index].entry.is_draft).collect();
    in_file_order.order_by_key(|&index| levels[index].entry.placing.sequence);
    let mut placer = Placer::new(chapter_size);
    let mut places = vec![Place::UNSTATED; levels.len()];
    for index in in_file_order {
        let entry = &levels[index].entry;
        places[index] = placer.next(&entry.source, entry.placing.stated);
    }
    places
}
