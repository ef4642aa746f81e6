//! The one line of a program's standard error that best says why it stopped.

/// Node names the error's code, and only then what went wrong, so this is longer than other quotes.
const LONGEST: usize = 200;

/// The first line that names an error, or else the last. It reads them all, so that the program never blocks.
pub fn pick(lines: impl Iterator<Item = String>) -> Option<String> {
    let mut line = lines.reduce(|kept, line| if names_error(&kept) { kept } else { line })?;
    if let Some((end, _)) = line.char_indices().nth(LONGEST) {
        line.replace_range(end.., "…");
    }
    Some(line)
}

/// `TypeError: …`, `Error [CODE]: …` or `java.lang.NullPointerException`, but not the source that raised it.
fn names_error(line: &str) -> bool {
    if line.starts_with("throw ") || line.starts_with("raise ") {
        return false;
    }
    let has_code = line.split_once("Error [").is_some_and(|(_, rest)| rest.contains("]:"));
    let has_exception = line.split([' ', ':']).any(|word| word.ends_with("Exception"));
    line.contains("Error:") || has_code || has_exception
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picked(text: &str) -> String {
        pick(text.lines().map(String::from)).unwrap()
    }

    #[test]
    fn the_error_is_found_among_source_lines_and_frames() {
        for (before, error) in [
            (
                "throw new ERR_MODULE_NOT_FOUND(name);",
                "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'x'",
            ),
            ("triggerUncaughtException(", "TypeError [ERR_INVALID_ARG_TYPE]: no path"),
            ("throw new Error(\"Error: \" + why);", "Error: no board"),
            ("raise RulesException(why)", "RulesException: no board"),
            ("starting", "Exception in thread \"main\" java.lang.StackOverflowError"),
            ("starting", "java.lang.NullPointerException"),
        ] {
            assert_eq!(picked(&format!("{before}\n^\n{error}\nat main\nNode.js v20")), error);
        }
    }

    #[test]
    fn other_output_gives_its_last_line_cut_short() {
        assert_eq!(picked("starting\nno board"), "no board");
        assert_eq!(picked(&"é".repeat(300)), format!("{}…", "é".repeat(LONGEST)));
    }
}
