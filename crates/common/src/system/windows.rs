//! Windows. `unix.rs` says what each function is for.

use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_DELETE, FILE_SHARE_READ,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use crate::file_names;

/// Libraries are looked for on `PATH` too.
pub(super) const ESSENTIAL_VARIABLES: &[&str] =
    &["SystemRoot", "SystemDrive", "windir", "ComSpec", "PATH", "PATHEXT", "TEMP", "TMP"];

pub fn path_to_bytes(path: &Path) -> Vec<u8> {
    file_names::from_windows(&path.to_string_lossy())
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    file_names::for_windows(bytes).into()
}

pub fn mode(_about: &Metadata) -> u32 {
    0o777
}

pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// A symbolic link would need a privilege.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    if original.is_dir() { junction::create(original, link) } else { fs::hard_link(original, link) }
}

pub fn file_identity(path: &Path, _about: &Metadata) -> impl PartialEq + use<> {
    path.canonicalize().unwrap_or(path.into())
}

pub fn change_time(about: &Metadata) -> i128 {
    about.last_write_time().into()
}

/// A lock would keep readers out too, so the file is opened without sharing it with writers.
pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Result<File, TryLockError>> {
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if is_in_use(&error) => Ok(Err(TryLockError::WouldBlock)),
        opened => opened.map(Ok),
    }
}

fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
}

/// Windows does not rename a folder with an open file in it, so nobody can take the file over in between.
pub fn rename_folder(from: &Path, to: &Path, held: impl Sized) -> io::Result<()> {
    drop(held);
    fs::rename(from, to)
}

/// Windows offers no such call. NTFS logs each change of a name, in order.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// A folder cannot be locked, so a file in it stands in.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    loop {
        match options.open(folder.join(".referee-lock")) {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(20)),
            opened => return opened,
        }
    }
}

pub fn temporary_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn cache_home() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Each user has a folder of temporary files to themselves.
pub fn user_id() -> u32 {
    0
}

pub fn is_users_own(_about: &Metadata) -> bool {
    true
}

pub fn create_folder_for_programs(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn allow_open_files(_needed: u64) -> Result<(), String> {
    Ok(())
}

pub fn limit_own_memory(_bytes: u64) {}

pub fn input_as_file() -> io::Result<File> {
    io::stdin().as_handle().try_clone_to_owned().map(File::from)
}

pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub fn kill_group(child: &mut Child) {
    let _ = child.kill();
}

pub fn on_interrupt(action: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(action).map_err(io::Error::other)
}

pub fn host_name() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}
