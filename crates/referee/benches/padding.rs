//! The referee's peak memory against the length of a game's record, where one bot pads every reply with an
//! array of 100 KiB. It needs GNU time.

#[path = "../tests/common/mod.rs"]
mod common;

use common::{Desk, Ran};

/// The most memory for each byte of the longest record, beyond what an unpadded game takes.
const MOST_TIMES: f64 = 6.0;

const JUDGE: &str = r#"#include <stdio.h>
#include <string.h>
static char input[16 << 20];
int main(void) {
    int turns = 0;
    if (!fread(input, 1, sizeof input - 1, stdin)) return 1;
    for (char *at = input; (at = strstr(at, "\"output\"")); at++) turns++;
    if (turns == 60) puts("{\"command\": \"finish\", \"content\": {\"0\": 1, \"1\": 0}}");
    else printf("{\"command\": \"request\", \"content\": {\"%d\": 0}}", turns % 2);
}"#;

fn bot(zeros: usize) -> String {
    format!("#!/bin/sh\necho '{{\"response\": [0{}]}}'", ",0".repeat(zeros))
}

/// The peak memory of the largest process, and the longest line of the journal, in MiB.
fn measure(zeros: usize) -> (f64, f64) {
    let desk = Desk::new();
    desk.compile("judge", JUDGE).write("all/plain", bot(0)).write("all/padded", bot(zeros));
    let run = ["run", "all", "--judge", "judge", "--bots", "botzone", "--jobs", "1"];
    let ran = Ran::of(&mut desk.wrapped(&["time", "-f", "%M"], &run)).expect(0);
    desk.assert_no_forfeits("results/all");
    let kib: f64 = ran.stderr.lines().last().unwrap().parse().unwrap();
    let longest = desk.read("results/all/games.jsonl").lines().map(str::len).max().unwrap();
    (kib / 1024.0, longest as f64 / f64::from(1 << 20))
}

fn main() {
    let (plain, _) = measure(0);
    let (padded, record) = measure(51_000);
    let times = (padded - plain) / record;
    println!(
        "{plain:.0} MiB unpadded; {padded:.0} MiB for a record of {record:.1} MiB: {times:.1} times the record more"
    );
    assert!(times <= MOST_TIMES, "the target is at most {MOST_TIMES} times");
}
