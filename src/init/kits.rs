//! The kits, and what `init` says to a studio whose game it doesn't know.

use std::path::Path;

use super::{Project, folder};
use crate::fields::inference::{Draft, Table};
use crate::{Error, files};

pub struct Kit {
    /// As `levelaudit kit` takes it.
    pub name: &'static str,
    pub file: &'static str,
    pub text: &'static str,
    /// A whole small game, to start from.
    example: &'static str,
    example_file: &'static str,
    command: &'static [&'static str],
    /// A file or a folder that a project in this language has.
    signs: &'static [&'static str],
}

/// The first is for a project that shows no language.
pub const KITS: [Kit; 4] = [
    Kit {
        name: "js",
        file: "levelaudit.mjs",
        text: include_str!("../../kits/levelaudit.mjs"),
        example: include_str!("../../examples/ice/rules.mjs"),
        example_file: "rules.mjs",
        command: &["node", "rules.mjs"],
        signs: &[],
    },
    Kit {
        name: "gdscript",
        file: "levelaudit_kit.gd",
        text: include_str!("../../kits/levelaudit_kit.gd"),
        example: include_str!("../../examples/ice/rules.gd"),
        example_file: "rules.gd",
        command: &["godot", "--headless", "--script", "rules.gd"],
        signs: &["project.godot"],
    },
    Kit {
        name: "csharp",
        file: "LevelAudit.cs",
        text: include_str!("../../kits/LevelAudit.cs"),
        example: include_str!("../../examples/ice/Rules.cs"),
        example_file: "Rules.cs",
        command: &["dotnet", "audit/out/audit.dll"],
        signs: &["ProjectSettings"],
    },
    Kit {
        name: "python",
        file: "levelaudit_kit.py",
        text: include_str!("../../kits/levelaudit_kit.py"),
        example: include_str!("../../examples/ice/rules.py"),
        example_file: "rules.py",
        // On Windows, `python3` only opens Microsoft's store.
        command: &[if cfg!(windows) { "python" } else { "python3" }, "rules.py"],
        signs: &["pyproject.toml", "requirements.txt"],
    },
];

impl Kit {
    fn of_project(folder: &Path) -> &'static Kit {
        KITS.iter().find(|kit| kit.signs.iter().any(|sign| folder.join(sign).exists())).unwrap_or(&KITS[0])
    }

    /// As it is beside the kit.
    pub fn example(&self) -> String {
        self.example.replace("../../kits/", "./")
    }
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

/// The steps to an audit through the game's own code. There are none for a folder with no files.
pub fn advice(pack: &Draft, project: &Project) -> Result<String, Error> {
    let files = folder::survey(pack, project)?;
    if files.is_empty() {
        return Ok(String::new());
    }
    let pack = super::formats::of_most_files(pack, &files, project)?;
    let kit = Kit::of_project(files::folder_of(project.config_file));
    let game = project.games.engine_game().name();
    let config =
        pack.with(Table::Pack, "game", game).with(Table::Pack, "engine", kit.command).toml(&|_| None);
    let Kit { name, file, example_file, .. } = kit;
    let others = crate::words::list(KITS.iter().map(|kit| kit.name).filter(|other| other != name), "and");
    Ok(format!(
        "levelaudit can audit any puzzle game through the game's own code. That takes a programmer three steps.

1. Save the kit beside your config. There are also kits for {others}.

    levelaudit kit {name} > {file}

2. Save this as {example_file}, and put your game's rules in the place of its own:

{}
3. Put this in your config, and run `levelaudit`. docs/engine.md has the rest.

{}
",
        indented(&kit.example().replace('\t', "    ")),
        indented(&config)
    ))
}
