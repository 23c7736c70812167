//! What a jar says of itself. It is read in place, and never unpacked.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use referee_record::Container;
use zip::ZipArchive;

use super::Project;
use super::role::FileRole;
use crate::pattern::Pattern;

const MAX_MANIFEST_BYTES: u64 = 1 << 20;

static MAIN_CLASS: Pattern = Pattern::new(r"(?im)^Main-Class: *(?<name>[\w$./\x80-\xFF]+) *$");
static PACKAGE: Pattern = Pattern::new(r"\A\s*package\s+(?<name>[\w.]+)");

/// The first `most` bytes of a file in the jar. `None` if it has no such file, or is not a jar.
pub fn read_member(jar: &Path, name: &str, most: u64) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(File::open(jar).ok()?).ok()?;
    let mut bytes = Vec::new();
    archive.by_name(name).ok()?.take(most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The manifest, with each wrapped line joined again. It is empty if there is none.
pub fn manifest(jar: &Path) -> String {
    let bytes = read_member(jar, "META-INF/MANIFEST.MF", MAX_MANIFEST_BYTES).unwrap_or_default();
    String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace("\n ", "")
}

/// The class that `java -jar` would start.
pub fn main_class(jar: &Path) -> Option<String> {
    Some(MAIN_CLASS.find(&manifest(jar))?.group("name")?.replace('/', "."))
}

impl Project<'_> {
    /// The jars that the program of `main` may use. One that holds the class of `main` is an earlier
    /// build of that program, and is left out.
    pub fn library_jars(&self, main: &Path) -> Vec<&Path> {
        let is_source = self.languages.container_of(main).is_none();
        let package = PACKAGE.find(self.code_of(main)).and_then(|found| found.group("name"));
        let folder = package.map(|name| name.replace('.', "/") + "/").unwrap_or_default();
        let own_class = format!("{folder}{}.class", main.file_stem().unwrap_or_default().display());
        let is_own_build =
            |jar: &Path| is_source && read_member(&self.folder.join(jar), &own_class, 0).is_some();
        let jars = self.files.iter().filter(|file| self.languages.container_of(file) == Some(Container::Jar));
        jars.map(|jar| &**jar)
            .filter(|jar| *jar != main && FileRole::of(jar) != FileRole::Tool && !is_own_build(jar))
            .collect()
    }
}
