//! The whole `levelaudit` command, with one more game: `cargo run --release --example sokoban -- --help`.

mod sokoban;

fn main() -> std::process::ExitCode {
    levelaudit::Games::default().with::<sokoban::Sokoban>().run_command_line()
}
