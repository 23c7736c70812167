//! Trying each layer of the sandbox and each language, for real.

use referee_common::{Context, Error, Result, text};
use referee_exec::CallerThread;
use referee_record::{ForfeitKind, ForfeitReason, IoMode};
use referee_toolchain::{BotSource, BotSpec};
use serde::Serialize;

use crate::arena::Arena;
use crate::arena::platform::{Scratch, Seal};
use crate::config::Settings;

/// A program in each language that prints 5.
const PROGRAMS: [(&str, &str, &str); 8] = [
    ("c", "c", "#include <stdio.h>\nint main(void) { puts(\"5\"); }"),
    ("cpp", "cpp", "#include <iostream>\nint main() { std::cout << 5; }"),
    ("pascal", "pas", "begin writeln(5) end."),
    ("rust", "rs", "fn main() { println!(\"5\"); }"),
    ("go", "go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(5) }"),
    ("python", "py", "print(5)"),
    ("java", "java", "class Main { public static void main(String[] a) { System.out.println(5); } }"),
    ("javascript", "js", "console.log(5)"),
];

/// Each layer, with what it does, and a shell script that prints 5 if it was stopped. `SECRET` is a file of ours.
const LAYERS: [(&str, &str, &str); 3] = [
    (
        "files",
        "Landlock keeps a bot from other files",
        "if read -r line < SECRET; then echo 0; else echo 5; fi",
    ),
    (
        "processes",
        "seccomp keeps a bot to one process, with no network",
        "trap 'echo 5; exit 0' EXIT; (true) && trap 'echo 0' EXIT",
    ),
    ("signals", "a bot cannot signal another process", "if kill -0 $PPID; then echo 0; else echo 5; fi"),
];

#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub works: bool,
    /// What was found, or what to do.
    pub detail: String,
}

#[derive(Serialize)]
pub struct Diagnosis {
    pub landlock: Option<u32>,
    pub sandbox: Vec<Finding>,
    pub languages: Vec<Finding>,
}

fn finding(name: &str, outcome: Result<String, String>) -> Finding {
    Finding { name: name.into(), works: outcome.is_ok(), detail: outcome.unwrap_or_else(|fix| fix) }
}

/// One move of a test program.
struct TestRun {
    output: Result<String, ForfeitReason>,
    /// The version of its toolchain.
    version: String,
}

struct Doctor<'a> {
    scratch: Scratch,
    seal: Result<Seal, String>,
    context: &'a Context,
}

pub fn diagnose(context: &Context) -> Result<Diagnosis> {
    let doctor = Doctor { scratch: Scratch::new()?, seal: Seal::available(), context };
    let secret = doctor.scratch.path().join("secret");
    std::fs::write(&secret, "secret\n").map_err(Error::machine_io("write", &secret))?;

    let mut sandbox = Vec::new();
    for (name, purpose, script) in LAYERS {
        let script = script.replace("SECRET", &text::shell_word(&secret));
        sandbox.push(finding(name, doctor.try_layer(&script).map(|()| purpose.into())));
    }
    let growing = "a=a; for i in 1 2 3 4 5 6 7 8 9; do a=$a$a$a$a$a$a$a$a; done";
    sandbox.push(finding("time", doctor.try_limit(ForfeitKind::Time, "while :; do :; done", 100)));
    sandbox.push(finding("memory", doctor.try_limit(ForfeitKind::Memory, growing, 5000)));
    sandbox.push(finding("folders", Ok(doctor.describe_scratch())));
    let languages = PROGRAMS.map(|(name, ending, source)| finding(name, doctor.try_language(ending, source)));
    context.cancel.check()?;
    Ok(Diagnosis {
        landlock: doctor.seal.ok().map(|seal| seal.landlock),
        sandbox,
        languages: languages.into(),
    })
}

impl Doctor<'_> {
    fn try_layer(&self, script: &str) -> Result<(), String> {
        self.seal.clone()?;
        match self.run_script(script, None)? {
            Ok(text) if text == "5" => Ok(()),
            other => Err(format!(
                "a test program was not stopped as it should be ({other:?}); run only bots that you trust"
            )),
        }
    }

    fn try_limit(&self, kind: ForfeitKind, script: &str, time_ms: u64) -> Result<String, String> {
        match self.run_script(script, Some(time_ms))? {
            Err(reason) if reason.kind == kind => Ok(format!("a bot is stopped at its {kind} limit")),
            other => Err(format!(
                "a test program passed its limit unnoticed ({other:?}); check that /proc is mounted"
            )),
        }
    }

    fn describe_scratch(&self) -> String {
        let place = self.scratch.path().parent().unwrap_or(self.scratch.path()).display();
        if self.scratch.is_in_memory() {
            format!("moves run in {place}, in memory")
        } else {
            format!("moves run in {place}, on disk, which is slower; set REFEREE_SCRATCH to a tmpfs")
        }
    }

    fn try_language(&self, ending: &str, source: &str) -> Result<String, String> {
        let run = self.run(&format!("game.{ending}"), source, None);
        let TestRun { output, version } =
            run.map_err(|error| error.to_string().replace("cannot build a test program: ", ""))?;
        match output {
            Ok(text) if text == "5" => Ok(version),
            Ok(text) => Err(format!("{version}: a test program printed {text:?}")),
            Err(ForfeitReason { kind, detail }) => {
                Err(format!("{version}: a test program forfeits ({kind}): {detail}"))
            }
        }
    }

    fn run_script(
        &self,
        script: &str,
        time_ms: Option<u64>,
    ) -> Result<Result<String, ForfeitReason>, String> {
        let run = self.run("game.sh", &format!("#!/bin/sh\n{script}"), time_ms);
        run.map(|run| run.output).map_err(|error| error.to_string())
    }

    fn run(&self, file: &str, source: &str, time_ms: Option<u64>) -> Result<TestRun> {
        let path = self.scratch.path().join(file);
        std::fs::write(&path, format!("{source}\n")).map_err(Error::machine_io("write", &path))?;
        let spec = BotSpec {
            name: Some("a test program".into()),
            source: BotSource::Path(path),
            io: Some(IoMode::Stdio),
        };
        let mut settings = Settings { no_sandbox: self.seal.is_err(), ..Settings::of_bots(vec![spec]) };
        settings.limits.time_ms = time_ms;
        let arena = Arena::open(&settings, None, self.context)?;
        let (build, bot) = (&arena.contestants[0].build, &arena.contestants[0].bot);
        let run = bot.run(&mut arena.runner(CallerThread::Other), "\n\n", 0, bot.limits.time_ms)?;
        Ok(TestRun {
            output: run.output.map(|text| text.trim().into()),
            version: build.tools.first().map(|tool| tool.version.clone()).unwrap_or_default(),
        })
    }
}
