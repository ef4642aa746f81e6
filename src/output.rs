//! Tells the files that this tool writes for people and programs from anyone else's file of the same name.
//!
//! Only its own are replaced or removed, and those are never read as levels. They are known by how they start, so this
//! needs no list that could get lost, and holds for reports that were committed or copied.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::files::{self, Worth};
use crate::finding::Code;

const START_BYTES: u64 = 8192;

/// How to know the file of this name, given its start. `None` for a name that we never write.
fn signature(name: &str) -> Option<fn(&str) -> bool> {
    Some(match name {
        "levels.csv" => |it| it.starts_with("pack,id,version,chapter,index,game,tag,file,"),
        "chapters.csv" => |it| it.starts_with("pack,chapter,levels,solvable,"),
        "findings.csv" => |it| it.starts_with("severity,code,pack,id,file,line,message"),
        "variants.csv" => |it| it.starts_with("pack,id,variant,attempts,wins,win_rate,reached,"),
        "audit.json" => |it| it.starts_with("{\"format\": ") && it.contains("\"passed\": "),
        "audit.sarif" => |it| it.contains(r#""driver":{"name":"levelaudit""#),
        "junit.xml" => |it| it.contains("<testsuites name=\"levelaudit\""),
        "code-quality.json" => |it| {
            let has = |code: &Code| it.contains(&format!("\"check_name\": \"{}\"", code.name()));
            it.trim() == "[]" || Code::ALL.iter().any(has)
        },
        "pacing.md" => |it| it.lines().next() == Some("# Level audit"),
        "report.html" => |it| it.contains("<title>Level audit"),
        "domain.pddl" => |it| it.contains("in typed STRIPS: a pour moves one layer."),
        "problem.pddl" => |it| it.contains("(define (problem level)"),
        _ if name.starts_with("pacing-") && name.ends_with(".svg") => {
            |it| it.starts_with("<svg ") && it.contains(" data-floor=\"")
        }
        _ if is_share(name) => |it| it.starts_with("{\"share\":{\"number\":"),
        _ => return None,
    })
}

/// Whether it is the name of what `--shard` writes.
pub fn is_share(name: &str) -> bool {
    name.starts_with("share-") && name.ends_with(".json")
}

pub fn is_own_output(path: &Path) -> bool {
    let Some(is_signed) = path.file_name().and_then(|name| signature(name.to_str()?)) else { return false };
    let mut start = Vec::new();
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_ok();
    is_read && is_signed(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}'))
}

/// Why the file must stay as it is, if it must.
pub fn obstacle(path: &Path) -> Option<&'static str> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    if metadata.len() > 0 && !is_own_output(path) {
        Some("levelaudit didn't write it")
    } else {
        metadata.permissions().readonly().then_some("it is read-only")
    }
}

/// Writes one such file, unless another is in its way.
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    match obstacle(path) {
        Some(why) => {
            Err(io::Error::other(format!("{why}. Move it away, or give another folder with --out.")))
        }
        None => files::replace(path, Worth::Derived, content),
    }
}
