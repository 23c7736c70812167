//! From settings to the terms of play, by filling in the defaults.

use std::collections::BTreeMap;

use referee_common::{Result, refuse};
use referee_record::{
    BuildLimits, GameKind, MoveFiles, MoveLimits, ProtocolKind, ProtocolRules, Scoring, ScoringBasis, Terms,
};

use super::limits::LimitsConfig;
use super::settings::Settings;

impl Settings {
    /// `sandbox` is whether the bots will run in one.
    pub fn terms(&self, sandbox: bool) -> Result<Terms> {
        let game = self.game()?;
        let protocol = self.config.judge.protocol().rules();
        let files = self.config.files.resolve();
        if protocol.io.is_some() && files != MoveFiles::default() {
            let bots = self.config.judge.protocol();
            refuse!(
                "[files] is for bots that play through files, and under bots = \"{bots}\" they do not; remove it"
            );
        }
        Ok(Terms {
            files,
            best_of: self.config.best_of.map_or(game.usual_best_of(), |games| games.0),
            scoring: self.scoring(&game)?,
            game,
            io: protocol.io.or(self.config.io).unwrap_or_default(),
            limits: LimitsConfig::resolve(
                self.config.limits,
                LimitsConfig::default(),
                protocol.usual_limits,
                1,
            ),
            language_limits: self.language_limits(protocol),
            build_limits: self.build_limits(),
            sandbox,
        })
    }

    /// Refuses a judge's flags without a judge.
    pub fn game(&self) -> Result<GameKind> {
        let judge = self.config.judge.terms(&self.openings);
        match self.builtin_game() {
            None => Ok(GameKind::Judge(judge)),
            Some(_) if judge.bots != ProtocolKind::Files => {
                refuse!("--bots {} needs a judge; add --judge PROGRAM", judge.bots)
            }
            Some(_) if judge.players != 2 || judge.same_deal || !judge.openings.is_empty() => {
                refuse!("--players, --same-deal and --openings need a judge; add --judge PROGRAM")
            }
            Some(game) => Ok(GameKind::Builtin(game)),
        }
    }

    fn scoring(&self, game: &GameKind) -> Result<Scoring> {
        let stated = self.config.scoring;
        let by = match (stated.by, game.players()) {
            (Some(ScoringBasis::Score), _) if game.judge().is_none() => {
                refuse!(
                    "by = \"score\" takes a judge's numbers, and {} has none; remove the key",
                    game.name()
                )
            }
            (Some(ScoringBasis::Result), 1) => {
                refuse!("a game of one player has no wins; remove by = \"result\"")
            }
            (None, 1) => ScoringBasis::Score,
            (basis, _) => basis.unwrap_or_default(),
        };
        let usual = Scoring::default();
        Ok(Scoring {
            win: stated.win.map_or(usual.win, |points| points.0),
            draw: stated.draw.map_or(usual.draw, |points| points.0),
            loss: stated.loss.map_or(usual.loss, |points| points.0),
            by,
        })
    }

    /// Of each language that has a table of its own, or to which the protocol gives more time.
    fn language_limits(&self, protocol: &ProtocolRules) -> BTreeMap<String, MoveLimits> {
        let slow = protocol.slow_languages.iter().filter(|language| language.like.is_none());
        let factors = BTreeMap::from_iter(slow.map(|language| (language.name, language.factor)));
        let stated = &self.config.language_limits;
        let limits = |language: &str| {
            let own = stated.get(language).copied().unwrap_or_default();
            let factor = factors.get(language).copied().unwrap_or(1);
            LimitsConfig::resolve(self.config.limits, own, protocol.usual_limits, factor)
        };
        let languages = factors.keys().copied().chain(stated.keys().map(String::as_str));
        languages.map(|language| (language.into(), limits(language))).collect()
    }

    fn build_limits(&self) -> BuildLimits {
        let stated = self.config.build;
        let usual = BuildLimits::default();
        BuildLimits {
            time_ms: stated.time.map_or(usual.time_ms, |time| time.ms),
            memory_mib: stated.memory.map_or(usual.memory_mib, |memory| memory.mib),
            output_mib: stated.output.map_or(usual.output_mib, |output| output.mib),
        }
    }
}
