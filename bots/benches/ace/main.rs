//! Measures `plane-ace`, prints tables of `docs/internals/benchmarks.md`, and fails if a target is missed:
//!
//!     cargo bench -p referee-bots --bench ace [-- proof quick boards others advice]

mod advice;
mod exploiting;
#[path = "../../tests/sample_bots/hunts/mod.rs"]
mod hunts;
mod share;

use std::process::ExitCode;

use exploiting::{Effort, exploit};
use hunts::{ace_beats, board};
use referee_ace_solver::classic::best_response;
use referee_bots::planes::ace::table::Table;
use share::Share;

const MOST_FOR_BEST_RESPONSE: f64 = 0.52;
const MOST_FOR_EXPLOITER: f64 = 0.53;
const LEAST_AGAINST_HUNTER: f64 = 0.55;
/// An exploiter that cannot beat `plane-hunter` clearly shows nothing.
const LEAST_FOR_EXPLOITER_OF_HUNTER: f64 = 0.65;

const FULL: Effort = Effort {
    layouts: 512,
    slowest_by_count: 2,
    hunts: 6000,
    trial_games: 6000,
    book_widths: &[6, 6],
    games: 30_000,
};
const QUICK: Effort =
    Effort { layouts: 64, slowest_by_count: 0, hunts: 1000, trial_games: 0, book_widths: &[16], games: 3000 };
/// Far less is enough against `plane-hunter`.
const AGAINST_HUNTER: Effort = Effort { layouts: 32, hunts: 64, games: 400, ..QUICK };

/// It prints its figures, and says whether its targets hold.
type Part = fn() -> bool;

fn main() -> ExitCode {
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts: [(&str, Part); 5] = [
        ("proof", proof),
        ("quick", quick),
        ("boards", boards),
        ("others", others),
        ("advice", advice::print),
    ];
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

fn proof() -> bool {
    let best = best_response(Table::shipped());
    let most = 100.0 * MOST_FOR_BEST_RESPONSE;
    println!(
        "On 7x1, the best opponent that there is wins {:.2}% of games (at most {most}%).\n",
        100.0 * best
    );
    best <= MOST_FOR_BEST_RESPONSE
}

/// It has too few games to show that a target holds. It fails if a whole interval lies on the wrong side.
fn quick() -> bool {
    large_boards(&QUICK, 1000, Share::margin)
}

fn boards() -> bool {
    large_boards(&FULL, 6000, |_| 0.0)
}

/// `doubt` is by how much a share may miss its target.
fn large_boards(effort: &Effort, games_against_hunter: u64, doubt: fn(Share) -> f64) -> bool {
    println!(
        "| Board | The exploiter against the ace | The ace against `plane-hunter` | The exploiter against `plane-hunter` |"
    );
    println!("|---|---|---|---|");
    let mut all_hold = true;
    for (size, planes) in [(11, 2), (10, 3)] {
        let board = board(size, planes);
        let of_ace = exploit("plane-ace", board, effort);
        let ace = Share::of(games_against_hunter, |number| ace_beats("plane-hunter", board, number));
        let of_hunter = exploit("plane-hunter", board, &AGAINST_HUNTER);
        println!("| {size}x{planes} | {of_ace} | {ace} | {of_hunter} |");
        all_hold &= of_ace.wins - doubt(of_ace) <= MOST_FOR_EXPLOITER;
        all_hold &= ace.wins + doubt(ace) >= LEAST_AGAINST_HUNTER;
        all_hold &= of_hunter.wins >= LEAST_FOR_EXPLOITER_OF_HUNTER;
    }
    println!();
    all_hold
}

fn others() -> bool {
    println!("| Board | Games | The ace wins against `plane-hunter` |\n|---|---|---|");
    let mut all_hold = true;
    for (size, planes, games) in [(7, 1, 20_000), (9, 1, 4000), (13, 2, 400)] {
        let share = Share::of(games, |number| ace_beats("plane-hunter", board(size, planes), number));
        println!("| {size}x{planes} | {games} | {share} |");
        all_hold &= share.wins > 0.5;
    }
    all_hold
}
