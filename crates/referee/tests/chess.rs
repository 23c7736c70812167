//! `--game chess`, with Stockfish, with engines that misbehave, and with python-chess as an outside reader.

use std::collections::BTreeSet;

use referee_record::{ForfeitKind, GameRecord};
use serde_json::Value;

use crate::browser::Browser;
use crate::common::Desk;
use crate::common::server::Server;

const STOCKFISH: &str = "/usr/games/stockfish";
/// Ra8 is mate.
const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// An engine in sh, which runs these commands for `uci` and for `go`.
fn engine(greet: &str, go: &str) -> String {
    format!(
        "#!/bin/sh\nwhile read -r line; do case $line in\nuci) {greet};;\nisready) echo readyok;;\ngo*) {go};;\nesac; done\n"
    )
}

/// What python-chess finds in the export of the folder `out`.
fn read_by_python(desk: &Desk) -> Vec<Value> {
    let pgn = desk.typed("export out --pgn").expect(0).stdout;
    assert!(pgn.lines().all(|line| line.len() < 80 || line.starts_with('[')));
    let printed = desk.write("games.pgn", pgn).python(include_str!("engines/read_pgn.py"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn labels(game: &GameRecord) -> Vec<&str> {
    game.moves.iter().map(|played| played.shown()).collect()
}

#[test]
fn random_games_end_exactly_where_python_chess_ends_them() {
    needs!("chess");
    let desk = Desk::new();
    let starts = [
        "r3k2r/pP4pp/8/3pP3/8/8/Pp4PP/R3K2R w KQkq d6 0 9",
        "k7/8/1K6/8/8/8/8/2Q5 w - - 80 1",
        "k7/8/1K6/8/8/8/8/2R5 b - - 70 1",
        "k1b5/1p1p4/1P1P4/8/8/1p1p4/1P1P4/K1B5 w - - 0 1",
        "kb6/8/8/8/3n4/8/8/5NBK w - - 0 1",
    ];
    desk.write("book.epd", starts.join("\n"));
    let bots = "a\"]\\=builtin:random b=builtin:random";
    desk.typed(&format!("run {bots} --game chess --openings book.epd --rounds 15 --seed 2 --out out"))
        .expect(0);
    desk.assert_no_forfeits("out");
    let mut endings = BTreeSet::new();
    for (game, read) in desk.records("out").iter().zip(read_by_python(&desk)) {
        let ending = read["ending"].as_str().unwrap();
        assert!(read["remark"].as_str().unwrap().ends_with(&format!("by {ending}")), "{read}");
        assert_eq!(read["moves"], serde_json::json!(labels(game)));
        assert_eq!(read["FEN"], starts[(game.round as usize - 1) % starts.len()]);
        assert_eq!(read["Result"] == "1/2-1/2", game.winner.is_none());
        endings.insert(ending.to_owned());
    }
    assert_eq!(endings.len(), 5, "{endings:?}");
    assert!(desk.read("games.pgn").contains(r#"[White "a\"]\\"]"#));
    desk.typed("export out --sgf").expect(2).says(&["are exported with --pgn"]);
}

#[test]
fn stockfish_plays_each_opening_from_both_sides_and_its_games_verify_and_repeat() {
    needs!("sandbox", "chess", STOCKFISH);
    let desk = Desk::new();
    desk.write("book.pgn", "[Event \"?\"]\n\n1. e4 e5 2. f4 *\n\n1. d4 d5 *\n");
    let bots = format!("[bots]\nstrong = '{STOCKFISH}'\nweak = {{ source = '{STOCKFISH}', depth = 1 }}");
    desk.write("cup.toml", format!("game = 'chess'\n[judge]\nopenings = 'book.pgn'\n{bots}"));
    let duel = desk.typed(
        "duel strong weak --config cup.toml --nodes 2000 --resign-score 700 --pairs 2 --out out --json",
    );
    let duel = duel.expect(0).json();
    assert_eq!(duel["stats"]["old"]["depth"], 1.0);
    assert!(
        duel["stats"]["new"]["nodes"].as_f64() > Some(1000.0) && duel["score"].as_f64() > Some(0.5),
        "{duel}"
    );

    let games = read_by_python(&desk);
    let starts =
        games.iter().map(|game| format!("{} {} {}", game["White"], game["moves"][0], game["moves"][1]));
    let expected = [r#""new" "e4" "e5""#, r#""old" "e4" "e5""#, r#""new" "d4" "d5""#, r#""old" "d4" "d5""#];
    assert_eq!(Vec::from_iter(starts), expected);
    assert!(games.iter().any(|game| game["Termination"] == "adjudication"));
    desk.typed("verify out").expect(0);
    desk.typed("replay out new.old.r1m1g1 --rerun").expect(0);
    desk.forge("out", |game| game.moves[0].text = "bestmove e8e1".into());
    desk.typed("verify out").expect(1);
}

#[test]
fn stockfish_keeps_to_a_clock_with_two_threads_and_a_large_table() {
    needs!("sandbox", STOCKFISH);
    let desk = Desk::new();
    let options = "{ threads = 2, Hash = 256, 'Move Overhead' = 50, Ponder = false }";
    desk.write(
        "cup.toml",
        format!("game = 'chess'\n[bots]\nwide = {{ source = '{STOCKFISH}', options = {options} }}"),
    );
    desk.typed("duel wide builtin:random --config cup.toml --clock 2+0.2 --pairs 1 --out out").expect(0);
    for game in desk.records("out") {
        assert_eq!((game.winner.as_deref(), game.forfeits.len()), (Some("new"), 0));
        let first = game.moves.iter().find(|played| played.by == "new").unwrap();
        assert!(first.memory_kib > 256 << 10);
        assert!(first.request.as_ref().unwrap().contains(" winc 100 binc 100"), "{:?}", first.request);
    }
    desk.typed("verify out").expect(0);
    desk.typed("replay out new.old.r1m1g1 --move 3").expect(0).says(&["bestmove"]);

    desk.write("cup.toml", desk.read("cup.toml").replace("Hash = 256", "Hash = 0"));
    let refused = desk.typed("duel wide builtin:random --config cup.toml --pairs 1").expect(2);
    refused.says(&["cup.toml, line 3: Hash: the engine takes a whole number from 1 to"]);
    desk.write("cup.toml", desk.read("cup.toml").replace("Hash = 0", "Hash = 1024"));
    desk.typed("duel wide builtin:random --config cup.toml --pairs 1")
        .expect(2)
        .says(&["line 3: Hash:", "raise `memory`"]);
}

#[test]
fn each_engine_gets_its_verdict_with_the_cause() {
    use ForfeitKind::*;
    needs!("sandbox");
    let greets = "echo uciok";
    let mates = "echo 'bestmove a1a8'";
    let info = |lines: u32| {
        format!(
            "i=0; while [ $((i += 1)) -le {lines} ]; do echo \"info depth $i string {}\"; done",
            "x".repeat(900)
        )
    };
    let cases = [
        (
            engine(
                "printf 'MyEngine 1.0\\r\\n\\r\\nuciok\\r\\n'",
                "printf 'bestmove A1A8 ponder (none)\\r\\n'",
            ),
            None,
            "Ra8#",
        ),
        (engine(greets, &format!("{}; {mates}", info(500))), None, "Ra8#"),
        (engine(greets, &format!("{mates}; exit")), None, "Ra8#"),
        (engine(greets, "read -r move < weights.nnue; echo bestmove $move"), None, "Ra8#"),
        (engine(greets, "echo bestmove resign"), None, "resigns"),
        (
            engine(greets, &format!("{}; {mates}", info(2000))),
            Some(BadOutput),
            "a reply of more than 1024 KiB",
        ),
        (
            engine(greets, "echo 'bestmove (none)'"),
            Some(IllegalMove),
            "gave `bestmove (none)`, but it has legal moves",
        ),
        (
            engine(greets, "echo bestmove e1c1"),
            Some(IllegalMove),
            "played \"e1c1\", which is not legal in the position 6k1/",
        ),
        (engine(greets, "echo info"), Some(Time), "its clock ran out"),
        (engine("echo id name Mute", mates), Some(Time), "a line that starts with \"uciok\""),
        (engine("echo uciok; exit", mates), Some(NoOutput), "exited before it replied"),
        (
            engine(greets, "echo info string no net; exit 3"),
            Some(Crash),
            "after it printed: info string no net",
        ),
        (engine(greets, "echo no net >&2; exit 3"), Some(Crash), "exited with status 3: no net"),
    ];
    let desk = Desk::new();
    let mut file = format!(
        "game = 'chess'\nschedule = 'gauntlet'\nhouse = {{ z = 'builtin:random' }}\n[judge]\ninitdata = '{MATE_IN_ONE}'\n"
    );
    file += "[limits]\nclock = 1\nfirst_turn = '1s'\n[bots]\n";
    for (index, (source, ..)) in cases.iter().enumerate() {
        desk.write(format!("e{index}/engine"), source).write(format!("e{index}/weights.nnue"), "a1a8\n");
        file += &format!("e{index} = 'e{index}'\n");
    }
    desk.write("cup.toml", file).typed("run cup.toml --seed 1 --out out").expect(0);
    let games = desk.records("out");
    for (index, (_, kind, cause)) in cases.into_iter().enumerate() {
        let name = format!("e{index}");
        let game = games.iter().find(|game| game.first == name).unwrap();
        assert_eq!(game.forfeit_kind(&name), kind, "{name}: {:?}", game.forfeits);
        let said = game.forfeits.first().map_or_else(|| labels(game)[0], |forfeit| &forfeit.detail);
        assert!(said.contains(cause), "{name}: {said}");
        assert_eq!(game.winner.as_deref(), Some(if cause == "Ra8#" { &*name } else { "z" }));
    }
    assert!(desk.read("out/games.jsonl").len() < 1 << 20);
    desk.typed("verify out").expect(0);
    let pgn = desk.typed("export out --pgn").expect(0);
    pgn.says(&[
        "[Termination \"time forfeit\"]",
        "[Termination \"rules infraction\"]",
        "Black wins by resignation",
    ]);
}

#[test]
fn scores_end_a_game_only_if_that_is_asked_for_and_both_engines_agree() {
    needs!("sandbox");
    let desk = Desk::new();
    // It moves a knight out and back, so the game is drawn by repetition after eight moves in all.
    let shuffler = |score: &str| {
        let choose =
            "case $((n += 1)) in 1|3) m=g1f3 b=g8f6;; *) m=f3g1 b=f6g8;; esac; [ \"$black\" ] && m=$b";
        engine("echo uciok", &format!("{choose}; echo info score {score}; echo bestmove $m"))
            .replace("go*)", "'position startpos moves g1f3') black=1;;\ngo*)")
    };
    for (name, score) in [("up", "mate 9"), ("down", "cp -600"), ("level", "cp 10")] {
        desk.write(name, shuffler(score));
    }
    let ending = |arguments: &str| {
        desk.typed(&format!("run {arguments} --game chess --fresh --out out")).expect(0);
        let game = desk.records("out").into_iter().find(|game| game.leg == 1).unwrap();
        (game.moves.len(), game.winner)
    };
    assert_eq!(ending("up down"), (8, None));
    assert_eq!(ending("up down --resign-score 600"), (6, Some("up".into())));
    assert_eq!(ending("up down --resign-score 601"), (8, None));
    assert_eq!(
        ending("up level --resign-score 600 --draw-score 10 --draw-moves 1 --draw-after 0"),
        (8, None)
    );
    assert_eq!(ending("a=level b=level --draw-score 10 --draw-moves 2 --draw-after 0"), (4, None));
    assert_eq!(ending("a=level b=level --draw-score 10 --draw-moves 2 --draw-after 3"), (6, None));
}

#[test]
fn a_bad_opening_is_refused_before_any_game() {
    let desk = Desk::new();
    let duel = |flags: &str| {
        desk.typed(&format!("duel builtin:random builtin:random --game chess {flags}")).expect(2)
    };
    desk.write("book.epd", format!("{MATE_IN_ONE}\n6k1/8/8/8/8/8/8/R7 w - -\n"));
    duel("--openings book.epd").says(&["book.epd, line 2:", "is not a position"]);
    duel("--initdata e2e4").says(&["initdata: \"e2e4\" is not a position"]);
    duel("--players 3").says(&["chess has 2 players"]);
}

#[test]
fn a_person_types_a_move_in_either_notation() {
    let desk = Desk::new();
    desk.write("book.epd", MATE_IN_ONE);
    for typed in ["Ra9\nRa8#\n", "a1a8\n"] {
        let ran = desk.typed_with_input("play --game chess --openings book.epd --seat 0", typed).expect(0);
        ran.says(&["White to play", "White wins by checkmate", "You win"]);
    }
}

#[test]
fn chess_and_go_are_drawn_and_played_in_a_browser() {
    let Some(browser) = Browser::find() else { return };
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("book.epd", MATE_IN_ONE).write("promotion.epd", "8/8/8/8/8/1k6/6p1/K7 b - -");
    desk.write("a", engine("echo uciok", "echo info depth 3 score mate 1; echo bestmove a1a8"));
    desk.typed("run a b=a --game chess --openings book.epd --out out").expect(0);
    let serve = |flags: &[&str]| Server::of(desk.command(&["play", "--web"]).args(flags));
    let chess = serve(&["--game", "chess", "--openings", "promotion.epd"]);
    let go = serve(&["--game", "go-9"]);
    browser.run("judged.mjs", "boards", &[desk.path("out").to_str().unwrap(), &chess.address, &go.address]);
}
