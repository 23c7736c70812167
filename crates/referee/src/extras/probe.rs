//! Repeats some questions, to learn whether a bot's answers depend on its seed or on the clock.

use std::time::{Duration, SystemTime};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_common::Result;

use super::examiner::{AskBot, Examiner, Question};
use super::findings::Coverage;

/// The most answers that are tried again.
const KEPT: usize = 400;

/// This many of the first answers are always among them.
const FIRST: usize = 2;

/// The opening move is tried under this many other seeds, since a few could agree by chance.
const SEEDS_FOR_THE_OPENING: usize = 16;

/// Calls `walk` to go through the game under one seed, and under more if the bot turns out to use them.
pub fn over_seeds(
    examiner: &mut Examiner,
    mut walk: impl FnMut(u64, AskBot) -> Result<()>,
) -> Result<Coverage> {
    let mut probe = Probe::new(examiner.rng.random());
    walk(examiner.rng.random(), &mut |questions| probe.ask(examiner, questions))?;
    let seeded = probe.changes_with_the_seed(examiner)?;
    let seeds = if seeded { examiner.options.seeds } else { 1 };
    for _ in 1..seeds {
        walk(examiner.rng.random(), &mut |questions| examiner.ask(questions))?;
    }
    Ok(Coverage { seeds, seeded, repeatable: !probe.changes_by_itself(examiner)?, sampled: false })
}

/// The bot's first legal answers, and an even sample of the later ones.
struct Probe {
    answers: Vec<(Question, String)>,
    seen: usize,
    latest: SystemTime,
    rng: ChaCha8Rng,
}

impl Probe {
    fn new(seed: u64) -> Probe {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Probe { answers: Vec::new(), seen: 0, latest: SystemTime::UNIX_EPOCH, rng }
    }

    /// As [`Examiner::ask`], and remembers some of the answers.
    fn ask(&mut self, examiner: &mut Examiner, questions: &[Question]) -> Result<Vec<Option<String>>> {
        let moves = examiner.ask(questions)?;
        self.latest = SystemTime::now();
        let mut inputs = std::collections::HashSet::new();
        for (question, answer) in
            questions.iter().zip(&moves).filter(|(question, _)| inputs.insert(question.situation.input()))
        {
            let Some(answer) = answer else { continue };
            self.seen += 1;
            if self.answers.len() < KEPT {
                self.answers.push((question.clone(), answer.clone()));
            } else if let Some(slot) = self.answers.get_mut(self.rng.random_range(FIRST..self.seen)) {
                *slot = (question.clone(), answer.clone());
            }
        }
        Ok(moves)
    }

    fn changes_with_the_seed(&mut self, examiner: &mut Examiner) -> Result<bool> {
        let open = self.answers.iter().filter(|(question, _)| !question.secret);
        let opening = open.clone().take(1).cycle().take(SEEDS_FOR_THE_OPENING);
        let reseed = |(question, answer): &(Question, String)| {
            (Question { seed: self.rng.random(), ..question.clone() }, answer.clone())
        };
        any_differs(examiner, &opening.chain(open).map(reseed).collect::<Vec<_>>())
    }

    /// Whether an answer changes though input and seed are the same, in a later second of the clock.
    fn changes_by_itself(&self, examiner: &mut Examiner) -> Result<bool> {
        // time(0) reads a coarse clock, which runs up to a tick behind.
        const TICK: Duration = Duration::from_millis(20);
        let into_second =
            self.latest.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().subsec_nanos();
        let wait = Duration::from_secs(1) - Duration::from_nanos(into_second.into()) + TICK;
        std::thread::sleep(wait.saturating_sub(self.latest.elapsed().unwrap_or_default()));
        any_differs(examiner, &self.answers)
    }
}

/// Stops soon after the first difference.
fn any_differs(examiner: &mut Examiner, expected: &[(Question, String)]) -> Result<bool> {
    for batch in expected.chunks(32) {
        let (questions, answers): (Vec<Question>, Vec<Option<String>>) =
            batch.iter().map(|(question, answer)| (question.clone(), Some(answer.clone()))).unzip();
        if examiner.ask(&questions)? != answers {
            return Ok(true);
        }
    }
    Ok(false)
}
