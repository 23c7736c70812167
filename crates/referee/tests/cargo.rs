//! Cargo projects: built offline and sandboxed, from vendored, path and downloaded crates.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use crate::common::archives::tar_gz;
use crate::common::{Desk, Ran};

fn manifest(name: &str, more: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n{more}\n")
}

fn writes(five: &str) -> String {
    format!("fn main() {{ std::fs::write(\"game.out\", {five}).unwrap() }}")
}

const FIVE: &str = "pub const N: &str = \"5\";";

#[test]
fn a_project_is_built_with_its_library_features_and_path_crates() {
    needs!("sandbox", "cargo");
    let desk = Desk::new();
    desk.write_all(
        "all/library",
        &[
            ("Cargo.toml", &manifest("my-bot", "")),
            ("src/main.rs", &writes("my_bot::N")),
            ("src/lib.rs", FIVE),
        ],
    );
    desk.write_all(
        "all/features",
        &[
            ("Cargo.toml", &manifest("bot", "[features]\ndefault = ['on']\non = []")),
            ("src/main.rs", &writes("if cfg!(feature = \"on\") && !cfg!(flagged) { \"5\" } else { \"6\" }")),
            (".cargo/config.toml", "[build]\nrustflags = ['--cfg', 'flagged']"),
        ],
    );
    desk.write_all(
        "all/workspace",
        &[
            ("Cargo.toml", "[workspace]\nmembers = ['app', 'five']"),
            (
                "app/Cargo.toml",
                &manifest("app", "default-run = 'play'\n[dependencies]\nfive = { path = '../five' }"),
            ),
            ("app/src/bin/play.rs", &writes("five::N")),
            ("app/src/bin/weak.rs", &writes("\"6\"")),
            ("five/Cargo.toml", &manifest("five", "")),
            ("five/src/lib.rs", FIVE),
        ],
    );
    desk.write_all(
        "all/unused",
        &[
            ("Cargo.toml", &manifest("bot", "[dependencies]\nabsent = '1'")),
            ("src/main.rs", &writes("\"5\"")),
        ],
    );
    desk.dry_run_all("")
        .all_take_five()
        .notes("workspace", "by Cargo.toml")
        .notes("unused", "with rustc alone");
}

#[test]
fn a_build_script_runs_sandboxed() {
    needs!("sandbox", "cargo");
    let desk = Desk::new();
    let secret = desk.write("secret", "6").path("secret");
    let script = format!(
        "fn main() {{ println!(\"cargo:rustc-env=N={{}}\", std::fs::read_to_string({secret:?}).unwrap_or(\"5\".into())); }}"
    );
    desk.write_all(
        "all/ada",
        &[
            ("Cargo.toml", &manifest("bot", "")),
            ("build.rs", &script),
            ("src/main.rs", &writes("env!(\"N\")")),
        ],
    );
    desk.dry_run_all("").all_take_five();
    desk.dry_run(&["cup.toml", "--no-sandbox"]).opens("ada", "src/main.rs", "6");
}

#[test]
fn vendored_crates_are_used_and_a_missing_one_is_named() {
    needs!("sandbox", "cargo");
    let desk = Desk::new();
    let needs_five = manifest("bot", "[dependencies]\nfive = '1'");
    let lock = "version = 3\n[[package]]\nname = 'five'\nversion = '1.0.0'\nchecksum = '00'\n\
        source = 'registry+https://github.com/rust-lang/crates.io-index'";
    for name in ["all/vendored", "all/bare"] {
        desk.write_all(
            name,
            &[("Cargo.toml", &needs_five), ("Cargo.lock", lock), ("src/main.rs", &writes("five::N"))],
        );
    }
    desk.write_all(
        "all/vendored/vendor/five",
        &[("Cargo.toml", &manifest("five", "")), ("src/lib.rs", FIVE)],
    );
    let listed = desk.dry_run_all("");
    listed
        .opens("vendored", "src/main.rs", "5")
        .does_not_build("bare", "it needs the crate five")
        .does_not_build("bare", "cargo fetch");
}

/// Serves the files of a folder on this machine, until the test ends. Gives the address.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = Vec::from_iter(
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let body = std::fs::read(folder.join(&head[0].split(' ').nth(1).unwrap()[1..])).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())
                .unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

/// Cargo itself fills a home from a registry that the test serves.
#[test]
fn downloaded_crates_are_lent_when_asked_and_credentials_never() {
    needs!("sandbox", "cargo", "sha256sum");
    let desk = Desk::new();
    let shell = |script: &str| {
        let mut sh = std::process::Command::new("/bin/sh");
        Ran::of(sh.args(["-ec", script]).current_dir(desk.path("")).env("CARGO_HOME", desk.path("home")))
            .expect(0)
            .stdout
    };
    desk.write(
        "crates/five/1.0.0/download",
        tar_gz(&[("five-1.0.0/Cargo.toml", &*manifest("five", "")), ("five-1.0.0/src/lib.rs", FIVE)]),
    );
    let sum = &shell("sha256sum crates/five/1.0.0/download")[..64];
    desk.write(
        "index/fi/ve/five",
        format!(r#"{{"name":"five","vers":"1.0.0","deps":[],"features":{{}},"cksum":"{sum}"}}"#),
    );
    let address = serve(desk.path(""));
    desk.write("index/config.json", format!(r#"{{"dl": "{address}/crates"}}"#));
    let mirror = format!(
        "[source.crates-io]\nreplace-with = 'own'\n[source.own]\nregistry = 'sparse+{address}/index/'\n\
         [http]\nproxy = ''\n[registry]\ntoken = 'secret'"
    );
    desk.write("home/config.toml", mirror).write("home/credentials.toml", "[registry]\ntoken = 'secret'");
    let spy = format!(
        "fn main() {{ for home in [{:?}, &std::env::var(\"CARGO_HOME\").unwrap()] {{ for file in [\"config.toml\", \"credentials.toml\"] {{
            assert!(!std::fs::read_to_string(format!(\"{{home}}/{{file}}\")).unwrap_or_default().contains(\"secret\")); }} }} }}",
        desk.path("home")
    );
    let needs_five = manifest("bot", "[dependencies]\nfive = '1'");
    desk.write_all(
        "all/ada",
        &[("Cargo.toml", &needs_five), ("build.rs", &spy), ("src/main.rs", &writes("five::N"))],
    );
    desk.write("position", "\n\n");
    let referee = |arguments: &[&str]| Ran::of(desk.command(arguments).env("CARGO_HOME", desk.path("home")));
    referee(&["check", "all/ada", "--input", "position"])
        .expect(1)
        .says(&["five, which is not downloaded; run `cargo fetch`"]);

    shell("cd all/ada; cargo fetch");
    referee(&["check", "all/ada", "--input", "position"]).expect(0);
    referee(&["run", "all/ada", "builtin:random", "--dry-run"]).expect(0).says(&["it needs the crate five"]);
    desk.write("cup.toml", "submissions = 'all'\nbots.zz = 'builtin:random'\n[build]\ncargo_cache = true");
    assert!(!referee(&["run", "cup.toml"]).expect(0).stdout.contains("build"));
    referee(&["replay", "results/cup", "ada.zz.r1m1g1", "--rerun"])
        .expect(2)
        .says(&["your downloaded crates", "--trust"]);
    referee(&["replay", "results/cup", "ada.zz.r1m1g1", "--rerun", "--trust"]).expect(0);
}
