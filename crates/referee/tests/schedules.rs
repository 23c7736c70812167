//! Gauntlets, Swiss tournaments, knockouts, tiebreaks and ratings, as an organizer asks for them.
//! `crates/record/tests` holds their rules for fields of every size.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::{Desk, Ran, SMALLEST_SH, essence, have, row};

const FIELD: &str = "ada = 'builtin:minimax'\nbo = 'builtin:win-block'\ncy = 'builtin:random'\n\
    di = 'builtin:largest-number'\ned = 'builtin:random'\nflo = 'builtin:case-analysis'\ngus = 'builtin:random'\n";

/// `more` follows the bots.
fn cup(desk: &Desk, settings: &str, more: &str) {
    desk.write("cup.toml", format!("seed = 5\n{settings}\n[limits]\ntime = '10s'\n[bots]\n{FIELD}{more}"));
}

fn run(desk: &Desk, flags: &str) -> Ran {
    desk.referee(&Vec::from_iter(["run", "cup.toml"].into_iter().chain(flags.split_whitespace())))
}

fn column(standings: &Value, key: &str) -> Vec<Value> {
    standings["standings"].as_array().unwrap().iter().map(|row| row.get(key).unwrap().clone()).collect()
}

#[test]
fn one_contestant_is_enough_for_a_gauntlet() {
    let desk = Desk::new();
    let words = "run builtin:minimax --schedule gauntlet --house builtin:largest-number --house builtin:case-analysis --out out";
    let standings = desk.referee(&Vec::from_iter(words.split(' ').chain(["--json"]))).expect(0).json();
    let minimax = row(&standings, "minimax");
    assert_eq!((&standings["games"], &standings["schedule"]), (&json!(4), &json!("gauntlet")));
    assert_eq!([&minimax["rank"], &minimax["score"], &minimax["points"]], [1, 100, 4]);
    desk.referee(&["verify", "out"]).expect(0);
}

#[test]
fn a_gauntlet_in_shards_merges_into_the_whole() {
    let desk = Desk::new();
    cup(
        &desk,
        "schedule = 'gauntlet'\ntiebreaks = ['wins']",
        "[house]\nx = 'builtin:random'\ny = 'builtin:win-block'",
    );
    let whole = run(&desk, "--out whole --json").expect(0).json();
    run(&desk, "--shard 1/2 --out one").expect(0);
    run(&desk, "--shard 2/2 --out two").expect(0);
    assert_eq!(desk.referee(&["merge", "out", "one", "two", "--json"]).expect(0).json(), whole);
    assert_eq!(whole["games"], 28);
}

#[test]
fn a_swiss_tournament_is_drawn_again_after_each_kind_of_change_and_keeps_the_games_that_fit() {
    let desk = Desk::new();
    cup(&desk, "schedule = 'swiss'", "");
    let first = run(&desk, "--out out --json")
        .expect(0)
        .says(&["7 contestants in a Swiss tournament of 4 rounds, 24 matches"]);
    assert_eq!(first.json()["rounds"].as_array().unwrap().len(), 4);
    assert!(
        !run(&desk, "--out out").expect(0).says(&["0 of 24 matches", "bye"]).stderr.contains("drawn again")
    );

    let late = "hal = 'builtin:win-block'\nida = 'builtin:random'\n";
    let changes = [
        (late.to_owned(), "", "ida is new.", 5),
        (late.to_owned(), "--rejudge cy", "cy is rejudged.", 5),
        (format!("{late}[scoring]\nwin = 3\ndraw = 1\nloss = 0"), "", "The scoring has changed", 5),
        (format!("{late}[disqualified]\nada = 'copied'"), "", "ada is disqualified", 4),
    ];
    for (more, flags, announcement, rounds) in changes {
        cup(&desk, "schedule = 'swiss'", &more);
        let before = desk.games("out");
        let again = run(&desk, &format!("--out out --json {flags}")).expect(0).says(&[announcement]);
        assert!(
            again.stderr.find("The rounds are drawn again").unwrap() < again.stderr.find(" to play").unwrap()
        );
        assert_eq!(again.json(), run(&desk, "--out fresh --fresh --json").expect(0).json());
        assert_eq!(again.json()["rounds"].as_array().unwrap().len(), rounds);
        let identity = |game: &Value| format!("{} {}", game["id"], game["versions"]);
        let kept = BTreeSet::from_iter(before.iter().map(identity));
        let added = &desk.games("out")[before.len()..];
        assert!(added.iter().all(|game| !kept.contains(&identity(game))));
        assert!(added.len() < again.json()["games"].as_u64().unwrap() as usize);
        desk.referee(&["verify", "out"]).expect(0);
    }
}

#[test]
fn verify_finds_a_game_that_the_rounds_do_not_have() {
    for schedule in ["swiss", "knockout"] {
        let desk = Desk::new();
        cup(&desk, "", "");
        run(&desk, "--out all").expect(0);
        run(&desk, &format!("--schedule {schedule} --out out")).expect(0);
        let journal = desk.read("out/games.jsonl");
        let own = desk.games("out");
        let stranger =
            desk.games("all").into_iter().find(|game| own.iter().all(|it| it["id"] != game["id"])).unwrap();
        desk.write("out/games.jsonl", format!("{journal}{stranger}\n"));
        desk.referee(&["verify", "out"]).expect(1).says(&["the schedule has no such game", "1 problem"]);
        desk.write("out/games.jsonl", &journal[..=journal.trim_end().rfind('\n').unwrap()]);
        desk.referee(&["verify", "out"]).expect(1).says(&["it is missing"]);
    }
}

#[test]
fn a_knockout_takes_the_top_of_an_earlier_run_and_keeps_the_rest_below_them() {
    let desk = Desk::new();
    cup(&desk, "rounds = 4\ntiebreaks = ['head-to-head', 'sonneborn-berger']", "");
    let league = run(&desk, "--json").expect(0).json();
    let knockout = "--schedule knockout --seeding results/cup --top 3 --rounds 1";
    run(&desk, &format!("{knockout} --fresh")).expect(2).says(&["a results folder of its own"]);
    let final_run = run(&desk, &format!("{knockout} --out final")).expect(0);
    final_run.says(&[
        "The top 3 of 7 contestants",
        "tiebreaks are not used",
        "as the higher seed, at 0-0 after 8 matches",
    ]);
    let standings = desk.referee(&["standings", "final", "--json"]).expect(0).json();
    for (seed, name) in (1..=3).zip(column(&league, "name")) {
        assert_eq!(row(&standings, name.as_str().unwrap())["seed"], seed);
    }
    assert_eq!(column(&standings, "rank"), [1, 2, 3, 4, 4, 4, 4]);
    assert_eq!(column(&standings, "round_reached"), [3, 2, 1, 0, 0, 0, 0]);
    assert_eq!(column(&standings, "score"), [100, 85, 71, 35, 35, 35, 35]);
    assert!(
        desk.read("final/standings.csv").lines().next().unwrap().ends_with("forfeits,seed,round_reached,bye")
    );

    run(&desk, &format!("{} --out final", knockout.replace("3", "4")))
        .expect(0)
        .says(&["seeding", "drawn again"]);
    std::fs::remove_dir_all(desk.path("results")).unwrap();
    let before = desk.read("final/standings.json");
    run(&desk, "--schedule knockout --rounds 1 --out final").expect(0).says(&["The top 4 of", "0 of"]);
    assert_eq!(desk.read("final/standings.json"), before);
    desk.referee(&["verify", "final"]).expect(0);
}

#[test]
fn a_program_that_does_not_build_gets_no_bye_no_draw_and_no_luck() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    desk.write("bad.c", "int main( {");
    cup(&desk, "seeding = ['x', 'y']", "x = 'bad.c'\ny = 'bad.c'\nz = 'builtin:minimax'");
    let knockout = run(&desk, "--schedule knockout --ratings --json").expect(0).json();
    assert_eq!([&row(&knockout, "x")["seed"], &row(&knockout, "y")["rank"]], [9, 9]);
    assert_eq!(row(&knockout, "x")["rank_range"], json!([9, 9]));
    let alone = desk.referee(&["run", "x=bad.c", "y=bad.c", "--ratings", "--json"]).expect(0).json();
    assert_eq!(column(&alone, "elo"), [Value::Null, Value::Null]);
}

#[test]
fn a_shared_place_at_the_cut_is_settled_by_lot_and_not_by_name() {
    let desk = Desk::new();
    let bots = ["a", "b", "c", "d"].map(|name| format!("{name}=builtin:minimax"));
    let run = |flags: &str| {
        desk.referee(&Vec::from_iter(
            ["run"].into_iter().chain(bots.iter().map(String::as_str)).chain(flags.split(' ')),
        ))
    };
    run("--out league").expect(0);
    let winner = |seed: u32| {
        let ran =
            run(&format!("--schedule knockout --seeding league --top 2 --seed {seed} --json")).expect(0);
        ran.says(&["a, b, c, d share the last place of the top 2"]).json()["standings"][0]["name"].to_string()
    };
    assert!(BTreeSet::from_iter((0..6).map(winner)).len() > 1);
}

#[test]
fn an_extra_pair_gets_a_new_deal_and_the_next_opening() {
    let desk = Desk::new();
    // The judge draws every game at once, and shows what it was given.
    let judge = "import json, os\nstart = json.loads(input())['initdata']\n\
        print(json.dumps({'command': 'finish', 'content': {'0': 1, '1': 1}, 'display': f\"{start} {os.environ['REFEREE_SEED']}\"}))";
    needs!("sandbox", "python3");
    desk.write("judge.py", judge).write("openings.txt", "\"x\"\n\"y\"\n").write("bot.sh", SMALLEST_SH);
    let settings = "schedule = 'knockout'\nextra_pairs = 1\n[judge]\nprogram = 'judge.py'\nsame_deal = true\nopenings = 'openings.txt'";
    desk.write("cup.toml", format!("{settings}\n[bots]\na = 'bot.sh'\nb = 'bot.sh'"));
    run(&desk, "--out out --jobs 1").expect(0);
    let starts =
        Vec::from_iter(desk.games("out").iter().map(|game| game["display"].as_str().unwrap().to_owned()));
    assert!(starts.len() == 4 && starts[0] == starts[1] && starts[2] == starts[3], "{starts:?}");
    assert!(starts[0].starts_with("x ") && starts[2].starts_with("y ") && starts[0][1..] != starts[2][1..]);
}

#[test]
fn an_impossible_request_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.referee(&["run", "builtin:minimax", "ada=builtin:random", "--out", "other"]).expect(0);
    desk.referee(&[
        "run",
        "bo=builtin:minimax",
        "ada=builtin:random",
        "--shard",
        "1/2",
        "--seed",
        "1",
        "--out",
        "part",
    ])
    .expect(0);
    desk.write("part/games.jsonl", "").write("judge.sh", "#!/bin/sh\n");
    let refusals = [
        ("", "--schedule swiss --rounds 5", "7 contestants has at most 4 rounds"),
        ("", "--schedule swiss --rounds 5 --dry-run", "7 contestants has at most 4 rounds"),
        ("", "--schedule gauntlet", "house bots, and there is none"),
        ("", "--schedule gauntlet --house builtin:random --judge judge.sh --players 3", "only 1 house bot"),
        ("", "--schedule gauntlet --house builtin:random --judge judge.sh --players 1", "has one player"),
        ("", "--schedule knockout --seeding other", "not entered: \"minimax\""),
        ("", "--schedule knockout --seeding part", "is not finished"),
        ("", "--schedule knockout --seeding nowhere", "seeding: cannot read nowhere"),
        ("seeding = ['ada', 'fro']", "--schedule knockout", "no contestant \"fro\"; did you mean \"flo\""),
        ("seeding = ['ada', 'ada']", "--schedule knockout", "listed twice"),
        ("seeding = ['ada', 'bo']", "--schedule knockout --top 3", "has only 2 contestants"),
        ("", "--schedule knockout --top 4", "--seeding"),
        ("top = 4", "", "are for a knockout"),
        ("", "--schedule swiss --house builtin:random", "a house bot meets every contestant"),
        ("", "--schedule knockout --watch", "would draw the rounds again"),
        ("", "--schedule swiss --shard 1/2", "needs all the results"),
        ("", "--schedule knockout --slurm 2", "needs all the results"),
        ("", "--schedule swiss --judge judge.sh --players 3", "has 3 players"),
        ("scoring = { by = 'score' }", "--schedule swiss --judge judge.sh", "goes by matches won"),
        ("schedule = 'suisse'", "", "line 2: schedule: \"suisse\" is not known"),
        ("tiebreaks = ['bucholz']", "", "\"bucholz\" is not known"),
        ("", "--tiebreaks wins,buchholz,wins", "wins is listed twice"),
    ];
    for (settings, flags, reason) in refusals {
        if flags.contains("--judge") && !have(&["sandbox"]) {
            continue;
        }
        cup(&desk, settings, "");
        run(&desk, &format!("--out out {flags}")).expect(2).says(&[reason]);
        assert!(!desk.path("out").exists(), "{flags}");
    }
    cup(&desk, "", "");
    run(&desk, "--out out --schedule swiss").expect(0);
    run(&desk, "--out out").expect(2).says(&["it is a Swiss tournament there and a round robin here"]);
    let manifest = desk.read("out/tournament.json");
    for (sound, damaged) in [("\"rounds\": 4", "\"rounds\": 2000000000"), ("\"swiss\"", "\"gauntlet\"")] {
        desk.write("out/tournament.json", manifest.replace(sound, damaged));
        desk.referee(&["standings", "out", "--ratings"]).expect(2).says(&["is damaged"]);
    }
    desk.write("out/tournament.json", manifest);
    run(&desk, "--out out --schedule swiss --rounds 3").expect(2).says(&["rounds can only be added"]);
}

#[test]
fn a_dry_run_counts_the_rounds_that_are_not_drawn_yet() {
    let desk = Desk::new();
    cup(&desk, "", "");
    run(&desk, "--schedule swiss --dry-run").expect(0).says(&["of 4 rounds would play 24 games"]);
    run(&desk, "--schedule knockout --dry-run").expect(0).says(&["in a knockout would play 12 to 48 games"]);
}

#[test]
fn tiebreaks_and_ratings_play_nothing_again_and_ratings_change_no_score() {
    let desk = Desk::new();
    cup(&desk, "rounds = 2", "[house]\nx = 'builtin:random'");
    let plain = run(&desk, "--out out --json").expect(0).json();
    let games = desk.games("out");
    let file = desk.read("out/standings.json");
    let asked = desk
        .referee(&["standings", "out", "--ratings", "--json"])
        .expect(0)
        .says(&["6 more rounds (--rounds 8)"])
        .json();
    assert_eq!(desk.read("out/standings.json"), file);
    desk.referee(&["publish", "out", "--out", "site", "--ratings"]).expect(0);
    assert!(desk.read("site/index.html").contains(&format!("\"elo\":{}", asked["standings"][0]["elo"])));
    let rated = run(&desk, "--out out --ratings --json").expect(0).json();
    assert_eq!(rated["standings"], asked["standings"]);
    assert!(rated["house"][0]["elo"].is_number() && rated["house"][0].get("rank_range").is_none());
    for (mut row, before) in
        rated["standings"].as_array().unwrap().clone().into_iter().zip(plain["standings"].as_array().unwrap())
    {
        let added = ["elo", "elo_error", "rank_range"]
            .map(|key| row.as_object_mut().unwrap().shift_remove(key).unwrap());
        assert!(
            row == *before && added[1].as_f64() > Some(0.0) && added[2][0].as_u64() <= row["rank"].as_u64()
        );
    }
    assert!(
        desk.read("out/standings.csv")
            .lines()
            .next()
            .unwrap()
            .ends_with("forfeits,elo,elo_error,best_rank,worst_rank")
    );
    desk.referee(&["verify", "out"]).expect(0);
    let elo = format!("\"elo\": {}", rated["standings"][0]["elo"]);
    desk.write("out/standings.json", desk.read("out/standings.json").replacen(&elo, "\"elo\": 999", 1));
    desk.referee(&["verify", "out"]).expect(1);

    run(&desk, "--out out --tiebreaks buchholz").expect(0).says(&[
        "The tiebreaks have changed",
        "0 of 112 matches",
        "buchholz",
    ]);
    assert_eq!(essence(&desk.games("out")), essence(&games));
}

#[test]
fn two_rounds_show_that_bots_which_repeat_their_games_have_no_luck() {
    let desk = Desk::new();
    needs!("sandbox");
    desk.write("smallest.sh", SMALLEST_SH).write("second.sh", SMALLEST_SH.replace("1 2 3 4 5", "5 3 1 2 4"));
    let rated = desk.referee(&[
        "run",
        "smallest.sh",
        "second.sh",
        "builtin:largest-number",
        "--rounds",
        "2",
        "--ratings",
        "--json",
    ]);
    let rated = rated.expect(0);
    assert!(!rated.stderr.contains("luck"));
    let ranks = column(&rated.json(), "rank");
    assert_eq!(
        column(&rated.json(), "rank_range"),
        Vec::from_iter(ranks.iter().map(|rank| json!([rank, rank])))
    );
}

#[test]
fn the_report_shows_rounds_a_bracket_and_ratings_in_a_browser() {
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let more =
        String::from_iter((0..5).map(|number| format!("'<b>A long name {number}</b>' = 'builtin:random'\n")));
    cup(&desk, "", &format!("{more}hal = 'builtin:random'"));
    run(&desk, "--schedule swiss --tiebreaks buchholz --ratings --out swiss").expect(0);
    cup(&desk, "seeding = ['flo', 'ada', 'bo']", &format!("{more}hal = 'builtin:random'"));
    run(&desk, "--schedule knockout --out knockout").expect(0);
    desk.referee(&["publish", "knockout", "--out", "site", "--aliases"]).expect(0);
    desk.referee(&["feedback", "swiss", "--out", "pages", "--aliases"]).expect(0);
    for page in ["site/index.html", "pages/ada.html"] {
        assert!(!desk.read(page).contains("long name") && !desk.read(page).contains("\"flo\""), "{page}");
    }
    assert!(desk.read("pages/ada.html").contains("\"pairings\":null"));
    browser.run("schedules.mjs", "pages", &[desk.path("").to_str().unwrap()]);
}

#[test]
fn an_entry_that_does_not_build_is_alone_in_last_place_and_gets_no_bye_in_any_schedule() {
    needs!("sandbox", "sh");
    let desk = Desk::new();
    desk.write("class/unbuilt/notes.txt", "");
    for name in ["ada", "bo", "cy", "di"] {
        desk.write(format!("class/{name}"), "#!/bin/sh\nexit 1");
    }
    for schedule in ["round-robin", "gauntlet --house builtin:minimax", "swiss", "knockout"] {
        for seed in 1..4 {
            let line =
                format!("run class --schedule {schedule} --seed {seed} --ratings --out out --fresh --json");
            let standings = desk.typed(&line).expect(0).json();
            let unbuilt = row(&standings, "unbuilt");
            assert_eq!([&unbuilt["rank"], &unbuilt["score"]], [5, 20], "{line}");
            assert_eq!((unbuilt.get("bye"), &unbuilt["rank_range"]), (None, &json!([5, 5])), "{line}");
            desk.typed("verify out").expect(0);
        }
    }
    let alone = desk.typed("run unbuilt=class/unbuilt --schedule gauntlet --house builtin:minimax --json");
    assert_eq!(row(&alone.expect(0).json(), "unbuilt")["score"], 0);
}

#[test]
fn a_run_that_drops_the_ratings_says_so() {
    let desk = Desk::new();
    desk.typed("run builtin:minimax builtin:random --out out --ratings").expect(0);
    desk.typed("run builtin:minimax builtin:random --out out").expect(0).says(&["add --ratings"]);
}
