//! Which row of a sheet is whose submission.

use referee_common::Result;
use referee_record::{Contestant, Manifest, Student};

use super::Sheet;

impl Sheet {
    /// Its students, each with their contestant: by id, or else by exact name. An entry may be named by an id, and
    /// what the manifest's own roster says of a contestant counts too. House bots are nobody's.
    pub fn match_students(&self, manifest: &Manifest) -> Result<Vec<Student>> {
        let mut students = self.students.clone();
        let mut unmatched = Vec::from_iter(manifest.contestants.iter().filter(|who| !who.house));
        let known = |who: &Contestant| manifest.student(&who.name);
        type Test<'a> = &'a dyn Fn(&Contestant, &Student) -> bool;
        let tests: [Test; 3] = [
            &|who, student| who.id.as_ref().unwrap_or(&who.name) == &student.id,
            &|who, student| known(who).is_some_and(|known| known.id == student.id),
            &|who, student| {
                who.name == student.name || known(who).is_some_and(|known| known.name == student.name)
            },
        ];
        for test in tests {
            let free =
                Vec::from_iter((0..students.len()).filter(|&index| students[index].contestant.is_none()));
            for who in std::mem::take(&mut unmatched) {
                match Vec::from_iter(free.iter().copied().filter(|&index| test(who, &students[index])))[..] {
                    [] => unmatched.push(who),
                    [index] => {
                        if let Some(other) = students[index].contestant.replace(who.name.clone()) {
                            let problem =
                                format!("it fits both {other:?} and {:?}; exclude one of them", who.name);
                            return Err(self.error_in(&self.rows[index], &problem));
                        }
                    }
                    [first, second, ..] => {
                        let problem = format!(
                            "it and row {} both fit {:?}; under [names], give that entry its id for a name",
                            self.rows[first].number, who.name
                        );
                        return Err(self.error_in(&self.rows[second], &problem));
                    }
                }
            }
        }
        Ok(students)
    }
}
