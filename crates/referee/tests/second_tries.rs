//! Sources that fail as given, and build as they did on their authors' machines.

mod common;

use common::Desk;

/// A C or C++ program whose `main` runs `statements`, and takes the number `n`.
fn program(before: &str, statements: &str) -> String {
    format!(
        "#include <stdio.h>\n{before}\nint main(void) {{\n  int n = 5;\n  {statements}\n  \
         fprintf(fopen(\"game.out\", \"w\"), \"%d\", n);\n  return 0;\n}}\n"
    )
}

/// Each source is built with this note, and none of them under `strict`.
#[track_caller]
fn need_second_tries(desk: &Desk, sources: &[(&str, String, &str)], settings: &str) {
    sources.iter().for_each(|(file, source, _)| _ = desk.write(format!("all/{file}"), source));
    let (usual, strict) =
        (desk.dry_run_all(settings), desk.dry_run_all(&format!("build.strict = true\n{settings}")));
    usual.all_take_five();
    for (file, _, note) in sources {
        let name = file.split(['.', '/']).next().unwrap();
        usual.notes(name, note);
        assert_eq!(strict.of(name)["builds"], false, "{name}");
    }
}

#[test]
fn another_standard_or_language_is_tried() {
    needs!("sandbox", "gcc", "g++");
    let sources = [
        ("twenty.cpp", program("#include <bit>", "n = std::popcount(31u);"), "C++20"),
        ("twenty-three.cpp", program("#include <bit>", "n = std::byteswap(0x05000000);"), "C++23"),
        (
            "data.cpp",
            program("#include <iterator>\nusing namespace std;\nint data = 5;", "n = data;"),
            "C++14",
        ),
        (
            "next.cpp",
            program("#include <iterator>\nusing namespace std;\nint next[1] = {5};", "n = next[0];"),
            "C++98",
        ),
        ("classes.c", program("class Five { public: int n = 5; };", "n = Five().n;"), "as C++"),
    ];
    need_second_tries(&Desk::new(), &sources, "");
}

#[test]
fn what_older_compilers_took_is_taken_even_under_the_organizers_own_row() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    desk.write("all/common/other.c", "int shared;\nint five(void) { return 5; }");
    let sources = [
        ("untyped.c", program("five() { return atoi(\"5\"); }", "n = five();"), "before gcc 14"),
        ("cstdint.cpp", program("", "uint64_t wide = 5; n = wide;"), "<cstdint>"),
        ("common/main.c", program("int shared;\nint five(void);", "n = five();"), "before gcc 10"),
    ];
    // These are errors from gcc 14 on.
    let as_gcc_14 = "[languages.c]\nbuild = ['gcc', '-Werror=implicit-int', '-Werror=implicit-function-declaration', \
        '-o', '{out}/bot', '{source}', '{siblings}']";
    need_second_tries(&desk, &sources, as_gcc_14);
}

#[test]
fn headers_are_found_as_on_windows() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    desk.write("all/case/board.h", "#include \"AI\\Five.H\"").write("all/case/ai/five.h", "#define FIVE 5");
    let sources = [
        ("case/main.c", program("#include \"Board.h\"", "n = FIVE;"), "as on Windows: AI"),
        (
            "bits.cpp",
            program("#include <bits\\stl_algobase.h>\n#include <StdLib.h>", "n = std::max(5, abs(-1));"),
            "StdLib.h",
        ),
    ];
    need_second_tries(&desk, &sources, "");
}

#[test]
fn the_functions_of_windows_have_stand_ins_that_work() {
    needs!("sandbox", "gcc", "g++");
    let clock =
        "DWORD before = GetTickCount(); Sleep(30); n = GetTickCount() - before >= 29 ? 5 : 6; getch();";
    let checked = "FILE *in; char word[8], letter, copy[8]; if (fopen_s(&in, \"game.in\", \"r\") || !fopen_s(&in, \"none\", \"r\")) return 1;
        if (sscanf_s(\"ab 100% c 3\", \"%s %*d%% %c %d\", word, 8u, &letter, 1u, &n) != 3) return 2;
        strcpy_s(copy, 8, word); sprintf_s(word, 8, \"%d\", n); n = (word[0] - '0') + strlen(copy) * (letter == 'c');";
    let itoa = "char text[9]; n = itoa(-15, text, 10)[2] - '0'; n += itoa(10, text, 16)[0] - 'a';";
    let sources = [
        ("clock-c.c", program("#include <conio.h>\n#include <Windows.h>", clock), "headers of Windows"),
        ("clock.cpp", program("#include <conio.h>\n#include <windows.h>", clock), "headers of Windows"),
        ("checked-c.c", program("#include <string.h>", checked), "scanf_s"),
        (
            "checked.cpp",
            program("#include <string.h>", &format!("{checked} strcat_s(copy, \"x\");")),
            "scanf_s",
        ),
        ("itoa-c.c", program("", itoa), "itoa"),
        (
            "gets.cpp",
            program("", "char line[9]; freopen(\"game.in\", \"r\", stdin); n += !gets(line) || line[0];"),
            "gets",
        ),
    ];
    need_second_tries(&Desk::new(), &sources, "");
}

#[test]
fn several_tries_are_made_together_and_only_those_needed_are_noted() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    let all = program(
        "#include <conio.h>\n#include <bit>\n#include \"Five.h\"",
        "char t[9]; itoa(FIVE, t, 2); n = std::popcount(31u);",
    );
    desk.write("all/ada/five.h", "#define FIVE 5").write("all/ada/bot.c", all.replace('\n', "\r\n"));
    desk.write("all/pasted.cpp", program("#include <conio.h>", "\u{A0}"));
    desk.write(
        "all/typo.cpp",
        program("#include <conio.h>\n#include <bit>", "n = std::popcount(31u) + typo;"),
    );
    let listed = desk.dry_run_all("");
    listed
        .opens("ada", "bot.c", "5")
        .opens("pasted", "pasted.cpp", "5")
        .notes("pasted", "cleaned")
        .does_not_build("typo", "typo’ was not");
    let notes = listed.of("ada")["notes"].as_array().unwrap();
    assert_eq!(notes.len(), 5, "{notes:?}");

    desk.referee(&["run", "cup.toml"]).expect(0).says(&["ada: built as C++20"]);
    assert!(desk.read("results/cup/tournament.json").contains("built as C++20"));
    assert!(desk.read("results/cup/builds/ada.log").contains("-std=gnu++2a"));
}

#[test]
fn pascal_is_tried_as_object_pascal_and_as_delphi() {
    needs!("sandbox", "fpc");
    let pascal = |before: &str, five: &str| {
        format!(
            "{before}\nfunction five: Integer; begin Result := 5 end;\nvar f: TextFile;\n\
             begin AssignFile(f, 'game.out'); Rewrite(f); {five} CloseFile(f) end."
        )
    };
    let sources = [
        ("object.pas", pascal("", "Writeln(f, five);"), "Object Pascal"),
        ("delphi.pas", pascal("var g: function: Integer;", "g := five; Writeln(f, g());"), "Delphi"),
    ];
    need_second_tries(&Desk::new(), &sources, "");
}

#[test]
fn a_rerun_is_as_strict_as_its_run() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    desk.write("all/ada.c", program("#include <conio.h>", "")).dry_run_all("build.strict = true");
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["2 build"]);
    desk.referee(&["replay", "results/cup", "ada.zz.r1m1g1", "--rerun"]).expect(0);
    desk.dry_run_all("");
    desk.referee(&["run", "cup.toml"]).expect(0).says(&["ada has changed"]);
}
