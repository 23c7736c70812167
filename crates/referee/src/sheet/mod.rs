//! A class's sheet: a plain roster, or what Moodle, Canvas or Blackboard exports. Enter at [`Sheet::read`].

mod cells;
mod fill;
mod matching;
mod platforms;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use referee_common::{Context, Decoded, Error, LocalEncoding, Reading, Result, files, refuse, text};
use referee_record::Student;

use cells::SheetRow;
use platforms::SheetLayout;

const MAX_MIB: u64 = 16;
/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 20;
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub struct Sheet {
    pub path: PathBuf,
    bytes: Vec<u8>,
    pub encoding: LocalEncoding,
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
    pub fn read(path: &Path, encoding: LocalEncoding, context: &Context) -> Result<Sheet> {
        let (bytes, shown) = (files::read_at_most(path, MAX_MIB, "a sheet")?, path.display().to_string());
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            refuse!("{shown} is a spreadsheet's own file; save it as CSV");
        }
        let Decoded { text, reading } = encoding.decode(&bytes);
        match encoding.remark(&shown, reading) {
            Some(remark) if reading == Reading::Misfit => refuse!("{remark}"),
            Some(remark) => context.warn(remark),
            None => {}
        }
        let Some((separator, title_rows, layout)) = find_headings(&text) else {
            refuse!(
                "{shown} has no row of headings with `id` and `name`, and is not Moodle's grading worksheet, \
                 Canvas's gradebook or Blackboard's; its first row is {:?}",
                text::shorten(text.trim_start().lines().next().unwrap_or(""), 100)
            );
        };
        let mut rows = Vec::from_iter(cells::rows(&text, separator).skip(title_rows));
        let headings = rows.remove(0);
        rows.retain(|row| !row.values().eq(headings.values()));
        let is_subheading = |row: &&SheetRow| layout.has_subheadings && row.value(layout.id).is_empty();
        let subheadings = rows.drain(..rows.iter().take(2).take_while(is_subheading).count()).collect();
        let students = Vec::new();
        let mut sheet = Sheet {
            path: path.into(),
            bytes,
            encoding,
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

    fn error_in(&self, row: &SheetRow, problem: &str) -> Error {
        Error::Input(format!("{}, row {}: {}", self.path.display(), row.number, text::plain(problem)))
    }

    fn read_students(&self) -> Result<Vec<Student>> {
        if self.rows.is_empty() {
            refuse!("{} has headings, but no student", self.path.display());
        }
        let (mut students, mut seen) = (Vec::new(), BTreeMap::new());
        for row in &self.rows {
            let student = self.student_in(row).map_err(|problem| self.error_in(row, &problem))?;
            for (what, word) in [("id", Some(&student.id)), ("alias", student.alias.as_ref())] {
                if let Some(word) = word
                    && let Some(earlier) = seen.insert((what, word.clone()), row.number)
                {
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
        if row.length() > self.headings.cells.len() {
            return Err(format!(
                "it has more cells than the headings; a cell with {:?} needs quotes",
                self.separator
            ));
        }
        let is_unclosed = |cell: &cells::SheetCell| {
            let written = self.text[cell.span.clone()].trim_end();
            written.starts_with('"') && (written.matches('"').count() % 2 == 1 || !written.ends_with('"'))
        };
        if row.cells.iter().any(is_unclosed) {
            return Err("a quote in it is not closed".into());
        }
        let id = layout.id_in(row)?;
        let name = Vec::from_iter(layout.name.iter().map(|&column| row.value(column)))
            .join(" ")
            .replace('\u{A0}', " ");
        // A note below the table is no student.
        if row.length() == 1 && layout.id_prefix.is_none() && !layout.name.is_empty() {
            return Err(format!("it has only {id:?}, and no name"));
        }
        Ok(Student {
            id: id.into(),
            name: Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(id).into(),
            alias: layout.alias.map(|column| row.value(column).to_owned()).filter(|alias| !alias.is_empty()),
            contestant: None,
        })
    }
}

/// The separator, the number of rows above the headings, and what the headings say. The separator that gives
/// the most headings is taken.
fn find_headings(text: &str) -> Option<(char, usize, SheetLayout)> {
    let with = |separator| {
        let top = Vec::from_iter(cells::rows(text, separator).take(MAX_TITLE_ROWS + 2));
        let (above, layout) =
            (0..top.len()).find_map(|at| Some((at, SheetLayout::of(&top[at], top.get(at + 1))?)))?;
        Some((top[above].length(), (separator, above, layout)))
    };
    SEPARATORS
        .into_iter()
        .rev()
        .filter_map(with)
        .max_by_key(|(headings, _)| *headings)
        .map(|(_, found)| found)
}
