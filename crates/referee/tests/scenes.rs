//! A judge's scenes, and the way from `referee new-game` to a game that is drawn and played.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::Desk;
use crate::common::server::Server;

/// A judge that gives these answers in turn, whatever the replies.
fn scripted_judge(answers: &[Value]) -> String {
    let turn = |answer: &Value| {
        format!("read -r line\necho '{answer}'\necho '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'\n")
    };
    format!("#!/bin/sh\n{}", String::from_iter(answers.iter().map(turn)).replace("echo", "printf '%s\\n'"))
}

#[test]
fn new_game_leads_to_a_drawn_replay_and_a_game_won_by_clicking() {
    needs!("sandbox", "python3");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    desk.typed("new-game mygame --lang python").expect(0);
    desk.typed("run mygame/tournament.toml").expect(0);
    let play = "play --judge mygame/judge.py --against mygame/submissions/starter.py --web --seed 1";
    let server = Server::of(&mut desk.command(&Vec::from_iter(play.split(' '))));
    let results = desk.path("results/mygame").display().to_string();
    browser.run("judged.mjs", "newGame", &[&results, &server.address]);
    desk.referee(&["verify", &results]).expect(0);
    desk.referee(&["replay", &results, "random.starter.r1m1g1"]).expect(0).says(&[
        "a  b  c  d  e  f",
        "[X]",
        "O to move",
    ]);
}

#[test]
fn the_new_game_in_cpp_is_the_same_game_and_overwrites_nothing() {
    needs!("sandbox", "python3", "g++");
    let desk = Desk::new();
    let played = ["python", "cpp"].map(|language| {
        let folder = format!("{language}/it's \"JUDGE\"");
        let written = desk.referee(&["new-game", &folder, "--lang", language, "--json"]).expect(0).json();
        desk.referee(&["new-game", &folder, "--lang", language]).expect(2).says(&["nothing is ever overwritten"]);
        let [judge, bot, file] = ["judge", "bot", "tournament"].map(|key| written[key].as_str().unwrap());
        desk.referee(&["check", "--judge", judge, "--games", "4"]).expect(0).says(&["pass  scenes", "pass  choices"]);
        desk.referee(&["check", bot, "--judge", judge, "--games", "2"]).expect(0).says(&["Against random players"]);
        let ran = desk.referee(&["run", file, "--rounds", "1", "--out", &format!("{language}/out")]);
        ran.expect(0).says(&["it's \"JUDGE\": it's \"JUDGE\", 2 games"]);

        // Both judges put the same moves through their rules.
        let moves = ["a4", "a1", "b3", "b1", "c2", "c1", "d1"];
        let mover = format!(
            "#!/bin/sh\nset -- {}\nwhile read -r row; do rest=$row\n\
             while [ -n \"$rest\" ]; do case $rest in [XO]*) shift;; esac; rest=${{rest#?}}; done; done < game.in\n\
             echo \" $1\" > game.out",
            moves.join(" ")
        );
        desk.write("mover", mover).referee(&["run", "a=mover", "b=mover", "--judge", judge, "--out", &format!("{language}/moved")]).expect(0);
        let game = desk.games(&format!("{language}/moved")).remove(0);
        assert_eq!((&game["scores"], game["moves"].as_array().unwrap().len()), (&json!([1, 0]), moves.len()));
        game["moves"][6]["display"]["scene"]["grid"].clone()
    });
    assert_eq!(played[0], played[1]);
}

#[test]
fn eight_seats_differ_in_colour_and_shape_in_both_themes_on_a_phone() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let by_seat =
        |value: fn(usize) -> Value| Value::from_iter((0..8).map(|seat| (seat.to_string(), value(seat))));
    let scene =
        json!({"grid": [format!("{:.<30}", "01234567")], "legend": by_seat(|seat| json!({"seat": seat}))});
    let finish =
        json!({"command": "finish", "content": by_seat(|seat| seat.into()), "display": {"scene": scene}});
    desk.write("judge", scripted_judge(&[finish]));
    let bots = Vec::from_iter(('a'..='h').map(|name| format!("{name}=builtin:random")));
    desk.command(&["run", "--judge", "judge", "--players", "8", "--out", "out"]).args(bots).output().unwrap();
    let game = desk.games("out").remove(0);
    let seats = Vec::from_iter(game["seats"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()));
    let address = format!("{}/1.{}.1", seats.join("/"), game["match"]);
    browser.run("judged.mjs", "eightSeats", &[desk.path("out").to_str().unwrap(), &address]);
}

#[test]
fn a_hostile_scene_runs_nothing_fetches_nothing_and_changes_no_result() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let svg = format!(
        r#"<svg width="9" height="9" onload="top.hasRun=1"><script>top.hasRun=1; fetch("{url}")</script>
        <style>@import url({url});</style><image href="{url}" width="9" height="9"/>
        <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="{url}"/></foreignObject></svg>"#
    );
    let grid = json!({
        "grid": [["x", "constructor"]], "legend": {"x": {"text": "</script><b>", "style": format!("fill: url({url})")}},
        "caption": "<img src=x onerror=alert(1)>\u{1b}[2J",
    });
    let ask = |scene| json!({"command": "request", "content": {"0": ""}, "choices": {"0": [1]}, "display": {"scene": scene}});
    let huge = json!({"svg": format!("<svg>{}</svg>", " ".repeat(70_000))});
    let finish = json!({"command": "finish", "content": {"0": 1, "1": 0}, "display": {"scene": huge}});
    desk.write("judge", scripted_judge(&[ask(json!({"svg": svg})), ask(grid), finish]));
    let ran = desk.referee(&[
        "run",
        "a=builtin:random",
        "b=builtin:random",
        "--judge",
        "judge",
        "--out",
        "out",
        "--json",
    ]);
    assert_eq!(ran.expect(0).json()["standings"][0]["forfeits"], json!({}));

    let shown =
        desk.referee(&["replay", "out", "a.b.r1m1g1"]).expect(0).says(&["An image", "the limit is 64 KiB"]);
    assert!(!shown.stdout.contains('\u{1b}'));
    browser.run("judged.mjs", "hostileScenes", &[desk.path("out").to_str().unwrap()]);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err(), "the page has connected");
}

#[test]
fn builtin_random_plays_the_choices_in_every_protocol_and_says_when_there_are_none() {
    needs!("sandbox");
    let desk = Desk::new();
    let ask = json!({"command": "request", "content": {"0": "?", "1": "?"}, "choices": {"0": [{"x": 1}], "1": [7]}});
    desk.write("judge", scripted_judge(&[ask, json!({"command": "request", "content": {"1": "?"}})]));
    for protocol in ["files", "lines", "botzone"] {
        let bots = ["a=builtin:random", "b=builtin:random"];
        desk.referee(&["run", bots[0], bots[1], "--judge", "judge", "--bots", protocol, "--out", protocol])
            .expect(0);
        let game = desk.games(protocol).remove(0);
        assert_eq!([&game["moves"][0]["move"], &game["moves"][1]["move"]], [r#"{"x":1}"#, "7"]);
        assert!(game["forfeits"][0]["detail"].as_str().unwrap().contains("`choices`"), "{game}");
        desk.referee(&["verify", protocol]).expect(0);
    }
}
