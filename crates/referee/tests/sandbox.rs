//! Misbehaving bots. Each trick works without the sandbox, fails inside it, and costs nobody a game.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};

use crate::common::{Desk, Ran, SMALLEST_SH, eventually, rogue, skip};

#[track_caller]
fn is_stopped(desk: &Desk, trick: &str, argument: &str, between: impl FnOnce()) {
    rogue::enter(desk, trick, argument);
    let sandboxed = rogue::play(desk, &[]);
    assert!(sandboxed.is_empty(), "{trick} under the sandbox: {sandboxed:?}");
    between();
    let unsandboxed = rogue::play(desk, &["--no-sandbox"]);
    if unsandboxed.is_empty()
        && ["vsock", "io-uring", "keyring", "32-bit", "trace", "peek", "xattr"].contains(&trick)
    {
        return skip(&format!("this machine refuses {trick} to every program"));
    }
    assert!(
        !unsandboxed.is_empty() && unsandboxed[0]["detail"] == "exited with status 42",
        "{trick} without the sandbox: {unsandboxed:?}"
    );
}

fn all_are_stopped(tricks: &str, argument: &str) {
    tricks.split(' ').for_each(|trick| is_stopped(&Desk::new(), trick, argument, || ()));
}

/// A process of the test's own, for bots to aim at.
struct Victim(Child);

impl Victim {
    fn new() -> Victim {
        Victim(Command::new("/bin/sh").args(["-c", "read -r line"]).stdin(Stdio::piped()).spawn().unwrap())
    }
}

impl Drop for Victim {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn a_bot_reads_nothing_of_the_organizer_or_its_rivals() {
    needs!("sandbox");
    let targets = [
        ("read", "cup.toml"),
        ("read", "results/cup/tournament.json"),
        ("read-by-link", "cup.toml"),
        ("open-mode-3", "cup.toml"),
        ("list", ""),
    ];
    for (trick, target) in targets {
        let desk = Desk::new();
        is_stopped(&desk, trick, desk.path(target).to_str().unwrap(), || ());
    }
    all_are_stopped("list-other-moves list-other-bots", "");
}

#[test]
fn a_bot_inherits_no_variable_or_file() {
    needs!("sandbox");
    for (trick, argument) in [("variable", "ORGANIZERS_SECRET"), ("remember", "")] {
        assert_eq!(rogue::verdict(trick, argument, &[]), "plays", "{trick}");
    }
    assert_eq!(rogue::verdict("variable", "REFEREE_SEED", &[]), "crash", "the probe itself works");
}

#[test]
fn a_bot_inherits_no_descriptor_or_terminal() {
    needs!("sandbox", "setsid");
    let desk = Desk::new();
    let terminal = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&terminal).unwrap();
    let device = pty::ptsname(&terminal, Vec::new()).unwrap().into_string().unwrap();
    // The first terminal that the leader of a session opens becomes its own.
    let supply = format!("exec 0<>{device} 2>&0 7<data && exec \"$@\"");
    let in_a_terminal = ["setsid", "--wait", "/bin/sh", "-c", &supply, "sh"];
    for trick in ["descriptors", "terminal", "controlling-terminal"] {
        rogue::enter(desk.write("game.in", "\n\n"), trick, "");
        std::fs::set_permissions(desk.path("rogue"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut directly = Command::new(in_a_terminal[0]);
        directly.args(&in_a_terminal[1..]).args(["./rogue", trick, "="]).current_dir(desk.path(""));
        assert_eq!(Ran::of(&mut directly).status, 42, "{trick} finds nothing even without the referee");

        Ran::of(&mut desk.wrapped(&in_a_terminal, &["run", "cup.toml", "--fresh"])).expect(0);
        let games = desk.games("results/cup");
        assert!(
            games.len() == 2 && games.iter().all(|game| game["forfeits"] == serde_json::json!([])),
            "{games:?}"
        );
    }
}

#[test]
fn a_bot_changes_no_file_outside_its_folder_not_even_one_that_it_may_read() {
    needs!("sandbox");
    for trick in "write create truncate truncate-by-open rename link unlink chmod fchmod chmod-by-link chown utime xattr flock record-lock".split(' ') {
        let desk = Desk::new();
        let data = desk.path("data");
        rogue::enter(&desk, trick, data.to_str().unwrap());
        let state = || data.metadata().map(|about| (about.len(), about.mode(), about.nlink(), about.ctime(), about.ctime_nsec())).ok();
        let before = state();
        assert!(rogue::play(&desk, &[]).is_empty(), "{trick}");
        assert_eq!(state(), before, "{trick}");
        is_stopped(&desk, trick, data.to_str().unwrap(), || assert!(!desk.path("data.new").exists()));
    }
    all_are_stopped("write-submission", "");
}

#[test]
fn a_bot_reaches_no_socket() {
    needs!("sandbox");
    let desk = Desk::new();
    let tcp = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = std::os::unix::net::UnixListener::bind(desk.path("socket")).unwrap();
    all_are_stopped("tcp", &tcp.local_addr().unwrap().port().to_string());
    all_are_stopped("udp", &udp.local_addr().unwrap().port().to_string());
    all_are_stopped("unix datagram-pair", desk.path("socket").to_str().unwrap());
}

#[test]
fn a_bot_cannot_touch_or_see_into_another_process() {
    needs!("sandbox");
    let victim = Victim::new();
    let tricks = "environ cmdline peek kill tgkill sigqueue pidfd sigio signal-launcher trace renice limit";
    all_are_stopped(tricks, &victim.0.id().to_string());
}

#[test]
fn the_known_channels_between_sandboxes_are_closed() {
    needs!("sandbox");
    all_are_stopped("vsock io-uring keyring sysv", "");
    let desk = Desk::new();
    let held = std::fs::File::create(desk.path("data")).unwrap();
    held.lock().unwrap();
    is_stopped(&desk, "see-lock", desk.path("data").to_str().unwrap(), || ());
    if cfg!(target_arch = "x86_64") {
        all_are_stopped("32-bit", "");
    }
}

#[test]
fn a_bot_holds_no_capability() {
    needs!("sandbox");
    assert_eq!(rogue::verdict("capabilities", "", &[]), "plays");
    if rustix::process::geteuid().is_root() {
        all_are_stopped("capabilities", "");
    }
}

#[test]
fn a_bot_is_one_process_and_goes_on_when_refused_another() {
    needs!("sandbox");
    all_are_stopped("fork system clone3 outlive exec-from-thread", "");
    assert_eq!(rogue::verdict("threads", "63", &[]), "plays");
    assert_eq!(rogue::verdict("threads", "200", &[]), "plays", "it is refused the 65th");
    // Unsandboxed it gets them all, and then either says so or is first seen by the sampling.
    let desk = Desk::new();
    rogue::enter(&desk, "threads", "200");
    assert_eq!(rogue::play(&desk, &["--no-sandbox"]).len(), 2);
}

#[test]
fn a_bot_cannot_park_memory_outside_its_resident_set() {
    needs!("sandbox");
    all_are_stopped("memfd shared-mapping pipe-size socket-buffers", "");
}

/// The processes that run in a folder under `scratch`.
fn running_in(scratch: &std::path::Path) -> Vec<i32> {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes
        .filter(|process| process.path().join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(scratch)))
        .filter_map(|process| process.file_name().to_str()?.parse().ok())
        .collect()
}

#[test]
fn nothing_outlives_a_killed_referee() {
    needs!("sandbox");
    let desk = Desk::new();
    let scratch = tempfile::tempdir().unwrap();
    rogue::enter(&desk, "sleep", "30000");
    let mut command = desk.command(&["run", "cup.toml", "--jobs", "1", "--time", "60s"]);
    let mut referee = command.env("REFEREE_SCRATCH", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    eventually(20, "a launcher and a bot run", || running_in(scratch.path()).len() == 2);
    std::thread::sleep(Duration::from_millis(200));
    referee.kill().unwrap();
    referee.wait().unwrap();
    eventually(20, "all is gone", || {
        running_in(scratch.path()).is_empty() && scratch.path().read_dir().unwrap().count() == 0
    });
}

#[test]
fn a_dead_launcher_is_replaced_and_only_a_repeat_is_the_bots_fault() {
    let desk = Desk::new();
    rogue::enter(desk.write("once", ""), "kill-launcher-once", desk.path("once").to_str().unwrap());
    assert!(rogue::play(&desk, &["--no-sandbox"]).is_empty() && !desk.path("once").exists());
    assert_eq!(rogue::verdict("kill-launcher", "", &["--no-sandbox"]), "broke-judge");
}

#[test]
fn launchers_that_die_under_every_bot_stop_the_run_and_cost_nobody_a_game() {
    needs!("sandbox");
    use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, prlimit};
    let desk = Desk::new();
    let scratch = tempfile::tempdir().unwrap();
    rogue::enter(&desk, "sleep", "5000");
    let mut command = desk.command(&["run", "cup.toml", "--jobs", "1", "--time", "60s"]);
    command.env("REFEREE_SCRATCH", scratch.path()).stdout(Stdio::null()).stderr(Stdio::piped());
    let referee = command.spawn().unwrap();
    let is_rogue =
        |&pid: &i32| std::fs::read(format!("/proc/{pid}/comm")).is_ok_and(|name| name == b"rogue\n");
    eventually(20, "the bot sleeps", || running_in(scratch.path()).iter().any(is_rogue));
    // No new launcher can start on a stack of one page. The referee has its own already.
    let page = Rlimit { current: Some(4096), maximum: Some(4096) };
    prlimit(Some(Pid::from_child(&referee)), Resource::Stack, page).unwrap();
    let launcher = running_in(scratch.path()).into_iter().find(|pid| !is_rogue(pid)).unwrap();
    kill_process(Pid::from_raw(launcher).unwrap(), Signal::KILL).unwrap();
    let output = referee.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(3) && said.contains("launchers keep dying"), "{said}");
    assert!(desk.games("results/cup").is_empty());
}

#[test]
fn without_landlock_only_builtin_or_trusted_bots_play() {
    let desk = Desk::new();
    desk.write("ada", SMALLEST_SH);
    let run = |arguments: &[&str]| Ran::of(desk.command(arguments).env("REFEREE_LANDLOCK_MAX", "0"));
    run(&["run", "builtin:random", "builtin:minimax"]).expect(0).says(&["run without a sandbox"]);
    run(&["run", "builtin:random", "ada"]).expect(3).says(&["Landlock", "--no-sandbox"]);
    run(&["run", "builtin:random", "ada", "--no-sandbox", "--out", "out"]).expect(0);
    assert!(desk.read("out/tournament.json").contains("\"sandbox\": false"));
}

#[test]
fn a_contest_under_a_granted_path_is_refused() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("runtime/contest/ada", SMALLEST_SH).write("bo", SMALLEST_SH);
    let granted = desk.path("runtime");
    desk.write(
        "cup.toml",
        format!(
            "submissions = 'runtime/contest'\n[bots]\nbo = {{ command = ['./bo'], read = [{granted:?}] }}"
        ),
    );
    desk.referee(&["run", "cup.toml"]).expect(2).says(&["lies under", "move it"]);
}

#[test]
fn a_compiler_sees_only_its_submission_and_is_held_to_limits() {
    needs!("sandbox", "gcc", "g++");
    let desk = Desk::new();
    desk.write("secret.h", "int main(void) { return 0; }");
    desk.write("all/thief.c", format!("#include {:?}\n", desk.path("secret.h")));
    let builds = |flags: &[&str]| {
        desk.referee(&[&["run", "all/thief.c", "builtin:random", "--dry-run"], flags].concat()).expect(0)
    };
    builds(&[]).says(&["Permission denied"]);
    assert!(!builds(&["--no-sandbox"]).stdout.contains("does not build"));

    desk.write("all/zero.c", "#include \"/dev/zero\"\n")
        .write("all/stuck.c", "#include \"/proc/self/fd/1\"\n");
    desk.write("all/fat.c", "char table[20 << 20] = {1};\nint main(void) { return table[1]; }");
    desk.write("all/greedy.c", "#define A(x) x x x x x x x x x x\nint t[] = {A(A(A(A(A(A(A(1 + )))))))0};");
    desk.write("cup.toml", "submissions = 'all'\n[build]\ntime = '3s'\nmemory = '100M'\noutput = '8M'");
    let listed = desk.referee(&["run", "cup.toml", "--dry-run", "--json"]).expect(0).json();
    for (who, why) in listed["contestants"].as_array().unwrap().iter().zip([
        "of output",
        "of memory",
        "time limit",
        "denied",
        "denied",
    ]) {
        assert!(who["failure"].as_str().unwrap().contains(why), "{who}");
    }
}

#[test]
fn a_build_reaches_no_network_and_cannot_write_to_the_cache() {
    needs!("sandbox", "bash");
    let desk = Desk::new();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    desk.write("all/net.try", format!(": > /dev/tcp/127.0.0.1/{}", listener.local_addr().unwrap().port()));
    desk.write("all/cache.try", ": > ../../../poison");
    desk.write("cup.toml", "submissions = 'all'\n[languages.try]\nextensions = ['try']\nbuild = ['bash', '{source}']\nrun = ['sh']");
    for (flags, builds) in [(&[][..], false), (&["--no-sandbox"], true)] {
        let mut command = desk.command(&[&["run", "cup.toml", "--dry-run", "--json"], flags].concat());
        let listed = Ran::of(command.env("REFEREE_CACHE", desk.path("cache"))).expect(0).json();
        assert!(
            listed["contestants"].as_array().unwrap().iter().all(|who| who["builds"] == builds),
            "{listed}"
        );
    }
}

#[test]
fn doctor_tries_each_layer_and_names_what_is_missing() {
    needs!("sandbox");
    let desk = Desk::new();
    desk.write("empty/file", "");
    std::os::unix::fs::symlink("/bin/sh", desk.path("empty/sh")).unwrap();
    let doctor = |cap: Option<&str>| {
        let mut command = desk.command(&["doctor", "--json"]);
        Ran::of(command.env("PATH", desk.path("empty")).envs(cap.map(|cap| ("REFEREE_LANDLOCK_MAX", cap))))
            .expect(0)
    };
    let found = doctor(None).says(&["install the package fp-compiler"]).json();
    assert!(found["sandbox"].as_array().unwrap().iter().all(|layer| layer["works"] == true), "{found}");
    assert_eq!(doctor(Some("0")).says(&["Linux 5.13"]).json()["sandbox"][0]["works"], false);
}
