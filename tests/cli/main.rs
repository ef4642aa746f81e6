//! The command, run as a user runs it.

mod answers;
mod block;
mod commands;
mod config;
mod hostile;
mod mapping;
mod pacing;
mod reports;
mod saved;
mod seal;
mod support;
