//! Programs and the machine's runtimes: jars, notebooks, newer versions, a missing language, and the
//! memory that a runtime takes.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::dry_run::DryRun;
use crate::common::{Desk, Ran, SMALLEST_C, SMALLEST_SH, archives, eventually, skip};

const PY_FIVE: &str = "open('game.out', 'w').write('5')\n";

/// `PATH` with a recent tool first. `REFEREE_TEST_NEW_TOOLS` names a folder that has JDK 25 or later in `jdk`,
/// Go 1.22 or later in `go`, and Node.js 26 or later in `node`. Without it the test is announced as skipped.
fn path_with_new(tool: &str) -> Option<OsString> {
    let folder =
        std::env::var_os("REFEREE_TEST_NEW_TOOLS").map(|all| PathBuf::from(all).join(tool).join("bin"));
    let Some(folder) = folder.filter(|folder| folder.is_dir()) else {
        skip(&format!("REFEREE_TEST_NEW_TOOLS has no {tool}"));
        return None;
    };
    let usual = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&usual))).ok()
}

fn dry_run_with(desk: &Desk, variables: &[(&str, OsString)]) -> DryRun {
    desk.write("cup.toml", "submissions = 'all'\n[bots]\nzz = 'builtin:random'");
    let mut command = desk.command(&["run", "cup.toml", "--dry-run", "--json", "--time", "5s"]);
    let ran = Ran::of(command.envs(variables.iter().cloned())).expect(0);
    DryRun { json: ran.json(), ran }
}

fn notebook(cells: &[&str]) -> String {
    let code = cells
        .iter()
        .map(|cell| json!({"cell_type": "code", "source": Vec::from_iter(cell.split_inclusive('\n'))}));
    let text = json!({"cell_type": "markdown", "source": "# My bot isn't Python here"});
    json!({"cells": Vec::from_iter([text].into_iter().chain(code)), "nbformat": 4}).to_string()
}

#[test]
fn a_notebooks_code_cells_are_a_python_program() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let cells = [
        "!pip install numpy\n%matplotlib inline\nfiles = !ls\nlen?",
        "%%bash\necho don't",
        "%%time\nn = (12\n% 7)\nif n:\n    !echo it's\ntext = \"\"\"\n!kept\"\"\"",
        "  %time same = text == '\\n!kept'\n  display(n)",
        "open('game.out', 'w').write(str(n * same))",
    ];
    desk.write("all/magic.ipynb", notebook(&cells));
    desk.write_all(
        "all/script",
        &[("bot.py", PY_FIVE), ("game.ipynb", &notebook(&[&PY_FIVE.replace('5', "6")]))],
    );
    let imports = notebook(&["from game import FIVE\nopen('game.out', 'w').write(FIVE)"]);
    desk.write_all("all/module", &[("bot.ipynb", &imports), ("game.py", "FIVE = '5'")]);
    desk.write_all(
        "all/two",
        &[("plots.ipynb", &notebook(&["print(1)"])), ("bot.ipynb", &notebook(&[PY_FIVE]))],
    );
    let modern = notebook(&["from __future__ import annotations\ndisplay(1)", PY_FIVE]);
    desk.write_all("all/plotted", &[("game.ipynb", &*modern), ("plot.py", "print(1)")]);
    desk.write("all/cut.ipynb", "{\"cells\": [");
    let listed = desk.dry_run_all("");
    listed.opens("magic", "magic.ipynb", "5").notes("magic", "code cells");
    listed.opens("script", "bot.py", "5").opens("module", "bot.ipynb", "5").opens("two", "bot.ipynb", "5");
    listed.opens("plotted", "game.ipynb", "5");
    listed.does_not_build("cut", "cut.ipynb cannot be read as a Jupyter notebook");
    assert_eq!(listed.of("magic")["language"], "python");

    desk.write("all/own.ipynb", notebook(&["import os\nopen('game.out', 'w').write(os.environ['MOVE'])"]));
    desk.dry_run_all("[languages.python]\nenv = ['MOVE=7']").opens("own", "own.ipynb", "7");
}

const JAVA_BOT: &str = "public class Bot { public static void main(String[] a) throws Exception {
    java.nio.file.Files.writeString(java.nio.file.Path.of(\"game.out\"), orders.Order.best()); } }";

#[test]
fn a_jar_plays_by_itself_or_as_a_library_and_gives_way_to_a_source() {
    needs!("sandbox", "javac");
    let desk = Desk::new();
    let order = "package orders; public class Order { public static String best() { return \"5\"; } }";
    desk.write("Bot.java", JAVA_BOT).write("Order.java", order);
    Ran::of(Command::new("javac").args(["-d", ".", "Bot.java", "Order.java"]).current_dir(desk.path("")))
        .expect(0);
    let [bot, order] =
        ["Bot.class", "orders/Order.class"].map(|name| (name, std::fs::read(desk.path(name)).unwrap()));
    let manifest = ("META-INF/MANIFEST.MF", b"Manifest-Version: 1.0\r\nMain-Class: B\r\n ot\r\n".to_vec());
    let whole = archives::zip(&[manifest.clone(), bot.clone(), order.clone()]);
    let library = archives::zip(&[order, ("orders/Bot.class", Vec::new())]);

    desk.write("all/whole.jar", &whole).write("all/plain.jar", &library);
    desk.write("all/parts/Bot.jar", archives::zip(&[manifest.clone(), bot.clone()]));
    desk.write("all/parts/orders.jar", &library);
    desk.write("all/source/src/Bot.java", JAVA_BOT.replace("best()", "best().replace('5', '6')"));
    desk.write("all/source/lib/orders.jar", &library).write("all/source/game.jar", &whole);
    let listed = desk.dry_run_all("");
    listed.opens("whole", "whole.jar", "5").opens("parts", "Bot.jar", "5");
    listed.opens("source", "src/Bot.java", "6").does_not_build("plain", "not a runnable jar");
    assert_eq!(listed.of("whole")["language"], "java");

    // These two bytes of a class say which Java it needs.
    let mut future = bot;
    future.1[6..8].copy_from_slice(&[0, 44 + 99]);
    desk.write("all/whole.jar", archives::zip(&[manifest, future]));
    desk.referee(&["run", "cup.toml"]).expect(3).says(&["whole: its jar needs Java 99"]);
}

#[test]
fn java_25_starts_at_a_plain_main_of_the_chosen_source() {
    needs!("sandbox");
    let Some(path) = path_with_new("jdk") else { return };
    let game = "long big = 1L << 40;\nvoid main() throws Exception { Files.writeString(Path.of(\"game.out\"), Board.pick()); }";
    let board =
        "class Board { static String pick() { return \"5\"; } public static void main(String[] a) {} }";
    let desk = Desk::new();
    desk.write_all("all/ada", &[("Game.java", game), ("Board.java", board)]);
    dry_run_with(&desk, &[("PATH", path)]).opens("ada", "Game.java", "5");
}

#[test]
fn a_module_for_a_later_go_gets_all_that_this_go_has() {
    needs!("sandbox");
    let Some(path) = path_with_new("go") else { return };
    // A range over a number needs the version line to say 1.22 or later.
    let source = "package main\nimport \"os\"\nfunc main() {\nmove := byte('0')\nfor range 5 { move++ }\n\
        os.WriteFile(\"game.out\", []byte{move}, 0o600)\n}";
    let desk = Desk::new();
    desk.write_all(
        "all/ada",
        &[("go.mod", "module bot\n\ngo 1.99.1\n\ntoolchain go1.99.2\n"), ("main.go", source)],
    );
    dry_run_with(&desk, &[("PATH", path)]).opens("ada", "main.go", "5").notes("ada", "older Go");
}

#[test]
fn a_scripts_own_interpreter_is_not_used_and_a_note_says_so() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("all/venv.py", format!("#!/home/ada/venv/bin/python\n{PY_FIVE}"));
    desk.write("all/usual.py", format!("#!/usr/bin/python3\n{PY_FIVE}"));
    let listed = desk.dry_run_all("");
    listed.all_take_five().notes("venv", "its #! line");
    assert_eq!(listed.of("usual")["notes"], json!([]));
}

/// A class of two scripts, and two entries that a machine with an empty `PATH` cannot build.
fn class_with_lacks() -> Desk {
    let desk = Desk::new();
    let lacking =
        [("cy/Program.cs", "class P { static void Main() {} }"), ("di", "#!/usr/bin/env no-such-shell\n")];
    desk.write_all("all", &[("ada", SMALLEST_SH), ("bo", SMALLEST_SH)]).write_all("all", &lacking);
    desk
}

#[test]
fn a_missing_compiler_or_interpreter_stops_the_run_before_any_game() {
    needs!("sandbox");
    let desk = class_with_lacks();
    Ran::of(desk.command(&["run", "all", "--out", "out"]).env("PATH", "/nonexistent")).expect(3).says(&[
        "cannot build cy: mcs is not installed; install the package mono-mcs",
        "cannot build di: its #! line asks for no-such-shell, which is not installed",
    ]);
    assert_eq!(std::fs::read(desk.path("out/games.jsonl")).unwrap_or_default(), b"");
}

#[test]
fn under_watch_such_an_entry_is_held_out_and_loses_nothing() {
    needs!("sandbox");
    let desk = class_with_lacks();
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let mut command = desk.command(&["run", "all", "--out", "out", "--watch"]);
    command.env("PATH", "/nonexistent").stdout(log.try_clone().unwrap()).stderr(log);
    let mut watch = EndedOnDrop(command.spawn().unwrap());
    eventually(60, "the first run has not ended", || desk.read("log").contains("Watching for changes"));
    assert!(watch.0.try_wait().unwrap().is_none());
    let said = desk.read("log");
    assert!(said.contains("cy is held out") && said.contains("di is held out"), "{said}");
    let standings: Value = serde_json::from_str(&desk.read("out/standings.json")).unwrap();
    let names = standings["standings"].as_array().unwrap().iter().map(|row| &row["name"]);
    assert_eq!(Vec::from_iter(names), ["ada", "bo"]);
}

struct EndedOnDrop(std::process::Child);

impl Drop for EndedOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_limit_is_raised_only_where_the_runtime_leaves_too_little() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    let fifteen =
        "import os\nassert os.environ['REFEREE_MEMORY_MIB'] in ['32', '48']\nheld = b'x' * (15 << 20)\n";
    let fifteen = format!("{fifteen}{PY_FIVE}");
    let sixty = fifteen.replace("(15", "(60");
    desk.write_all(
        "all",
        &[("fits.py", &fifteen), ("script", &format!("#!/usr/bin/env python3\n{fifteen}"))],
    );
    desk.write_all("all", &[("greedy.py", &sixty), ("compiled.c", SMALLEST_C)]);
    let tight = desk.dry_run_all("limits.memory = '16M'");
    tight.opens("fits", "fits.py", "5").notes("fits", "memory limit is raised from 16 to");
    tight.opens("script", "script", "5").forfeits("greedy", "of memory");
    assert_eq!(tight.of("compiled")["notes"], json!([]));
    assert_eq!(desk.dry_run_all("").of("fits")["notes"], json!([]));
}

#[test]
fn a_recent_nodejs_leaves_a_bot_room_under_the_usual_limit_wherever_the_cache_lies() {
    needs!("sandbox");
    let Some(path) = path_with_new("node") else { return };
    let desk = Desk::new();
    desk.write(
        "all/ada.js",
        "const held = Buffer.alloc(15 << 20, 5); require('fs').writeFileSync('game.out', `${held[9]}`)",
    );
    desk.write("all/script", format!("#!/usr/bin/env node\n{}", desk.read("all/ada.js")));
    // Node.js looks for this file in each folder above a script, and fails if it may not read it.
    desk.write("package.json", "{}");
    let listed = dry_run_with(&desk, &[("PATH", path), ("REFEREE_CACHE", desk.path("cache").into())]);
    listed.all_take_five().notes("ada", "raised from 64 to 80 MiB");
}
