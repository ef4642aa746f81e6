//! The command, run as a user runs it.

mod action;
mod answers;
mod block;
mod ci;
mod commands;
mod config;
mod diff;
mod drafts;
mod engine;
mod findings;
mod gate;
mod hooks;
mod hostile;
mod mapping;
mod own_game;
mod pacing;
mod pddl;
mod progress;
mod release;
mod released;
mod reports;
mod saved;
mod scripts;
mod seal;
mod stalls;
mod support;
