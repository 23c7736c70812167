//! `--clock`, in any game.

use referee_record::{ForfeitKind, GameRecord};
use serde_json::Value;

use crate::common::{Desk, SMALLEST_C};

/// It takes the smallest free number after so many milliseconds of work, and prints what its clock has left.
fn thinker(ms: u32) -> String {
    let work = format!(
        "fputs(getenv(\"REFEREE_CLOCK_MS\") ?: \"none\", stderr); while (clock() < {ms} * 1000) {{}}\n    FILE"
    );
    format!("#include <stdlib.h>\n#include <time.h>\n{}", SMALLEST_C.replacen("FILE", &work, 1))
}

fn told(game: &GameRecord, name: &str) -> Vec<String> {
    game.moves.iter().filter(|played| played.by == name).map(|played| played.stderr.clone()).collect()
}

#[test]
fn a_move_may_take_what_the_clock_has_left_and_no_more() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    desk.write("slow.c", thinker(1100)).write("quick.c", thinker(0));
    desk.typed("run slow.c quick.c --clock 1.5+0.25 --out out").expect(0);
    for game in desk.records("out") {
        let first = game.moves.iter().find(|played| played.by == "slow").unwrap();
        let left_ms = (1750.0 - first.time_ms).floor();
        assert_eq!(told(&game, "slow"), ["1500"]);
        let forfeit = game.forfeit_by("slow").unwrap();
        assert_eq!((forfeit.kind, forfeit.stderr()), (ForfeitKind::Time, &*left_ms.to_string()));
        assert!(forfeit.detail.starts_with("its clock ran out"), "{}", forfeit.detail);
    }
    desk.typed("verify out").expect(0);
    desk.typed("run slow.c quick.c --clock 2+0.25 --out out")
        .expect(2)
        .says(&["limits.clock.base_ms is 1500 there"]);

    let journal = desk.read("out/games.jsonl");
    desk.forge("out", |game| game.moves[0].time_ms = 1502.0);
    desk.typed("verify out").expect(1).says(&["move 1 took 1.502 s"]);
    desk.write("out/games.jsonl", journal).forge("out", |game| game.seat_terms.clear());
    desk.typed("verify out").expect(1).says(&["are not the tournament's"]);
}

#[test]
fn one_bot_may_have_a_clock_of_its_own_and_the_judge_sees_it() {
    needs!("sandbox", "gcc", "python3");
    let desk = Desk::new();
    desk.write("bot.c", thinker(0)).write(
        "judge.py",
        r#"
import json, sys
given = json.load(sys.stdin)
if len(given["log"]) < 4:
    print(json.dumps({"command": "request", "content": {"0": "", "1": ""}}))
else:
    print(json.dumps({"command": "finish", "content": {"0": 0, "1": 0}, "display": given}))
"#,
    );
    desk.write(
        "cup.toml",
        "[judge]\nprogram = 'judge.py'\n[bots]\na = { source = 'bot.c', clock = '5+2' }\nb = 'bot.c'",
    );
    desk.typed("run cup.toml --out out").expect(0);
    let game = desk.records("out").into_iter().find(|game| game.first == "a").unwrap();
    let given: Value = serde_json::from_str(game.last_display().unwrap().as_str()).unwrap();
    assert_eq!(
        given["settings"]["seats"].to_string(),
        r#"[{"clock":{"base_ms":5000,"increment_ms":2000},"memory_mib":64},{}]"#
    );
    let after_first = (7000.0 - game.moves[0].time_ms).floor() as u64;
    assert_eq!(
        (&given["log"][1]["0"]["clock"], given["log"][1]["1"].get("clock")),
        (&after_first.into(), None)
    );
    assert_eq!([told(&game, "a"), told(&game, "b")], [["5000", &after_first.to_string()], ["none", "none"]]);
    desk.typed("verify out").expect(0);
}

#[test]
fn a_flag_takes_the_place_of_the_files_time_or_clock_and_both_at_once_are_refused() {
    let desk = Desk::new();
    let limits_with = |table: &str, flags: &str| {
        desk.write(
            "cup.toml",
            format!("bots = {{ a = 'builtin:random', b = 'builtin:minimax' }}\n[limits]\n{table}"),
        );
        desk.typed(format!("run cup.toml --fresh --out out {flags}").trim()).expect(0);
        let limits = desk.manifest("out").terms.limits;
        (limits.pace.clock.map(|clock| clock.to_string()), limits.time_ms)
    };
    assert_eq!(limits_with("time = '3s'", "--clock 9+1").0.unwrap(), "9+1");
    assert_eq!(limits_with("clock = 60", "--time 2s"), (None, 2000));
    assert_eq!(limits_with("clock = 60", "").0.unwrap(), "60");
    desk.write("cup.toml", "[limits]\ntime = '3s'\nclock = '9+1'");
    desk.typed("run cup.toml").expect(2).says(&["line 3: clock: a clock takes the place of `time`"]);
    let duel = |flags: &str| desk.typed(&format!("duel builtin:random builtin:random {flags}")).expect(2);
    duel("--clock 40/60").says(&["\"40/60\" is not a clock"]);
    duel("--nodes 5").says(&["nodes and depth are for chess engines"]);
    duel("--game go-9 --resign-score 500").says(&["adjudication is for chess"]);
    duel("--game chess --bank 1s").says(&["this game has a clock"]);
}
