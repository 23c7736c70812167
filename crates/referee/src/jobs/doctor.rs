//! Trying each layer of the sandbox and each language, for real.

use referee_common::{Context, Error, Result, text};
use referee_engine::BotCall;
use referee_exec::{CallerThread, ProgramKind};
use referee_record::{ForfeitKind, ForfeitReason, IoMode, Language};
use referee_toolchain::{BotSource, BotSpec, Languages};
use serde::Serialize;

use crate::arena::Arena;
use crate::arena::platform::{Scratch, Seal};
use crate::config::Settings;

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
    /// How the machine falls short of its limits.
    shortfalls: Vec<String>,
}

struct Doctor {
    scratch: Scratch,
    seal: Result<Seal, String>,
    /// It drops every event: the findings say all.
    context: Context,
}

pub fn diagnose(context: &Context) -> Result<Diagnosis> {
    let doctor = Doctor { scratch: Scratch::new()?, seal: Seal::available(), context: context.silent() };
    let secret = doctor.scratch.path().join("secret");
    std::fs::write(&secret, "secret\n").map_err(Error::machine_io("write", &secret))?;

    let mut sandbox = Vec::new();
    for Layer { name, purpose, script } in LAYERS {
        let script = script.replace("SECRET", &text::shell_word(&secret));
        sandbox.push(finding(name, doctor.try_layer(&script).map(|()| purpose.into())));
    }
    let growing = "a=a; for i in 1 2 3 4 5 6 7 8 9; do a=$a$a$a$a$a$a$a$a; done";
    sandbox.push(finding("time", doctor.try_limit(ForfeitKind::Time, "while :; do :; done", 100)));
    sandbox.push(finding("memory", doctor.try_limit(ForfeitKind::Memory, growing, 5000)));
    sandbox.push(finding("folders", Ok(doctor.describe_scratch())));
    sandbox.push(finding("ulimit", doctor.try_host_limits()));
    let try_row =
        |row: &Language| finding(&row.name, doctor.try_language(&row.extensions[0], &row.known_good));
    let languages = Languages::default().main_rows().map(try_row).collect();
    context.cancel.check()?;
    Ok(Diagnosis { landlock: doctor.seal.ok().map(|seal| seal.landlock), sandbox, languages })
}

impl Doctor {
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

    fn try_host_limits(&self) -> Result<String, String> {
        let run = self.run("game.sh", "#!/bin/sh\necho 5", None).map_err(|error| error.to_string())?;
        if run.shortfalls.is_empty() {
            return Ok("your own limits leave room for a bot's".into());
        }
        Err(format!("this machine cannot give the promised limits: {}", run.shortfalls.join("; ")))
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
        let TestRun { output, version, .. } =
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
            io: Some(IoMode::Stdio),
            ..BotSpec::of(BotSource::Path(path))
        };
        let mut settings = Settings { no_sandbox: self.seal.is_err(), ..Settings::of_bots(vec![spec]) };
        settings.limits.time_ms = time_ms;
        let arena = Arena::open(&settings, None, &self.context)?;
        let (build, bot) = (&arena.contestants[0].build, &arena.contestants[0].bot);
        let call = BotCall { input: "\n\n", seed: 0, time_ms: bot.limits.time_ms, bank_ms: 0 };
        let run = bot.run(&mut arena.runner(CallerThread::Other), call)?;
        Ok(TestRun {
            output: run.output.map(|text| text.trim().into()),
            shortfalls: arena.executor.shortfalls(ProgramKind::Bot, bot.run_limits(bot.limits.time_ms)),
            version: build.tools.first().map(|tool| tool.version.clone()).unwrap_or_default(),
        })
    }
}
