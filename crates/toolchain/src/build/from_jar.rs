//! The program of a submission that is a runnable jar. Nothing is compiled.

use std::path::Path;

use referee_exec::Program;

use super::run_command::BuiltFiles;
use super::{Build, BuildError, Builder, class_file};
use crate::project::{Project, jar};
use crate::submission::Submission;

impl Builder<'_> {
    pub(super) fn jar(
        &self,
        submission: &Submission,
        project: &Project,
        main: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let java = self.languages.commands_for(main)[0];
        build.language = java.family().into();
        let path = project.folder.join(main);
        let name = project.show(main);
        let Some(main_class) = jar::main_class(&path) else {
            return Err(BuildError::Forfeit(format!(
                "{name} is not a runnable jar, with a Main-Class in its manifest; hand in one, or the source"
            )));
        };
        let files = BuiltFiles {
            source: path.clone(),
            out: path.clone(),
            main_class: &main_class,
            jars: project.library_jars(main).iter().map(|jar| project.folder.join(jar)).collect(),
        };
        let memory_mib = self.memory_limit(submission, java, build)?;
        let program = self.run_command(java, files, memory_mib, build)?;

        let head = jar::read_member(&path, &format!("{}.class", main_class.replace('.', "/")), 8);
        let needed = head.and_then(|head| class_file::java_version(&head));
        let runtime =
            build.tools.last().filter(|tool| tool.path.file_stem().is_some_and(|name| name == "java"));
        // Java 8 calls itself 1.8.
        let installed = runtime.and_then(|runtime| {
            runtime.short_version().trim_start_matches("1.").split('.').next()?.parse::<u16>().ok()
        });
        if let Some((needed, installed)) =
            needed.zip(installed).filter(|(needed, installed)| needed > installed)
        {
            return Err(BuildError::Missing(format!(
                "its jar needs Java {needed}, and this machine has Java {installed}; install a newer JDK"
            )));
        }
        build.known_good = self.known_good_program(java, submission.role)?;
        Ok(program)
    }
}
