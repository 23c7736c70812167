//! Programs that stay alive for a game are sandboxed and timed as fairly as any move.

use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::common::{Desk, SMALLEST_C, rogue, row};

const MARKER: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

/// A desk with the live judge `relay` and the bot `lodger`.
fn desk() -> Desk {
    static BUILT: OnceLock<[Vec<u8>; 2]> = OnceLock::new();
    let desk = Desk::new();
    let build = |source| std::fs::read(desk.compile("built", source).path("built")).unwrap();
    let [relay, lodger] =
        BUILT.get_or_init(|| [include_str!("judges/relay.c"), include_str!("bots/lodger.c")].map(build));
    desk.write("relay", relay).write("lodger", lodger);
    desk
}

/// Each bot has this many turns, in a game that `ada` opens and in one that `bo` does.
struct Cup<'a> {
    ada: &'a str,
    bo: &'a str,
    turns: u32,
    flags: &'a [&'a str],
}

const CUP: Cup = Cup { ada: "honest", bo: "honest", turns: 3, flags: &[] };

impl Cup<'_> {
    #[track_caller]
    fn play_on(&self, desk: &Desk) -> Vec<Value> {
        let command = |trick: &str| json!([&["./lodger"], &Vec::from_iter(trick.split(' '))[..]].concat());
        let ada = command(self.ada);
        let bo = command(self.bo);
        let turns = 2 * self.turns;
        let judge = format!("program = 'relay'\nbots = 'lines'\ninitdata = {turns}\nmax_turns = 5000");
        desk.write("cup.toml", format!("[judge]\n{judge}\n[bots]\nada.command = {ada}\nbo.command = {bo}"));
        desk.referee(&[&["run", "cup.toml", "--fresh", "--jobs", "1"], self.flags].concat()).expect(0);
        let games = desk.games("results/cup");
        assert!(
            games.iter().flat_map(|game| game["forfeits"].as_array().unwrap()).all(|it| it["by"] == "ada"),
            "{games:?}"
        );
        games
    }

    /// What `ada` replied in each game, where it forfeited neither.
    #[track_caller]
    fn replies(&self) -> Vec<Vec<i64>> {
        let games = self.play_on(&desk());
        assert!(games.iter().all(|game| game["forfeits"] == json!([])), "{}: {games:?}", self.ada);
        games.iter().map(replies_of_ada).collect()
    }

    /// Checks `ada`'s forfeit in both games, and gives how many replies came before it in the first.
    #[track_caller]
    fn forfeits(&self, kind: &str, words: &str) -> usize {
        let games = self.play_on(&desk());
        for forfeit in games.iter().map(|game| &game["forfeits"][0]) {
            assert!(
                forfeit["kind"] == kind && forfeit["detail"].as_str().unwrap().contains(words),
                "{}: {forfeit}",
                self.ada
            );
        }
        replies_of_ada(&games[0]).len()
    }
}

fn replies_of_ada(game: &Value) -> Vec<i64> {
    let own = game["moves"].as_array().unwrap().iter().filter(|played| played["by"] == "ada");
    own.map(|played| played["move"].as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn memory_and_files_last_for_a_game_and_nothing_reaches_the_next() {
    needs!("sandbox");
    assert_eq!(CUP.replies(), [[0, 1, 2]; 2]);
    assert_eq!(Cup { ada: "remember", bo: "remember", ..CUP }.replies(), [[1, 2, 3]; 2]);
}

/// Each bot replies with the CPU time that it has had, which must all have been charged to its turns.
#[test]
fn a_bot_cannot_think_on_its_opponents_time() {
    needs!("sandbox");
    for trick in ["ponder", "timer", "resist"] {
        for game in (Cup { ada: trick, bo: "sleep 400", ..CUP }).play_on(&desk()) {
            if trick == "resist" && game["forfeits"][0]["kind"] == "time" {
                continue;
            }
            let own = game["moves"].as_array().unwrap().iter().filter(|played| played["by"] == "ada");
            let charged: f64 = own.map(|played| played["time_ms"].as_f64().unwrap()).sum();
            let had = *replies_of_ada(&game).last().unwrap() as f64;
            assert!(had <= charged + 1.0 && (had < 200.0 || trick == "resist"), "{trick}: {game}");
        }
    }
    let unsandboxed = Cup { ada: "timer", bo: "sleep 400", flags: &["--no-sandbox"], ..CUP };
    assert!(unsandboxed.replies()[0][2] > 50, "the trick itself works");
}

#[test]
fn each_turn_has_its_own_time_whether_it_computes_or_sleeps() {
    needs!("sandbox");
    let limit = Cup { flags: &["--time", "300ms"], turns: 5, ..CUP };
    Cup { ada: "compute 150", ..limit }.replies();
    assert_eq!(Cup { ada: "compute 450", ..limit }.forfeits("time", "the limit is 300 ms"), 0);
    assert_eq!(Cup { ada: "compute-then-sleep 700", ..limit }.forfeits("time", "asleep"), 4);
}

#[test]
fn a_bank_is_overtime_for_a_whole_game_in_any_protocol() {
    needs!("sandbox");
    let overtime = Cup { ada: "compute 300", flags: &["--time", "100ms", "--bank", "500ms"], ..CUP };
    assert_eq!(overtime.forfeits("time", "the limit is"), 2);
    Cup { turns: 2, ..overtime }.replies();

    let desk = Desk::new();
    desk.compile(
        "slow",
        &format!(
            "#include <time.h>\n{}",
            SMALLEST_C.replace("    for (n", "while (clock() < 300000) {}\nfor (n")
        ),
    );
    desk.write(
        "cup.toml",
        "[limits]\ntime = '100ms'\nbank = '500ms'\n[bots]\nslow = 'slow'\nzz = 'builtin:minimax'",
    );
    desk.referee(&["run", "cup.toml"]).expect(0);
    for game in desk.games("results/cup") {
        let moves = game["moves"].as_array().unwrap().iter().filter(|played| played["by"] == "slow").count();
        assert!(moves == 2 && (game["forfeits"][0]["kind"] == "time" || game["winner"] == "zz"), "{game}");
    }
}

#[test]
fn the_limits_on_memory_and_files_hold_over_its_whole_life() {
    needs!("sandbox");
    assert_eq!(Cup { ada: "grow 20480", turns: 6, ..CUP }.forfeits("memory", "the limit is 64 MiB"), 3);
    assert!((200..=260).contains(&Cup { ada: "grow 256", turns: 400, ..CUP }.forfeits("memory", "64 MiB")));
    assert_eq!(Cup { ada: "grow-files", turns: 30, ..CUP }.forfeits("memory", "16 MiB of files"), 16);
    Cup { ada: "grow-files 1", turns: 2000, ..CUP }.forfeits("memory", "16 MiB of files");
}

#[test]
fn a_flood_harms_only_its_own_bot() {
    needs!("sandbox");
    assert_eq!(Cup { ada: "flood-line", ..CUP }.forfeits("bad-output", "more than 64 KiB"), 0);
    assert_eq!(Cup { ada: "flood-lines", ..CUP }.replies(), [[0, 1, 2]; 2]);
    assert_eq!(Cup { ada: "flood-errors", ..CUP }.replies(), [[0, 1, 2]; 2]);
}

#[test]
fn a_bot_that_never_flushes_closes_its_input_or_exits_early() {
    needs!("sandbox");
    Cup { ada: "never-flush", flags: &["--time", "200ms"], ..CUP }.forfeits("time", "printed and flushed?");
    assert_eq!(Cup { ada: "close-input", ..CUP }.replies(), [[0, 1, 2]; 2]);
    assert_eq!(Cup { ada: "exit 0", ..CUP }.forfeits("no-output", "must stay alive"), 2);
    assert_eq!(Cup { ada: "exit 3", ..CUP }.forfeits("crash", "status 3"), 2);
    assert_eq!(Cup { ada: "exit 3", turns: 2, ..CUP }.replies(), [[0, 1]; 2]);
}

#[test]
fn two_live_bots_cannot_see_or_signal_each_other() {
    needs!("sandbox");
    assert_eq!(Cup { ada: "spy", bo: "pid", ..CUP }.replies(), [[0, 0, 0]; 2]);
    assert_eq!(Cup { ada: "spy", bo: "pid", flags: &["--no-sandbox"], ..CUP }.replies()[1], [2, 2, 2]);
}

#[test]
fn the_sandbox_of_a_move_holds_for_a_live_bot() {
    needs!("sandbox");
    for (trick, target) in
        [("read", "cup.toml"), ("list", ""), ("list-other-moves", ""), ("list-other-bots", ""), ("fork", "")]
    {
        let desk = desk();
        rogue::enter(&desk, trick, desk.path(target).to_str().unwrap());
        desk.write(
            "cup.toml",
            desk.read("cup.toml").replace("'builtin:largest-number'", "{ command = ['./lodger', 'honest'] }"),
        );
        let run = ["run", "cup.toml", "--fresh", "--judge", "relay", "--bots", "lines", "--initdata", "2"];
        let succeeds =
            |flags: &[&str]| desk.referee(&[&run, flags].concat()).expect(0).stdout.contains("status 42");
        assert_eq!((succeeds(&[]), succeeds(&["--no-sandbox"])), (false, true), "{trick}");
    }
}

#[test]
fn after_a_fault_of_the_machine_the_whole_game_is_played_again() {
    needs!("sandbox");
    for trick in ["killed-once", "kill-launcher-once"] {
        let desk = desk();
        let trick = format!("{trick} ={}", desk.write("token", "").path("token").display());
        let games = Cup { ada: &trick, flags: &["--no-sandbox"], ..CUP }.play_on(&desk);
        assert!(!desk.path("token").exists());
        assert_eq!(Vec::from_iter(games.iter().map(replies_of_ada)), [[0, 1, 2]; 2]);
    }
    assert_eq!(Cup { ada: "killed", ..CUP }.forfeits("crash", "SIGKILL"), 1);
}

#[test]
fn honest_bots_stay_alive_in_every_language() {
    needs!("sandbox", "g++", "python3", "javac", "node", "go", "rustc", "fpc", "mcs");
    let desk = desk();
    desk.write_all("all", &[
        ("cpp.cpp", "#include <iostream>\nint main() { for (int n; std::cin >> n;) std::cout << n + 1 << std::endl; }"),
        ("python.py", "while True: print(int(input()) + 1)"),
        ("Main.java", "class Main { public static void main(String[] a) { var in = new java.util.Scanner(System.in); while (true) System.out.println(in.nextInt() + 1); } }"),
        ("node.js", "require('readline').createInterface({input: process.stdin}).on('line', (n) => console.log(String(+n + 1)))"),
        ("go.go", "package main\nimport \"fmt\"\nfunc main() { for n := 0; ; { fmt.Scan(&n); fmt.Println(n + 1) } }"),
        ("rust.rs", "fn main() { for n in std::io::stdin().lines() { println!(\"{}\", n.unwrap().parse::<u32>().unwrap() + 1) } }"),
        ("pascal.pas", "var n: integer; begin while true do begin readln(n); writeln(n + 1); flush(output) end end."),
        ("csharp.cs", "class P { static void Main() { while (true) System.Console.WriteLine(int.Parse(System.Console.ReadLine()) + 1); } }"),
    ]);
    desk.referee(&["run", "all", "--judge", "relay", "--bots", "lines", "--initdata", "40", "--time", "5s"])
        .expect(0);
    let games = desk.games("results/all");
    assert_eq!(games.len(), 56);
    games.iter().for_each(|game| assert_eq!(game["moves"][39]["move"], "40", "{game}"));
    desk.referee(&["verify", "results/all"]).expect(0);
}

#[test]
fn a_reply_has_as_many_lines_as_the_judge_asks_for_and_a_long_request_arrives_whole() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let judge = format!(
        "import json
def answer(message): print(json.dumps(message)); print('{MARKER}', flush=True); return input()
input()
for request, lines in [('a', 2), ('b', 0), ('x' * 300000, 1)]:
    answer({{'command': 'request', 'content': {{'0': request}}, 'lines': {{'0': lines}}}})
answer({{'command': 'finish', 'content': {{'0': 1}}}})"
    );
    desk.write("judge.py", judge)
        .write("all/ada.py", "input(); print('one\\r\\n'); input(); print(len(input()))");
    desk.referee(&["run", "all", "--judge", "judge.py", "--bots", "lines", "--players", "1"]).expect(0);
    let moves = Vec::from_iter(
        desk.games("results/all")[0]["moves"].as_array().unwrap().iter().map(|it| it["move"].clone()),
    );
    assert_eq!(moves, ["one\n", "", "300000"]);
}

#[test]
fn a_botzone_bot_that_asks_to_stay_alive_gets_only_the_new_request() {
    needs!("sandbox", "python3");
    let desk = desk();
    let reply = format!(
        "import json, sys\ndef reply(word): print(json.dumps({{'response': word}})); print('{MARKER}', flush=True)\n"
    );
    let describe = "lambda given: 'new' if isinstance(given, str) else 'whole%d' % len(given['requests'])";
    let bots = [
        ("stays", "while True: reply(describe(json.loads(input())))"),
        ("spins", "while True:\n  line = sys.stdin.readline()\n  if line: reply(describe(json.loads(line)))"),
        ("leaves", "for turn in range(2): reply(describe(json.loads(input())))"),
        ("reads-all", "reply(describe(json.load(sys.stdin)))"),
    ];
    bots.iter().for_each(|(name, body)| {
        _ = desk.write(format!("all/{name}.py"), format!("{reply}describe = {describe}\n{body}"))
    });
    desk.write("cup.toml", "submissions = 'all'\nlimits.python.time = '1s'\n[judge]\nprogram = 'relay'\nbots = 'botzone'\ninitdata = 8");
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["spins: a trial shows that it stays alive"]);
    let said = |name: &str| {
        let game = desk.games("results/cup").into_iter().find(|game| game["first"] == name).unwrap();
        let own = game["moves"].as_array().unwrap().iter().filter(|played| played["by"] == name);
        Vec::from_iter(own.map(|played| played["move"].as_str().unwrap().trim_matches('"'))).join(" ")
    };
    assert_eq!(
        bots.map(|(name, _)| said(name)),
        ["whole1 new new new", "whole1 new new new", "whole1 new whole3 new", "whole1 whole2 whole3 whole4"]
    );
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["0 of 12 matches"]);
    desk.referee(&["replay", "results/cup", "leaves.spins.r1m1g1", "--rerun"]).expect(0);
}

#[test]
fn of_replies_given_together_only_the_one_that_breaks_a_live_judge_is_blamed() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let judge = format!(
        "import json
assert json.loads(input())['log'] == []
for turn in range(3):
    print(json.dumps({{'command': 'request', 'content': {{'0': str(turn), '1': str(turn)}}}})); print('{MARKER}', flush=True)
    [int(reply['response']) for reply in json.loads(input()).values()]"
    );
    desk.write("judge.py", judge).write("all/fair", "#!/bin/sh\necho 1 > game.out");
    desk.write(
        "all/foul",
        "#!/bin/sh\nread -r turn < game.in; [ $turn = 1 ] && turn=x; echo $turn > game.out",
    );
    let standings = desk.referee(&["run", "all", "--judge", "judge.py", "--json"]).expect(0).json();
    assert_eq!(row(&standings, "fair")["wins"], 2);
}
