//! The JSON that the page draws.

use referee_common::text;
use referee_games::{BuiltinGame, Variant};
use referee_record::{Forfeit, ForfeitKind, Outcome};
use serde::Serialize;

use crate::extras::page_data::PlayTable;
use crate::extras::{self, Level};
use crate::jobs::play::{First, Match, MatchFactory, MatchOptions};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayState {
    menu: Menu,
    r#match: Option<MatchState>,
    /// Names the match, its game and the person's move.
    at: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Menu {
    /// The last one made.
    choice: MenuChoice,
    /// The bots, unless a level chooses one.
    against: Option<String>,
    /// Empty if the game is fixed.
    games: Vec<MenuGame>,
    /// Of the game, if that is fixed.
    title: Option<String>,
    players: usize,
}

#[derive(Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MenuChoice {
    /// The name of a variant. It is not read if the game is fixed.
    pub game: String,
    pub level: Level,
    pub first: First,
    pub seat: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MenuGame {
    name: &'static str,
    /// The variant that is offered first.
    usual: String,
    variants: Vec<MenuVariant>,
    levels: Vec<MenuLevel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MenuVariant {
    name: String,
    numbers: Variant,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MenuLevel {
    level: Level,
    bot: &'static str,
    /// The variant that it is played on, unless any will do.
    variant: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MatchState {
    id: String,
    opponent: String,
    best_of: u32,
    /// Of the games that are over.
    results: Vec<Outcome>,
    /// Of the match.
    outcome: Option<Outcome>,
    /// In a game that cannot be drawn.
    wins_needed: Option<u32>,
    recorded_in: Option<String>,
    recording_failure: Option<String>,
    earlier_forfeits: Vec<MatchForfeit>,
    /// This and the rest are of the game in view.
    number: u32,
    seat: usize,
    /// The person's.
    moves: usize,
    /// Whether a bot is to move.
    thinking: bool,
    result: Option<Outcome>,
    place: Option<u8>,
    /// Whether it was stopped for its length.
    endless: bool,
    forfeits: Vec<MatchForfeit>,
    table: PlayTable,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MatchForfeit {
    /// Its number.
    game: u32,
    by: String,
    kind: ForfeitKind,
    detail: String,
    stderr: String,
}

pub fn whole(matches: &MatchFactory, options: MatchOptions, current: Option<&Match>, id: &str) -> PlayState {
    let MatchOptions { game, level, first, seat } = options;
    let menu = Menu {
        choice: MenuChoice {
            game: game.map(|game| game.to_string()).unwrap_or_default(),
            level,
            first,
            seat,
        },
        against: matches.against(options),
        games: game.iter().flat_map(|_| extras::games()).filter_map(menu_game).collect(),
        title: matches.fixed_title(options),
        players: matches.players(),
    };
    PlayState { menu, r#match: current.map(|game| match_state(game, id)), at: moment(current, id) }
}

fn menu_game(usual: BuiltinGame) -> Option<MenuGame> {
    let extras = extras::of_builtin(usual)?;
    let variant = |game: BuiltinGame| MenuVariant { name: game.to_string(), numbers: game.variant };
    let level = |level| MenuLevel {
        level,
        bot: extras.bot_at(level),
        variant: extras.game_at(level).map(|game| game.to_string()),
    };
    Some(MenuGame {
        name: usual.kind.name(),
        usual: usual.to_string(),
        variants: extras.variants().into_iter().map(variant).collect(),
        levels: Level::ALL.map(level).into(),
    })
}

fn match_state(game: &Match, id: &str) -> MatchState {
    let shown = |number, forfeit: &Forfeit| MatchForfeit {
        game: number,
        by: forfeit.by.clone(),
        kind: forfeit.kind,
        detail: text::plain(&forfeit.detail),
        stderr: forfeit.stderr().into(),
    };
    MatchState {
        id: id.into(),
        opponent: game.opponent(),
        best_of: game.best_of(),
        results: game.outcomes().into(),
        outcome: game.match_outcome(),
        wins_needed: game.wins_needed(),
        recorded_in: game.recorded_in().map(text::file_name),
        recording_failure: game.recording_failure().map(String::from),
        earlier_forfeits: game.earlier_forfeits().map(|(number, forfeit)| shown(*number, forfeit)).collect(),
        number: game.number(),
        seat: game.seat().0,
        moves: game.own_moves(),
        thinking: game.is_thinking(),
        result: game.game_outcome(),
        place: game.record().map(|record| record.places()[game.seat().0]),
        endless: game.record().is_some_and(|record| record.endless),
        forfeits: game.forfeits().iter().map(|forfeit| shown(game.number(), forfeit)).collect(),
        table: game.view().table(),
    }
}

/// Names the match, its game and the person's move.
pub fn moment(current: Option<&Match>, id: &str) -> String {
    let name =
        |game: &Match| format!("{id} {} {} {}", game.outcomes().len(), game.number(), game.own_moves());
    current.map(name).unwrap_or_default()
}
