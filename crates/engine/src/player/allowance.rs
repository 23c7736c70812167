//! How much one seat may write in a game under a judge, where every response stays in the log.

use referee_record::{ForfeitKind, ForfeitReason, Json};

use crate::protocol::BotMessage;

/// Bytes of JSON, for a seat's responses, and again for its `debug` texts.
const ALLOWANCE: usize = 4 << 20;
/// A game that has its own limit on a reply allows this many times that for a seat's responses.
const LONGEST_REPLIES: usize = 64;

pub struct Allowance {
    most_response_bytes: usize,
    response_bytes: usize,
    debug_bytes: usize,
}

impl Allowance {
    pub fn new(max_reply_kib: Option<u16>) -> Allowance {
        let most_response_bytes =
            max_reply_kib.map_or(ALLOWANCE, |kib| LONGEST_REPLIES * (usize::from(kib) << 10));
        Allowance { most_response_bytes, response_bytes: 0, debug_bytes: 0 }
    }

    /// Responses past the allowance are a forfeit. `debug` past it is only left out of the record.
    pub fn charge(&mut self, mut message: BotMessage) -> Result<BotMessage, ForfeitReason> {
        self.response_bytes += message.response.as_str().len();
        if self.response_bytes > self.most_response_bytes {
            let detail =
                format!("wrote more than {} MiB of responses in this game", self.most_response_bytes >> 20);
            return Err(ForfeitReason::new(ForfeitKind::BadOutput, detail));
        }
        self.debug_bytes += message.debug.as_ref().map_or(0, |debug| Json::of(debug).as_str().len());
        if self.debug_bytes > ALLOWANCE {
            message.debug = None;
        }
        Ok(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debug_past_its_allowance_is_dropped_and_responses_past_theirs_forfeit() {
        // With its quotes, each text is a quarter of the allowance.
        let quarter = "x".repeat(ALLOWANCE / 4 - 2);
        let mut allowance = Allowance::new(None);
        let mut charge = |debug: &str| {
            allowance.charge(BotMessage { response: Json::of(&quarter), debug: Some(debug.into()) })
        };
        assert!(charge(&quarter.repeat(3)).unwrap().debug.is_some());
        assert_eq!([(); 3].map(|()| charge(&quarter.repeat(2)).unwrap().debug), [None, None, None]);
        assert_eq!(charge("").unwrap_err().kind, ForfeitKind::BadOutput);
    }
}
