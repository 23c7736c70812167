//! Linux and macOS.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, OpenOptions, TryLockError};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use rustix::process::{Pid, Resource, Rlimit, Signal, geteuid, getrlimit, kill_process_group, setrlimit};
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

/// The variables of the user's environment that no program can do without.
pub(super) const ESSENTIAL_VARIABLES: &[&str] = &[];

/// A relative path as submissions are hashed and recorded, which is the same on every system: with `/` between its parts.
pub fn path_to_bytes(path: &Path) -> Vec<u8> {
    path.as_os_str().as_bytes().into()
}

/// The reverse of [`path_to_bytes`].
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Windows has no modes, and allows everything.
pub fn mode(about: &Metadata) -> u32 {
    about.mode()
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}

/// Makes a file or a folder appear in a second place too.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Equal for two ways to one file.
pub fn file_identity(_path: &Path, about: &Metadata) -> impl PartialEq + use<> {
    (about.dev(), about.ino())
}

/// Differs after each change to a file.
pub fn change_time(about: &Metadata) -> i128 {
    i128::from(about.ctime()) * 1_000_000_000 + i128::from(about.ctime_nsec())
}

/// Opens a file that others can still read, and cannot open in this way until it is closed. The inner error is the lock's.
pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<Result<File, TryLockError>> {
    let file = options.open(path)?;
    Ok(file.try_lock().map(|()| file))
}

/// Renames a folder in which the caller holds a file open, and lets go of that file.
pub fn rename_folder(from: &Path, to: &Path, _held: impl Sized) -> io::Result<()> {
    fs::rename(from, to)
}

/// Writes the folder's list of names to the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// Waits until nobody else holds the folder, where its file system has such locks.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    File::open(folder).inspect(|lock| _ = lock.lock())
}

/// A file that goes when it is closed.
pub fn temporary_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("referee", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

/// Where the user's programs keep their caches.
pub fn cache_home() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache")))
}

/// Tells the user's folders among the temporary files from those of others.
pub fn user_id() -> u32 {
    geteuid().as_raw()
}

pub fn is_users_own(about: &Metadata) -> bool {
    about.uid() == user_id()
}

/// Makes sure of a folder in which the user can write and start programs. A new one is private.
pub fn create_folder_for_programs(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
    #[cfg(target_os = "linux")]
    if rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
    {
        return Err(io::Error::other("its file system does not allow executables"));
    }
    Ok(())
}

/// Makes sure that this process may have so many files open.
pub fn allow_open_files(needed: u64) -> Result<(), String> {
    match getrlimit(Resource::Nofile) {
        Rlimit { maximum: Some(most), .. } if most < needed => {
            Err(format!("`ulimit -H -n` is {most}, and {needed} open files are needed"))
        }
        Rlimit { current: Some(now), maximum } if now < needed => {
            // macOS refuses to lift this limit altogether.
            let raised = Rlimit { current: maximum.or(Some(needed)), maximum };
            setrlimit(Resource::Nofile, raised)
                .map_err(|_| format!("`ulimit -n` is {now}, and {needed} open files are needed"))
        }
        _ => Ok(()),
    }
}

/// Makes this process fail if it asks for more memory than this. Only Linux enforces it.
pub fn limit_own_memory(bytes: u64) {
    let limit = getrlimit(Resource::As);
    let current = Some(limit.current.map_or(bytes, |now| now.min(bytes)));
    let _ = setrlimit(Resource::As, Rlimit { current, ..limit });
}

/// The standard input, to seek in it where it is a file.
pub fn input_as_file() -> io::Result<File> {
    io::stdin().as_fd().try_clone_to_owned().map(File::from)
}

/// Keeps Ctrl-C from the process that the command starts.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Ends a process that was started [`in_own_group`]. On Unix, what it has started ends too.
pub fn kill_group(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

/// Calls `action`, on a thread of its own, for each Ctrl-C or other request to end.
pub fn on_interrupt(mut action: impl FnMut() + Send + 'static) -> io::Result<()> {
    // With SIGXFSZ caught, a write past the user's file size limit fails as a full disk does.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    let listen = move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| action());
    std::thread::Builder::new().spawn(listen).map(drop)
}

pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into()
}
