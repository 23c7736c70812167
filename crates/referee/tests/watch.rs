//! `referee run --watch`, and a report that follows a run.

use std::fs::File;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::browser::Browser;
use crate::common::class::of_strength;
use crate::common::{Desk, archives, eventually, row};

struct Watch<'a> {
    desk: &'a Desk,
    child: Child,
    /// Where its messages go.
    log: &'static str,
}

impl<'a> Watch<'a> {
    fn start(desk: &'a Desk, mut command: std::process::Command, log: &'static str) -> Watch<'a> {
        let file = File::create(desk.write(log, "").path(log)).unwrap();
        let child = command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Watch { desk, child, log }
    }

    /// Waits for the end of the run with this number, and gives what that run printed.
    fn after_run(&self, number: usize) -> String {
        let runs = || {
            Vec::from_iter(self.desk.read(self.log).split_inclusive("Watching for changes").map(String::from))
        };
        eventually(120, &format!("run {number} has not ended"), || runs().len() > number);
        runs().remove(number - 1)
    }

    fn standings(&self) -> Value {
        serde_json::from_str(&self.desk.read("out/standings.json")).unwrap()
    }

    fn stop(&mut self) -> Option<i32> {
        if self.child.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        }
        self.child.wait().unwrap().code()
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
fn a_watch_outlasts_a_half_copied_download_and_a_broken_tournament_file_and_keeps_the_history() {
    needs!("sandbox");
    let desk = Desk::new();
    let download = |ada: usize| archives::zip(&[("ada", &of_strength(ada, "")), ("bo", &of_strength(2, ""))]);
    desk.write("cup.toml", "submissions = 'class.zip'").write("class.zip", &download(1)[..100]);
    let mut watch = Watch::start(&desk, desk.command(&["run", "cup.toml", "--watch", "--out", "out"]), "log");
    assert!(watch.after_run(1).contains("not up to date: class.zip cannot be the contest"));

    desk.write("class.zip", download(1));
    watch.after_run(2);
    assert_eq!(row(&watch.standings(), "ada")["rank"], 2);
    desk.write("cup.toml", "submissions = ");
    assert!(watch.after_run(3).contains("not up to date: cup.toml"));

    desk.write("class.zip", download(3))
        .write("cup.toml", "submissions = 'class.zip'\n[disqualified]\ngone = 'x'");
    assert!(watch.after_run(4).contains("the new games of ada get fresh seeds"));
    assert_eq!(row(&watch.standings(), "ada")["rank"], 1);
    let rank = |line: &str| serde_json::from_str::<Value>(line).unwrap()["places"]["ada"]["rank"].clone();
    assert_eq!(Vec::from_iter(desk.read("out/history.jsonl").lines().map(rank)), [2, 1]);
    assert_eq!(watch.stop(), Some(130));
    desk.referee(&["verify", "out"]).expect(0);
    let grades = ["grades", "out", "--into", "class.csv", "--column", "mark", "--out", "graded.csv"];
    desk.write("class.csv", "id,name,mark\n1,ada\n2,bo")
        .referee(&grades)
        .expect(0)
        .says(&["kept by --watch"]);
    desk.referee(&["run", "cup.toml", "--watch", "--out", "out", "--time", "2s"])
        .expect(2)
        .says(&["other rules"]);
}

#[test]
fn entries_that_would_stop_a_run_hold_up_nobody_else_and_the_watchs_own_files_are_no_change() {
    needs!("sandbox");
    let desk = Desk::new();
    let file =
        "submissions = 'class'\n[languages.zig]\nextensions = ['zig']\nrun = ['no-such-zig', '{source}']";
    desk.write("cup.toml", file)
        .write_all("class", &[("ada", &of_strength(1, "")), ("bo", &of_strength(2, ""))]);
    let watch = Watch::start(
        &desk,
        desk.command(&["run", "cup.toml", "--watch", "--out", "class/out"]),
        "class/log.txt",
    );
    watch.after_run(1);
    let late = [
        ("cy.zig", "x"),
        ("di.zig", "x"),
        ("di/game", "#!/bin/sh"),
        ("ed.zip", "PK\x03\x04"),
        ("flo", &of_strength(3, "")),
    ];
    desk.write_all("class", &late);
    let said = watch.after_run(2);
    assert!(
        said.contains("cy is held out") && said.contains("would also be the contestant \"di\""),
        "{said}"
    );
    let standings: Value = serde_json::from_str(&desk.read("class/out/standings.json")).unwrap();
    assert_eq!((&standings["complete"], &row(&standings, "flo")["rank"]), (&true.into(), &1.into()));
    assert!(!standings.to_string().contains(r#""cy""#), "{standings}");
    desk.write("class.csv", "id,name,mark\n1,ada\n2,bo\n3,cy\n4,ed\n5,flo");
    let graded = desk.typed("grades class/out --into class.csv --column mark --out graded.csv");
    graded.expect(2).says(&["cy is held out", "no-such-zig"]);

    std::thread::sleep(std::time::Duration::from_secs(7));
    assert_eq!(desk.read("class/log.txt").matches("Watching for changes").count(), 2);
}

#[test]
fn an_open_report_shows_a_late_entrys_games_and_keeps_its_place() {
    needs!("sandbox");
    let Some(browser) = Browser::find() else { return };
    let desk = Desk::new();
    desk.write_all("class", &[("ada", &of_strength(1, "")), ("bo", &of_strength(2, ""))])
        .write("late", of_strength(3, ""));
    let watch = Watch::start(&desk, desk.command(&["run", "class", "--watch", "--out", "out"]), "log");
    watch.after_run(1);
    browser.run("course.mjs", "lateEntry", &[desk.path("").to_str().unwrap()]);
}

#[test]
fn the_report_is_written_while_a_run_goes_on() {
    let desk = Desk::new();
    let command =
        desk.command(&["run", "builtin:random", "builtin:minimax", "--rounds", "1000000", "--out", "out"]);
    let mut run = Watch::start(&desk, command, "log");
    let version = || std::fs::read_to_string(desk.path("out/report-version.js")).ok();
    eventually(60, "no report is written", || version().is_some());
    let first = version();
    eventually(120, "the report is not written again", || version() != first);
    assert!(
        !desk.path("out/standings.json").exists()
            && desk.read("out/report.html").contains(r#""complete":false"#)
    );
    assert_eq!(run.stop(), Some(130));
}

#[test]
fn a_disqualification_does_not_move_to_a_namesake_who_comes_after_its_student_has_gone() {
    needs!("sandbox");
    let desk = Desk::new();
    let download = |students: &[&str]| {
        let entry = |who: &&str| (format!("{who}_assignsubmission_file_/game"), of_strength(1, ""));
        archives::zip(&Vec::from_iter(["Ada_1", "Bo_2"].iter().chain(students).map(entry)))
    };
    desk.write("cup.toml", "submissions = 'class.zip'\ndisqualified.'Li Wei' = 'copied'");
    desk.write("class.zip", download(&["Li Wei_3"]));
    let watch = Watch::start(&desk, desk.command(&["run", "cup.toml", "--watch", "--out", "out"]), "log");
    for (run, students) in [(1, &[][..]), (2, &["Li Wei_4"])] {
        watch.after_run(run);
        desk.write("class.zip", download(students));
    }
    watch.after_run(3);
    assert_eq!(row(&watch.standings(), "Li Wei (4)").get("disqualified"), None);
}
