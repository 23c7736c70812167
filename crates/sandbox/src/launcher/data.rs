//! Putting a bot's data files into the folder of its move.

use std::fs::File;
use std::io;
use std::path::Path;

use referee_common::files;
use referee_exec::DataFile;

use crate::folder::Folder;

/// A read-only file becomes a link to its source, which Landlock keeps the bot from changing. Without
/// a seal nothing would, so then it is copied too. The folder is empty, and no program is running.
pub fn place(data: &[DataFile], folder: &mut Folder, is_sealed: bool) -> io::Result<()> {
    for file in data {
        let (source, target) = (Path::new(&file.source), folder.path.join(&file.name));
        files::create_parent(&target)?;
        if is_sealed && !file.is_writable {
            std::os::unix::fs::symlink(source, &target)?;
        } else if source.is_dir() {
            files::copy_folder(source, &target)?;
        } else {
            // `fs::copy` would set the copy's mode, which the launcher's own filter does not allow.
            io::copy(&mut File::open(source)?, &mut File::create_new(&target)?)?;
        }
    }
    folder.exempt_contents()
}
