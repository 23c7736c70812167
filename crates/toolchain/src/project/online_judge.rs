//! Whether a program needs the macro `ONLINE_JUDGE` to reach the game's input and output.
//!
//! Contestants put the lines that redirect their standard streams under `#ifndef ONLINE_JUDGE`. Some
//! redirect to their own test files, and need the macro. Others redirect to `game.in`, and fail with it.

use referee_record::IoMode;

use super::role::FileRole;
use super::{CodeFile, Project};
use crate::pattern::Pattern;

/// A directive of C or of Pascal, with the rest of its line or of its braces.
static DIRECTIVE: Pattern = Pattern::new(
    r"(?im)(?:^[ \t]*#[ \t]*|\{\$)(?<word>ifndef|ifdef|if|elif|elseif|else|endif)\b(?<condition>[^\n}]*)\}?",
);
static ASKS_FOR_MACRO: Pattern =
    Pattern::new(r"(?i)^[\s(]*(?<not>!|not\b)?[\s(]*(?:defined\b[\s(]*)?ONLINE_JUDGE[\s)]*(?:$|/[/*])");
/// The group `name` is the file's name, if that is written out.
static REDIRECTS_A_STREAM: Pattern = Pattern::new(concat!(
    r#"(?i)(?:\bfreopen\s*\(|\b[io]fstream\s+c(?:in|out)\s*\(|\bassign(?:file)?\s*\(\s*(?:in|out)put\s*,)"#,
    r#"\s*(?:["'](?<name>[^"'\n]*)["']\s*[,)])?(?<rest>[^;]*)"#,
));

/// The code of a project that depends on the macro.
#[derive(Default)]
struct GuardedCode {
    with_macro: String,
    without_macro: String,
}

impl Project<'_> {
    pub fn needs_online_judge(&self, io: IoMode) -> bool {
        let mut code = GuardedCode::default();
        for file in self.code.iter().filter(|file| file.role != FileRole::Tool) {
            self.add_guarded_code(file, &mut code);
        }
        let redirections = redirections_in(&code.without_macro);
        match io {
            IoMode::Stdio => !redirections.is_empty() && redirections_in(&code.with_macro).is_empty(),
            IoMode::Files if self.uses_move_files.is_in(&code.without_macro) => false,
            // A name that is not written out may be that of game.in.
            IoMode::Files => {
                self.uses_move_files.is_in(&code.with_macro)
                    || (!redirections.is_empty() && redirections.iter().all(Option::is_some))
            }
        }
    }

    fn add_guarded_code(&self, file: &CodeFile, code: &mut GuardedCode) {
        // In Pascal a directive is a comment, so the comments go only after the directives are found.
        let source = self.text_with_comments(file);
        let Some(syntax) = file.syntax.filter(|_| source.to_ascii_uppercase().contains("ONLINE_JUDGE"))
        else {
            return;
        };
        // For each open conditional: whether its branch needs the macro defined, or `None` if it does not ask.
        let mut branches: Vec<Option<bool>> = Vec::new();
        let mut rest = source.as_str();
        while let Some(directive) = DIRECTIVE.find(rest) {
            let Some((before, after)) = rest.split_once(&*directive.whole()) else { break };
            match branches.iter().rev().find_map(|branch| *branch) {
                Some(true) => code.with_macro += &syntax.without_comments(before),
                Some(false) => code.without_macro += &syntax.without_comments(before),
                None => {}
            }
            rest = after;
            match directive.group("word").unwrap_or_default().to_lowercase().as_str() {
                "endif" => _ = branches.pop(),
                "else" | "elif" | "elseif" => {
                    if let Some(Some(needs_macro)) = branches.last_mut() {
                        *needs_macro = !*needs_macro;
                    }
                }
                word => {
                    let asked = ASKS_FOR_MACRO.find(directive.group("condition").unwrap_or_default());
                    branches.push(asked.map(|asked| asked.group("not").is_none() && word != "ifndef"));
                }
            }
        }
    }
}

/// For each redirection of standard input or output, the file's name if it is written out.
fn redirections_in(code: &str) -> Vec<Option<&str>> {
    let all = REDIRECTS_A_STREAM.find_all(code);
    all.filter(|found| !found.group("rest").is_some_and(|rest| rest.contains("stderr")))
        .map(|found| found.group("name"))
        .collect()
}
