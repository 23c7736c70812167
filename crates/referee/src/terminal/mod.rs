//! The only module that uses the standard streams: results go to standard output, and messages to standard
//! error. Control characters are escaped on the way, and a closed pipe is not an error.

pub mod play;
mod progress;
pub mod signals;

use std::io::{self, ErrorKind, Write};

use referee_common::text::{lines, pretty_json};
use referee_common::{Context, Error, Event, Result};
use serde::Serialize;

use progress::ProgressDisplay;

/// A context that shows a job's events on standard error.
pub fn context() -> Context {
    let progress = ProgressDisplay::default();
    Context::new(move |event| match event {
        Event::Note(message) => note(message),
        Event::Warning(message) => warn(message),
        Event::Progress { done, total, unit, remark } => progress.show_count(done, total, unit, remark),
        Event::Status(line) => progress.show_status(line),
        Event::ProgressEnded => progress.clear(),
    })
}

/// Standard output, for a stream that another process reads.
pub fn raw_output() -> impl Write {
    io::stdout().lock()
}

/// Writes bytes as they are.
pub fn print_raw(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Machine(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print(text: &str) -> Result<()> {
    print_raw(lines(text).as_bytes())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_raw(pretty_json(value).as_bytes())
}

pub fn note(message: impl AsRef<str>) {
    let _ = io::stderr().write_all((lines(message.as_ref()) + "\n").as_bytes());
}

pub fn warn(message: impl AsRef<str>) {
    note(format!("warning: {}", message.as_ref()));
}
