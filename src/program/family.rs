//! A child process and all that it starts, which end together: a command is often a script around the real one.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

pub struct Family {
    pub head: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    watchdog: Option<std::process::Child>,
    #[cfg(windows)]
    _watchdog: Option<win32job::Job>,
}

impl Family {
    #[cfg(unix)]
    pub fn start(command: Command) -> io::Result<Family> {
        let head = CommandWrap::from(command).wrap(process_wrap::std::ProcessGroup::leader()).spawn()?;
        // A system with no shell still gets its audit.
        let watchdog = watch(head.id()).ok();
        Ok(Family { head, watchdog })
    }

    /// A job shares our console, so Ctrl-C reaches all of it.
    #[cfg(windows)]
    pub fn start(command: Command) -> io::Result<Family> {
        let head = CommandWrap::from(command).wrap(process_wrap::std::JobObject).spawn()?;
        Ok(Family { _watchdog: watch(&*head), head })
    }
}

/// Windows ends all in this job when its handle closes, and so even if the audit is killed.
#[cfg(windows)]
fn watch(head: &dyn ChildWrapper) -> Option<win32job::Job> {
    use std::os::windows::io::AsRawHandle;

    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_process(head.process_handle()?.as_raw_handle() as isize).ok()?;
    Some(job)
}

/// Ctrl-C reaches only the terminal's own process group, and a library mustn't take over its host's signals.
/// So a shell waits in the child's group on a pipe that closes however the audit ends, and then kills the group.
#[cfg(unix)]
fn watch(group: u32) -> io::Result<std::process::Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    Command::new("/bin/sh")
        .args(["-c", "read -r line; kill -s KILL 0"])
        .process_group(group.cast_signed())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only for processes that are gone already.
        _ = self.head.start_kill();
        #[cfg(unix)]
        if let Some(watchdog) = &mut self.watchdog {
            _ = watchdog.wait();
        }
        _ = self.head.wait();
    }
}
