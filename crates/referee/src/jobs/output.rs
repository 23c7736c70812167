//! The files of a results folder besides its manifest and its journal.

use std::path::Path;

use referee_common::{Context, Error, Result, files, text};
use referee_record::{Manifest, Results, Role, Standings};
use referee_toolchain::kept;

use crate::arena::Arena;
use crate::pages::report;

/// The results as far as they got, and what stopped the run if anything did.
pub struct RunOutcome {
    pub results: Results,
    pub standings: Standings,
    pub stopped: Option<Error>,
}

/// Writes the standings and the report. The caller holds the folder's lock.
pub fn finish_run(mut results: Results, stopped: Option<Error>, context: &Context) -> Result<RunOutcome> {
    let standings = Standings::of(&results);
    let written = standings.write(&results.folder).and_then(|()| write_report(&results, &standings, context));
    let stopped = stopped.or(written.err());
    if stopped.is_none() && results.manifest.rejudges.iter().any(|rejudge| !rejudge.finished) {
        for rejudge in &mut results.manifest.rejudges {
            rejudge.finished = true;
        }
        results.manifest.write(&results.folder)?;
    }
    Ok(RunOutcome { results, standings, stopped })
}

fn write_report(results: &Results, standings: &Standings, context: &Context) -> Result<()> {
    let written = report::write(results, standings, &context.cancel);
    match &written {
        Ok(page) => context.note(format!("Report: {}", page.display())),
        Err(Error::Interrupted) => {
            let folder = text::shell_word(&results.folder);
            context.note(format!("The report is not up to date; `referee report {folder}` writes it."));
        }
        Err(_) => {}
    }
    written.map(drop)
}

/// Copies the framework, each submission and its compiler's log into the results.
pub fn keep_submissions(folder: &Path, manifest: &Manifest, arena: &Arena) -> Result<()> {
    if let Some(framework) = &arena.framework {
        kept::write_framework(framework, folder)?;
    }
    let contestants = manifest.contestants.iter().filter_map(|who| Some((who, arena.contestant(&who.name)?)));
    for (who, built) in contestants.chain(manifest.judge.iter().zip(&arena.judge)) {
        let build = &built.build;
        kept::write(who, &build.submission, folder)?;
        let log = who.log_in(folder);
        if build.submission.role == Role::Contestant && (!build.tools.is_empty() || log.exists()) {
            files::write(&log, text::lines(&build.log)).map_err(Error::machine_io("write", &log))?;
        }
    }
    Ok(())
}
