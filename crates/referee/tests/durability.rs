//! A run that is broken off in any way is resumed by the same command, and loses nothing.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_record::journal::PART_BYTES;
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;

use crate::common::{Desk, Ran, essence, repository};

const RUN: &[&str] = &["run", "cup.toml", "--out", "out"];
const JOURNAL: &str = "out/games.jsonl";

/// Matches of several games between bots that play at random, so that a wrong seed would show.
fn cup(rounds: u32) -> Desk {
    let desk = Desk::new();
    let bots = "ada = 'builtin:random'\nbo = 'builtin:random'\ncy = 'builtin:random'";
    desk.write(
        "cup.toml",
        format!("seed = 7\nbest_of = 5\nrounds = {rounds}\n[limits]\ntime = '10s'\n[bots]\n{bots}"),
    );
    desk
}

fn lines(desk: &Desk) -> usize {
    std::fs::read(desk.path(JOURNAL)).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

/// A run was over before the signal that was meant to stop it.
#[derive(Debug)]
struct EndedFirst;

/// Tries ever longer tournaments, until one is long enough for this machine to be stopped in the middle.
fn with_enough_rounds(test: impl Fn(Desk) -> Result<(), EndedFirst>) {
    assert!([1, 8, 64, 512].into_iter().any(|rounds| test(cup(rounds)).is_ok()), "no signal stopped a run");
}

/// A run in a process group of its own, which is killed if the test fails.
struct Running(Option<Child>);

impl Running {
    /// Returns once the journal has this many lines.
    fn until(desk: &Desk, command: &mut Command, length: usize) -> Running {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn().unwrap();
        while lines(desk) < length && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Running(Some(child))
    }

    /// Signals the whole group, as a terminal does.
    fn stop(mut self, signal: Signal) -> Result<Ran, EndedFirst> {
        let mut child = self.0.take().unwrap();
        if child.try_wait().unwrap().is_none() {
            kill_process_group(Pid::from_child(&child), signal).unwrap();
        }
        let output = child.wait_with_output().unwrap();
        let status = output.status.code().or(output.status.signal().map(|signal| -signal)).unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if status == 0 { Err(EndedFirst) } else { Ok(Ran { status, stdout, stderr }) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

#[track_caller]
fn assert_same_as_unbroken(desk: &Desk, games: &[Value]) {
    desk.referee(&["run", "cup.toml", "--out", "unbroken"]).expect(0);
    assert_eq!(essence(games), essence(&desk.games("unbroken")));
    assert_eq!(desk.read("out/standings.json"), desk.read("unbroken/standings.json"));
    desk.referee(&["verify", "out"]).expect(0);
}

#[test]
fn twenty_kills_some_during_a_rejudge_end_in_the_games_of_an_unbroken_run() {
    with_enough_rounds(|desk| survives_twenty_kills(desk, "bo"));
}

#[test]
fn twenty_kills_do_the_same_under_each_other_schedule() {
    let bots =
        String::from_iter(["ada", "bo", "cy", "di", "ed"].map(|name| format!("{name} = 'builtin:random'\n")));
    for (schedule, house) in [("gauntlet", "[house]\nx = 'builtin:random'"), ("swiss", ""), ("knockout", "")]
    {
        let survives = |best_of: u32| {
            let desk = Desk::new();
            let settings =
                format!("schedule = '{schedule}'\nseed = 7\nbest_of = {best_of}\n[limits]\ntime = '10s'");
            desk.write("cup.toml", format!("{settings}\n[bots]\n{bots}{house}"));
            survives_twenty_kills(desk, "bo").is_ok()
        };
        assert!([21, 161, 1281].into_iter().any(survives), "no signal stopped a run");
    }
}

#[test]
fn twenty_kills_do_the_same_to_the_example_of_four_live_players() {
    needs!("sandbox", "python3", "gcc");
    let example = repository().join("configs");
    let settings = std::fs::read_to_string(example.join("auction.toml")).unwrap();
    let survives = |rounds: u32| {
        let desk = Desk::new();
        referee_common::files::copy_folder(&example.join("auction"), &desk.path("auction")).unwrap();
        desk.write("cup.toml", settings.replace("rounds = 2", &format!("seed = 7\nrounds = {rounds}")));
        survives_twenty_kills(desk, "matcher").is_ok()
    };
    assert!([2, 8, 32].into_iter().any(survives), "no signal stopped a run");
}

fn survives_twenty_kills(desk: Desk, rejudged: &str) -> Result<(), EndedFirst> {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    std::fs::create_dir(desk.path("scratch")).unwrap();
    let mut finish_despite = |kills, arguments: &[&str]| {
        let mut command = desk.command(arguments);
        command.env("REFEREE_SCRATCH", desk.path("scratch"));
        for _ in 0..kills {
            // With no more lines to wait for, the kill falls among the preparations.
            let running = Running::until(&desk, &mut command, lines(&desk) + dice.random_range(0..5));
            std::thread::sleep(Duration::from_micros(dice.random_range(0..15_000)));
            running.stop(Signal::KILL)?.expect(-9);
        }
        Ran::of(&mut command).expect(0);
        Ok(desk.games("out"))
    };
    let before = finish_despite(12, RUN)?;
    let after = finish_despite(8, &[RUN, &["--rejudge", rejudged]].concat())?;

    assert_same_as_unbroken(&desk, &before);
    let of_rejudged =
        before.iter().filter(|game| game["id"].as_str().unwrap().split('.').any(|name| name == rejudged));
    assert_eq!(after[..before.len()], before);
    assert_eq!(essence(&after[before.len()..]), essence(&Vec::from_iter(of_rejudged.cloned())));
    let names = |folder| {
        Vec::from_iter(std::fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().path()))
    };
    assert_eq!(names("out").len(), names("unbroken").len(), "{:?}", names("out"));
    assert!(names("scratch").is_empty(), "{:?}", names("scratch"));
    Ok(())
}

#[test]
fn ctrl_c_and_sigterm_print_the_standings_and_the_way_on_and_cost_no_forfeit() {
    with_enough_rounds(stops_at_a_signal);
}

fn stops_at_a_signal(desk: Desk) -> Result<(), EndedFirst> {
    for signal in [Signal::INT, Signal::TERM] {
        let stopped = Running::until(&desk, &mut desk.command(RUN), lines(&desk) + 3).stop(signal)?;
        if desk.referee(&["standings", "out", "--json"]).json()["complete"] == true {
            return Err(EndedFirst);
        }
        stopped.expect(130).says(&["not finished", "rank", "To resume", "run cup.toml --out out"]);
        assert_eq!(desk.referee(&["standings", "out", "--json"]).json()["games"], lines(&desk));
    }
    desk.referee(RUN).expect(0);
    assert!(desk.games("out").iter().all(|game| game["forfeits"] == Value::Array(Vec::new())));
    assert_same_as_unbroken(&desk, &desk.games("out"));
    Ok(())
}

#[test]
fn a_torn_last_line_is_passed_over_and_its_game_played_again() {
    let desk = cup(1);
    desk.referee(RUN).expect(0);
    let journal = desk.read(JOURNAL);
    let second_line_ends = journal.match_indices('\n').nth(1).unwrap().0;
    desk.write(JOURNAL, &journal[..second_line_ends + 40]);
    assert_eq!(desk.referee(&["standings", "out", "--json"]).expect(0).json()["games"], 2);
    desk.referee(RUN).expect(0);
    assert_same_as_unbroken(&desk, &desk.games("out"));
}

#[test]
fn a_full_disk_stops_the_run_with_whole_lines_and_it_resumes() {
    let desk = cup(2);
    let mut limited = desk.after("ulimit -S -f 12", RUN);
    Ran::of(&mut limited).expect(3).says(&["cannot write out/games.jsonl", "To resume"]);
    assert!(!desk.games("out").is_empty());
    desk.referee(RUN).expect(0);
    assert_same_as_unbroken(&desk, &desk.games("out"));
}

#[test]
fn a_folder_in_use_refuses_a_second_run_but_can_be_read() {
    let desk = cup(100_000);
    let first = Running::until(&desk, &mut desk.command(RUN), 1);
    desk.referee(RUN).expect(2).says(&["in use"]);
    desk.referee(&[RUN, &["--fresh"]].concat()).expect(2).says(&["in use"]);
    desk.referee(&["standings", "out"]).expect(0).says(&["not finished"]);
    desk.referee(&["report", "out"]).expect(0);
    first.stop(Signal::INT).unwrap().expect(130);
}

const READERS: [&[&str]; 5] =
    [RUN, &["standings", "out"], &["verify", "out"], &["report", "out"], &["replay", "out", "ada"]];

#[test]
fn damage_in_the_middle_is_named_by_its_line_and_left_as_it_is() {
    let desk = cup(1);
    desk.referee(RUN).expect(0);
    let mut journal = Vec::from_iter(desk.read(JOURNAL).split_inclusive('\n').map(String::from));
    journal[2].replace_range(10..60, "\0\0\0");
    desk.write(JOURNAL, journal.concat());
    for command in READERS {
        desk.referee(command).expect(2).says(&["games.jsonl, line 3, is damaged"]);
    }
    assert_eq!(desk.read(JOURNAL), journal.concat());

    journal.remove(2);
    desk.write(JOURNAL, journal.concat()).referee(RUN).expect(0);
    assert_same_as_unbroken(&desk, &desk.games("out"));
}

#[test]
fn verify_names_the_first_damaged_line_whichever_worker_finds_one() {
    let desk = cup(1);
    desk.referee(RUN).expect(0);
    let line = desk.read(JOURNAL).split_inclusive('\n').next().unwrap().to_string();
    // The first worker has many games to check before its damage. The second begins with damage.
    let sound = PART_BYTES / line.len() - 1;
    desk.write(JOURNAL, line.repeat(sound) + &"{\n".repeat(PART_BYTES));
    desk.referee(&["verify", "out"]).expect(2).says(&[&format!("line {}, is damaged", sound + 1)]);
}

#[test]
fn a_newer_format_is_refused_with_its_version() {
    let desk = Desk::new();
    desk.write("cup.toml", "[bots]\nada = 'builtin:random'\nbo = 'builtin:random'");
    desk.write("out/tournament.json", r#"{"format": 7}"#).write(JOURNAL, "a line of that format\n");
    for command in READERS {
        desk.referee(command).expect(2).says(&["format 7", "upgrade"]);
    }
    assert_eq!(desk.read(JOURNAL), "a line of that format\n");
}
