//! A started program: serving its pipes, and waiting for its reply or its end.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use referee_common::CancelToken;
use referee_exec::{ExecError, Exit, KeptBytes, ProgramKind, ReplyBuffer, ReplyEnd, RunLimits, RunReport};

use super::folder::WorkFolder;
use super::meter::{CLOSE_LOOK_EVERY, RunMeter};
use crate::family::{self, Activity, FamilyUsage, ProcessFamily};

/// Windows cannot wait for such pipes, so they are looked at again and again: the less often, the longer the silence has been.
const SHORTEST_NAP: Duration = Duration::from_micros(100);
const LONGEST_NAP: Duration = Duration::from_millis(2);
/// The most that is read at once. No pipe holds more.
const PIECE_BYTES: u64 = 1 << 20;

pub enum StandardInput<'a> {
    Empty,
    /// The file of this name in its folder.
    File(&'a str),
    /// It stays open, for [`RunningProgram::feed`].
    Pipe,
}

/// Dropping it ends the program and all that it has started.
pub struct RunningProgram {
    /// Its processes while they run, and then how the program ended.
    family: Result<ProcessFamily, Exit>,
    pub folder: WorkFolder,
    stdout: PipeReader,
    stderr: PipeReader,
    input: Option<Sender<String>>,
    /// For a program that stays alive.
    replies: ReplyBuffer,
    finished_turns: u32,
    earlier_usage: FamilyUsage,
}

/// What a program has printed in one run.
struct Printed {
    stdout: KeptBytes,
    stderr: KeptBytes,
}

impl RunningProgram {
    pub fn start(
        mut command: Command,
        input: StandardInput,
        folder: WorkFolder,
        limits: RunLimits,
    ) -> Result<RunningProgram, ExecError> {
        let [stdout, stderr] =
            connect_output(&mut command, folder.kind).map_err(ExecError::doing("make a pipe"))?;
        let input = connect_input(&mut command, input, &folder.path)
            .map_err(ExecError::doing("pass on a move's input"))?;
        let family = match ProcessFamily::start(&mut command, folder.kind, limits)? {
            Ok(family) => Ok(family),
            Err(error) => Err(refusal_of(Path::new(command.get_program()), error)?),
        };
        Ok(RunningProgram {
            family,
            folder,
            stdout,
            stderr,
            input,
            replies: ReplyBuffer::default(),
            finished_turns: 0,
            earlier_usage: FamilyUsage::default(),
        })
    }

    pub fn feed(&self, text: &str) {
        let _ = self.input.as_ref().map(|input| input.send(text.into()));
    }

    /// Returns when the program has ended, or has been ended at a limit. With `reply_end`, it also returns when
    /// the program has replied, and leaves it paused.
    pub fn run(
        &mut self,
        limits: RunLimits,
        reply_end: Option<ReplyEnd>,
        stop: &CancelToken,
    ) -> Result<RunReport, ExecError> {
        let mut meter = RunMeter::new(limits, self.earlier_usage);
        let mut printed =
            Printed { stdout: KeptBytes::first(limits.output), stderr: KeptBytes::last(limits.stderr) };
        let reply_length = self.wait(limits.output, reply_end, &mut meter, &mut printed, stop)?;
        self.finished_turns += 1;
        let mut activity = Activity::default();
        if let (Some(_), Ok(family)) = (reply_length, &mut self.family) {
            family.pause();
            meter.add(family.usage());
            // Its turns may all be over before their first sample.
            if self.finished_turns.is_multiple_of(CLOSE_LOOK_EVERY) {
                activity = family.activity(&self.folder.path, limits);
            }
        } else {
            self.end(&mut meter);
        }
        meter.look_at_holdings(&self.folder, activity);
        printed.stderr.add(&read_piece(&mut self.stderr));
        let stdout = if reply_end.is_some() {
            self.replies.take(reply_length.unwrap_or(usize::MAX), limits.output)
        } else {
            printed.stdout.add(&read_piece(&mut self.stdout));
            printed.stdout.take()
        };
        self.earlier_usage = meter.usage;
        let report = meter.report(self.family.as_ref().err().copied().unwrap_or(Exit::Code(0)));
        let is_alive = self.family.is_ok() && report.breach.is_none();
        Ok(RunReport { stdout, stderr: printed.stderr.take(), is_alive, ..report })
    }

    /// Gives the length of the reply, if a whole one came. `most` is the limit on that.
    fn wait(
        &mut self,
        most: usize,
        reply_end: Option<ReplyEnd>,
        meter: &mut RunMeter,
        printed: &mut Printed,
        stop: &CancelToken,
    ) -> Result<Option<usize>, ExecError> {
        let Ok(family) = &mut self.family else { return Ok(None) };
        if self.finished_turns > 0 {
            family.resume();
        }
        let mut last_heard = Instant::now();
        while !stop.is_cancelled() {
            // This is asked first, so that all which an ended program wrote is in its pipes by now.
            let has_ended = family.has_ended();
            let out = read_piece(&mut self.stdout);
            let err = read_piece(&mut self.stderr);
            printed.stderr.add(&err);
            if let Some(reply_end) = reply_end {
                self.replies.add(&out);
                let length = self.replies.find_end(reply_end);
                if length.is_some() || self.replies.holds_more_than(most) {
                    return Ok(length);
                }
            } else {
                printed.stdout.add(&out);
            }
            if !has_ended {
                meter.sample_if_due(family, &self.folder)?;
            }
            if has_ended || meter.breach().is_some() {
                return Ok(None);
            } else if out.is_empty() && err.is_empty() {
                std::thread::sleep((last_heard.elapsed() / 20).clamp(SHORTEST_NAP, LONGEST_NAP));
            } else {
                last_heard = Instant::now();
            }
        }
        Err(ExecError::Interrupted)
    }

    fn end(&mut self, meter: &mut RunMeter) {
        if let Ok(family) = &mut self.family {
            let (exit, usage) = family.end();
            meter.add(usage);
            self.family = Err(exit);
        }
    }
}

/// Gives our ends of standard output and error. A compiler writes both into the first.
fn connect_output(command: &mut Command, kind: ProgramKind) -> io::Result<[PipeReader; 2]> {
    let (stdout, to_stdout) = family::pipe()?;
    let (stderr, to_stderr) = family::pipe()?;
    command
        .stderr(if kind == ProgramKind::Compiler { to_stdout.try_clone()? } else { to_stderr })
        .stdout(to_stdout);
    Ok([stdout, stderr])
}

/// A pipe is written by a thread of its own, since the program may not read it.
fn connect_input(
    command: &mut Command,
    input: StandardInput,
    folder: &Path,
) -> io::Result<Option<Sender<String>>> {
    let (stdin, sender) = match input {
        StandardInput::Empty => (Stdio::from(io::pipe()?.0), None),
        StandardInput::File(name) => (File::open(folder.join(name))?.into(), None),
        StandardInput::Pipe => {
            let (read_end, mut write_end) = family::pipe()?;
            let (sender, texts) = mpsc::channel::<String>();
            let write_all = move || texts.iter().try_for_each(|text| write_end.write_all(text.as_bytes()));
            std::thread::Builder::new().spawn(write_all)?;
            (read_end.into(), Some(sender))
        }
    };
    command.stdin(stdin);
    Ok(sender)
}

/// What the pipe holds just now.
fn read_piece(pipe: &mut PipeReader) -> Vec<u8> {
    let mut piece = vec![0; family::bytes_ready(pipe).min(PIECE_BYTES) as usize];
    pipe.read_exact(&mut piece).map(|()| piece).unwrap_or_default()
}

/// A program that did not start is at fault only if the system refuses its file for what that holds.
fn refusal_of(executable: &Path, error: io::Error) -> Result<Exit, ExecError> {
    let number = error.raw_os_error().filter(|number| family::BAD_EXECUTABLE.contains(number));
    number
        .map(Exit::NotStarted)
        .ok_or_else(|| ExecError::Failed(format!("cannot start {}: {error}", executable.display())))
}
