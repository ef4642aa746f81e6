//! A change to several files is whole or not at all.

use std::fs;
use std::path::Path;

use crate::support::Project;

pub fn make_read_only(path: &Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_read_only_level_or_lock_stops_a_change_before_anything_is_written() {
    for name in ["c.json", "levels.lock"] {
        let project = Project::sealed();
        for level in ["levels/a.json", "levels/c.json"] {
            project.edit(level, |level| level["move_limit"] = 9.into());
        }
        // This one doesn't change, so it is in nobody's way.
        make_read_only(&project.path("levels/b.json"));
        make_read_only(&project.path(&format!("levels/{name}")));
        let before = project.snapshot("");
        project.run("seal --bump").exits(2).says(&format!("{name} is read-only")).says("Perforce");
        assert!(project.snapshot("") == before);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod stopped {
    use std::path::PathBuf;
    use std::process::{Command, Stdio};

    use levelaudit::{Auditor, ErrorKind};
    use serde_json::json;

    use super::*;
    use crate::laws::sort_levels;
    use crate::support::Run;

    const JOURNAL: &str = "a/.levelaudit-undo";

    /// Stands in for each call that changes a file. At the one that `STOP_AT` names, it raises `STOP_WITH`, or fails
    /// if that is 0. With `STOP_IN`, only calls of that name are counted.
    const STOPPER: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <errno.h>
        #include <signal.h>
        #include <stdlib.h>
        #include <string.h>
        static int calls;
        static int fails(const char *name) {
            if (getenv("STOP_IN") && strcmp(name, getenv("STOP_IN"))) return 0;
            if (++calls != atoi(getenv("STOP_AT"))) return 0;
            if (atoi(getenv("STOP_WITH"))) return raise(atoi(getenv("STOP_WITH")));
            return errno = EIO;
        }
        #define CALL(name, ...) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))(__VA_ARGS__)
        int rename(const char *from, const char *to) { return fails("rename") ? -1 : CALL(rename, from, to); }
        int unlink(const char *path) { return fails("unlink") ? -1 : CALL(unlink, path); }
        int rmdir(const char *path) { return fails("rmdir") ? -1 : CALL(rmdir, path); }
        ssize_t write(int file, const void *bytes, size_t length) {
            return file > 2 && fails("write") ? -1 : CALL(write, file, bytes, length);
        }
    "#;
    const KILL: &str = "9";
    const FAIL: &str = "0";

    struct Stopper(Project);

    impl Stopper {
        fn new() -> Stopper {
            let folder = Project::new();
            let mut build = Command::new("cc");
            build.args(["-shared", "-fPIC", "-o", "stop.so", "stop.c", "-ldl"]);
            Run::of(build.current_dir(folder.write("stop.c", STOPPER).path("")), "").exits(0);
            Stopper(folder)
        }

        fn command(&self, project: &Project, arguments: &str, call: usize, with: &str) -> Command {
            let mut command = project.command(arguments);
            command.env("LD_PRELOAD", self.0.path("stop.so"));
            command.env("STOP_AT", call.to_string()).env("STOP_WITH", with);
            command
        }

        fn run(&self, project: &Project, arguments: &str, call: usize, with: &str) -> Option<i32> {
            Run::of(&mut self.command(project, arguments, call, with), "").status
        }

        /// Kills it at this rename. The journal and each signpost take one.
        fn kill(&self, project: &Project, arguments: &str, rename: usize) {
            let mut command = self.command(project, arguments, rename, KILL);
            assert_eq!(Run::of(command.env("STOP_IN", "rename"), "").status, None);
        }
    }

    type Files = Vec<(PathBuf, Vec<u8>)>;

    fn holding(files: &Files) -> Project {
        let project = Project::new();
        files.iter().for_each(|(path, bytes)| _ = project.write(path.to_str().unwrap(), bytes));
        project
    }

    fn visible(project: &Project) -> Files {
        let mut files = project.snapshot("");
        files.retain(|(path, _)| !path.to_string_lossy().contains(".levelaudit-"));
        files
    }

    /// Levels from hard to easy, whose files trade names.
    fn falling(packs: &[&str]) -> Project {
        let project = Project::new();
        let mut config = String::new();
        for pack in packs {
            let fields = "{ bottles = '$.cups[*]', ignore = ['name'] }";
            config += &format!(
                "[[pack]]\npath = '{pack}'\nfields = {fields}\npacing = {{ tutorial_length = 0 }}\n"
            );
            for (number, colors) in (1..).zip([6, 6, 5, 4, 3, 3, 2, 2]) {
                let level = &sort_levels(number, colors..=colors)[number - 1];
                let level = json!({"name": format!("l{number}"), "cups": level["bottles"]});
                project.write_json(&format!("{pack}/l{number}.json"), &level);
            }
        }
        project.write("config.toml", config);
        project
    }

    fn unwinnable() -> Project {
        let project = Project::with_pack();
        for name in ["levels/a.json", "levels/c.json"] {
            project.edit(name, |level| level["move_limit"] = 2.into());
        }
        project
    }

    fn with_lock_elsewhere() -> Project {
        let project = Project::with_pack();
        project.append("config.toml", "lock = 'locks/main.lock'\n");
        project
    }

    fn chapters() -> Project {
        let project = Project::new();
        project.run("generate --chapters 2 --levels 3 --out a").exits(0);
        project.write("config.toml", "[[pack]]\npath = 'a'\n");
        project
    }

    /// Stops the command at each call in turn, both ways. Returns how many there are.
    fn stop_everywhere(start: Project, command: &str, audit: &str) -> usize {
        let (stopper, before) = (Stopper::new(), start.snapshot(""));
        start.run(command).exits(0);
        let after = start.snapshot("");
        let audit = format!("audit {audit} --playouts 0 --no-reports");
        for call in 1.. {
            let killed = holding(&before);
            if stopper.run(&killed, command, call, KILL).is_some() {
                return call - 1;
            }
            let audited = holding(&killed.snapshot(""));
            audited.run(&audit);
            let is_undone = audited.snapshot("") == before;
            assert!(is_undone || audited.snapshot("") == after, "{command}: audit after call {call}");
            if is_undone {
                killed.run(command).exits(0);
                assert!(killed.snapshot("") == after, "{command}: again after call {call}");
            }

            let failed = holding(&before);
            match stopper.run(&failed, command, call, FAIL) {
                Some(0) => assert!(visible(&failed) == after, "{command}: call {call} fails harmlessly"),
                status => assert!(
                    status == Some(2) && failed.snapshot("") == before,
                    "{command}: call {call} fails"
                ),
            }
        }
        unreachable!()
    }

    #[test]
    fn seal_and_fix_may_stop_anywhere() {
        assert_eq!(stop_everywhere(Project::with_pack(), "seal", ""), 11);
        assert!(stop_everywhere(with_lock_elsewhere(), "seal", "") > 11);
        assert_eq!(stop_everywhere(unwinnable(), "fix --write", ""), 7);
    }

    #[test]
    fn reorder_may_stop_anywhere_in_several_packs() {
        assert!(stop_everywhere(falling(&["a", "b"]), "reorder --write", "") > 12);
    }

    #[test]
    fn extend_and_generate_may_stop_anywhere() {
        assert_eq!(stop_everywhere(chapters(), "extend --levels 2 --write", ""), 7);
        assert_eq!(stop_everywhere(Project::new(), "generate --chapters 2 --levels 2 --out a", "a"), 13);
    }

    /// A pack in which two files have been replaced, and its files before that.
    fn half_reordered(stopper: &Stopper) -> (Project, Files) {
        let project = falling(&["a"]);
        let before = project.snapshot("");
        stopper.kill(&project, "reorder --write", 4);
        assert_eq!(visible(&project).iter().filter(|file| !before.contains(file)).count(), 2);
        (project, before)
    }

    fn first_replaced(project: &Project, before: &Files) -> String {
        visible(project).into_iter().find(|file| !before.contains(file)).unwrap().0.display().to_string()
    }

    #[test]
    fn undoing_may_stop_anywhere_too() {
        let stopper = Stopper::new();
        let (project, before) = half_reordered(&stopper);
        let is_killed = |&call: &usize| {
            let again = holding(&project.snapshot(""));
            let status = stopper.run(&again, "audit --no-reports", call, KILL);
            again.run("solve a/l1.json").exits(0);
            assert!(again.snapshot("") == before, "call {call}");
            status.is_none()
        };
        assert!((1..).take_while(is_killed).count() >= 5);
    }

    #[test]
    fn every_way_to_read_the_pack_undoes_the_change_or_refuses() {
        let (project, before) = half_reordered(&Stopper::new());
        let half = project.snapshot("");
        for command in ["audit a/l8.json --no-reports", "audit . --no-reports", "solve a/l8.json", "fix"] {
            let again = holding(&half);
            again.run(command).says("was cut short, and has been undone");
            assert!(again.snapshot("") == before, "{command}");
        }

        let error = Auditor::new().config(project.path("config.toml")).run().err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Damaged);
        assert!(project.snapshot("") == half);

        project.remove("config.toml").run("audit a/l8.json").exits(2).says("`levelaudit audit a` undoes it");
        project.run("audit . --no-reports").says("has been undone");
    }

    #[test]
    fn one_pack_of_a_change_to_two_is_not_read_alone() {
        let project = falling(&["a", "b"]);
        Stopper::new().kill(&project, "reorder --write", 4);
        for pack in ["a", "b"] {
            project.run(&format!("audit {pack}")).exits(2).says("`levelaudit audit a b` undoes it");
        }
    }

    #[test]
    fn an_edit_after_the_kill_is_never_overwritten() {
        let (project, before) = half_reordered(&Stopper::new());
        let replaced = first_replaced(&project, &before);
        let header: serde_json::Value =
            serde_json::from_str(project.read(JOURNAL).lines().next().unwrap()).unwrap();
        let last = format!(
            "a/{}",
            header["journal"]["files"].as_array().unwrap().last().unwrap()["path"].as_str().unwrap()
        );
        let edited = project.append(&replaced, "// mine").append(&last, "// mine").snapshot("");
        project.run("audit").exits(2).says(&format!("{replaced}. Move what was edited out of the pack"));
        assert!(project.snapshot("") == edited);

        // The change never reached the last file.
        project.remove(&replaced).run("audit --no-reports").says("has been undone");
        assert!(project.snapshot("") == holding(&before).append(&last, "// mine").snapshot(""));
    }

    #[test]
    fn a_change_that_is_under_way_is_left_alone() {
        let (project, finished, stopper) = (falling(&["a"]), falling(&["a"]), Stopper::new());
        finished.run("reorder --write").exits(0);
        let mut command = stopper.command(&project, "reorder --write", 4, "19");
        let mut paused = command.env("STOP_IN", "rename").stdout(Stdio::null()).spawn().unwrap();
        while !fs::read_to_string(format!("/proc/{}/stat", paused.id())).unwrap().contains(") T ") {
            assert!(paused.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let audit = project.run("audit --no-reports");
        Run::of(Command::new("sh").args(["-c", &format!("kill -CONT {}", paused.id())]), "").exits(0);
        assert!(paused.wait().unwrap().success() && project.snapshot("") == finished.snapshot(""));
        audit.exits(2).says("another levelaudit command is changing a");
    }

    #[test]
    fn a_journal_from_a_checkout_writes_nothing_outside_the_pack() {
        let (half, before) = half_reordered(&Stopper::new());
        let replaced = first_replaced(&half, &before);
        let name = format!("\"{}\"", &replaced[2..]);
        for (victim, path) in
            [("other.json", "../other.json"), ("a/.git/config", ".git/config"), ("x/l.json", "link/l.json")]
        {
            let project = holding(&half.snapshot(""));
            project.write(victim, half.read(&replaced));
            std::os::unix::fs::symlink("../x", project.path("a/link")).unwrap();
            project.write(JOURNAL, half.read(JOURNAL).replacen(&name, &format!("\"{path}\""), 1));
            let checkout = project.snapshot("");
            project.run("audit").exits(2).says(".levelaudit-undo");
            assert!(project.snapshot("") == checkout, "{victim}");
        }
        half.write(JOURNAL, half.read(JOURNAL).replace('\n', "\r\n"))
            .run("audit")
            .exits(2)
            .says("too damaged");
    }

    #[test]
    fn a_level_behind_a_link_is_put_back_too() {
        let project = Project::with_pack();
        fs::create_dir(project.path("shared")).unwrap();
        fs::rename(project.path("levels/a.json"), project.path("shared/a.json")).unwrap();
        std::os::unix::fs::symlink("../shared/a.json", project.path("levels/a.json")).unwrap();
        let before = project.snapshot("");
        Stopper::new().kill(&project, "seal", 4);
        assert!(project.read("shared/a.json").contains("blake3:"));
        project.run("audit --no-reports").says("has been undone");
        assert!(project.snapshot("") == before && project.path("levels/a.json").is_symlink());
    }
}
