//! The launcher process: takes an order, runs the program, and answers.

mod command;
mod folder;
mod meter;
mod running;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};

use referee_common::{CancelToken, system};
use referee_exec::{ExecError, KeptFiles, MoveJob, Program, ReplyEnd, RunReport, wire};

use crate::family;
use crate::order::Order;
use folder::WorkFolder;
use running::{RunningProgram, StandardInput};

/// The `main` of a launcher. It ends when its standard input closes, or when it is interrupted.
pub fn serve(scratch: &Path) -> ExitCode {
    family::prepare_launcher();
    let stop = CancelToken::default();
    let Ok(messages) = listen(&stop) else { return ExitCode::FAILURE };
    let mut launcher = OrderTaker { scratch: scratch.into(), moves: 0, kept: None, stop };
    while let Ok(Some(message)) = messages.recv()
        && wire::decode(&message).and_then(|order| launcher.answer(order)).is_ok()
    {}
    drop(launcher);
    folder::remove(scratch);
    ExitCode::SUCCESS
}

/// Gives the referee's messages, and then `None`. `stop` is cancelled at that moment, even while a program runs.
fn listen(stop: &CancelToken) -> io::Result<Receiver<Option<Vec<u8>>>> {
    let (sender, messages) = mpsc::channel();
    let finish = {
        let sender = sender.clone();
        let stop = stop.clone();
        move || {
            stop.cancel();
            let _ = sender.send(None);
        }
    };
    system::on_interrupt(finish.clone())?;
    std::thread::Builder::new().spawn(move || {
        let mut referee = io::stdin().lock();
        let mut message = Vec::new();
        while wire::receive_bytes(referee.by_ref(), &mut message).is_ok() {
            let _ = sender.send(Some(std::mem::take(&mut message)));
        }
        finish();
    })?;
    Ok(messages)
}

struct OrderTaker {
    scratch: PathBuf,
    /// Each move gets a new folder, since Windows may keep a file of the last one for a while.
    moves: u64,
    /// The program that waits for its next turn or, on a full disk, for `End`.
    kept: Option<RunningProgram>,
    stop: CancelToken,
}

impl OrderTaker {
    fn answer(&mut self, order: Order) -> io::Result<()> {
        let report = match order {
            Order::End => {
                self.kept = None;
                return wire::send(&mut io::stdout(), &Ok::<(), ExecError>(()));
            }
            Order::Run { program, job, reply_end: None } => self.play(&program, job),
            Order::Run { program, job, reply_end: Some(reply_end) } => {
                self.take_turn(&program, job, reply_end)
            }
            Order::Compile { program, folder, working_directory, limits } => {
                let command = command::for_compiler(&program, working_directory.as_ref());
                RunningProgram::start(
                    command,
                    StandardInput::Empty,
                    WorkFolder::of_build(folder.as_ref()),
                    limits,
                )
                .and_then(|mut compiler| compiler.run(limits, None, &self.stop))
            }
        };
        // If only the launcher was interrupted, the referee takes it for dead and starts another.
        if self.stop.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        wire::send(&mut io::stdout(), &report.map(family::with_unix_line_ends))
    }

    fn play(&mut self, program: &Program, job: MoveJob) -> Result<RunReport, ExecError> {
        let input = if job.on_stdin { StandardInput::File(job.input_name) } else { StandardInput::Empty };
        let mut bot = self.start(program, job, input)?;
        let mut report = bot.run(job.limits, None, &self.stop)?;
        if job.kept_files.is_some() && report.breach.is_none() {
            report.kept_files =
                KeptFiles::collect(&bot.folder.path, &program.data, [job.input_name, job.output_name])
                    .map_err(ExecError::doing("read a move's files"))?;
        }
        let output = bot.folder.read(job.output_name, job.limits.output);
        let output = output.map_err(ExecError::doing("read a move's output"))?;
        let strays = bot.folder.strays(job);
        self.kept = report.disk_was_full.then_some(bot);
        Ok(RunReport { output, strays, ..report })
    }

    fn take_turn(
        &mut self,
        program: &Program,
        job: MoveJob,
        reply_end: ReplyEnd,
    ) -> Result<RunReport, ExecError> {
        let mut bot = match self.kept.take() {
            Some(bot) => bot,
            None => self.start(program, job, StandardInput::Pipe)?,
        };
        bot.feed(job.input);
        let report = bot.run(job.limits, Some(reply_end), &self.stop)?;
        self.kept = (report.is_alive || report.disk_was_full).then_some(bot);
        Ok(report)
    }

    fn start(
        &mut self,
        program: &Program,
        job: MoveJob,
        input: StandardInput,
    ) -> Result<RunningProgram, ExecError> {
        self.moves += 1;
        let folder = WorkFolder::for_move(self.scratch.join(self.moves.to_string()), &program.data, job)?;
        RunningProgram::start(
            command::for_bot(program, job.variables, &folder.path),
            input,
            folder,
            job.limits,
        )
    }
}
