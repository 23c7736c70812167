//! The likely causes of a forfeit: those that the build foresaw, and those that standard error shows.

use referee_common::files;
use referee_exec::{Exit, RunReport};
use referee_record::{ForfeitKind, ForfeitReason, ONE_PROCESS, Symptom, WORKING_DIRECTORY};

use super::{Bot, verdict};

/// What shells and Python print when they are refused a second process.
const NO_SECOND_PROCESS: [&str; 4] = ["Cannot fork", "fork: ", "multiprocessing/", "subprocess.py"];

/// What Python and Node.js print when an import finds nothing.
const NO_MODULE: [&str; 2] = ["No module named", "Cannot find module"];

pub fn for_forfeit(bot: &Bot, reason: &ForfeitReason, report: &RunReport) -> Vec<String> {
    use ForfeitKind::{Crash, Memory, NoOutput, Time};
    let has_moved = !verdict::written(report, bot.io).bytes().is_empty();
    let shows = |symptom| match symptom {
        Symptom::CrashOrLimit => matches!(reason.kind, Crash | Time | Memory),
        Symptom::CrashOrNoOutput => matches!(reason.kind, Crash | NoOutput),
        Symptom::StatusAfterMove => reason.kind == Crash && has_moved && matches!(report.exit, Exit::Code(_)),
    };
    let foreseen = bot.causes.iter().filter(|cause| shows(cause.symptom));
    let mut advice: Vec<String> = foreseen.map(|cause| cause.advice.clone()).collect();
    if shows(Symptom::CrashOrNoOutput) {
        let stderr = String::from_utf8_lossy(report.stderr.bytes());
        match from_stderr(&stderr, bot) {
            Some(seen) if !advice.iter().any(|foreseen| foreseen.ends_with(&seen)) => advice = vec![seen],
            _ => {}
        }
    }
    advice
}

fn from_stderr(stderr: &str, bot: &Bot) -> Option<String> {
    if NO_SECOND_PROCESS.iter().any(|mark| stderr.contains(mark)) {
        return Some(ONE_PROCESS.into());
    }
    let all_files = || bot.folder.as_ref().and_then(|folder| files::walk(folder).ok()).unwrap_or_default();
    if NO_MODULE.iter().any(|mark| stderr.contains(mark)) && all_files().len() == 1 {
        return Some(
            "this one file was taken alone; if that module lies beside it, give their folder".into(),
        );
    }
    let says = |line: &str, marks: &[&str]| marks.iter().any(|mark| line.to_lowercase().contains(mark));
    let is_missing = |line: &str| says(line, &["no such file", "nosuchfile", "could not find"]);
    let is_refused = |line: &str| says(line, &["permission denied", "accessdenied", "is denied"]);
    let line = stderr.lines().rfind(|line| is_missing(line) || is_refused(line))?;
    let files = all_files();
    let mut paths = line.split([' ', '\'', '"', ':']).map(|word| word.trim_start_matches("./"));
    let on_a_file = paths.find_map(|path| {
        let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
        if bot.files.names().contains(&name) {
            return (!folder.is_empty()).then(|| WORKING_DIRECTORY.into());
        }
        let wanted = path.replace("\\\\", "/").replace('\\', "/");
        let wanted = wanted.trim_start_matches("../");
        let own =
            files.iter().filter_map(|file| file.to_str()).find(|file| file.eq_ignore_ascii_case(wanted))?;
        Some(if !is_missing(line) {
            format!("{own} is read-only, like all large data files")
        } else if !path.ends_with(own) {
            format!("the submission has {own}; here letter case matters, and folders are joined by /")
        } else {
            format!("the submission has that file: open $REFEREE_BOT_DIR/{own}")
        })
    });
    on_a_file.or_else(|| {
        let is_in_own_folder =
            bot.program()?.read.iter().any(|folder| line.contains(&*folder.to_string_lossy()));
        (is_refused(line) && is_in_own_folder)
            .then(|| "that folder is read-only; write files in the working directory".into())
    })
}
