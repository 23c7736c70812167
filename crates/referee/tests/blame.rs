//! Faults of the machine, injected into builds and moves. Each must end in the games of an undisturbed
//! run, either at once or after status 3 and one more run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use referee_common::files;
use rustix::process::{Signal, kill_process};

use crate::common::processes::descendant;
use crate::common::{Desk, Ran, SMALLEST_C, SMALLEST_SH, essence, eventually, on_path, rogue, row};

const RUN: &[&str] = &["run", "cup.toml", "--jobs", "1", "--out", "out"];
const SMALLEST_PY: &str = "taken = open('game.in').read().split()
open('game.out', 'w').write(next(n for n in '123456789' if n not in taken))";

/// A tournament of one submission against a builtin bot, with a cache of its own.
struct Cup(Desk);

impl Cup {
    fn new(file: &str, source: &str) -> Cup {
        let desk = Desk::new();
        let cup = format!("seed = 1\n[bots]\nhouse = 'builtin:random'\nada = '{file}'\n");
        desk.write(file, source).write("cup.toml", cup);
        Cup(desk)
    }

    fn with_cache(&self, mut command: Command) -> Command {
        command.env("REFEREE_CACHE", self.0.path("cache"));
        command
    }

    fn command(&self, flags: &[&str]) -> Command {
        self.with_cache(self.0.command(&[RUN, flags].concat()))
    }

    fn run(&self, flags: &[&str]) -> Ran {
        Ran::of(&mut self.command(flags))
    }

    fn run_after(&self, setup: &str) -> Ran {
        Ran::of(&mut self.with_cache(self.0.after(setup, RUN)))
    }

    fn cached(&self, name: &str) -> Vec<PathBuf> {
        let cache = self.0.path("cache");
        let found = files::walk(&cache).unwrap().into_iter().filter(|file| file.ends_with(name));
        found.map(|file| cache.join(file)).collect()
    }

    /// Puts a script of this name first on the `PATH` of a run.
    fn command_with_tool(&self, name: &str, script: &str) -> Command {
        let tool = self.0.write(format!("tools/bin/{name}"), script).path("tools/bin").join(name);
        fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = self.command(&[]);
        let folder = self.0.path("tools/bin");
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        command
    }

    /// The journal holds the games of a run with another cache and no fault, and none has a forfeit.
    #[track_caller]
    fn assert_undisturbed(&self, flags: &[&str]) {
        self.0.referee(&[&["run", "cup.toml", "--out", "calm", "--fresh"], flags].concat()).expect(0);
        let games = self.0.games("out");
        assert!(games.iter().all(|game| game["forfeits"] == serde_json::json!([])), "{games:?}");
        assert_eq!(essence(&games), essence(&self.0.games("calm")));
    }

    #[track_caller]
    fn assert_recovers(&self, flags: &[&str]) {
        self.run(flags).expect(0);
        self.assert_undisturbed(flags);
    }
}

#[test]
fn a_disk_that_fills_during_a_build_stops_the_run_and_leaves_nothing_in_the_cache() {
    needs!("sandbox", "gcc", "namespaces");
    for size in ["40k", "400k"] {
        let cup = Cup::new("ada.c", SMALLEST_C);
        let setup = format!(
            "mkdir cache && mount -t tmpfs -o size={size} none cache && \
             {{ \"$@\"; echo \"the first status is $?\"; }} && mount -o remount,size=64m cache"
        );
        Ran::of(&mut cup.with_cache(cup.0.after_mounting(&setup, RUN)))
            .expect(0)
            .says(&["the first status is 3", "space"]);
        cup.assert_undisturbed(&[]);
    }
}

#[test]
fn a_compilers_killed_child_costs_no_forfeit() {
    needs!("sandbox", "g++");
    let cup = Cup::new("ada.cpp", &format!("#include <regex>\n{SMALLEST_C}"));
    Ran::during(&mut cup.command(&[]), |referee| {
        kill_process(descendant(referee, "cc1plus"), Signal::KILL).unwrap();
    })
    .expect(0);
    cup.assert_undisturbed(&[]);
}

#[test]
fn a_low_limit_on_a_build_stops_the_run() {
    needs!("sandbox", "g++");
    for (limit, named) in [("-f 300", "ulimit -H -f"), ("-v 150000", "ulimit -H -v")] {
        let cup = Cup::new("ada.cpp", &format!("#include <bits/stdc++.h>\n{SMALLEST_C}"));
        cup.run_after(&format!("ulimit {limit}")).expect(3).says(&[named]);
        cup.assert_recovers(&[]);
    }
}

#[test]
fn a_low_limit_on_the_stack_is_announced_and_stops_the_run_at_a_crash() {
    needs!("sandbox");
    let cup = Cup(Desk::new());
    rogue::enter(&cup.0, "stack", "20");
    cup.run_after("ulimit -s 8192").expect(3).says(&["cannot give the promised limits", "ulimit -H -s"]);
    // A soft limit can be raised.
    cup.run_after("ulimit -S -s 8192").expect(0);
    cup.assert_undisturbed(&[]);

    let doctor = |setup| Ran::of(cup.0.after(setup, &["doctor"]).env("PATH", "/nonexistent")).stdout;
    assert!(doctor("ulimit -s 8192").contains("ulimit -H -s") && !doctor("true").contains("ulimit -H -s"));
}

#[test]
fn too_few_descriptors_stop_the_run_without_a_panic() {
    needs!("sandbox");
    for most in [4, 6, 8, 10, 14, 20] {
        let cup = Cup::new("ada", SMALLEST_SH);
        let stopped = cup.run_after(&format!("ulimit -n {most}")).expect(3);
        assert!(!stopped.stderr.contains("panicked"), "{}", stopped.stderr);
        cup.assert_recovers(&[]);
    }
}

#[test]
fn a_damaged_cache_is_built_again() {
    needs!("sandbox", "gcc");
    let cup = Cup::new("ada.c", SMALLEST_C);
    let damages: [fn(&PathBuf) -> std::io::Result<()>; 4] = [
        |file| fs::remove_file(file),
        |file| fs::write(file, ""),
        |file| fs::write(file, fs::read(file)?.iter().map(|byte| byte ^ 1).collect::<Vec<u8>>()),
        |file| fs::set_permissions(file, fs::Permissions::from_mode(0o600)),
    ];
    cup.run(&[]).expect(0);
    for (name, damage) in ["bot", "ada.c", "outcome.json"].iter().flat_map(|name| damages.map(|d| (name, d)))
    {
        let found = cup.cached(name);
        assert!(!found.is_empty(), "the cache has no {name}");
        found.iter().try_for_each(damage).unwrap();
        fs::remove_dir_all(cup.0.path("out")).unwrap();
        cup.assert_recovers(&[]);
    }
}

#[test]
fn a_cache_that_vanishes_in_a_run_stops_it() {
    needs!("sandbox", "gcc", "python3");
    // The last bot goes on without its data, and would only play worse.
    let reader = "#!/bin/sh\n[ -r \"$REFEREE_BOT_DIR/ada\" ] || { echo 10 > game.out; exit; }\n";
    for (file, source) in
        [("ada.c", SMALLEST_C), ("ada.py", SMALLEST_PY), ("ada", &[reader, SMALLEST_SH].concat())]
    {
        let cup = Cup::new(file, source);
        Ran::during(&mut cup.command(&["--rounds", "100000"]), |_| {
            let journal = cup.0.path("out/games.jsonl");
            eventually(60, "a game ends", || journal.metadata().is_ok_and(|about| about.len() > 0));
            fs::remove_dir_all(cup.0.path("cache")).unwrap();
        })
        .expect(3)
        .says(&["cache", "To resume"]);
        let games = cup.0.games("out");
        assert!(games.iter().all(|game| game["forfeits"] == serde_json::json!([])), "{games:?}");

        Ran::during(&mut cup.command(&["--rounds", "100000"]), |referee| {
            eventually(60, "it goes on", || cup.0.read("out/games.jsonl").lines().count() > games.len() + 2);
            kill_process(rustix::process::Pid::from_child(referee), Signal::INT).unwrap();
        })
        .expect(130);
        assert!(cup.0.games("out").iter().all(|game| game["forfeits"] == serde_json::json!([])));
    }
}

#[test]
fn a_compiler_that_cannot_run_sandboxed_stops_the_run() {
    needs!("sandbox", "gcc");
    let cup = Cup::new("ada.c", SMALLEST_C);
    let private = cup.0.write("private", "x\n").path("private");
    let gcc = on_path("gcc").unwrap();
    let script = format!("#!/bin/sh\nread -r line < {private:?} && exec {gcc:?} \"$@\"\n");
    Ran::of(&mut cup.command_with_tool("gcc", &script)).expect(3).says(&["a known-good c program fails too"]);
    cup.assert_recovers(&[]);
}

#[test]
fn a_runtime_that_needs_the_organizers_environment_stops_the_run() {
    needs!("sandbox");
    let cup = Cup::new("ada.try", SMALLEST_SH);
    let language = "[languages.try]\nextensions = ['try']\nrun = ['runtime', '{source}']\nread = ['/bin/sh']\nknown_good = 'true'";
    cup.0.write("cup.toml", cup.0.read("cup.toml") + language);
    let needy = "#!/bin/sh\n[ -n \"$LD_LIBRARY_PATH\" ] && . \"$1\"\n";
    Ran::of(cup.command_with_tool("runtime", needy).env("LD_LIBRARY_PATH", "/nonexistent"))
        .expect(3)
        .says(&["so does a known-good program", "status 1"]);
    assert!(cup.0.games("out").is_empty());

    let standings = Ran::of(cup.command_with_tool("runtime", "#!/bin/sh\n. \"$1\"\n").arg("--json"));
    assert_eq!(row(&standings.expect(0).json(), "ada")["forfeits"], serde_json::json!({}));
}

#[test]
fn a_compiler_may_read_its_own_sysroot() {
    needs!("sandbox", "gcc");
    let cup = Cup::new("ada.c", SMALLEST_C);
    let sysroot = cup.0.write("sysroot/specs", "x\n").path("sysroot");
    let gcc = on_path("gcc").unwrap();
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = -print-sysroot ] && echo {sysroot:?} && exit\n\
         read -r line < {sysroot:?}/specs && exec {gcc:?} \"$@\"\n"
    );
    Ran::of(&mut cup.command_with_tool("gcc", &script)).expect(0);
    cup.assert_undisturbed(&[]);
}

#[test]
fn a_bot_that_is_killed_while_the_machine_lacks_memory_does_not_forfeit() {
    needs!("sandbox", "namespaces");
    let cup = Cup(Desk::new());
    rogue::enter(&cup.0, "sleep", "5000");
    cup.0.write("vmstat", "oom_kill 0\n");
    let arguments = [RUN, &["--time", "60s"]].concat();
    let mut command = cup.with_cache(cup.0.after_mounting("mount --bind vmstat /proc/vmstat", &arguments));
    Ran::during(&mut command, |referee| {
        for kills in 1..=3 {
            let bot = descendant(referee, "rogue");
            cup.0.write("vmstat", format!("oom_kill {kills}\n"));
            kill_process(bot, Signal::KILL).unwrap();
            eventually(20, "the bot is gone", || !PathBuf::from(format!("/proc/{bot}")).exists());
        }
    })
    .expect(3)
    .says(&["memory"]);
    assert!(cup.0.games("out").is_empty());
}

#[test]
fn a_source_that_does_not_compile_is_still_blamed_and_a_rejudge_builds_afresh() {
    needs!("sandbox", "gcc");
    let broken = Cup::new("ada.c", "#error No space left on device; Killed signal terminated program cc1");
    let standings = broken.run(&["--json"]).expect(0).json();
    assert_eq!(row(&standings, "ada")["forfeits"]["build"], 2);

    let cup = Cup::new("ada.c", SMALLEST_C);
    let built = |flags: &[&str]| {
        cup.run(flags).expect(0);
        cup.cached("bot").iter().map(|file| file.metadata().unwrap().modified().unwrap()).max().unwrap()
    };
    let first = built(&[]);
    assert_eq!(built(&[]), first);
    assert!(built(&["--rejudge", "ada"]) > first);
}

#[test]
fn only_a_real_include_of_a_missing_library_stops_the_run() {
    needs!("sandbox", "g++", "namespaces");
    let hide = "for each in /usr/include/nlohmann /usr/local/include/nlohmann; do \
                [ ! -d $each ] || mount -t tmpfs none $each; done";
    let run = |start: &str| {
        let cup = Cup::new("ada.cpp", &format!("{start}\n{SMALLEST_C}"));
        (Ran::of(&mut cup.with_cache(cup.0.after_mounting(hide, RUN))), cup)
    };
    let include = "#include <nlohmann/json.hpp>";
    run(include).0.expect(3).says(&["install the package nlohmann-json3-dev"]);
    let (ran, cup) = run(&format!("// {include}\n/*\n{include}\n*/\n#if 0\n{include}\n#endif"));
    ran.expect(0);
    cup.assert_undisturbed(&[]);
}

#[test]
fn a_rejudge_does_not_disturb_an_identical_entry() {
    needs!("sandbox", "gcc");
    let cup = Cup::new("game.c", SMALLEST_C);
    cup.0.write("cup.toml", cup.0.read("cup.toml") + "bo = 'game.c'\ncy = 'game.c'");
    cup.run(&[]).expect(0);
    cup.run(&["--rejudge", "bo"]).expect(0).says(&["bo is rejudged"]);
    cup.0.assert_no_forfeits("out");
}

#[test]
fn an_unsandboxed_bot_may_write_to_its_own_files() {
    let cup =
        Cup::new("ada/game", &SMALLEST_SH.replace("for n", "echo 1 >> \"$REFEREE_BOT_DIR/tally\"\nfor n"));
    cup.0.write("ada/tally", "").write("cup.toml", cup.0.read("cup.toml").replace("ada/game", "ada"));
    cup.run(&["--no-sandbox"]).expect(0);
    assert!(cup.cached("tally").iter().any(|file| file.metadata().unwrap().len() > 0));
    cup.0.assert_no_forfeits("out");
}

#[test]
fn a_wrong_row_of_the_organizers_is_named() {
    needs!("sandbox", "gcc");
    let run = |row: &str| {
        let cup = Cup::new("ada.c", SMALLEST_C);
        cup.0.write("cup.toml", format!("{}[languages.c]\n{row}", cup.0.read("cup.toml")));
        cup.run(&[])
    };
    run("build = ['gcc', '--no-such-flag']").expect(3).says(&["nothing builds under [languages.c]"]);
    run("run = ['/bin/sh', '-c', 'exit 2']").expect(0).says(&["warning: every entry in c crashed"]);
    assert!(!run("run = ['{out}/bot', 'extra']").expect(0).stderr.contains("crashed"));
}

#[test]
fn a_bot_that_passes_a_tight_memory_limit_is_no_fault_of_the_machine() {
    needs!("sandbox", "javac");
    let source =
        "class Main { public static void main(String[] a) { System.out.print(new int[50000000].length); } }";
    let cup = Cup::new("game.java", source);
    let standings = cup.run(&["--memory", "4M", "--json"]).expect(0).json();
    // The builtin bot may pass this limit too, in the game that it opens.
    assert!(row(&standings, "ada")["forfeits"]["memory"].is_number(), "{standings}");
}
