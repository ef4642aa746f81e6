//! The command, run as a user runs it.

mod answers;
mod commands;
mod config;
mod reports;
mod seal;
mod support;
