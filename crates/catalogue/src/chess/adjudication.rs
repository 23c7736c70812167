//! Ending a game early, when the scores of both engines agree.

use cozy_chess::Color;
use referee_record::Adjudication;

use super::game::ChessEnding;
use super::uci::EngineSearch;

/// `searches` are White's and Black's so far. `move_number` is that of the next move.
pub fn adjudicate(
    rules: Adjudication,
    searches: [&[EngineSearch]; 2],
    move_number: u16,
) -> Option<ChessEnding> {
    let last_scores_fit = |color: Color, moves: u32, fits: &dyn Fn(i64) -> bool| {
        let latest = searches[color as usize].iter().rev();
        let fitting = latest.take_while(|search| search.score.is_some_and(|score| fits(score.centipawns())));
        fitting.take(moves as usize).count() == moves as usize
    };
    if let Some(margin) = rules.resign_score.map(i64::from) {
        let is_winning = |&color: &Color| {
            last_scores_fit(color, rules.resign_moves, &|score| score >= margin)
                && last_scores_fit(!color, rules.resign_moves, &|score| score <= -margin)
        };
        if let Some(winner) = Color::ALL.into_iter().find(is_winning) {
            return Some(ChessEnding { winner: Some(winner), cause: "by adjudication" });
        }
    }
    let margin = i64::from(rules.draw_score?);
    let is_level = |color| last_scores_fit(color, rules.draw_moves, &|score| score.abs() <= margin);
    let is_drawn = u32::from(move_number) > rules.draw_after && Color::ALL.into_iter().all(is_level);
    is_drawn.then_some(ChessEnding::draw("by adjudication"))
}
