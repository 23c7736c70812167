//! The program of a submission of files: choosing the main one, building it, and adding its data.

use std::path::{Path, PathBuf};

use referee_common::{Error, Result, text};
use referee_exec::Program;
use referee_record::{Container, MoveFiles, Role};

use super::{Build, BuildError, Builder};
use crate::project::{Project, notebook};
use crate::submission::{MainChoice, Submission};
use crate::{executable, trust};

impl Builder<'_> {
    pub(super) fn project<'p>(&'p self, submission: &'p Submission) -> Result<Project<'p>> {
        let folder = submission.folder().unwrap_or(Path::new(""));
        Project::read(folder, self.languages, self.settings.encoding, self.move_files_of(submission))
    }

    pub(super) fn move_files_of(&self, submission: &Submission) -> MoveFiles {
        match submission.role {
            Role::Contestant => self.terms.files.clone(),
            Role::Judge => MoveFiles::default(),
        }
    }

    pub(super) fn files(&self, submission: &Submission, build: &mut Build) -> Result<Program, BuildError> {
        if let Some(Err(why)) = &submission.framed {
            return Err(BuildError::Forfeit(why.clone()));
        }
        let project = self.project(submission)?;
        build.programs = project.program_paths().into_iter().map(PathBuf::from).collect();
        let main = self.main_file(submission, &project, build)?;
        let own_file = submission.framed().and_then(|framed| framed.expected.as_ref());
        build.source = project.show(own_file.map_or(main, |file| &file.handed_in_as));
        build.is_main_by_name = project.is_main_by_name(main);
        build.notes.extend(note_on_interpreter(&project.folder.join(main)));
        let program = match self.languages.container_of(main) {
            Some(Container::Jar) => self.jar(submission, &project, main, build)?,
            Some(Container::Notebook) => self.notebook(submission, &project, main, build)?,
            None if self.languages.knows(main) => self.source(submission, &project, main, build)?,
            None => {
                build.language = "executable".into();
                self.executable(submission, project.folder, main, build)?
            }
        };
        Ok(Program { data: project.data_files(main), ..program })
    }

    fn notebook(
        &self,
        submission: &Submission,
        project: &Project,
        main: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let path = project.folder.join(main);
        let saved = std::fs::read(&path).map_err(Error::machine_io("read", &path))?;
        notebook::program(&saved)
            .map_err(|why| BuildError::Forfeit(format!("{} {why}", project.show(main))))?;
        build.notes.push("the notebook's code cells run as one script, without its % and ! commands".into());
        self.source(submission, project, main, build)
    }

    fn main_file<'p>(
        &self,
        submission: &Submission,
        project: &'p Project,
        build: &mut Build,
    ) -> Result<&'p Path, BuildError> {
        let framed = submission.framed();
        let expected = framed.and_then(|framed| framed.expected.as_ref());
        let starts = |file: &&PathBuf| project.has_entry_point(file);
        let given = framed.and_then(|framed| framed.main.as_ref());
        let given = given.or(expected.map(|file| &file.path).filter(starts));
        if let Some(main) = project.files.iter().find(|file| Some(*file) == given) {
            return Ok(main);
        }
        match &submission.main {
            // The choice was of the expected file.
            _ if expected.is_some() => {}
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

/// A note for a script whose `#!` line names its author's own interpreter. The path is left out, since it
/// often holds the author's name.
fn note_on_interpreter(script: &Path) -> Option<String> {
    let words = executable::interpreter(&executable::head(script))?;
    let folder = Path::new(&words[0]).parent().filter(|folder| !folder.as_os_str().is_empty())?;
    (!trust::system_software().iter().any(|system| folder == system)).then(|| {
        "its #! line names an interpreter outside the system's folders, such as a virtual environment's; \
         the tournament's own is used, with the packages that it has"
            .into()
    })
}
