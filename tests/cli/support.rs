//! A scratch project, and what a run in it printed and wrote.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Cargo tells a test where its binaries are, but not its examples.
pub fn example(name: &str) -> PathBuf {
    let name = format!("examples/{name}{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_BIN_EXE_levelaudit")).with_file_name(name);
    assert!(program.exists(), "`cargo test` builds {}, and `cargo test --test` doesn't", program.display());
    program
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// One of several small sort levels that are winnable and no duplicates of each other.
pub fn level(id: &str, variant: usize) -> Value {
    let layouts = [
        json!([["red", "blue"], ["blue", "red"], []]),
        json!([["red", "blue"], ["red", "blue"], []]),
        json!([["red", "blue"], ["blue", "lime"], ["lime", "red"], []]),
        json!([["red", "blue"], ["blue", "red"], [], []]),
        json!([["red", "blue"], ["red", "blue"], [], []]),
    ];
    json!({"id": id, "version": 1, "capacity": 2, "bottles": layouts[variant]})
}

fn files_under(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = files.filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| (entry.path().strip_prefix(root).unwrap().into(), fs::read(entry.path()).unwrap()))
        .collect()
}

pub struct Project {
    folder: TempDir,
    program: PathBuf,
}

impl Project {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("project").tempdir().unwrap();
        Project { folder, program: env!("CARGO_BIN_EXE_levelaudit").into() }
    }

    /// The same project, for another build of the command line.
    pub fn running(self, program: &Path) -> Self {
        Project { program: program.into(), ..self }
    }

    /// A copy of one of the repository's folders.
    pub fn copy_of(folder: &str) -> Self {
        let project = Project::new();
        for (path, bytes) in files_under(&repository(folder)) {
            project.write(path.to_str().unwrap(), bytes);
        }
        project
    }

    /// Three levels, `a` to `c`, in a configured pack that isn't sealed yet.
    pub fn with_pack() -> Self {
        let project = Project::new();
        project.write("config.toml", "[[pack]]\nname = \"main\"\npath = \"levels\"\n");
        for (variant, id) in ["a", "b", "c"].into_iter().enumerate() {
            project.write_json(&format!("levels/{id}.json"), &level(id, variant));
        }
        project
    }

    pub fn sealed() -> Self {
        let project = Project::with_pack();
        project.run("seal").exits(0);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn write_json(&self, name: &str, value: &Value) -> &Self {
        self.write(name, serde_json::to_string_pretty(value).unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn append(&self, name: &str, text: &str) -> &Self {
        self.write(name, self.read(name) + text)
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Value)) -> &Self {
        let mut value = read_json(&self.path(name));
        change(&mut value);
        self.write_json(name, &value)
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    /// Every file under a folder, with its bytes.
    pub fn snapshot(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        files_under(&self.path(folder))
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("GITHUB_STEP_SUMMARY").env_remove("GITHUB_WORKSPACE");
        command
    }

    /// Runs git, and expects it to succeed.
    #[track_caller]
    pub fn git(&self, arguments: &str) -> &Self {
        self.try_git(arguments).exits(0);
        self
    }

    /// Runs git with none of the machine's settings.
    pub fn try_git(&self, arguments: &str) -> Run {
        let mut command = Command::new("git");
        command
            .args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"])
            .args(arguments.split_whitespace());
        command.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        Run::of(
            command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(self.folder.path()),
            "",
        )
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    /// What a command prints with `--format json`. It must exit with 0.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --format json")).exits(0).stdout).unwrap()
    }

    pub fn audit(&self, arguments: &str) -> Report {
        Report::of(self.command(&format!("audit {arguments}")))
    }

    pub fn audit_path(&self, path: &Path, arguments: &str) -> Report {
        let mut command = self.command(&format!("audit {arguments}"));
        command.arg(path);
        Report::of(command)
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Run {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

pub struct Report {
    pub status: i32,
    pub json: Value,
}

impl Report {
    fn of(mut command: Command) -> Report {
        let run = Run::of(command.args(["--format", "json"]), "");
        let json = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        Report { status: run.status.unwrap(), json }
    }

    pub fn levels(&self) -> &[Value] {
        self.json["levels"].as_array().unwrap()
    }

    pub fn findings(&self) -> &[Value] {
        self.json["findings"].as_array().unwrap()
    }

    #[track_caller]
    pub fn level(&self, id: &str) -> &Value {
        self.levels()
            .iter()
            .find(|level| level["id"] == id)
            .unwrap_or_else(|| panic!("no level {id}: {}", self.json))
    }

    #[track_caller]
    pub fn finding(&self, code: &str) -> &Value {
        self.findings()
            .iter()
            .find(|finding| finding["code"] == code)
            .unwrap_or_else(|| panic!("no {code}: {}", self.json))
    }

    #[track_caller]
    pub fn message(&self, code: &str) -> &str {
        self.finding(code)["message"].as_str().unwrap()
    }

    /// The codes of the errors and warnings, sorted, once each.
    pub fn codes(&self) -> Vec<&str> {
        let counted = self.findings().iter().filter(|finding| finding["severity"] != "note");
        let codes: std::collections::BTreeSet<&str> =
            counted.map(|finding| finding["code"].as_str().unwrap()).collect();
        codes.into_iter().collect()
    }

    #[track_caller]
    pub fn has(self, status: i32, codes: &[&str]) -> Self {
        assert_eq!((self.status, &self.codes()[..]), (status, codes), "{:#}", self.json["findings"]);
        self
    }
}

/// What `init levels` shows on a terminal where these lines are typed.
#[cfg(unix)]
pub fn on_a_terminal(project: &Project, typed: &str) -> String {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
    let name = ptsname(&ours, Vec::new()).unwrap().into_string().unwrap();
    let theirs = || File::options().read(true).write(true).open(&name).unwrap();
    let mut child =
        project.command("init levels").env("NO_COLOR", "1").stdin(theirs()).stdout(theirs()).spawn().unwrap();
    let mut ours = File::from(ours);
    // Empty lines after the answers keep a surplus question from waiting for ever.
    ours.write_all(format!("{typed}\n\n\n\n").as_bytes()).unwrap();
    let mut shown = Vec::new();
    // On Linux the end of a terminal's output is an error.
    _ = ours.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}
