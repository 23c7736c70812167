//! The JSON that the page draws. `web/play/server.js` gives its types.

use referee_games::planes::Board;
use referee_games::{BuiltinGame, Side};
use serde_json::{Value, json};

use crate::jobs::play::{Level, Match, MatchFactory, MatchOptions};
use crate::views::pages::board_json;

pub fn whole(matches: &MatchFactory, options: MatchOptions, current: Option<&Match>, id: &str) -> Value {
    let levels = Level::ALL.map(|level| {
        json!({
            "level": level,
            "pick15": level.bot(BuiltinGame::Pick15),
            "planes": level.bot(BuiltinGame::Planes(Board::CLASSIC)),
            "board": level.board().map(board_json),
        })
    });
    let choice = json!({"game": options.game.to_string(), "level": options.level, "first": options.first});
    let current = current.map(|game| {
        json!({
            "id": id,
            "opponent": game.opponent(),
            "best_of": game.best_of(),
            "results": game.outcomes(),
            "outcome": game.match_outcome(),
            "number": game.number(),
            "i_am_first": game.side() == Side::First,
            "result": game.game_outcome(),
            "forfeit": game.forfeit(),
            "table": game.view().json(),
        })
    });
    json!({"menu": {"choice": choice, "against": matches.against(), "levels": levels}, "match": current})
}
