//! `[grading]`: the grade and its parts, in the standings, the sheet and the pages.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::{Desk, row};

/// With perfect play, pick-15 is a draw. `largest-number` loses to it, and draws against itself.
const BOTS: &str = "seed = 'a fixed seed'\n[house]\nweak = 'builtin:largest-number'\nperfect = 'builtin:minimax'\n\
    [bots]\nada = 'builtin:minimax'\nbo = 'builtin:largest-number'\ncy = 'cy'\n";
const GRADING: &str = "[grading]\nplace = 40\nagainst.weak = { points = 30, full = 0.9 }\n\
    against.perfect = { points = 30, none = 0.4, full = 0.7 }\n";

/// cy's entry does not build.
fn course(grading: &str) -> Desk {
    let desk = Desk::new();
    desk.write("cy/notes.txt", "nothing").write("class.csv", "id,name,Bot\n1,ada,\n2,bo,\n3,cy,\n4,di,\n");
    desk.write("cup.toml", format!("roster = 'class.csv'\n{BOTS}{grading}"));
    desk
}

fn grades(standings: &Value) -> [&Value; 3] {
    ["ada", "bo", "cy"].map(|name| &row(standings, name)["grade"])
}

#[test]
fn a_grade_is_the_sum_of_its_parts_and_goes_into_the_sheet() {
    needs!("sandbox");
    let desk = course(GRADING);
    let standings = desk.typed("run cup.toml --out out --json").expect(0).json();
    // ada: 40 + 30 + 30 * (0.5 - 0.4) / 0.3. bo: 40 * 0.66 + 30 * 0.5 / 0.9 + 0.
    assert_eq!(grades(&standings), [80.0, 43.07, 0.0]);
    let scale = json!({"points": 30.0, "none": 0.4, "full": 0.7});
    let against_perfect = json!({"part": "against", "bot": "perfect", "games": 2, "wins": 0, "draws": 2, "scale": scale, "points": 10.0});
    assert_eq!(row(&standings, "ada")["grade_parts"][2], against_perfect);
    assert_eq!(row(&standings, "cy")["grade_parts"], json!([]));
    assert!(standings["house"][0].get("grade").is_none());
    assert!(desk.read("out/standings.csv").contains(",2,43.07"));
    desk.typed("standings out").expect(0).says(&["grade", "43.07"]);

    desk.typed("grades out --into class.csv --column Bot --out plain.csv").expect(0);
    assert_eq!(desk.read("plain.csv"), "id,name,Bot\n1,ada,80\n2,bo,43.07\n3,cy,0\n4,di,0\n");
    desk.typed("grades out --into class.csv --column Bot --out scaled.csv --max 20").expect(0);
    assert_eq!(desk.read("scaled.csv"), "id,name,Bot\n1,ada,16\n2,bo,8.614\n3,cy,0\n4,di,0\n");

    desk.typed("verify out").expect(0);
    desk.write("out/standings.json", desk.read("out/standings.json").replace("43.07", "53.07"));
    desk.typed("verify out").expect(1).says(&["the row of bo does not follow"]);
}

#[test]
fn a_change_plays_nothing_and_an_adjustment_is_private() {
    needs!("sandbox");
    let desk = course("");
    let plain = desk.typed("run cup.toml --out out --json").expect(0).json();
    assert!(row(&plain, "ada").get("grade").is_none());
    let journal = desk.read("out/games.jsonl");

    let adjust = "[grading.adjust]\nada = { points = -5, reason = 'two days late' }\n\
        2 = { points = -99, reason = 'copied' }\ncy = { points = 50 }\n";
    desk.write("cup.toml", desk.read("cup.toml") + GRADING + adjust);
    let ran = desk
        .typed("run cup.toml --out out --json")
        .expect(0)
        .says(&["The grading has changed", "\"cy\" does not build or is disqualified, so the grade stays 0"]);
    assert_eq!(grades(&ran.json()), [75.0, 0.0, 0.0]);
    assert_eq!(desk.read("out/games.jsonl"), journal);

    desk.typed("feedback out --out pages").expect(0);
    desk.typed("publish out --out site").expect(0);
    let shows_it = |page: &str| ["two days late", "\"grade\":75"].map(|text| desk.read(page).contains(text));
    assert_eq!(
        ["pages/1.html", "pages/2.html", "site/index.html"].map(shows_it),
        [[true; 2], [false; 2], [false; 2]]
    );

    desk.write("cup.toml", desk.read("cup.toml").replace("points = -5", "points = 25"));
    desk.typed("run cup.toml --out out").expect(0);
    desk.typed("grades out --into class.csv --column Bot --out graded.csv").expect(0).says(&[
        "these have more than 100 by [grading.adjust], which a platform may refuse: ada",
        "These entries do not build: cy",
    ]);

    desk.write("cup.toml", desk.read("cup.toml") + "[disqualified]\nada = 'copied'\n");
    assert_eq!(row(&desk.typed("run cup.toml --out out --json").expect(0).json(), "ada")["grade"], 0.0);
}

#[test]
fn a_feedback_page_explains_each_part_in_a_browser() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = course(&format!("{GRADING}adjust.ada = {{ points = -5, reason = '<b>late</b>' }}\n"));
    desk.typed("run cup.toml --out out").expect(0);
    desk.typed("feedback out --out pages").expect(0);
    browser.run("details.mjs", "grade", &[desk.path("").to_str().unwrap()]);
}

#[test]
fn a_wrong_grading_is_refused_and_leaves_the_results_as_they_were() {
    needs!("sandbox");
    let desk = course(GRADING);
    desk.typed("run cup.toml --out out").expect(0);
    let before = desk.read("out/tournament.json");
    let cases = [
        (
            "against.wek = { points = 1 }",
            "the house bot \"wek\", which is not under [house]; the house bots are perfect, weak",
        ),
        ("against.ada = { points = 1 }", "which is not under [house]"),
        (
            "against.weak = { points = 1, none = 0.8, full = 0.5 }",
            "line 11: weak: `none` is 0.8, which is above `full`",
        ),
        ("against.weak = { points = 1, full = 90 }", "from 0 to 1"),
        ("against.weak = { full = 0.5 }", "needs the key \"points\""),
        ("against.weak = { points = nan }", "expected a number"),
        ("place = -1", "cannot be negative"),
        ("", "it gives no points"),
        ("score = { points = 1 }", "`score` is for a game of one player"),
        ("place = 1\nadjust.adda = { points = 1 }", "there is no contestant \"adda\"; did you mean \"ada\"?"),
        ("place = 1\nadjust.di = { points = 1 }", "has no submission"),
        (
            "against.broken = { points = 1 }\n[house.broken]\nsource = 'cy'",
            "\"broken\", which does not build",
        ),
    ];
    for (grading, message) in cases {
        desk.write("cup.toml", format!("roster = 'class.csv'\n{BOTS}[grading]\n{grading}\n"));
        desk.typed("run cup.toml --out out --fresh").expect(2).says(&[message]);
    }
    assert_eq!(desk.read("out/tournament.json"), before);
}

#[test]
fn the_advised_rounds_settle_the_grades_and_games_that_repeat_need_none() {
    let desk = Desk::new();
    let cup = |bot: &str, scale: &str| {
        let bots = format!("[house]\nweak = 'builtin:largest-number'\n[bots]\nada = 'builtin:{bot}'");
        desk.write(
            "cup.toml",
            format!("schedule = 'gauntlet'\nseed = 1\n{bots}\n[grading.against]\nweak = {scale}"),
        )
    };
    // n wins of n games give the interval from n / (n + 3.84), which must reach 0.855.
    cup("minimax", "{ points = 10, full = 0.9 }");
    let advice =
        "Chance could move 1 of the 1 grades by more than 0.5 points. About 11 more rounds (--rounds 12)";
    desk.typed("run cup.toml --out out").expect(0).says(&[advice]);
    let settled = desk.typed("run cup.toml --out out --rounds 12").expect(0).says(&["10.00"]);
    assert!(!settled.stderr.contains("Chance"), "{}", settled.stderr);

    cup("largest-number", "{ points = 10, none = 0.5, full = 0.5 }");
    desk.typed("run cup.toml --out step").expect(0).says(&["may not settle those of ada"]);
    assert!(!desk.typed("run cup.toml --out step --rounds 2").expect(0).stderr.contains("Chance"));
}

#[test]
fn in_a_game_of_one_the_judges_mean_number_is_graded() {
    needs!("sandbox", "python3");
    let judge = "import json\nlog = json.loads(input())['log']\n\
        print(json.dumps({'command': 'finish', 'content': {'0': int(log[1]['0']['response'])}} if log else \
        {'command': 'request', 'content': {'0': 'a number'}}))\n";
    let desk = Desk::new();
    for (name, number) in [("ada", 500), ("bo", 250), ("cy", 50)] {
        desk.write(format!("class/{name}"), format!("#!/bin/sh\necho {number} > game.out\n"));
    }
    let cup = "submissions = 'class'\nrounds = 2\n[judge]\nprogram = 'judge.py'\nplayers = 1\n\
        [grading]\nscore = { points = 60, none = 100, full = 400 }\n";
    let ran = desk.write("judge.py", judge).write("cup.toml", cup).typed("run cup.toml --json").expect(0);
    assert_eq!(grades(&ran.json()), [60.0, 30.0, 0.0]);
    assert!(!ran.stderr.contains("Chance"), "{}", ran.stderr);
}
