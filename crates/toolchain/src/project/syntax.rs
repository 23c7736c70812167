//! The rows of `syntax.toml`, which explains their keys.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::pattern::Pattern;

static C_COMMENTS: Pattern =
    Pattern::new(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<comment>//[^\n]*|/\*(?s:.*?)\*/)"#);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Syntax {
    languages: Vec<String>,
    comments: Option<Pattern>,
    pub starts: Pattern,
    pub imports: Pattern,
    pub linking: Linking,
    #[serde(default)]
    pub search_flag: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Linking {
    Imported,
    Folder,
    Project,
    Classes,
    Search,
    Modules,
}

impl Syntax {
    /// `None` for a language that a tournament file has added.
    pub fn of(language: &str) -> Option<&'static Syntax> {
        #[derive(Deserialize)]
        struct SyntaxFile {
            syntax: Vec<Syntax>,
        }
        static ROWS: LazyLock<SyntaxFile> = LazyLock::new(|| {
            toml::from_str(include_str!("syntax.toml")).expect("the embedded syntax is valid")
        });
        ROWS.syntax.iter().find(|row| row.languages.iter().any(|name| name == language))
    }

    /// Each comment becomes a space.
    pub fn without_comments(&self, source: &str) -> String {
        let pattern = self.comments.as_ref().unwrap_or(&C_COMMENTS);
        let code = pattern.replace_all(source.as_bytes(), |found| found.group("comment").map(|_| " ".into()));
        String::from_utf8_lossy(&code).into_owned()
    }
}
