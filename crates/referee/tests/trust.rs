//! A results folder is data: what it names runs sandboxed or not at all.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::common::{Desk, Ran, SMALLEST_SH};

const VERIFY: &[&str] = &["verify", "out"];
const RERUN: &[&str] = &["replay", "out", "a.b.r1m1g1", "--rerun"];

/// Asks the first seat once, and lets it win.
const JUDGE: &str = r#"read -r log
case $log in
*response*) echo '{"command": "finish", "content": {"0": 1, "1": 0}}';;
*) echo '{"command": "request", "content": {"0": "go"}}';;
esac
"#;

/// The results of a tournament whose judge and bots are in a language of the organizer's own.
fn results(judge: &str, language: impl Fn(&Desk) -> String) -> Desk {
    let desk = Desk::new();
    desk.write("judge.own", judge).write("secret", "5\n");
    desk.write("all/a.own", "echo 1 > game.out").write("all/b.own", "echo 2 > game.out");
    let language = language(&desk);
    desk.write(
        "cup.toml",
        format!("submissions = 'all'\njudge.program = 'judge.own'\n[languages.own]\nextensions = ['own']\n{language}"),
    );
    desk.referee(&["run", "cup.toml", "--seed", "1", "--shard", "1/1", "--out", "out"]).expect(0);
    desk
}

fn plain_results() -> Desk {
    results(JUDGE, |_| "build = ['/bin/sh', '-n', '{source}']\nrun = ['/bin/sh', '{source}']".into())
}

fn edit_manifest(desk: &Desk, edit: impl FnOnce(&mut Value)) {
    let mut manifest = serde_json::from_str(&desk.read("out/tournament.json")).unwrap();
    edit(&mut manifest);
    desk.write("out/tournament.json", manifest.to_string());
}

/// As somebody else would run it, with an empty cache.
fn elsewhere(desk: &Desk, arguments: &[&str]) -> Ran {
    let cache = tempfile::tempdir().unwrap();
    Ran::of(desk.command(arguments).env("REFEREE_CACHE", cache.path()))
}

#[test]
fn an_honest_folder_with_its_own_language_verifies() {
    needs!("sandbox");
    let desk = plain_results();
    elsewhere(&desk, VERIFY).expect(0);
    elsewhere(&desk, RERUN).expect(0);
}

#[test]
fn no_command_in_a_language_row_runs_unsandboxed() {
    needs!("sandbox");
    for key in ["warm", "build", "run"] {
        let desk = plain_results();
        let command = json!(["/bin/sh", "-c", format!(": > {:?}", desk.path("marker"))]);
        edit_manifest(&desk, |manifest| {
            manifest["languages"][0][key] = command;
            manifest["sandbox"] = json!(false);
            manifest["rules"]["sandbox"] = json!(false);
        });
        for arguments in [VERIFY, RERUN, &["merge", "merged", "out"], &["report", "out"]] {
            elsewhere(&desk, arguments);
            assert!(!desk.path("marker").exists(), "{key} ran under {arguments:?}");
        }
        if key != "warm" {
            elsewhere(&desk, &[VERIFY, &["--no-sandbox"]].concat());
            assert!(desk.path("marker").exists(), "{key} does not run even without the sandbox");
        }
    }
}

#[test]
fn a_tool_that_came_with_the_folder_is_not_probed_unless_it_is_trusted() {
    needs!("sandbox");
    let desk = plain_results();
    // A tool of this name is asked for its version.
    let tool = desk.write("out/gcc", format!("#!/bin/sh\n: > {:?}", desk.path("marker"))).path("out/gcc");
    fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
    for named in [tool.to_str().unwrap(), "out/gcc", &format!("/usr/bin/../..{}", tool.display())] {
        edit_manifest(&desk, |manifest| manifest["languages"][0]["build"][0] = json!(named));
        for arguments in [VERIFY, RERUN] {
            elsewhere(&desk, arguments).expect(2).says(&["--trust"]);
            assert!(!desk.path("marker").exists(), "{named}");
        }
    }
    elsewhere(&desk, &[VERIFY, &["--trust"]].concat());
    assert!(desk.path("marker").exists());
}

#[test]
fn a_folder_cannot_widen_what_its_programs_read() {
    needs!("sandbox");
    let desk = results(&format!("read -r line < \"$SECRET\" || exit 1\n{JUDGE}"), |desk| {
        let secret = desk.path("secret").display().to_string();
        format!("run = ['/bin/sh', '{{source}}']\nenv = ['SECRET={secret}']\nread = ['{secret}']")
    });
    for arguments in [VERIFY, RERUN] {
        elsewhere(&desk, arguments).expect(2).says(&["/secret, which was not allowed", "--trust"]);
        elsewhere(&desk, &[arguments, &["--trust"]].concat()).expect(0);
    }
}

#[test]
fn links_in_a_folder_lead_no_command_to_the_users_files() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("all/a", SMALLEST_SH).write("all/b", SMALLEST_SH).write("secret", "private words");
    desk.referee(&["run", "all", "--seed", "1", "--shard", "1/1", "--out", "out"]).expect(0);
    fs::create_dir_all(desk.path("out/builds")).unwrap();
    for name in ["builds/a.log", "report.html", "standings.csv"] {
        let _ = fs::remove_file(desk.path("out").join(name));
        symlink(desk.path("secret"), desk.path("out").join(name)).unwrap();
    }
    let kept = fs::read_dir(desk.path("out/submissions/b")).unwrap().next().unwrap().unwrap().path();
    symlink(desk.path("secret"), kept.join("linked")).unwrap();

    desk.referee(&["report", "out"]).expect(0);
    desk.referee(&["merge", "merged", "out"]).expect(0);
    assert_eq!(desk.read("secret"), "private words");
    assert!(!desk.read("out/report.html").contains("private words"));
    for file in referee_common::files::walk(&desk.path("merged")).unwrap() {
        assert!(!desk.read(desk.path("merged").join(&file)).contains("private words"), "{file:?}");
    }
}
