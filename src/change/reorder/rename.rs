//! Lets files of one level each trade names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Error;

/// Each pair is a file and its new name, and the names are those of the files. One file of each ring steps aside
/// under a name that the pack still reads, so every level is in the pack exactly once at any moment.
pub fn trade_names(renames: &[(PathBuf, PathBuf)]) -> Result<(), Error> {
    let mut heirs: BTreeMap<&Path, &Path> = renames.iter().map(|(from, to)| (&**to, &**from)).collect();
    let rename = |from: &Path, to: &Path| std::fs::rename(from, to).map_err(Error::cannot("rename", from));
    while let Some(&first) = heirs.keys().next() {
        let extension = first.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| first.with_extension(format!("moving-{number}.{extension}")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        rename(first, &aside)?;
        let mut vacant = first;
        while let Some(heir) = heirs.remove(vacant) {
            rename(if heir == first { &aside } else { heir }, vacant)?;
            vacant = heir;
        }
    }
    Ok(())
}
