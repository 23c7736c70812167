//! What the builds show that may make the whole tournament another than the organizer meant.

use std::collections::BTreeSet;
use std::path::Path;

use referee_common::text;

use super::Build;
use crate::project::folder_of;
use crate::submission::Arrival;

pub fn warnings(builds: &[Build]) -> Vec<String> {
    let mut found = Vec::new();
    for build in
        builds.iter().filter(|build| build.submission.arrival == Arrival::Grouped && build.programs.len() > 1)
    {
        found.push(format!(
            "the entries that were joined as {} hold several programs ({}); name one under [main], or add --layout plain \
             if each entry is a contestant",
            text::plain(&build.submission.name),
            text::list(build.programs.iter().map(text::file_name))
        ));
    }
    found.extend(several_problems(builds));
    found
}

/// At an olympiad, each problem's program is `NAME/NAME.cpp`.
fn several_problems(builds: &[Build]) -> Option<String> {
    let problem_of = |file: &Path| {
        let stem = file.file_stem()?;
        let folder = folder_of(file).file_name()?;
        stem.eq_ignore_ascii_case(folder).then(|| text::file_name(folder))
    };
    builds.iter().find_map(|build| {
        let problems: BTreeSet<String> = build.programs.iter().filter_map(|file| problem_of(file)).collect();
        let example = problems.get("game").or(problems.first()).filter(|_| problems.len() > 1)?;
        Some(format!(
            "{} seems to hold the programs of several problems ({}); to look at only one of each contestant's, \
             add --problem {}, or the key `problem`",
            text::plain(&build.submission.name),
            text::list(&problems),
            text::shell_word(example)
        ))
    })
}
