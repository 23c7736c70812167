use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

const PLACE: &str = "11 2\n0\n0\n0\n";

/// Runs a bot's executable with `input` as both `game.in` and standard input. Also gives its `game.out`.
fn run(name: &str, input: &str, environment: &[(&str, &str)]) -> (Output, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let game_in = folder.path().join("game.in");
    fs::write(&game_in, input).unwrap();
    let output = Command::new(Path::new(env!("CARGO_BIN_EXE_random")).with_file_name(name))
        .env_clear()
        .envs(environment.iter().copied())
        .current_dir(&folder)
        .stdin(File::open(game_in).unwrap())
        .output()
        .unwrap();
    (output, fs::read_to_string(folder.path().join("game.out")).ok())
}

#[test]
fn each_bot_has_an_executable_that_tells_the_game_from_its_input() {
    for bot in referee_bots::ALL {
        for rules in [referee_games::pick15::GAME, "planes".parse().unwrap()] {
            let input = rules.start().input();
            let (output, reply) = run(bot.name, &input, &[("REFEREE_SEED", "42")]);
            assert_eq!(reply, bot.reply(rules, &input, 42).ok(), "{} in {rules}", bot.name);
            assert_eq!(output.status.success(), bot.plays(rules));
        }
    }
}

#[test]
fn in_stdio_mode_the_move_goes_to_standard_output() {
    let (output, reply) =
        run("minimax", "1 6 7\n2 3 5\n", &[("REFEREE_IO", "stdio"), ("REFEREE_GAME", "pick15")]);
    assert_eq!((output.stdout, reply), (b"8\n".to_vec(), None));
}

#[test]
fn without_a_seed_placements_differ_from_run_to_run() {
    let placements: HashSet<String> = (0..5).map(|_| run("random", PLACE, &[]).1.unwrap()).collect();
    assert!(placements.len() > 1);
}

#[test]
fn bad_input_fails_with_one_line_that_says_why() {
    let cases = [
        ("5\n5\n", ("REFEREE_IO", "files"), "not a position of pick15"),
        (PLACE, ("REFEREE_GAME", "planes"), "not a position of planes-7x1"),
        (PLACE, ("REFEREE_GAME", "chess"), "REFEREE_GAME: unknown game"),
        (PLACE, ("REFEREE_SEED", "-1"), "REFEREE_SEED is \"-1\""),
    ];
    for (input, variable, reason) in cases {
        let (output, reply) = run("random", input, &[variable]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), reply, message.lines().count()), (Some(1), None, 1));
        assert!(message.contains(reason), "{message}");
    }
}
