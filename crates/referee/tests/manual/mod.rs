//! The README, the start pages and the guides, followed as a reader would.

mod links;
mod transcript;

use crate::common::{Desk, SMALLEST_C, archives, repository};
use transcript::follow;

/// A Python bot that takes the first free number in this order.
fn preferring(order: &str) -> String {
    format!(
        "taken = open('game.in').read()\nopen('game.out', 'w').write(next(n for n in '{order}' if n not in taken))\n"
    )
}

/// ada beats bo, and cy's entry does not build.
fn entries() -> [(&'static str, String); 3] {
    [("ada.py", preferring("528461379")), ("bo.c", SMALLEST_C.into()), ("cy.py", "def choose(:\n".into())]
}

fn contest() -> Desk {
    let desk = Desk::new();
    for (file, source) in entries() {
        desk.write(format!("submissions/{file}"), source);
    }
    desk
}

fn moodle_class() -> Desk {
    let students = ["Ada Ash_1201", "Bo Birch_1202", "Cy Cedar_1203"];
    let files = students.iter().zip(entries());
    let files =
        files.map(|(student, (file, source))| (format!("{student}_assignsubmission_file_/{file}"), source));
    let rows = ["1201,Ada Ash", "1202,Bo Birch", "1203,Cy Cedar", "1204,Di Dunn"]
        .map(|row| format!("Participant {row},,20\n"));
    let desk = Desk::new();
    desk.write("download.zip", archives::zip(&Vec::from_iter(files)));
    desk.write("worksheet.csv", format!("Identifier,Full name,Grade,Maximum Grade\n{}", rows.concat()));
    desk
}

/// The bot is in the folder `bot`, on the branch `main` and under a tag.
fn repository_with_a_bot() -> Desk {
    let desk = Desk::new();
    desk.typed("new bot --lang c").expect(0);
    let commit = "git -c user.name=Test -c user.email=test@example.org commit --quiet --message start";
    desk.paste(&format!("git init --quiet --initial-branch main && git add bot && {commit} && git tag v1"))
        .expect(0);
    desk
}

#[test]
fn every_guide_has_a_test() {
    for guide in std::fs::read_dir(repository().join("docs/guides")).unwrap() {
        let call = format!("follow(\"docs/guides/{}\"", guide.unwrap().file_name().display());
        assert!(include_str!("mod.rs").contains(&call), "there is no {call}");
    }
}

#[test]
fn the_readme() {
    needs!("sandbox", "bash", "python3", "gcc");
    let desk = contest();
    std::os::unix::fs::symlink(repository().join("configs"), desk.path("configs")).unwrap();
    follow("README.md", &desk);
}

#[test]
fn the_start_page() {
    needs!("sandbox", "bash", "python3", "gcc");
    follow("docs/start.md", &Desk::new());
}

#[test]
fn the_chinese_start_page_has_the_same_commands_and_output() {
    let [english, chinese] = ["docs/start.md", "docs/start.zh.md"].map(|page| {
        let text = std::fs::read_to_string(repository().join(page)).unwrap();
        Vec::from_iter(text.split("```").skip(1).step_by(2).map(String::from))
    });
    assert!(english.len() > 3 && english == chinese);
}

#[test]
fn run_a_contest() {
    needs!("sandbox", "bash", "python3", "gcc");
    follow("docs/guides/run-a-contest.md", &contest());
}

#[test]
fn grade_a_class() {
    needs!("sandbox", "bash", "python3", "gcc");
    let desk = moodle_class();
    follow("docs/guides/grade-a-class.md", &desk);
    let graded = desk.read("graded.csv");
    assert!(graded.contains("Ada Ash,20,") && graded.contains("Bo Birch,0,"), "{graded}");
    assert!(desk.path("feedback/1201.html").exists());
}

#[test]
fn run_a_course() {
    needs!("sandbox", "bash", "python3", "javac");
    let desk = Desk::new();
    std::os::unix::fs::symlink(repository().join("configs"), desk.path("configs")).unwrap();
    follow("docs/guides/run-a-course.md", &desk);
    let graded = desk.read("graded.csv");
    assert!(graded.contains("Ada Ash,100\n") && graded.contains("Cy Cedar,0\n"), "{graded}");
    assert!(desk.records("results/final").iter().flat_map(|game| &game.forfeits).all(|it| it.by == "1203"));
}

#[test]
fn grade_teams() {
    needs!("sandbox", "bash", "python3", "gcc");
    let desk = Desk::new();
    let files =
        [("red_101_9001_game.py", preferring("528461379")), ("blue_103_9002_game.c", SMALLEST_C.into())];
    desk.write("submissions.zip", archives::zip(&files));
    desk.write(
        "groups.csv",
        "name,canvas_user_id,group_name\nAda Ash,101,Red\nBo Birch,102,Red\nCy Cedar,103,Blue\n",
    );
    desk.write(
        "gradebook.csv",
        "Student,ID,Bot (77)\n\"Ash, Ada\",101,\n\"Birch, Bo\",102,\n\"Cedar, Cy\",103,\n",
    );
    follow("docs/guides/grade-teams.md", &desk);
    assert!(desk.read("graded.csv").contains("102,20"), "{}", desk.read("graded.csv"));
}

#[test]
fn practice_rounds() {
    needs!("sandbox", "bash", "python3", "gcc");
    follow("docs/guides/practice-rounds.md", &moodle_class());
}

#[test]
fn handle_an_appeal() {
    needs!("sandbox", "bash", "python3", "gcc");
    follow("docs/guides/handle-an-appeal.md", &contest());
}

#[test]
fn make_a_game() {
    needs!("sandbox", "bash", "python3");
    follow("docs/guides/make-a-game.md", &Desk::new());
}

#[test]
fn write_a_bot() {
    needs!("sandbox", "bash", "g++", "sed");
    follow("docs/guides/write-a-bot.md", &Desk::new());
}

#[test]
fn find_why_a_bot_lost() {
    needs!("sandbox", "bash", "g++", "sed");
    let desk = Desk::new();
    desk.typed("new mybot --lang cpp").expect(0);
    let bug = "for (int threat : available) if (wins(mine, threat)) return threat;\nstd::cerr << \"nothing to block\";";
    let source =
        desk.read("mybot/game.cpp").replace("return available[", &format!("{bug}\nreturn available["));
    desk.write("mybot/game.cpp", format!("#include <iostream>\n{source}"));
    follow("docs/guides/find-why-a-bot-lost.md", &desk);
}

#[test]
fn compare_two_bots() {
    needs!("sandbox", "bash", "gcc", "git");
    follow("docs/guides/compare-two-bots.md", &repository_with_a_bot());
}

#[test]
fn gate_ci() {
    needs!("sandbox", "bash", "gcc", "git");
    let desk = repository_with_a_bot();
    follow("docs/guides/gate-ci.md", &desk);
    assert!(desk.read("results/releases/standings.csv").contains("bot@v1"));
}

#[test]
fn tune_a_bot() {
    needs!("sandbox", "bash", "python3", "git");
    let desk = Desk::new();
    desk.paste("git init --quiet && git config user.name Test && git config user.email test@example.org")
        .expect(0);
    follow("docs/guides/tune-a-bot.md", &desk);
    assert!(desk.path("results/tune-bot/report.html").exists());
}

#[test]
fn test_a_chess_engine() {
    needs!("sandbox", "bash", "/usr/games/stockfish");
    let desk = Desk::new();
    follow("docs/guides/test-a-chess-engine.md", &desk);
    assert_eq!(desk.read("games.pgn").matches("1. e4 {book} 1... e5 {book}").count(), 2);
}
