//! What the end-to-end tests share: a temporary folder in which to run the real `referee`.
#![allow(dead_code)]

pub mod archives;
pub mod class;
pub mod dry_run;
pub mod highest;
pub mod napper;
#[cfg(target_os = "linux")]
pub mod processes;
pub mod rogue;
#[cfg(unix)]
pub mod server;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use referee_record::{GameRecord, Manifest};
use serde_json::Value;

/// A script that takes the smallest free number in pick-15.
pub const SMALLEST_SH: &str = "#!/bin/sh\n{ read -r a; read -r b; } < game.in\n\
    for n in 1 2 3 4 5 6 7 8 9; do case \"$a $b\" in *$n*) ;; *) echo $n > game.out; exit 0;; esac; done\n";

/// The same in C.
pub const SMALLEST_C: &str = r#"#include <stdio.h>
int main(void) {
    int taken[10] = {0}, n;
    FILE *in = fopen("game.in", "r"), *out = fopen("game.out", "w");
    while (fscanf(in, "%d", &n) == 1) taken[n] = 1;
    for (n = 1; taken[n];) n++;
    fprintf(out, "%d\n", n);
    return fclose(out);
}
"#;

/// Says that a test is not run, past the test harness's capture. `REFEREE_NO_SKIPS` makes it a failure.
pub fn skip(why: &str) {
    assert!(std::env::var_os("REFEREE_NO_SKIPS").is_none(), "skips are forbidden: {why}");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("SKIPPED {test}: {why}\n").as_bytes()).unwrap();
}

/// Ends the test as skipped unless the machine has all of these. See [`have`].
#[macro_export]
macro_rules! needs {
    ($($what:expr),+) => {
        if !$crate::common::have(&[$($what),+]) {
            return;
        }
    };
}

/// Whether the machine has all of these: "sandbox", "namespaces" in which to mount, one of a few Python modules, or a program.
/// If not, the test is announced as skipped.
pub fn have(things: &[&str]) -> bool {
    let lack = |&thing: &&str| match thing {
        #[cfg(target_os = "linux")]
        "sandbox" => referee_sandbox::Sandbox::available().err(),
        "namespaces" => {
            let mounted = Command::new("unshare").args(["-Urm", "mount", "--version"]).output();
            (!mounted.is_ok_and(|output| output.status.success()))
                .then(|| "private mounts need unshare, mount and user namespaces".into())
        }
        module @ ("numpy" | "chess" | "sgfmill" | "pyspiel") => {
            let imported = Command::new("python3").args(["-c", &format!("import {module}")]).output();
            let is_installed = imported.is_ok_and(|output| output.status.success());
            (!is_installed).then(|| format!("Python's module {module} is not installed"))
        }
        program => on_path(program).is_none().then(|| format!("{program} is not installed")),
    };
    things.iter().find_map(lack).map(|why| skip(&why)).is_none()
}

pub fn on_path(program: &str) -> Option<PathBuf> {
    which::which(if cfg!(windows) && program == "python3" { "python" } else { program }).ok()
}

/// Waits until `holds`, and fails with `what` after these many seconds.
#[track_caller]
pub fn eventually(seconds: u64, what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while !holds() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// For the benchmarks.
pub fn seconds_of<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let outcome = work();
    (started.elapsed().as_secs_f64(), outcome)
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// `REFEREE_TEST_BINARY` lets the tests run as a user who cannot reach the checkout.
pub fn binary() -> PathBuf {
    std::env::var_os("REFEREE_TEST_BINARY").map_or(env!("CARGO_BIN_EXE_referee").into(), PathBuf::from)
}

/// The command, with a build cache that the tests share.
pub fn referee() -> Command {
    let cache = std::env::var_os("REFEREE_TEST_CACHE")
        .map_or(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"), PathBuf::from);
    let mut command = Command::new(binary());
    command.env("REFEREE_CACHE", cache).env_remove("GITHUB_STEP_SUMMARY").stdin(Stdio::null());
    command
}

/// With `REFEREE_EXECUTOR=portable` the suites test the executor of macOS, under which a run needs this flag.
fn no_sandbox_flag(arguments: &[&str]) -> Option<&'static str> {
    let is_portable = std::env::var_os("REFEREE_EXECUTOR").is_some_and(|name| name == "portable");
    Some("--no-sandbox")
        .filter(|flag| is_portable && arguments.first() == Some(&"run") && !arguments.contains(flag))
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        Ran::from(command.output().unwrap())
    }

    /// Runs a command, and does something to it meanwhile.
    pub fn during(command: &mut Command, disturb: impl FnOnce(&Child)) -> Ran {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        disturb(&child);
        Ran::from(child.wait_with_output().unwrap())
    }

    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Ran {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Both streams together must hold each of these.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Ran {
        let all = format!("{}{}", self.stdout, self.stderr);
        parts.iter().for_each(|part| assert!(all.contains(part), "{part:?} is not in:\n{all}"));
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }
}

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Desk {
        std::fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes each file under `folder`.
    pub fn write_all(&self, folder: &str, files: &[(&str, &str)]) -> &Desk {
        for (name, content) in files {
            self.write(Path::new(folder).join(name), content);
        }
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `referee` in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = referee();
        command.args(arguments).args(no_sandbox_flag(arguments)).current_dir(self.0.path());
        command
    }

    pub fn referee(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// `referee` in this folder, as the last arguments of another command.
    pub fn wrapped(&self, wrapper: &[&str], arguments: &[&str]) -> Command {
        let referee = referee();
        let mut command = Command::new(wrapper[0]);
        command
            .args(&wrapper[1..])
            .arg(referee.get_program())
            .args(arguments)
            .args(no_sandbox_flag(arguments));
        command.current_dir(self.0.path());
        for (name, value) in referee.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.stdin(Stdio::null());
        command
    }

    /// A command that the referee printed, as a user would paste it into this folder.
    pub fn paste(&self, printed: &str) -> Ran {
        Ran::of(&mut self.wrapped(&["bash", "-c", printed.trim()], &[]))
    }

    /// `referee` with the arguments that spaces divide `line` into.
    pub fn typed(&self, line: &str) -> Ran {
        self.referee(&Vec::from_iter(line.split(' ')))
    }

    /// `referee`, started by a shell that first runs `setup`.
    pub fn after(&self, setup: &str, arguments: &[&str]) -> Command {
        self.wrapped(&["/bin/sh", "-c", &format!("{setup} && exec \"$@\""), "sh"], arguments)
    }

    /// As [`Desk::after`], with mounts that only this command sees.
    pub fn after_mounting(&self, setup: &str, arguments: &[&str]) -> Command {
        let script = format!("{setup} && exec \"$@\"");
        self.wrapped(&["unshare", "-Urm", "/bin/sh", "-c", &script, "sh"], arguments)
    }

    /// What this Python script prints, in this folder. It must not fail.
    #[track_caller]
    pub fn python(&self, script: &str) -> String {
        Ran::of(Command::new("python3").args(["-c", script]).current_dir(self.0.path())).expect(0).stdout
    }

    /// `referee`, as [`Desk::typed`], with this text on its standard input.
    pub fn typed_with_input(&self, line: &str, input: &str) -> Ran {
        let file = std::fs::File::open(self.write("typed.txt", input).path("typed.txt")).unwrap();
        Ran::of(self.command(&Vec::from_iter(line.split(' '))).stdin(file))
    }

    /// Changes the first line of a journal.
    pub fn forge(&self, folder: &str, change: impl FnOnce(&mut GameRecord)) {
        let mut games = self.records(folder);
        change(&mut games[0]);
        let lines = games.iter().map(|game| serde_json::to_string(game).unwrap() + "\n");
        self.write(Path::new(folder).join("games.jsonl"), String::from_iter(lines));
    }

    /// Builds a C program with Rust's linker.
    pub fn compile(&self, name: &str, source: &str) -> &Desk {
        self.write("built.c", source);
        let mut cc = Command::new("cc");
        Ran::of(cc.args(["-O1", "-pthread", "-o", name, "built.c"]).current_dir(self.0.path())).expect(0);
        self
    }

    /// Fails unless the journal has games, and nobody forfeited any.
    #[track_caller]
    pub fn assert_no_forfeits(&self, folder: &str) {
        let games = self.records(folder);
        assert!(!games.is_empty(), "{folder} has no game");
        for game in games {
            assert!(game.forfeits.is_empty(), "{}", serde_json::json!(game));
        }
    }

    pub fn manifest(&self, folder: &str) -> Manifest {
        Manifest::read(&self.path(folder)).unwrap()
    }

    /// The journal of a results folder.
    pub fn records(&self, folder: &str) -> Vec<GameRecord> {
        let journal = self.read(Path::new(folder).join("games.jsonl"));
        journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The same as plain JSON, for a test of the format.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        self.read(Path::new(folder).join("games.jsonl"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// Each game without its measurements, sorted by id.
pub fn essence(games: &[Value]) -> Vec<String> {
    let one = |game: &Value| {
        let moves: Vec<&Value> =
            game["moves"].as_array().unwrap().iter().map(|played| &played["move"]).collect();
        format!("{} {} {} {moves:?}", game["id"], game["first"], game["winner"])
    };
    let mut all: Vec<String> = games.iter().map(one).collect();
    all.sort();
    all
}

/// One contestant's row of `standings.json`.
#[track_caller]
pub fn row<'a>(standings: &'a Value, name: &str) -> &'a Value {
    let rows = standings["standings"].as_array().unwrap();
    rows.iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name} in {standings}"))
}
