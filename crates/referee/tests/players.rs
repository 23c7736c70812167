//! Games of one to eight players: their tables, deals, points and forfeits.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::common::{Desk, essence, row};

/// For two turns, every seat is sent the judge's seed and its initdata. A seat's number is its last reply.
const JUDGE: &str = "import json, os
given = json.loads(input())
seats = [str(seat) for seat in range(PLAYERS)]
if len(given['log']) < 4:
    print(json.dumps({'command': 'request', 'content': dict.fromkeys(seats, os.environ['REFEREE_SEED'] + ' ' + json.dumps(given['initdata']))}))
else:
    replies = given['log'][-1]
    numbers = {seat: json.loads(reply['response'] or '100') for seat, reply in replies.items()}
    print(json.dumps({'command': 'finish', 'content': numbers, 'display': [reply['verdict'] for reply in replies.values()]}))";

/// Each bot is a name and what it replies, or else a script's body.
fn cup(players: usize, settings: &str, bots: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("judge.py", JUDGE.replace("PLAYERS", &players.to_string()));
    desk.write(
        "cup.toml",
        format!(
            "submissions = 'all'\nseed = 1\njudge.program = 'judge.py'\njudge.players = {players}\n{settings}"
        ),
    );
    for (name, reply) in bots {
        let body =
            if reply.parse::<f64>().is_ok() { format!("echo {reply} > game.out") } else { reply.to_string() };
        desk.write(format!("all/{name}"), format!("#!/bin/sh\n{body}"));
    }
    desk
}

#[track_caller]
fn run(desk: &Desk) -> Value {
    let standings = desk.referee(&["run", "cup.toml", "--json"]).expect(0).json();
    desk.referee(&["verify", "results/cup"]).expect(0);
    standings
}

fn column(standings: &Value, key: &str) -> Value {
    standings["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The judge's seed and initdata in each game, by id.
fn deals(desk: &Desk) -> BTreeMap<String, String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    desk.games("results/cup")
        .iter()
        .map(|game| (text(&game["id"]), text(&game["moves"][0]["request"])))
        .collect()
}

#[test]
fn every_table_plays_each_rotation_on_the_same_deal_and_seats_take_points_from_each_other() {
    needs!("sandbox", "python3");
    let desk = cup(3, "", &[("a", "4"), ("b", "2.50"), ("c", "2.5"), ("d", "1")]);
    let standings = run(&desk);
    assert_eq!(standings["games"], 12);
    assert_eq!(
        (column(&standings, "points"), column(&standings, "score")),
        (json!([36, 0, 0, -36]), json!([100, 62, 62, 25]))
    );
    assert_eq!([&row(&standings, "b")["wins"], &row(&standings, "b")["draws"]], [6, 6]);

    let games = desk.games("results/cup");
    let deals = deals(&desk);
    let seats =
        |leg| games.iter().find(|game| game["id"] == format!("a.b.d.r1m{leg}g1")).unwrap()["seats"].clone();
    assert_eq!(seats(2), json!([seats(1)[1], seats(1)[2], seats(1)[0]]));
    assert!(deals["a.b.d.r1m1g1"] == deals["a.b.d.r1m3g1"] && BTreeSet::from_iter(deals.values()).len() == 4);
    desk.referee(&["replay", "results/cup", "a.b.d.r1m2g1", "--rerun"])
        .expect(0)
        .says(&["in seat 2", "1. a (4), 2. b (2.5), 3. d (1)"]);
    desk.referee(&["replay", "results/cup", "a", "b", "c"]).expect(0).says(&["1. a (4), 2. "]);

    desk.write("results/cup/games.jsonl", desk.read("results/cup/games.jsonl").replacen("2.5", "0.5", 1));
    desk.referee(&["verify", "results/cup"]).expect(1).says(&["the scores are"]);
}

#[test]
fn eight_seats_and_the_judge_all_have_different_seeds() {
    needs!("sandbox", "python3");
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let desk = cup(8, "", &names.map(|name| (name, "echo $REFEREE_SEED > game.out")));
    assert_eq!(run(&desk)["games"], 8);
    for game in desk.games("results/cup") {
        let moves = game["moves"].as_array().unwrap();
        let texts = moves.iter().flat_map(|played| [&played["move"], &played["request"]]);
        assert_eq!(
            BTreeSet::from_iter(texts.map(|text| text.as_str().unwrap().split_whitespace().next())).len(),
            9
        );
    }
}

#[test]
fn a_seat_that_forfeits_is_out_and_below_all_who_are_still_in_and_the_game_goes_on() {
    needs!("sandbox", "python3");
    let desk = cup(4, "limits.time = '200ms'", &[("fine", "-5"), ("early", "exit 1"), ("late", "1")]);
    desk.write("all/unbuilt/notes.txt", "");
    // A bot cannot tell the two turns apart, so the judge does it for `late`.
    desk.write(
        "judge.py",
        desk.read("judge.py").replace("+ ' ' +", "+ ' ' + 'second ' * bool(given['log']) +"),
    );
    desk.write(
        "all/late",
        "#!/bin/sh\nread -r a b < game.in; case $b in second*) while :; do :; done;; esac; echo 1 > game.out",
    );
    let standings = run(&desk);
    assert_eq!(column(&standings, "name"), json!(["fine", "late", "early", "unbuilt"]));
    assert_eq!(column(&standings, "points"), json!([24, 8, -8, -24]));
    for game in desk.games("results/cup") {
        let verdicts = &game["moves"][2]["display"];
        let verdict_of = |name: &str| {
            &verdicts[game["seats"].as_array().unwrap().iter().position(|it| it == name).unwrap()]
        };
        assert_eq!(["fine", "late", "early", "unbuilt"].map(verdict_of), ["OK", "TLE", "RE", "RE"], "{game}");
    }
}

#[test]
fn a_judge_that_does_not_expect_a_verdict_costs_the_others_nothing() {
    needs!("sandbox", "python3");
    let desk = cup(3, "", &[("a", "2"), ("b", "1"), ("c", "exit 1")]);
    desk.write("judge.py", desk.read("judge.py").replace(" or '100'", ""));
    assert_eq!(column(&run(&desk), "points"), json!([6, 6, -12]));
    desk.referee(&["standings", "results/cup"]).expect(0).says(&["THE JUDGING FAILED"]);
}

#[test]
fn a_reply_that_breaks_the_judge_puts_out_only_its_seat_and_the_game_goes_on() {
    needs!("sandbox", "python3");
    // Each seat must repeat its own number, so an honest reply breaks the judge in any other seat.
    let live_judge = "import json
input()
totals = {}
for turn in range(2):
    print(json.dumps({'command': 'request', 'content': {seat: seat for seat in '012'}}))
    print('>>>BOTZONE_REQUEST_KEEP_RUNNING<<<', flush=True)
    for seat, reply in json.loads(input()).items():
        said, number = reply['response'].split() if reply['verdict'] == 'OK' else (seat, 0)
        assert said == seat
        totals[seat] = totals.get(seat, 0) + int(number)
print(json.dumps({'command': 'finish', 'content': totals}))";
    let says = |number| format!("read -r seat < game.in; echo $seat {number} > game.out");
    let desk = cup(3, "", &[("a", &says(2)), ("b", &says(1)), ("c", "echo junk > game.out")]);
    let standings = run(desk.write("judge.py", live_judge));
    assert_eq!(column(&standings, "points"), json!([12, 0, -12]));
    assert_eq!(column(&standings, "forfeits"), json!([{}, {}, {"broke-judge": 3}]));
}

#[test]
fn alone_everybody_plays_the_same_deals_and_takes_the_judges_numbers() {
    needs!("sandbox", "python3");
    let desk = cup(1, "best_of = 3", &[("a", "0.1"), ("b", "-2"), ("c", "exit 1"), ("d", "7")]);
    let standings = run(&desk);
    assert_eq!(
        (column(&standings, "name"), column(&standings, "points")),
        (json!(["d", "a", "b", "c"]), json!([21, 0.3, -6, -6]))
    );
    desk.write("all/c", "#!/bin/sh\necho 0 > game.out");
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["1 of 4 matches"]);
    assert!(desk.read("results/cup/standings.csv").contains("2,a,75,0.3,"));

    let desk = cup(1, "best_of = 3", &[("a", "1"), ("b", "2")]);
    let flags = ["--judge", "judge.py", "--players", "1"];
    run(&desk);
    let deals = deals(&desk);
    assert!(deals["a.r1m1g2"] == deals["b.r1m1g2"] && BTreeSet::from_iter(deals.values()).len() == 3);
    let duel = desk
        .referee(&[&["duel", "all/b", "all/a", "--pairs", "2", "--json"], &flags[..]].concat())
        .expect(0)
        .json();
    assert_eq!(duel["games"]["wins"], 4, "{duel}");
    desk.referee(&[&["run", "all/a"], &flags[..]].concat()).expect(0).says(&["100"]);
}

#[test]
fn by_score_a_forfeit_takes_the_lowest_number_of_all_or_nothing() {
    needs!("sandbox", "python3");
    let points =
        |players, bots: &[(&str, &str)]| column(&run(&cup(players, "scoring.by = 'score'", bots)), "points");
    assert_eq!(points(3, &[("a", "5"), ("b", "-1"), ("c", "exit 1")]), json!([15, -3, -3]));
    assert_eq!(points(3, &[("a", "5"), ("b", "1"), ("c", "exit 1")]), json!([15, 3, 0]));
    // Between two, a forfeit ends the game, and the other takes the mean of its own numbers.
    assert_eq!(points(2, &[("a", "5"), ("b", "1"), ("c", "exit 1")]), json!([20, 4, 0]));
    // Where numbers are penalties, a forfeit still does not beat playing.
    assert_eq!(points(2, &[("a", "-1"), ("b", "-2"), ("c", "exit 1")]), json!([-4, -8, -8]));
    cup(1, "", &[("a", "2e18")]).referee(&["run", "cup.toml"]).expect(2).says(&["at most 10^18"]);
}

#[test]
fn two_players_get_the_same_deal_when_asked_and_take_openings_in_turn_from_both_sides() {
    needs!("sandbox", "python3");
    let bots = [("a", "1"), ("b", "2")];
    let desk = cup(2, "", &bots);
    run(&desk);
    assert_ne!(deals(&desk)["a.b.r1m1g1"], deals(&desk)["a.b.r1m2g1"]);
    assert!(
        desk.games("results/cup")
            .iter()
            .any(|game| game["seats"] == json!(["b", "a"]) && game["scores"] == json!([2, 1]))
    );

    let desk = cup(2, "rounds = 3\njudge.same_deal = true\njudge.openings = 'book.txt'", &bots);
    desk.write("book.txt", "\u{FEFF}{\"n\": 1}\r\n\r\ne4 e5\r\n");
    run(&desk);
    let deals = deals(&desk);
    for (round, opening) in [(1, "{\"n\": 1}"), (2, "\"e4 e5\""), (3, "{\"n\": 1}")] {
        let [one, other] = [1, 2].map(|leg| &deals[&format!("a.b.r{round}m{leg}g1")]);
        assert!(one == other && one.ends_with(opening), "{deals:?}");
    }
    desk.write("book.txt", "1\n{n: 1}").referee(&["run", "cup.toml"]).expect(2).says(&["book.txt, line 2"]);
}

#[test]
fn a_sample_of_tables_is_balanced_and_shards_of_it_merge() {
    needs!("sandbox", "python3");
    let bots = [("a", "1"), ("b", "2"), ("c", "3"), ("d", "4"), ("e", "5"), ("f", "6"), ("g", "7")];
    let desk = cup(3, "judge.tables = 3", &bots);
    let standings = run(&desk);
    let mut sittings: BTreeMap<(usize, String), u32> = BTreeMap::new();
    for game in desk.games("results/cup") {
        for (seat, name) in game["seats"].as_array().unwrap().iter().enumerate() {
            *sittings.entry((seat, name.to_string())).or_default() += 1;
        }
    }
    assert_eq!(Vec::from_iter(sittings.into_values()), [3; 21]);

    for shard in ["1/2", "2/2"] {
        desk.referee(&["run", "cup.toml", "--shard", shard]).expect(0);
    }
    let merged = desk
        .referee(&["merge", "merged", "results/cup-1-of-2", "results/cup-2-of-2", "--json"])
        .expect(0)
        .json();
    assert_eq!((merged, essence(&desk.games("merged"))), (standings, essence(&desk.games("results/cup"))));
    desk.referee(&["run", "cup.toml", "--rejudge", "a"]).expect(0).says(&["9 of 21 matches"]);
    desk.write("all/h", "#!/bin/sh\necho 8 > game.out")
        .referee(&["run", "cup.toml"])
        .expect(0)
        .says(&["drawn again"]);
}

#[test]
fn a_wrong_number_of_players_is_named() {
    needs!("sandbox", "python3");
    let desk = cup(4, "", &[("a", "1"), ("b", "2"), ("c", "3")]);
    desk.referee(&["run", "cup.toml"])
        .expect(2)
        .says(&["at least 4 contestants", "only \"a\", \"b\", \"c\""]);
    desk.referee(&["run", "cup.toml", "--players", "3"])
        .expect(2)
        .says(&["the seat \"3\", but `players` is 3"]);
    desk.referee(&["check", "all/a", "--judge", "judge.py", "--players", "4", "--games", "1"])
        .expect(0)
        .says(&["8 moves"]);
    desk.referee(&["run", "all", "--players", "3"]).expect(2).says(&["need a judge"]);

    let desk = cup(1, "", &[("a", "1"), ("b", "2")]);
    desk.referee(&["run", "all", "--judge", "judge.py"])
        .expect(0)
        .says(&["broke-judge", "check that `players` is right"]);
}

#[test]
fn by_score_whoever_only_forfeits_ranks_below_the_worst_finisher() {
    needs!("sandbox", "python3");
    let bots = [("good", "5"), ("fair", "4"), ("poor", "-10"), ("quits", "exit 1"), ("quits-too", "exit 2")];
    for players in [1, 2, 3] {
        let standings = run(&cup(players, "scoring.by = 'score'", &bots));
        let rank = |name| row(&standings, name)["rank"].as_u64();
        assert_eq!((rank("poor"), rank("quits")), (Some(3), Some(4)), "{standings}");
    }
}

/// Asks one seat a turn, for two laps. It skips a seat that has failed or said "foul". `NOW` names fouls at once.
const LAPS: &str = "import json
replies = json.loads(input())['log'][1::2]
said = [(seat, reply['response']) for turn in replies for seat, reply in turn.items()]
illegal = {seat: 'fouled' for seat, text in said if text == 'foul\\n'}
seat = str(len(replies) % PLAYERS)
if len(replies) == 2 * PLAYERS:
    print(json.dumps({'command': 'finish', 'content': {str(seat): 0 for seat in range(PLAYERS)}, 'illegal': illegal}))
else:
    content = {} if seat in illegal or (seat, None) in said else {seat: len(replies) // PLAYERS}
    print(json.dumps({'command': 'request', 'content': content, 'illegal': illegal if NOW else {}}))";

#[test]
fn a_judge_may_skip_a_seat_and_a_foul_is_dated_to_its_reply_whenever_it_is_named() {
    needs!("sandbox", "python3");
    let foul = ("foul", "echo foul > game.out");
    let late = ("late", "read -r lap < game.in; [ $lap = 0 ] && echo 1 > game.out");
    let laps = |players: &str, now| LAPS.replace("PLAYERS", players).replace("NOW", now);
    for now in ["False", "True"] {
        let standings = run(cup(3, "", &[("fine", "1"), foul, late]).write("judge.py", laps("3", now)));
        assert_eq!(column(&standings, "name"), json!(["fine", "late", "foul"]));
        assert_eq!(column(&standings, "forfeits"), json!([{}, {"crash": 3}, {"illegal-move": 3}]));
    }
    // Between two, the game ends as soon as the foul is named.
    let standings = run(cup(2, "", &[foul, late]).write("judge.py", laps("2", "True")));
    assert_eq!(column(&standings, "forfeits"), json!([{}, {"illegal-move": 2}]));
    assert_eq!(standings["moves"], 3);
}

#[test]
fn once_replays_have_been_shown_a_resubmission_gives_every_lone_player_the_same_new_deals() {
    needs!("sandbox", "python3");
    let desk = cup(1, "", &[("a", "1"), ("b", "2")]);
    run(&desk);
    let before = deals(&desk);
    desk.typed("publish results/cup --out site").expect(0);
    run(desk.write("all/b", "#!/bin/sh\necho 3 > game.out"));
    let after = deals(&desk);
    assert!(after["a.r1m1g1"] == after["b.r1m1g1"] && after["a.r1m1g1"] != before["a.r1m1g1"]);
    desk.typed("run cup.toml").expect(0).says(&["0 of 2 matches"]);
}

#[test]
fn initdata_on_the_command_line_is_json_or_else_text() {
    needs!("sandbox", "python3");
    for (given, seen) in [("e2e4", r#""e2e4""#), ("[1,2]", "[1, 2]")] {
        let desk = cup(1, "", &[("a", "1")]);
        desk.referee(&["run", "cup.toml", "--initdata", given]).expect(0);
        assert!(deals(&desk)["a.r1m1g1"].ends_with(seen));
    }
    cup(1, "", &[("a", "1")]).typed("run cup.toml --initdata {n:1}").expect(2).says(&["as a JSON string"]);
}
