//! From settings to the terms of play, by filling in the defaults.

use referee_common::{Result, refuse};
use referee_games::BuiltinGame;
use referee_record::{GameKind, IoMode, MoveLimits, ProtocolKind, Scoring, ScoringBasis, Terms};

use super::{LimitSettings, Settings};

/// Botzone multiplies the time limit of these languages.
const BOTZONE_FACTORS: [(&str, u64); 3] = [("javascript", 2), ("java", 3), ("python", 6)];

impl Settings {
    /// `sandbox` is whether the bots will be sealed off.
    pub fn terms(&self, sandbox: bool) -> Result<Terms> {
        let game = match self.intake.judge {
            Some(_) => GameKind::Judge(self.judge_terms.clone()),
            None if self.judge_terms.bots != ProtocolKind::Files => {
                refuse!("--bots {} needs a judge; add --judge PROGRAM", self.judge_terms.bots)
            }
            None if self.judge_terms.players != 2
                || self.judge_terms.same_deal
                || !self.judge_terms.openings.is_empty() =>
            {
                refuse!("--players, --same-deal and --openings need a judge; add --judge PROGRAM")
            }
            None => GameKind::Builtin(self.game.unwrap_or(BuiltinGame::Pick15)),
        };
        let factors = if self.is_botzone() { &BOTZONE_FACTORS[..] } else { &[] };
        let languages =
            factors.iter().map(|&(name, _)| name).chain(self.language_limits.keys().map(String::as_str));
        let language_limits = languages.map(|name| {
            let factor =
                factors.iter().find(|(language, _)| *language == name).map_or(1, |&(_, factor)| factor);
            (
                name.to_owned(),
                self.move_limits(self.language_limits.get(name).copied().unwrap_or_default(), factor),
            )
        });
        Ok(Terms {
            best_of: self.best_of.unwrap_or(game.builtin().map_or(1, BuiltinGame::best_of)),
            scoring: Scoring { by: self.scoring_basis(&game)?, ..self.scoring },
            game,
            io: if self.judge_terms.bots == ProtocolKind::Files {
                self.io.unwrap_or_default()
            } else {
                IoMode::Stdio
            },
            limits: self.move_limits(self.limits, 1),
            language_limits: language_limits.collect(),
            build_limits: self.build_limits,
            sandbox,
        })
    }

    fn scoring_basis(&self, game: &GameKind) -> Result<ScoringBasis> {
        match (self.scoring_basis, game.players()) {
            (Some(ScoringBasis::Score), _) if game.judge().is_none() => {
                refuse!(
                    "by = \"score\" takes a judge's numbers, and {} has none; remove the key",
                    game.name()
                )
            }
            (Some(ScoringBasis::Result), 1) => {
                refuse!("a game of one player has no wins; remove by = \"result\"")
            }
            (None, 1) => Ok(ScoringBasis::Score),
            (basis, _) => Ok(basis.unwrap_or_default()),
        }
    }

    fn is_botzone(&self) -> bool {
        self.judge_terms.bots == ProtocolKind::Botzone
    }

    /// A language's `own` limits. Those that it lacks are the general ones, with the times multiplied by `factor`.
    fn move_limits(&self, own: LimitSettings, factor: u64) -> MoveLimits {
        let (first_turn_factor, default_memory_mib) = if self.is_botzone() { (2, 256) } else { (1, 64) };
        let time_ms = own.time_ms.unwrap_or(self.limits.time_ms.unwrap_or(1000) * factor);
        let general_first_turn = self.limits.first_turn_ms.map(|first| (first * factor).max(time_ms));
        MoveLimits {
            time_ms,
            first_turn_ms: own.first_turn_ms.or(general_first_turn).unwrap_or(time_ms * first_turn_factor),
            bank_ms: own.bank_ms.or(self.limits.bank_ms).unwrap_or(0),
            memory_mib: own.memory_mib.or(self.limits.memory_mib).unwrap_or(default_memory_mib),
        }
    }
}
