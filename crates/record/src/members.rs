//! Which students a contestant stands for.

use std::collections::BTreeSet;

use referee_common::names::NormalName;

use crate::contestant::{Contestant, Member};
use crate::manifest::Manifest;
use crate::roster::Student;

impl Manifest {
    /// Whose submission it is, on the roster.
    pub fn students_of(&self, contestant: &str) -> impl Iterator<Item = &Student> {
        let students = self.roster.iter().flat_map(|roster| &roster.students);
        students.filter(move |student| student.contestant.as_deref() == Some(contestant))
    }

    /// The first of [`Manifest::students_of`].
    pub fn student(&self, contestant: &str) -> Option<&Student> {
        self.students_of(contestant).next()
    }

    /// Each student of a contestant, once: those on the roster, and then the other submitters that the download lists.
    /// If neither names anybody, the contestant is its own only member.
    pub fn members(&self, who: &Contestant) -> Vec<Member> {
        let students = Vec::from_iter(self.students_of(&who.name));
        let is_on_roster = |submitter: &Member| {
            let name = NormalName::of(&submitter.name);
            students.iter().any(|student| {
                submitter.identifiers().any(|word| word == student.id)
                    || NormalName::of(&student.name).is_same(&name)
            })
        };
        let member = |student: &&Student| Member {
            name: student.name.clone(),
            id: Some(student.id.clone()),
            email: None,
        };
        let mut members = Vec::from_iter(students.iter().map(member));
        if students.len() < who.submitters.len() {
            members.extend(who.submitters.iter().filter(|submitter| !is_on_roster(submitter)).cloned());
        }
        if members.is_empty() {
            members.push(Member { name: who.name.clone(), id: who.id.clone(), email: None });
        }
        members
    }

    /// Whether it is a team's entry, if only of a team of one.
    pub fn is_team(&self, who: &Contestant) -> bool {
        self.members(who).len() > 1 || self.students_of(&who.name).any(|student| student.team.is_some())
    }

    /// Its own id, and those of its members.
    pub fn ids<'a>(&'a self, who: &'a Contestant) -> impl Iterator<Item = &'a str> {
        let submitters = who.submitters.iter().flat_map(|member| member.id.iter().chain(&member.email));
        let students = self.students_of(&who.name).map(|student| &student.id);
        who.id.iter().chain(submitters).chain(students).map(String::as_str)
    }

    /// Every name, id, email address and team name on record that tells who a contestant is.
    pub fn identifiers<'a>(&'a self, who: &'a Contestant) -> BTreeSet<&'a str> {
        let mut words = BTreeSet::from([who.name.as_str()]);
        words.extend(who.id.as_deref());
        words.extend(who.download_name.as_deref());
        words.extend(who.submitters.iter().flat_map(Member::identifiers));
        for student in self.students_of(&who.name) {
            words.extend([student.id.as_str(), student.name.as_str()]);
            words.extend(student.team.as_deref());
        }
        words
    }

    /// Those on the roster who have no submission.
    pub fn absent(&self) -> impl Iterator<Item = &Student> {
        self.roster.iter().flat_map(|roster| &roster.students).filter(|student| student.contestant.is_none())
    }

    /// The id from the platform's download, or else that of its only student on the roster.
    pub fn id_of<'a>(&'a self, who: &'a Contestant) -> Option<&'a str> {
        who.id.as_deref().or_else(|| match Vec::from_iter(self.students_of(&who.name))[..] {
            [only] => Some(&only.id),
            _ => None,
        })
    }
}
