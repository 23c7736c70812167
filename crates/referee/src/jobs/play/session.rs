//! A person's match. Between calls it waits for the person to move or to start the next game, or for
//! [`Match::think`], which lets a page show the person's move before the bots have answered it.

use std::path::Path;

use rand_chacha::ChaCha8Rng;
use referee_common::{Result, text};
use referee_engine::{GameLoop, LoopState, PersonPlayer, Player, Runner, as_players};
use referee_exec::CallerThread;
use referee_games::{Foul, Side};
use referee_record::{Forfeit, GameRecord, GameResult, MatchScore, Move, Outcome, Seat};

use super::opponent::{ComputerPlayer, Opponents, PERSON};
use super::options::MatchOptions;
use super::recorder::Recorder;
use crate::arena::BuiltBot;
use crate::extras::{PlayerView, SceneView, ViewSource};

pub struct Match {
    options: MatchOptions,
    opponents: Opponents,
    recorder: Option<Recorder>,
    runner: Runner,
    rng: ChaCha8Rng,
    /// The person is player 0, and the best of the others in each game is player 1.
    score: MatchScore,
    /// The person's result, for each game that is over.
    outcomes: Vec<Outcome>,
    /// Of the games that are over, each with the number of its game.
    forfeits: Vec<(u32, Forfeit)>,
    /// The game in view, from 1. It stays in view after its end, until the next one starts.
    number: u32,
    state: GameState,
}

enum GameState {
    InPlay(Box<GameInPlay>),
    Over(Box<GameRecord>),
    /// A failure has stopped it.
    Stopped,
}

struct GameInPlay {
    game: GameLoop,
    person: PersonPlayer,
    computers: Vec<ComputerPlayer>,
    /// Whether a bot is to move next.
    is_thinking: bool,
}

fn by_seat<'a>(
    seat: Seat,
    person: &'a mut PersonPlayer,
    computers: &'a mut [ComputerPlayer],
) -> Vec<&'a mut dyn Player> {
    let mut players = as_players(computers);
    players.insert(seat.0, person);
    players
}

impl Match {
    pub(super) fn start(
        options: MatchOptions,
        opponents: Opponents,
        recorder: Option<Recorder>,
        rng: ChaCha8Rng,
    ) -> Result<Match> {
        let mut started = Match {
            options,
            runner: opponents.arena.runner(CallerThread::Other),
            score: MatchScore::new(opponents.arena.terms.best_of),
            opponents,
            recorder,
            rng,
            outcomes: Vec::new(),
            forfeits: Vec::new(),
            number: 0,
            state: GameState::Stopped,
        };
        started.next_game()?;
        Ok(started)
    }

    pub fn title(&self) -> String {
        text::plain(&self.opponents.manifest.game_title())
    }

    pub fn players(&self) -> usize {
        self.opponents.arena.terms.game.players()
    }

    pub fn best_of(&self) -> u32 {
        self.opponents.arena.terms.best_of
    }

    /// The wins that take the match, in a game that cannot be drawn.
    pub fn wins_needed(&self) -> Option<u32> {
        (!self.opponents.arena.terms.game.can_be_drawn()).then_some(self.best_of() / 2 + 1)
    }

    /// The bots' names.
    pub fn opponent(&self) -> String {
        text::list(self.opponents.arena.contestants.iter().map(BuiltBot::name))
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

    /// The person's result, once the match is over. Only a match of two players ends early.
    pub fn match_outcome(&self) -> Option<Outcome> {
        let may_end = self.players() == 2 || self.score.played == self.best_of();
        self.score.outcomes().filter(|_| may_end).map(|[mine, _]| mine)
    }

    /// The person's result, once the game in view is over.
    pub fn game_outcome(&self) -> Option<Outcome> {
        self.outcomes.get(self.number as usize - 1).copied()
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    /// The person's seat in the game in view.
    pub fn seat(&self) -> Seat {
        self.options.seat_in(self.number, self.players())
    }

    /// How many moves the person has made in the game in view.
    pub fn own_moves(&self) -> usize {
        self.moves().iter().filter(|played| played.by == PERSON).count()
    }

    pub fn is_thinking(&self) -> bool {
        matches!(&self.state, GameState::InPlay(in_play) if in_play.is_thinking)
    }

    /// The game in view, once it is over.
    pub fn record(&self) -> Option<&GameRecord> {
        match &self.state {
            GameState::Over(record) => Some(record),
            _ => None,
        }
    }

    /// None until the game in view is over, since a bot's last words may show what it knew.
    pub fn forfeits(&self) -> &[Forfeit] {
        self.record().map_or(&[], |record| &record.forfeits)
    }

    /// Those of the games before the one in view, each with the number of its game.
    pub fn earlier_forfeits(&self) -> impl Iterator<Item = &(u32, Forfeit)> {
        self.forfeits.iter().filter(|(number, _)| *number < self.number)
    }

    pub fn recorded_in(&self) -> Option<&Path> {
        self.recorder.as_ref()?.folder()
    }

    pub fn recording_failure(&self) -> Option<&str> {
        self.recorder.as_ref()?.failure.as_deref()
    }

    fn moves(&self) -> &[Move] {
        match &self.state {
            GameState::InPlay(in_play) => in_play.game.moves(),
            GameState::Over(record) => &record.moves,
            GameState::Stopped => &[],
        }
    }

    pub fn view(&self) -> Box<dyn PlayerView> {
        if let Some(extras) = self.options.extras() {
            return extras.view(ViewSource {
                moves: &Vec::from_iter(self.moves().iter().map(|played| played.text.clone())),
                me: Side::BOTH[self.seat().0],
                is_over: self.game_outcome().is_some(),
                level: self.opponents.level,
            });
        }
        let notation = self.opponents.arena.terms.game.notation();
        let seat = self.seat();
        let names = self.opponents.game_key(self.number).seats();
        Box::new(match &self.state {
            GameState::InPlay(in_play) => SceneView::during(&in_play.game, notation, seat, &names),
            GameState::Over(record) => SceneView::after(record, notation),
            GameState::Stopped => SceneView::blank(notation, &names),
        })
    }

    /// Makes the person's move. A foul is given back, and changes nothing.
    pub fn play(&mut self, typed: &str) -> Result<Option<Foul>> {
        let response = self.view().response(typed);
        match (&mut self.state, response) {
            (GameState::InPlay(in_play), _) if in_play.is_thinking => {
                Ok(Some(Foul::Illegal("moved out of turn".into())))
            }
            (GameState::InPlay(_), Err(foul)) => Ok(Some(foul)),
            (GameState::InPlay(in_play), Ok(response)) => {
                in_play.person.give_move(response);
                self.advance(false)
            }
            _ => Ok(Some(Foul::Illegal("moved after the game's end".into()))),
        }
    }

    /// Lets the bots move until the person is asked. Where seats move at once, a judge may only now refuse the
    /// person's last move.
    pub fn think(&mut self) -> Result<Option<Foul>> {
        self.advance(true)
    }

    /// Does nothing during a game, or after the last.
    pub fn next_game(&mut self) -> Result<()> {
        if matches!(self.state, GameState::InPlay(_)) || self.match_outcome().is_some() {
            return Ok(());
        }
        self.number = self.score.played + 1;
        self.state = GameState::Stopped;
        let mut person = PersonPlayer::default();
        let mut computers = self.opponents.players(self.number);
        let seat = self.seat();
        let key = self.opponents.game_key(self.number);
        let players = by_seat(seat, &mut person, &mut computers);
        let game =
            self.opponents.arena.driver.new_game(&players, Some(seat), key, &self.opponents.manifest.seed)?;
        self.state = GameState::InPlay(Box::new(GameInPlay { game, person, computers, is_thinking: false }));
        self.advance(false).map(drop)
    }

    /// A game in play is not recorded.
    pub fn close(self) {
        if let Some(folder) = self.recorded_in() {
            self.opponents.arena.context.note(format!("The games are recorded in {}.", folder.display()));
        }
    }

    /// Steps the game until it waits for the person or is over, or until a bot is to move and may not.
    fn advance(&mut self, may_bots_move: bool) -> Result<Option<Foul>> {
        let mut in_play = match std::mem::replace(&mut self.state, GameState::Stopped) {
            GameState::InPlay(in_play) => in_play,
            other => {
                self.state = other;
                return Ok(None);
            }
        };
        let seat = self.seat();
        let GameInPlay { game, person, computers, is_thinking } = &mut *in_play;
        loop {
            *is_thinking = game.prepare(&mut self.runner)?.is_some_and(|request| request.seat != seat);
            if *is_thinking && !may_bots_move {
                break;
            }
            match game.step(&mut by_seat(seat, person, computers), &mut self.runner)? {
                LoopState::Running => {}
                LoopState::Waiting => break,
                LoopState::Over => return self.finish_game(in_play.game).map(|()| None),
            }
        }
        let foul = person.take_foul();
        self.state = GameState::InPlay(in_play);
        Ok(foul)
    }

    fn finish_game(&mut self, game: GameLoop) -> Result<()> {
        let Opponents { arena, manifest, .. } = &self.opponents;
        arena.context.cancel.check()?;
        let mut record = game.into_record(self.opponents.game_key(self.number));
        manifest.set_versions(&mut record);
        if let Some(recorder) = &mut self.recorder {
            recorder.add(manifest, arena, &record);
        }
        let mut places = record.places();
        let has_forfeited = record.forfeit_by(PERSON).is_some();
        let own = places.remove(self.seat().0);
        // Alone, the person wins by playing to the end.
        let best_other = places.into_iter().min().unwrap_or(if has_forfeited { 0 } else { u8::MAX });
        let result = GameResult::of_places([own, best_other], has_forfeited);
        self.score.add(result);
        self.outcomes.push(match result {
            GameResult::WonBy(0) => Outcome::Win,
            GameResult::WonBy(_) | GameResult::LostByBoth => Outcome::Loss,
            GameResult::Drawn => Outcome::Draw,
        });
        self.forfeits.extend(record.forfeits.iter().map(|forfeit| (self.number, forfeit.clone())));
        self.state = GameState::Over(Box::new(record));
        Ok(())
    }
}
