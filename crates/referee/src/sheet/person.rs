//! Finding one student's row. An id counts only if the name does not contradict it.

use referee_common::Error;
use referee_common::names::NormalName;

use super::Sheet;
use super::index::{RowIndex, Rows};

/// What is known of one student.
pub struct Person<'a> {
    /// What messages call them.
    pub shown: &'a str,
    pub id: Option<&'a str>,
    pub email: Option<&'a str>,
    pub names: Vec<&'a str>,
}

impl<'a> Person<'a> {
    /// A name that only repeats the id says nothing more, and is dropped.
    pub fn new(shown: &'a str, id: Option<&'a str>, mut names: Vec<&'a str>) -> Person<'a> {
        names.retain(|&name| Some(name) != id);
        Person { shown, id, email: None, names }
    }
}

pub struct PersonFinder<'a> {
    pub sheet: &'a Sheet,
    pub index: &'a RowIndex,
}

impl PersonFinder<'_> {
    /// Whether the sheet is seen to use the ids that these people have.
    pub fn knows_ids_of<'p>(&self, mut people: impl Iterator<Item = &'p Person<'p>>) -> bool {
        people.any(|person| self.with_id(person).into_iter().any(|row| self.agrees(person, row)))
    }

    /// Their row, or `None` if they are not in the sheet. An error says what is in doubt.
    /// If the sheet `uses_their_ids`, a namesake with another id is somebody else.
    pub fn find(&self, person: &Person, uses_their_ids: bool) -> Result<Option<usize>, Error> {
        let with_id = self.with_id(person);
        let Some(&first) = with_id.first() else {
            let is_somebody_else = uses_their_ids && person.id.is_some();
            return if is_somebody_else {
                Ok(None)
            } else {
                self.only(&self.with_name(person), person.shown)
            };
        };
        let agreeing = Rows::from_iter(with_id.into_iter().filter(|&row| self.agrees(person, row)));
        if agreeing.is_empty() {
            return Err(self.contradiction(person, first));
        }
        self.only(&agreeing, person.shown)
    }

    /// The one row among those that fit a name, if there is any.
    pub fn only(&self, rows: &Rows, shown: &str) -> Result<Option<usize>, Error> {
        let mut rows = rows.iter().copied();
        match (rows.next(), rows.next()) {
            (Some(first), Some(second)) => {
                let other = self.sheet.rows[first].number;
                let problem = format!(
                    "it and row {other} both fit {shown:?}; under [names], give that entry its id for a name"
                );
                Err(self.sheet.error_in(&self.sheet.rows[second], &problem))
            }
            (only, _) => Ok(only),
        }
    }

    fn with_id(&self, person: &Person) -> Rows {
        person.id.iter().chain(&person.email).flat_map(|id| self.index.with_id(id)).collect()
    }

    fn with_name(&self, person: &Person) -> Rows {
        person
            .names
            .iter()
            .map(|name| self.index.names.find(name))
            .find(|rows| !rows.is_empty())
            .unwrap_or_default()
    }

    /// Whether nothing speaks against this row, which has their id. One side may lack a middle name, unless
    /// the name is that of another row.
    fn agrees(&self, person: &Person, row: usize) -> bool {
        let student = &self.sheet.students[row];
        let in_sheet = NormalName::of(&student.name);
        let is_shortened = |name: &&str| {
            let name = NormalName::of(name);
            in_sheet.is_part_of(&name) || (name.word_count() > 1 && name.is_part_of(&in_sheet))
        };
        let with_name = self.with_name(person);
        person.names.is_empty()
            || person
                .names
                .iter()
                .any(|name| *name == student.name || NormalName::of(name).is_same(&in_sheet))
            || (with_name.is_empty() && (student.name == student.id || person.names.iter().any(is_shortened)))
    }

    fn contradiction(&self, person: &Person, row: usize) -> Error {
        let shown = person.shown;
        let problem = match self.with_name(person).first() {
            Some(&other) => format!(
                "it has the id of {shown:?}, but row {} has that name; correct the sheet, or under [names] give that \
                 entry the id of its row for a name",
                self.sheet.rows[other].number
            ),
            None => format!(
                "it has the id of {shown:?}, but the name {:?}. If that is the same student, write {shown:?} in that \
                 row, and run again. If the entry is a group's, {GROUPS_ARE_NEEDED}",
                self.sheet.students[row].name
            ),
        };
        self.sheet.error_in(&self.sheet.rows[row], &problem)
    }
}

pub const GROUPS_ARE_NEEDED: &str = "the sheet or the tournament's `roster` needs a column `team` or `group`: \
    on Canvas, run again with the group set's CSV as the roster; name a column of another heading with --team-column, \
    or with `team` in the `roster`";
