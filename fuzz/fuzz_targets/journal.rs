//! Whatever is accepted from a judge or a bot must come back from the journal as it went in.
#![no_main]

use std::sync::LazyLock;

use referee_engine::protocol::{BotzoneJson, BotzoneSimple, LineShapes, PlainText, Protocol};
use referee_engine::rules::NextStep;
use referee_engine::rules::judge::JudgeAnswer;
use referee_games::words;
use referee_record::{GameRecord, Journal, Json, Move, Notation, journal};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));

/// A game in which the judge and a bot of each protocol all wrote `output`.
fn game_of(output: &str) -> GameRecord {
    let mut game = GameRecord::default();
    let mut request = None;
    if let Ok(answer) = JudgeAnswer::parse(output, 2) {
        game.display = answer.turn.display;
        game.initdata = answer.turn.initdata;
        game.first_answer = Some(answer.whole);
        match answer.turn.step {
            NextStep::Ask(mut requests) => request = requests.pop().map(|request| request.message),
            NextStep::Over { scores } => game.scores = scores,
            _ => {}
        }
    }
    let protocols: [(&mut dyn Protocol, Notation); 3] = [
        (&mut PlainText::default(), Notation::Text),
        (&mut BotzoneJson::default(), Notation::Json),
        (&mut BotzoneSimple::new(LineShapes::of_fields(&["x", "y"])), Notation::Json),
    ];
    for (protocol, notation) in protocols {
        let Ok(message) = protocol.read(output.into()) else { continue };
        let text = notation.write_response(&message.response);
        assert_eq!(notation.read_response(&text).as_ref(), Some(&message.response));
        game.moves.push(Move {
            text,
            request: request.as_ref().and_then(|request| notation.write_request(request)),
            debug: message.debug,
            // Judges often show the last response.
            display: Some(message.response),
            ..Move::default()
        });
    }
    game
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let game = game_of(&words::decode(bytes));
    let mut writer = Journal::lock(FOLDER.path()).expect("the journal opens");
    writer.resume_at(0).and_then(|()| writer.append(&game)).expect("the game is written");

    let mut read = Vec::new();
    let keep = |_, game| {
        read.push(game);
        Ok(())
    };
    journal::read(FOLDER.path(), keep).expect("the journal is read");
    // A value of `null` is read as no value, and both are shown as nothing.
    let text = |game: &GameRecord| {
        Json::of(game).as_str().replace(r#","display":null"#, "").replace(r#","initdata":null"#, "")
    };
    assert_eq!(Vec::from_iter(read.iter().map(text)), [text(&game)]);
});
