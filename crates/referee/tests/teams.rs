//! Group assignments: one entry plays for a team, and every member gets its grade.

use referee_record::Manifest;

use crate::common::class::of_strength;
use crate::common::{Desk, Ran, archives};

/// Writes `class.zip` from the name and the strength of each entry.
fn download(desk: &Desk, entries: &[(&str, usize)]) {
    let files = Vec::from_iter(entries.iter().map(|&(name, strength)| (name, of_strength(strength, ""))));
    desk.write("class.zip", archives::zip(&files));
}

/// Plays in a new folder. `settings` go into the tournament file.
fn run(desk: &Desk, settings: &str) -> Ran {
    desk.write("cup.toml", format!("submissions = 'class.zip'\n{settings}"));
    desk.referee(&["run", "cup.toml", "--out", "out", "--fresh"])
}

fn grade(desk: &Desk, sheet: &str, flags: &[&str]) -> Ran {
    let _ = std::fs::remove_file(desk.path("graded.csv"));
    let arguments = ["grades", "out", "--into", "sheet.csv", "--column", "Grade", "--out", "graded.csv"];
    let ran = desk.write("sheet.csv", sheet).referee(&[&arguments, flags].concat());
    assert_eq!(desk.path("graded.csv").exists(), ran.status == 0);
    ran
}

/// The last cell of each row under the headings.
#[track_caller]
fn grades(desk: &Desk, sheet: &str, flags: &[&str]) -> Vec<String> {
    grade(desk, sheet, flags).expect(0);
    desk.read("graded.csv").lines().skip(1).map(|row| row.rsplit(',').next().unwrap().into()).collect()
}

/// Each contestant with its members, such as "Red: Ada Ash, Bo Birch".
fn teams(desk: &Desk) -> Vec<String> {
    let manifest = Manifest::read(&desk.path("out")).unwrap();
    let members =
        |who| Vec::from_iter(manifest.members(who).into_iter().map(|member| member.name)).join(", ");
    manifest.contestants.iter().map(|who| format!("{}: {}", who.name, members(who))).collect()
}

const WORKSHEET: &str = "Identifier,Full name,Status,Group,Grade\n\
    Participant 1,Ada Ash,x,Team_A-1,\n\
    Participant 2,Jean-Luc Birch,x,Team_A-1,\n\
    Participant 3,Cy Cole,x,Team_A-2,\n\
    Participant 4,Di Dale,x,Team_A-2,\n\
    Participant 5,Ed Elm,x,Default group,\n\
    Participant 6,Flo Fir,x,Late,\n";
const MOODLE_GRADES: [&str; 6] = ["100", "100", "66", "66", "33", "0"];

#[test]
fn a_moodle_groups_id_is_not_a_participants() {
    needs!("sandbox");
    let desk = Desk::new();
    let entries = [
        ("Team A-1_3_assignsubmission_file/game", 3),
        ("Team A-2_1_assignsubmission_file_game", 2),
        ("Default group_assignsubmission_file/game", 1),
    ];
    download(&desk, &entries);
    run(&desk, "[names]\n'Team A-1' = 'Winners'").expect(0);
    assert_eq!(grades(&desk, WORKSHEET, &[]), MOODLE_GRADES);

    let without_names = "id,team,Grade\n1,Team A-1,\n2,Default group,\n3,Team A-2,\n";
    assert_eq!(grades(&desk, without_names, &[]), ["100", "33", "66"]);

    let in_finnish = WORKSHEET.replace("Group", "Ryhmä");
    grade(&desk, &in_finnish, &[]).expect(2).says(&["row 2", "--team-column"]);
    assert_eq!(grades(&desk, &in_finnish, &["--team-column", "ryhmä"]), MOODLE_GRADES);
    assert_eq!(grades(&desk, &WORKSHEET.replace("Group", "Gruppe"), &[]), MOODLE_GRADES);
}

#[test]
fn the_copies_in_moodles_older_download_play_once() {
    needs!("sandbox");
    let desk = Desk::new();
    let mut entries = [
        ("Team A-1-Ada Ash_1_assignsubmission_file_/game", 3),
        ("Team A-1-Jean-Luc Birch_2_assignsubmission_file_/game", 3),
        ("Team A-2-Cy Cole_3_assignsubmission_file_game", 2),
        ("Team A-2-Di Dale_4_assignsubmission_file_game", 2),
        ("Default group-Ed Elm_5_assignsubmission_file_/game", 1),
    ];
    download(&desk, &entries);
    desk.write("roster.csv", WORKSHEET);
    let expected =
        ["Default group: Ed Elm", "Team A-1: Ada Ash, Jean-Luc Birch", "Team A-2: Cy Cole, Di Dale"];
    for settings in ["", "roster = 'roster.csv'"] {
        run(&desk, settings).expect(0);
        assert_eq!(teams(&desk), expected);
        assert_eq!(grades(&desk, WORKSHEET, &[]), MOODLE_GRADES);
    }

    // Two groups with the same files stay two.
    entries[2].1 = 3;
    entries[3].1 = 3;
    download(&desk, &entries);
    run(&desk, "roster = 'roster.csv'").expect(0);
    assert_eq!(teams(&desk), expected);
}

#[test]
fn students_with_like_names_and_the_same_files_are_no_group() {
    needs!("sandbox");
    let desk = Desk::new();
    for names in [["Jean-Luc Ash_1", "Jean-Paul Fir_2", "Ada Ash_3"], ["Lab1-A_1", "Lab1-B_2", "Lab2-A_3"]] {
        let entries = names.map(|name| format!("{name}_assignsubmission_file/game"));
        download(&desk, &[(&entries[0], 1), (&entries[1], 1), (&entries[2], 2)]);
        run(&desk, "").expect(0).says(&["3 contestants"]);
    }
}

const GRADEBOOK: &str = "Student,ID,SIS Login ID,Section,Grade (77)\n    Points Possible,,,,100.00\n\
    \"Ash, Ada\",101,aash,A,\n\"Birch, Bo\",102,bbirch,A,\n\"Cole, Cy\",103,ccole,A,\n\
    \"Dale, Di\",104,ddale,A,EX\n\"Elm, Ed\",105,eelm,A,\n\"Fir, Flo\",106,ffir,A,\n";
const GROUP_SET: &str = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n\
    \"Ash, Ada\",101,,aash,A,Red Foxes!,7,\n\"Birch, Bo\",102,,bbirch,A,Red Foxes!,7,\n\
    \"Cole, Cy\",103,,ccole,A,Blue Owls,8,\n\"Dale, Di\",104,,ddale,A,Blue Owls,8,\n\
    \"Elm, Ed\",105,,eelm,A,,,\n\"Fir, Flo\",106,,ffir,A,,,\n";
const CANVAS_GRADES: [&str; 7] = ["100.00", "100", "100", "66", "EX", "33", "0"];

#[test]
fn canvas_groups_come_from_the_roster_and_fill_the_gradebook() {
    needs!("sandbox");
    let desk = Desk::new();
    download(&desk, &[("redfoxes_102_1_game", 3), ("blueowls_LATE_103_2_game", 2), ("elmed_105_3_game", 1)]);
    run(&desk, "").expect(0);
    grade(&desk, GRADEBOOK, &[]).expect(2).says(&["row 5", "blueowls", "group set's CSV"]);

    desk.write("groups.csv", GROUP_SET).write("cup.toml", "submissions = 'class.zip'\nroster = 'groups.csv'");
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0).says(&["0 of 6 matches"]);
    assert_eq!(grades(&desk, GRADEBOOK, &[]), CANVAS_GRADES);
    let manifest = Manifest::read(&desk.path("out")).unwrap();
    assert_eq!(
        Vec::from_iter(manifest.identifiers(manifest.contestant("redfoxes").unwrap())),
        ["101", "102", "Ash, Ada", "Birch, Bo", "Red Foxes!", "redfoxes"]
    );

    // A member who is not found may be one of those who would get 0.
    let renumbered = GRADEBOOK.replace("101", "111");
    grade(&desk, &renumbered, &[]).expect(2).says(&["these members of teams", "Ash, Ada"]);

    let own = "Nr,Who,Pair\ns1,Ada Ash,red foxes\ns2,Bo Birch,Red Foxes\ns3,Cy Cole,Blue Owls\ns4,Di Dale,Blue Owls\ns5,Ed Elm,";
    desk.write("own.csv", own);
    run(&desk, "roster = { file = 'own.csv', id = 'Nr', name = 'Who', team = 'Pair' }").expect(0);
    assert_eq!(grades(&desk, GRADEBOOK, &[]), CANVAS_GRADES);

    desk.write("groups.csv", GROUP_SET.replace("bbirch,A,Red Foxes!", "bbirch,A,Blue Owls"));
    run(&desk, "roster = 'groups.csv'").expect(2).says(&["row 3", "outside that team"]);
}

#[test]
fn a_teams_copies_play_once_and_two_different_entries_are_refused() {
    needs!("sandbox");
    let desk = Desk::new();
    let mut entries = [
        ("ashada_101_1_game", 3),
        ("birchbo_102_1_game", 3),
        ("colecy_103_2_game", 2),
        ("elmed_105_3_game", 1),
    ];
    download(&desk, &entries);
    desk.write("groups.csv", GROUP_SET);
    run(&desk, "roster = 'groups.csv'").expect(0).says(&["Skipped: birchbo", "3 contestants"]);
    assert_eq!(grades(&desk, GRADEBOOK, &[]), CANVAS_GRADES);
    run(&desk, "roster = 'groups.csv'\n[disqualified]\n102 = 'copied'").expect(0);
    assert_eq!(grades(&desk, GRADEBOOK, &[])[1..3], ["0", "0"]);

    entries[1].1 = 0;
    download(&desk, &entries);
    run(&desk, "roster = 'groups.csv'")
        .expect(2)
        .says(&["\"Red Foxes!\" has two entries, \"ashada\" and \"birchbo\""]);
    run(&desk, "roster = { file = 'groups.csv', team = '' }").expect(0).says(&["4 contestants"]);
}

#[test]
fn an_entry_may_have_the_name_of_its_team_or_of_any_member() {
    needs!("sandbox");
    let desk = Desk::new();
    download(&desk, &[("red", 3), ("4", 2), ("Ed Elm", 1)]);
    run(&desk, "").expect(0);
    let sheet = "id,name,team,Grade\n1,Ada,Red,\n2,Bo,Red,\n3,Cy,Blue,\n4,Di,Blue,\n5,Ed Elm,,\n6,Flo,,\n";
    assert_eq!(grades(&desk, sheet, &[]), ["100", "100", "66", "66", "33", "0"]);
    let misspelt = sheet.replace("Cy,Blue", "Cy,Blue.");
    grade(&desk, &misspelt, &[]).expect(2).says(&["row 4: its team \"Blue.\" has no entry"]);
    grade(&desk, &sheet.replace("Flo,", "Flo,4"), &[])
        .expect(2)
        .says(&["row 5: it and row 7 both fit \"4\""]);
}

#[test]
fn every_submitter_of_a_gradescope_hand_in_gets_its_grade() {
    needs!("sandbox");
    let desk = Desk::new();
    let ada = "  - :name: Ada Ash\n    :sid: '007'\n    :email: ada@example.org\n";
    let bo = "  - :name: Bo Birch\n    :email: bo@example.org\n";
    let cy = "  - :name: Cy Cole\n    :sid: 103\n    :email: cy@example.org\n";
    let export = |hand_ins: &[(usize, usize, &[&str])]| {
        let mut files = Vec::new();
        let mut metadata = String::from("---\n");
        for (number, strength, submitters) in hand_ins {
            files.push((format!("export/submission_{number}/game"), of_strength(*strength, "")));
            metadata += &format!("submission_{number}:\n  :submitters:\n{}", submitters.concat());
            metadata += "  :created_at: 2026-03-01 10:11:12.000000000 Z\n  :results: !ruby/hash:Hash {}\n";
        }
        files.push(("export/submission_metadata.yml".into(), metadata));
        desk.write("class.zip", archives::zip(&files));
    };
    export(&[(8, 2, &[bo, ada]), (9, 3, &[cy]), (10, 1, &[cy])]);
    run(&desk, "").expect(0).says(&["Layout: gradescope"]);
    assert_eq!(teams(&desk), ["Ada Ash & Bo Birch: Ada Ash, Bo Birch", "Cy Cole: Cy Cole"]);
    let sheet = "id,name,Grade\n007,Ada Ash,\n102,Bo Birch,\n103,Cy Cole,\n104,Di Dale,\n";
    assert_eq!(grades(&desk, sheet, &[]), ["100", "100", "50", "0"]);
    grade(&desk, &sheet.replace("Bo ", "Robert "), &[]).expect(2).says(&["members of teams", "Bo Birch"]);
    let canvas = "Student,ID,SIS User ID,Grade\nAda Ash,103,007,\nBo Birch,2,102,\nCy Cole,3,103,\n";
    assert_eq!(grades(&desk, canvas, &[]), ["100", "100", "50"]);

    export(&[(8, 2, &[bo, ada]), (9, 3, &[cy, bo])]);
    run(&desk, "").expect(2).says(&["\"Bo Birch\" is a submitter of both submission_8 and submission_9"]);
    run(&desk, "exclude = ['submission_8']\n[house]\nh = 'builtin:random'").expect(0);
}

#[test]
fn anonymous_entries_are_matched_by_their_ids() {
    needs!("sandbox");
    let desk = Desk::new();
    download(
        &desk,
        &[("Teilnehmer_1_assignsubmission_file/game", 1), ("Teilnehmer_2_assignsubmission_file/game", 2)],
    );
    run(&desk, "").expect(0);
    let sheet = "ID,Stand,Zeit,Grade\nTeilnehmer/in1,Abgegeben,,\nTeilnehmer/in2,Abgegeben,,\n";
    assert_eq!(grades(&desk, sheet, &[]), ["50", "100"]);
}

#[test]
fn a_member_names_their_team_unless_their_id_is_also_a_groups() {
    needs!("sandbox");
    let desk = Desk::new();
    download(
        &desk,
        &[
            ("Team A-1_3_assignsubmission_file/game", 3),
            ("Team A-2_9_assignsubmission_file/game", 2),
            ("Late_8_assignsubmission_file/game", 1),
        ],
    );
    desk.write("roster.csv", WORKSHEET);
    for settings in ["[disqualified]\n3 = 'copied'", "exclude = ['3']"] {
        run(&desk, &format!("roster = 'roster.csv'\n{settings}")).expect(2).says(&["Team A-1, Team A-2"]);
    }
    run(&desk, "roster = 'roster.csv'\n[disqualified]\n'Cy Cole' = 'copied'").expect(0);
    assert_eq!(grades(&desk, WORKSHEET, &[]), ["100", "100", "0", "0", "0", "66"]);
}

#[test]
fn groups_may_be_named_by_their_ids_and_a_username_is_no_row_of_totals() {
    needs!("sandbox");
    let desk = Desk::new();
    download(&desk, &[("1_1_assignsubmission_file/game", 3), ("2_2_assignsubmission_file/game", 2)]);
    run(&desk, "").expect(0);
    let worksheet =
        "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ada Ash,x,2,\nParticipant 2,Bo Birch,x,1,\n";
    assert_eq!(grades(&desk, worksheet, &[]), ["50", "100"]);
    let by_username = "id,name,team,Grade\naash2,Ada Ash,1,\nbbirch14,Bo Birch,2,\nzzorn,Zed Zorn,,\n";
    assert_eq!(grades(&desk, by_username, &[]), ["100", "50", "0"]);
}
