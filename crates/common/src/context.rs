//! How library code talks to its caller while it works. Only the command line prints.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::CancelToken;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Note(String),
    Warning(String),
    /// How far work of a known length has come. `remark` goes at the end of the line.
    Progress {
        done: u64,
        total: u64,
        unit: &'static str,
        remark: String,
    },
    /// The latest figures of work whose length is not known.
    Status(String),
    /// The work that sent `Progress` or `Status` is over.
    ProgressEnded,
}

/// What a caller gives to a job: a listener for its events, and a token to cancel it with.
#[derive(Clone)]
pub struct Context {
    pub cancel: CancelToken,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Context {
    pub fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Context {
        Context { cancel: CancelToken::default(), listener: Arc::new(listener) }
    }

    /// The same context, with nobody listening.
    #[must_use]
    pub fn silent(&self) -> Context {
        Context { cancel: self.cancel.clone(), listener: Arc::new(drop) }
    }

    pub fn note(&self, message: impl Into<String>) {
        (self.listener)(Event::Note(message.into()));
    }

    pub fn warn(&self, message: impl Into<String>) {
        (self.listener)(Event::Warning(message.into()));
    }

    /// Starts reporting on `total` things, which `unit` names.
    pub fn progress(&self, total: u64, unit: &'static str) -> Progress<'_> {
        let progress = Progress { context: self, done: AtomicU64::new(0), total, unit };
        progress.show(0, String::new());
        progress
    }

    pub fn status_line(&self) -> StatusLine<'_> {
        StatusLine { context: self }
    }
}

/// Sends [`Event::Progress`], and [`Event::ProgressEnded`] when it is dropped.
pub struct Progress<'a> {
    context: &'a Context,
    done: AtomicU64,
    total: u64,
    unit: &'static str,
}

impl Progress<'_> {
    /// Counts one more thing as done.
    pub fn advance(&self) {
        self.show(self.done.fetch_add(1, Relaxed) + 1, String::new());
    }

    /// For a caller that keeps the count itself.
    pub fn show(&self, done: u64, remark: String) {
        (self.context.listener)(Event::Progress { done, total: self.total, unit: self.unit, remark });
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        (self.context.listener)(Event::ProgressEnded);
    }
}

/// Sends [`Event::Status`], and [`Event::ProgressEnded`] when it is dropped.
pub struct StatusLine<'a> {
    context: &'a Context,
}

impl StatusLine<'_> {
    pub fn show(&self, line: String) {
        (self.context.listener)(Event::Status(line));
    }
}

impl Drop for StatusLine<'_> {
    fn drop(&mut self) {
        (self.context.listener)(Event::ProgressEnded);
    }
}
