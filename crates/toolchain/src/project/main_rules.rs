//! The rules that choose the program among several sources, in the order of docs/reference/projects.md: the file's name,
//! and then [`RULES`]. A new rule needs a real submission that the others get wrong, and a case in the test below.

use std::collections::BTreeSet;
use std::path::Path;

use referee_record::IoMode;

use super::role::FileRole;
use super::{CodeFile, Project};
use crate::executable;
use crate::pattern::Pattern;

/// A program that opens a file or loads a module by a name that it works out may well use `game.in`.
static COMPUTES_A_NAME: Pattern = Pattern::new(concat!(
    r#"["']\.(?:in|out)["']|%s\.in|\}\.in|import_module|__import__|\bexec\(|"#,
    r#"(?:open|fstream\s+\w+|File\w*|Path\.of|Paths\.get|read_to_string|ReadAll\w+)\s*\(\s*[A-Za-z_&]"#,
));
/// It matches more than it must, since a wrong "no" would take the place from a program that plays.
static READS_INPUT: Pattern = Pattern::new(
    r"(?i)stdin|input|\bcin\b|scan|read|\bf?get(?:[cs]|char|line)\b|System\.in|open\(0|game\.in",
);

struct MainFileRule {
    /// For the note: the words that follow "only it".
    reason: &'static str,
    passes: fn(&MainFileChoice, &CodeFile) -> bool,
}

/// Each rule keeps the candidates that pass it, unless none does. The first to keep only one decides.
const RULES: [MainFileRule; 5] = [
    MainFileRule { reason: "has an entry point", passes: |_, _| true },
    MainFileRule {
        reason: "uses game.in",
        passes: |choice, file| choice.io == IoMode::Files && choice.plays(file),
    },
    MainFileRule {
        reason: "reads its input",
        passes: |choice, file| choice.io == IoMode::Stdio && choice.plays(file),
    },
    MainFileRule {
        reason: "is marked as the program, by Cargo.toml or the name __main__.py",
        passes: |choice, file| {
            let is_default_target =
                choice.project.cargo_target(&file.path).is_some_and(|target| target.is_default);
            is_default_target || file.path.ends_with("__main__.py")
        },
    },
    MainFileRule {
        reason: "does anything when it is run",
        passes: |choice, file| choice.project.starts(file),
    },
];

/// The lower, the likelier to be the program: `game` before `main`, and then the nearest to the top.
pub(super) fn name_rank(path: &Path) -> Option<(usize, usize)> {
    let is_named = |name: &&str| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
    Some((["game", "main"].iter().position(is_named)?, path.iter().count()))
}

/// `None` unless one path has a better name than every other.
pub(super) fn best_named<'p>(paths: &[&'p Path]) -> Option<&'p Path> {
    let best = paths.iter().filter_map(|path| name_rank(path)).min()?;
    let mut level = paths.iter().filter(|path| name_rank(path) == Some(best));
    level.next().copied().filter(|_| level.next().is_none())
}

/// The choice among the files of a project that has more than one source.
pub(super) struct MainFileChoice<'a> {
    project: &'a Project<'a>,
    io: IoMode,
    pub programs: Vec<&'a CodeFile>,
    /// The files that use the game's input, themselves or through others.
    playing: BTreeSet<&'a Path>,
    /// Those that may do so under a name which they work out.
    perhaps_playing: BTreeSet<&'a Path>,
}

impl<'a> MainFileChoice<'a> {
    pub fn new(project: &'a Project<'a>, io: IoMode) -> MainFileChoice<'a> {
        let input = match io {
            IoMode::Files => &project.uses_move_files,
            IoMode::Stdio => &READS_INPUT,
        };
        let programs = project.programs();
        let helpers = project.unclaimed_helpers(&programs);
        let playing = project.reaching(input, &helpers);
        let perhaps_playing = project.reaching(&COMPUTES_A_NAME, &helpers);
        let mut choice = MainFileChoice { project, programs, playing, io, perhaps_playing };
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
    pub fn keep_or_replace(&self, by_name: Option<&'a Path>) -> Option<(&'a Path, String)> {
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
                FileRole::Tool => project.starts(file) && project.uses_move_files.is_in(project.text(file)),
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

    /// Applies [`RULES`]. The error has the candidates that are left.
    pub fn narrow(&self) -> Result<(&'a Path, String), Vec<&'a CodeFile>> {
        let mut left = self.programs.clone();
        for MainFileRule { reason, passes } in RULES {
            let passing = Vec::from_iter(left.iter().copied().filter(|file| passes(self, file)));
            match passing[..] {
                [only] => {
                    let reason = reason.replace("game.in", &self.project.move_files.input);
                    return Ok((&only.path, format!("only it {reason}")));
                }
                [] => {}
                _ => left = passing,
            }
        }
        Err(left)
    }
}

#[cfg(test)]
mod tests {
    use referee_common::{LocalEncoding, files};

    use super::*;
    use crate::languages::Languages;

    /// The program, and why it is.
    fn choose(io: IoMode, sources: [(&str, &str); 2]) -> Result<(String, String), String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in sources {
            files::write(&folder.path().join(name), text).unwrap();
        }
        let languages = Languages::default();
        let project =
            Project::read(folder.path(), &languages, LocalEncoding::default(), Default::default()).unwrap();
        let main = project.choose_main(io)?;
        Ok((project.show(main.path), main.reason.unwrap()))
    }

    #[test]
    fn each_rule_decides_a_case_that_the_earlier_ones_leave_open() {
        let cases: [_; RULES.len()] = [
            (IoMode::Files, [("a.c", "int helper(void) { return 1; }"), ("b.c", "int main(void) {}")]),
            (IoMode::Files, [("a.py", "print(1)"), ("b.py", "print(open('game.in').read())")]),
            (IoMode::Stdio, [("a.py", "print(1)"), ("b.py", "print(input())")]),
            (IoMode::Files, [("a.py", "print(1)"), ("b/__main__.py", "print(2)")]),
            (IoMode::Files, [("a.py", "def helper():\n    return 1"), ("b.py", "print(2)")]),
        ];
        for ((io, sources), rule) in cases.into_iter().zip(RULES) {
            assert_eq!(choose(io, sources), Ok((sources[1].0.into(), format!("only it {}", rule.reason))));
        }
    }

    #[test]
    fn the_name_decides_unless_only_another_file_uses_the_input() {
        let by_name = choose(IoMode::Files, [("a.py", "print(1)"), ("main.py", "print(2)")]);
        assert_eq!(by_name, Ok(("main.py".into(), "it is named main".into())));
        let by_input =
            choose(IoMode::Files, [("a.py", "print(open('game.in').read())"), ("main.py", "print(2)")]);
        assert_eq!(by_input, Ok(("a.py".into(), "only it uses game.in".into())));
    }

    #[test]
    fn where_no_rule_decides_the_candidates_are_named() {
        let tied = choose(IoMode::Files, [("a.py", "print(1)"), ("b.py", "print(2)")]);
        assert!(tied.unwrap_err().contains("several sources (a.py, b.py)"));
    }
}
