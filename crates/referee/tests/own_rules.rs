//! Where `check`, `duel` and `play` take their rules from: `--config`, and a folder that `new` made.

use crate::common::{Desk, SMALLEST_SH};

#[test]
fn a_tournament_file_gives_its_game_limits_languages_and_names_without_its_contestants() {
    needs!("sandbox", "bash");
    let desk = Desk::new();
    let file = "game = 'planes-8x2'\nsubmissions = 'absent'\nroster = 'absent.csv'\nbest_of = 9\n\
        [limits]\ntime = '3s'\n[languages.shell]\nextensions = ['shl']\nrun = ['sh', '{source}']\n\
        [bots]\nlost = 'absent.c'\n[house]\nboss = 'builtin:plane-hunter'";
    desk.write("course/cup.toml", file).write("a.shl", "echo $REFEREE_GAME $REFEREE_TIME_MS >&2; exit 1");
    let report = desk.typed("duel a.shl boss --config course/cup.toml --pairs 1 --json").expect(1).json();
    assert_eq!(report["games"]["losses"], 2);
    let command = report["incidents"][0]["command"].as_str().unwrap();
    desk.paste(command).expect(1).says(&["planes-8x2 3000"]);
    desk.paste(&format!("{command} --time 2s")).expect(1).says(&["planes-8x2 2000"]);

    desk.typed("check lost --config course/cup.toml").expect(2).says(&["cup.toml, line 11", "absent.c"]);
    desk.typed("check bos --config course/cup.toml").expect(2).says(&["bots are boss, lost"]);
    desk.typed("check --config course/cup.toml").expect(2).says(&["name a bot"]);
    desk.typed("play --config course/cup.toml --against boss").says(&["boss", "planes-8x2"]);
    desk.typed("run course/cup.toml").expect(2).says(&["absent"]);
}

#[test]
fn a_tournament_file_gives_its_judge() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("judge.py", include_str!("judges/pick15.py")).write("a.sh", SMALLEST_SH);
    desk.write("cup.toml", "[judge]\nprogram = 'judge.py'\ntitle = 'Fifteen'\n[bots]\nmine = 'a.sh'");
    desk.typed("check mine --config cup.toml --games 1").expect(0).says(&["Check of mine at Fifteen"]);
    desk.typed("duel mine builtin:minimax --config cup.toml --pairs 1").expect(0).says(&["at Fifteen"]);
    desk.typed("duel mine builtin:minimax --config cup.toml --pairs 1 --game pick15")
        .expect(0)
        .says(&["at pick15"]);
    desk.typed("play --config cup.toml --against mine").says(&["Fifteen"]);
    desk.typed("play --config cup.toml --level easy").expect(2).says(&["--level"]);
}

#[test]
fn a_new_folder_remembers_its_game_and_nothing_else_in_it_is_a_setting() {
    needs!("sandbox", "gcc");
    let desk = Desk::new();
    desk.typed("new hunter --lang c --game planes-8x2").expect(0);
    desk.typed("new picker --lang c").expect(0);
    desk.write("hunter/tournament.toml", "game = 'pick15'\n[limits]\ntime = '1ms'");
    desk.typed("check hunter --samples 1 --seeds 1").expect(0).says(&["at planes-8x2", "of 1000 ms"]);
    desk.typed("duel builtin:random hunter --pairs 1").expect(0).says(&["at planes-8x2"]);
    desk.typed("play --against hunter").says(&["planes-8x2"]);
    desk.typed("duel hunter picker")
        .expect(2)
        .says(&["hunter was made for planes-8x2, and picker for pick15"]);
    desk.typed("duel picker builtin:random --game planes --pairs 1").expect(1).says(&["at planes-7x1"]);
    assert_eq!(desk.typed("run hunter builtin:random --json").expect(0).json()["game"], "pick15");
    desk.write("hunter/.referee-game", "draughts")
        .typed("check hunter")
        .expect(2)
        .says(&[".referee-game", "draughts"]);
}
