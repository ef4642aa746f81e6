//! A count as spreadsheets write it.

/// Far above any real count, and exact in a float.
const LARGEST: f64 = 1e15;

/// Semicolons between cells mean that a comma marks decimals. The error completes "it ...".
pub fn count(text: &str, delimiter: u8) -> Result<u64, &'static str> {
    let decimal_mark = if delimiter == b';' { ',' } else { '.' };
    let number = match text.parse::<u32>() {
        Ok(number) => return Ok(number.into()),
        Err(_) if text.is_empty() => return Err("is empty"),
        Err(_) if is_grouped(text, |c| c == decimal_mark) && text.matches(decimal_mark).count() == 1 => {
            return Err("could have decimals or thousands");
        }
        Err(_) => without_grouping(text).parse::<f64>().map_err(|_| "is no number")?,
    };
    if number.fract() != 0.0 || !(0.0..=LARGEST).contains(&number) {
        return Err("is no count");
    }
    Ok(number as u64)
}

fn is_mark(c: char) -> bool {
    matches!(c, ',' | '.' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}')
}

/// As in 1,234,567.
fn is_grouped(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let groups: Vec<&str> = text.split(is_mark).collect();
    let are_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let leads = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    are_digits && leads && groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3)
}

fn without_grouping(text: &str) -> String {
    let first_mark = text.chars().find(|&c| is_mark(c));
    let (whole, decimals) = match text.rfind([',', '.']) {
        Some(at) if !is_grouped(text, |c| Some(c) == first_mark) => (&text[..at], &text[at + 1..]),
        _ => (text, ""),
    };
    let whole = if is_grouped(whole, is_mark) { whole.replace(is_mark, "") } else { whole.into() };
    if decimals.is_empty() { whole } else { format!("{whole}.{decimals}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_any_locale_writes_them() {
        for text in ["1200", "1200.0", "1,200", "1,200.00", "1 200", "1'200", "1.2E+03", "1,200.000"] {
            assert_eq!(count(text, b','), Ok(1200), "{text}");
        }
        for text in ["1200,0", "1200.0", "1.200", "1.200,00", "1\u{a0}200", "1,2E+03"] {
            assert_eq!(count(text, b';'), Ok(1200), "{text}");
        }
        assert_eq!(count("1.200.000", b'\t'), Ok(1_200_000));
    }

    #[test]
    fn what_is_no_count_or_could_be_two_is_refused() {
        for text in
            ["", "-1", "2.5", "45%", "NaN", "inf", "1e30", "12.000", "1.234", "1,23", "1 2", "n/a", "."]
        {
            assert!(count(text, b',').is_err(), "{text}");
        }
        assert!(count("12,000", b';').is_err());
    }
}
