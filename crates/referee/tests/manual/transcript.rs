//! Running the commands of a page, and comparing what they print. docs/internals/testing.md describes the blocks.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Desk, Ran, binary, repository};

/// A command that runs until it is stopped says this.
const WAITS: &str = "Ctrl-C stops";

/// Each fenced block, with its language.
fn blocks(page: &str) -> Vec<(String, String)> {
    let events = Vec::from_iter(Parser::new(page));
    let block = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), Event::Text(text)] => {
            Some((language.to_string(), text.to_string()))
        }
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

/// Runs the page in `desk`, which holds the files that the page speaks of.
pub fn follow(page: &str, desk: &Desk) {
    std::fs::create_dir(desk.path(".bin")).unwrap();
    std::os::unix::fs::symlink(binary(), desk.path(".bin/referee")).unwrap();
    let mut faults = Vec::new();
    let mut commands = 0;
    for (language, text) in blocks(&std::fs::read_to_string(repository().join(page)).unwrap()) {
        let transcript = match language.as_str() {
            "sh" => text.lines().map(|command| format!("\n$ {command}\n...")).collect(),
            "console" => format!("\n{text}"),
            "toml" | "python" => {
                let file =
                    text.lines().next().and_then(|line| line.strip_prefix("# ")).expect("it names its file");
                desk.write(file, std::fs::read_to_string(desk.path(file)).unwrap_or_default() + &text);
                continue;
            }
            _ => continue,
        };
        for exchange in transcript.split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            commands += 1;
            let Some(printed) = run(command, desk) else { continue };
            if !is_shown(shown, &printed) {
                faults.push(format!("$ {command}\n{}{}", printed.stderr, printed.stdout));
            }
        }
    }
    assert!(commands > 0, "{page} has no command");
    assert!(faults.is_empty(), "{page} does not show what these print:\n{}", faults.join("\n"));
}

/// Of Cargo's commands, `run` is this build. The others are left out: `.ci/run` runs the tests, and installs from git.
fn run(command: &str, desk: &Desk) -> Option<Ran> {
    let command = command.replace("cargo run -p referee --", "referee");
    if command.starts_with("cargo ") {
        return None;
    }
    let script = format!("PATH=$PWD/.bin:$PATH; exec > .bin/stdout; exec {command}");
    let mut shell = desk.wrapped(&["bash", "-c", &script], &[]).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = String::new();
    let mut expected_status = i32::from(command.ends_with("# status 1"));
    for line in BufReader::new(shell.stderr.take().unwrap()).lines().map(Result::unwrap) {
        stderr += &format!("{line}\n");
        if line.contains(WAITS) {
            kill_process(Pid::from_child(&shell), Signal::INT).unwrap();
            expected_status = 130;
        }
    }
    let status = shell.wait().unwrap().code().unwrap_or(-1);
    Some(Ran { status, stdout: desk.read(".bin/stdout"), stderr }.expect(expected_status))
}

/// A page may leave out messages, since a slow machine adds some about its progress.
fn is_shown(shown: &str, printed: &Ran) -> bool {
    let messages = plain_lines(&printed.stderr);
    let mut shown = plain_lines(shown);
    shown.retain(|line| !messages.contains(line));
    fits(&shown, &plain_lines(&printed.stdout))
}

/// The lines that are not empty, without their spacing and their measurements.
fn plain_lines(text: &str) -> Vec<String> {
    let plain = |line: &str| {
        let words = Vec::from_iter(line.split_whitespace());
        let is_unit = |word: &&str| {
            ["ms", "MiB", "second", "seconds", "job", "jobs"]
                .contains(&word.trim_end_matches([',', '.', ')']))
        };
        let is_measured =
            |&index: &usize| is_unit(&words[index]) || words.get(index + 1).is_some_and(is_unit);
        Vec::from_iter((0..words.len()).filter(|index| !is_measured(index)).map(|index| words[index]))
            .join(" ")
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(plain).collect()
}

fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [dots, rest @ ..] if dots == "..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

#[test]
fn only_measurements_messages_and_dots_may_differ() {
    let printed =
        Ran { status: 0, stdout: "first\n\ntook 5 in 0.4 ms\nlast\n".into(), stderr: "a note\n".into() };
    for shown in ["first\ntook 5  in 12 ms\nlast", "a note\n...\nlast"] {
        assert!(is_shown(shown, &printed), "{shown}");
    }
    for shown in ["first\ntook 6 in 0.4 ms\nlast", "first\nlast", "first", "another note\n..."] {
        assert!(!is_shown(shown, &printed), "{shown}");
    }
}
