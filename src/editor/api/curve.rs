//! The draft among the other levels of its chapter.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::Verdict;
use crate::audit::{Effort, Outcome, examine};
use crate::editor::draft::Draft;
use crate::editor::library::{Library, Rating};
use crate::editor::reply::Reply;
use crate::players::{BANDS, Sampling};
use crate::report::chart::plot::{NARROW, Plot, Shape, Stroke, WIDE};
use crate::report::chart::sections;
use crate::threads::share_out;
use crate::words::count;

const HEIGHT: f64 = 230.0;

/// A level of the chart: its index in the pack, unless it is the draft.
type Point = (Option<usize>, Rating);

/// `None` for a level that has no chapter.
pub fn chart(draft: &Draft, outcome: &Outcome, width: f64, reply: &Reply) -> Option<Value> {
    let (library, own) = draft.base.place()?;
    let near = own.or(library.last())?;
    let section = sections(&library.pack).into_iter().rfind(|section| section.first <= near)?;
    let levels = section.first..section.first + section.levels.len();
    rate(library, levels.clone().filter(|&level| Some(level) != own), draft.effort, reply);

    let rated = |level: usize| Some((Some(level), *library.ratings[level].get()?));
    let mut points: Vec<Point> =
        levels.clone().filter(|&level| Some(level) != own).map(rated).collect::<Option<_>>()?;
    let place = own.unwrap_or(near + 1) - levels.start;
    let difficulty = outcome.rating.as_ref().map(|rating| rating.difficulty);
    points.insert(place, (None, Rating { verdict: outcome.verdict, difficulty }));

    let stated = library.settings().pacing.curve.as_ref();
    let aims: Vec<f64> = (0..points.len()).filter_map(|at| Some(stated?.at(levels.start + at))).collect();
    let svg = draw(&section.title, &points, &aims, width.clamp(NARROW - 70.0, WIDE))?;
    let repeats: HashMap<usize, usize> = library.listed().collect();
    let point = |&(level, Rating { verdict, difficulty }): &Point| {
        let entry = level.map(|level| library.entry(level));
        json!({
            "id": entry.map(|entry| &entry.id),
            "file": entry.map(|entry| &entry.source.relative),
            "repeat": level.and_then(|level| repeats.get(&level)).unwrap_or(&0),
            "difficulty": difficulty,
            "verdict": verdict.name(),
        })
    };
    Some(json!({
        "svg": svg,
        "points": points.iter().map(point).collect::<Vec<_>>(),
        "standing": difficulty.map(|own| standing(own, &points, place, aims.get(place))),
    }))
}

/// Works out those that aren't known yet, on the quick budget.
fn rate(library: &Library, levels: impl Iterator<Item = usize>, effort: Effort, reply: &Reply) {
    let unrated = levels.filter(|&level| library.ratings[level].get().is_none()).collect();
    share_out(unrated, |level| {
        if reply.is_called_off() {
            return;
        }
        let entry = library.entry(level);
        let max_nodes = Some(entry.game.quick_nodes(effort.max_nodes));
        let outcome = examine(entry, &Effort { helpers: 0, playouts: 0, max_nodes, ..effort });
        let rating = entry.puzzle.as_deref().and_then(|puzzle| outcome.play(puzzle, Sampling::default()));
        if !reply.is_called_off() {
            _ = library.ratings[level]
                .set(Rating { verdict: outcome.verdict, difficulty: rating.map(|it| it.difficulty) });
        }
    });
}

fn draw(title: &str, points: &[Point], aims: &[f64], width: f64) -> Option<String> {
    let places = || (0..).map(f64::from);
    let line: Vec<(f64, f64)> =
        places().zip(points).filter_map(|(place, (_, rating))| Some((place, rating.difficulty?))).collect();
    let values = || line.iter().map(|&(_, value)| value).chain(aims.iter().copied());
    let range = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let mut key = vec!["◆ this level"];
    key.extend((!aims.is_empty()).then_some("dashes: your curve"));
    key.extend(points.iter().any(|(_, it)| it.verdict != Verdict::Solvable).then_some("× no win found"));
    let mut plot = Plot::new(&format!("{title}: difficulty"), &key, (width, HEIGHT), points.len(), range);
    plot.name_bands(&BANDS);
    plot.line(&Vec::from_iter(places().zip(aims.iter().copied())), Stroke::Dashed);
    plot.line(&line, Stroke::Medium);
    for (place, (level, rating)) in points.iter().enumerate() {
        let x = plot.x(place as f64);
        match (level, rating.difficulty) {
            (_, None) => plot.add(Shape::Cross { x }),
            (Some(_), Some(value)) => plot.add(Shape::Dot { x, y: plot.y(value), radius: 3.0 }),
            (None, Some(value)) => plot.add(Shape::Diamond { x, y: plot.y(value), place }),
        }
        if level.is_none() {
            plot.add(Shape::Divider { x });
        }
    }
    Some(plot.svg())
}

fn standing(own: f64, points: &[Point], place: usize, aim: Option<&f64>) -> String {
    let others: Vec<f64> = points.iter().filter_map(|(level, rating)| level.and(rating.difficulty)).collect();
    let easier = others.iter().filter(|&&other| other < own).count();
    let before = place.checked_sub(1).and_then(|before| points[before].1.difficulty);
    let sentences = [
        (!others.is_empty())
            .then(|| format!("Harder than {easier} of {}.", count(others.len(), "other level"))),
        before.map(|before| format!("The one before it has {before:.0}.")),
        aim.map(|aim| format!("Your curve asks for {aim:.0}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
