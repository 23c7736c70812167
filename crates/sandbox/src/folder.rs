//! A folder that a distrusted program writes in. No link in it is ever followed.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use referee_exec::Output;
use rustix::fs::{self, AtFlags, FileType, Mode, OFlags, RawDir, SeekFrom};
use rustix::io::Errno;

use crate::confinement::Key;

const LISTING: OFlags = OFlags::DIRECTORY.union(OFlags::NOFOLLOW).union(OFlags::CLOEXEC);

pub struct Folder {
    pub path: PathBuf,
    fd: OwnedFd,
    key: Key,
    /// The entries that were put there for the program.
    exempt: BTreeSet<EntryState>,
}

/// Enough of an entry's status to tell that it has not changed. A folder is the same whatever it holds.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum EntryState {
    Folder { inode: u64 },
    Other { inode: u64, size: i64, links: u64, changed: (i64, u64) },
}

impl EntryState {
    #[allow(clippy::useless_conversion, reason = "the types of these fields differ between processors")]
    fn of(about: &fs::Stat) -> EntryState {
        let inode = about.st_ino;
        if FileType::from_raw_mode(about.st_mode) == FileType::Directory {
            return EntryState::Folder { inode };
        }
        let changed = (about.st_ctime, about.st_ctime_nsec);
        EntryState::Other { inode, size: about.st_size, links: about.st_nlink.into(), changed }
    }
}

/// What a folder holds, at any depth. Exempt entries are not counted.
#[derive(Default)]
pub struct Contents {
    pub count: u64,
    pub bytes: u64,
    /// The entries at the top.
    pub names: Vec<CString>,
}

impl Folder {
    pub fn open(path: &Path, key: Option<Key>) -> io::Result<Folder> {
        Ok(Folder {
            path: path.into(),
            fd: fs::open(path, LISTING, Mode::empty())?,
            key: key.unwrap_or_default(),
            exempt: BTreeSet::new(),
        })
    }

    /// What it holds now is not counted for as long as it stays unchanged. No program may be running.
    pub fn exempt_contents(&mut self) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(&self.path).min_depth(1) {
            self.exempt.insert(EntryState::of(&fs::lstat(entry?.path())?));
        }
        Ok(())
    }

    pub fn forget_exemptions(&mut self) {
        self.exempt.clear();
    }

    pub fn is_exempt(&self, name: &CStr) -> bool {
        let state =
            || fs::statat(&self.fd, name, AtFlags::SYMLINK_NOFOLLOW).map(|about| EntryState::of(&about));
        !self.exempt.is_empty() && state().is_ok_and(|state| self.exempt.contains(&state))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        File::from(fs::openat(&self.fd, name, flags, Mode::RUSR | Mode::WUSR)?).write_all(text.as_bytes())
    }

    pub fn open_file(&self, name: &str) -> io::Result<OwnedFd> {
        Ok(fs::openat(&self.fd, name, OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?)
    }

    /// Reads the start of a file that the program left. It must have ended.
    pub fn read(&self, name: &str, most: usize) -> io::Result<Output> {
        let about = match fs::statat(&self.fd, name, AtFlags::SYMLINK_NOFOLLOW) {
            Err(Errno::NOENT) => return Ok(Output::Missing),
            about => about?,
        };
        match FileType::from_raw_mode(about.st_mode) {
            FileType::RegularFile => {}
            FileType::Symlink => return Ok(Output::Special("a link".into())),
            FileType::Directory => return Ok(Output::Special("a folder".into())),
            FileType::Fifo => return Ok(Output::Special("a pipe".into())),
            _ => return Ok(Output::Special("a special file".into())),
        }
        if about.st_mode & 0o400 == 0 {
            self.make_accessible(self.fd.as_fd(), &CString::new(name)?)?;
        }
        let mut bytes = vec![0; most.min(about.st_size as usize)];
        File::from(self.open_file(name)?).read_exact(&mut bytes)?;
        Ok(Output::Data { bytes, size: about.st_size as u64 })
    }

    pub fn disk_is_full(&self) -> bool {
        fs::fstatvfs(&self.fd).is_ok_and(|disk| {
            (disk.f_blocks > 0 && disk.f_bavail < 4) || (disk.f_files > 0 && disk.f_favail < 4)
        })
    }

    /// Counts entries until there are more than `most`. The program may be changing them meanwhile.
    pub fn contents(&self, most: u64) -> Contents {
        let mut contents = Contents::default();
        contents.names = self.tally(self.fd.as_fd(), most, &mut contents);
        contents
    }

    fn tally(&self, dir: BorrowedFd, most: u64, total: &mut Contents) -> Vec<CString> {
        let names = list(dir, most.saturating_add(1 + self.exempt.len() as u64));
        for name in &names {
            total.count += 1;
            let Ok(about) = fs::statat(dir, name, AtFlags::SYMLINK_NOFOLLOW) else { continue };
            let is_exempt = self.exempt.contains(&EntryState::of(&about));
            total.count -= u64::from(is_exempt);
            if FileType::from_raw_mode(about.st_mode) != FileType::Directory {
                total.bytes += if is_exempt { 0 } else { about.st_size as u64 };
            } else if total.count <= most
                && let Ok(inner) = self.enter(dir, name)
            {
                self.tally(inner.as_fd(), most, total);
            }
        }
        names
    }

    /// Removes these entries, which [`Folder::contents`] gave, and anything else if they were not plain files.
    pub fn remove(&self, names: &[CString]) -> io::Result<()> {
        let plain = names.iter().all(|name| fs::unlinkat(&self.fd, name, AtFlags::empty()).is_ok());
        if plain && names.len() < 16 { Ok(()) } else { self.empty() }
    }

    /// Removes everything. Nested folders are lifted to the top in turn, so depth costs no stack.
    pub fn empty(&self) -> io::Result<()> {
        let mut lifted = 0u64;
        loop {
            let names = list(self.fd.as_fd(), u64::MAX);
            if names.is_empty() {
                return Ok(());
            }
            for name in names {
                match fs::unlinkat(&self.fd, &name, AtFlags::empty()) {
                    Err(Errno::ISDIR) => {}
                    Ok(()) | Err(Errno::NOENT) => continue,
                    Err(error) => return Err(error.into()),
                }
                let inner = self.enter(self.fd.as_fd(), &name)?;
                for child in list(inner.as_fd(), u64::MAX) {
                    if fs::unlinkat(&inner, &child, AtFlags::empty()).is_ok() {
                        continue;
                    }
                    self.make_accessible(inner.as_fd(), &child)?;
                    while fs::statat(&self.fd, lifted.to_string(), AtFlags::SYMLINK_NOFOLLOW).is_ok() {
                        lifted += 1;
                    }
                    fs::renameat(&inner, &child, &self.fd, lifted.to_string())?;
                }
                fs::unlinkat(&self.fd, &name, AtFlags::REMOVEDIR)?;
            }
        }
    }

    fn enter(&self, dir: BorrowedFd, name: &CStr) -> io::Result<OwnedFd> {
        if fs::statat(dir, name, AtFlags::SYMLINK_NOFOLLOW)?.st_mode & 0o700 != 0o700 {
            self.make_accessible(dir, name)?;
        }
        Ok(fs::openat(dir, name, LISTING, Mode::empty())?)
    }

    /// Undoes a mode that locks us out. Going through a descriptor keeps a swapped-in link from being followed.
    fn make_accessible(&self, dir: BorrowedFd, name: &CStr) -> io::Result<()> {
        let entry = fs::openat(dir, name, OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())?;
        if FileType::from_raw_mode(fs::fstat(&entry)?.st_mode) == FileType::Symlink {
            return Ok(());
        }
        let path = CString::new(format!("/proc/self/fd/{}", entry.as_raw_fd()))?;
        // SAFETY: the kernel only reads `path`, a C string that outlives the call.
        unsafe {
            self.key.call(libc::SYS_fchmodat, [libc::AT_FDCWD as usize, path.as_ptr() as usize, 0o700, 0])
        }?;
        Ok(())
    }
}

fn list(dir: BorrowedFd, most: u64) -> Vec<CString> {
    let _ = fs::seek(dir, SeekFrom::Start(0));
    let mut buffer = [MaybeUninit::uninit(); 2048];
    let mut entries = RawDir::new(dir, &mut buffer);
    let mut names = Vec::new();
    while let Some(Ok(entry)) = entries.next()
        && (names.len() as u64) < most
    {
        if entry.file_name() != c"." && entry.file_name() != c".." {
            names.push(entry.file_name().to_owned());
        }
    }
    names
}
