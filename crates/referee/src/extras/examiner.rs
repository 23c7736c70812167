//! Puts positions to a bot, many at once, and keeps what matters in every game: its usage and its forfeits.
//! Nothing here starts a program: the bot is a function that runs one move.

use std::collections::HashMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use referee_common::{CancelToken, Result, text};
use referee_record::{ForfeitReason, Usage};
use serde::Serialize;

use super::one_move::{MoveResult, Situation};

/// Runs the bot once.
pub type RunMove<'a> = &'a (dyn Fn(&Question) -> Result<MoveResult> + Sync);

/// Gives the bot's move for each question, or `None` where it forfeits.
pub type AskBot<'a> = &'a mut dyn FnMut(&[Question]) -> Result<Vec<Option<String>>>;

#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// All the check's randomness follows from this.
    pub seed: &'a str,
    /// How many seeds to try if the bot's answers depend on them.
    pub seeds: usize,
    /// The most layouts to hunt.
    pub samples: usize,
}

impl CheckOptions<'_> {
    pub fn rng(self) -> ChaCha8Rng {
        ChaCha8Rng::from_seed(blake3::derive_key("referee check", self.seed.as_bytes()))
    }
}

/// A position for the bot to move in, and its `REFEREE_SEED`.
#[derive(Clone)]
pub struct Question {
    pub situation: Arc<dyn Situation>,
    pub seed: u64,
    /// Whether the move is hidden from the opponent, and so ought to change with the seed.
    pub secret: bool,
}

impl Question {
    pub fn new(situation: impl Situation + 'static, seed: u64) -> Question {
        Question { situation: Arc::new(situation), seed, secret: false }
    }
}

/// A forfeit, with all that it takes to cause it again.
pub struct FailedMove {
    pub reason: ForfeitReason,
    pub input: String,
    pub seed: u64,
    pub stderr: String,
}

/// The worst time and memory of all runs.
#[derive(Clone, Copy, Default, Serialize)]
pub struct PeakUsage {
    pub runs: u64,
    pub slowest_ms: f64,
    pub peak_memory_kib: u64,
}

impl PeakUsage {
    pub fn add(&mut self, usage: Usage) {
        self.runs += 1;
        self.slowest_ms = self.slowest_ms.max(usage.time_ms);
        self.peak_memory_kib = self.peak_memory_kib.max(usage.memory_kib);
    }
}

pub struct Examiner<'a> {
    run: RunMove<'a>,
    pub options: CheckOptions<'a>,
    pub cancel: &'a CancelToken,
    pub rng: ChaCha8Rng,
    pub usage: PeakUsage,
    /// In the order found, so those of the shortest games come first.
    pub failures: Vec<FailedMove>,
}

impl<'a> Examiner<'a> {
    pub fn new(options: CheckOptions<'a>, run: RunMove<'a>, cancel: &'a CancelToken) -> Self {
        Examiner {
            run,
            options,
            cancel,
            rng: options.rng(),
            usage: PeakUsage::default(),
            failures: Vec::new(),
        }
    }

    /// The bot's move for each question in canonical form, or `None` where it forfeits.
    /// Questions with the same input and seed share one run.
    pub fn ask(&mut self, questions: &[Question]) -> Result<Vec<Option<String>>> {
        let keys: Vec<_> =
            questions.iter().map(|question| (question.situation.input(), question.seed)).collect();
        let mut first_asked = HashMap::new();
        let distinct: Vec<usize> =
            (0..keys.len()).filter(|&i| *first_asked.entry(&keys[i]).or_insert(i) == i).collect();
        let run = self.run;
        let results = distinct.par_iter().with_max_len(1).map(|&i| run(&questions[i]));
        let mut moves = vec![None; questions.len()];
        for (result, i) in results.collect::<Result<Vec<_>>>()?.into_iter().zip(distinct) {
            moves[i] = self.record(&questions[i], result);
        }
        Ok(keys.iter().map(|key| moves[first_asked[key]].clone()).collect())
    }

    fn record(&mut self, question: &Question, result: MoveResult) -> Option<String> {
        self.usage.add(result.usage);
        let reason = match result.verdict {
            Ok(accepted) => return Some(accepted),
            Err(reason) => reason,
        };
        let input = question.situation.input();
        if !self.failures.iter().any(|known| known.reason.kind == reason.kind && known.input == input) {
            let stderr = result.report.map(|report| text::decode(report.stderr.bytes())).unwrap_or_default();
            self.failures.push(FailedMove { reason, input, seed: question.seed, stderr });
        }
        None
    }
}
