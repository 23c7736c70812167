//! A built-in game that has only its rules is taken by every command.
//!
//! This program is a referee with one more game, and runs a copy of itself under the name `referee`.

#[macro_use]
mod common;

use std::process::{Command, ExitCode};

use common::server::Server;
use common::{Desk, Ran};
use referee_games::{Foul, Game, GameType, LegalMove, Names, Side, Status, Variant};
use serde_json::{Value, json};

/// Take one or two of the stones. Whoever takes the last wins.
#[derive(Clone)]
struct Nim {
    stones: usize,
    mover: Side,
}

struct NimType;

referee_games::register!(NimType);

impl GameType for NimType {
    fn name(&self) -> &'static str {
        "nim"
    }

    fn start(&self, _: Variant) -> Box<dyn Game> {
        Box::new(Nim { stones: 7, mover: Side::First })
    }

    fn most_moves(&self, _: Variant) -> f64 {
        3.5
    }
}

impl Game for Nim {
    fn status(&self) -> Status {
        if self.stones == 0 { Status::Won(self.mover.other()) } else { Status::ToMove(self.mover) }
    }

    fn input(&self) -> String {
        format!("{}\n", self.stones)
    }

    fn play(&mut self, reply: &str, _: Names) -> Result<String, Foul> {
        let position = self.choices().iter().position(|choice| choice.reply == reply.trim());
        let taken = 1 + position.ok_or(Foul::Illegal("took neither one stone nor two".into()))?;
        *self = Nim { stones: self.stones - taken, mover: self.mover.other() };
        Ok(taken.to_string())
    }

    fn choices(&self) -> Vec<LegalMove> {
        let choice =
            |taken: usize| LegalMove { reply: taken.to_string(), at: Some([self.stones - taken, 0]) };
        (1..=self.stones.min(2)).map(choice).collect()
    }

    fn scene(&self, _: Option<Side>) -> Option<Value> {
        Some(json!({"grid": [format!("{:.<7}", "o".repeat(self.stones))]}))
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

fn every_command_takes_it() {
    needs!("sandbox");
    let desk = Desk::new();
    std::fs::copy(std::env::current_exe().unwrap(), desk.path("referee")).unwrap();
    let command = |line: &str| {
        let mut command = Command::new(desk.path("referee"));
        command.args(line.split(' ')).current_dir(desk.path("")).env("REFEREE_CACHE", desk.path("cache"));
        command.env_remove("GITHUB_STEP_SUMMARY");
        command
    };
    let run = |line: &str| Ran::of(&mut command(line));
    desk.write(
        "best",
        "#!/bin/sh\nread n < game.in\n[ $((n % 3)) = 2 ] && echo 2 > game.out || echo 1 > game.out",
    );
    desk.write("greedy", "#!/bin/sh\necho 3 > game.out");

    run("run best greedy builtin:random --game nim --out out").expect(0);
    run("verify out").expect(0);
    run("replay out best.random.r1m1g1 --rerun").expect(0).says(&[
        "| 7",
        "best wins",
        "the same as the record",
    ]);
    run("replay out best.greedy.r1m2g1").expect(0).says(&["took neither one stone nor two"]);
    assert!(desk.read("out/report.html").contains("oooooo."));
    run("run best builtin:minimax --game nim").expect(2).says(&["builtin:minimax does not play nim"]);
    run("duel best builtin:random --game nim --sprt 0,100").expect(0);
    run("check best --game nim").expect(0).says(&["Check of best at nim"]);
    run("check greedy --game nim").expect(1).says(&["illegal-move"]);

    let server = Server::of(&mut command("play --web --game nim --against best"));
    let started = server.post("start", json!({"game": "nim", "level": "easy", "first": "me"}));
    assert_eq!(
        started["table"]["choices"][1],
        json!({"text": "2", "label": null, "cells": [[5, 0]], "from": null})
    );
    let answered = server.post("move", json!({"text": "2"}));
    assert_eq!(answered["table"]["picture"]["scene"]["grid"], json!(["ooo...."]));
    println!("test every_command_takes_it ... ok");
}

fn main() -> ExitCode {
    if std::env::current_exe()
        .is_ok_and(|path| path.file_name().unwrap().to_string_lossy().starts_with("added_game"))
    {
        every_command_takes_it();
        return ExitCode::SUCCESS;
    }
    referee::main()
}
