//! Putting a bot's data files into the folder of its move.

use std::io;

use referee_common::files;
use referee_exec::DataFile;

use crate::folder::Folder;

/// A read-only file becomes a link to its source, which Landlock keeps the bot from changing. Without
/// a sandbox nothing would, so then it is copied too. The folder is empty, and no program is running.
pub fn place(data: &[DataFile], folder: &mut Folder, is_sandboxed: bool) -> io::Result<()> {
    for file in data {
        if let Some(source) = file.source.as_ref().filter(|_| is_sandboxed && !file.is_writable) {
            let target = folder.path.join(&file.name);
            files::create_parent(&target)?;
            std::os::unix::fs::symlink(source, &target)?;
        } else {
            file.copy_into(&folder.path)?;
        }
    }
    folder.exempt_contents()
}
