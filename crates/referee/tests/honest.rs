//! Honest programs that the sandbox must not harm, each in a real toolchain.

use serde_json::Value;

use crate::common::{Desk, Ran, SMALLEST_SH};

/// Every program here takes 5. Moving first that is legal, so its first move shows whether it runs.
#[track_caller]
fn first_move(file: &str, source: &str, flags: &[&str]) -> Value {
    let desk = Desk::new();
    let bot = format!("ada={file}");
    let arguments =
        [&["run", &bot, "builtin:largest-number", "--io", "stdio", "--time", "5s", "--out", "out"], flags]
            .concat();
    Ran::of(desk.write(file, source).command(&arguments).env("LANG", "C").env("LC_ALL", "C")).expect(0);
    desk.games("out").into_iter().find(|game| game["first"] == "ada").unwrap()
}

#[track_caller]
fn plays(file: &str, source: &str) {
    let game = first_move(file, source, &[]);
    assert_eq!(game["moves"][0]["move"], "5", "{game}");
}

#[track_caller]
fn forfeits(file: &str, source: &str, kind: &str, parts: &[&str]) {
    let forfeit = &first_move(file, source, &[])["forfeits"][0];
    assert!(
        forfeit["kind"] == kind
            && parts.iter().all(|part| forfeit["detail"].as_str().unwrap().contains(part)),
        "{forfeit}"
    );
}

#[test]
fn c_and_cpp_use_their_libraries_and_crash_with_their_message() {
    needs!("sandbox", "gcc", "g++");
    plays("game.cpp", include_str!("bots/library.cpp"));
    plays(
        "game.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) { syscall(999); sync(); puts(\"5\"); }",
    );
    forfeits(
        "game.cpp",
        "#include <stdexcept>\nint main() { throw std::runtime_error(\"boom\"); }",
        "crash",
        &["SIGABRT", "boom"],
    );
    forfeits(
        "game.c",
        "#include <assert.h>\nint main(void) { assert(1 == 2); }",
        "crash",
        &["SIGABRT", "1 == 2"],
    );
    forfeits(
        "game.cpp",
        "char *volatile p;\nint main() { p = new char[1ULL << 50]; }",
        "memory",
        &["bad_alloc"],
    );
}

#[test]
fn c_has_temporary_files_and_may_ask_for_its_cores() {
    needs!("sandbox", "gcc");
    plays(
        "game.c",
        r#"#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) || sched_setaffinity(0, sizeof cores, &cores)) return 1;
    FILE *scratch = tmpfile();
    char link[99], place[999] = "";
    sprintf(link, "/proc/self/fd/%d", fileno(scratch));
    if (readlink(link, place, 998) < 0 || strstr(place, getenv("HOME")) != place) return 2;
    fputc('5', scratch);
    rewind(scratch);
    putchar(fgetc(scratch));
}"#,
    );
}

#[test]
fn a_bot_has_a_name_and_a_home_and_sees_no_accounts() {
    needs!("sandbox", "python3", "javac");
    plays(
        "game.py",
        "import getpass, os\nassert getpass.getuser() == 'bot' and os.path.samefile(os.path.expanduser('~'), '.')
try: open('/etc/passwd')\nexcept PermissionError: print(5)",
    );
    plays(
        "game.java",
        "import java.nio.file.*; class Main { public static void main(String[] a) throws Exception {
            Files.writeString(Path.of(System.getProperty(\"user.home\"), System.getProperty(\"user.name\")), \"5\");
            System.out.print(Files.readString(Path.of(\"bot\"))); } }",
    );
}

#[test]
fn pascal_uses_its_units() {
    needs!("sandbox", "fpc");
    plays(
        "math.pas",
        "uses math, sysutils, classes; begin randomize; sleep(1); if now > 0 then writeln(inttostr(max(5, random(5)))) end.",
    );
}

#[test]
fn rust_uses_threads_and_hash_maps_in_either_edition() {
    needs!("sandbox", "rustc");
    plays(
        "game.rs",
        "fn main() { let gen = std::collections::HashMap::from([(1, 5)]); std::thread::spawn(move || println!(\"{}\", gen[&1])).join().unwrap() }",
    );
    forfeits("game.rs", "fn main() { panic!(\"boom\") }", "crash", &["status 101", "boom"]);
}

#[test]
fn go_builds_with_many_imports_and_makes_garbage() {
    needs!("sandbox", "go");
    plays("game.go", include_str!("bots/library.go"));
}

#[test]
fn java_prints_chinese_makes_garbage_and_runs_out_of_memory_as_memory() {
    needs!("sandbox", "javac");
    plays("game.java", include_str!("bots/Library.java"));
    forfeits(
        "game.java",
        "class Main { public static void main(String[] a) { System.out.print(new int[50000000].length); } }",
        "memory",
        &[],
    );
}

#[test]
fn javascript_uses_its_modules_and_makes_garbage() {
    needs!("sandbox", "node");
    let source = "const fs = require('fs'); fs.readFileSync('/dev/stdin'); require('crypto').randomInt(9); require('os').cpus();
            let last; for (let i = 0; i < 25000; i++) last = new Array(1000).fill(i);
            fs.promises.writeFile('note', '五').then(() => setTimeout(() => console.log(5), 1));";
    plays("fs.js", source);
    // Large arrays are freed late, and leave no room for a Node.js that is itself large.
    let own = Ran::of(std::process::Command::new("node").args(["-p", "process.memoryUsage().rss >> 20"]));
    let limit = if own.stdout.trim().parse::<u32>().unwrap() < 44 { "64M" } else { "80M" };
    let large = "let last; for (let i = 0; i < 200; i++) last = new Array(1 << 17).fill(i); console.log(5)";
    let game = first_move("game.js", large, &["--memory", limit]);
    assert_eq!(game["moves"][0]["move"], "5", "{game}");
    plays("game.js", "import fs from 'node:fs'; fs.writeSync(1, '5');");
}

#[test]
fn python_uses_its_library_whatever_its_author_is_called() {
    needs!("sandbox", "python3");
    let source = "import asyncio, concurrent.futures, datetime, hashlib, json, logging, random, subprocess, sys, tempfile, uuid, os
sys.stdin.read(); random.random(); uuid.uuid4(); datetime.datetime.now(); os.system('pause'); print('五', file=sys.stderr)
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file: file.write(b'x')
with concurrent.futures.ThreadPoolExecutor(4) as pool: five = pool.submit(lambda: 5).result()
print(asyncio.run(asyncio.sleep(0, five)))";
    plays("random.py", source);
    forfeits("game.py", "bytearray(1 << 50)", "memory", &["MemoryError"]);
}

#[test]
fn python_imports_an_installed_numpy_on_one_thread() {
    needs!("sandbox", "numpy");
    plays(
        "game.py",
        "import numpy, os\nm = numpy.ones((200, 200))\nprint(int((m @ m)[0, 0]) // 40 * (os.stat('/proc/self/task').st_nlink - 2))",
    );
}

#[test]
fn each_language_copies_and_locks_its_own_files() {
    needs!("sandbox", "python3", "node", "rustc", "g++", "javac");
    plays(
        "game.py",
        "import os, pathlib, shutil, sqlite3
shutil.copy('game.in', 'a'); shutil.copy2('a', os.path.abspath('b')); pathlib.Path('a').touch()
os.chmod('a', 0o600, follow_symlinks=False)
with sqlite3.connect('db') as db: db.execute('pragma journal_mode=wal'); db.execute('create table t as select 5')
print(*sqlite3.connect('db').execute('select * from t').fetchone())",
    );
    plays("game.js", "require('fs').copyFileSync('game.in', 'a'); console.log(5)");
    plays("game.rs", "fn main() { std::fs::copy(\"game.in\", \"a\").unwrap(); print!(\"5\") }");
    plays(
        "game.cpp",
        "#include <cstdio>\n#include <filesystem>\nint main() { std::filesystem::copy(\"game.in\", \"a\"); puts(\"5\"); }",
    );
    plays(
        "game.java",
        "import java.nio.file.*; class Main { public static void main(String[] a) throws Exception {
            Files.copy(Path.of(\"game.in\"), Path.of(\"a\"), StandardCopyOption.COPY_ATTRIBUTES);
            new java.io.FileOutputStream(\"a\").getChannel().lock(); System.out.print(5); } }",
    );
}

#[test]
fn contestants_may_be_named_like_our_files() {
    needs!("sandbox");
    let desk = Desk::new();
    for name in ["game.in", "tournament.json", "submissions", "builds", "results"] {
        desk.write(format!("all/{name}/game"), SMALLEST_SH);
    }
    let standings = desk.referee(&["run", "all", "--json"]).expect(0).json();
    assert_eq!(standings["games"], 20);
    assert!(
        standings["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == serde_json::json!({}))
    );
}

#[test]
fn a_high_memory_limit_or_a_vast_untouched_array_does_no_harm() {
    needs!("sandbox", "javac", "node", "gcc");
    for (file, source) in [("game.java", include_str!("bots/Library.java")), ("game.js", "console.log(5)")] {
        assert_eq!(first_move(file, source, &["--memory", "3G"])["moves"][0]["move"], "5", "{file}");
    }
    plays(
        "game.c",
        "#include <stdio.h>\nvolatile char t[3000000000u];\nint main(void) { putchar('5' + t[9]); }",
    );
}
