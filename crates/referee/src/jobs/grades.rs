//! The grades of a finished run, put into a copy of the class's sheet.

use std::path::Path;

use referee_common::{Context, Error, Result, files, refuse, text};
use referee_record::{Grading, Manifest, Results, Skipped, Standings, history};
use serde::Serialize;

use crate::sheet::{ClassMatch, GROUPS_ARE_NEEDED, Sheet, is_excused};

#[derive(Serialize)]
pub struct Grade {
    pub id: String,
    pub name: String,
    /// `None` if they are absent.
    pub contestant: Option<String>,
    /// `None` if they are excused, so that their cell stays as it was.
    pub grade: Option<f64>,
}

pub struct Written {
    /// In the order of the sheet.
    pub grades: Vec<Grade>,
    /// The grade for full marks, or without `[grading]` for a score of 100.
    pub max: f64,
}

/// Without `max`, the grades of `[grading]` are written as they are. Without both, a score of 100 gets the
/// maximum that the sheet states for the column.
pub fn write(
    results: &Results,
    sheet: &Sheet,
    column: &str,
    max: Option<f64>,
    out: &Path,
    context: &Context,
) -> Result<Written> {
    let manifest = &results.manifest;
    let standings = Standings::without_ratings(results);
    let column = sheet.column(column)?;
    let stated = sheet.stated_maximum(column).filter(|&stated| stated > 0.0);
    let full_marks = manifest.grading.as_ref().map(Grading::full_marks);
    let max = max.or(full_marks).or(stated).unwrap_or(100.0);
    if !standings.complete {
        refuse!(
            "the run in {} is not finished, so no grade is written; finish it with the same `referee run`",
            results.folder.display()
        );
    }
    if let Some(Skipped { name, reason, .. }) = manifest.held_out.first() {
        refuse!("{name} is held out and has not played, so no grade is written: {reason}. Then run again");
    }
    let class = sheet.match_class(manifest)?;
    refuse_unmatched(&class, &standings, sheet)?;
    refuse_skipped_submissions(&class, manifest)?;

    let mut grades = Vec::new();
    let mut cells = Vec::new();
    let mut lost = Vec::new();
    let mut totals = Vec::new();
    for ((student, old), in_sheet) in
        class.students.into_iter().zip(sheet.values(column)).zip(&sheet.students)
    {
        let Some(student) = student else {
            totals.push(&in_sheet.id);
            cells.push(None);
            continue;
        };
        let row = standings.standings.iter().find(|row| Some(&row.name) == student.contestant.as_ref());
        let unscaled = row.map_or(0.0, |row| row.grade.as_ref().map_or(row.score as f64, |it| it.grade));
        // For a score, four decimals are exact with any `max` that has two.
        let earned = (unscaled * max / full_marks.unwrap_or(100.0) * 10_000.0).round() / 10_000.0;
        let grade = Some(earned).filter(|_| !is_excused(old));
        if row.is_none() && old.contains(|c| ('1'..='9').contains(&c)) {
            lost.push(student.name.clone());
        }
        cells.push(grade);
        grades.push(Grade { id: student.id, name: student.name, contestant: student.contestant, grade });
    }
    let filled = sheet.with_column(column, &cells)?;
    set_earlier_copy_aside(out, &filled, sheet, manifest, context)?;
    files::create_parent(out).map_err(Error::input_io("write", out))?;
    files::replace(out, filled)?;

    if let Some(stated) = stated.filter(|&stated| stated != max) {
        context.warn(format!("the grades are out of {max}, but the sheet's column is out of {stated}; to scale them, give --max {stated}"));
    }
    let above =
        text::list(grades.iter().filter(|it| it.grade.is_some_and(|grade| grade > max)).map(|it| &it.name));
    if !above.is_empty() {
        context.warn(format!(
            "these have more than {max} by [grading.adjust], which a platform may refuse: {above}"
        ));
    }
    let unbuilt = text::list(
        manifest.contestants.iter().filter(|who| !who.house && who.failure.is_some()).map(|who| &who.name),
    );
    if !unbuilt.is_empty() {
        context.note(text::plain(&format!("These entries do not build: {unbuilt}")));
    }
    if !lost.is_empty() {
        context.warn(format!("these had a grade in the sheet, and have 0 in the copy: {}", text::list(lost)));
    }
    if let Some(heading) = sheet.team_heading() {
        context.note(format!(
            "The column {heading:?} gives the teams, and all members of a team get its grade. If it holds something \
             else, such as tutorials, add --team-column \"\"."
        ));
    }
    if !totals.is_empty() {
        context.note(format!("These rows are not students, and stay as they were: {}", text::list(totals)));
    }
    if !history::read(&results.folder).is_empty() {
        context.warn("these results were kept by --watch, which goes on past what would stop a run; play the final in a new folder");
    }
    let skipped = text::list(manifest.skipped.iter().filter(|entry| entry.warning).map(|entry| &entry.name));
    if !skipped.is_empty() && grades.iter().any(|grade| grade.contestant.is_none()) {
        context.warn(format!("these entries were skipped, and may be an absent student's: {skipped}"));
    }
    Ok(Written { grades, max })
}

/// A submission or a member of a team who has no row may be one of those who would get 0.
fn refuse_unmatched(class: &ClassMatch, standings: &Standings, sheet: &Sheet) -> Result<()> {
    let path = sheet.path.display();
    let students = || class.students.iter().flatten();
    let has_row = |name: &String| students().any(|student| student.contestant.as_ref() == Some(name));
    let unmatched = text::list(standings.standings.iter().map(|row| &row.name).filter(|name| !has_row(name)));
    if !unmatched.is_empty() {
        refuse!(
            "no row of {path} fits these submissions, which may be an absent student's, so no grade is written: {unmatched}. \
             Give each its student's id or name under [names], or list it under [house] or `exclude`, and run again. \
             If they are groups, {GROUPS_ARE_NEEDED}"
        );
    }
    let absent =
        text::list(students().filter(|student| student.contestant.is_none()).map(|student| &student.name));
    if !class.missing.is_empty() && !absent.is_empty() {
        refuse!(
            "no row of {path} fits these members of teams, so no grade is written: {}. They may be among those who \
             would get 0: {absent}. Correct their ids or names, or add a row for each",
            text::list(&class.missing)
        );
    }
    Ok(())
}

/// Without a roster, the run cannot tell a student's loose document from the organizer's.
fn refuse_skipped_submissions(class: &ClassMatch, manifest: &Manifest) -> Result<()> {
    let absent = || class.students.iter().flatten().filter(|student| student.contestant.is_none());
    for entry in manifest.skipped.iter().filter(|entry| entry.warning) {
        let stem = entry.name.rsplit_once('.').map_or(&*entry.name, |(stem, _)| stem);
        if let Some(student) = absent().find(|student| student.goes_by(stem)) {
            refuse!(
                "{:?} was skipped, but seems to be the submission of {:?}, so no grade is written; run again with the \
                 sheet as the `roster`, or list that file under `exclude`",
                entry.name,
                student.name
            );
        }
    }
    Ok(())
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
    let old = Sheet::read(out, &sheet.columns, sheet.encoding, &context.silent());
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
