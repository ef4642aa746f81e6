//! A time as exports write it.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// As seconds, this would be in the year 5138. So a larger number is in thousandths, millionths or less.
const LATEST: f64 = 1e11;
const DIGITS_OF_A_DATE: usize = "20260131".len();

/// In seconds since 1970. A time with no zone is taken as UTC.
pub fn seconds(text: &str) -> Option<i64> {
    if let Ok(mut number) = text.parse::<f64>()
        && !(text.len() == DIGITS_OF_A_DATE && text.parse::<DateTime>().is_ok())
    {
        while number.is_finite() && number >= LATEST {
            number /= 1000.0;
        }
        return (0.0..LATEST).contains(&number).then_some(number as i64);
    }
    // BigQuery ends its times so.
    let text = text.strip_suffix(" UTC").unwrap_or(text);
    let moment =
        text.parse::<Timestamp>().ok().or_else(|| Offset::UTC.to_timestamp(text.parse().ok()?).ok())?;
    Some(moment.as_second())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_one_moment_is_that_moment() {
        for text in [
            "1767225600",
            "1767225600.25",
            "1767225600000",
            "1767225600000000",
            "2026-01-01T00:00:00Z",
            "2026-01-01T02:00:00.5+02:00",
            "2026-01-01 00:00:00",
            "2026-01-01 00:00:00.123456 UTC",
            "2026-01-01",
            "20260101",
        ] {
            assert_eq!(seconds(text), Some(1_767_225_600), "{text}");
        }
        assert_eq!(["", "01/02/2026", "NaN", "inf", "-5"].map(seconds), [None; 5]);
    }
}
