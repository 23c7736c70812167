//! Which rows of a sheet are whose submission. A match that is in doubt is an error that names the rows.

use referee_common::{Error, Result};
use referee_record::{Manifest, Student};

use super::Sheet;
use super::index::NameIndex;
use super::owner::Owner;

pub struct ClassMatch {
    /// For each row, its student with their contestant. A row of totals has none.
    pub students: Vec<Option<Student>>,
    /// The members of a team who are not in the sheet, though others of it are.
    pub missing: Vec<String>,
}

impl Sheet {
    /// Its students, each with their contestant.
    pub fn match_students(&self, manifest: &Manifest) -> Result<Vec<Student>> {
        Ok(self.match_class(manifest)?.students.into_iter().flatten().collect())
    }

    /// What the manifest's own roster says of a contestant counts too. House bots are nobody's.
    pub fn match_class(&self, manifest: &Manifest) -> Result<ClassMatch> {
        let owners = Vec::from_iter(manifest.contestants.iter().filter(|who| !who.house).map(|who| Owner {
            name: &who.name,
            id: who.id.as_deref(),
            download_name: who.download_name.as_deref(),
            submitters: &who.submitters,
            students: manifest.students_of(&who.name).collect(),
        }));
        let mut students = self.students.clone();
        let mut missing = Vec::new();
        for (owner, found) in owners.iter().zip(self.rows_of(&owners, manifest.layout)?) {
            for &row in &found.rows {
                if let Some(other) = students[row].contestant.replace(owner.name.into()) {
                    return Err(self.two_entries(row, &other, owner.name));
                }
            }
            missing.extend(found.missing);
        }
        self.refuse_misspelt_teams(&students)?;
        let unless_totals = |(student, is_totals): (Student, bool)| {
            Some(student).filter(|it| !is_totals || it.contestant.is_some())
        };
        Ok(ClassMatch {
            students: students.into_iter().zip(self.totals_rows()).map(unless_totals).collect(),
            missing,
        })
    }

    /// A team without an entry may be another spelling of a team that has one.
    fn refuse_misspelt_teams(&self, students: &[Student]) -> Result<()> {
        let mut with_entry = NameIndex::default();
        let teams = || students.iter().enumerate().filter_map(|(row, it)| Some((row, it.team.as_ref()?)));
        for (row, team) in teams().filter(|&(row, _)| students[row].contestant.is_some()) {
            with_entry.add(team, row);
        }
        for (row, team) in teams().filter(|&(row, _)| students[row].contestant.is_none()) {
            if let Some(&other) = with_entry.find(team).first() {
                let problem = format!(
                    "its team {team:?} has no entry, but that of row {} has almost the same name; write the two \
                     alike, or clearly differently",
                    self.rows[other].number
                );
                return Err(self.error_in(&self.rows[row], &problem));
            }
        }
        Ok(())
    }

    fn two_entries(&self, row: usize, one: &str, other: &str) -> Error {
        let problem = match &self.students[row].team {
            Some(team) => format!(
                "the team {team:?} has two entries, {one:?} and {other:?}; exclude one of them. If that column does \
                 not hold teams, add --team-column \"\" to `grades`, or team = \"\" to the tournament's `roster`"
            ),
            None => format!("it fits both {one:?} and {other:?}; exclude one of them"),
        };
        self.error_in(&self.rows[row], &problem)
    }
}
