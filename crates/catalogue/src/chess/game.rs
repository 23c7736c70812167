//! A game of chess: its moves, and the rules that end it.

use cozy_chess::util::{display_san_move, display_uci_move, parse_uci_move};
use cozy_chess::{BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_pawn_attacks};

use crate::judge::quote;

pub struct ChessGame {
    pub start: Board,
    pub board: Board,
    pub moves: Vec<WrittenMove>,
    /// Of each position since the last capture or move of a pawn.
    keys: Vec<PositionKey>,
}

pub struct WrittenMove {
    pub uci: String,
    pub san: String,
    pub from: Square,
    /// In castling, where the king goes.
    pub to: Square,
}

/// It is equal for positions that count as the same in a repetition.
#[derive(PartialEq)]
struct PositionKey {
    hash: u64,
    /// Only if that capture is legal.
    en_passant: Option<File>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChessEnding {
    pub winner: Option<Color>,
    /// In words that follow "White wins" or "Draw".
    pub cause: &'static str,
}

impl ChessEnding {
    pub fn draw(cause: &'static str) -> ChessEnding {
        ChessEnding { winner: None, cause }
    }

    pub fn describe(self) -> String {
        match self.winner {
            Some(winner) => format!("{winner:?} wins {}", self.cause),
            None => format!("Draw {}", self.cause),
        }
    }
}

impl ChessGame {
    pub fn new(start: Board) -> ChessGame {
        ChessGame { keys: vec![PositionKey::of(&start)], board: start.clone(), start, moves: Vec::new() }
    }

    /// Reads `startpos`, a FEN or a line of EPD, which `moves` and moves in UCI's notation may follow.
    /// An empty text is the usual start.
    pub fn from_opening(opening: &str) -> Result<ChessGame, String> {
        let words = Vec::from_iter(opening.split_whitespace());
        let words = words.strip_prefix(&["position"]).unwrap_or(&words);
        let words = words.strip_prefix(&["fen"]).unwrap_or(words);
        let is_comment = |word: &&str| word.contains([';', '"']);
        let moves_at = words.iter().take_while(|word| !is_comment(word)).position(|&word| word == "moves");
        let (position, moves) = words.split_at(moves_at.unwrap_or(words.len()));
        let moves = moves.join(" ");
        let mut game = ChessGame::new(match position {
            [] | ["startpos"] => Board::default(),
            fields => read_position(fields)?,
        });
        for text in moves.split(';').next().unwrap_or_default().split_whitespace().skip(1) {
            game.play(game.legal_move(text).ok_or_else(|| format!("the move {} is not legal", quote(text)))?);
        }
        game.refuse_if_over()?;
        Ok(game)
    }

    pub fn refuse_if_over(&self) -> Result<(), String> {
        self.ending().map_or(Ok(()), |ending| Err(format!("the game is over there: {}", ending.describe())))
    }

    pub fn has_usual_start(&self) -> bool {
        self.start == Board::default()
    }

    /// As it follows UCI's word `position`.
    pub fn uci_position(&self) -> String {
        let mut text = if self.has_usual_start() { "startpos".into() } else { format!("fen {}", self.start) };
        if !self.moves.is_empty() {
            text += " moves";
            text.extend(self.moves.iter().flat_map(|played| [" ", &played.uci]));
        }
        text
    }

    /// Reads a move in UCI's notation.
    pub fn legal_move(&self, text: &str) -> Option<Move> {
        let is_of_right_length = (4..=5).contains(&text.len());
        let chosen = parse_uci_move(&self.board, &text.to_ascii_lowercase()).ok();
        chosen.filter(|&chosen| is_of_right_length && self.board.is_legal(chosen))
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut all = Vec::new();
        self.board.generate_moves(|of_one_piece| {
            all.extend(of_one_piece);
            false
        });
        all
    }

    /// `chosen` must be legal, here and in [`ChessGame::play`].
    pub fn write(&self, chosen: Move) -> WrittenMove {
        let uci = display_uci_move(&self.board, chosen).to_string();
        WrittenMove {
            san: display_san_move(&self.board, chosen).to_string(),
            from: chosen.from,
            to: uci[2..4].parse().expect("a move names its second square there"),
            uci,
        }
    }

    pub fn play(&mut self, chosen: Move) {
        self.moves.push(self.write(chosen));
        self.board.play(chosen);
        if self.board.halfmove_clock() == 0 {
            self.keys.clear();
        }
        self.keys.push(PositionKey::of(&self.board));
    }

    /// A draw that a player could claim ends the game.
    pub fn ending(&self) -> Option<ChessEnding> {
        let can_move = self.board.generate_moves(|_| true);
        let repetitions = self.keys.iter().filter(|&key| Some(key) == self.keys.last()).count();
        if !can_move && !self.board.checkers().is_empty() {
            Some(ChessEnding { winner: Some(!self.board.side_to_move()), cause: "by checkmate" })
        } else if !can_move {
            Some(ChessEnding::draw("by stalemate"))
        } else if lacks_material(&self.board) {
            Some(ChessEnding::draw("by insufficient material"))
        } else if self.board.halfmove_clock() >= 100 {
            Some(ChessEnding::draw("by the fifty-move rule"))
        } else {
            (repetitions >= 3).then_some(ChessEnding::draw("by threefold repetition"))
        }
    }
}

impl PositionKey {
    fn of(board: &Board) -> PositionKey {
        let mover = board.side_to_move();
        let can_capture = |&file: &File| {
            let to = Square::new(file, Rank::Sixth.relative_to(mover));
            let pawns = get_pawn_attacks(to, !mover) & board.colored_pieces(mover, Piece::Pawn);
            pawns.into_iter().any(|from| board.is_legal(Move { from, to, promotion: None }))
        };
        PositionKey { hash: board.hash_without_ep(), en_passant: board.en_passant().filter(can_capture) }
    }
}

/// Whether no series of moves can end in mate: the kings have one knight beside them, or only bishops on squares of one colour.
fn lacks_material(board: &Board) -> bool {
    let pieces = board.occupied() - board.pieces(Piece::King);
    let bishops = board.pieces(Piece::Bishop);
    let is_one_knight = pieces.len() == 1 && pieces == board.pieces(Piece::Knight);
    let are_on_one_colour =
        bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
    is_one_knight || (pieces == bishops && are_on_one_colour)
}

/// Reads the fields of a FEN. In EPD, operations such as `hmvc 3;` stand in place of the last two.
pub fn read_position(fields: &[&str]) -> Result<Board, String> {
    let not_a_position = |why: &str| format!("{} is not a position: {why}", quote(&fields.join(" ")));
    let [pieces, mover, castling, en_passant, rest @ ..] = fields else {
        return Err(not_a_position("a FEN has the pieces, the side to move, castling and en passant"));
    };
    if pieces.split('/').count() != Rank::NUM {
        return Err(not_a_position("it needs eight ranks"));
    }
    let number = |word: Option<&&str>| word?.trim_end_matches(';').parse::<u16>().ok();
    let operand = |name: &str| number(rest.iter().skip_while(|&&word| word != name).nth(1));
    let halfmoves = number(rest.first());
    let move_number = halfmoves.and(number(rest.get(1))).or_else(|| operand("fmvn")).unwrap_or(1).max(1);
    let halfmoves = halfmoves.or_else(|| operand("hmvc")).unwrap_or(0);
    let fen =
        format!("{pieces} {mover} {castling} {} {halfmoves} {move_number}", en_passant.trim_end_matches(';'));
    let board = Board::from_fen(&fen, false)
        .map_err(|error| not_a_position(&error.to_string().trim_end_matches('.').to_lowercase()))?;
    let castles_from_elsewhere = |color: Color| {
        let rights = board.castle_rights(color);
        rights.short.or(rights.long).is_some() && board.king(color).file() != File::E
    };
    if Color::ALL.into_iter().any(castles_from_elsewhere) {
        return Err(not_a_position("a king that may castle stands on the e-file; Chess960 is not played"));
    }
    Ok(board)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending_after(fen: &str, moves: &str) -> Option<&'static str> {
        let mut game = ChessGame::new(read_position(&Vec::from_iter(fen.split(' '))).unwrap());
        for text in moves.split_whitespace() {
            assert_eq!(game.ending(), None, "before {text}");
            game.play(game.legal_move(text).unwrap());
        }
        game.ending().map(|ending| ending.cause)
    }

    #[test]
    fn a_position_is_dead_only_if_no_moves_can_lead_to_mate() {
        let is_dead =
            |pieces: &str| ending_after(&format!("{pieces} w - -"), "") == Some("by insufficient material");
        for pieces in
            ["k7/8/8/8/8/8/8/7K", "k7/8/8/8/8/8/8/6NK", "k7/8/8/8/8/8/8/6BK", "kb6/8/8/8/8/8/8/4B1BK"]
        {
            assert!(is_dead(pieces), "{pieces}");
        }
        for pieces in
            ["kn6/8/8/8/8/8/8/6NK", "k1b5/8/8/8/8/8/8/6BK", "k7/8/8/8/8/8/8/5NNK", "k7/8/8/8/8/8/7P/7K"]
        {
            assert!(!is_dead(pieces), "{pieces}");
        }
    }

    #[test]
    fn mate_comes_before_the_fiftieth_move() {
        assert_eq!(ending_after("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8"), Some("by checkmate"));
        assert_eq!(ending_after("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h7"), Some("by the fifty-move rule"));
        assert_eq!(ending_after("k7/8/1K6/8/8/8/8/2Q5 w - -", "c1c7"), Some("by stalemate"));
    }

    #[test]
    fn a_right_to_castle_or_to_capture_en_passant_makes_a_position_another_one() {
        let twice = |moves: &str| format!("{moves} {moves}");
        let repeated = Some("by threefold repetition");
        assert_eq!(ending_after("4k3/8/8/8/8/8/8/4K2R w - -", &twice("h1h2 e8d8 h2h1 d8e8")), repeated);
        assert_eq!(ending_after("4k3/8/8/8/8/8/8/4K2R w K -", &twice("h1h2 e8d8 h2h1 d8e8")), None);
        let after_double_step = format!("a2a4 {}", twice("e8d8 e1d1 d8e8 d1e1"));
        assert_eq!(ending_after("4k3/8/8/8/1p6/8/P7/4K3 w - -", &after_double_step), None);
        // A queen that can go to that square captures nothing there.
        let with_a_queen = format!("a2a4 {}", twice("e8d8 h1g1 d8e8 g1h1"));
        assert_eq!(ending_after("4k3/8/8/8/1q6/8/P7/7K w - -", &with_a_queen), repeated);
    }

    #[test]
    fn an_opening_is_written_as_uci_has_it() {
        let position = |opening: &str| ChessGame::from_opening(opening).map(|game| game.uci_position());
        assert_eq!(position("").unwrap(), "startpos");
        assert_eq!(position("position startpos moves E2E4").unwrap(), "startpos moves e2e4");
        assert_eq!(position("startpos moves e2e4 e7e5; an open game").unwrap(), "startpos moves e2e4 e7e5");
        let epd = "4k3/8/8/8/8/8/8/4K2R w K - bm O-O; c0 \"two moves ahead\"; hmvc 7; fmvn 31;";
        assert_eq!(position(epd).unwrap(), "fen 4k3/8/8/8/8/8/8/4K2R w K - 7 31");
        let castled = position("4k3/8/8/8/8/8/8/4K2R w K - 0 9 moves e1g1").unwrap();
        assert_eq!(castled, "fen 4k3/8/8/8/8/8/8/4K2R w K - 0 9 moves e1g1");
        for (opening, cause) in [
            ("startpos moves e2e5", "\"e2e5\" is not legal"),
            ("4k3/8/8/4K2R w K -", "eight ranks"),
            ("4k3/8/8/8/8/8/8/4K3 w K -", "castling rights"),
            ("4k3/8/8/8/8/8/8/3K3R w K -", "Chess960"),
            ("4k3/8/8/8/8/8/8/4K3 w - -", "the game is over there"),
        ] {
            assert!(position(opening).unwrap_err().contains(cause), "{opening}");
        }
    }
}
