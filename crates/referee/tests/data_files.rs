//! A bot finds its data by a relative path, and gains neither room nor memory by it.

use crate::common::{Desk, row};

/// A Python bot that opens with 5 if `statements` raise nothing.
fn bot(statements: &str) -> String {
    format!(
        "import os\n{statements}\ntaken = open('game.in').read()\nopen('game.out', 'w').write(next(n for n in '512346789' if n not in taken))"
    )
}

fn large() -> String {
    "5".repeat(65 << 10)
}

#[test]
fn data_is_found_from_the_project_and_from_beside_the_program() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let reads = "assert [open(p).read()[0] for p in ['data/book.bin', 'top.txt', 'n.txt', 'src/n.txt', 'book.md', 'many/70']] == list('555555')
assert sorted(os.listdir()) == ['book.md', 'data', 'game.in', 'many', 'n.txt', 'src', 'top.txt'], os.listdir()";
    desk.write_all(
        "all/ada",
        &[
            ("src/main.py", &bot(reads)),
            ("data/book.bin", &large()),
            ("top.txt", "5"),
            ("src/n.txt", "5"),
            ("n.txt", "6"),
        ],
    );
    desk.write_all(
        "all/ada",
        &[("book.md", "5"), ("README.md", ""), ("Makefile", ""), ("venv/pyvenv.cfg", "")],
    );
    (0..=70).for_each(|number| _ = desk.write(format!("all/ada/many/{number}"), "5"));
    desk.write_all(
        "all/script",
        &[("game", "#!/bin/sh\nread -r n < n.txt; echo $n > game.out"), ("n.txt", "5")],
    );
    desk.dry_run_all("").all_take_five();
    desk.dry_run(&["cup.toml", "--no-sandbox"]).all_take_five();
}

#[test]
fn small_files_may_be_overwritten_large_ones_not_and_no_change_outlasts_the_move() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let changes =
        "assert open('small.txt').read() == 'old' and open('large.bin').read(1) == '5' and open('gone.txt')
open('small.txt', 'w').write('new'); os.remove('gone.txt')
try: open('large.bin', 'r+').write('6'); print('written')
except PermissionError: pass
taken = open('game.in').read()
open('game.out', 'w').write(next(n for n in '123456789' if n not in taken))";
    desk.write_all(
        "ada",
        &[
            ("game.py", &format!("import os\n{changes}")),
            ("small.txt", "old"),
            ("gone.txt", ""),
            ("large.bin", &large()),
        ],
    );
    desk.write("position", "\n\n")
        .referee(&["check", "ada", "--input", "position"])
        .expect(0)
        .says(&["standard output: nothing"]);
    for flags in [&[][..], &["--no-sandbox"]] {
        desk.referee(&[&["duel", "ada", "builtin:random", "--pairs", "1", "--time", "5s"], flags].concat())
            .expect(0);
    }
}

#[test]
fn a_left_move_never_shows_and_a_left_log_stops_no_bot() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let left = [("game.in", "1\n2\n"), ("game.out", "5"), ("GAME.OUT", "5")];
    let looks = "assert open('game.in').read() == '\\n\\n' and os.listdir() == ['game.in']";
    desk.write_all("all/fresh", &left).write("all/fresh/game.py", bot(looks));
    desk.write_all("all/silent", &left).write("all/silent/game.py", "pass").write("all/silent/book.txt", "");
    let beside = "open(os.path.join(os.path.dirname(__file__), 'game.in'))";
    desk.write_all("all/beside", &left).write("all/beside/game.py", bot(beside));
    let logs = "for name in ['small', 'log']: open(name + '.txt', 'w').write('x')\nopen('seen.dat', 'wb')";
    desk.write_all(
        "all/logs",
        &[("game.py", &bot(logs)), ("small.txt", "x"), ("log.txt", &large()), ("seen.dat", &large())],
    );
    desk.write_all(
        "all/rewrites",
        &[("game.py", &bot("open('book.bin')\nopen('book.bin', 'w')")), ("book.bin", &large())],
    );
    let listed = desk.dry_run_all("");
    listed
        .opens("fresh", "game.py", "5")
        .opens("logs", "game.py", "5")
        .forfeits("silent", "wrote no game.out");
    listed.forfeits("beside", "in the working directory").forfeits("rewrites", "book.bin is read-only");
}

#[test]
fn data_takes_no_room_from_a_bot_and_gives_it_none() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let fills = |spare: i32| {
        format!("open('full', 'wb').write(bytes((16 << 20) - {spare})); open('more', 'w').write('x' * 99)")
    };
    let makes = |count: u32| format!("for n in range({count}): open(f'made{{n}}', 'w').close()");
    let removes = "for n in range(16): os.remove(f'data/{n}')";
    let bots = [
        ("bytes-fit", fills(100)),
        ("files-fit", makes(255)),
        ("bytes-over", format!("{removes}\n{}", fills(99))),
        ("files-over", format!("{removes}\n{}", makes(256))),
        ("grown", format!("open('data/0', 'a').write('x')\n{}", fills(200))),
    ];
    for (name, statements) in bots {
        desk.write(format!("all/{name}/game.py"), bot(&statements));
        (0..16).for_each(|number| _ = desk.write(format!("all/{name}/data/{number}"), "5".repeat(60 << 10)));
    }
    let listed = desk.dry_run_all("");
    listed.opens("bytes-fit", "game.py", "5").opens("files-fit", "game.py", "5");
    listed
        .forfeits("bytes-over", "more than 16 MiB")
        .forfeits("files-over", "more than 256 files")
        .forfeits("grown", "more than 16 MiB");
}

#[test]
fn a_bot_that_plays_only_without_its_data_gets_none_and_the_results_say_so() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let plays = "taken = open(source).read()\nopen('game.out', 'w').write(next(n for n in '512346789' if n not in taken))";
    let with = |first: &str| format!("import os\nsource = 'game.in'\n{first}\n{plays}");
    desk.write_all(
        "all/local",
        &[("game.py", &with("if os.path.exists('input.txt'): source = 'input.txt'")), ("input.txt", "")],
    );
    desk.write_all(
        "all/appends",
        &[("game.py", &with("NAME = 'history.txt'\nopen(NAME, 'a')")), ("history.txt", &large())],
    );
    desk.write_all("all/mkdir", &[("game.py", &with("os.mkdir('old')")), ("old/1.txt", "")]);
    desk.write_all(
        "all/logs",
        &[
            ("game.py", &with("open('book')\nopen('log.txt', 'w')")),
            ("book", &large()),
            ("log.txt", &large()),
        ],
    );
    let merged = with("open('output_layer.bin'); open('data/top'); open('data/near')");
    desk.write_all(
        "all/reads",
        &[("src/game.py", &merged), ("output_layer.bin", &large()), ("data/top", ""), ("src/data/near", "")],
    );
    desk.write_all("all/windows", &[("game.py", &with("open('Data\\\\Book.txt')")), ("data/book.txt", "")]);
    let listed = desk.dry_run_all("");
    listed
        .notes("local", "only without its data files")
        .notes("logs", "seems to write")
        .forfeits("windows", "letter case matters");
    let standings = desk.referee(&["run", "cup.toml", "--json", "--time", "5s"]).expect(0).json();
    for name in ["local", "appends", "mkdir", "logs", "reads"] {
        assert_eq!(row(&standings, name)["forfeits"], serde_json::json!({}), "{name}");
    }
    desk.referee(&["replay", "results/cup", "local.mkdir.r1m1g1", "--rerun"]).expect(0);
}
