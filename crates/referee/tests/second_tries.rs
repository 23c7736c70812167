//! Sources that fail as given, and build as they did on their authors' machines.

use crate::common::Desk;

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
    let usual = desk.dry_run_all(settings);
    let strict = desk.dry_run_all(&format!("build.strict = true\n{settings}"));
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
        (
            "c23.c",
            program(
                "#include <stdlib.h>",
                "bool *yes = calloc(1, sizeof *yes); n -= *yes == true || yes == nullptr;",
            ),
            "C23",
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
fn a_forgotten_standard_header_is_included_and_no_other() {
    needs!("sandbox", "g++");
    let desk = Desk::new();
    // With <cmath>, the name y1 would be taken.
    let sorted = program("using namespace std;\nint y1[2] = {7, 5};", "std::sort(y1, y1 + 2); n = y1[0];");
    let sources = [
        ("memset.cpp", program("", "char five = 0; memset(&five, 5, 1); n = five;"), "<cstring>"),
        ("sort.c++", sorted, "<algorithm>"),
        (
            "stream.cp",
            program("#include <iosfwd>", "std::istringstream text(\"5\"); text >> n;"),
            "<sstream>",
        ),
    ];
    need_second_tries(&desk, &sources, "");
}

#[test]
fn openmp_is_linked_and_its_threads_run() {
    needs!("sandbox", "gcc", "g++");
    let count = "n = 2;\n#pragma omp parallel num_threads(3) reduction(+:n)\nn += omp_get_thread_num();";
    let sources = [
        ("team-c.c", program("#include <omp.h>", count), "OpenMP"),
        ("team.cpp", program("#include <omp.h>", count), "OpenMP"),
    ];
    let desk = Desk::new();
    need_second_tries(&desk, &sources, "");

    desk.write(
        "cup.toml",
        "submissions = 'all'\n[languages.cpp]\nbuild = ['g++', '-nostdinc', '-I.', '{source}']\nknown_good = ''",
    );
    desk.write("all/team.cpp", "#include <omp.h>\nint main() { return omp_get_thread_num(); }");
    desk.referee(&["run", "cup.toml"])
        .expect(3)
        .says(&["team: the compiler's OpenMP library is not installed"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn vector_instructions_are_those_of_this_processor() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    // Only AMD's processors from before 2017 have XOP.
    desk.write("all/xop.c", program("#include <x86intrin.h>", "n = _mm_haddw_epi8(_mm_set1_epi8(n))[0];"));
    desk.write(
        "all/bits.c",
        program("#include <nmmintrin.h>", "volatile int bits = 31; n = _mm_popcnt_u32(bits);"),
    );
    desk.dry_run_all("")
        .opens("bits", "bits.c", "5")
        .notes("bits", "-march=native")
        .does_not_build("xop", "this processor does not have");
}

/// A C program that prints 5, after these lines under `#ifndef ONLINE_JUDGE`.
fn guarded(lines: &str) -> String {
    format!(
        "#include <stdio.h>\n#define TASK \"game\"\nint main(void) {{\n#ifndef ONLINE_JUDGE\n{lines}\n#endif\nputs(\"5\");\n}}\n"
    )
}

#[test]
fn online_judge_is_defined_only_for_a_program_that_needs_it() {
    needs!("sandbox", "gcc");
    let to_game = "freopen(\"game.out\", \"w\", stdout);";
    let to_own_file = "freopen(\"mine.txt\", \"w\", stdout);";
    let desk = Desk::new();
    desk.write("all/header.c", program("#ifndef ONLINE_JUDGE\n#include \"my_debug.h\"\n#endif", ""));
    desk.write("all/game.c", guarded(to_game));
    desk.write("all/task.c", guarded("freopen(TASK \".out\", \"w\", stdout);"));
    desk.write("all/both.c", guarded(&format!("{to_own_file} // not game.out\n#else\n{to_game}")));
    let listed = desk.dry_run_all("");
    listed.all_take_five().notes("header", "ONLINE_JUDGE").notes("both", "ONLINE_JUDGE");

    // The same source is built anew for the other kind of input.
    let desk = Desk::new();
    desk.write("all/game.c", guarded(to_game)).write("all/local.c", guarded(to_own_file));
    desk.dry_run_all("io = 'stdio'").all_take_five();
}

#[test]
fn online_judge_is_defined_for_pascal_too() {
    needs!("sandbox", "fpc");
    let source = "begin {$IFNDEF ONLINE_JUDGE} assign(output, 'FILE'); rewrite(output); {$ENDIF} writeln(5); close(output) end.";
    let desk = Desk::new();
    desk.write("all/ada.pas", source.replace("FILE", "mine.txt")).dry_run_all("io = 'stdio'").all_take_five();
    desk.write("all/ada.pas", source.replace("FILE", "game.out")).dry_run_all("").all_take_five();
}

#[test]
fn a_new_dotnet_console_project_builds_with_mono_or_is_told_why_not() {
    needs!("sandbox", "mcs");
    let desk = Desk::new();
    let program = "// See the template\r\nusing Game;\r\n\r\nvar five = Board.Pick() + Extra.None;\r\n\
        File.WriteAllText(\"game.out\", five.ToString());\r\n\r\nstatic class Extra { public const int None = 0; }\r\n";
    let board =
        "namespace Game;\npublic class Board { public static int Pick() => new List<int> { 5 }.First(); }";
    desk.write("all/ada/Program.cs", format!("\u{FEFF}{program}")).write("all/ada/Board.cs", board);
    desk.write("all/local.cs", "Console.WriteLine(Five());\nint Five() { return 5; }");
    desk.dry_run_all("")
        .opens("ada", "Program.cs", "5")
        .notes("ada", "top-level statements")
        .does_not_build("local", "top-level statements work here only without local functions");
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
