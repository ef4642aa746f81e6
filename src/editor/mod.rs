//! The level editor: a server on this computer, and the page that it serves.
//!
//! The page holds a level in the native form and sends it with each call. The server keeps only what it can work out
//! again, so a reload or a second tab needs no care.

mod api;
mod draft;
mod guard;
mod library;
mod numbers;
mod page;
mod reply;
mod server;
mod verdicts;
mod workspace;

pub use server::Editor;
pub use workspace::Workspace;
