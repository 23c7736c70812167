//! One seat of a recorded game, which repeats its moves so that the rules can check them.

use referee_common::Result;
use referee_games::Foul;
use referee_record::{Forfeit, ForfeitKind, ForfeitReason, GameRecord, Json, Move, Notation};

use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::runner::Runner;

pub struct RecordedPlayer<'a> {
    game: &'a GameRecord,
    name: &'a str,
    notation: Notation,
    /// Its forfeit, unless the judge's failure caused that: the rules must find that one again themselves.
    forfeit: Option<&'a Forfeit>,
    move_number: usize,
    /// Whether its last reply was one that the record calls illegal.
    expects_foul: bool,
    mismatch: Option<String>,
}

impl<'a> RecordedPlayer<'a> {
    pub fn new(game: &'a GameRecord, name: &'a str, notation: Notation) -> RecordedPlayer<'a> {
        let forfeit = game
            .forfeit_by(name)
            .filter(|forfeit| forfeit.evidence.is_some() || forfeit.judge_input.is_none());
        RecordedPlayer { game, name, notation, forfeit, move_number: 0, expects_foul: false, mismatch: None }
    }

    /// How the record departs from the rules. Ask after each step of the game.
    pub fn mismatch(&self) -> Option<String> {
        if self.expects_foul {
            return Some(format!("{} forfeited for an illegal move, but the record shows none", self.name));
        }
        self.mismatch.clone()
    }

    fn repeat_move(&mut self, recorded: &Move) -> PlayerAction {
        match self.notation.read_response(&recorded.text) {
            Some(response) => {
                PlayerAction::Reply(Reply { usage: recorded.usage(), ..Reply::unmeasured(response) })
            }
            None => self.stop(format!("is not allowed: {} wrote no JSON", self.name)),
        }
    }

    /// An illegal move is put to the rules again. Any other forfeit is taken as it stands.
    fn repeat_forfeit(&mut self, forfeit: &Forfeit) -> PlayerAction {
        if forfeit.kind != ForfeitKind::IllegalMove {
            return PlayerAction::Forfeit(PlayerForfeit { reason: forfeit.reason(), evidence: None });
        }
        self.expects_foul = true;
        match &forfeit.evidence {
            Some(evidence) => PlayerAction::Reply(Reply::unmeasured(Json::of(&evidence.output))),
            None => PlayerAction::Wait,
        }
    }

    fn stop(&mut self, what_is_wrong: String) -> PlayerAction {
        self.mismatch = Some(format!("move {} {what_is_wrong}", self.move_number));
        PlayerAction::Wait
    }
}

impl Player for RecordedPlayer<'_> {
    fn cannot_play(&self) -> Option<ForfeitReason> {
        self.forfeit.filter(|forfeit| forfeit.kind == ForfeitKind::Build).map(Forfeit::reason)
    }

    fn answer(&mut self, prompt: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        self.move_number = prompt.move_number;
        let same_request = |recorded: &Option<String>| {
            recorded.as_ref().map_or(self.notation == Notation::MovesOnly, |text| {
                self.notation.is_request(text, prompt.request)
            })
        };
        let recorded =
            self.game.moves.get(prompt.move_number - 1).filter(|recorded| recorded.by == self.name);
        Ok(match (recorded, self.forfeit) {
            (Some(recorded), _) if same_request(&recorded.request) => self.repeat_move(recorded),
            (None, Some(forfeit)) if same_request(&forfeit.request) => self.repeat_forfeit(forfeit),
            (None, None) => {
                self.stop(format!("is due from {}, but the record has neither it nor a forfeit", self.name))
            }
            _ => self.stop("answers another request than the judge makes".into()),
        })
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        if std::mem::take(&mut self.expects_foul) {
            return self.forfeit.map(|forfeit| PlayerForfeit { reason: forfeit.reason(), evidence: None });
        }
        self.stop(format!("is not allowed: {} {foul}", self.name));
        None
    }
}
