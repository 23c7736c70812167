//! A copy of a sheet with one column filled, and every other byte as it was.

use referee_common::{Result, refuse, text};

use super::Sheet;

impl Sheet {
    /// The column with this heading, in any case. What Canvas and Blackboard add to one, in brackets, may be left out.
    pub fn column(&self, heading: &str) -> Result<usize> {
        let (headings, path) = (Vec::from_iter(self.headings.values()), self.path.display());
        let find = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..headings.len()).filter(|&at| test(headings[at])))
        };
        let wanted = heading.trim().to_lowercase();
        let mut found = find(&|own| own.to_lowercase() == wanted);
        if found.is_empty() {
            found = find(&|own| {
                own.to_lowercase()
                    .strip_prefix(&wanted)
                    .is_some_and(|rest| rest.starts_with(" (") || rest.starts_with(" ["))
            });
        }
        let list = |columns: &[usize]| text::list(columns.iter().map(|&at| format!("{:?}", headings[at])));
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
        let others = [Some(self.layout.id), self.layout.alias, self.headings.column("Maximum Grade")];
        self.layout.name.contains(&column) || others.contains(&Some(column))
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
        let in_heading = self
            .headings
            .value(column)
            .split_once("Total Pts: ")
            .and_then(|(_, rest)| rest.split([' ', ']']).next());
        let in_subheading = self.subheadings.last().map(|row| row.value(column));
        // In Moodle's worksheet, it follows the grade.
        let beside = self.layout.id_prefix.as_ref().map(|_| self.rows[0].value(column + 1));
        in_heading.or(in_subheading).or(beside)?.replace(',', ".").parse().ok()
    }

    /// `numbers` has one for each student. A fraction gets a comma if that is how the sheet writes its own.
    pub fn with_column(&self, column: usize, numbers: &[f64]) -> Result<Vec<u8>> {
        if self.encoding.encode_like(&self.bytes, &self.text) != self.bytes {
            refuse!("{} cannot be copied exactly in its encoding; save it as UTF-8", self.path.display());
        }
        let decimal_mark =
            if self.has_fractions_with(',') && !self.has_fractions_with('.') { "," } else { "." };
        let (mut filled, mut copied) = (String::new(), 0);
        for (row, number) in self.rows.iter().zip(numbers) {
            if row.value(column).starts_with('=') {
                return Err(self.error_in(row, "it has a formula where the grade would go"));
            }
            let row_end = row.cells.last().map_or(0, |cell| cell.span.end);
            let span = row.cells.get(column).map_or(row_end..row_end, |cell| cell.span.clone());
            let number = number.to_string().replace('.', decimal_mark);
            let is_quoted = self.text[span.clone()].starts_with('"') || number.contains(self.separator);
            filled += &self.text[copied..span.start];
            filled.extend(std::iter::repeat_n(self.separator, (column + 1).saturating_sub(row.cells.len())));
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
