//! What `init` says about a folder in which it finds no levels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Project;
use crate::Error;
use crate::finding::{Code, Problem};
use crate::pack::Source;
use crate::words::{self, count};

const MOST_OBSTACLES: usize = 4;
const CODE: [&str; 16] = [
    "cs", "js", "ts", "jsx", "tsx", "py", "java", "kt", "dart", "swift", "go", "rs", "cpp", "lua", "gd",
    "html",
];

/// `obstacles` has, for each kind of file, what came nearest to a level and why it wasn't one.
pub fn no_levels(
    path: &Path,
    files: &BTreeMap<String, Vec<Arc<Source>>>,
    obstacles: &[(Arc<Source>, Problem)],
    project: &Project,
) -> Error {
    let mut kinds: Vec<(&String, usize)> =
        files.iter().map(|(extension, files)| (extension, files.len())).collect();
    kinds.sort_by_key(|&(_, number)| std::cmp::Reverse(number));
    let kind = |&(extension, number): &(&String, usize)| match extension.as_str() {
        "" => format!("{} without an extension", count(number, "file")),
        _ => count(number, &format!(".{extension} file")),
    };
    let seen = if kinds.is_empty() { "no files".into() } else { words::list(kinds.iter().map(kind), "and") };
    let all = project.games.all();
    let games = words::list(
        all.iter().map(|it| it.name()).filter(|&it| project.game.is_none_or(|given| given == it)),
        "or",
    );
    // Of a file that can't be read there is no telling what it holds.
    let is_unread =
        obstacles.iter().all(|(_, problem)| matches!(problem.code, Code::Unreadable | Code::TooLarge));
    let verdict = if is_unread { String::new() } else { format!(": these are no {games} levels") };
    let mut sentences =
        vec![format!("found no levels that it knows at {}{verdict}. It holds {seen}.", path.display())];
    for (source, problem) in obstacles.iter().take(MOST_OBSTACLES) {
        sentences.push(format!("In {}:{}, {}", source.relative, problem.line, problem.message()));
    }
    if !obstacles.is_empty() {
        let hint = if project.game.is_none() { "try again with --answer game=NAME, or " } else { "" };
        sentences.push(format!(
            "If they are {games} levels after all, {hint}write the config by hand as docs/own-files.md shows. For \
             another game, see docs/own-game.md."
        ));
    }
    let has_code = files.keys().any(|extension| CODE.contains(&extension.to_lowercase().as_str()));
    sentences.push(if kinds.is_empty() {
        "Check the path.".into()
    } else {
        let elsewhere =
            if has_code { "in source code, or made by it" } else { "in another form, such as a database" };
        format!(
            "If they are {elsewhere}, have a program of yours print them as JSON, and name it in [[pack]]: \
             reader = [\"node\", \"export.js\"]."
        )
    });
    Error::usage(sentences.join(" "))
}
