//! Chess, between engines that speak UCI. Seat 0 is White. The `cozy-chess` crate has the rules of a move.

mod adjudication;
mod book;
mod game;
mod judge;
mod pgn;
mod scene;
mod uci;

use std::path::Path;

use referee_common::Result;
use referee_record::{Clock, GameRecord, JudgeTerms, MoveLimits, Pace, ProtocolKind};

use crate::family::{Exporter, GameFacts, GameFamily, JudgeProgram, ListedGame};
use crate::judge::{GameSetting, Judge};
use game::ChessGame;
use judge::ChessJudge;

const NAME: &str = "chess";

pub struct Chess;

impl GameFamily for Chess {
    fn usage(&self) -> &'static str {
        NAME
    }

    fn read_name(&self, name: &str) -> Option<Result<String, String>> {
        name.eq_ignore_ascii_case(NAME).then(|| Ok(NAME.into()))
    }

    fn list(&self, _: &Path) -> Vec<ListedGame> {
        vec![ListedGame { name: NAME.into(), players: Some(2), bots: "UCI", needs: None, ready: true }]
    }

    fn facts(&self, _: &str, _: &Path) -> Result<GameFacts> {
        let clock = Clock { base_ms: 10_000, increment_ms: 100 };
        Ok(GameFacts {
            program: JudgeProgram::Builtin,
            terms: JudgeTerms {
                bots: ProtocolKind::Lines,
                // The rule of fifty moves ends every game before this.
                max_turns: 12_000,
                // A deep search prints hundreds of long lines.
                max_reply_kib: Some(1024),
                ..JudgeTerms::default()
            },
            takes_any_protocol: false,
            limits: Some(MoveLimits {
                first_turn_ms: 10_000,
                memory_mib: 1024,
                pace: Pace { clock: Some(clock), ..Pace::NONE },
                ..MoveLimits::USUAL
            }),
            shortest_time_ms: 1,
            takes_engine_settings: true,
        })
    }

    fn start_judge(&self, _: &str, setting: GameSetting) -> Option<Result<Box<dyn Judge>, String>> {
        Some(ChessJudge::new(setting).map(|judge| Box::new(judge) as Box<dyn Judge>))
    }

    fn read_openings(&self, path: &Path, most: usize) -> Result<Vec<String>> {
        book::read(path, most)
    }

    fn check_opening(&self, opening: &str) -> Result<(), String> {
        ChessGame::from_opening(opening).map(drop)
    }

    fn options_listed_in(&self, game: &GameRecord) -> Vec<String> {
        let declared = game
            .setups_of(&game.first)
            .take(1)
            .flat_map(|greeting| uci::declared_options(&greeting.response));
        declared.map(|option| option.name).collect()
    }

    fn exporter(&self) -> Option<Exporter> {
        Some(Exporter { format: "pgn", write: pgn::write })
    }
}
