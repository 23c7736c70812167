//! `referee publish` and `referee feedback`: what they show, and what they keep back.

use std::path::Path;

use crate::browser::Browser;
use crate::common::{Desk, essence};

/// It passes on what it is told in a text `display`, shows its seed there, and fails on "boom".
const JUDGE: &str = r#"#!/bin/sh
read -r log
case $log in
*boom*) echo SECRET-of-the-judge >&2; exit 1;;
*'"0":{"response":"ILLEGAL'*) echo '{"command": "finish", "content": {"0": 0, "1": 1}, "illegal": {"0": "no"}}';;
*'"0":{"response"'*) echo '{"command": "finish", "content": {"0": 1, "1": 0}, "display": {"scene": {"grid": ["ok"], "x": "SECRET-key"}}}';;
*) echo '{"command": "request", "content": {"0": "request-text"}, "display": {"seed": "SECRET-display"}}';;
esac
"#;

/// Each student's secrets have their name in them.
fn class() -> Desk {
    let desk = Desk::new();
    let answer = |response: &str, name: &str| {
        format!(
            "#!/bin/sh\n# SECRET-{name}-source\necho '{{\"response\": \"{response}\", \"debug\": \"SECRET-{name}-debug\"}}'"
        )
    };
    let entries = [
        ("Ada_770001_assignsubmission_file/SECRET-Ada-file.c", "int main(void) { SECRET_Ada_log }".into()),
        (
            "Bo_770002_assignsubmission_file/game",
            "#!/bin/sh\necho SECRET-Bo-stderr >&2; echo SECRET-Bo-output; exit 1".into(),
        ),
        ("Cy_770003_assignsubmission_file/game", answer("fine", "Cy")),
        ("Di_770004_assignsubmission_file/game", answer("ILLEGAL SECRET-Di-move", "Di")),
        ("Ed_770005_assignsubmission_file/game", answer("boom", "Ed")),
        ("Flo_770006_assignsubmission_file/game", answer("copied", "Flo")),
    ];
    for (path, source) in entries {
        desk.write(Path::new("class").join(path), source);
    }
    desk.write("judge", JUDGE).write(
        "roster.csv",
        "id,name,alias\n770001,Ada,Owl\n770002,Bo,<b>Fox</b>\n770003,Cy,Elk\n770004,Di,\n770005,Ed,\n770006,Flo,\n770007,SECRET-absent,",
    );
    desk.write(
        "cup.toml",
        "submissions = 'class'\nroster = 'roster.csv'\nseed = 'SECRET-seed'\n[judge]\nprogram = 'judge'\nbots = 'botzone'\n\
         [house]\nbaseline = 'baseline'\n[disqualified]\nFlo = 'SECRET-Flo-reason'",
    );
    desk.write("baseline", answer("fine", "house")).referee(&["run", "cup.toml", "--out", "out"]).expect(0);
    desk
}

fn everything_in(desk: &Desk, folder: &str) -> String {
    let files = referee_common::files::walk(&desk.path(folder)).unwrap();
    files
        .iter()
        .map(|file| format!("{}\n{}", file.display(), desk.read(Path::new(folder).join(file))))
        .collect()
}

/// The word after each SECRET, and each id.
fn secrets_in(text: &str) -> Vec<String> {
    let word = |rest: &str| rest[1..].split(|c: char| !c.is_alphanumeric()).next().unwrap().to_owned();
    let ids = (770001..=770007).map(|id| id.to_string()).filter(|id| text.contains(id));
    let mut found = Vec::from_iter(text.split("SECRET").skip(1).map(word).chain(ids));
    found.sort();
    found.dedup();
    found
}

#[test]
fn no_secret_is_published_and_a_feedback_page_holds_only_its_owners() {
    needs!("sandbox", "gcc");
    let desk = class();
    let planted = secrets_in(&everything_in(&desk, "out"));
    for secret in
        ["Ada", "Bo", "Cy", "Di", "Flo", "absent", "display", "house", "key", "of", "seed", "770001"]
    {
        assert!(planted.iter().any(|found| found == secret), "{secret} is not in the results");
    }
    desk.referee(&["publish", "out", "--out", "site"]).expect(0);
    let site = everything_in(&desk, "site");
    assert_eq!(secrets_in(&site), [""; 0]);
    assert!(
        site.contains(r#""grid":["ok"]"#)
            && site.contains(r#""name":"Cy""#)
            && !site.contains("request-text")
    );

    desk.referee(&["publish", "out", "--out", "site", "--aliases"]).expect(0);
    let site = everything_in(&desk, "site");
    assert!(site.contains(r#""name":"Elk""#) && site.contains(r#""name":"baseline""#));
    for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"] {
        assert!(
            [format!("\"{name}\""), format!("\"{name}."), format!(".{name}.")]
                .iter()
                .all(|form| !site.contains(form)),
            "{name}"
        );
    }

    desk.referee(&["feedback", "out", "--out", "pages", "--aliases"]).expect(0);
    let page = desk.read("pages/770001.html");
    assert!(
        page.contains(r#""alias":"Owl""#)
            && page.contains(r#""name":"Elk""#)
            && !page.contains(r#""name":"Cy""#)
    );

    desk.referee(&["feedback", "out", "--out", "pages"]).expect(0).says(&["6 pages"]);
    assert_eq!(referee_common::files::walk(&desk.path("pages")).unwrap().len(), 6);
    for (id, name) in (770001..).zip(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]) {
        let page = desk.read(format!("pages/{id}.html"));
        assert_eq!(secrets_in(&page), [id.to_string(), name.into()]);
        assert_eq!(page.matches(r#""score":"#).count(), 1, "another's grade is on the page of {name}");
    }
}

#[test]
fn the_public_report_and_a_feedback_page_work_in_a_browser() {
    needs!("sandbox", "gcc");
    let Some(browser) = Browser::find() else { return };
    let desk = class();
    desk.referee(&["publish", "out", "--out", "site", "--aliases"]).expect(0);
    desk.referee(&["feedback", "out", "--out", "pages"]).expect(0);
    browser.run("course.mjs", "handouts", &[desk.path("").to_str().unwrap()]);
}

#[test]
fn names_that_hold_ids_are_warned_of_and_nothing_of_the_teachers_is_overwritten() {
    let desk = Desk::new();
    desk.referee(&["run", "s2026001=builtin:minimax", "s2026002=builtin:random", "--out", "results/cup"])
        .expect(0);
    desk.referee(&["publish", "results/cup", "--out", "site"])
        .expect(0)
        .says(&["these names hold ids", "--aliases"]);
    assert_eq!(desk.referee(&["publish", "results/cup", "--out", "site", "--aliases"]).expect(0).stderr, "");
    assert!(!everything_in(&desk, "site").contains("s2026"));
    desk.referee(&["feedback", "results/cup", "--out", "pages"]).expect(0);
    assert!(!desk.read("pages/s2026001.html").contains("s2026002"));

    desk.referee(&["feedback", "results/cup", "--out", "site"]).expect(2).says(&["holds the public report"]);
    desk.referee(&["publish", "results/cup", "--out", "pages"]).expect(2).says(&["is private"]);
    for private in ["results/cup", "results", "."] {
        desk.referee(&["publish", "results/cup", "--out", private]).expect(2).says(&["private"]);
    }
    desk.write("www/index.html", "mine").referee(&["publish", "results/cup", "--out", "www"]).expect(2);
    assert_eq!(desk.read("www/index.html"), "mine");
}

#[test]
fn once_replays_have_been_shown_a_changed_submission_gets_fresh_seeds_that_verify_and_rerun() {
    needs!("sandbox");
    let play = |command: Option<&str>| {
        let desk = Desk::new();
        let judge = "#!/bin/sh\nread -r log\ncase $log in\n*response*) echo '{\"command\": \"finish\", \"content\": {\"0\": 1, \"1\": 0}}';;\n\
                     *) echo '{\"command\": \"request\", \"content\": {\"0\": \"'$REFEREE_SEED'\"}}';;\nesac";
        let bot = "#!/bin/sh\nread -r deal < game.in; echo $deal $REFEREE_SEED > game.out\n";
        desk.write("judge", judge).write_all("class", &[("ada", bot), ("bo", bot), ("cy", bot)]);
        let run =
            || desk.referee(&["run", "class", "--judge", "judge", "--seed", "1", "--out", "out"]).expect(0);
        run();
        command.map(|command| desk.referee(&[command, "out", "--out", "shown"]).expect(0));
        desk.write("class/ada", format!("{bot}# better"));
        assert_eq!(run().stderr.contains("ada get fresh seeds"), command.is_some());
        run().says(&["0 of 6 matches"]);
        desk.referee(&["verify", "out"]).expect(0);
        desk.referee(&["replay", "out", "ada.bo.r1m2g1", "--rerun"]).expect(0);
        let games = desk.games("out");
        // Both versions come back, and have played their games.
        for version in [bot.into(), format!("{bot}# better")] {
            desk.write("class/ada", version);
            run().says(&["0 of 6 matches"]);
        }
        let before = essence(&games[..6]);
        let after = essence(&games[6..]);
        (after.len(), after.iter().filter(|game| before.contains(game)).count())
    };
    assert_eq!([None, Some("publish"), Some("feedback")].map(play), [(4, 4), (4, 0), (4, 0)]);
}

#[test]
fn each_member_of_a_team_gets_its_page_and_no_page_names_another_team() {
    needs!("sandbox");
    let desk = Desk::new();
    let takes_five = "#!/bin/sh\necho 5 > game.out";
    desk.write_all("class", &[("redfoxes_7701_1_game", takes_five), ("blueowls_7703_2_game", takes_five)]);
    let members = "7701,Ada Ash,Red Foxes\n7702,Bo Birch,Red Foxes\n7703,Cy Cole,Blue Owls";
    desk.write("groups.csv", format!("canvas_user_id,name,group_name\n{members}"));
    desk.write("cup.toml", "submissions = 'class'\nroster = 'groups.csv'")
        .typed("run cup.toml --out out")
        .expect(0);
    desk.typed("feedback out --out pages --aliases").expect(0).says(&["3 pages"]);
    let page = desk.read("pages/7702.html");
    assert!(page == desk.read("pages/7701.html") && page.contains("redfoxes"));
    for private in ["blueowls", "Blue Owls", "Cy Cole", r#""7703""#, r#""7701""#] {
        assert!(!page.contains(private), "{private}");
    }
}
