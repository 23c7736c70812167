//! `referee play --judge`: a person in one seat of a judge's game.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::server::Server;
use crate::common::{Desk, Ran, repository};

/// Asks seat 0 for a yes and then for one of its choices. It fails on "boom".
const YES_JUDGE: &str = r#"#!/bin/sh
say() { echo "$1"; echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'; }
read -r log
say '{"command": "request", "content": {"0": "say <b>yes</b>"}, "display": "SECRET"}'
read -r reply
case $reply in
*boom*) echo SECRET >&2; exit 1;;
*'"yes"'*) say '{"command": "request", "content": {"0": "?"}, "choices": {"0": ["<i>fold</i>", "quit", "(1, 2)"]}}';;
*) say '{"command": "finish", "content": {"0": 0, "1": 1}, "illegal": {"0": "that is not yes"}}';;
esac
read -r reply
say '{"command": "finish", "content": {"0": 1, "1": 0}, "display": "the end"}'
"#;

fn play(desk: &Desk, arguments: &[&str], typed: &str) -> Ran {
    desk.write("typed", typed);
    Ran::of(desk.command(&["play"]).args(arguments).stdin(std::fs::File::open(desk.path("typed")).unwrap()))
}

#[test]
fn a_reply_that_the_judge_refuses_or_fails_on_is_asked_for_again_unless_it_is_repeated() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("yes/judge", YES_JUDGE);
    let arguments = ["--judge", "yes/judge", "--first", "me", "--out", "out"];
    let ran = play(&desk, &arguments, "no\nboom\nyes\nmaybe\nquit\n").expect(0).says(&[
        "You play yes against random.",
        "| say <b>yes</b>",
        "the judge refuses: that is not yes",
        "a reply on which the judge fails",
        "\"maybe\", which is not among your choices",
        "the end\nYou win this game!",
    ]);
    assert!(!(ran.stdout + &ran.stderr).contains("SECRET"));
    let moves = &desk.games("out")[0]["moves"];
    assert_eq!(
        [&moves[0]["move"], &moves[1]["move"], &moves[2]],
        [&json!("yes"), &json!("quit"), &Value::Null]
    );
    desk.referee(&["verify", "out"]).expect(0);
    desk.referee(&["replay", "out", "random.you.r1m1g1"]).expect(0).says(&["Result: you win\n"]);

    play(&desk, &arguments, "no\nno\n").expect(0).says(&["You forfeit (illegal-move): that is not yes"]);
    desk.write("lucky/judge", YES_JUDGE.replace("say <b>yes</b>", "'$$'"));
    play(&desk, &["--judge", "lucky/judge", "--first", "me"], "no\nyes\n")
        .expect(0)
        .says(&["You forfeit (illegal-move)"]);
    play(&desk, &arguments, "yes\n(1, 2)\n").expect(0).says(&["You win"]);
}

#[test]
fn replies_are_typed_and_choices_pressed_on_the_page() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let server =
        Server::of(&mut desk.write("judge", YES_JUDGE).command(&["play", "--web", "--judge", "judge"]));
    browser.run("judged.mjs", "typedReplies", &[&server.address]);
}

#[test]
fn a_person_takes_any_seat_of_four_or_plays_alone_and_the_match_verifies() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let folder = repository().join("configs/auction");
    let [judge, dice] = ["judge.py", "dice.py"].map(|name| folder.join(name).display().to_string());
    let table = [
        "--judge",
        &judge,
        "--players",
        "4",
        "--bots",
        "lines",
        "--against",
        &dice,
        "--against",
        "builtin:random",
    ];
    for seat in ["0", "2"] {
        let arguments = [&table[..], &["--seat", seat, "--best-of", "2", "--out", seat]].concat();
        play(&desk, &arguments, &"random\n".repeat(18))
            .expect(0)
            .says(&["against dice, dice-2, random", "That ends the match"]);
        let seated = Vec::from_iter(
            desk.games(seat).iter().map(|game| game["seats"][seat.parse::<usize>().unwrap()].clone()),
        );
        assert_eq!(seated, ["you", "you"]);
        desk.referee(&["verify", seat]).expect(0).says(&["2 games"]);
    }
    play(&desk, &[&table[..], &["--seat", "4"]].concat(), "").expect(2).says(&["there is no seat 4"]);
    play(&desk, &["--against", &dice, "--against", &dice], "").expect(2).says(&["names 2 bots"]);
    play(&desk, &["--players", "3", "--web"], "").expect(2).says(&["need a judge"]);

    desk.write("alone", YES_JUDGE.replace(", \"1\": 0", ""));
    play(&desk, &["--judge", "alone", "--players", "1", "--out", "1"], "yes\nquit\n")
        .expect(0)
        .says(&["Result: you (1)"]);
    desk.referee(&["verify", "1"]).expect(0);
}

/// Two judges hide different secrets in all that is not the person's: the display, the other seats' views,
/// requests and choices, and through those the bots' replies and their standard error. Were any of that in any
/// reply, in whatever form, the two transcripts would differ.
#[test]
fn no_reply_to_a_person_holds_another_seats_view() {
    needs!("sandbox");
    let play = |secret: &str| {
        let desk = Desk::new();
        let shown = |text: &str| json!({"scene": {"grid": [text], "caption": text}});
        let ask = json!({
            "command": "request", "content": {"0": secret, "1": "mine", "2": secret}, "display": shown(secret),
            "views": {"0": shown(secret), "1": shown("my view"), "2": secret}, "choices": {"0": [secret], "2": [secret]},
        });
        let finish =
            json!({"command": "finish", "content": {"0": 1, "1": 2, "2": 0}, "display": shown(secret)});
        let judge = format!(
            "#!/bin/sh\nwhile read -r line; do case $line in\n\
             *boom*) echo {secret} >&2; exit 1;;\n*last*) echo '{finish}';;\n*) echo '{ask}';;\n\
             esac; echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'; done"
        );
        desk.write("game/judge", judge)
            .write("crasher", "#!/bin/sh\nread -r x < game.in; echo $x >&2; exit 1");
        let table = [
            "--judge",
            "game/judge",
            "--players",
            "3",
            "--against",
            "crasher",
            "--against",
            "builtin:random",
        ];
        let server = Server::of(desk.command(&["play", "--web", "--out", "out"]).args(table));
        let choice = json!({"game": "judge", "level": "easy", "first": "me", "seat": 1});
        let (_, started) = server.ask("POST", "start", &choice.to_string());
        let state: serde_json::Value = serde_json::from_str(&started).unwrap();
        let mut transcript = vec![started];
        for text in ["too soon", "one", "boom", "two"] {
            transcript.push(server.ask("POST", "move", &json!({"text": text}).to_string()).1);
            transcript.extend(["", "state", "hint", "random"].map(|action| server.ask("GET", action, "").1));
            transcript.extend(["think", "next"].map(|action| server.ask("POST", action, "{}").1));
        }
        let ended = server.post("move", json!({"text": "last"}));
        assert_eq!(
            (&ended["result"], &ended["table"]["picture"]["scene"]["caption"]),
            (&json!("win"), &json!(secret))
        );
        assert_eq!(ended["forfeits"][0]["stderr"], format!("{secret}\n"));

        let typed =
            play(&desk, &[&table[..], &["--seat", "1"]].concat(), "one\nhint\nboom\nrandom\ntwo\n").expect(0);
        transcript.extend([typed.stdout, typed.stderr]);
        transcript.join("\n").replace(state["match"]["id"].as_str().unwrap(), "")
    };
    let [one, other] = ["north", "southwest"].map(play);
    for part in ["my view", "out of turn", "on which the judge fails"] {
        assert!(one.contains(part), "{part}");
    }
    assert!(one == other, "the replies differ");
}
