//! `verify` catches any single change to a journal that alters the standings, but for those that docs/reference/verify.md lists.

use rand::seq::SliceRandom;
use referee_record::{Results, Standings};
use serde_json::{Value, json};

use super::cases;
use super::resumes::Contest;
use crate::common::{Desk, SMALLEST_SH};

const KINDS: [&str; 8] =
    ["time", "memory", "crash", "no-output", "bad-output", "illegal-move", "broke-judge", "build"];

struct Change {
    /// A JSON pointer into the list of the journal's lines.
    place: String,
    value: Value,
}

/// Each way to replace, remove, repeat or add one part of `value`.
fn changes(value: &Value, place: &str, words: &[Value], found: &mut Vec<Change>) {
    let mut others = Vec::new();
    match value {
        Value::Null | Value::String(_) => others.extend(words.iter().cloned()),
        Value::Bool(flag) => others.push(json!(!flag)),
        Value::Number(number) => {
            let number = number.as_f64().unwrap() as i64;
            others.extend([number - 1, number + 1, 70_000].map(Value::from));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                changes(item, &format!("{place}/{index}"), words, found);
                others.push(json!([&items[..index], &items[index + 1..]].concat()));
                others.push(json!([&items[..=index], &items[index..]].concat()));
            }
            if place.ends_with("forfeits") {
                let forfeit = |by: &Value| KINDS.map(|kind| json!([{"by": by, "kind": kind, "detail": ""}]));
                others.extend(words[..3].iter().flat_map(forfeit));
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                changes(field, &format!("{place}/{key}"), words, found);
                others.push(Value::Object(
                    fields.clone().into_iter().filter(|(other, _)| other != key).collect(),
                ));
            }
            for (key, added) in [("endless", json!(true)), ("salt", json!("x")), ("turn", json!(9))] {
                let mut more = value.clone();
                more[key] = added;
                others.push(more);
            }
        }
    }
    found.extend(
        others.into_iter().filter(|other| other != value).map(|value| Change { place: place.into(), value }),
    );
}

/// The kind of a forfeit became one that the same time, memory and exit allow, or one that has no evidence.
fn is_listed_as_undetectable(change: &Change, honest: &Value) -> bool {
    let is_about_output =
        |kind: &Value| kind == "no-output" || kind == "bad-output" || kind == "illegal-move";
    let was = honest.pointer(&change.place).unwrap();
    let fits = change.value == "memory"
        || change.value == "bad-output"
        || (is_about_output(was) && is_about_output(&change.value));
    let is_without_evidence = |kind: &Value| kind == "broke-judge" || kind == "no-output";
    (change.place.ends_with("/kind") && fits)
        || (change.place.ends_with("/forfeits")
            && was[0].is_object()
            && is_without_evidence(&change.value[0]["kind"]))
}

/// Writes the journal and the standings that it gives, as a careful forger would. `None` if it cannot be read.
fn write_with_standings(desk: &Desk, lines: &Value) -> Option<String> {
    desk.write(
        "out/games.jsonl",
        String::from_iter(lines.as_array()?.iter().map(|line| format!("{line}\n"))),
    );
    let results = Results::open(&desk.path("out"), &Default::default()).ok()?;
    let standings = Standings::of(&results);
    desk.write("out/standings.csv", standings.csv_file());
    let json = json!(standings).to_string();
    desk.write("out/standings.json", &json);
    Some(json)
}

fn played(case: u64) -> Desk {
    let desk = Desk::new();
    match case % 5 {
        0 => {
            desk.write_all(
                "class",
                &[("ada", SMALLEST_SH), ("bo", "#!/bin/sh\necho 1 > game.out"), ("cy", "#!/bin/sh\nexit 1")],
            );
            desk.write("cup.toml", "submissions = 'class'\nseed = 1\n[bots]\ndi = 'builtin:minimax'");
        }
        1 => Contest::new(2, "files", "swiss").write(&desk),
        2 => Contest::new(2, "lines", "gauntlet").write(&desk),
        3 => Contest::new(3, "files", "round-robin").write(&desk),
        _ => Contest::new(1, "files", "round-robin").write(&desk),
    }
    desk.typed("run cup.toml --out out --jobs 1").expect(0);
    desk
}

#[test]
fn a_change_that_alters_the_standings_is_caught() {
    needs!("sandbox", "sh");
    let names = ["ada", "bo", "cy", "di", "1", "7\n"];
    let words = Vec::from_iter(names.into_iter().chain(KINDS).map(Value::from).chain([Value::Null]));
    for (case, mut rng) in cases(5) {
        let desk = played(case);
        let honest = Value::from(desk.games("out"));
        let standings = write_with_standings(&desk, &honest).unwrap();
        desk.typed("verify out --trust").expect(0);

        let mut all = Vec::new();
        changes(&honest, "", &words, &mut all);
        all.shuffle(&mut rng);
        // A change of a line's names, versions or numbers makes its game go missing, and is the most common by far.
        let mut with_all_games = 0;
        let mut with_a_gap = 0;
        for change in all.iter().filter(|change| !is_listed_as_undetectable(change, &honest)) {
            let mut forged = honest.clone();
            *forged.pointer_mut(&change.place).unwrap() = change.value.clone();
            let Some(altered) = write_with_standings(&desk, &forged).filter(|it| *it != standings) else {
                continue;
            };
            if altered.contains(r#""complete":true,"games""#) {
                with_all_games += 1;
            } else if with_a_gap < 5 {
                with_a_gap += 1;
            } else {
                continue;
            }
            let verified = desk.typed("verify out --trust");
            assert_eq!(
                verified.status, 1,
                "case {case}: {} became {}\n{}",
                change.place, change.value, verified.stderr
            );
            if with_all_games == 25 {
                break;
            }
        }
        assert!(with_all_games >= 10 && with_a_gap > 0, "case {case} has tried too few changes");
    }
}
