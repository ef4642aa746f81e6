//! What `init` says about a folder in which it finds no levels.

use std::path::Path;

use super::folder::{ByExtension, Failure};
use super::{Project, folder, path_from};
use crate::Error;
use crate::fields::inference::{Draft, Table};
use crate::finding::Code;
use crate::sorting::Sorting;
use crate::words::{self, Shown, count, quoted};

const MOST_OBSTACLES: usize = 4;

/// `obstacles` has, for each kind of file, what came nearest to a level and why it wasn't one.
pub fn no_levels(path: &Path, files: &ByExtension, obstacles: &[Failure], project: &Project) -> Error {
    let mut kinds: Vec<(&String, usize)> =
        files.iter().map(|(extension, files)| (extension, files.len())).collect();
    kinds.order_by_key(|&(_, number)| std::cmp::Reverse(number));
    let kind = |&(extension, number): &(&String, usize)| match extension.as_str() {
        "" => format!("{} without an extension", count(number, "file")),
        _ => count(number, &format!(".{extension} file")),
    };
    let seen = if kinds.is_empty() { "no files".into() } else { words::list(kinds.iter().map(kind), "and") };
    let games = words::list(project.possible_games().iter().map(|game| game.name()), "or");
    // Of a file that can't be read there is no telling what it holds.
    let is_unread =
        obstacles.iter().all(|(_, problem)| matches!(problem.code, Code::Unreadable | Code::TooLarge));
    let verdict = if is_unread { String::new() } else { format!(": these are no {games} levels") };
    let mut sentences =
        vec![format!("found no levels that it knows at {}{verdict}. It holds {seen}.", path.shown())];
    for (source, problem) in obstacles.iter().take(MOST_OBSTACLES) {
        sentences.push(format!("In {}:{}, {}", source.relative, problem.line, problem.message()));
    }
    let hint = if project.game.is_none() { "name the game with --answer game=NAME, or " } else { "" };
    sentences.push(match kinds[..] {
        [] => "Check the path.".into(),
        _ => format!(
            "If they are {games} levels after all, {hint}write the config by hand as docs/own-files.md shows, or use \
             the reader above. For another game, follow the three steps above."
        ),
    });
    Error::usage(sentences.join(" "))
}

/// A program for the user to complete, and the config that runs it. There is none for a folder with no files.
pub fn reader(pack: &Draft, project: &Project) -> Result<String, Error> {
    let files = folder::survey(pack, project)?;
    let Some(example) = files.values().rev().max_by_key(|sources| sources.len()).map(|sources| &sources[0])
    else {
        return Ok(String::new());
    };
    let pack = project.game.map_or(pack.clone(), |game| pack.with(Table::Pack, "game", game));
    let game = project.game_of(&pack)?;
    let pack =
        pack.with(Table::Pack, "game", game.name()).with(Table::Pack, "reader", ["node", "reader.cjs"]);
    let config = pack.toml(&|_| None).trim_end().replace('\n', "\n    ");
    let (file, layout) = (quoted(&path_from(project.config_file, &example.path)?), game.fields[0]);
    Ok(format!(
        "If they are levels of a game that levelaudit knows, in a shape that it doesn't, use a reader instead. That is a small
program of your own that prints them as JSON. Have a programmer complete this one, and save it as reader.cjs:

    const text = require(\"fs\").readFileSync({file}, \"utf8\");
    const levels = [];
    // Do this for each level in each of your files. {}
    levels.push({{ id: \"1\", {}: [] }});
    console.log(JSON.stringify(levels));

Then put this in your config. docs/formats.md says more about readers.

    {config}\n\n",
        layout.about, layout.name
    ))
}
