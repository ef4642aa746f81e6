use clap::builder::PossibleValuesParser;

use super::terminal::{Output, Passed};
use crate::init::kits::KITS;

#[derive(clap::Args)]
pub struct Args {
    /// The language that your game's rules are written in
    #[arg(value_parser = PossibleValuesParser::new(KITS.map(|kit| kit.name)))]
    language: String,
    /// Print a whole small game that uses the kit, to start from
    #[arg(long)]
    example: bool,
}

pub fn run(args: Args, out: &mut Output) -> Passed {
    for kit in KITS.iter().filter(|kit| kit.name == args.language) {
        let text = if args.example { kit.example() } else { kit.text.into() };
        out.write(|out| out.write_all(text.as_bytes()));
    }
    Ok(true)
}
