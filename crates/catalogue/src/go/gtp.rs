//! The texts of the Go Text Protocol, version 2.

use referee_record::SeatTerms;

use super::board::{GoBoard, Point};

/// Its text has single spaces between its words.
#[derive(Debug, PartialEq)]
pub enum GtpResponse {
    Success(String),
    Failure(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum GoMove {
    At(Point),
    Pass,
    Resign,
}

impl GtpResponse {
    /// Lines before the response, such as a banner, are passed over. `None` if there are only such lines.
    pub fn read(reply: &str) -> Option<GtpResponse> {
        let starts_response = |line: &&str| {
            let after_id = line
                .strip_prefix(['=', '?'])
                .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
            after_id.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
        };
        let mut words =
            reply.lines().skip_while(|line| !starts_response(line)).flat_map(str::split_whitespace);
        let is_success = words.next()?.starts_with('=');
        let text = Vec::from_iter(words).join(" ");
        Some(if is_success { GtpResponse::Success(text) } else { GtpResponse::Failure(text) })
    }
}

impl GoMove {
    pub fn read(text: &str, board: &GoBoard) -> Option<GoMove> {
        match text.to_lowercase().as_str() {
            "pass" => Some(GoMove::Pass),
            "resign" => Some(GoMove::Resign),
            vertex => board.read_vertex(vertex).map(GoMove::At),
        }
    }

    pub fn text(self, board: &GoBoard) -> String {
        match self {
            GoMove::At(point) => board.vertex(point),
            GoMove::Pass => "pass".into(),
            GoMove::Resign => "resign".into(),
        }
    }
}

/// GTP has whole seconds, and no increment. So a clock is given as the main time, and the engine is told before each move what is left.
pub fn time_settings(seat: &SeatTerms) -> Option<String> {
    match seat.pace.clock {
        Some(clock) => Some(format!("time_settings {} 0 0", clock.base_ms / 1000)),
        // An engine may take all of this time, and then needs a moment to reply.
        None => seat.time_ms.map(|limit_ms| format!("time_settings 0 {} 1", (limit_ms * 9 / 10_000).max(1))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_response_may_have_an_id_several_lines_and_a_banner_before_it() {
        let read = GtpResponse::read;
        assert_eq!(read("=====\nMyGo 1.0\n=7\tA1 B2\nC3\n"), Some(GtpResponse::Success("A1 B2 C3".into())));
        assert_eq!(read("=\n"), Some(GtpResponse::Success(String::new())));
        assert_eq!(read("? unknown command\n"), Some(GtpResponse::Failure("unknown command".into())));
        assert_eq!(read("Welcome!\n"), None);
    }
}
