//! A game of one move, with which `check` puts a bot into any position.

use std::sync::Arc;

use referee_common::Result;
use referee_engine::{Bot, BotPlayer, GameLoop, NextStep, ReplyCost, Request, Rules, Runner, Turn};
use referee_exec::RunReport;
use referee_games::Foul;
use referee_record::{ForfeitReason, GameKind, Json, Notation, Seat, Usage};

/// A position with a move to make, as far as the mover knows it.
pub trait Situation: Send + Sync {
    /// The `game.in`, as a tournament would write it.
    fn input(&self) -> String;

    /// Gives a legal `game.out` back in canonical form.
    fn accept(&self, reply: &str) -> Result<String, Foul>;
}

pub struct MoveResult {
    /// The move in canonical form, or why it is a forfeit.
    pub verdict: Result<String, ForfeitReason>,
    pub usage: Usage,
    /// `None` if the bot never ran to an end.
    pub report: Option<RunReport>,
    /// See [`BotPlayer::variables`].
    pub variables: String,
}

/// Runs the bot once, with `seed` as its `REFEREE_SEED`.
pub fn play(
    bot: &Arc<Bot>,
    game: &GameKind,
    situation: &Arc<dyn Situation>,
    seed: u64,
    runner: &mut Runner,
) -> Result<MoveResult> {
    let rules = Box::new(OneMoveRules { situation: situation.clone(), moved: false });
    let mut player = BotPlayer::new(bot.clone(), game, seed);
    let mut game = GameLoop::new(rules, Notation::MovesOnly, &[&bot.name], &[&mut player]);
    game.run(&mut [&mut player], runner)?;
    let verdict = match game.forfeits().first() {
        Some(forfeit) => Err(forfeit.reason()),
        None => Ok(game.moves()[0].text.clone()),
    };
    Ok(MoveResult { verdict, variables: player.variables(), usage: player.usage, report: player.report })
}

struct OneMoveRules {
    situation: Arc<dyn Situation>,
    moved: bool,
}

impl Rules for OneMoveRules {
    fn next_turn(&mut self, _: &mut Runner) -> Result<Turn> {
        if self.moved {
            return Ok(NextStep::Over { scores: vec![Json::of(&0)] }.into());
        }
        Ok(NextStep::Ask(vec![Request::new(Seat(0), Json::of(&self.situation.input()))]).into())
    }

    fn accept(&mut self, _: Seat, response: Json, _: ReplyCost) -> Result<Json, Foul> {
        let accepted = self.situation.accept(&response.text())?;
        self.moved = true;
        Ok(Json::of(&accepted))
    }
}
