//! What the seats have been asked and have replied in one game.

use referee_record::{Json, Move, Notation, Seat, SetupReply};

use crate::player::Reply;
use crate::rules::Request;

pub struct Transcript {
    notation: Notation,
    pub moves: Vec<Move>,
    pub setups: Vec<SetupReply>,
    /// By seat.
    latest: Vec<Option<LatestReply>>,
    /// Of all that was asked.
    prompts: blake3::Hasher,
}

/// Where a seat's latest reply stands.
#[derive(Clone, Copy)]
pub struct LatestReply {
    pub turn: u32,
    pub is_setup: bool,
    /// Among the setups, or among the moves.
    index: usize,
}

impl Transcript {
    pub fn new(notation: Notation, seats: usize) -> Transcript {
        Transcript {
            notation,
            moves: Vec::new(),
            setups: Vec::new(),
            latest: vec![None; seats],
            prompts: blake3::Hasher::new(),
        }
    }

    pub fn add_request(&mut self, Request { seat, message, lines, until, is_setup, choices }: &Request) {
        if self.notation == Notation::MovesOnly {
            return;
        }
        self.prompts.update(Json::of(&(seat.0, message, lines, choices)).as_str().as_bytes());
        if until.is_some() || *is_setup {
            self.prompts.update(Json::of(&(until, is_setup)).as_str().as_bytes());
        }
    }

    /// Empty if the record holds no requests.
    pub fn prompts_hash(&self) -> String {
        match self.notation {
            Notation::MovesOnly => String::new(),
            _ => self.prompts.finalize().to_hex()[..12].into(),
        }
    }

    /// `by` is the name in the request's seat.
    pub fn add_reply(&mut self, turn: u32, by: String, asked: &Request, reply: Reply) {
        let Reply { response, debug, stderr, usage } = reply;
        let text = self.notation.write_response(&response);
        let request = self.notation.write_request(&asked.message);
        let time_ms = usage.time_ms;
        let memory_kib = usage.memory_kib;
        let index = if asked.is_setup { self.setups.len() } else { self.moves.len() };
        self.latest[asked.seat.0] = Some(LatestReply { turn, is_setup: asked.is_setup, index });
        if asked.is_setup {
            let after_moves = self.moves.len();
            let request = request.unwrap_or_default();
            self.setups.push(SetupReply {
                by,
                after_moves,
                request,
                response: text,
                time_ms,
                memory_kib,
                stderr,
            });
        } else {
            self.moves.push(Move {
                by,
                text,
                time_ms,
                memory_kib,
                stderr,
                request,
                debug,
                ..Move::default()
            });
        }
    }

    pub fn latest_reply(&self, seat: Seat) -> Option<LatestReply> {
        self.latest[seat.0]
    }

    /// Removes the seat's latest reply, which is a move.
    pub fn take_back(&mut self, seat: Seat) {
        let Some(removed) = self.latest[seat.0].take() else { return };
        self.moves.remove(removed.index);
        for later in self.latest.iter_mut().flatten().filter(|it| !it.is_setup && it.index > removed.index) {
            later.index -= 1;
        }
    }

    /// Keeps `response` in place of the seat's latest reply.
    pub fn replace_reply(&mut self, seat: Seat, response: &Json) {
        let text = self.notation.write_response(response);
        match self.latest[seat.0] {
            Some(LatestReply { is_setup: true, index, .. }) => self.setups[index].response = text,
            Some(LatestReply { index, .. }) => self.moves[index].text = text,
            None => {}
        }
    }

    pub fn label_last_move(&mut self, name: &str, label: String) {
        if let Some(played) = self.moves.iter_mut().rfind(|played| played.by == name) {
            played.label = Some(label);
        }
    }
}
