//! Landlock rulesets. The calls are made here, not by a crate, because they must carry the [`Key`].

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use referee_exec::{OWN_MEMORY_MAP, ProgramKind};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;

use super::{Key, Sandbox};

const EXECUTE: u64 = 1 << 0;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
const MAKE_CHAR: u64 = 1 << 6;
const MAKE_SOCK: u64 = 1 << 9;
const MAKE_BLOCK: u64 = 1 << 11;
const TRUNCATE: u64 = 1 << 14;
/// The rights that make sense on a file, as opposed to a folder.
const ON_FILES: u64 = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;

#[repr(C)]
struct RulesetAttr {
    files: u64,
    network: u64,
    scopes: u64,
}

#[repr(C, packed)]
struct PathBeneathAttr {
    access: u64,
    fd: i32,
}

impl RulesetAttr {
    /// All that a version can refuse. Versions after 6 add nothing that seccomp has not closed.
    fn handled(version: u32) -> RulesetAttr {
        let file_rights = match version {
            ..=1 => 13,  // Moving a file to another folder is always refused.
            2 => 14,     // Adds that move as a right.
            3 | 4 => 15, // Adds truncation.
            5.. => 16,   // Adds ioctl on devices.
        };
        RulesetAttr {
            files: (1 << file_rights) - 1,
            network: if version >= 4 { 0b11 } else { 0 }, // TCP bind and connect.
            scopes: if version >= 6 { 0b11 } else { 0 },  // Abstract sockets and signals.
        }
    }

    fn create(&self, key: Key) -> io::Result<OwnedFd> {
        let size = if self.scopes == 0 {
            std::mem::offset_of!(RulesetAttr, scopes)
        } else {
            size_of::<RulesetAttr>()
        };
        let arguments = [std::ptr::from_ref(self) as usize, size, 0, 0];
        // SAFETY: the kernel reads `size` bytes of `self`, and returns a new descriptor that nobody else owns.
        Ok(unsafe { OwnedFd::from_raw_fd(key.call(libc::SYS_landlock_create_ruleset, arguments)? as i32) })
    }
}

/// The highest Landlock version, up to `most`, whose ruleset this kernel takes. It may be lower than the
/// kernel says: some of RHEL 9 report version 6, and refuse its scope for signals.
pub fn landlock_version(most: u32) -> io::Result<u32> {
    const VERSION: usize = 1;
    // SAFETY: with this flag the call takes no pointer.
    let reported = unsafe { Key::default().call(libc::SYS_landlock_create_ruleset, [0, 0, VERSION, 0]) }?;
    for version in (1..=most.min(reported as u32)).rev() {
        match RulesetAttr::handled(version).create(Key::default()) {
            Err(error) if version > 1 && matches!(error.raw_os_error(), Some(libc::EINVAL | libc::E2BIG)) => {
            }
            created => return created.map(|_| version),
        }
    }
    Ok(0)
}

/// A ruleset under which a program reads only `read`, and changes only `folder`.
pub fn ruleset(
    sandbox: Sandbox,
    key: Key,
    kind: ProgramKind,
    read: &[PathBuf],
    folder: &Path,
) -> io::Result<OwnedFd> {
    let handled = RulesetAttr::handled(sandbox.landlock);
    let ruleset = handled.create(key)?;

    let grant = |path: &Path, rights: u64| -> io::Result<()> {
        let fd = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Err(Errno::NOENT | Errno::ACCESS | Errno::NOTDIR | Errno::LOOP) => return Ok(()),
            opened => opened?,
        };
        let is_folder = FileType::from_raw_mode(rustix::fs::fstat(&fd)?.st_mode) == FileType::Directory;
        let access = rights & handled.files & if is_folder { u64::MAX } else { ON_FILES };
        add_rule(key, &ruleset, &fd, access)
    };
    for path in read.iter().filter(|path| *path != OWN_MEMORY_MAP) {
        grant(path, READ_FILE | READ_DIR | EXECUTE)?;
    }
    grant(Path::new("/dev/null"), READ_FILE | WRITE_FILE | TRUNCATE)?;
    let withheld = MAKE_CHAR | MAKE_BLOCK | MAKE_SOCK | if kind == ProgramKind::Bot { EXECUTE } else { 0 };
    grant(folder, !withheld)?;
    Ok(ruleset)
}

/// Lets the calling process read the map of its own memory, under a ruleset that no other process uses.
/// The descriptor is left open: procfs may forget a file that nobody holds, and its rule with it.
/// It does not allocate, so a child may call it before `exec`.
pub fn allow_own_memory_map(key: Key, ruleset: &OwnedFd) -> io::Result<()> {
    let map = rustix::fs::open(c"/proc/self/maps", OFlags::PATH, Mode::empty())?;
    add_rule(key, ruleset, &std::mem::ManuallyDrop::new(map), READ_FILE)
}

fn add_rule(key: Key, ruleset: &OwnedFd, path: &OwnedFd, access: u64) -> io::Result<()> {
    const PATH_BENEATH: usize = 1;
    let rule = PathBeneathAttr { access, fd: path.as_raw_fd() };
    let arguments = [ruleset.as_raw_fd() as usize, PATH_BENEATH, &raw const rule as usize, 0];
    // SAFETY: the kernel only reads `rule`, which has the layout that this rule type asks for.
    unsafe { key.call(libc::SYS_landlock_add_rule, arguments) }.map(drop)
}
