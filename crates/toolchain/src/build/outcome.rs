//! The result of building one submission.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use referee_common::{FileStamps, LocalEncoding};
use referee_exec::{Program, PythonImports};
use referee_record::{LikelyCause, MoveFiles, Skipped};

use crate::languages::Languages;
use crate::project::Project;
use crate::submission::Submission;
use crate::tool::Tool;

/// What became of all the submissions.
pub struct Builds {
    /// The contestants, then the judge.
    pub built: Vec<Build>,
    /// The framework with each stub whose place a contestant takes.
    pub stubs: Vec<Build>,
    /// The entries of an unattended run that this machine cannot build. They are not among the others.
    pub held_out: Vec<Skipped>,
}

/// What became of one submission.
pub struct Build {
    pub submission: Submission,
    /// A language's name, `executable`, `command` or `builtin`; empty if none was found.
    pub language: String,
    /// The main file, inside the submission.
    pub source: String,
    /// The files that might have been the main one.
    pub passed_over: Vec<String>,
    /// Whether the names of the files alone lead to this program.
    pub(super) is_main_by_name: bool,
    /// The sources that have an entry point, where there are several sources.
    pub(super) programs: Vec<PathBuf>,
    /// The program, or why there is none. Its `read` and `env` hold only what its language needs.
    pub program: Result<Program, String>,
    /// A program of its language that is known to work, to tell the machine's failures from its own.
    pub known_good: Option<Program>,
    /// Its memory limit, if that was raised to leave room beside its runtime.
    pub raised_memory_mib: Option<u64>,
    /// For a Python program that may be started warm.
    pub python_imports: Option<PythonImports>,
    pub causes: Vec<LikelyCause>,
    /// Of the files in the cache that its program needs.
    pub stamps: FileStamps,
    /// The folder of what the compiler made.
    pub(super) out: Option<PathBuf>,
    /// See [`referee_record::Contestant::fingerprints`].
    pub(super) fingerprints: Vec<String>,
    pub log: String,
    pub notes: Vec<String>,
    pub tools: Vec<Arc<Tool>>,
    /// What it or its compiler may read besides the system's libraries and its own files.
    pub grants: Vec<PathBuf>,
}

impl Build {
    /// A build that has not begun.
    pub(super) fn new(submission: &Submission) -> Build {
        Build {
            submission: submission.clone(),
            language: String::new(),
            source: String::new(),
            passed_over: Vec::new(),
            is_main_by_name: true,
            programs: Vec::new(),
            causes: Vec::new(),
            program: Err(String::new()),
            known_good: None,
            raised_memory_mib: None,
            python_imports: None,
            stamps: submission.built_copy().map(|copy| copy.stamps.clone()).unwrap_or_default(),
            out: None,
            fingerprints: Vec::new(),
            log: String::new(),
            notes: submission.notes.clone(),
            tools: Vec::new(),
            grants: Vec::new(),
        }
    }

    /// Whether its code seems to read a file that it was seen to write.
    pub fn seems_to_read_back(&self, file: &Path, languages: &Languages, encoding: LocalEncoding) -> bool {
        let project = |folder| Project::read(folder, languages, encoding, MoveFiles::default()).ok();
        self.submission.folder().and_then(project).is_some_and(|project| project.seems_read_back(file))
    }

    pub fn failure(&self) -> Option<&str> {
        self.program.as_ref().err().map(String::as_str)
    }
}
