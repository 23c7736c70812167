//! `[files]`: other names for a move's files, and files that last until the game ends.

use referee_record::{ForfeitKind, GameRecord};

use crate::common::{Desk, SMALLEST_SH};

const KEEP: &str = "[files]\nkeep = true\n";
/// Adds a mark to `count`, and prints the marks.
const COUNTS: &str =
    "marks=; [ -f count ] && read -r marks < count\necho x$marks > count; echo x$marks >&2\n";

/// A script that does this before each move.
fn bot(before: &str) -> String {
    SMALLEST_SH.replace("#!/bin/sh\n", &format!("#!/bin/sh\n{before}"))
}

/// What each move of this contestant printed, game by game.
fn printed(games: &[GameRecord], name: &str) -> Vec<Vec<String>> {
    let own_games = games.iter().filter(|game| game.names().contains(&name));
    let of_game = |game: &GameRecord| {
        Vec::from_iter(
            game.moves.iter().filter(|played| played.by == name).map(|played| played.stderr.trim().into()),
        )
    };
    own_games.map(of_game).collect()
}

#[track_caller]
fn assert_counts_from_one(games: &[GameRecord], name: &str) {
    let all = printed(games, name);
    assert!(!all.is_empty() && all.iter().all(|marks| marks.len() >= 3), "{all:?}");
    for marks in all {
        assert_eq!(marks, Vec::from_iter((1..=marks.len()).map(|count| "x".repeat(count))));
    }
}

#[test]
fn the_files_may_have_other_names_which_submitted_copies_do_not_disturb() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let player = "taken = open('输入.txt').read()\nopen('output.txt', 'w').write(min(set('123456789') - set(taken)))\n";
    let left = [("player.py", player), ("host.py", "print(1)"), ("输入.txt", "1 2 3"), ("OUTPUT.TXT", "9")];
    desk.write_all("class/ada", &left).write("class/bo", SMALLEST_SH.replace("game.in", "输入.txt"));
    let cup = "submissions = 'class'\n[house]\nweak = 'builtin:random'\n[files]\ninput = '输入.txt'\noutput = 'output.txt'\n";
    desk.write("cup.toml", cup).typed("run cup.toml --out out").expect(0).says(&[
        "player.py is the program, not host.py: only it uses 输入.txt",
        "wrote game.out; the file must be output.txt",
    ]);
    assert!(desk.records("out").iter().flat_map(|game| &game.forfeits).all(|forfeit| forfeit.by == "bo"));
    desk.typed("replay out ada.weak.r1m1g1 --move 1").expect(0).says(&["输入.txt:", "output.txt:"]);

    desk.write("cup.toml", format!("{cup}keep = true")).typed("run cup.toml --out out").expect(2);
    for (keys, message) in [
        ("input = '../x'", "is not a plain file name"),
        ("output = '..'", "is not a plain file name"),
        ("output = ''", "is not a plain file name"),
        ("output = 'GAME.IN'", "two different files"),
    ] {
        desk.write("cup.toml", format!("submissions = 'class'\n[files]\n{keys}"));
        desk.typed("run cup.toml").expect(2).says(&["line 2: files: ", message]);
    }
}

#[test]
fn kept_files_last_for_one_game_and_reach_no_other_game_seat_or_worker() {
    needs!("sandbox");
    let desk = Desk::new();
    // Each leaves a file of its own, and fails on finding any other, or its last move's output.
    for name in ["ada", "bo", "cy"] {
        let check = format!(
            "for file in * .[!.]*; do case $file in game.in|count|{name}|'.[!.]*') ;; *) exit 1;; esac; done\n"
        );
        desk.write(format!("class/{name}"), bot(&format!("{check}: > {name}\n{COUNTS}")));
    }
    desk.write("cup.toml", format!("submissions = 'class'\nrounds = 3\nbest_of = 3\n{KEEP}"));
    for jobs in ["1", "3"] {
        desk.referee(&["run", "cup.toml", "--jobs", jobs, "--out", jobs]).expect(0);
        desk.assert_no_forfeits(jobs);
        ["ada", "bo", "cy"].iter().for_each(|name| assert_counts_from_one(&desk.records(jobs), name));
    }
    desk.typed("verify 1").expect(0);
    desk.typed("replay 1 ada.bo.r1m1g1 --rerun").expect(0);
    desk.typed("replay 1 ada.bo.r1m1g1 --move 5").expect(0).says(&["xxx"]);
    desk.write("fails", "#!/bin/sh\nexit 1\n")
        .typed("replay 1 ada.bo.r1m1g1 --move 5 --with fails")
        .says(&["that run is shown in place of this move"]);
    desk.typed("check class/ada --config cup.toml --games 2").expect(0).says(&["2 games against itself"]);
}

#[test]
fn a_saved_forfeit_is_run_again_after_the_moves_before_it() {
    needs!("sandbox", "bash");
    let desk = Desk::new();
    desk.write("ada", bot(&format!("{COUNTS}[ x$marks = xxx ] && exit 7\n"))).write("cup.toml", KEEP);
    let ran = desk.typed("check ada --config cup.toml --games 1").expect(1);
    let command = ran.stdout.lines().find(|line| line.contains("--input")).unwrap();
    desk.paste(command).expect(1).says(&["exited with status 7"]);
}

#[test]
fn the_bounds_hold_over_a_whole_game() {
    needs!("sandbox", "python3");
    let plays =
        "taken = open('game.in').read()\nopen('game.out', 'w').write(min(set('123456789') - set(taken)))\n";
    let desk = Desk::new();
    let hoards = [
        ("bytes", "with open('hoard', 'ab') as hoard: hoard.write(bytes(6 << 20))"),
        ("files", "import os, tempfile\nfor _ in range(100): os.close(tempfile.mkstemp(dir='.')[0])"),
        ("folders", "import tempfile\nfor _ in range(100): tempfile.mkdtemp(dir='.')"),
        ("within", "with open('hoard', 'wb') as hoard: hoard.write(bytes(15 << 20))"),
    ];
    for (name, hoard) in hoards {
        desk.write(format!("class/{name}.py"), format!("{hoard}\n{plays}"));
    }
    let cup = format!("submissions = 'class'\nschedule = 'gauntlet'\n[house]\nsmallest = 'house'\n{KEEP}");
    desk.write("house", SMALLEST_SH)
        .write("cup.toml", cup)
        .typed("run cup.toml --out out --jobs 1")
        .expect(0);
    let games = desk.records("out");
    assert_eq!(games.len(), 8);
    for game in games {
        let name = game.names().into_iter().find(|name| *name != "smallest").unwrap();
        let own_moves = game.moves.iter().filter(|played| played.by == name).count();
        match name {
            "within" => assert!(game.forfeits.is_empty(), "{}", game.forfeits[0].detail),
            _ => assert_eq!((own_moves, game.forfeit_kind(name)), (2, Some(ForfeitKind::Memory)), "{name}"),
        }
        // Its opponent's measure does not grow with them.
        assert!(
            game.moves
                .iter()
                .filter(|played| played.by == "smallest")
                .all(|played| played.memory_kib < 10 << 10)
        );
    }
}

#[test]
fn nothing_but_plain_files_and_folders_is_kept_and_no_link_is_followed() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let secret = desk.write("secret", "the organizer's").path("secret");
    let source = format!(
        r#"import contextlib, os, sys
print(sorted(os.listdir()), os.path.exists('large') and open('large').read(3), file=sys.stderr)
if not os.path.exists('notes'):
    os.makedirs('notes/deep')
    open('notes/deep/note', 'w').close()
    for make in (lambda: os.symlink({secret:?}, 'link'), lambda: os.mkfifo('pipe')):
        with contextlib.suppress(OSError):
            make()
    os.remove('large')
    with open('large', 'w') as large:
        large.write('new')
    for _ in range(30):
        os.mkdir('d' * 200)
        os.chdir('d' * 200)
    os.chdir('../' * 30)
assert os.path.exists('notes/deep/note')
taken = open('game.in').read()
open('game.out', 'w').write(min(set('123456789') - set(taken)))
"#
    );
    desk.write("ada/game.py", source).write("ada/large", "old".repeat(50_000));
    desk.write("cup.toml", format!("[bots]\nada = 'ada'\nbo = 'builtin:largest-number'\n{KEEP}"));
    desk.typed("run cup.toml --out out").expect(0);
    desk.assert_no_forfeits("out");
    for moves in printed(&desk.records("out"), "ada") {
        assert_eq!(moves[0], "['game.in', 'large'] old");
        assert_eq!(moves[1], format!("['{}', 'game.in', 'large', 'notes'] new", "d".repeat(200)));
    }
}

#[test]
fn a_leftover_counter_is_left_out_but_a_file_that_the_bot_needs_is_not() {
    needs!("sandbox");
    let desk = Desk::new();
    let needs_its_book = "read -r word < book || exit 1\necho $word > book\n";
    desk.write_all(
        "ada",
        &[("count", "xxxxx\n"), ("book", "open\n"), ("game", &bot(&format!("{needs_its_book}{COUNTS}")))],
    );
    // This one cannot play without its counter, which changes in place within a move.
    desk.write_all("bo", &[("count", "\n"), ("game", &bot(&format!("[ -f count ] || exit 1\n{COUNTS}")))]);
    desk.write("cup.toml", format!("[bots]\nada = 'ada'\nbo = 'bo'\n{KEEP}"));
    for _ in ["the first run", "the run that continues it"] {
        let ran =
            desk.typed("run cup.toml --out out").expect(0).says(&["ada: count is left out of each game"]);
        assert_eq!(ran.stderr.matches("left out").count(), 1);
    }
    let games = desk.records("out");
    assert_eq!(games.len(), 2);
    assert_counts_from_one(&games, "ada");
    assert_counts_from_one(&games, "bo");
    assert!(!desk.typed("replay out ada.bo.r1m1g1 --move 1").expect(0).stdout.contains("xx"));
}

#[test]
fn what_a_bot_has_learned_is_no_leftover_but_a_counter_in_a_folder_is() {
    needs!("sandbox");
    let desk = Desk::new();
    let loads = "known=nothing; [ -f table ] && read -r known < table\necho $known >&2\n";
    let learns = bot(&format!("{loads}echo $known >> table\n"));
    desk.write_all("class/ada", &[("table", &"trained\n".repeat(100)), ("game", &learns)]);
    let saves = bot(&format!("{loads}echo $known > table\n"));
    desk.write_all("class/bo", &[("table", "trained\n"), ("game", &saves)]);
    let counts = bot(&COUNTS.replace("count", "notes/count"));
    desk.write_all("class/cy", &[("notes/count", "xxxxx\n"), ("game", &counts)]);
    // A large file is left out only if it makes the bot fail.
    let fails = bot(&format!("{loads}[ $known = old ] && exit 1\necho $known > table\n"));
    desk.write_all("class/di", &[("table", &"old\n".repeat(100)), ("game", &fails)]);
    desk.write("cup.toml", format!("submissions = 'class'\n{KEEP}"))
        .typed("run cup.toml --out out")
        .expect(0);
    desk.assert_no_forfeits("out");
    let games = desk.records("out");
    for (name, known) in [("ada", "trained"), ("bo", "trained"), ("di", "nothing")] {
        assert!(printed(&games, name).concat().iter().all(|line| line == known), "{name}");
    }
    assert_counts_from_one(&games, "cy");
}

#[test]
fn a_bot_that_writes_beside_its_source_is_told_where_to_write() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write(
        "ada.py",
        "import os\nopen(os.path.join(os.path.dirname(os.path.abspath(__file__)), 'count'), 'w')\n",
    );
    desk.write("cup.toml", KEEP)
        .typed("check ada.py --config cup.toml")
        .expect(1)
        .says(&["write files in the working directory"]);
}

#[test]
fn without_keep_the_dry_run_names_a_bot_that_reads_back_what_it_writes() {
    needs!("sandbox", "python3");
    let plays =
        "taken = open('game.in').read()\nopen('game.out', 'w').write(min(set('123456789') - set(taken)))\n";
    let desk = Desk::new();
    desk.write("class/ada", bot(COUNTS));
    desk.write(
        "class/bo.py",
        format!(
            "import os\nwrite_path = 'step.txt'\nos.path.exists(write_path)\nopen(write_path, 'w')\n{plays}"
        ),
    );
    desk.write("class/cy.py", format!("open('thoughts.txt', 'w')\n{plays}"));
    let in_a_folder = format!("n = open('state/n').read(); open('state/n', 'w').write(n + 'x')\n{plays}");
    desk.write_all("class/di", &[("game.py", &in_a_folder), ("state/n", "")]);
    let ran = desk.typed("run class --dry-run").expect(0);
    let ran = ran.says(&[
        "ada: it writes and seems to read back count",
        "bo: it writes and seems to read back step.txt",
        "di: it writes and seems to read back state/n",
    ]);
    assert!(!ran.stdout.contains("thoughts"), "{}", ran.stdout);
    desk.write("cup.toml", format!("submissions = 'class'\n{KEEP}"));
    assert!(!desk.typed("run cup.toml --dry-run").expect(0).stdout.contains("read back"));
}
