//! The command, run as a user runs it.

mod answers;
mod block;
mod commands;
mod config;
mod reports;
mod seal;
mod support;
