//! The program of a submission that is a binary or a script.

use std::ffi::OsString;
use std::path::Path;

use referee_common::{System, files, text};
use referee_exec::Program;

use super::compile::CACHE_VERSION;
use super::working_copy::write_outer_files;
use super::{Build, BuildError, Builder};
use crate::executable;
use crate::pattern::Pattern;
use crate::submission::Submission;
use crate::tool::ToolError;

static COMMAND_NAME: Pattern = Pattern::new(r"^\w[\w.+-]{0,63}$");

impl Builder<'_> {
    pub(super) fn executable(
        &self,
        submission: &Submission,
        folder: &Path,
        file: &Path,
        build: &mut Build,
    ) -> Result<Program, BuildError> {
        let head = executable::head(&folder.join(file));
        if executable::is_foreign_binary(&head) {
            let machine = match System::THIS {
                System::Linux => std::env::consts::ARCH.into(),
                other => other.to_string(),
            };
            return Err(BuildError::Forfeit(format!(
                "{} is not an executable for {machine}; hand in its source",
                text::file_name(file)
            )));
        }
        let Some(words) = executable::interpreter(&head) else {
            if System::THIS != System::Linux {
                let file = text::plain(&text::file_name(file));
                self.context.warn(format!(
                    "{file} runs only on {}; for a tournament on Linux, hand in its source",
                    System::THIS
                ));
            }
            return Ok(Program { argv: vec![folder.join(file).into()], ..Program::default() });
        };
        // Only the name is taken from a contestant's line: finding a tool runs it, outside the sandbox.
        let name = words[0].rsplit('/').next().unwrap_or_default();
        let name = if name.starts_with("python") { "python3" } else { name };
        let row = self.languages.main_rows().find(|row| row.run[0] == name);
        let mut program = match row {
            Some(row) => {
                let program = self.start(name, &row.package, build)?;
                self.memory_limit(submission, row, build)?;
                build.known_good = self.known_good_program(row, submission.role)?;
                program
            }
            None if !COMMAND_NAME.is_in(name) => {
                return Err(BuildError::Forfeit("its #! line does not name an interpreter".into()));
            }
            None => {
                // The referee's own PATH may be short, which is no fault of the script's.
                let places = [name.to_owned(), format!("/usr/bin/{name}"), format!("/bin/{name}")];
                let is_installed =
                    |place: &&String| !matches!(self.tools.find(place), Err(ToolError::NotInstalled));
                let Some(interpreter) = places.iter().find(is_installed) else {
                    return Err(BuildError::Missing(format!(
                        "its #! line asks for {name}, which is not installed; install it, or have the line corrected"
                    )));
                };
                self.start(interpreter, "", build)?
            }
        };
        let move_files = self.move_files_of(submission);
        let inputs = (CACHE_VERSION, submission.built_hash(), file, move_files.names());
        let key = blake3::hash(format!("{inputs:?}").as_bytes());
        // The script runs from a copy with no byte order mark and with Unix line ends, and with no left `game.in`.
        let copy = self.cache.folder("scripts", &key.to_hex(), |copy| {
            files::copy_folder(folder, copy)?;
            row.map_or(Ok(()), |row| write_outer_files(row, copy))?;
            for left in files::walk(copy)?.iter().filter(|left| move_files.is_in_path(left) && *left != file)
            {
                std::fs::remove_file(copy.join(left))?;
            }
            submission.check_files().map_err(std::io::Error::other)?;
            let saved = std::fs::read(copy.join(file))?;
            let script = text::with_line_ends(saved.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&saved), b"\n");
            std::fs::write(copy.join(file), script.strip_suffix(b"\r").unwrap_or(&script))
        })?;
        program.argv.extend(words[1..].iter().map(OsString::from).chain([copy.path.join(file).into()]));
        program.read.push(copy.path);
        build.stamps.add(copy.stamps);
        Ok(program)
    }
}
