//! `report.html`, opened from disk in a browser.

use std::fs;

use referee_games::BuiltinGame;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::Browser;
use crate::common::{Desk, binary, referee, repository};

const PAYLOAD: &str = "</script><img src=x onerror=alert(1)><!--";

struct Results {
    scratch: TempDir,
    folder: String,
}

impl Results {
    fn new() -> Results {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("results").display().to_string();
        Results { scratch, folder }
    }

    fn referee(&self, args: &[&str]) {
        let output = referee().args(args).current_dir(&self.scratch).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn run(&self, args: &str) {
        self.referee(
            &["run", "--seed", "1", "--out", &self.folder]
                .into_iter()
                .chain(args.split(' '))
                .collect::<Vec<_>>(),
        );
    }

    /// Plays a bot that writes markup wherever it can, under the given name.
    fn run_hostile(&self, name: &str, game: &str) {
        let source = format!("#!/bin/sh\necho '{PAYLOAD}' > game.out; echo '{PAYLOAD}' >&2\n");
        fs::write(self.scratch.path().join("bot"), source).unwrap();
        let file =
            format!("game = '{game}'\nbest_of = 1\n[bots]\nhouse = 'builtin:random'\n'{name}' = 'bot'\n");
        fs::write(self.scratch.path().join("cup.toml"), file).unwrap();
        self.run("cup.toml");
    }

    fn games(&self) -> Vec<Value> {
        let journal = fs::read_to_string(format!("{}/games.jsonl", self.folder)).unwrap();
        journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_pick15_replay_is_reached_by_clicks_and_marks_the_move_that_threw_the_game() {
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run("builtin:largest-number builtin:minimax builtin:random");
    browser.run("report.mjs", "pick15", &[&results.folder, "largest-number", "minimax"]);
}

#[test]
fn a_planes_replay_shows_the_input_that_the_rules_gave_each_move() {
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run("builtin:plane-cross builtin:random --game planes-11x2 --best-of 3");
    let games = results.games();
    let opener = games.iter().find(|game| game["first"] == "plane-cross" && game["match"] == 1).unwrap();
    let mut game = "planes-11x2".parse::<BuiltinGame>().unwrap().start();
    let mut inputs = Vec::new();
    for played in opener["moves"].as_array().unwrap() {
        inputs.push(game.input());
        game.play(played["move"].as_str().unwrap(), ["", ""]).unwrap();
    }
    browser.run(
        "report.mjs",
        "planes",
        &[&results.folder, "plane-cross", "random", &json!(inputs).to_string()],
    );
}

#[test]
fn hostile_names_and_output_stay_text_in_both_games() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let name = "<img src=x onerror=alert(2)>\"&%#?张";
    for game in ["pick15", "planes"] {
        let results = Results::new();
        results.run_hostile(name, game);
        browser.run("report.mjs", "hostile", &[&results.folder, name, PAYLOAD]);
    }
}

#[test]
fn a_moves_standard_error_is_shown_as_text() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    let source = format!("#!/bin/sh\necho 5 > game.out; echo '{PAYLOAD}' >&2\n");
    fs::write(results.scratch.path().join("ada"), source).unwrap();
    results.run("ada builtin:minimax");
    browser.run("report.mjs", "stderr", &[&results.folder, PAYLOAD]);
}

#[test]
fn the_report_fits_a_phone_and_follows_its_language_and_theme() {
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run("builtin:plane-cross builtin:random --game planes --best-of 3");
    browser.run("report.mjs", "comfort", &[&results.folder]);
}

#[test]
fn a_judged_replay_shows_each_display_from_the_first() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    let judge = r#"#!/bin/sh
read -r log
case $log in
*response*) echo '{"command": "finish", "content": {"0": 1, "1": 0}, "display": {"stones": 1}}';;
*) echo '{"command": "request", "content": {"0": "your turn"}, "display": "<b>empty</b>"}';;
esac"#;
    fs::write(results.scratch.path().join("judge"), judge).unwrap();
    fs::write(results.scratch.path().join("bot"), "#!/bin/sh\necho 1 > game.out").unwrap();
    results.run("a=bot b=bot --judge judge");
    browser.run("report.mjs", "judged", &[&results.folder]);
}

#[test]
fn a_rejudge_is_listed_and_its_old_games_do_not_count() {
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run("builtin:largest-number builtin:minimax");
    results.run("builtin:largest-number builtin:minimax --rejudge minimax");
    browser.run("report.mjs", "rejudged", &[&results.folder, "minimax"]);
}

#[test]
fn large_replays_are_loaded_from_files_beside_the_page_and_never_from_another_reports() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run_hostile("noisy", "pick15");
    let mut games = results.games();
    games.iter_mut().for_each(|game| game["forfeits"][0]["detail"] = "x".repeat(5 << 20).into());
    fs::write(format!("{}/games.jsonl", results.folder), format!("{}\n{}\n", games[0], games[1])).unwrap();
    fs::write(format!("{}/reversed.jsonl", results.folder), format!("{}\n{}\n", games[1], games[0])).unwrap();
    results.referee(&["report", &results.folder]);

    assert!(fs::metadata(format!("{}/report.html", results.folder)).unwrap().len() < 1 << 20);
    let text = |key: &str| games[1][key].as_str().unwrap();
    let address = format!("{}/{}/1.{}.1", text("first"), text("second"), games[1]["match"]);
    let referee = binary().display().to_string();
    browser.run("report.mjs", "replacedReplays", &[&results.folder, &referee, &address, text("id")]);
    browser.run("report.mjs", "replaysBeside", &[&results.folder, &address, text("id")]);
}

#[test]
fn games_of_four_players_and_of_one_are_reported() {
    needs!("sandbox", "python3", "gcc");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let example = repository().join("configs/auction.toml");
    desk.referee(&["run", example.to_str().unwrap(), "--seed", "1", "--out", "four"]).expect(0);
    desk.write("judge", "#!/bin/sh\necho '{\"command\": \"finish\", \"content\": {\"0\": 2.5}}'");
    desk.referee(&["run", "builtin:random", "--judge", "judge", "--players", "1", "--out", "one"]).expect(0);
    browser.run(
        "report.mjs",
        "players",
        &["four", "one"].map(|name| desk.path(name)).each_ref().map(|path| path.to_str().unwrap()),
    );
}

#[test]
fn the_winners_last_mistake_is_not_said_to_have_thrown_the_game() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    desk.write("fumbler", "#!/bin/sh\necho 5 > game.out").write("lucky", "#!/bin/sh\necho 1 > game.out");
    desk.referee(&["run", "fumbler", "lucky", "--out", "out"]).expect(0);
    browser.run("report.mjs", "winnersMistake", &[desk.path("out").to_str().unwrap()]);
}

#[test]
fn a_judges_game_shows_the_input_of_each_forfeit_its_title_and_both_time_limits() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    let judge = r#"#!/bin/sh
read -r log
echo "the judge's first words" >&2
case $log in
*'"0":{"response":"cheat'*) echo '{"command": "finish", "content": {"0": 0, "1": 1}, "illegal": {"0": "no"}}';;
*break*) i=0; while [ $i -lt 500 ]; do echo "many more words" >&2; i=$((i + 1)); done; exit 1;;
*) echo '{"command": "request", "content": {"0": "your turn"}}';;
esac"#;
    let bots = [
        ("honest", "1"),
        ("slow", "1"),
        ("cheat", "cheat"),
        ("breaker", "break"),
        ("crasher", "oops >&2; exit 1"),
    ];
    for (name, words) in bots {
        desk.write(format!("bots/{name}"), format!("#!/bin/sh\nexec > game.out; echo {words}"));
    }
    let file = "submissions = 'bots'\n[limits]\ntime = '400ms'\nfirst_turn = '9s'\n\
                [judge]\nprogram = 'judge'\ntitle = 'Stones'\nmax_turns = 2";
    desk.write("judge", judge).write("cup.toml", file);
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0).says(&["cup: Stones, 20 games"]);
    let mut games = desk.games("out");
    games
        .iter_mut()
        .filter(|game| game["first"] == "slow")
        .for_each(|game| game["moves"][0]["time_ms"] = 5000.into());
    desk.write("out/games.jsonl", String::from_iter(games.iter().map(|game| format!("{game}\n"))));
    desk.referee(&["report", "out"]).expect(0);
    browser.run("report.mjs", "judgedForfeits", &[desk.path("out").to_str().unwrap()]);
}

#[test]
fn a_large_field_is_searched_and_back_returns_to_the_same_place() {
    let Some(browser) = Browser::find() else { return };
    let results = Results::new();
    results.run(
        &Vec::from_iter((1..=23).map(|number| format!("student-number-{number}=builtin:random"))).join(" "),
    );
    browser.run("report.mjs", "largeField", &[&results.folder]);
}
