//! Students' projects as their tools leave them: which file is the program, and what is built with it.

use serde_json::json;

use crate::common::{Desk, Ran, SMALLEST_SH, archives, row};

const C_FIVE: &str =
    "#include <stdio.h>\nint main(void) { fputs(\"5\", fopen(\"game.out\", \"w\")); return 0; }\n";
/// It needs `int five(void)` from another file.
const C_CALLS: &str = "#include <stdio.h>\nint five(void);\nint main(void) { fprintf(fopen(\"game.out\", \"w\"), \"%d\", five()); return 0; }\n";
const C_HELPER: &str = "int five(void) { return 5; }\n";
const C_IDLE: &str = "int main(void) { return 0; }\n";
const PY_FIVE: &str = "open('game.out', 'w').write('5')\n";

#[test]
fn the_program_is_a_source_with_an_entry_point_outside_tools_and_tests() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    desk.write_all(
        "all/clion",
        &[("bot.c", C_FIVE), ("cmake-build-debug/CMakeFiles/id.c", C_IDLE), ("CMakeLists.txt", "x")],
    );
    desk.write_all("all/tests", &[("src/bot.c", C_FIVE), ("tests/main.c", C_FIVE), ("bot_test.c", C_FIVE)]);
    desk.write_all(
        "all/helper",
        &[("game.c", &format!("/* int main() {{}} */\n{C_HELPER}")), ("run.c", C_CALLS)],
    );
    desk.write_all("all/stub", &[("main.c", C_IDLE), ("bot.c", C_FIVE)]);
    desk.write_all("all/named-test", &[("test.c", C_CALLS), ("five.c", C_HELPER)]);
    desk.write_all("all/mixed", &[("bot.cpp", C_FIVE), ("plot.py", "print(1)")]);
    let listed = desk.dry_run_all("");
    listed.opens("clion", "bot.c", "5").opens("tests", "src/bot.c", "5").opens("helper", "run.c", "5");
    listed.opens("stub", "bot.c", "5").opens("named-test", "test.c", "5").opens("mixed", "bot.cpp", "5");
    listed.notes("stub", "bot.c is the program, not main.c: only it uses game.in");
    assert_eq!(listed.of("tests")["passed_over"], json!(["tests/main.c"]));
}

#[test]
fn a_script_is_the_program_if_no_other_imports_it() {
    needs!("sandbox", "python3", "node");
    let desk = Desk::new();
    let io = "def play():\n    open('game.out', 'w').write('5')\n";
    desk.write_all("all/helper", &[("game.py", io), ("main.py", "import os, game\ngame.play()")]);
    desk.write_all(
        "all/own-name",
        &[("game.py", io), ("bot.py", "from game import (\n  play)\nplay()"), ("unused.py", "X = 1")],
    );
    desk.write_all(
        "all/stub",
        &[("main.py", "# reads game.in\nprint('Hi')"), ("bot.py", PY_FIVE), ("test_bot.py", "import bot")],
    );
    desk.write_all("all/dunder", &[("__main__.py", PY_FIVE), ("other.py", PY_FIVE)]);
    let js = "module.exports = () => require('fs').writeFileSync('game.out', '5')";
    desk.write_all("all/node", &[("game.js", js), ("index.js", "require('./game.js')()")]);
    let listed = desk.dry_run_all("");
    listed.opens("helper", "main.py", "5").opens("own-name", "bot.py", "5").opens("stub", "bot.py", "5");
    listed.opens("dunder", "__main__.py", "5").opens("node", "index.js", "5");
}

#[test]
fn a_program_that_plays_by_its_name_keeps_its_place() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    let guarded =
        "def main():\n    open('game.out', 'w').write('5')\nif __name__ == '__main__':\n    main()\n";
    desk.write_all("all/tuned", &[("game.py", guarded), ("tune.py", "import game\nopen('game.in', 'w')")]);
    desk.write_all("all/both", &[("game.py", PY_FIVE), ("main.py", "open('game.in')")]);
    desk.write_all("all/in-tests", &[("test/game.py", PY_FIVE), ("plot.py", "print(1)")]);
    let writes = "#include <stdio.h>\nvoid play(void) { fputs(\"5\", fopen(\"game.out\", \"w\")); }";
    let tool = "#include <stdio.h>\nint main(void) { fopen(\"game.in\", \"w\"); }";
    desk.write_all(
        "all/linked",
        &[
            ("main.c", "void play(void);\nint main(void) { play(); }"),
            ("io.c", writes),
            ("tools/make.c", tool),
        ],
    );
    desk.write_all("all/included", &[("game.c", "#include \"real.c\"\n"), ("real.c", C_FIVE)]);
    let listed = desk.dry_run_all("");
    listed.opens("tuned", "game.py", "5").opens("both", "game.py", "5").opens(
        "in-tests",
        "test/game.py",
        "5",
    );
    listed
        .opens("linked", "main.c", "5")
        .opens("included", "game.c", "5")
        .notes("both", "not main.py: it is named game");
}

#[test]
fn under_stdio_the_program_is_the_one_that_reads_its_input() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write_all("all/stub", &[("main.py", "print('Hi')"), ("bot.py", "input(); print(5)")]);
    desk.write_all(
        "all/old",
        &[("main.py", "import sys; sys.stdin.read(); print(5)"), ("old.py", "open('game.in')")],
    );
    desk.dry_run_all("io = 'stdio'").opens("stub", "bot.py", "5").opens("old", "main.py", "5");
}

#[test]
fn a_choice_that_stays_open_is_a_forfeit_until_the_organizer_makes_it() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write_all(
        "all/ada/src",
        &[("v1.py", &PY_FIVE.replace('5', "6")), ("v2.py", PY_FIVE), ("plot.py", "print(1)")],
    );
    desk.dry_run_all("").does_not_build("ada", "(v1.py, v2.py)").does_not_build("ada", "[main]");
    desk.dry_run_all("[main]\nada = 'src/v2.py'").opens("ada", "v2.py", "5").notes("ada", "[main] names it");

    desk.referee(&["run", "cup.toml"]).expect(0);
    desk.referee(&["replay", "results/cup", "ada.zz.r1m1g1", "--rerun"]).expect(0);
    desk.dry_run_all("[main]\nada = 'v1.py'");
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["ada has changed"]);
    for (settings, words) in
        [("ada = 'v3.py'", "plot.py, v1.py, v2.py"), ("adda = 'v1.py'", "did you mean \"ada\"")]
    {
        desk.write(
            "cup.toml",
            format!("submissions = 'all'\nbots.zz = 'builtin:random'\n[main]\n{settings}"),
        );
        desk.referee(&["run", "cup.toml"]).expect(2).says(&["[main]", words]);
    }
}

#[test]
fn c_sources_and_headers_are_found_in_any_folder() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    let with = |line: &str| format!("{line}\n{C_CALLS}");
    desk.write_all(
        "all/deep",
        &[("src/main.c", C_CALLS), ("lib/ai/five.c", C_HELPER), ("Makefile", "all:\n\tfalse")],
    );
    desk.write_all(
        "all/headers",
        &[
            ("src/main.cpp", &with("#include \"a.h\"\n#include <bot/b.h>")),
            ("include/a.h", ""),
            ("include/bot/b.h", C_HELPER),
            ("include/stdio.h", "#error hidden"),
        ],
    );
    desk.write_all(
        "all/twice",
        &[
            ("main.c", &with("#include \"six.c\"")),
            ("six.c", "int six(void) { return 6; }"),
            ("five.c", C_HELPER),
        ],
    );
    desk.write_all(
        "all/old-copy",
        &[
            ("main.c", &with("#include \"five.h\"")),
            ("five.h", ""),
            ("five.c", C_HELPER),
            ("five_old.c", C_HELPER),
        ],
    );
    desk.write_all("all/two-mains", &[("game.c", C_CALLS), ("five.c", C_HELPER), ("tool.c", C_IDLE)]);
    desk.write_all("all/broken", &[("main.c", C_CALLS), ("five.c", "int five(void) { return 5 }")]);
    let listed = desk.dry_run_all("[build]\nstrict = true");
    listed
        .opens("deep", "src/main.c", "5")
        .opens("headers", "src/main.cpp", "5")
        .opens("twice", "main.c", "5");
    listed
        .opens("old-copy", "main.c", "5")
        .opens("two-mains", "game.c", "5")
        .does_not_build("broken", "five.c:1");
}

#[test]
fn java_packages_and_resources_are_built_with_the_program() {
    needs!("sandbox", "javac");
    let desk = Desk::new();
    let main = |package: &str, five: &str| {
        format!(
            "{package} import java.nio.file.*; public class Bot {{ public static void main(String[] a) throws Exception {{
                Files.write(Path.of(\"game.out\"), {five}); }} }}"
        )
    };
    let resource = |name: &str| format!("Bot.class.getResourceAsStream(\"{name}\").readAllBytes()");
    desk.write_all("all/eclipse", &[
        ("src/edu/app/Bot.java", &main("package edu.app;", "edu.ai.Game.five()")),
        ("src/edu/ai/Game.java", "package edu.ai; public class Game { public static byte[] five() { return new byte[] {'5'}; } }"),
        ("src/edu/app/BotTest.java", "import org.junit.Test;"),
        ("src/module-info.java", "module bot {}"),
    ]);
    desk.write_all(
        "all/maven",
        &[
            ("src/main/java/cup/Bot.java", &main("package cup;", &resource("/n.txt"))),
            ("src/main/resources/n.txt", "5"),
        ],
    );
    desk.write_all(
        "all/beside",
        &[("src/cup/Bot.java", &main("package cup;", &resource("n.txt"))), ("src/cup/n.txt", "5")],
    );
    desk.dry_run_all("").all_take_five().opens("eclipse", "edu/app/Bot.java", "5");
}

#[test]
fn go_modules_pascal_units_and_python_packages_work() {
    needs!("sandbox", "go", "fpc", "python3");
    let desk = Desk::new();
    let go_main = "package main\nimport \"example.org/bot/ai\"\nfunc main() { ai.Play() }";
    let go_helper =
        "package ai\nimport \"os\"\nfunc Play() { os.WriteFile(\"game.out\", []byte(\"5\"), 0o600) }";
    desk.write_all(
        "all/go",
        &[
            ("go.mod", "module example.org/bot\n\ngo 1.99.1\n"),
            ("cmd/bot/bot.go", go_main),
            ("ai/game.go", go_helper),
        ],
    );
    let pascal =
        "uses five; begin assign(output, 'game.out'); rewrite(output); writeln(N); close(output) end.";
    desk.write_all(
        "all/pascal",
        &[("bot.pas", pascal), ("units/five.pas", "unit five; interface const N = 5; implementation end.")],
    );
    let python =
        |import: &str| format!("{import}\nif __name__ == '__main__':\n    open('game.out', 'w').write(N)");
    desk.write_all(
        "all/relative",
        &[("bot/__main__.py", &python("from .five import N")), ("bot/five.py", "N = '5'")],
    );
    desk.write_all(
        "all/absolute",
        &[
            ("app/cli/run.py", &python("from app.five import N")),
            ("app/five.py", "N = '5'"),
            ("README.md", ""),
        ],
    );
    desk.dry_run_all("").all_take_five();
}

#[test]
fn a_project_too_large_with_its_tools_folders_plays_without_them() {
    needs!("sandbox");
    let desk = Desk::new();
    let mut files = Vec::from_iter((0..2001).map(|number| (format!("venv/lib/{number}"), "")));
    files.push(("game".into(), SMALLEST_SH));
    desk.write("all/zipped.zip", archives::zip(&files));
    desk.write_all("all/folder", &Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), *text))));
    desk.dry_run_all("").opens("zipped", "game", "1").opens("folder", "game", "1").notes("folder", "venv");
}

const CSHARP: &str =
    "class P { static void Main() { System.IO.File.WriteAllText(\"game.out\", Five.N.ToString()); } }";

#[test]
fn a_csharp_project_plays_and_takes_nobodys_place() {
    needs!("sandbox", "mcs", "python3");
    let desk = Desk::new();
    let five = "static class Five { public static System.Numerics.BigInteger N = 5; }";
    desk.write_all(
        "all/studio",
        &[
            ("Bot/Program.cs", CSHARP),
            ("Bot/Ai/Game.cs", five),
            ("Bot/obj/Debug/Info.cs", "junk"),
            ("plot.py", "print(1)"),
        ],
    );
    desk.write_all("all/python", &[("bot.py", PY_FIVE), ("Main.cs", CSHARP)]);
    desk.write("all/piped.cs", "class P { static void Main() { System.Console.Write(5); } }")
        .write("all/typo.cs", CSHARP);
    let listed = desk.dry_run_all("");
    listed
        .opens("studio", "Bot/Program.cs", "5")
        .opens("python", "bot.py", "5")
        .does_not_build("typo", "typo.cs(1,");
    desk.dry_run_all("io = 'stdio'").opens("piped", "piped.cs", "5");
}

#[test]
fn an_organizers_row_for_cs_files_needs_no_mono() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all("all", &[("ada.cs", SMALLEST_SH), ("bo", SMALLEST_SH)]);
    desk.write(
        "cup.toml",
        "submissions = 'all'\n[languages.dotnet]\nextensions = ['cs']\nrun = ['/bin/sh', '{source}']",
    );
    let ran = Ran::of(desk.command(&["run", "cup.toml", "--json"]).env("PATH", "/nonexistent")).expect(0);
    assert_eq!(row(&ran.json(), "ada")["forfeits"], json!({}));
}

#[test]
fn an_organizers_own_language_named_csharp_owes_nothing_to_ours() {
    needs!("sandbox", "sh");
    let desk = Desk::new();
    desk.write("all/ada.cs", "echo 5 > game.out");
    desk.dry_run_all("[languages.csharp]\nextensions = ['cs']\nrun = ['sh', '{source}']").all_take_five();
}

#[test]
fn a_program_that_works_out_its_file_names_or_its_search_path_keeps_playing() {
    needs!("sandbox", "python3", "gcc");
    let desk = Desk::new();
    let six = PY_FIVE.replace('5', "6");
    let task = "#include <stdio.h>\n#define TASK \"game\"\nint main(int n __attribute__((unused)), char **a) { freopen(TASK \".out\", \"w\", stdout); puts(\"5\"); }";
    desk.write_all("all/task", &[("game.c", task), ("gen.c", &C_FIVE.replace('5', "6"))]);
    desk.write_all(
        "all/joined",
        &[("game.py", "N = 'game'\nopen(N + '.out', 'w').write('5')"), ("first_try.py", &six)],
    );
    desk.write_all(
        "all/loaded",
        &[
            ("main.py", "import importlib\nimportlib.import_module('player').go()"),
            ("player.py", &format!("def go(): {PY_FIVE}")),
        ],
    );
    desk.write_all(
        "all/tuned",
        &[("main.py", &format!("def play(): {PY_FIVE}result = play()")), ("profile_it.py", "import main")],
    );
    desk.write_all("all/built", &[("build/game.py", PY_FIVE), ("draft.py", &six)]);
    desk.write_all("all/named-test", &[("game_test.py", PY_FIVE), ("helper.py", "def f(): pass")]);
    let own_path = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/..')\n";
    for (name, before) in [("own-path", own_path), ("ide", "")] {
        let main = format!("{before}from common import N\nopen('game.out', 'w').write(N)");
        desk.write_all(&format!("all/{name}"), &[("code/main.py", &main), ("common.py", "N = '5'")]);
    }
    let header = "#include \"five.h\"\n";
    desk.write_all(
        "all/two",
        &[
            ("main.c", &format!("{header}{C_CALLS}")),
            ("five.h", ""),
            ("old.c", C_HELPER),
            ("ai/five.c", C_HELPER),
        ],
    );
    desk.dry_run_all("")
        .all_take_five()
        .notes("ide", "search path")
        .notes("two", "built with ./old.c, and not with ai/five.c");
}

#[test]
fn a_project_of_many_programs_that_all_refer_to_each_other_is_read_in_good_time() {
    needs!("sandbox");
    let desk = Desk::new();
    for number in 0..600 {
        let others: String = (1..9).map(|step| format!("C{} ", (number + step * 7) % 600)).collect();
        desk.write(
            format!("all/ada/C{number}.java"),
            format!("class C{number} {{ void main() {{ {others} }} }}"),
        );
    }
    desk.dry_run_all("").does_not_build("ada", "and 580 more");
}
