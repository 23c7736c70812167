//! Tables of plain text.

use comfy_table::{CellAlignment, Table, presets};
use referee_common::text::plain;

/// Columns that line up, wide characters too. A heading that starts with `>` is aligned right.
pub fn table<'a>(
    headings: impl AsRef<[&'a str]>,
    rows: impl IntoIterator<Item = impl AsRef<[String]>>,
) -> String {
    let mut table = Table::new();
    let headings = headings.as_ref();
    table
        .load_preset(presets::NOTHING)
        .set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table.add_rows(rows.into_iter().map(|row| Vec::from_iter(row.as_ref().iter().map(|cell| plain(cell)))));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
