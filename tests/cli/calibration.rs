//! Predicting people from the levels that they have played. The people here are made up, by a known rule.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

use crate::laws::{number, sort_levels};
use crate::support::{Project, Report};

const LEVELS: usize = 240;

struct Study {
    project: Project,
    /// Each solvable level's ID, and its true win rate.
    truth: Vec<(String, f64)>,
}

impl Study {
    fn new() -> Study {
        let project = Project::new();
        project.write_json("l.json", &sort_levels(LEVELS, 3..=9).into());
        project.write("config.toml", "[[pack]]\npath = \"l.json\"\n");
        let mut random = Pcg64::seed_from_u64(2);
        let truth = |row: &Value| {
            let own: f64 = (0..3).map(|_| random.random_range(-0.4..0.4)).sum();
            let odds = 4.0 - 0.06 * row["difficulty"].as_f64()? + own;
            Some((row["id"].as_str()?.into(), 1.0 / (1.0 + (-odds).exp())))
        };
        let truth = project.audit("--helpers 0").levels().iter().filter_map(truth).collect();
        project.append("config.toml", "[pack.telemetry]\nfile = \"plays.csv\"\n");
        Study { project, truth }
    }

    /// With plays of the first so many levels.
    fn audit(&self, played: usize) -> Report {
        let rows = self.truth[..played].iter().map(|(id, rate)| format!("{id},2000,{:.0}\n", 2000.0 * rate));
        self.project.write("plays.csv", format!("level,attempts,wins\n{}", rows.collect::<String>()));
        self.project.audit("--helpers 0")
    }
}

#[test]
fn levels_that_have_not_shipped_are_predicted_with_honest_intervals() {
    let study = Study::new();
    let report = study.audit(80);
    let (mut held, mut error) = (0.0, 0.0);
    let unplayed = &study.truth[80..];
    for (id, rate) in unplayed {
        let row = report.level(id);
        held += f64::from((number(row, "predicted_low")..number(row, "predicted_high")).contains(rate));
        error += (number(row, "predicted_win_rate") - rate).abs();
    }
    let (held, error) = (held / unplayed.len() as f64, error / unplayed.len() as f64);
    assert!((0.82..0.97).contains(&held) && error < 0.08, "{held} held, with an error of {error}");

    let fit = &report.json["calibration"];
    assert!(fit["enough_data"] == true && (number(fit, "mean_error") - error).abs() < 0.02, "{fit}");
    assert!(number(fit, "rank_correlation") > number(&fit["length_alone"], "rank_correlation"), "{fit}");
}

#[test]
fn little_data_is_called_that_and_widens_the_intervals() {
    let study = Study::new();
    let widths = [0, 1, 8, 100].map(|played| {
        let report = study.audit(played);
        let fit = &report.json["calibration"];
        assert_eq!(fit["summary"].as_str().unwrap().contains("too little data"), played < 20, "{fit}");
        assert_eq!(fit["rank_correlation"].is_null(), played < 5, "{fit}");
        let width = |(id, _): &(String, f64)| {
            number(report.level(id), "predicted_high") - number(report.level(id), "predicted_low")
        };
        study.truth[100..].iter().map(width).sum::<f64>()
    });
    assert!(widths[0].min(widths[1]) > widths[2] && widths[2] > widths[3], "{widths:?}");
}

#[test]
fn plays_that_follow_no_rule_get_no_credit() {
    let mut study = Study::new();
    let mut random = Pcg64::seed_from_u64(3);
    study.truth.iter_mut().for_each(|(_, rate)| *rate = random.random_range(0.2..0.9));
    let report = study.audit(100);
    assert!(number(&report.json["calibration"], "rank_correlation") < 0.2, "{}", report.json["calibration"]);
}

#[test]
fn a_level_that_people_fail_is_a_surprise_and_a_spike() {
    let mut study = Study::new();
    let easy = study.truth[40..100].iter().position(|(_, rate)| *rate > 0.7).unwrap() + 40;
    let id = study.truth[easy].0.clone();
    let codes = |report: &Report| -> Vec<Value> {
        report
            .findings()
            .iter()
            .filter(|it| it["id"] == id && it["code"] != "plateau")
            .map(|it| it["code"].clone())
            .collect()
    };
    assert_eq!(codes(&study.audit(120)), [""; 0]);
    study.truth[easy].1 = 0.005;
    let report = study.audit(120);
    assert_eq!(codes(&report), ["spike", "surprise"]);
    assert!(report.message("surprise").contains("people win 1 in 200 of 2000 attempts"));
    assert!(study.project.read("reports/pacing.md").contains("| `surprise` | 1 note |"));
    assert!(study.project.read("reports/pacing-1-people.svg").matches("<circle").count() > 100);
    assert!(number(report.level(&id), "predicted_win_rate") > 0.5);
}

#[test]
fn a_series_with_other_players_is_predicted_from_its_own_levels() {
    let mut study = Study::new();
    let mut levels = sort_levels(LEVELS, 3..=9);
    for (place, (id, rate)) in study.truth.iter_mut().enumerate() {
        let level = &mut levels[id.strip_prefix("l#").unwrap().parse::<usize>().unwrap() - 1];
        *id = format!("{}-{place}", ["forest", "ice", "event"][place % 3]);
        level["id"] = id.as_str().into();
        if id.starts_with("event") {
            *rate /= *rate + 5.0 * (1.0 - *rate);
        }
    }
    study.project.write_json("l.json", &levels.into());
    let report = study.audit(80);
    let misses = study.truth[80..].iter().filter(|(id, _)| id.starts_with("event"));
    let misses: Vec<f64> =
        misses.map(|(id, rate)| number(report.level(id), "predicted_win_rate") - rate).collect();
    let bias = misses.iter().sum::<f64>() / misses.len() as f64;
    assert!(bias.abs() < 0.05, "{bias}");
}
