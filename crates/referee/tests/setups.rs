//! What a judge's answer has for engines: `until`, `setup`, `labels`, `record_as`, `stats` and `bad_options`.

use referee_record::{ForfeitKind, GameRecord, Json};
use serde_json::json;

use crate::common::{Desk, row};

/// It greets both seats, and asks each for one number. The higher wins.
const JUDGE: &str = r#"
import json, sys
given = json.load(sys.stdin)
replies = given["log"][1::2]
number = lambda turn, seat: int(replies[turn][seat]["response"].split()[-1])
if not replies:
    answer = {"content": {"0": "hello", "1": "hello"}, "until": {"0": "", "1": ""}, "setup": True}
    seats = given.get("settings", {}).get("seats", [])
    answer["bad_options"] = {seat: {"Bad": "no such thing"} for seat, it in enumerate(seats) if "Bad" in it.get("options", {})}
elif len(replies) == 1:
    answer = {"content": {"0": "go"}, "until": {"0": "best"}, "choices": {"0": ["best 1"]}}
elif len(replies) == 2:
    answer = {"content": {"1": "go"}, "until": {"1": "best"}, "choices": {"1": ["best 1"]},
              "labels": {"0": "<b>%d" % number(1, "0")}, "record_as": {"0": "best %d" % number(1, "0")}}
else:
    numbers = {"0": number(1, "0"), "1": number(2, "1")}
    answer = {"command": "finish", "content": numbers, "stats": {seat: {"third": it / 3, "word": "x"} for seat, it in numbers.items()}}
print(json.dumps({"command": "request", **answer}))
"#;

/// `greeting` is the shell's command for that.
fn bot(number: u32, greeting: &str) -> String {
    format!(
        "#!/bin/sh\nread -r hello; {greeting}\nread -r go; echo thinking; echo 'not best'; echo '  best {number}'; read -r end"
    )
}

fn desk(second: &str) -> Desk {
    let desk = Desk::new();
    desk.write("judge.py", JUDGE).write("ada", bot(7, "printf 'I am\\nAda\\n\\n'")).write("bo", second);
    desk.write(
        "cup.toml",
        "bots = { ada = 'ada', bo = 'bo' }\n[judge]\nprogram = 'judge.py'\nbots = 'lines'\nmax_turns = 2",
    );
    desk
}

#[test]
fn a_setup_is_no_move_and_a_reply_runs_until_its_last_line() {
    needs!("sandbox", "python3");
    let desk = desk(&bot(2, "echo"));
    let standings = desk.typed("run cup.toml --out out --jobs 1 --json").expect(0).json();
    assert_eq!(standings["moves"], 4);
    assert_eq!(row(&standings, "ada")["stats"], json!({"third": 2.333333333}));

    let game = desk.records("out").into_iter().find(|game| game.first == "ada").unwrap();
    let setups = Vec::from_iter(game.setups.iter().map(|it| (&*it.by, it.after_moves, &*it.response)));
    assert_eq!(setups, [("ada", 0, "I am\nAda\n"), ("bo", 0, "")]);
    let moves = Vec::from_iter(game.moves.iter().map(|it| (&*it.text, it.label.as_deref())));
    assert_eq!(moves, [("best 7", Some("<b>7")), ("thinking\nnot best\n  best 2", None)]);
    assert_eq!((game.winner.as_deref(), game.endless), (Some("ada"), false));

    let shown = desk.typed(&format!("replay out {}", game.id)).expect(0).says(&["Move 1, ada", "plays <b>7"]);
    assert!(!shown.stdout.contains("hello"));
    desk.typed(&format!("replay out {} --setup", game.id)).expect(0).says(&[
        "Setup, ada",
        "| hello",
        "| Ada",
    ]);
    desk.typed(&format!("replay out {} --rerun", game.id)).expect(0);
    let again = desk.typed(&format!("replay out {} --move 2", game.id)).expect(0).says(&["best 2"]);
    assert_eq!(again.stderr, "");
    desk.typed("verify out").expect(0);
    desk.typed("duel ada builtin:random --config cup.toml --pairs 1")
        .expect(0)
        .says(&["Means of new: third 2.33", "Means of old: third 0.333"]);
}

#[test]
fn verify_finds_a_changed_setup_and_changed_stats() {
    needs!("sandbox", "python3");
    let desk = desk(&bot(2, "echo"));
    desk.typed("run cup.toml --out out").expect(0);
    let journal = desk.read("out/games.jsonl");
    let forged = |change: fn(&mut GameRecord), finding: &str| {
        desk.write("out/games.jsonl", &journal).forge("out", change);
        desk.typed("verify out").expect(1).says(&[finding]);
    };
    forged(|game| game.setups.clear(), "the record has neither");
    forged(|game| game.setups.push(game.setups[0].clone()), "it has 2 setups, but 3 are recorded");
    forged(|game| game.setups[0].request = "hi".into(), "another request");
    forged(|game| game.setups[0].time_ms = 1500.0, "took 1.5 s, which is over the limit");
    forged(|game| _ = game.stats[0].insert("third".into(), Json::of(&9)), "its stats are not those");
}

#[test]
fn a_bot_that_fails_in_a_setup_forfeits_under_the_first_turns_limit() {
    needs!("sandbox", "python3");
    let desk = desk(&bot(9, "echo no empty line follows"));
    desk.write("cup.toml", desk.read("cup.toml") + "\n[limits]\nclock = '60'\nfirst_turn = '300ms'");
    desk.typed("run cup.toml --out out").expect(0);
    for game in desk.records("out") {
        let [forfeit] = &game.forfeits[..] else { panic!("{:?}", game.forfeits) };
        assert_eq!((&*forfeit.by, forfeit.kind, forfeit.in_setup), ("bo", ForfeitKind::Time, true));
        assert!(
            forfeit
                .detail
                .contains("the limit is 300 ms; its input stays open, and a reply needs an empty line")
        );
    }
    desk.typed("verify out").expect(0);
    desk.typed("replay out ada.bo.r1m1g1 --move 1").expect(1).says(&["the limit is 300 ms"]);
}

#[test]
fn an_option_that_the_judge_refuses_stops_the_run_and_costs_nobody_a_game() {
    needs!("sandbox", "python3");
    let desk = desk(&bot(2, "echo"));
    let bots = "\n[bots]\nada = 'ada'\n[bots.bo]\nsource = 'bo'\n[bots.bo.options]\nGood = true\nBad = 1\n";
    desk.write("cup.toml", format!("[judge]\nprogram = 'judge.py'\nbots = 'lines'{bots}"));
    desk.typed("run cup.toml --out out").expect(2).says(&["cup.toml, line 10: Bad: no such thing"]);
    assert_eq!(desk.records("out").len(), 0);
    desk.write("cup.toml", bots);
    desk.typed("run cup.toml --out other")
        .expect(2)
        .says(&["line 7: \"Good\" is an option for a chess engine"]);
}

#[test]
fn a_person_is_not_asked_for_setups() {
    needs!("sandbox", "python3");
    let ran =
        desk("").typed_with_input("play --config cup.toml --against ada --first me", "best 1\n").expect(0);
    assert!(ran.stdout.contains("| go") && !ran.stdout.contains("hello"), "{}", ran.stdout);
    ran.says(&["The computer wins"]);
}
