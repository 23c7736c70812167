//! Starting Python or Node.js so that a program's random numbers follow from the seed of its move.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use referee_common::{Result, System};
use referee_exec::Program;

use super::{Build, Builder};
use crate::pattern::Pattern;
use crate::seeding;

static PYTHON: Pattern = Pattern::new(r"^(python|pypy)[\d.]*$");
static NODE: Pattern = Pattern::new(r"^node(js)?$");
const SEARCH_PATH: &str = "PYTHONPATH=";

impl Builder<'_> {
    /// A program that is started by anything else stays as it is.
    pub(super) fn with_seeded_start(&self, mut program: Program, build: &mut Build) -> Result<Program> {
        let runtime = seeding::program_name(program.argv[0].as_ref());
        if PYTHON.is_in(&runtime) {
            let mut entry = OsString::from(SEARCH_PATH);
            entry.push(self.folder_with("sitecustomize.py", &mut program, build)?);
            let is_search_path =
                |own: &mut OsString| own.as_encoded_bytes().starts_with(SEARCH_PATH.as_bytes());
            for own in program.env.extract_if(.., is_search_path) {
                entry.push(if System::THIS == System::Windows { ";" } else { ":" });
                entry.push(&own.to_string_lossy()[SEARCH_PATH.len()..]);
            }
            program.env.push(entry);
        } else if NODE.is_in(&runtime) {
            let script = self.folder_with("referee_seeds.js", &mut program, build)?.join("referee_seeds.js");
            program.argv.splice(1..1, ["--require".into(), script.into()]);
        }
        Ok(program)
    }

    /// A folder of the cache that holds this file of ours, and that the program may now read.
    fn folder_with(&self, file: &str, program: &mut Program, build: &mut Build) -> Result<PathBuf> {
        let text = seeding::text_of(file);
        let cached = self.cache.folder("seeding", &blake3::hash(text.as_bytes()).to_hex(), |folder| {
            // Node.js would look for this in the folders above, which may make the script a module.
            fs::write(folder.join("package.json"), "{}")?;
            fs::write(folder.join(file), text)
        })?;
        build.stamps.add(cached.stamps);
        program.read.push(cached.path.clone());
        Ok(cached.path)
    }
}
