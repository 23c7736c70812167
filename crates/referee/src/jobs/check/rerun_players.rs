//! The players that bring a recorded game back to one of its moves.

use std::collections::VecDeque;

use referee_common::Result;
use referee_engine::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt, Reply, Runner};
use referee_games::Foul;
use referee_record::{ForfeitReason, GameRecord, Notation, SeatTerms, Usage};

/// The replies of one seat that are still to be given again.
pub struct Script<'a> {
    terms: SeatTerms,
    moves: VecDeque<RecordedReply<'a>>,
    pub setups: VecDeque<RecordedReply<'a>>,
}

#[derive(Clone, Copy)]
pub struct RecordedReply<'a> {
    pub request: Option<&'a str>,
    text: &'a str,
    /// The clocks follow from it.
    usage: Usage,
}

impl<'a> Script<'a> {
    /// With at most so many of its moves.
    pub fn of(record: &'a GameRecord, name: &'a str, most_moves: usize) -> Script<'a> {
        let moves = record.moves.iter().filter(|played| played.by == name).take(most_moves).map(|played| {
            RecordedReply { request: played.request.as_deref(), text: &played.text, usage: played.usage() }
        });
        let setups = record.setups_of(name).map(|setup| RecordedReply {
            request: Some(&setup.request),
            text: &setup.response,
            usage: setup.usage(),
        });
        Script { terms: record.terms_of(name), moves: moves.collect(), setups: setups.collect() }
    }

    fn next(&mut self, prompt: Prompt) -> Option<RecordedReply<'a>> {
        if prompt.is_setup { self.setups.pop_front() } else { self.moves.pop_front() }
    }
}

impl RecordedReply<'_> {
    fn action(self, notation: Notation) -> PlayerAction {
        let reply =
            |response| PlayerAction::Reply(Reply { usage: self.usage, ..Reply::unmeasured(response) });
        notation.read_response(self.text).map_or(PlayerAction::Wait, reply)
    }

    /// Of a reply that runs `until` a line, only the first two words of that line are compared. The rest may tell of times.
    fn is_repeated_by(self, reply: &Reply, prompt: Prompt) -> bool {
        let text = prompt.notation.write_response(&reply.response);
        let last_words = |text: &str| {
            let last_line = text.trim().lines().last().unwrap_or_default();
            Vec::from_iter(last_line.split_whitespace().take(2).map(String::from))
        };
        if prompt.until.is_some() {
            last_words(&text) == last_words(self.text)
        } else {
            text.trim() == self.text.trim()
        }
    }
}

/// A seat that gives its recorded replies, and then forfeits as it did, or waits.
pub struct ScriptedPlayer<'a> {
    pub script: Script<'a>,
    pub forfeit: Option<ForfeitReason>,
}

impl Player for ScriptedPlayer<'_> {
    fn terms(&self) -> SeatTerms {
        self.script.terms.clone()
    }

    fn answer(&mut self, prompt: Prompt, _: &mut Runner) -> Result<PlayerAction> {
        if let Some(recorded) = self.script.next(prompt) {
            return Ok(recorded.action(prompt.notation));
        }
        let forfeit = self.forfeit.take().map(|reason| PlayerForfeit { reason, evidence: None });
        Ok(forfeit.map_or(PlayerAction::Wait, PlayerAction::Forfeit))
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(PlayerForfeit { reason: foul.into(), evidence: None })
    }
}

/// The seat whose move it is: its earlier replies stand as recorded, and the bot gives the next.
pub struct RerunPlayer<'a> {
    pub earlier: Script<'a>,
    /// That of the move, as it was recorded.
    pub request: Option<&'a str>,
    pub bot: BotPlayer,
    /// Whether the bot, which was run on an earlier request, gave another reply than the recorded one.
    pub has_departed: bool,
    /// Whether it gave no reply at all to one of those, and so never came to the move.
    pub has_failed_before: bool,
    /// `Some` once the bot has had its move.
    pub response: Option<String>,
}

impl Player for RerunPlayer<'_> {
    fn terms(&self) -> SeatTerms {
        self.earlier.terms.clone()
    }

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        let earlier = self.earlier.next(prompt);
        let request = earlier.map_or(self.request, |recorded| recorded.request);
        if self.response.is_some()
            || request.is_some_and(|it| !prompt.notation.is_request(it, prompt.request))
        {
            return Ok(PlayerAction::Wait);
        }
        let Some(recorded) = earlier else {
            let action = self.bot.answer(prompt, runner)?;
            self.response = Some(match &action {
                PlayerAction::Reply(reply) if prompt.until.is_some() => {
                    reply.response.text().trim().lines().last().unwrap_or_default().trim().into()
                }
                PlayerAction::Reply(reply) => reply.response.text().trim().into(),
                _ => String::new(),
            });
            return Ok(action);
        };
        if !self.bot.keeps_history() {
            self.bot.skip_move(prompt, recorded.usage);
        } else {
            match self.bot.answer(prompt, runner)? {
                PlayerAction::Reply(reply) => self.has_departed |= !recorded.is_repeated_by(&reply, prompt),
                failure => {
                    self.response = Some(String::new());
                    self.has_failed_before = true;
                    return Ok(failure);
                }
            }
        }
        Ok(recorded.action(prompt.notation))
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.bot.on_foul(foul)
    }
}
