//! What is tried when a source fails as given, as rows of data. `second_tries.toml` explains the keys.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use referee_record::Language;
use serde::Deserialize;

use super::Placeholders;
use crate::pattern::{Pattern, PatternMatch};

pub const TABLE: &str = include_str!("second_tries.toml");

macro_rules! headers {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("headers/", $name)))),*] };
}

/// The name and the text of each file in `{headers}`.
pub const HEADERS: [(&str, &str); 10] = headers![
    "bits/stdc++.h",
    "conio.h",
    "windows.h",
    "tchar.h",
    "referee_c23.h",
    "referee_checked.h",
    "referee_debug.h",
    "referee_gets.h",
    "referee_itoa.h",
    "referee_standard.h"
];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecondTry {
    pub note: String,
    languages: Vec<String>,
    on: Option<Pattern>,
    pub code: Option<Pattern>,
    #[serde(default)]
    pub flags: Vec<String>,
    pub edit: Option<FileEdit>,
    #[serde(default)]
    pub jars: bool,
    #[serde(default)]
    pub standard: bool,
    pub language: Option<String>,
    #[serde(default)]
    pub for_online_judge: bool,
    #[serde(default)]
    pub for_this_processor: bool,
    pub advice: Option<String>,
    /// Whether it is taken back when another standard is tried. The error may have come from the standard.
    #[serde(skip)]
    pub is_for_one_standard: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileEdit {
    /// Each is a file's name, or `*.` and an extension.
    files: Vec<String>,
    find: Pattern,
    replace: String,
}

/// An error of a compiler that shows what the machine lacks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MachineLack {
    languages: Vec<String>,
    on: Pattern,
    message: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SecondTriesFile {
    r#try: Vec<SecondTry>,
    lack: Vec<MachineLack>,
    standard_headers: BTreeMap<String, String>,
}

static FILE: LazyLock<SecondTriesFile> = LazyLock::new(|| {
    let mut file: SecondTriesFile = toml::from_str(TABLE).expect("the embedded second tries are valid");
    file.r#try
        .extend(file.standard_headers.iter().map(|(header, names)| SecondTry::including(header, names)));
    file
});

impl SecondTry {
    /// The try that includes a standard header of C++, if gcc or clang misses one of its `names`.
    fn including(header: &str, names: &str) -> SecondTry {
        let name = format!("(?:{})", Vec::from_iter(names.split_whitespace()).join("|"));
        let quote = r"[^\w\s]+";
        let errors = [
            format!(
                "{quote}{name}{quote} (?:was not declared|is not a member of .*std|in namespace|does not name)"
            ),
            format!(r"no matching function for call to {quote}{name}\("),
            format!(
                "(?:use of undeclared identifier|no member named|no template named) {quote}{name}{quote}"
            ),
            format!(r".*std::(?:\w+::)?{name}\b.*incomplete type"),
            format!(r"implicit instantiation of undefined template {quote}std::(?:basic_)?{name}\b"),
        ];
        SecondTry {
            note: format!("built with <{header}>, which it uses and does not include"),
            languages: vec!["cpp".into()],
            on: Some(format!("error: (?:{})", errors.join("|")).into()),
            flags: vec!["-include".into(), header.into()],
            is_for_one_standard: true,
            ..SecondTry::default()
        }
    }

    pub fn fits(&self, log: &str) -> bool {
        self.on.as_ref().is_none_or(|pattern| pattern.is_in(log))
    }
}

impl FileEdit {
    pub fn is_for(&self, file: &Path) -> bool {
        self.files.iter().any(|name| match name.strip_prefix("*.") {
            Some(ending) => file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)),
            None => file.ends_with(name),
        })
    }

    /// `version` is that of the compiler, such as "1.22". What starts in one of the `kept` parts stays as it is.
    pub fn apply(&self, text: &[u8], version: &str, kept: &[Range<usize>]) -> Vec<u8> {
        let replacement = |found: &PatternMatch| {
            if kept.iter().any(|part| part.contains(&found.range().start)) {
                return None;
            }
            let groups = ["before", "inside", "after"].into_iter();
            let values = groups.fold(Placeholders::default().with("version", version), |values, name| {
                values.with(name, found.group(name).unwrap_or_default())
            });
            values.fill(&self.replace).into_string().ok()
        };
        self.find.replace_all(text, replacement)
    }
}

/// The second tries of a language, in order. A dialect is a standard itself, and gets only the others.
pub fn of(language: &Language) -> impl Iterator<Item = &'static SecondTry> {
    FILE.r#try.iter().filter(|row| {
        row.languages.iter().any(|name| name == language.family())
            && !(row.standard && language.like.is_some())
    })
}

/// If the log of a failed build shows that the machine lacks something, a message that says what.
pub fn machine_lack(language: &Language, log: &str) -> Option<String> {
    let mut rows = FILE.lack.iter().filter(|row| row.languages.iter().any(|name| name == language.family()));
    rows.find(|row| row.on.is_in(log)).map(|row| row.message.clone())
}
