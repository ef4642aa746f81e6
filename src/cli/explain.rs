use super::terminal::{BOLD, Output, Passed};
use crate::Error;
use crate::finding::Code;

#[derive(clap::Args)]
pub struct Args {
    /// A finding's code, such as needs-helpers [default: list them all]
    code: Option<String>,
}

pub fn run(args: Args, out: &mut Output) -> Passed {
    let Some(name) = args.code else {
        for code in Code::ALL {
            out.line(format_args!(
                "{:<24}{:<9}{}",
                code.name(),
                code.default_severity().name(),
                code.summary()
            ));
        }
        return Ok(true);
    };
    let code: Code = name.trim().to_lowercase().parse().map_err(Error::usage)?;
    out.line(format_args!("{BOLD}{}{BOLD:#} ({} by default)\n", code.name(), code.default_severity().name()));
    out.line(code.explanation());
    Ok(true)
}
