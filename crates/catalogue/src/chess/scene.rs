//! The board as a scene, in the format of docs/reference/scenes.md.

use std::collections::BTreeMap;

use cozy_chess::{Color, File, Piece, Rank, Square};
use serde_json::{Value, json};

use super::game::ChessGame;

/// The column and the row of a square, with this side at the bottom.
pub fn cell(square: Square, bottom: Color) -> [usize; 2] {
    let file = if bottom == Color::White { square.file() } else { square.file().flip() };
    [file as usize, square.rank().relative_to(!bottom) as usize]
}

pub fn draw(game: &ChessGame, bottom: Color, caption: &str) -> Value {
    let mut rows = [['.'; File::NUM]; Rank::NUM];
    let mut legend = BTreeMap::new();
    for color in Color::ALL {
        for piece in Piece::ALL {
            let letter = char::from(piece);
            let letter = if color == Color::White { letter.to_ascii_uppercase() } else { letter };
            for square in game.board.colored_pieces(color, piece) {
                let [column, row] = cell(square, bottom);
                rows[row][column] = letter;
                legend.entry(letter).or_insert_with(|| look(color, piece));
            }
        }
    }
    let marks = game.moves.last().into_iter().flat_map(|last| [last.from, last.to]);
    let [columns, ranks] =
        if bottom == Color::White { ["abcdefgh", "87654321"] } else { ["hgfedcba", "12345678"] };
    json!({"scene": {
        "grid": rows.map(String::from_iter),
        "board": "checkered",
        "legend": legend,
        "marks": Vec::from_iter(marks.map(|square| cell(square, bottom))),
        "columns": columns,
        "rows": ranks,
        "caption": caption,
    }})
}

fn look(color: Color, piece: Piece) -> Value {
    let symbol = match piece {
        // The second character keeps a browser from drawing an emoji.
        Piece::Pawn => "♟\u{FE0E}",
        Piece::Knight => "♞",
        Piece::Bishop => "♝",
        Piece::Rook => "♜",
        Piece::Queen => "♛",
        Piece::King => "♚",
    };
    json!({"seat": color as usize, "color": if color == Color::White { "white" } else { "black" }, "text": symbol})
}
