//! The board as a scene, in the format of docs/reference/scenes.md.

use serde_json::{Value, json};

use super::board::{COLUMNS, GoBoard, Point, Stone};

/// If the game `is_counted`, each empty point shows whose area it is in.
pub fn draw(board: &GoBoard, last: Option<Point>, is_counted: bool, caption: &str) -> Value {
    let mut rows = vec![String::new(); board.size];
    for point in board.points() {
        let owner = if is_counted { board.owner(point) } else { None };
        rows[point.row].push(match (board.at(point), owner) {
            (Some(Stone::Black), _) => 'X',
            (Some(Stone::White), _) => 'O',
            (None, Some(Stone::Black)) => 'x',
            (None, Some(Stone::White)) => 'o',
            (None, None) => '.',
        });
    }
    let mut legend = json!({
        "X": {"shape": "disc", "seat": 0, "color": "black"},
        "O": {"shape": "disc", "seat": 1, "color": "white"},
    });
    if is_counted {
        legend["x"] = json!({"text": "▪", "color": "black"});
        legend["o"] = json!({"text": "▪", "color": "white"});
    }
    json!({"scene": {
        "grid": rows,
        "board": "lines",
        "legend": legend,
        "marks": Vec::from_iter(last.map(|point| [point.column, point.row])),
        "columns": COLUMNS[..board.size],
        "rows": Vec::from_iter((1..=board.size).rev()),
        "caption": caption,
    }})
}
