//! Trying each layer of the sandbox and each language, for real.

use std::ffi::OsStr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use referee_common::{Context, Error, Result, text};
use referee_engine::BotCall;
use referee_exec::{
    Breach, CallerThread, ExecError, Executor, MAX_FILE_BYTES, MoveJob, Program, ProgramKind, RunLimits,
};
use referee_record::{ForfeitReason, IoMode, Language};
use referee_toolchain::{BotSource, BotSpec, Languages};
use serde::Serialize;
use tempfile::TempDir;

use crate::arena::Arena;
use crate::arena::platform::{self, ScratchPlace};
use crate::config::Settings;

/// The argument with which the referee's executable passes a limit, whose name follows it.
pub const OVERSTEP_ARG: &str = "__overstep";

const TEST_LIMITS: RunLimits =
    RunLimits { time: Duration::from_secs(1), memory: 64 << 20, files: MAX_FILE_BYTES, output: 0, stderr: 0 };

/// One layer of the sandbox.
struct Layer {
    name: &'static str,
    purpose: &'static str,
    /// A shell script that prints 5 if the layer stops it. `SECRET` stands for a file of ours.
    script: &'static str,
}

const LAYERS: [Layer; 3] = [
    Layer {
        name: "files",
        purpose: "Landlock keeps a bot from other files",
        script: "if read -r line < SECRET; then echo 0; else echo 5; fi",
    },
    Layer {
        name: "processes",
        purpose: "seccomp keeps a bot to one process, with no network",
        script: "trap 'echo 5; exit 0' EXIT; (true) && trap 'echo 0' EXIT",
    },
    Layer {
        name: "signals",
        purpose: "a bot cannot signal another process",
        script: "if kill -0 $PPID; then echo 0; else echo 5; fi",
    },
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

struct Doctor {
    folder: TempDir,
    landlock: Result<u32, String>,
    executor: Arc<dyn Executor>,
    /// It drops every event: the findings say all.
    context: Context,
}

pub fn diagnose(context: &Context) -> Result<Diagnosis> {
    let scratch = platform::scratch_place()?;
    let landlock = platform::landlock();
    let doctor = Doctor {
        folder: TempDir::new_in(&scratch.path)
            .map_err(|error| ExecError::no_scratch(&scratch.path, error))?,
        executor: platform::executor_with(landlock.clone().ok(), &context.cancel)?,
        landlock,
        context: context.silent(),
    };
    let secret = doctor.folder.path().join("secret");
    std::fs::write(&secret, "secret\n").map_err(Error::machine_io("write", &secret))?;

    let mut sandbox = Vec::new();
    for Layer { name, purpose, script } in LAYERS {
        let script = script.replace("SECRET", &text::shell_word(&secret));
        sandbox.push(finding(name, doctor.try_layer(&script).map(|()| purpose.into())));
    }
    sandbox.push(finding("time", doctor.try_limit("time", Breach::Time, Duration::from_millis(100))));
    sandbox.push(finding("memory", doctor.try_limit("memory", Breach::Memory, Duration::from_secs(5))));
    sandbox.push(finding("folders", Ok(describe(scratch))));
    sandbox.extend((!platform::is_portable()).then(|| finding("ulimit", doctor.try_host_limits())));
    let all = Languages::default();
    let try_row = |row: &Language| {
        let file = format!("game.{}", row.extensions[0]);
        finding(&row.name, doctor.try_language(&file, &row.known_good))
    };
    let languages = all.main_rows().map(try_row).collect();
    context.cancel.check()?;
    Ok(Diagnosis { landlock: doctor.landlock.ok(), sandbox, languages })
}

impl Doctor {
    fn try_layer(&self, script: &str) -> Result<(), String> {
        self.landlock.clone()?;
        match self.run("game.sh", &format!("#!/bin/sh\n{script}")).map_err(|error| error.to_string())?.output
        {
            Ok(text) if text == "5" => Ok(()),
            other => Err(format!(
                "a test program was not stopped as it should be ({other:?}); run only bots that you trust"
            )),
        }
    }

    fn try_limit(&self, name: &str, expected: Breach, time: Duration) -> Result<String, String> {
        let this = self.executor.this_executable();
        let program = Arc::new(Program {
            argv: vec![this.clone().into(), OVERSTEP_ARG.into(), name.into()],
            read: self.executor.readable(ProgramKind::Bot, vec![this]),
            ..Program::default()
        });
        let limits = RunLimits { time, ..TEST_LIMITS };
        let job = MoveJob {
            limits,
            input_name: "game.in",
            input: "",
            on_stdin: false,
            output_name: "game.out",
            kept_files: None,
            variables: "",
        };
        let report =
            self.executor.launcher(CallerThread::Other).and_then(|mut launcher| launcher.run(&program, job));
        match report.map_err(|error| error.to_string())? {
            report if report.breach == Some(expected) => Ok(format!("a bot is stopped at its {name} limit")),
            report => {
                let advice = if platform::is_portable() { "" } else { "; check that /proc is mounted" };
                Err(format!("a test program passed its limit unnoticed ({:?}){advice}", report.exit))
            }
        }
    }

    fn try_host_limits(&self) -> Result<String, String> {
        let shortfalls = self.executor.shortfalls(ProgramKind::Bot, TEST_LIMITS);
        if shortfalls.is_empty() {
            return Ok("your own limits leave room for a bot's".into());
        }
        Err(format!("this machine cannot give the promised limits: {}", shortfalls.join("; ")))
    }

    fn try_language(&self, file: &str, source: &str) -> Result<String, String> {
        let run = self.run(file, source);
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

    fn run(&self, file: &str, source: &str) -> Result<TestRun> {
        let path = self.folder.path().join(file);
        std::fs::write(&path, format!("{source}\n")).map_err(Error::machine_io("write", &path))?;
        let spec = BotSpec {
            name: Some("a test program".into()),
            io: Some(IoMode::Stdio),
            ..BotSpec::of(BotSource::Path(path))
        };
        let mut settings = Settings::of_bots(vec![spec]);
        settings.config.no_sandbox = self.landlock.is_err();
        let arena = Arena::open(&settings, None, &self.context)?;
        let build = &arena.contestants[0].build;
        let bot = &arena.contestants[0].bot;
        let call = BotCall {
            input: "\n\n",
            seed: 0,
            move_seed: 0,
            time_ms: bot.limits.time_ms,
            bank_ms: 0,
            clock_ms: None,
            kept_files: &[],
        };
        let run = bot.run(&mut arena.runner(CallerThread::Other), call)?;
        Ok(TestRun {
            output: run.output.map(|text| text.trim().into()),
            version: build.tools.first().map(|tool| tool.version.clone()).unwrap_or_default(),
        })
    }
}

fn describe(ScratchPlace { path, is_in_memory }: ScratchPlace) -> String {
    let kind = match is_in_memory {
        Some(true) => ", in memory",
        Some(false) => ", on disk, which is slower; set REFEREE_SCRATCH to a tmpfs",
        None => "",
    };
    format!("moves run in {}{kind}", path.display())
}

/// The `main` of a test program that passes a limit. It ends by itself if nothing stops it.
pub fn overstep(limit: &OsStr) -> ExitCode {
    let bytes = if limit == "memory" { 2 * TEST_LIMITS.memory as usize } else { 0 };
    let _held = std::hint::black_box(vec![1u8; bytes]);
    let started = std::time::Instant::now();
    while started.elapsed() < Duration::from_secs(4) {}
    ExitCode::SUCCESS
}
