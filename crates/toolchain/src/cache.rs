//! The cache of submissions and builds, by content. Deleting it between runs loses nothing.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use referee_common::{CancelToken, Error, Result, files};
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
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            self.cancel.check()?;
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Ok(CacheItem { folder, _lock: lock })
    }

    /// The folder of one item, which `fill` fills if it is not in the cache yet.
    pub(crate) fn folder(
        &self,
        kind: &str,
        key: &str,
        fill: impl FnOnce(&Path) -> std::io::Result<()>,
    ) -> Result<PathBuf> {
        let item = self.lock(kind, key)?;
        files::create_folder_once(&item.folder, fill)?;
        Ok(item.folder)
    }
}

/// The place of one item, which stays locked until this is dropped.
pub(crate) struct CacheItem {
    pub folder: PathBuf,
    _lock: File,
}

fn unusable(root: &Path, why: impl std::fmt::Display) -> Error {
    Error::Machine(format!(
        "cannot keep builds in {}: {why}; set REFEREE_CACHE to another folder",
        root.display()
    ))
}
