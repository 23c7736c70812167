//! Tests a judge with no bot: in random games, on junk replies, and on a repeat.

mod findings;
mod junk;
mod sample;

use std::time::{Duration, Instant};

use rayon::prelude::*;
use referee_common::Result;
use referee_record::Seed;

use super::InputStore;
use crate::arena::{Arena, Runners};
pub use findings::{JudgeFindings, SavedJudgeFailure};
use sample::{JudgeSample, SamplePlan};

/// How many games are played a second time.
const REPEATS: u32 = 10;
/// A repeat waits for this long, so that it sees another second of the clock.
const CLOCK_CHANGE: Duration = Duration::from_millis(1020);

pub fn check_judge(arena: &Arena, seed: &Seed, games: u32, store: &InputStore) -> Result<JudgeFindings> {
    let runners = Runners::new(arena);
    let status = arena.context.status_line();
    let play_all = |plans: Vec<SamplePlan>| {
        let play = |plan| runners.with(|runner| JudgeSample::play(arena, plan, seed, runner));
        arena.pool.install(|| plans.into_par_iter().map(play).collect::<Result<Vec<_>>>())
    };
    let honest = |round| SamplePlan { round, junk: None };
    let mut findings = JudgeFindings::new(arena.terms.game.players());

    // A game that never ends takes long, so the games come in small batches and stop at such a one.
    let mut to_repeat = Vec::new();
    let mut repeat_at = Instant::now();
    for batch in Vec::from_iter(1..=games).chunks(2 * arena.pool.current_num_threads()) {
        status.show(format!("{} of {games} random games", batch[0] - 1));
        for (round, sample) in batch.iter().zip(play_all(batch.iter().copied().map(honest).collect())?) {
            findings.add_random_game(&sample, store)?;
            if *round <= REPEATS {
                to_repeat.push(sample);
                repeat_at = Instant::now() + CLOCK_CHANGE;
            }
        }
        if findings.endless > 0 || (findings.games == 0 && batch[0] >= REPEATS) {
            break;
        }
    }

    status.show("trying junk replies".into());
    let first = &to_repeat[0].record;
    let notation = arena.terms.game.notation();
    let legal = first.moves.first().and_then(|played| notation.read_response(&played.text));
    let all_junk = junk::all(notation, arena.terms.game.players(), legal.as_ref());
    let moves = junk_moves(&to_repeat[0]);
    for junk in all_junk.iter().filter(|_| !to_repeat[0].findings.answers.is_empty()) {
        let samples =
            play_all(moves.iter().map(|&at| SamplePlan { round: 1, junk: Some((at, junk)) }).collect())?;
        findings.add_junk_games(junk.label, &samples, store)?;
        if findings.endless > 0 {
            break;
        }
    }

    status.show("repeating games".into());
    std::thread::sleep(repeat_at.saturating_duration_since(Instant::now()));
    for (first, second) in to_repeat.iter().zip(play_all((1..=to_repeat.len() as u32).map(honest).collect())?)
    {
        findings.add_repeat(first, &second);
    }
    drop(status);
    if findings.lacks_choices() {
        arena.context.warn("the judge lists no `choices`, so it was tried only on junk");
    }
    Ok(findings)
}

/// The numbers of the moves that junk replaces: each seat's first, one in the middle, and the last.
fn junk_moves(JudgeSample { record, .. }: &JudgeSample) -> Vec<usize> {
    let first_of =
        |name: &str| record.moves.iter().position(|played| played.by == name).map(|index| index + 1);
    let mut moves = Vec::from_iter(record.names().into_iter().filter_map(first_of).chain([1]));
    if !record.endless && !record.moves.is_empty() {
        moves.extend([record.moves.len().div_ceil(2), record.moves.len()]);
    }
    moves.sort_unstable();
    moves.dedup();
    moves
}
