//! Git LFS keeps a short pointer in the repository, and the content in a store beside it.

use std::path::PathBuf;

use crate::files::is_lfs_pointer;

/// For a pointer, where its content lies in git's folder once it has been fetched.
pub fn object_path(bytes: &[u8]) -> Option<PathBuf> {
    let pointer = str::from_utf8(bytes).ok().filter(|_| is_lfs_pointer(bytes))?;
    let id = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_digest = id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_digest.then(|| ["lfs", "objects", &id[..2], &id[2..4], id].iter().collect())
}
