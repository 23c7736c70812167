//! Looking up the rows of a sheet by id, by name and by team.

use std::collections::{BTreeMap, BTreeSet};

use referee_common::names::{NormalName, composed};

use super::Sheet;

/// Positions among the students of a sheet.
pub type Rows = BTreeSet<usize>;

/// The rows under each name.
#[derive(Default)]
pub struct NameIndex {
    exact: BTreeMap<String, Rows>,
    by_spelling: BTreeMap<String, Rows>,
}

impl NameIndex {
    pub fn add(&mut self, name: &str, row: usize) {
        self.exact.entry(composed(name)).or_default().insert(row);
        for spelling in NormalName::of(name).spellings() {
            self.by_spelling.entry(spelling).or_default().insert(row);
        }
    }

    /// The rows that have this name letter for letter, or else those that have it in its normal form.
    pub fn find(&self, name: &str) -> Rows {
        self.exact.get(&composed(name)).cloned().unwrap_or_else(|| {
            let name = NormalName::of(name);
            name.spellings()
                .filter_map(|spelling| self.by_spelling.get(&spelling))
                .flatten()
                .copied()
                .collect()
        })
    }
}

#[derive(Default)]
pub struct RowIndex {
    ids: BTreeMap<String, Rows>,
    pub names: NameIndex,
    pub teams: NameIndex,
    /// The rows of each team, under its name without letter case or extra spaces.
    members: BTreeMap<String, Rows>,
    /// For each row, its key in `members`.
    team_keys: Vec<Option<String>>,
}

impl RowIndex {
    pub fn of(sheet: &Sheet) -> RowIndex {
        let mut index = RowIndex::default();
        for (at, student) in sheet.students.iter().enumerate() {
            for id in student.other_ids.iter().chain([&student.id]) {
                index.ids.entry(id_key(id)).or_default().insert(at);
            }
            index.names.add(&student.name, at);
            let key = student.team.as_deref().map(team_key);
            if let (Some(team), Some(key)) = (&student.team, &key) {
                index.teams.add(team, at);
                index.members.entry(key.clone()).or_default().insert(at);
            }
            index.team_keys.push(key);
        }
        index
    }

    /// The rows that have this id in any of their columns of ids.
    pub fn with_id(&self, id: &str) -> Rows {
        self.ids.get(&id_key(id)).cloned().unwrap_or_default()
    }

    /// The teams that these rows are in, each with all its rows.
    pub fn teams_of(&self, rows: &Rows) -> Vec<&Rows> {
        let keys = BTreeSet::from_iter(rows.iter().filter_map(|&row| self.team_keys[row].as_ref()));
        keys.into_iter().map(|key| &self.members[key]).collect()
    }
}

/// Letter case counts in an id, but not in an email address.
fn id_key(id: &str) -> String {
    if id.contains('@') { id.to_lowercase() } else { composed(id) }
}

fn team_key(team: &str) -> String {
    Vec::from_iter(composed(team).to_lowercase().split_whitespace()).join(" ")
}
