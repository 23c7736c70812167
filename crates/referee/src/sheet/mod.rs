//! A class's sheet: a plain roster, or what a platform exports. Enter at [`Sheet::read`].

mod cells;
mod fill;
mod index;
mod matching;
mod owner;
mod person;
mod platforms;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Decoded, Error, LocalEncoding, Reading, Result, files, refuse, text};
use referee_record::Student;

use cells::SheetRow;
pub use fill::is_excused;
pub use matching::ClassMatch;
pub use owner::Owner;
pub use person::GROUPS_ARE_NEEDED;
pub use platforms::SheetColumns;
use platforms::SheetLayout;

const MAX_MIB: u64 = 16;
const MAX_ROWS: usize = 100_000;
/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 20;
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub struct Sheet {
    pub path: PathBuf,
    bytes: Vec<u8>,
    pub encoding: LocalEncoding,
    pub columns: SheetColumns,
    text: String,
    separator: char,
    headings: SheetRow,
    /// The rows between the headings and the first student.
    subheadings: Vec<SheetRow>,
    /// A student for each, in the same order.
    rows: Vec<SheetRow>,
    /// None of them has a contestant yet.
    pub students: Vec<Student>,
    layout: SheetLayout,
}

impl Sheet {
    pub fn read(
        path: &Path,
        columns: &SheetColumns,
        encoding: LocalEncoding,
        context: &Context,
    ) -> Result<Sheet> {
        let bytes = files::read_at_most(path, MAX_MIB, "a sheet")?;
        let shown = path.display().to_string();
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            refuse!("{shown} is a spreadsheet's own file; save it as CSV");
        }
        let Decoded { text, reading } = encoding.decode(&bytes);
        match encoding.remark(&shown, reading) {
            Some(remark) if reading == Reading::Misfit => refuse!("{remark}"),
            Some(remark) => context.warn(remark),
            None => {}
        }
        let Some((separator, title_rows, layout)) = find_headings(&text, columns) else {
            let first_row = text::shorten(text.trim_start().lines().next().unwrap_or(""), 100);
            let named = [&columns.id, &columns.name, &columns.team].into_iter().flatten();
            let named =
                text::list(named.filter(|heading| !heading.is_empty()).map(|heading| format!("{heading:?}")));
            if !named.is_empty() {
                refuse!(
                    "{shown} has no row of headings with {named} and a column of ids; its first row is {first_row:?}"
                );
            }
            refuse!(
                "{shown} has no row of headings with `id` and `name`, and is not Moodle's grading worksheet, \
                 Canvas's gradebook, or the sheet of Blackboard, Brightspace or GitHub Classroom; its first row is {first_row:?}. Name its column of ids with \
                 --id-column, or for a roster with roster = {{ file = \"FILE\", id = \"HEADING\" }}"
            );
        };
        let mut rows = Vec::from_iter(cells::rows(&text, separator).skip(title_rows).take(MAX_ROWS + 1));
        if rows.len() > MAX_ROWS {
            refuse!("{shown} has over {MAX_ROWS} rows, the limit for a sheet");
        }
        let headings = rows.remove(0);
        rows.retain(|row| !row.values().eq(headings.values()));
        let is_subheading = |row: &&SheetRow| layout.has_subheadings && row.value(layout.id).is_empty();
        let subheadings = rows.drain(..rows.iter().take(2).take_while(is_subheading).count()).collect();
        let students = Vec::new();
        let mut sheet = Sheet {
            path: path.into(),
            bytes,
            encoding,
            columns: columns.clone(),
            text,
            separator,
            headings,
            subheadings,
            rows,
            students,
            layout,
        };
        sheet.students = sheet.read_students()?;
        Ok(sheet)
    }

    pub fn hash(&self) -> String {
        blake3::hash(&self.bytes).to_hex()[..16].into()
    }

    /// The heading of its column of teams.
    pub fn team_heading(&self) -> Option<&str> {
        Some(self.headings.value(self.layout.team?))
    }

    fn error_in(&self, row: &SheetRow, problem: &str) -> Error {
        Error::Input(format!("{}, row {}: {}", self.path.display(), row.number, text::plain(problem)))
    }

    fn read_students(&self) -> Result<Vec<Student>> {
        if self.rows.is_empty() {
            refuse!("{} has headings, but no student", self.path.display());
        }
        let mut students: Vec<Student> = Vec::new();
        let mut seen = BTreeMap::new();
        for (index, row) in self.rows.iter().enumerate() {
            let student = self.student_in(row).map_err(|problem| self.error_in(row, &problem))?;
            for (what, word) in [("id", Some(&student.id)), ("alias", student.alias.as_ref())] {
                let Some(word) = word else { continue };
                let Some(earlier) = seen.insert((what, word.clone()), index) else { continue };
                let is_teams_alias =
                    what == "alias" && student.team.is_some() && students[earlier].team == student.team;
                if !is_teams_alias {
                    let earlier = self.rows[earlier].number;
                    return Err(
                        self.error_in(row, &format!("its {what} {word:?} is also that of row {earlier}"))
                    );
                }
            }
            students.push(student);
        }
        Ok(students)
    }

    fn student_in(&self, row: &SheetRow) -> Result<Student, String> {
        let layout = &self.layout;
        if row.length > self.headings.cell_count() {
            return Err(format!(
                "it has more cells than the headings; a cell with {:?} needs quotes",
                self.separator
            ));
        }
        let is_unclosed = |column: usize| {
            let written = self.text[row.span(column)].trim_end();
            written.starts_with('"') && (written.matches('"').count() % 2 == 1 || !written.ends_with('"'))
        };
        if (0..row.length).any(is_unclosed) {
            return Err("a quote in it is not closed".into());
        }
        let id = layout.id_in(row)?;
        // A note below the table is no student.
        if row.length == 1 && !layout.allows_bare_ids && layout.id_prefix.is_none() && !layout.name.is_empty()
        {
            return Err(format!("it has only {id:?}, and no name"));
        }
        let name = layout.name_in(row);
        let filled =
            |column: Option<usize>| Some(row.value(column?).to_owned()).filter(|value| !value.is_empty());
        let other_ids = layout.other_ids.iter().map(|&column| layout.bare_id(row.value(column)));
        Ok(Student {
            id: id.into(),
            name: if name.is_empty() { id.into() } else { name },
            other_ids: other_ids.filter(|id| !id.is_empty()).map(String::from).collect(),
            alias: filled(layout.alias),
            team: filled(layout.team),
            contestant: None,
        })
    }

    /// For each row, whether it looks like one of totals or averages: it has a word for an id, and either has no
    /// name, or comes after all the rows whose ids are numbers.
    fn totals_rows(&self) -> Vec<bool> {
        let is_word = |id: &str| !id.contains(|c: char| c.is_ascii_digit() || c == '@');
        let is_number = |id: &str| id.bytes().all(|byte| byte.is_ascii_digit());
        let words_at_end = self.students.iter().rev().take_while(|student| is_word(&student.id)).count();
        let table = &self.students[..self.students.len() - words_at_end];
        let is_numbered = table.len() > words_at_end && table.iter().all(|student| is_number(&student.id));
        let has_names = self.rows.iter().any(|row| !self.layout.name_in(row).is_empty());
        let is_totals = |(index, row): (usize, &SheetRow)| {
            let lacks_name = has_names && !self.layout.allows_bare_ids && self.layout.name_in(row).is_empty();
            let is_below_numbers = is_numbered && index >= table.len();
            is_word(&self.students[index].id) && (lacks_name || is_below_numbers)
        };
        self.rows.iter().enumerate().map(is_totals).collect()
    }
}

/// The separator, the number of rows above the headings, and what the headings say. The separator that gives
/// the most headings is taken.
fn find_headings(text: &str, columns: &SheetColumns) -> Option<(char, usize, SheetLayout)> {
    let with = |separator| {
        let top = Vec::from_iter(cells::rows(text, separator).take(MAX_TITLE_ROWS + 2));
        let (above, layout) =
            (0..top.len()).find_map(|at| Some((at, SheetLayout::of(&top[at], top.get(at + 1), columns)?)))?;
        Some((top[above].length, (separator, above, layout)))
    };
    SEPARATORS
        .into_iter()
        .rev()
        .filter_map(with)
        .max_by_key(|(headings, _)| *headings)
        .map(|(_, found)| found)
}
