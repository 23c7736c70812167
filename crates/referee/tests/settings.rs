//! The tournament file and the flags, which one definition serves.

use serde_json::{Value, json};

use crate::common::Desk;

const BOTS: &str = "\n[bots]\na = 'builtin:random'\nb = 'builtin:minimax'\n";

fn manifest(file: impl AsRef<[u8]>, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write("cup.toml", [file.as_ref(), BOTS.as_bytes()].concat());
    desk.typed(format!("run cup.toml --out out {flags}").trim()).expect(0);
    serde_json::from_str(&desk.read("out/tournament.json")).unwrap()
}

#[test]
fn an_error_in_the_file_names_its_line_its_key_and_the_fix() {
    let cases = [
        ("\nrouds = 2", "line 2: unknown key \"rouds\"; did you mean \"rounds\"?"),
        ("cold = true", "line 1: unknown key \"cold\""),
        ("ratings = 'yes'", "line 1: ratings: expected true or false, without quotes"),
        ("exclude = 'x'", "line 1: exclude: expected a list"),
        ("name = true", "line 1: name: expected text in quotes"),
        ("name = ' '", "line 1: name: it is empty"),
        ("limits = '1s'", "line 1: limits: expected a table, such as [limits]"),
        ("limits = ['2s']", "line 1: limits: expected a table"),
        ("scoring = [3, 0, 1]", "line 1: scoring: expected a table"),
        ("build = []", "line 1: build: expected a table"),
        ("[[judge]]\nprogram = 'x'", "line 1: judge: expected a table"),
        ("roster = ['class.csv']", "line 1: roster: expected a table"),
        ("languages.python = []", "line 1: python: expected a table"),
        ("limits.python = ['2s']", "line 1: python: expected a table"),
        ("house.x = ['python3', 'bot.py']", "line 1: x: expected a table, such as [house.x]"),
        ("rounds = true", "line 1: rounds: expected a whole number from 1"),
        ("[limits.time]", "line 1: time: expected text in quotes"),
        ("limits.pyton = '2s'", "line 1: unknown key \"pyton\"; did you mean \"python\"?"),
        ("submissions = 'absent'", "line 1: submissions: cannot read absent"),
        ("best_of = 0", "line 1: best_of: expected a whole number from 1 to 9999"),
        ("io = 'pipe'", "line 1: io: \"pipe\" is not known; use files or stdio"),
        ("[limits]\ntime = 1", "line 2: time: \"1\" is not a time"),
        ("[limits]\npython = '3s'", "line 2: python: expected a table"),
        ("\n[limits.pyhton]\ntime = '1s'", "line 2: unknown key \"pyhton\"; did you mean \"python\"?"),
        ("[limits.python]\n\ntme = '1s'", "line 3: unknown key \"tme\"; did you mean \"time\"?"),
        ("[limits.python]\n\nmemory = 'much'", "line 3: memory: \"much\" is not a size"),
        ("[roster]\nid = 'x'", "line 1: roster: it needs the key \"file\""),
        ("[roster]\nfile = 'x'\nteem = 'x'", "line 3: unknown key \"teem\"; did you mean \"team\"?"),
        ("[judge]\nplayers = 3", "line 1: judge: it needs the key \"program\""),
        ("[judge]\ninitdata = [inf]", "line 2: initdata: JSON has no number inf"),
        (
            "[house.x]\nsource = 'builtin:random'\nevn = {}",
            "line 3: unknown key \"evn\"; did you mean \"env\"?",
        ),
        ("[house.x]\nsource = 'builtin:random'\nenv = ['A=1']", "line 3: env: expected a table"),
        (
            "[house]\nx = 'builtin:radnom'",
            "line 2: x: unknown builtin \"radnom\"; did you mean builtin:random?",
        ),
        ("[languages.ruby]\nrun = ['ruby']", "line 1: ruby: a new language needs extensions and run"),
    ];
    let desk = Desk::new();
    for (file, message) in cases {
        desk.write("cup.toml", format!("{file}{BOTS}"));
        desk.typed("run cup.toml").expect(2).says(&[&format!("cup.toml, {message}")]);
    }
}

#[test]
fn a_flag_replaces_its_key_and_no_other() {
    let file = "ratings = true\nrounds = 3\ntiebreaks = ['buchholz']\n[limits]\ntime = '2s'\nbank = '1s'";
    let run = manifest(file, "--time 3s --tiebreaks head-to-head");
    assert_eq!(json!([run["ratings"], run["rounds"], run["tiebreaks"]]), json!([true, 3, ["head-to-head"]]));
    let limits = json!({"time_ms": 3000, "first_turn_ms": 3000, "bank_ms": 1000, "memory_mib": 64});
    assert_eq!(run["rules"]["limits"], limits);
}

#[test]
fn a_number_is_read_as_its_text_and_a_choice_in_any_case() {
    let run = manifest("seed = 1.50\nrounds = '2'\nbest_of = 0x3\nio = 'STDIO'", "");
    let read = json!([run["seed"], run["rounds"], run["rules"]["best_of"], run["rules"]["io"]]);
    assert_eq!(read, json!(["1.50", 2, 3, "stdio"]));
}

#[test]
fn odd_spaces_count_as_plain_ones_except_between_quotes() {
    let run = manifest("rounds\u{a0}=\u{3000}2\r\nseed = 'a\u{3000}b'\r", "");
    assert_eq!(json!([run["rounds"], run["seed"]]), json!([2, "a\u{3000}b"]));
}

#[test]
fn a_file_in_another_encoding_needs_the_flag_and_is_never_misread() {
    let file = b"encoding = 'windows-1252'\nname = 'Tourn\xE9e'";
    assert_eq!(manifest(file, "--encoding windows-1252")["name"], "Tournée");
    let desk = Desk::new();
    desk.write("cup.toml", file).typed("run cup.toml").expect(2).says(&["add --encoding windows-1252"]);
    assert_eq!(manifest(b"name = '\xB1\xAD'", "")["name"], "杯");
}

#[test]
fn only_run_takes_the_flags_of_a_tournament() {
    let desk = Desk::new();
    for command in ["check builtin:random", "duel builtin:random builtin:random", "play"] {
        desk.typed(&format!("{command} --rounds 2")).expect(2).says(&["unexpected argument '--rounds'"]);
    }
}
