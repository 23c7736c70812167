//! Where a tournament's submissions come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};
use referee_common::names::NormalName;
use referee_common::{Context, LocalEncoding};
use referee_record::{LayoutKind, Manifest, Student};

use super::framework::FrameworkSpec;
use super::layout::EntryPattern;
use super::spec::BotSpec;
use crate::cache::Cache;
use crate::languages::Languages;

/// What the user says about that.
#[derive(Clone, Default)]
pub struct Intake {
    /// A folder with the contestants' entries, or an archive of one.
    pub contest: Option<PathBuf>,
    /// `None` to recognise it.
    pub layout: Option<LayoutKind>,
    /// For [`LayoutKind::Pattern`].
    pub layout_pattern: Option<EntryPattern>,
    /// Of each entry, only the folder or the file of this name is looked at.
    pub problem: Option<String>,
    /// The entries that do not play.
    pub exclude: Vec<NamePattern>,
    /// The students of the roster, who settle what the name of an entry leaves open.
    pub roster: Vec<Student>,
    /// From an entry to its name in the results.
    pub names: BTreeMap<String, String>,
    /// From a contestant to the file that is their program.
    pub main_files: BTreeMap<String, String>,
    /// The bots that are named one by one.
    pub bots: Vec<BotSpec>,
    /// The bots that play, but take no place.
    pub house: Vec<BotSpec>,
    /// From a contestant to the reason.
    pub disqualified: BTreeMap<String, String>,
    /// Whether an entry that would stop the run is set aside or forfeits instead, since nobody is there to mend it.
    pub is_unattended: bool,
    pub judge: Option<JudgeSource>,
    pub framework: Option<FrameworkSpec>,
    /// The contestants that use Botzone's simple form.
    pub simple_bots: Vec<String>,
}

#[derive(Clone)]
pub enum JudgeSource {
    /// The organizer's own file or folder.
    Path(PathBuf),
    /// The referee's own executable, under this name.
    Builtin(&'static str),
    /// A source that the referee holds.
    Text { file_name: &'static str, text: &'static str },
}

impl JudgeSource {
    pub(super) fn path(&self) -> Option<&Path> {
        if let JudgeSource::Path(path) = self { Some(path) } else { None }
    }
}

impl Intake {
    /// All bots that are not entries of the contest.
    pub fn named_bots(&self) -> impl Iterator<Item = &BotSpec> {
        self.bots.iter().chain(&self.house)
    }

    pub(super) fn student_with_id(&self, id: &str) -> Option<&Student> {
        self.roster.iter().find(|student| student.id == id)
    }

    /// Whether the word is the id, the name or the team of a student on the roster.
    pub(super) fn is_on_roster(&self, word: &str) -> bool {
        self.roster.iter().any(|student| student.goes_by(word))
    }

    /// The ids and names of the students in the roster's team of this name.
    pub(super) fn members_of(&self, team: &str) -> Vec<String> {
        let name = NormalName::of(team);
        let is_member =
            |student: &&Student| student.team.as_ref().is_some_and(|own| NormalName::of(own).is_same(&name));
        let members = self.roster.iter().filter(is_member);
        members.flat_map(|student| [student.id.clone(), student.name.clone()]).collect()
    }

    /// The test of whether a name is excluded. A word that is among the `known` names stands for that alone.
    pub(super) fn exclusion(&self, known: &[String]) -> impl Fn(&str) -> bool + use<'_> {
        let patterns =
            Vec::from_iter(self.exclude.iter().map(|pattern| (pattern, known.contains(&pattern.word))));
        move |name| {
            patterns
                .iter()
                .any(|&(pattern, is_name)| if is_name { pattern.word == name } else { pattern.matches(name) })
        }
    }

    /// The words of `exclude` and `names` that fit none of the `known` names.
    pub(super) fn unmatched_words(&self, known: &[String]) -> Vec<&str> {
        let patterns = self.exclude.iter().filter(|pattern| !known.iter().any(|name| pattern.matches(name)));
        let names = self.names.keys().filter(|word| !known.contains(word));
        patterns.map(|pattern| &pattern.word).chain(names).map(String::as_str).collect()
    }
}

/// A name, or a glob such as `test-*`. A name such as `bot[2]` matches itself.
#[derive(Clone)]
pub struct NamePattern {
    pub(super) word: String,
    glob: Option<GlobMatcher>,
}

impl NamePattern {
    pub fn new(word: &str) -> NamePattern {
        let word = word.trim_end_matches('/');
        NamePattern { word: word.into(), glob: Glob::new(word).ok().map(|glob| glob.compile_matcher()) }
    }

    fn matches(&self, name: &str) -> bool {
        self.word == name || self.glob.as_ref().is_some_and(|glob| glob.is_match(name))
    }
}

/// All that taking in the submissions needs.
#[derive(Clone, Copy)]
pub struct IntakeOptions<'a> {
    pub intake: &'a Intake,
    pub languages: &'a Languages,
    pub encoding: LocalEncoding,
    /// The results folder, which is never taken for a contestant.
    pub out: Option<&'a Path>,
    /// The run that is being continued, whose layout and names are kept.
    pub earlier: Option<&'a Manifest>,
    pub cache: &'a Cache,
    pub context: &'a Context,
}

impl IntakeOptions<'_> {
    pub(super) fn earlier_layout(&self) -> Option<LayoutKind> {
        self.earlier.map(|earlier| earlier.layout)
    }
}
