//! Contest folders as people really hand them in.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use serde_json::Value;

use crate::common::archives::zip;
use crate::common::{Desk, Ran, SMALLEST_SH};

const C: &str =
    "#include <stdio.h>\nint main(void) {\n  fputs(\"5\", fopen(\"game.out\", \"w\"));\n  return 0;\n}\n";

/// Plays the folder `all`. Everybody who builds must get to take 5, and no other forfeit is allowed.
#[track_caller]
fn contest(desk: &Desk) -> (Ran, Vec<Value>) {
    let ran = desk.write("all/zz-house", SMALLEST_SH).referee(&["run", "all"]).expect(0);
    for forfeit in desk.games("results/all").iter().flat_map(|game| game["forfeits"].as_array().unwrap()) {
        assert!(
            forfeit["kind"] == "build" || forfeit["detail"].as_str().unwrap().starts_with("took 5"),
            "{forfeit}"
        );
    }
    let manifest: Value = serde_json::from_str(&desk.read("results/all/tournament.json")).unwrap();
    (
        ran,
        manifest["contestants"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|who| who["name"] != "zz-house")
            .cloned()
            .collect(),
    )
}

#[track_caller]
fn all_build(desk: &Desk, names: &str) -> (Ran, Vec<Value>) {
    let (ran, contestants) = contest(desk);
    assert!(contestants.iter().all(|who| who.get("failure").unwrap().is_null()), "{contestants:#?}");
    assert_eq!(
        contestants.iter().map(|who| who["name"].as_str().unwrap()).collect::<Vec<_>>().join(" "),
        names
    );
    (ran, contestants)
}

#[test]
fn every_folder_shape_is_one_contestant_and_clutter_is_none() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    for file in
        ["a.cpp", "b/game.cpp", "c/game/game.cpp", "d/GAME.CPP", "e/any thing.cc", "f/main.c", "g/game.c"]
    {
        desk.write(format!("all/{file}"), C);
    }
    let clutter = ".DS_Store __MACOSX/._game.cpp Thumbs.db desktop.ini .hidden.c README marks.xlsx b/._game.cpp b/game.exe b/game.o \
        b/game.in b/game.out b/game.cpp.bak f/other.c g/main.c x.docx y.png c.exe";
    clutter.split_whitespace().for_each(|file| _ = desk.write(format!("all/{file}"), "junk"));
    desk.write("all/b/game", "#!/bin/sh\nexit 1").write("all/a", "#!/bin/sh\nexit 1");
    desk.write("h.c", C);
    Ran::of(std::process::Command::new("gcc").args(["-o", "all/h", "h.c"]).current_dir(desk.path("")))
        .expect(0);
    let (ran, _) = all_build(&desk, "a b c d e f g h");
    let ran = ran.says(&[
        "Skipped: README, a, c.exe, marks.xlsx (--dry-run says why)\n",
        "warning: skipped x.docx",
        "warning: skipped y.png",
        "to enter it",
    ]);
    assert!(!ran.stderr.contains("DS_Store"));
    desk.referee(&["run", "all", "--dry-run"]).expect(0).says(&[
        "GAME.CPP",
        "cpp",
        "Skipped README",
        "9 contestants would play 72 games",
    ]);
}

#[test]
fn sibling_sources_headers_modules_and_data_are_available() {
    needs!("sandbox", "gcc", "g++", "python3", "javac", "go", "rustc", "fpc", "node");
    let desk = Desk::new();
    let files = [
        ("c/game.c", "#include \"five.h\"\nint main(void) { five(); }"),
        ("c/five.h", "void five(void);"),
        ("c/five.c", "#include <stdio.h>\nvoid five(void) { fputs(\"5\", fopen(\"game.out\", \"w\")); }"),
        ("cpp/game.C", "#include <fstream>\nint main() { std::ofstream(\"game.out\") << 5; }"),
        (
            "go/main.go",
            "package main\nimport \"os\"\nfunc main() { os.WriteFile(\"game.out\", five, 0o600) }",
        ),
        ("go/five.go", "package main\nvar five = []byte(\"5\")"),
        (
            "java/game.java",
            "package cup; public class Other { public static void main(String[] a) throws Exception { Five.go(); } }",
        ),
        (
            "java/Five.java",
            "package cup; class Five { static void go() throws Exception { try (var out = new java.io.PrintWriter(\"game.out\")) { out.print(5); } } }",
        ),
        ("js/game.js", "require('fs').writeFileSync('game.out', require('./five'))"),
        ("js/five.js", "module.exports = '5'"),
        (
            "pas/game.pp",
            "uses five; begin assign(output, 'game.out'); rewrite(output); writeln(N); close(output) end.",
        ),
        ("pas/five.pas", "unit five; interface const N = 5; implementation end."),
        ("py/game.py", "import five\nopen('game.out', 'w').write(five.N)"),
        ("py/five.py", "import os\nN = open(os.environ['REFEREE_BOT_DIR'] + '/five.dat').read()"),
        ("py/five.dat", "5"),
        ("rs/main.rs", "mod five; fn main() { std::fs::write(\"game.out\", five::N).unwrap() }"),
        ("rs/five.rs", "pub const N: &str = \"5\";"),
    ];
    files.iter().for_each(|(file, source)| _ = desk.write(format!("all/{file}"), source));
    assert_eq!(all_build(&desk, "c cpp go java js pas py rs").1[1]["language"], "cpp");
}

#[test]
fn a_source_saved_oddly_is_built_from_a_cleaned_copy() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    let utf16: Vec<u8> = format!("\u{FEFF}{C}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("all/bom.c", format!("\u{FEFF}{}", C.replace('\n', "\r\n")))
        .write("all/gbk.c", [b"/* \xC0\xEE */", C.as_bytes()].concat());
    desk.write("all/pasted.c", C.replace("  ", "\u{A0}\u{3000}"))
        .write("all/utf16.c", &utf16)
        .write("all/z.c", format!("{C}\x1A"));
    desk.write("all/script", SMALLEST_SH.replace('\n', "\r\n"));
    let (ran, contestants) = all_build(&desk, "bom gbk pasted script utf16 z");
    let cleaned: Vec<bool> =
        contestants.iter().map(|who| !who["notes"].as_array().unwrap().is_empty()).collect();
    assert_eq!(cleaned, [false, false, true, false, true, true]);
    ran.says(&["pasted: built from a cleaned copy"]);
    assert_eq!(std::fs::read(desk.path("all/utf16.c")).unwrap(), utf16);
    assert!(desk.read("results/all/builds/pasted.log").contains("stray"));
}

#[test]
fn a_zip_is_unpacked_within_its_own_folder_and_within_bounds() {
    needs!("sandbox");
    let desk = Desk::new();
    let escape = format!("{}", desk.path("escaped").display());
    let bot = SMALLEST_SH.as_bytes();
    desk.write("all/a.zip", zip(&[("a\\game", bot), ("__MACOSX/._game", &b"#!junk"[..])]));
    desk.write("all/b/handin.ZIP", zip(&[("game", bot), ("../../escaped", b"x"), (&escape, b"x")]));
    let names: Vec<String> = (0..2001).map(|n| n.to_string()).collect();
    desk.write("all/many.zip", zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>()))
        .write("all/torn.zip", "PK");
    desk.write("all/vast/game", bot);
    std::fs::File::create(desk.path("all/vast/data")).unwrap().set_len(1 << 30).unwrap();
    let (ran, contestants) = contest(&desk);
    assert_eq!(
        contestants.iter().map(|who| who.get("failure").unwrap().is_null()).collect::<Vec<_>>(),
        [true, true, false, false, false]
    );
    ran.says(&[
        "../../escaped in handin.ZIP was left out",
        "over the limit of 128 MiB or 2000 files",
        "torn.zip cannot be unpacked",
    ]);
    assert!(!desk.path("escaped").exists());
}

#[test]
fn what_cannot_be_built_forfeits_with_the_reason_and_still_counts() {
    needs!("sandbox");
    let desk = Desk::new();
    for file in [
        "exe/game.exe",
        "rar/game.rar",
        "txt/game.cpp.txt",
        "unknown/game.kt",
        "several/a.c",
        "several/b.cpp",
        "secret/game",
    ] {
        desk.write(format!("all/{file}"), if file == "secret/game" { SMALLEST_SH } else { "junk" });
    }
    ["empty", "linked"].iter().for_each(|folder| std::fs::create_dir(desk.path("all").join(folder)).unwrap());
    std::os::unix::fs::symlink("../secret/game", desk.path("all/linked/game")).unwrap();
    let (ran, contestants) = contest(&desk);
    assert_eq!(contestants.iter().filter(|who| who["failure"].is_string()).count(), 7);
    ran.says(&[
        "the folder is empty",
        "game.exe is a Windows program",
        "game.rar cannot be unpacked",
        "rename it to game.cpp",
        "game.kt, in no known language",
        "several sources (a.c, b.cpp)",
        "game is a link, and was not followed",
        "72 games",
    ]);
}

#[test]
fn a_syntax_error_in_a_script_language_is_a_build_forfeit() {
    needs!("sandbox", "python3", "node", "javac");
    let desk = Desk::new();
    desk.write("all/a.py", "def (:").write("all/b.js", "let = = 1").write("all/c.java", "class {");
    let (ran, contestants) = contest(&desk);
    assert!(contestants.iter().all(|who| who["failure"].is_string()));
    ran.says(&["a.py\", line 1: SyntaxError", "b.js:1", "c.java:1: error"]);
}

#[test]
fn any_name_works_lines_up_and_stays_text() {
    needs!("sandbox");
    let desk = Desk::new();
    for name in [
        &b"-rf"[..],
        b"<b>x",
        b"=1+1",
        b"a \"b\" 'c'",
        b"bell\x07",
        "\u{97E9} \u{6885}".as_bytes(),
        b"\xC0\xEE\xC0\xD7",
    ] {
        desk.write(std::path::Path::new("all").join(OsStr::from_bytes(name)).join("game"), SMALLEST_SH);
    }
    let (ran, _) = all_build(&desk, "-rf <b>x =1+1 a \"b\" 'c' bell\x07 李雷 韩 梅");
    let width = |line: &str| line.chars().map(|c| if c > '\u{2E80}' { 2 } else { 1 }).sum::<usize>();
    let widths: std::collections::HashSet<usize> = ran.stdout.lines().skip(3).map(width).collect();
    assert_eq!(widths.len(), 1, "{}", ran.stdout);
    assert!(desk.read("results/all/standings.csv").contains(",'=1+1,"));
    for game in desk.games("results/all") {
        assert!(
            game["id"].as_str().unwrap().chars().all(|c| c.is_alphanumeric() || "._-~".contains(c))
                && !game["id"].as_str().unwrap().starts_with('-')
        );
    }
}

#[test]
fn one_name_twice_is_refused_in_a_folder_and_told_apart_on_the_command_line() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("all/ada.py", "").write("all/ada/game", SMALLEST_SH).write("old/game", SMALLEST_SH);
    desk.referee(&["run", "all"]).expect(2).says(&["all/ada and all/ada.py"]);
    desk.referee(&["run", "all/ada/game", "old/game"]).expect(0).says(&["ada/game", "old/game"]);
}

#[test]
fn a_missing_compiler_stops_the_run_and_names_the_package() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("all/ada.pas", "begin end.").write("all/bo.pp", "begin end.");
    Ran::of(desk.command(&["run", "all"]).env("PATH", "/nonexistent"))
        .expect(3)
        .says(&["ada, bo", "fp-compiler"]);
    assert!(!desk.path("results/all").exists());
}

#[test]
fn results_among_the_entries_are_no_contestant() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("ada", SMALLEST_SH).write("bo", SMALLEST_SH);
    for flags in [&[][..], &[], &["--out", "other"], &[]] {
        assert_eq!(desk.referee(&[&["run", ".", "--json"], flags].concat()).expect(0).json()["games"], 2);
    }
}

#[test]
fn a_build_is_cached_by_content_and_by_its_command() {
    needs!("sandbox", "sh");
    let desk = Desk::new();
    let log = |source: &str, word: &str| {
        desk.write("all/ada.sh2", source).write("all/bo", SMALLEST_SH);
        let row = format!(
            "extensions = ['sh2']\nbuild = ['sh', '-c', 'echo {word} $$']\nrun = ['sh', '{{source}}']"
        );
        desk.write("cup.toml", format!("submissions = 'all'\n[languages.shell]\n{row}"))
            .referee(&["run", "cup.toml"])
            .expect(0);
        desk.assert_no_forfeits("results/cup");
        desk.read("results/cup/builds/ada.log")
    };
    let first = log(SMALLEST_SH, "one");
    assert_eq!(log(SMALLEST_SH, "one"), first);
    assert_ne!(log(&format!("{SMALLEST_SH}\n"), "one"), first);
    assert!(log(SMALLEST_SH, "two").starts_with("two"));
}

#[test]
fn no_text_in_a_submission_stops_the_tournament_or_hides_its_program() {
    needs!("sandbox", "javac", "python3");
    let desk = Desk::new();
    desk.write("all/a.java", "a.java: should be declared in a file named a\0.java\n");
    desk.write("all/b", "#!/bin/sh -e\0\necho 5 > game.out\n");
    desk.write("all/c/bot.py", "open('game.out', 'w').write('5')").write("all/c/venv/lib/pip/main.py", "");
    let builds: Vec<bool> =
        contest(&desk).1.iter().map(|who| who.get("failure").unwrap().is_null()).collect();
    assert_eq!(builds, [false, true, true]);
}

#[test]
fn a_loose_hand_in_that_cannot_play_forfeits_and_the_organizers_files_are_skipped() {
    needs!("sandbox");
    let desk = Desk::new();
    for file in
        ["ada.hs", "ada.exe", "bo.exe", "cy.cpp.txt", "Dunn, Di.pdf", "105.md", "task.pdf", "README.md"]
    {
        desk.write(format!("all/{file}"), "junk");
    }
    desk.write("all/class.csv", "id,name\n104,Di Dunn\n105,Ed Elm");
    assert_eq!(desk.dry_run_all("").names(), ["ada", "bo", "cy"]);
    let listed = desk.dry_run_all("roster = 'all/class.csv'");
    assert_eq!(listed.names(), ["105", "Dunn, Di", "ada", "bo", "cy"]);
    listed.does_not_build("bo", "a Windows program").does_not_build("cy", "rename it to cy.cpp");
    listed.does_not_build("Dunn, Di", "it has only Dunn, Di.pdf");
}

#[test]
fn an_entry_is_not_taken_for_results_by_the_names_of_its_files() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all("all/ada/bot", &[("game", SMALLEST_SH), ("games.jsonl", "")]);
    desk.write_all("all/bo", &[("game", SMALLEST_SH), ("games.jsonl", "{}"), ("tournament.json", "{}")]);
    all_build(&desk, "ada bo");
}
