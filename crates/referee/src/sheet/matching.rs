//! Which row of a sheet is whose submission.

use referee_common::Result;
use referee_record::{Contestant, Manifest, Student};

use super::Sheet;

/// The rows so far, and the contestants that have none yet.
struct Matching<'a> {
    sheet: &'a Sheet,
    students: Vec<Student>,
    unmatched: Vec<&'a Contestant>,
}

impl Sheet {
    /// Its students, each with their contestant: by id, or else by exact name. An entry may be named by an id, and
    /// what the manifest's own roster says of a contestant counts too. House bots are nobody's.
    pub fn match_students(&self, manifest: &Manifest) -> Result<Vec<Student>> {
        let contestants = || manifest.contestants.iter().filter(|who| !who.house);
        let known = |who: &Contestant| manifest.student(&who.name);
        let mut matching =
            Matching { sheet: self, students: self.students.clone(), unmatched: contestants().collect() };
        matching.pair(|who, student| who.id.as_ref() == Some(&student.id))?;
        matching.refuse_contradicting_names()?;
        // Once the sheet is seen to use the download's ids, a namesake with another id is somebody else.
        let uses_their_ids = matching.students.iter().any(|student| student.contestant.is_some());
        matching.pair(|who, student| {
            who.name == student.id || known(who).is_some_and(|known| known.id == student.id)
        })?;
        matching.pair(|who, student| {
            let is_named =
                who.name == student.name || known(who).is_some_and(|known| known.name == student.name);
            is_named && !(uses_their_ids && who.id.is_some())
        })?;
        Ok(matching.students)
    }
}

impl Matching<'_> {
    /// Gives each contestant the one free row that `fits`.
    fn pair(&mut self, fits: impl Fn(&Contestant, &Student) -> bool) -> Result<()> {
        let Matching { sheet, students, unmatched } = self;
        let free = Vec::from_iter((0..students.len()).filter(|&index| students[index].contestant.is_none()));
        for who in std::mem::take(unmatched) {
            match Vec::from_iter(free.iter().copied().filter(|&index| fits(who, &students[index])))[..] {
                [] => unmatched.push(who),
                [index] => {
                    if let Some(other) = students[index].contestant.replace(who.name.clone()) {
                        let problem =
                            format!("it fits both {other:?} and {:?}; exclude one of them", who.name);
                        return Err(sheet.error_in(&sheet.rows[index], &problem));
                    }
                }
                [first, second, ..] => {
                    let (other, name) = (sheet.rows[first].number, &who.name);
                    let problem = format!(
                        "it and row {other} both fit {name:?}; under [names], give that entry its id for a name"
                    );
                    return Err(sheet.error_in(&sheet.rows[second], &problem));
                }
            }
        }
        Ok(())
    }

    /// A sheet's own numbering may meet the platform's by chance.
    fn refuse_contradicting_names(&self) -> Result<()> {
        for (row, student) in self.sheet.rows.iter().zip(&self.students) {
            let Some(name) = student.contestant.as_ref().filter(|&name| *name != student.name) else {
                continue;
            };
            if let Some(other) = self.students.iter().position(|other| other.name == *name) {
                let other = self.sheet.rows[other].number;
                return Err(self
                    .sheet
                    .error_in(row, &format!("it has the id of {name:?}, but row {other} has that name")));
            }
        }
        Ok(())
    }
}
