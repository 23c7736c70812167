//! A bot's memory limit, which is raised if its language's runtime by itself leaves too little of it.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use referee_common::{Error, Result};
use referee_exec::{
    CallerThread, Exit, KNOWN_GOOD_MEMORY_MIB, MAX_FILE_BYTES, MoveJob, Program, ProgramKind, RunLimits,
};
use referee_record::{Language, Role};

use super::run_command::runtime_of;
use super::{Build, Builder};
use crate::submission::Submission;

/// What a bot is left at least, beside its runtime.
const ROOM_MIB: u64 = 16;
/// A raised limit is a multiple of this, so that small differences between measurements seldom change it.
const STEP_MIB: u64 = 16;
/// The middle one counts.
const MEASUREMENTS: usize = 3;

impl Builder<'_> {
    /// The limit in MiB of a program that `language` runs. If it is raised, `build` says so.
    pub(super) fn memory_limit(
        &self,
        submission: &Submission,
        language: &Language,
        build: &mut Build,
    ) -> Result<u64> {
        let usual = self.terms.limits_for(submission.role, &build.language);
        let limit = submission.settings.limits(usual).memory_mib;
        let needed = self.runtime_mib(language)?.map(|runtime| runtime + ROOM_MIB);
        let Some(needed) = needed.filter(|&needed| needed > limit) else { return Ok(limit) };
        let raised = needed.next_multiple_of(STEP_MIB);
        build.raised_memory_mib = Some(raised);
        build.notes.push(format!(
            "its memory limit is raised from {limit} to {raised} MiB, since this machine's {} runtime would leave it \
             less than {ROOM_MIB} MiB",
            language.family()
        ));
        Ok(raised)
    }

    /// The peak memory of the language's known-good program. `None` if it has no runtime, or no such program works.
    fn runtime_mib(&self, language: &Language) -> Result<Option<u64>> {
        let language = self.languages.row(language.family()).unwrap_or(language);
        let Some(runtime) = runtime_of(language).and_then(|command| self.tools.find(command).ok()) else {
            return Ok(None);
        };
        if let Some(&known) = self.runtime_mib.lock().expect("no holder panics").get(&language.name) {
            return Ok(Some(known));
        }
        let Some(program) = self.known_good_program(language, Role::Contestant)? else { return Ok(None) };
        let key = format!("{:?}", (&runtime.identity, language, self.executor.isolation()));
        let item = self.cache.lock("runtimes", &blake3::hash(key.as_bytes()).to_hex())?;
        let file = item.folder.join("mib");
        let mut mib = item.intact().and_then(|_| fs::read_to_string(&file).ok()?.parse().ok());
        if mib.is_none() {
            mib = self.measure(program)?;
            if let Some(measured) = mib {
                item.clear()?;
                fs::write(&file, measured.to_string()).map_err(Error::machine_io("write", &file))?;
                item.finish()?;
            }
        }
        self.runtime_mib
            .lock()
            .expect("no holder panics")
            .extend(mib.map(|mib| (language.name.clone(), mib)));
        Ok(mib)
    }

    fn measure(&self, program: Program) -> Result<Option<u64>> {
        let read = self.executor.readable(ProgramKind::Bot, program.read.clone());
        let program = Arc::new(Program { read, ..program });
        let job = MoveJob {
            limits: RunLimits {
                time: Duration::from_secs(20),
                memory: KNOWN_GOOD_MEMORY_MIB << 20,
                files: MAX_FILE_BYTES,
                output: 0,
                stderr: 0,
            },
            input_name: "game.in",
            input: "",
            on_stdin: false,
            output_name: "game.out",
            kept_files: None,
            variables: "LANG=C.UTF-8 LC_ALL=C.UTF-8",
        };
        let mut launcher = self.executor.launcher(CallerThread::Other)?;
        let mut peaks = Vec::new();
        for _ in 0..MEASUREMENTS {
            let report = launcher.run(&program, job)?;
            if report.exit != Exit::Code(0) {
                return Ok(None);
            }
            peaks.push(report.memory.div_ceil(1 << 20));
        }
        peaks.sort_unstable();
        Ok(Some(peaks[MEASUREMENTS / 2]))
    }
}
