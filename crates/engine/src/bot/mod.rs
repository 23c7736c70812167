//! A built program, of a contestant or a judge, that can be run for one move.

mod advice;
pub mod verdict;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use referee_common::{Error, FileStamps, Result};
use referee_exec::{
    DataFile, Executor, Exit, KNOWN_GOOD_MEMORY_MIB, MAX_FILE_BYTES, MoveJob, Program, ProgramKind,
    PythonImports, ReplyEnd, RunLimits, RunReport, TurnJob,
};
use referee_record::{
    BotSettings, Contestant, DataUse, ForfeitKind, ForfeitReason, IoMode, LaunchProfile, LikelyCause,
    MoveFiles, MoveLimits, Recipe, Role, SeatTerms, Terms, Usage, milliseconds,
};

use crate::runner::{LiveSession, Runner};

/// The most bytes of one answer of a judge, and that are kept of its standard error.
const MAX_JUDGE_OUTPUT: usize = 1 << 20;

/// What a bot that is built for debugging may take: this many times its time, and its memory with some added.
const DEBUG_TIME_FACTOR: u64 = 20;
const DEBUG_MEMORY_FACTOR: u64 = 4;
const DEBUG_EXTRA_MIB: u64 = 512;

const FIXED_ENVIRONMENT: [&str; 10] = [
    "PATH=/usr/bin:/bin",
    "LANG=C.UTF-8",
    "LC_ALL=C.UTF-8",
    "USER=bot",
    "LOGNAME=bot",
    "USERNAME=bot",
    "OMP_NUM_THREADS=1",
    // A thread that spins while it waits would use up the bot's time.
    "OMP_WAIT_POLICY=passive",
    "OPENBLAS_NUM_THREADS=1",
    "MKL_NUM_THREADS=1",
];

/// What a build gives a [`Bot`], besides its entry in the manifest.
pub struct BotFiles<'a> {
    /// The program, or why it did not build.
    pub program: Result<Program, String>,
    /// A program of its language that is known to work.
    pub known_good: Option<Program>,
    pub causes: Vec<LikelyCause>,
    /// Of the files that it needs.
    pub stamps: FileStamps,
    /// Its submission, which it may read.
    pub folder: Option<&'a Path>,
}

#[derive(Clone)]
pub struct Bot {
    pub name: String,
    pub limits: MoveLimits,
    pub(crate) seat_terms: SeatTerms,
    /// More entries for its environment, each `NAME=value` after a space.
    more_variables: String,
    /// The time limit of a turn for which it need not be started.
    pub(crate) time_while_alive_ms: u64,
    /// How many bytes are kept of the end of its standard error.
    pub stderr_kept: usize,
    /// Whether it may pass its limits by what sanitizers need. It is still told the usual ones.
    pub has_room_to_debug: bool,
    pub io: IoMode,
    pub files: MoveFiles,
    pub profile: LaunchProfile,
    pub(crate) is_random: bool,
    program: Result<Arc<Program>, String>,
    known_good: Option<Arc<Program>>,
    causes: Vec<LikelyCause>,
    stamps: FileStamps,
    folder: Option<PathBuf>,
    max_output: usize,
}

/// What a bot is given for one move.
#[derive(Clone, Copy)]
pub struct BotCall<'a> {
    pub input: &'a str,
    /// Its `REFEREE_SEED`.
    pub seed: u64,
    /// Its `REFEREE_MOVE_SEED`.
    pub move_seed: u64,
    pub time_ms: u64,
    /// The overtime that it has left.
    pub bank_ms: u64,
    /// What its clock has left, if it has one.
    pub clock_ms: Option<u64>,
    /// See [`MoveJob::kept_files`].
    pub kept_files: &'a [u8],
}

/// What came of one move.
pub struct BotRun {
    /// What it wrote, or why that does not count.
    pub output: Result<String, ForfeitReason>,
    /// `None` if it never ran to an end.
    pub report: Option<RunReport>,
}

impl BotRun {
    /// Whether a live program has exited with status 0, and written nothing since its last reply.
    pub(crate) fn has_only_exited(&self) -> bool {
        self.report.as_ref().is_some_and(|report| {
            let is_silent = report.stdout.bytes().trim_ascii().is_empty();
            is_silent && !report.is_alive && (report.exit, report.breach) == (Exit::Code(0), None)
        })
    }

    pub fn usage(&self) -> Usage {
        let measure = |report: &RunReport| Usage {
            time_ms: milliseconds(report.time()),
            memory_kib: report.memory >> 10,
        };
        self.report.as_ref().map(measure).unwrap_or_default()
    }
}

impl Bot {
    pub fn new(who: &Contestant, role: Role, files: BotFiles, terms: &Terms, executor: &dyn Executor) -> Bot {
        let BotFiles { program, known_good, causes, stamps, folder } = files;
        let Contestant { name, language, settings, .. } = who;
        let io = terms.io_of(who.io);
        let mut limits = settings.limits(terms.limits_for(role, language));
        limits.memory_mib = who.raised_memory_mib.unwrap_or(limits.memory_mib);
        let complete = |Program { argv, mut env, mut read, mut data, warm }| {
            data.extend(
                terms.protocol().data_folder.filter(|_| role == Role::Contestant).map(DataFile::empty_folder),
            );
            let mut bot_dir = OsString::from("REFEREE_BOT_DIR=");
            bot_dir.push(folder.unwrap_or("/nonexistent".as_ref()));
            env.extend(FIXED_ENVIRONMENT.map(OsString::from));
            env.extend([
                format!("REFEREE_GAME={}", terms.game.name()).into(),
                format!("REFEREE_IO={}", io.name()).into(),
                format!("REFEREE_MEMORY_MIB={}", limits.memory_mib).into(),
                bot_dir,
            ]);
            read.extend(folder.map(PathBuf::from));
            Program { argv, env, read: executor.readable(ProgramKind::Bot, read), data, warm }
        };
        Bot {
            name: name.into(),
            limits,
            time_while_alive_ms: settings.time_ms.unwrap_or(terms.time_while_alive_ms(role, language)),
            seat_terms: terms.game.seat_terms(limits, settings),
            more_variables: String::new(),
            has_room_to_debug: false,
            stderr_kept: if role == Role::Judge { MAX_JUDGE_OUTPUT } else { 2048 },
            is_random: who.recipe.is_random(),
            io,
            files: match (role, &who.recipe) {
                (Role::Judge, _) | (_, Recipe::Builtin { .. }) => MoveFiles::default(),
                (Role::Contestant, _) => terms.files.clone(),
            },
            profile: LaunchProfile::default(),
            program: program.map(|program| Arc::new(with_settings(complete(program), settings))),
            known_good: known_good.map(|program| Arc::new(complete(program))),
            causes,
            stamps,
            folder: folder.map(PathBuf::from),
            max_output: match role {
                Role::Contestant => terms.game.max_reply(),
                Role::Judge => MAX_JUDGE_OUTPUT,
            },
        }
    }

    /// The same bot, started as this profile says. A data file that it has lost does not come back.
    pub fn with_profile(&self, profile: LaunchProfile) -> Arc<Bot> {
        let mut bot = Bot { profile, ..self.clone() };
        match (&mut bot.program, profile.data) {
            (Err(_), _) | (_, DataUse::All) => {}
            (Ok(program), DataUse::NotWritten) => {
                Arc::make_mut(program).data.retain(|file| !file.seems_written)
            }
            (Ok(program), DataUse::None) => Arc::make_mut(program).data.retain(|file| file.source.is_none()),
        }
        Arc::new(bot)
    }

    /// The same program, with the variables and options of these settings too. No name or value of a variable may hold a space.
    /// They are given with each move, so a program that starts warm keeps its interpreter.
    pub fn with_more(&self, settings: &BotSettings) -> Arc<Bot> {
        let mut bot = self.clone();
        bot.more_variables.extend(settings.env.iter().map(|(name, value)| format!(" {name}={value}")));
        bot.seat_terms.options.extend(settings.options.clone());
        Arc::new(bot)
    }

    /// The same bot, without these data files.
    pub fn without_data_files(&self, names: &[String]) -> Bot {
        let mut bot = self.clone();
        if let Some(program) = bot.program.as_mut().ok().filter(|_| !names.is_empty()) {
            let data = &mut Arc::make_mut(program).data;
            data.retain(|file| !names.iter().any(|name| Path::new(name) == file.name));
            // Their folders stay, since the bot may not make those.
            let folders = names.iter().filter_map(|name| Path::new(name).parent()?.to_str());
            data.extend(folders.filter(|folder| !folder.is_empty()).map(DataFile::empty_folder));
        }
        bot
    }

    /// Makes its moves start warm, if the executor can do that faithfully.
    pub fn warm_up(&mut self, imports: &PythonImports, executor: &dyn Executor) -> Result<()> {
        if let Ok(program) = &mut self.program {
            Arc::make_mut(program).warm = executor.warm_start(program, imports)?;
        }
        Ok(())
    }

    /// The time that each of its moves is charged and does not take, if they start warm.
    pub fn warm_start_charge(&self) -> Option<Duration> {
        Some(self.program.as_ref().ok()?.warm.as_ref()?.time)
    }

    /// The forfeit of a bot that has no program.
    pub(crate) fn build_failure(&self) -> Option<ForfeitReason> {
        self.program.as_ref().err().map(|why| ForfeitReason::new(ForfeitKind::Build, why))
    }

    /// `None` if it did not build.
    pub fn program(&self) -> Option<&Program> {
        self.program.as_deref().ok()
    }

    /// The variables that differ from move to move, with spaces between them.
    pub(crate) fn variables(&self, call: BotCall) -> String {
        let BotCall { seed, move_seed, time_ms, bank_ms, clock_ms, .. } = call;
        let mut variables =
            format!("REFEREE_SEED={seed} REFEREE_MOVE_SEED={move_seed} REFEREE_TIME_MS={time_ms}");
        if self.limits.bank_ms > 0 {
            variables += &format!(" REFEREE_BANK_MS={bank_ms}");
        }
        if let Some(clock_ms) = clock_ms {
            variables += &format!(" REFEREE_CLOCK_MS={clock_ms}");
        }
        variables + &self.more_variables
    }

    pub fn run_limits(&self, time_ms: u64) -> RunLimits {
        let (time_ms, memory_mib) = match self.has_room_to_debug {
            true => {
                (time_ms * DEBUG_TIME_FACTOR, self.limits.memory_mib * DEBUG_MEMORY_FACTOR + DEBUG_EXTRA_MIB)
            }
            false => (time_ms, self.limits.memory_mib),
        };
        RunLimits {
            time: Duration::from_millis(time_ms),
            memory: memory_mib << 20,
            files: MAX_FILE_BYTES,
            output: self.max_output,
            stderr: self.stderr_kept,
        }
    }

    /// Fails if its files in the cache have been deleted or changed, which may have changed its moves.
    pub(crate) fn check_files(&self) -> Result<()> {
        self.stamps.check()
    }

    /// Fails if the known-good program of its language fails too, even with time and memory to spare.
    fn check_toolchain(&self, runner: &mut Runner, job: MoveJob) -> Result<()> {
        let Some(known_good) = &self.known_good else { return Ok(()) };
        let limits = RunLimits {
            time: job.limits.time.max(Duration::from_secs(10)),
            memory: job.limits.memory.max(KNOWN_GOOD_MEMORY_MIB << 20),
            ..job.limits
        };
        let report = runner.run(known_good, MoveJob { limits, kept_files: None, ..job })?;
        let Some(report) = report.filter(|report| report.exit != Exit::Code(0)) else { return Ok(()) };
        let why = verdict::read(&report, limits, self.io, &self.files.output)
            .err()
            .map(|reason| reason.detail)
            .unwrap_or_default();
        Err(Error::Machine(format!(
            "it failed, and so does a known-good program of its language, so the fault is not its own: {why}; \
             try `referee doctor`"
        )))
    }

    /// Runs one move.
    pub fn run(&self, runner: &mut Runner, call: BotCall) -> Result<BotRun> {
        self.call(runner, call, None)
    }

    /// Gives it one turn, and starts it for that unless it is alive in `session`.
    pub(crate) fn turn(
        &self,
        runner: &mut Runner,
        call: BotCall,
        session: &mut LiveSession,
        reply_end: ReplyEnd,
    ) -> Result<BotRun> {
        self.call(runner, call, Some((session, reply_end)))
    }

    fn call(
        &self,
        runner: &mut Runner,
        call: BotCall,
        live: Option<(&mut LiveSession, ReplyEnd)>,
    ) -> Result<BotRun> {
        let program = match &self.program {
            Ok(program) => program,
            Err(why) => {
                return Ok(BotRun { output: Err(ForfeitReason::new(ForfeitKind::Build, why)), report: None });
            }
        };
        let BotCall { input, time_ms, bank_ms, .. } = call;
        let limits = self.run_limits(time_ms + bank_ms);
        let reply_end = live.as_ref().map(|(_, reply_end)| *reply_end);
        let job = MoveJob {
            limits,
            input_name: &self.files.input,
            input,
            on_stdin: self.io == IoMode::Stdio,
            output_name: &self.files.output,
            variables: &self.variables(call),
            kept_files: self.files.keep.then_some(call.kept_files),
        };
        let in_this_move = |error: Error| error.during("a move", &self.name);
        let report = match live {
            None => runner.run(program, job),
            Some((session, reply_end)) => runner.turn(session, program, TurnJob { job, reply_end }),
        };
        if !matches!(&report, Ok(Some(report)) if report.exit == Exit::Code(0)) {
            self.check_files()?;
        }
        let report = report.map_err(in_this_move)?;
        let Some(report) = report else {
            let detail = "the process that watches its move died twice, and not for other bots";
            return Ok(BotRun {
                output: Err(ForfeitReason::new(ForfeitKind::BrokeJudge, detail)),
                report: None,
            });
        };
        if report.exit != Exit::Code(0) {
            self.check_toolchain(runner, job).map_err(in_this_move)?;
        }
        let mut output = match reply_end {
            None => verdict::read(&report, limits, self.io, &self.files.output),
            Some(reply_end) => verdict::read_turn(&report, limits, reply_end),
        };
        if let Err(reason) = &mut output {
            for advice in advice::for_forfeit(self, reason, &report) {
                reason.detail += &format!("; {advice}");
            }
        }
        Ok(BotRun { output, report: Some(report) })
    }
}

/// Its own variables replace those of the same name.
fn with_settings(mut program: Program, settings: &BotSettings) -> Program {
    program.argv.extend(settings.args.iter().map(OsString::from));
    for (name, value) in &settings.env {
        let start = format!("{name}=");
        program.env.retain(|entry| !entry.as_encoded_bytes().starts_with(start.as_bytes()));
        program.env.push((start + value).into());
    }
    program
}
