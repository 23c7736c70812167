//! Finding out why a game was lost: standard error in the record, and running a recorded move again.

use serde_json::Value;

use crate::common::{Desk, SMALLEST_SH, essence, repository};

/// It takes the smallest free number, and says what it was given.
fn talker(word: &str) -> String {
    let said = format!("game.in\necho \"{word} $REFEREE_SEED $REFEREE_TIME_MS [$a] [$b]\" >&2\n");
    SMALLEST_SH.replace("game.in\n", &said)
}

fn commands_in(shown: &str) -> Vec<&str> {
    shown.lines().filter_map(|line| line.strip_prefix("  run it again: ")).collect()
}

/// Each printed command must repeat its move, with the same standard error.
fn assert_moves_repeat(desk: &Desk, folder: &str, game: &Value) {
    let shown = desk.referee(&["replay", folder, game["id"].as_str().unwrap()]).expect(0).stdout;
    let commands = commands_in(&shown);
    let moves = game["moves"].as_array().unwrap();
    assert!(moves.len() > 2 && commands.len() == moves.len(), "{shown}");
    for (command, played) in commands.iter().zip(moves) {
        let again = desk.paste(&format!("{command} --json")).expect(0).json();
        assert_eq!(again["move"], played["move"].as_str().unwrap().trim(), "{command}");
        assert_eq!(again["stderr"], played["stderr"].as_str().unwrap_or(""), "{command}");
    }
}

#[test]
fn the_end_of_standard_error_is_kept_shown_and_private() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("ada.sh", talker("ada-says\x1b[2J")).write("bo.sh", talker(&("x".repeat(3000) + "bo-says")));
    desk.typed("run ada.sh bo.sh builtin:minimax --out out").expect(0);
    for played in desk.games("out").iter().flat_map(|game| game["moves"].as_array().unwrap()) {
        match (played["by"].as_str().unwrap(), played.get("stderr").and_then(Value::as_str)) {
            ("ada", Some(text)) => assert!(text.starts_with("ada-says")),
            ("bo", Some(text)) => {
                assert!(text.starts_with("...xx") && text.ends_with("]\n") && text.len() == 2051)
            }
            (name, text) => assert_eq!((name, text), ("minimax", None)),
        }
    }
    for line in ["replay out ada.bo.r1m1g1", "replay out ada.bo.r1m1g1 --brief"] {
        assert!(!desk.typed(line).expect(0).says(&["ada-says"]).stdout.contains('\x1b'));
    }
    desk.typed("publish out --out site").expect(0);
    desk.typed("feedback out --out pages").expect(0);
    let speakers = |folder: &str| {
        let files = referee_common::files::walk(&desk.path(folder)).unwrap();
        let pages = files.iter().map(|file| desk.read(desk.path(folder).join(file)));
        Vec::from_iter(
            pages
                .map(|page| ["ada-says", "bo-says"].map(|it| page.contains(it)))
                .filter(|it| it.contains(&true)),
        )
    };
    assert!(speakers("site").is_empty());
    assert_eq!(speakers("pages"), [[true, false], [false, true]]);
    assert!(speakers("out").contains(&[true, true]));
}

#[test]
fn every_move_of_a_built_in_game_runs_again_with_its_seed_and_limit() {
    needs!("sandbox", "bash");
    let desk = Desk::new();
    let file = "[limits]\nfirst_turn = '3s'\n[bots]\n\"it's $me\" = 'a.sh'\ndice = 'builtin:random'";
    desk.write("a.sh", talker("a")).write("cup.toml", file);
    desk.referee(&["run", "cup.toml", "--out", "my games"]).expect(0);
    assert_moves_repeat(&desk, "my games", &desk.games("my games")[0]);

    desk.typed("run builtin:plane-hunter builtin:random --game planes --best-of 1 --seed 1 --out planes")
        .expect(0);
    let game = &desk.games("planes")[0];
    let again = desk.typed(&format!("replay planes {} --move 3 --json", game["id"].as_str().unwrap()));
    assert_eq!(again.expect(0).json()["move"], game["moves"][2]["move"]);
}

#[test]
fn a_bot_that_stays_alive_has_each_turns_standard_error_and_is_given_its_history_again() {
    needs!("sandbox", "bash", "gcc");
    let desk = Desk::new();
    desk.write("judge.c", std::fs::read(repository().join("crates/referee/tests/judges/relay.c")).unwrap());
    desk.write(
        "a.sh",
        "#!/bin/sh\nwhile read -r x; do n=$((n + 1)); echo \"turn $n $REFEREE_SEED\" >&2; echo $n$x; done",
    );
    desk.typed("run a.sh b=a.sh --judge judge.c --bots lines --initdata 4 --out out").expect(0);
    let game = &desk.games("out")[0];
    assert!(game["moves"][2]["stderr"].as_str().unwrap().starts_with("turn 2 "), "{game}");
    assert_moves_repeat(&desk, "out", game);

    desk.write("other.sh", "#!/bin/sh\nwhile read -r x; do echo 7; done");
    desk.typed("replay out a.b.r1m1g1 --move 3 --with other.sh")
        .expect(0)
        .says(&["not answer them all as recorded"]);
}

#[test]
fn a_judge_that_draws_its_own_start_gives_the_recorded_request() {
    needs!("sandbox", "bash");
    let judge = r#"#!/bin/sh
read -r log
case $log in *'"1":{"response"'*) echo '{"command": "finish", "content": {"0": 1, "1": 0}}';;
*'"0":{"response"'*) echo '{"command": "request", "content": {"1": "go"}}';;
*) printf '{"command": "request", "content": {"0": "%s"}}' $$;; esac"#;
    let desk = Desk::new();
    desk.write("judge.sh", judge);
    desk.write("a.sh", "#!/bin/sh\nread -r x < game.in; echo $x > game.out");
    desk.typed("run a.sh b=a.sh --judge judge.sh --out out").expect(0);
    let again = desk.typed("replay out a.b.r1m1g1 --move 1 --json").expect(0).json();
    assert_eq!(again["move"], again["recorded_move"].as_str().unwrap().trim());
}

#[test]
fn a_forfeit_runs_again_and_a_mended_bot_can_take_its_place() {
    needs!("sandbox", "bash");
    let desk = Desk::new();
    desk.write("five.sh", "#!/bin/sh\necho 5 > game.out").write("mended.sh", SMALLEST_SH);
    desk.typed("run five.sh builtin:minimax --out out").expect(0);
    let shown = desk.typed("replay out five.minimax.r1m1g1").expect(0).stdout;
    let command = *commands_in(&shown).last().unwrap();
    desk.paste(command).expect(1).says(&["move 3 of", "illegal-move", "In the game, five forfeited"]);
    desk.paste(&format!("{command} --with mended.sh")).expect(0).says(&["is legal"]);
    for (arguments, cause) in [
        ("five.minimax.r1m1g1 --move 4", "no move 4; it has 3 moves"),
        ("five.minimax.r1m1g1 --move 0", "no move 0"),
        ("five --move 1", "needs a game's id"),
        ("five.minimax.r1m1g1 --with mended.sh", "--move"),
        ("five.minimax.r1m1g1 --losses", "give a name"),
    ] {
        desk.typed(&format!("replay out {arguments}")).expect(2).says(&[cause]);
    }
}

#[test]
fn losses_are_those_of_the_first_name_and_brief_has_a_line_a_move() {
    let desk = Desk::new();
    desk.typed("run winner=builtin:win-block builtin:random --rounds 8 --seed 1 --out out").expect(0);
    let lost = Vec::from_iter(desk.games("out").into_iter().filter(|game| game["winner"] == "winner"));
    let listed = desk.typed("replay out random winner --losses --json").expect(0).json();
    assert!(!lost.is_empty() && lost.len() < 16);
    assert_eq!(essence(listed.as_array().unwrap()), essence(&lost));
    desk.typed("run builtin:minimax builtin:random --out perfect").expect(0);
    desk.typed("replay perfect minimax --losses").expect(0).says(&["minimax lost no game"]);
    let moves: usize = lost.iter().map(|game| game["moves"].as_array().unwrap().len()).sum();
    let brief = desk.typed("replay out random --losses --brief").expect(0).stdout;
    assert_eq!(brief.lines().filter(|line| line.contains(" ms")).count(), moves, "{brief}");
}

#[test]
fn a_replay_names_the_deciding_move_and_takes_a_students_id() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("class/Ada Ash_1201_assignsubmission_file_/game.sh", SMALLEST_SH);
    desk.write("class/Bo Birch_1202_assignsubmission_file_/game.sh", talker("bo"));
    desk.typed("run class --out out").expect(0);
    // The numbers are taken in order. The first player has 1, 3 and 5, and then wins with 7.
    let shown = desk.typed("replay out 1201 --losses --brief").expect(0);
    shown.says(&["Move 6 by Ada Ash decided the game: it loses against best play. Better: 9."]);
    desk.typed("replay out 1203").expect(2).says(&["its contestants are Ada Ash, Bo Birch"]);
}

#[test]
fn a_forfeit_among_four_is_shown_at_its_turn() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    let auction = |name: &str| repository().join("configs/auction").join(name).display().to_string();
    desk.write("quitter", "#!/bin/sh\nread -r request; exit 1\n");
    let judge = auction("judge.py");
    let others = ["a", "b", "c"].map(|name| format!("{name}={}", auction("matcher.c")));
    let mut run = vec!["run", "--judge", &judge, "quitter"];
    run.extend(others.iter().map(String::as_str).chain("--bots lines --players 4 --out out".split(' ')));
    desk.referee(&run).expect(0);

    let games = desk.games("out");
    let game = games.iter().find(|game| game["seats"][2] == "quitter").unwrap();
    let shown = desk.referee(&["replay", "out", game["id"].as_str().unwrap()]).expect(0).stdout;
    let places = ["Move 2,", "quitter forfeits", "Move 3,"].map(|text| shown.find(text).unwrap());
    assert!(places.is_sorted(), "{shown}");

    desk.typed("verify out").expect(0);
    desk.typed("replay out quitter --brief").expect(0).says(&["\nquitter forfeits (crash): "]);
}
