//! Botzone's programs, as their authors upload them.

use serde_json::{Value, json};

use crate::common::{Desk, Ran, row, skip};

/// Asks each seat once with `REQUEST`, and wants `RESPONSE`. Like Botzone's own judges, it reports a foul only in `display`.
const JUDGE: &str = "import json
log = json.loads(input())['log']
seat = len(log) // 2
if log and log[-1][str(seat - 1)]['response'] != RESPONSE:
    print(json.dumps({'command': 'finish', 'content': {str(seat - 1): 0, str(2 - seat): 2}, 'display': {'err': 'INVALIDMOVE'}}))
elif seat == 2:
    print(json.dumps({'command': 'finish', 'content': {'0': 1, '1': 1}, 'display': {'err': ''}}))
else:
    print(json.dumps({'command': 'request', 'content': {str(seat): REQUEST}}))";

fn judged(request: &str, response: &str) -> Desk {
    let desk = Desk::new();
    desk.write("judge.py", JUDGE.replace("REQUEST", request).replace("RESPONSE", response));
    desk
}

fn check(desk: &Desk, bot: &str, flags: &[&str]) -> Ran {
    desk.referee(
        &[&["check", bot, "--judge", "judge.py", "--bots", "botzone", "--games", "1"], flags].concat(),
    )
}

fn has(path: &str) -> bool {
    std::path::Path::new(path).exists() || (skip(&format!("{path} is not installed")), false).1
}

#[test]
fn its_extensions_flags_and_libraries_are_there() {
    needs!("sandbox", "g++", "python3", "javac");
    if !["/usr/include/jsoncpp", "/usr/include/eigen3", "/usr/share/java/json-simple.jar"]
        .into_iter()
        .all(has)
    {
        return;
    }
    let desk = judged("0", "7");
    let cpp = |before: &str, seven: &str| {
        format!("#include <iostream>\n{before}\nint main() {{ std::cout << ({seven}); }}")
    };
    let indexes = "#include \"jsoncpp/json.h\"\nint seven() { Json::Value v; size_t i = 0; v[i] = 7LL; const Json::Value &c = v; return c[0L].asInt(); }";
    #[cfg(target_arch = "x86_64")]
    let avx = if std::is_x86_feature_detected!("avx") { "__AVX__" } else { "1" };
    #[cfg(not(target_arch = "x86_64"))]
    let avx = "1";
    let bots = [
        ("indexes.cpp17a", cpp(indexes, &format!("seven() * {avx}"))),
        ("eleven.cpp11", cpp("", "__cplusplus == 201103 ? 7 : 0")),
        ("later.cpp11", cpp("auto seven() { return 7; }", "seven()")),
        ("plain.cppo0", cpp("#ifdef __OPTIMIZE__\n#error\n#endif", "7")),
        ("eigen.cpp", cpp("#include <Eigen/Core>", "Eigen::Vector2i(3, 4).sum()")),
        ("old.py36", "print(7)".into()),
        ("Main.java", "class Main { public static void main(String[] a) { System.out.println(org.json.simple.JSONValue.parse(\"7\")); } }".into()),
    ];
    for (file, source) in bots {
        check(desk.write(file, source), file, &[]).expect(0);
    }
    desk.write_all(
        "sdk",
        &[
            ("bot.cpp", &cpp("#include \"jsoncpp/json.h\"", "seven()")),
            ("jsoncpp.cpp", "int seven() { return 7; }"),
            ("jsoncpp/json.h", "#include \"../jsoncpp.cpp\""),
        ],
    );
    check(&desk, "sdk", &[]).expect(0);
}

#[test]
fn a_missing_library_is_named_and_is_nobodys_forfeit() {
    needs!("sandbox", "python3");
    let desk = judged("0", "7");
    let mut venv = std::process::Command::new("python3");
    Ran::of(venv.args(["-m", "venv", "--without-pip"]).arg(desk.path("bare"))).expect(0);
    let mut command = desk
        .write("bot.py", "import numpy")
        .command(&["check", "bot.py", "--judge", "judge.py", "--bots", "botzone"]);
    Ran::of(command.env("PATH", desk.path("bare/bin")).env("HOME", desk.path("")))
        .expect(3)
        .says(&["python3-numpy"]);
}

#[test]
fn a_foul_in_the_display_fails_a_check() {
    needs!("sandbox", "python3");
    let desk = judged("0", "7");
    check(desk.write("bot.py", "print('{\"response\": 8}')"), "bot.py", &[]).expect(1).says(&[
        "had 1 move",
        "{\"err\":\"INVALIDMOVE\"}",
        "FAIL  no fouls",
    ]);
    for (report, status) in
        [("'PLAYER 1 WIN'", 0), ("{'0': 'OVERFLOW'}", 0), ("{'0': 'OVERFLOW', '1': 'NO_ROUTE'}", 1)]
    {
        desk.write("judge.py", judged("0", "7").read("judge.py").replace("'INVALIDMOVE'", report));
        check(&desk, "bot.py", &[]).expect(status);
    }
}

#[test]
fn a_bot_that_crashes_later_in_its_trial_still_gets_its_form() {
    needs!("sandbox", "python3");
    let desk = judged("{'x': seat, 'y': 2}", "{'x': 1, 'y': 2}");
    desk.write("bot.py", "if input() == '1' and input() == '1 2': exit(1)\nprint(1, 2)");
    check(&desk, "bot.py", &[]).expect(1).says(&["it uses the simple form", "1 crash"]);
}

#[test]
fn a_trial_finds_each_bots_form_and_the_results_record_it() {
    needs!("sandbox", "python3");
    let desk = judged("{'y': 2, 'x': 1}", "{'x': 1, 'y': 2}");
    let right = "print(json.dumps({'response': {'x': 1, 'y': 2}}))";
    desk.write_all(
        "all",
        &[
            ("json.py", &format!("import json; assert json.loads(input())['data'] == ''; {right}")),
            ("unset.py", &format!("import json; assert 'data' not in json.loads(input()); {right}")),
            ("simple.py", "assert input() == '1'; print(input(), 'and more words')"),
            ("wrong.py", "print('{\"response\": \"1 2\"}')"),
        ],
    );
    let run = ["run", "all", "--judge", "judge.py", "--bots", "botzone", "--json"];
    let standings =
        desk.referee(&run).expect(0).says(&["simple: a trial shows that it uses the simple form"]).json();
    assert_eq!(
        ["json", "simple", "unset", "wrong"].map(|name| row(&standings, name)["points"].clone()),
        [4, 4, 4, -12]
    );
    let manifest: Value = serde_json::from_str(&desk.read("results/all/tournament.json")).unwrap();
    let forms = Vec::from_iter(
        manifest["contestants"].as_array().unwrap().iter().map(|who| [&who["simple"], &who["no_empty_data"]]),
    );
    assert_eq!(json!(forms), json!([[null, null], [true, null], [null, true], [null, null]]));
    desk.referee(&run).expect(0).says(&["0 of 12 matches"]);
    desk.referee(&["replay", "results/all", "simple.unset.r1m1g1", "--rerun"]).expect(0);
}

#[test]
fn what_a_trial_found_is_kept_until_the_trial_would_be_another() {
    needs!("sandbox", "python3");
    let desk = judged("{'y': 2, 'x': 1}", "{'x': 1, 'y': 2}");
    // It leaves a mark each time that it is started, which it can only outside the sandbox.
    let mark = desk.path("started");
    let bot = format!("open({mark:?}, 'w'); assert input() == '1'; print(input())");
    desk.write("all/a.py", &bot).write("all/b.py", &bot);
    let is_tried = |flags: &str| {
        let _ = std::fs::remove_file(&mark);
        let ran = desk.typed(&format!("run all --judge judge.py --bots botzone --no-sandbox --cold{flags}"));
        ran.expect(0).says(&["b: a trial shows that it uses the simple form", ", 0 of 2 matches"]);
        mark.exists()
    };
    desk.typed("run all --judge judge.py --bots botzone --no-sandbox --cold").expect(0);
    assert!(!is_tried(""));
    desk.write("judge.py", desk.read("judge.py") + "\n# a comment");
    assert!(is_tried(""));
    assert!(!is_tried(""));
    assert!(is_tried(" --simple-bots a"));
}

#[test]
fn a_resume_with_nothing_to_play_does_not_start_the_judge() {
    needs!("sandbox", "python3");
    let desk = judged("{'y': 2, 'x': 1}", "{'x': 1, 'y': 2}");
    let mark = desk.path("started");
    desk.write("judge.py", format!("open({mark:?}, 'w')\n") + &desk.read("judge.py"));
    let bot = "assert input() == '1'; print(input())";
    desk.write("all/a.py", bot).write("all/b.py", bot);
    for is_first in [true, false] {
        desk.typed("run all --judge judge.py --bots botzone --no-sandbox --cold").expect(0);
        assert_eq!(std::fs::remove_file(&mark).is_ok(), is_first);
    }
}

#[test]
fn the_usual_shapes_are_known_and_others_can_be_listed() {
    needs!("sandbox", "python3");
    let shapes = [
        ("dict(y1=4, x1=3, y0=2, x0=1)", "1 2 3 4", "dict(x0=5, y0=6, x1=7, y1=8)"),
        (
            "dict(x0=1, x1=3, x2=5, y0=2, y1=4, y2=6)",
            "1 2 3 4 5 6",
            "dict(x0=5, y0=6, x1=7, y1=8, x2=9, y2=10)",
        ),
        ("dict(color=2, block=1)", "1 2", "dict(block=5, x=6, y=7, o=8)"),
    ];
    let bot = |line: &str| format!("input(); assert input() == '{line}'; print(5, 6, 7, 8, 9, 10)");
    for (request, line, response) in shapes {
        check(judged(request, response).write("bot.py", bot(line)), "bot.py", &[]).expect(0);
    }
    let desk = judged("dict(side=2, piece=1)", "dict(piece=5, column=6)");
    check(
        desk.write("bot.py", bot("1 2")),
        "bot.py",
        &["--simple-fields", "piece,side", "--simple-fields", "piece,column"],
    )
    .expect(0);
    let fields = "simple_fields = [['piece', 'side'], ['piece', 'column']]";
    desk.write("cup.toml", format!("bots = {{ a = 'bot.py', b = 'bot.py' }}\n[judge]\nprogram = 'judge.py'\nbots = 'botzone'\n{fields}"));
    assert_eq!(row(&desk.referee(&["run", "cup.toml", "--json"]).expect(0).json(), "a")["draws"], 2);

    // A judge of the organizer's own may take the line as a string.
    let desk = judged("dict(x=1, y=2)", "'5 6 7 8 9 10'");
    check(desk.write("bot.py", bot("1 2")), "bot.py", &["--simple-bots", "bot"]).expect(0);
}

#[test]
fn a_judge_that_draws_its_own_start_verifies_and_survives_a_new_comment() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let judge = "import json, secrets
log = json.loads(input())['log']
if log: print(json.dumps({'command': 'finish', 'content': {'0': log[0]['output']['content']['1'] % 3, '1': 1}}))
else: print(json.dumps({'command': 'request', 'content': {'1': secrets.randbits(40)}}))";
    desk.write("judge.py", judge).write("all/a.py", "print(1)").write("all/b.py", "print(2)");
    let run = || {
        desk.referee(&["run", "all", "--judge", "judge.py", "--bots", "botzone", "--rounds", "3"]).expect(0)
    };
    run();
    desk.referee(&["verify", "results/all"]).expect(0);
    let replay =
        desk.referee(&["replay", "results/all", "a.b.r1m1g1"]).expect(0).says(&["a in seat 0, b in seat 1"]);
    assert!(!replay.stdout.contains("moves first"));
    desk.write("judge.py", format!("# A comment.\n{judge}"));
    run().says(&["judges 0 games differently"]);

    // A judge that does not draw its start is held to the new one.
    desk.write("judge.py", judge.replace("secrets.randbits(40)", "7"));
    run().says(&["judges 6 games differently"]);
}

#[test]
fn every_bot_has_a_data_folder_that_starts_each_move_afresh() {
    needs!("sandbox", "python3");
    let bot = "import json, os\ninput()\nassert len(os.listdir('data')) == COUNT\nopen('data/notes.txt', 'w').write('seen')\n\
        print(json.dumps({'response': 1}))";
    let desk = judged("0", "1");
    desk.write("all/lone.py", bot.replace("COUNT", "0"));
    desk.write("all/library/bot.py", bot.replace("COUNT", "70"));
    for number in 0..70 {
        desk.write(format!("all/library/data/{number}.txt"), "x");
    }
    desk.typed("run all --judge judge.py --bots botzone --out out").expect(0);
    let forfeits = Vec::from_iter(desk.games("out").into_iter().map(|game| game["forfeits"].clone()));
    assert_eq!(forfeits, [json!([]), json!([])]);
}
