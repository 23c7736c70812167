//! The tournament file that `referee init` writes.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use referee_common::{Error, Result, files, refuse, text};
use referee_toolchain::{contest_name, is_archive};

pub const FILE: &str = "tournament.toml";
const USUAL_FOLDER: &str = "submissions";

/// Gives the path that the file names. Only the usual folder may still be missing.
pub fn write(submissions: Option<&Path>) -> Result<&Path> {
    if let Some(path) = submissions.filter(|path| *path != Path::new(USUAL_FOLDER)) {
        let is_folder = path.metadata().map_err(Error::input_io("read", path))?.is_dir();
        if !is_folder && !is_archive(path) {
            refuse!(
                "{} is neither a folder nor an archive of submissions",
                text::plain(&text::file_name(path))
            );
        }
    }
    let submissions = submissions.unwrap_or(Path::new(USUAL_FOLDER));
    let Some(written_path) = submissions.to_str() else {
        refuse!("the name of {} is not Unicode, so {FILE} cannot hold it; rename it", submissions.display());
    };
    let name = contest_name(
        &text::file_name(files::resolve(submissions).file_name().unwrap_or_default()),
        submissions,
    );
    let name = if name.trim().is_empty() { USUAL_FOLDER.into() } else { name };
    let content = format!(
        include_str!("../../starters/init/tournament.toml"),
        name = toml::Value::from(name),
        submissions = toml::Value::from(written_path),
    );
    match File::create_new(FILE).and_then(|mut file| file.write_all(content.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            refuse!("{FILE} already exists, and nothing is ever overwritten; edit it, or move it away")
        }
        written => written.map_err(Error::input_io("write", Path::new(FILE))).map(|()| submissions),
    }
}
