//! Building a program so that its random numbers follow from the seed of its move.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use referee_common::{Error, Result, System, files};
use referee_record::Language;

use super::attempt::Attempt;
use super::cargo;
use super::compile::Compilation;
use super::compiler::{CompilerCall, CompilerRun, SeedingFlags};
use crate::languages::{CARGO, Placeholders};
use crate::pattern::Pattern;
use crate::project::Helpers;
use crate::seeding::{self, C_FILE, SeedingRow};
use crate::tool::Tool;

const OBJECT_FILE: &str = "referee_seeds.o";

/// A compiler's log holds this if our own object or flags made it fail.
static BLAMES_SEEDING: Pattern = Pattern::new(r"referee_seeds|__wrap_|__real_|--wrap");

static STRING: Pattern = Pattern::new(r#""(?:\\.|[^"\\\n])*""#);

pub struct SeededRun {
    pub run: CompilerRun,
    /// If the program needed seeding and could not get it: what the compiler said to that, if it was asked.
    pub failure_to_seed: Option<String>,
}

impl Compilation<'_> {
    /// Makes the working copy, and runs the compiler. Seeding never decides whether a source builds.
    pub(super) fn compile_seeded(
        &self,
        attempt: &Attempt,
        compiler: &Tool,
        helpers: &Helpers,
        work: &Path,
    ) -> Result<SeededRun> {
        let new_copy = || self.make_working_copy(attempt, work).map_err(Error::machine_io("write", work));
        let compile = |seeding| match attempt.candidate.language.name == CARGO {
            true => cargo::build(self, attempt, compiler, seeding, work),
            false => self.run_compiler(attempt, compiler, helpers, seeding, work),
        };
        let as_it_is = || new_copy().and_then(|()| compile(SeedingFlags::default()));
        let with_no_failure = |run| SeededRun { run, failure_to_seed: None };
        let Some(row) = self.seeding_row(compiler) else { return as_it_is().map(with_no_failure) };

        // An edit could mend a source or change its errors, so a source that is edited is first built as it is.
        // What is only linked is tried at once, since those compilers are slow.
        let unedited = (!row.is_linked()).then(as_it_is).transpose()?;
        let unedited = match unedited {
            Some(run) if !run.succeeded => return Ok(with_no_failure(run)),
            other => other,
        };
        new_copy()?;
        let failure = match self.add_seeding(row, attempt, compiler, work)?.map(compile).transpose()? {
            Some(seeded) if seeded.succeeded => return Ok(with_no_failure(unedited.unwrap_or(seeded))),
            Some(seeded) if row.is_linked() && !BLAMES_SEEDING.is_in(&seeded.printed) => {
                return Ok(with_no_failure(seeded));
            }
            failed => failed.map(|seeded| seeded.shown).unwrap_or_default(),
        };
        Ok(SeededRun { run: as_it_is()?, failure_to_seed: Some(failure) })
    }

    /// `None` if this compiler needs nothing for this project.
    fn seeding_row(&self, compiler: &Tool) -> Option<&'static SeedingRow> {
        let row = seeding::row_for(&compiler.path, self.project)?;
        (!row.is_linked() || System::THIS == System::Linux).then_some(row)
    }

    /// Changes the working copy. `None` if the project cannot be seeded, or the machine cannot compile our C.
    fn add_seeding(
        &self,
        row: &SeedingRow,
        attempt: &Attempt,
        compiler: &Tool,
        work: &Path,
    ) -> Result<Option<SeedingFlags>> {
        if !row.is_safe_for(self.project) {
            return Ok(None);
        } else if !row.is_linked() {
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
        let wraps = seeding::linker_flags(self.project).into_iter().map(OsString::from);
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
        let helper = row.helper.as_deref().expect("the edits call a helper");
        let helper_text = seeding::text_of(helper).as_bytes();
        for file in files::walk(&sources)? {
            let copy = sources.join(&file);
            let edits = Vec::from_iter(row.edits.iter().filter(|edit| edit.is_for(&file)));
            if edits.is_empty() {
                continue;
            }
            let saved = fs::read(&copy)?;
            let is_utf16 = saved.contains(&0);
            let source = if is_utf16 { self.cleaned(&saved).into_bytes() } else { saved };
            let edited = edits.into_iter().fold(source.clone(), |text, edit| {
                edit.apply(&text, "", &Vec::from_iter(STRING.find_all(&text).map(|found| found.range())))
            });
            if edited == source {
                continue;
            }
            fs::write(&copy, edited)?;
            if let Some(pattern) = &row.package_line
                && let Some(own_line) = pattern.find(&source)
            {
                let in_this_package = pattern.replace_all(helper_text, |_| Some(own_line.whole().into()));
                fs::write(copy.with_file_name(helper), in_this_package)?;
            }
        }
        fs::write(self.main_folder(work).join(helper), helper_text)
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
