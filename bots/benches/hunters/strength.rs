//! How many shots each bot needs, and what that makes of its chances against the others.

use referee_bots::SampleBot;
use referee_bots::planes::best_known_mean;
use referee_games::planes::Board;

use crate::hunts::{aim, board, hunt_all, total_and_worst};
use crate::print_table;

/// The bounds on `plane-hunter`'s mean: size, planes, and the mean to stay under. No hunter gets below
/// 214/48 on 7x1.
const TARGETS: [(i32, i32, f64); 3] = [(7, 1, 214.5 / 48.0), (11, 2, 11.55), (10, 3, 12.60)];

/// Those that hide at random. The ace has a benchmark of its own.
fn plane_bots() -> impl Iterator<Item = &'static SampleBot> {
    referee_bots::ALL.iter().filter(|bot| bot.plays(Board::CLASSIC.game()) && bot.name != "plane-ace")
}

/// Gives the targets that were missed.
pub fn print_shots() -> Vec<String> {
    let mut missed = Vec::new();
    let rows = plane_bots().map(|bot| {
        let mut row = vec![format!("`{}`", bot.name)];
        for (size, planes, target) in TARGETS {
            let board = board(size, planes);
            if !bot.plays(board.game()) {
                row.push("-".into());
                continue;
            }
            let (mean, worst) = mean_and_worst(bot, board);
            row.push(format!("{mean:.3} ({worst})"));
            let stated = best_known_mean(board);
            if bot.name == "plane-hunter" && (mean >= target || stated != Some(mean)) {
                missed.push(format!("{size}x{planes}: mean {mean}, target {target}, stated {stated:?}"));
            }
        }
        row
    });
    print_table(&["Bot", "7x1", "11x2", "10x3"], rows);
    missed
}

fn mean_and_worst(bot: &SampleBot, board: Board) -> (f64, usize) {
    if bot.name == "random" {
        // The heads cut a random order of the cells into equal runs, on average.
        let cells = board.cells().count();
        let heads = board.planes();
        return ((heads * (cells + 1)) as f64 / (heads + 1) as f64, cells);
    }
    let hunts = hunt_all(board, |shots| aim(bot, board, shots, 0));
    let (total, worst) = total_and_worst(&hunts);
    (total as f64 / hunts.len() as f64, worst)
}

pub fn print_odds() {
    let bots: Vec<_> = plane_bots().map(|bot| (format!("`{}`", bot.name), hunt_lengths(bot))).collect();
    let mut rows = Vec::new();
    for (place, (name, mine)) in bots.iter().enumerate().rev() {
        for (opponent, theirs) in bots[..place].iter().rev() {
            let first = first_mover_wins(mine, theirs);
            let second = 1.0 - first_mover_wins(theirs, mine);
            let matches = [match_chance([first, second]), match_chance([second, first])];
            let games = [first, second].map(|chance| format!("{:.2}%", 100.0 * chance));
            let matches = matches.map(|chance| format!("{:.4}%", 100.0 * chance));
            rows.push([[name.clone(), opponent.clone()], games, matches].concat());
        }
    }
    print_table(&["Bot", "Against", "Game, first", "Game, second", "Match, first", "Match, second"], rows);
}

/// The equally likely lengths of a hunt on 7x1.
fn hunt_lengths(bot: &SampleBot) -> Vec<usize> {
    let board = Board::CLASSIC;
    if bot.name == "random" {
        return (1..=board.cells().count()).collect();
    }
    hunt_all(board, |shots| aim(bot, board, shots, 0)).iter().map(|(_, shots)| shots.len()).collect()
}

fn first_mover_wins(first: &[usize], second: &[usize]) -> f64 {
    let wins: usize = first.iter().map(|mine| second.iter().filter(|&theirs| mine <= theirs).count()).sum();
    wins as f64 / (first.len() * second.len()) as f64
}

/// The chance of winning most of a match's games, whose own chances alternate. Stopping a match that is
/// decided changes nothing.
fn match_chance(games: [f64; 2]) -> f64 {
    let best_of = Board::CLASSIC.game().kind.best_of() as usize;
    let mut by_wins = vec![1.0];
    for chance in games.into_iter().cycle().take(best_of) {
        let after_loss = by_wins.iter().map(|before| before * (1.0 - chance)).chain([0.0]);
        let after_win = [0.0].into_iter().chain(by_wins.iter().map(|before| before * chance));
        by_wins = after_loss.zip(after_win).map(|(lost, won)| lost + won).collect();
    }
    by_wins[best_of / 2 + 1..].iter().sum()
}
