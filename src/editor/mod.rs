//! The level editor: a server on this computer, and the page that it serves.
//!
//! The page holds a level in the native form and sends it with each call. Apart from the unsaved work that it puts
//! on disk, the server keeps only what it can work out again.

mod api;
mod draft;
mod guard;
mod library;
mod numbers;
mod page;
mod reply;
mod server;
mod unsaved;
mod verdicts;
mod workspace;

pub use server::Editor;
pub use workspace::Workspace;
