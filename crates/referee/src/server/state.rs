//! The JSON that the page draws. `web/play/server.js` gives its types.

use referee_common::text;
use referee_games::pick15;
use referee_games::planes::Board;
use serde_json::{Value, json};

use crate::extras::Level;
use crate::jobs::play::{Match, MatchFactory, MatchOptions};
use crate::views::pages::board_json;

pub fn whole(matches: &MatchFactory, options: MatchOptions, current: Option<&Match>, id: &str) -> Value {
    let [pick15, planes] = [pick15::GAME, Board::CLASSIC.game()].map(|game| {
        MatchOptions { game: Some(game), ..options }.extras().expect("the games of the menu have levels")
    });
    let levels = Level::ALL.map(|level| {
        json!({
            "level": level,
            "pick15": pick15.bot_at(level),
            "planes": planes.bot_at(level),
            "board": planes.game_at(level).and_then(Board::of).map(board_json),
        })
    });
    let game = options.game.map_or("judge".into(), |game| game.to_string());
    let menu = json!({
        "choice": {"game": game, "level": options.level, "first": options.first, "seat": options.seat},
        "against": matches.against(options),
        "levels": levels,
        "title": matches.fixed_title(options),
        "players": matches.players(),
    });
    let shown = current.map(|game| {
        let forfeit = game.forfeits().last().map(|forfeit| {
            json!({"by": forfeit.by, "kind": forfeit.kind, "detail": text::plain(&forfeit.detail), "stderr": forfeit.stderr()})
        });
        json!({
            "id": id,
            "opponent": game.opponent(),
            "best_of": game.best_of(),
            "results": game.outcomes(),
            "outcome": game.match_outcome(),
            "number": game.number(),
            "moves": game.own_moves(),
            "i_am_first": game.seat().0 == 0,
            "result": game.game_outcome(),
            "forfeit": forfeit,
            "thinking": game.is_thinking(),
            "wins_needed": game.wins_needed(),
            "recorded_in": game.recorded_in().map(text::file_name),
            "recording_failure": game.recording_failure(),
            "table": game.view().json(),
        })
    });
    json!({"menu": menu, "match": shown, "at": moment(current, id)})
}

/// Names the match, its game and the person's move.
pub fn moment(current: Option<&Match>, id: &str) -> String {
    let name =
        |game: &Match| format!("{id} {} {} {}", game.outcomes().len(), game.number(), game.own_moves());
    current.map(name).unwrap_or_default()
}
