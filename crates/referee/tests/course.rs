//! A course: the roster, house bots, disqualification, rescoring and `referee grades`.

use serde_json::{Value, json};

use crate::common::class::of_strength;
use crate::common::{Desk, Ran, SMALLEST_C, archives, row};

struct Platform {
    /// Where each of Ada, Bo and Di finds their file in the download.
    entries: [&'static str; 3],
    /// The contestants' names for those three.
    names: [&'static str; 3],
    /// `{0}` to `{3}` stand for the grades of Ada, Bo, Cy and Di.
    sheet: &'static str,
    column: &'static str,
    encode: fn(&str) -> Vec<u8>,
}

const MOODLE: Platform = Platform {
    entries: [
        "Ada Ash_1201_assignsubmission_file/game",
        "Bo Birch_1202_assignsubmission_file/game",
        "Di Dunn_1204_assignsubmission_file/game",
    ],
    names: ["Ada Ash", "Bo Birch", "Di Dunn"],
    sheet: "\u{FEFF}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n\
            \"Participant 1201\",\"Ada Ash\",\"Submitted for grading\",{0},20.00,\"Good,\n\"\"very\"\"\"\n\
            \"Participant 1202\",\"Bo Birch\",\"Submitted for grading\",{1},20.00,\n\
            \"Participant 1203\",\"Cy Cedar\",\"No submission\",{2},20.00,\n\
            \"Participant 1204\",\"Di Dunn\",\"Submitted for grading\",{3},20.00,\n",
    column: "Grade",
    encode: |text| text.into(),
};

const CANVAS: Platform = Platform {
    entries: ["ashada_101_9001_game.sh", "birchbo_LATE_102_9002_game.sh", "dunndi_104_9003_game.sh"],
    names: ["ashada", "birchbo", "dunndi"],
    sheet: "Student,ID,SIS User ID,SIS Login ID,Section,Bot (77),Bot report (78)\r\n,,,,,Manual Posting,\r\n    \
            Points Possible,,,,,20.00,5.00\r\n\"Ash, Ada\",101,007,aash,A,{0},4.50\r\n\"Birch, Bo\",102,008,bbirch,A,{1},\r\n\
            \"Cedar, Cy\",103,009,ccedar,B,{2},\r\n\"Dunn, Di\",104,010,ddunn,B,{3},\r\n",
    column: "Bot",
    encode: |text| text.into(),
};

const BLACKBOARD: Platform = Platform {
    entries: [
        "Bot_aash_attempt_2026-03-01-10-11-12_game",
        "Bot_bbirch_attempt_2026-03-01-10-11-12_game",
        "Bot_ddunn_attempt_2026-03-01-10-11-12_game",
    ],
    names: ["aash", "bbirch", "ddunn"],
    sheet: "\u{FEFF}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Bot [Total Pts: 20 Score] |6617\"\n\
            \"Ash\"\t\"Ada\"\t\"aash\"\t\"007\"\t\"{0}\"\n\"Birch\"\t\"Bo\"\t\"bbirch\"\t\"008\"\t\"{1}\"\n\
            \"Cedar\"\t\"Cy\"\t\"ccedar\"\t\"009\"\t\"{2}\"\n\"Dünn\"\t\"Di\"\t\"ddunn\"\t\"010\"\t\"{3}\"\n",
    column: "Bot",
    encode: |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
};

impl Platform {
    fn sheet_with(&self, grades: [&str; 4]) -> Vec<u8> {
        let fill =
            |text: String, (index, grade): (usize, &&str)| text.replace(&format!("{{{index}}}"), grade);
        (self.encode)(&grades.iter().enumerate().fold(self.sheet.into(), fill))
    }

    fn download(&self, strengths: [usize; 3]) -> Vec<u8> {
        let sources = strengths.map(|strength| of_strength(strength, ""));
        archives::zip(&Vec::from_iter(self.entries.into_iter().zip(sources.iter().map(String::as_str))))
    }
}

fn places(standings: &Value, names: [&str; 3]) -> [[i64; 3]; 3] {
    names.map(|name| ["rank", "score", "points"].map(|key| row(standings, name)[key].as_i64().unwrap()))
}

fn term(platform: Platform) {
    let desk = Desk::new();
    let names = platform.names;
    let blank = platform.sheet_with([""; 4]);
    let file = "submissions = 'class.zip'\nroster = 'sheet.csv'\n[house]\nbaseline = 'baseline'\n";
    desk.write("cup.toml", file).write("sheet.csv", &blank).write("baseline", of_strength(2, ""));
    let run = |out: &str| desk.referee(&["run", "cup.toml", "--out", out, "--json"]).expect(0);

    desk.write("class.zip", platform.download([0, 1, 3]));
    let practice = run("practice").json();
    assert_eq!(places(&practice, names), [[3, 33, -12], [2, 66, -4], [1, 100, 12]]);
    let house = json!([{"name": "baseline", "points": 4, "wins": 4, "draws": 0, "losses": 2, "forfeits": {"crash": 2}}]);
    assert_eq!((&practice["house"], practice["absent"].as_array().unwrap().len()), (&house, 1));
    assert!(practice["absent"][0]["name"].as_str().unwrap().contains("Cy"));

    // Ada improves, and Bo hands in Di's program.
    desk.write("class.zip", platform.download([1, 3, 3]));
    run("practice").says(&[
        &format!("{} has changed", names[0]),
        &format!("the same program: {}, {}", names[1], names[2]),
    ]);
    let played = desk.games("practice").len();
    desk.write("cup.toml", format!("{file}[disqualified]\n'{}' = '=copied'", names[1]));
    let rescored = run("practice").says(&["is disqualified", "0 of 6 matches"]);
    assert!(!rescored.stderr.contains("the same program"));
    assert_eq!(places(&rescored.json(), names), [[2, 66, -8], [3, 0, 0], [1, 100, 8]]);
    assert_eq!(
        (&row(&rescored.json(), names[1])["disqualified"], desk.games("practice").len()),
        (&json!("=copied"), played)
    );
    assert!(desk.read("practice/standings.csv").contains("forfeits,id,disqualified\n"));
    assert!(desk.read("practice/standings.csv").ends_with(",'=copied\n"));
    desk.referee(&["verify", "practice"]).expect(0);

    assert_eq!(run("final").json()["standings"], rescored.json()["standings"]);
    let grades =
        ["grades", "final", "--into", "sheet.csv", "--column", platform.column, "--out", "graded.csv"];
    desk.referee(&[&grades[..], &["--max", "100"]].concat())
        .expect(0)
        .says(&["the sheet's column is out of 20"]);
    desk.referee(&grades).expect(0).says(&[
        "4 grades to graded.csv. The maximum grade is 20.",
        "get 0: C",
        "to graded.csv.old-1",
    ]);
    assert_eq!(
        std::fs::read(desk.path("graded.csv")).unwrap(),
        platform.sheet_with(["13.2", "0", "0", "20"])
    );
    assert_eq!(std::fs::read(desk.path("sheet.csv")).unwrap(), blank);
}

#[test]
fn a_term_on_moodle_ends_in_a_filled_worksheet() {
    needs!("sandbox");
    term(MOODLE);
}

#[test]
fn a_term_on_canvas_ends_in_a_filled_gradebook() {
    needs!("sandbox");
    term(CANVAS);
}

#[test]
fn a_term_on_blackboard_ends_in_a_filled_sheet() {
    needs!("sandbox");
    term(BLACKBOARD);
}

#[test]
fn a_name_never_overrides_the_downloads_own_ids() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("class.zip", MOODLE.download([1, 2, 3]))
        .referee(&["run", "class.zip", "--out", "out"])
        .expect(0);
    let namesake = "id,name,mark\n1201,Ada Ash\n1202,Bo Birch\n1777,Di Dunn";
    grade(&desk, namesake).expect(2).says(&["no grade is written: Di Dunn"]);
    let swapped = "id,name,mark\n1201,Di Dunn\n1202,Bo Birch\n1204,Ada Ash";
    grade(&desk, swapped).expect(2).says(&["row 2: it has the id of \"Ada Ash\", but row 4 has that name"]);
    let reordered = "id,name,mark\n1201,\"DUNN, DI\"\n1202,Bo Birch\n1204,\"Ash, Ada\"";
    grade(&desk, reordered).expect(2).says(&["row 2: it has the id of \"Ada Ash\", but row 4 has that name"]);
    let stranger = "id,name,mark\n1201,Eve Elm\n1202,Bo Birch\n1204,Di Dunn";
    grade(&desk, stranger).expect(2).says(&[
        "row 2: it has the id of \"Ada Ash\", but the name \"Eve Elm\"",
        "write \"Ada Ash\" in that row",
    ]);
    grade(&desk, "id,name,mark\n1201,Ada Mary Ash\n1202,Bo\n1204,Di Dunn").expect(0);
    let own_numbers = "id,name,mark\n1,Di Dunn\n2,Bo Birch\n3,Ada Ash\n4,Cy Cedar,5";
    grade(&desk, own_numbers).expect(0).says(&["have 0 in the copy: Cy Cedar"]);
    assert_eq!(
        desk.read("graded.csv"),
        "id,name,mark\n1,Di Dunn,7.5\n2,Bo Birch,4.95\n3,Ada Ash,2.475\n4,Cy Cedar,0"
    );

    desk.write("cup.toml", "submissions = 'class.zip'\n[names]\n'Ada Ash' = '1201'");
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0);
    grade(&desk, stranger).expect(0);
    assert!(desk.read("graded.csv").contains("1201,Eve Elm,2.475\n"));
}

/// Three builtin bots, whose scores are 100 for 007, 66 for 李雷 and 33 for Cy.
fn plain_class() -> Desk {
    let desk = Desk::new();
    desk.write("cup.toml", "seed = 1\nrounds = 9\n[bots]\n007 = 'builtin:minimax'\n'李雷' = 'builtin:win-block'\nCy = 'builtin:largest-number'");
    let standings = desk.referee(&["run", "cup.toml", "--out", "out", "--json"]).expect(0).json();
    assert_eq!(["007", "李雷", "Cy"].map(|name| row(&standings, name)["score"].clone()), [100, 66, 33]);
    desk
}

fn grade(desk: &Desk, sheet: impl AsRef<[u8]>) -> Ran {
    let _ = std::fs::remove_file(desk.path("graded.csv"));
    let arguments =
        ["grades", "out", "--into", "sheet.csv", "--column", "mark", "--out", "graded.csv", "--max", "7.5"];
    desk.write("sheet.csv", sheet).referee(&arguments)
}

#[test]
fn a_sheet_as_a_spreadsheet_saves_it_is_copied_exactly() {
    let desk = plain_class();
    let cases = [
        ("id,name,mark\n007,Ada,{7.5}\n2,李雷,{4.95}\n3,CY,{2.475}\nMean,,=AVERAGE(C2:C4)\nTotal,all,9", ""),
        ("id,name,mark\nMax,,7.5\n007,Ada,{7.5}\n2,雷 李,{4.95}\n3,Cy,EX\n4,Di,N/A\n5,Ed,{0}", ""),
        (
            "Apellidos,Nombre,Usuario,Quiz [5] |47,mark\nAsh,Ada,007,,{7.5}\n李,雷,li,,{4.95}\n,Cy,cy,,{2.475}",
            "",
        ),
        ("id,name,mark\n007,Ada,{7.5}\n2,李雷,{4.95}\n3,Cy,{2.475}\n7,=Di,{0}", ""),
        (
            "Class of 2026;;\r\n;;\r\nName;ID;mark;other\r\nAda;007;{7,5};1,5\r\n\r\n 李雷 ;2;{4,95};\r\n\"Cy\";3;{2,475};\r\n;;;\r\n",
            "",
        ),
        ("sep=;\nmark;id;name\n{7.5};007;Ada\n{4.95};2;李雷\n{2.475};3;Cy\n", "old"),
        ("id\tname\tnote\tmark\r007\tAda{\t\t7.5}\r2\t李雷\t{\t4.95}\r3\tCy\t\t{2.475}\r", ""),
        (
            "ID,Vollständiger Name,Status,mark\nTeilnehmer/in007,Ada,x,{7.5}\nTeilnehmer/in2,李雷,x,{4.95}\nTeilnehmer/in3,Cy,x,{2.475}\n",
            "",
        ),
    ];
    for (sheet, old) in cases {
        let parts = Vec::from_iter(sheet.split(['{', '}']));
        let blank = Vec::from_iter(parts.iter().step_by(2).copied()).join(old);
        grade(&desk, &blank).expect(0);
        assert_eq!(desk.read("graded.csv"), parts.concat());
    }
    let gbk = |mark: &str| {
        [&b"id,name,mark\n007,Ada,7.5\n3,Cy,2.475\n2,\xC0\xEE\xC0\xD7,"[..], mark.as_bytes()].concat()
    };
    grade(&desk, gbk("")).expect(0);
    assert_eq!(std::fs::read(desk.path("graded.csv")).unwrap(), gbk("4.95"));
}

#[test]
fn a_sheet_that_cannot_be_matched_is_refused_with_its_row_and_nothing_is_written() {
    let desk = plain_class();
    let cases = [
        ("id,name,mark\n007,Ada\n\n2,李雷\n007,Cy", "row 5: its id \"007\" is also that of row 2"),
        ("id,name,mark\n007,Ada\n2,李雷\n3,Cy\n4,Cy", "row 5: it and row 4 both fit \"Cy\""),
        ("id,name,mark\n007,Ada\n,李雷\n3,Cy", "row 3: it has no id"),
        ("id,name,mark\n007,Ada\n2,李雷\n3,Cy,=SUM(D4:E4)", "row 4: it has a formula"),
        ("ID,NAME,MARK\n007,Ada\nTotal", "row 3: it has only \"Total\""),
        ("id,name,mark\n2.02E+11,Ada", "row 2: a spreadsheet has rounded its id"),
        ("id,name,mark\n007,Ash, Ada,1\n", "row 2: it has more cells"),
        ("id,name,mark\n007,\"Ada\n2,李雷\n3,Cy", "row 2: a quote in it is not closed"),
        ("id,name,mark,alias\n007,Ada,,x\n2,李雷,,x", "row 3: its alias \"x\""),
        ("id,name,mark\n7,Ada\n2,李雷\n3,Cy", "may be an absent student's, so no grade is written: 007"),
        ("Student number,Name,Group,mark\nS007,Ada,1,", "no row of headings"),
        ("id,name,marks\n007,Ada", "no column \"mark\"; it has \"id\", \"name\", \"marks\""),
        ("id,name,mark (1),mark (2)\n007,Ada", "may be any of"),
        ("PK\x03\x04", "save it as CSV"),
    ];
    for (sheet, cause) in cases {
        grade(&desk, sheet).expect(2).says(&[cause]);
        assert!(!desk.path("graded.csv").exists());
    }
    let sheet = "id,name,mark\n007,Ada\n2,李雷\n3,Cy";
    desk.write("sheet.csv", sheet);
    std::os::unix::fs::symlink("sheet.csv", desk.path("link.csv")).unwrap();
    desk.write("other class.csv", "id,name,mark\n8,Eve");
    for out in ["./sheet.csv", "other class.csv", "link.csv", "cup.toml", "out/standings.csv"] {
        let arguments = ["grades", "out", "--into", "sheet.csv", "--column", "mark", "--out", out];
        desk.referee(&arguments).expect(2).says(&["never written to"]);
    }
    assert_eq!(desk.read("sheet.csv"), sheet);
    desk.write("out/games.jsonl", desk.read("out/games.jsonl").split_once('\n').unwrap().1);
    grade(&desk, sheet).expect(2).says(&["is not finished"]);
}

#[test]
fn a_change_of_scoring_roster_or_disqualification_plays_nothing() {
    let desk = plain_class();
    let bots = desk.read("cup.toml");
    let journal = desk.read("out/games.jsonl");
    let run =
        |file: String| desk.write("cup.toml", file).referee(&["run", "cup.toml", "--out", "out", "--json"]);
    let before = run(bots.clone()).expect(0).json();
    let wins = run(format!("{bots}\n[scoring]\nwin = 1\nloss = 0"))
        .expect(0)
        .says(&["The scoring has changed", "to 1/0/0"]);
    assert_eq!(row(&wins.json(), "007")["points"], row(&before, "007")["wins"]);

    desk.write("class.csv", "id,name\n007,Ada\n002,李雷\n9,Eve");
    let rostered = run(format!("roster = 'class.csv'\n{bots}"))
        .expect(0)
        .says(&["The roster has changed", "nobody on the roster, and are ranked all the same: Cy"])
        .json();
    assert_eq!(
        (&row(&rostered, "李雷")["id"], &rostered["absent"]),
        (&json!("002"), &json!([{"id": "9", "name": "Eve"}]))
    );

    let two_out = run(format!("{bots}\n[house]\nextra = 'builtin:random'\n[disqualified]\nextra = 'x'"));
    two_out.expect(2).says(&["is a house bot"]);
    run(format!("{bots}\n[disqualified]\nCi = 'x'")).expect(2).says(&["did you mean \"Cy\""]);
    let without = run(format!("{bots}\n[disqualified]\n007 = 'x'")).expect(0).json();
    assert_eq!(["李雷", "Cy", "007"].map(|name| row(&without, name)["score"].clone()), [100, 66, 0]);
    assert_eq!(
        run(bots).expect(0).says(&["007 is no longer disqualified"]).json()["standings"],
        before["standings"]
    );
    assert_eq!(desk.read("out/games.jsonl"), journal);
    desk.referee(&["verify", "out"]).expect(0);
    assert!(desk.read("out/report.html").contains(r#""reason":"reinstated""#));
}

#[test]
fn house_bots_meet_every_contestant_but_not_each_other_in_shards_too() {
    let desk = Desk::new();
    let run = [
        "run",
        "builtin:minimax",
        "--house",
        "builtin:random",
        "--house",
        "builtin:win-block",
        "--seed",
        "1",
    ];
    let whole = desk.referee(&[&run[..], &["--out", "whole", "--json"]].concat()).expect(0).json();
    assert_eq!(
        (&whole["games"], &whole["format"], &row(&whole, "minimax")["score"]),
        (&json!(4), &json!(4), &json!(100))
    );
    for shard in ["1", "2"] {
        desk.referee(&[&run[..], &["--shard", &format!("{shard}/2"), "--out", shard]].concat()).expect(0);
    }
    assert_eq!(desk.referee(&["merge", "merged", "1", "2", "--json"]).expect(0).json(), whole);
}

#[test]
fn sources_that_build_to_one_program_are_named_and_those_that_share_a_template_are_not() {
    needs!("sandbox", "gcc", "python3");
    let desk = Desk::new();
    let main = "import brain\nopen('game.out', 'w').write(brain.MOVE)";
    desk.write_all(
        "class",
        &[
            ("ada.c", SMALLEST_C),
            ("bo/mine.c", &format!("// my own work\n{}", SMALLEST_C.replace("taken", "used"))),
        ],
    );
    desk.write_all(
        "class",
        &[
            ("cy/game.py", main),
            ("cy/brain.py", "MOVE = '1'"),
            ("di/game.py", main),
            ("di/brain.py", "MOVE = '2'"),
        ],
    );
    let ran = desk.referee(&["run", "class", "--dry-run"]).expect(0).says(&["the same program: ada, bo\n"]);
    assert_eq!(ran.stderr.matches("the same program").count(), 1);
}

#[test]
fn a_disqualification_draws_sampled_tables_again_and_house_bots_take_no_points_from_each_other() {
    needs!("sandbox");
    let desk = Desk::new();
    let judge = "#!/bin/sh\necho '{\"command\": \"finish\", \"content\": {\"0\": 1, \"1\": 1, \"2\": 1}}'";
    let bots =
        |names: &str| String::from_iter(names.chars().map(|name| format!("{name} = 'builtin:random'\n")));
    let file =
        format!("seed = 1\n[judge]\nprogram = 'judge'\nplayers = 3\ntables = 6\n[bots]\n{}", bots("abcdefg"));
    let run = |file: &str, out: &str| {
        desk.write("judge", judge)
            .write("cup.toml", file)
            .referee(&["run", "cup.toml", "--out", out, "--json"])
            .expect(0)
    };
    run(&file, "out");
    let standings = run(&format!("{file}[disqualified]\na = 'x'"), "out").says(&["drawn again"]).json();
    assert!(["b", "c", "d", "e", "f", "g"].iter().all(|name| row(&standings, name)["draws"] == 6 * 3 * 2));
    desk.referee(&["verify", "out"]).expect(0);

    let standings = run(
        &format!("[judge]\nprogram = 'judge'\nplayers = 3\n[bots]\n{}[house]\n{}", bots("a"), bots("xyz")),
        "house",
    )
    .json();
    assert_eq!(
        [&standings["games"], &row(&standings, "a")["draws"], &standings["house"][0]["draws"]],
        [9, 18, 6]
    );
}

#[test]
fn a_column_that_is_not_for_grades_is_refused_in_any_language() {
    let desk = plain_class();
    let moodle = "ID,Voller Name,Status,Bewertung,Bestwertung,Kommentar\n\
                  Teilnehmer/in007,Ada,x,5,20,\nTeilnehmer/in2,李雷,x,5,20,\nTeilnehmer/in3,Cy,x,5,20,\n";
    let canvas = "Student,ID,SIS Login ID,Bot,Current Score\nPoints Possible,,,20,(read only)\nAda,007,a,,\n李雷,2,b,,\nCy,3,c,,\n";
    let cases = [
        (moodle, "Bewertung", 0),
        (moodle, "Bestwertung", 2),
        (canvas, "Bot", 0),
        (canvas, "Current Score", 2),
        (canvas, "SIS Login ID", 2),
    ];
    for (sheet, column, status) in cases {
        let arguments = ["grades", "out", "--into", "sheet.csv", "--column", column, "--out", column];
        let ran = desk.write("sheet.csv", sheet).referee(&arguments).expect(status);
        assert_eq!(ran.stderr.contains("is not for grades"), status == 2, "{column}");
    }
}

#[test]
fn a_sheet_within_its_limits_needs_little_memory_and_a_longer_one_is_refused() {
    let desk = plain_class();
    let empty = ",".repeat(16_000);
    let others = String::from_iter((10..1000).map(|id| format!("{id},Student {id},{empty}\n")));
    desk.write("wide.csv", format!("id,name,mark{empty}\n007,Ada\n2,李雷\n3,Cy\n{others}"));
    let arguments = ["grades", "out", "--into", "wide.csv", "--column", "mark", "--out", "wide-graded.csv"];
    let limit = if cfg!(target_os = "linux") { "ulimit -v 524288" } else { "true" };
    Ran::of(&mut desk.after(limit, &arguments)).expect(0).says(&["993 grades"]);
    grade(&desk, "id,name,mark\n".to_owned() + &"1\n".repeat(8_000_000))
        .expect(2)
        .says(&["over 100000 rows"]);
}

#[test]
fn a_decomposed_name_is_the_same_name_and_a_skipped_hand_in_gets_no_zero() {
    needs!("sandbox");
    let desk = Desk::new();
    for (name, strength) in [("Rene\u{301}e", 3), ("Zoe\u{308}", 2), ("Bo", 1)] {
        desk.write(format!("class/{name}"), of_strength(strength, ""));
    }
    desk.write("class/Cy Cedar.pdf", "")
        .write("cup.toml", "submissions = 'class'\n[disqualified]\n'Zoë' = 'copied'");
    desk.referee(&["run", "cup.toml", "--out", "out"]).expect(0);
    let sheet = "id,name,mark\n1,Renée\n2,Zoë\n3,Bo";
    grade(&desk, sheet).expect(0);
    assert_eq!(desk.read("graded.csv"), "id,name,mark\n1,Renée,7.5\n2,Zoë,0\n3,Bo,4.95");
    grade(&desk, format!("{sheet}\n4,Cy Cedar")).expect(2).says(&["\"Cy Cedar.pdf\" was skipped"]);
}
