//! Finding the rows of one submission: those of its team, or of its students.

use referee_common::{Error, Result};
use referee_record::{LayoutKind, Member, Student};

use super::Sheet;
use super::index::{RowIndex, Rows};
use super::person::{Person, PersonFinder};

/// What is known of whose a submission is.
pub struct Owner<'a> {
    /// Its name in the results.
    pub name: &'a str,
    pub id: Option<&'a str>,
    pub download_name: Option<&'a str>,
    pub submitters: &'a [Member],
    /// Its students on the roster of a finished run.
    pub students: Vec<&'a Student>,
}

#[derive(Default)]
pub struct OwnerRows {
    pub rows: Rows,
    /// Whether they are a team of the sheet.
    pub is_team: bool,
    /// The names of its students who are not in the sheet.
    pub missing: Vec<String>,
}

impl Sheet {
    /// The rows of each owner. Two owners may get the same.
    pub fn rows_of(&self, owners: &[Owner], layout: LayoutKind) -> Result<Vec<OwnerRows>> {
        let index = RowIndex::of(self);
        let finder = PersonFinder { sheet: self, index: &index };
        // Under anonymous marking, all entries have one name, such as "Participant".
        let is_anonymous = owners.len() > 1 && owners.iter().all(|it| it.own_name() == owners[0].own_name());
        let claims = Vec::from_iter(owners.iter().map(|owner| Claims::of(owner, is_anonymous)));
        let matcher = Matcher {
            uses_download_ids: finder.knows_ids_of(claims.iter().map(|it| &it.itself)),
            uses_submitter_ids: finder.knows_ids_of(claims.iter().flat_map(|it| &it.submitters)),
            uses_roster_ids: finder.knows_ids_of(claims.iter().flat_map(|it| &it.students)),
            finder,
            layout,
        };
        owners.iter().zip(&claims).map(|(owner, claims)| matcher.rows_of(owner, claims)).collect()
    }
}

impl<'a> Owner<'a> {
    /// The name that it came with.
    fn own_name(&self) -> &'a str {
        self.download_name.unwrap_or(self.name)
    }

    /// Whether its name may be any word for a student: a file's name, a username, or one given under `[names]`.
    fn is_named_freely(&self) -> bool {
        let has_only_a_name = self.submitters.is_empty() && self.id.is_none_or(|id| id == self.name);
        has_only_a_name || self.download_name.is_some()
    }
}

/// The people whom an owner may stand for.
struct Claims<'a> {
    itself: Person<'a>,
    submitters: Vec<Person<'a>>,
    students: Vec<Person<'a>>,
}

impl<'a> Claims<'a> {
    fn of(owner: &Owner<'a>, is_anonymous: bool) -> Claims<'a> {
        let has_name = !is_anonymous && owner.id != Some(owner.own_name());
        let names = if has_name { vec![owner.name, owner.own_name()] } else { Vec::new() };
        let submitter = |member: &'a Member| Person {
            email: member.email.as_deref(),
            ..Person::new(&member.name, member.id.as_deref(), vec![&member.name])
        };
        let student =
            |student: &&'a Student| Person::new(&student.name, Some(&student.id), vec![&student.name]);
        Claims {
            itself: Person::new(owner.name, owner.id, names),
            submitters: owner.submitters.iter().map(submitter).collect(),
            students: owner.students.iter().map(student).collect(),
        }
    }
}

struct Matcher<'a> {
    finder: PersonFinder<'a>,
    layout: LayoutKind,
    uses_download_ids: bool,
    uses_submitter_ids: bool,
    uses_roster_ids: bool,
}

impl Matcher<'_> {
    /// The team of its name, or else its students with their teams.
    fn rows_of(&self, owner: &Owner, claims: &Claims) -> Result<OwnerRows> {
        let mut found = match self.named_team(owner, claims)? {
            Some(team) => OwnerRows { rows: team, ..OwnerRows::default() },
            None => self.students(owner, claims)?,
        };
        match self.finder.index.teams_of(&found.rows)[..] {
            [] => {}
            [team] => {
                found.rows.extend(team);
                found.is_team = true;
            }
            [one, other, ..] => {
                let cure = "its students are in different teams; correct the sheet";
                return Err(self.doubt(owner, one, other, cure));
            }
        }
        Ok(found)
    }

    fn named_team(&self, owner: &Owner, claims: &Claims) -> Result<Option<Rows>> {
        let index = self.finder.index;
        let mut with_name = [owner.name, owner.own_name()].into_iter().map(|name| index.teams.find(name));
        let Some(rows) = with_name.find(|rows| !rows.is_empty()) else { return Ok(None) };
        // On Canvas a group has the id of one member. On Moodle its id is its own, and says nothing about a row.
        let mut members = match (self.layout, owner.id) {
            (LayoutKind::Canvas, Some(id)) => index.with_id(id),
            (_, None) if owner.submitters.is_empty() => {
                self.named_row(owner).unwrap_or_default().into_iter().collect()
            }
            _ => Rows::new(),
        };
        // A student may have the name of a team. A row without a name does not show that.
        let students = &self.finder.sheet.students;
        if let Ok(Some(row)) = self.finder.find(&claims.itself, true)
            && students[row].name != students[row].id
            && !(self.layout == LayoutKind::Moodle && claims.itself.names.is_empty())
        {
            members.insert(row);
        }
        let mut teams = index.teams_of(&rows);
        if !members.is_empty() {
            teams.retain(|team| !team.is_disjoint(&members));
        }
        match teams[..] {
            [team] => Ok(Some(team.clone())),
            [] => {
                let cure = "its name is that of a team, but it also fits a student outside that team; correct the \
                            sheet, or rename the team";
                Err(self.doubt(owner, &members, &rows, cure))
            }
            [one, other, ..] => {
                let cure =
                    "two teams have almost its name; under [names], give it the exact name of its team";
                Err(self.doubt(owner, one, other, cure))
            }
        }
    }

    /// The students that the roster or the download lists for it, or else the one whose id or name it has.
    fn students(&self, owner: &Owner, claims: &Claims) -> Result<OwnerRows> {
        let alone = match self.finder.find(&claims.itself, self.uses_download_ids) {
            Ok(Some(row)) if owner.id.is_some() => Ok(Some(row)),
            other => self.named_row(owner).and_then(|named| named.map_or(other, |row| Ok(Some(row)))),
        };
        let has_own_id = owner.id.is_some() && claims.students.len() <= 1;
        match alone {
            Ok(Some(row)) if has_own_id || (claims.students.is_empty() && claims.submitters.is_empty()) => {
                return Ok(OwnerRows { rows: Rows::from([row]), ..OwnerRows::default() });
            }
            // The roster's name for it would only find a namesake.
            Ok(None) if has_own_id && self.uses_download_ids && claims.submitters.is_empty() => {
                return Ok(OwnerRows::default());
            }
            _ => {}
        }
        let on_roster = self.find_all(&claims.students, self.uses_roster_ids)?;
        let submitters = self.find_all(&claims.submitters, self.uses_submitter_ids)?;
        let rows = &on_roster.rows | &submitters.rows;
        if rows.is_empty() {
            return Ok(OwnerRows { rows: Rows::from_iter(alone?), ..OwnerRows::default() });
        }
        // The two lists may name one student differently, so either may have found them.
        let is_whole = rows.len() >= claims.students.len().max(claims.submitters.len());
        let missing = if is_whole { Vec::new() } else { [on_roster.missing, submitters.missing].concat() };
        Ok(OwnerRows { rows, missing, is_team: false })
    }

    fn find_all(&self, people: &[Person], uses_their_ids: bool) -> Result<OwnerRows> {
        let mut found = OwnerRows::default();
        for person in people {
            match self.finder.find(person, uses_their_ids)? {
                Some(row) => _ = found.rows.insert(row),
                None => found.missing.push(person.shown.into()),
            }
        }
        Ok(found)
    }

    /// The row whose id or name the organizer has given it for a name. An id goes first.
    fn named_row(&self, owner: &Owner) -> Result<Option<usize>> {
        if !owner.is_named_freely() {
            return Ok(None);
        }
        let index = self.finder.index;
        let with_id = index.with_id(owner.name);
        self.finder.only(&if with_id.is_empty() { index.names.find(owner.name) } else { with_id }, owner.name)
    }

    fn doubt(&self, owner: &Owner, one: &Rows, other: &Rows, cure: &str) -> Error {
        let sheet = self.finder.sheet;
        let first_row = |rows: &Rows| &sheet.rows[rows.first().copied().unwrap_or_default()];
        let problem = format!("it and row {} both fit {:?}: {cure}", first_row(other).number, owner.name);
        sheet.error_in(first_row(one), &problem)
    }
}
