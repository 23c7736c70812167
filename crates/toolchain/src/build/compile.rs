//! The compiled form of one submission: from the cache, or made now and put there.

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use referee_common::{Error, Result, text};
use referee_record::Language;
use serde::{Deserialize, Serialize};

use super::botzone::BotzoneLibraries;
use super::{Builder, disk};
use crate::cache::CachedFolder;
use crate::languages::second_tries::{self, SecondTry};
use crate::project::Project;
use crate::seeding;
use crate::submission::Submission;
use crate::tool::Tool;

/// Changes whenever the same inputs would be built differently.
pub const CACHE_VERSION: u32 = 7;

/// The instructions that this processor has, as Linux lists them. The machines of a cluster share one cache.
static PROCESSOR_FEATURES: LazyLock<String> = LazyLock::new(|| {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    info.lines()
        .find(|line| line.starts_with("flags") || line.starts_with("Features"))
        .unwrap_or_default()
        .into()
});

/// What becomes of a build that is in the cache already.
#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    IfIntact,
    /// It is replaced, once for each builder.
    Replace,
    /// It is left as it is, and the new build is only a trial.
    Never,
}

/// A language to try, with its compiler.
pub struct Candidate<'a> {
    pub language: &'a Language,
    pub compiler: Option<Arc<Tool>>,
    /// The second try that leads to this language, if the source's extension does not.
    pub second_try: Option<&'static SecondTry>,
}

pub struct Compilation<'a> {
    pub builder: &'a Builder<'a>,
    pub submission: &'a Submission,
    pub project: &'a Project<'a>,
    pub main: &'a Path,
    pub candidates: &'a [Candidate<'a>],
    pub botzone: BotzoneLibraries,
    /// See [`Project::needs_online_judge`].
    pub needs_online_judge: bool,
}

/// What the cache remembers of a build.
#[derive(Default, Serialize, Deserialize)]
pub struct Compiled {
    /// Which of the candidates built it.
    pub candidate: usize,
    /// The name of the source to start, beside the main one in the working copy.
    pub source: String,
    pub main_class: String,
    pub failure: Option<String>,
    /// What it took to build it.
    pub notes: Vec<String>,
    /// What the compiler said in every try.
    pub log: String,
    /// What it said in the try that worked.
    pub warnings: String,
}

impl Compilation<'_> {
    /// The outcome and, unless it failed, the cache's folder, which holds `work/src` and `work/out`.
    /// A failure is never cached, since its cause may have been the machine.
    pub fn run(&self, reuse: Reuse) -> Result<(Compiled, Option<CachedFolder>)> {
        let key = self.cache_key();
        let kind = if reuse == Reuse::Never { "trials" } else { "builds" };
        let item = self.builder.cache.lock(kind, &key)?;
        let work = item.folder.join("work");
        let outcome_file = item.folder.join("outcome.json");
        let may_reuse = match reuse {
            Reuse::IfIntact => true,
            Reuse::Replace => !self.builder.rebuilt.lock().expect("no holder panics").insert(key),
            Reuse::Never => false,
        };
        if may_reuse
            && let Some(cached) = item.intact()
            && let Ok(bytes) = fs::read(&outcome_file)
            && let Ok(compiled) = serde_json::from_slice(&bytes)
        {
            return Ok((compiled, Some(cached)));
        }
        item.clear()?;
        let compiled = self.search(&work);
        self.submission.check_files()?;
        let compiled = compiled?;
        if compiled.failure.is_some() {
            let allowed = self.builder.terms.build_limits.output_mib << 20;
            let had_room = disk::check_room(&item.folder, &compiled.log, allowed);
            let _ = fs::remove_dir_all(&item.folder);
            return had_room.map(|()| (compiled, None));
        }
        fs::write(&outcome_file, text::pretty_json(&compiled))
            .map_err(Error::machine_io("write", &outcome_file))?;
        Ok((compiled, Some(item.finish()?)))
    }

    /// Whether the sources hold what the try needs. Its pattern for the compiler's log is not looked at.
    pub(super) fn may_use(&self, second_try: &SecondTry) -> bool {
        !self.builder.settings.strict
            && second_try.code.as_ref().is_none_or(|pattern| self.project.has_code(pattern))
            && !(second_try.jars && self.project.library_jars(self.main).is_empty())
    }

    fn cache_key(&self) -> String {
        let mut tries = second_tries::of(self.candidates[0].language);
        let processor =
            tries.any(|row| row.for_this_processor && self.may_use(row)).then(|| &*PROCESSOR_FEATURES);
        let Builder { terms, settings, .. } = self.builder;
        let rows =
            self.candidates.iter().map(|it| (it.language, it.compiler.as_ref().map(|tool| &tool.identity)));
        let expected = self.submission.framed().and_then(|framed| Some(&framed.expected.as_ref()?.path));
        let inputs = (
            (CACHE_VERSION, second_tries::TABLE, second_tries::HEADERS, seeding::FILES),
            (self.submission.built_hash(), self.main, Vec::from_iter(rows), &self.botzone),
            (expected, self.project.move_files.names()),
            (settings, terms.build_limits, terms.sandbox, self.needs_online_judge, processor),
        );
        blake3::hash(format!("{inputs:?}").as_bytes()).to_hex().to_string()
    }
}
