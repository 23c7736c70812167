//! A recorded game in the export format of the Portable Game Notation.

use cozy_chess::Color;
use referee_common::text;
use referee_record::{ForfeitKind, GameRecord, Json};

use super::game::{ChessEnding, ChessGame};
use super::judge::RESIGN;
use super::uci::EngineSearch;
use crate::family::ExportedGame;

const MAX_LINE: usize = 79;

pub fn write(ExportedGame { event, record, .. }: ExportedGame) -> Result<String, String> {
    let mut game = ChessGame::from_opening(&record.initdata.as_ref().map(Json::text).unwrap_or_default())?;
    let mut comments = vec!["book".to_owned(); game.moves.len()];
    let mut has_resigned = false;
    for played in &record.moves {
        let search = EngineSearch::read(&played.text);
        let Some(chosen) = game.legal_move(&search.best) else {
            has_resigned = search.best == RESIGN;
            break;
        };
        game.play(chosen);
        let seconds = format!("{:.3}s", played.time_ms / 1000.0);
        comments.push(search.summary().map_or(seconds.clone(), |summary| format!("{summary} {seconds}")));
    }
    let winner = Color::ALL
        .into_iter()
        .find(|&color| record.winner.as_deref() == Some(record.names()[color as usize]));
    let result = match winner {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        // PGN has no result for a game that both have lost.
        None if !record.forfeits.is_empty() => "*",
        None => "1/2-1/2",
    };
    let (termination, remark) = match (record.forfeits.first(), game.ending()) {
        (Some(forfeit), _) => (termination_by(forfeit.kind), forfeit.to_string()),
        (None, Some(ending)) => ("normal", ending.describe()),
        (None, None) if has_resigned => {
            ("normal", ChessEnding { winner, cause: "by resignation" }.describe())
        }
        (None, None) if record.endless => ("adjudication", ChessEnding::draw("for its length").describe()),
        (None, None) => ("adjudication", ChessEnding { winner, cause: "by adjudication" }.describe()),
    };

    let mut tags = vec![
        ("Event", event.into()),
        ("Site", "?".into()),
        ("Date", "????.??.??".into()),
        ("Round", format!("{}.{}.{}", record.round, record.leg, record.game)),
        ("White", record.first.clone()),
        ("Black", record.second.clone()),
        ("Result", result.into()),
    ];
    if !game.has_usual_start() {
        tags.extend([("SetUp", "1".into()), ("FEN", game.start.to_string())]);
    }
    tags.extend(time_controls(record));
    tags.extend([("PlyCount", game.moves.len().to_string()), ("Termination", termination.into())]);
    let tags =
        String::from_iter(tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escape(value))));
    let remark = text::plain(&remark).replace(['{', '}', '[', ']', '%'], " ");
    Ok(format!("{tags}\n{}\n\n", wrap(&format!("{}{{{remark}}} {result}", move_text(&game, &comments)))))
}

fn termination_by(kind: ForfeitKind) -> &'static str {
    match kind {
        ForfeitKind::Time => "time forfeit",
        ForfeitKind::Crash | ForfeitKind::NoOutput | ForfeitKind::Build => "abandoned",
        _ => "rules infraction",
    }
}

fn time_controls(record: &GameRecord) -> Vec<(&'static str, String)> {
    let [white, black] = [&record.first, &record.second]
        .map(|name| record.terms_of(name).pace.clock.map_or("-".into(), |clock| clock.to_string()));
    match white == black {
        true => vec![("TimeControl", white)],
        false => vec![("WhiteTimeControl", white), ("BlackTimeControl", black)],
    }
}

/// After a comment, Black's move has its number too.
fn move_text(game: &ChessGame, comments: &[String]) -> String {
    let first_ply = 2 * usize::from(game.start.fullmove_number()) + game.start.side_to_move() as usize;
    let moves = (first_ply..).zip(&game.moves).zip(comments).map(|((ply, played), comment)| {
        format!("{}{} {} {{{comment}}} ", ply / 2, if ply % 2 == 0 { "." } else { "..." }, played.san)
    });
    moves.collect()
}

fn escape(value: &str) -> String {
    text::plain(value).replace('\\', "\\\\").replace('"', "\\\"")
}

fn wrap(words: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= MAX_LINE => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
