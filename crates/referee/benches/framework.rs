//! What kept files and a framework's driver add to a move. It needs Python and numpy.

#[path = "../tests/common/mod.rs"]
mod common;

use std::process::ExitCode;
use std::time::Instant;

use common::{Desk, SMALLEST_C};

/// The two ways of a comparison take turns this often, after a first turn that builds them.
const TURNS: usize = 15;

const CHOICE: &str = "import numpy\n\nclass Agent:\n    def choose(self, taken):\n        \
    return numpy.setdiff1d(numpy.arange(1, 10), taken)[0]\n";
const DRIVER: &str = "taken = [int(word) for word in open('game.in').read().split()]\n\
    with open('game.out', 'w') as out:\n    print(Agent().choose(taken), file=out)\n";

/// From the whole wall time of a sandboxed run with one job.
fn milliseconds_a_move(desk: &Desk, file: &str, rounds: &str) -> f64 {
    let started = Instant::now();
    let ran =
        desk.referee(&["run", file, "--rounds", rounds, "--jobs", "1", "--json", "--fresh", "--out", "out"]);
    let elapsed = started.elapsed();
    let moves = ran.expect(0).json()["moves"].as_f64().unwrap();
    desk.assert_no_forfeits("out");
    elapsed.as_secs_f64() * 1000.0 / moves
}

/// Prints the median ratio of the second tournament file to the first, and says whether it is within `most`.
fn compare(title: &str, desk: &Desk, files: [&str; 2], rounds: &str, most: f64) -> bool {
    let turn = || files.map(|file| milliseconds_a_move(desk, file, rounds));
    turn();
    let mut turns = [(); TURNS].map(|()| turn());
    turns.sort_by(|one, other| (one[1] / one[0]).total_cmp(&(other[1] / other[0])));
    let [without, with] = turns[TURNS / 2];
    println!("| {title} | {without:.2} ms | {with:.2} ms | {:.2} | at most {most} |", with / without);
    with / without <= most
}

fn main() -> ExitCode {
    let desk = Desk::new();
    let counts = "int main(void) {\n    int moves = 0;\n    FILE *count = fopen(\"count\", \"r\");\n    \
        if (count) fscanf(count, \"%d\", &moves);\n    fprintf(fopen(\"count\", \"w\"), \"%d\", moves + 1);";
    desk.write("counter.c", SMALLEST_C.replace("int main(void) {", counts));
    desk.write("script.py", format!("{CHOICE}{DRIVER}")).write("agent.py", CHOICE);
    desk.write("handout/driver.py", format!("from agent import Agent\n{DRIVER}"))
        .write("handout/agent.py", CHOICE);
    let bots = |source: &str| format!("[bots]\na = '{source}'\nb = '{source}'\n");
    desk.write("lost.toml", bots("counter.c")).write("kept.toml", bots("counter.c") + "[files]\nkeep = true");
    let framework = "[framework]\nfiles = 'handout'\nmain = 'driver.py'\nexpects = 'agent.py'";
    desk.write("script.toml", bots("script.py")).write("driver.toml", bots("agent.py") + framework);

    let holds = [
        compare(
            "A C bot that counts its moves in a file, with `keep = true`",
            &desk,
            ["lost.toml", "kept.toml"],
            "150",
            1.15,
        ),
        compare(
            "A Python class with numpy, behind a driver",
            &desk,
            ["script.toml", "driver.toml"],
            "30",
            1.2,
        ),
    ];
    ExitCode::from(u8::from(holds.contains(&false)))
}
