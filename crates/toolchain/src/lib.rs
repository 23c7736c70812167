//! From what contestants hand in to programs that can be started. This crate serves `referee`, and its
//! Rust API is not stable.
//!
//! [`Submissions::take`] copies what an [`Intake`] names into the [`Cache`], and [`Builder::build_all`]
//! builds the copies through an executor. In between, `project` reads a copy to find its program, helpers and data.
//! The languages and the second tries are rows of data, in `languages/`.

mod archive;
mod build;
mod cache;
mod executable;
mod languages;
mod pattern;
mod project;
mod seeding;
mod submission;
mod tool;
mod trust;

pub use archive::{contest_name, is_archive};
pub use build::{BUILTIN_ARG, Build, BuildOptions, Builder, builtin_program, can_debug};
pub use cache::Cache;
pub use languages::{Languages, PLACEHOLDERS, is_header, python};
pub use submission::{
    BotSource, BotSpec, EntryPattern, Framed, Framework, FrameworkSpec, Intake, IntakeOptions, JudgeSource,
    NamePattern, SEVEN_ZIP_ARG, Submission, Submissions, kept, seven_zip_to_tar,
};
pub use tool::Tool;
pub use trust::{Trust, is_system_software, withhold_reads};
