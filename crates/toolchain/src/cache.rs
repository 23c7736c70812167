//! The cache of submissions and builds, by content. Deleting it between runs loses nothing, and an
//! item that is damaged is made again.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use referee_common::{CancelToken, Error, FileStamps, Result, files};
use rustix::fs::{Access, StatVfsMountFlags};

#[derive(Clone)]
pub struct Cache {
    root: PathBuf,
    /// Ends the wait for a lock.
    cancel: CancelToken,
}

impl Cache {
    /// `REFEREE_CACHE`, else the user's cache folder, else a private folder among the temporary files.
    pub fn open(cancel: &CancelToken) -> Result<Cache> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        if let Some(root) = variable("REFEREE_CACHE") {
            return Cache::at(&root, cancel);
        }
        let me = rustix::process::geteuid().as_raw();
        let home = variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache")));
        home.and_then(|home| Cache::at(&home.join("referee"), cancel).ok()).map(Ok).unwrap_or_else(|| {
            let root = std::env::temp_dir().join(format!("referee-cache-{me}"));
            // Anybody could have made a folder of this name first.
            match root.symlink_metadata() {
                Ok(about) if about.uid() != me || !about.is_dir() => Err(unusable(&root, "it is not yours")),
                _ => Cache::at(&root, cancel),
            }
        })
    }

    fn at(root: &Path, cancel: &CancelToken) -> Result<Cache> {
        let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(root);
        made.and_then(|()| Ok(rustix::fs::access(root, Access::WRITE_OK)?))
            .map_err(|error| unusable(root, error))?;
        if rustix::fs::statvfs(root).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::NOEXEC)) {
            return Err(unusable(root, "its file system does not allow executables"));
        }
        Ok(Cache { root: files::resolve(root), cancel: cancel.clone() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Locks one item, so that no other thread or referee makes it at the same time. `key` is a hash in hex.
    pub(crate) fn lock(&self, kind: &str, key: &str) -> Result<CacheItem> {
        let folder = self.root.join(kind).join(&key[..32]);
        let path = folder.with_extension("lock");
        let lock = files::create_parent(&path)
            .and_then(|()| File::create(&path))
            .map_err(Error::machine_io("write", &path))?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(CacheItem { folder, _lock: lock }),
                Err(TryLockError::WouldBlock) => self.cancel.check()?,
                Err(TryLockError::Error(error)) => {
                    return Err(unusable(&self.root, format!("its files cannot be locked ({error})")));
                }
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    /// The folder of one item, which `fill` fills unless the cache holds it intact.
    pub(crate) fn folder(
        &self,
        kind: &str,
        key: &str,
        fill: impl FnOnce(&Path) -> std::io::Result<()>,
    ) -> Result<CachedFolder> {
        let item = self.lock(kind, key)?;
        if let Some(cached) = item.intact() {
            return Ok(cached);
        }
        item.clear()?;
        fill(&item.folder).map_err(Error::machine_io("write", &item.folder))?;
        item.finish()
    }
}

/// The place of one item, which stays locked until this is dropped. Beside the folder lies the hash of its
/// files, which is written last.
pub(crate) struct CacheItem {
    pub folder: PathBuf,
    _lock: File,
}

/// An item that was found intact.
#[derive(Clone, Debug)]
pub struct CachedFolder {
    pub path: PathBuf,
    /// To notice a change from now on.
    pub stamps: FileStamps,
}

impl CacheItem {
    /// `None` if it was never finished, or has changed since.
    pub fn intact(&self) -> Option<CachedFolder> {
        let recorded = fs::read_to_string(self.hash_file()).ok()?;
        let (cached, hash) = self.inspect().ok()?;
        (hash == recorded).then_some(cached)
    }

    /// Leaves an empty folder.
    pub fn clear(&self) -> Result<()> {
        let _ = fs::remove_file(self.hash_file());
        let _ = fs::remove_dir_all(&self.folder);
        fs::create_dir(&self.folder).map_err(Error::machine_io("write", &self.folder))
    }

    pub fn finish(&self) -> Result<CachedFolder> {
        let (cached, hash) = self.inspect().map_err(Error::machine_io("read", &self.folder))?;
        fs::write(self.hash_file(), hash).map_err(Error::machine_io("write", &self.hash_file()))?;
        Ok(cached)
    }

    fn hash_file(&self) -> PathBuf {
        self.folder.with_extension("hash")
    }

    /// The folder as it is now, and the hash of its files' names, modes and contents.
    fn inspect(&self) -> std::io::Result<(CachedFolder, String)> {
        let (stamps, mut hasher) = (FileStamps::of_folder(&self.folder)?, blake3::Hasher::new());
        for name in files::walk(&self.folder)? {
            let file = File::open(self.folder.join(&name))?;
            let about = file.metadata()?;
            hasher
                .update(format!("{name:?} {} {}", about.mode(), about.len()).as_bytes())
                .update_reader(file)?;
        }
        Ok((CachedFolder { path: self.folder.clone(), stamps }, hasher.finalize().to_hex().to_string()))
    }
}

fn unusable(root: &Path, why: impl std::fmt::Display) -> Error {
    Error::Machine(format!(
        "cannot keep builds in {}: {why}; set REFEREE_CACHE to another folder",
        root.display()
    ))
}
