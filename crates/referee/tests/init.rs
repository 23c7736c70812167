//! `referee init`.

use crate::common::{Desk, SMALLEST_SH, archives};

#[test]
fn the_file_plays_as_it_is_and_with_every_line_switched_on() {
    needs!("sandbox");
    let desk = Desk::new();
    let download = "it's {name} \"3\".zip";
    desk.write(download, archives::zip(&[("ada.sh", SMALLEST_SH), ("bo.sh", SMALLEST_SH)]));
    desk.referee(&["init", download]).expect(0).says(&["run tournament.toml --dry-run"]);
    desk.typed("run tournament.toml").expect(0).says(&["it's {name} \"3\": pick15, 2 games"]);

    let written = desk.read("tournament.toml");
    let switched_on = written
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = ")).unwrap_or(line));
    desk.write("tournament.toml", Vec::from_iter(switched_on).join("\n"))
        .write("class.csv", "id,name\n1,ada\n2,bo\n");
    desk.typed("run tournament.toml --dry-run").expect(0).says(&["1 house bot", "planes-7x1"]);
}

#[test]
fn nothing_is_overwritten_and_a_wrong_path_writes_nothing() {
    let desk = Desk::new();
    desk.write("bot.py", "");
    desk.typed("init missing.zip").expect(2).says(&["missing.zip"]);
    desk.typed("init bot.py").expect(2).says(&["neither a folder nor an archive"]);
    assert!(!desk.path("tournament.toml").exists());

    desk.typed("init submissions").expect(0).says(&["Make the folder submissions"]);
    desk.write("tournament.toml", "mine");
    desk.typed("init").expect(2).says(&["already exists"]);
    assert_eq!(desk.read("tournament.toml"), "mine");
}
