//! The program of a submission of files: choosing the main one, building it, and adding its data.

use std::path::{Path, PathBuf};

use referee_common::{Error, Result, text};
use referee_exec::Program;

use super::{Build, BuildError, Builder};
use crate::project::Project;
use crate::submission::{MainChoice, Submission};

impl Builder<'_> {
    pub(super) fn project<'p>(&'p self, submission: &'p Submission) -> Result<Project<'p>> {
        Project::read(submission.folder().unwrap_or(Path::new("")), self.languages, self.settings.encoding)
    }

    pub(super) fn files(&self, submission: &Submission, build: &mut Build) -> Result<Program, BuildError> {
        let project = self.project(submission)?;
        build.programs = project.program_paths().into_iter().map(PathBuf::from).collect();
        build.missing_package = project.files.iter().find_map(|file| self.languages.missing_package(file));
        let main = self.main_file(submission, &project, build)?;
        build.source = project.show(main);
        build.is_main_by_name = project.is_main_by_name(main);
        let program = if self.languages.knows(main) {
            self.source(submission, &project, main, build)?
        } else {
            build.language = "executable".into();
            self.executable(submission, project.folder, main, build)?
        };
        Ok(Program { data: project.data_files(main), ..program })
    }

    fn main_file<'p>(
        &self,
        submission: &Submission,
        project: &'p Project,
        build: &mut Build,
    ) -> Result<&'p Path, BuildError> {
        match &submission.main {
            MainChoice::Named(name) => {
                let main = project.find_main(name).map_err(|files| {
                    let who = &submission.name;
                    Error::Input(format!("[main] gives {name:?} for {who:?}, which is not exactly one of their programs: {files}"))
                })?;
                build.notes.push(format!("{} is the program: [main] names it", project.show(main)));
                return Ok(main);
            }
            MainChoice::Recorded(name) => {
                if let Some(main) = project.files.iter().find(|file| project.show(file) == *name) {
                    return Ok(main);
                }
            }
            MainChoice::Referee => {}
        }
        let main =
            project.choose_main(submission.io.unwrap_or(self.terms.io)).map_err(BuildError::Forfeit)?;
        build.passed_over = main.passed_over.iter().map(|file| project.show(file)).collect();
        if let Some(reason) = main.reason {
            let others = if build.passed_over.is_empty() {
                String::new()
            } else {
                format!(", not {}", text::list(&build.passed_over))
            };
            build.notes.push(format!("{} is the program{others}: {reason}", project.show(main.path)));
        }
        Ok(main.path)
    }
}
