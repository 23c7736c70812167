//! The folder in which a compiler works: `src` holds a copy of the submission, `out` takes what is built,
//! and `tmp` is removed afterwards.

use std::path::{Path, PathBuf};
use std::{fs, io};

use referee_common::{files, system, text};
use referee_record::{Container, Language};

use super::attempt::Attempt;
use super::compile::{Compilation, Compiled};
use super::includes::IncludeRepair;
use super::java;
use super::python::PackageStart;
use crate::languages::CARGO;
use crate::languages::second_tries::HEADERS;
use crate::project::{folder_of, is_in_tool_folder};

/// Where the files of `{headers}` go.
pub const HEADERS_FOLDER: &str = "tmp/headers";

impl Compilation<'_> {
    /// The folder of the working copy that holds the main source.
    pub(super) fn main_folder(&self, work: &Path) -> PathBuf {
        work.join("src").join(folder_of(self.main))
    }

    /// A name for the main source that every tool takes. A lone source is called `game`, so that it hides
    /// no standard module. One among others keeps a plain name, by which they may import it.
    pub(super) fn working_name(&self, language: &Language) -> String {
        let stem = self.project.show(self.main.file_stem().unwrap_or_default().as_ref());
        let is_plain = stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_imported = !self.project.has_one_source() && !stem.eq_ignore_ascii_case("game");
        let keeps_name = stem == "main" || (is_plain && (language.name == "java" || is_imported));
        let own_ending = self.main.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
        let ending =
            language.extensions.first().filter(|_| own_ending != "cjs").map_or(own_ending, String::as_str);
        let mut stem = if keeps_name { stem } else { "game".into() };
        loop {
            let name = format!("{stem}.{ending}");
            let path = self.main.with_file_name(&name);
            if path == self.main || !self.project.files.iter().any(|file| file.starts_with(&path)) {
                return name;
            }
            stem.push('_');
        }
    }

    pub(super) fn make_working_copy(&self, attempt: &Attempt, work: &Path) -> io::Result<()> {
        let src = work.join("src");
        let _ = [&src, &work.join("out")].map(fs::remove_dir_all);
        ["src", "out", "tmp"].iter().try_for_each(|name| fs::create_dir_all(work.join(name)))?;
        write_outer_files(attempt.candidate.language, work)?;
        let includes = IncludeRepair::new(self, &attempt.missing_headers);
        let code: Vec<&Path> = self.project.code_paths().collect();
        // A bot that looked beside its script would take a left `game.in` for its input. A module
        // declaration would ask for a module path.
        let is_wanted = |file: &&PathBuf| {
            *file == self.main
                || !(self.project.move_files.is_in_path(file) || file.ends_with("module-info.java"))
        };
        let shared = self.shared_classes();
        shared.map(|shared| shared.copy_into(&work.join("out"))).transpose()?;
        let is_compiled = |file: &PathBuf| shared.is_some_and(|shared| shared.sources.contains(file));
        for file in self.project.files.iter().filter(is_wanted).filter(|file| !is_compiled(file)) {
            let to = src.join(file);
            files::create_parent(&to)?;
            let container = self.project.languages.container_of(file);
            if *file == self.main && container == Some(Container::Notebook) {
                fs::write(&to, self.project.source_bytes(file)?)?;
            } else {
                fs::copy(self.project.folder.join(file), &to)?;
            }
            let is_code =
                *file == self.main || (container.is_none() && code.binary_search(&file.as_path()).is_ok());
            if is_code && (attempt.is_cleaned || !attempt.missing_headers.is_empty()) {
                let saved = fs::read(&to)?;
                let source = if attempt.is_cleaned { self.cleaned(&saved).into_bytes() } else { saved };
                fs::write(&to, includes.apply(file, &source))?;
            }
            self.edit(attempt, file, &to)?;
        }
        if attempt.second_tries().next().is_some() || self.builder.debug {
            HEADERS
                .iter()
                .try_for_each(|(name, text)| files::write(&work.join(HEADERS_FOLDER).join(name), text))?;
        }
        if attempt.candidate.language.name == CARGO {
            return Ok(());
        }
        let target = self.main_folder(work).join(&attempt.source);
        fs::rename(src.join(self.main), &target)?;
        if attempt.candidate.language.name == "python"
            && let Some(start) = PackageStart::of(self.project, self.main)
        {
            start.put_in_place_of(&target)?;
        }
        Ok(())
    }

    /// Makes the edits of the attempt's second tries in `copy`, which is the working copy of `file`.
    fn edit(&self, attempt: &Attempt, file: &Path, copy: &Path) -> io::Result<()> {
        let version = attempt.candidate.compiler.as_ref().map_or("", |compiler| compiler.short_version());
        for second_try in attempt.second_tries() {
            if let Some(edit) = second_try.edit.as_ref().filter(|edit| edit.is_for(file))
                && second_try.code.as_ref().is_none_or(|pattern| pattern.is_in(self.project.code_of(file)))
            {
                fs::write(copy, edit.apply(self.cleaned(&fs::read(copy)?).as_bytes(), version, &[]))?;
            }
        }
        Ok(())
    }

    pub(super) fn cleaned(&self, saved: &[u8]) -> String {
        text::clean(&self.project.encoding.decode(saved).text)
    }

    /// The sources and headers as they were saved. One that has gone from the cache is reported later.
    fn saved_code(&self) -> impl Iterator<Item = (&Path, Vec<u8>)> {
        let own = self.project.code_paths().filter(|file| *file == self.main || !is_in_tool_folder(file));
        own.map(|file| (file, self.project.source_bytes(file).unwrap_or_default()))
    }

    /// Whether a cleaned copy is allowed, and would differ.
    pub(super) fn may_clean(&self) -> bool {
        let differs = |(_, saved): (&Path, Vec<u8>)| {
            self.cleaned(&saved).trim_end().as_bytes() != saved.trim_ascii_end()
        };
        !self.builder.settings.strict && self.saved_code().any(differs)
    }

    /// What to say of the source that was furthest from Unicode.
    pub(super) fn remark_on_encoding(&self) -> Option<String> {
        let encoding = self.project.encoding;
        let (reading, file) =
            self.saved_code().map(|(file, saved)| (encoding.decode(&saved).reading, file)).max()?;
        encoding.remark(&self.project.show(file), reading)
    }

    /// Makes what the compiler has left ready to run.
    pub(super) fn finish(&self, attempt: &Attempt, work: &Path) -> io::Result<Compiled> {
        let language = attempt.candidate.language;
        let out = work.join("out");
        let mut compiled = Compiled { source: attempt.source.clone(), ..Compiled::default() };
        let _ = fs::remove_dir_all(work.join("tmp"));
        make_runnable(&out)?;
        if language.run.iter().any(|word| word.contains("{main}")) {
            match java::main_class(&out, &attempt.source) {
                Some(class) => compiled.main_class = class,
                None => {
                    compiled.failure =
                        Some(format!("no class in {} has a main method", self.project.show(self.main)))
                }
            }
            java::add_resources(self.project, self.main, &compiled.main_class, &out)?;
        }
        Ok(compiled)
    }
}

/// Writes those of the language's `outer_files` that `folder` does not have.
pub fn write_outer_files(language: &Language, folder: &Path) -> io::Result<()> {
    let mut missing =
        language.outer_files.iter().filter(|(name, _)| folder.join(name).symlink_metadata().is_err());
    missing.try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

/// A sandboxed compiler cannot change a file's mode itself.
pub fn make_runnable(folder: &Path) -> io::Result<()> {
    let runnable = |file: &PathBuf| system::set_mode(&folder.join(file), 0o755);
    files::walk(folder)?.iter().try_for_each(runnable)
}
