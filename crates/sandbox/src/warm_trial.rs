//! Finding out whether an interpreter can be started warm, and what a cold start would add to each move.
//! Only scripts of our own are run, so no contestant has a say in the charge.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use referee_exec::{
    ExecError, Exit, KNOWN_GOOD_MEMORY_MIB, Launcher, MAX_FILE_BYTES, MoveJob, Program, PythonImports,
    RunLimits, RunReport, WarmStart,
};

const SCRIPT_NAME: &str = "warm-start-trial.py";
/// Each way is measured this often. The least time and the middle memory count.
const MEASUREMENTS: usize = 3;
/// The referee sets these itself. Any other variable of Python's may change how it starts or ends.
const HARMLESS_VARIABLES: [&str; 3] = ["PYTHONHASHSEED=", "PYTHONUSERBASE=", "PYTHONPATH="];

/// Prints each name that the imports after it look for, found or not.
const LIST_IMPORTS: &str = "import sys
class Lister:
    def find_spec(name, path=None, target=None): print(name)
sys.meta_path.insert(0, Lister)
";

/// The interpreter, its environment, and the modules.
type TrialKey = (OsString, Vec<OsString>, Vec<String>);

/// The trials so far. Most of a class imports the same few modules.
#[derive(Default)]
pub struct WarmTrials(Mutex<HashMap<TrialKey, Option<Measured>>>);

#[derive(Clone)]
struct Measured {
    warm: WarmStart,
    /// All that importing its modules looks for.
    looked_for: BTreeSet<String>,
}

impl WarmTrials {
    /// If the modules cannot be imported beforehand, or would import one of the program's own, the bare interpreter is tried.
    pub fn warm_start(
        &self,
        program: &Program,
        imports: &PythonImports,
        launcher: impl Fn() -> Result<Box<dyn Launcher>, ExecError>,
    ) -> Result<Option<WarmStart>, ExecError> {
        let starts_with =
            |entry: &OsString, start: &str| entry.as_encoded_bytes().starts_with(start.as_bytes());
        let is_harmless = |entry: &OsString| {
            !starts_with(entry, "PYTHON") || HARMLESS_VARIABLES.iter().any(|start| starts_with(entry, start))
        };
        if !program.env.iter().all(is_harmless) {
            return Ok(None);
        }
        let env = Vec::from_iter(program.env.iter().filter(|entry| !starts_with(entry, "REFEREE_")).cloned());
        let mut trials = self.0.lock().expect("no holder panics");
        for modules in [imports.modules.clone(), Vec::new()] {
            let key = (program.argv[0].clone(), env.clone(), modules);
            if !trials.contains_key(&key) {
                let measured = match measure(program, &key.2, &mut *launcher()?) {
                    Err(ExecError::Interrupted) => return Err(ExecError::Interrupted),
                    measured => measured.ok().flatten(),
                };
                trials.insert(key.clone(), measured);
            }
            if let Some(Measured { warm, looked_for }) = &trials[&key]
                && !imports.own_modules.iter().any(|name| looked_for.contains(name))
            {
                return Ok(Some(warm.clone()));
            }
        }
        Ok(None)
    }
}

/// `None` if a script of ours does not end as it should.
fn measure(
    program: &Program,
    modules: &[String],
    launcher: &mut dyn Launcher,
) -> Result<Option<Measured>, ExecError> {
    let argv = vec![program.argv[0].clone(), "-B".into(), SCRIPT_NAME.into()];
    let cold = Arc::new(Program { argv, data: Vec::new(), warm: None, ..program.clone() });
    let uncharged = WarmStart { modules: modules.into(), ..WarmStart::default() };
    let warm = Arc::new(Program { warm: Some(uncharged.clone()), ..Program::clone(&cold) });
    let imports = String::from_iter(modules.iter().map(|module| format!("import {module}\n")));

    let mut run = |program, script: &str, status| {
        let report = launcher.run(program, job(script))?;
        Ok::<_, ExecError>(
            Some(report).filter(|report| (report.exit, report.breach) == (Exit::Code(status), None)),
        )
    };
    // A warm move skips the interpreter's shutdown only after a plain end, which it tells by how CPython leaves `__main__`.
    if run(&warm, "raise SystemExit(3)", 3)?.is_none() || run(&warm, "raise ValueError", 1)?.is_none() {
        return Ok(None);
    }
    let Some(listing) = run(&cold, &format!("{LIST_IMPORTS}{imports}"), 0)? else { return Ok(None) };
    let mut cold_runs = Vec::new();
    let mut warm_runs = Vec::new();
    for _ in 0..MEASUREMENTS {
        let (Some(cold), Some(warm)) = (run(&cold, &imports, 0)?, run(&warm, &imports, 0)?) else {
            return Ok(None);
        };
        cold_runs.push(cold);
        warm_runs.push(warm);
    }
    let time = |runs: &[RunReport]| runs.iter().map(|run| run.cpu).min().unwrap_or_default();
    let memory = |runs: &mut [RunReport]| {
        runs.select_nth_unstable_by_key(MEASUREMENTS / 2, |run| run.memory).1.memory as i64
    };
    Ok(Some(Measured {
        warm: WarmStart {
            time: time(&cold_runs).saturating_sub(time(&warm_runs)),
            memory: memory(&mut cold_runs) - memory(&mut warm_runs),
            ..uncharged
        },
        looked_for: String::from_utf8_lossy(listing.stdout.bytes()).lines().map(String::from).collect(),
    }))
}

fn job(script: &str) -> MoveJob<'_> {
    let limits = RunLimits {
        time: Duration::from_secs(20),
        memory: KNOWN_GOOD_MEMORY_MIB << 20,
        files: MAX_FILE_BYTES,
        output: 1 << 16,
        stderr: 1 << 10,
    };
    MoveJob {
        limits,
        input_name: SCRIPT_NAME,
        input: script,
        on_stdin: false,
        output_name: "none",
        kept_files: None,
        variables: "",
    }
}
