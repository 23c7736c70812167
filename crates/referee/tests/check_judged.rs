//! `referee check` of a judge, and of a bot under a judge.

use serde_json::{Value, json};

use crate::common::{Desk, Ran, repository};

/// Nim with ten stones. Each marked line can be replaced, to give it a fault.
const NIM: &str = r#"import json, os, random, sys, time
def answer(**fields):
    print(json.dumps(fields)); print(">>>BOTZONE_REQUEST_KEEP_RUNNING<<<", flush=True)
input()
print("a new game", file=sys.stderr)
stones, seat = 10, 0
while stones > 0:
    legal = ["1", "2", "3"][:stones]
    scene, choices = {"grid": ["o" * stones]}, legal
    #ASK
    answer(command="request", content={seat: str(stones)}, choices={seat: choices}, views={seat: {"scene": scene}})
    reply = json.loads(input())[str(seat)]["response"]
    #READ
    if str(reply).strip() not in legal:
        answer(command="finish", content={seat: 0, 1 - seat: 1}, illegal={seat: "no such move"})
    stones, seat = stones - int(reply), 1 - seat
    #MOVED
answer(command="finish", content={seat: 0, 1 - seat: 1})
"#;

fn check_nim(desk: &Desk, place: &str, fault: &str, more: &[&str]) -> Ran {
    desk.write("nim/judge.py", NIM.replace(place, fault));
    Ran::of(desk.command(&["check", "--judge", "nim/judge.py", "--games", "4"]).args(more))
}

fn failed_gates(ran: Ran) -> Vec<String> {
    let gates = ran.expect(1).json()["gates"].take();
    let failed = gates.as_array().unwrap().iter().filter(|gate| gate["passed"] == false);
    failed
        .map(|gate| format!("{}: {}", gate["name"].as_str().unwrap(), gate["detail"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_sound_judge_passes_with_the_wins_of_each_seat() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    check_nim(&desk, "#ASK", "", &[]).expect(0).says(&["Check of the judge of nim", "Seat 1 wins"]);
    check_nim(&desk, "#ASK", "scene['caption'] = str(random.random())", &[]).expect(0);
    let unfair = check_nim(&desk, "#MOVED", "if stones == 0: seat = 0", &["--json"]).expect(0).json();
    assert_eq!((&unfair["games"], &unfair["seat_wins"]), (&json!(4), &json!([0, 4])));
    let swapped = check_nim(
        &desk,
        "{seat: 0, 1 - seat: 1}, illegal={seat: \"no such move\"}",
        "{seat: 1, 1 - seat: 0}",
        &[],
    );
    swapped.expect(0).says(&["A seat that gave junk won"]);
    desk.referee(&["check"]).expect(2);
}

#[test]
fn each_crash_fails_with_its_input_and_all_of_its_standard_error() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let found = check_nim(&desk, "#READ", "print('x' * 9000, file=sys.stderr); int(reply)", &["--json"])
        .expect(1)
        .json();
    let failures = found["failures"].as_array().unwrap();
    let causes = Vec::from_iter(failures.iter().map(|failure| failure["cause"].as_str().unwrap()));
    assert!(causes.starts_with(&["an empty reply", "a word", "a fraction"]), "{causes:?}");
    assert!(failures[0]["stderr"].as_str().unwrap().starts_with("a new game\nxxx"));
    let saved = std::fs::File::open(desk.path(failures[1]["file"].as_str().unwrap())).unwrap();
    let again = Ran::of(std::process::Command::new("python3").arg(desk.path("nim/judge.py")).stdin(saved));
    again.expect(1).says(&["invalid literal for int() with base 10: 'junk'"]);

    check_nim(&desk, "#READ", "reply.strip()", &["--bots", "botzone"])
        .expect(1)
        .says(&["it fails on null, a boolean"]);
    check_nim(&desk, "#MOVED", "assert stones", &[])
        .expect(1)
        .says(&["On its own choices, the judge exited"]);
    check_nim(&desk, "#ASK", "1 / 0", &[]).expect(1).says(&["On its first input", "a new game", "line 10"]);
    let run = desk.referee(&["run", "a=builtin:random", "b=builtin:random", "--judge", "nim/judge.py"]);
    run.expect(3).says(&["Its standard error was", "a new game", "line 10"]);
}

#[test]
fn an_endless_game_a_changing_answer_a_wrong_choice_and_a_wrong_scene_each_fail_their_gate() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let faults = [
        ("#MOVED", "stones = 10", "games end: "),
        ("#READ", "if str(reply).strip() not in legal: continue", "games end: on an empty reply, "),
        (
            "choices={seat: choices}",
            "choices=choices",
            "choices: answer 1 asks seat 0, but its choices have no key",
        ),
        (
            "views={seat: {\"scene\": scene}}",
            "views=[scene]",
            "scenes: the views of answer 1 are not an object",
        ),
        ("#ASK", "scene['caption'] = str(int(time.time()))", "repeatable: answer 1 had"),
        ("#ASK", "scene['caption'] = str(stones < 5 and time.time_ns())", "repeatable: answer"),
        ("#ASK", "choices = ['4']", "choices: it calls its own choice \"4\" illegal: no such move"),
        (
            "#ASK",
            "choices = [{'move': '1', 'at': [0, 3]}]",
            "choices: seat 0's choices in answer 1 have one at [0, 3]",
        ),
        (
            "#ASK",
            "scene['marks'] = [[10, 0]]",
            "scenes: seat 0's view in answer 1 is not drawn: its mark [10, 0]",
        ),
    ];
    for (place, fault, gate) in faults {
        let failed = failed_gates(check_nim(&desk, place, fault, &["--json"]));
        assert!(failed.len() == 1 && failed[0].starts_with(gate), "{fault}: {failed:?}");
    }
}

#[test]
fn a_judge_without_choices_is_tried_on_junk_with_a_warning() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    check_nim(&desk, "choices={seat: choices}, ", "", &[])
        .expect(0)
        .says(&["lists no `choices`", "junk in 9 games"]);
}

#[test]
fn the_shipped_judges_pass() {
    needs!("sandbox", "python3");
    let judge = |game: &str| repository().join(format!("configs/{game}/judge.py")).display().to_string();
    let desk = Desk::new();
    desk.referee(&["check", "--games", "2", "--judge", &judge("connect-four")])
        .expect(0)
        .says(&["pass  scenes"]);
    let auction =
        ["check", "--games", "2", "--judge", &judge("auction"), "--players", "4", "--bots", "lines"];
    desk.referee(&auction).expect(0).says(&["pass  scenes"]);
}

/// Each bot takes two stones, which against itself is always legal. Only a random mover leaves it one.
#[test]
fn a_forfeit_against_a_random_mover_is_saved_and_its_command_asks_the_judge_again() {
    needs!("sandbox", "python3");
    let bots = [
        ("files", "stones = int(open('game.in').read())\nopen('game.out', 'w').write(str(TAKE))"),
        ("lines", "while True:\n    stones = int(input())\n    print(TAKE, flush=True)"),
        (
            "botzone",
            "import json\nstones = int(json.loads(input())['requests'][-1])\nprint(json.dumps({'response': TAKE}))",
        ),
    ];
    for (protocol, source) in bots {
        let desk = Desk::new();
        desk.write("judge.py", NIM);
        for (take, kind) in [("2", "illegal-move"), ("2 + 0 // (stones - 1)", "crash")] {
            desk.write("bot.py", source.replace("TAKE", take));
            let check =
                ["check", "bot.py", "--judge", "judge.py", "--bots", protocol, "--games", "4", "--json"];
            let found = desk.referee(&check).expect(1).json();
            let incident: &Value = &found["incidents"][0];
            assert_eq!((&incident["kind"], &found["random_games"]), (&json!(kind), &json!(4)), "{found}");
            let file = incident["file"].as_str().unwrap();
            assert_eq!(desk.read(file), incident["input"]);

            let words = Vec::from_iter(incident["command"].as_str().unwrap().split(' ').skip(1));
            desk.referee(&words).expect(1).says(&[&format!("FAIL  no forfeits: {kind}")]);
            desk.write("bot.py", source.replace("TAKE", "min(2, stones)"));
            desk.referee(&words).expect(0).says(&["the move 1 is taken by the judge"]);
            desk.write(file, if protocol == "botzone" { "{\"requests\": [\"7\"]}\n" } else { "7\n" });
            desk.referee(&words).expect(0).says(&["was not put to the judge"]);
        }
    }
}
