//! The terms of play: all that must stay the same for two games to belong in one tournament.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game_kind::GameKind;
use crate::is_default;
use crate::judge_terms::JudgeTerms;
use crate::limits::{BuildLimits, MoveLimits};
use crate::move_files::MoveFiles;
use crate::protocol::{IoMode, ProtocolRules};
use crate::score::Outcome;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(flatten)]
    pub game: GameKind,
    pub best_of: u32,
    pub io: IoMode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: MoveFiles,
    pub limits: MoveLimits,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub language_limits: BTreeMap<String, MoveLimits>,
    pub build_limits: BuildLimits,
    pub scoring: Scoring,
    /// False where bots run under the limits alone.
    pub sandbox: bool,
}

/// What a program does in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Contestant,
    Judge,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scoring {
    pub win: i64,
    pub draw: i64,
    pub loss: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: ScoringBasis,
}

/// What a contestant's points are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ScoringBasis {
    /// The points for a win, a draw or a loss, against each other seat of each match
    #[default]
    Result,
    /// The sum of the judge's scores
    Score,
}

impl Scoring {
    pub fn points_for(self, outcome: Outcome) -> i64 {
        match outcome {
            Outcome::Win => self.win,
            Outcome::Draw => self.draw,
            Outcome::Loss => self.loss,
        }
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Scoring { win: 2, draw: 0, loss: -2, by: ScoringBasis::Result }
    }
}

impl Terms {
    pub fn protocol(&self) -> &'static ProtocolRules {
        self.game.protocol().rules()
    }

    /// Whether the standings depend on the judge's numbers.
    pub fn needs_scores(&self) -> bool {
        self.game.players() != 2 || self.scoring.by == ScoringBasis::Score
    }

    /// Where a program reads and writes, if its own setting is `own`.
    pub fn io_of(&self, own: Option<IoMode>) -> IoMode {
        own.filter(|_| !self.protocol().starts_once).unwrap_or(self.io)
    }

    /// The limits of a program in this language.
    pub fn limits_for(&self, role: Role, language: &str) -> MoveLimits {
        if let (Role::Judge, Some(&JudgeTerms { time_ms, memory_mib, .. })) = (role, self.game.judge()) {
            return MoveLimits { time_ms, first_turn_ms: time_ms, memory_mib, ..MoveLimits::USUAL };
        }
        let like = || self.language_limits.get(self.protocol().slow_language(language)?.like?);
        self.language_limits.get(language).or_else(like).copied().unwrap_or(self.limits)
    }

    /// The time limit of a bot that is still alive from its last turn. A slow language loses the time that allows for
    /// its start. Limits that the organizer has set stay as they are.
    pub fn time_while_alive_ms(&self, role: Role, language: &str) -> u64 {
        let time_ms = self.limits_for(role, language).time_ms;
        match self.protocol().slow_language(language) {
            Some(slow) if role == Role::Contestant && time_ms == slow.factor * self.limits.time_ms => {
                slow.factor_while_alive * self.limits.time_ms
            }
            _ => time_ms,
        }
    }

    /// As [`Terms::differences`], for a folder that has played so many rounds. A longer run reads more of a book of
    /// openings, so only those that have been played must be the same.
    pub fn differences_after(&self, rounds: u32, other: &Terms) -> Vec<String> {
        let mut terms = self.clone();
        let mut found = Vec::new();
        if let (GameKind::Judge(there), Some(here)) = (&mut terms.game, other.game.judge()) {
            let played = (u64::from(rounds) * u64::from(self.best_of)) as usize;
            let [before, now] =
                [&there.openings, &here.openings].map(|all| all.iter().cycle().take(played.max(1)));
            found.extend(before.ne(now).then(|| "the openings are different".into()));
            there.openings = here.openings.clone();
        }
        [terms.differences(other), found].concat()
    }

    /// Each way in which `other` differs, such as "limits.time_ms is 1000 there and 2000 here".
    pub fn differences(&self, other: &Terms) -> Vec<String> {
        fn compare(path: &str, there: &Value, here: &Value, found: &mut Vec<String>) {
            if let (Value::Object(a), Value::Object(b)) = (there, here) {
                for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                    compare(&format!("{path}.{key}"), &there[key], &here[key], found);
                }
            } else if there != here {
                let show = |value: &Value| {
                    if value.is_null() {
                        "not set".into()
                    } else {
                        referee_common::text::shorten(&value.to_string(), 200)
                    }
                };
                found.push(format!("{} is {} there and {} here", &path[1..], show(there), show(here)));
            }
        }
        let mut found = Vec::new();
        let [there, here] = [self, other].map(|terms| {
            let mut all = serde_json::json!(terms);
            all["files"] = serde_json::json!(terms.files);
            all
        });
        compare("", &there, &here, &mut found);
        found
    }
}
