//! The scores of a finished run, put into a copy of the class's sheet.

use std::path::Path;

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::{Manifest, Results, Standings, history};
use serde::Serialize;

use crate::sheet::Sheet;

#[derive(Serialize)]
pub struct Grade {
    pub id: String,
    pub name: String,
    /// `None` if they are absent.
    pub contestant: Option<String>,
    pub grade: f64,
}

/// `max` is the grade for a score of 100. Gives the grades in the order of the sheet.
pub fn write(
    results: &Results,
    sheet: &Sheet,
    column: &str,
    max: f64,
    out: &Path,
    context: &Context,
) -> Result<Vec<Grade>> {
    let (manifest, standings, column) =
        (&results.manifest, Standings::without_ratings(results), sheet.column(column)?);
    if !standings.complete {
        refuse!(
            "the run in {} is not finished, so no grade is written; finish it with the same `referee run`",
            results.folder.display()
        );
    }
    let students = sheet.match_students(manifest)?;
    let has_row = |name: &String| students.iter().any(|student| student.contestant.as_ref() == Some(name));
    let unmatched = text::list(standings.standings.iter().map(|row| &row.name).filter(|name| !has_row(name)));
    if !unmatched.is_empty() {
        refuse!(
            "no row of {} fits these submissions, which may be an absent student's, so no grade is written: {unmatched}. \
             Give each its student's id or name under [names], or list it under [house] or `exclude`, and run again",
            sheet.path.display()
        );
    }

    let grades = Vec::from_iter(students.into_iter().map(|student| {
        let row = standings.standings.iter().find(|row| Some(&row.name) == student.contestant.as_ref());
        // Four decimals are exact for any `max` that has two.
        let grade = (row.map_or(0, |row| row.score) as f64 * max * 100.0).round() / 10_000.0;
        Grade { id: student.id, name: student.name, contestant: student.contestant, grade }
    }));
    let filled = sheet.with_column(column, &Vec::from_iter(grades.iter().map(|grade| grade.grade)))?;
    set_earlier_copy_aside(out, &filled, sheet, manifest, context)?;
    files::create_parent(out).map_err(Error::input_io("write", out))?;
    files::replace(out, filled)?;

    if let Some(stated) = sheet.stated_maximum(column).filter(|&stated| stated != max && stated > 0.0) {
        context.warn(format!(
            "the grades are out of {max}, but the sheet's column is out of {stated}; add --max {stated}"
        ));
    }
    let is_lost = |(grade, old): &(&Grade, &str)| {
        grade.contestant.is_none() && old.contains(|c| ('1'..='9').contains(&c))
    };
    let lost =
        text::list(grades.iter().zip(sheet.values(column)).filter(is_lost).map(|(grade, _)| &grade.name));
    if !lost.is_empty() {
        context.warn(format!("these had a grade in the sheet, and have 0 in the copy: {lost}"));
    }
    if !history::read(&results.folder).is_empty() {
        context.warn("these results were kept by --watch, which goes on past what would stop a run; play the final in a new folder");
    }
    let skipped = text::list(manifest.skipped.iter().filter(|entry| entry.warning).map(|entry| &entry.name));
    if !skipped.is_empty() && grades.iter().any(|grade| grade.contestant.is_none()) {
        context.warn(format!("these entries were skipped, and may be an absent student's: {skipped}"));
    }
    Ok(grades)
}

/// An earlier copy is kept under another name, since it may have been corrected by hand. Any other file is refused.
fn set_earlier_copy_aside(
    out: &Path,
    filled: &[u8],
    sheet: &Sheet,
    manifest: &Manifest,
    context: &Context,
) -> Result<()> {
    if out.symlink_metadata().is_err() {
        return Ok(());
    }
    let originals = [Some(sheet.hash()), manifest.roster.as_ref().map(|roster| roster.hash.clone())];
    let old = Sheet::read(out, sheet.encoding, &context.silent());
    if !old.is_ok_and(|old| old.is_of_same_class(sheet) && !originals.contains(&Some(old.hash()))) {
        refuse!(
            "{} is not an earlier copy with grades, and is never written to; name a new file with --out",
            out.display()
        );
    }
    if std::fs::read(out).is_ok_and(|old| old != filled) {
        let aside = files::free_old_name(out);
        std::fs::rename(out, &aside).map_err(Error::input_io("move aside", out))?;
        context.note(format!("Moved the earlier copy to {}.", aside.display()));
    }
    Ok(())
}
