//! The launcher process: takes a request, runs the program, answers, and tidies up.

mod capture;
mod data;
mod fork_server;
mod live;
mod meter;
mod pause;
mod process;
mod sleep;
mod spawn;
mod steal;
mod watch;

use std::ffi::CString;
use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;
use std::process::ExitCode;

use referee_exec::{
    ExecError, KeptFiles, MAX_STRAYS, MoveJob, Program, ProgramKind, ReplyEnd, RunLimits, RunReport, wire,
};

use crate::confinement::{self, Key, Sandbox, Supervisor};
use crate::folder::Folder;
use crate::messages::{LauncherRequest, LauncherSetup, SLOTS};
use fork_server::{ForkServer, LauncherParts};
use live::LiveProgram;
use spawn::{Image, Spawner};

const LARGE_MESSAGE: usize = 128 << 10;

/// The `main` of a launcher. It ends when its standard input closes, or on SIGTERM.
pub fn serve() -> ExitCode {
    process::isolate();
    let mut replies = Unbuffered;
    let mut requests = BufReader::new(process::Requests);
    let mut buffer = Vec::new();
    let Ok(setup) = wire::receive::<LauncherSetup>(&mut requests, &mut buffer) else {
        return ExitCode::FAILURE;
    };
    let server = LauncherProcess::new(&setup);
    let _ = wire::send(&mut replies, &server.as_ref().map(drop));
    let Ok(mut server) = server else { return ExitCode::FAILURE };

    while let Ok(request) = wire::receive(&mut requests, &mut buffer) {
        let Some(report) = server.handle(request) else {
            if server.tidy().is_err() || wire::send(&mut replies, &Ok::<(), ExecError>(())).is_err() {
                break;
            }
            continue;
        };
        if process::told_to_stop() || wire::send(&mut replies, &report).is_err() {
            break;
        }
        // The folder is emptied after the answer, while the referee is busy with it. On a full disk, `End` empties it.
        let disk_was_full = report.as_ref().is_ok_and(|report| report.disk_was_full);
        if !disk_was_full && server.tidy().is_err() {
            break;
        }
        // A program's peak memory starts from ours, so a large message of one move must not count in the next.
        let replied = report.map_or(0, |report| {
            let outputs = [report.output, report.stdout, report.stderr].map(|output| output.bytes().len());
            outputs.iter().sum::<usize>() + report.kept_files.as_bytes().len()
        });
        if buffer.capacity().max(replied) > LARGE_MESSAGE {
            buffer = Vec::new();
            process::reset_peak_memory();
        }
    }
    server.end_alive();
    if setup.kind == ProgramKind::Bot {
        let _ = server.folder.empty();
        let _ = std::fs::remove_dir(&server.folder.path);
    }
    ExitCode::SUCCESS
}

/// Standard output, without the line buffer that would split a message.
struct Unbuffered;

impl io::Write for Unbuffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::io::write(io::stdout(), bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct PreparedProgram {
    image: Image,
    program: Program,
    /// For a program that starts warm, from its first move on.
    server: Option<ForkServer>,
}

struct LauncherProcess {
    kind: ProgramKind,
    sandbox: Option<Sandbox>,
    key: Key,
    supervisor: Option<Supervisor>,
    folder: Folder,
    null: File,
    spawner: Spawner,
    slots: [Option<PreparedProgram>; SLOTS],
    /// The files that the last bot left in the folder. `None` if its run failed, so that they are not known.
    leftovers: Option<Vec<CString>>,
    /// The program that waits for its next turn.
    alive: Option<LiveProgram>,
}

impl LauncherProcess {
    fn new(setup: &LauncherSetup) -> Result<LauncherProcess, ExecError> {
        let key = Key::random().map_err(ExecError::doing("read /dev/urandom"))?;
        let folder =
            Folder::open(Path::new(&setup.folder), Some(key)).map_err(ExecError::doing("open its folder"))?;
        std::env::set_current_dir(&folder.path).map_err(ExecError::doing("enter its folder"))?;
        let null = File::open("/dev/null").map_err(ExecError::doing("open /dev/null"))?;
        let supervisor = setup
            .sandbox
            .map(|sandbox| sandbox.install(setup.kind, setup.is_live, key, &folder.path))
            .transpose()?
            .flatten();
        let kind = setup.kind;
        let sandbox = setup.sandbox;
        let spawner = Spawner::new(key);
        process::shrink();
        Ok(LauncherProcess {
            kind,
            sandbox,
            key,
            supervisor,
            folder,
            null,
            spawner,
            slots: Default::default(),
            leftovers: None,
            alive: None,
        })
    }

    /// Gives no report for [`LauncherRequest::End`].
    fn handle(&mut self, request: LauncherRequest) -> Option<Result<RunReport, ExecError>> {
        match request {
            LauncherRequest::Run { slot, load, job, reply_end } => {
                Some(self.load(slot, load).and_then(|()| match reply_end {
                    None => self.play(slot, job),
                    Some(reply_end) => self.take_turn(slot, job, reply_end),
                }))
            }
            LauncherRequest::End => {
                self.end_alive();
                None
            }
            LauncherRequest::Compile { program, cwd, limits } => {
                Some(self.compile(program, cwd.as_ref(), limits))
            }
        }
    }

    fn compile(&mut self, program: Program, cwd: &Path, limits: RunLimits) -> Result<RunReport, ExecError> {
        std::env::set_current_dir(cwd).map_err(ExecError::doing("enter the build folder"))?;
        self.load(0, Some(program))?;
        self.run(0, "", None, limits, 0)
    }

    /// Makes a slot ready for a start: with a new program, or else with its own.
    fn load(&mut self, slot: usize, program: Option<Program>) -> Result<(), ExecError> {
        let is_used_up =
            |prepared: &mut PreparedProgram| prepared.image.reads_own_map && self.alive.is_none();
        if let Some(program) = program.or_else(|| Some(self.slots[slot].take_if(is_used_up)?.program)) {
            self.slots[slot] = Some(self.prepare(program)?);
        }
        Ok(())
    }

    fn take_turn(&mut self, slot: usize, job: MoveJob, reply_end: ReplyEnd) -> Result<RunReport, ExecError> {
        let program = match self.alive.take() {
            Some(program) => program,
            None => {
                self.fill_folder(slot, job)?;
                if let Some(supervisor) = &mut self.supervisor {
                    supervisor.reset();
                }
                LiveProgram::start(
                    &mut self.spawner,
                    &prepared_in(&mut self.slots, slot)?.image,
                    job,
                    self.key,
                )?
            }
        };
        let (report, alive) = program.turn(job, reply_end, &self.folder, self.supervisor.as_mut())?;
        self.alive = alive;
        Ok(report)
    }

    fn end_alive(&mut self) {
        if let Some(program) = self.alive.take() {
            program.end();
        }
    }

    fn prepare(&self, program: Program) -> Result<PreparedProgram, ExecError> {
        let ruleset =
            |sandbox| confinement::ruleset(sandbox, self.key, self.kind, &program.read, &self.folder.path);
        let ruleset =
            self.sandbox.map(ruleset).transpose().map_err(ExecError::doing("make a Landlock ruleset"))?;
        let image = Image::new(&program, &self.folder.path, ruleset)
            .map_err(ExecError::doing("pass a command on"))?;
        Ok(PreparedProgram { image, program, server: None })
    }

    /// Starts the fork server of a program that starts warm, unless it has one for these limits.
    fn warm_up(&mut self, slot: usize, limits: RunLimits) -> Result<(), ExecError> {
        let Some(PreparedProgram { program, server, .. }) = &self.slots[slot] else { return Ok(()) };
        let Some(warm) =
            program.warm.as_ref().filter(|_| !server.as_ref().is_some_and(|it| it.suits(limits)))
        else {
            return Ok(());
        };
        let image = self.prepare(fork_server::as_server(program, &self.folder))?.image;
        let launcher =
            LauncherParts { spawner: &mut self.spawner, supervisor: self.supervisor.as_mut(), key: self.key };
        let server = ForkServer::start(&image, warm, limits, &self.folder, self.null.as_fd(), launcher)?;
        if let Some(prepared) = &mut self.slots[slot] {
            prepared.server = Some(server);
        }
        Ok(())
    }

    fn play(&mut self, slot: usize, job: MoveJob) -> Result<RunReport, ExecError> {
        self.warm_up(slot, job.limits)?;
        self.fill_folder(slot, job)?;
        let stdin = job.on_stdin.then(|| self.folder.open_file(job.input_name)).transpose();
        let stdin = stdin.map_err(ExecError::doing("open a move's input"))?;
        let given = job.input.len() as u64;
        let mut report = self.run(slot, job.variables, stdin.as_ref().map(AsFd::as_fd), job.limits, given)?;
        report.output = self
            .folder
            .read(job.output_name, job.limits.output)
            .map_err(ExecError::doing("read a move's output"))?;
        let names = self.leftovers.iter().flatten().filter(|name| !self.folder.is_exempt(name));
        let names = names.map(|name| name.to_string_lossy());
        let strays = names.filter(|name| name != job.input_name && name != job.output_name);
        report.strays = strays.take(MAX_STRAYS).map(String::from).collect();
        if job.kept_files.is_some() && report.breach.is_none() {
            let data = &prepared_in(&mut self.slots, slot)?.program.data;
            report.kept_files =
                KeptFiles::collect(&self.folder.path, data, [job.input_name, job.output_name])
                    .map_err(ExecError::doing("read a move's files"))?;
        }
        Ok(report)
    }

    fn fill_folder(&mut self, slot: usize, job: MoveJob) -> Result<(), ExecError> {
        self.folder.forget_exemptions();
        let data = self.slots[slot].as_ref().map_or(&[][..], |prepared| &prepared.program.data);
        let placed = if data.is_empty() {
            Ok(())
        } else {
            data::place(data, &mut self.folder, self.sandbox.is_some())
        };
        let written = placed
            .and_then(|()| KeptFiles::restore(job.kept_files.unwrap_or_default(), &self.folder.path))
            .and_then(|()| self.folder.write(job.input_name, job.input));
        written.map_err(|error| ExecError::filling(&self.folder.path, error))
    }

    /// `given` is the size of the input file, which does not count against the program.
    fn run(
        &mut self,
        slot: usize,
        variables: &str,
        stdin: Option<BorrowedFd>,
        limits: RunLimits,
        given: u64,
    ) -> Result<RunReport, ExecError> {
        let PreparedProgram { image, program, server } = prepared_in(&mut self.slots, slot)?;
        let stdin = stdin.unwrap_or(self.null.as_fd());
        let streams = capture::Streams::new(self.kind, limits).map_err(ExecError::doing("make a pipe"))?;
        let allowed = program.warm.as_ref().map_or(limits, |warm| limits.after_charge(warm));
        let meter = meter::Meter::new(self.kind, allowed, &self.folder, given);
        let [stdout, stderr] = streams.write_ends();
        let child = match server {
            None => self.spawner.spawn(image, variables, &[stdin, stdout, stderr], self.kind, limits)?,
            Some(server) => {
                let launcher = LauncherParts {
                    spawner: &mut self.spawner,
                    supervisor: self.supervisor.as_mut(),
                    key: self.key,
                };
                server.fork(image, variables, [stdin, stdout, stderr], launcher)?
            }
        };
        let (report, names) = watch::watch(child, streams, meter, self.supervisor.as_mut())?;
        self.leftovers = Some(names);
        Ok(report)
    }

    fn tidy(&mut self) -> io::Result<()> {
        match (self.kind, self.leftovers.take()) {
            (ProgramKind::Compiler, _) => Ok(()),
            _ if self.alive.is_some() => Ok(()),
            (ProgramKind::Bot, Some(names)) => self.folder.remove(&names),
            (ProgramKind::Bot, None) => self.folder.empty(),
        }
    }
}

fn prepared_in(
    slots: &mut [Option<PreparedProgram>],
    slot: usize,
) -> Result<&mut PreparedProgram, ExecError> {
    slots[slot].as_mut().ok_or_else(|| ExecError::Failed("an empty slot was run".into()))
}
