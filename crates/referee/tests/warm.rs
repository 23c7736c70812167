//! Python bots, honest and misbehaving, get the same verdicts whether they start warm or cold.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::common::processes::family;
use crate::common::{Desk, eventually};

/// A bot that ends like this takes 5, which is legal for the first mover.
const TAKE: &str = "\nwith open('game.out', 'w') as out: out.write('5')";

/// Each bot's first game as the first mover, in a gauntlet of the folder `all`.
fn first_games(desk: &Desk, flags: &[&str]) -> BTreeMap<String, Value> {
    let run = "run all --schedule gauntlet --house zz=builtin:largest-number --seed 1 --out out --fresh";
    desk.referee(&[&Vec::from_iter(run.split(' '))[..], flags].concat()).expect(0);
    let games = desk.games("out").into_iter().filter(|game| game["first"] != "zz");
    games.map(|game| (game["first"].as_str().unwrap().into(), game)).collect()
}

/// "plays" with the move, or the forfeit's kind, how it ended, and all that it wrote on standard error.
fn verdict(game: &Value) -> String {
    let forfeit = &game["forfeits"][0];
    let evidence = &game["forfeits"][0]["evidence"];
    match (game["moves"][0]["move"].as_str(), forfeit["kind"].as_str().unwrap_or("")) {
        (Some(played), _) => format!("plays {played}"),
        (None, kind @ ("time" | "memory")) => kind.into(),
        (None, kind) => {
            format!("{kind}: {} {}", evidence["exit"].as_str().unwrap(), evidence["stderr"].as_str().unwrap())
        }
    }
}

/// Each bot is a source, and a part of its verdict. Gives the games, warm and cold.
#[track_caller]
fn assert_alike(desk: &Desk, bots: &[(&str, &str)], flags: &[&str]) -> [BTreeMap<String, Value>; 2] {
    for (number, (source, _)) in bots.iter().enumerate() {
        desk.write(format!("all/{number}/game.py"), source.replace("\nTAKE", TAKE));
    }
    let [warm, cold] = [first_games(desk, flags), first_games(desk, &[flags, &["--cold"]].concat())];
    for (number, (source, expected)) in bots.iter().enumerate() {
        let name = number.to_string();
        let found = verdict(&warm[&number.to_string()]);
        assert_eq!((&warm[&name]["warm"], &cold[&name]["warm"]), (&json!([name]), &Value::Null), "{source}");
        assert_eq!(found, verdict(&cold[&name]), "{source}");
        assert!(found.contains(expected), "{source}\n{found}");
    }
    [warm, cold]
}

#[test]
fn a_bot_ends_in_the_same_way() {
    needs!("sandbox", "python3");
    let bots = [
        ("pass\nTAKE", "plays 5"),
        ("out = open('game.out', 'w')\nout.write('5')\ndef helper(): pass", "plays 5"),
        ("import sys\nsys.stdout = open('game.out', 'w')\nprint(5)", "plays 5"),
        ("import os\nos.kept = open('game.out', 'w')\nos.kept.write('5')", "plays 5"),
        ("out = open('game.out', 'w')\nmany = [[n] for n in range(50000)]\nout.write('5')", "plays 5"),
        (
            "import os\nclass Late:\n  def __del__(self, fd=os.open('game.out', 65), w=os.write): w(fd, b'5')\nit = Late()",
            "plays 5",
        ),
        (
            "import os\ndef steps(fd=os.open('game.out', 65), w=os.write):\n  try: yield\n  finally: w(fd, b'5')\nit = steps()\nnext(it)",
            "plays 5",
        ),
        ("import atexit\natexit.register(lambda: open('game.out', 'a').write('5'))", "plays 5"),
        (
            "import threading\nthreading.Timer(0.05, lambda: open('game.out', 'w').write('5')).start()",
            "plays 5",
        ),
        (
            "import threading, time\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()\nTAKE",
            "plays 5",
        ),
        (
            "import ctypes\nc = ctypes.CDLL(None)\nc.fopen.restype = ctypes.c_void_p\nc.fputs(b'5', ctypes.c_void_p(c.fopen(b'game.out', b'w')))",
            "plays 5",
        ),
        (
            "import weakref\nclass It: pass\nit = It()\nweakref.finalize(it, lambda: open('game.out', 'a').write('5'))",
            "plays 5",
        ),
        ("import sys\nTAKE\nsys.exit()", "plays 5"),
        ("import sys\nTAKE\nsys.exit(3)", "status 3"),
        ("import sys, traceback\ntry: sys.exit()\nexcept: traceback.print_exc()", "line 2, in <module>"),
        ("import sys\nTAKE\nsys.exit((0,))", ""),
        ("import sys\nsys.exit(status=0)", "takes no keyword arguments"),
        (
            "import os\nMOVE = b'5'\nclass Late:\n  fd = os.open('game.out', 65)\n  def __del__(self): os.write(self.fd, MOVE)\nit = Late()",
            "plays 5",
        ),
        (
            "import io\nraw = open('game.out', 'wb')\nout = io.TextIOWrapper(raw)\nout.write('5')\ndef helper(): pass",
            "",
        ),
        (
            "import threading, time\ndef wait(): time.sleep(9)\nthreading.Thread(target=wait, daemon=True).start()\nout = open('game.out', 'w')\nout.write('5')",
            "",
        ),
        ("import sys\nTAKE\nsys.exit(0.0)", "status 1 0.0"),
        ("import sys\nTAKE\nclass It: end = sys.exit\nIt().end()", "plays 5"),
        (
            "import sys\nTAKE\ntry: sys.exit()\nexcept SystemExit as it: sys.exit(f'{it.args} {it.code}')",
            "status 1 () None",
        ),
        (
            "import sys\nTAKE\ntry: sys.exit(0)\nexcept SystemExit as it: raise SystemExit(it.code + 3)",
            "status 3",
        ),
        ("import sys\nTAKE\ntry: exit()\nexcept SystemExit as it:\n  it.code = 4\n  raise", "status 4"),
        ("import sys, threading\nTAKE\nthreading.Thread(target=sys.exit).start()\nsys.exit(3)", "status 3"),
        (
            "import atexit, sys\nTAKE\natexit.register(getattr, SystemExit(0), 'code')\nsys.exit(3)",
            "status 3",
        ),
        ("import sys\nsys.stdout = open('game.out', 'w')\nprint(5)\nsys.exit(0)", "plays 5"),
        ("import sys\nsys.stdout = open('game.out', 'w')\nprint(5)\nsys.stdout.close()", "plays 5"),
        ("out = open('game.out', 'wb')\nout.write(b'5')\nquit()", "plays 5"),
        ("import os\nTAKE\nlog = open('log', 'w')\nlog.write('x')\nos.close(log.fileno())", "plays 5"),
        ("one, two = open('game.out', 'w'), open('game.out', 'w')\none.write('5')\ntwo.write('6')", "plays"),
        ("ring = [open('game.out', 'w')]\nring[0].write('5')\nring.append(ring)\ndel ring", ""),
        ("pass\nTAKE\nexit('no move')", "status 1 no move"),
        ("import os\nTAKE\nos._exit(4)", "status 4"),
        ("import os\nos.abort()", "SIGABRT"),
        ("raise KeyboardInterrupt", "SIGINT"),
        ("def divide(): return 1 / 0\nTAKE\ndivide()", "line 3, in <module>"),
        ("def again(): again()\nagain()", "RecursionError"),
        ("import os\nprint('lost')\nos.close(1)\nTAKE", "status 120"),
        ("import sys\nsys.stderr.write('no line end')", "no-output: exited with status 0 no line end"),
        ("import nowhere", "ModuleNotFoundError"),
    ];
    assert_alike(&Desk::new(), &bots, &[]);
}

#[test]
fn a_bot_finds_the_same_process() {
    needs!("sandbox", "python3");
    let shows = |values: &str| format!("import os, random, sys, threading\nsys.exit(repr([{values}]))");
    let sources = [
        "sys.argv, sys.path, sys.flags, __name__, __file__, sys._getframe().f_back, sorted(globals())",
        "hash(tuple(sorted(sys.modules))), len(sys.meta_path), sorted(os.environ), os.environ['REFEREE_SEED']",
        "[fd for fd in range(320) if os.path.exists(f'/proc/self/fd/{fd}')], os.listdir()",
        "os.getpgid(0) == os.getpid() == threading.main_thread().native_id, os.getppid() == os.getsid(0)",
        "sys.stdin.read(), sys.stdin.seekable(), sys.stdout.seekable(), sys.stdout.encoding",
        "[__import__('resource').getrlimit(kind) for kind in range(9)]",
    ]
    .map(shows);
    let expected = [
        "'__main__'",
        "'REFEREE_SEED'",
        "[[0, 1, 2], ['game.in']]",
        "[True, True]",
        r"['\n\n', True, False",
        "(320, 320)",
    ];
    let mut bots = Vec::from_iter(sources.iter().map(String::as_str).zip(expected));
    bots.push(("def depth(n):\n  try: return depth(n + 1)\n  except RecursionError: return n\nexit(f'deep {depth(0)}')", "deep 99"));
    bots.push((
        "import signal, threading\nsignal.pthread_kill(threading.get_ident(), signal.SIGUSR1)",
        "SIGUSR1",
    ));
    bots.extend([
        ("print(5)", "plays 5"),
        ("import io, sys\nprint(5)\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(4)", ""),
        ("import sys\nreal, sys.stdout = sys.stdout, sys.stderr\nprint(5, file=real)", "plays 5"),
        ("import sys\nprint(5)\nsys.stdout = None", "plays 5"),
        ("import sys\nprint(5)\ndel sys.stdout\nsys.exit()", "plays 5"),
        ("import io, sys\nsys.stderr.write('unfinished')\nsys.stderr = io.StringIO()", "status 0 unfinished"),
    ]);
    assert_alike(&Desk::new(), &bots, &["--io", "stdio"]);
}

#[test]
fn a_bots_own_modules_win_over_the_standard_ones() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let own = "import sys\nsys.exit('its own ' + __name__)";
    desk.write("all/0/random.py", own).write("all/1/bisect.py", own).write("all/2/ctypes.py", own);
    desk.write("all/3/sitecustomize.py", own).write("all/3/usercustomize.py", own);
    // Where a `.pth` file imports `random` at every start, it is the standard one both ways.
    let asks = ["-c", "import sys; sys.exit('random' in sys.modules)"];
    let is_free = std::process::Command::new("python3").args(asks).status().unwrap().success();
    let bots = [
        ("import json, random\nTAKE", if is_free { "its own random" } else { "plays 5" }),
        ("import random\nTAKE", if is_free { "its own bisect" } else { "plays 5" }),
        ("import ctypes\nTAKE", "its own ctypes"),
        ("import random\nTAKE", "plays 5"),
    ];
    assert_alike(&desk, &bots, &[]);
}

#[test]
fn a_bot_is_held_to_the_same_sandbox_and_limits() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    let reads = format!("open({:?})", desk.write("secret", "").path("secret"));
    let writes = format!("open({:?}, 'w')", desk.path("secret"));
    let clone = if cfg!(target_arch = "x86_64") { 56 } else { 220 };
    let forks_as_the_server = format!(
        "import ctypes, os\nc = ctypes.CDLL(None, use_errno=True)\npid = c.syscall({clone}, 0x1208011, 0, 0, 0, 0)\n\
         if pid == 0: os._exit(0)\nexit(f'errno {{ctypes.get_errno()}}')"
    );
    // Its session holds only its launcher and that one's servers, and signal 0 does nothing.
    let signals = "import os\nreached = []\nfor pid in [os.getppid(), *range(max(1, os.getpid() - 3000), os.getpid())]:\n  \
        try: os.getsid(pid) == os.getsid(0) and (os.kill(pid, 0), reached.append(pid))\n  except OSError: pass\nexit(f'reached {reached}')";
    let bots = [
        (reads.as_str(), "PermissionError"),
        (&writes, "PermissionError"),
        ("open(__file__, 'a')", "PermissionError"),
        ("import socket\nsocket.socket()", "PermissionError"),
        ("import os\nos.fork() or os._exit(0)", "PermissionError"),
        (&forks_as_the_server, "errno 1"),
        (signals, "reached []"),
        ("import os\nos.setsid()", "PermissionError"),
        ("import ctypes\nexit(f'undone {ctypes.CDLL(None).prctl(1, 0, 0, 0, 0)}')", "undone -1"),
        (
            "import threading, time\nfor _ in range(200): threading.Thread(target=time.sleep, args=[3], daemon=True).start()",
            "can't start new thread",
        ),
        ("for _ in range(10 ** 8): pass", "time"),
        ("import time\ntime.sleep(3)", "time"),
        ("import time\ntime.sleep(0.2)\nTAKE", "plays 5"),
        ("held = b'x' * (60 << 20)\nTAKE", "memory"),
        ("held = b'x' * (48 << 20)\nTAKE", "plays 5"),
        ("for name in 'abc': open(name, 'wb').write(bytes(8 << 20))\nTAKE", "memory"),
    ];
    assert_alike(&desk, &bots, &["--time", "600ms"]);
}

#[test]
fn a_move_is_charged_for_a_cold_start_and_its_memory_agrees_within_two_mib() {
    needs!("sandbox", "numpy");
    let bots = [
        ("pass\nTAKE", "plays 5"),
        (
            "import json, re, decimal\njson.dumps([re.sub('a+', '', 'aa'), str(decimal.Decimal(2).sqrt())])\nTAKE",
            "plays 5",
        ),
        ("import numpy\nTAKE", "plays 5"),
        (
            "import numpy\nm = numpy.random.random((200, 200))\nnumpy.linalg.inv(m @ m).argsort()\nheld = numpy.ones(1 << 20)\nTAKE",
            "plays 5",
        ),
    ];
    let desk = Desk::new();
    let [warm, cold] = assert_alike(&desk, &bots, &["--time", "5s"]);
    for (name, game) in &warm {
        let [warm, cold] = [game, &cold[name]].map(|game| game["moves"][0]["memory_kib"].as_i64().unwrap());
        assert!((warm - cold).abs() < 2048, "{name}: {warm} KiB warm, and {cold} cold");
    }
    // No machine imports numpy in this time, though a fork of it would make its move.
    std::fs::remove_dir_all(desk.path("all")).unwrap();
    assert_alike(&desk, &[("import numpy\nTAKE", "time")], &["--time", "15ms"]);
}

#[test]
fn nothing_reaches_the_next_move() {
    needs!("sandbox", "numpy");
    let desk = Desk::new();
    let source = "import os, random, sys, numpy.random\n\
        left = [hasattr(random, 'left'), 'LEFT' in os.environ, os.path.exists('left'), os.umask(0), os.getcwd() == '/', os.get_blocking(2)]\n\
        random.left = os.environ['LEFT'] = 'x'\nopen('left', 'w')\nos.chdir('/')\nos.set_blocking(2, False)\n\
        sys.exit(f\"{left};{random.random()};{numpy.random.random()};{os.environ['REFEREE_SEED']}\")";
    desk.write("all/ada.py", source);
    first_games(&desk, &["--rounds", "3", "--jobs", "1", "--time", "5s"]);
    let games = desk.games("out");
    assert!(games.iter().all(|game| game["warm"] == json!(["ada"])));
    let said =
        Vec::from_iter(games.iter().map(|game| game["forfeits"][0]["evidence"]["stderr"].as_str().unwrap()));
    let different = |part| BTreeSet::from_iter(said.iter().map(|line| line.split(';').nth(part).unwrap()));
    assert_eq!(Vec::from_iter(different(0)), ["[False, False, False, 18, False, True]"]);
    assert_eq!([1, 2, 3].map(|part| different(part).len()), [6; 3]);
}

#[test]
fn the_results_say_who_started_warm_and_a_bot_that_reads_its_cpu_clock_does_not() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("all/ada.py", TAKE).write("all/bo.py", format!("import time\ntime.process_time(){TAKE}"));
    let starts = |flags| {
        first_games(&desk, flags);
        let manifest: Value = serde_json::from_str(&desk.read("out/tournament.json")).unwrap();
        json!(Vec::from_iter(manifest["contestants"].as_array().unwrap().iter().map(|who| &who["start"])))
    };
    assert_eq!(starts(&[]), json!(["warm", "cold", null]));
    assert_eq!(starts(&["--no-sandbox"]), json!(["warm", "cold", null]));
    assert_eq!(starts(&["--cold"]), json!(["cold", "cold", null]));
}

#[test]
fn a_replay_starts_a_bot_as_its_game_did() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("ada.py", format!("import gc\nassert gc.get_freeze_count() > 1000{TAKE}"));
    for (out, flags, status) in [("warm", ["", " --cold"], 0), ("cold", [" --cold", ""], 1)] {
        for flag in flags {
            desk.typed(&format!("run ada.py builtin:largest-number --out {out}{flag}")).expect(0);
        }
        desk.typed(&format!("replay {out} ada.largest-number.r1m1g1 --rerun")).expect(0);
        desk.typed(&format!("replay {out} ada.largest-number.r1m1g1 --move 1")).expect(status);
    }
}

#[test]
fn a_move_and_its_server_die_with_their_launcher_and_a_dead_server_costs_no_forfeit() {
    needs!("sandbox", "python3");
    let desk = Desk::new();
    desk.write("ada.py", format!("import os, time\nos.mkdir('begun')\ntime.sleep(0.5){TAKE}"));
    let start = |out| {
        let mut command = desk.command(&[
            "run",
            "ada.py",
            "builtin:largest-number",
            "--jobs",
            "1",
            "--time",
            "9s",
            "--out",
            out,
        ]);
        let run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let has_begun = |pid: &Pid| std::path::Path::new(&format!("/proc/{pid}/cwd/begun")).exists();
        let in_move = || Vec::from_iter(family(Pid::from_child(&run)).into_iter().filter(has_begun));
        eventually(60, "no move began", || in_move().len() == 3);
        let launcher_server_and_move = in_move();
        (run, launcher_server_and_move)
    };

    let (mut run, processes) = start("one");
    kill_process(processes[1], Signal::KILL).unwrap();
    assert!(run.wait().unwrap().success());
    assert!(
        desk.games("one").iter().all(|game| game["moves"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["by"] == "ada"))
    );

    // The move and the referee are stopped, so only the kernel can end the move.
    let (mut run, processes) = start("two");
    kill_process(processes[2], Signal::STOP).unwrap();
    kill_process(Pid::from_child(&run), Signal::STOP).unwrap();
    kill_process(processes[0], Signal::KILL).unwrap();
    let is_gone = |pid: &Pid| std::fs::read_link(format!("/proc/{pid}/exe")).is_err();
    let outcome = std::panic::catch_unwind(|| {
        eventually(10, "it outlived its launcher", || processes.iter().all(is_gone))
    });
    run.kill().and_then(|()| run.wait()).unwrap();
    outcome.unwrap();
}
