use std::path::{Path, PathBuf};

use super::args::SearchFlags;
use super::terminal::{Output, Passed};
use crate::config::DEFAULT_FILE;
use crate::editor::{Editor, Workspace};
use crate::puzzle::Games;

#[derive(clap::Args)]
pub struct Args {
    /// A pack, or a file or folder in one [default: the packs in the config, if there is one]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The port to listen on; 0 is any that is free [default: 4747 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let has_packs =
        !args.paths.is_empty() || args.search.config.config.is_some() || Path::new(DEFAULT_FILE).exists();
    let workspace = Workspace::open(args.search.auditor(&args.paths, games), has_packs)?;
    let editor = Editor::listen(workspace, args.port)?;
    out.line(editor.address());
    out.flush();
    eprintln!("The editor is at that address, for this computer only. Press Ctrl+C to stop it.");
    if !args.no_open && open::that_detached(editor.address()).is_err() {
        eprintln!("No browser could be started. Open the address in one.");
    }
    editor.serve().map(|()| true)
}
