//! A recorded game in the Smart Game Format, version 4.

use referee_common::text;
use referee_record::{ForfeitKind, GameRecord};

use super::board::{GoGame, KOMI, Stone, size_of};
use super::gtp::GoMove;
use super::judge::read_move;
use crate::family::ExportedGame;

pub fn write(ExportedGame { event, game_name, record }: ExportedGame) -> Result<String, String> {
    let size = size_of(game_name).ok_or("its board is not known")?;
    let mut game = GoGame::new(size);
    let mut nodes = String::new();
    let mut has_resigned = false;
    for (played, stone) in record.moves.iter().zip(Stone::BOTH.into_iter().cycle()) {
        let place = match read_move(&played.text, &game.board) {
            Ok(GoMove::At(point)) if game.play(stone, point).is_ok() => {
                String::from_iter([point.column, point.row].map(|index| char::from(b'a' + index as u8)))
            }
            Ok(GoMove::Pass) => String::new(),
            last => {
                has_resigned = last == Ok(GoMove::Resign);
                break;
            }
        };
        nodes += &format!(";{}[{place}]\n", stone.letter());
    }
    let mut root = vec![
        ("GM", "1".into()),
        ("FF", "4".into()),
        ("CA", "UTF-8".into()),
        ("SZ", size.to_string()),
        ("KM", KOMI.to_string()),
        ("RU", "Chinese".into()),
        ("EV", event.into()),
        ("GN", record.id.clone()),
        ("PB", record.first.clone()),
        ("PW", record.second.clone()),
        ("RE", result(record, has_resigned)),
    ];
    let forfeits = record.forfeits.iter().map(ToString::to_string);
    root.extend(forfeits.reduce(|first, second| format!("{first}. {second}")).map(|remark| ("GC", remark)));
    let root = String::from_iter(root.iter().map(|(name, value)| format!("{name}[{}]", escape(value))));
    Ok(format!("(;{root}\n{nodes})\n"))
}

fn result(record: &GameRecord, has_resigned: bool) -> String {
    let is_winner = |&stone: &Stone| record.winner.as_deref() == Some(record.names()[stone as usize]);
    let Some(winner) = Stone::BOTH.into_iter().find(is_winner) else { return "Void".into() };
    let margin = match (record.forfeits.first(), record.score_at(0).zip(record.score_at(1))) {
        (Some(forfeit), _) if forfeit.kind == ForfeitKind::Time => "T".into(),
        (Some(_), _) => "F".into(),
        _ if has_resigned => "R".into(),
        (None, scores) => scores.map(|(black, white)| (black - white).abs().to_string()).unwrap_or_default(),
    };
    format!("{}+{margin}", winner.letter())
}

fn escape(value: &str) -> String {
    text::plain(value).replace('\\', "\\\\").replace(']', "\\]")
}
