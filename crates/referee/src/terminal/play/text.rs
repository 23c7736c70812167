//! What the terminal says about a match. Each game draws its own board.

use referee_record::{ForfeitReason, Outcome};

use crate::jobs::play::Match;

pub fn welcome(game: &Match) -> String {
    let length = match game.best_of() {
        1 => String::new(),
        games => format!(", best of {games}: first to {}", games / 2 + 1),
    };
    let up = if game.points_up() { "The computer's plane points up.\n" } else { "" };
    format!("You play {} against {}{length}.\n{up}{}", game.game(), game.opponent(), help(game))
}

pub fn help(game: &Match) -> String {
    format!("{}You can also type random, hint, help or quit.\n", game.view().help())
}

pub fn score(game: &Match) -> String {
    format!("You {} - {} {}", game.count(Outcome::Win), game.count(Outcome::Loss), game.opponent())
}

/// The game as it stands, after the latest move of each side.
pub fn position(game: &Match) -> String {
    let heading = format!("Game {}    {}\n", game.number(), score(game));
    format!("\n{}{}", if game.best_of() > 1 { &heading } else { "" }, game.view().draw())
}

/// How the game ended, and the match if that is over too.
pub fn ending(game: &Match, result: Outcome) -> String {
    let verdict = |outcome, what| match outcome {
        Outcome::Win => format!("You win {what}!"),
        Outcome::Draw => format!("A draw in {what}."),
        Outcome::Loss => format!("The computer wins {what}."),
    };
    let mut text = String::new();
    if let Some(ForfeitReason { kind, detail }) = game.forfeit() {
        text += &format!("{} forfeits ({kind}): {detail}\n", game.opponent());
    }
    text += &format!("{}\n", verdict(result, "this game"));
    text += &game.view().review();
    match game.match_outcome() {
        Some(outcome) if game.best_of() > 1 => {
            format!("{text}\n{} {}\n", verdict(outcome, "the match"), score(game))
        }
        _ => text,
    }
}
