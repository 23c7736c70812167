//! A book of openings, in EPD or PGN. Only as much of the file is read as is needed.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use cozy_chess::Board;
use cozy_chess::util::parse_san_move;
use encoding_rs_io::DecodeReaderBytesBuilder;
use referee_common::{Error, Result, refuse, text};

use super::game::{ChessGame, read_position};
use crate::judge::quote;

const MAX_LINE_MIB: u64 = 1;

/// The first openings, at most so many, each as it follows UCI's word `position`.
pub fn read(path: &Path, most: usize) -> Result<Vec<String>> {
    let name = path.display();
    let file = File::open(path).map_err(Error::input_io("read", path))?;
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    let mut book = BookReader::default();
    let mut number = 0;
    while book.openings.len() < most {
        let mut bytes = Vec::new();
        let mut limited = reader.by_ref().take(MAX_LINE_MIB << 20);
        if limited.read_until(b'\n', &mut bytes).map_err(Error::input_io("read", path))? == 0 {
            book.end_game().map_err(|problem| Error::Input(format!("{name}, line {number}: {problem}")))?;
            break;
        } else if limited.limit() == 0 || bytes.contains(&0) {
            refuse!(
                "{name}, line {}: it is not text, or has over {MAX_LINE_MIB} MiB; a book is EPD or PGN, and is not packed",
                number + 1
            );
        }
        for line in text::clean(&String::from_utf8_lossy(&bytes)).trim_end().split(['\r', '\n']) {
            number += 1;
            let added = book.add_line(line.trim());
            added.map_err(|problem| {
                Error::Input(format!("{name}, line {number}: {}", text::plain(&problem)))
            })?;
        }
    }
    if book.openings.is_empty() {
        refuse!("{name} holds no opening; give positions in EPD, or games in PGN");
    }
    book.openings.truncate(most);
    Ok(book.openings)
}

#[derive(Default)]
struct BookReader {
    openings: Vec<String>,
    /// The game of PGN that is being read.
    game: Option<ChessGame>,
    /// Whether that game has had a tag or a move number. One without them ends with its line.
    is_pgn: bool,
    is_in_comment: bool,
    /// How many variations are open.
    variations: u32,
}

impl BookReader {
    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        let is_position =
            first_word.matches('/').count() > 2 || ["startpos", "position", "fen"].contains(&first_word);
        if self.is_in_comment {
            self.add_moves(line)
        } else if line.starts_with(['#', '%']) {
            Ok(())
        } else if line.starts_with('[') {
            self.add_tags(line)
        } else if is_position {
            self.end_game()?;
            self.openings.push(ChessGame::from_opening(line)?.uci_position());
            Ok(())
        } else {
            self.add_moves(line)?;
            if self.is_pgn || self.is_in_comment || self.variations > 0 { Ok(()) } else { self.end_game() }
        }
    }

    fn add_tags(&mut self, line: &str) -> Result<(), String> {
        if self.game.as_ref().is_some_and(|game| !game.moves.is_empty()) {
            self.end_game()?;
        }
        let value_of = |tag: &str| line.split_once(&format!("[{tag} "))?.1.split('"').nth(1);
        if let Some(fen) = value_of("FEN") {
            self.end_game()?;
            self.game = Some(ChessGame::new(read_position(&Vec::from_iter(fen.split_whitespace()))?));
        }
        match value_of("Variant").map(str::to_lowercase).as_deref() {
            None | Some("standard" | "normal" | "chess" | "from position") => {}
            Some(variant) => return Err(format!("the variant {} is not played", quote(variant))),
        }
        self.is_pgn = true;
        // Moves may follow on the same line.
        self.add_moves(line.rsplit_once("\"]").map_or("", |(_, rest)| rest))
    }

    fn add_moves(&mut self, line: &str) -> Result<(), String> {
        let is_delimiter = |c: char| c.is_whitespace() || "{}();$*".contains(c);
        for piece in line.split_inclusive(is_delimiter) {
            if self.is_in_comment {
                self.is_in_comment = !piece.ends_with('}');
                continue;
            }
            if self.variations == 0 {
                self.add_word(piece.trim_end_matches(is_delimiter))?;
            }
            match piece.chars().last() {
                Some('{') => self.is_in_comment = true,
                Some('(') => self.variations += 1,
                Some(')') => self.variations = self.variations.saturating_sub(1),
                Some('*') if self.variations == 0 => self.end_game()?,
                Some(';') => break,
                _ => {}
            }
        }
        Ok(())
    }

    fn add_word(&mut self, word: &str) -> Result<(), String> {
        if ["1-0", "0-1", "1/2-1/2", "½-½"].contains(&word) {
            return self.end_game();
        }
        // A list of openings may have no results between them.
        let is_first_move = word.starts_with("1.") && !word.starts_with("1..");
        if is_first_move && self.game.as_ref().is_some_and(|game| !game.moves.is_empty()) {
            self.end_game()?;
        }
        let written = word.rsplit('.').next().unwrap_or_default().trim_end_matches(['!', '?']);
        self.is_pgn |= word.contains('.');
        // A number is that of a move or of a comment's sign. Signs such as += judge the position.
        if written.chars().all(|c| c.is_ascii_digit() || "+-=/±∓∞".contains(c)) && !written.starts_with("0-0")
        {
            return Ok(());
        }
        let game = self.game.get_or_insert_with(|| ChessGame::new(Board::default()));
        let chosen = parse_san_move(&game.board, &written.replace("0-0-0", "O-O-O").replace("0-0", "O-O"));
        let chosen = chosen.ok().or_else(|| game.legal_move(&written.replace('-', "")));
        game.play(
            chosen.ok_or_else(|| format!("{} is neither a position nor a legal move there", quote(word)))?,
        );
        Ok(())
    }

    fn end_game(&mut self) -> Result<(), String> {
        if self.is_in_comment || self.variations > 0 {
            return Err("a comment or a variation is not closed".into());
        }
        self.is_pgn = false;
        if let Some(game) = self.game.take() {
            game.refuse_if_over()?;
            self.openings.push(game.uci_position());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn book(content: impl AsRef<[u8]>, most: usize) -> Result<Vec<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("book"), content).unwrap();
        read(&folder.path().join("book"), most).map_err(|error| error.to_string())
    }

    #[test]
    fn pgn_is_read_past_comments_variations_and_missing_results() {
        let pgn = "[Event \"a ] b\"]\n\n1.e4!? {a comment\n[over two lines] (} e5 (1... c5 (1... e6) 2. Nf3) $1 2. Nf3 ; Nc6\n1/2-1/2\n\n\
            [FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n[SetUp \"1\"]\n1. 0-0 Kd7\n[Event \"c\"] 1. d4\n1. c4 1... e5";
        let expected = [
            "startpos moves e2e4 e7e5 g1f3",
            "fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1 e8d7",
            "startpos moves d2d4",
            "startpos moves c2c4 e7e5",
        ];
        assert_eq!(book(pgn, 9).unwrap(), expected);
        let as_notepad_saves = format!("\u{FEFF}{}", pgn.replace('\n', "\r\n"));
        assert_eq!(book(&as_notepad_saves, 9).unwrap(), expected);
        let utf16 = Vec::from_iter(as_notepad_saves.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(book(utf16, 9).unwrap(), expected);
    }

    #[test]
    fn moves_without_numbers_are_one_opening_a_line() {
        let expected = ["startpos moves e2e4 e7e5", "startpos moves d2d4 d7d5"];
        for text in [
            "e2e4 e7e5\nd2-d4 d7-d5",
            "e4 e5\nd4 d5",
            "1. e4$1\ne5*1. d4 += d5 ½-½",
            "[Event \"?\"]\ne4\ne5 *\nd4 d5",
        ] {
            assert_eq!(book(text, 9).unwrap(), expected, "{text}");
        }
        assert!(book(b"\x1F\x8B\x08\0", 9).unwrap_err().contains("is not packed"));
    }

    #[test]
    fn a_bad_opening_is_named_by_its_line_unless_it_is_not_needed() {
        let epd = "4k3/8/8/8/8/8/8/4K2R w K -\n\n4k3/8/8/8/8/8/8/4K2X w K -\n";
        assert!(
            book(epd, 2)
                .unwrap_err()
                .contains("book, line 3: \"4k3/8/8/8/8/8/8/4K2X w K -\" is not a position")
        );
        assert_eq!(book(epd, 1).unwrap(), ["fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"]);
        assert!(book("1. e4 e5\n2. Ke3 *", 9).unwrap_err().contains("line 2: \"Ke3\" is neither"));
        assert!(book("1. f3 e5 2. g4 Qh4# 0-1", 9).unwrap_err().contains("line 1: the game is over there"));
        assert!(book("1. e4 { e5 *\n1. d4 *", 9).unwrap_err().contains("not closed"));
        assert!(book("\n", 9).unwrap_err().contains("holds no opening"));
    }
}
