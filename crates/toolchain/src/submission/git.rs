//! A bot as it is in one commit of a git repository: `git:REV:PATH`.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap_lex::OsStrExt;
use referee_common::{CancelToken, Error, Result, files, refuse, text};

use super::entry;
use crate::cache::{Cache, CacheItem};
use crate::executable::on_path;
use crate::languages::Languages;
use crate::tool;

const TIME_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct GitSource {
    /// A folder of the repository, to which `path` is relative.
    base: PathBuf,
    revision: String,
    path: PathBuf,
}

/// The files of a [`GitSource`], in the cache until this is dropped.
pub struct Checkout {
    item: CacheItem,
    /// The file or the folder.
    pub path: PathBuf,
    pub commit: String,
    pub repository: PathBuf,
}

impl GitSource {
    /// `word` is what follows `git:`.
    pub fn parse(word: &OsStr, base: &Path) -> Result<GitSource, String> {
        let parts = word.split_once(":").filter(|(revision, path)| !revision.is_empty() && !path.is_empty());
        let (revision, path) =
            parts.ok_or("write git:REV:PATH, such as git:main:bot, or git:v1.0:. for this folder")?;
        let revision = revision.to_string_lossy().into_owned();
        let path = Path::new(path);
        if revision.starts_with('-') {
            return Err(format!("{revision:?} is not a revision; name a branch, a tag or a commit"));
        } else if path.has_root() {
            return Err("the PATH of git:REV:PATH must be relative, such as bot".into());
        }
        Ok(GitSource { base: Path::new(".").join(base), revision, path: path.into() })
    }

    /// Such as "bot@v1.0", or "v1.0" for the path `.`.
    pub fn name(&self) -> String {
        let Some(file) = self.path.file_name().map(text::file_name) else { return self.revision.clone() };
        let stem = entry::stem_of(&file, &self.path, Languages::default().knows(&self.path));
        format!("{stem}@{}", self.revision)
    }

    /// The last line of a small file in its folder, if there is one.
    pub fn line_of(&self, file: &str, cancel: &CancelToken) -> Option<String> {
        let object = OsString::from_iter([
            self.revision.as_ref(),
            OsStr::new(":./"),
            files::with_slashes(&self.path.join(file)).as_ref(),
        ]);
        let mut command = Command::new("git");
        let printed = tool::output(
            command.args(["cat-file", "blob"]).arg(object).current_dir(&self.base),
            TIME_LIMIT,
            cancel,
        );
        Some(printed.ok()?.trim().lines().last()?.into())
    }

    /// Uses an index of its own, so the repository's index and working tree stay as they are.
    pub fn check_out(&self, cache: &Cache, cancel: &CancelToken) -> Result<Checkout> {
        if on_path("git").is_none() {
            return Err(Error::Machine(format!("{self} needs git, which is not installed")));
        }
        let key = format!("{:?} {self}", files::resolve(&self.base));
        let item = cache.lock("checkouts", &blake3::hash(key.as_bytes()).to_hex())?;
        item.clear()?;
        let index = item.folder.join("index");
        let copy = item.folder.join("files/");
        let mut checkout =
            Checkout { item, path: copy.clone(), commit: String::new(), repository: self.base.clone() };
        // Gives the last line, since warnings come before it. Without a `problem`, git's own words are given.
        let git = |folder: &Path, words: &[&OsStr], problem: Option<String>| -> Result<String> {
            let mut command = Command::new("git");
            command.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]).args(words);
            let printed =
                tool::output(command.current_dir(folder).env("GIT_INDEX_FILE", &index), TIME_LIMIT, cancel);
            cancel.check()?;
            match printed {
                Ok(printed) => Ok(printed.lines().last().unwrap_or_default().into()),
                Err(why) => refuse!("cannot read {self}: {}", problem.unwrap_or(why)),
            }
        };
        let top = self.base.join(git(&self.base, &["rev-parse", "--show-cdup"].map(OsStr::new), None)?);
        let find = |name: OsString, problem: String| {
            git(&self.base, &["rev-parse".as_ref(), "--verify".as_ref(), &name], Some(problem))
        };
        let unknown = format!(
            "there is no commit {:?}; check the name, and fetch it first if it is not on this machine",
            self.revision
        );
        let commit = find(format!("{}^{{commit}}", self.revision).into(), unknown)?;
        let object = |path: &Path| {
            let missing = format!("that commit has no {}", text::plain(&text::file_name(&self.path)));
            find(
                OsString::from_iter([commit.as_ref(), OsStr::new(":./"), files::with_slashes(path).as_ref()]),
                missing,
            )
        };
        let mut tree = object(&self.path)?;
        let mut wanted = vec![OsStr::new("--all")];
        let is_file = git(&top, &["cat-file", "-t", &tree].map(OsStr::new), None)? == "blob";
        if let Some((folder, name)) = self.path.parent().zip(self.path.file_name()).filter(|_| is_file) {
            tree = object(folder)?;
            wanted = vec!["--".as_ref(), name];
            checkout.path = copy.join(name);
        }
        git(&top, &["read-tree", &tree].map(OsStr::new), None)?;
        let prefix = OsString::from_iter([OsStr::new("--prefix="), copy.as_ref()]);
        git(&top, &[&["checkout-index".as_ref(), &*prefix], &wanted[..]].concat(), None)?;
        if checkout.path.is_symlink() {
            refuse!("cannot read {self}: it is a link; name what it points to");
        }
        checkout.commit = commit;
        checkout.repository = files::resolve(&top);
        Ok(checkout)
    }
}

impl fmt::Display for GitSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::plain(&format!("git:{}:{}", self.revision, text::file_name(&self.path))))
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.item.folder);
    }
}
