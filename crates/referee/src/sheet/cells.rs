//! A sheet's text as rows of cells. Each cell knows where it stands, so one can be replaced and the rest left as it is.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

pub struct SheetRow {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    pub cells: Vec<SheetCell>,
}

pub struct SheetCell {
    /// Without quotes, and without spaces around it.
    pub value: String,
    /// In the text, with its quotes.
    pub span: Range<usize>,
}

impl SheetRow {
    /// Empty past the row's end.
    pub fn value(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.value.as_str())
    }

    /// The number of cells up to the last that holds something.
    pub fn length(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.value.is_empty()).map_or(0, |last| last + 1)
    }

    /// The first column with this heading, in any case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.values().position(|value| value.eq_ignore_ascii_case(heading))
    }
}

/// The rows that hold something.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = SheetRow> {
    let mut reader = ReaderBuilder::new().delimiter(separator as u8).build();
    let (mut value, mut at, mut number) = (vec![0; text.len() + 1], 0, 0);
    let next_row = move || {
        let mut cells = Vec::new();
        loop {
            let (mut start, mut length) = (at, 0);
            let (ends_row, has_ending) = loop {
                let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut value[length..]);
                (at, length) = (at + read, length + written);
                match result {
                    ReadFieldResult::Field { record_end } => break (record_end, read > 0),
                    ReadFieldResult::End => return None,
                    ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                }
            };
            if cells.is_empty() {
                // Before a row's first cell, the reader passes over the rest of a CRLF, and over empty lines.
                let skipped = text[start..at].len() - text[start..at].trim_start_matches(['\r', '\n']).len();
                number += text[start.saturating_sub(1)..start + skipped]
                    .replace("\r\n", "\n")
                    .matches(['\r', '\n'])
                    .count();
                number += usize::from(start == 0);
                start += skipped;
            }
            let value = String::from_utf8_lossy(&value[..length]);
            let value =
                value.trim_matches(|c: char| c.is_whitespace() || "\u{200B}\u{FEFF}\u{1A}".contains(c));
            cells.push(SheetCell { value: value.into(), span: start..at - usize::from(has_ending) });
            if ends_row {
                return Some(SheetRow { number, cells });
            }
        }
    };
    std::iter::from_fn(next_row).filter(|row| row.length() > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_have_a_spreadsheets_numbers_and_cells_their_place() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = "\n五;\"b;\n\"\"\"\n;;\n\n c ;".replace('\n', line_end);
            let spans = |row: &SheetRow| {
                Vec::from_iter(row.cells.iter().map(|cell| text[cell.span.clone()].to_owned()))
            };
            let found = Vec::from_iter(
                rows(&text, ';').map(|row| (row.number, row.value(0).to_owned(), spans(&row))),
            );
            let quoted = format!("\"b;{line_end}\"\"\"");
            assert_eq!(
                found,
                [(2, "五".into(), vec!["五".into(), quoted]), (5, "c".into(), vec![" c ".into(), "".into()])]
            );
        }
    }
}
