//! The games of OpenSpiel. `judge.py` plays them, and also says what the referee must know of them.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use referee_common::{Error, Result, refuse, text};
use referee_record::JudgeTerms;
use serde::Deserialize;

use crate::family::{GameFacts, GameFamily, JudgeProgram, ListedGame};

const PREFIX: &str = "openspiel:";
const NEEDS: &str = "pip install open_spiel";
const JUDGE_FILE: &str = "judge.py";
const JUDGE: &str = include_str!("judge.py");

pub struct OpenSpiel;

/// What `judge.py --describe` prints of one game.
#[derive(Deserialize)]
#[serde(untagged)]
enum Description {
    Playable { name: String, players: usize, max_turns: u32 },
    Refused { reason: String },
}

impl GameFamily for OpenSpiel {
    fn usage(&self) -> &'static str {
        "openspiel:NAME"
    }

    fn read_name(&self, name: &str) -> Option<Result<String, String>> {
        let (family, game) = name.split_once(':').unwrap_or((name, ""));
        if !["openspiel", "open_spiel"].contains(&family.to_lowercase().as_str()) {
            return None;
        }
        // OpenSpiel would take a space beside one of these for a part of a name.
        const MARKS: [char; 4] = ['(', ')', ',', '='];
        let parts = game.split_inclusive(MARKS).flat_map(|part| {
            let (word, mark) = part.split_at(part.find(MARKS).unwrap_or(part.len()));
            [word.trim(), mark]
        });
        let game = String::from_iter(parts);
        Some(match game.is_empty() || game.contains(char::is_control) {
            true => Err(
                "name one of OpenSpiel's games, such as openspiel:connect_four; `referee games` lists them"
                    .into(),
            ),
            false => Ok(format!("{PREFIX}{game}")),
        })
    }

    fn list(&self, python: &Path) -> Vec<ListedGame> {
        let listed = |name: &str, players: Option<usize>| ListedGame {
            name: format!("{PREFIX}{name}"),
            players,
            bots: "any protocol",
            needs: Some(NEEDS),
            ready: players.is_some(),
        };
        let playable = |description| match description {
            Description::Playable { name, players, .. } => Some(listed(&name, Some(players))),
            Description::Refused { .. } => None,
        };
        describe(python, None)
            .map_or(vec![listed("NAME", None)], |all| all.into_iter().filter_map(playable).collect())
    }

    fn facts(&self, name: &str, python: &Path) -> Result<GameFacts> {
        let (players, max_turns) = match describe(python, name.strip_prefix(PREFIX))?.pop() {
            Some(Description::Playable { players, max_turns, .. }) => (players, max_turns),
            Some(Description::Refused { reason }) => {
                refuse!("{name} cannot be played: {}", text::plain(&reason))
            }
            None => refuse!("OpenSpiel says nothing of {name}"),
        };
        Ok(GameFacts {
            program: JudgeProgram::Source { file_name: JUDGE_FILE, text: JUDGE },
            terms: JudgeTerms { players, max_turns, ..JudgeTerms::default() },
            takes_any_protocol: true,
            limits: None,
            shortest_time_ms: 1,
            takes_engine_settings: false,
        })
    }

    fn starters(&self) -> Option<&'static str> {
        Some("openspiel")
    }
}

/// Of one game, or else of all. The script is our own, and runs outside the sandbox.
fn describe(python: &Path, game: Option<&str>) -> Result<Vec<Description>> {
    let run = || -> io::Result<_> {
        let folder = tempfile::tempdir()?;
        let script = folder.path().join(JUDGE_FILE);
        std::fs::write(&script, JUDGE)?;
        Command::new(python).arg(script).arg("--describe").args(game).stdin(Stdio::null()).output()
    };
    let python = python.display();
    let missing = |why: String| Error::Machine(format!("OpenSpiel's games need Python and `{NEEDS}`: {why}"));
    let output = run().map_err(|error| missing(format!("cannot start {python}: {error}")))?;
    let last_line =
        |bytes: &[u8]| text::decode(bytes).trim_end().lines().last().unwrap_or_default().to_owned();
    match (serde_json::from_str(&last_line(&output.stdout)), last_line(&output.stderr)) {
        (Ok(descriptions), _) => Ok(descriptions),
        (Err(_), said) if said.contains("pyspiel") => {
            Err(missing(format!("{python} says {}", text::plain(&said))))
        }
        (Err(_), said) => refuse!("OpenSpiel fails on this game ({}): {}", output.status, text::plain(&said)),
    }
}
