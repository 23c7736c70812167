//! A starter's move against an empty program of its language, started with no flags and no sandbox.

use std::process::Command;

use crate::common::{Desk, Ran, seconds_of};
use crate::{median, target};

const TURNS: usize = 7;
const BARE_STARTS: u32 = 14;

struct Runtime {
    extension: &'static str,
    empty_program: &'static str,
    compiler: Option<&'static str>,
    /// It starts the program `Main` of its folder.
    command: &'static [&'static str],
}

const RUNTIMES: [Runtime; 3] = [
    Runtime {
        extension: "java",
        empty_program: "class Main { public static void main(String[] a) {} }",
        compiler: Some("javac"),
        command: &["java", "-cp", ".", "Main"],
    },
    Runtime { extension: "js", empty_program: "", compiler: None, command: &["node", "Main.js"] },
    Runtime {
        extension: "cs",
        empty_program: "class Empty { static void Main() {} }",
        compiler: Some("mcs"),
        command: &["mono", "Main.exe"],
    },
];

impl Runtime {
    fn starter(&self) -> String {
        format!("{}/starters/pick15/game.{}", env!("CARGO_MANIFEST_DIR"), self.extension)
    }

    /// A folder that holds this program, built, and an input for it.
    fn built(&self, program: &str) -> Desk {
        let desk = Desk::new();
        let source = format!("Main.{}", self.extension);
        desk.write(&source, program).write("game.in", "1\n5\n");
        if let Some(compiler) = self.compiler {
            Ran::of(Command::new(compiler).arg(&source).current_dir(desk.path(""))).expect(0);
        }
        desk
    }

    fn bare_start_ms(&self, desk: &Desk) -> f64 {
        let mut command = Command::new(self.command[0]);
        command.args(&self.command[1..]).current_dir(desk.path(""));
        // A variable such as NODE_EXTRA_CA_CERTS would slow the start.
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        let (seconds, ()) = seconds_of(|| {
            for _ in 0..BARE_STARTS {
                Ran::of(&mut command).expect(0);
            }
        });
        seconds * 1e3 / f64::from(BARE_STARTS)
    }

    /// By the clock. A run that has nothing to play is taken off, which leaves the moves.
    fn move_ms(&self, desk: &Desk) -> f64 {
        let starter = self.starter();
        let bots = ["a", "b"].map(|name| format!("{name}={starter}"));
        let arguments = ["run", &bots[0], &bots[1], "--jobs", "1", "--rounds", "2", "--out", "out"];
        let run = || seconds_of(|| desk.referee(&arguments).expect(0)).0 * 1e3;
        let _ = std::fs::remove_dir_all(desk.path("out"));
        let with_moves = run();
        let without_moves = run();
        let games = desk.records("out");
        assert!(games.iter().all(|game| game.forfeits.is_empty()));
        (with_moves - without_moves) / games.iter().map(|game| game.moves.len() as f64).sum::<f64>()
    }

    fn is_near_an_empty_program(&self) -> bool {
        let empty = self.built(self.empty_program);
        let starter = self.built(&std::fs::read_to_string(self.starter()).unwrap());
        let desk = Desk::new();
        // This builds the starter.
        self.move_ms(&desk);
        let turns = [(); TURNS]
            .map(|()| [self.move_ms(&desk), self.bare_start_ms(&empty), self.bare_start_ms(&starter)]);
        let [ratio, bare_ratio] =
            [0, 2].map(|way| median(turns.iter().map(|turn| turn[way] / turn[1]).collect()));
        let [own, bare] = [0, 1].map(|way| median(turns.iter().map(|turn| turn[way]).collect()));
        let measured = format!(
            "{own:.0} against {bare:.0} ms, {ratio:.2} times; the starter with no referee, {bare_ratio:.2}"
        );
        target(
            &format!("game.{} against an empty program", self.extension),
            measured,
            "at most 1.1",
            ratio <= 1.1,
        )
    }
}

pub fn runtimes() -> bool {
    RUNTIMES.iter().filter(|runtime| !runtime.is_near_an_empty_program()).count() == 0
}
