//! Measures `plane-ace`, prints tables of `docs/internals/benchmarks.md`, and fails if a target is missed:
//!
//!     cargo bench -p referee-bots --bench ace [-- proof watcher boards others]

#[path = "../../tests/sample_bots/hunts/mod.rs"]
mod hunts;
mod tuned;

use std::process::ExitCode;

use hunts::{board, bot, play_game};
use referee_ace_solver::proof::{OpponentKind, best_response};
use referee_bots::planes::ace::table::MixedStrategy;
use referee_games::Side;

const MOST_FOR_BEST_RESPONSE: f64 = 0.505;

/// It prints its figures, and says whether its targets hold.
type Part = fn() -> bool;

fn main() -> ExitCode {
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts: [(&str, Part); 4] =
        [("proof", proof), ("watcher", watcher), ("boards", tuned::print_odds), ("others", others)];
    if let Some(unknown) = asked.iter().find(|word| parts.iter().all(|(name, _)| name != word)) {
        eprintln!("there is no part {unknown:?}");
        return ExitCode::FAILURE;
    }
    let mut all_hold = true;
    for (name, part) in
        parts.into_iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name))
    {
        if !part() {
            eprintln!("missed: a target of {name}");
            all_hold = false;
        }
    }
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn percent(chance: f64) -> String {
    format!("{:.3}%", 100.0 * chance)
}

fn proof() -> bool {
    let best = best_response(&MixedStrategy::shipped(), OpponentKind::Blind);
    let found = percent(best.chance);
    let most = percent(MOST_FOR_BEST_RESPONSE);
    println!(
        "On 7x1, the best opponent that ignores the ace's shots wins {found} of games (at most {most})."
    );
    println!("Told its seat before it hides, it would win {}.\n", percent(best.chance_if_told_its_seat));
    best.chance <= MOST_FOR_BEST_RESPONSE
}

fn watcher() -> bool {
    let best = best_response(&MixedStrategy::shipped(), OpponentKind::Watching);
    println!("The best opponent that uses the ace's shots wins {}.\n", percent(best.chance));
    true
}

/// Whole games between the two bots, through `game.in` and `game.out`.
fn others() -> bool {
    println!("| Board | Games | The ace wins against `plane-hunter` |\n|---|---|---|");
    let boards = [(7, 1, 20_000), (9, 1, 4000), (11, 2, 400), (13, 2, 400)];
    boards
        .map(|(size, planes, games)| {
            let ace_wins = |&seed: &u64| {
                let seat = Side::BOTH[seed as usize % 2];
                let mut bots = [bot("plane-hunter"); 2];
                bots[seat.index()] = bot("plane-ace");
                play_game(board(size, planes), bots, [2 * seed, 2 * seed + 1]) == seat
            };
            let share = (0..games).filter(ace_wins).count() as f64 / games as f64;
            let margin = 1.96 * (share * (1.0 - share) / games as f64).sqrt();
            println!("| {size}x{planes} | {games} | {:.1}% ± {:.1} |", 100.0 * share, 100.0 * margin);
            share > 0.5
        })
        .into_iter()
        .all(|is_ahead| is_ahead)
}
