//! Finding the one file of a submission that the framework expects, and the place where it belongs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use referee_common::{Error, Result, files, refuse, text};

use crate::project::is_in_tool_folder;
use crate::submission::snapshot::Snapshot;

#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedFile {
    /// Its path in the submission.
    pub handed_in_as: PathBuf,
    /// Its path among the framework's files.
    pub path: PathBuf,
}

/// All of `expects`.
pub struct Expectation {
    patterns: Vec<ExpectedPath>,
}

/// One word of `expects`.
struct ExpectedPath {
    word: String,
    /// For the end of a path.
    whole: GlobMatcher,
    /// For a file's name alone.
    name: GlobMatcher,
    /// The framework's files that fit it, from the nearest to the top.
    stubs: Vec<PathBuf>,
}

fn is_glob(part: &Path) -> bool {
    part.to_string_lossy().contains(['*', '?', '[', '{'])
}

impl ExpectedPath {
    fn new(word: &str, framework: &Snapshot) -> Result<ExpectedPath> {
        let name = Path::new(word).file_name().filter(|_| files::is_plain_relative(word.as_ref()));
        let Some(name) = name else {
            refuse!("[framework]: expects is {word:?}; give a path inside an entry, such as \"agent.py\"");
        };
        let matcher = |glob: &str| {
            let glob = GlobBuilder::new(glob).case_insensitive(true).literal_separator(true).build();
            let glob = glob.map_err(|error| {
                Error::Input(format!("[framework]: expects is {word:?}: {}", error.kind()))
            })?;
            Ok::<_, Error>(glob.compile_matcher())
        };
        let whole = matcher(&format!("**/{word}"))?;
        let mut stubs = Vec::from_iter(framework.files().map(|(path, _)| path.to_owned()));
        stubs.retain(|path| whole.is_match(path));
        stubs.sort_by_key(|path| path.iter().count());
        let has_namesake =
            |stub: &&PathBuf| stubs.iter().any(|it| it != *stub && it.extension() == stub.extension());
        let in_one_language = text::list(stubs.iter().filter(has_namesake).map(text::file_name));
        if is_glob(word.as_ref()) && !in_one_language.is_empty() {
            refuse!(
                "[framework]: expects is {word:?}, which makes stubs of {in_one_language}, so that no entry would get \
                 them; name only the file that a student fills in"
            );
        }
        Ok(ExpectedPath { word: word.into(), whole, name: matcher(&name.to_string_lossy())?, stubs })
    }

    fn fits_name_of(&self, file: &Path) -> bool {
        self.name.is_match(file.file_name().unwrap_or_default())
    }

    /// Where a file goes that stands for this pattern. `None` if it has another extension, and so another language.
    fn place_of(&self, file: &Path) -> Option<PathBuf> {
        let has_its_extension = |other: &&Path| {
            other.extension().unwrap_or_default().eq_ignore_ascii_case(file.extension().unwrap_or_default())
        };
        let has_its_name = |stub: &&Path| {
            stub.file_name().unwrap_or_default().eq_ignore_ascii_case(file.file_name().unwrap_or_default())
        };
        let stubs = || self.stubs.iter().map(PathBuf::as_path);
        let word = Path::new(&self.word);
        let written = Some(word).filter(|word| !is_glob(word)).filter(has_its_extension);
        if let Some(place) = stubs().find(has_its_name).or(stubs().find(has_its_extension)).or(written) {
            return Some(place.into());
        }
        let folder = word.parent().filter(|folder| !is_glob(folder)).unwrap_or(Path::new(""));
        self.fits_name_of(file)
            .then(|| files::with_slashes(&folder.join(file.file_name().unwrap_or_default())))
    }
}

impl Expectation {
    pub fn new(words: &[String], framework: &Snapshot) -> Result<Expectation> {
        let patterns = words.iter().map(|word| ExpectedPath::new(word, framework));
        Ok(Expectation { patterns: patterns.collect::<Result<_>>()? })
    }

    pub fn fits(&self, path: &Path) -> bool {
        self.patterns.iter().any(|pattern| pattern.whole.is_match(path))
    }

    pub fn is_stub(&self, path: &Path) -> bool {
        self.patterns.iter().any(|pattern| pattern.stubs.iter().any(|stub| stub == path))
    }

    /// `None` if nothing is expected. `chosen` stands for the expected file, whatever its name is.
    /// The error is in words for the submission's author.
    pub fn find(
        &self,
        own: &Snapshot,
        chosen: Option<&Path>,
        framework: &Snapshot,
    ) -> Result<Option<ExpectedFile>, String> {
        if self.patterns.is_empty() {
            return Ok(None);
        }
        let mut found = self.candidates(own);
        if let Some(chosen) = chosen {
            found.retain(|file| file.handed_in_as == chosen);
            found.extend(self.patterns.iter().find_map(|pattern| placed(pattern, chosen)));
            found.truncate(1);
        }
        // Whoever hands in the whole handout also hands in the stubs of the other languages.
        let is_changed = |file: &ExpectedFile| {
            !is_same_text(own.content(&file.handed_in_as), framework.content(&file.path))
        };
        match found.iter().any(is_changed) {
            true => found.retain(is_changed),
            false => found.truncate(1),
        }
        let contents = BTreeSet::from_iter(
            found.iter().map(|file| own.content(&file.handed_in_as).map(with_plain_line_ends)),
        );
        if contents.len() > 1 {
            let names = text::list(found.iter().map(|file| text::file_name(&file.handed_in_as)));
            return Err(format!(
                "it has several files that the framework expects, and they differ: {names}; keep one of them, or name it \
                 under [main] in the tournament file"
            ));
        }
        let wanted = Vec::from_iter(self.patterns.iter().map(|pattern| pattern.word.as_str())).join(" or ");
        let nearest_the_top = found.into_iter().min_by_key(|file| file.handed_in_as.iter().count());
        nearest_the_top.map(Some).ok_or_else(|| format!("it has no {wanted}; {}", describe_contents(own)))
    }

    /// For each pattern, the files that fit its whole path, or else those that fit its last part.
    fn candidates(&self, own: &Snapshot) -> Vec<ExpectedFile> {
        let paths = || own.files().map(|(path, _)| path).filter(|path| !is_in_tool_folder(path));
        let mut found = Vec::new();
        for pattern in &self.patterns {
            let mut fitting = Vec::from_iter(paths().filter(|path| pattern.whole.is_match(path)));
            if fitting.is_empty() {
                fitting.extend(paths().filter(|path| pattern.fits_name_of(path)));
            }
            found.extend(fitting.into_iter().filter_map(|path| placed(pattern, path)));
        }
        found
    }
}

fn placed(pattern: &ExpectedPath, file: &Path) -> Option<ExpectedFile> {
    Some(ExpectedFile { handed_in_as: file.into(), path: pattern.place_of(file)? })
}

fn with_plain_line_ends(content: &[u8]) -> Vec<u8> {
    text::with_line_ends(content, b"\n")
}

/// Whether two files differ at most in what an editor changes by itself: white space, and a byte order mark.
pub fn is_same_text(one: Option<&[u8]>, other: Option<&[u8]>) -> bool {
    let printed = |content: &[u8]| {
        let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        Vec::from_iter(content.iter().copied().filter(|byte| !byte.is_ascii_whitespace()))
    };
    one == other || one.map(printed) == other.map(printed)
}

pub fn describe_contents(own: &Snapshot) -> String {
    match text::list(own.files().map(|(path, _)| text::file_name(path))) {
        none if none.is_empty() => "the folder is empty".into(),
        names => format!("it has {names}"),
    }
}

/// The file of this path, or else the only one whose path ends with it or is its end. The error lists the files.
pub fn file_named<'a>(name: &str, own: &'a Snapshot) -> Result<&'a Path, String> {
    let name = name.replace('\\', "/");
    let wanted = Path::new(name.trim_start_matches("./"));
    let paths = || own.files().map(|(path, _)| path);
    let exact = paths().find(|path| *path == wanted);
    match (
        exact,
        &Vec::from_iter(paths().filter(|path| path.ends_with(wanted) || wanted.ends_with(path)))[..],
    ) {
        (Some(file), _) | (None, &[file]) => Ok(file),
        _ => Err(text::list(paths().map(text::file_name))),
    }
}
