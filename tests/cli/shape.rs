//! The campaign as a whole: walls, plateaus, a stated curve, and swaps that improve it.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::laws::{number, sort_levels};
use crate::support::{Project, Report};

/// Solvable levels with IDs, the easiest first, each with its difficulty.
static RISING: LazyLock<Vec<(Value, f64)>> = LazyLock::new(|| {
    let mut levels = sort_levels(400, 3..=12);
    levels.iter_mut().enumerate().for_each(|(index, level)| level["id"] = format!("l{index}").into());
    let report = audit(&levels, "");
    let rated = |(level, row): (Value, &Value)| Some((level, row["difficulty"].as_f64()?));
    let mut levels: Vec<_> = levels.into_iter().zip(report.levels()).filter_map(rated).collect();
    levels.sort_by(|a, b| a.1.total_cmp(&b.1));
    levels
});

fn within(difficulties: std::ops::Range<f64>) -> Vec<Value> {
    RISING.iter().filter(|(_, it)| difficulties.contains(it)).map(|(level, _)| level.clone()).collect()
}

fn shuffled(mut levels: Vec<Value>) -> Vec<Value> {
    levels.shuffle(&mut Pcg64::seed_from_u64(5));
    levels
}

fn audit(levels: &[Value], pacing: &str) -> Report {
    let project = Project::new();
    project.write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.pacing]\n{pacing}"));
    project.write_json("l.json", &levels.into()).audit("--helpers 0")
}

/// The index of each level that has the finding.
fn places(report: &Report, code: &str) -> Vec<usize> {
    let place = |finding: &Value| report.levels().iter().position(|level| level["id"] == finding["id"]);
    report.findings().iter().filter(|finding| finding["code"] == code).filter_map(place).collect()
}

#[test]
fn a_campaign_hears_where_it_stops_rising() {
    let ramp = within(0.0..58.0);
    let levels = [ramp.clone(), shuffled(within(58.0..80.0))].concat();
    let report = audit(&levels, "");
    let knees = places(&report, "plateau");
    assert!(knees.len() == 1 && knees[0].abs_diff(ramp.len()) < 40, "{knees:?} for {}", ramp.len());
    assert_eq!(report.finding("plateau")["severity"], "warning");

    assert_eq!(places(&audit(&within(0.0..90.0), ""), "plateau"), [0; 0]);
    assert_eq!(places(&audit(&levels, "curve = [[1, 40], [50, 70]]"), "plateau"), [0; 0]);
}

#[test]
fn a_wall_is_a_run_and_not_a_few_hard_levels() {
    let (easy, mut hard) = (within(0.0..65.0), within(80.0..999.0));
    let rows = audit(&hard, "");
    hard.retain(|level| number(rows.level(level["id"].as_str().unwrap()), "win_rate_high") < 0.05);
    let run = [&easy[..20], &hard[..4], &easy[20..21], &hard[4..8], &easy[21..40]].concat();
    let report = audit(&run, "");
    assert_eq!(places(&report, "wall"), [20]);
    assert!(
        report.message("wall").contains("simulated players win under 5% of their games on 8 of the 9 levels")
    );
    let spread: Vec<Value> = easy.iter().zip(&hard).flat_map(|(a, b)| [a.clone(), b.clone()]).collect();
    assert_eq!(places(&audit(&spread, ""), "wall"), [0; 0]);
}

#[test]
fn levels_are_held_to_a_curve_only_where_one_is_stated() {
    let mut levels = shuffled(within(58.0..66.0))[..40].to_vec();
    let off = |levels: &[Value], pacing: &str| places(&audit(levels, pacing), "off-curve");
    assert_eq!((off(&levels, ""), off(&levels, "curve = [[1, 62]]")), (vec![], vec![]));
    assert_eq!(off(&levels, "curve = [[1, 30]]"), [0]);
    // The first ten are lessons, which may be easier.
    assert_eq!(off(&levels, "curve = [[1, 90]]"), [10]);
    assert_eq!(off(&levels, "curve = [[25, 62], [26, 90]]"), [25]);
    levels[30] = within(110.0..999.0).remove(0);
    assert_eq!(off(&levels, "curve = [[1, 62]]"), [30]);
}

#[test]
fn every_suggested_swap_brings_the_whole_nearer_to_a_rise() {
    let mut levels = within(0.0..999.0);
    let length = levels.len();
    levels[length / 2..].shuffle(&mut Pcg64::seed_from_u64(6));
    levels.swap(40, length - 30);
    let report = audit(&levels, "most_findings = 50");
    let place = |id: &Value| report.levels().iter().position(|level| &level["id"] == id);
    let mut moved = Vec::new();
    for finding in report.findings() {
        let Some((a, b)) = place(&finding["id"]).zip(place(&finding["suggestion"]["with"])) else { continue };
        let difficulty = |place: usize| number(&report.levels()[place], "difficulty");
        assert!(difficulty(a.min(b)) > difficulty(a.max(b)), "{finding}");
        assert!(!moved.contains(&a) && !moved.contains(&b), "{finding}");
        moved.extend([a, b]);
    }
    assert!(moved.contains(&40), "{:#?}", report.findings());

    let mut rising = within(0.0..999.0);
    let hard = rising.remove(length - 30);
    rising.insert(40, hard);
    assert!(audit(&rising, "").message("spike").contains("Ease it, or move it to chapter 1"));

    let level = audit(&shuffled(within(55.0..999.0)), "tutorial_length = 0");
    assert!(level.finding("spike")["suggestion"].is_null() && level.message("spike").contains("Ease it"));
}

#[test]
fn the_report_opens_with_five_things_and_folds_the_rest() {
    let mut levels = [within(0.0..66.0), shuffled(within(66.0..999.0))].concat();
    levels[200]["move_limit"] = 2.into();
    let project = Project::new();
    project.write_json("l.json", &levels.into()).audit("l.json --helpers 0");
    let page = project.read("reports/pacing.md");
    let opening = page.split("\n## Fix first").next().unwrap();
    assert!(page.contains("Its difficulty rises") && page.contains("It stops rising at level"), "{page}");
    let things: Vec<&str> = opening.lines().filter(|line| line.starts_with(char::is_numeric)).collect();
    assert!(
        things.len() == 5 && things[0].contains("`over-limit`") && opening.contains("`plateau`"),
        "{opening}"
    );

    let unfolded: String =
        page.split("<details>").map(|part| part.split("</details>").last().unwrap()).collect();
    assert!(
        unfolded.split("\n\n").all(|paragraph| paragraph.lines().count() <= 12) && page.contains("<details>")
    );
}
