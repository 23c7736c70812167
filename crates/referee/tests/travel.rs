//! A results folder survives git, other systems' file names, and editors.

use std::fs;
use std::process::Command;

use referee_common::files;

use crate::common::{Desk, Ran, SMALLEST_SH};

/// Submissions with both kinds of line end, with names that not every system takes, and with no file.
fn results() -> Desk {
    let desk = Desk::new();
    desk.write("all/ada", SMALLEST_SH);
    desk.write("all/bo/game", SMALLEST_SH).write("all/bo/notes.txt", "one\r\ntwo\r\n");
    desk.write("all/cy/game", SMALLEST_SH).write("all/cy/why?.txt", "?").write("all/cy/12:30/a.txt", "a\n");
    desk.write("all/di/game", SMALLEST_SH).write("all/di/a.txt", "a").write("all/di/A.txt", "A");
    fs::create_dir(desk.path("all/empty")).unwrap();
    desk.referee(&["run", "all", "--out", "out"]).expect(0);
    desk
}

#[track_caller]
fn assert_whole(desk: &Desk, folder: &str) {
    desk.referee(&["verify", folder]).expect(0);
    for game in ["ada.bo.r1m1g1", "cy.di.r1m1g1", "ada.empty.r1m1g1"] {
        let cache = tempfile::tempdir().unwrap();
        Ran::of(desk.command(&["replay", folder, game, "--rerun"]).env("REFEREE_CACHE", cache.path()))
            .expect(0);
    }
}

#[test]
fn a_folder_comes_whole_out_of_git_with_any_setting_for_line_ends() {
    needs!("sandbox", "git");
    // A folder of format 1 has no `.gitattributes`.
    for (autocrlf, attributes) in [("input", true), ("true", true), ("input", false), ("true", false)] {
        let desk = results();
        if !attributes {
            fs::remove_file(desk.path("out/.gitattributes")).unwrap();
            let manifest = desk.read("out/tournament.json").replace(r#""format": 4"#, r#""format": 1"#);
            desk.write("out/tournament.json", manifest);
            desk.write("out/standings.json", desk.typed("standings out --json").expect(0).stdout);
        }
        for step in ["-C out init", "-C out add -A", "-C out commit -m results", "clone out cloned"] {
            let mut git = Command::new("git");
            git.args([
                "-c",
                &format!("core.autocrlf={autocrlf}"),
                "-c",
                "user.name=test",
                "-c",
                "user.email=test",
            ]);
            git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
            Ran::of(git.args(step.split(' ')).current_dir(desk.path(""))).expect(0);
        }
        let converted = desk.read("cloned/games.jsonl").contains('\r');
        assert_eq!(converted, autocrlf == "true" && !attributes);
        assert_whole(&desk, "cloned");
        desk.typed("run all --out cloned").expect(0).says(&[", 0 of "]);
        assert_whole(&desk, "cloned");
    }
}

#[test]
fn every_kept_name_suits_windows_macos_and_artifacts() {
    needs!("sandbox");
    let desk = results();
    let mut names: Vec<String> = files::walk(&desk.path("out"))
        .unwrap()
        .iter()
        .map(|file| file.to_str().unwrap().to_lowercase())
        .collect();
    assert!(names.iter().all(|name| !name.contains(['"', ':', '<', '>', '|', '*', '?'])), "{names:?}");
    let count = names.len();
    names.sort();
    names.dedup();
    assert_eq!(names.len(), count);
    assert_whole(&desk, "out");
}

#[test]
fn a_file_browsers_litter_accuses_nobody_but_a_changed_file_does() {
    needs!("sandbox");
    let desk = results();
    let kept = |name: &str| {
        fs::read_dir(desk.path("out/submissions").join(name)).unwrap().next().unwrap().unwrap().path()
    };
    for (name, litter) in [("ada", ".DS_Store"), ("bo", "Thumbs.db"), ("bo", "._game"), ("cy", ".DS_Store")] {
        desk.write(kept(name).join(litter), "litter");
    }
    assert_whole(&desk, "out");

    desk.write(kept("bo").join("notes.txt"), "one\ntwo\n").write(kept("cy").join("1"), "changed");
    desk.referee(&["verify", "out"]).expect(1).says(&["that bo handed in", "that cy handed in"]);
}

#[test]
fn a_journal_with_other_line_ends_is_read_or_refused_and_never_cut() {
    let desk = Desk::new();
    let run = ["run", "builtin:random", "builtin:minimax", "--seed", "1", "--shard", "1/1", "--out", "out"];
    desk.referee(&run).expect(0);
    let journal = desk.read("out/games.jsonl");

    let with_returns = journal.replace('\n', "\r");
    desk.write("out/games.jsonl", &with_returns);
    for arguments in [&run[..], &["standings", "out"], &["verify", "out"], &["merge", "merged", "out"]] {
        desk.referee(arguments).expect(2).says(&["carriage return"]);
        assert_eq!(desk.read("out/games.jsonl"), with_returns);
    }

    for (rounds, saved) in [("2", journal.replace('\n', "\r\n")), ("3", journal.trim_end().into())] {
        desk.write("out/games.jsonl", &saved).referee(&[&run[..], &["--rounds", rounds]].concat()).expect(0);
        assert!(desk.read("out/games.jsonl").starts_with(&saved));
        desk.referee(&["verify", "out"]).expect(0);
    }
}
