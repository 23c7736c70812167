//! `--game go-9`, with GNU Go, with engines that misbehave, and with sgfmill as an outside reader.

use referee_record::ForfeitKind;
use serde_json::Value;

use crate::common::Desk;

const GNU_GO: &str = "/usr/games/gnugo";

/// An engine in sh. `cases` come before those that accept every command. `$1` and so on are its moves.
fn engine(moves: &str, cases: &str) -> String {
    format!(
        "#!/bin/sh\nset -- {moves}\nsay() {{ printf '%s\\n\\n' \"$*\"; }}\nwhile read -r line; do case $line in\n'') ;;\n{cases}\n\
         *genmove*) say = ${{1:-pass}}; [ $# = 0 ] || shift;;\n*) say =;;\nesac; done\n"
    )
}

/// What sgfmill finds in the export of the folder `out`. It also writes each game to a file of its own.
fn read_by_sgfmill(desk: &Desk) -> Vec<Value> {
    desk.write("games.sgf", desk.typed("export out --sgf").expect(0).stdout);
    let printed = desk.python(include_str!("engines/read_sgf.py"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn random_games_get_the_score_that_sgfmill_counts() {
    needs!("sgfmill");
    let desk = Desk::new();
    desk.typed("run a]\\李=builtin:random b=builtin:random --game go-9 --rounds 2 --seed 1 --out out")
        .expect(0);
    desk.assert_no_forfeits("out");
    for (game, read) in desk.records("out").iter().zip(read_by_sgfmill(&desk)) {
        assert_eq!((&read["black"], &read["moves"]), (&game.first.clone().into(), &game.moves.len().into()));
        assert_eq!(read["result"], read["with_all_stones"]);
    }
    desk.typed("verify out").expect(0);
}

#[test]
fn gnu_go_gets_the_result_that_it_counts_itself() {
    needs!("sandbox", "sgfmill", "bash", GNU_GO);
    let desk = Desk::new();
    let quick = format!("{{ source = '{GNU_GO}', args = ['--level', '0'] }}");
    desk.write("cup.toml", format!("game = 'go-9'\nseed = 1\nbots = {{ a = {quick}, b = {quick} }}"));
    desk.typed("run cup.toml --out out").expect(0);
    desk.assert_no_forfeits("out");
    let games = read_by_sgfmill(&desk);
    for (number, game) in games.iter().enumerate() {
        let count =
            format!("printf 'loadsgf {number}.sgf\\nfinal_score\\n' | {GNU_GO} --mode gtp --chinese-rules");
        desk.paste(&count).expect(0).says(&[&format!("= {}", game["result"].as_str().unwrap())]);
    }
    assert!(games.iter().any(|game| game["result"] != game["with_all_stones"]), "no game has dead stones");
    desk.typed("verify out").expect(0);
}

#[test]
fn gnu_go_needs_no_arguments() {
    needs!("sandbox", GNU_GO);
    let desk = Desk::new();
    desk.write("quitter", engine("A1 resign", ""));
    desk.typed(&format!("duel {GNU_GO} quitter --game go-9 --pairs 1")).expect(0).says(&["2 won"]);
    desk.typed("duel quitter quitter --game go-9 --time 500ms").expect(2).says(&["less than 1 s"]);
}

#[test]
fn stones_are_dead_only_if_both_say_so_and_otherwise_the_game_goes_on() {
    needs!("sandbox");
    let desk = Desk::new();
    let result = |blacks_list: &str, whites_list: &str| {
        let cleans_up = "known_command*) say = true;;\nkgs-genmove_cleanup*) set -- ${rest-B1}; rest=; say = ${1:-pass};;";
        desk.write("a", engine("A2", &format!("final_status_list*) say '{blacks_list}';;\n{cleans_up}")));
        desk.write("b", engine("A1", &format!("final_status_list*) say '{whites_list}';;")));
        desk.typed("run a b --game go-9 --fresh --out out").expect(0);
        let game = desk.records("out").into_iter().find(|game| game.first == "a").unwrap();
        assert_eq!(game.forfeits.len(), 0);
        (
            Vec::from_iter(game.moves.iter().map(|played| played.shown())).join(" "),
            game.score_at(0),
            game.score_at(1),
        )
    };
    assert_eq!(result("= A1", "= a1"), ("A2 A1 pass pass".into(), Some(81.0), Some(7.5)));
    assert_eq!(result("=", "="), ("A2 A1 pass pass".into(), Some(1.0), Some(8.5)));
    for whites_list in ["= A2", "? unknown command", "= Z9"] {
        assert_eq!(
            result("= A1", whites_list),
            ("A2 A1 pass pass B1 pass pass".into(), Some(81.0), Some(7.5))
        );
    }
}

#[test]
fn each_engine_gets_its_verdict_with_the_cause() {
    use ForfeitKind::*;
    needs!("sandbox");
    let banner = "protocol_version) printf '=== MyGo ===\\n\\nLoading\\n\\n= 2\\r\\n\\r\\n';;\ntime*|set_*) say ? unknown;;";
    let cases = [
        (engine("resign", banner), None, "RE[W+R]"),
        (engine("E5 e5", ""), Some(IllegalMove), "played E5, which is occupied"),
        (engine("I5", ""), Some(IllegalMove), "played \"I5\", which is no point of the board"),
        (
            engine("", "boardsize*) say ? unacceptable size;;"),
            Some(IllegalMove),
            "refused the command `boardsize 9`",
        ),
        (engine("", "genmove*) say ? tired;;"), Some(IllegalMove), "refused to move: \"tired\""),
        (engine("", "komi*) say okay;;"), Some(IllegalMove), "answered `komi 7.5` with \"okay\""),
        (engine("", "protocol_version) echo = 2;;"), Some(Time), "needs an empty line at its end"),
        (engine("", "clear_board) exit;;"), Some(NoOutput), "exited before it replied"),
    ];
    let desk = Desk::new();
    desk.write("passer", engine("", ""));
    let mut file = String::from("game = 'go-9'\nschedule = 'gauntlet'\nhouse = { z = 'passer' }\n");
    file += "[limits]\nclock = '5+1'\nfirst_turn = '1s'\n[bots]\n";
    for (index, (source, ..)) in cases.iter().enumerate() {
        desk.write(format!("e{index}"), source);
        file += &format!("e{index} = 'e{index}'\n");
    }
    desk.write("cup.toml", file).typed("run cup.toml --out out").expect(0);
    let games = desk.records("out");
    let sgf = desk.typed("export out --sgf").expect(0).stdout;
    for (index, (_, kind, cause)) in cases.into_iter().enumerate() {
        let name = format!("e{index}");
        let game = games.iter().find(|game| game.first == name).unwrap();
        assert_eq!((game.forfeit_kind(&name), game.winner.as_deref()), (kind, Some("z")), "{name}");
        assert!(
            sgf.lines().any(|line| line.contains(&format!("PB[{name}]")) && line.contains(cause)),
            "{name}: {sgf}"
        );
    }
    desk.typed("verify out").expect(0);
    desk.typed("replay out e3.z.r1m1g1 --setup").expect(0).says(&["| ? unacceptable size"]);
    desk.typed("check e3 --game go-9 --games 1").expect(1);
}
