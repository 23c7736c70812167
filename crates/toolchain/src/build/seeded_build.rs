//! Building a program so that its random numbers follow from the seed of its move.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use referee_common::{Error, Result, System, files};
use referee_record::Language;

use super::attempt::Attempt;
use super::compile::Compilation;
use super::compiler::CompilerCall;
use crate::languages::Placeholders;
use crate::pattern::Pattern;
use crate::seeding::{self, C_FILE, SeedingRow};
use crate::tool::Tool;

const OBJECT_FILE: &str = "referee_seeds.o";

/// A compiler's log holds this if our own object or flags made it fail.
pub static BLAMES_SEEDING: Pattern = Pattern::new(r"referee_seeds|__wrap_|__real_|--wrap");

/// What seeding adds to a run of the compiler.
#[derive(Default)]
pub struct SeedingFlags {
    /// For before the main source.
    pub sources: Vec<String>,
    /// For the end of the command.
    pub words: Vec<OsString>,
    pub read: Vec<PathBuf>,
}

impl Compilation<'_> {
    /// `None` if this compiler needs nothing for this project.
    pub(super) fn seeding_row(&self, compiler: &Tool) -> Option<&'static SeedingRow> {
        let row = seeding::row_for(&compiler.path, self.project)?;
        (row.link.is_empty() || System::THIS == System::Linux).then_some(row)
    }

    /// Changes the working copy. `None` if the machine cannot compile our C.
    pub(super) fn add_seeding(
        &self,
        row: &SeedingRow,
        attempt: &Attempt,
        compiler: &Tool,
        work: &Path,
    ) -> Result<Option<SeedingFlags>> {
        if row.link.is_empty() {
            self.edit_for_seeding(row, work).map_err(Error::machine_io("write", work))?;
            let words = row.flags.iter().map(OsString::from).collect();
            let sources = row.helper.iter().filter(|_| row.flags.is_empty()).map(|name| format!("./{name}"));
            return Ok(Some(SeedingFlags { sources: sources.collect(), words, read: Vec::new() }));
        }
        let is_rust = attempt.candidate.language.family() == "rust";
        let found = is_rust.then(|| self.builder.tools.find("cc").ok());
        let c_compiler = match &found {
            None => compiler,
            Some(Some(linker)) => linker,
            Some(None) => return Ok(None),
        };
        let Some(object) = self.seeding_object(c_compiler)? else { return Ok(None) };
        let wraps = seeding::wrapped_functions().map(|name| OsString::from(format!("--wrap={name}")));
        let mut for_linker = Vec::from_iter([object.clone().into()].into_iter().chain(wraps));
        if is_rust {
            // rustc names the C library before our object, which needs parts of it.
            for_linker.extend(links_rust_statically(attempt, compiler).then(|| "-Bstatic".into()));
            for_linker.push("-lc".into());
        }
        let words = for_linker
            .into_iter()
            .flat_map(|word| Placeholders::default().with("word", word).expand(&row.link));
        Ok(Some(SeedingFlags { sources: Vec::new(), words: words.collect(), read: vec![object] }))
    }

    fn edit_for_seeding(&self, row: &SeedingRow, work: &Path) -> io::Result<()> {
        let sources = work.join("src");
        for file in files::walk(&sources)? {
            for edit in row.edits.iter().filter(|edit| edit.is_for(&file)) {
                let copy = sources.join(&file);
                fs::write(&copy, edit.apply(&fs::read(&copy)?, ""))?;
            }
        }
        let Some(helper) = &row.helper else { return Ok(()) };
        fs::write(self.main_folder(work).join(helper), seeding::text_of(helper))
    }

    /// Our C, which is compiled once for each compiler. `None` if that fails.
    fn seeding_object(&self, compiler: &Tool) -> Result<Option<PathBuf>> {
        let source = seeding::text_of(C_FILE);
        let key = blake3::hash(format!("{} {source}", compiler.identity).as_bytes());
        let item = self.builder.cache.lock("seeding", &key.to_hex())?;
        let object = item.folder.join(OBJECT_FILE);
        if item.intact().is_some() {
            return Ok(Some(object));
        }
        item.clear()?;
        let prepared = ["out", "tmp"].iter().try_for_each(|name| fs::create_dir(item.folder.join(name)));
        prepared
            .and_then(|()| fs::write(item.folder.join(C_FILE), source))
            .map_err(Error::machine_io("write", &item.folder))?;
        let command = ["cc", "-x", "c", "-std=gnu11", "-O1", "-fPIC", "-c", C_FILE, "-o", OBJECT_FILE];
        let run = self.call(&CompilerCall {
            language: &Language { build: command.map(String::from).into(), ..Language::default() },
            compiler,
            values: Placeholders::default(),
            more_words: Vec::new(),
            more_env: Vec::new(),
            jars: Vec::new(),
            read: Vec::new(),
            work: &item.folder,
            working_directory: &item.folder,
            // The tournament's limits are for the contestants' code.
            limits: Default::default(),
        })?;
        run.succeeded.then(|| item.finish().map(|_| object)).transpose()
    }
}

fn links_rust_statically(attempt: &Attempt, compiler: &Tool) -> bool {
    let language = attempt.candidate.language;
    let takes_flags = !attempt.is_dynamic && language.build.iter().any(|word| word == "{flags}");
    let flags = compiler.flags.iter().filter(|_| takes_flags);
    let mut words = flags.chain(&language.build).chain(&language.build_env).chain(&compiler.env);
    words.any(|word| word.contains("+crt-static") || word.ends_with("-musl"))
}
