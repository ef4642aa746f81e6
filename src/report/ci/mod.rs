//! The reports that CI systems read.

pub mod code_quality;
pub mod github;
pub mod junit;
mod located;
mod repository;
pub mod sarif;
