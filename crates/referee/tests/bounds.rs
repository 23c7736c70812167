//! What bots and judges write is bounded for each seat, passes through unchanged, and can be read back.

use serde_json::{Value, json};

use crate::common::{Desk, row};

const BOTZONE: &[&str] = &["run", "all", "--judge", "judge.py", "--bots", "botzone", "--json"];

/// Hands each response to the other seat, and shows it. Python's numbers would lose digits, so they are
/// kept as text.
const RELAY: &str = r#"import json, re
number = lambda digits: "<" + digits + ">"
log = json.loads(input(), parse_float=number, parse_int=number)["log"]
turn = len(log) // 2
last = next(iter(log[-1].values()))["response"] if log else []
answer = {"command": "request", "content": {str(turn): last}} if turn < 2 else {"command": "finish", "content": {"0": 1, "1": 0}}
print(re.sub('"<([^>]*)>"', r"\1", json.dumps({**answer, "display": last})))
"#;

fn responds(response: &str) -> String {
    format!("#!/bin/sh\necho '{{\"response\": {response}}}'\n")
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[track_caller]
fn assert_readable(desk: &Desk, game: &str) {
    for command in ["standings", "verify", "report"] {
        desk.referee(&[command, "results/all"]).expect(0);
    }
    desk.referee(&["replay", "results/all", game, "--rerun"]).expect(0);
}

#[test]
fn a_reply_past_the_stated_depth_is_bad_output_and_the_folder_stays_readable() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    // The object around the response is one level.
    desk.write("judge.py", RELAY).write("all/deepest", responds(&nested(99)));
    for depth in [100, 124, 20_000] {
        desk.write(format!("all/depth-{depth}"), responds(&nested(depth)));
    }
    desk.write("all/flat", responds("1"));
    let standings = desk.referee(BOTZONE).expect(0).json();
    for name in ["deepest", "flat"] {
        assert_eq!(row(&standings, name)["forfeits"], json!({}));
    }
    for name in ["depth-100", "depth-124", "depth-20000"] {
        assert_eq!(row(&standings, name)["forfeits"], json!({"bad-output": 6}));
    }
    assert!(desk.read("results/all/games.jsonl").contains("nested more than 100 levels"));
    assert_readable(&desk, "deepest.flat.r1m1g1");
}

#[test]
fn a_judges_answer_is_recorded_up_to_its_own_depth() {
    needs!("sandbox");
    for (depth, status) in [(119, 0), (120, 3)] {
        let desk = Desk::new();
        let answer = format!(
            r#"{{"command": "finish", "content": {{"0": 1, "1": 0}}, "display": {}}}"#,
            nested(depth)
        );
        desk.write("judge", format!("#!/bin/sh\necho '{answer}'"));
        desk.write("all/a", responds("1")).write("all/b", responds("1"));
        desk.referee(&["run", "all", "--judge", "judge"]).expect(status);
        if status == 0 {
            assert_eq!(desk.games("results/all")[0]["display"].to_string(), nested(depth));
            assert_readable(&desk, "a.b.r1m1g1");
        }
    }
}

#[test]
fn numbers_reach_the_judge_the_other_bot_and_the_journal_with_all_their_digits() {
    needs!("sandbox", "python3");
    let numbers = "[94.52706955539223,0.30000000000000004,123456789012345678901234567890,-0.0,1.50,1e400]";
    let desk = Desk::new();
    desk.write("judge.py", RELAY).write("all/a", responds(numbers));
    desk.write("all/b.py", "import json\nprint(json.dumps({'response': 0, 'debug': input()}))");
    desk.referee(BOTZONE).expect(0);
    let journal = desk.read("results/all/games.jsonl");
    let line = journal.lines().find(|line| line.contains("a.b.r1m1g1")).unwrap();
    let game: referee_record::GameRecord = serde_json::from_str(line).unwrap();
    let [first, second] = &game.moves[..] else { panic!("{line}") };
    assert_eq!([&first.text, first.display.as_ref().unwrap().as_str()], [numbers; 2]);
    assert_eq!(second.request.as_deref(), Some(numbers));
    assert!(second.debug.as_ref().unwrap().contains(numbers), "{line}");
    assert_readable(&desk, "a.b.r1m1g1");
}

#[test]
fn padding_a_lost_game_forfeits_it_and_does_not_draw_it() {
    needs!("sandbox", "python3");
    let judge = "import json
log = json.loads(input())['log']
moves = [int(next(iter(turn.values()))['response'].strip()) for turn in log[1::2]]
if len(moves) < 60:
    print(json.dumps({'command': 'request', 'content': {str(len(moves) % 2): 'go'}}))
else:
    print(json.dumps({'command': 'finish', 'content': {'0': sum(moves[0::2]), '1': sum(moves[1::2])}}))";
    let desk = Desk::new();
    desk.write("judge.py", judge).write("all/ada", "#!/bin/sh\necho 9 > game.out");
    desk.write("all/eve.py", "open('game.out', 'w').write('1' + '\\v' * 65000)");
    let standings = desk.referee(&["run", "all", "--judge", "judge.py", "--json"]).expect(0).json();
    assert_eq!(row(&standings, "ada")["wins"], 2);
    for game in desk.games("results/all") {
        let forfeit = &game["forfeits"][0];
        assert_eq!([&forfeit["by"], &forfeit["kind"]], ["eve", "bad-output"]);
        assert!(forfeit["detail"].as_str().unwrap().contains("4 MiB"), "{forfeit}");
    }
    assert_readable(&desk, "ada.eve.r1m1g1");
}

#[test]
fn one_bots_long_input_does_not_count_as_the_next_bots_memory() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.compile("judge", include_str!("judges/long_requests.c"));
    desk.write("all/a", responds("1")).write("all/b", responds("1"));
    desk.referee(&["run", "all", "--judge", "judge", "--bots", "botzone", "--jobs", "1"]).expect(0);
    let memory = |played: &Value| played["memory_kib"].as_u64().unwrap();
    let games = desk.games("results/all");
    let used: Vec<u64> =
        games.iter().flat_map(|game| game["moves"].as_array().unwrap()).map(memory).collect();
    assert_eq!(used.len(), 20);
    // The second game's first move follows an input of 9 MB.
    assert!(used[10].abs_diff(used[0]) < 2048, "{used:?}");
}

#[test]
fn padding_that_a_judge_repeats_past_its_own_bounds_is_the_padders_forfeit() {
    needs!("sandbox", "python3");
    // The first judge passes the bound on all its answers. The second passes that on one, after Ada's move.
    for (display, passed) in
        [("moves[-40:]", "16 MiB"), ("moves * 60 if moves[-1:] == ['9\\n'] else ''", "wrote")]
    {
        let judge = format!(
            "import json
moves = [next(iter(turn.values()))['response'] for turn in json.loads(input())['log'][1::2]]
print(json.dumps({{'command': 'request', 'content': {{str(len(moves) % 2): 'go'}}, 'display': {display}}}))"
        );
        let desk = Desk::new();
        desk.write("judge.py", judge).write("all/ada", "#!/bin/sh\necho 9 > game.out");
        desk.write("all/eve", "#!/bin/sh\nprintf '1%20000s' '' > game.out");
        let standings = desk.referee(&["run", "all", "--judge", "judge.py", "--json"]).expect(0).json();
        assert_eq!(row(&standings, "ada")["wins"], 2, "{display}");
        assert_eq!(row(&standings, "eve")["forfeits"], json!({"broke-judge": 2}));
        let detail = desk.games("results/all")[0]["forfeits"][0]["detail"].to_string();
        assert!(detail.contains(passed) && detail.contains("bytes of responses from this bot"), "{detail}");
        desk.referee(&["verify", "results/all"]).expect(0);
    }
}

#[test]
fn a_score_that_is_not_a_number_is_no_draw() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write(
        "judge",
        "#!/bin/sh\necho '{\"command\": \"finish\", \"content\": {\"0\": \"NaN\", \"1\": 0}}'",
    );
    desk.write("all/a", responds("1")).write("all/b", responds("1"));
    desk.referee(&["run", "all", "--judge", "judge"]).expect(3).says(&["without a number"]);
}

#[test]
fn a_game_that_the_judges_own_answers_make_too_long_names_that_bound() {
    needs!("sandbox", "sh");
    let judge = r#"#!/bin/sh
while read -r input; do
    printf '{"command": "request", "content": {"0": "go"}, "display": "%900000s"}\n' ''
    echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'
done"#;
    let desk = Desk::new();
    desk.write("judge", judge).write("ada", "#!/bin/sh\necho 1 > game.out");
    let bound = ["the judge's answers passed 16 MiB"];
    desk.typed("run ada --judge judge --players 1 --out out").expect(0).says(&bound);
    desk.typed("replay out ada.r1m1g1").expect(0).says(&bound);
}
