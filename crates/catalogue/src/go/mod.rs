//! Go, between engines that speak GTP. Seat 0 is Black.

mod board;
mod gtp;
mod judge;
mod scene;
mod sgf;

use std::path::Path;

use referee_common::Result;
use referee_record::{JudgeTerms, MoveLimits, ProtocolKind};

use crate::family::{Exporter, GameFacts, GameFamily, JudgeProgram, ListedGame};
use crate::judge::{GameSetting, Judge};
use board::{SIZES, size_of};
use judge::GoJudge;

pub struct Go;

impl GameFamily for Go {
    fn usage(&self) -> &'static str {
        "go-9, go-13, go-19"
    }

    fn read_name(&self, name: &str) -> Option<Result<String, String>> {
        let name = name.to_lowercase();
        let is_go = name == "go" || name.starts_with("go-");
        let known = size_of(&name).map(|size| format!("go-{size}"));
        is_go.then(|| known.ok_or_else(|| format!("Go is played on three boards; use {}", self.usage())))
    }

    fn list(&self, _: &Path) -> Vec<ListedGame> {
        let listed = |size| ListedGame {
            name: format!("go-{size}"),
            players: Some(2),
            bots: "GTP",
            needs: None,
            ready: true,
        };
        SIZES.map(listed).into()
    }

    fn facts(&self, _: &str, _: &Path) -> Result<GameFacts> {
        Ok(GameFacts {
            program: JudgeProgram::Builtin,
            // The judge ends every game before `max_turns`.
            terms: JudgeTerms { bots: ProtocolKind::Lines, max_turns: 2000, ..JudgeTerms::default() },
            takes_any_protocol: false,
            // Finding the dead stones is a setup, and may take longer than any move.
            limits: Some(MoveLimits {
                time_ms: 30_000,
                first_turn_ms: 60_000,
                memory_mib: 1024,
                ..MoveLimits::USUAL
            }),
            shortest_time_ms: 1000,
            takes_engine_settings: false,
        })
    }

    fn start_judge(&self, name: &str, setting: GameSetting) -> Option<Result<Box<dyn Judge>, String>> {
        let seed = std::env::var("REFEREE_SEED").ok().and_then(|seed| seed.parse().ok());
        Some(Ok(Box::new(GoJudge::new(size_of(name)?, setting.seats, seed.unwrap_or(0)))))
    }

    /// Without them, GNU Go speaks another protocol, and plays by other rules.
    fn arguments_for(&self, program_name: &str) -> &'static [&'static str] {
        if program_name == "gnugo" {
            &["--mode", "gtp", "--chinese-rules", "--positional-superko"]
        } else {
            &[]
        }
    }

    fn exporter(&self) -> Option<Exporter> {
        Some(Exporter { format: "sgf", write: sgf::write })
    }
}
