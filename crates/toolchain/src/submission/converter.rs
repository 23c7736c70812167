//! Reading a 7z or a RAR through another process, which prints it as a tar. That process writes no file, so the
//! limits and the checks of paths are those of any tar.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use referee_common::{Error, System, system, text};
use wait_timeout::ChildExt;

use super::seven_zip::SEVEN_ZIP_ARG;
use super::snapshot::IntakeError;
use crate::executable::on_path;
use crate::languages::how_to_install;

const TIME_LIMIT: Duration = Duration::from_secs(600);

/// What bsdtar says of a sound RAR in an old form that it cannot read.
const SOLID_RAR: &str = "solid archive support unavailable";

pub struct Converter<'a> {
    archive_name: &'a str,
    command: Command,
}

impl<'a> Converter<'a> {
    pub fn for_seven_zip(archive_name: &'a str) -> Result<Converter<'a>, IntakeError> {
        let referee = std::env::current_exe().map_err(|error| machine_failure(archive_name, error))?;
        let mut command = Command::new(referee);
        command.arg(SEVEN_ZIP_ARG);
        Ok(Converter { archive_name, command })
    }

    /// The archive must start as a RAR does. bsdtar reads other formats too, and one of them names local files.
    pub fn for_rar(archive_name: &'a str) -> Result<Converter<'a>, IntakeError> {
        // Windows has bsdtar under the name `tar`.
        let program = if System::THIS == System::Windows { "tar" } else { "bsdtar" };
        let Some(path) = on_path(program) else {
            let advice = how_to_install("libarchive-tools");
            let message = format!("{archive_name} needs {program}, which is not installed; {advice}");
            return Err(IntakeError::Failed(Error::Machine(text::plain(&message))));
        };
        let locale = if System::THIS == System::MacOs { "en_US.UTF-8" } else { "C.UTF-8" };
        let mut command = Command::new(path);
        command.args(["-c", "-f", "-", "--format", "pax", "@-"]).env("LC_ALL", locale);
        Ok(Converter { archive_name, command })
    }

    /// Gives the archive to `read_tar` as a tar.
    pub fn run(
        mut self,
        archive: impl Read,
        read_tar: impl FnOnce(&mut dyn Read) -> Result<(), IntakeError>,
    ) -> Result<(), IntakeError> {
        let name = self.archive_name;
        let failed = |error: io::Error| machine_failure(name, error);
        let messages = system::temporary_file().map_err(failed)?;
        let mut child = self.start(archive, &messages).map_err(failed)?;
        let mut tar = child.stdout.take().expect("its output is piped");
        std::thread::scope(|scope| {
            let waiter =
                std::thread::Builder::new().spawn_scoped(scope, || wait(&mut child)).map_err(failed)?;
            let outcome = read_tar(&mut tar);
            let was_read_to_end = matches!(tar.read(&mut [0]), Ok(0));
            // A converter that is still printing fails now, which says nothing about the archive.
            drop(tar);
            let status = waiter.join().expect("waiting does not panic").map_err(failed)?;
            if status.success() || !was_read_to_end {
                return outcome;
            }
            let message = first_line(messages).map_err(failed)?;
            if status.code().is_none() || message.contains(SOLID_RAR) {
                return Err(machine_failure(name, format!("{message} ({status})")));
            }
            Err(IntakeError::Unusable(format!("{name} cannot be unpacked: {message}")))
        })
    }

    fn start(&mut self, mut archive: impl Read, messages: &File) -> io::Result<Child> {
        let mut input = system::temporary_file()?;
        io::copy(&mut archive, &mut input)?;
        input.rewind()?;
        self.command.stdin(input).stdout(Stdio::piped()).stderr(messages.try_clone()?);
        system::in_own_group(&mut self.command).spawn()
    }
}

fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    if let Some(status) = child.wait_timeout(TIME_LIMIT)? {
        return Ok(status);
    }
    system::kill_group(child);
    child.wait()?;
    Err(io::Error::other(format!("it took over {} s", TIME_LIMIT.as_secs())))
}

fn first_line(mut messages: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    messages.rewind()?;
    messages.take(4096).read_to_end(&mut bytes)?;
    Ok(text::shorten(text::decode(&bytes).trim().lines().next().unwrap_or("it is damaged"), 200))
}

/// The archive may be sound, so this is nobody's forfeit.
fn machine_failure(archive_name: &str, why: impl std::fmt::Display) -> IntakeError {
    let message = format!("cannot unpack {archive_name}: {why}; unpack it yourself, or exclude it");
    IntakeError::Failed(Error::Machine(text::plain(&message)))
}
