//! The settings of a game whose rules a judge holds.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::is_default;
use crate::json::Json;
use crate::key::GameKey;
use crate::protocol::ProtocolKind;
use crate::seed::Seed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgeTerms {
    /// The name of the game, if the referee ships its judge. The manifest has it as `game`.
    #[serde(skip)]
    pub shipped_name: Option<String>,
    pub bots: ProtocolKind,
    pub initdata: Value,
    /// The order of an object's values in Botzone's simple form.
    pub simple_fields: Vec<String>,
    /// The same for other shapes of request, where they are not all that of a response.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request_fields: Vec<Vec<String>>,
    /// The judge's own limits, for each turn.
    pub time_ms: u64,
    pub memory_mib: u64,
    /// A game that goes past this many turns is drawn.
    pub max_turns: u32,
    #[serde(default = "two", skip_serializing_if = "is_two")]
    pub players: usize,
    /// Among three or more players, the most tables for each contestant, if it is not the usual number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Option<u32>,
    /// Whether both matches of a pair get the same deals. Those of any other table always do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_deal: bool,
    /// In a duel of three or more players: whether every table gets the same deals, and is seated in the order of its names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_deal_at_all_tables: bool,
    /// Each is the JSON text of an `initdata`, which takes the place of the one above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub openings: Vec<String>,
    /// The most that a bot may write in one reply, if that is not the protocol's limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_reply_kib: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjudication: Adjudication,
}

/// When the bots' own scores end a game. Scores are in hundredths of a pawn, and moves are counted for each bot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Adjudication {
    /// A bot loses if both see it at least this far behind, for `resign_moves` moves in a row.
    pub resign_score: Option<u32>,
    pub resign_moves: u32,
    /// A game is drawn if both scores are at most this far from zero, for `draw_moves` moves in a row.
    pub draw_score: Option<u32>,
    pub draw_moves: u32,
    /// No game is drawn for its scores before this move has been played.
    pub draw_after: u32,
}

impl Default for Adjudication {
    fn default() -> Self {
        Adjudication { resign_score: None, resign_moves: 3, draw_score: None, draw_moves: 8, draw_after: 40 }
    }
}

fn two() -> usize {
    2
}

fn is_two(players: &usize) -> bool {
    *players == 2
}

impl JudgeTerms {
    /// Among three or more players, the most tables for each contestant.
    pub fn most_tables(&self) -> u32 {
        self.tables.unwrap_or(200)
    }

    /// The judge's `REFEREE_SEED` in one game.
    pub fn seed_for(&self, key: GameKey, seed: &Seed) -> u64 {
        if self.same_deal_at_all_tables {
            seed.for_judge_at_any_table(key)
        } else {
            seed.for_judge(key, self.same_deal)
        }
    }

    /// Every table takes the openings in the same order, and each of its matches takes the same ones.
    pub fn initdata_for(&self, key: GameKey, best_of: u32) -> Json {
        let earlier_sets = u64::from(key.round.saturating_sub(1)) + u64::from(key.repetition());
        let earlier = earlier_sets * u64::from(best_of) + u64::from(key.game.saturating_sub(1));
        let opening = earlier.checked_rem(self.openings.len() as u64).map(|at| &self.openings[at as usize]);
        opening.map_or(Json::of(&self.initdata), |text| {
            Json::parse(text, Json::MAX_DEPTH).unwrap_or(Json::of(text))
        })
    }
}

impl Default for JudgeTerms {
    fn default() -> Self {
        JudgeTerms {
            bots: ProtocolKind::Files,
            initdata: "".into(),
            simple_fields: Vec::new(),
            time_ms: 5000,
            memory_mib: 512,
            max_turns: 1000,
            request_fields: Vec::new(),
            players: 2,
            tables: None,
            same_deal: false,
            same_deal_at_all_tables: false,
            openings: Vec::new(),
            shipped_name: None,
            max_reply_kib: None,
            adjudication: Adjudication::default(),
        }
    }
}
