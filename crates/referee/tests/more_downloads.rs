//! Brightspace's download, GitHub Classroom's repositories, and a layout that the organizer gives.

use crate::common::{Desk, SMALLEST_SH, archives};

const CRASHES: &str = "#!/bin/sh\nexit 1\n";

/// Each contestant's name and id.
fn entered(desk: &Desk) -> Vec<String> {
    let manifest = desk.manifest("out");
    let shown = |who| format!("{} {}", manifest.id_of(who).unwrap_or("-"), who.name);
    manifest.contestants.iter().map(shown).collect()
}

#[test]
fn brightspaces_last_attempts_play_and_its_sheet_is_filled() {
    needs!("sandbox");
    let desk = Desk::new();
    let files = [
        ("101-777 - Ada Ash - Feb 28, 2026 1159 PM/game", CRASHES),
        ("101-777 - Ada Ash - Mar 1, 2026 1026 AM/game", CRASHES),
        ("101-777 - Ada Ash - Mar 1, 2026 926 PM/game", SMALLEST_SH),
        ("102-777 - Bo Birch-Smith - Mar 1, 2026 100 AM - game", CRASHES),
        ("103-777 - Cy Cedar - Mar 2, 2026 1200 PM/game", SMALLEST_SH),
        ("index.html", "<p>Comments</p>"),
    ];
    desk.write("download.zip", archives::zip(&files));
    let sheet = "OrgDefinedId,Username,Last Name,First Name,Bot Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\r\n\
        #0055501,#aash,Ash,Ada,A,#\r\n#0055502,#bbirch,Birch-Smith,Bo,B,#\r\n#0055503,#ccedar,Cedar,Cy,C,#\r\n#0055504,#ddunn,Dunn,Di,D,#\r\n";
    let with = |cells: [&str; 4]| {
        ["A,#", "B,#", "C,#", "D,#"]
            .iter()
            .zip(cells)
            .fold(sheet.to_owned(), |text, (old, new)| text.replace(old, &format!("{new},#")))
    };
    desk.write("sheet.csv", with([""; 4]))
        .write("cup.toml", "submissions = 'download.zip'\nroster = 'sheet.csv'");
    desk.typed("run cup.toml --out out").expect(0).says(&[
        "Layout: brightspace.",
        "plays: Mar 1, 2026 926 PM",
        "Absent: Di Dunn",
    ]);
    assert_eq!(entered(&desk), ["101 Ada Ash", "102 Bo Birch-Smith", "103 Cy Cedar"]);
    desk.typed("grades out --into sheet.csv --column Bot --out graded.csv").expect(0);
    assert_eq!(desk.read("graded.csv"), with(["8.3", "3.3", "8.3", "0"]));

    // A student number beside the name is the id.
    desk.write("numbers/101-777 - 0055501 Ada Ash - Mar 1, 2026 926 PM/game", SMALLEST_SH);
    desk.write("numbers/102-777 - Bo Birch (0055502) - 1 March, 2026 2126/game", SMALLEST_SH);
    desk.typed("run numbers --out out --fresh").expect(0);
    assert_eq!(entered(&desk), ["0055501 Ada Ash", "0055502 Bo Birch"]);
}

const ROSTER: &str = "\"identifier\",\"github_username\",\"github_id\",\"name\"\n\
    \"student101\",\"AdaAsh\",\"1\",\"Ada Ash\"\n\"student102\",\"bo-b\",\"2\",\"\"\n\
    \"student103\",\"cy-7\",\"3\",\"Cy Cedar\"\n\"student104\",\"\",\"\",\"\"\n";

#[test]
fn classrooms_repositories_are_matched_to_its_roster() {
    needs!("sandbox");
    let desk = Desk::new();
    for repository in ["AdaAsh", "bo-b-1", "cy-7"] {
        desk.write(format!("clones/hw-1-submissions/hw-1-{repository}/game"), SMALLEST_SH);
    }
    desk.write("roster.csv", ROSTER).write("cup.toml", "submissions = 'clones'\nroster = 'roster.csv'");
    desk.typed("run cup.toml --out out").expect(0).says(&["Layout: github-classroom.", "Absent: student104"]);
    assert_eq!(entered(&desk), ["AdaAsh AdaAsh", "bo-b bo-b", "cy-7 cy-7"]);
    desk.write(
        "sheet.csv",
        "id,name,Bot\nstudent101,Ada Ash,\nstudent102,Bo Birch,\nstudent103,Cy Cedar,\nstudent104,Di Dunn,\n",
    );
    desk.typed("grades out --into sheet.csv --column Bot --out graded.csv").expect(0);
    assert!(
        desk.read("graded.csv")
            .ends_with("Ada Ash,66\nstudent102,Bo Birch,66\nstudent103,Cy Cedar,66\nstudent104,Di Dunn,0\n")
    );
}

#[test]
fn classrooms_teams_are_found_in_a_renamed_folder_of_clones() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write_all("clones/bots-team-red", &[("game", SMALLEST_SH), (".git/HEAD", "")]);
    desk.write_all("clones/bots-team-blue", &[("game", CRASHES), (".git/HEAD", "")]);
    let roster = "\"identifier\",\"github_username\",\"github_id\",\"name\",\"group_name\"\n\"ada\",\"a\",\"1\",\"\",\"Team Red\"\n\
        \"bo\",\"b\",\"2\",\"\",\"Team Red\"\n\"cy\",\"c\",\"3\",\"\",\"Team Blue\"\n\"di\",\"\",\"\",\"\"\n";
    desk.write("roster.csv", roster).write("cup.toml", "submissions = 'clones'\nroster = 'roster.csv'");
    desk.typed("run cup.toml --out out").expect(0).says(&["Absent: di"]);
    desk.write("sheet.csv", "id,Bot\nada,\nbo,\ncy,\ndi,\n");
    desk.typed("grades out --into sheet.csv --column Bot --out graded.csv").expect(0);
    assert_eq!(desk.read("graded.csv"), "id,Bot\nada,100\nbo,100\ncy,50\ndi,0\n");
}

#[test]
fn one_other_folder_does_not_hide_classroom_and_numbered_folders_are_not_taken_for_it() {
    needs!("sandbox");
    let desk = Desk::new();
    for folder in ["hw-ada", "hw-bo", "late"] {
        desk.write(format!("hw-submissions/{folder}/game"), SMALLEST_SH);
    }
    desk.typed("run hw-submissions --out out").expect(0).says(&["under their own names: late"]);
    assert_eq!(entered(&desk), ["ada ada", "bo bo", "- late"]);
    for folder in ["team-1", "team-2"] {
        desk.write_all(&format!("team-submissions/{folder}"), &[("game", SMALLEST_SH), (".git/HEAD", "")]);
    }
    desk.typed("run team-submissions --out out --fresh").expect(0);
    assert_eq!(entered(&desk), ["- team-1", "- team-2"]);
}

#[test]
fn the_organizers_pattern_gives_names_and_ids() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("class/12-Zoë Ng/game", SMALLEST_SH)
        .write("class/7-Bo Birch.sh", SMALLEST_SH)
        .write("class/late", SMALLEST_SH);
    let cup = |pattern: &str| {
        desk.write("cup.toml", format!("submissions = 'class'\nlayout = {{ pattern = '{pattern}' }}"))
    };
    cup(r"(?<id>\d+)-(?<name>[\w ]+)")
        .typed("run cup.toml --out out")
        .expect(0)
        .says(&["under their own names: late"]);
    assert_eq!(entered(&desk), ["7 Bo Birch", "12 Zoë Ng", "- late"]);
    desk.typed("run class --out out").expect(0).says(&["0 of 6 matches"]);
    for (pattern, message) in [
        (r"(?<id>\d+)", "matches the whole name of no entry; the entries are 12-Zoë Ng, 7-Bo Birch.sh, late"),
        (r"(?<id>\d+", "unclosed group"),
        (r"\d+-.+", "it needs a group `name` or `id`"),
        (r"(?<nmae>.+)", "it has the group \"nmae\""),
    ] {
        cup(pattern).typed("run cup.toml --out out").expect(2).says(&[message]);
    }
}
