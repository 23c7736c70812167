//! The search for a way to compile a source: as it was given, and then with each second try that fits its errors.
//!
//! From the outside in, it varies the language's row, the standard, the repairs, and the helpers.

use std::path::Path;

use referee_common::{Error, Result};

use super::attempt::Attempt;
use super::compile::{Compilation, Compiled};
use super::compiler::CompilerRun;
use super::compiler_log::{error_count, first_error};
use super::includes::IncludeRepair;
use super::python::PackageStart;
use super::seeded_build::SeededRun;
use super::{cargo, java};
use crate::languages::CARGO;
use crate::languages::second_tries::{self, SecondTry};
use crate::project::Helpers;

/// How often the includes of one source are repaired, each time for another header that was not found.
const MAX_INCLUDE_REPAIRS: usize = 20;
/// The lines that the log keeps of each failed try after the first.
const LINES_OF_A_TRY: usize = 20;
/// What starts each try after the first in the log.
pub const LATER_TRY: &str = "\nTrying it as";
const NOT_SEEDED: &str =
    "its random numbers could not be made to follow the seed, so its games may not repeat";

enum TryOutcome {
    Built {
        warnings: String,
        helpers: Helpers,
    },
    /// It passed a limit, so nothing more is tried.
    OverLimit(String),
    Refused(CompileFailure),
}

struct CompileFailure {
    /// What the compiler printed, with each set of helpers.
    printed: String,
    /// The line that best says what is wrong.
    error: String,
    /// The fewer errors, the nearer this try was to what the author meant.
    error_count: usize,
}

struct CompileSearch<'a> {
    compilation: &'a Compilation<'a>,
    work: &'a Path,
    log: String,
    runs: usize,
    has_failed_to_seed: bool,
}

impl Compilation<'_> {
    /// Leaves the program in `work`, if any way builds it.
    pub(super) fn search(&self, work: &Path) -> Result<Compiled> {
        let mut search =
            CompileSearch { compilation: self, work, log: String::new(), runs: 0, has_failed_to_seed: false };
        let mut nearest: Option<CompileFailure> = None;
        for (index, candidate) in self.candidates.iter().enumerate() {
            if candidate
                .second_try
                .is_some_and(|row| nearest.as_ref().is_some_and(|first| !row.fits(&first.printed)))
            {
                continue;
            }
            let mut attempt = Attempt::new(candidate, self.working_name(candidate.language));
            if self.needs_online_judge {
                attempt
                    .repairs
                    .extend(second_tries::of(candidate.language).filter(|row| row.for_online_judge));
            }
            match search.try_standards(&mut attempt)? {
                TryOutcome::Built { warnings, helpers } => {
                    let compiled = self.finish(&attempt, work).map_err(Error::machine_io("write", work))?;
                    let mut notes = self.notes_on(&attempt);
                    notes.extend(self.project.note_on_helpers(self.main, &helpers));
                    notes.extend(search.has_failed_to_seed.then(|| NOT_SEEDED.into()));
                    return Ok(Compiled { candidate: index, notes, log: search.log, warnings, ..compiled });
                }
                TryOutcome::OverLimit(why) => return Ok(search.failure(why)),
                // Plain rustc, which follows Cargo, would only say that it knows no crates.
                TryOutcome::Refused(_) if index > 0 && self.candidates[0].language.name == CARGO => {}
                TryOutcome::Refused(failure) => nearest = Some(nearer(nearest, failure)),
            }
        }
        Ok(search.failure(nearest.map(|failure| self.with_advice(failure)).unwrap_or_default()))
    }

    /// The error, with the advice of a second try that did not mend it.
    fn with_advice(&self, failure: CompileFailure) -> String {
        let mut tries = second_tries::of(self.candidates[0].language);
        let unmended =
            tries.find(|row| row.advice.is_some() && row.fits(&failure.printed) && self.may_use(row));
        match unmended.and_then(|row| row.advice.as_ref()) {
            Some(advice) => format!("{} ({advice})", failure.error),
            None => failure.error,
        }
    }

    fn notes_on(&self, attempt: &Attempt) -> Vec<String> {
        let mut notes = Vec::new();
        if self.candidates[0].language.name == CARGO && attempt.candidate.language.name != CARGO {
            notes.push("built with rustc alone, since Cargo could not build it".into());
        }
        if attempt.is_cleaned {
            notes.push(
                "built from a cleaned copy: as given, its encoding or its spaces did not compile".into(),
            );
            notes.extend(self.remark_on_encoding());
        }
        if attempt.candidate.language.name == "python" {
            notes.extend(PackageStart::of(self.project, self.main).map(|start| start.note().into()));
        }
        notes.extend(IncludeRepair::new(self, &attempt.missing_headers).note());
        notes.extend(attempt.second_tries().map(|second_try| second_try.note.clone()));
        notes
    }
}

fn nearer(earlier: Option<CompileFailure>, later: CompileFailure) -> CompileFailure {
    earlier.filter(|earlier| earlier.error_count <= later.error_count).unwrap_or(later)
}

impl CompileSearch<'_> {
    fn failure(self, why: String) -> Compiled {
        Compiled { failure: Some(why), log: self.log, ..Compiled::default() }
    }

    fn second_tries(&self, attempt: &Attempt) -> Vec<&'static SecondTry> {
        let all = second_tries::of(attempt.candidate.language).filter(|row| row.language.is_none());
        all.filter(|row| self.compilation.may_use(row)).collect()
    }

    fn try_standards(&mut self, attempt: &mut Attempt) -> Result<TryOutcome> {
        let mut nearest = match self.try_repairs(attempt)? {
            TryOutcome::Refused(failure) => failure,
            outcome => return Ok(outcome),
        };
        let mut standards = self.second_tries(attempt);
        standards.retain(|row| row.standard && row.fits(&nearest.printed));
        for standard in standards {
            attempt.standard = Some(standard);
            attempt.repairs.retain(|row| !row.is_for_one_standard);
            match self.try_repairs(attempt)? {
                TryOutcome::Refused(failure) => nearest = nearer(Some(nearest), failure),
                outcome => return Ok(outcome),
            }
        }
        Ok(TryOutcome::Refused(nearest))
    }

    /// Adds repairs to the attempt for as long as one fits its errors.
    fn try_repairs(&mut self, attempt: &mut Attempt) -> Result<TryOutcome> {
        let mut outcome = self.try_helpers(attempt)?;
        while let TryOutcome::Refused(failure) = &outcome {
            if self.repair(attempt, &failure.printed) {
                outcome = self.try_helpers(attempt)?;
            } else if attempt.standard.is_none() && !attempt.is_cleaned && self.compilation.may_clean() {
                attempt.is_cleaned = true;
                match self.try_helpers(attempt)? {
                    TryOutcome::Refused(same)
                        if (&same.error, same.error_count) == (&failure.error, failure.error_count) =>
                    {
                        attempt.is_cleaned = false;
                        break;
                    }
                    other => outcome = other,
                }
            } else {
                break;
            }
        }
        Ok(outcome)
    }

    /// Changes the attempt in a way that fits what the compiler printed. `false` if there is none left.
    fn repair(&self, attempt: &mut Attempt, printed: &str) -> bool {
        let compilation = self.compilation;
        let is_free = |name: &&str| !compilation.project.has(&compilation.main.with_file_name(name));
        if let Some(name) =
            java::wanted_name(printed, &attempt.source).filter(|name| !attempt.is_renamed && is_free(name))
        {
            attempt.source = name.into();
            attempt.is_renamed = true;
            return true;
        }
        if printed.contains("relocation truncated") && !attempt.is_dynamic {
            attempt.is_dynamic = true;
            return true;
        }
        if attempt.missing_headers.len() < MAX_INCLUDE_REPAIRS
            && let Some(header) =
                IncludeRepair::new(compilation, &attempt.missing_headers).next_header(printed)
        {
            attempt.missing_headers.insert(header);
            return true;
        }
        let is_new = |row: &&SecondTry| !attempt.repairs.iter().any(|made| std::ptr::eq(*made, *row));
        let next = self
            .second_tries(attempt)
            .into_iter()
            .filter(is_new)
            .find(|row| !row.standard && row.fits(printed));
        attempt.repairs.extend(next);
        next.is_some()
    }

    /// Compiles the main source alone, and then, if it lacks something, with each set of helpers.
    fn try_helpers(&mut self, attempt: &Attempt) -> Result<TryOutcome> {
        let compilation = self.compilation;
        let language = attempt.candidate.language;
        let mut failure = match self.try_once(attempt, &Helpers::default())? {
            TryOutcome::Refused(failure) => failure,
            outcome => return Ok(outcome),
        };
        if language.siblings.is_empty() || !failure.printed.contains(&language.siblings_on) {
            return Ok(TryOutcome::Refused(failure));
        }
        for helpers in compilation.project.helper_sets(compilation.main, language) {
            match self.try_once(attempt, &helpers)? {
                TryOutcome::Refused(later) => {
                    failure = CompileFailure { printed: failure.printed + &later.printed, ..later }
                }
                outcome => return Ok(outcome),
            }
        }
        Ok(TryOutcome::Refused(failure))
    }

    fn try_once(&mut self, attempt: &Attempt, helpers: &Helpers) -> Result<TryOutcome> {
        let compilation = self.compilation;
        let work = self.work;
        compilation.builder.context.cancel.check()?;
        let Some(compiler) = &attempt.candidate.compiler else {
            compilation.make_working_copy(attempt, work).map_err(Error::machine_io("write", work))?;
            return Ok(TryOutcome::Built { warnings: String::new(), helpers: Helpers::default() });
        };
        let is_cargo = attempt.candidate.language.name == CARGO;
        let SeededRun { run, failure_to_seed } =
            compilation.compile_seeded(attempt, compiler, helpers, work)?;
        let CompilerRun { succeeded, over_limit, printed, shown } = run;
        self.write_log(attempt, helpers, &shown, succeeded);
        if let Some(said) = failure_to_seed.filter(|_| succeeded) {
            self.has_failed_to_seed = true;
            self.log += &format!("\nNote: {NOT_SEEDED}.\n");
            self.log.extend(said.split_inclusive('\n').take(LINES_OF_A_TRY));
        }
        Ok(match over_limit {
            Some(why) => TryOutcome::OverLimit(why),
            None if succeeded => TryOutcome::Built { warnings: shown, helpers: helpers.clone() },
            None => {
                let error = is_cargo.then(|| cargo::explain(compilation, &shown)).flatten();
                let error = error.unwrap_or_else(|| first_error(&shown));
                TryOutcome::Refused(CompileFailure { error, error_count: error_count(&shown), printed })
            }
        })
    }

    fn write_log(&mut self, attempt: &Attempt, helpers: &Helpers, shown: &str, succeeded: bool) {
        self.runs += 1;
        if self.runs == 1 {
            return self.log.push_str(shown);
        }
        let flags =
            attempt.second_tries().flat_map(|row| &row.flags).map(|flag| flag.replace("{headers}/", ""));
        let helpers = helpers
            .sources
            .iter()
            .chain(&helpers.flags)
            .map(|word| self.compilation.project.show(word.as_ref()));
        let mut changes: Vec<String> = flags.chain(helpers).collect();
        changes.extend(attempt.is_cleaned.then(|| "a cleaned copy".into()));
        changes.extend(attempt.is_dynamic.then(|| "no static linking".into()));
        changes.extend(attempt.is_renamed.then(|| format!("the name {}", attempt.source)));
        changes.extend((!attempt.missing_headers.is_empty()).then(|| "repaired includes".into()));
        let with = if changes.is_empty() { String::new() } else { format!(", with {}", changes.join(" ")) };
        self.log += &format!("{LATER_TRY} {}{with}:\n", attempt.candidate.language.name);
        self.log.extend(shown.split_inclusive('\n').take(if succeeded {
            usize::MAX
        } else {
            LINES_OF_A_TRY
        }));
    }
}
