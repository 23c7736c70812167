//! What the terminal says about a match. Each game draws its own board.

use referee_common::text;
use referee_games::Foul;
use referee_record::{Contestant, Forfeit, Outcome};

use crate::jobs::play::Match;
use crate::phrases::quoted_under;

pub fn welcome(game: &Match) -> String {
    let against = if game.players() > 1 { format!(" against {}", game.opponent()) } else { String::new() };
    let length = match (game.best_of(), game.wins_needed()) {
        (1, _) => String::new(),
        (games, Some(wins)) => format!(", best of {games}: first to {wins}"),
        (games, None) if game.players() == 2 => format!(", best of {games}"),
        (games, None) => format!(", for {games} games"),
    };
    format!("You play {}{against}{length}.\n{}{}", game.title(), game.view().welcome(), help(game))
}

pub fn help(game: &Match) -> String {
    format!("{}You can also type random, hint, help or quit.\n", game.view().help())
}

pub fn foul(foul: &Foul) -> String {
    format!("You {}. Try again, or type help.\n", text::plain(&foul.to_string()))
}

pub fn score(game: &Match) -> String {
    let won = game.count(Outcome::Win);
    let lost = game.count(Outcome::Loss);
    match game.players() {
        1 => format!("{} played", text::count(game.outcomes().len(), "game")),
        2 => format!("You {won} - {lost} {}", game.opponent()),
        _ => format!("You have won {won} of {}", text::count(game.outcomes().len(), "game")),
    }
}

/// The game as it stands, after the latest move of each side.
pub fn position(game: &Match) -> String {
    let view = game.view();
    let mut heading = String::new();
    if game.best_of() > 1 {
        heading += &format!("Game {}    {}\n", game.number(), score(game));
    }
    if view.needs_seat_number() && game.players() > 1 && game.own_moves() == 0 {
        heading += &format!("You have seat {}.\n", game.seat().0);
    }
    format!("\n{heading}{}", view.draw())
}

/// How the game ended, and the match if that is over too.
pub fn ending(game: &Match, result: Outcome) -> String {
    let verdict = |outcome, what| match outcome {
        _ if game.players() == 1 => format!("That ends {what}."),
        Outcome::Draw if game.players() > 2 => format!("You share first place in {what}."),
        Outcome::Loss if game.players() > 2 => format!("You are beaten in {what}."),
        Outcome::Win => format!("You win {what}!"),
        Outcome::Draw => format!("A draw in {what}."),
        Outcome::Loss => format!("The computer wins {what}."),
    };
    let mut text = String::from_iter(game.forfeits().iter().map(forfeit));
    text += &format!("{}\n", verdict(result, "this game"));
    text += &game.view().review();
    match game.match_outcome() {
        Some(outcome) if game.best_of() > 1 && game.players() == 2 => {
            format!("{text}\n{} {}\n", verdict(outcome, "the match"), score(game))
        }
        Some(_) if game.best_of() > 1 => format!("{text}\nThat ends the match. {}.\n", score(game)),
        _ => text,
    }
}

fn forfeit(forfeit: &Forfeit) -> String {
    let who = if forfeit.by == Contestant::PERSON {
        "You forfeit".into()
    } else {
        format!("{} forfeits", forfeit.by)
    };
    let line = text::plain(&format!("{who} ({}): {}", forfeit.kind, forfeit.detail));
    format!("{line}\n{}", quoted_under("the end of standard error", &text::lines(forfeit.stderr())))
}
