//! Which of a submission's files is the program. docs/projects.md gives the rules.

use std::collections::BTreeSet;
use std::path::Path;

use referee_common::text;
use referee_record::IoMode;

use super::role::FileRole;
use super::{CodeFile, Project};
use crate::archive;
use crate::executable;
use crate::pattern::Pattern;

/// Installed packages, which not even a name makes the program.
const PACKAGE_FOLDERS: [&str; 3] = ["venv", "site-packages", "node_modules"];

pub(super) static USES_GAME_FILES: Pattern = Pattern::new(r"(?i)\bgame\.(?:in|out)\b");
/// A program that opens a file or loads a module by a name that it works out may well use `game.in`.
static COMPUTES_A_NAME: Pattern = Pattern::new(concat!(
    r#"["']\.(?:in|out)["']|%s\.in|\}\.in|import_module|__import__|\bexec\(|"#,
    r#"(?:open|fstream\s+\w+|File\w*|Path\.of|Paths\.get|read_to_string|ReadAll\w+)\s*\(\s*[A-Za-z_&]"#,
));
/// It matches more than it must, since a wrong "no" would take the place from a program that plays.
static READS_INPUT: Pattern = Pattern::new(
    r"(?i)stdin|input|\bcin\b|scan|read|\bf?get(?:[cs]|char|line)\b|System\.in|open\(0|game\.in",
);

pub struct MainFile<'a> {
    pub path: &'a Path,
    /// Why it is the program, if there was any doubt.
    pub reason: Option<String>,
    /// The other files that might have been.
    pub passed_over: Vec<&'a Path>,
}

impl<'a> Project<'a> {
    /// The error is in words for the submission's author.
    pub fn choose_main(&'a self, io: IoMode) -> Result<MainFile<'a>, String> {
        let by_name = self.main_by_name();
        let is_sole = |path: &Path| self.sources().all(|file| file.path == path);
        let first_source = self.sources().next().map(|file| &*file.path);
        if let Some(path) = by_name.or(first_source).filter(|path| is_sole(path)) {
            return Ok(MainFile { path, reason: None, passed_over: Vec::new() });
        }
        let choice = MainFileChoice::new(self, io);
        let (path, reason) = match choice.keep_or_replace(by_name) {
            Some(chosen) => chosen,
            None => choice.narrow()?,
        };
        let named =
            self.sources().filter(|file| file.role == FileRole::Own && name_rank(&file.path).is_some());
        let mut passed_over: Vec<&Path> =
            choice.programs.iter().copied().chain(named).map(|file| &*file.path).collect();
        passed_over.extend(by_name);
        passed_over.sort();
        passed_over.dedup();
        passed_over.retain(|other| *other != path);
        let is_in_doubt = !passed_over.is_empty() || by_name != Some(path);
        Ok(MainFile { path, reason: is_in_doubt.then_some(reason), passed_over })
    }

    /// The file that `[main]` names. The name may have the folders that were removed from around the
    /// submission, or lack some of its own.
    pub fn find_main(&self, name: &str) -> Result<&Path, String> {
        let name = name.replace('\\', "/");
        let wanted = Path::new(name.trim_start_matches("./"));
        let programs =
            || self.files.iter().filter(|file| self.languages.knows(file) || self.is_executable(file));
        let longest = programs()
            .filter(|file| wanted.ends_with(self.show(file)))
            .max_by_key(|file| file.iter().count());
        let longer: Vec<_> =
            programs().filter(|file| Path::new(&self.show(file)).ends_with(wanted)).collect();
        match (longest, &longer[..]) {
            (Some(file), _) | (None, &[file]) => Ok(file),
            _ => Err(text::list(
                programs().filter(|file| FileRole::of(file) != FileRole::Tool).map(|file| self.show(file)),
            )),
        }
    }

    /// Whether `main` gives the program that the names of the files alone would. Any other is part of the version.
    pub fn is_main_by_name(&self, main: &Path) -> bool {
        self.main_by_name().is_some_and(|named| named == main || self.links_to(named, main))
    }

    /// The sources that have an entry point, where there are several sources.
    pub fn program_paths(&self) -> Vec<&Path> {
        if self.has_one_source() {
            Vec::new()
        } else {
            self.programs().into_iter().filter(|file| self.starts(file)).map(|file| &*file.path).collect()
        }
    }

    pub(super) fn is_executable(&self, file: &Path) -> bool {
        executable::is_executable(&self.folder.join(file))
    }

    fn executables(&self) -> Vec<&Path> {
        self.files.iter().map(|file| &**file).filter(|file| self.is_executable(file)).collect()
    }

    /// The only source, or else the one named `game` or `main`. Without a source, the same among executables.
    fn main_by_name(&self) -> Option<&Path> {
        let is_installed =
            |path: &Path| path.iter().any(|part| PACKAGE_FOLDERS.iter().any(|folder| part == *folder));
        let sources = self.sources().map(|file| &*file.path);
        let sources: Vec<&Path> =
            sources.filter(|path| self.languages.takes_precedence(path) && !is_installed(path)).collect();
        match &if sources.is_empty() { self.executables() } else { sources }[..] {
            [only] => Some(only),
            several => best_named(several),
        }
    }

    /// Why there is no program, where no source has an entry point.
    fn explain_no_program(&self) -> String {
        let list = |paths: Vec<&Path>| text::list(paths.into_iter().map(|path| self.show(path)));
        let sources: Vec<&Path> =
            self.sources().filter(|file| file.role != FileRole::Tool).map(|file| &*file.path).collect();
        if self.files.is_empty() {
            "the folder is empty".into()
        } else if !sources.is_empty() {
            format!(
                "it has several sources ({}), and none with an entry point such as main; {NAME_ONE}",
                list(sources)
            )
        } else if !self.executables().is_empty() {
            format!("it has several executables ({}); {NAME_ONE}", list(self.executables()))
        } else {
            self.files.iter().find_map(|file| self.explain_file(file)).unwrap_or_else(|| {
                let names = list(self.files.iter().map(|file| &**file).collect());
                format!(
                    "it has only {names}, in no known language; the known ones are {}",
                    self.languages.endings()
                )
            })
        }
    }

    fn explain_file(&self, file: &Path) -> Option<String> {
        let name = self.show(file);
        let ending = self.show(file.extension()?.as_ref()).to_lowercase();
        if ending == "exe" {
            Some(format!("{name} is a Windows program, which cannot run here; hand in its source"))
        } else if archive::kind_of(file).is_some() {
            Some(format!(
                "{name} is an archive inside an archive, or one of several; hand in one zip of the source"
            ))
        } else if self.languages.knows(&file.with_extension("")) {
            Some(format!("{name} ends in .{ending}; rename it to {}", self.show(&file.with_extension(""))))
        } else {
            archive::refusal(&name)
        }
    }
}

const NAME_ONE: &str =
    "name exactly one of them game or main, or name it under [main] in the tournament file";

/// The lower, the likelier to be the program: `game` before `main`, and then the nearest to the top.
fn name_rank(path: &Path) -> Option<(usize, usize)> {
    let is_named = |name: &&str| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
    Some((["game", "main"].iter().position(is_named)?, path.iter().count()))
}

/// `None` unless one path has a better name than every other.
fn best_named<'p>(paths: &[&'p Path]) -> Option<&'p Path> {
    let best = paths.iter().filter_map(|path| name_rank(path)).min()?;
    let mut level = paths.iter().filter(|path| name_rank(path) == Some(best));
    level.next().copied().filter(|_| level.next().is_none())
}

/// The choice among the files of a project that has more than one source.
struct MainFileChoice<'a> {
    project: &'a Project<'a>,
    programs: Vec<&'a CodeFile>,
    /// The files that use the game's input, themselves or through others, and the words for that.
    playing: BTreeSet<&'a Path>,
    uses_input: &'static str,
    /// Those that may do so under a name which they work out.
    perhaps_playing: BTreeSet<&'a Path>,
}

impl<'a> MainFileChoice<'a> {
    fn new(project: &'a Project<'a>, io: IoMode) -> MainFileChoice<'a> {
        let (input, uses_input) = match io {
            IoMode::Files => (&USES_GAME_FILES, "uses game.in"),
            IoMode::Stdio => (&READS_INPUT, "reads its input"),
        };
        let programs = project.programs();
        let helpers = project.unclaimed_helpers(&programs);
        let playing = project.reaching(input, &helpers);
        let perhaps_playing = project.reaching(&COMPUTES_A_NAME, &helpers);
        let mut choice = MainFileChoice { project, programs, playing, uses_input, perhaps_playing };
        // Two scripts may import each other, and a bot may well be named test.cpp.
        if !choice.programs.iter().any(|file| choice.plays(file)) {
            let is_alone = choice.programs.is_empty();
            let may_be_bot = |file: &&CodeFile| match file.role {
                FileRole::Own => is_alone && project.starts(file),
                _ => io == IoMode::Files && choice.plays(file) && project.starts(file),
            };
            let more = Vec::from_iter(project.sources().filter(may_be_bot));
            choice.programs.extend(more);
        }
        choice
    }

    fn plays(&self, file: &CodeFile) -> bool {
        self.playing.contains(&*file.path)
    }

    /// The file that is named like a program, unless another is plainly the one that plays.
    fn keep_or_replace(&self, by_name: Option<&'a Path>) -> Option<(&'a Path, String)> {
        let project = self.project;
        let another_plays = self.programs.iter().any(|file| self.plays(file));
        let may_keep = |path: &&'a Path| {
            let Some(file) = project.code_file(path) else {
                return !another_plays || executable::is_binary(&project.folder.join(path));
            };
            let is_listed = self.programs.iter().any(|program| program.path == file.path);
            let may_play = self.plays(file) || self.perhaps_playing.contains(path);
            match file.role {
                _ if self.programs.is_empty() => true,
                _ if is_listed => may_play || !another_plays,
                FileRole::Test => project.starts(file) && may_play && !another_plays,
                FileRole::Tool => project.starts(file) && USES_GAME_FILES.is_in(project.text(file)),
                // Another script may import it, to tune or test it.
                FileRole::Own | FileRole::Library => project.starts(file) && may_play,
            }
        };
        let among_programs = best_named(&Vec::from_iter(self.programs.iter().map(|file| &*file.path)));
        let path = by_name.into_iter().chain(among_programs).find(may_keep)?;
        let reason = match self.programs[..] {
            [only] if only.path == path => "only it has an entry point".into(),
            _ if name_rank(path).is_some() => {
                format!("it is named {}", project.show(path.file_stem()?.as_ref()))
            }
            _ => "it is the only one of its kind".into(),
        };
        Some((path, reason))
    }

    /// Applies one test after another, until only one program passes.
    fn narrow(&self) -> Result<(&'a Path, String), String> {
        let project = self.project;
        let is_pointed_to = |file: &CodeFile| {
            file.path.ends_with("__main__.py")
                || project.cargo_target(&file.path).is_some_and(|it| it.is_default)
        };
        let tests: [(&str, &dyn Fn(&'a CodeFile) -> bool); 4] = [
            ("has an entry point", &|_| true),
            (self.uses_input, &|file| self.plays(file)),
            ("is marked as the program, by Cargo.toml or the name __main__.py", &is_pointed_to),
            ("does anything when it is run", &|file| project.starts(file)),
        ];
        let mut left = self.programs.clone();
        for (words, passes) in tests {
            match Vec::from_iter(left.iter().copied().filter(|file| passes(file))) {
                passing if passing.len() == 1 => return Ok((&passing[0].path, format!("only it {words}"))),
                passing if passing.is_empty() => {}
                passing => left = passing,
            }
        }
        if left.is_empty() {
            return Err(project.explain_no_program());
        }
        let names = text::list(left.iter().map(|file| project.show(&file.path)));
        Err(format!("it has several sources ({names}) that could be the program; {NAME_ONE}"))
    }
}
