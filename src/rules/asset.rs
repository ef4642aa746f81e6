//! The files of a page, built into the program.

/// A script or a style sheet.
pub struct Asset {
    /// From `src`, which is how scripts import each other.
    pub path: &'static str,
    /// All that the file holds.
    pub text: &'static str,
}

/// The files of one folder in `src`.
macro_rules! assets {
    ($folder:literal: $($name:literal),+) => {
        &[$($crate::rules::Asset {
            path: concat!($folder, $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $folder, $name)),
        }),+]
    };
}

pub(crate) use assets;
