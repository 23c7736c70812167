//! A person's match. Between calls it always waits for the person: to move, or to start the next game.

use rand_chacha::ChaCha8Rng;
use referee_common::{Result, text};
use referee_engine::{BuiltinRules, GameLoop, LoopState, PersonPlayer, Player, Runner};
use referee_exec::CallerThread;
use referee_games::{BuiltinGame, Foul, Side};
use referee_record::{ForfeitReason, GameResult, MatchScore, Notation, Outcome, Seat};

use super::opponent::{ComputerPlayer, Opponent, PERSON};
use super::options::MatchOptions;
use crate::builtin::{self, PlayerView, ViewSource};

pub struct Match {
    options: MatchOptions,
    opponent: Opponent,
    runner: Runner,
    rng: ChaCha8Rng,
    /// The person is player 0.
    score: MatchScore,
    /// The person's result, for each game that is over.
    outcomes: Vec<Outcome>,
    /// The game in view, from 1. It stays in view after its end, until the next one starts.
    number: u32,
    /// The accepted moves of the game in view.
    moves: Vec<String>,
    /// The computer's forfeit in the game in view.
    forfeit: Option<ForfeitReason>,
    /// `None` once the game in view is over, or a failure has stopped it.
    in_play: Option<GameInPlay>,
}

struct GameInPlay {
    game: GameLoop,
    person: PersonPlayer,
    computer: ComputerPlayer,
}

fn by_seat<'a>(
    side: Side,
    person: &'a mut PersonPlayer,
    computer: &'a mut ComputerPlayer,
) -> [&'a mut dyn Player; 2] {
    if side == Side::First { [person, computer] } else { [computer, person] }
}

impl Match {
    pub(super) fn start(options: MatchOptions, opponent: Opponent, rng: ChaCha8Rng) -> Result<Match> {
        let mut started = Match {
            options,
            runner: opponent.arena.runner(CallerThread::Other),
            score: MatchScore::new(opponent.arena.terms.best_of),
            opponent,
            rng,
            outcomes: Vec::new(),
            number: 0,
            moves: Vec::new(),
            forfeit: None,
            in_play: None,
        };
        started.next_game()?;
        Ok(started)
    }

    pub fn game(&self) -> BuiltinGame {
        self.options.game
    }

    pub fn best_of(&self) -> u32 {
        self.opponent.arena.terms.best_of
    }

    /// Whether the computer's plane must point up.
    pub fn points_up(&self) -> bool {
        self.opponent.upward.is_some()
    }

    pub fn opponent(&self) -> &str {
        self.opponent.name()
    }

    /// For the person's random moves.
    pub fn rng(&mut self) -> &mut ChaCha8Rng {
        &mut self.rng
    }

    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes.iter().filter(|&&each| each == outcome).count()
    }

    /// The person's result, once the match is over.
    pub fn match_outcome(&self) -> Option<Outcome> {
        self.score.outcomes().map(|[mine, _]| mine)
    }

    /// The person's result, once the game in view is over.
    pub fn game_outcome(&self) -> Option<Outcome> {
        self.outcomes.get(self.number as usize - 1).copied()
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    /// The person's side in the game in view.
    pub fn side(&self) -> Side {
        self.options.first.side(self.number)
    }

    pub fn forfeit(&self) -> Option<&ForfeitReason> {
        self.forfeit.as_ref()
    }

    pub fn view(&self) -> Box<dyn PlayerView> {
        let is_over = self.game_outcome().is_some();
        builtin::support(self.game()).view(ViewSource {
            moves: &self.moves,
            me: self.side(),
            is_over,
            points_up: self.points_up(),
        })
    }

    /// Makes the person's move, and the computer's answer. A foul is given back, and changes nothing.
    pub fn play(&mut self, reply: &str) -> Result<Option<Foul>> {
        let Some(mut in_play) = self.in_play.take() else {
            return Ok(Some(Foul::Illegal("moved after the game's end".into())));
        };
        in_play.person.give_move(reply);
        self.advance(in_play)?;
        Ok(self.in_play.as_mut().and_then(|in_play| in_play.person.take_foul()))
    }

    /// Does nothing during a game, or after the last.
    pub fn next_game(&mut self) -> Result<()> {
        if self.in_play.is_some() || self.score.is_over() {
            return Ok(());
        }
        (self.number, self.moves, self.forfeit) = (self.score.played + 1, Vec::new(), None);
        let (side, names) = (self.side(), self.names());
        // These make a foul read "took 5, which your own hand holds".
        let in_fouls = Side::BOTH.map(|each| if each == side { "your own hand" } else { "the computer" });
        let rules = BuiltinRules::new(self.game(), names).with_names_for(Seat(side.index()), in_fouls);
        let (mut person, mut computer) =
            (PersonPlayer::default(), self.opponent.player(self.number, names[0]));
        let game = GameLoop::new(
            Box::new(rules),
            Notation::MovesOnly,
            &names,
            &by_seat(side, &mut person, &mut computer),
        );
        self.advance(GameInPlay { game, person, computer })
    }

    /// A game in play is not recorded.
    pub fn close(self) {
        if let Some(recorder) = self.opponent.recorder {
            recorder.close(&self.opponent.arena.context);
        }
    }

    /// The players of the game in view, by seat.
    fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| if side == self.side() { PERSON } else { self.opponent() })
    }

    /// Steps the game until it waits for the person, or is over.
    fn advance(&mut self, mut in_play: GameInPlay) -> Result<()> {
        let players = &mut by_seat(self.side(), &mut in_play.person, &mut in_play.computer);
        let state = in_play.game.run(players, &mut self.runner);
        self.moves = in_play.game.moves().iter().map(|played| played.text.clone()).collect();
        if state? == LoopState::Over {
            return self.finish_game(in_play.game);
        }
        self.in_play = Some(in_play);
        Ok(())
    }

    fn finish_game(&mut self, game: GameLoop) -> Result<()> {
        self.opponent.arena.context.cancel.check()?;
        let mut record = game.into_record(self.opponent.game_key(self.number).opened_by(self.names()[0]));
        let Opponent { arena, manifest, recorder, .. } = &mut self.opponent;
        manifest.set_versions(&mut record);
        if let Some(recorder) = recorder {
            recorder.add(manifest, arena, &record)?;
        }
        let result = GameResult::of(&record, [PERSON, self.opponent()]);
        self.score.add(result);
        self.outcomes.push(match result {
            GameResult::WonBy(0) => Outcome::Win,
            GameResult::WonBy(_) | GameResult::LostByBoth => Outcome::Loss,
            GameResult::Drawn => Outcome::Draw,
        });
        self.forfeit = record
            .forfeits
            .first()
            .map(|forfeit| ForfeitReason::new(forfeit.kind, text::plain(&forfeit.detail)));
        Ok(())
    }
}
