//! A scene's grid of cells.

use std::collections::BTreeMap;

use referee_common::text;
use referee_record::{Json, MAX_PLAYERS};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::part;

/// The most rows, and the most columns.
const MAX_SIDE: usize = 100;
/// The most characters of a cell that a terminal shows.
const MAX_CELL_TEXT: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grid {
    grid: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    board: Option<BoardLook>,
    legend: BTreeMap<String, Piece>,
    marks: Vec<[usize; 2]>,
    /// The labels of the columns and of the rows.
    columns: Row,
    rows: Row,
}

/// A string with a character for each cell, or a list with a value for each.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "Value")]
#[cfg_attr(test, ts(type = "string | string[]"))]
struct Row(Vec<String>);

/// How the cells with one text are drawn.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Piece {
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<PieceColor>,
}

/// A wooden board, which is the same in both themes.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum BoardLook {
    Checkered,
    /// The pieces stand where its lines cross.
    Lines,
}

/// In place of its seat's colour.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum PieceColor {
    Black,
    White,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Shape {
    Disc,
    Ring,
    Square,
    Cross,
    Triangle,
    Diamond,
    Star,
    Hexagon,
    Fill,
}

impl TryFrom<Value> for Row {
    type Error = &'static str;

    fn try_from(row: Value) -> Result<Row, Self::Error> {
        let cell = |value: &Value| if value.is_null() { String::new() } else { Json::of(value).text() };
        match row {
            Value::String(characters) => Ok(Row(characters.chars().map(String::from).collect())),
            Value::Array(cells) => Ok(Row(cells.iter().map(cell).collect())),
            _ => Err("a row must be a string or a list"),
        }
    }
}

impl Serialize for Row {
    /// A report holds a grid for each move, so it takes the shorter form where it can.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.iter().all(|cell| cell.chars().count() == 1) {
            self.0.concat().serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl Grid {
    pub fn read(scene: &Value) -> Result<Grid, String> {
        let grid = Grid {
            grid: part(scene, "grid")?,
            board: part(scene, "board")?,
            legend: part(scene, "legend")?,
            marks: part(scene, "marks")?,
            columns: part(scene, "columns")?,
            rows: part(scene, "rows")?,
        };
        let width = grid.width();
        let height = grid.grid.len();
        let highest_seat = grid.legend.values().filter_map(|piece| piece.seat).max().unwrap_or(0);
        if width == 0 {
            Err("its grid has no cell".into())
        } else if width.max(height) > MAX_SIDE {
            Err(format!("its grid is {width} by {height}, and the limit is {MAX_SIDE} by {MAX_SIDE}"))
        } else if let Some(mark) = grid.marks.iter().find(|&&mark| !grid.has_cell(mark)) {
            Err(format!("its mark {mark:?} is no cell; give [column, row], from [0, 0] at the top left"))
        } else if highest_seat >= MAX_PLAYERS {
            Err(format!("its legend names seat {highest_seat}, and the last is {}", MAX_PLAYERS - 1))
        } else {
            Ok(grid)
        }
    }

    fn width(&self) -> usize {
        self.grid.iter().map(|row| row.0.len()).max().unwrap_or(0)
    }

    pub fn has_cell(&self, [column, row]: [usize; 2]) -> bool {
        self.grid.get(row).is_some_and(|row| column < row.0.len())
    }

    /// The cells' texts in columns, with brackets around those that are marked.
    pub fn text(&self) -> String {
        let shown = |text: &str| text::plain(&text::shorten(text, MAX_CELL_TEXT));
        // The text of a black piece may be that of a white one too.
        let uncoloured = |key: &String| self.legend.get(key).filter(|piece| piece.color.is_none());
        let cell = |key: &String| shown(uncoloured(key).and_then(|piece| piece.text.as_ref()).unwrap_or(key));
        let cells = Vec::from_iter(self.grid.iter().map(|row| Vec::from_iter(row.0.iter().map(cell))));
        let [columns, rows] = [(&self.columns, self.width()), (&self.rows, cells.len())]
            .map(|(labels, most)| Vec::from_iter(labels.0.iter().take(most).map(|label| shown(label))));
        let cell_width = cells.iter().flatten().chain(&columns).map(|text| text.width()).max().unwrap_or(0);
        let label_width = rows.iter().map(|label| label.width() + 1).max().unwrap_or(0);

        let line = |row: Option<usize>, texts: &[String]| {
            let label = row.and_then(|row| rows.get(row)).map_or("", String::as_str);
            let mut line = format!("{label}{}", " ".repeat(label_width - label.width()));
            for (column, text) in texts.iter().enumerate() {
                let is_marked = row.is_some_and(|row| self.marks.contains(&[column, row]));
                let [open, close] = if is_marked { ['[', ']'] } else { [' ', ' '] };
                line += &format!("{}{open}{text}{close}", " ".repeat(cell_width - text.width()));
            }
            line + "\n"
        };
        let heading = if columns.is_empty() { String::new() } else { line(None, &columns) };
        heading + &String::from_iter(cells.iter().enumerate().map(|(row, texts)| line(Some(row), texts)))
    }
}
