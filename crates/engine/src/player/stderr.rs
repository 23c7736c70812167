//! How much of one seat's standard error goes into the record of a game.

use referee_exec::Output;
use referee_record::Json;

/// Bytes of JSON. It keeps the journal's line of a long game within its bound.
const MAX_GAME_BYTES: usize = 1 << 20;
const LEFT_OUT: &str = "(no more is kept: it has written 1 MiB to standard error in this game)\n";

#[derive(Default)]
pub struct StderrAllowance {
    used: usize,
}

impl StderrAllowance {
    /// The text for one move. It starts with dots if it is only the end of what was written.
    pub fn keep(&mut self, stderr: &Output) -> String {
        let mut bytes = stderr.bytes();
        if bytes.is_empty() || self.used > MAX_GAME_BYTES {
            return String::new();
        }
        let is_cut = matches!(stderr, Output::Data { size, .. } if *size > bytes.len() as u64);
        if is_cut {
            let rest_of_a_character = bytes.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
            bytes = &bytes[rest_of_a_character..];
        }
        let text = format!("{}{}", if is_cut { "..." } else { "" }, String::from_utf8_lossy(bytes));
        self.used += Json::of(&text).as_str().len();
        if self.used > MAX_GAME_BYTES { LEFT_OUT.into() } else { text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_text_starts_at_a_whole_character_and_a_full_game_says_so_once() {
        let mut allowance = StderrAllowance::default();
        assert_eq!(allowance.keep(&Output::Data { bytes: "张三".as_bytes()[1..].into(), size: 6 }), "...三");
        let half = Output::Data { bytes: vec![b'x'; MAX_GAME_BYTES / 2], size: 0 };
        assert_eq!([(); 3].map(|()| allowance.keep(&half).len()), [MAX_GAME_BYTES / 2, LEFT_OUT.len(), 0]);
    }
}
