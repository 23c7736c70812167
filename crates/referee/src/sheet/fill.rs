//! A copy of a sheet with one column filled, and every other byte as it was.

use referee_common::{Result, refuse, text};

use super::Sheet;

/// What a sheet has in place of a grade for a student who need not hand in.
const EXCUSED: [&str; 4] = ["EX", "Excused", "Exempt", "N/A"];

const FULL_MARKS: [&str; 6] =
    ["Maximum Grade", "Maximum", "Max", "Max Points", "Full marks", "Points Possible"];

pub fn is_excused(cell: &str) -> bool {
    EXCUSED.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

impl Sheet {
    /// The column with this heading, in any case. What a platform adds to one may be left out.
    pub fn column(&self, heading: &str) -> Result<usize> {
        let path = self.path.display();
        let find = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..self.headings.length).filter(|&at| test(self.headings.value(at))))
        };
        let wanted = heading.trim().to_lowercase();
        let mut found = find(&|own| own.to_lowercase() == wanted);
        if found.is_empty() {
            found = find(&|own| {
                own.to_lowercase().strip_prefix(&wanted).is_some_and(|rest| {
                    [" (", " [", " <", " points grade"].iter().any(|added| rest.starts_with(added))
                })
            });
        }
        let list = |columns: &[usize]| {
            text::list(columns.iter().map(|&at| format!("{:?}", self.headings.value(at))))
        };
        match found[..] {
            [column] if self.is_fixed(column) => {
                refuse!("the column {heading:?} of {path} is not for grades; name the column for the grades")
            }
            [column] => Ok(column),
            [] => refuse!("{path} has no column {heading:?}; it has {}", list(&find(&|own| !own.is_empty()))),
            _ => refuse!("in {path}, {heading:?} may be any of {}; give the whole heading", list(&found)),
        }
    }

    fn is_fixed(&self, column: usize) -> bool {
        let is_read_only = self.subheadings.iter().any(|row| row.value(column) == "(read only)");
        self.layout.identifies(column) || self.holds_full_marks(column) || is_read_only
    }

    /// In Moodle's worksheet the heading is in any language. There the full marks are one number in every row, and
    /// follow the grades, which may all be equal too.
    fn holds_full_marks(&self, column: usize) -> bool {
        let is_one_number = |column: usize| {
            let first = self.rows[0].value(column);
            first.replace(',', ".").parse::<f64>().is_ok() && self.values(column).all(|value| value == first)
        };
        FULL_MARKS.iter().any(|heading| heading.eq_ignore_ascii_case(self.headings.value(column)))
            || (self.layout.id_prefix.is_some() && is_one_number(column) && !is_one_number(column + 1))
    }

    /// What a column holds, for each student.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.value(column))
    }

    /// Whether the two have the same headings and students.
    pub fn is_of_same_class(&self, other: &Sheet) -> bool {
        self.headings.values().eq(other.headings.values()) && self.students == other.students
    }

    /// The full marks of a column, if the sheet gives them.
    pub fn stated_maximum(&self, column: usize) -> Option<f64> {
        let heading = self.headings.value(column);
        let in_heading = heading.split_once("Total Pts: ").or(heading.split_once("MaxPoints:"));
        let in_heading = in_heading.and_then(|(_, rest)| rest.split([' ', ']', '>']).next());
        let in_subheading = self.subheadings.last().map(|row| row.value(column));
        // In Moodle's worksheet, it follows the grade.
        let beside = self.layout.id_prefix.as_ref().map(|_| self.rows[0].value(column + 1));
        in_heading.or(in_subheading).or(beside)?.replace(',', ".").parse().ok()
    }

    /// `numbers` has one for each row, or `None` to leave its cell. A fraction gets a comma if that is how the sheet writes its own.
    pub fn with_column(&self, column: usize, numbers: &[Option<f64>]) -> Result<Vec<u8>> {
        if self.encoding.encode_like(&self.bytes, &self.text) != self.bytes {
            refuse!("{} cannot be copied exactly in its encoding; save it as UTF-8", self.path.display());
        }
        let decimal_mark =
            if self.has_fractions_with(',') && !self.has_fractions_with('.') { "," } else { "." };
        let mut filled = String::new();
        let mut copied = 0;
        for (row, number) in self.rows.iter().zip(numbers) {
            let Some(number) = number else { continue };
            if row.value(column).starts_with('=') {
                return Err(self.error_in(row, "it has a formula where the grade would go"));
            }
            let span = row.span(column);
            let number = number.to_string().replace('.', decimal_mark);
            let is_quoted = self.text[span.clone()].starts_with('"') || number.contains(self.separator);
            filled += &self.text[copied..span.start];
            filled.extend(std::iter::repeat_n(self.separator, (column + 1).saturating_sub(row.cell_count())));
            filled += &if is_quoted { format!("\"{number}\"") } else { number };
            copied = span.end;
        }
        Ok(self.encoding.encode_like(&self.bytes, &(filled + &self.text[copied..])))
    }

    fn has_fractions_with(&self, mark: char) -> bool {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        // Three digits after the mark may be thousands.
        let is_fraction = |value: &str| {
            value
                .split_once(mark)
                .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part) && part.len() != 3)
        };
        self.subheadings.iter().chain(&self.rows).flat_map(|row| row.values()).any(is_fraction)
    }
}
