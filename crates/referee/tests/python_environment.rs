//! Python's virtual environments, and modules that the machine lacks.

use std::process::Command;

use referee_common::files;
use referee_record::PythonStart;

use crate::common::{Desk, Ran, skip};

const PLAYER: &str = "import course_tools\ntaken = open('game.in').read()\n\
    open('game.out', 'w').write(min(set('123456789') - set(taken)))\n";

/// Both entries import a module that only the environment `.venv` has. `None` if Python cannot make one.
fn class_with_environment() -> Option<Desk> {
    let desk = Desk::new();
    let made = Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path(".venv"))
        .output()
        .unwrap();
    if !made.status.success() {
        skip("Python's module venv is not installed");
        return None;
    }
    let ask = ["-c", "import site; print(site.getsitepackages()[0])"];
    let packages = Ran::of(Command::new(desk.path(".venv/bin/python3")).args(ask)).expect(0).stdout;
    desk.write(format!("{}/course_tools.py", packages.trim()), "");
    desk.write("class/ada.py", PLAYER).write("class/bo.py", format!("# Another.\n{PLAYER}"));
    Some(desk)
}

#[test]
fn a_named_or_an_activated_environment_is_used_and_starts_warm() {
    needs!("sandbox", "python3");
    let Some(desk) = class_with_environment() else { return };
    desk.write("cup.toml", "submissions = 'class'\n[languages.python]\nenvironment = '.venv'\n");
    desk.typed("run cup.toml --out named").expect(0);
    Ran::of(&mut desk.after(". .venv/bin/activate", &["run", "class", "--out", "activated"])).expect(0);
    for folder in ["named", "activated"] {
        desk.assert_no_forfeits(folder);
        assert!(desk.manifest(folder).contestants.iter().all(|who| who.start == Some(PythonStart::Warm)));
    }
    // A results folder may come from anybody, so the interpreter that it names is not run unasked.
    desk.typed("replay named ada.bo.r1m1g1 --rerun").expect(2).says(&[".venv", "--trust"]);
    desk.typed("replay named ada.bo.r1m1g1 --rerun --trust").expect(0);
    desk.typed("verify named").expect(0);

    let has_bytecode =
        || files::walk(&desk.path(".venv")).unwrap().iter().any(|it| it.extension() == Some("pyc".as_ref()));
    assert!(!has_bytecode());
    desk.write(".venv/pyvenv.cfg", desk.read(".venv/pyvenv.cfg") + "uv = 0.9.0\n");
    desk.typed("run cup.toml --out by-uv").expect(0);
    assert!(has_bytecode(), "uv's packages are compiled before the first move");

    desk.write("cup.toml", "submissions = 'class'\n[languages.python]\nenvironment = 'class'\n");
    desk.typed("run cup.toml").expect(2).says(&["line 2: python: its environment has no", "python3 -m venv"]);
    desk.write("cup.toml", "submissions = 'class'\n[languages.c]\nenvironment = '.venv'\n");
    desk.typed("run cup.toml").expect(2).says(&["only [languages.python]"]);
}

#[test]
fn a_module_that_several_entries_lack_is_named_once_with_the_command_that_installs_it() {
    needs!("sandbox", "python3");
    let Some(desk) = class_with_environment() else { return };
    desk.write("class/cy.py", "import sklearn.tree").write("class/di.py", "import sklearn");
    desk.write("class/ed.py", "import forgotten_helper");
    desk.write("cup.toml", "submissions = 'class'\n[languages.python]\nenvironment = '.venv'\n");
    let lack = [
        "has no module sklearn, which 2 bots import: cy, di",
        ".venv/bin/python3 -m pip install scikit-learn`",
    ];
    let ran = desk.typed("run cup.toml --dry-run").expect(0).says(&lack).says(&["ed forfeits (crash)"]);
    assert_eq!(ran.stdout.matches("sklearn").count(), 1, "{}", ran.stdout);
    desk.typed("run cup.toml").expect(0).says(&lack);
}
