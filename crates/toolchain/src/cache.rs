//! The cache of submissions and builds, by content. Deleting it between runs loses nothing, and an
//! item that is damaged is made again.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use referee_common::{CancelToken, Error, FileStamps, Result, files, system};

#[derive(Clone)]
pub struct Cache {
    root: PathBuf,
    /// Ends the wait for a lock.
    cancel: CancelToken,
}

impl Cache {
    /// `REFEREE_CACHE`, else the user's cache folder, else a private folder among the temporary files.
    pub fn open(cancel: &CancelToken) -> Result<Cache> {
        if let Some(root) = std::env::var_os("REFEREE_CACHE").filter(|root| !root.is_empty()) {
            return Cache::at(root.as_ref(), cancel);
        }
        let in_home = system::cache_home().and_then(|home| Cache::at(&home.join("referee"), cancel).ok());
        in_home.map(Ok).unwrap_or_else(|| {
            let root = std::env::temp_dir().join(format!("referee-cache-{}", system::user_id()));
            // Anybody could have made a folder of this name first.
            match root.symlink_metadata() {
                Ok(about) if !system::is_users_own(&about) || !about.is_dir() => {
                    Err(unusable(&root, "it is not yours"))
                }
                _ => Cache::at(&root, cancel),
            }
        })
    }

    fn at(root: &Path, cancel: &CancelToken) -> Result<Cache> {
        system::create_folder_for_programs(root).map_err(|error| unusable(root, error))?;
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
            .and_then(|()| File::options().write(true).create(true).truncate(false).open(&path))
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
        let stamps = FileStamps::of_folder(&self.folder)?;
        let mut hasher = blake3::Hasher::new();
        for name in files::walk(&self.folder)? {
            let file = File::open(self.folder.join(&name))?;
            let about = file.metadata()?;
            hasher
                .update(format!("{name:?} {} {}", system::mode(&about), about.len()).as_bytes())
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
