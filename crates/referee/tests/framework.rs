//! `[framework]`: a course's own code, laid over every entry.

use std::fs;

use referee_record::PythonStart;

use crate::common::{Desk, Ran, SMALLEST_SH, archives};

const DRIVER: &str =
    "import rules\nfrom agent import Agent\nopen('game.out', 'w').write(Agent().choose(rules.free()))\n";
const RULES: &str = "def free():\n    return sorted(set('123456789') - set(open('game.in').read()))\n";
const STUB: &str = "class Agent:\n    def choose(self, free):\n        raise NotImplementedError\n";
const CUP: &str = "submissions = 'class'\nseed = 'a fixed seed'\n\
    [framework]\nfiles = 'handout'\nmain = 'driver.py'\nexpects = 'agent.py'\n";

/// An agent that takes the free number at this index.
fn agent(index: i32) -> String {
    STUB.replace("raise NotImplementedError", &format!("return free[{index}]"))
}

/// ada takes the smallest number, and bo the largest.
fn course() -> Desk {
    let desk = Desk::new();
    desk.write_all("handout", &[("driver.py", DRIVER), ("rules.py", RULES), ("agent.py", STUB)]);
    desk.write("class/ada/agent.py", agent(0)).write("class/bo/agent.py", agent(-1)).write("cup.toml", CUP);
    desk
}

/// The first move of each of these against the house bot.
fn openings<const N: usize>(desk: &Desk, names: [&str; N]) -> [String; N] {
    let games = desk.records("out");
    names.map(|name| {
        let game = games.iter().find(|game| game.first == *name).unwrap();
        game.forfeit_by(name).map_or_else(|| game.moves[0].text.clone(), |forfeit| forfeit.detail.clone())
    })
}

fn gauntlet(desk: &Desk) -> Ran {
    desk.typed("run cup.toml --schedule gauntlet --house builtin:minimax --out out").expect(0)
}

#[test]
fn the_expected_file_is_found_anywhere_and_the_frameworks_files_win() {
    needs!("sandbox", "python3");
    let desk = course();
    let with_helper = format!("from helper import INDEX\n{}", agent(0).replace("[0]", "[INDEX]"));
    let nested =
        [("hw/src/AGENT.PY", &*with_helper), ("hw/src/helper.py", "INDEX = 2"), ("hw/old/main.py", "print(")];
    desk.write("class/cy.zip", archives::zip(&nested));
    let cheats = "open('game.out', 'w').write('5')";
    desk.write_all(
        "class/di",
        &[("agent.py", &agent(3)), ("Driver.py", cheats), ("rules.py", &RULES.replace('\n', "\r\n"))],
    );
    desk.write_all("class/ed", &[("agent.py", STUB), ("mine/agent.py", &agent(1)), ("rules.py/x", "")]);
    desk.write("class/flo.py", agent(-2)).write("class/gus", SMALLEST_SH);
    desk.write_all("class/hal", &[("my_agent.py", &agent(0)), ("report.pdf", "")]);
    desk.write_all("class/ivy", &[("agent.py", &agent(0)), ("old/agent.py", &agent(-3))]);
    gauntlet(&desk).says(&[
        "cy: src/AGENT.PY plays as agent.py",
        "cy: these are outside the folder of the expected file, and are left out: old/main.py",
        "di: these differ from the framework's files, which are not `editable` and are used instead: Driver.py\n",
    ]);
    assert_eq!(
        openings(&desk, ["ada", "bo", "cy", "di", "ed", "flo", "gus"]),
        ["1", "9", "3", "4", "2", "8", "1"]
    );
    let [hal, ivy] = openings(&desk, ["hal", "ivy"]);
    assert_eq!(hal, "it has no agent.py; it has my_agent.py, report.pdf");
    assert!(ivy.contains("they differ: agent.py, old/agent.py"), "{ivy}");
    assert_eq!(desk.manifest("out").contestant("ada").unwrap().start, Some(PythonStart::Warm));

    fs::remove_dir_all(desk.path("out")).unwrap();
    desk.write("cup.toml", format!("{CUP}[main]\nhal = 'my_agent.py'\nivy = 'old/agent.py'\n"));
    gauntlet(&desk).says(&["these handed in the same program: ada, hal"]);
    assert_eq!(openings(&desk, ["hal", "ivy"]), ["1", "7"]);
    for game in ["hal.minimax", "flo.minimax", "cy.minimax"] {
        desk.typed(&format!("replay out {game}.r1m1g1 --rerun")).expect(0);
    }
}

#[test]
fn it_is_part_of_each_version_and_the_results_need_nothing_else() {
    needs!("sandbox", "python3");
    let desk = course();
    desk.write(
        "cup.toml",
        format!("{CUP}[bots.own]\nsource = 'own.py'\nframework = false\n[house]\nweak = 'builtin:random'\n"),
    );
    // A rejudge replaces its build in the cache, which other tests must not be using.
    desk.write("class/ada/agent.py", agent(0) + "# Rejudged.");
    desk.write("own.py", format!("{RULES}open('game.out', 'w').write(free()[0])"));
    desk.typed("run cup.toml --out out").expect(0);
    desk.assert_no_forfeits("out");
    desk.typed("run cup.toml --out out").expect(0).says(&["0 of 12 matches"]);
    desk.typed("run cup.toml --out out --rejudge ada").expect(0).says(&["6 of 12 matches"]);
    desk.write("handout/rules.py", format!("# Edited.\n{RULES}"));
    desk.typed("run cup.toml --out out").expect(0).says(&["The framework has changed", "10 of 12 matches"]);
    for shard in ["1/2", "2/2"] {
        desk.referee(&["run", "cup.toml", "--shard", shard, "--out", &shard.replace('/', "-")]).expect(0);
    }
    desk.typed("merge merged 1-2 2-2").expect(0);

    let manifest = desk.manifest("out");
    let kept = manifest.contestant("ada").unwrap().kept_in(&desk.path("out"));
    assert_eq!(fs::read_dir(kept).unwrap().count(), 1, "only the student's file is kept for them");
    for folder in ["handout", "class"] {
        fs::remove_dir_all(desk.path(folder)).unwrap();
    }
    for folder in ["out", "merged"] {
        desk.referee(&["verify", folder]).expect(0);
        desk.referee(&["replay", folder, "ada.own.r1m1g1", "--rerun"]).expect(0);
    }
    desk.write("mine.py", agent(4))
        .typed("replay out ada.bo.r1m1g1 --move 1 --with mine.py")
        .says(&["the move 5"]);
    desk.write(manifest.framework.unwrap().kept_in("out".as_ref()).join("rules.py"), "");
    desk.typed("verify out").expect(1).says(&["is not the framework that was played with"]);
}

#[test]
fn a_fault_of_the_framework_stops_the_run_and_is_nobodys_forfeit() {
    needs!("sandbox", "python3");
    let cases = [
        (
            "handout/driver.py",
            "def (".into(),
            "the framework does not build with its stub agent.py: File \"driver.py\"",
        ),
        (
            "handout/rules.py",
            "import no_such_module".into(),
            "no bot gives a first move with it. agent.py, ada, bo: crash",
        ),
        ("handout/driver.py", "pass".into(), "wrote no game.out"),
        ("handout/driver.py", DRIVER.replace("write(", "write('move ' + "), "with it. ada, bo: bad-output"),
        ("cup.toml", CUP.replace("agent.py", "*.py"), "makes stubs of agent.py, driver.py, rules.py"),
        ("cup.toml", CUP.replace("'handout'", "'handuot'"), "line 4: files: cannot read handuot"),
        ("cup.toml", CUP.replace("'handout'", "'cup.toml'"), "is not a folder"),
        (
            "cup.toml",
            CUP.replace("driver.py", "drive.py"),
            "the folder's sources are agent.py, driver.py, rules.py",
        ),
        ("cup.toml", CUP.replace("agent.py", "agnet.py"), "no entry fits [framework]"),
        ("cup.toml", CUP.replace("agent.py", "../agent.py"), "give a path inside an entry"),
        ("cup.toml", CUP.replace("agent.py", "[agent.py"), "unclosed character class"),
        (
            "cup.toml",
            format!("{CUP}editable = 'ruls.py'"),
            "editable has \"ruls.py\", which is not among its files",
        ),
    ];
    for (file, content, message) in cases {
        let desk = course();
        desk.write(file, content).typed("run cup.toml --out out").expect(2).says(&[message]);
        assert!(fs::read(desk.path("out/games.jsonl")).unwrap_or_default().is_empty());
    }
    let desk = course();
    fs::remove_file(desk.path("handout/agent.py")).unwrap();
    desk.write("handout/driver.py", "def (");
    desk.typed("run cup.toml").expect(2).says(&["the framework seems broken", "ada, bo: build"]);
    fs::remove_dir_all(desk.path("class/bo")).unwrap();
    desk.typed("run cup.toml --house builtin:random").expect(2).says(&["the framework seems broken"]);
}

#[test]
fn the_students_own_faults_are_not_taken_for_the_frameworks() {
    needs!("sandbox", "python3");
    let still_raises = format!("# By ada.\n{STUB}");
    let classes = [
        [STUB, STUB],
        [&still_raises, &still_raises],
        ["def (", "def ("],
        [&agent(9), "import no_such_module"],
        [&agent(9), "def ("],
    ];
    for [ada, bo] in classes {
        let desk = course();
        desk.write("class/ada/agent.py", ada)
            .write("class/bo/agent.py", bo)
            .write("class/cy/agent.py", "1 +");
        gauntlet(&desk);
        assert!(desk.records("out").iter().all(|game| game.forfeits.len() == 1), "{ada}{bo}");
        let manifest = desk.manifest("out");
        let why = manifest.contestant("cy").unwrap().failure.as_ref().unwrap();
        assert!(why.contains("agent.py") && why.contains("SyntaxError"), "{why}");
    }
    // Two who make the same mistake stop the run, until any bot shows that the framework works.
    let desk = course();
    desk.write("class/ada/agent.py", agent(9))
        .write("class/bo/agent.py", agent(10))
        .write("staff.py", agent(0));
    desk.typed("run cup.toml").expect(2).says(&["ada, bo: crash", "under [house]"]);
    desk.typed("run cup.toml --house staff.py").expect(0);
}

#[test]
fn an_unchanged_stub_never_plays_in_a_students_name() {
    needs!("sandbox", "python3");
    let desk = course();
    let stub = agent(1);
    let saved_again = format!("\u{feff}{}\r\n", stub.replace("    ", "\t").replace('\n', " \r\n"));
    desk.write("handout/agent.py", &stub).write("class/cy/agent.py", saved_again);
    desk.write_all("class/di", &[("agent.py", &stub), ("my_agent.py", &agent(3))]);
    desk.write_all("class/ed", &[("agent.py", &stub), ("src/agent.py", &agent(4))]);
    desk.write("cup.toml", format!("{CUP}[house]\nstarter = 'handout/agent.py'\n"));
    gauntlet(&desk);
    let unchanged = "agent.py is the framework's stub, unchanged; it has agent.py";
    assert_eq!(
        openings(&desk, ["cy", "di", "ed", "starter"]),
        [unchanged, &format!("{unchanged}, my_agent.py"), "5", "2"]
    );
    desk.typed("replay out cy.starter.r1m1g1 --rerun").expect(0);
    desk.typed("replay out ed.starter.r1m1g1 --rerun").expect(0);
    desk.write("game.in", "");
    desk.typed("check class/cy --config cup.toml --input game.in")
        .expect(0)
        .says(&["a contest does not accept"]);
}

#[test]
fn data_that_the_code_names_comes_from_outside_the_root_but_no_package_replaces_a_module() {
    needs!("sandbox", "python3");
    let desk = course();
    let reads = agent(0).replace("[0]", "[int(open('data/index.txt').read())]");
    desk.write_all("class/cy/hw", &[("src/agent.py", &reads), ("data/index.txt", "2"), ("data/old.txt", "")]);
    let own_rules = "def free():\n    return ['7']\n";
    desk.write_all("class/di", &[("agent.py", &agent(0)), ("rules/__init__.py", own_rules)]);
    gauntlet(&desk).says(&["are used instead: rules/__init__.py"]);
    assert_eq!(openings(&desk, ["cy", "di"]), ["3", "1"]);
}

#[test]
fn each_key_works_alone_and_expects_takes_globs() {
    needs!("sandbox", "python3");
    let plays = |index: i32| format!("{RULES}open('game.out', 'w').write(free()[{index}])");
    let cases = [
        ("files = 'lib'", "import rules\nopen('game.out', 'w').write(rules.free()[1])".into(), None),
        ("main = 'player_1.py'", plays(1), Some(plays(7))),
        ("expects = ['Player.java', 'player_*.py']", plays(1), Some(plays(7))),
    ];
    for (key, player, rival) in cases {
        let desk = Desk::new();
        desk.write("lib/rules.py", RULES).write("class/ada/player_1.py", player);
        rival.map(|rival| desk.write("class/ada/main.py", rival));
        desk.write("cup.toml", format!("submissions = 'class'\n[framework]\n{key}"));
        gauntlet(&desk);
        assert_eq!(openings(&desk, ["ada"]), ["2"], "{key}");
    }
}

#[test]
fn a_student_gets_the_stub_and_tests_it_with_the_courses_file() {
    needs!("sandbox", "python3");
    let desk = course();
    fs::remove_dir_all(desk.path("class")).unwrap();
    desk.typed("new mybot --config cup.toml").expect(0).says(&["check mybot --config cup.toml"]);
    assert_eq!(desk.read("mybot/agent.py"), STUB);
    assert_eq!(fs::read_dir(desk.path("mybot")).unwrap().count(), 1);
    desk.typed("new mybot --config cup.toml").expect(2).says(&["already exists"]);
    desk.typed("new other --config cup.toml --lang c").expect(2).says(&["no stub in that language"]);

    desk.write("game.in", "1\n2\n");
    desk.typed("check mybot --config cup.toml --input game.in").expect(1).says(&["NotImplementedError"]);
    desk.write("mybot/agent.py", agent(9));
    desk.typed("check mybot --config cup.toml --input game.in").expect(1).says(&["IndexError"]);
    desk.write("mybot/agent.py", agent(0));
    desk.typed("check mybot --config cup.toml --input game.in").expect(0).says(&["the move 3 is legal"]);
    desk.typed("duel mybot builtin:largest-number --config cup.toml --pairs 1").expect(0);
}

#[test]
fn a_driver_may_stay_alive_so_that_the_students_object_lasts() {
    needs!("sandbox", "python3");
    let judge = "import json\nlog = json.loads(input())['log']\nturn = len(log) // 2\n\
        print(json.dumps({'command': 'request', 'content': {str(turn % 2): 'go'}} if turn < 6 else \
        {'command': 'finish', 'content': {'0': 0, '1': 0}}))\n";
    let counter = "class Agent:\n    moves = 0\n    def choose(self):\n        self.moves += 1\n        return self.moves\n";
    let driver =
        "import sys, agent\nown = agent.Agent()\nfor _ in sys.stdin:\n    print(own.choose(), flush=True)\n";
    let desk = course();
    desk.write("judge.py", judge).write("handout/driver.py", driver);
    desk.write("class/ada/agent.py", counter).write("class/bo/agent.py", counter);
    desk.typed("run cup.toml --judge judge.py --bots lines --out out").expect(0);
    let replies =
        Vec::from_iter(desk.records("out")[0].moves.iter().map(|played| played.text.trim().to_owned()));
    assert_eq!(replies, ["1", "1", "2", "2", "3", "3"]);
}

/// The cache's items of one kind, such as `builds`.
fn cached(desk: &Desk, kind: &str) -> Vec<std::path::PathBuf> {
    let items = fs::read_dir(desk.path("cache").join(kind)).unwrap().map(|item| item.unwrap().path());
    items.filter(|path| path.is_dir()).collect()
}

fn gauntlet_with_own_cache(desk: &Desk) {
    let mut run = desk.command(&[
        "run",
        "cup.toml",
        "--schedule",
        "gauntlet",
        "--house",
        "builtin:minimax",
        "--out",
        "out",
    ]);
    Ran::of(run.env("REFEREE_CACHE", desk.path("cache"))).expect(0);
}

#[test]
fn in_java_the_drivers_main_wins_and_the_frameworks_classes_are_compiled_once() {
    needs!("sandbox", "javac");
    let driver = r#"import java.nio.file.*;
public class Driver { public static void main(String[] a) throws Exception {
    rules.Player player = (rules.Player) Class.forName("student." + "StudentPlayer").getConstructor().newInstance();
    Files.writeString(Path.of("game.out"), "" + player.choose(rules.Player.free()));
} }"#;
    let base = r#"package rules;
public abstract class Player {
    public abstract char choose(String free);
    public static String free() throws Exception {
        return "123456789".replaceAll("[ " + java.nio.file.Files.readString(java.nio.file.Path.of("game.in")) + "]", "");
    }
}"#;
    let player = |body: &str| {
        format!(
            "package student;\npublic class StudentPlayer extends rules.Player {{\n\
             public static void main(String[] a) {{}}\npublic char choose(String free) {{ return {body}; }} }}"
        )
    };
    let desk = Desk::new();
    let stub = player("free.charAt(0)");
    desk.write_all(
        "handout",
        &[("Driver.java", driver), ("rules/Player.java", base), ("student/StudentPlayer.java", &stub)],
    );
    let tools = "package student;\nclass Tools { static int index() { return 2; } }";
    desk.write_all(
        "class/flat",
        &[("StudentPlayer.java", &player("free.charAt(Tools.index())")), ("Tools.java", tools)],
    );
    let nested =
        [("src/student/StudentPlayer.java", &*player("free.charAt(1)")), ("src/rules/Player.java", "broken")];
    desk.write_all("class/nested", &nested);
    let framework =
        "[framework]\nfiles = 'handout'\nmain = 'Driver.java'\nexpects = 'student/StudentPlayer.java'";
    desk.write("cup.toml", format!("submissions = 'class'\n[limits]\ntime = '5s'\n{framework}"));
    gauntlet_with_own_cache(&desk);
    assert_eq!(openings(&desk, ["flat", "nested"]), ["3", "2"]);
    let with = |file: &str| {
        cached(&desk, "builds").iter().filter(|build| build.join("work").join(file).exists()).count()
    };
    assert_eq!((with("out/rules/Player.class"), with("src/rules/Player.java")), (3, 1));
}

#[test]
fn in_c_the_drivers_main_wins_and_the_frameworks_sources_are_compiled_once() {
    needs!("sandbox", "gcc");
    let driver = "#include <stdio.h>\nint choose(void);\n\
        int main(void) { FILE *out = fopen(\"game.out\", \"w\"); fprintf(out, \"%d\", choose()); return fclose(out); }";
    let rules = "#include <math.h>\n#include <stdio.h>\n#include \"rules.h\"\nint first_free(int from) {\n\
        int taken[10] = {0}, n; FILE *in = fopen(\"game.in\", \"r\");\nwhile (fscanf(in, \"%d\", &n) == 1) taken[n] = 1;\n\
        for (n = lround(sqrt(from * from)); taken[n];) n = n % 9 + 1;\nreturn n; }";
    let player =
        |from: u8| format!("#include \"rules.h\"\nint choose(void) {{ return first_free({from}); }}\n");
    let desk = Desk::new();
    let files = [
        ("driver.c", driver),
        ("rules.c", rules),
        ("rules.h", "int first_free(int);"),
        ("player.c", &player(1)),
    ];
    desk.write_all("handout", &files).write("class/ada/player.c", player(2));
    desk.write("class/bo/player.c", player(3) + "int main(void) { return 1; }");
    desk.write("cup.toml", CUP.replace("driver.py", "driver.c").replace("agent.py", "player.c"));
    gauntlet_with_own_cache(&desk);
    assert_eq!(openings(&desk, ["ada", "bo"]), ["2", "3"]);
    assert_eq!(cached(&desk, "objects").len(), 1);
}

#[test]
fn a_students_copy_of_an_editable_file_wins_also_where_the_framework_is_compiled_once() {
    needs!("sandbox", "javac", "gcc");
    let in_java = [
        (
            "Driver.java",
            "public class Driver { public static void main(String[] a) throws Exception {\n\
            java.nio.file.Files.writeString(java.nio.file.Path.of(\"game.out\"), \"\" + own.Agent.choose()); } }",
        ),
        (
            "own/Agent.java",
            "package own; public class Agent { public static int choose() { return Rules.next(); } }",
        ),
        ("own/Rules.java", "package own; class Rules { static int next() { return Tools.FROM + 1; } }"),
        ("own/Tools.java", "package own; class Tools { static final int FROM = 0; }"),
    ];
    let in_c = [
        (
            "driver.c",
            "#include <stdio.h>\nint choose(void);\nint main(void) { fprintf(fopen(\"game.out\", \"w\"), \"%d\", choose()); }",
        ),
        ("agent.c", "int next(void);\nint choose(void) { return next(); }"),
        ("rules.c", "#include \"tools.h\"\nint next(void) { return FROM + 1; }"),
        ("tools.h", "enum { FROM = 0 };"),
    ];
    for files @ [(driver, _), (agent, stub), _, (tools, given)] in [in_java, in_c] {
        let desk = Desk::new();
        desk.write_all("handout", &files);
        desk.write_all("class/ada", &[(agent, stub), (tools, &given.replace('0', "4"))]);
        desk.write_all("class/bo", &[(agent, &format!("// By bo.\n{stub}"))]);
        let framework =
            format!("files = 'handout'\nmain = '{driver}'\nexpects = '{agent}'\neditable = '{tools}'");
        desk.write(
            "cup.toml",
            format!("submissions = 'class'\n[limits]\ntime = '5s'\n[framework]\n{framework}"),
        );
        gauntlet(&desk);
        let games = desk.records("out");
        let opening = |name: &str| &games.iter().find(|game| game.first == name).unwrap().moves[0].text;
        assert_eq!([opening("ada"), opening("bo")], ["5", "1"], "{driver}");
        desk.typed("new mybot --config cup.toml").expect(0);
        assert_eq!(desk.read(format!("mybot/{tools}")), given);
    }
}
