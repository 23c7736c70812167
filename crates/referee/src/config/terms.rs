//! From settings to the terms of play, by filling in the defaults.

use std::collections::BTreeMap;

use referee_common::units::show_time;
use referee_common::{Error, Result, refuse};
use referee_record::{
    Adjudication, BuildLimits, GameKind, JudgeTerms, MoveFiles, MoveLimits, ProtocolKind, ProtocolRules,
    Scoring, ScoringBasis, Terms,
};

use super::limits::LimitsConfig;
use super::named_game::NamedGame;
use super::settings::Settings;
use super::shipped::LoadedGame;

impl Settings {
    /// `sandbox` is whether the bots will run in one.
    pub fn terms(&self, sandbox: bool) -> Result<Terms> {
        let game = self.game()?;
        let protocol = game.protocol().rules();
        let files = self.config.files.resolve();
        if protocol.io.is_some() && files != MoveFiles::default() {
            let bots = game.protocol();
            refuse!(
                "[files] is for bots that play through files, and under bots = \"{bots}\" they do not; remove it"
            );
        }
        let limits = self.limits(LimitsConfig::default(), protocol, 1);
        if limits.pace.clock.is_some() && limits.bank_ms > 0 {
            refuse!(
                "a bank adds to the time limit of a move, and this game has a clock; add --time, or leave out the bank"
            );
        }
        self.refuse_unread_engine_settings(&game)?;
        self.refuse_times_that_cannot_be_told()?;
        Ok(Terms {
            files,
            best_of: self.config.best_of.map_or(game.usual_best_of(), |games| games.0),
            scoring: self.scoring(&game)?,
            game,
            io: protocol.io.or(self.config.io).unwrap_or_default(),
            limits,
            language_limits: self.language_limits(protocol),
            build_limits: self.build_limits(),
            sandbox,
        })
    }

    /// Refuses a judge's flags without a judge.
    pub fn game(&self) -> Result<GameKind> {
        let adjudication =
            self.config.adjudication.resolve().map_err(|problem| Error::Input(problem.into()))?;
        let judge = JudgeTerms {
            openings: self.openings.clone(),
            adjudication,
            same_deal_at_all_tables: self.same_deal_at_all_tables,
            ..self.judge_terms()
        };
        match self.named_game() {
            None | Some(NamedGame::Shipped(_)) => Ok(GameKind::Judge(Box::new(judge))),
            Some(_) if judge.bots != ProtocolKind::Files => {
                refuse!("--bots {} needs a judge; add --judge PROGRAM", judge.bots)
            }
            Some(_) if judge.players != 2 || judge.same_deal || !judge.openings.is_empty() => {
                refuse!("--players, --same-deal and --openings need a judge; add --judge PROGRAM")
            }
            Some(NamedGame::Builtin(game)) => Ok(GameKind::Builtin(game)),
        }
    }

    fn refuse_times_that_cannot_be_told(&self) -> Result<()> {
        let Some(LoadedGame { game, facts }) = &self.shipped else { return Ok(()) };
        let tables = self.config.language_limits.values().chain([&self.config.limits]);
        let of_bots =
            self.bots.iter().chain(&self.house).map(|bot| (bot.settings.time_ms, bot.settings.pace.clock));
        let stated = tables.map(|table| (table.time_ms(), table.clock)).chain(of_bots);
        let shortest =
            stated.filter_map(|(time_ms, clock)| time_ms.or(clock.map(|clock| clock.base_ms))).min();
        if shortest.is_some_and(|time_ms| time_ms < facts.shortest_time_ms) {
            let least = show_time(facts.shortest_time_ms as f64);
            refuse!("the bots of {game} cannot be told a time of less than {least}; give at least that");
        }
        Ok(())
    }

    /// The organizer's own judge is given them, and may read them.
    fn refuse_unread_engine_settings(&self, game: &GameKind) -> Result<()> {
        let is_own_judge = self.named_game().is_none();
        if is_own_judge || self.shipped.as_ref().is_some_and(|shipped| shipped.facts.takes_engine_settings) {
            return Ok(());
        }
        let tables = self.config.language_limits.values().chain([&self.config.limits]);
        let bots = self.bots.iter().chain(&self.house).map(|bot| &bot.settings);
        let mut paces = tables.map(|table| table.pace()).chain(bots.clone().map(|bot| bot.pace));
        if let Some((name, option)) = bots.flat_map(|bot| &bot.options).next() {
            let place = option.place.as_deref().unwrap_or_default();
            refuse!(
                "{place}: {name:?} is an option for a chess engine, and {} has none; use args or env",
                game.name()
            );
        } else if paces.any(|pace| pace.limits_search()) {
            refuse!("nodes and depth are for chess engines; for {}, set a time or a clock", game.name());
        } else if self.config.adjudication.resolve() != Ok(Adjudication::default()) {
            refuse!("adjudication is for chess, and not for {}; leave it out", game.name());
        }
        Ok(())
    }

    /// The limits of a language with this table of its `own`, whose moves get `time_factor` times the general time.
    fn limits(&self, own: LimitsConfig, protocol: &ProtocolRules, time_factor: u64) -> MoveLimits {
        let general = self.config.limits;
        let Some(of_game) = self.shipped.as_ref().and_then(|shipped| shipped.facts.limits) else {
            return LimitsConfig::resolve(general, own, protocol.usual_limits, time_factor);
        };
        let first_turn_ms =
            own.first_turn.or(general.first_turn).map_or(of_game.first_turn_ms, |time| time.ms);
        MoveLimits { first_turn_ms, ..LimitsConfig::resolve(general, own, of_game, time_factor) }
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
            self.limits(own, protocol, factor)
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
