//! Building a framework with its own stubs, and sharing what does not depend on a contestant's files.
//!
//! Java's classes are taken from the stub's build. A C or C++ source becomes an object file when it is first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use rayon::prelude::*;
use referee_common::{Error, Result, System, files, refuse, text};
use referee_record::Language;

use super::compile::{CACHE_VERSION, Compilation};
use super::compiler::{CompilerCall, CompilerRun};
use super::search::LATER_TRY;
use super::{Build, BuildError, Builder, java};
use crate::languages::Placeholders;
use crate::project::{Helpers, folder_of, path_from};
use crate::submission::{ExpectedFile, Framed, Framework, Submission};
use crate::tool::Tool;

/// What is shared of one stub's build in Java.
#[derive(Default)]
pub struct SharedClasses {
    /// The stub's `out`.
    folder: PathBuf,
    classes: Vec<PathBuf>,
    /// The sources of those classes, which are not compiled again.
    pub sources: BTreeSet<PathBuf>,
    /// The sources that the stub's build needed, and that are compiled with each submission.
    dependents: Vec<PathBuf>,
}

/// What a compiler is told of the other sources, and of the parts that are compiled already.
#[derive(Default)]
pub struct LinkedParts {
    /// For `{siblings}`.
    pub sources: Vec<OsString>,
    pub objects: Vec<PathBuf>,
    pub class_path: Vec<PathBuf>,
    /// For the end of the command.
    pub words: Vec<OsString>,
}

impl Builder<'_> {
    /// Builds the framework with each stub whose place a submission takes, and refuses it if that fails.
    pub(super) fn build_stubs(&self, submissions: &[&Submission]) -> Result<Vec<Build>> {
        let framed = submissions.iter().filter_map(|submission| submission.framed());
        let places =
            BTreeMap::from_iter(framed.filter_map(|it| Some((&it.expected.as_ref()?.path, &it.framework))));
        let build_one = |(&path, framework): (&&PathBuf, &&Arc<Framework>)| -> Result<Option<Build>> {
            let Some(stub) = framework.with_stub(path, self.languages, self.cache)? else {
                return Ok(None);
            };
            let mut build = Build::new(&stub);
            match self.build(&stub, &mut build) {
                Ok(program) => {
                    let program = self.with_seeded_start(program, &mut build)?;
                    Ok(Some(Build { program: Ok(program), ..build }))
                }
                Err(BuildError::Forfeit(why)) => {
                    let first_try = build.log.split(LATER_TRY).next().unwrap_or_default();
                    let log = text::indent(&text::shorten(first_try, 4000), 2);
                    refuse!(
                        "the framework does not build with its stub {}: {why}\n{}",
                        stub.name,
                        log.trim_end()
                    )
                }
                // The submissions' own builds report what the machine lacks.
                Err(BuildError::Missing(_) | BuildError::Unproven { .. }) => Ok(None),
                Err(BuildError::Failed(error)) => Err(error.during("the build", "the framework")),
            }
        };
        let built: Vec<Option<Build>> = places.par_iter().map(build_one).collect::<Result<_>>()?;
        let stubs = Vec::from_iter(built.into_iter().flatten());
        let mut shared = BTreeMap::new();
        for stub in &stubs {
            shared.extend(self.shared_classes_of(stub)?);
        }
        self.shared_classes.get_or_init(|| shared);
        Ok(stubs)
    }

    /// With the stub's path.
    fn shared_classes_of(&self, stub: &Build) -> Result<Option<(PathBuf, SharedClasses)>> {
        let is_usual_java = stub.language == "java"
            && self.languages.row("java").is_some_and(|row| !self.languages.is_changed(row));
        let (Some(framed @ Framed { expected: Some(expected), main: Some(main), .. }), Some(folder), true) =
            (stub.submission.framed(), &stub.out, is_usual_java)
        else {
            return Ok(None);
        };
        let project = self.project(&stub.submission)?;
        let dependents = project.dependents_of(framed.replaceable_files());
        let mut shared = SharedClasses { folder: folder.clone(), ..SharedClasses::default() };
        let made = files::walk(folder).map_err(Error::machine_io("read", folder))?;
        for class in made.into_iter().filter(|file| file.extension().is_some_and(|ending| ending == "class"))
        {
            let path = folder.join(&class);
            let content = fs::read(&path).map_err(Error::machine_io("read", &path))?;
            let is_its_source = |source: &&Path| {
                let name = source.file_name().unwrap_or_default().to_string_lossy();
                folder_of(source).ends_with(folder_of(&class)) && java::has_constant(&content, &name)
            };
            match project.code_paths().find(is_its_source) {
                Some(source) if source == main || source == expected.path => {}
                Some(source) if dependents.contains(source) => shared.dependents.push(source.into()),
                Some(source) => {
                    shared.sources.insert(source.into());
                    shared.classes.push(class);
                }
                // The helper that seeds its random numbers.
                None if class.starts_with("refereeseeds") => shared.classes.push(class),
                // Its folders do not follow its packages, so nothing is known to be safe to share.
                None => return Ok(None),
            }
        }
        Ok(Some((expected.path.clone(), shared)))
    }
}

impl SharedClasses {
    pub fn copy_into(&self, out: &Path) -> io::Result<()> {
        self.classes
            .iter()
            .try_for_each(|class| files::write(&out.join(class), fs::read(self.folder.join(class))?))
    }
}

impl Compilation<'_> {
    pub(super) fn shared_classes(&self) -> Option<&SharedClasses> {
        self.builder.shared_classes.get()?.get(&self.submission.framed()?.expected.as_ref()?.path)
    }

    /// Python's build fails only for the script that it is given, so the contestant's is given first.
    pub(super) fn refusal_of_expected_script(
        &self,
        language: &Language,
        compiler: &Tool,
        work: &Path,
    ) -> Result<Option<CompilerRun>> {
        let is_usual_python = language.name == "python" && !self.builder.languages.is_changed(language);
        let expected = self.submission.framed().and_then(|framed| framed.expected.as_ref());
        let is_script =
            |file: &&ExpectedFile| file.path != self.main && file.path.extension() == Some("py".as_ref());
        let Some(script) = expected.filter(is_script).filter(|_| is_usual_python) else { return Ok(None) };
        let run = self.call(&CompilerCall {
            language,
            compiler,
            values: Placeholders::default().with("source", &script.path),
            more_words: Vec::new(),
            more_env: Vec::new(),
            jars: Vec::new(),
            read: Vec::new(),
            work,
            working_directory: &work.join("src"),
            limits: self.builder.terms.build_limits,
        })?;
        Ok(Some(run).filter(|run| !run.succeeded))
    }

    /// The helpers with the expected file, and with compiled parts in place of the framework's sources.
    pub(super) fn linked_parts(
        &self,
        helpers: &Helpers,
        language: &Language,
        compiler: &Tool,
        work: &Path,
    ) -> Result<LinkedParts> {
        let mut parts = LinkedParts { sources: helpers.sources.clone(), ..LinkedParts::default() };
        let Some(framed) = self.submission.framed() else { return Ok(parts) };
        let as_word = |file: &Path| OsString::from(path_from(folder_of(self.main), file));
        let expected = framed.expected.as_ref().map(|file| &file.path);
        let beside = expected.filter(|path| self.project.is_compiled_beside(path, self.main));
        let shared = self.shared_classes();
        for needed in beside.into_iter().chain(shared.iter().flat_map(|shared| &shared.dependents)) {
            if !parts.sources.contains(&as_word(needed)) {
                parts.sources.push(as_word(needed));
            }
        }
        if let Some(shared) = shared {
            parts.sources.retain(|word| !shared.sources.iter().any(|source| as_word(source) == *word));
            parts.class_path.push(work.join("out"));
        }
        if !["c", "cpp"].contains(&language.family()) || self.builder.languages.is_changed(language) {
            return Ok(parts);
        }
        // The linker then takes the first `main`, which is the driver's.
        if beside.is_some_and(|path| self.project.has_entry_point(path)) && System::THIS != System::MacOs {
            parts.words.push("-Wl,--allow-multiple-definition".into());
        }
        let dependents = self.project.dependents_of(framed.replaceable_files());
        let is_shared = |source: &&Path| {
            !self.builder.debug
                && !dependents.contains(source)
                && !framed.own_files.iter().any(|own| own == source)
        };
        for source in self.project.code_paths().filter(is_shared) {
            if let Some(at) = parts.sources.iter().position(|word| *word == as_word(source))
                && let Some(object) = self.object_file(framed, source, language, compiler)?
            {
                parts.sources.remove(at);
                parts.objects.push(object);
            }
        }
        Ok(parts)
    }

    /// `None` if the source does not compile by itself. It is then compiled with each submission, with its second tries.
    fn object_file(
        &self,
        framed: &Framed,
        source: &Path,
        language: &Language,
        compiler: &Tool,
    ) -> Result<Option<PathBuf>> {
        let framework = &framed.framework;
        let inputs = (CACHE_VERSION, &framework.terms.hash, source, language, &compiler.identity);
        let item =
            self.builder.cache.lock("objects", &blake3::hash(format!("{inputs:?}").as_bytes()).to_hex())?;
        let object = item.folder.join("out/bot");
        if item.intact().is_some() {
            return Ok(Some(object));
        }
        item.clear()?;
        let prepared = ["out", "tmp"].iter().try_for_each(|name| fs::create_dir(item.folder.join(name)));
        prepared.map_err(Error::machine_io("write", &item.folder))?;
        let nothing = ["flags", "siblings", "libraries"];
        let values =
            nothing.into_iter().fold(Placeholders::default(), |values, name| values.with_all(name, [""; 0]));
        let run = self.call(&CompilerCall {
            language,
            compiler,
            values: values.with("source", framework.copy.path.join(source)),
            more_words: vec!["-c".into()],
            more_env: Vec::new(),
            jars: Vec::new(),
            read: vec![framework.copy.path.clone()],
            work: &item.folder,
            working_directory: &item.folder,
            limits: self.builder.terms.build_limits,
        })?;
        (run.succeeded && object.is_file()).then(|| item.finish().map(|_| object)).transpose()
    }
}
