//! What `seal` settles before the audit: the lock that it starts from.

use std::collections::HashMap;

use crate::Error;
use crate::files::Text;
use crate::pack::lock::{CONFLICT_MARKER, Lock};
use crate::pack::{Pack, conflict};
use crate::words::{self, Shown, quote};

/// Resolves a merge conflict in memory. Any other damage stays as it is, and stops the seal.
pub fn merge_lock(pack: &mut Pack) -> Result<(), Error> {
    let Err(problem) = &pack.lock else { return Ok(()) };
    let path = &pack.lock_source.path;
    let text = Text::open(path).map(|text| text.content).unwrap_or_default();
    let hashes: HashMap<&str, _> = pack.entries.iter().map(|entry| (entry.id.as_str(), entry.hash)).collect();
    match conflict::resolve(&text, |id| *hashes.get(id)?) {
        Some(merged) => {
            pack.lock = Ok(Some(merged));
            Ok(())
        }
        None if text.contains(CONFLICT_MARKER) => Err(Error::damaged(format!(
            "{0} has a merge conflict whose sides can't be read. Start again with `git checkout --merge -- {0}`.",
            path.shown()
        ))),
        None => Err(Error::damaged(format!("{}:{}: {}", path.shown(), problem.line, problem.message()))),
    }
}

/// Retires in memory, so that the audit sees the pack as it is about to be.
pub fn retire(packs: &mut [Pack], ids: &[String]) -> Result<(), Error> {
    for id in ids {
        let knows = |lock: &&mut Lock| lock.knows(id);
        let locks = packs
            .iter_mut()
            .filter_map(|pack| Some((&pack.settings.name, pack.lock.as_mut().ok()?.as_mut().filter(knows)?)));
        match &mut locks.collect::<Vec<_>>()[..] {
            [] => return Err(Error::usage(format!("can't retire {}: no lock has that ID.", quote(id)))),
            [(_, lock)] => lock.retired.extend(lock.levels.remove_entry(id)),
            several => {
                let names = words::list(several.iter().map(|(name, _)| name), "and");
                return Err(Error::usage(format!(
                    "{} is an ID in packs {names}. Give the path of one.",
                    quote(id)
                )));
            }
        }
    }
    Ok(())
}
