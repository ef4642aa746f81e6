//! The `levelaudit` command.

fn main() -> std::process::ExitCode {
    levelaudit::run_command_line()
}
