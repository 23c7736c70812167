//! A sheet's text as rows of cells. Each cell knows where it stands, so one can be replaced and the rest left as it is.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// A spreadsheet may export millions of empty cells, so a cell takes only two numbers.
pub struct SheetRow {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    /// Where it starts in the text.
    start: usize,
    /// The values of its cells, one after another.
    values: String,
    ends: Vec<CellEnd>,
    /// The number of cells up to the last that holds something.
    pub length: usize,
}

#[derive(Clone, Copy)]
struct CellEnd {
    in_values: u32,
    in_text: u32,
}

impl SheetRow {
    /// Without quotes, and without spaces around it. It is empty past the row's end.
    pub fn value(&self, column: usize) -> &str {
        let Some(end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before].in_values);
        &self.values[start as usize..end.in_values as usize]
    }

    /// Up to the last that holds something.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        (0..self.length).map(|column| self.value(column))
    }

    /// Where a cell is in the text, with its quotes. Past the row's end, it is the empty place at that end.
    pub fn span(&self, column: usize) -> Range<usize> {
        let end_of = |column: usize| self.ends[column].in_text as usize;
        match column {
            0 => self.start..end_of(0),
            _ if column < self.ends.len() => end_of(column - 1) + 1..end_of(column),
            _ => end_of(self.ends.len() - 1)..end_of(self.ends.len() - 1),
        }
    }

    /// With the empty ones.
    pub fn cell_count(&self) -> usize {
        self.ends.len()
    }

    /// The first column with this heading, in any case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        let heading = heading.to_lowercase();
        self.values().position(|value| !value.is_empty() && value.to_lowercase() == heading)
    }

    fn push(&mut self, value: &[u8], end_in_text: usize) {
        if !value.is_empty() {
            let is_padding = |c: char| c.is_whitespace() || "\u{200B}\u{FEFF}\u{1A}".contains(c);
            let before = self.values.len();
            self.values += String::from_utf8_lossy(value).trim_matches(is_padding);
            if self.values.len() > before {
                self.length = self.ends.len() + 1;
            }
        }
        self.ends.push(CellEnd { in_values: self.values.len() as u32, in_text: end_in_text as u32 });
    }
}

/// The rows that hold something. The text is shorter than 4 GiB.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = SheetRow> {
    let mut reader = ReaderBuilder::new().delimiter(separator as u8).build();
    let mut value = vec![0; text.len() + 1];
    let mut at = 0;
    let mut number = 0;
    let next_row = move || {
        // Before a row's first cell, the reader passes over the rest of a CRLF, and over empty lines.
        let start = text.len() - text[at..].trim_start_matches(['\r', '\n']).len();
        let line_ends = &text.as_bytes()[at.saturating_sub(1)..start];
        number += String::from_utf8_lossy(line_ends).replace("\r\n", "\n").matches(['\r', '\n']).count();
        number += usize::from(at == 0);
        let mut row = SheetRow { number, start, values: String::new(), ends: Vec::new(), length: 0 };
        loop {
            let mut length = 0;
            let (ends_row, has_ending) = loop {
                let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut value[length..]);
                at += read;
                length += written;
                match result {
                    ReadFieldResult::Field { record_end } => break (record_end, read > 0),
                    ReadFieldResult::End => return None,
                    ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                }
            };
            row.push(&value[..length], at - usize::from(has_ending));
            if ends_row {
                row.ends.shrink_to_fit();
                return Some(row);
            }
        }
    };
    std::iter::from_fn(next_row).filter(|row| row.length > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_have_a_spreadsheets_numbers_and_cells_their_place() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = "\n五;\"b;\n\"\"\"\n;;\n\n c ;".replace('\n', line_end);
            let spans = |row: &SheetRow| {
                Vec::from_iter((0..row.cell_count()).map(|column| text[row.span(column)].to_owned()))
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
