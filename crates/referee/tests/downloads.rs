//! A class's download: its layout, its archives, and the names in it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde_json::json;

use crate::common::archives::{rar, seven_zip, seven_zip_with_header, tar_gz, zip, zip_with_deflate64};
use crate::common::{Desk, Ran, SMALLEST_SH, dry_run, row};

/// A script that takes this number if it is free, and else the smallest.
fn prefers(number: u8) -> String {
    SMALLEST_SH.replace("in 1 2", &format!("in {number} 1 2"))
}

/// Checks a contest as a folder, a zip and a tar.gz, each with and without a wrapping folder.
#[track_caller]
fn in_every_form(files: &[(&str, &str)], flags: &[&str], check: impl Fn(&dry_run::DryRun)) {
    let desk = Desk::new();
    let wrapped = Vec::from_iter(files.iter().map(|(name, text)| (format!("Week 3/{name}"), text)));
    desk.write_all("class", files).write("class.zip", zip(files)).write("class.tar.gz", tar_gz(files));
    desk.write("wrapped.ZIP", zip(&wrapped)).write("wrapped.tgz", tar_gz(&wrapped));
    for contest in ["class", "class.zip", "class.tar.gz", "wrapped.ZIP", "wrapped.tgz"] {
        check(&desk.dry_run(&[&[contest], flags].concat()));
    }
}

#[test]
fn a_moodle_download_has_a_contestant_for_each_student_who_handed_in() {
    needs!("sandbox");
    let [two, three, four] = [2, 3, 4].map(prefers);
    let reads_data = "#!/bin/sh\nread -r n < n.txt; echo $n > game.out";
    let files = [
        ("Ada Ash_1201_assignsubmission_file_/game", &*two),
        ("Ada Ash_1201_assignsubmission_onlinetext_/onlinetext.html", "hello"),
        ("Li Wei_7_assignsubmission_file/deep/bot.sh", &three),
        ("Li Wei_08_assignsubmission_file_game", &four),
        ("J. Flat_9_assignsubmission_file_game", reads_data),
        ("J. Flat_9_assignsubmission_file_n.txt", "6"),
        ("Cy Cedar_1203_assignsubmission_onlinetext_/onlinetext.html", "sorry"),
        ("Di Dunn_1204_assignfeedback_file_/notes.txt", "see me"),
        ("worksheet.csv", ""),
        ("assignment.pdf", ""),
    ];
    in_every_form(&files, &[], |listed| {
        assert_eq!(listed.names(), ["Ada Ash", "Cy Cedar", "J. Flat", "Li Wei (08)", "Li Wei (7)"]);
        listed.opens("Ada Ash", "game", "2").opens("Li Wei (7)", "bot.sh", "3").opens(
            "Li Wei (08)",
            "game",
            "4",
        );
        listed.opens("J. Flat", "game", "6").says("Layout: moodle");
        assert_eq!(
            (&listed.of("Ada Ash")["id"], &listed.of("Li Wei (08)")["id"]),
            (&json!("1201"), &json!("08"))
        );
        listed.does_not_build("Cy Cedar", "only online text");
        assert!(listed.json["skipped"].to_string().contains("Di Dunn uploaded no file"));
    });
}

#[test]
fn a_canvas_download_groups_files_and_gives_them_their_names_back() {
    needs!("sandbox", "python3");
    let files = [
        ("ashada_101_9001_game-2.py", "import helper\nopen('game.out', 'w').write(helper.N)"),
        ("ashada_101_9002_helper-1.py", "N = '2'"),
        ("birchbo_LATE_102_9003_game.py", "open('game.out', 'w').write(open('book-1.txt').read())"),
        ("birchbo_LATE_102_9004_book-1.txt", "3"),
        ("cedarcy_103_9005_game.py", "open('game.out', 'w').write('1')"),
        ("cedarcy_103_9006_game-1.py", "open('game.out', 'w').write('4')"),
        ("doedee_104_text.html", "typed"),
        ("anon_a1B2c_9007_bot.py", "open('game.out', 'w').write('6')"),
    ];
    in_every_form(&files, &[], |listed| {
        assert_eq!(listed.names(), ["anon_a1B2c", "ashada", "birchbo", "cedarcy", "doedee"]);
        listed
            .opens("ashada", "game.py", "2")
            .opens("birchbo", "game.py", "3")
            .opens("cedarcy", "game.py", "4");
        listed.notes("birchbo", "late").says("cedarcy has two uploads of one name");
        assert_eq!((&listed.of("ashada")["id"], &listed.of("ashada")["notes"]), (&json!("101"), &json!([])));
    });
}

#[test]
fn of_a_blackboard_download_the_last_attempt_plays() {
    needs!("sandbox");
    let [two, three, four] = [2, 3, 4].map(prefers);
    let files = [
        ("Lab_2_j_ash_attempt_2026-03-01-10-11-12.txt", "receipt"),
        ("Lab_2_j_ash_attempt_2026-03-01-10-11-12_old", &*two),
        ("Lab_2_j_ash_attempt_2026-03-02-08-00-00.txt", "receipt"),
        ("Lab_2_j_ash_attempt_2026-03-02-08-00-00_my_bot", &three),
        ("Lab_2_k_ash_poging_2026-03-01-10-11-12_game", &four),
    ];
    in_every_form(&files, &[], |listed| {
        assert_eq!(listed.names(), ["j_ash", "k_ash"]);
        listed.opens("j_ash", "my_bot", "3").opens("k_ash", "game", "4").notes("j_ash", "2026-03-02");
        assert_eq!(listed.of("k_ash")["id"], "k_ash");
    });
}

#[test]
fn at_an_olympiad_only_the_named_problem_is_looked_at() {
    needs!("sandbox", "python3");
    let takes = |number| format!("open('game.out', 'w').write('{number}')");
    let files = [
        ("GD-1/game/game.py", &*takes(2)),
        ("GD-1/tree/tree.py", "print(1)"),
        ("GD-2/tree/tree.py", &takes(9)),
        ("GD-3/GAME/gmae.py", &takes(3)),
        ("GD-3/tree/game.py", &takes(9)),
        ("GD-4/game.py", &takes(4)),
        ("GD-4/main.py", &takes(9)),
    ];
    in_every_form(&files, &["--problem", "game"], |listed| {
        listed.opens("GD-1", "game.py", "2").opens("GD-3", "gmae.py", "3").opens("GD-4", "game.py", "4");
        listed.does_not_build("GD-2", "nothing was handed in for the problem game");
        assert!(!listed.ran.stderr.contains("warning"), "{}", listed.ran.stderr);
    });
    let desk = Desk::new();
    desk.write_all("all", &files).dry_run_all("").says("add --problem game");
    desk.dry_run_all("problem = 'game'").opens("GD-3", "gmae.py", "3");
    desk.referee(&["run", "all", "--problem", "../x"]).expect(2).says(&["the name of the problem's folder"]);
}

#[test]
fn a_layout_is_recognised_only_where_every_entry_fits_and_can_be_set() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let bot = "open('game.out', 'w').write('5')";
    desk.write_all(
        "all",
        &[("a_1_11_x.py", bot), ("a_1_12_y.py", bot), ("b_2_13_x.py", bot), ("house.py", bot)],
    );
    assert_eq!(desk.dry_run_all("").says("these are not: house.py").names().len(), 4);
    assert_eq!(desk.dry_run_all("layout = 'canvas'").names(), ["a", "b", "house"]);
    let grouped = desk.dry_run_all("exclude = ['h*.py']");
    grouped.says("joined as a hold several programs (x.py, y.py)").does_not_build("a", "x.py, y.py");
    assert_eq!(desk.dry_run_all("exclude = ['house']\nlayout = 'plain'").names().len(), 3);
}

#[test]
fn an_entry_goes_by_its_raw_name_its_name_and_its_id() {
    needs!("sandbox");
    let desk = Desk::new();
    for name in ["Ada_1", "Bo_2", "Cy_3", "Dee_4", "Test Student_5", "Eve [x]_6"] {
        desk.write(format!("all/{name}_assignsubmission_file_/game"), SMALLEST_SH);
    }
    let settings = "submissions = 'all'\nexclude = ['Test *', '4', 'Eve [x]_6_assignsubmission_file_', 'nobody*']\n\
        [names]\n'Ada_1_assignsubmission_file_' = 'A'\nBo = 'B'";
    let ran = desk
        .write("cup.toml", settings)
        .referee(&["run", "cup.toml", "--json"])
        .expect(0)
        .says(&["\"nobody*\""]);
    let ids = ["A", "B", "Cy"].map(|name| row(&ran.json(), name)["id"].clone());
    assert_eq!((ids, &ran.json()["games"]), (["1", "2", "3"].map(|id| json!(id)), &json!(6)));
    desk.referee(&["run", "cup.toml", "--rejudge", "Cy_3_assignsubmission_file_"])
        .expect(0)
        .says(&["Cy is rejudged", "4 of 6"]);
    desk.referee(&["verify", "results/cup"]).expect(0);
}

#[test]
fn results_keep_the_layout_and_the_names_that_they_began_with() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all(
        "all",
        &[
            ("Li Wei_1_assignsubmission_file_/game", SMALLEST_SH),
            ("Bo_2_assignsubmission_file_/game", SMALLEST_SH),
        ],
    );
    desk.referee(&["run", "all"]).expect(0);
    desk.write_all("all", &[("Li Wei_3_assignsubmission_file_/game", SMALLEST_SH), ("late", SMALLEST_SH)]);
    let standings = desk.referee(&["run", "all", "--json"]).expect(0).says(&["10 of 12 matches"]).json();
    assert_eq!(
        (&row(&standings, "Li Wei")["id"], &row(&standings, "Li Wei (3)")["id"]),
        (&json!("1"), &json!("3"))
    );
    assert!(row(&standings, "late").get("id").is_none());
    desk.referee(&["run", "all", "--layout", "plain"])
        .expect(2)
        .says(&["the layout is moodle there and plain here"]);
}

#[test]
fn a_lone_folder_is_a_wrapper_only_if_it_is_no_project() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let project = [("ada/game.py", "import helper"), ("ada/helper.py", "")];
    desk.write_all("one", &project).write("one.zip", zip(&project));
    for contest in ["one", "one.zip"] {
        desk.referee(&["run", contest]).expect(2).says(&["only \"ada\""]);
    }
    desk.write_all("outer/inner", &[("a_1_11_game", SMALLEST_SH), ("b_2_12_game", SMALLEST_SH)]);
    assert_eq!(desk.dry_run(&["outer"]).says("those in inner/").names(), ["a", "b"]);
}

#[test]
fn students_archives_are_unpacked_or_get_one_message() {
    needs!("sandbox");
    let desk = Desk::new();
    let bot = [("src/game", SMALLEST_SH)];
    let entries = [
        ("ada.tar.gz", tar_gz(&bot)),
        ("bo/v2.zip", zip(&bot)),
        ("cy.tar.xz", vec![]),
        ("dee/cy.bz2", vec![]),
        ("eve.tgz", tar_gz(&bot)[..60].into()),
    ];
    let listed = desk.write("class.zip", zip(&entries)).dry_run(&["class.zip"]);
    let message = "is an archive that is not unpacked; hand in the source, a .zip or a .tar.gz";
    listed
        .opens("ada", "game", "1")
        .opens("bo", "game", "1")
        .does_not_build("dee", message)
        .does_not_build("eve", "cannot be unpacked");
    listed.does_not_build("cy", message);
    desk.write("class.tar.xz", "").referee(&["run", "class.tar.xz"]).expect(2).says(&[message]);
    desk.referee(&["run", "class.zip"]).expect(0).says(&["results go to results/class\n"]);
}

#[test]
fn nothing_is_unpacked_outside_its_folder_or_left_behind() {
    needs!("sandbox");
    let desk = Desk::new();
    let absolute = desk.path("escaped").display().to_string();
    let files = ["ada", "bo", "../escaped", "../../../escaped", "cy/../../../../escaped", &absolute]
        .map(|name| (name, SMALLEST_SH));
    desk.write("class.zip", zip(&files)).write("class.tar.gz", tar_gz(&files));
    for contest in ["class.zip", "class.tar.gz"] {
        let ran =
            Ran::of(desk.command(&["run", contest, "--dry-run"]).env("REFEREE_CACHE", desk.path("cache")));
        ran.expect(0).says(&["../escaped in class", "2 contestants"]);
    }
    let left = referee_common::files::walk(&desk.path("")).unwrap();
    assert!(
        !left.iter().any(|file| file.ends_with("escaped")
            || (file.starts_with("cache/downloads") && file.ends_with("ada"))),
        "{left:?}"
    );
}

#[test]
fn a_link_in_a_tar_is_left_out_and_never_written_through() {
    needs!("sandbox");
    let desk = Desk::new();
    std::fs::create_dir(desk.path("outside")).unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    let mut link = tar::Header::new_gnu();
    link.set_entry_type(tar::EntryType::Symlink);
    link.set_size(0);
    tar.append_link(&mut link, "ada", desk.path("outside")).unwrap();
    for name in ["ada/game", "bo/game"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(SMALLEST_SH.len() as u64);
        tar.append_data(&mut header, name, SMALLEST_SH.as_bytes()).unwrap();
    }
    desk.write("class.tar", tar.into_inner().unwrap())
        .dry_run(&["class.tar"])
        .says("ada in class.tar was left out")
        .opens("ada", "game", "1");
    assert!(!desk.path("outside/game").exists());
}

#[test]
fn a_download_past_a_limit_or_damaged_is_refused() {
    let desk = Desk::new();
    let mut vast = tar::Header::new_gnu();
    vast.set_path("ada/book").unwrap();
    vast.set_size(3 << 30);
    vast.set_cksum();
    desk.write("vast.tar", vast.as_bytes());
    desk.write("many.zip", zip(&Vec::from_iter((0..=100_000).map(|number| (format!("{number}/"), "")))));
    desk.write("deep.zip", zip(&[("a/".repeat(65) + "game", "")]));
    for contest in ["vast.tar", "many.zip", "deep.zip"] {
        desk.referee(&["run", contest])
            .expect(2)
            .says(&["over the limit of a download: 2 GiB unpacked, 100000 entries"]);
    }
    let whole = tar_gz(&[("ada", SMALLEST_SH), ("bo", SMALLEST_SH)]);
    desk.write("torn.tgz", &whole[..whole.len() - 4])
        .write("twice.tgz", tar_gz(&[("ada", ""), ("ada/game", "")]));
    desk.referee(&["run", "torn.tgz"]).expect(2).says(&["torn.tgz cannot be unpacked"]);
    desk.referee(&["run", "twice.tgz"]).expect(2).says(&["claim the name ada"]);
    assert!(!desk.path("results").exists());
}

#[test]
fn an_executable_keeps_its_whole_name_but_for_a_known_ending() {
    needs!("sandbox");
    let desk = Desk::new();
    for name in ["bot-1.2", "bot-1.3", "j.smith", "ada.exe", "bo.v2.sh", "team/game", "team.2"] {
        desk.write(format!("all/{name}"), SMALLEST_SH);
    }
    assert_eq!(
        desk.dry_run(&["all"]).names(),
        ["ada", "bo.v2", "bot-1.2", "bot-1.3", "j.smith", "team", "team.2"]
    );
    assert_eq!(desk.dry_run(&["all/bot-1.2", "all/bot-1.3"]).names(), ["bot-1.2", "bot-1.3"]);
}

#[test]
fn text_that_is_not_unicode_is_read_in_the_named_encoding_and_the_run_says_so() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write(Path::new("all").join(OsStr::from_bytes(b"Ren\xE9e")), SMALLEST_SH);
    desk.write(Path::new("all").join(OsStr::from_bytes(b"Jos\xE9")), SMALLEST_SH);
    desk.write(
        "all/source.py",
        b"# coding: utf-8\nopen('game.out', 'w').write('5' if '\xE9' == '\\xe9' else '6')",
    );
    let listed = desk.dry_run_all("");
    listed
        .says("the name Ren閑 is not Unicode, and was read as gb18030")
        .says("does not fit gb18030; name another with the key `encoding`");
    listed.notes("source", "source.py is not Unicode, and does not fit gb18030");

    let listed = desk.dry_run_all("encoding = 'latin1'");
    assert_eq!(listed.opens("source", "source.py", "5").names(), ["José", "Renée", "source"]);
    desk.write(
        "cup.toml",
        b"name = 'Caf\xE9'\nsubmissions = 'all'\nencoding = 'windows-1252'\n[names]\n'Jos\xE9' = 'J'",
    );
    assert_eq!(desk.dry_run(&["cup.toml", "--encoding", "windows-1252"]).names()[0], "J");
    desk.write("class.tgz", tar_gz(&[(&b"\xC8\xE2\xE0\xED"[..], SMALLEST_SH), (b"bo", SMALLEST_SH)]));
    assert_eq!(
        desk.dry_run(&["class.tgz", "--encoding", "windows-1251"]).says("read as windows-1251").names()[1],
        "Иван"
    );
    desk.write("cup.toml", "encoding = 'klingon'")
        .referee(&["run", "cup.toml"])
        .expect(2)
        .says(&["line 1: encoding"]);
}

#[test]
fn no_upload_is_lost_beside_an_archive() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let reads = |name: &str| format!("open('game.out', 'w').write(open({name}).read())");
    desk.write("all/ada_1_11_bot.zip", zip(&[("bot/game.py", reads("'n.txt'"))]))
        .write("all/ada_1_12_n.txt", "5")
        .write("all/ada_1_13_plot.py", "");
    desk.write("all/bo_2_21_bot.zip", zip(&[("game.py", "")]))
        .write("all/bo_2_22_bot-1.zip", zip(&[("game", prefers(5))]));
    desk.write("all/cy_3_31_game.py", reads("'book-%d.txt' % 3")).write("all/cy_3_32_book-3.txt", "5");
    desk.dry_run_all("").all_take_five();

    let desk = Desk::new();
    desk.write("all/ada/game", prefers(5))
        .write("all/ada/old.zip", "")
        .write("all/bo/bot.zip", zip(&[("game", prefers(5))]))
        .write("all/bo/n.txt", "");
    desk.dry_run_all("").notes("ada", "old.zip was not unpacked").notes("bo", "and not n.txt");
}

#[test]
fn a_blackboard_username_comes_from_its_receipt_and_never_changes() {
    needs!("sandbox");
    let desk = Desk::new();
    let entry = |user: &str, ending: &str| format!("all/Bot_{user}_attempt_2026-03-01-10-11-12{ending}");
    desk.write(entry("s_ada", "_game"), SMALLEST_SH).write(entry("s_bo", "_game"), SMALLEST_SH);
    desk.referee(&["run", "all"]).expect(0);
    desk.write(entry("jones", "_game"), SMALLEST_SH)
        .referee(&["run", "all"])
        .expect(0)
        .says(&["4 of 6 matches"]);

    let desk = Desk::new();
    desk.write(entry("s_ada", "_game"), SMALLEST_SH).write(entry("s_bo", "_game"), SMALLEST_SH);
    assert_eq!(
        desk.write(entry("s_ada", ".txt"), "Name: Ada Ash (s_ada)\r\n").dry_run(&["all"]).names(),
        ["s_ada", "s_bo"]
    );
}

#[test]
fn an_excluded_name_is_no_glob() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all("all", &[("bot[1]", SMALLEST_SH), ("bot1", SMALLEST_SH), ("bot2", SMALLEST_SH)]);
    assert_eq!(desk.dry_run_all("exclude = ['bot[1]', 'bot[2]']").names(), ["bot1"]);
    assert_eq!(
        desk.write_all("outer/class", &[("a", SMALLEST_SH), ("b", SMALLEST_SH)]).dry_run(&["outer"]).names(),
        ["a", "b"]
    );
}

#[test]
fn a_7z_and_a_deflate64_zip_are_unpacked_whatever_their_ending() {
    needs!("sandbox");
    let desk = Desk::new();
    let five = prefers(5);
    let packed = seven_zip(&[(".hidden", "junk"), ("../escaped", "x"), ("李/game", &five)]);
    desk.write("all/ada.7z", &packed).write("all/bo/renamed.zip", &packed);
    desk.write("all/cy.zip", zip_with_deflate64("game", &five));
    desk.write("all/torn.7z", &packed[..packed.len() - 9]);
    desk.write("all/many.7z", seven_zip(&vec![(".junk", "x"); 20_001]));
    let listed = desk.dry_run_all("");
    listed.opens("ada", "game", "5").opens("bo", "game", "5").opens("cy", "game", "5");
    listed.notes("ada", "../escaped in ada.7z was left out");
    listed.does_not_build("torn", "torn.7z cannot be unpacked").does_not_build("many", "over the limit");

    desk.write("class.7z", seven_zip(&[("ada", &five), ("bo", &five)]));
    assert_eq!(desk.dry_run(&["class.7z"]).all_take_five().names(), ["ada", "bo"]);
}

#[test]
fn a_7z_that_asks_for_all_memory_is_named_and_does_not_crash_the_referee() {
    needs!("sandbox");
    let desk = Desk::new();
    let with_2_to_the_40_files = [&[1, 5, 0xFF][..], &(1u64 << 40).to_le_bytes()].concat();
    desk.write("all/ada.7z", seven_zip_with_header(&[], &with_2_to_the_40_files))
        .write("all/bo", SMALLEST_SH);
    desk.referee(&["run", "all"]).expect(3).says(&["cannot unpack ada.7z", "exclude it"]);
}

#[test]
fn a_rar_is_unpacked_by_bsdtar_within_the_same_limits() {
    needs!("sandbox", "bsdtar");
    let desk = Desk::new();
    let five = prefers(5);
    let absolute = desk.path("escaped").display().to_string();
    let packed = rar(&[("../escaped", "x"), (&absolute, "x"), ("src/game", &five)]);
    desk.write("all/ada.rar", &packed).write("all/torn.rar", &packed[..packed.len() - 40]);
    let names = Vec::from_iter((0..=20_000).map(|number| format!(".junk{number}")));
    desk.write("all/many.rar", rar(&Vec::from_iter(names.iter().map(|name| (name.as_str(), "x")))));
    // bsdtar would take this for a list of local files to read.
    let list =
        format!("#mtree\ngame type=file contents={}\n", desk.write("secret", &five).path("secret").display());
    let listed = desk.write("all/list.rar", list).dry_run_all("");
    listed.opens("ada", "game", "5").notes("ada", "../escaped in ada.rar was left out");
    listed.does_not_build("torn", "torn.rar cannot be unpacked").does_not_build("many", "over the limit");
    listed.does_not_build("list", "not the archive that its name says");
    assert!(!desk.path("escaped").exists());
}

#[test]
fn without_bsdtar_a_rar_stops_the_run_and_names_the_package() {
    let desk = Desk::new();
    desk.write("all/ada/bot.rar", rar(&[("game", SMALLEST_SH)])).write("all/bo", SMALLEST_SH);
    let ran = Ran::of(desk.command(&["run", "all"]).env("PATH", "/nonexistent"));
    let package = if cfg!(target_os = "linux") { "libarchive-tools" } else { "install it" };
    ran.expect(3).says(&["of ada", "bot.rar needs bsdtar", package]);
}

#[test]
fn in_moodles_folders_a_zip_is_unpacked_beside_the_program_unless_that_opens_it() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let folder = |who: &str| format!("all/{who}_assignsubmission_file/");
    let writes = |answer: &str| format!("import zipfile\nopen('game.out', 'w').write({answer})");
    desk.write(folder("Ada_1") + "game.py", writes("open('n.txt').read()"));
    desk.write(folder("Bo_2") + "game.py", writes("zipfile.ZipFile('data.zip').read('n.txt').decode()"));
    desk.write(folder("Cy_3") + "game.py", writes("'5'")).write(folder("Cy_3") + "data.zip", "torn");
    for who in ["Ada_1", "Bo_2"] {
        desk.write(folder(who) + "data.zip", zip(&[("n.txt", "5")]));
    }
    desk.write(folder("Di_4") + "bot.py", writes("'5'"));
    desk.write(folder("Di_4") + "old.zip", zip(&[("game.py", writes("'1'")), ("v1.py", writes("'2'"))]));
    desk.write(folder("Ed_5") + "main.py", "import moves\nopen('game.in')");
    desk.write(folder("Ed_5") + "helpers.zip", zip(&[("moves.py", writes("'5'"))]));
    let listed = desk.dry_run_all("");
    listed.all_take_five().notes("Cy", "data.zip cannot be unpacked").notes("Di", "without game.py, v1.py");
}

#[test]
fn a_canvas_upload_is_found_under_each_name_that_it_may_have_had() {
    needs!("sandbox", "python3");
    let uuid = "3f2b8c1e-7a4d-4e69-9b05-c1d2e3f4a5b6";
    let reads = |name: &str| format!("open('game.out', 'w').write(open({name}).read())");
    let desk = Desk::new();
    desk.write("all/ada_101_1_game-1.py", reads("'net-%d.txt' % 64"));
    desk.write("all/ada_101_2_net-64-1.txt", "5").write("all/ada_101_3_net-32-1.txt", "3");
    desk.write(format!("all/bo_102_4_game-{uuid}.py"), "import board");
    desk.write(format!("all/bo_102_5_board-{uuid}.py"), reads("'book.txt'"));
    desk.write(format!("all/bo_102_6_book-{uuid}.txt"), "5");
    desk.dry_run_all("").all_take_five();
}

#[test]
fn a_number_in_a_canvas_name_is_told_from_the_id() {
    needs!("sandbox");
    let desk = Desk::new();
    for entry in ["team_1_101_9001_game", "room_204_102_9002_game", "ashada_7_9003_2026_game"] {
        desk.write(format!("all/{entry}"), SMALLEST_SH);
    }
    assert_eq!(desk.dry_run_all("").opens("team_1", "game", "1").of("team_1")["id"], "101");
    desk.write("class.csv", "id,name,team\n101,Bo,Team_1\n102,Cy,Room 204\n7,Ada Ash,\n204,Di,");
    let listed = desk.dry_run_all("roster = 'class.csv'");
    assert_eq!(listed.opens("ashada", "2026_game", "1").names(), ["ashada", "room_204", "team_1"]);
}

#[test]
fn a_blackboard_file_without_a_prefix_is_that_of_the_receipt_that_lists_it() {
    needs!("sandbox");
    let desk = Desk::new();
    let start = |user: &str| format!("Bot_{user}_attempt_2026-03-01-10-11-12");
    let receipt = |user: &str, file: &str| {
        let text =
            format!("Nombre: X ({user})\r\n\r\nArchivos:\r\n\tOriginal: game\r\n\tArchivo: {file}\r\n\r\n");
        desk.write(format!("all/{}.txt", start(user)), text);
    };
    desk.write(format!("all/{}_game", start("ada")), prefers(2)).write("all/game", prefers(3));
    receipt("ada", &(start("ada") + "_game"));
    receipt("bo", "game");
    assert_eq!(desk.dry_run(&["all"]).opens("ada", "game", "2").opens("bo", "game", "3").names().len(), 2);
    receipt("cy", "game");
    desk.referee(&["run", "all"]).expect(2).says(&["several students list \"game\""]);
}

#[test]
fn of_an_autolab_download_the_highest_version_plays() {
    needs!("sandbox");
    let [two, three, four] = [2, 3, 4].map(prefers);
    let files = [
        ("ada@example.org_9_handin.sh", &*two),
        ("ada@example.org_10_handin.sh", &three),
        ("b_1_2_o@example.org_1_handin.sh", &four),
    ];
    in_every_form(&files, &[], |listed| {
        assert_eq!(listed.says("Layout: autolab").names().len(), 2);
        listed.opens("ada@example.org", "handin.sh", "3").opens("b_1_2_o@example.org", "handin.sh", "4");
    });
}

#[test]
fn names_in_a_dos_code_page_are_read() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("class.tgz", tar_gz(&[(&b"J\x81rgen"[..], SMALLEST_SH), (b"S\x9Bren", SMALLEST_SH)]));
    assert_eq!(desk.dry_run(&["class.tgz", "--encoding", "cp850"]).names(), ["Jürgen", "Søren"]);
    assert_eq!(desk.dry_run(&["class.tgz", "--encoding", "CP437"]).names(), ["Jürgen", "S¢ren"]);
}

#[test]
fn a_disqualification_never_moves_to_a_namesake() {
    needs!("sandbox");
    let desk = Desk::new();
    let run = |students: &[&str]| {
        let files = Vec::from_iter(
            students.iter().map(|who| (format!("{who}_assignsubmission_file/game"), SMALLEST_SH)),
        );
        desk.write("class.zip", zip(&files)).referee(&["run", "cup.toml", "--json"])
    };
    desk.write("cup.toml", "submissions = 'class.zip'\n[disqualified]\n'Li Wei' = 'copied'");
    run(&["Ada_1", "Bo_2", "Li Wei_3"]).expect(0);
    run(&["Ada_1", "Bo_2", "Li Wei_4"]).expect(2).says(&["no contestant \"Li Wei\""]);
    let both = run(&["Ada_1", "Bo_2", "Li Wei_3", "Li Wei_4"]).expect(0).json();
    assert_eq!(row(&both, "Li Wei")["disqualified"], "copied");
    assert!(row(&both, "Li Wei (4)")["score"].as_f64().unwrap() > 0.0);
    run(&["Ada_1", "Bo_2", "Li Wei_4"]).expect(2).says(&["no contestant \"Li Wei\""]);
}

#[test]
fn no_file_of_a_7z_is_lost_for_an_empty_one_before_it() {
    needs!("sandbox");
    let desk = Desk::new();
    let game = "#!/bin/sh\n[ -f e ] && read -r n < n && echo $n > game.out\n";
    let content = [game, "5\n"].concat();
    let [first, all] = [game.len() as u8, content.len() as u8];
    let names = Vec::from_iter("game\0e\0n\0".encode_utf16().flat_map(u16::to_le_bytes));
    let packed = [6, 0, 1, 9, all, 0];
    let one_stored_block = [7, 11, 1, 0, 1, 1, 0, 12, all, 0];
    let two_files_in_it = [8, 13, 2, 9, first, 0, 0];
    let three_entries_with_the_second_empty = [5, 3, 14, 1, 0x40, 15, 1, 0x80, 17, names.len() as u8 + 1, 0];
    let header = [
        &[1, 4][..],
        &packed,
        &one_stored_block,
        &two_files_in_it,
        &three_entries_with_the_second_empty,
        &names,
        &[0, 0],
    ];
    desk.write("all/ada.7z", seven_zip_with_header(content.as_bytes(), &header.concat()));
    desk.dry_run_all("").all_take_five();
}
