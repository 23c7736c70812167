//! One seat of a recorded game, which repeats its moves so that the rules can check them.

use std::collections::VecDeque;

use referee_common::Result;
use referee_games::Foul;
use referee_record::{
    Forfeit, ForfeitKind, ForfeitReason, GameRecord, Json, Notation, SeatTerms, SetupReply, Usage,
};

use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::runner::Runner;

pub struct RecordedPlayer<'a> {
    game: &'a GameRecord,
    name: &'a str,
    notation: Notation,
    /// Its forfeit, unless the judge's failure caused that: the rules must find that one again themselves.
    forfeit: Option<&'a Forfeit>,
    move_number: usize,
    /// Those of its replies to setups that it has not repeated yet.
    setups: VecDeque<&'a SetupReply>,
    /// Whether its last reply was one that the record calls illegal.
    expects_foul: bool,
    mismatch: Option<String>,
}

impl<'a> RecordedPlayer<'a> {
    pub fn new(game: &'a GameRecord, name: &'a str, notation: Notation) -> RecordedPlayer<'a> {
        let forfeit = game
            .forfeit_by(name)
            .filter(|forfeit| forfeit.evidence.is_some() || forfeit.judge_input.is_none());
        let setups = game.setups_of(name).collect();
        RecordedPlayer {
            game,
            name,
            notation,
            forfeit,
            setups,
            move_number: 0,
            expects_foul: false,
            mismatch: None,
        }
    }

    /// How the record departs from the rules. Ask after each step of the game.
    pub fn mismatch(&self) -> Option<String> {
        if self.expects_foul {
            return Some(format!("{} forfeited for an illegal move, but the record shows none", self.name));
        }
        self.mismatch.clone()
    }

    fn repeat_reply(&mut self, text: &str, usage: Usage) -> PlayerAction {
        match self.notation.read_response(text) {
            Some(response) => PlayerAction::Reply(Reply { usage, ..Reply::unmeasured(response) }),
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

    fn terms(&self) -> SeatTerms {
        self.game.terms_of(self.name)
    }

    fn answer(&mut self, prompt: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        self.move_number = prompt.move_number;
        let notation = self.notation;
        let same_request = |recorded: Option<&str>| {
            recorded.map_or(notation == Notation::MovesOnly, |text| notation.is_request(text, prompt.request))
        };
        let recorded = if prompt.is_setup {
            self.setups.pop_front().map(|setup| (Some(&*setup.request), &setup.response, setup.usage()))
        } else {
            let own = self.game.moves.get(prompt.move_number - 1).filter(|played| played.by == self.name);
            own.map(|played| (played.request.as_deref(), &played.text, played.usage()))
        };
        Ok(match (recorded, self.forfeit) {
            (Some((request, text, usage)), _) if same_request(request) => self.repeat_reply(text, usage),
            (None, Some(forfeit))
                if same_request(forfeit.request.as_deref()) && forfeit.in_setup == prompt.is_setup =>
            {
                self.repeat_forfeit(forfeit)
            }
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
